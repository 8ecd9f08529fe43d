use super::history::History;
use super::{Ending, Game, Referee};
use crate::go::{Move, MoveError, PointSet, Position, Rules};
use crate::simd::Sealed;
use crate::{AnyBackend, Backend, Color};

/// How many of the game's positions a branch starts with: as many as the encoders read.
const RECENT: usize = 8;

/// One search thread's moves on top of a shared [`Game`].
///
/// Making it allocates about 270 bytes for each move of its depth, and as much again if it plays
/// an encore. Its moves allocate nothing. To keep that memory while the game moves on,
/// [`detach`](Self::detach) it.
///
/// ```
/// use rowbits::go::{Game, Position, Rules, Size};
///
/// let game = Game::with_rules(Position::new(Size::S9), Rules::AGA);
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
    rules: Rules,
    history: History,
    max_depth: usize,
    /// Whether it has the encore even if its game does not.
    adds_encore: bool,
}

/// A [`Branch`] that has let go of its game, and kept its memory for the next search.
///
/// ```
/// use rowbits::go::{Game, Move, Position, Rules, Size};
///
/// let mut game = Game::with_rules(Position::new(Size::S9), Rules::CHINESE);
/// let mut spare = game.branch(100).detach();
/// for _ in 0..10 {
///     let branch = spare.rebase(&game);
///     let chosen = branch.legal_moves().first().map_or(Move::Pass, Move::Play);
///     spare = branch.detach();
///     game.play(chosen)?;
/// }
/// # Ok::<(), rowbits::go::MoveError>(())
/// ```
#[derive(Debug)]
pub struct DetachedBranch {
    history: History,
    max_depth: usize,
    adds_encore: bool,
}

impl DetachedBranch {
    fn new(max_depth: u16, adds_encore: bool) -> Self {
        let max_depth = usize::from(max_depth);
        Self { history: History::with_room(RECENT + max_depth), max_depth, adds_encore }
    }

    /// A branch without moves at the current position of any game, under that game's rules. It has
    /// the depth that it had, and the [encore](Game::branch_with_encore) if it was made with it.
    ///
    /// It allocates only to hold a longer encore than it has had room for.
    #[must_use]
    pub fn rebase(self, game: &Game) -> Branch<'_> {
        let Self { mut history, max_depth, adds_encore } = self;
        let rules = game.rules.with_encore(adds_encore || game.rules.encore());
        history.rebase(&game.history, RECENT);
        history.reserve_branch(&game.history, rules, RECENT, max_depth);
        Branch { game, rules, history, max_depth, adds_encore }
    }
}

/// The copy has room for the same depth, so playing on it does not allocate either.
/// `clone_from` allocates only if it lacks that room.
impl Clone for Branch<'_> {
    fn clone(&self) -> Self {
        let mut copy = Self { history: self.history.clone(), ..*self };
        copy.make_room();
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        self.history.clone_from(&source.history);
        (self.game, self.rules) = (source.game, source.rules);
        (self.max_depth, self.adds_encore) = (source.max_depth, source.adds_encore);
        self.make_room();
    }
}

impl Game {
    /// A branch from the current position, with room for `max_depth` moves.
    #[must_use]
    pub fn branch(&self, max_depth: u16) -> Branch<'_> {
        DetachedBranch::new(max_depth, false).rebase(self)
    }

    /// A [`branch`](Self::branch) with the [encore](Rules::encore) on, whether or not the game has
    /// it. KataGo searches like this in games that two passes end.
    #[must_use]
    pub fn branch_with_encore(&self, max_depth: u16) -> Branch<'_> {
        DetachedBranch::new(max_depth, true).rebase(self)
    }
}

impl Branch<'_> {
    /// Ends the borrow of the game, so that it can move.
    #[must_use]
    pub fn detach(self) -> DetachedBranch {
        let Self { history, max_depth, adds_encore, .. } = self;
        DetachedBranch { history, max_depth, adds_encore }
    }

    fn make_room(&mut self) {
        self.history.reserve_branch(&self.game.history, self.rules, RECENT, self.max_depth);
    }

    /// The game's rules, and the encore if the branch was made with it.
    pub const fn rules(&self) -> Rules {
        self.rules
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
        self.history.moves()
    }

    /// [`Game::play`], unless the branch is full.
    ///
    /// # Errors
    ///
    /// The rule that the move breaks, or [`MoveError::BranchFull`]. A refused move changes nothing.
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

    /// [`Game::play_as`], unless the branch is full.
    ///
    /// # Errors
    ///
    /// The rule that the move breaks, or [`MoveError::BranchFull`]. A refused move changes nothing.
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
        if self.moves().len() == self.max_depth {
            return Err(MoveError::BranchFull);
        }
        let past = (&self.rules, Some(&self.game.history));
        self.history.play::<B, true>(b, past, color, mv.into())
    }

    /// Takes the branch's last move back and returns it, if there is one.
    #[inline]
    pub fn undo(&mut self) -> Option<(Color, Move)> {
        self.history.undo()
    }

    /// Takes all of the branch's moves back.
    #[inline]
    pub fn clear(&mut self) {
        while self.undo().is_some() {}
    }

    /// See [`Game::check`]. It judges the move, not the room that the branch has left.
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

    /// See [`Game::ending`].
    #[inline]
    #[must_use]
    pub fn ending(&self) -> Option<Ending> {
        self.history.endings().next().flatten()
    }

    /// See [`Game::phase`].
    #[inline]
    #[must_use]
    pub fn phase(&self) -> u8 {
        self.history.phases.phase()
    }

    /// See [`Game::score`].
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
        Referee::new(self.game, &self.rules, Some(&self.history))
    }
}
