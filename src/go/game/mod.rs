//! Positions with a history: undo, superko and search branches.

mod branch;
mod history;
mod perft;
mod referee;

use alloc::vec::Vec;

pub use branch::Branch;
use history::History;
use referee::Referee;

use super::{KoRule, Move, MoveError, PointSet, Position, Rules};
use crate::{AnyBackend, Backend, Color};

/// A line of play from a starting position, with undo and superko.
///
/// ```
/// use rowbits::go::{Game, KoRule, Move, MoveError, Position, Size};
///
/// let size = Size::new(2, 1)?;
/// let [left, right] = [size.parse_point("A1")?, size.parse_point("B1")?];
/// let mut game = Game::new(Position::new(size), KoRule::Positional);
/// for mv in [left.into(), right.into(), Move::Pass, Move::Pass] {
///     game.play(mv)?;
/// }
/// assert_eq!(game.play(left), Err(MoveError::Superko));
/// game.undo();
/// assert_eq!(game.moves().len(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    history: History,
    moves: Vec<(Color, Move)>,
    rules: Rules,
}

impl Game {
    /// A game without moves. The suicide rule is [the position's](Position::set_suicide), and
    /// the other rules are [`Rules::default`].
    #[must_use]
    pub fn new(start: Position, ko_rule: KoRule) -> Self {
        Self::with_rules(start, Rules::default().with_ko(ko_rule).with_suicide(start.suicide))
    }

    /// A game without moves. The suicide rule of `rules` replaces the position's.
    #[must_use]
    pub fn with_rules(mut start: Position, rules: Rules) -> Self {
        start.set_suicide(rules.allows_suicide());
        Self { history: History::new(&[start], PointSet::EMPTY, 8), moves: Vec::new(), rules }
    }

    /// Makes room for `moves` more moves, so that playing them does not allocate.
    pub fn reserve(&mut self, moves: usize) {
        self.history.reserve(moves);
        self.moves.reserve(moves);
    }

    /// The rules.
    pub const fn rules(&self) -> Rules {
        self.rules
    }

    /// The ko rule.
    #[must_use]
    pub const fn ko_rule(&self) -> KoRule {
        self.rules.ko()
    }

    /// The current position.
    #[inline]
    #[must_use]
    pub fn position(&self) -> &Position {
        self.history.current()
    }

    /// The starting position, then the one after each move.
    #[inline]
    #[must_use]
    pub fn positions(&self) -> &[Position] {
        self.history.positions()
    }

    /// The moves so far, each with its player.
    #[inline]
    #[must_use]
    pub fn moves(&self) -> &[(Color, Move)] {
        &self.moves
    }

    /// [`Position::set_to_move`] on the current position. It is no move, and cannot be undone.
    pub fn set_to_move(&mut self, color: Color) {
        self.history.current_mut().set_to_move(color);
    }

    /// [`Position::play`], under the ko rule.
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

    /// [`Position::play_as`], under the ko rule.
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
        let mv = mv.into();
        let (next, removed) = self.referee().after(b, color, mv)?;
        self.record(color, mv, &next, removed);
        Ok(removed)
    }

    /// [`Position::play_unchecked`], which ignores superko too.
    #[inline]
    pub fn play_unchecked(&mut self, mv: impl Into<Move>) -> PointSet {
        self.play_unchecked_with(AnyBackend::detect(), mv)
    }

    /// [`play_unchecked`](Self::play_unchecked) on back end `b`.
    #[inline(always)]
    pub fn play_unchecked_with<B: Backend>(&mut self, b: B, mv: impl Into<Move>) -> PointSet {
        self.force(b, self.position().to_move(), mv.into()).unwrap_or_default()
    }

    /// Plays any stone that has an empty point to go on.
    #[inline(always)]
    pub(crate) fn force<B: Backend>(
        &mut self,
        b: B,
        color: Color,
        mv: Move,
    ) -> Result<PointSet, MoveError> {
        let mut next = *self.position();
        let removed = next.apply::<B, false>(b, color, mv)?;
        self.record(color, mv, &next, removed);
        Ok(removed)
    }

    /// Takes the last move back and returns it, if there is one.
    #[inline]
    pub fn undo(&mut self) -> Option<(Color, Move)> {
        self.moves.pop().inspect(|_| self.history.pop())
    }

    /// [`Position::check`], under the ko rule.
    #[inline]
    pub fn check(&self, mv: impl Into<Move>) -> Result<(), MoveError> {
        self.check_with(AnyBackend::detect(), mv)
    }

    /// [`check`](Self::check) on back end `b`.
    #[inline(always)]
    pub fn check_with<B: Backend>(&self, b: B, mv: impl Into<Move>) -> Result<(), MoveError> {
        self.referee().check(b, mv.into())
    }

    /// [`Position::legal_moves`], exact under the ko rule.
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

    #[inline]
    fn record(&mut self, color: Color, mv: Move, next: &Position, removed: PointSet) {
        self.history.push(next, removed);
        self.moves.push((color, mv));
    }

    #[inline(always)]
    const fn referee(&self) -> Referee<'_> {
        Referee { rule: self.rules.ko(), trunk: None, tip: &self.history }
    }
}
