//! Training samples from Go records.

use fastrand::Rng;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use rowbits::Color;
use rowbits::records::go::{Margin, Outcome, Pairs, Record, ReplayOptions};

use super::format::{Facts, Format, Sample};
use super::record;
use crate::arguments::value_error;
use crate::memory::check_room_for_game;
use crate::reader::Either;
use crate::samples::{Extras, Picker, Reservoir, Source, Writer};

fn facts(
    record: &Record,
    (options, pairs): (ReplayOptions, &Pairs),
    id: i64,
    extras: Extras,
    notes: &mut Vec<String>,
) -> PyResult<Facts> {
    let (start, stated) = (pairs.game(), record.outcome());
    let mut is_counted = stated.is_none() && pairs.outcome().is_some_and(|it| it != Outcome::Void);
    let sign = |winner| if winner == Color::Black { 1 } else { -1 };
    let outcome =
        pairs.outcome().filter(|&it| it != Outcome::Void).map(|it| it.winner().map_or(0, sign));
    let moves = if start.rules().encore() {
        // A pass for ko is written as a pass. Only playing it tells the point that is its action.
        pairs.clone().map(|pair| pair.played()).collect()
    } else {
        record.moves().collect()
    };
    let mut facts =
        Facts { id, moves, outcome, score: None, komi: start.rules().komi(), owned: None };
    match stated {
        // A win's margin needs no last board, whose dead stones cost more than the game's samples.
        Some(Outcome::Win(winner, Margin::Points(points))) if !extras.ownership => {
            facts.score = Some(f32::from(sign(winner)) * points as f32);
        }
        _ if extras.ownership || extras.score => {
            let targets = record.replay(options).map_err(value_error)?.game().targets();
            (facts.score, facts.owned) = (targets.score, targets.ownership);
            is_counted |= extras.score
                && targets.score.is_some()
                && stated.and_then(Outcome::margin).is_none();
        }
        _ => {}
    }
    notes.extend((is_counted && start.has_assumed_rules()).then(record::assumed_rules_note));
    Ok(facts)
}

pub struct Samples {
    format: Format,
    pad: bool,
    options: ReplayOptions,
    game: Option<(Pairs, Facts)>,
    waiting: Reservoir<Sample>,
}

impl Samples {
    pub const fn new(format: Format, pad: bool, options: ReplayOptions) -> Self {
        Self { format, pad, options, game: None, waiting: Reservoir::new() }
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
        // The game may be played twice at once: for its samples, and for its last board.
        check_room_for_game(2 * record.moves().count())?;
        let pairs = record.pairs(self.options).map_err(value_error)?;
        let facts = facts(record, (self.options, &pairs), id, extras, notes)?;
        notes.extend(record::notes(record, pairs.game()));
        self.game = Some((pairs, facts));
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
