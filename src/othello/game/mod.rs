//! A game with its history and its result.

mod outcome;
mod packed;

pub(crate) use outcome::Stated;
pub use outcome::{Margin, Outcome};
pub use packed::UnpackGameError;

use alloc::{vec, vec::Vec};

use super::{Move, MoveError, Position, SquareSet};

/// A line of play from a starting position, with undo and a result. A forced pass is a move of its own.
///
/// Two games are equal if they have the same start and moves, whatever results they were given.
///
/// ```
/// use rowbits::othello::{Game, Position, Square};
///
/// let mut game = Game::new();
/// for name in ["e6", "f4", "e3", "f6", "g5", "d6", "e7", "f5", "c5"] {
///     game.play(name.parse::<Square>()?)?;
/// }
/// assert_eq!(game.outcome().unwrap().winner(), Some(rowbits::Color::Black));
/// assert_eq!(*game.at(0).unwrap().position(), Position::START);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Eq)]
pub struct Game {
    /// One more than the moves.
    positions: Vec<Position>,
    moves: Vec<Move>,
    pub(crate) stated: Stated,
}

impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        self.positions[0] == other.positions[0] && self.moves == other.moves
    }
}

impl Default for Game {
    fn default() -> Self {
        Self::new()
    }
}

impl Game {
    /// A game at the usual start.
    #[must_use]
    pub fn new() -> Self {
        Self::starting_at(Position::START)
    }

    /// A game without moves.
    #[must_use]
    pub fn starting_at(start: Position) -> Self {
        Self { positions: vec![start], moves: Vec::new(), stated: Stated::NOTHING }
    }

    /// The game of `moves` from `start`, passes included.
    ///
    /// # Errors
    ///
    /// The rule that the first illegal move breaks.
    pub fn from_moves(
        start: Position,
        moves: impl IntoIterator<Item = Move>,
    ) -> Result<Self, MoveError> {
        const USUAL_MOVES: usize = 64;
        let mut game = Self::starting_at(start);
        game.positions.reserve_exact(USUAL_MOVES);
        game.moves.reserve_exact(USUAL_MOVES);
        moves.into_iter().try_for_each(|mv| game.play(mv).map(drop))?;
        Ok(game)
    }

    /// The current position.
    #[inline]
    #[must_use]
    pub fn position(&self) -> &Position {
        &self.positions[self.moves.len()]
    }

    /// The starting position, then the one after each move.
    #[inline]
    #[must_use]
    pub fn positions(&self) -> &[Position] {
        &self.positions
    }

    /// The moves so far, with the passes.
    #[inline]
    #[must_use]
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// [`Position::play`], which returns the flipped discs.
    ///
    /// # Errors
    ///
    /// The rule that the move breaks. A refused move changes nothing.
    #[inline]
    pub fn play(&mut self, mv: impl Into<Move>) -> Result<SquareSet, MoveError> {
        let (mv, mut position) = (mv.into(), *self.position());
        let flipped = position.play(mv)?;
        self.positions.push(position);
        self.moves.push(mv);
        self.stated = Stated::NOTHING;
        Ok(flipped)
    }

    /// Takes the last move back and returns it, if there is one.
    #[inline]
    pub fn undo(&mut self) -> Option<Move> {
        let last = self.moves.pop()?;
        self.positions.pop();
        self.stated = Stated::NOTHING;
        Some(last)
    }

    /// A copy of the game as it stood after this many moves, or `None` if it has fewer.
    #[must_use]
    pub fn at(&self, moves: usize) -> Option<Self> {
        let stated = if moves == self.moves.len() { self.stated } else { Stated::NOTHING };
        let played = self.moves.get(..moves)?.into();
        Some(Self { positions: self.positions[..=moves].into(), moves: played, stated })
    }

    /// Who won and by what, or `None` while the game goes on.
    ///
    /// A resignation, a loss on time or an agreement decides. Otherwise the board does if the game is over,
    /// and then any other result that the game was given. A given result holds until a move is played or undone.
    #[must_use]
    pub fn outcome(&self) -> Option<Outcome> {
        self.stated.outcome(self.position())
    }

    /// Gives the game a result that its moves do not show, such as a resignation, or takes it away.
    ///
    /// A win by a number of discs that no board can give names only the winner.
    pub fn set_outcome(&mut self, outcome: Option<Outcome>) {
        self.stated = Stated::of(outcome);
    }

    /// Whether the game is over, and nothing but its last board has decided it.
    #[cfg(feature = "train")]
    pub(crate) fn is_counted(&self) -> bool {
        self.position().is_over() && !self.stated.outranks_board()
    }
}
