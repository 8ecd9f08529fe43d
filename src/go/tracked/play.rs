//! Making moves on the tracked board.

use core::hint::select_unpredictable as select;

use super::{Count, Label, NO_CHAIN, TrackedBoard};
use crate::go::coords::cell::{Cell, ORIGIN};
use crate::go::kernel::{Bits, Grid, on_grid};
use crate::go::position::zobrist;
use crate::go::{Move, MoveError, Point, PointSet};
use crate::simd::{Sealed, Simd};
use crate::{AnyBackend, Backend, Color};

impl TrackedBoard {
    /// Plays a move for the player to move, and returns the stones that it removed.
    ///
    /// # Errors
    ///
    /// As [`Position::play`](crate::go::Position::play). A refused move changes nothing.
    #[inline]
    pub fn play(&mut self, mv: impl Into<Move>) -> Result<PointSet, MoveError> {
        self.play_with(AnyBackend::detect(), mv)
    }

    /// [`play`](Self::play) on back end `b`.
    #[inline(always)]
    pub fn play_with<B: Backend>(
        &mut self,
        b: B,
        mv: impl Into<Move>,
    ) -> Result<PointSet, MoveError> {
        self.play_as_with(b, self.to_move(), mv)
    }

    /// [`play`](Self::play) for either player. Afterwards it is the turn of `color`'s opponent.
    ///
    /// # Errors
    ///
    /// As [`play`](Self::play).
    #[inline]
    pub fn play_as(&mut self, color: Color, mv: impl Into<Move>) -> Result<PointSet, MoveError> {
        self.play_as_with(AnyBackend::detect(), color, mv)
    }

    /// [`play_as`](Self::play_as) on back end `b`.
    #[inline(always)]
    pub fn play_as_with<B: Backend>(
        &mut self,
        b: B,
        color: Color,
        mv: impl Into<Move>,
    ) -> Result<PointSet, MoveError> {
        let board = &mut *self;
        let Move::Play(point) = mv.into() else {
            board.position.to_move = color;
            board.pass();
            return Ok(PointSet::EMPTY);
        };
        let removed_stones = on_grid!(
            brief b: B, board.size().is_full_width(),
            |g, board: &mut TrackedBoard, color: Color, point: Point| -> Result<bool, MoveError> {
                board.place(g, color, point)
            }
        )?;
        Ok(if removed_stones { self.removed } else { PointSet::EMPTY })
    }

    /// What the last move returned. Most C callers decline it, and taking it from that `Result` would
    /// copy it three times even so.
    #[cfg(feature = "capi")]
    #[inline(always)]
    pub(crate) const fn last_removed(&self) -> PointSet {
        *if self.last_play.is_some() { &self.removed } else { &PointSet::EMPTY }
    }

    /// Passes, which is always legal and lifts the ko ban.
    #[inline]
    pub fn pass(&mut self) {
        self.position.pass();
        self.last_play = None;
    }

    /// See [`Position::set_to_move`](crate::go::Position::set_to_move).
    #[inline]
    pub fn set_to_move(&mut self, color: Color) {
        self.position.set_to_move(color);
    }

    /// Tells whether the move removed stones. A quiet move that joins no two chains, as most are,
    /// takes no branch.
    #[inline(always)]
    pub(crate) fn place<G: Grid>(
        &mut self,
        g: G,
        color: Color,
        point: Point,
    ) -> Result<bool, MoveError> {
        let cell = Cell::of(point);
        match self.labels[cell.index()] {
            Label::EMPTY => {}
            Label::OUTSIDE => return Err(MoveError::OffBoard),
            _ => return Err(MoveError::Occupied),
        }
        let (mut joined, mut first, mut nearest_prey) = (g.nothing(), NO_CHAIN, u32::MAX);
        let mut past_last = 0;
        for label in self.around(cell) {
            let friend = select(label.is(color), label.root(), NO_CHAIN);
            (joined, first) = (joined | g.load(&self.halos[friend]), first.min(friend));
            past_last = past_last.max((friend + 1) % (NO_CHAIN + 1));
            nearest_prey =
                nearest_prey.min(self.counts[label.root()].difference(Count::new(!color, 1)));
        }
        let (stone, captures) = (g.point(point), nearest_prey == 0);
        let (halo, empty) = (joined | stone | stone.beside(), g.load(&self.empty) ^ stone);
        let liberties = (halo & empty).count();
        if liberties == 0 {
            if !captures {
                return self.play_suicide(g.simd().erased(), color, point);
            }
            if self.position.ko_for(color) == Some(point) {
                return Err(MoveError::Ko);
            }
        }
        let joins_two = past_last > first + 1;
        let root = select(first == NO_CHAIN, cell.number(), first);

        // The mover's own chains lose 1 too. That does no harm, since the count of the joined chain
        // is overwritten afterwards.
        self.count_around(cell, -1);
        (self.halos[root], self.counts[root]) = (halo.store(), Count::new(color, liberties));
        let own = &mut self.position.board.stones[color as usize];
        (*own, self.empty) = ((g.load(own) | stone).store(), empty.store());
        (self.removed, self.last_play) = (PointSet::EMPTY, Some(point));
        self.empties.remove(point);
        self.position.hash ^= zobrist::of_stone(color, point);
        self.position.end_turn(color, 0);
        if joins_two | captures {
            let board = &mut *self;
            g.simd().enter_apart(
                #[inline(always)]
                move || {
                    board.join_and_capture(g, cell, Label::of(color, root), joins_two, captures)
                },
            );
        }
        self.labels[cell.index()] = Label::of(color, root);
        Ok(captures)
    }

