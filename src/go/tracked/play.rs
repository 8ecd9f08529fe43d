//! Making moves on the tracked board.

use core::hint::select_unpredictable as select;

use super::{Label, NO_CHAIN, TrackedBoard};
use crate::go::coords::cell::{Cell, ORIGIN};
use crate::go::kernel::{Bits, Grid, on_grid_or_call};
use crate::go::position::zobrist;
use crate::go::{Move, MoveError, Point, PointSet};
use crate::simd::Sealed;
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
        on_grid_or_call!(
            b: B, board.size().is_full_width(),
            |g, board: &mut TrackedBoard, color: Color, point: Point| -> Result<bool, MoveError> {
                board.place(g, color, point)
            }
        )?;
        Ok(self.removed)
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

    /// Tells whether the move removed stones. Only a capture or joining two chains takes a branch.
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
        let (around, stone) = (self.around(cell), g.point(point));
        let (mut halo, mut friends) = (stone | stone.beside(), [NO_CHAIN; 4]);
        let (mut counts, mut in_atari) = ([0; 4], 0);
        for (side, label) in around.into_iter().enumerate() {
            friends[side] = select(label.is(color), label.root(), NO_CHAIN);
            halo = halo | g.load(&self.halos[friends[side]]);
            counts[side] = self.liberties[label.root()];
            in_atari |= select(counts[side] == 1, label.0, 0);
        }
        let (empty, captures) = (g.load(&self.empty) ^ stone, Label(in_atari).is(!color));
        let liberties = (halo & empty).count();
        if (liberties == 0) & !captures {
            return self.play_suicide(g.simd().erased(), color, point);
        }
        if self.position.ko == Some(point) && self.position.to_move == color {
            return Err(MoveError::Ko);
        }

        // All four counts were read first, so a chain on two sides still loses just 1.
        for (label, count) in around.into_iter().zip(counts) {
            self.liberties[label.root()] = count - u16::from(label.is(!color));
        }
        let first = friends[0].min(friends[1]).min(friends[2].min(friends[3]));
        let root = select(first == NO_CHAIN, cell.number(), first);
        (self.halos[root], self.liberties[root]) = (halo.store(), liberties as u16);
        let own = &mut self.position.board.stones[color as usize];
        (*own, self.empty) = ((g.load(own) | stone).store(), empty.store());
        (self.removed, self.last_play) = (PointSet::EMPTY, Some(point));
        self.empties.remove(point);
        self.position.hash ^= zobrist::of_stone(color, point);
        self.position.end_turn(color, 0);

        loop {
            friends = friends.map(|friend| select(friend == root, NO_CHAIN, friend));
            let other = friends[0].min(friends[1]).min(friends[2].min(friends[3]));
            if other == NO_CHAIN {
                break;
            }
            self.relabel(Label::of(color, other), Label::of(color, root));
            friends = friends.map(|friend| select(friend == other, NO_CHAIN, friend));
        }
        self.labels[cell.index()] = Label::of(color, root);
        if captures {
            let mut halos = g.nothing();
            for (label, count) in around.into_iter().zip(counts) {
                halos = halos | self.halo_if(g, label, label.is(!color) & (count == 1));
            }
            self.capture(halos, color, (first == NO_CHAIN) & (liberties == 0));
        }
        Ok(captures)
    }

    /// Comparing every cell, a vector at a time, beats a walk whose length is mispredicted.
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
            let around = self.around(cell);
            let counts = around.map(|label| self.liberties[label.root()]);
            for (label, count) in around.into_iter().zip(counts) {
                self.liberties[label.root()] = count + u16::from(label.is(color));
            }
            self.labels[cell.index()] = Label::EMPTY;
            self.empties.push(point);
            self.position.hash ^= zobrist::of_stone(!color, point);
            (count, last) = (count + 1, Some(point));
        }
        let prisoners = &mut self.position.prisoners[color as usize];
        *prisoners = prisoners.saturating_add(count);
        self.position.ko = select(is_surrounded & (count == 1), last, None);
    }

    /// It is rare, so the position judges and plays it.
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
