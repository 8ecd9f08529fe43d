//! A search that makes its own moves, and keeps them as training data.

use alloc::{collections::TryReserveError, vec::Vec};
use core::{fmt, mem::take};

use super::game::{Game, SetupOf};
use super::rounds::Place;
use super::seat::Plan;
use super::{Games, Options, Search, SearchError};
use crate::{Logit, Outputs};

/// Games that play themselves: a [`go::SelfPlay`](crate::go::SelfPlay) or an
/// [`othello::SelfPlay`](crate::othello::SelfPlay).
///
/// Each game moves as soon as its own search is done, and starts again when it ends. So every batch of
/// leaves is full, and row `i` is always game `i`.
///
/// ```
/// use rowbits::othello::{Batch, SelfPlay};
/// use rowbits::search::{Options, Policy};
/// use rowbits::{Channels, Outputs};
///
/// let mut batch = Batch::try_new(4, Channels::First)?;
/// let mut play = SelfPlay::new(&batch, Options::new(8).with_policy(Policy::Gumbel))?;
/// let (mut planes, mut episodes) = ([0u8; 4 * 192], Vec::new());
/// while episodes.is_empty() {
///     play.leaves(&mut batch, Outputs::new().planes(&mut planes))?;
///     play.update(&[0.0; 4 * 65], &[0.0; 4])?; // Your network's answers go here.
///     episodes.extend(play.finished());
/// }
/// let (_start, moves) = &episodes[0].game;
/// assert_eq!(episodes[0].policy.len(), moves.len() * 65);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct SelfPlay<B: Games>(Search<B>);

/// A game that self-play has finished. It has a row for each of the game's last moves: for all of them,
/// unless the game was handed over after its start.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Episode<Record> {
    /// The game.
    pub game: Record,
    /// Row after row, the [training target](super::Root::write_policy) before the move.
    pub policy: Vec<f32>,
    /// For each row, the root's [value](super::Root::value) for the player to move.
    pub values: Vec<f32>,
    /// 1 if Black has won, -1 if White has, 0 for a draw, and none for a game without a result.
    pub outcome: Option<i8>,
}

/// The rows of a game that is being played, and the games before it that have not been collected.
pub(super) struct Log<B: Games> {
    policy: Vec<f32>,
    values: Vec<f32>,
    finished: Vec<Episode<B::Record>>,
}

impl<B: Games> Default for Log<B> {
    fn default() -> Self {
        Self { policy: Vec::new(), values: Vec::new(), finished: Vec::new() }
    }
}

impl<B: Games> Log<B> {
    /// Forgets the game that is being played.
    pub(super) fn clear(&mut self) {
        self.policy.clear();
        self.values.clear();
    }
}

impl<B: Games> Place<B> {
    /// Records the search, which is done, and plays its move.
    #[inline(never)]
    pub(super) fn play(
        &mut self,
        plan: &Plan,
        setup: &SetupOf<B>,
        slot: &mut B::Slot,
    ) -> Result<(), TryReserveError> {
        let actions = plan.form.shape.actions;
        self.log.policy.try_reserve(actions)?;
        self.log.values.try_reserve(1)?;
        self.log.finished.try_reserve(1)?;
        slot.make_room(1)?;
        let (mut policy, mut values) = (take(&mut self.log.policy), take(&mut self.log.values));
        let root = self.root(plan).unwrap_or_else(|| unreachable!());
        policy.resize(policy.len() + actions, 0.0);
        root.write_target(&mut policy[values.len() * actions..]);
        values.push(root.value() as f32);
        match slot.advance(plan.backend, setup, root.action()) {
            Some(outcome) => {
                self.log.finished.push(Episode { game: B::record(slot), policy, values, outcome })
            }
            None => (self.log.policy, self.log.values) = (policy, values),
        }
        self.follow(plan, setup, slot);
        Ok(())
    }
}

impl<B: Games> SelfPlay<B> {
    /// Self-play from where the games of `batch` stand, with one leaf a game whatever the options say.
    ///
    /// # Errors
    ///
    /// As for [`Search::new`].
    pub fn new(batch: &B, options: Options) -> Result<Self, SearchError> {
        Search::new(batch, options.with_leaves_per_game(1).with_fixed_rows(false)).map(Self)
    }

    /// Plays the moves that are due, and writes one leaf for each game, as [`Search::leaves`] does. A game
    /// that anything else has changed goes on from there, without its earlier rows.
    ///
    /// # Errors
    ///
    /// As for [`Search::leaves`].
    pub fn leaves(&mut self, batch: &mut B, outputs: Outputs<'_>) -> Result<(), SearchError> {
        self.0.gather(batch, outputs, true).map(drop)
    }

    /// [`Search::update`].
    ///
    /// # Errors
    ///
    /// As for [`Search::update`].
    pub fn update<L: Logit, V: Copy + Into<f64>>(
        &mut self,
        logits: &[L],
        values: &[V],
    ) -> Result<(), SearchError> {
        self.0.update(logits, values)
    }

    /// Hands over the games that have ended, by their place in the batch and then by age. Those that the
    /// iterator does not reach are kept.
    pub fn finished(&mut self) -> impl Iterator<Item = Episode<B::Record>> {
        self.0.places.iter_mut().flat_map(|Place { log, .. }| {
            core::iter::from_fn(|| (!log.finished.is_empty()).then(|| log.finished.remove(0)))
        })
    }

    /// [`Search::clear`]. The games and their rows stay.
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// [`Search::simulations`].
    pub fn simulations(&self) -> impl ExactSizeIterator<Item = u32> {
        self.0.simulations()
    }

    /// [`Search::set_simulations`].
    ///
    /// # Errors
    ///
    /// As for [`Search::set_simulations`].
    pub fn set_simulations(&mut self, simulations: &[u32]) -> Result<(), SearchError> {
        self.0.set_simulations(simulations)
    }

    /// The [policy](Episode::policy) and the [values](Episode::values) so far of a game that goes on, for
    /// saving a run.
    ///
    /// # Errors
    ///
    /// If there is no such game, or the batch is of another shape.
    pub fn rows(&self, batch: &B, game: usize) -> Result<(&[f32], &[f32]), SearchError> {
        let ((_, setup, slots), place) = (self.0.fitting(batch)?.slots(), self.0.place(game)?);
        let is_current = place.mark == Some(slots[game].mark(setup));
        Ok(if is_current { (&place.log.policy, &place.log.values) } else { (&[], &[]) })
    }

    /// Gives a game, as it now stands in the batch, the [`rows`](Self::rows) of its last moves.
    ///
    /// # Errors
    ///
    /// If there is no such game, the batch is of another shape, or the policy has not one row for each value.
    pub fn set_rows(
        &mut self,
        batch: &B,
        game: usize,
        policy: Vec<f32>,
        values: Vec<f32>,
    ) -> Result<(), SearchError> {
        let (_, setup, slots) = self.0.fitting(batch)?.slots();
        self.0.place(game)?;
        SearchError::check_length(
            "policy",
            values.len() * self.0.plan.form.shape.actions,
            policy.len(),
        )?;
        self.0.games.clear();
        let place = &mut self.0.places[game];
        place.catch_up(setup, &slots[game]);
        (place.log.policy, place.log.values) = (policy, values);
        Ok(())
    }
}

impl<B: Games> fmt::Debug for SelfPlay<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("SelfPlay").field(&self.0).finish()
    }
}
