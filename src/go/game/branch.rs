use alloc::vec::Vec;

use super::Game;
use super::history::History;
use super::referee::Referee;
use crate::go::{Move, MoveError, PointSet, Position, Rules};
use crate::{AnyBackend, Backend, Color};

/// How many of the game's positions a branch starts with: as many as the encoders read.
const RECENT: usize = 8;

/// One search thread's moves on top of a shared [`Game`]. Only making it allocates.
///
/// ```
/// use rowbits::go::{Game, KoRule, Position, Size};
///
/// let game = Game::new(Position::new(Size::S9), KoRule::Situational);
/// std::thread::scope(|threads| {
///     for _ in 0..2 {
///         threads.spawn(|| {
///             let mut branch = game.branch(100);
///             for point in branch.legal_moves() {
///                 branch.play(point).unwrap();
///                 assert_eq!(branch.legal_moves().len(), 80);
///                 branch.undo();
///             }
///         });
///     }
/// });
/// ```
#[derive(Debug)]
pub struct Branch<'game> {
    game: &'game Game,
    history: History,
    moves: Vec<(Color, Move)>,
    max_depth: usize,
}

/// The copy has room for the same depth, so playing on it does not allocate either.
impl Clone for Branch<'_> {
    fn clone(&self) -> Self {
        let mut copy = Self { history: self.history.clone(), moves: self.moves.clone(), ..*self };
        let room = self.max_depth - self.moves.len();
        copy.history.reserve(room);
        copy.moves.reserve_exact(room);
        copy
    }
}

impl Game {
    /// A branch from the current position, with room for `max_depth` moves.
    #[must_use]
    pub fn branch(&self, max_depth: u16) -> Branch<'_> {
        let recent = &self.positions()[self.positions().len().saturating_sub(RECENT)..];
        let max_depth = usize::from(max_depth);
        let history = History::new(recent, self.history.vacated(), recent.len() + max_depth);
        Branch { game: self, history, moves: Vec::with_capacity(max_depth), max_depth }
    }
}

impl Branch<'_> {
    /// The game's rules.
    pub const fn rules(&self) -> Rules {
        self.game.rules
    }

    /// The current position.
    #[inline]
    #[must_use]
    pub fn position(&self) -> &Position {
        self.history.current()
    }

    /// The game's last positions, at least 8 if it has that many, then the one after each of the
    /// branch's moves.
    #[inline]
    #[must_use]
    pub fn positions(&self) -> &[Position] {
        self.history.positions()
    }

    /// The branch's own moves, each with its player.
    #[inline]
    #[must_use]
    pub fn moves(&self) -> &[(Color, Move)] {
        &self.moves
    }

    /// [`Game::play`], unless the branch is full.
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
        self.play_as_with(b, self.position().to_move(), mv)
    }

    /// [`Game::play_as`], unless the branch is full.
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
        if self.moves.len() == self.max_depth {
            return Err(MoveError::BranchFull);
        }
        let mv = mv.into();
        let (next, removed) = self.referee().after(b, color, mv)?;
        self.history.push(&next, removed);
        self.moves.push((color, mv));
        Ok(removed)
    }

    /// Takes the branch's last move back and returns it, if there is one.
    #[inline]
    pub fn undo(&mut self) -> Option<(Color, Move)> {
        self.moves.pop().inspect(|_| self.history.pop())
    }

    /// Takes all of the branch's moves back.
    #[inline]
    pub fn clear(&mut self) {
        while self.undo().is_some() {}
    }

    /// See [`Game::check`]. It judges the move, not the room that the branch has left.
    #[inline]
    pub fn check(&self, mv: impl Into<Move>) -> Result<(), MoveError> {
        self.check_with(AnyBackend::detect(), mv)
    }

    /// [`check`](Self::check) on back end `b`.
    #[inline(always)]
    pub fn check_with<B: Backend>(&self, b: B, mv: impl Into<Move>) -> Result<(), MoveError> {
        self.referee().check(b, mv.into())
    }

    /// See [`Game::legal_moves`].
    #[inline]
    #[must_use]
    pub fn legal_moves(&self) -> PointSet {
        self.legal_moves_with(AnyBackend::detect())
    }

    /// [`legal_moves`](Self::legal_moves) on back end `b`.
    #[inline(always)]
    #[must_use]
    pub fn legal_moves_with<B: Backend>(&self, b: B) -> PointSet {
        self.referee().legal_moves(b)
    }

    #[inline(always)]
    const fn referee(&self) -> Referee<'_> {
        Referee { rule: self.game.rules.ko(), trunk: Some(&self.game.history), tip: &self.history }
    }
}
