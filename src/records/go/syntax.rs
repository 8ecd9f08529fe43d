//! SGF's grammar: finds a game and hands the properties of its main line to a [`Builder`].
//!
//! A tree-building parser would need the whole file as text and a stack as deep as the tree. This
//! needs one game's bytes and a counter, and sees the bytes before their encoding is known.

use alloc::{format, vec::Vec};

use super::properties::Builder;
use super::{Record, text};
use crate::records::{Error, input::Input, quoted};

/// No-break spaces count, since records get pasted from web pages.
pub(super) fn skip_space(input: &mut Input<'_>, mut offset: usize) -> usize {
    loop {
        offset = input.skip(offset, |byte| byte.is_ascii_whitespace() || byte == 0x0B);
        if input.get(offset) != Some(0xC2) || input.get(offset + 1) != Some(0xA0) {
            return offset;
        }
        offset += 2;
    }
}

/// For a property name at `offset`: its end, and its first `[`.
pub(super) fn property_at(input: &mut Input<'_>, offset: usize) -> Option<(usize, usize)> {
    input.get(offset).filter(u8::is_ascii_alphabetic)?;
    let end = input.skip(offset, |byte| byte.is_ascii_alphanumeric() || byte == b'_');
    let bracket = skip_space(input, end);
    (input.get(bracket) == Some(b'[')).then_some((end, bracket))
}

/// The next `(` that is followed by `;` or by a property.
pub(super) fn find_game(input: &mut Input<'_>, mut offset: usize) -> Option<usize> {
    loop {
        let open = input.skip(offset, |byte| byte != b'(');
        input.get(open)?;
        offset = skip_space(input, open + 1);
        let is_named = property_at(input, offset)
            .is_some_and(|(end, _)| input.slice(offset..end).iter().any(u8::is_ascii_uppercase));
        if is_named || input.get(offset) == Some(b';') {
            return Some(open);
        }
    }
}

pub(super) struct Game {
    pub(super) record: Result<Record, Error>,
    /// Where to look for the next game.
    pub(super) end: usize,
    pub(super) is_closed: bool,
}

/// Reads the game at `start`, to its end even after an error. With `stop_at_roots`, a variation that
/// starts like a game is taken for the next one.
pub(super) fn read_game(input: &mut Input<'_>, start: usize, stop_at_roots: bool) -> Game {
    let mut builder = Builder::new(input.is_unicode);
    let (mut offset, mut depth, mut on_main_line) = (start, 0usize, true);
    let first_line = input.line(start);
    while offset == start || depth > 0 {
        offset = skip_space(input, offset);
        match input.get(offset) {
            None => break,
            Some(b'(') if stop_at_roots && depth > 0 && is_root(input, offset + 1) => break,
            Some(b'(') => depth += 1,
            Some(b')') => (depth, on_main_line) = (depth - 1, false),
            Some(b';') => builder.end_node(),
            Some(_) => {
                offset = read_property(input, offset, &mut builder, on_main_line);
                continue;
            }
        }
        offset += 1;
    }
    if depth > 0 {
        builder.fail(|| Error::at(first_line, "the game is cut off: it has no closing \")\""));
    } else if let Some(stray) = stray_move(input, offset) {
        let line = input.line(stray);
        builder.fail(|| Error::at(line, "moves follow the game's closing \")\""));
    }
    Game { record: builder.finish(), end: offset, is_closed: depth == 0 }
}

/// Whether the node at `offset` has one of the properties that only a root may have.
fn is_root(input: &mut Input<'_>, offset: usize) -> bool {
    let mut offset = input.skip(offset, |byte| byte.is_ascii_whitespace() || byte == b';');
    while let Some((end, bracket)) = property_at(input, offset) {
        if matches!(input.slice(offset..end), b"GM" | b"FF" | b"SZ") {
            return true;
        }
        let close = input.skip(bracket, |byte| !b"](".contains(&byte));
        if input.get(close) != Some(b']') {
            break;
        }
        offset = skip_space(input, close + 1);
    }
    false
}

/// A move in the text before the next game. It shows that a stray `)` ended this one early.
fn stray_move(input: &mut Input<'_>, offset: usize) -> Option<usize> {
    let end = find_game(input, offset).unwrap_or_else(|| input.skip(offset, |_| true));
    let text = input.slice(offset..end);
    let is_move = |rest: &[u8]| {
        matches!(rest, [b'B' | b'W', b'[', b']', ..] | [b'B' | b'W', b'[', _, _, b']', ..])
    };
    let starts = (0..text.len()).filter(|&at| b";]".contains(&text[at]));
    starts
        .map(|at| text[at + 1..].trim_ascii_start())
        .find(|rest| is_move(rest))
        .map(|rest| end - rest.len())
}

/// Returns the offset after the property, or after the stray text that stands in its place.
fn read_property(
    input: &mut Input<'_>,
    start: usize,
    builder: &mut Builder,
    on_main_line: bool,
) -> usize {
    let line = input.line(start);
    let (name, mut offset) = match property_at(input, start) {
        Some((end, bracket)) => (short_name(input.slice(start..end)), bracket),
        None => {
            let end = input.skip(start, |byte| !b"();[".contains(&byte));
            let found = input.slice(start..end.max(start + 1)).trim_ascii_end();
            builder
                .fail(|| Error::at(line, format!("expected a property, found {}", quoted(found))));
            (Vec::new(), end)
        }
    };
    let mut index = 0;
    while input.get(offset) == Some(b'[') {
        let Some(end) = text::value_end(input, offset + 1, builder.encoding()) else {
            builder.fail(|| Error::at(line, "the game is cut off: a value has no closing \"]\""));
            return input.skip(offset, |_| true);
        };
        let value = input.slice(offset + 1..end);
        builder.note_text(value);
        if on_main_line {
            builder.add_value(line, &name, index, value);
        }
        (offset, index) = (skip_space(input, end + 1), index + 1);
    }
    offset
}

/// FF[3] spells names out in lower case around their capitals, as in `AddBlack`.
fn short_name(name: &[u8]) -> Vec<u8> {
    if name.iter().any(u8::is_ascii_uppercase) {
        name.iter().copied().filter(|byte| !byte.is_ascii_lowercase()).collect()
    } else {
        name.to_ascii_uppercase()
    }
}
