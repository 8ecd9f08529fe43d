//! What the first version of the pickles meant, where that has changed.

use pyo3::prelude::*;
use rowbits::Color;
use rowbits::go::{Ending, Game, Outcome, PointSet, Rules, Scoring};
use rowbits::records::go::Record;

use crate::arguments::{parse, value_error};

/// There `tromp-taylor` had KataGo's count, unless it asked for the plain one.
pub fn rules(text: &str) -> PyResult<Rules> {
    Ok(parse::<Rules>("stored rules", text)?.with_plain_scoring(text.contains("plain-scoring=yes")))
}

/// The outcome of a result that was pickled as text.
pub fn outcome(game: &Game, result: &str) -> PyResult<Option<Outcome>> {
    let mut record = Record::from_game(&Game::with_rules(*game.position(), game.rules()));
    record.set_komi(game.rules().komi().into()).map_err(value_error)?;
    record.set_result(result);
    Ok(record.outcome())
}

/// Black's lead as an environment counted it: by area, unless the rules have the encore.
pub fn lead(game: &Game) -> PyResult<f32> {
    if game.rules().encore() {
        return Ok(game.score());
    }
    let mut by_area = game.clone();
    by_area.set_rules(game.rules().with_scoring(Scoring::Area)).map_err(value_error)?;
    Ok(by_area.score())
}

/// Each side's points as the board stands, by area.
pub fn ownership(game: &Game) -> PyResult<[PointSet; 2]> {
    let by_area = Game::with_rules(*game.position(), game.rules().with_scoring(Scoring::Area));
    let count = by_area.count(&PointSet::EMPTY).map_err(value_error)?;
    Ok(Color::ALL.map(|color| count.owned(color)))
}

/// Whether a replay buffer took its score and ownership from the last board: it has that count as its
/// `result`, or has ended and has no other.
pub fn was_counted(game: &Game, result: Option<&str>) -> PyResult<bool> {
    Ok(match result {
        Some(text) => outcome(game, text)? == Some(Outcome::of_lead(lead(game)?)),
        None => game.ending().is_some_and(|ending| ending != Ending::NoResult),
    })
}
