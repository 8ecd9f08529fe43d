//! Changing the rules of a game that has begun.

use alloc::borrow::Cow;

use super::{Game, Given, Origin, Reason};
use crate::go::{Rules, RulesError};

impl Game {
    /// Sets the komi. If that changes it, a given [outcome](Self::outcome) by count goes.
    ///
    /// # Errors
    ///
    /// [`RulesError::Komi`] if it is infinite or not a number.
    pub fn set_komi(&mut self, komi: f32) -> Result<(), RulesError> {
        let rules = self.rules.with_komi(komi)?;
        (self.given, self.rules) = (self.outcome_kept_under(rules), rules);
        Ok(())
    }

    /// Makes this the game that its moves would have been under `rules`, with the bans, ending,
    /// button and phase that follow. Moves that the new rules forbid stay. So does the komi, unless
    /// one was chosen for `rules`: a preset alone does not change it.
    ///
    /// A change of ko, suicide, button or encore plays the game again, and allocates.
    ///
    /// ```
    /// use rowbits::go::{Game, Move, Position, Rules, Size};
    ///
    /// let mut game = Game::with_rules(Position::new(Size::S9), Rules::AGA);
    /// game.play(Move::Pass)?;
    /// game.play(Move::Pass)?;
    /// game.set_rules(Rules::JAPANESE.with_encore(true))?;
    /// assert_eq!((game.ending(), game.phase()), (None, 1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`RulesError::PassForKo`] if a move would leave other stones, because it is a
    /// [pass for ko](Self::phase) under only one of the two rule sets. The game is then unchanged.
    pub fn set_rules(&mut self, rules: Rules) -> Result<(), RulesError> {
        let rules = rules.keeping_komi(self.rules.komi());
        let of_play = |of: Rules| (of.ko(), of.allows_suicide(), of.button(), of.plays_encore());
        // Naming a record's unknown rules does not put its result in doubt.
        let only_names = self.has_assumed_rules() && rules.komi() == self.rules.komi();
        let given = if only_names { self.given } else { self.outcome_kept_under(rules) };
        if of_play(rules) != of_play(self.rules) {
            *self = self.replayed_under(rules).ok_or(RulesError::PassForKo)?;
        }
        (self.rules, self.given, self.origin.has_assumed_rules) = (rules, given, false);
        Ok(())
    }

    /// Other rules may count otherwise, but they change no resignation.
    fn outcome_kept_under(&self, rules: Rules) -> Option<Given> {
        let is_count = |given: &Given| given.is_by_board || given.outcome.reason() == Reason::Count;
        self.given.filter(|given| rules == self.rules || !is_count(given))
    }

    /// The game with the encore, as a batch plays it. If its moves mean something else there, only
    /// its position is kept, whose prisoners keep the count right.
    pub(crate) fn for_batch(&self) -> Cow<'_, Self> {
        let rules = self.rules.for_batch();
        if rules == self.rules {
            return Cow::Borrowed(self);
        }
        Cow::Owned(self.replayed_under(rules).unwrap_or_else(|| {
            let origin = Origin { handicap: self.handicap() as u16, ..Origin::default() };
            Self { origin, ..Self::with_rules(*self.position(), rules) }
        }))
    }

    fn replayed_under(&self, rules: Rules) -> Option<Self> {
        let mut game = Self::with_rules(self.positions()[0], rules);
        game.origin = self.origin;
        game.reserve(self.history.room());
        let before_encore = self.moves().len() - self.phases().len();
        for (index, (&played, after)) in self.moves().iter().zip(&self.positions()[1..]).enumerate()
        {
            // The encore has no simple ko bans, so there a missing one was not lifted by the user.
            game.retrace(played, after.to_move, after.ko.is_some() || index >= before_encore)?;
            if game.position().board != after.board {
                return None;
            }
        }
        Some(game)
    }
}
