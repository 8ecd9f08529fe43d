//! `rowbits othello solve`. One thread reads, others search, and the main thread prints in the order
//! of the input.

use std::cmp::Reverse;
use std::io::{self, IsTerminal};
use std::sync::mpsc::{Receiver, sync_channel};
use std::thread;

use indicatif::ProgressBar;
use rowbits::AnyBackend;
use rowbits::othello::{Move, Position};
use rowbits::records::othello::{self, Reader, Record, Variant};
use serde_json::{Map, Value, json};

use crate::arguments::OthelloSolve;
use crate::othello_solvers::{Searched, Solvers};
use crate::output::{Failure, Output, Place, games, reads_standard_input};
use crate::work::progress_bar;

/// The most boards that are read and not yet printed. The bar knows of no others.
const READ_AHEAD: usize = 1 << 14;

pub fn run(backend: AnyBackend, options: OthelloSolve, output: &mut Output) -> Result<(), Failure> {
    // A bar would erase what is being typed.
    let is_typed = reads_standard_input(&options.files) && io::stdin().is_terminal();
    let progress = if is_typed { ProgressBar::hidden() } else { progress_bar(0)? };
    let refused = |error| format!("cannot start threads: {error}");
    let solvers = Solvers::start(backend, &options, progress.clone()).map_err(refused)?;
    let (all, is_outcome, (sender, started)) =
        (options.all, options.outcome, sync_channel(READ_AHEAD));
    let read = move || {
        for (place, record) in games(&options.files, |path| othello::files(path), Reader::new) {
            let position = record.and_then(|record| chosen_position(&record, &options));
            if sender
                .send((place, position.map(|position| start(&solvers, backend, position, all))))
                .is_err()
            {
                break;
            }
        }
    };
    // Nothing waits for it: after a failure to write, it may be waiting for input.
    thread::Builder::new().spawn(read).map_err(refused)?;

    let shares_terminal = io::stdout().is_terminal();
    let finish = |started| finish(started, is_outcome);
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
    let played = record.moves().len();
    let most = options.max_empty.unwrap_or(if options.max_seconds.is_some() { 64 } else { 28 });
    let mut positions = record.pairs().map(|(position, _)| position).chain([record.end()]);
    let position = match options.moves {
        Some(moves) => positions
            .nth(moves)
            .ok_or_else(|| format!("--move {moves}: the game ends at move {played}"))?,
        None => record.end(),
    };
    match position.board().empty().len() {
        empty if empty > most.into() && !position.board().is_over() => {
            Err(format!("the board has {empty} empty squares, and --max-empty is {most}"))
        }
        _ => Ok(position),
    }
}

/// The search of a position, or one for the board after each of its moves.
type Started = (Position, Vec<(Option<Move>, Receiver<Searched>)>);

fn start(solvers: &Solvers, backend: AnyBackend, position: Position, all: bool) -> Started {
    let board = position.board();
    if !all || board.is_over_with(backend) {
        return (position, vec![(None, solvers.search(board))]);
    }
    let searches = (0..=64).filter_map(Move::from_index).filter_map(|mv| {
        let mut child = board;
        child.play_with(backend, mv).ok().map(|_| (Some(mv), solvers.search(child)))
    });
    (position, searches.collect())
}

/// What is proved of a value. With `--outcome`, the bounds are 1, 0 or -1.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Known {
    least: i32,
    most: i32,
}

impl Known {
    fn value(self) -> Option<i32> {
        (self.least == self.most).then_some(self.least)
    }

    fn text(self, is_outcome: bool) -> String {
        let name = |value: i32| match is_outcome {
            true => ["loss", "draw", "win"][(value + 1) as usize].into(),
            false => format!("{value:+}"),
        };
        self.value().map_or_else(|| format!("{} to {}", name(self.least), name(self.most)), name)
    }
}

struct Solved {
    position: Position,
    is_outcome: bool,
    known: Known,
    /// The best move, then any others that were asked for.
    moves: Vec<(Move, Known)>,
    nodes: u64,
    seconds: f64,
}

fn finish((position, searches): Started, is_outcome: bool) -> Result<Solved, String> {
    let known = |least: i32, most: i32| match is_outcome {
        true => Known { least: least.signum(), most: most.signum() },
        false => Known { least, most },
    };
    let (mut whole, mut moves, mut nodes, mut seconds) = (known(-64, -64), Vec::new(), 0, 0.0);
    for (played, search) in searches {
        let found = search.recv().map_err(|error| error.to_string())?;
        let (bounds, more_nodes, more_seconds) = found.map_err(|error| error.to_string())?;
        (nodes, seconds) = (nodes + more_nodes, seconds + more_seconds);
        let part = match played {
            Some(_) => known(-bounds.most(), -bounds.least()),
            None => known(bounds.least(), bounds.most()),
        };
        whole = Known { least: whole.least.max(part.least), most: whole.most.max(part.most) };
        moves.extend(played.or(bounds.best()).map(|mv| (mv, part)));
    }
    moves.sort_by_key(|&(_, known)| Reverse(known));
    Ok(Solved { position, is_outcome, known: whole, moves, nodes, seconds })
}

impl Solved {
    fn report(&self, place: &Place, all: bool, output: &Output) -> Result<(), Failure> {
        let &Self { position, is_outcome, known, ref moves, nodes, seconds } = self;
        // OBF has only exact scores. Anything else is a comment, so that it is never read back as one.
        let scores: Option<Vec<_>> =
            moves.iter().map(|&(mv, known)| Some((mv, known.value()?))).collect();
        let scores = scores.filter(|_| !is_outcome);
        let record = Record::from_position(position, scores.as_deref().unwrap_or_default());
        let record = record.map_err(|error| error.to_string())?;
        let json = || {
            let (best, Known { least, most }) =
                (moves.first().map(|(mv, _)| mv.to_string()), known);
            let mut object = place.json(
                json!({ "value": known.value(), "best": best, "least": least, "most": most }),
            );
            if all {
                let named = moves.iter().map(|&(mv, known)| (mv.to_string(), known.value().into()));
                object["values"] = Value::Object(named.collect::<Map<_, _>>());
            }
            (object["nodes"], object["seconds"]) = (nodes.into(), seconds.into());
            object
        };
        output.report_line(json, || match (scores.is_some(), moves.is_empty()) {
            (true, false) => record.to_string(),
            (true, true) => format!("{record} {:+};", known.least),
            (false, true) => format!("{record} % {}", known.text(is_outcome)),
            (false, false) => {
                let each =
                    moves.iter().map(|(mv, known)| format!("{mv}: {}", known.text(is_outcome)));
                format!("{record} % {}", each.collect::<Vec<_>>().join(", "))
            }
        })
    }
}
