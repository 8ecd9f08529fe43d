//! Long work: on all cores, with a progress bar on a terminal.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use serde_json::{Value, json};

use crate::arguments::Batch;
use crate::output::{Failure, Output};

/// Games that a thread plays at a time.
const CHUNK: u64 = 1024;

fn thread_pool(threads: Option<u16>) -> Result<rayon::ThreadPool, String> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.map_or(0, usize::from)).build();
    pool.map_err(|error| format!("cannot start threads: {error}"))
}

/// Its clock runs on during a long part.
pub fn progress_bar(parts: u64) -> Result<ProgressBar, String> {
    let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%  {elapsed}, {eta} left");
    let progress = ProgressBar::new(parts).with_style(style.map_err(|error| error.to_string())?);
    progress.enable_steady_tick(Duration::from_millis(200));
    Ok(progress)
}

/// Runs `part` on `0..parts` and merges the results. It also returns the seconds that took.
fn in_parallel<T: Send + Default>(
    parts: u64,
    threads: Option<u16>,
    part: impl Fn(u64) -> T + Sync,
    merge: impl Fn(T, T) -> T + Sync + Send,
) -> Result<(T, f64), String> {
    let (pool, progress) = (thread_pool(threads)?, progress_bar(parts)?);
    let start = Instant::now();
    let total = pool.install(|| {
        (0..parts).into_par_iter().map(&part).inspect(|_| progress.inc(1)).reduce(T::default, merge)
    });
    let seconds = start.elapsed().as_secs_f64();
    progress.finish_and_clear();
    Ok((total, seconds))
}

/// Adds up and prints the perft of some subtrees.
pub fn report_perft<T: Sync>(
    roots: &[T],
    count: impl Fn(&T) -> u64 + Sync,
    output: &mut Output,
) -> Result<(), Failure> {
    let part = |index: u64| count(&roots[index as usize]);
    let (nodes, seconds) = in_parallel(roots.len() as u64, None, part, |a, b| a + b)?;
    output.report(|| json!({ "nodes": nodes }), || format!("{nodes} nodes in {seconds:.3} s"))
}

/// Sums over games. They are integers, so the order of adding does not matter.
#[derive(Default)]
pub struct Tally {
    games: u64,
    moves: u64,
    black_wins: u64,
    draws: u64,
    score: i64,
    /// For each Go point: the games in which Black owned it, minus White's.
    pub ownership: Vec<i64>,
    seconds: f64,
}

impl Tally {
    /// Plays a batch. `play` takes the first game's number and a count.
    pub fn of(batch: &Batch, play: impl Fn(u64, usize) -> Self + Sync) -> Result<Self, String> {
        let part =
            |chunk: u64| play(chunk * CHUNK, (batch.count - chunk * CHUNK).min(CHUNK) as usize);
        let (total, seconds) =
            in_parallel(batch.count.div_ceil(CHUNK), batch.threads, part, Self::merge)?;
        Ok(Self { seconds, ..total })
    }

    pub fn add(&mut self, moves: usize, score: i32, komi: f64) {
        self.games += 1;
        self.moves += moves as u64;
        self.score += i64::from(score);
        self.black_wins += u64::from(f64::from(score) > komi);
        self.draws += u64::from(f64::from(score) == komi);
    }

    fn merge(mut self, other: Self) -> Self {
        self.games += other.games;
        self.moves += other.moves;
        self.score += other.score;
        self.black_wins += other.black_wins;
        self.draws += other.draws;
        self.ownership.resize(self.ownership.len().max(other.ownership.len()), 0);
        self.ownership.iter_mut().zip(other.ownership).for_each(|(sum, more)| *sum += more);
        self
    }

    pub fn mean(&self, sum: i64) -> f64 {
        sum as f64 / self.games as f64
    }

    pub fn mean_score(&self) -> f64 {
        self.mean(self.score)
    }

    pub fn json(&self) -> Value {
        json!({
            "playouts": self.games,
            "mean_moves": self.mean(self.moves as i64),
            "black_wins": self.black_wins,
            "draws": self.draws,
            "seconds": self.seconds,
        })
    }

    pub fn text(&self) -> String {
        let Self { games, seconds, .. } = self;
        let [black, draws, white] =
            [self.black_wins, self.draws, games - self.black_wins - self.draws]
                .map(|count| 100.0 * self.mean(count as i64));
        format!(
            "{games} playouts in {seconds:.3} s, {:.1} moves each\n\
             Black wins {black:.1}%, White {white:.1}%, draws {draws:.1}%",
            self.mean(self.moves as i64)
        )
    }
}
