//! A game as one line of text, with a result that its board does not give.

use pyo3::prelude::*;
use rowbits::Color;
use rowbits::othello::Square;
use rowbits::records::othello::{Margin, Outcome, Record};

use super::Game;
use crate::arguments::value_error;

/// A transcript's result for Black's outcome, without discs.
pub const fn verdict(outcome: i8) -> &'static str {
    match outcome {
        1.. => "1-0",
        0 => "1/2-1/2",
        _ => "0-1",
    }
}

/// A record's result, unless its last board gives it: `34-30` or a [`verdict`], which may have GGF's
/// cause after it, as in `0-1:t`.
pub fn stated_result(record: &Record) -> Option<String> {
    let outcome = record.outcome()?;
    let cause = match outcome {
        Outcome::Win(_, Margin::Resignation) => ":r",
        Outcome::Win(_, Margin::Time) => ":t",
        Outcome::Win(_, Margin::Agreement) => ":s",
        _ if record.end().is_over() => return None,
        _ => "",
    };
    let sign = outcome.winner().map_or(0, |winner| [1, -1][winner as usize]);
    Some(match record.result() {
        Some([black, white]) if cause.is_empty() => format!("{black}-{white}"),
        _ => format!("{}{cause}", verdict(sign)),
    })
}

pub fn line(game: &Game, result: Option<&str>) -> PyResult<String> {
    let board = Record::from_position(game.start(), &[]).map_err(value_error)?;
    let moves: String = game.played().map(|mv| format!(" {mv}")).collect();
    let record: Record = format!("{board}{moves}").parse().map_err(value_error)?;
    let (plain, end) = (record.to_string(), record.end());
    let Some(result) = result else { return Ok(plain) };
    let (result, cause) = result.split_once(':').unwrap_or((result, ""));
    // In a transcript a finished board outranks the result.
    if end.is_over() && !cause.is_empty() {
        return Ok(ggf(&record, if result == verdict(1) { 64 } else { -64 }, cause));
    }
    let counted = plain.rsplit_once(' ').filter(|_| end.is_over() && !moves.is_empty());
    Ok(format!("{} {result}", counted.map_or(&*plain, |(moves, _discs)| moves)))
}

fn ggf(record: &Record, lead: i32, cause: &str) -> String {
    let mark = |disc: Option<Color>| disc.map_or('-', |color| ['*', 'O'][color as usize]);
    let start = record.start();
    let cells: String =
        (0..64).filter_map(Square::from_index).map(|square| mark(start.get(square))).collect();
    let moves: String = record
        .pairs()
        .map(|(position, mv)| format!("{}[{mv}]", ['B', 'W'][position.to_move() as usize]))
        .collect();
    let side = mark(Some(start.to_move()));
    format!("(;GM[Othello]TY[8]RE[{lead:+}:{cause}]BO[8 {cells} {side}]{moves};)")
}
