use super::{Board, Move, MoveError, SetupError, Square, SquareSet};
use crate::{AnyBackend, Backend, Color, Symmetry};

/// A [`Board`] and whose turn it is. It prints as a diagram and parses from one.
///
/// ```
/// use rowbits::{Color, othello::Position};
///
/// let mut position = Position::START;
/// for name in ["e6", "f4", "e3", "f6", "g5", "d6", "e7", "f5", "c5"] {
///     position.play(name.parse::<rowbits::othello::Move>()?)?;
/// }
/// assert!(position.is_over() && position.discs(Color::White).is_empty());
/// assert_eq!(position.final_score(), 64);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    board: Board,
    to_move: Color,
}

impl Position {
    /// The start of a game.
    pub const START: Self = Self::from_board(Board::START, Color::Black);

    /// The position in which the board's own discs are `to_move`'s.
    #[inline]
    #[must_use]
    pub const fn from_board(board: Board, to_move: Color) -> Self {
        Self { board, to_move }
    }

    /// A position with these discs, unless the sets overlap.
    ///
    /// # Errors
    ///
    /// If both sets have the same square.
    pub fn from_discs(
        black: SquareSet,
        white: SquareSet,
        to_move: Color,
    ) -> Result<Self, SetupError> {
        let mut position = Self::from_board(Board::new(black.0, white.0)?, Color::Black);
        position.set_to_move(to_move);
        Ok(position)
    }

    /// The discs from the side of the player to move, and the queries on them.
    #[inline]
    #[must_use]
    pub const fn board(&self) -> Board {
        self.board
    }

    /// Whose turn it is. That player may have to pass.
    #[inline]
    #[must_use]
    pub const fn to_move(&self) -> Color {
        self.to_move
    }

    /// Gives the turn to `color`.
    #[inline]
    pub fn set_to_move(&mut self, color: Color) {
        *self = Self { board: self.board_for(color), to_move: color };
    }

    /// One colour's discs.
    #[inline]
    #[must_use]
    pub fn discs(&self, color: Color) -> SquareSet {
        self.board_for(color).own()
    }

    /// The colour of the disc on a square, if there is one.
    #[inline]
    #[must_use]
    pub fn get(&self, square: Square) -> Option<Color> {
        Color::ALL.into_iter().find(|&color| self.discs(color).contains(square))
    }

    /// See [`Board::legal_moves`].
    #[inline]
    #[must_use]
    pub fn legal_moves(&self) -> SquareSet {
        self.board.legal_moves()
    }

    /// [`legal_moves`](Self::legal_moves) on back end `b`.
    #[inline(always)]
    #[must_use]
    pub fn legal_moves_with<B: Backend>(&self, b: B) -> SquareSet {
        self.board.legal_moves_with(b)
    }

    /// See [`Board::play`].
    ///
    /// # Errors
    ///
    /// As [`Board::play`].
    #[inline]
    pub fn play(&mut self, mv: impl Into<Move>) -> Result<SquareSet, MoveError> {
        self.play_with(AnyBackend::detect(), mv)
    }

    /// [`play`](Self::play) on back end `b`.
    #[inline(always)]
    pub fn play_with<B: Backend>(
        &mut self,
        b: B,
        mv: impl Into<Move>,
    ) -> Result<SquareSet, MoveError> {
        let flips = self.board.play_with(b, mv)?;
        self.to_move = self.to_move.opponent();
        Ok(flips)
    }

    /// See [`Board::play_unchecked`].
    #[inline]
    pub fn play_unchecked(&mut self, mv: impl Into<Move>) -> SquareSet {
        self.play_unchecked_with(AnyBackend::detect(), mv)
    }

    /// [`play_unchecked`](Self::play_unchecked) on back end `b`.
    #[inline(always)]
    pub fn play_unchecked_with<B: Backend>(&mut self, b: B, mv: impl Into<Move>) -> SquareSet {
        self.to_move = self.to_move.opponent();
        self.board.play_unchecked_with(b, mv)
    }

    /// See [`Board::check`].
    ///
    /// # Errors
    ///
    /// As [`Board::check`].
    #[inline]
    pub fn check(&self, mv: impl Into<Move>) -> Result<(), MoveError> {
        self.board.check(mv)
    }

    /// [`check`](Self::check) on back end `b`.
    #[inline(always)]
    pub fn check_with<B: Backend>(&self, b: B, mv: impl Into<Move>) -> Result<(), MoveError> {
        self.board.check_with(b, mv)
    }

    /// See [`Board::undo`].
    #[inline]
    pub fn undo(&mut self, mv: impl Into<Move>, flips: SquareSet) {
        self.to_move = self.to_move.opponent();
        self.board.undo(mv, flips);
    }

    /// See [`Board::pass`].
    #[inline]
    pub fn pass(&mut self) {
        self.set_to_move(self.to_move.opponent());
    }

    /// Whether neither player has a move.
    #[inline]
    #[must_use]
    pub fn is_over(&self) -> bool {
        self.board.is_over()
    }

    /// [`is_over`](Self::is_over) on back end `b`.
    #[inline(always)]
    #[must_use]
    pub fn is_over_with<B: Backend>(&self, b: B) -> bool {
        self.board.is_over_with(b)
    }

    /// Black's margin if the game ends here: the winner gets the empty squares.
    #[inline]
    #[must_use]
    pub fn final_score(&self) -> i32 {
        self.board_for(Color::Black).final_score()
    }

    /// Black's discs minus White's.
    #[inline]
    #[must_use]
    pub fn disc_difference(&self) -> i32 {
        self.board_for(Color::Black).disc_difference()
    }

    /// The position's image under a symmetry.
    #[inline]
    #[must_use]
    pub const fn transformed(&self, symmetry: Symmetry) -> Self {
        Self { board: self.board.transformed(symmetry), to_move: self.to_move }
    }

    /// The position with the players exchanged: discs and turn. Its board is the same.
    #[inline]
    #[must_use]
    pub const fn colors_reversed(&self) -> Self {
        Self { board: self.board, to_move: self.to_move.opponent() }
    }

    /// See [`Board::canonical`].
    #[must_use]
    pub fn canonical(&self) -> (Self, Symmetry) {
        let (board, symmetry) = self.board.canonical();
        (Self { board, ..*self }, symmetry)
    }

    /// The [board's key](Board::key), with every bit inverted if White is to move.
    #[inline]
    #[must_use]
    pub const fn key(&self) -> u64 {
        self.board.key() ^ (self.to_move as u64).wrapping_neg()
    }

    /// The [`key`](Self::key) of the [canonical](Self::canonical) image.
    #[must_use]
    pub fn canonical_key(&self) -> u64 {
        self.canonical().0.key()
    }

    #[inline(always)]
    fn board_for(&self, color: Color) -> Board {
        if color == self.to_move { self.board } else { self.board.passed() }
    }
}
