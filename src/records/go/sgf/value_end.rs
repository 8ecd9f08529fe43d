//! Where a value ends.
//!
//! In Shift_JIS, GBK, Big5 and ISO-2022-JP a character can contain the byte of `\` or `]`. `CA` may
//! come later, be missing or be wrong, a name may be cut in mid-character, and some writers escape
//! bytes, not characters. So the possible readings walk through the value side by side, and:
//!
//! 1. Text that is UTF-8, and is not said to be anything else, ends where the standard says.
//! 2. Otherwise the value ends at the first `]` that ends it in some reading and that more SGF
//!    follows.
//! 3. Failing that, it ends where the declared encoding says, or else the standard.
//!
//! A value that runs into the start of another game was cut off there.

use encoding_rs::{Encoding, UTF_8};

use super::budget::Budget;
use super::tokens::{Name, property_at, skip_space, starts_with_move};
use crate::records::input::Input;

const ESCAPE: u8 = 0x1B;
/// How far past one reading's end the others may look for a better one.
const LOOKAHEAD: usize = 64 << 10;

pub(super) enum End {
    /// The offset of the closing `]`.
    Bracket(usize),
    /// The offset of the next game, or of the end of the input.
    CutOff(usize),
}

/// One way to divide a value into characters.
#[derive(Clone, Copy, PartialEq)]
enum Reading {
    /// The standard's: no character contains an ASCII byte.
    Plain,
    ShiftJis,
    /// GBK and Big5.
    DoubleByte,
    Iso2022,
}

impl Reading {
    /// `None` for UTF-8, which programs declare whatever they write.
    fn of(encoding: &'static Encoding) -> Option<Self> {
        match encoding.name() {
            "UTF-8" => None,
            "Shift_JIS" => Some(Self::ShiftJis),
            "GBK" | "gb18030" | "Big5" => Some(Self::DoubleByte),
            "ISO-2022-JP" => Some(Self::Iso2022),
            _ => Some(Self::Plain),
        }
    }
}

/// A reading on its way through a value.
struct Walker {
    reading: Reading,
    /// Where its next character starts, until it has met its `]`.
    next: Option<usize>,
    /// ISO-2022-JP is between the escapes that enclose two-byte characters.
    is_shifted: bool,
}

impl Walker {
    /// Steps over the character at `offset`, with any backslash before it, or says that it is `]`.
    fn ends_at(&mut self, input: &mut Input<'_>, offset: usize) -> bool {
        if self.next != Some(offset) {
            return false;
        }
        let is_escaped = input.get(offset) == Some(b'\\') && !self.is_shifted;
        let at = offset + usize::from(is_escaped);
        let (first, second) = (input.get(at).unwrap_or(0), input.get(at + 1).unwrap_or(0));
        self.next = match (self.reading, first) {
            (Reading::ShiftJis, 0x81..=0x9F | 0xE0..=0xFC) | (Reading::DoubleByte, 0x81..=0xFE) => {
                Some(at + 1 + usize::from(second >= 0x40))
            }
            (Reading::Iso2022, ESCAPE) if b"$(".contains(&second) => {
                self.is_shifted = second == b'$';
                Some(at + 2)
            }
            (_, b']') if !is_escaped && !self.is_shifted => None,
            _ => Some(at + 1),
        };
        self.next.is_none()
    }
}

/// The end of the value whose first byte is at `start`.
#[inline]
pub(super) fn value_end(
    input: &mut Input<'_>,
    start: usize,
    declared: Option<&'static Encoding>,
    budget: &mut Budget,
) -> End {
    // All readings agree on ASCII.
    let mut offset = start;
    loop {
        offset = input.skip(offset, |byte| !matches!(byte, b']' | b'\\' | b'(' | ESCAPE | 0x80..));
        offset += match input.get(offset) {
            Some(b']') => return End::Bracket(offset),
            Some(b'\\') => 1 + usize::from(matches!(input.get(offset + 1), Some(b']' | b'\\'))),
            Some(b'(') if !is_next_game(input, offset) => 1,
            Some(b'(') | None => return End::CutOff(offset),
            Some(_) => return disputed_end(input, offset, declared, budget),
        };
    }
}

