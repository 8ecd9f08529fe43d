//! Times the same work from Rust and, through the static library, from C. The two take turns,
//! and each one's fastest round counts. A line has the job, and C's time divided by Rust's.
//!
//! `ROWBITS_TIMED_C` names the program built from `benches/c/timed.c`.

#[path = "support/fastest.rs"]
#[allow(dead_code, reason = "the sides are two programs")]
mod fastest;
#[path = "support/games.rs"]
#[allow(dead_code, reason = "no Go game is cut")]
mod games;

use std::error::Error;
use std::hint::black_box;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::time::Instant;

use rowbits::go::{
    Batch, Encoder, Game, Playout, Playouts, Point, Position, Rules, Search, Size, TrackedBoard,
};
use rowbits::othello::{Board, Square};
use rowbits::{AnyBackend, Backend, Channels, Outputs, Task, search::Options};

const ROUNDS: usize = 101;

/// How often the short Othello jobs go over their inputs.
const PASSES: usize = 100;

/// What an engine asks after each move of the first few games.
struct Questions {
    /// Sixteen stones for each move.
    stones: Vec<[Point; 16]>,
    points: Vec<Point>,
    board: TrackedBoard,
}

impl Questions {
    const GAMES: usize = 20;

    fn new(games: &[Game]) -> Self {
        let (points, mut random) = (Vec::from_iter(Size::S19.iter()), 1u64);
        let mut stone = |position: &Position| {
            random = random.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
            position.board().occupied().pick(random).unwrap_or(points[0])
        };
        let positions = games.iter().take(Self::GAMES).flat_map(|game| &game.positions()[1..]);
        let stones = positions.map(|position| std::array::from_fn(|_| stone(position))).collect();
        Self { stones, points, board: TrackedBoard::new(&games[0].positions()[0]) }
    }
}

/// The Rust side of the job with this letter, inside one dispatch. It returns a sum to compare.
struct Job<'a>(char, &'a [Game], &'a [(Board, Square)], &'a mut [Playout], &'a mut Questions);

impl Task for Job<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<B: Backend>(self, b: B) -> u64 {
        let (Self(letter, games, turns, batch, questions), mut sum) = (self, 0u64);
        let Questions { stones, points, board } = questions;
        // `black_box` keeps the compiler from turning single calls into a batch.
        macro_rules! over_turns {
            (|$turn:pat_param| $word:expr) => {
                for _ in 0..PASSES {
                    for turn in turns {
                        let $turn = *black_box(turn);
                        sum = sum.wrapping_add($word);
                    }
                }
            };
        }
        macro_rules! after_moves {
            (|$next:pat_param, $stones:pat_param| $asked:expr, |$point:ident| $answer:expr) => {{
                let mut stones = stones.iter();
                for game in games.iter().take(Questions::GAMES) {
                    board.restore_with(b, &game.positions()[0]);
                    for (&(color, mv), $stones) in game.moves().iter().zip(&mut stones) {
                        assert!(board.play_as_with(b, color, mv).is_ok());
                        let $next = !color;
                        for &$point in $asked {
                            sum += $answer as u64;
                        }
                    }
                }
            }};
        }
        match letter {
            'c' => after_moves!(|_, stones| stones, |point| board.liberty_count(point)),
            'g' => after_moves!(|next, _| &*points, |point| board.is_legal(next, point)),
            'y' => after_moves!(|next, _| &*points, |point| board.is_eye(next, point)),
            'k' => {
                for game in games.iter().take(Questions::GAMES) {
                    let mut position = game.positions()[0];
                    for &(color, mv) in game.moves() {
                        assert!(position.play_as_with(b, color, mv).is_ok());
                        let legal = position.legal_moves_with(b);
                        sum += points.iter().filter(|&&point| legal.contains(point)).count() as u64;
                    }
                }
            }
            'r' => {
                for game in games {
                    let mut position = game.positions()[0];
                    for &(color, mv) in game.moves() {
                        assert!(position.play_as_with(b, color, mv).is_ok());
                    }
                    sum = sum.wrapping_add(position.key());
                }
            }
            's' | 'l' => {
                let size = if letter == 's' { Size::S9 } else { Size::S19 };
                Playouts::new(1).run(&Position::new(size), batch);
                sum = batch.iter().map(|game| game.moves() as u64).sum();
            }
            'm' => over_turns!(|(board, _)| board.legal_moves_with(b).bits()),
            'f' => over_turns!(|(board, at)| board.flips_unchecked_with(b, at).bits()),
            'e' => over_turns!(|(board, at)| board.last_flip_count_with(b, at) as u64),
            _ => sum = perft(b, black_box(Board::START), 9),
        }
        sum
    }
}

