//! Positions with a history: undo, superko, endings, scores and search branches.

mod branch;
mod cache_key;
mod count;
mod ending;
mod history;
mod outcome;
mod packed;
mod perft;
mod phases;
mod referee;
mod rule_changes;
mod score;
mod targets;

pub use branch::{Branch, DetachedBranch};
pub use count::{Count, Parts};
pub use ending::Ending;
pub(crate) use ending::Visits;
use history::History;
use outcome::Given;
pub use outcome::{Margin, Outcome, Reason};
pub use packed::UnpackGameError;
pub(crate) use phases::Phases;
pub(crate) use referee::Referee;
pub(crate) use score::{Origin, Standing};
pub use targets::Targets;

use super::{KoRule, Move, MoveError, PointSet, Position, Rules};
use crate::simd::Sealed;
use crate::{AnyBackend, Backend, Color};

/// A line of play from a starting position, with undo and superko.
///
/// ```
/// use rowbits::go::{Game, Move, MoveError, Position, Rules, Size};
///
/// let size = Size::new(2, 1)?;
/// let [left, right] = [size.parse_point("A1")?, size.parse_point("B1")?];
/// let mut game = Game::with_rules(Position::new(size), Rules::TROMP_TAYLOR);
/// for mv in [left.into(), right.into(), Move::Pass, Move::Pass] {
///     game.play(mv)?;
/// }
/// assert_eq!(game.play(left), Err(MoveError::Superko));
/// game.undo();
/// assert_eq!(game.moves().len(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Game {
    history: History,
    rules: Rules,
    pub(crate) origin: Origin,
    given: Option<Given>,
}

/// `clone_from` allocates only if the game lacks the room.
impl Clone for Game {
    fn clone(&self) -> Self {
        Self { history: self.history.clone(), ..*self }
    }

    fn clone_from(&mut self, source: &Self) {
        self.history.clone_from(&source.history);
        (self.rules, self.origin, self.given) = (source.rules, source.origin, source.given);
    }
}

impl Game {
    /// A game without moves. The suicide rule of `rules` replaces the position's.
    #[must_use]
    pub fn with_rules(mut start: Position, rules: Rules) -> Self {
        start.set_suicide(rules.allows_suicide());
        if rules.button() {
            // The button is free, so no pass has been made that counts.
            start.passes = 0;
        }
        let rules = rules.keeping_komi(rules.komi());
        Self { history: History::new(&start), rules, origin: Origin::default(), given: None }
    }

    /// Makes room for `moves` more moves, so that playing them does not allocate.
    pub fn reserve(&mut self, moves: usize) {
        self.history.reserve(self.rules, moves);
    }

    /// The rules.
    pub const fn rules(&self) -> Rules {
        self.rules
    }

    /// Whether the game is from a record that names no known rules, so that [`Rules::BASIC`] stand
    /// in for them. Its count is then a guess. [`set_rules`](Self::set_rules) settles that.
    #[must_use]
    pub const fn has_assumed_rules(&self) -> bool {
        self.origin.has_assumed_rules
    }

    /// The number of handicap stones, or 0. They are the stones at the start, if there are two or more
    /// and all are black, or else those that the game's record names.
    #[must_use]
    pub fn handicap(&self) -> u32 {
        self.referee().standing().handicap()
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
        self.history.moves()
    }

    /// [`Position::set_to_move`] on the current position. It is no move, and cannot be undone.
    pub fn set_to_move(&mut self, color: Color) {
        self.history.current_mut().set_to_move(color);
    }

    /// [`Position::play`], under the ko rule.
    ///
    /// # Errors
    ///
    /// The rule that the move breaks. A refused move changes nothing.
    #[inline]
    pub fn play(&mut self, mv: impl Into<Move>) -> Result<PointSet, MoveError> {
        self.play_with(AnyBackend::detect(), mv)
    }

    /// [`play`](Self::play) on back end `b`.
    ///
    /// # Errors
    ///
    /// As for [`play`](Self::play).
    #[inline(always)]
    pub fn play_with<B: Backend>(
        &mut self,
        b: B,
        mv: impl Into<Move>,
    ) -> Result<PointSet, MoveError> {
        self.play_as_with(b, self.position().to_move(), mv)
    }

    /// [`Position::play_as`], under the ko rule.
    ///
    /// # Errors
    ///
    /// The rule that the move breaks. A refused move changes nothing.
    #[inline]
    pub fn play_as(&mut self, color: Color, mv: impl Into<Move>) -> Result<PointSet, MoveError> {
        self.play_as_with(AnyBackend::detect(), color, mv)
    }

    /// [`play_as`](Self::play_as) on back end `b`.
    ///
    /// # Errors
    ///
    /// As for [`play_as`](Self::play_as).
    #[inline(always)]
    pub fn play_as_with<B: Backend>(
        &mut self,
        b: B,
        color: Color,
        mv: impl Into<Move>,
    ) -> Result<PointSet, MoveError> {
        let removed = self.history.play::<B, true>(b, (&self.rules, None), color, mv.into())?;
        self.given = None;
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
        let removed = self.history.play::<B, false>(b, (&self.rules, None), color, mv)?;
        self.given = None;
        Ok(removed)
    }

