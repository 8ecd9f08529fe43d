//! Who won a game.

use core::fmt;

use super::{Ending, Game};
use crate::Color;
use crate::common::names::names;

/// A game's result. It prints as the text of SGF's `RE`, such as `B+2.5` or `W+R`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Outcome {
    /// This player won.
    Win(Color, Margin),
    /// Both have the same number of points.
    Draw,
    /// There is no result, as after a triple ko, or play was suspended.
    Void,
}

/// By what a game was won.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Margin {
    /// This many points, after komi.
    Points(f64),
    /// The loser resigned.
    Resignation,
    /// The loser ran out of time.
    Time,
    /// The loser forfeited the game.
    Forfeit,
    /// The record names only the winner.
    Unknown,
}

/// How an [`Outcome`] came about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// The board was counted, to a win or a draw.
    Count,
    /// The loser resigned.
    Resignation,
    /// The loser ran out of time.
    Time,
    /// The loser forfeited the game.
    Forfeit,
    /// The record names only the winner.
    Unknown,
    /// The game is [void](Outcome::Void).
    NoResult,
}

names! { Reason:
    Count "count", Resignation "resignation", Time "time", Forfeit "forfeit", Unknown "unknown",
    NoResult "no-result",
}

impl Outcome {
    /// The result of a count that gives Black this lead, with the margin to four decimal places.
    #[must_use]
    pub fn of_lead(lead: f32) -> Self {
        // Unrounded, ten points less a komi of 6.1 would be 3.9000000953674316.
        let exact = f64::from(lead.abs());
        let is_roundable = (1e-4..1e9).contains(&exact);
        let points = if is_roundable { (exact * 1e4 + 0.5) as u64 as f64 / 1e4 } else { exact };
        match lead {
            0.0 => Self::Draw,
            0.0.. => Self::Win(Color::Black, Margin::Points(points)),
            ..0.0 => Self::Win(Color::White, Margin::Points(points)),
            _ => Self::Void,
        }
    }

    /// The result of a game that stops with this ending, or without one at a move limit. Batches,
    /// searches and single games all learn their winner here.
    pub(crate) fn decide(ending: Option<Ending>, lead: impl FnOnce() -> f32) -> Self {
        if ending == Some(Ending::NoResult) { Self::Void } else { Self::of_lead(lead()) }
    }

    /// The player who won, if one did.
    #[must_use]
    pub const fn winner(self) -> Option<Color> {
        match self {
            Self::Win(color, _) => Some(color),
            Self::Draw | Self::Void => None,
        }
    }

    /// The winner's lead in points, or 0 for a draw. Only a counted game has one.
    #[must_use]
    pub const fn margin(self) -> Option<f64> {
        match self {
            Self::Win(_, Margin::Points(points)) => Some(points),
            Self::Draw => Some(0.0),
            _ => None,
        }
    }

    /// How the game ended.
    #[must_use]
    pub const fn reason(self) -> Reason {
        match self {
            Self::Win(_, Margin::Points(_)) | Self::Draw => Reason::Count,
            Self::Win(_, Margin::Resignation) => Reason::Resignation,
            Self::Win(_, Margin::Time) => Reason::Time,
            Self::Win(_, Margin::Forfeit) => Reason::Forfeit,
            Self::Win(_, Margin::Unknown) => Reason::Unknown,
            Self::Void => Reason::NoResult,
        }
    }

    /// 1 if Black has won, -1 if White has, and otherwise 0.
    pub(crate) const fn sign(self) -> i8 {
        match self.winner() {
            Some(Color::Black) => 1,
            Some(Color::White) => -1,
            None => 0,
        }
    }

    /// The margin from Black's side.
    pub(crate) fn lead(self) -> Option<f32> {
        self.margin().map(|points| f32::from(self.sign()) * points as f32)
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

/// A result that a game was given, in place of that of its own count.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Given {
    pub(crate) outcome: Outcome,
    /// Whether the last board was counted as it stood, as a batch does. A record does not say.
    pub(crate) is_by_board: bool,
}

impl Game {
    /// Who won, by how much and how, or `None` while the game goes on.
    ///
    /// It is the result that the game's record or batch gave it, until a move is played or undone. A
    /// result by count also goes when the rules change. Otherwise, once the game has [ended](Self::ending), it is that of its
    /// [`count`](Self::count), with estimated dead stones.
    ///
    /// ```
    /// use rowbits::Color;
    /// use rowbits::go::{Game, Move, Position, Rules, Size};
    ///
    /// let mut game = Game::with_rules(Position::new(Size::S9), Rules::JAPANESE);
    /// game.play(Move::Pass)?;
    /// assert_eq!(game.outcome(), None);
    /// game.play(Move::Pass)?;
    /// let outcome = game.outcome().unwrap();
    /// assert_eq!((outcome.winner(), outcome.margin()), (Some(Color::White), Some(6.5)));
    /// assert_eq!(outcome.to_string(), "W+6.5");
    /// # Ok::<(), rowbits::go::MoveError>(())
    /// ```
    #[must_use]
    pub fn outcome(&self) -> Option<Outcome> {
        let counted = |ending| Outcome::decide(Some(ending), || self.estimated_count().lead());
        self.given_outcome().or_else(|| self.ending().map(counted))
    }

    /// The [outcome](Self::outcome) if it was given to the game, and needs no count.
    #[must_use]
    pub fn given_outcome(&self) -> Option<Outcome> {
        self.given.map(|given| given.outcome)
    }

    /// Gives the game a result that its moves do not show, such as a resignation, or takes it away.
    ///
    /// A win by a margin that is not a positive number names only the winner.
    pub fn set_outcome(&mut self, outcome: Option<Outcome>) {
        let checked = |outcome| match outcome {
            Outcome::Win(winner, Margin::Points(points))
                if !(points > 0.0 && points.is_finite()) =>
            {
                Outcome::Win(winner, Margin::Unknown)
            }
            other => other,
        };
        self.given = outcome.map(|outcome| Given { outcome: checked(outcome), is_by_board: false });
    }

    /// Whether a batch has given it its outcome.
    pub(crate) fn is_counted_by_board(&self) -> bool {
        self.given.is_some_and(|given| given.is_by_board)
    }

    /// Gives the game the result that a batch does, with this lead for Black.
    pub(crate) fn stop_with(&mut self, lead: f32) {
        let outcome = Outcome::decide(self.ending(), || lead);
        self.given = Some(Given { outcome, is_by_board: true });
    }
}
