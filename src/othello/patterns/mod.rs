//! Pattern features: what an Othello evaluation looks its weights up by.

mod mirrors;
mod table;
mod weights;

use alloc::{boxed::Box, vec::Vec};
use core::fmt;

use super::{Board, Square, SquareSet};
use crate::common::error::error_messages;
use crate::simd::{Lookups, MOST_TABLES, SHORT_LANES, Sealed, Simd, on_backend};
use crate::{AnyBackend, Backend, LengthError, Symmetry};
use table::Table;
pub use weights::Weights;

const MOST_LISTS: usize = MOST_TABLES;
const MOST_SQUARES: usize = 10;
const FIRST_LISTS: usize = 3 * SHORT_LANES;

/// Whether a list of squares stands alone, or for all its images.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Images {
    /// Just this list.
    One,
    /// Each image that covers other squares, in the order of [`Symmetry::ALL`]. They share one
    /// table of weights. An image on the same squares, such as a row read backwards, is left out,
    /// so a symmetric evaluation needs equal weights for such [mirrored](Patterns::mirrors) indices.
    All,
}

/// Who makes a move, from the side that some [`Indices`] were read from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// The player whose discs count 1.
    Own,
    /// The player whose discs count 2.
    Opponent,
}

/// One board's index for each list of a [`Patterns`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(C, align(32))]
pub struct Indices(pub(crate) [u16; MOST_LISTS]);

impl Indices {
    /// The indices in the order of the lists, and then zeros.
    #[inline]
    #[must_use]
    pub const fn as_array(&self) -> &[u16; 64] {
        &self.0
    }
}

/// Up to 64 lists of up to 10 squares, each read as a base-3 index.
///
/// A list's first square is the lowest digit. A digit is 0 for an empty square, 1 for an own disc
/// and 2 for the opponent's. It takes 256 KB, so build it once and share it between threads.
///
/// ```
/// use rowbits::othello::{Board, Patterns, Side, Square};
///
/// let patterns = Patterns::standard();
/// let weights = vec![1; patterns.weight_count()];
/// let (mut board, square) = (Board::START, "f5".parse::<Square>()?);
/// let parent = patterns.indices(board);
/// let flips = board.play(square)?;
/// let child = patterns.after(&parent, Side::Own, square, flips);
/// assert_eq!(child, patterns.indices(board.passed())); // Still from the mover's side.
/// assert_eq!(patterns.evaluate(&child, &weights)?, 46);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Patterns {
    /// The first 48 lists, which are all that most sets have, and the other 16. Kept apart, the first
    /// take less of the cache.
    first: Box<Table<3>>,
    rest: Box<Table<1>>,
    lists: Vec<Vec<Square>>,
    /// Where each list's weights are. Unboxed, its alignment would be too much for a Python object.
    lookups: Box<Lookups>,
}

impl Patterns {
    /// The patterns of these lists, in this order.
    ///
    /// # Errors
    ///
    /// If a list is empty, has over 10 squares or repeats one, or there are over 64 with the images.
    pub fn new<L: AsRef<[Square]>>(
        lists: impl IntoIterator<Item = (L, Images)>,
    ) -> Result<Self, PatternError> {
        let mut patterns = Self {
            first: Table::new(),
            rest: Table::new(),
            lists: Vec::new(),
            lookups: Box::new(Lookups::NONE),
        };
        for (number, (list, images)) in lists.into_iter().enumerate() {
            patterns.add(number, list.as_ref(), images)?;
        }
        Ok(patterns)
    }

