//! SGF's grammar: finds a game and hands the properties of its main line to a [`Builder`].
//!
//! A tree-building parser would need the whole file as text and a stack as deep as the tree. This
//! needs one game's bytes and a counter, and sees the bytes before their encoding is known.

use alloc::{format, vec::Vec};

use super::properties::Builder;
use super::{Record, text};
use crate::records::{Error, input::Input, quoted};

pub(super) fn skip_space(input: &mut Input<'_>, offset: usize) -> usize {
    input.skip(offset, |byte| byte.is_ascii_whitespace() || byte == 0x0B)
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

/// Reads the game at `start`, and returns it with the offset of its end. After an error it still
/// reads on to that end, where the next game may be.
pub(super) fn read_game(input: &mut Input<'_>, start: usize) -> (Result<Record, Error>, usize) {
    let mut builder = Builder::new(input.is_unicode);
    let (mut offset, mut depth, mut on_main_line) = (start, 0usize, true);
    let first_line = input.line(start);
    loop {
        offset = skip_space(input, offset);
        match input.get(offset) {
            None => {
                builder
                    .fail(|| Error::at(first_line, "the game is cut off: it has no closing \")\""));
                break;
            }
            Some(b'(') => depth += 1,
            Some(b')') => (depth, on_main_line) = (depth - 1, false),
            Some(b';') => builder.end_node(),
            Some(_) => {
                offset = read_property(input, offset, &mut builder, on_main_line);
                continue;
            }
        }
        offset += 1;
        if depth == 0 {
            if is_move_node(input, offset) {
                let line = input.line(offset);
                builder.fail(|| Error::at(line, "moves follow the game's closing \")\""));
            }
            break;
        }
    }
    (builder.finish(), offset)
}

fn is_move_node(input: &mut Input<'_>, offset: usize) -> bool {
    let semicolon = skip_space(input, offset);
    input.get(semicolon) == Some(b';') && {
        let name = skip_space(input, semicolon + 1);
        property_at(input, name)
            .is_some_and(|(end, _)| matches!(input.slice(name..end), b"B" | b"W"))
    }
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
