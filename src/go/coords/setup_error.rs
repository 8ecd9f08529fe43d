use core::fmt;

use super::{Point, Size};
use crate::LengthError;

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

impl fmt::Display for SetupError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::OffBoard(at, size) => write!(f, "{at:?} is off the {size} board"),
            Self::Overlap(at, size) => write!(f, "{} has more than one content", size.name(at)),
            Self::Unassigned(at, size) => write!(f, "{} is in no plane", size.name(at)),
            Self::NoLiberties(at, size) => {
                write!(f, "the chain at {} has no liberties", size.name(at))
            }
            Self::NotAKo(at, size) => {
                write!(f, "{} is not a ko for the player to move", size.name(at))
            }
            Self::StrayBits => f.write_str("a row has bits outside the board"),
            Self::TooWide => f.write_str("the packing with buffer bits holds 19 columns at most"),
            Self::Length(error) => error.fmt(f),
        }
    }
}

impl core::error::Error for SetupError {}
