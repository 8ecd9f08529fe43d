//! What a position holds, and its setup. Moves are in `play.rs`.

pub(crate) mod diagram;
mod legal;
mod move_classes;
mod packed;
mod patterns;
mod play;
mod score;
mod territory;
pub(crate) mod zobrist;

pub use diagram::DiagramError;
pub use move_classes::MoveClasses;
pub use packed::{Packed, UnpackError};
pub use play::MoveError;
pub use score::{Compensation, ScoreError};

use crate::go::{Board, Point, PointSet, SetupError, Size};
use crate::{Color, Symmetry};

/// A board with the player to move, the ko ban, prisoners and a hash: what a search copies.
///
/// It is `Copy`, at most 256 bytes, and never allocates. Every chain has a liberty. It enforces
/// simple ko; superko needs the history of a [`Game`](crate::go::Game).
///
/// ```
/// use rowbits::go::{MoveError, Position};
///
/// let mut position: Position = "
///     . X O .
///     X O . O
///     . X O ."
///     .parse()?;
/// let size = position.size();
/// let captured = position.play(size.parse_point("C2")?)?;
/// assert_eq!(captured.len(), 1);
/// assert_eq!(position.play(size.parse_point("B2")?), Err(MoveError::Ko));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub(crate) board: Board,
    pub(crate) hash: u64,
    pub(crate) prisoners: [u32; 2],
    pub(crate) ko: Option<Point>,
    pub(crate) to_move: Color,
    pub(crate) passes: u8,
    pub(crate) suicide: bool,
}

const _: () = assert!(size_of::<Position>() <= 256);

impl Position {
    /// An empty board with Black to move and suicide forbidden.
    #[must_use]
    pub const fn new(size: Size) -> Self {
        Self {
            board: Board::new(size),
            hash: 0,
            prisoners: [0; 2],
            ko: None,
            to_move: Color::Black,
            passes: 0,
            suicide: false,
        }
    }

    /// A position with these stones, unless a chain has no liberty.
    ///
    /// # Errors
    ///
    /// If a chain has no liberty.
    pub fn from_board(board: Board, to_move: Color) -> Result<Self, SetupError> {
        let breathing = board.empty().dilated(board.size);
        let [black, white] = board.stones.map(|stones| stones - stones.flood(&breathing));
        match (black | white).top_left() {
            Some(point) => Err(SetupError::NoLiberties(point, board.size)),
            None => Ok(Self { board, hash: zobrist::of(&board), to_move, ..Self::new(board.size) }),
        }
    }

    /// The stones, and the queries that need no rules.
    #[inline]
    #[must_use]
    pub const fn board(&self) -> &Board {
        &self.board
    }

    /// The width and height.
    #[inline]
    #[must_use]
    pub const fn size(&self) -> Size {
        self.board.size
    }

    /// Whose turn it is.
    #[inline]
    #[must_use]
    pub const fn to_move(&self) -> Color {
        self.to_move
    }

    /// Gives the turn to `color`. A ko ban binds only the player it arose for, so a change lifts it.
    #[inline]
    pub fn set_to_move(&mut self, color: Color) {
        self.ko = self.ko_for(color);
        self.to_move = color;
    }

    /// The point that simple ko forbids to the player to move.
    #[inline]
    #[must_use]
    pub const fn ko(&self) -> Option<Point> {
        self.ko
    }

    /// Sets or lifts the ko ban. A move on the point must be a ko capture for the player to move.
    ///
    /// # Errors
    ///
    /// If no capture can have left that ban.
    pub fn set_ko(&mut self, ko: Option<Point>) -> Result<(), SetupError> {
        if let Some(point) = ko {
            let mut after = Self { ko: None, ..*self };
            if after.play(point).is_err() || after.ko.is_none() {
                return Err(SetupError::NotAKo(point, self.size()));
            }
        }
        self.ko = ko;
        Ok(())
    }

    /// The number of stones that `color` has taken, the opponent's suicides included.
    #[inline]
    #[must_use]
    pub const fn prisoners(&self, color: Color) -> u32 {
        self.prisoners[color as usize]
    }

    /// Sets the number of stones that `color` has taken.
    #[inline]
    pub const fn set_prisoners(&mut self, color: Color, count: u32) {
        self.prisoners[color as usize] = count;
    }

    /// Whether a chain of two or more stones may remove itself. One stone alone never may.
    #[inline]
    #[must_use]
    pub const fn allows_suicide(&self) -> bool {
        self.suicide
    }

    /// Sets the [suicide rule](Self::allows_suicide), for this position and those played from it.
    #[inline]
    pub const fn set_suicide(&mut self, allowed: bool) {
        self.suicide = allowed;
    }

    /// How many of the last moves were passes: 0, 1, or 2 for two or more.
    #[inline]
    #[must_use]
    pub const fn passes(&self) -> u32 {
        self.passes as u32
    }

    /// Whether the last two moves were passes. Play may still resume.
    #[inline]
    #[must_use]
    pub const fn is_over(&self) -> bool {
        self.passes >= 2
    }

    /// The position's image. A transposing symmetry swaps width and height.
    #[must_use]
    pub fn transformed(&self, symmetry: Symmetry) -> Self {
        let board = self.board.transformed(symmetry);
        let ko = self.ko.and_then(|ko| self.size().transform_point(ko, symmetry));
        Self { board, hash: zobrist::of(&board), ko, ..*self }
    }

    /// The position with the players exchanged: stones, prisoners and turn.
    #[must_use]
    pub fn colors_reversed(&self) -> Self {
        let (board, to_move) = (self.board.colors_reversed(), self.to_move.opponent());
        let prisoners = [self.prisoners[1], self.prisoners[0]];
        Self { board, hash: zobrist::of(&board), prisoners, to_move, ..*self }
    }

    #[inline(always)]
    pub(crate) fn ko_for(&self, color: Color) -> Option<Point> {
        self.ko.filter(|_| color == self.to_move)
    }

    /// The point banned to `color`, as a set.
    #[inline(always)]
    pub(crate) fn banned(&self, color: Color) -> PointSet {
        self.ko_for(color).map_or(PointSet::EMPTY, PointSet::from)
    }
}
