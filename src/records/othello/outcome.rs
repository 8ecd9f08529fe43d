//! Who won a game, and by what.

use crate::Color;

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// This player won.
    Win(Color, Margin),
    /// Neither did.
    Draw,
}

/// By what a game was won.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Margin {
    /// The winner's lead.
    Discs(u32),
    /// GGF's `:r`.
    Resignation,
    /// GGF's `:t`.
    Time,
    /// GGF's `:s`.
    Agreement,
    /// The record names only the winner, as `1-0` does.
    Unknown,
}

impl Outcome {
    /// The player who won, if one did.
    #[must_use]
    pub const fn winner(self) -> Option<Color> {
        match self {
            Self::Win(color, _) => Some(color),
            Self::Draw => None,
        }
    }

    /// A win by `margin` for the player whom the sign of Black's lead favours.
    pub(super) fn by_sign(lead: f64, margin: Margin) -> Self {
        if lead == 0.0 {
            return Self::Draw;
        }
        Self::Win(if lead > 0.0 { Color::Black } else { Color::White }, margin)
    }
}
