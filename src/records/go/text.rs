//! SGF values in any encoding: where they end, and what they say.
//!
//! In Shift_JIS, GBK, Big5 and ISO-2022-JP a character can contain the byte of `\` or `]`. `CA` may
//! come later, be missing or be wrong, and a name may be cut in mid-character. So where the
//! encodings disagree about a `]`, what follows it decides, and no text can swallow a move.

use alloc::string::String;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

use super::syntax::{property_at, skip_space};
use crate::records::input::Input;

const ESCAPE: u8 = 0x1B;
/// How far past one reading's end the others may look for a better one, until a file has had
/// too much of that.
const LOOKAHEAD: usize = 64 << 10;

/// One way to divide a value into characters.
#[derive(Clone, Copy, PartialEq)]
enum Reading {
    /// No character contains an ASCII byte.
    Plain,
    ShiftJis,
    /// GBK and Big5.
    DoubleByte,
    Iso2022 {
        shifted: bool,
    },
}

impl Reading {
    /// The length of the character at `offset`, with any backslash before it, or `None` at `]`.
    fn advance(&mut self, input: &mut Input<'_>, offset: usize) -> Option<usize> {
        let escaped = input.get(offset) == Some(b'\\') && *self != Self::Iso2022 { shifted: true };
        let at = offset + usize::from(escaped);
        let (first, second) = (input.get(at).unwrap_or(0), input.get(at + 1).unwrap_or(0));
        let length = match (&mut *self, first) {
            (Self::ShiftJis, 0x81..=0x9F | 0xE0..=0xFC) | (Self::DoubleByte, 0x81..=0xFE) => {
                1 + usize::from(second >= 0x40)
            }
            (Self::Iso2022 { shifted }, ESCAPE) if b"$(".contains(&second) => {
                *shifted = second == b'$';
                2
            }
            (Self::Iso2022 { shifted: true }, _) => 1,
            (_, b']') if !escaped => return None,
            _ => 1,
        };
        Some(usize::from(escaped) + length)
    }
}

/// The offset of the `]` that ends the value at `start`.
pub(super) fn value_end(
    input: &mut Input<'_>,
    start: usize,
    declared: Option<&'static Encoding>,
) -> Option<usize> {
    let mut offset = input.skip(start, |byte| byte.is_ascii() && !b"]\\\x1B".contains(&byte));
    if input.get(offset)? == b']' {
        return Some(offset);
    }
    let iso_2022 = Reading::Iso2022 { shifted: false };
    let all = [Reading::Plain, Reading::ShiftJis, Reading::DoubleByte, iso_2022];
    let stated = match declared.map(Encoding::name) {
        None | Some("UTF-8") => None,
        Some("Shift_JIS") => Some(1),
        Some("GBK" | "gb18030" | "Big5") => Some(2),
        Some("ISO-2022-JP") => Some(3),
        Some(_) => Some(0),
    };
    let is_possible = |index: usize| index == 0 || stated.is_none_or(|stated| stated == index);
    let mut readings = [0, 1, 2, 3].map(|index| is_possible(index).then_some((all[index], offset)));
    let lookahead = if input.wasted < start + 16 * LOOKAHEAD { LOOKAHEAD } else { 16 };
    // How much of the value is known to be UTF-8, while it may all be.
    let mut utf8_until = Some(start);
    let mut fallback = None;
    while input.get(offset).is_some() && fallback.is_none_or(|end| offset < end + lookahead) {
        let mut ends = [false; 4];
        for (slot, ends) in readings.iter_mut().zip(&mut ends) {
            if let Some((reading, next)) = slot.as_mut().filter(|(_, next)| *next == offset) {
                match reading.advance(input, offset) {
                    Some(length) => *next += length,
                    None => (*slot, *ends) = (None, true),
                }
            }
        }
        if ends.contains(&true) {
            let is_utf8 = |text: &[u8]| str::from_utf8(text).is_ok() && !text.contains(&ESCAPE);
            utf8_until =
                utf8_until.filter(|&from| is_utf8(input.slice(from..offset))).and(Some(offset));
            let next = property_after(input, offset + 1);
            let is_last = readings.iter().all(Option::is_none);
            let is_end = match (stated, utf8_until) {
                (None, Some(_)) => ends[0] || next == Some(Next::Encoding),
                // A label can be wrong, and valid UTF-8 is a sign of that.
                (Some(stated), None) if ends[stated] => true,
                _ => next.is_some() || is_last && (ends[0] || is_list(input, offset + 1)),
            };
            if is_end {
                return Some(offset);
            }
            // Of ends that nothing confirms, the plain one is the standard's.
            if ends[0] || fallback.is_none() && (stated.is_some() || utf8_until.is_none()) {
                fallback = Some(offset);
            }
            if is_last {
                break;
            }
        }
        offset += 1;
    }
    input.wasted += fallback.map_or(0, |end| offset - end);
    fallback
}

#[derive(PartialEq)]
enum Next {
    Encoding,
    Other,
}

/// What comes after a value, if the bytes at `offset` read as more SGF and not as more text.
fn property_after(input: &mut Input<'_>, offset: usize) -> Option<Next> {
    let start = input.skip(offset, |byte| byte.is_ascii_whitespace() || b"();".contains(&byte));
    if input.get(start).is_none() {
        return Some(Next::Other);
    }
    let (end, bracket) = property_at(input, start)?;
    let close = (bracket..bracket + 64).find(|&at| input.get(at).is_none_or(|byte| byte == b']'));
    let (name, value) = (input.slice(start..end), close.map(|close| input.slice(bracket..close)));
    let is_usual = end == bracket && name.iter().all(u8::is_ascii_uppercase);
    // In a comment, as in `Tom [3d\]`, the next `]` is escaped too. After a byte that is not ASCII
    // that backslash may be half a character, so then the name decides.
    match value {
        Some([.., before, b'\\'])
            if !is_usual || before.is_ascii() && matches!(name, b"B" | b"W") =>
        {
            None
        }
        _ if name == b"CA" => Some(Next::Encoding),
        _ => name.iter().any(u8::is_ascii_uppercase).then_some(Next::Other),
    }
}

fn is_list(input: &mut Input<'_>, offset: usize) -> bool {
    let next = skip_space(input, offset);
    input.get(next) == Some(b'[')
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

/// The encoding of a game without `CA`, from a sample of its text that is not all UTF-8.
pub(super) fn guess_encoding(sample: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Allow);
    detector.feed(sample, true);
    detector.guess(None, Utf8Detection::Deny)
}

/// A value of SGF's SimpleText type: escapes are resolved and line breaks become spaces.
pub(super) fn simple_text(value: &[u8], encoding: &'static Encoding) -> String {
    let decoded = encoding.decode_without_bom_handling(value).0.replace("\r\n", "\n");
    let mut characters = decoded.chars();
    let mut text = String::new();
    while let Some(character) = characters.next() {
        match character {
            '\\' => text.extend(characters.next().filter(|next| !"\r\n".contains(*next))),
            '\r' | '\n' | '\t' => text.push(' '),
            _ => text.push(character),
        }
    }
    text
}
