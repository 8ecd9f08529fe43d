//! Compressed files and archives. They are not opened, only recognised, so that the error can say
//! what to do.

use alloc::format;
use std::path::Path;

use super::Error;

/// How many bytes [`by_content`] needs for all formats but tar.
pub(super) const SIGNATURE_LENGTH: usize = 8;

/// How many of a file's first bytes [`packing`] needs, to tell every format.
pub const PACKING_BYTES: usize = 262;

/// The extensions of formats that hold one file, whose own extension stays before them.
const STREAMS: [(&str, &str); 8] = [
    ("gz", "gzip"),
    ("bz2", "bzip2"),
    ("xz", "xz"),
    ("zst", "zstd"),
    ("lz4", "lz4"),
    ("lz", "lzip"),
    ("lzma", "lzma"),
    ("z", "compress"),
];

/// The extensions of formats that may hold any files.
const ARCHIVES: [(&str, &str); 9] = [
    ("zip", "zip"),
    ("7z", "7z"),
    ("rar", "rar"),
    ("lzh", "lha"),
    ("tgz", "gzip"),
    ("tbz", "bzip2"),
    ("tbz2", "bzip2"),
    ("txz", "xz"),
    ("tzst", "zstd"),
];

fn compressed(format: &str) -> Error {
    Error::new(format!("it is compressed with {format}: unpack it first")).fatal()
}

fn tar() -> Error {
    Error::new("it is a tar archive: unpack it first").fatal()
}

/// The error for a file that starts with these bytes, if they show that it is compressed.
pub(super) fn by_content(start: &[u8]) -> Option<Error> {
    packing(start).map(|format| if format == "tar" { tar() } else { compressed(format) })
}

/// The format, such as `gzip`, `bzip2`, `xz`, `zip` or `tar`, of a compressed file or an archive that starts with
/// these bytes. The readers refuse such a file, so open it with a library for that format first.
#[must_use]
pub fn packing(start: &[u8]) -> Option<&'static str> {
    Some(match start {
        [0x1F, 0x8B, ..] => "gzip",
        [0x1F, 0x9D, ..] => "compress",
        [b'B', b'Z', b'h', b'1'..=b'9', 0x31 | 0x17, ..] => "bzip2",
        [0xFD, b'7', b'z', b'X', b'Z', ..] => "xz",
        [0x28, 0xB5, 0x2F, 0xFD, ..] => "zstd",
        [0x04, 0x22, 0x4D, 0x18, ..] => "lz4",
        [b'L', b'Z', b'I', b'P', 1, ..] => "lzip",
        [0x5D, 0, 0, ..] => "lzma",
        [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] | [b'P', b'K', 7, 8, ..] => "zip",
        [b'7', b'z', 0xBC, 0xAF, ..] => "7z",
        [b'R', b'a', b'r', b'!', 0x1A, ..] => "rar",
        [_, _, b'-', b'l', b'h', b'0'..=b'7', b'-', ..] => "lha",
        // In text the same letters would not follow the zero that ends a header's field.
        _ if start.get(256..PACKING_BYTES) == Some(b"\0ustar") => "tar",
        _ => return None,
    })
}

/// The error for a file in a folder, if its name shows that it may hold records with one of these
/// `extensions`. So `games.sgf.gz` and `games.zip` get one, and `network.bin.gz` does not.
pub(super) fn by_name(path: &Path, extensions: &[&str]) -> Option<Error> {
    let extension = path.extension()?;
    let format_in = |formats: &[(&str, &'static str)]| {
        formats.iter().find(|(known, _)| extension.eq_ignore_ascii_case(known)).map(|pair| pair.1)
    };
    if extension.eq_ignore_ascii_case("tar") {
        return Some(tar());
    }
    let inner = Path::new(path.file_stem()?).extension().unwrap_or_default();
    // A date or a number after a dot says nothing of the content.
    let may_hold_records = !inner.as_encoded_bytes().first().is_some_and(u8::is_ascii_alphabetic)
        || extensions.iter().chain(&["tar"]).any(|known| inner.eq_ignore_ascii_case(known));
    format_in(&ARCHIVES).or(format_in(&STREAMS).filter(|_| may_hold_records)).map(compressed)
}
