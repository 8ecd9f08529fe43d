//! What a search can be told under either policy.

use super::error::{SearchError, WEIGHT, is_weight};
use super::gumbel::Gumbel;
use super::puct::Puct;

/// How a search chooses the action to try in a node, with the options of that way alone.
///
/// # Terms
///
/// The formulas of [`Puct`] and [`Gumbel`] use these:
///
/// | Symbol | Meaning |
/// | --- | --- |
/// | `v` | The network's value of a node. If the rules, the move limit or `solve_empty` have decided the game, it is the result, and the network is not asked. A root is always searched, even after two passes |
/// | `N`, `V` | A node's visits and mean value, which start as 1 and `v` |
/// | `P` | An action's prior: the softmax of the legal logits |
/// | `n`, `Q` | An action's visits and value: its child's `N` and `-V`. Without a child, `n` is 0 |
///
/// A simulation takes the action with the highest `score` at each level, until it adds a node or meets a
/// proved one. On the way back it takes that node's value into each `V`, changing the sign at every level.
/// Priors and means are `f32`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Policy {
    /// The default of a [`Search`](super::Search).
    Puct(Puct),
    /// The default of [`SelfPlay`](super::SelfPlay).
    Gumbel(Gumbel),
}

impl From<Puct> for Policy {
    fn from(options: Puct) -> Self {
        Self::Puct(options)
    }
}

impl From<Gumbel> for Policy {
    fn from(options: Gumbel) -> Self {
        Self::Gumbel(options)
    }
}

/// The settings of a [`Search`](super::Search) or of [`SelfPlay`](super::SelfPlay). Those of one policy are
/// in [`Puct`] and [`Gumbel`].
///
/// ```
/// use rowbits::search::{Gumbel, Options};
///
/// let analysis = Options::new(800).with_score_weight(0.5).with_threads(4);
/// let training = Options::new(32).with_policy(Gumbel::new().with_considered(4)).with_seed(7);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Options {
    pub(super) simulations: u32,
    pub(super) policy: Option<Policy>,
    pub(super) seed: Option<u64>,
    pub(super) symmetries: bool,
    pub(super) fixed_rows: bool,
    pub(super) threads: usize,
    pub(super) score_weight: f64,
}

impl Options {
    /// The defaults, with this many simulations a move, from 1 to 2^31 - 1.
    pub const fn new(simulations: u32) -> Self {
        Self {
            simulations,
            policy: None,
            seed: None,
            symmetries: false,
            fixed_rows: false,
            threads: 1,
            score_weight: 0.0,
        }
    }

    /// [`Puct`], the default of a search, or [`Gumbel`], that of self-play.
    pub fn with_policy(mut self, policy: impl Into<Policy>) -> Self {
        self.policy = Some(policy.into());
        self
    }

    /// What all draws follow from. Self-play needs one, and each worker its own. A search's default is 0.
    pub const fn with_seed(mut self, seed: u64) -> Self {
        self.seed = Some(seed);
        self
    }

    /// Shows each leaf under a random symmetry that keeps the board's shape, and turns its logits back.
    pub const fn with_symmetries(mut self, symmetries: bool) -> Self {
        self.symmetries = symmetries;
        self
    }

    /// Makes every batch [`most_rows`](super::Search::most_rows) long, for a network that is compiled for
    /// one shape. Spare rows come last and are zero, and their answers are not read.
    pub const fn with_fixed_rows(mut self, fixed_rows: bool) -> Self {
        self.fixed_rows = fixed_rows;
        self
    }

    /// The number of threads that share the games, the caller's included. It changes no result.
    pub const fn with_threads(mut self, threads: usize) -> Self {
        self.threads = threads;
        self
    }

    /// Adds `weight * lead / (|lead| + side)` to the values that the search compares, where `side` is the mean
    /// of the board's sides. The answers then [need scores](super::Search::update_with_scores). The default
    /// is 0. The values that a search reports never include it.
    pub const fn with_score_weight(mut self, weight: f64) -> Self {
        self.score_weight = weight;
        self
    }

    pub(super) fn check(&self) -> Result<(), SearchError> {
        check_count("simulations", self.simulations)?;
        SearchError::check_options([
            ("threads", (1..=1024).contains(&self.threads), "from 1 to 1024"),
            ("score_weight", is_weight(self.score_weight), WEIGHT),
        ])?;
        match &self.policy {
            Some(Policy::Puct(options)) => options.check(),
            Some(Policy::Gumbel(options)) => options.check(),
            None => Ok(()),
        }
    }
}

/// Checks a number of simulations or visits.
pub(super) fn check_count(name: &'static str, count: u32) -> Result<(), SearchError> {
    SearchError::check_options([(name, count.cast_signed() > 0, "from 1 to 2147483647")])
}