fn perft<B: Backend>(b: B, board: Board, depth: u32) -> u64 {
    b.run(
        #[inline(always)]
        move || {
            if depth == 1 {
                return board.mobility_with(b).max(1) as u64;
            }
            let (legal, mut sum) = (board.legal_moves_with(b), 0);
            if legal.is_empty() {
                return perft(b, board.passed(), depth - 1);
            }
            for square in legal {
                sum += perft(b, board.after_unchecked_with(b, square), depth - 1);
            }
            sum
        },
    )
}

/// A search of empty 9x9 boards, with answers that were made beforehand.
struct Searching {
    batch: Batch,
    search: Search,
    planes: Vec<u8>,
    logits: Vec<f32>,
    values: Vec<f32>,
}

impl Searching {
    const GAMES: usize = 64;
    const ANSWERS: usize = 1024;

    fn new() -> Result<Self, Box<dyn Error>> {
        let (start, encoder) = (Position::new(Size::S9), Encoder::AlphaGoZero);
        let batch = Batch::try_new(Self::GAMES, start, Rules::CHINESE, encoder, Channels::First)
            .expect("memory for the batch");
        let numbers = |len: usize| (0..len).map(|index| (index * 7919 % 1021) as f32);
        Ok(Self {
            search: Search::new(&batch, Options::new(200))?,
            batch,
            planes: vec![0; Self::GAMES * 17 * 81],
            logits: numbers(Self::ANSWERS * 82).map(|number| number / 128.0).collect(),
            values: numbers(Self::ANSWERS).map(|number| number / 1024.0 - 0.5).collect(),
        })
    }

    /// Returns the sum of the chosen actions.
    fn afresh(&mut self) -> Result<u64, Box<dyn Error>> {
        let (Self { batch, search, planes, logits, values }, mut first) = (self, 0);
        search.clear();
        while let rows @ 1.. = search.leaves(batch, Outputs::new().planes(planes))? {
            search.update(&logits[first * 82..][..rows * 82], &values[first..][..rows])?;
            first = (first + 61) % (Self::ANSWERS - Self::GAMES);
        }
        (0..Self::GAMES).map(|game| Ok(search.root(batch, game)?.action() as u64)).sum()
    }
}

fn send(games: &[Game], to: &mut impl Write) -> std::io::Result<()> {
    writeln!(to, "{}", games.len())?;
    for game in games {
        let start = game.positions()[0].pack();
        let mut numbers = vec![start.len() as i32];
        numbers
            .extend(start.iter().map(|&byte| i32::from(byte)).chain([game.moves().len() as i32]));
        for &(color, mv) in game.moves() {
            numbers.extend([
                color as i32 + 1,
                mv.point().map_or(-1, |at| (32 * at.y() + at.x()) as i32),
            ]);
        }
        writeln!(to, "{}", numbers.iter().map(i32::to_string).collect::<Vec<_>>().join(" "))?;
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let program = std::env::var_os("ROWBITS_TIMED_C").ok_or("ROWBITS_TIMED_C is not set")?;
    let mut child = Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let mut requests = child.stdin.take().ok_or("no pipe")?;
    let mut replies = BufReader::new(child.stdout.take().ok_or("no pipe")?).lines();
    let (games, mut batch) = (games::go_games(), vec![Playout::default(); 1024]);
    send(&games, &mut requests)?;

    let turns = games::othello_moves(200);
    writeln!(requests, "{}", turns.len())?;
    for (board, at) in &turns {
        writeln!(requests, "{} {} {}", board.own().bits(), board.opponent().bits(), at.index())?;
    }

    let (mut searching, mut questions) = (Searching::new()?, Questions::new(&games));
    for (job, letter) in [
        ("go-replay", 'r'),
        ("go-tracked-16", 'c'),
        ("go-tracked-legal", 'g'),
        ("go-tracked-eye", 'y'),
        ("go-legal-contains", 'k'),
        ("go-batch-9", 's'),
        ("go-batch-19", 'l'),
        ("go-search-empty-9", 't'),
        ("othello-moves", 'm'),
        ("othello-flips", 'f'),
        ("othello-last-flip-mid", 'e'),
        ("othello-recursive-perft", 'p'),
    ] {
        if !fastest::is_wanted(job) {
            continue;
        }
        let mut best = [f64::INFINITY; 2];
        for _ in 0..ROUNDS {
            let start = Instant::now();
            let sum = match letter {
                't' => searching.afresh()?,
                _ => AnyBackend::detect().dispatch(Job(
                    letter,
                    &games,
                    &turns,
                    &mut batch,
                    &mut questions,
                )),
            };
            let from_rust = start.elapsed().as_secs_f64() * 1e9;
            writeln!(requests, "{letter}")?;
            let reply = replies.next().ok_or("the C program ended")??;
            let (their_sum, from_c) = reply.split_once(' ').ok_or("a bad reply")?;
            assert_eq!(their_sum.parse(), Ok(sum));
            best = [best[0].min(from_c.parse()?), best[1].min(from_rust)];
        }
        println!("{job}\t{:.2}", best[0] / best[1]);
    }
    drop(requests);
    Ok(child.wait().map(drop)?)
}
