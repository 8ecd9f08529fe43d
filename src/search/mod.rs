//! Tree search guided by a network, for a batch of Go or Othello games.
//!
//! The network is the caller's. [`Search`] writes the inputs of leaves into the caller's buffers, and takes
//! back a row of logits and a value for each. [`SelfPlay`] also plays the moves, and collects the games.
//! `docs/search.md` defines both policies.
//!
//! ```
//! use rowbits::go::{Batch, Encoder, Position, Rules, Search, Size};
//! use rowbits::{Channels, Outputs, search::Options};
//!
//! let start = Position::new(Size::S9);
//! let mut batch = Batch::try_new(8, start, Rules::CHINESE, Encoder::AlphaGoZero, Channels::First)?;
//! let mut search = Search::new(&batch, Options::new(100))?;
//! let mut planes = vec![0u8; search.most_rows() * 17 * 81];
//! while let rows @ 1.. = search.leaves(&mut batch, Outputs::new().planes(&mut planes))? {
//!     let (logits, values) = (vec![0.0; rows * 82], vec![0.0; rows]); // Your network goes here.
//!     search.update(&logits, &values)?;
//! }
//! let root = search.root(&batch, 0)?;
//! assert_eq!(root.simulations(), 100);
//! println!("{}", root.table(5));
//! search.step(&mut batch, &[root.action(); 8], Outputs::new())?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod chance;
mod error;
pub(crate) mod game;
mod gumbel;
pub(crate) mod inputs;
mod numbers;
mod options;
mod puct;
mod root;
mod rounds;
mod row;
mod seat;
mod self_play;
mod threads;
pub(crate) mod tree;

pub use error::SearchError;
pub use game::Games;
pub use options::{Options, Policy};
pub use root::{Candidate, Root};
pub use self_play::{Episode, SelfPlay};
pub use threads::Threads;

use alloc::vec::Vec;
use core::fmt;

use game::Game;
use rounds::Place;
use seat::{Plan, next_room};
use tree::Widths;

use crate::memory::{filled, with_room};
use crate::priors::Logits;
use crate::{Logit, Outputs, SlotError, StepError};

/// One tree for each game of a batch: a [`go::Search`](crate::go::Search) or an
/// [`othello::Search`](crate::othello::Search). The [module](self) has an example.
///
/// The games stay in their batch, which is passed to each call that reads them. A game that has been changed
/// by anything but [`step`](Self::step) gets a new tree.
///
/// With the network's answers, the seed fixes every bit of a result, on any CPU and any number of threads.
/// On one thread, a search allocates nothing once its trees have reached their size.
pub struct Search<B: Games> {
    plan: Plan,
    places: Vec<Place<B>>,
    /// By game, the rows that it has given or is expected to give next. They are kept apart, so that the
    /// calling thread need not pull each game out of another core's cache to divide the buffers.
    rows: Vec<usize>,
    /// The game of each row that was handed out and has no answer yet.
    games: Vec<usize>,
    /// The values of those rows, while they are backed up.
    values: Vec<f64>,
    threads: Threads,
}

impl<B: Games> Search<B> {
    /// A search for the games of `batch`.
    ///
    /// # Errors
    ///
    /// If an option is out of its range, or there is not enough memory.
    pub fn new(batch: &B, options: Options) -> Result<Self, SearchError> {
        let (options, form) = (options.checked()?, batch.form());
        let widths = Widths::new(&form, &options);
        widths.probe(next_room(0, options.simulations).saturating_mul(form.games))?;
        let rows = form.games.saturating_mul(options.leaves_per_game);
        let (games, values, threads) =
            (with_room(rows)?, with_room(rows)?, Threads::new(options.threads));
        let most_nodes = form.games.saturating_mul(options.simulations as usize + 1);
        let (backend, setup, _) = batch.slots();
        let (plan, mut places) =
            (Plan { backend, options, form, widths, most_nodes }, with_room(form.games)?);
        for game in 0..form.games {
            places.push(Place::new(&plan, setup, game)?);
        }
        Ok(Self { plan, places, rows: filled(1, form.games)?, games, values, threads })
    }

    /// The rows that a buffer for leaves holds: the number of games times the leaves of each.
    #[must_use]
    pub const fn most_rows(&self) -> usize {
        self.plan.form.games * self.plan.options.leaves_per_game
    }

    /// Runs simulations until each game has leaves for the network or is done, and returns the number of
    /// leaves. That is 0 when all games are done. Until [`update`](Self::update) it repeats the same leaves.
    ///
    /// They are written as the batch's `observe` writes games: planes, features, legal moves and players, in
    /// buffers of [`most_rows`](Self::most_rows) rows. Rows after the leaves may hold anything, or zeros with
    /// [fixed rows](Options::with_fixed_rows). The games are played forward and back, and end up as they were.
    ///
    /// # Errors
    ///
    /// If the batch is of another shape, a buffer has the wrong length, or there is not enough memory.
    pub fn leaves(&mut self, batch: &mut B, outputs: Outputs<'_>) -> Result<usize, SearchError> {
        self.gather(batch, outputs, false)
    }

