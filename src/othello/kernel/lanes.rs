//! Kernels for several boards, one in each lane.

use crate::othello::Board;
use crate::othello::kernel::rays::INNER_COLUMNS;
use crate::simd::{Lanes, Native};

#[derive(Clone, Copy)]
pub(crate) struct Boards<S: Native> {
    pub(crate) own: S::Words,
    pub(crate) opponent: S::Words,
    simd: S,
}

impl<S: Native> Boards<S> {
    #[inline(always)]
    pub(crate) fn new(s: S, own: S::Words, opponent: S::Words) -> Self {
        Self { own, opponent, simd: s }
    }

    /// There must be a board for every lane.
    #[inline(always)]
    pub(crate) fn load(s: S, boards: &[Board]) -> Self {
        let boards = &boards[..S::WORD_LANES];
        Self::from_fn(s, |lane| boards[lane])
    }

    /// Lanes without a board get the starting one.
    #[inline(always)]
    pub(crate) fn load_some(s: S, boards: &[Board]) -> Self {
        match boards.len() < S::WORD_LANES {
            true => Self::from_fn(s, |lane| boards.get(lane).copied().unwrap_or(Board::START)),
            false => Self::load(s, boards),
        }
    }

    #[inline(always)]
    pub(crate) fn from_fn(s: S, board: impl Fn(usize) -> Board) -> Self {
        let [own, opponent] = s.unzip(|lane| [board(lane).own, board(lane).opponent]);
        Self::new(s, own, opponent)
    }

    #[inline(always)]
    pub(crate) fn store(self, boards: &mut [Board]) {
        let boards = &mut boards[..S::WORD_LANES];
        self.each(|lane, board| boards[lane] = board);
    }

    #[inline(always)]
    pub(crate) fn each(self, mut take: impl FnMut(usize, Board)) {
        self.simd.zip([self.own, self.opponent], |lane, [own, opponent]| {
            take(lane, Board::new_unchecked(own, opponent));
        });
    }

    #[inline(always)]
    pub(crate) fn legal_moves(self) -> S::Words {
        let Self { own, opponent, simd: s } = self;
        let inner = opponent & s.splat(INNER_COLUMNS);
        // Eastward, a carry runs through the opponent's discs and lands on the move.
        let mut moves = (inner + (inner & (own + own))).without(own + own);
        moves = moves | Line::new(inner, 1).runs_down(own) >> 1;
        // As a loop these would not be unrolled on AArch64, and would shift by variables.
        moves = moves | Line::new(opponent, 8).past_runs(own);
        moves = moves | Line::new(inner, 9).past_runs(own);
        moves = moves | Line::new(inner, 7).past_runs(own);
        moves.without(own | opponent)
    }

    /// What each lane's one `disc` flips. A lane without a disc flips nothing.
    #[inline(always)]
    pub(crate) fn flips(self, disc: S::Words) -> S::Words {
        let Self { own, opponent, simd: s } = self;
        let (inner, zero) = (opponent & s.splat(INNER_COLUMNS), s.splat(0));
        let carried = inner + (disc + disc);
        let mut flips = inner.without(carried).without((carried & own).equals(zero));
        let run = Line::new(inner, 1).runs_down(disc);
        flips = flips | run.without((run >> 1 & own).equals(zero));
        flips = flips | Line::new(opponent, 8).flips(disc, own, zero);
        flips = flips | Line::new(inner, 9).flips(disc, own, zero);
        flips | Line::new(inner, 7).flips(disc, own, zero)
    }

    /// The boards for the other player, once each lane has put `disc` down and flipped `flips`.
    #[inline(always)]
    pub(crate) fn after(self, disc: S::Words, flips: S::Words) -> Self {
        Self { own: self.opponent ^ flips, opponent: self.own | flips | disc, simd: self.simd }
    }
}

/// The discs that can be flipped along one line, and where two and three of them start.
///
/// A run has six discs at most. One step finds those of length 1, a double step from those and from
/// the start gives up to 3, and a triple step up to 6.
#[derive(Clone, Copy)]
pub(super) struct Line<V> {
    prey: V,
    pairs: V,
    triples: V,
    step: u32,
}

impl<V: Lanes> Line<V> {
    #[inline(always)]
    pub(super) fn new(prey: V, step: u32) -> Self {
        let pairs = prey & prey >> step;
        Self { prey, pairs, triples: pairs & prey >> (2 * step), step }
    }

    /// The squares one step along the runs that lead from `starts`, either way.
    #[inline(always)]
    fn past_runs(self, starts: V) -> V {
        self.past_runs_up(starts) | self.runs_down(starts) >> self.step
    }

    /// The runs that lead from `disc` to one of `own`, either way.
    #[inline(always)]
    fn flips(self, disc: V, own: V, zero: V) -> V {
        let (past, down) = (self.past_runs_up(disc), self.runs_down(disc));
        (past >> self.step).without((past & own).equals(zero))
            | down.without((down >> self.step & own).equals(zero))
    }

    /// The runs that lead from `starts` towards lower bits.
    #[inline(always)]
    pub(super) fn runs_down(self, starts: V) -> V {
        let mut runs = self.prey & starts >> self.step;
        runs = runs | (self.pairs & (starts | runs) >> (2 * self.step));
        runs | (self.triples & runs >> (3 * self.step))
    }

    /// The runs towards higher bits, moved one step on, which lets them share the same masks.
    #[inline(always)]
    fn past_runs_up(self, starts: V) -> V {
        let next = starts << self.step;
        let mut past = (next & self.prey) << self.step;
        past = past | ((next | past) & self.pairs) << (2 * self.step);
        past | (past & self.triples) << (3 * self.step)
    }
}