fn disputed_end(
    input: &mut Input<'_>,
    start: usize,
    declared: Option<&'static Encoding>,
    budget: &mut Budget,
) -> End {
    let stated = declared.and_then(Reading::of);
    let mut walkers = [Reading::Plain, Reading::ShiftJis, Reading::DoubleByte, Reading::Iso2022]
        .map(|reading| Walker { reading, next: Some(start), is_shifted: false });
    let lookahead = budget.allowance(start, LOOKAHEAD);
    let (mut is_utf8, mut has_escape, mut checked) = (true, false, start);
    let (mut fallback, mut has_stated_end) = (None, false);
    let mut offset = start;
    while let Some(byte) = input.get(offset) {
        let is_too_far = fallback
            .is_some_and(|end| offset > end + lookahead || byte == b';' && is_move(input, offset));
        if is_too_far || byte == b'(' && is_next_game(input, offset) {
            break;
        }
        has_escape |= byte == ESCAPE;
        let ended = walkers.each_mut().map(|one| one.ends_at(input, offset).then_some(one.reading));
        let ends = |reading| ended.contains(&Some(reading));
        if ended.iter().any(Option::is_some) {
            is_utf8 = is_utf8 && str::from_utf8(input.slice(checked..offset)).is_ok();
            checked = offset;
            let is_last = walkers.iter().all(|walker| walker.next.is_none());
            let is_stated = stated.is_some_and(ends);
            let is_trusted = is_utf8 && stated.is_none() && !has_escape;
            let is_half_a_character = is_utf8
                && declared == Some(UTF_8)
                && !ends(Reading::Plain)
                && !ends(Reading::Iso2022);
            let is_end = match what_follows(input, offset + 1) {
                _ if is_trusted && ends(Reading::Plain) => true,
                _ if is_half_a_character => false,
                // Other encodings can pass for UTF-8 up to here, and `CA` is about to tell.
                Follows::Encoding => true,
                _ if is_trusted => false,
                Follows::Property => true,
                Follows::MaybeSgf if is_stated && !is_utf8 => true,
                Follows::MaybeSgf => is_last,
                Follows::Text => is_last && ends(Reading::Plain) && !has_stated_end,
            };
            if is_end {
                return End::Bracket(offset);
            }
            // A label can be wrong, and valid UTF-8 is a sign of that.
            let is_stated_end = is_stated && (!is_utf8 || has_escape);
            let is_first_guess = fallback.is_none() && !is_trusted && !is_half_a_character;
            if is_stated_end || is_first_guess || ends(Reading::Plain) && !has_stated_end {
                fallback = Some(offset);
            }
            has_stated_end |= is_stated_end;
            if is_last {
                break;
            }
        }
        offset += 1;
    }
    budget.waste(fallback.map_or(0, |end| offset - end));
    fallback.map_or(End::CutOff(offset), End::Bracket)
}

enum Follows {
    Encoding,
    Property,
    /// Another value, or a name in lower case.
    MaybeSgf,
    Text,
}

fn what_follows(input: &mut Input<'_>, offset: usize) -> Follows {
    let start = input.skip(offset, |byte| byte.is_ascii_whitespace() || b"();".contains(&byte));
    let (end, bracket) = match input.get(start) {
        None if input.slice(offset..start).contains(&b')') => return Follows::Property,
        Some(b'[') if skip_space(input, offset) == start => (start, start),
        _ => match property_at(input, start) {
            Some(found) => found,
            None => return Follows::Text,
        },
    };
    let close = (bracket..bracket + 64).find(|&at| input.get(at).is_none_or(|byte| byte == b']'));
    let (name, value) = (input.slice(start..end), close.map(|close| input.slice(bracket..close)));
    let is_usual = end == bracket && name.iter().all(u8::is_ascii_uppercase);
    // In a comment, as in `Tom [3d\]`, the next `]` is escaped too. After a byte that is not ASCII
    // that backslash may be half a character, so then the name decides.
    match value {
        Some([.., before, b'\\'])
            if !is_usual || before.is_ascii() && matches!(name, b"" | b"B" | b"W") =>
        {
            Follows::Text
        }
        _ if name == b"CA" => Follows::Encoding,
        _ if name.iter().any(u8::is_ascii_uppercase) => Follows::Property,
        _ => Follows::MaybeSgf,
    }
}

fn is_move(input: &mut Input<'_>, semicolon: usize) -> bool {
    input.array::<5>(semicolon + 1).is_some_and(|node| starts_with_move(&node))
}

/// Whether the `(` at `open`, in a value, starts a game. A comment may quote one, but then its
/// first `[` is closed by `\]`.
fn is_next_game(input: &mut Input<'_>, open: usize) -> bool {
    let Some(bracket) = first_bracket(input, open) else { return false };
    let (mut offset, mut unclosed, mut checked) = (bracket, 0usize, bracket);
    loop {
        offset = input.skip(offset, |byte| !b"[]\\(".contains(&byte));
        match input.get(offset) {
            Some(b'[') => unclosed += 1,
            Some(b'\\') => {
                // In text that is not UTF-8 this backslash may be half a character.
                let text = input.slice(checked..offset);
                let is_escape =
                    text.last().is_none_or(u8::is_ascii) || str::from_utf8(text).is_ok();
                let next = input.get(offset + 1).filter(|_| is_escape);
                unclosed -= usize::from(next == Some(b']'));
                offset += usize::from(matches!(next, Some(b']' | b'\\')));
                checked = offset;
            }
            Some(b'(') if first_bracket(input, offset).is_none() => {}
            Some(b']') => return true,
            // The text is cut off again before its `]`. It still counts as a new game, unless the
            // `[` belongs to a move, which a comment is likely to be quoting.
            _ => return !matches!(input.slice(bracket - 2..bracket), b";B" | b";W"),
        }
        if unclosed == 0 {
            return false;
        }
        offset += 1;
    }
}

/// The `[` of text such as `(;GM[` at `open`. Without the `;`, the name must be a root's.
fn first_bracket(input: &mut Input<'_>, open: usize) -> Option<usize> {
    let node = skip_space(input, open + 1);
    let start = input.skip(node, |byte| byte == b';' || byte.is_ascii_whitespace());
    let (end, bracket) = property_at(input, start)?;
    let written = input.slice(start..end);
    let name = Name::new(written);
    let is_first = start > node || name.is_root_only() || name.is_game_information();
    (is_first && written[0].is_ascii_uppercase()).then_some(bracket)
}
