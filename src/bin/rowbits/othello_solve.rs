//! `rowbits othello solve`. One thread reads, a pool searches, and the main thread prints in the order
//! of the input.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::io::{self, IsTerminal};
use std::sync::mpsc::{Receiver, sync_channel};
use std::{thread, time::Instant};

use indicatif::ProgressBar;
use rayon::ThreadPool;
use rowbits::AnyBackend;
use rowbits::othello::{Board, Move, Position, Solution, SolveError, SolveLimits, Solver};
use rowbits::records::othello::{self, Reader, Record, Variant};
use serde_json::{Map, Value, json};

use crate::arguments::OthelloSolve;
use crate::output::{Failure, Output, Place, games, reads_standard_input};
use crate::work::{progress_bar, thread_pool};

/// The most boards that are read and not yet printed. The bar knows of no others.
const READ_AHEAD: usize = 1 << 14;

pub fn run(backend: AnyBackend, options: OthelloSolve, output: &mut Output) -> Result<(), Failure> {
    // A bar would erase what is being typed.
    let is_typed = reads_standard_input(&options.files) && io::stdin().is_terminal();
    let progress = if is_typed { ProgressBar::hidden() } else { progress_bar(0)? };
    let pool = thread_pool(options.threads)?;
    let searchers = Searchers { pool, backend, progress: progress.clone() };
    let (all, (sender, started)) = (options.all, sync_channel(READ_AHEAD));
    let read = move || {
        for (place, record) in games(&options.files, |path| othello::files(path), Reader::new) {
            let position = record.and_then(|record| chosen_position(&record, &options));
            if sender
                .send((place, position.map(|position| searchers.start(position, all))))
                .is_err()
            {
                break;
            }
        }
    };
    // Nothing waits for it: after a failure to write, it may be waiting for input.
    thread::Builder::new().spawn(read).map_err(|error| format!("cannot start threads: {error}"))?;

    let shares_terminal = io::stdout().is_terminal();
    let printed = started.iter().try_for_each(|(place, started)| match started.and_then(finish) {
        Ok(solved) if shares_terminal => progress.suspend(|| solved.report(&place, all, output)),
        Ok(solved) => solved.report(&place, all, output),
        Err(message) => progress.suspend(|| output.game_failed(&place, &message)),
    });
    progress.finish_and_clear();
    printed
}

fn chosen_position(record: &Record, options: &OthelloSolve) -> Result<Position, String> {
    if record.variant() == Some(Variant::Anti) {
        return Err("the game is won with fewer discs, and the solver plays for more".into());
    }
    let (played, most) = (record.moves().len(), options.max_empty);
    let mut positions = record.pairs().map(|(position, _)| position).chain([record.end()]);
    let position = match options.moves {
        Some(moves) => positions
            .nth(moves)
            .ok_or_else(|| format!("--move {moves}: the game ends at move {played}"))?,
        None => record.end(),
    };
    match position.board().empty().len() {
        empty if empty > most.into() => {
            Err(format!("the board has {empty} empty squares, and --max-empty is {most}"))
        }
        _ => Ok(position),
    }
}

struct Searchers {
    pool: ThreadPool,
    backend: AnyBackend,
    progress: ProgressBar,
}

/// A solution to come, with its nodes and seconds.
type Search = Receiver<Result<(Solution, u64, f64), SolveError>>;

/// The search of a position, or one for the board after each of its moves.
type Started = (Position, Vec<(Option<Move>, Search)>);

impl Searchers {
    fn start(&self, position: Position, all: bool) -> Started {
        let board = position.board();
        if !all || board.is_over_with(self.backend) {
            return (position, vec![(None, self.search(board))]);
        }
        let moves = (0..=64).filter_map(Move::from_index);
        let searches = moves.filter_map(|mv| {
            let mut child = board;
            child.play_with(self.backend, mv).ok().map(|_| (Some(mv), self.search(child)))
        });
        (position, searches.collect())
    }

    fn search(&self, board: Board) -> Search {
        thread_local!(static SOLVER: RefCell<Result<Solver, SolveError>> =
            RefCell::new(Solver::new(Solver::DEFAULT_TABLE_BYTES)));
        let (backend, progress, (sender, search)) =
            (self.backend, self.progress.clone(), sync_channel(1));
        progress.inc_length(1);
        self.pool.spawn(move || {
            let solved = SOLVER.replace(Err(SolveError::OutOfMemory)).and_then(|solver| {
                let (mut solver, start) = (solver.with_backend(backend), Instant::now());
                let solution = solver.solve(board, SolveLimits::NONE)?;
                let solved = (solution, solver.nodes(), start.elapsed().as_secs_f64());
                SOLVER.set(Ok(solver));
                Ok(solved)
            });
            progress.inc(1);
            _ = sender.send(solved);
        });
        search
    }
}

struct Solved {
    position: Position,
    value: i32,
    /// The best move, then any others that were asked for.
    values: Vec<(Move, i32)>,
    nodes: u64,
    seconds: f64,
}

fn finish((position, searches): Started) -> Result<Solved, String> {
    let (mut values, mut nodes, mut seconds) = (Vec::new(), 0, 0.0);
    for (played, search) in searches {
        let found = search.recv().map_err(|error| error.to_string())?;
        let (solution, more_nodes, more_seconds) = found.map_err(|error| error.to_string())?;
        (nodes, seconds) = (nodes + more_nodes, seconds + more_seconds);
        values.extend(match played {
            Some(mv) => Some((mv, -solution.value())),
            None => solution.best().map(|best| (best, solution.value())),
        });
    }
    values.sort_by_key(|&(_, value)| Reverse(value));
    let value = values.first().map_or(position.board().final_score(), |&(_, value)| value);
    Ok(Solved { position, value, values, nodes, seconds })
}

impl Solved {
    fn report(&self, place: &Place, all: bool, output: &Output) -> Result<(), Failure> {
        let &Self { position, value, ref values, nodes, seconds } = self;
        let record = Record::from_position(position, values).map_err(|error| error.to_string())?;
        let json = || {
            let best = values.first().map(|(best, _)| best.to_string());
            let mut object = place.json(json!({ "value": value, "best": best }));
            if all {
                let named = values.iter().map(|&(mv, value)| (mv.to_string(), value.into()));
                object["values"] = Value::Object(named.collect::<Map<_, _>>());
            }
            (object["nodes"], object["seconds"]) = (nodes.into(), seconds.into());
            object
        };
        output.report_line(json, || match values.is_empty() {
            true => format!("{record} {value:+};"),
            false => record.to_string(),
        })
    }
}
