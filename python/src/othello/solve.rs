//! Running the solver for `Game.solve` and `othello.solve`.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use pyo3::exceptions::{PyMemoryError, PyRuntimeError};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};
use rowbits::othello::{Board, Move, Solution, SolveError, SolveLimits, Solver, Window};

use crate::arguments::{value_error, within};
use crate::batch::MOST_THREADS;
use crate::memory::filled;

/// A board with no more empty squares is solved in milliseconds. So Ctrl-C need not stop it, and
/// starting a thread would add much.
const QUICK: usize = 14;
const BETWEEN_LOOKS_FOR_CTRL_C: Duration = Duration::from_millis(20);
/// More table than a search fills in a second. On a short clock, making a larger one would use up the time.
const BYTES_A_SECOND: f64 = 1e8;

#[derive(Clone, Copy, PartialEq)]
pub enum Goal {
    Value,
    Outcome,
    Moves,
    Line,
    Bounds(Window),
}

/// The arguments of both calls, as Python gives them.
pub struct Arguments<'a> {
    pub goal: &'a str,
    pub window: Option<[i32; 2]>,
    pub max_nodes: Option<i64>,
    pub max_seconds: Option<f64>,
    pub table_bytes: Option<i64>,
    pub threads: i64,
}

pub struct Request {
    pub goal: Goal,
    max_nodes: Option<usize>,
    max_time: Option<Duration>,
    table_bytes: usize,
    threads: usize,
}

#[derive(Clone, Default)]
pub struct Answer {
    /// False if a limit came first.
    pub is_solved: bool,
    /// The value, unless the goal is bounds.
    pub least: i32,
    pub most: i32,
    pub best: Option<Move>,
    pub nodes: u64,
    /// The best first.
    pub values: Vec<(Move, i32)>,
    pub line: Vec<Move>,
}

impl Answer {
    fn exact(best: Option<Move>, value: i32) -> Self {
        Self { is_solved: true, least: value, most: value, best, ..Self::default() }
    }
}

