//! A game's result, from its text.

use core::fmt;

use crate::Color;
use crate::go::{Ending, Game, Scoring};

/// How a game ended, as its record says. It prints as the text of `RE`.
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
    /// The result of a game that has ended, unless its rules count territory without the
    /// encore, which needs the players to agree on the dead stones. It counts the board as it stands.
    #[must_use]
    pub fn of_game(game: &Game) -> Option<Self> {
        match game.ending()? {
            Ending::NoResult => Some(Self::Void),
            _ => {
                let is_settled = game.rules().scoring() == Scoring::Area || game.rules().encore();
                is_settled.then(|| Self::of_lead(game.score()))
            }
        }
    }

    /// The result of a count that gives Black this lead, with the margin to four decimal places.
    #[must_use]
    pub fn of_lead(lead: f32) -> Self {
        // Unrounded, ten points less a komi of 6.1 would be 3.9000000953674316.
        let margin = Margin::Points((f64::from(lead.abs()) * 1e4).round() / 1e4);
        match lead {
            0.0 => Self::Draw,
            0.0.. => Self::Win(Color::Black, margin),
            ..0.0 => Self::Win(Color::White, margin),
            _ => Self::Void,
        }
    }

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

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self::Win(winner, margin) = *self else {
            return f.write_str(if *self == Self::Draw { "0" } else { "Void" });
        };
        f.write_str(["B+", "W+"][winner as usize])?;
        match margin {
            Margin::Points(points) => write!(f, "{points}"),
            Margin::Resignation => f.write_str("R"),
            Margin::Time => f.write_str("T"),
            Margin::Forfeit => f.write_str("F"),
            Margin::Unknown => Ok(()),
        }
    }
}

/// A finite number, with a decimal point or a decimal comma.
pub(super) fn decimal(text: &str) -> Option<f64> {
    text.trim().replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
}
