use std::{env, fs, process};

use rowbits::records::{go, othello};

#[test]
fn a_compressed_file_gets_one_error_that_says_so() {
    for (start, format) in [
        (&b"\x1F\x8B\x08\0\0\0\0\0\0\x03"[..], "gzip"),
        (b"BZh91AY&SY", "bzip2"),
        (b"\xFD7zXZ\0\0\x04", "xz"),
        (b"\x28\xB5\x2F\xFD\x04\x58", "zstd"),
        (b"PK\x03\x04\x14\0\0\0\x08\0", "zip"),
        (b"7z\xBC\xAF\x27\x1C\0\x04", "7z"),
        (b"Rar!\x1A\x07\0", "rar"),
    ] {
        // Short text is often stored as it is, and must not be read from among the other bytes.
        let file = [start, b"\nf5d6\n(;SZ[9];B[aa])"].concat();
        let go = go::Reader::new(&file[..]).map(Result::unwrap_err);
        let errors = go.chain(othello::Reader::new(&file[..]).map(Result::unwrap_err));
        let found: Vec<_> = errors.map(|error| (error.to_string(), error.is_fatal())).collect();
        assert_eq!(
            found,
            vec![(format!("it is compressed with {format}: unpack it first"), true); 2]
        );
    }
    for text in ["BZh9 against PK", "Rar! A ko", "PK"] {
        assert_eq!(crate::outcomes(format!("{text}(;B[aa])").as_bytes()), ["1"]);
    }
}

#[test]
fn a_tar_archive_is_no_wthor_base() {
    let mut file = vec![0; 1024];
    file[..5].copy_from_slice(b"a.txt");
    file[257..262].copy_from_slice(b"ustar");
    assert_eq!(crate::othello::outcomes(&file), ["it is a tar archive: unpack it first"]);
}

#[test]
fn a_folder_reports_what_may_hold_records() {
    let root = env::temp_dir().join(format!("rowbits-archives-{}", process::id()));
    fs::create_dir_all(root.join("f.zip")).unwrap();
    let names =
        "a.sgf.gz b.ZIP c.tar d.tar.xz e.2024.bz2 f.zip/g.sgf h.pgn.zst network.bin.gz .old.zip";
    for name in names.split(' ') {
        fs::write(root.join(name), "(;)").unwrap();
    }
    let list = |files: rowbits::records::Files| {
        let lines = files.map(|(path, file)| {
            let cause = file.err().map(|error| error.to_string()).unwrap_or_default();
            format!("{} {}", path.file_name().unwrap().display(), cause.split(':').next().unwrap())
        });
        lines.collect::<Vec<_>>()
    };
    let shared = [
        "b.ZIP it is compressed with zip",
        "c.tar it is a tar archive",
        "d.tar.xz it is compressed with xz",
        "e.2024.bz2 it is compressed with bzip2",
    ];
    let for_go = [&["a.sgf.gz it is compressed with gzip"][..], &shared, &["g.sgf "]].concat();
    assert_eq!(list(go::files(&root)), for_go);
    let for_othello = [&shared[..], &["h.pgn.zst it is compressed with zstd"]].concat();
    assert_eq!(list(othello::files(&root)), for_othello);
    // A file that was asked for is judged by its content.
    assert_eq!(list(go::files(root.join("a.sgf.gz"))), ["a.sgf.gz "]);
    fs::remove_dir_all(root).unwrap();
}
