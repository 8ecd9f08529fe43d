//! The small pieces of SGF's grammar.

use crate::records::go::record::NAME_LIMIT;
use crate::records::input::Input;

/// No-break spaces count, since records get pasted from web pages.
#[inline(always)]
pub(super) fn skip_space(input: &mut Input<'_>, mut offset: usize) -> usize {
    loop {
        match input.get(offset) {
            Some(b'\t'..=b'\r' | b' ') => offset += 1,
            Some(0xC2) if input.get(offset + 1) == Some(0xA0) => offset += 2,
            _ => return offset,
        }
    }
}

/// For a property name at `offset`: its end, and its first `[`.
#[inline]
pub(super) fn property_at(input: &mut Input<'_>, offset: usize) -> Option<(usize, usize)> {
    input.get(offset).filter(u8::is_ascii_alphabetic)?;
    let end = input.skip(offset, |byte| byte.is_ascii_alphanumeric() || byte == b'_');
    let bracket = skip_space(input, end);
    (input.get(bracket) == Some(b'[')).then_some((end, bracket))
}

/// The start of the next game, or else the end of the input as `Err`. It is a `(` that is followed
/// by `;` or by a property. Copying often loses that `(`, so it may also be the start of a root.
pub(super) fn find_game(input: &mut Input<'_>, mut offset: usize) -> Result<usize, usize> {
    let mut is_line_start = true;
    loop {
        let first = skip_space(input, offset);
        if is_line_start && starts_root(input, first) {
            return Ok(first);
        }
        let open = input.skip(first, |byte| !matches!(byte, b'(' | b'\n' | b'\r'));
        is_line_start = input.get(open).ok_or(open)? != b'(';
        offset = skip_space(input, open + 1);
        if is_line_start {
            continue;
        }
        let is_named = property_at(input, offset)
            .is_some_and(|(end, _)| input.slice(offset..end).iter().any(u8::is_ascii_uppercase));
        if is_named || input.get(offset) == Some(b';') {
            return Ok(open);
        }
    }
}

/// Whether a game's first node stands at `offset`: it starts with a property of the whole game, such
/// as `;PB` or `GM`, or soon has one that only a root may have.
fn starts_root(input: &mut Input<'_>, offset: usize) -> bool {
    const SOON: usize = 128;
    let has_semicolon = input.get(offset) == Some(b';');
    let mut start = if has_semicolon { skip_space(input, offset + 1) } else { offset };
    while let Some((end, bracket)) = property_at(input, start) {
        let name = Name::new(input.slice(start..end));
        let is_capitals = input.slice(start..end) == name.bytes();
        if (name.is_root_only() || has_semicolon && name.is_game_information()) && is_capitals {
            return true;
        }
        let close = (bracket..offset + SOON).find(|&at| input.get(at) == Some(b']'));
        let Some(close) = close.filter(|_| has_semicolon) else { break };
        start = skip_space(input, close + 1);
    }
    false
}

/// Whether the text starts with a move or a pass, such as `B[dd]`.
pub(super) const fn starts_with_move(text: &[u8]) -> bool {
    matches!(text, [b'B' | b'W', b'[', b']', ..] | [b'B' | b'W', b'[', _, b'A'..=b'Z' | b'a'..=b'z', b']', ..])
}

/// A property's name in capitals.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Name {
    letters: [u8; NAME_LIMIT],
    length: u8,
}

impl Name {
    /// FF\[3\] spells names out in lower case around their capitals, as in `AddBlack`.
    #[inline]
    pub(super) fn new(written: &[u8]) -> Self {
        let has_capitals = written.iter().any(u8::is_ascii_uppercase);
        let mut name = Self::default();
        for letter in written {
            if let Some(slot) = name.letters.get_mut(usize::from(name.length))
                && !(has_capitals && letter.is_ascii_lowercase())
            {
                *slot = letter.to_ascii_uppercase();
                name.length += 1;
            }
        }
        name
    }

    #[inline]
    pub(super) fn bytes(&self) -> &[u8] {
        &self.letters[..usize::from(self.length)]
    }

    /// Whether only a game's first node may have the property.
    #[inline]
    pub(super) fn is_root_only(&self) -> bool {
        matches!(self.bytes(), b"GM" | b"FF" | b"SZ")
    }

    /// Whether the property tells of the whole game, in whichever node it stands.
    #[inline]
    pub(super) fn is_game_information(&self) -> bool {
        matches!(
            self.bytes(),
            [b'B' | b'W', b'R' | b'T']
                | [b'P', b'B' | b'W' | b'C']
                | [b'R', b'E' | b'O' | b'U']
                | [b'G', b'C' | b'N']
                | [b'O', b'N' | b'T']
                | [b'A', b'N' | b'P']
                | [b'C', b'A' | b'P']
                | b"DT"
                | b"EV"
                | b"HA"
                | b"KM"
                | b"SO"
                | b"TM"
                | b"US"
        )
    }
}
