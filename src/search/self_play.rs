//! A search that makes its own moves, and keeps them as training data.

use alloc::vec::Vec;
use core::{fmt, mem::take};

use super::batch_search::Search;
use super::error::SearchError;
use super::form::GameResult;
use super::game::{Game, Games, SetupOf};
use super::game_search::GameSearch;
use super::gumbel::Gumbel;
use super::options::{Options, Policy};
use super::plan::Plan;
use super::rounds::Player;
use crate::common::memory::with_room;
use crate::{Logit, Outputs};

/// Games that play themselves: a [`go::SelfPlay`](crate::go::SelfPlay) or an
/// [`othello::SelfPlay`](crate::othello::SelfPlay).
///
/// Each game moves as soon as its own search is done, and starts again when it ends. So every batch of
/// leaves is full, and row `i` is always game `i`. It explores by default: its policy is Gumbel with
/// noise, and PUCT gets noise and an opening temperature.
///
/// ```
/// use rowbits::othello::{Batch, SelfPlay};
/// use rowbits::search::Options;
/// use rowbits::{Channels, Outputs};
///
/// let mut batch = Batch::try_new(4, Channels::First)?;
/// let mut play = SelfPlay::new(&batch, Options::new(8).with_seed(1))?;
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
pub struct SelfPlay<B: Games> {
    pub(crate) search: Search<B>,
    logs: Vec<Log<B>>,
}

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
    /// Who has won.
    pub outcome: GameResult,
}

/// The rows of a game that is being played, and the games before it that have not been collected.
struct Log<B: Games> {
    policy: Vec<f32>,
    values: Vec<f32>,
    finished: Vec<Episode<B::Record>>,
}

impl<B: Games> Default for Log<B> {
    fn default() -> Self {
        Self { policy: Vec::new(), values: Vec::new(), finished: Vec::new() }
    }
}

impl<B: Games> Player<B::Slot> for Log<B> {
    const PLAYS: bool = true;

    fn forget(&mut self) {
        self.policy.clear();
        self.values.clear();
    }

    #[inline(never)]
    fn play(
        &mut self,
        plan: &Plan,
        search: &mut GameSearch<B::Slot>,
        (game, setup): (&mut B::Slot, &SetupOf<B>),
    ) -> Result<(), SearchError> {
        let (actions, written) = (plan.form.shape.actions, self.policy.len());
        self.policy.try_reserve(actions)?;
        self.values.try_reserve(1)?;
        self.finished.try_reserve(1)?;
        game.make_room(1)?;
        let root = search.root(plan).unwrap_or_else(|| unreachable!());
        self.policy.resize(written + actions, 0.0);
        root.write_target(&mut self.policy[written..]);
        self.values.push(root.value() as f32);
        if let Some(outcome) = game.advance(plan.backend, setup, root.action()) {
            let (policy, values) = (take(&mut self.policy), take(&mut self.values));
            self.finished.push(Episode { game: B::record(game), policy, values, outcome });
            game.restart(setup);
        }
        search.catch_up(plan, setup, game);
        Ok(())
    }
}

impl<B: Games> SelfPlay<B> {
    /// Self-play from where the games of `batch` stand.
    ///
    /// # Errors
    ///
    /// As for [`Search::new`], and if the options have no [seed](Options::with_seed) or several leaves a game.
    pub fn new(batch: &B, mut options: Options) -> Result<Self, SearchError> {
        let (policy, leaves) = match options.policy.take().unwrap_or(Gumbel::new().into()) {
            Policy::Puct(puct) => {
                (Policy::Puct(puct.clone().exploring(&batch.form())), puct.leaves_per_game)
            }
            Policy::Gumbel(gumbel) => (Policy::Gumbel(gumbel.exploring()), 1),
        };
        SearchError::check_options([
            ("seed", options.seed.is_some(), "given for self-play, and differ between workers"),
            ("leaves_per_game", leaves == 1, "1 in self-play"),
        ])?;
        let search = Search::new(batch, options.with_policy(policy))?;
        let mut logs = with_room(search.most_rows())?;
        logs.resize_with(search.most_rows(), Log::default);
        Ok(Self { search, logs })
    }

    /// Plays the moves that are due, and writes one leaf for each game, as [`Search::leaves`] does. A game
    /// that anything else has changed goes on from there, without its earlier rows.
    ///
    /// # Errors
    ///
    /// As for [`Search::leaves`].
    pub fn leaves(&mut self, batch: &mut B, outputs: Outputs<'_>) -> Result<(), SearchError> {
        self.leaves_until(batch, outputs, || false)
    }

    /// [`leaves`](Self::leaves), which can be stopped as [`Search::leaves_until`] can.
    ///
    /// # Errors
    ///
    /// As for [`Search::leaves_until`].
    pub fn leaves_until(
        &mut self,
        batch: &mut B,
        outputs: Outputs<'_>,
        stop: impl Fn() -> bool + Sync,
    ) -> Result<(), SearchError> {
        self.search.gather(batch, &mut self.logs, outputs, &stop).map(drop)
    }

    /// The search, for looking at its leaves and roots.
    #[must_use]
    pub const fn search(&self) -> &Search<B> {
        &self.search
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
        self.search.update(logits, values)
    }

    /// [`Search::update_with_scores`].
    ///
    /// # Errors
    ///
    /// As for [`Search::update_with_scores`].
    pub fn update_with_scores<L: Logit, V: Copy + Into<f64>>(
        &mut self,
        logits: &[L],
        values: &[V],
        scores: &[V],
    ) -> Result<(), SearchError> {
        self.search.update_with_scores(logits, values, scores)
    }

    /// Hands over the games that have ended, by their place in the batch and then by age. Those that the
    /// iterator does not reach are kept.
    pub fn finished(&mut self) -> impl Iterator<Item = Episode<B::Record>> {
        self.logs.iter_mut().flat_map(|log| {
            core::iter::from_fn(|| (!log.finished.is_empty()).then(|| log.finished.remove(0)))
        })
    }

    /// [`Search::clear`]. The games and their rows stay.
    pub fn clear(&mut self) {
        self.search.clear();
    }

    /// [`Search::simulations`].
    pub fn simulations(&self) -> impl ExactSizeIterator<Item = u32> {
        self.search.simulations()
    }

    /// [`Search::set_simulations`].
    ///
    /// # Errors
    ///
    /// As for [`Search::set_simulations`].
    pub fn set_simulations(&mut self, simulations: &[u32]) -> Result<(), SearchError> {
        self.search.set_simulations(simulations)
    }

    /// The [policy](Episode::policy) and the [values](Episode::values) so far of a game that goes on, for
    /// saving a run.
    ///
    /// # Errors
    ///
    /// If there is no such game, or the batch is of another shape.
    pub fn rows(&self, batch: &B, game: usize) -> Result<(&[f32], &[f32]), SearchError> {
        let log = self.search.current(batch, game)?.map(|_| &self.logs[game]);
        Ok(log.map_or((&[], &[]), |log| (&log.policy, &log.values)))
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
        self.search.current(batch, game)?;
        SearchError::check_length(
            "policy",
            values.len() * self.search.plan.form.shape.actions,
            policy.len(),
        )?;
        let (_, setup, slots) = batch.slots();
        self.search.catch_up(setup, &slots[game], game);
        (self.logs[game].policy, self.logs[game].values) = (policy, values);
        Ok(())
    }
}

impl<B: Games> fmt::Debug for SelfPlay<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("SelfPlay").field(&self.search).finish()
    }
}
