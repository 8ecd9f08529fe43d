//! `Game.solve` and `othello.solve`.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Mutex, PoisonError};
use std::{thread, time::Duration};

use pyo3::exceptions::{PyMemoryError, PyRuntimeError};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyList, PyTuple};
use rowbits::othello::{Board, Move, SolveError, SolveLimits, Solver};

use super::Game;
use super::patterns::read_boards;
use crate::arguments::{Object, type_error, value_error, within};
use crate::arrays::array_of;
use crate::batch::MOST_THREADS;
use crate::memory::{filled, memory_error};

/// A board with no more empty squares is solved in milliseconds. So Ctrl-C need not stop it, and
/// starting a thread would add much.
const QUICK: usize = 14;
const BETWEEN_LOOKS_FOR_CTRL_C: Duration = Duration::from_millis(20);

#[derive(Clone, Copy, PartialEq)]
enum Goal {
    Value,
    Outcome,
    Moves,
}

pub struct Request {
    goal: Goal,
    max_nodes: usize,
    table_bytes: usize,
}

#[derive(Clone, Copy)]
struct Answer {
    /// None if the limit on nodes came first.
    value: Option<i32>,
    best: Option<Move>,
    nodes: u64,
    /// By action.
    values: [Option<i8>; 65],
}

const UNSOLVED: Answer = Answer { value: None, best: None, nodes: 0, values: [None; 65] };

impl Request {
    pub fn new(goal: &str, max_nodes: Option<i64>, table_bytes: Option<i64>) -> PyResult<Self> {
        let goal = match goal {
            "value" => Goal::Value,
            "outcome" => Goal::Outcome,
            "moves" => Goal::Moves,
            other => {
                let known = "value, outcome or moves";
                return Err(value_error(format!("goal must be {known}, not {other:?}")));
            }
        };
        let read = |name, given: Option<i64>, least, default| {
            given.map_or(Ok(default), |given| within(name, given, least..=isize::MAX as usize))
        };
        Ok(Self {
            goal,
            max_nodes: read("max_nodes", max_nodes, 1, usize::MAX)?,
            table_bytes: read("table_bytes", table_bytes, 0, Solver::DEFAULT_TABLE_BYTES)?,
        })
    }

    /// Each board gets a new table, so that no answer depends on the thread that gave it, even under
    /// a limit on nodes. Its size follows the work, and so making it is a small part of that.
    fn answer(&self, board: Board, stop: &AtomicBool) -> Result<Answer, SolveError> {
        let by_squares = 2usize.saturating_pow(board.empty().len() as u32 + 3);
        let by_nodes = self.max_nodes.saturating_mul(8);
        let mut solver = Solver::new(self.table_bytes.min(by_squares).min(by_nodes))?;
        let nodes = if self.max_nodes == usize::MAX { u64::MAX } else { self.max_nodes as u64 };
        let (limits, mut answer) = (SolveLimits::NONE.with_nodes(nodes).with_stop(stop), UNSOLVED);
        let found = match self.goal {
            Goal::Value => solver.solve(board, limits).map(|one| (one.best(), one.value())),
            Goal::Outcome => solver.outcome(board, limits).map(|one| (one.best(), one.value())),
            Goal::Moves => solver.move_values(board, limits).map(|values| {
                values
                    .iter()
                    .for_each(|&(mv, value)| answer.values[mv.index()] = Some(value as i8));
                values.first().map_or((None, board.final_score()), |&(mv, value)| (Some(mv), value))
            }),
        };
        match found {
            Ok((best, value)) => (answer.best, answer.value) = (best, Some(value)),
            Err(SolveError::NodeLimit) => {}
            Err(error) => return Err(error),
        }
        Ok(Answer { nodes: solver.nodes(), ..answer })
    }

