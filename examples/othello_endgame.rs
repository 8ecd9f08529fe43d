//! An exact endgame solver: the score of every move of each OBF board in a file or on standard input.
//!
//! It shows how an engine compiles its own recursive search for the detected back end, without
//! `unsafe` or compiler flags: a [`Task`] picks the back end once, and every function that takes
//! `b` wraps its body in `b.run`.
//!
//! `cargo run --release --features records --example othello_endgame -- [FILE]`

use std::{error::Error, fs::File, io, sync::Mutex, thread, time::Instant};

use rowbits::othello::{Board, Child, Move, Square};
use rowbits::records::othello::{Reader, Record};
use rowbits::{AnyBackend, Backend, Task};

/// With fewer empty squares than this, ordering the moves costs more than it saves.
const ORDERED_FROM: usize = 6;
const CORNERS: u64 = 0x8100_0000_0000_0081;

/// The exact score if it lies between `alpha` and `beta`, and otherwise a bound beyond them.
fn search<B: Backend>(b: B, board: Board, mut alpha: i32, beta: i32) -> i32 {
    b.run(
        #[inline(always)]
        move || {
            if board.empty().len() < ORDERED_FROM {
                return search_last_squares(b, board, alpha, beta, false);
            }
            let best_possible = || 64 - 2 * board.passed().own_stable_with(b).len() as i32;
            if 64 - 2 * (board.opponent().len() as i32) < alpha && best_possible() <= alpha {
                return alpha;
            }
            let mut buffer = [Child::default(); 40];
            let children = ordered_children(b, board, &mut buffer);
            if children.is_empty() {
                let is_over = board.is_over_with(b);
                return if is_over {
                    board.final_score()
                } else {
                    -search(b, board.passed(), -beta, -alpha)
                };
            }
            for (index, child) in children.iter().enumerate() {
                // A later move must first prove, cheaply, that it is any better.
                let is_wide = index > 0 && alpha + 1 < beta;
                if !is_wide || -search(b, child.board(), -alpha - 1, -alpha) > alpha {
                    alpha = alpha.max(-search(b, child.board(), -beta, -alpha));
                }
                if alpha >= beta {
                    break;
                }
            }
            alpha
        },
    )
}

/// A helper needs no `b.run` of its own if it is always inlined into a function that has one.
#[inline(always)]
fn ordered_children<B: Backend>(b: B, board: Board, buffer: &mut [Child]) -> &[Child] {
    let cost = |child: &Child| child.mobility() + (child.legal_moves() & CORNERS.into()).len();
    let mut len = 0;
    for child in board.children_with(b) {
        let mut place = len;
        while place > 0 && cost(&buffer[place - 1]) > cost(&child) {
            buffer[place] = buffer[place - 1];
            place -= 1;
        }
        buffer[place] = child;
        len += 1;
    }
    &buffer[..len]
}

fn search_last_squares<B: Backend>(
    b: B,
    board: Board,
    mut alpha: i32,
    beta: i32,
    passed: bool,
) -> i32 {
    b.run(
        #[inline(always)]
        move || {
            if let (Some(square), 1) = (board.empty().first(), board.empty().len()) {
                return last_square(b, board, square);
            }
            let (legal, odd) = (board.legal_moves_with(b), board.odd_quadrants());
            if legal.is_empty() {
                return if passed {
                    board.final_score()
                } else {
                    -search_last_squares(b, board.passed(), -beta, -alpha, true)
                };
            }
            for square in (legal & odd).iter().chain(legal - odd) {
                let next = board.after_unchecked_with(b, square);
                alpha = alpha.max(-search_last_squares(b, next, -beta, -alpha, false));
                if alpha >= beta {
                    break;
                }
            }
            alpha
        },
    )
}

#[inline(always)]
fn last_square<B: Backend>(b: B, board: Board, square: Square) -> i32 {
    let gain = |board: Board| {
        Some(board.last_flip_count_with(b, square) as i32)
            .filter(|&flips| flips > 0)
            .map(|flips| 2 * flips + 1)
    };
    let change = gain(board).or_else(|| gain(board.passed()).map(|gain| -gain));
    change.map_or(board.final_score(), |change| board.disc_difference() + change)
}

/// Scores every move, best first.
struct Solve(Board);

impl Task for Solve {
    type Output = Vec<(Move, i32)>;

    fn run<B: Backend>(self, b: B) -> Self::Output {
        let Self(board) = self;
        let must_pass = board.legal_moves_with(b).is_empty() && !board.is_over_with(b);
        let moves =
            board.legal_moves_with(b).iter().map(Move::Play).chain(must_pass.then_some(Move::Pass));
        let waiting = Mutex::new(moves);
        let next = || waiting.lock().ok()?.next();
        // A back end is `Copy` and `Send`, so threads just take it along.
        let solve = |mv| (mv, -search(b, board.after_unchecked_with(b, mv), -64, 64));
        let mut scores: Vec<_> = thread::scope(|scope| {
            let cores = thread::available_parallelism().map_or(1, usize::from);
            let work = || std::iter::from_fn(next).map(solve).collect::<Vec<_>>();
            let workers: Vec<_> = (0..cores).map(|_| scope.spawn(work)).collect();
            workers.into_iter().flat_map(|worker| worker.join().expect("a search")).collect()
        });
        scores.sort_by_key(|&(mv, score)| (-score, mv.square()));
        scores
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let source: Box<dyn io::Read> = match std::env::args_os().nth(1) {
        Some(path) => Box::new(File::open(path)?),
        None => Box::new(io::stdin()),
    };
    let (backend, start, mut confirmed) = (AnyBackend::detect(), Instant::now(), 0);
    for record in Reader::new(source) {
        let record = record.map_err(|error| error.to_string())?;
        if record.end().board().empty().len() > 40 {
            return Err("over 40 empty squares: that is no endgame".into());
        }
        let scores = backend.dispatch(Solve(record.end().board()));
        println!("{}", Record::from_position(record.end(), &scores)?);
        if let Some((mv, score)) = record.scores().iter().find(|stated| !scores.contains(stated)) {
            return Err(format!("the file gives {mv} the score {score}").into());
        }
        confirmed += record.scores().len();
    }
    eprintln!("{confirmed} stated scores confirmed in {:.2?} on {backend}", start.elapsed());
    Ok(())
}
