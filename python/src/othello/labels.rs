//! `othello.solve`: many games in, arrays out.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyTuple};
use rowbits::othello::{Board, Move};

use super::game::Game;
use super::patterns::read_boards;
use super::solve::{Answer, Arguments, Goal, Request};
use crate::arguments::{Object, type_error};
use crate::arrays::array_of;
use crate::memory::memory_error;

fn boards_of(games: &Object<'_>) -> PyResult<Vec<Board>> {
    let is_objects = |dtype: Object<'_>| dtype.eq("object").unwrap_or(false);
    let is_numbers = |given: &Object<'_>| {
        PyResult::Ok(given.getattr_opt("dtype")?.is_some_and(|dtype| !is_objects(dtype)))
    };
    let is_list = games.is_instance_of::<PyList>() || games.is_instance_of::<PyTuple>();
    let starts_with_observation = match is_list.then(|| games.get_item(0)) {
        Some(Ok(first)) => first.is_instance_of::<PyList>() || is_numbers(&first)?,
        _ => false,
    };
    if starts_with_observation || is_numbers(games)? {
        return read_boards(games);
    }
    let expected = "a list of games or an array of observations";
    let mut boards = Vec::new();
    for game in games.try_iter().map_err(|_| type_error("games", expected, games))? {
        let game = game?;
        let game =
            game.cast::<Game>().map_err(|_| type_error("each game", "an othello.Game", &game))?;
        boards.try_reserve(1).map_err(memory_error)?;
        boards.push(game.try_borrow()?.0.position().board());
    }
    Ok(boards)
}

#[pyfunction]
pub fn othello_solve<'py>(
    games: &Object<'py>,
    goal: &str,
    window: Option<[i32; 2]>,
    max_nodes: Option<i64>,
    max_seconds: Option<f64>,
    table_bytes: Option<i64>,
    threads: i64,
) -> PyResult<Bound<'py, PyDict>> {
    let arguments = Arguments { goal, window, max_nodes, max_seconds, table_bytes, threads };
    let (py, request) = (games.py(), Request::new(arguments)?);
    let answers = request.answers(py, &boards_of(games)?)?;
    let (each, shape, labels) = (|| answers.iter(), [answers.len()], PyDict::new(py));
    let action = |mv: Option<Move>| mv.map_or(-1, |mv| mv.index() as i64);
    let least = array_of(py, &shape, each().map(|one| one.least))?;
    if let Goal::Bounds(_) = request.goal {
        labels.set_item("least", least)?;
        labels.set_item("most", array_of(py, &shape, each().map(|one| one.most))?)?;
    } else {
        labels.set_item("value", least)?;
    }
    labels.set_item("best", array_of(py, &shape, each().map(|one| action(one.best)))?)?;
    labels.set_item("nodes", array_of(py, &shape, each().map(|one| one.nodes as i64))?)?;
    labels.set_item("solved", array_of(py, &shape, each().map(|one| one.is_solved))?)?;
    if request.goal == Goal::Moves {
        let row = |one: &Answer| {
            let mut row = [f32::NEG_INFINITY; 65];
            one.values.iter().for_each(|&(mv, value)| row[mv.index()] = value as f32);
            row
        };
        labels.set_item("values", array_of(py, &[answers.len(), 65], each().flat_map(row))?)?;
    } else if request.goal == Goal::Line {
        let longest = each().map(|one| one.line.len()).max().unwrap_or(0);
        let rows =
            each().flat_map(|one| (0..longest).map(|turn| action(one.line.get(turn).copied())));
        labels.set_item("line", array_of(py, &[answers.len(), longest], rows)?)?;
    }
    Ok(labels)
}