    /// Other threads search, since only this one can run a signal's handler.
    fn answers(&self, py: Python<'_>, boards: &[Board], threads: usize) -> PyResult<Vec<Answer>> {
        let (mut answers, stop) = (filled(UNSOLVED, boards.len())?, AtomicBool::new(false));
        let waiting = Mutex::new(boards.iter().zip(&mut answers));
        let next = || waiting.lock().unwrap_or_else(PoisonError::into_inner).next();
        let work = || {
            while let Some((&board, out)) = next().filter(|_| !stop.load(Relaxed)) {
                *out = self.answer(board, &stop)?;
            }
            Ok(())
        };
        py.detach(|| {
            thread::scope(|scope| {
                let watch = || {
                    let (sender, results) = channel();
                    for sender in std::iter::repeat_n(sender, threads.min(boards.len())) {
                        thread::Builder::new()
                            .spawn_scoped(scope, move || sender.send(work()))
                            .map_err(|_| PyRuntimeError::new_err("the system refused a thread"))?;
                    }
                    loop {
                        match results.recv_timeout(BETWEEN_LOOKS_FOR_CTRL_C) {
                            Ok(result) => result.map_err(no_memory)?,
                            Err(RecvTimeoutError::Timeout) => {
                                Python::attach(|py| py.check_signals())?
                            }
                            Err(RecvTimeoutError::Disconnected) => return PyResult::Ok(()),
                        }
                    }
                };
                watch().inspect_err(|_| stop.store(true, Relaxed))
            })
        })?;
        Ok(answers)
    }

    pub fn solve<'py>(
        &self,
        py: Python<'py>,
        board: Board,
    ) -> PyResult<Option<Bound<'py, PyDict>>> {
        let Answer { value, best, nodes, values } = match board.empty().len() {
            ..=QUICK => {
                py.detach(|| self.answer(board, &AtomicBool::new(false))).map_err(no_memory)?
            }
            _ => self.answers(py, &[board], 1)?[0],
        };
        let Some(value) = value else { return Ok(None) };
        let solution = PyDict::new(py);
        solution.set_item("value", value)?;
        solution.set_item("best", best.map(Move::index))?;
        solution.set_item("nodes", nodes)?;
        if self.goal == Goal::Moves {
            let mut legal: Vec<_> =
                (0..).zip(values).filter(|(_, value)| value.is_some()).collect();
            legal.sort_by_key(|&(_, value): &(usize, _)| Reverse(value));
            solution.set_item("values", legal.into_py_dict(py)?)?;
        }
        Ok(Some(solution))
    }
}

/// A search is stopped only after another error, so this is the one that is left.
fn no_memory(error: SolveError) -> PyErr {
    PyMemoryError::new_err(error.to_string())
}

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
        boards.push(game.try_borrow()?.position.board());
    }
    Ok(boards)
}

#[pyfunction]
pub fn othello_solve<'py>(
    games: &Object<'py>,
    goal: &str,
    max_nodes: Option<i64>,
    table_bytes: Option<i64>,
    threads: i64,
) -> PyResult<Bound<'py, PyDict>> {
    let (py, request) = (games.py(), Request::new(goal, max_nodes, table_bytes)?);
    let threads = within("threads", threads, 1..=MOST_THREADS)?;
    let answers = request.answers(py, &boards_of(games)?, threads)?;
    let (each, shape, labels) = (|| answers.iter(), [answers.len()], PyDict::new(py));
    let best = |answer: &Answer| answer.best.map_or(-1, |best| best.index() as i64);
    labels.set_item("value", array_of(py, &shape, each().map(|one| one.value.unwrap_or(0)))?)?;
    labels.set_item("best", array_of(py, &shape, each().map(best))?)?;
    labels.set_item("nodes", array_of(py, &shape, each().map(|one| one.nodes as i64))?)?;
    labels.set_item("solved", array_of(py, &shape, each().map(|one| one.value.is_some()))?)?;
    if request.goal == Goal::Moves {
        let values = each().flat_map(|one| one.values);
        let values = values.map(|value| value.map_or(f32::NEG_INFINITY, f32::from));
        labels.set_item("values", array_of(py, &[answers.len(), 65], values)?)?;
    }
    Ok(labels)
}
