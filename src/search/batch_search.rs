//! The search of a whole batch, as its caller sees it.

use alloc::{vec, vec::Vec};
use core::fmt;

use super::chance::Chance;
use super::error::SearchError;
use super::form::Worth;
use super::game::{Game, Games, SetupOf};
use super::game_search::{GameSearch, Stop};
use super::inputs::Inputs;
use super::options::{Options, Policy, check_count};
use super::plan::Plan;
use super::root::Root;
use super::rounds::{Player, Round};
use super::threads::Threads;
use crate::common::memory::{filled, with_room};
use crate::network::priors::Logits;
use crate::{Logit, Outputs, SlotError, StepError, Symmetry};

/// One tree for each game of a batch: a [`go::Search`](crate::go::Search) or an
/// [`othello::Search`](crate::othello::Search). The [module](super) has an example.
///
/// The games stay in their batch, which is passed to each call that reads them. Under PUCT a game keeps
/// what is left of its tree for as long as it goes on from the root, whatever has changed it.
///
/// With the network's answers, the seed fixes every bit of a result, on any CPU and any number of threads.
/// On one thread, a search allocates nothing once its trees have reached their size.
pub struct Search<B: Games> {
    pub(super) plan: Plan,
    searches: Vec<GameSearch<B::Slot>>,
    /// By game, the rows that it has given or is expected to give next. They are kept apart, so that the
    /// calling thread need not pull each game out of another core's cache to divide the buffers.
    rows: Vec<usize>,
    /// The game of each row that was handed out and has no answer yet.
    games: Vec<usize>,
    /// The values and scores of those rows, while they are backed up.
    answers: Vec<Worth>,
    /// Whether the answers have had scores, since the trees were last empty.
    has_scores: Option<bool>,
    threads: Threads,
}

/// A leaf that waits, as its game finds it.
pub(crate) struct WaitingLeaf<'a, G: Game, Actions> {
    pub(crate) setup: &'a G::Setup,
    /// The game at the root.
    pub(crate) root: &'a G,
    pub(crate) actions: Actions,
    pub(crate) symmetry: Symmetry,
    /// A number below the most rows. No two leaves that wait share it, and no two games ever do.
    pub(crate) number: usize,
}

impl<B: Games> Search<B> {
    /// A search for the games of `batch`.
    ///
    /// # Errors
    ///
    /// If an option is out of its range, or there is not enough memory.
    pub fn new(batch: &B, options: Options) -> Result<Self, SearchError> {
        let (backend, setup, _) = batch.slots();
        let plan = Plan::new(backend, batch.form(), options)?;
        let (count, threads) = (plan.form.games, Threads::new(plan.options.threads));
        let most_rows = count.saturating_mul(plan.leaves_per_game);
        let (games, answers) = (with_room(most_rows)?, with_room(most_rows)?);
        let (mut searches, rows) = (with_room(count)?, filled(1, count)?);
        for game in 0..count {
            searches.push(GameSearch::new(&plan, setup, game)?);
        }
        Ok(Self { plan, searches, rows, games, answers, has_scores: None, threads })
    }

    /// The rows that a buffer for leaves holds: the number of games times the leaves of each.
    #[must_use]
    pub const fn most_rows(&self) -> usize {
        self.plan.form.games * self.plan.leaves_per_game
    }

    /// Runs simulations until each game has leaves for the network or is done, and returns the number of
    /// leaves. That is 0 when all games are done. Until [`update`](Self::update) it repeats the same leaves.
    ///
    /// They are written as the batch's `observe` writes games: planes, features, legal moves and players, in
    /// buffers of [`most_rows`](Self::most_rows) rows. Rows after the leaves may hold anything, or zeros with
    /// [fixed rows](Options::with_fixed_rows). The games are played forward and back, and end up as they were.
    /// What `outputs` has no buffer for is not worked out.
    ///
    /// # Errors
    ///
    /// If the batch is of another shape, a buffer has the wrong length, or there is not enough memory.
    pub fn leaves(&mut self, batch: &mut B, outputs: Outputs<'_>) -> Result<usize, SearchError> {
        self.leaves_until(batch, outputs, || false)
    }

