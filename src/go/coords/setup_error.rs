use super::{Point, Size};
use crate::LengthError;
use crate::common::error::error_messages;

/// Why sets, rows or stones do not make a board or a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SetupError {
    /// The point is off a board of this size.
    OffBoard(Point, Size),
    /// The point is in more than one set or plane.
    Overlap(Point, Size),
    /// The point is in none of the three planes.
    Unassigned(Point, Size),
    /// The chain on this point has no liberty.
    NoLiberties(Point, Size),
    /// No capture can have left a ko ban here for the player to move.
    NotAKo(Point, Size),
    /// A row has a bit that stands for no point of the board.
    StrayBits,
    /// The packing with buffer bits holds 19 columns at most.
    TooWide,
    /// The number of rows is not the board's height.
    Length(LengthError),
}

impl From<LengthError> for SetupError {
    fn from(error: LengthError) -> Self {
        Self::Length(error)
    }
}

error_messages! { SetupError:
    Self::OffBoard(at, size) => "{at:?} is off the {size} board";
    Self::Overlap(at, size) => "{} has more than one content", size.name(at);
    Self::Unassigned(at, size) => "{} is in no plane", size.name(at);
    Self::NoLiberties(at, size) => "the chain at {} has no liberties", size.name(at);
    Self::NotAKo(at, size) => "{} is not a ko for the player to move", size.name(at);
    Self::StrayBits => "a row has bits outside the board";
    Self::TooWide => "the packing with buffer bits holds 19 columns at most";
    Self::Length(error) => "{error}";
}