    /// The 46 patterns of Michael Buro's Logistello, from 11 tables: rows 2, 3 and 4, the diagonals
    /// of 4 to 8 squares, an edge with its two X-squares, and the 2x5 and 3x3 corners.
    #[must_use]
    pub fn standard() -> Self {
        const LISTS: [&str; 11] = [
            "a2 b2 c2 d2 e2 f2 g2 h2",
            "a3 b3 c3 d3 e3 f3 g3 h3",
            "a4 b4 c4 d4 e4 f4 g4 h4",
            "d1 c2 b3 a4",
            "e1 d2 c3 b4 a5",
            "f1 e2 d3 c4 b5 a6",
            "g1 f2 e3 d4 c5 b6 a7",
            "h1 g2 f3 e4 d5 c6 b7 a8",
            "a1 b1 c1 d1 e1 f1 g1 h1 b2 g2",
            "a1 b1 c1 d1 e1 a2 b2 c2 d2 e2",
            "a1 b1 c1 a2 b2 c2 a3 b3 c3",
        ];
        let squares = |names: &str| names.split(' ').flat_map(str::parse).collect::<Vec<_>>();
        Self::new(LISTS.map(|names| (squares(names), Images::All)))
            .unwrap_or_else(|_| unreachable!())
    }

    fn add(&mut self, number: usize, list: &[Square], images: Images) -> Result<(), PatternError> {
        let set: SquareSet = list.iter().copied().collect();
        if set.len() != list.len() || !(1..=MOST_SQUARES).contains(&list.len()) {
            return Err(PatternError::List(number));
        }
        let (offset, greatest) = (self.weight_count() as u32, 3u16.pow(list.len() as u32) - 1);
        let mut covered = Vec::new();
        for &symmetry in &Symmetry::ALL[..if images == Images::All { 8 } else { 1 }] {
            if covered.contains(&set.transformed(symmetry)) {
                continue;
            }
            covered.push(set.transformed(symmetry));
            let lane = self.lists.len();
            self.lookups.push(offset, greatest).ok_or(PatternError::TooManyLists)?;
            self.lists.push(list.iter().map(|square| square.transformed(symmetry)).collect());
            for (digit, square) in (0..).zip(&self.lists[lane]) {
                match lane.checked_sub(FIRST_LISTS) {
                    None => self.first.add(lane, *square, 3u16.pow(digit)),
                    Some(lane) => self.rest.add(lane, *square, 3u16.pow(digit)),
                }
            }
        }
        Ok(())
    }

    /// The lists, with their images, in the order of the indices.
    pub fn lists(&self) -> impl ExactSizeIterator<Item = &[Square]> {
        self.lists.iter().map(Vec::as_slice)
    }

    /// For each list, where its table starts among the weights. The tables follow each other in
    /// the order given, and one for `n` squares has `3^n` weights.
    #[must_use]
    pub fn offsets(&self) -> &[u32] {
        self.lookups.offsets()
    }

    /// The number of weights in all tables.
    #[must_use]
    pub const fn weight_count(&self) -> usize {
        self.lookups.len()
    }

    /// A board's indices, from the side of the player to move. For the other, pass [`Board::passed`].
    #[inline]
    #[must_use]
    pub fn indices(&self, board: Board) -> Indices {
        self.indices_with(AnyBackend::detect(), board)
    }

    /// [`indices`](Self::indices) on back end `b`.
    #[inline(always)]
    #[must_use]
    pub fn indices_with<B: Backend>(&self, b: B, board: Board) -> Indices {
        on_backend!(b: B, |s| {
            let mut indices = Indices([0; MOST_LISTS]);
            let (first, rest) = indices.0.as_chunks_mut().0.split_at_mut(3);
            self.first.indices(s, board, first);
            if self.lists.len() > FIRST_LISTS {
                self.rest.indices(s, board, rest);
            }
            indices
        })
    }

    /// The indices after `mover` has played on `square` and flipped `flips`, from the same side as
    /// before. After a move that is not legal they mean nothing, but nothing panics.
    #[inline]
    #[must_use]
    pub fn after(
        &self,
        indices: &Indices,
        mover: Side,
        square: Square,
        flips: SquareSet,
    ) -> Indices {
        self.after_with(AnyBackend::detect(), indices, mover, square, flips)
    }