    /// [`leaves`](Self::leaves), for a caller on a clock. Near the end of a game, one call can make many
    /// simulations that need no network. After each of those it asks `stop`, on any of its threads.
    ///
    /// # Errors
    ///
    /// As for `leaves`, and [`SearchError::Stopped`] if `stop` says so. Stopping changes no later result.
    pub fn leaves_until(
        &mut self,
        batch: &mut B,
        outputs: Outputs<'_>,
        stop: impl Fn() -> bool + Sync,
    ) -> Result<usize, SearchError> {
        self.gather(batch, &mut vec![(); self.searches.len()], outputs, &stop)
    }

    /// The game of each leaf that waits for its answer, by row. The games are in rising order.
    #[must_use]
    pub fn games(&self) -> &[usize] {
        &self.games
    }

    /// The actions that lead from its game's position to the leaf in this row. No symmetry turns them.
    ///
    /// # Errors
    ///
    /// If no leaf waits in that row.
    pub fn leaf_actions(
        &self,
        row: usize,
    ) -> Result<impl ExactSizeIterator<Item = usize>, SearchError> {
        let (game, leaf) = self.owner(row)?;
        Ok(self.searches[game].leaf(leaf).0)
    }

    /// Takes the network's answers: for each leaf a logit for every action, and a value for the player to
    /// move, with 1 for a win and -1 for a loss. With fixed rows they are for all rows.
    ///
    /// An illegal action's logit may be anything, and one of -inf rules its action out. A value of up to
    /// 1.5 in size is clamped to 1.
    ///
    /// # Errors
    ///
    /// If no leaves wait, a slice has the wrong length, a row has no priors or a greater value, or the
    /// search [needs scores](Self::update_with_scores). The same leaves then still wait.
    pub fn update<L: Logit, V: Copy + Into<f64>>(
        &mut self,
        logits: &[L],
        values: &[V],
    ) -> Result<(), SearchError> {
        self.answer(Logits::of(logits), logits.len(), values, None)
    }

    /// [`update`](Self::update), with each leaf's lead in points or discs for the player to move. Either all
    /// answers have scores or none, until the search is [cleared](Self::clear).
    ///
    /// # Errors
    ///
    /// As for `update`, and if a score is not a number or earlier answers had none.
    pub fn update_with_scores<L: Logit, V: Copy + Into<f64>>(
        &mut self,
        logits: &[L],
        values: &[V],
        scores: &[V],
    ) -> Result<(), SearchError> {
        self.answer(Logits::of(logits), logits.len(), values, Some(scores))
    }

