//! Making moves.

use crate::common::error::error_messages;
use crate::go::kernel::{Effect, effect, is_ko};
use crate::go::kernel::{Grid, on_grid};
use crate::go::{Move, Point, PointSet, Position, zobrist};
use crate::{AnyBackend, Backend, Color};

impl Position {
    /// Plays a move for the player to move, and returns the stones that it removed: the
    /// opponent's, or after a suicide its own. A refused move changes nothing.
    ///
    /// # Errors
    ///
    /// If the point is occupied or off the board, or the move retakes a ko or is a forbidden suicide.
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
        self.play_as_with(b, self.to_move, mv)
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
        self.apply::<B, true>(b, color, mv.into())
    }

    /// Plays a move even if it retakes a ko or is suicide, as records sometimes do. A stone on an
    /// occupied point or off the board changes nothing, so the position always stays valid.
    #[inline]
    pub fn play_unchecked(&mut self, mv: impl Into<Move>) -> PointSet {
        self.play_unchecked_with(AnyBackend::detect(), mv)
    }

    /// [`play_unchecked`](Self::play_unchecked) on back end `b`.
    #[inline(always)]
    pub fn play_unchecked_with<B: Backend>(&mut self, b: B, mv: impl Into<Move>) -> PointSet {
        self.apply::<B, false>(b, self.to_move, mv.into()).unwrap_or_default()
    }

    /// Passes, which is always legal and lifts the ko ban.
    #[inline]
    pub fn pass(&mut self) {
        self.end_turn(self.to_move, (self.passes + 1).min(2));
    }

    /// Why the player to move may not play `mv`, if there is a reason.
    ///
    /// # Errors
    ///
    /// The one that [`play`](Self::play) would give.
    #[inline]
    pub fn check(&self, mv: impl Into<Move>) -> Result<(), MoveError> {
        self.check_with(AnyBackend::detect(), mv)
    }

    /// [`check`](Self::check) on back end `b`.
    #[inline(always)]
    pub fn check_with<B: Backend>(&self, b: B, mv: impl Into<Move>) -> Result<(), MoveError> {
        let mut copy = *self;
        copy.play_with(b, mv).map(drop)
    }

    /// The number of liberties that the chain on `point` would have once the player to move has
    /// played there and captured. A permitted suicide has 0.
    ///
    /// # Errors
    ///
    /// If the move is illegal.
    #[inline]
    pub fn liberties_after(&self, point: Point) -> Result<usize, MoveError> {
        self.liberties_after_with(AnyBackend::detect(), point)
    }

    /// [`liberties_after`](Self::liberties_after) on back end `b`.
    #[inline(always)]
    pub fn liberties_after_with<B: Backend>(&self, b: B, point: Point) -> Result<usize, MoveError> {
        let mut after = *self;
        after.play_with(b, point)?;
        Ok(after.board.chain_of_with(b, self.to_move, point).liberty_count())
    }

    /// `CHECKED` enforces ko and the suicide rule.
    #[inline(always)]
    pub(crate) fn apply<B: Backend, const CHECKED: bool>(
        &mut self,
        b: B,
        color: Color,
        mv: Move,
    ) -> Result<PointSet, MoveError> {
        let Move::Play(point) = mv else {
            self.to_move = color;
            self.pass();
            return Ok(PointSet::EMPTY);
        };
        let (position, checked) = (self, CHECKED);
        let removed = on_grid!(
            brief b: B, position.size().is_full_width(),
            |g, position: &mut Position, color: Color, point: Point, checked: bool| -> Result<Option<PointSet>, MoveError> {
                position.place(g, color, point, checked)
            }
        );
        removed.map(Option::unwrap_or_default)
    }

    /// Returns the stones removed, or `None` if there are none. Returning an empty set instead
    /// would write it to memory as two vectors. A caller that then reads all 64 bytes at once has
    /// to wait for both writes to reach the cache, and most moves would pay for that.
    #[inline(always)]
    fn place<G: Grid>(
        &mut self,
        g: G,
        color: Color,
        point: Point,
        checked: bool,
    ) -> Result<Option<PointSet>, MoveError> {
        let (stone, rival) = (g.point(point), color.opponent());
        let [own, enemy, empty] = self.board.load(g, color);
        if !stone.is_subset(empty) {
            let on_board = self.size().contains(point);
            return Err(if on_board { MoveError::Occupied } else { MoveError::OffBoard });
        }
        let (mut own, empty) = (own | stone, empty ^ stone);
        let (mut ko, mut removed) = (None, None);
        match effect(stone, [own, enemy, empty], g.nothing()) {
            Effect::Quiet => {}
            Effect::Captures(captured) => {
                // Retaking a ko always captures, so quiet moves skip this test.
                if checked && self.ko_for(color) == Some(point) {
                    return Err(MoveError::Ko);
                }
                if is_ko(stone, captured, own | empty) {
                    ko = captured.first();
                }
                self.board.stones[rival as usize] = (enemy - captured).store();
                self.take_prisoners(rival, removed.insert(captured.store()));
            }
            Effect::Suicide(chain) => {
                if checked && (!self.suicide || chain.is_subset(stone)) {
                    return Err(MoveError::Suicide);
                }
                own = own - chain;
                self.take_prisoners(color, removed.insert(chain.store()));
            }
        }
        self.end_play(color, point, own.store());
        self.ko = ko;
        Ok(removed)
    }

    /// Plays a legal move that removes no stone.
    #[cfg(feature = "search")]
    #[inline(always)]
    pub(crate) fn add_quiet_stone(&mut self, point: Point) {
        self.end_play(self.to_move, point, self.board.stones(self.to_move).with(point));
    }

    /// Completes a move on `point`, which has left `color` with these stones.
    #[inline(always)]
    fn end_play(&mut self, color: Color, point: Point, stones: PointSet) {
        self.board.stones[color as usize] = stones;
        self.hash ^= zobrist::of_stone(color, point);
        self.end_turn(color, 0);
    }

    #[inline(always)]
    pub(crate) fn take_prisoners(&mut self, owner: Color, stones: &PointSet) {
        self.hash ^= zobrist::of_stones(owner, stones);
        let prisoners = &mut self.prisoners[owner.opponent() as usize];
        *prisoners = prisoners.saturating_add(stones.len() as u32);
    }

    #[inline(always)]
    pub(crate) fn end_turn(&mut self, mover: Color, passes: u8) {
        (self.to_move, self.passes, self.ko) = (mover.opponent(), passes, None);
    }
}

/// Why a move was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MoveError {
    /// The point has a stone.
    Occupied,
    /// The point is not on the board.
    OffBoard,
    /// The stone's chain would have no liberty.
    Suicide,
    /// The move retakes a ko at once.
    Ko,
    /// The move repeats an earlier board.
    Superko,
    /// A search branch is at the depth that it was made for.
    BranchFull,
}

error_messages! { MoveError:
    Self::Occupied => "the point is occupied";
    Self::OffBoard => "the point is off the board";
    Self::Suicide => "the move is suicide";
    Self::Ko => "the move retakes a ko";
    Self::Superko => "the move repeats an earlier board (superko)";
    Self::BranchFull => "the search branch is full";
}
