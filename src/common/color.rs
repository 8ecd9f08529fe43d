use core::{fmt, ops::Not, str::FromStr};

use crate::common::error::error_messages;

/// A player, in either game. Black moves first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Color {
    /// Drawn as `X`.
    Black,
    /// Drawn as `O`.
    White,
}

impl Color {
    /// Black, then White.
    pub const ALL: [Self; 2] = [Self::Black, Self::White];

    /// The other player.
    #[inline]
    #[must_use]
    pub const fn opponent(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }

    /// How a cell is drawn.
    pub(crate) const fn symbol(cell: Option<Self>) -> char {
        match cell {
            Some(Self::Black) => 'X',
            Some(Self::White) => 'O',
            None => '.',
        }
    }
}

/// The [opponent](Color::opponent).
impl Not for Color {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        self.opponent()
    }
}

/// Writes `black` or `white`.
impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Black => "black",
            Self::White => "white",
        })
    }
}

/// Reads `black`, `white`, `b` or `w`, in either case, as GTP writes them.
impl FromStr for Color {
    type Err = ParseColorError;

    fn from_str(name: &str) -> Result<Self, ParseColorError> {
        let is_one_of =
            |names: [&str; 2]| names.iter().any(|known| name.eq_ignore_ascii_case(known));
        match (is_one_of(["b", "black"]), is_one_of(["w", "white"])) {
            (true, _) => Ok(Self::Black),
            (_, true) => Ok(Self::White),
            _ => Err(ParseColorError),
        }
    }
}

/// Text is not the name of a colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParseColorError;

error_messages! { ParseColorError:
    _ => "expected black or white";
}
