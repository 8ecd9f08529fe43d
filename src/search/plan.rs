//! What all games of a search share.

use super::error::SearchError;
use super::form::Form;
use super::options::{Options, Policy};
use super::puct::Puct;
use super::tree::Widths;
use super::values::{Mean, Utility};
use crate::AnyBackend;

/// The most nodes that a tree gets room for before it needs them. A search on a clock may ask for far
/// more simulations than it will make.
const FIRST_ROOM: usize = 4096;

#[derive(Debug)]
pub(super) struct Plan {
    pub(super) backend: AnyBackend,
    /// Without the policy.
    pub(super) options: Options,
    pub(super) policy: Policy,
    /// Self-play's, if it has any.
    pub(super) fast: Option<FastSearches>,
    pub(super) leaves_per_game: usize,
    pub(super) mean: Mean,
    pub(super) utility: Utility,
    pub(super) form: Form,
    pub(super) widths: Widths,
    /// The nodes that all trees together reach by their simulations.
    pub(super) most_nodes: usize,
}

/// The cheap searches that self-play makes for most moves.
#[derive(Debug)]
pub(super) struct FastSearches {
    pub(super) simulations: u32,
    /// The share of the moves that get a full search instead.
    pub(super) full_share: f64,
    /// The plan's, without noise.
    pub(super) policy: Policy,
}

impl Plan {
    /// The policy of a full search or of a fast one.
    #[inline(always)]
    pub(super) const fn policy_of(&self, is_fast: bool) -> &Policy {
        match &self.fast {
            Some(fast) if is_fast => &fast.policy,
            _ => &self.policy,
        }
    }

    pub(super) fn new(
        backend: AnyBackend,
        form: Form,
        mut options: Options,
    ) -> Result<Self, SearchError> {
        options.check()?;
        let policy = options.policy.take().unwrap_or(Policy::Puct(Puct::new()));
        let (leaves_per_game, mean, has_notes) = match &policy {
            Policy::Puct(puct) => (puct.leaves_per_game, Mean::Rising, false),
            Policy::Gumbel(_) => (1, Mean::Plain, true),
        };
        let widths = Widths::new(&form, has_notes, leaves_per_game > 1);
        widths.probe(next_room(0, options.simulations).saturating_mul(form.games))?;
        let most_nodes = form.games.saturating_mul(options.simulations as usize + 1);
        let utility = Utility::new(options.score_weight, &form);
        Ok(Self {
            backend,
            options,
            policy,
            fast: None,
            leaves_per_game,
            mean,
            utility,
            form,
            widths,
            most_nodes,
        })
    }
}

/// The room for nodes that a full tree grows to. The simulations need one each and one for the root. Only
/// requested visits and the moves of a solved root go beyond that.
pub(super) fn next_room(room: usize, simulations: u32) -> usize {
    match simulations as usize + 1 {
        needed if room < needed => (2 * room).max(FIRST_ROOM).min(needed),
        _ => room + room / 2 + 16,
    }
}
