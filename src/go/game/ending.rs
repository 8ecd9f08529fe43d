//! The ways in which a move ends a game.

use crate::Color;
use crate::common::names::names;
use crate::go::{KoRule, Move, Position};

/// How a move ended a game. Play may still resume.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// A pass straight after a pass.
    TwoPasses,
    /// Under simple ko: a pass by a player who has passed on the same board before.
    RepeatedPass,
    /// Under simple ko: a stone that brings about the same board and player to move for the third
    /// time since the latest pass, as a triple ko does. Nobody wins.
    NoResult,
}

impl Ending {
    pub(crate) const fn is_by_passes(self) -> bool {
        matches!(self, Self::TwoPasses | Self::RepeatedPass)
    }
}

names! { Ending: TwoPasses "two-passes", RepeatedPass "repeated-pass", NoResult "no-result" }

/// What has happened on one board so far. Each array is by colour.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Visits {
    /// Whether the player has been to move on it.
    had_turn: [bool; 2],
    /// How often, since the latest pass.
    recent_turns: [u8; 2],
    passed: [bool; 2],
}

impl Visits {
    pub(crate) const fn add_turn(&mut self, player: Color) {
        self.had_turn[player as usize] = true;
        self.recent_turns[player as usize] = self.recent_turns[player as usize].saturating_add(1);
    }

    pub(crate) const fn add_pass(&mut self, player: Color) {
        self.passed[player as usize] = true;
    }

    /// A pass on any board starts the count towards [`Ending::NoResult`] again.
    pub(crate) const fn restart_count(&mut self) {
        self.recent_turns = [0; 2];
    }

    /// Whether superko forbids a stone that brings the board back, with `to_move` to play.
    pub(crate) const fn forbid(self, ko: KoRule, to_move: Color) -> bool {
        match ko {
            KoRule::Simple => false,
            KoRule::Positional => self.had_turn[0] || self.had_turn[1],
            KoRule::Situational => self.had_turn[to_move as usize],
        }
    }

    /// Whether a pass by `player` on the board would be a [repeated](Ending::RepeatedPass) one.
    pub(crate) fn repeat_pass(self, ko: KoRule, player: Color) -> bool {
        ko == KoRule::Simple && self.passed[player as usize]
    }

    /// How `mv` ends the game, given the position after it and the earlier visits to that board.
    #[inline]
    pub(crate) fn ending(self, ko: KoRule, mv: Move, after: &Position) -> Option<Ending> {
        let is_third = ko == KoRule::Simple && self.recent_turns[after.to_move as usize] >= 2;
        match mv {
            Move::Pass if after.is_over() => Some(Ending::TwoPasses),
            Move::Pass => self.repeat_pass(ko, !after.to_move).then_some(Ending::RepeatedPass),
            Move::Play(_) => is_third.then_some(Ending::NoResult),
        }
    }
}
