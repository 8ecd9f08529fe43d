//! GGF, the format of the Generic Game Server: `(;GM[Othello]...BO[8 ...]B[d3//0.5]W[pass];)`.

use alloc::{format, string::String, vec::Vec};

use super::obf::read_position;
use super::record::{Record, Variant};
use super::transcript::{one_move, split_number, unexpected};
use super::{Margin, Outcome};
use crate::Color;
use crate::othello::{Move, Position};
use crate::records::error::{Error, quoted};
use crate::records::input::Input;

/// The offset at which a game starts in a line, if one does.
pub(super) fn start_in(line: &[u8]) -> Option<usize> {
    memchr::memmem::find_iter(line, b"(;").find(|&at| {
        let rest = line[at + 2..].trim_ascii_start();
        matches!(rest, [] | [b'A'..=b'Z', b'A'..=b'Z', b'[', ..])
    })
}

/// Reads the next game from `offset` on, and moves past it.
pub(super) fn next(input: &mut Input<'_>, offset: &mut usize) -> Option<Result<Record, Error>> {
    let start = loop {
        input.release(*offset);
        let stop = input.skip(*offset, |byte| !b"(\r\n".contains(&byte));
        input.get(stop)?;
        *offset = stop + 1;
        if input.array(stop) == Some(*b"(;") {
            let first = input.skip(stop + 2, |byte| byte.is_ascii_whitespace());
            if input.get(first).is_none_or(|byte| byte == b'(' || byte.is_ascii_uppercase()) {
                break stop;
            }
        }
    };
    let line = input.line(start);
    let is_closed;
    (*offset, is_closed) = find_end(input, start + 2);
    let record = if is_sgf(input.slice(start..*offset)) {
        *offset = skip_variations(input, *offset);
        Err(Error::new("the game is in SGF, which is not read for Othello: save it as GGF or PGN"))
    } else if is_closed {
        *offset += 1;
        read_game(&String::from_utf8_lossy(input.slice(start + 2..*offset - 1)))
    } else {
        Err(Error::new("the game is cut off: it has no closing \";)\""))
    };
    Some(record.map_err(|error| error.on_line(line)))
}

/// The offset of the game's `;)`, or else that of the next game or the end of the input.
fn find_end(input: &mut Input<'_>, mut offset: usize) -> (usize, bool) {
    let mut is_in_value = false;
    loop {
        offset = input.skip(offset, |byte| !b"[]()".contains(&byte));
        match input.get(offset) {
            Some(b')') if !is_in_value => return (offset, true),
            Some(b'(') if !is_in_value || input.array(offset) == Some(*b"(;GM[") => {
                return (offset, false);
            }
            Some(bracket @ (b'[' | b']')) => is_in_value = bracket == b'[',
            Some(_) => {}
            None => return (offset, false),
        }
        offset += 1;
    }
}

/// SGF starts as GGF does, but gives its game and its version as numbers.
fn is_sgf(game: &[u8]) -> bool {
    memchr::memchr_iter(b'[', game).any(|at| {
        matches!(game[..at], [.., b'G', b'M'] | [.., b'F', b'F'])
            && game.get(at + 1).is_some_and(u8::is_ascii_digit)
    })
}

/// The end of an SGF game, from its first parenthesis on. Its variations would pass for games.
fn skip_variations(input: &mut Input<'_>, mut offset: usize) -> usize {
    let mut depth = 1;
    loop {
        match input.get(offset) {
            Some(b')') if depth == 1 => return offset + 1,
            Some(b')') => depth -= 1,
            Some(b'(') if input.array(offset) != Some(*b"(;GM[") => depth += 1,
            _ => return offset,
        }
        offset = find_end(input, offset + 1).0;
    }
}

fn read_game(mut text: &str) -> Result<Record, Error> {
    let mut properties = Vec::new();
    while !text.trim().trim_matches(';').is_empty() {
        let property = text.split_once('[').and_then(|(name, rest)| {
            let (name, (value, rest)) = (name.trim(), rest.split_once(']')?);
            name.bytes().all(|byte| byte.is_ascii_alphanumeric()).then_some((name, value, rest))
        });
        let stray = || Error::new(format!("expected a property, found {}", quoted(text.trim())));
        let (name, value, rest) = property.ok_or_else(stray)?;
        properties.push((name, value.trim()));
        text = rest;
    }
    let get = |name| properties.iter().find(|(known, _)| *known == name).map(|&(_, value)| value);

    let is_othello = |name: &str| ["othello", "reversi"].contains(&&*name.to_ascii_lowercase());
    if let Some(name) = get("GM").filter(|name| !is_othello(name)) {
        return Err(Error::new(format!("GM {}: the game is not Othello", quoted(name))));
    }
    let (kind, board) = (get("TY").unwrap_or("8"), get("BO"));
    let (size, cells) = split_number(board.unwrap_or(kind.trim_start_matches('s')))
        .ok_or_else(|| Error::new("BO or TY does not start with the board's size"))?;
    if size != 8 {
        return Err(Error::new(format!("the board's size is {size}, not 8")));
    }
    let mut record = Record::new(board.map_or(Ok(Position::START), |_| read_position(cells))?);
    for &(name, value) in &properties {
        match name {
            "B" => play(&mut record, Color::Black, value)?,
            "W" => play(&mut record, Color::White, value)?,
            _ => {}
        }
    }
    if board.is_none() && record.moves().is_empty() {
        return Err(Error::new("the game has no board and no move"));
    }
    let variants = [('a', Variant::Anti), ('k', Variant::Komi)];
    record.variant = variants.into_iter().find(|&(mark, _)| kind.contains(mark)).map(|pair| pair.1);
    // Only under the usual rules is `RE` Black's margin in discs.
    if let Some(result) = get("RE").filter(|_| record.variant.is_none()) {
        set_result(&mut record, result);
    }
    Ok(record)
}

/// The value is Black's lead. If a cause follows, as in `-64.000:r`, only its sign counts.
fn set_result(record: &mut Record, value: &str) {
    let (lead, cause) = value.split_once(':').unwrap_or((value, ""));
    let Some(lead) = lead.trim().parse().ok().filter(|lead: &f64| lead.is_finite()) else { return };
    let black = (0..=64).find(|&black| 2.0 * f64::from(black) - 64.0 == lead);
    let margin = match (cause.trim(), black) {
        ("", Some(black)) => return record.stated.discs = Some([black, 64 - black]),
        ("r" | "R" | "t" | "T", _) if lead == 0.0 => return,
        ("r" | "R", _) => Margin::Resignation,
        ("t" | "T", _) => Margin::Time,
        ("s" | "S", _) => Margin::Agreement,
        _ => Margin::Unknown,
    };
    record.stated.verdict = Some(Outcome::by_sign(lead, margin));
}

/// The value is `MOVE/SCORE/TIME`.
fn play(record: &mut Record, color: Color, value: &str) -> Result<(), Error> {
    let name = value.split('/').next().unwrap_or(value);
    let mv = one_move(name).ok_or_else(|| unexpected(name))?;
    if record.end().to_move() != color && !record.end().is_over() {
        let number = record.placed() + 1;
        let out_of_turn = |_| Error::new(format!("move {number}, {color} {mv}: it is out of turn"));
        record.play(Move::Pass).map_err(out_of_turn)?;
    }
    if mv != Move::Pass && record.end().legal_moves().is_empty() && !record.end().is_over() {
        let number = record.placed() + 1;
        return Err(Error::new(format!("move {number}, {color} {mv}: the player must pass")));
    }
    record.play(mv)
}
