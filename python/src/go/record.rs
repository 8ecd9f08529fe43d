//! Games from SGF records.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use rowbits::Color;
use rowbits::go;
use rowbits::records::go::{Record, ReplayOptions};

use super::{Rules, read_rules};
use crate::arguments::{Object, value_error};
use crate::memory::check_room_for_game;

/// How records are played: under these rules, or else their own.
pub fn options(rules: Option<&Object<'_>>) -> PyResult<ReplayOptions> {
    rules.map_or(Ok(ReplayOptions::new()), |rules| {
        Ok(ReplayOptions::new().rules(read_rules(rules)?))
    })
}

/// What a count says of a game whose record names no rules.
pub fn assumed_rules_note() -> String {
    format!("{} (rules=\"japanese\")", go::Count::ASSUMED_RULES)
}

/// The game that a record gives, and what is odd about the record.
pub fn replay(record: &Record, options: ReplayOptions) -> PyResult<(go::Game, Vec<String>)> {
    check_room_for_game(record.moves().count())?;
    let replay = record.replay(options).map_err(value_error)?;
    let broken = replay.warnings().iter().map(ToString::to_string);
    let unknown = record.rules_warning().filter(|_| replay.game().has_assumed_rules());
    let notes =
        record.warnings().iter().map(ToString::to_string).chain(unknown).chain(broken).collect();
    Ok((replay.into_game(), notes))
}

pub fn information<'py>(py: Python<'py>, record: &Record) -> PyResult<Bound<'py, PyDict>> {
    let (info, size) = (PyDict::new(py), record.size());
    let winner = record.outcome().and_then(|outcome| outcome.winner());
    info.set_item("move_count", record.moves().count())?;
    info.set_item("winner", winner.map(|color| color as u8))?;
    info.set_item("size", (size.width(), size.height()))?;
    info.set_item("rules", record.rules().map(Rules))?;
    info.set_item("komi", record.komi())?;
    info.set_item("handicap", record.handicap())?;
    info.set_item("result", record.result())?;
    info.set_item("date", record.date())?;
    info.set_item("event", record.property("EV"))?;
    for color in Color::ALL {
        info.set_item(color.to_string(), record.player(color))?;
        info.set_item(format!("{color}_rank"), record.rank(color))?;
    }
    Ok(info)
}
