//! When a player gives up, and how often that is a mistake.

/// A player resigns at the last of so many own turns in a row with a value below the threshold. One low
/// value may be the search's noise.
const TURNS: usize = 3;

#[derive(Clone, Copy, Debug)]
pub(super) struct Resign {
    pub(super) threshold: f32,
    pub(super) play_out_share: f64,
}

impl Resign {
    /// Whether the player with the root value `now` gives up. `earlier` has those of both players, in turn.
    pub(super) fn gives_up(self, earlier: &[f32], now: f32) -> bool {
        let own = earlier.iter().rev().skip(1).step_by(2).take(TURNS - 1);
        // Rounding may leave a mean just below -1, and a threshold of -1 means never.
        let is_low = |value: f32| value.max(-1.0) < self.threshold;
        is_low(now) && own.filter(|&&value| is_low(value)).count() == TURNS - 1
    }

    /// The first of these rows at which the player to move would have given up.
    pub(super) fn first_row(self, values: &[f32]) -> Option<usize> {
        (0..values.len()).find(|&row| self.gives_up(&values[..row], values[row]))
    }
}

/// How [resigning](super::SelfPlay::with_resign) has gone. If `went_on_to_win` is more than about a twentieth
/// of `played_out`, the threshold gives away games, and should be nearer to -1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Resignations {
    /// The games that ended by resignation.
    pub resigned: u64,
    /// The games in which a player would have resigned, and which were played to their end instead.
    pub played_out: u64,
    /// Those of them that this player won.
    pub went_on_to_win: u64,
}

impl Resignations {
    pub(super) const fn plus(self, other: Self) -> Self {
        Self {
            resigned: self.resigned + other.resigned,
            played_out: self.played_out + other.played_out,
            went_on_to_win: self.went_on_to_win + other.went_on_to_win,
        }
    }
}