    /// The game of each leaf that waits for its answer, by row. The games are in rising order.
    #[must_use]
    pub fn games(&self) -> &[usize] {
        &self.games
    }

    /// Takes the network's answers: for each leaf a logit for every action, and a value for the player to
    /// move, with 1 for a win and -1 for a loss. With fixed rows they are for all rows.
    ///
    /// An illegal action's logit may be anything, and one of -inf rules its action out.
    ///
    /// # Errors
    ///
    /// If no leaves wait, a slice has the wrong length, or a row has no priors or no finite value. The same
    /// leaves then still wait.
    pub fn update<L: Logit, V: Copy + Into<f64>>(
        &mut self,
        logits: &[L],
        values: &[V],
    ) -> Result<(), SearchError> {
        if self.games.is_empty() {
            return Err(SearchError::NoLeaves);
        }
        let rows = if self.plan.options.fixed_rows { self.most_rows() } else { self.games.len() };
        SearchError::check_length(
            "logits",
            rows.saturating_mul(self.plan.form.shape.actions),
            logits.len(),
        )?;
        SearchError::check_length("values", rows, values.len())?;
        self.values.clear();
        self.values.extend(values[..self.games.len()].iter().map(|&value| value.into()));
        self.answer(Logits::of(logits))
    }

    /// What one game's search has found so far.
    ///
    /// # Errors
    ///
    /// If there is no such game, or the network has not answered for its present position.
    pub fn root(&self, batch: &B, game: usize) -> Result<Root<'_>, SearchError> {
        let ((_, setup, slots), place) = (self.fitting(batch)?.slots(), self.place(game)?);
        let is_current = place.mark == Some(slots[game].mark(setup));
        place.root(&self.plan).filter(|_| is_current).ok_or(SearchError::NotSearched { game })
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

    /// Keeps the subtree of each game that is one move past its root, if the options allow it. All other
    /// trees are dropped, and so are leaves that wait. Call it after stepping the batch yourself.
    pub fn follow(&mut self, batch: &B) {
        if self.fitting(batch).is_err() {
            return self.clear();
        }
        let (_, setup, slots) = batch.slots();
        self.games.clear();
        for (place, slot) in self.places.iter_mut().zip(slots) {
            place.follow(&self.plan, setup, slot);
        }
    }

    /// Drops all trees, as is right when the network has changed.
    pub fn clear(&mut self) {
        self.games.clear();
        self.places.iter_mut().for_each(|place| place.seat.clear());
    }

    /// Each game's number of simulations.
    pub fn simulations(&self) -> impl ExactSizeIterator<Item = u32> {
        self.places.iter().map(|place| place.seat.simulations)
    }

    /// Sets the number of simulations: one for all games, or one for each. Under PUCT the trees go on towards
    /// it. Under Gumbel a game whose number changes starts again, and `leaves` must be called before `update`.
    ///
    /// # Errors
    ///
    /// If a number is out of range, or there are neither one nor as many as games.
    pub fn set_simulations(&mut self, simulations: &[u32]) -> Result<(), SearchError> {
        if simulations.len() != 1 {
            SearchError::check_length("simulations", self.places.len(), simulations.len())?;
        }
        simulations.iter().copied().try_for_each(options::check_simulations)?;
        for (Place { seat, .. }, &count) in self.places.iter_mut().zip(simulations.iter().cycle()) {
            if core::mem::replace(&mut seat.simulations, count) != count
                && self.plan.options.policy == Policy::Gumbel
            {
                seat.clear();
                self.games.clear();
            }
        }
        self.plan.most_nodes =
            self.simulations().fold(0, |sum, count| sum.saturating_add(count as usize + 1));
        Ok(())
    }

    fn fitting<'a>(&self, batch: &'a B) -> Result<&'a B, SearchError> {
        if batch.form() == self.plan.form { Ok(batch) } else { Err(SearchError::OtherBatch) }
    }

    fn place(&self, game: usize) -> Result<&Place<B>, SearchError> {
        Ok(&self.places
            [SlotError::check_index(game, self.places.len()).map_err(SearchError::Game)?])
    }
}

impl<B: Games> fmt::Debug for Search<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (games, options) = (self.places.len(), &self.plan.options);
        f.debug_struct("Search")
            .field("games", &games)
            .field("options", options)
            .finish_non_exhaustive()
    }
}
