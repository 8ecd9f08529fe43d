//! Timing two sides in turn.

use std::cell::Cell;

use rowbits::Backend;

use crate::fastest::{fastest, is_once, is_wanted};

#[derive(Default)]
pub struct Jobs {
    ran: Cell<bool>,
}

impl Jobs {
    pub fn wants(&self, job: &str) -> bool {
        let is_left_out = |argument: String| {
            argument
                .strip_prefix("--only=")
                .is_some_and(|jobs| jobs.split(',').all(|one| one != job))
        };
        is_wanted(job) && !std::env::args().any(is_left_out)
    }

    pub fn none_ran(&self) -> bool {
        !self.ran.get()
    }

    /// Times both sides and prints the job's line. A side returns how many operations it did.
    /// Ours runs inside the back end's scope, as a search would.
    pub fn compare<B: Backend>(
        &self,
        b: B,
        [job, baseline]: [&str; 2],
        mut ours: impl FnMut() -> usize,
        mut theirs: impl FnMut() -> usize,
    ) {
        if !self.wants(job) {
            return;
        }
        self.ran.set(true);
        let mut ours = || {
            b.run(
                #[inline(always)]
                #[expect(clippy::redundant_closure, reason = "it carries the attribute")]
                || ours(),
            )
        };
        let times = fastest(&mut [&mut ours, &mut theirs], 1500);
        let (ours, theirs) = (times[0], times[1]);
        println!("{job}\t{baseline}\t{ours:.2}\t{theirs:.2}\t{:.2}", theirs / ours);
    }
}

/// A side that evaluates an expression for each input, and keeps the optimiser from dropping it.
macro_rules! each {
    ($inputs:expr, |$input:pat_param| $work:expr) => {
        std::convert::identity(
            #[inline(always)]
            || {
                let inputs = std::hint::black_box(&$inputs[..]);
                for $input in inputs {
                    std::hint::black_box(&$work);
                }
                inputs.len()
            },
        )
    };
}
pub(crate) use each;

/// Playout jobs prove that they play the known policy by their games' mean length. One round
/// has too few games for that.
#[derive(Default)]
pub struct Lengths {
    pub games: u64,
    moves: u64,
}

impl Lengths {
    pub fn add(&mut self, moves: usize) -> usize {
        self.games += 1;
        self.moves += moves as u64;
        moves
    }

    pub fn mean(&self) -> f64 {
        self.moves as f64 / self.games as f64
    }

    pub fn check(&self, expected: f64) {
        let mean = self.mean();
        assert!(
            self.games == 0 || is_once() || (mean / expected - 1.0).abs() < 0.005,
            "{mean} moves, not {expected}"
        );
    }
}
