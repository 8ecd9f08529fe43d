//! A game's result, from its text.

use crate::Color;

/// How a game ended, as its record says.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Outcome {
    /// This player won.
    Win(Color, Margin),
    /// `0`, `Draw` or `Jigo`.
    Draw,
    /// `Void`: no result, or play was suspended.
    Void,
}

/// By what a game was won.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Margin {
    /// The number as written, as in `B+2.5`.
    Points(f64),
    /// `B+R` or `B+Resign`.
    Resignation,
    /// `B+T` or `B+Time`.
    Time,
    /// `B+F` or `B+Forfeit`.
    Forfeit,
    /// `B+` alone, or with other words.
    Unknown,
}

impl Outcome {
    /// The player who won, if one did.
    #[must_use]
    pub const fn winner(self) -> Option<Color> {
        match self {
            Self::Win(color, _) => Some(color),
            Self::Draw | Self::Void => None,
        }
    }

    pub(super) fn read(result: &str) -> Option<Self> {
        let result = result.trim().to_ascii_lowercase();
        let Some((winner, margin)) = result.split_once('+') else {
            return match &*result {
                "0" | "draw" | "jigo" => Some(Self::Draw),
                "void" => Some(Self::Void),
                _ => None,
            };
        };
        let winner = match winner.trim() {
            "b" | "black" => Color::Black,
            "w" | "white" => Color::White,
            _ => return None,
        };
        let margin = match margin.split_whitespace().next().unwrap_or("").trim_end_matches('.') {
            "r" | "res" | "resign" | "resignation" => Margin::Resignation,
            "t" | "time" | "timeout" => Margin::Time,
            "f" | "forfeit" => Margin::Forfeit,
            // `B+3 1/4` counts stones, not points.
            _ if margin.contains('/') => Margin::Unknown,
            word => decimal(word).filter(|&n| n >= 0.0).map_or(Margin::Unknown, Margin::Points),
        };
        Some(Self::Win(winner, margin))
    }
}

/// A finite number, with a decimal point or a decimal comma.
pub(super) fn decimal(text: &str) -> Option<f64> {
    text.trim().replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
}
