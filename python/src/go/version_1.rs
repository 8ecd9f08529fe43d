//! What the first version of the pickles meant, where that has changed.

use pyo3::prelude::*;
use rowbits::go::{Batch, Encoder, Ending, Game, Outcome, PointSet, Rules, Scoring, Targets};
use rowbits::records::go::Record;
use rowbits::{Channels, Color};

use crate::arguments::{parse, value_error};
use crate::memory::memory_error;

/// There `tromp-taylor` had KataGo's count, unless it asked for the plain one.
pub fn rules(text: &str) -> PyResult<Rules> {
    Ok(parse::<Rules>("stored rules", text)?.with_plain_scoring(text.contains("plain-scoring=yes")))
}

/// The outcome of a result that was pickled as text.
fn outcome(game: &Game, result: &str) -> PyResult<Option<Outcome>> {
    let mut record = Record::from_game(&Game::with_rules(*game.position(), game.rules()));
    record.set_komi(game.rules().komi().into()).map_err(value_error)?;
    record.set_result(result);
    Ok(record.outcome())
}

/// The game with the result that was pickled beside it.
pub fn with_result(mut game: Game, result: &str) -> PyResult<Game> {
    game.set_outcome(outcome(&game, result)?);
    if !was_counted(&game, Some(result))? {
        return Ok(game);
    }
    // Only a batch gives a game its result as the count of the board as it stands.
    let batch =
        Batch::try_new(1, *game.position(), game.rules(), Encoder::AlphaGoZero, Channels::First);
    let mut batch = batch.map_err(memory_error)?;
    batch.set_ended_game(0, &game).and_then(|()| batch.game(0)).map_err(value_error)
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

/// That lead, and each side's points as the board stands, by area.
pub fn targets(game: &Game) -> PyResult<Targets> {
    let by_area = Game::with_rules(*game.position(), game.rules().with_scoring(Scoring::Area));
    let count = by_area.count(&PointSet::EMPTY).map_err(value_error)?;
    let mut targets = Targets::default();
    targets.score = Some(lead(game)?);
    targets.ownership = Some(Color::ALL.map(|color| count.owned(color)));
    Ok(targets)
}

/// Whether a replay buffer took its score and ownership from the last board: it has that count as its
/// `result`, or has ended and has no other.
pub fn was_counted(game: &Game, result: Option<&str>) -> PyResult<bool> {
    Ok(match result {
        Some(text) => outcome(game, text)? == Some(Outcome::of_lead(lead(game)?)),
        None => game.ending().is_some_and(|ending| ending != Ending::NoResult),
    })
}
