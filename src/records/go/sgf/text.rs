//! What a value says: encodings, escapes and white space.

use alloc::{borrow::Cow, string::String, vec::Vec};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

/// Text beyond this does not improve a guess.
pub(super) const SAMPLE_LIMIT: usize = 16 << 10;

/// The likely encoding of text that is not UTF-8.
pub(super) fn guess_encoding(sample: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Allow);
    detector.feed(&sample[..sample.len().min(SAMPLE_LIMIT)], sample.len() <= SAMPLE_LIMIT);
    detector.guess(None, Utf8Detection::Deny)
}

/// The encoding that a `CA` value names. Old Java and Windows spellings count too.
pub(super) fn encoding_named(label: &[u8]) -> Option<&'static Encoding> {
    let label = String::from_utf8_lossy(label).trim().to_ascii_lowercase();
    let label = match label.as_str() {
        "cp932" => "shift_jis",
        "cp936" | "ms936" => "gbk",
        "cp949" | "ms949" => "euc-kr",
        "cp950" | "ms950" => "big5",
        // A file that says ASCII and has other bytes has told us nothing.
        "ascii" | "us-ascii" => return None,
        other => other,
    };
    let find = |label: &str| Encoding::for_label_no_replacement(label.as_bytes());
    // A label that could be read byte by byte is not in UTF-16, whatever it says.
    find(label).or_else(|| find(&label.replace('_', "-"))).map(Encoding::output_encoding)
}

/// SGF's two types of text.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// One line, without white space around it.
    Simple,
    Paragraphs,
}

impl Kind {
    pub(super) fn of(name: &str) -> Self {
        if matches!(name, "C" | "GC") { Self::Paragraphs } else { Self::Simple }
    }
}

pub(super) fn read(value: &[u8], encoding: &'static Encoding, kind: Kind) -> String {
    let decode = |bytes| encoding.decode_without_bom_handling(bytes).0;
    let text = decode(value);
    let is_special = |byte: u8| matches!(byte, b'\\' | b']' | b'\t'..=b'\r');
    if !text.bytes().any(is_special) {
        return if kind == Kind::Simple { text.trim_ascii().into() } else { text.into_owned() };
    }
    if is_escaped_by_character(&text) {
        return resolve(&text, kind);
    }
    let bytes = without_byte_escapes(value);
    resolve(&decode(&bytes).replace('\\', "\\\\"), kind)
}

/// A writer that escapes a character's second byte leaves, after decoding, a bare `]` or a
/// backslash with nothing after it.
fn is_escaped_by_character(text: &str) -> bool {
    let mut bytes = text.bytes();
    while let Some(byte) = bytes.find(|byte| b"\\]".contains(byte)) {
        if byte == b']' || bytes.next().is_none() {
            return false;
        }
    }
    true
}

fn without_byte_escapes(value: &[u8]) -> Vec<u8> {
    let (mut bytes, mut plain) = (value.iter().copied().peekable(), Vec::new());
    while let Some(byte) = bytes.next() {
        if byte != b'\\' {
            plain.push(byte);
        } else if let Some(first) = bytes.next_if(|next| b"\r\n".contains(next)) {
            bytes.next_if(|&second| is_one_break(first.into(), second.into()));
        } else {
            plain.extend(bytes.next());
        }
    }
    plain
}

const fn is_one_break(first: char, second: char) -> bool {
    matches!((first, second), ('\r', '\n') | ('\n', '\r'))
}

fn resolve(written: &str, kind: Kind) -> String {
    let is_simple = kind == Kind::Simple;
    let written = if is_simple { written.trim_ascii_start() } else { written };
    let (mut characters, mut text) = (written.chars().peekable(), String::new());
    text.reserve(written.len());
    // Simple text ends with its last character that is escaped or is no white space.
    let mut end = 0;
    while let Some(first) = characters.next() {
        let is_escaped = first == '\\';
        let Some(character) = (if is_escaped { characters.next() } else { Some(first) }) else {
            break;
        };
        match character {
            '\r' | '\n' => {
                characters.next_if(|&next| is_one_break(character, next));
                text.extend((!is_escaped).then_some(if is_simple { ' ' } else { '\n' }));
            }
            '\t'..='\x0C' => text.push(' '),
            _ => text.push(character),
        }
        if is_escaped || !is_simple || !matches!(character, '\t'..='\r' | ' ') {
            end = text.len();
        }
    }
    text.truncate(end);
    text
}

/// The value that [`read`] turns into `text`, but for the white space that SGF cannot keep.
pub(super) fn escaped(text: &str, kind: Kind) -> Cow<'_, str> {
    if text.is_empty() || kind == Kind::Paragraphs && text.trim_ascii().is_empty() {
        // A blank value counts as a missing one, and an escaped line break is nothing.
        return [text, "\\\n"].concat().into();
    }
    // After `(`, a bare `[` could pass for the start of the next game.
    let has_parenthesis = text.contains('(');
    let mut value = String::with_capacity(text.len());
    for (index, character) in text.char_indices() {
        let is_outer = kind == Kind::Simple && (index == 0 || index == text.len() - 1);
        match character {
            '\t'..='\r' | ' ' if is_outer => value.push_str("\\ "),
            '\t'..='\r' if kind == Kind::Simple => value.push(' '),
            '\\' | ']' => value.extend(['\\', character]),
            '[' if has_parenthesis => value.push_str("\\["),
            _ => value.push(character),
        }
    }
    value.into()
}