    /// Adds to the count of each chain beside a cell. All four are read first, so a chain on two
    /// sides changes just once.
    #[inline(always)]
    fn count_around(&mut self, cell: Cell, change: i16) {
        let [a, b, c, d] = self.around(cell);
        let (roots, counts) = ([a.root(), b.root(), c.root(), d.root()], &mut self.counts);
        let before = [counts[roots[0]], counts[roots[1]], counts[roots[2]], counts[roots[3]]];
        for (root, count) in roots.into_iter().zip(before) {
            counts[root] = count.plus(change);
        }
        counts[NO_CHAIN] = Count::NONE;
    }

    /// The rest of a move, kept apart so that the usual ones need few registers.
    #[inline(always)]
    fn join_and_capture<G: Grid>(
        &mut self,
        g: G,
        cell: Cell,
        own: Label,
        joins_two: bool,
        captures: bool,
    ) {
        let color = own.color();
        if joins_two {
            loop {
                let is_other = |label: Label| label.is(color) & (label != own);
                let other = self
                    .around(cell)
                    .into_iter()
                    .fold(own, |found, label| select(is_other(label), label, found));
                if other == own {
                    break;
                }
                self.relabel(other, own);
            }
        }
        if captures {
            self.labels[cell.index()] = own;
            let mut halos = g.nothing();
            for label in self.around(cell) {
                halos = halos
                    | self.halo_if(g, label, self.counts[label.root()] == Count::new(!color, 0));
            }
            let is_alone = !self.sides(cell).is(color);
            self.capture(halos, color, is_alone & (self.liberties(own) == 0));
        }
    }

    /// Moves a chain's stones to another root. It compares every cell, a vector at a time, which is
    /// faster than a loop over the stones, whose end would be mispredicted.
    #[inline(always)]
    fn relabel(&mut self, from: Label, to: Label) {
        const BLOCK: usize = 32;
        let blocks = Cell::at(0, self.size().height()).number().div_ceil(BLOCK);
        for block in self.labels[ORIGIN..].as_chunks_mut::<BLOCK>().0.iter_mut().take(blocks) {
            for label in block {
                label.0 ^= u16::from(*label == from) * (from.0 ^ to.0);
            }
        }
    }

    /// Removes `color`'s enemies within `halos`. `is_surrounded` if the new stone had only enemies
    /// beside it, which makes a capture of one stone a ko.
    #[inline(always)]
    fn capture<G: Grid>(&mut self, halos: Bits<G>, color: Color, is_surrounded: bool) {
        let (g, enemy) = (halos.grid, &mut self.position.board.stones[!color as usize]);
        let taken = halos & g.load(enemy);
        (*enemy, self.empty) =
            ((g.load(enemy) - taken).store(), (g.load(&self.empty) | taken).store());
        self.removed = taken.store();
        let (mut count, mut last) = (0u32, None);
        for point in taken.points() {
            let cell = Cell::of(point);
            self.count_around(cell, 1);
            self.labels[cell.index()] = Label::EMPTY;
            self.empties.push(point);
            self.position.hash ^= zobrist::of_stone(!color, point);
            (count, last) = (count + 1, Some(point));
        }
        let prisoners = &mut self.position.prisoners[color as usize];
        *prisoners = prisoners.saturating_add(count);
        self.position.ko = select(is_surrounded & (count == 1), last, None);
    }

    /// Suicide is rare, so this leaves it to [`Position`](crate::go::Position), and then rebuilds
    /// the chains that have changed.
    #[cold]
    fn play_suicide(
        &mut self,
        b: AnyBackend,
        color: Color,
        point: Point,
    ) -> Result<bool, MoveError> {
        if !self.position.suicide {
            return Err(MoveError::Suicide);
        }
        let mut after = self.position;
        let removed = after.play_as_with(b, color, point)?;
        self.restore_with(b, &after);
        (self.removed, self.last_play) = (removed, Some(point));
        Ok(true)
    }
}
