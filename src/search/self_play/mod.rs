//! A search that makes its own moves, and keeps them as training data.

mod log;
mod resignation;

pub use resignation::Resignations;

use alloc::{collections::VecDeque, sync::Arc, vec::Vec};
use core::fmt;

use log::Log;
use resignation::Resign;

use super::batch_search::Search;
use super::episode::Episode;
use super::error::SearchError;
use super::game::Games;
use super::gumbel::Gumbel;
use super::options::{Options, Policy, check_count};
use super::plan::FastSearches;
use crate::common::memory::{filled, with_room};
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
/// assert_eq!(episodes[0].policy.len(), episodes[0].game.moves().len() * 65);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct SelfPlay<B: Games> {
    pub(crate) search: Search<B>,
    logs: Vec<Log<B>>,
    /// The episodes that have left the logs, and have not been handed over.
    finished: VecDeque<Episode<B::Record>>,
    /// Whether a move may have been played since they left.
    has_played: bool,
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
        Ok(Self { search, logs, finished: VecDeque::new(), has_played: false })
    }

    /// Lets a player resign whose root value has been below `threshold`, such as -0.9, for three of that
    /// player's moves in a row. The episode then has an outcome, but no score or ownership.
    ///
    /// `play_out_share` of the games, such as 0.1, are played to their end regardless. They show how often
    /// the threshold is [wrong](Self::resignations).
    ///
    /// # Errors
    ///
    /// If the threshold is not from -1 to 0, or the share not from 0 to 1.
    pub fn with_resign(mut self, threshold: f64, play_out_share: f64) -> Result<Self, SearchError> {
        SearchError::check_options([
            ("resign", (-1.0..=0.0).contains(&threshold), "a value from -1 to 0"),
            ("play_out_share", (0.0..=1.0).contains(&play_out_share), "from 0 to 1"),
        ])?;
        let resign = Resign { threshold: threshold as f32, play_out_share };
        self.logs.iter_mut().for_each(|log| log.resign = Some(resign));
        Ok(self)
    }

    /// Gives only `full_share` of the moves, such as 0.25, the whole search and its noise. The others get
    /// `simulations`, without noise, and their rows are not [trained](Episode::trained). The same time
    /// then plays more games, which is what a network's value learns from. While a whole search has no more
    /// simulations than that, every move gets one.
    ///
    /// # Errors
    ///
    /// If `simulations` is not from 1 to 2^31 - 1, or the share is not above 0 and at most 1.
    pub fn with_fast_simulations(
        mut self,
        simulations: u32,
        full_share: f64,
    ) -> Result<Self, SearchError> {
        check_count("fast_simulations", simulations)?;
        let is_share = full_share > 0.0 && full_share <= 1.0;
        SearchError::check_options([("full_share", is_share, "above 0 and at most 1")])?;
        let policy = match self.search.plan.policy.clone() {
            Policy::Puct(puct) => puct.with_dirichlet(1.0, 0.0).into(),
            Policy::Gumbel(gumbel) => gumbel.with_gumbel_scale(0.0).into(),
        };
        self.search.plan.fast = Some(FastSearches { simulations, full_share, policy });
        Ok(self)
    }

    /// Makes each new game a copy of one of `starts`, drawn at random, with its history and in Go its rules
    /// and komi. A game that stands at the batch's own start counts as new.
    ///
    /// # Errors
    ///
    /// If there is no start, one is over or has another size, or the batch is of another shape.
    pub fn with_starts(mut self, batch: &B, starts: &[B::Record]) -> Result<Self, SearchError> {
        self.set_starts(batch, starts).map(|()| self)
    }

    pub(crate) fn set_starts<'a>(
        &mut self,
        batch: &B,
        starts: impl IntoIterator<Item = &'a B::Record, IntoIter: ExactSizeIterator>,
    ) -> Result<(), SearchError> {
        let (batch, starts) = (self.search.fitting(batch)?, starts.into_iter());
        SearchError::check_options([("starts", starts.len() > 0, "one game or more")])?;
        let mut slots = with_room(starts.len())?;
        for (index, game) in starts.enumerate() {
            slots.push(batch.slot_of(game).map_err(|error| SearchError::Start { index, error })?);
        }
        let starts = Arc::new(slots);
        self.logs.iter_mut().for_each(|log| log.starts = Some(Arc::clone(&starts)));
        Ok(())
    }

    /// Goes on under another seed, with the games and their rows as they are. The searches start again. A copy
    /// of a run, such as a fork leaves, would otherwise play the same games as the original.
    pub fn reseed(&mut self, seed: u64) {
        self.search.reseed(seed);
    }

    /// How resigning has gone so far.
    #[must_use]
    pub fn resignations(&self) -> Resignations {
        self.logs.iter().fold(Resignations::default(), |all, log| all.plus(log.resignations))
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
        self.has_played = true;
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
        if core::mem::take(&mut self.has_played) {
            self.finished.extend(self.logs.iter_mut().flat_map(|log| log.finished.drain(..)));
        }
        core::iter::from_fn(|| self.finished.pop_front())
    }

    /// [`Search::clear`]. The games and their rows stay.
    pub fn clear(&mut self) {
        self.search.clear();
    }

    /// Each game's number of simulations for a full search.
    pub fn simulations(&self) -> impl ExactSizeIterator<Item = u32> {
        self.search.simulations()
    }

    /// Sets the simulations of a full search: one number for all games, or one for each. It applies from each
    /// game's next move, so no search starts again.
    ///
    /// # Errors
    ///
    /// As for [`Search::set_simulations`].
    pub fn set_simulations(&mut self, simulations: &[u32]) -> Result<(), SearchError> {
        self.search.set_next_simulations(simulations)
    }

    /// The [policy](Episode::policy) and the [values](Episode::values) so far of a game that goes on, for
    /// saving a run.
    ///
    /// # Errors
    ///
    /// If there is no such game, or the batch is of another shape.
    pub fn rows(&self, batch: &B, game: usize) -> Result<(&[f32], &[f32]), SearchError> {
        Ok(self.log(batch, game)?.map_or((&[], &[]), |log| (&log.policy, &log.values)))
    }

    /// Which of those [`rows`](Self::rows) are [trained](Episode::trained).
    ///
    /// # Errors
    ///
    /// As for `rows`.
    pub fn trained_rows(&self, batch: &B, game: usize) -> Result<&[bool], SearchError> {
        Ok(self.log(batch, game)?.map_or(&[], |log| &log.trained))
    }

    /// Gives a game, as it now stands in the batch, the [`rows`](Self::rows) of its last moves, all trained.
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
        let actions = self.search.plan.form.shape.actions;
        SearchError::check_length("policy", values.len() * actions, policy.len())?;
        let trained = filled(true, values.len())?;
        let ((_, setup, slots), log) = (batch.slots(), &mut self.logs[game]);
        self.search.catch_up(setup, &slots[game], game);
        (log.policy, log.values, log.trained) = (policy, values, trained);
        Ok(())
    }

    /// Says which of a game's [`rows`](Self::rows) are trained.
    ///
    /// # Errors
    ///
    /// If there is no such game, the batch is of another shape, or there is not one flag for each row.
    pub fn set_trained_rows(
        &mut self,
        batch: &B,
        game: usize,
        trained: &[bool],
    ) -> Result<(), SearchError> {
        SearchError::check_length("trained", self.trained_rows(batch, game)?.len(), trained.len())?;
        self.logs[game].trained.iter_mut().zip(trained).for_each(|(flag, &given)| *flag = given);
        Ok(())
    }

    /// A game's log, unless the game has changed since.
    fn log(&self, batch: &B, game: usize) -> Result<Option<&Log<B>>, SearchError> {
        Ok(self.search.current(batch, game)?.map(|_| &self.logs[game]))
    }
}

impl<B: Games> fmt::Debug for SelfPlay<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("SelfPlay").field(&self.search).finish()
    }
}
