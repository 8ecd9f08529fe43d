//! Random draws, each from the place in a game where it is made and from nothing else.
//!
//! They call `libm` themselves. A crate of distributions would switch to the system's logarithm as soon as
//! anything else in the program turned on `num-traits/std`, and the bits would differ between systems.

use libm::{exp, log};

use super::form::Moment;
use crate::Symmetry;
use crate::common::random::{SplitMix, below, mix};

/// The source of all draws for one place in a batch.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Chance(u64);

#[derive(Clone, Copy)]
pub(super) enum Purpose {
    Symmetry,
    Noise,
    Move,
    /// Self-play's choices: a move's kind of search, and a game's start and whether it is played out.
    Schedule,
}

impl Chance {
    pub(super) const fn new(seed: u64, game: usize) -> Self {
        Self(SplitMix::for_game(seed, game as u64).next())
    }

    #[inline]
    pub(super) const fn draws(self, at: Moment, purpose: Purpose) -> Draws {
        let game = mix(self.0.wrapping_add(at.restarts));
        let turn = mix(game ^ ((at.move_number as u64) << 2 | purpose as u64));
        Draws(SplitMix::new(turn ^ at.key))
    }

    /// One of the first `count`.
    #[inline]
    pub(super) const fn symmetry(self, at: Moment, count: usize) -> Symmetry {
        Symmetry::ALL[below(self.draws(at, Purpose::Symmetry).0.next(), count)]
    }
}

pub(super) struct Draws(SplitMix);

impl Draws {
    /// Strictly between 0 and 1.
    pub(super) fn uniform(&mut self) -> f64 {
        ((self.0.next() >> 12) as f64 + 0.5) / (1u64 << 52) as f64
    }

    pub(super) fn gumbel(&mut self) -> f64 {
        -log(-log(self.uniform()))
    }

    /// Fills `shares` from the Dirichlet distribution: gamma variates, divided by their sum.
    pub(super) fn dirichlet(&mut self, alpha: f64, shares: &mut [f64]) {
        // A variate of shape `alpha` is one of `alpha + 1` times `uniform ^ (1 / alpha)`. That factor
        // underflows for a small `alpha`, so it is taken relative to the greatest.
        shares.fill_with(|| log(self.uniform()));
        let (greatest, mut sum) = (shares.iter().copied().fold(f64::MIN, f64::max), 0.0);
        for share in shares.iter_mut() {
            *share = self.gamma(alpha + 1.0) * exp((*share - greatest) / alpha);
            sum += *share;
        }
        shares.iter_mut().for_each(|share| *share /= sum);
    }

    /// Marsaglia and Tsang's method, for a shape of 1 or more.
    fn gamma(&mut self, shape: f64) -> f64 {
        let centre = shape - 1.0 / 3.0;
        loop {
            let (normal, uniform) = (self.normal(), self.uniform());
            let (root, square) = (1.0 + normal / (9.0 * centre).sqrt(), normal * normal);
            let cube = root * root * root;
            let is_surely_kept = uniform < 1.0 - 0.0331 * square * square;
            let is_kept = || log(uniform) < square / 2.0 + centre * (1.0 - cube + log(cube));
            if root > 0.0 && (is_surely_kept || is_kept()) {
                return centre * cube;
            }
        }
    }

    /// Marsaglia's polar method.
    fn normal(&mut self) -> f64 {
        loop {
            let (x, y) = (2.0 * self.uniform() - 1.0, 2.0 * self.uniform() - 1.0);
            let square = x * x + y * y;
            if square < 1.0 {
                return x * (-2.0 * log(square) / square).sqrt();
            }
        }
    }
}
