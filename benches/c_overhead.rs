//! Times the same work from Rust and, through the static library, from C. The two take turns,
//! and each one's fastest round counts. A line has the job, and C's time divided by Rust's.
//!
//! `ROWBITS_TIMED_C` names the program built from `benches/c/timed.c`.

#[path = "support/games.rs"]
#[allow(dead_code, reason = "only whole Go games are needed")]
mod games;

use std::error::Error;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::time::Instant;

use rowbits::go::{Game, Playout, Playouts, Position, Size};
use rowbits::{AnyBackend, Backend, Task};

const ROUNDS: usize = 101;

struct Replay<'a>(&'a [Game]);

impl Task for Replay<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<B: Backend>(self, b: B) -> u64 {
        let mut sum = 0u64;
        for game in self.0 {
            let mut position = game.positions()[0];
            for &(color, mv) in game.moves() {
                assert!(position.play_as_with(b, color, mv).is_ok());
            }
            sum = sum.wrapping_add(position.key());
        }
        sum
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

    for (job, letter, size) in [
        ("c-replay", 'r', None),
        ("c-batch-9", 's', Some(Size::S9)),
        ("c-batch-19", 'l', Some(Size::S19)),
    ] {
        let mut best = [f64::INFINITY; 2];
        for _ in 0..ROUNDS {
            let start = Instant::now();
            let sum = match size {
                None => AnyBackend::detect().dispatch(Replay(&games)),
                Some(size) => {
                    Playouts::new(1).run(&Position::new(size), &mut batch);
                    batch.iter().map(|game| game.moves() as u64).sum()
                }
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
