//! Drawing moves in proportion to their patterns' weights.
//!
//! Each point has its code and weight, and each row the sum of its weights. A draw finds a row by
//! running sums, and then a point in it: with sums 5, 0 and 3, the numbers 0 to 4 choose the first
//! row and 5 to 7 the last. A quiet move rewrites three points in each of three rows, without a branch.

use core::fmt;

use super::Weights;
use super::tally::{BLOCKED, Tally};
use crate::go::coords::cell::{Cell, STRIDE};
use crate::go::kernel::{Grid, on_grid};
use crate::go::{Move, MoveError, Point, PointSet, Position, TrackedBoard};
use crate::simd::Sealed;
use crate::{AnyBackend, Backend, Color};

/// A [`TrackedBoard`] that also keeps every move's weight, and draws moves by them.
///
/// A policy can look at the [`board`](Self::board), try moves of its own, and fall back on
/// [`pick`](Self::pick):
///
/// ```
/// use rowbits::Color;
/// use rowbits::go::{Position, Sampler, Size, Weights};
///
/// let weights = Weights::new(|pattern| u16::from(!pattern.is_eye(Color::Black)));
/// let mut sampler = Sampler::new(&Position::new(Size::S9), &weights);
/// for _ in 0..100 {
///     let board = sampler.board();
///     let last_chain = board.last_play().and_then(|point| board.chain(point));
///     let capture = last_chain.and_then(|chain| chain.last_liberty());
///     match capture.filter(|&point| board.is_legal(board.to_move(), point)) {
///         Some(point) => sampler.play(point)?,
///         None => sampler.play(sampler.pick(fastrand::u64(..)))?,
///     }
/// }
/// # Ok::<(), rowbits::go::MoveError>(())
/// ```
pub struct Sampler<'weights> {
    board: TrackedBoard,
    tally: Tally<'weights>,
}

impl<'weights> Sampler<'weights> {
    /// Starts at a position, with no last move.
    #[must_use]
    pub fn new(position: &Position, weights: &'weights Weights) -> Self {
        Self::new_on(AnyBackend::detect(), position, weights)
    }

    pub(crate) fn new_on(b: AnyBackend, position: &Position, weights: &'weights Weights) -> Self {
        let board = TrackedBoard::empty_board(position.size());
        let mut sampler = Self { board, tally: Tally::new(weights) };
        sampler.board.restore_with(b, position);
        sampler.refresh_each(position.board().empty());
        sampler
    }

    /// The board, for questions.
    #[inline]
    #[must_use]
    pub const fn board(&self) -> &TrackedBoard {
        &self.board
    }

    /// Plays any legal move for the player to move, whether or not it was drawn.
    ///
    /// # Errors
    ///
    /// If the move is illegal. Nothing changes then.
    #[inline]
    pub fn play(&mut self, mv: impl Into<Move>) -> Result<(), MoveError> {
        self.play_with(AnyBackend::detect(), mv)
    }

    /// [`play`](Self::play) on back end `b`.
    #[inline]
    pub fn play_with<B: Backend>(&mut self, b: B, mv: impl Into<Move>) -> Result<(), MoveError> {
        match mv.into() {
            Move::Play(point) => return place(Sealed::erased(b), self, point),
            Move::Pass => self.board.pass(),
        }
        Ok(())
    }

    /// See [`TrackedBoard::set_to_move`].
    #[inline]
    pub fn set_to_move(&mut self, color: Color) {
        self.board.set_to_move(color);
    }

    /// Says where the last move was, so that the points around it get their factor.
    ///
    /// # Errors
    ///
    /// If the point is off the board.
    #[inline]
    pub fn set_last_play(&mut self, point: Option<Point>) -> Result<(), MoveError> {
        self.board.set_last_play(point)
    }

    /// See [`TrackedBoard::restore`]. It leaves no last move until you [set one](Self::set_last_play).
    #[doc(alias = "undo")]
    pub fn restore(&mut self, position: &Position) {
        self.restore_with(AnyBackend::detect(), position);
    }

    /// [`restore`](Self::restore) on back end `b`.
    pub fn restore_with<B: Backend>(&mut self, b: B, position: &Position) {
        let is_resized = position.size() != self.board.size();
        let mut stale = self.board.catch_up(Sealed::erased(b), position);
        if is_resized {
            (self.tally, stale) = (Tally::new(self.tally.table), position.size().points());
        }
        self.refresh_each(stale);
    }

    /// The weight with which [`pick`](Self::pick) would now draw the point.
    #[must_use]
    pub fn weight(&self, point: Point) -> u32 {
        let touches =
            |last: Point| last.x().abs_diff(point.x()).max(last.y().abs_diff(point.y())) == 1;
        let factor = match self.board.last_play() {
            _ if self.board.position().ko() == Some(point) => 0,
            Some(last) if touches(last) => self.tally.table.factor,
            _ => 1,
        };
        half(self.tally.weights[Cell::of(point).index()], self.board.to_move()) * u32::from(factor)
    }

    /// A legal move for the player to move, in proportion to the weights. It takes 64 random bits,
    /// of which the high ones decide.
    ///
    /// It is a pass only if all are 0, and never a suicide. The choice may differ between releases.
    #[must_use]
    pub fn pick(&self, random: u64) -> Move {
        let size = self.board.size();
        let drawn = match (size.width().max(size.height()), self.board.to_move()) {
            (..=9, Color::Black) => self.draw::<3>(random, Color::Black),
            (..=9, Color::White) => self.draw::<3>(random, Color::White),
            (_, Color::Black) => self.draw::<7>(random, Color::Black),
            (_, Color::White) => self.draw::<7>(random, Color::White),
        };
        match drawn {
            Some(point) if self.board.position().ko() != Some(point) => point.into(),
            _ => self.draw_slowly(crate::common::random::mix(random)),
        }
    }

