use std::cell::Cell;
use std::io::{self, Read};
use std::{env, fs, process};

use rowbits::records::go::{Reader, files};

use crate::{outcomes, read};

#[test]
fn an_unclosed_game_spares_those_after_it() {
    let found = outcomes("(;SZ[9];B[aa]\n(;FF[4];B[aa](;W[bb]))\n(;C[a]SZ[9]\n(;GM[1])".as_bytes());
    let cut_off = |line| format!("line {line}: the game is cut off: it has no closing \")\"");
    assert_eq!(found, [&cut_off(1), "2", &cut_off(3), "0"]);
    assert_eq!(outcomes("(;B[aa](;W[bb])(;SZ[19];W[cc]))".as_bytes()), ["2"]);
}

#[test]
fn a_game_that_is_cut_anywhere_costs_only_itself() {
    let game = "(;GM[1]SZ[9]PB[李 (9p) [x\\]]C[a \\\\ :) (;B[aa\\])]AB[aa][bb];W[cc]\n\
                (;B[dd]C[ok](;W[ee])(;W[ff]PB[other]))(;B[gg]))";
    assert_eq!(outcomes(game.as_bytes()), ["3"]);
    for next in [
        "(;SZ[9];W[cc])",
        "(;PB[second (9p)]SZ[9];W[cc])",
        "(;C[Tom [3d\\]: :)]FF[4];W[cc])",
        "(;PB[no size];W[cc])",
        "(GM[1];W[cc])",
    ] {
        for (length, gap) in (1..game.len()).flat_map(|length| [(length, ""), (length, "\r\n")]) {
            let rest = format!("{gap}{next}{gap}(;SZ[9];B[dd];W[ee])");
            let file = [b"(;SZ[9])", &game.as_bytes()[..length], rest.as_bytes()].concat();
            let found = outcomes(&file[..]);
            assert!(
                matches!(&found[..], [a, cut, b, c] if [a, b, c] == ["0", "1", "2"] && cut.contains("cut off")),
                "{}: {found:?}",
                file.escape_ascii()
            );
        }
    }
}

#[test]
fn many_cut_games_each_get_one_error() {
    let file = "(;SZ[9];B[aa]\n(;SZ[9]C[a\n(;SZ[9];B[aa](;SZ[9];W[bb])(;W[cc]))\n".repeat(2000);
    for three in outcomes(file.as_bytes()).chunks(3) {
        assert!(three[0].contains("cut off") && three[1].contains("cut off"), "{three:?}");
        assert_eq!(three[2], "2");
    }
}

/// Counts the bytes that have been taken from it.
struct Counted<'a, R>(R, &'a Cell<usize>);

impl<R: Read> Read for Counted<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|length| self.1.set(self.1.get() + length))
    }
}

#[test]
fn a_cut_game_does_not_make_the_reader_hold_the_file() {
    let good = format!("(;SZ[9]C[{}];B[aa])\n", "x".repeat(30)).repeat(100_000);
    for cut in ["(;SZ[9];B[aa]", "(;SZ[9];B[a", "(;", "("]
        .into_iter()
        .take(crate::support::thinned(4, 1, 1))
    {
        let taken = Cell::new(0);
        let mut reader = Reader::new(Counted(cut.as_bytes().chain(good.as_bytes()), &taken));
        assert!(reader.next().unwrap().unwrap_err().to_string().contains("cut off"));
        assert!(taken.get() < good.len() / 4, "{cut}");
        assert_eq!(reader.map(Result::unwrap).count(), 100_000);
    }
}

#[test]
fn a_quoted_game_and_merged_games_are_not_taken_for_a_cut() {
    let quoted = read("(;SZ[9];B[aa]C[try (;GM[1\\]PB[李\\];B[bb\\])];W[cc])");
    assert_eq!(quoted.comment(1), Some("try (;GM[1]PB[李];B[bb])"));
    let merged = format!("(;SZ[9];B[aa]{})", "(;PB[a]PW[b];W[bb])".repeat(70_000));
    assert_eq!(outcomes(merged.as_bytes()), ["2"]);
    assert_eq!(outcomes(&b"(;SZ[9]\n  (;PB[a];B[aa])\n  (;PB[b];B[bb])"[..]).len(), 1);
    assert_eq!(outcomes(&b"((;SZ[9])(;SZ[9];B[aa]))"[..]), ["0", "1"]);
}

#[test]
fn folders_are_searched_in_order_for_records_only() {
    let root = env::temp_dir().join(format!("rowbits-files-{}", process::id()));
    fs::create_dir_all(root.join("a/empty")).unwrap();
    for name in ["b.sgf", "a/c.SGF", "a/._c.sgf", "notes.txt"] {
        fs::write(root.join(name), "(;)").unwrap();
    }
    #[cfg(unix)]
    std::os::unix::fs::symlink("gone", root.join("picture.png")).unwrap();
    let found = |name: &str| {
        let files = files(root.join(name)).map(|(path, file)| {
            let outcome =
                file.map_or_else(|error| error.to_string(), |file| outcomes(file).concat());
            format!("{} {outcome}", path.file_name().unwrap().display())
        });
        files.collect::<Vec<_>>()
    };
    assert_eq!(found(""), ["c.SGF 0", "b.sgf 0"]);
    assert_eq!(found("notes.txt"), ["notes.txt 0"]);
    assert_eq!(found("a/empty"), ["empty the folder has no .sgf or .sgfs file"]);
    assert!(found("missing").concat().starts_with("missing cannot open it"));
    fs::remove_dir_all(root).unwrap();
}
