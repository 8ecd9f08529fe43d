//! The plain values in which a game describes itself to the search.

use crate::Color;
use crate::network::outputs::Shape;

/// What the trees' layout depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Form {
    pub(crate) games: usize,
    pub(crate) shape: Shape,
    /// The width and the height.
    pub(crate) board: (usize, usize),
    /// The words that the game would like to keep in each node, as its memo.
    pub(crate) memo_words: usize,
}

/// Where a game stands, as far as draws and temperatures depend on it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Moment {
    /// How often its place in the batch has begun another game.
    pub(crate) restarts: u64,
    pub(crate) move_number: usize,
    /// The position's hash.
    pub(crate) key: u64,
}

/// What a position is worth to the player to move.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Worth {
    /// From -1 for a loss to 1 for a win.
    pub(crate) value: f32,
    /// The lead in points or discs.
    pub(crate) score: f32,
}

impl core::ops::Neg for Worth {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self { value: -self.value, score: -self.score }
    }
}

/// How a game of self-play has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GameResult {
    /// Black has won.
    BlackWins,
    /// White has won.
    WhiteWins,
    /// The count is level.
    Draw,
    /// The rules give no result, as after a triple ko.
    NoResult,
}

impl GameResult {
    /// 1 if Black has won, -1 if White has, 0 for a draw, and none without a result.
    #[must_use]
    pub const fn for_black(self) -> Option<i8> {
        match self {
            Self::BlackWins => Some(1),
            Self::WhiteWins => Some(-1),
            Self::Draw => Some(0),
            Self::NoResult => None,
        }
    }

    /// From what [`for_black`](Self::for_black) gives, or any number with the sign of Black's lead.
    #[must_use]
    pub const fn from_blacks(blacks: Option<i8>) -> Self {
        match blacks {
            Some(sign) => Self::of_sign(sign as i32),
            None => Self::NoResult,
        }
    }

    pub(crate) const fn won_by(winner: Color) -> Self {
        [Self::BlackWins, Self::WhiteWins][winner as usize]
    }

    /// The results by their codes in stored forms, which are their places in the enum.
    pub(crate) const BY_CODE: [Self; 4] =
        [Self::BlackWins, Self::WhiteWins, Self::Draw, Self::NoResult];

    /// From any number with the sign of Black's lead.
    pub(crate) const fn of_sign(blacks: i32) -> Self {
        match blacks {
            1.. => Self::BlackWins,
            0 => Self::Draw,
            _ => Self::WhiteWins,
        }
    }
}