    /// Draws as if there were no ko, on a board whose sides are at most `3 * THIRD`.
    #[inline(always)]
    fn draw<const THIRD: usize>(&self, random: u64, color: Color) -> Option<Point> {
        let Tally { table, weights, rows, total, .. } = &self.tally;
        // Without a last move, these are cells far off the board.
        let last = self.board.last_play().map_or(Cell::NONE, Cell::of);
        let corner = last.diagonals()[0];
        let mut near = [0; 9];
        for (place, weight) in near.iter_mut().enumerate() {
            *weight = weights[corner + place / 3 * STRIDE + place % 3];
        }
        // The last move's own point is empty after a suicide.
        near[4] = 0;
        let near_sum = half(near.iter().sum(), color);
        // The row sums count each point near the last move once. `extra` is what the factor adds to
        // that.
        let extra = u64::from(near_sum) * u64::from(table.factor.checked_sub(1)?);
        let total = u64::from(half(*total, color));
        if total == 0 {
            return None;
        }
        let (number, random) = split(random, total + extra);
        if number >= total {
            let place = find::<3>(&near, color, split(random, near_sum.into()).0);
            return Some(Cell::of_index(corner + place / 3 * STRIDE + place % 3).point());
        }
        let y = find::<THIRD>(&rows[1..], color, number);
        let row = &weights[Cell::at(0, y).index()..];
        let x = find::<THIRD>(row, color, split(random, half(rows[y + 1], color).into()).0);
        Some(Cell::at(x, y).point())
    }

    /// For the rare cases: the draw fell on the ko, or the factor is 0.
    #[inline(never)]
    fn draw_slowly(&self, random: u64) -> Move {
        if half(self.tally.total, self.board.to_move()) == 0 {
            return Move::Pass;
        }
        let weighted =
            self.board.empty().iter().map(|point| (point, u64::from(self.weight(point))));
        let (number, mut sum) =
            (split(random, weighted.clone().map(|(_, weight)| weight).sum()).0, 0);
        let found = weighted.into_iter().find(|(_, weight)| {
            sum += weight;
            sum > number
        });
        found.map_or(Move::Pass, |(point, _)| point.into())
    }

    #[inline(always)]
    fn place<G: Grid>(&mut self, g: G, point: Point) -> Result<(), MoveError> {
        let color = self.board.to_move();
        let removed_stones = self.board.place(g, color, point)?;
        let stale = if removed_stones {
            self.tally.set(point, BLOCKED);
            self.board.changed_by(g, point)
        } else {
            self.tally.add_stone(point, color);
            let Some(halos) = self.board.ataris_beside(g, Cell::of(point)) else {
                return Ok(());
            };
            halos & g.load(self.board.empty())
        };
        for point in stale.points() {
            self.tally.set(point, self.board.pattern_at(Cell::of(point)).code());
        }
        Ok(())
    }

    fn refresh_each(&mut self, points: PointSet) {
        for point in points {
            let is_empty = self.board.get(point).is_none();
            self.tally.set(
                point,
                if is_empty { self.board.pattern_at(Cell::of(point)).code() } else { BLOCKED },
            );
        }
    }
}

fn place(b: AnyBackend, sampler: &mut Sampler<'_>, point: Point) -> Result<(), MoveError> {
    on_grid!(
        brief b: AnyBackend, sampler.board.size().is_full_width(),
        |g, sampler: &mut Sampler<'_>, point: Point| -> Result<(), MoveError> {
            sampler.place(g, point)
        }
    )
}

#[inline(always)]
const fn half(both: u64, color: Color) -> u32 {
    (both >> (32 * color as u32)) as u32
}

/// A number below `count`, and the random bits that choosing it left unused.
#[inline(always)]
const fn split(random: u64, count: u64) -> (u64, u64) {
    let product = random as u128 * count as u128;
    ((product >> 64) as u64, product as u64)
}

/// Of `3 * THIRD` weights, the one at which the running sum first exceeds `number`. It chooses a
/// third first, which halves the comparisons.
#[inline(always)]
fn find<const THIRD: usize>(weights: &[u64], color: Color, number: u64) -> usize {
    let (weights, number) = (&weights[..3 * THIRD], number as u32);
    let sum = |third: &[u64]| half(third.iter().sum(), color);
    let (one, two) = (sum(&weights[..THIRD]), sum(&weights[..2 * THIRD]));
    let start = THIRD * (usize::from(one <= number) + usize::from(two <= number));
    // Takes off the sums that `number` has passed. Taking off a larger one wraps around to a
    // huge value, which `min` drops.
    let mut rest = number.min(number.wrapping_sub(one)).min(number.wrapping_sub(two));
    let mut place = start + THIRD - 1;
    for &weight in &weights[start..][..THIRD - 1] {
        rest = rest.wrapping_sub(half(weight, color));
        place -= (rest >> 31) as usize;
    }
    place
}

impl Clone for Sampler<'_> {
    fn clone(&self) -> Self {
        Self { board: self.board.clone(), tally: self.tally }
    }

    fn clone_from(&mut self, source: &Self) {
        self.board.clone_from(&source.board);
        self.tally = source.tally;
    }
}

impl fmt::Debug for Sampler<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.board.fmt(f)
    }
}
