//! Timing several sides of a comparison in turn.

use std::time::{Duration, Instant};

const FEWEST_ROUNDS: usize = 7;
const ROUND: Duration = Duration::from_millis(5);

/// One pass over a side's inputs, which returns how many operations it did.
pub type Pass<'a> = &'a mut dyn FnMut() -> usize;

/// Whether the command line has no job prefix, or one that this job starts with.
pub fn is_wanted(job: &str) -> bool {
    let prefix = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    job.starts_with(&prefix.unwrap_or_default())
}

/// Whether `--once` asks for a single round, to test the benchmark's code.
pub fn is_once() -> bool {
    std::env::args().any(|argument| argument == "--once")
}

/// Each side's nanoseconds an operation. Other load only ever adds time, and unevenly, so the
/// sides alternate and each one's fastest round counts.
pub fn fastest(sides: &mut [Pass<'_>], milliseconds: u64) -> Vec<f64> {
    let (start, mut best) = (Instant::now(), vec![f64::INFINITY; sides.len()]);
    for round in 1.. {
        for (side, best) in sides.iter_mut().zip(&mut best) {
            *best = best.min(time(side));
        }
        if is_once() || round >= FEWEST_ROUNDS && start.elapsed().as_millis() >= milliseconds.into()
        {
            break;
        }
    }
    best
}

#[inline(never)]
fn time(pass: &mut Pass<'_>) -> f64 {
    let (start, mut operations) = (Instant::now(), 0);
    while operations == 0 || start.elapsed() < ROUND {
        operations += pass();
    }
    start.elapsed().as_secs_f64() * 1e9 / operations as f64
}