impl Request {
    pub fn new(arguments: Arguments<'_>) -> PyResult<Self> {
        let Arguments { goal, window, max_nodes, max_seconds, table_bytes, threads } = arguments;
        let goal = match (goal, window) {
            ("value", None) => Goal::Value,
            ("outcome", None) => Goal::Outcome,
            ("moves", None) => Goal::Moves,
            ("line", None) => Goal::Line,
            ("bounds", None) => Goal::Bounds(Window::ALL),
            ("bounds", Some([alpha, beta])) => {
                Goal::Bounds(Window::new(alpha, beta).map_err(value_error)?)
            }
            (_, Some(_)) => return Err(value_error("a window needs goal=\"bounds\"")),
            (other, None) => {
                let known = "value, outcome, moves, line or bounds";
                return Err(value_error(format!("goal must be {known}, not {other:?}")));
            }
        };
        if let Some(seconds) = max_seconds.filter(|seconds| seconds.is_nan() || *seconds < 0.0) {
            return Err(value_error(format!("max_seconds must be 0 or more, not {seconds}")));
        }
        let read = |name, given: Option<i64>, least| {
            given.map(|given| within(name, given, least..=isize::MAX as usize)).transpose()
        };
        Ok(Self {
            goal,
            max_nodes: read("max_nodes", max_nodes, 1)?,
            max_time: max_seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()),
            table_bytes: read("table_bytes", table_bytes, 0)?
                .unwrap_or(Solver::DEFAULT_TABLE_BYTES),
            threads: within("threads", threads, 1..=MOST_THREADS)?,
        })
    }

    /// Each board gets a new table, so that no answer depends on the thread that gave it, even under
    /// a limit on nodes. Its size follows the work, and so making it is a small part of that.
    fn answer(
        &self,
        board: Board,
        threads: usize,
        stop: &AtomicBool,
    ) -> Result<Answer, SolveError> {
        let mut limits = SolveLimits::NONE.with_stop(stop);
        let mut bytes = self.table_bytes.min(2usize.saturating_pow(board.empty().len() as u32 + 3));
        if let Some(time) = self.max_time {
            limits =
                Instant::now().checked_add(time).map_or(limits, |end| limits.with_deadline(end));
            bytes = bytes.min((time.as_secs_f64() * BYTES_A_SECOND) as usize);
        }
        if let Some(nodes) = self.max_nodes {
            (limits, bytes) = (limits.with_nodes(nodes as u64), bytes.min(nodes.saturating_mul(8)));
        }
        let mut solver = Solver::new(bytes)?;
        // On several threads, what fits in a limit on nodes would differ from run to run.
        if board.empty().len() > QUICK && self.max_nodes.is_none() {
            solver.set_threads(threads)?;
        }
        let answer = match self.search(&mut solver, board, limits) {
            Err(SolveError::NodeLimit | SolveError::TimeLimit) => Answer::default(),
            found => found?,
        };
        Ok(Answer { nodes: solver.nodes(), ..answer })
    }

    fn search(
        &self,
        solver: &mut Solver,
        board: Board,
        limits: SolveLimits<'_>,
    ) -> Result<Answer, SolveError> {
        let exact = |one: Solution| Answer::exact(one.best(), one.value());
        Ok(match self.goal {
            Goal::Value => exact(solver.solve(board, limits)?),
            Goal::Outcome => exact(solver.outcome(board, limits)?),
            Goal::Moves => {
                let values = solver.move_values(board, limits)?;
                let (best, value) = values.first().copied().unzip();
                Answer { values, ..Answer::exact(best, value.unwrap_or(board.final_score())) }
            }
            Goal::Line => {
                let line = solver.line(board, limits)?;
                let score = line.iter().fold(board, |at, &mv| at.after_unchecked(mv)).final_score();
                let value = if line.len() % 2 == 0 { score } else { -score };
                let best = line.first().copied();
                Answer { line, ..Answer::exact(best, value) }
            }
            Goal::Bounds(window) => {
                let bounds = solver.bounds(board, window, limits);
                let (is_solved, most) = (bounds.limit().is_none(), bounds.most());
                Answer { is_solved, most, ..Answer::exact(bounds.best(), bounds.least()) }
            }
        })
    }

    /// Other threads search, since only this one can run a signal's handler. With fewer boards than threads, each
    /// board gets its share of them.
    pub fn answers(&self, py: Python<'_>, boards: &[Board]) -> PyResult<Vec<Answer>> {
        let (mut answers, stop) =
            (filled(Answer::default(), boards.len())?, AtomicBool::new(false));
        let waiting = Mutex::new(boards.iter().zip(&mut answers).enumerate());
        let next = || waiting.lock().unwrap_or_else(PoisonError::into_inner).next();
        let work = || {
            while let Some((number, (&board, out))) = next().filter(|_| !stop.load(Relaxed)) {
                let share = self.threads.saturating_sub(number).div_ceil(boards.len()).max(1);
                *out = self.answer(board, share, &stop)?;
            }
            Ok(())
        };
        py.detach(|| {
            thread::scope(|scope| {
                let watch = || {
                    let (sender, results) = channel();
                    for sender in std::iter::repeat_n(sender, self.threads.min(boards.len())) {
                        thread::Builder::new()
                            .spawn_scoped(scope, move || sender.send(work()))
                            .map_err(|_| PyRuntimeError::new_err("the system refused a thread"))?;
                    }
                    loop {
                        match results.recv_timeout(BETWEEN_LOOKS_FOR_CTRL_C) {
                            Ok(result) => result.map_err(refused)?,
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
        let Answer { is_solved, least, most, best, nodes, values, line } = match board.empty().len()
        {
            ..=QUICK => {
                py.detach(|| self.answer(board, 1, &AtomicBool::new(false))).map_err(refused)?
            }
            _ => self.answers(py, &[board])?.swap_remove(0),
        };
        let solution = PyDict::new(py);
        if let Goal::Bounds(_) = self.goal {
            solution.set_item("least", least)?;
            solution.set_item("most", most)?;
            solution.set_item("solved", is_solved)?;
        } else if is_solved {
            solution.set_item("value", least)?;
        } else {
            return Ok(None);
        }
        solution.set_item("best", best.map(Move::index))?;
        solution.set_item("nodes", nodes)?;
        if self.goal == Goal::Moves {
            let values = values.into_iter().map(|(mv, value)| (mv.index(), value));
            solution.set_item("values", values.into_py_dict(py)?)?;
        } else if self.goal == Goal::Line {
            solution.set_item("line", line.into_iter().map(Move::index).collect::<Vec<_>>())?;
        }
        Ok(Some(solution))
    }
}

/// A search is stopped only after another error, so memory and threads are what is left.
fn refused(error: SolveError) -> PyErr {
    match error {
        SolveError::OutOfMemory => PyMemoryError::new_err(error.to_string()),
        _ => PyRuntimeError::new_err(error.to_string()),
    }
}
