use super::{Branch, Game};
use crate::go::Move;
use crate::simd::Sealed;
use crate::{AnyBackend, Backend, Task};

impl Game {
    /// The number of legal sequences of `depth` moves from here. A pass is a move, and two passes
    /// end a sequence, which then counts at no greater depth.
    #[must_use]
    pub fn perft(&self, depth: u8) -> u64 {
        self.perft_with(AnyBackend::detect(), depth)
    }

    /// [`perft`](Self::perft) on back end `b`.
    #[must_use]
    pub fn perft_with<B: Backend>(&self, b: B, depth: u8) -> u64 {
        perft(Sealed::erased(b), self.branch(depth.into()), depth)
    }
}

fn perft(backend: AnyBackend, branch: Branch<'_>, depth: u8) -> u64 {
    struct Perft<'game>(Branch<'game>, u8);

    impl Task for Perft<'_> {
        type Output = u64;

        fn run<B: Backend>(mut self, b: B) -> u64 {
            count(b, &mut self.0, self.1)
        }
    }

    backend.dispatch(Perft(branch, depth))
}

fn count<B: Backend>(b: B, branch: &mut Branch<'_>, depth: u8) -> u64 {
    b.run(
        #[inline(always)]
        move || {
            if depth == 0 || branch.position().is_over() {
                return u64::from(depth == 0);
            }
            let legal = branch.legal_moves_with(b);
            if depth == 1 {
                return legal.len() as u64 + 1;
            }
            let mut nodes = 0;
            for mv in legal.iter().map(Move::Play).chain([Move::Pass]) {
                if branch.play_with(b, mv).is_ok() {
                    nodes += count(b, branch, depth - 1);
                    branch.undo();
                }
            }
            nodes
        },
    )
}
