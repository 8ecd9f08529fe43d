//! Transcripts: moves such as `f5d6` or `1. F5 D6`, and perhaps a result.

use alloc::format;
use core::fmt;

use super::record::Record;
use super::{Margin, Outcome};
use crate::Color;
use crate::othello::game::Stated;
use crate::othello::{Move, Position};
use crate::records::error::{Error, quoted};

pub(super) fn is_separator(character: char) -> bool {
    character.is_whitespace() || ",;\u{FEFF}".contains(character)
}

pub(super) fn split_number(text: &str) -> Option<(u32, &str)> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    Some((text[..text.len() - rest.len()].parse().ok()?, rest))
}

/// A move number such as `12.` or `12...`, and what follows it.
pub(super) fn split_move_number(text: &str) -> Option<(u32, &str)> {
    let (number, rest) = split_number(text)?;
    Some((number, rest.strip_prefix('.')?.trim_start_matches('.')))
}

/// A result such as `34-30`, and what follows it.
pub(super) fn split_result(text: &str) -> Option<([u32; 2], &str)> {
    let (black, rest) = split_number(text)?;
    let (white, rest) = split_number(rest.trim_start().strip_prefix(['-', '–'])?.trim_start())?;
    Some(([black, white], rest))
}

/// A result that names the winner and counts no discs, and what follows it.
pub(super) fn split_verdict(text: &str) -> Option<(Outcome, &str)> {
    match split_result(text) {
        Some(([1, 0], rest)) => Some((Outcome::Win(Color::Black, Margin::Unknown), rest)),
        Some(([0, 1], rest)) => Some((Outcome::Win(Color::White, Margin::Unknown), rest)),
        _ => ["1/2-1/2", "½-½"]
            .iter()
            .find_map(|draw| Some((Outcome::Draw, text.strip_prefix(draw)?))),
    }
}

pub(super) fn split_move(text: &str) -> Option<(Move, &str)> {
    // `34` would parse as a square, but here it starts a result.
    if text.starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let mut spellings = [4, 2].into_iter().filter_map(|length| text.split_at_checked(length));
    let named = spellings.find_map(|(name, rest)| Some((name.parse().ok()?, rest)));
    named.or_else(|| Some((Move::Pass, text.strip_prefix("@@")?)))
}

pub(super) fn one_move(text: &str) -> Option<Move> {
    text.trim().parse().ok().or((text.trim() == "@@").then_some(Move::Pass))
}

/// Whether the text starts with a square, numbered or not.
pub(super) fn starts_with_move(text: &str) -> bool {
    let text = split_move_number(text).map_or(text, |(_, rest)| rest.trim_start());
    split_move(text).is_some_and(|(mv, _)| mv != Move::Pass)
}

pub(super) fn unexpected(text: &str) -> Error {
    Error::new(format!("expected a move, found {}", quoted(text)))
}

/// Plays a transcript from the record's end.
pub(super) fn play(record: &mut Record, mut text: &str) -> Result<(), Error> {
    loop {
        text = text.trim_start_matches(is_separator);
        if text.is_empty() {
            return Ok(());
        }
        if let Some((mv, rest)) = split_move(text) {
            record.play(mv)?;
            text = rest;
        } else if let Some((_, rest)) = split_move_number(text) {
            text = rest;
        } else if let Some((verdict, rest)) = split_verdict(text)
            && rest.chars().all(is_separator)
        {
            record.stated.verdict = Some(verdict);
            return Ok(());
        } else {
            let result = split_result(text).filter(|(_, rest)| rest.chars().all(is_separator));
            return record.set_result(result.ok_or_else(|| unexpected(text))?.0);
        }
    }
}

pub(super) fn read(text: &str) -> Result<Record, Error> {
    let mut record = Record::new(Position::START);
    play(&mut record, text)?;
    if record.moves().is_empty() { Err(Error::new("the line has no move")) } else { Ok(record) }
}

/// Leaves out all but a last pass, and adds any result.
pub(super) fn write(f: &mut fmt::Formatter<'_>, record: &Record) -> fmt::Result {
    let mut squares = record.moves().iter().filter_map(|mv| mv.square());
    squares.try_for_each(|square| write!(f, "{square}"))?;
    if record.moves().last() == Some(&Move::Pass) {
        f.write_str("pa")?;
    }
    let (end, Stated { discs, verdict }) = (record.end(), record.stated);
    let black = (32 + end.final_score() / 2) as u32;
    let is_played_out = end.is_over() && !record.moves().is_empty();
    match (discs.or(is_played_out.then_some([black, 64 - black])), verdict.map(Outcome::winner)) {
        (Some([black, white]), _) => write!(f, " {black}-{white}"),
        (None, Some(Some(winner))) => f.write_str([" 1-0", " 0-1"][winner as usize]),
        (None, Some(None)) => f.write_str(" 1/2-1/2"),
        (None, None) => Ok(()),
    }
}
