//! Training samples from Go records.

use fastrand::Rng;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use rowbits::Color;
use rowbits::go::{Ending, Game, PointSet, Rules, Tax};
use rowbits::records::go::{Margin, Outcome, Pairs, Record, ReplayOptions};

use super::format::{Facts, Format, Sample};
use super::record::RecordRules;
use crate::arguments::value_error;
use crate::games::lead;
use crate::memory::check_room_for_game;
use crate::reader::Either;
use crate::samples::{Extras, Picker, Reservoir, Source, Writer};

/// Black's lead, and each player's points, on the last board of a game less its dead stones. Those
/// are estimated by playouts, which cost far more than the game's samples, unless the
/// `stated` lead shows that none were taken off.
fn count(game: &Game, stated: Option<f32>) -> PyResult<(f32, [PointSet; 2])> {
    // As an environment has counted it, which is by area even under some territory rules.
    if let Some(stated) = stated.filter(|&stated| stated == lead(game)) {
        return Ok((stated, game.ownership(&PointSet::EMPTY).map_err(value_error)?));
    }
    let (position, rules) = (game.position(), game.rules());
    let all_live = stated.is_some() && stated == game.final_score(&PointSet::EMPTY).ok();
    let dead = if all_live { PointSet::EMPTY } else { position.dead_stones(0) };
    let score = game.final_score(&dead);
    // A tax would take every group beside an unfilled neutral point for a seki.
    let owned = Game::with_rules(*position, rules.with_tax(Tax::None)).ownership(&dead);
    Ok((score.map_err(value_error)?, owned.map_err(value_error)?))
}

fn facts(record: &Record, rules: Rules, id: i64, extras: Extras) -> PyResult<Facts> {
    let sign = |winner| if winner == Color::Black { 1 } else { -1 };
    // The third says whether the last board may be one to count.
    let (outcome, score, may_count) = match record.outcome() {
        Some(Outcome::Win(winner, Margin::Points(points))) => {
            (Some(sign(winner)), Some(f32::from(sign(winner)) * points as f32), true)
        }
        Some(Outcome::Win(winner, margin)) => (Some(sign(winner)), None, margin == Margin::Unknown),
        Some(Outcome::Draw) => (Some(0), Some(0.0), true),
        other => (None, None, other.is_none()),
    };
    let moves = if rules.encore() {
        // A pass for ko is written as a pass. Only playing it tells the point that is its action.
        let pairs = record.pairs(ReplayOptions::new().rules(rules)).map_err(value_error)?;
        pairs.map(|pair| pair.played()).collect()
    } else {
        record.moves().collect()
    };
    let mut facts = Facts { id, moves, outcome, score, komi: rules.komi(), owned: None };
    if may_count && (extras.ownership || extras.score && score.is_none()) {
        let replay = record.replay(ReplayOptions::new().rules(rules)).map_err(value_error)?;
        // Many records of a counted game leave out its passes.
        if score.is_some() || replay.game().ending().is_some_and(|end| end != Ending::NoResult) {
            let (lead, owned) = count(replay.game(), score)?;
            let agrees = outcome.is_none_or(|outcome| f32::from(outcome) * lead > 0.0);
            (facts.score, facts.owned) = (score.or(agrees.then_some(lead)), Some(owned));
        }
    }
    Ok(facts)
}

pub struct Samples {
    format: Format,
    pad: bool,
    rules: RecordRules,
    game: Option<(Pairs, Facts)>,
    waiting: Reservoir<Sample>,
}

impl Samples {
    pub const fn new(format: Format, pad: bool, rules: RecordRules) -> Self {
        Self { format, pad, rules, game: None, waiting: Reservoir::new() }
    }
}

impl Source for Samples {
    fn begin(
        &mut self,
        record: &Either,
        id: i64,
        extras: Extras,
        notes: &mut Vec<String>,
    ) -> PyResult<()> {
        let Either::Go(record) = record else {
            return Err(PyTypeError::new_err("not a Go record"));
        };
        let (size, network) = (record.size(), self.format.network());
        if size != network && !(self.pad && self.format.fits(size)) {
            return Err(value_error(format!("the board is {size}, and size is {network}")));
        }
        let rules = self.rules.of(record)?;
        // The game may be played twice at once: for its samples, and for its last board.
        check_room_for_game(2 * record.moves().count())?;
        let pairs = record.pairs(ReplayOptions::new().rules(rules)).map_err(value_error)?;
        self.game = Some((pairs, facts(record, rules, id, extras)?));
        notes.extend(self.rules.notes(record));
        Ok(())
    }

    fn advance(&mut self, pick: &mut Picker<'_>, notes: &mut Vec<String>) -> bool {
        let Some((pairs, facts)) = &mut self.game else { return false };
        let Some(pair) = pairs.next() else { return false };
        let (size, number) = (pair.position().size(), pair.move_number());
        let symmetry = pick(self.format.symmetries(size));
        if !self.format.set(self.waiting.push(), pairs.game(), number - 1, facts, symmetry) {
            let (player, mv) = pair.played();
            notes.push(format!("move {number}, {player} {}: the rules forbid it", size.name(mv)));
        }
        true
    }

    fn waiting(&self) -> usize {
        self.waiting.len()
    }

    fn reserve(&mut self, count: usize) -> PyResult<()> {
        self.waiting.reserve(count)
    }

    fn write<'py>(
        &mut self,
        py: Python<'py>,
        count: usize,
        random: Option<&mut Rng>,
        writer: &mut Writer,
    ) -> PyResult<Bound<'py, PyDict>> {
        writer.write(py, &self.format, &self.waiting.draw(count, random)?)
    }
}
