//! Kernels for four boards, one in each lane.

use super::Board;
use super::rays::INNER_COLUMNS;
use crate::simd::{Lanes, Simd, Words};

pub(super) const LANES: usize = 4;

#[derive(Clone, Copy)]
pub(super) struct Boards<S: Simd> {
    pub(super) own: S::Words,
    pub(super) opponent: S::Words,
    simd: S,
}

impl<S: Simd> Boards<S> {
    #[inline(always)]
    pub(super) fn load(s: S, [a, b, c, d]: &[Board; LANES]) -> Self {
        let own = s.words([a.own, b.own, c.own, d.own]);
        Self { own, opponent: s.words([a.opponent, b.opponent, c.opponent, d.opponent]), simd: s }
    }

    #[inline(always)]
    pub(super) fn store(self) -> [Board; LANES] {
        let (own, opponent) = (self.own.to_array(), self.opponent.to_array());
        core::array::from_fn(|lane| Board::new_unchecked(own[lane], opponent[lane]))
    }

    #[inline(always)]
    pub(super) fn legal_moves(self) -> S::Words {
        let Self { own, opponent, simd: s } = self;
        let inner = opponent & s.splat(INNER_COLUMNS);
        // Eastward, a carry runs through the opponent's discs and lands on the move.
        let mut moves = (inner + (inner & (own + own))).without(own + own);
        moves = moves | runs::<_, false>(own, inner, 1) >> 1;
        for (prey, step) in [(opponent, 8), (inner, 9), (inner, 7)] {
            moves = moves | runs::<_, true>(own, prey, step) << step;
            moves = moves | runs::<_, false>(own, prey, step) >> step;
        }
        moves.without(own | opponent)
    }

    /// What each lane's one `disc` flips. A lane without a disc flips nothing.
    #[inline(always)]
    pub(super) fn flips(self, disc: S::Words) -> S::Words {
        let Self { own, opponent, simd: s } = self;
        let (inner, zero) = (opponent & s.splat(INNER_COLUMNS), s.splat(0));
        let carried = inner + (disc + disc);
        let mut flips = inner.without(carried).without((carried & own).equals(zero));
        let run = runs::<_, false>(disc, inner, 1);
        flips = flips | run.without((run >> 1 & own).equals(zero));
        for (prey, step) in [(opponent, 8), (inner, 9), (inner, 7)] {
            let (up, down) =
                (runs::<_, true>(disc, prey, step), runs::<_, false>(disc, prey, step));
            flips = flips | up.without((up << step & own).equals(zero));
            flips = flips | down.without((down >> step & own).equals(zero));
        }
        flips
    }

    /// The boards for the other player, once each lane has put `disc` down and flipped `flips`.
    #[inline(always)]
    pub(super) fn after(self, disc: S::Words, flips: S::Words) -> Self {
        Self { own: self.opponent ^ flips, opponent: self.own | flips | disc, simd: self.simd }
    }
}

/// The runs of `prey` that start one step from `starts`, towards higher bits if `UP`.
#[inline(always)]
fn runs<V: Words, const UP: bool>(starts: V, prey: V, step: u32) -> V {
    let pairs = prey & prey >> step;
    let pairs = if UP { pairs << step } else { pairs };
    let mut run = prey & shift::<V, UP>(starts, step);
    run = run | (prey & shift::<V, UP>(run, step));
    run = run | (pairs & shift::<V, UP>(run, 2 * step));
    run | (pairs & shift::<V, UP>(run, 2 * step))
}

#[inline(always)]
fn shift<V: Words, const UP: bool>(bits: V, count: u32) -> V {
    if UP { bits << count } else { bits >> count }
}

/// A slice's last few elements, filled up to a whole vector.
#[inline(always)]
pub(super) fn padded<T: Copy>(rest: &[T], filler: T) -> [T; LANES] {
    core::array::from_fn(|lane| rest.get(lane).copied().unwrap_or(filler))
}