    /// Takes the last move back and returns it, if there is one.
    #[inline]
    pub fn undo(&mut self) -> Option<(Color, Move)> {
        self.history.undo().inspect(|_| self.given = None)
    }

    /// A copy of the game as it stood after this many moves, or `None` if it has fewer. It is the turn of the
    /// player who moved next.
    ///
    /// Unlike an entry of [`positions`](Self::positions) it has its history, so its
    /// [`legal_moves`](Self::legal_moves) are right under superko and in the encore.
    #[must_use]
    pub fn at(&self, moves: usize) -> Option<Self> {
        let later = self.moves().get(moves..)?;
        let mut game = self.clone();
        later.iter().for_each(|_| _ = game.undo());
        if let Some(&(player, _)) = later.first().filter(|next| next.0 != game.position().to_move())
        {
            game.set_to_move(player);
        }
        Some(game)
    }

    /// [`Position::check`], under the ko rule.
    ///
    /// # Errors
    ///
    /// The rule that the move breaks.
    #[inline]
    pub fn check(&self, mv: impl Into<Move>) -> Result<(), MoveError> {
        self.check_with(AnyBackend::detect(), mv)
    }

    /// [`check`](Self::check) on back end `b`.
    ///
    /// # Errors
    ///
    /// As for [`check`](Self::check).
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

    /// How the last move ended the game, if it did. A further move reopens the game.
    #[inline]
    #[must_use]
    pub fn ending(&self) -> Option<Ending> {
        self.history.endings().next().flatten()
    }

    /// The [`ending`](Self::ending) after this many moves.
    pub(crate) fn ending_at(&self, moves: usize) -> Option<Ending> {
        self.history.ending_at(moves)
    }

    /// 0, or in the [encore](Rules::encore) 1 or 2. Passes that would end the game open the next phase.
    ///
    /// Each phase forgets the positions of the phases before it. Phases 1 and 2 have their own ko rule:
    ///
    /// - A stone that captures a ko is *blocked*. A move that would retake the ko is a *pass for ko*: it
    ///   lifts the block and changes no stone.
    /// - A move on a lone blocked enemy stone in atari is a pass for ko too, so an occupied point can be legal.
    /// - A pass for ko does not count as a pass. [`is_pass_for_ko`](Self::is_pass_for_ko) finds them among
    ///   the moves.
    /// - A player may capture a ko only once on the same point of the same board. Another try is
    ///   [`MoveError::Ko`].
    /// - All three [endings](Ending) apply, and two positions are equal only if the same stones are blocked.
    ///
    /// ```
    /// use rowbits::go::{Game, Move, Position, Rules, Size};
    ///
    /// let mut game = Game::with_rules(Position::new(Size::S9), Rules::JAPANESE.with_encore(true));
    /// for phase in [0, 1, 1, 2, 2, 2] {
    ///     assert_eq!(game.ending(), None);
    ///     game.play(Move::Pass)?;
    ///     assert_eq!(game.phase(), phase);
    /// }
    /// assert_eq!((game.ending().is_some(), game.score()), (true, -6.5));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    #[must_use]
    pub fn phase(&self) -> u8 {
        self.history.phases.phase()
    }

    /// Whether the move with this index in [`moves`](Self::moves) was a [pass for ko](Self::phase).
    #[must_use]
    pub fn is_pass_for_ko(&self, index: usize) -> bool {
        let later = self.moves().len().checked_sub(index.saturating_add(1));
        later.is_some_and(|age| self.history.phases.was_pass_for_ko(age))
    }

    pub(crate) const fn phases(&self) -> &Phases {
        &self.history.phases
    }

    /// Black's lead by the game's rules as the board stands, when nobody agrees on anything. Batches,
    /// searches and self-play end on this. For a game between people, use [`count`](Self::count).
    ///
    /// Under Tromp-Taylor rules every stone lives. Under the others a stone is dead only inside the
    /// other side's [pass-alive](Position::pass_alive) territory.
    ///
    /// ```
    /// use rowbits::go::{Game, Rules};
    ///
    /// let board = ". X . X O .\nX X X X X X".parse()?;
    /// assert_eq!(Game::with_rules(board, Rules::TROMP_TAYLOR).score(), 10.0 - 1.0 - 7.5);
    /// assert_eq!(Game::with_rules(board, Rules::CHINESE).score(), 12.0 - 7.5);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Territory scoring
    ///
    /// This is KataGo's territory score. It counts as area scoring does, but charges for stones:
    ///
    /// - Each stone that was set up or played before [phase](Self::phase) 2 costs its side a point,
    ///   whether or not it was captured.
    /// - A side earns a point for each point of its groups that are not in seki. Without a tax it also
    ///   earns the points that it surrounds in seki.
    /// - Any other stone earns its side a point. In phase 2 it does so only if that colour had the
    ///   point when the phase began.
    #[must_use]
    pub fn score(&self) -> f32 {
        self.score_with(AnyBackend::detect())
    }

    /// [`score`](Self::score) on back end `b`.
    #[must_use]
    pub fn score_with<B: Backend>(&self, b: B) -> f32 {
        self.referee().standing().score(Sealed::erased(b))
    }

    #[inline(always)]
    pub(crate) const fn referee(&self) -> Referee<'_> {
        Referee::new(self, &self.rules, None)
    }
}
