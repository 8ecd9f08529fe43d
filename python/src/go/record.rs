//! Games from and to SGF records.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use rowbits::Color;
use rowbits::go;
use rowbits::records::go::{Outcome, Record, ReplayOptions};

use super::{Game, Rules, read_rules};
use crate::arguments::{Object, value_error};
use crate::memory::check_room_for_game;

/// The rules under which records are played.
#[derive(Clone, Copy)]
pub enum RecordRules {
    /// Those that each names, or else the crate's default, with its komi.
    Own,
    /// A preset with each record's komi, on which its result depends.
    Named(go::Rules),
    Exactly(go::Rules),
}

impl RecordRules {
    pub fn read(value: Option<&Object<'_>>) -> PyResult<Self> {
        let Some(value) = value else { return Ok(Self::Own) };
        let rules = read_rules(value)?;
        let is_name =
            value.extract::<String>().is_ok_and(|text| !text.to_lowercase().contains("komi"));
        Ok(if is_name { Self::Named(rules) } else { Self::Exactly(rules) })
    }

    pub fn of(self, record: &Record) -> PyResult<go::Rules> {
        let with_its_komi = |rules: go::Rules, unstated: f32| {
            rules.with_komi(record.komi().map_or(unstated, |komi| komi as f32)).map_err(value_error)
        };
        match self {
            Self::Own => {
                record.rules().map_or_else(|| with_its_komi(go::Rules::default(), 0.0), Ok)
            }
            Self::Named(rules) => with_its_komi(rules, rules.komi()),
            Self::Exactly(rules) => Ok(rules),
        }
    }

    /// What is odd about a record, before any move is played.
    pub fn notes(self, record: &Record) -> impl Iterator<Item = String> {
        let is_unknown = matches!(self, Self::Own) && record.rules().is_none();
        let unknown = record.property("RU").filter(|_| is_unknown).map(|name| {
            let name: String = name.chars().take(40).collect();
            format!("RU {name:?}: these rules are unknown, so simple ko and area scoring apply")
        });
        record.warnings().iter().map(ToString::to_string).chain(unknown)
    }
}

/// The game after `moves` moves, and what is odd about its record.
pub fn replay(
    record: &Record,
    moves: Option<usize>,
    rules: RecordRules,
) -> PyResult<(Game, Vec<String>)> {
    let options = ReplayOptions::new().rules(rules.of(record)?);
    let options = moves.map_or(options, |moves| options.stop_after(moves));
    check_room_for_game(record.moves().count())?;
    let replay = record.replay(options).map_err(value_error)?;
    let broken = replay.warnings().iter().map(ToString::to_string);
    let notes = rules.notes(record).chain(broken).collect();
    let is_whole = moves.is_none_or(|moves| moves == record.moves().count());
    let result = record.result().filter(|_| is_whole).map(String::from);
    Ok((Game::with_result(replay.into_game(), result), notes))
}

/// The record of a game, with its rules, komi and result.
pub fn of_game(Game { game, result }: &Game) -> PyResult<Record> {
    check_room_for_game(game.moves().len())?;
    let mut record = Record::from_game(game);
    record.set_rules(game.rules());
    if let Some(result) = result.clone().or_else(|| Some(Outcome::of_game(game)?.to_string())) {
        record.set_result(&result);
    }
    Ok(record)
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