    /// [`after`](Self::after) on back end `b`.
    #[inline(always)]
    #[must_use]
    pub fn after_with<B: Backend>(
        &self,
        b: B,
        indices: &Indices,
        mover: Side,
        square: Square,
        flips: SquareSet,
    ) -> Indices {
        on_backend!(b: B, |s, indices, mover, square, flips| {
            let [after] = self.updated(s, [(indices, mover)], square, flips);
            after
        })
    }

    /// Both players' indices after a move, for less than two calls of [`after`](Self::after). In `both`, and in
    /// the result, those of the player to move come first. So for a pass, exchange them.
    #[inline]
    #[must_use]
    pub fn after_both(
        &self,
        both: &[Indices; 2],
        square: Square,
        flips: SquareSet,
    ) -> [Indices; 2] {
        self.after_both_with(AnyBackend::detect(), both, square, flips)
    }

    /// [`after_both`](Self::after_both) on back end `b`.
    #[inline(always)]
    #[must_use]
    pub fn after_both_with<B: Backend>(
        &self,
        b: B,
        both: &[Indices; 2],
        square: Square,
        flips: SquareSet,
    ) -> [Indices; 2] {
        on_backend!(b: B, |s, both, square, flips| {
            self.updated(s, [(&both[1], Side::Opponent), (&both[0], Side::Own)], square, flips)
        })
    }

    /// Each view after the same move, which is by its `Side`.
    #[inline(always)]
    fn updated<S: Simd, const VIEWS: usize>(
        &self,
        s: S,
        views: [(&Indices, Side); VIEWS],
        square: Square,
        flips: SquareSet,
    ) -> [Indices; VIEWS] {
        let (mut after, change) =
            ([Indices([0; MOST_LISTS]); VIEWS], self.first.change(s, square, flips));
        for (after, (before, mover)) in after.iter_mut().zip(views) {
            *after = *before;
            change.apply(s, mover, &mut after.0[..FIRST_LISTS]);
        }
        if self.lists.len() > FIRST_LISTS {
            let change = self.rest.change(s, square, flips);
            for (after, (_, mover)) in after.iter_mut().zip(views) {
                change.apply(s, mover, &mut after.0[FIRST_LISTS..]);
            }
        }
        after
    }

    /// Writes each board's indices, one for each list, one board after another.
    ///
    /// # Errors
    ///
    /// If `out` does not hold exactly that many.
    pub fn indices_each(&self, boards: &[Board], out: &mut [u16]) -> Result<(), LengthError> {
        self.indices_each_with(AnyBackend::detect(), boards, out)
    }

    /// [`indices_each`](Self::indices_each) on back end `b`.
    pub fn indices_each_with<B: Backend>(
        &self,
        b: B,
        boards: &[Board],
        out: &mut [u16],
    ) -> Result<(), LengthError> {
        LengthError::check(boards.len().saturating_mul(self.lists.len()), out.len())?;
        self.write_each(Sealed::erased(b), boards, out);
        Ok(())
    }

    fn write_each(&self, b: AnyBackend, boards: &[Board], out: &mut [u16]) {
        on_backend!(b: AnyBackend, |s| {
            for (&board, out) in boards.iter().zip(out.chunks_exact_mut(self.lists.len().max(1))) {
                out.copy_from_slice(&self.indices_with(s, board).0[..out.len()]);
            }
        });
    }
}

impl fmt::Debug for Patterns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.lists()).finish()
    }
}

/// Why lists of squares do not make patterns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PatternError {
    /// The list at this place, from 0, does not have 1 to 10 different squares.
    List(usize),
    /// There are more than 64 lists, with the images.
    TooManyLists,
}

error_messages! { PatternError:
    Self::List(number) => "list {number} does not have 1 to 10 different squares";
    Self::TooManyLists => "there are more than 64 lists, with the images";
}
