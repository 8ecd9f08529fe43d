//! Times the same work from Rust and, through the static library, from C. The two take turns,
//! and each one's fastest round counts. A line has the job, and C's time divided by Rust's.
//!
//! `ROWBITS_TIMED_C` names the program built from `benches/c/timed.c`.

#[path = "support/games.rs"]
#[allow(dead_code, reason = "no Go game is cut")]
mod games;

use std::error::Error;
use std::hint::black_box;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::time::Instant;

use rowbits::go::{Batch, Encoder, Game, Playout, Playouts, Position, Rules, Search, Size};
use rowbits::othello::{Board, Square};
use rowbits::{AnyBackend, Backend, Channels, Outputs, Task, search::Options};

const ROUNDS: usize = 101;

/// How often the short Othello jobs go over their inputs.
const PASSES: usize = 100;

/// The Rust side of the job with this letter, inside one dispatch. It returns a sum to compare.
struct Job<'a>(char, &'a [Game], &'a [(Board, Square)], &'a mut [Playout]);

impl Task for Job<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<B: Backend>(self, b: B) -> u64 {
        let (Self(letter, games, turns, batch), mut sum) = (self, 0u64);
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
        match letter {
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

    let mut searching = Searching::new()?;
    for (job, letter) in [
        ("go-replay", 'r'),
        ("go-batch-9", 's'),
        ("go-batch-19", 'l'),
        ("go-search-empty-9", 't'),
        ("othello-moves", 'm'),
        ("othello-flips", 'f'),
        ("othello-last-flip-mid", 'e'),
        ("othello-recursive-perft", 'p'),
    ] {
        let mut best = [f64::INFINITY; 2];
        for _ in 0..ROUNDS {
            let start = Instant::now();
            let sum = match letter {
                't' => searching.afresh()?,
                _ => AnyBackend::detect().dispatch(Job(letter, &games, &turns, &mut batch)),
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