    /// What one game's search has found so far.
    ///
    /// # Errors
    ///
    /// If there is no such game, or the network has not answered for its present position.
    pub fn root(&self, batch: &B, game: usize) -> Result<Root<'_>, SearchError> {
        let root = self.current(batch, game)?.and_then(|search| search.root(&self.plan));
        root.ok_or(SearchError::NotSearched { game })
    }

    /// Asks that an action of a game's present position gets at least so many visits, to learn what it is
    /// worth. The next calls of [`leaves`](Self::leaves) make those that it lacks after the simulations.
    ///
    /// They count neither as simulations, nor towards the root's value, its target or the choice of its move.
    /// An action that the network rules out gets none. The request ends when the game changes.
    ///
    /// # Errors
    ///
    /// If there is no such game, the action is not legal, or `visits` is not from 1 to 2^31 - 1.
    pub fn request_visits(
        &mut self,
        batch: &B,
        game: usize,
        action: usize,
        visits: u32,
    ) -> Result<(), SearchError> {
        check_count("visits", visits)?;
        self.current(batch, game)?;
        let (_, setup, slots) = batch.slots();
        if !slots[game].is_legal(setup, action) {
            return Err(SearchError::Action { game, action });
        }
        self.catch_up(setup, &slots[game], game);
        Ok(self.searches[game].notes.requests.add(action, visits)?)
    }

    /// The batch's own `step`, with any legal actions and at any time, and then [`follow`](Self::follow).
    ///
    /// # Errors
    ///
    /// As for the batch's `step`. Then nothing changes.
    pub fn step<A: Copy + TryInto<i64>>(
        &mut self,
        batch: &mut B,
        actions: &[A],
        outputs: Outputs<'_>,
    ) -> Result<(), StepError<B::MoveError>> {
        batch.step_all(actions, outputs)?;
        self.follow(batch);
        Ok(())
    }

    /// Catches up with the games that something else has changed, so that [`root`](Self::root) shows what is
    /// left of their trees. If any has changed, the leaves that wait need no answers. [`leaves`](Self::leaves)
    /// catches up too.
    pub fn follow(&mut self, batch: &B) {
        if self.fitting(batch).is_err() {
            return self.clear();
        }
        let (_, setup, slots) = batch.slots();
        slots.iter().enumerate().for_each(|(game, slot)| _ = self.catch_up(setup, slot, game));
    }

    /// Drops all trees, as is right when the network has changed.
    pub fn clear(&mut self) {
        self.games.clear();
        self.has_scores = None;
        self.searches.iter_mut().for_each(GameSearch::clear);
    }

    pub(super) fn reseed(&mut self, seed: u64) {
        self.clear();
        for (game, search) in self.searches.iter_mut().enumerate() {
            search.notes.chance = Chance::new(seed, game);
        }
    }

    /// Each game's number of simulations.
    pub fn simulations(&self) -> impl ExactSizeIterator<Item = u32> {
        self.searches.iter().map(|search| search.next_simulations)
    }

    /// Sets the number of simulations: one for all games, or one for each. Under PUCT the trees go on towards
    /// it. Under Gumbel a game whose number changes starts again, and `leaves` must be called before `update`.
    ///
    /// # Errors
    ///
    /// If a number is out of range, or there are neither one nor as many as games.
    pub fn set_simulations(&mut self, simulations: &[u32]) -> Result<(), SearchError> {
        self.set_next_simulations(simulations)?;
        for search in &mut self.searches {
            let count = search.next_simulations;
            if core::mem::replace(&mut search.simulations, count) != count
                && matches!(self.plan.policy, Policy::Gumbel(_))
            {
                search.clear();
                self.games.clear();
            }
        }
        Ok(())
    }

    /// Sets the simulations from each game's next position on.
    pub(super) fn set_next_simulations(&mut self, simulations: &[u32]) -> Result<(), SearchError> {
        if simulations.len() != 1 {
            SearchError::check_length("simulations", self.searches.len(), simulations.len())?;
        }
        simulations.iter().copied().try_for_each(|count| check_count("simulations", count))?;
        for (search, &count) in self.searches.iter_mut().zip(simulations.iter().cycle()) {
            search.next_simulations = count;
        }
        self.plan.most_nodes =
            self.simulations().fold(0, |sum, count| sum.saturating_add(count as usize + 1));
        Ok(())
    }

    pub(super) fn fitting<'a>(&self, batch: &'a B) -> Result<&'a B, SearchError> {
        if batch.form() == self.plan.form { Ok(batch) } else { Err(SearchError::OtherBatch) }
    }

    /// A game's search, unless the game has changed since.
    pub(super) fn current(
        &self,
        batch: &B,
        game: usize,
    ) -> Result<Option<&GameSearch<B::Slot>>, SearchError> {
        let (_, setup, slots) = self.fitting(batch)?.slots();
        let search =
            &self.searches[SlotError::check_index(game, slots.len()).map_err(SearchError::Game)?];
        Ok((search.mark == Some(slots[game].mark(setup))).then_some(search))
    }

    /// It says whether the game has changed.
    pub(super) fn catch_up(&mut self, setup: &SetupOf<B>, slot: &B::Slot, game: usize) -> bool {
        let has_changed = self.searches[game].catch_up(&self.plan, setup, slot);
        if has_changed {
            self.games.clear();
        }
        has_changed
    }

    /// The game of a row, and which of that game's leaves the row is.
    fn owner(&self, row: usize) -> Result<(usize, usize), SearchError> {
        let &game = self.games.get(row).ok_or(SearchError::NoSuchRow { row })?;
        Ok((game, self.games[..row].iter().rev().take_while(|&&other| other == game).count()))
    }

    pub(crate) fn waiting_leaf<'a>(
        &'a self,
        batch: &'a B,
        row: usize,
    ) -> Result<WaitingLeaf<'a, B::Slot, impl ExactSizeIterator<Item = usize>>, SearchError> {
        let (game, leaf) = self.owner(row)?;
        // A leaf is known by its way from the root, so it is lost once the game has left that.
        let search = self.current(batch, game)?.ok_or(SearchError::NoSuchRow { row })?;
        let ((_, setup, slots), (actions, symmetry)) = (batch.slots(), search.leaf(leaf));
        let number = leaf * slots.len() + game;
        Ok(WaitingLeaf { setup, root: &slots[game], actions, symmetry, number })
    }

    /// Gives each game other means to look at its leaves, and drops the trees.
    pub(crate) fn replace_scratch(
        &mut self,
        new: impl Fn() -> Result<<B::Slot as Game>::Scratch, SearchError>,
    ) -> Result<(), SearchError> {
        self.clear();
        for search in &mut self.searches {
            (search.scratch, search.mark) = (new()?, None);
        }
        Ok(())
    }

    /// [`leaves_until`](Self::leaves_until), with a player for each game.
    pub(super) fn gather(
        &mut self,
        batch: &mut B,
        players: &mut [impl Player<B::Slot>],
        mut outputs: Outputs<'_>,
        stop: Stop<'_>,
    ) -> Result<usize, SearchError> {
        self.plan.backend = self.fitting(batch)?.slots().0;
        if let Err(StepError::<()>::Length { buffer, error }) =
            outputs.check(self.most_rows(), self.plan.form.shape)
        {
            return Err(SearchError::Length { buffer, error });
        }
        self.threads.start()?;
        self.games.clear();
        let (Self { plan, threads, searches, rows, .. }, (setup, slots)) =
            (&mut *self, batch.slots_mut());
        Round { plan, threads, searches, rows }.gather(
            (slots, setup),
            players,
            &mut outputs,
            stop,
        )?;
        for (game, &rows) in self.rows.iter().enumerate() {
            (0..rows).for_each(|_| self.games.push(game));
        }
        let (Plan { backend, options, form, .. }, rows) = (&self.plan, self.games.len());
        if options.fixed_rows && rows > 0 {
            _ = outputs.take(rows, form.shape);
            let mut spare = Inputs::new(*backend, form, false, outputs);
            spare.push_zero_rows(self.most_rows() - rows);
            spare.finish();
        }
        Ok(rows)
    }

    pub(crate) fn answer<V: Copy + Into<f64>>(
        &mut self,
        logits: Logits<'_>,
        logits_len: usize,
        values: &[V],
        scores: Option<&[V]>,
    ) -> Result<(), SearchError> {
        let leaves @ 1.. = self.games.len() else { return Err(SearchError::NoLeaves) };
        let rows = if self.plan.options.fixed_rows { self.most_rows() } else { leaves };
        let actions = self.plan.form.shape.actions;
        SearchError::check_length("logits", rows.saturating_mul(actions), logits_len)?;
        SearchError::check_length("values", rows, values.len())?;
        SearchError::check_length("scores", rows, scores.map_or(rows, <[V]>::len))?;
        let has_scores = scores.is_some();
        match self.has_scores {
            _ if !has_scores && !self.plan.utility.is_value() => {
                return Err(SearchError::MissingScores);
            }
            Some(true) if !has_scores => return Err(SearchError::MissingScores),
            Some(false) if has_scores => return Err(SearchError::UnexpectedScores),
            Some(_) => {}
            None => {
                self.searches.iter_mut().try_for_each(|it| it.tree.set_has_scores(has_scores))?
            }
        }
        let Self { plan, threads, searches, rows, games, answers, .. } = self;
        answers.clear();
        answers.extend(
            values[..leaves].iter().map(|&value| Worth { value: value.into() as f32, score: 0.0 }),
        );
        for (answer, &score) in answers.iter_mut().zip(scores.unwrap_or_default()) {
            answer.score = score.into() as f32;
        }
        Round { plan, threads, searches, rows }.answer(games, logits, answers)?;
        self.games.clear();
        self.has_scores = Some(has_scores);
        Ok(())
    }
}

impl<B: Games> fmt::Debug for Search<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search")
            .field("games", &self.searches.len())
            .field("policy", &self.plan.policy)
            .field("options", &self.plan.options)
            .finish_non_exhaustive()
    }
}
