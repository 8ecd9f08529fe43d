//! Who won a game, and by what.

use crate::Color;
use crate::othello::Position;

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
    /// The loser resigned: GGF's `:r`.
    Resignation,
    /// The loser ran out of time: GGF's `:t`.
    Time,
    /// The players agreed on the result: GGF's `:s`.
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
    pub(crate) fn by_sign(lead: f64, margin: Margin) -> Self {
        if lead == 0.0 {
            return Self::Draw;
        }
        Self::Win(if lead > 0.0 { Color::Black } else { Color::White }, margin)
    }
}

/// What a record or a caller says of a game's result. The last board may say otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stated {
    /// Black's and White's, as in `34-30`.
    pub(crate) discs: Option<[u32; 2]>,
    /// A result that counts no discs, as `1-0` does.
    pub(crate) verdict: Option<Outcome>,
}

impl Stated {
    pub(crate) const NOTHING: Self = Self { discs: None, verdict: None };

    pub(super) fn of(outcome: Option<Outcome>) -> Self {
        match outcome {
            Some(Outcome::Win(winner, Margin::Discs(lead @ 1..=64))) => {
                let mut discs = [(64 - lead) / 2; 2];
                discs[winner as usize] += lead;
                Self { discs: Some(discs), verdict: None }
            }
            Some(Outcome::Win(winner, Margin::Discs(_))) => {
                Self { discs: None, verdict: Some(Outcome::Win(winner, Margin::Unknown)) }
            }
            verdict => Self { discs: None, verdict },
        }
    }

    /// Whether it is a resignation, a loss on time or an agreement, which decide even a finished game.
    pub(crate) fn outranks_board(self) -> bool {
        matches!(self.verdict, Some(Outcome::Win(_, margin)) if margin != Margin::Unknown)
    }

    /// Black's lead in a game that stops at `end`, if discs decide it.
    pub(crate) fn lead(self, end: &Position) -> Option<i32> {
        let stated = self.discs.map(|[black, white]| black as i32 - white as i32);
        end.is_over().then(|| end.final_score()).or(stated).filter(|_| !self.outranks_board())
    }

    /// The result of a game that stops at `end`.
    pub(crate) fn outcome(self, end: &Position) -> Option<Outcome> {
        let by_discs =
            |lead: i32| Outcome::by_sign(lead.into(), Margin::Discs(lead.unsigned_abs()));
        self.lead(end).map(by_discs).or(self.verdict)
    }
}
