//! The solver, against a short one on the same kernels.

use rowbits::Backend;
use rowbits::othello::{SolveLimits, Solver};

use crate::fastest::is_once;
use crate::timing::Jobs;
use crate::{games, plain_solver};

pub fn run<B: Backend>(b: B, jobs: &Jobs) {
    for (job, empty, count) in [
        ("othello-solve-12", 12, 1200),
        ("othello-solve-16", 16, 200),
        ("othello-solve-20", 20, 20),
    ] {
        if !jobs.wants(job) {
            continue;
        }
        let boards = if is_once() {
            games::othello_endgames(12, 10)
        } else {
            games::othello_endgames(empty, count)
        };
        let mut solver = Solver::new(Solver::DEFAULT_TABLE_BYTES).expect("memory").with_backend(b);
        let (mut ours, mut theirs) = (vec![0; boards.len()], vec![0; boards.len()]);
        jobs.compare(
            b,
            [job, "plain solver"],
            || {
                // Or the table would know the answers from the round before. This counts in the time.
                solver.clear();
                for (&board, value) in boards.iter().zip(&mut ours) {
                    *value = solver.solve(board, SolveLimits::NONE).expect("no limit").value();
                }
                boards.len()
            },
            || {
                for (&board, value) in boards.iter().zip(&mut theirs) {
                    *value = std::hint::black_box(plain_solver::solve(b, board)).0;
                }
                boards.len()
            },
        );
        assert_eq!(ours, theirs);
    }
}
