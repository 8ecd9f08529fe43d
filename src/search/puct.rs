//! AlphaZero's choice of action, the highest `Q + c * P * sqrt(N) / (1 + n)`, with its options.

use alloc::{vec, vec::Vec};
use core::hint::select_unpredictable;

use super::chance::Draws;
use super::error::{SearchError, WEIGHT, is_weight};
use super::form::Form;
use super::numbers::first_highest;
use super::requests::Requests;
use super::row;
use super::tree::{Id, Node, State, Tree};
use super::values::{Utility, first_best};
use crate::AnyBackend;
use crate::network::priors::CLOSED;

/// `c` grows with a node's visits, by the factor `sqrt(1 + GROWTH * sqrt(N))`.
const GROWTH: f32 = 1.0 / 8.0;

/// The reduction shrinks with a node's visits, by the factor `1 + FADING * N`. A small search gains by going deep,
/// and a large one by overlooking nothing.
const FADING: f32 = 1.0 / 32.0;

/// A root has only to find its best move, and no parent that its mean could mislead. So it looks more
/// widely than other nodes: these are its factors on `c` and on the reduction.
const ROOT_EXPLORATION: f32 = 1.3;
const ROOT_REDUCTION: f32 = 0.4;

/// The move is chosen by `Q - DOUBT / sqrt(n)`, among those with `LEAST_SHARE` of the most visits.
const DOUBT: f32 = 0.35;
const LEAST_SHARE: f32 = 0.1;

/// Self-play's noise: the sum of `alpha` over the root's actions, and the weight.
const USUAL_NOISE: (f64, f64) = (10.0, 0.25);

/// AlphaZero's policy, with its options. It trains towards the visit counts.
///
/// ```
/// use rowbits::search::{Options, Puct};
///
/// let wide = Options::new(200).with_policy(Puct::new().with_c_puct(1.5).with_leaves_per_game(8));
/// ```
///
/// # Formulas
///
/// [`Policy`](super::Policy) defines the symbols.
///
/// ```text
/// score = Q + c_puct * P * sqrt(N * (1 + sqrt(N) / 8)) / (1 + n)
/// Q     = v + S * (V - v) - fpu_reduction * sqrt(S) / (1 + N / 32)     where n is 0; S is the visited actions' P
/// V     = the mean of a node's values, of which the kth has the weight k
/// ```
///
/// Later simulations go deeper and along better moves, so they count for more in `V`. The terms in `N` keep
/// a node with few visits to its likely moves, and make one with many try them all. The root looks more
/// widely, with 1.3 times `c_puct`:
///
/// | The root | Its `P` in the score | Its reduction |
/// | --- | --- | --- |
/// | Without noise | In proportion to `P ^ (3/4)` | 0.4 times `fpu_reduction` |
/// | With noise | `(1 - weight) * P + weight * Dirichlet(alpha)` | None |
///
/// The target is each action's share of the visits. The move is the one with the highest `Q - 0.35 /
/// sqrt(n)`, among the actions with at least a tenth of the most visits. At a temperature it is drawn in
/// proportion to `n ^ (1 / temperature)` instead.
///
/// A leaf that waits for its answer counts as a visit, and as a loss in each `Q` on its path. A simulation
/// that runs into such a leaf is dropped, and its game adds no more rows to that batch.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Puct {
    c_puct: f64,
    fpu_reduction: f64,
    noise: Option<Noise>,
    temperature: Option<Vec<f64>>,
    pub(super) reuse: bool,
    pub(super) leaves_per_game: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Noise {
    /// Without one, it follows the number of the root's actions.
    alpha: Option<f64>,
    weight: f64,
}

impl Default for Puct {
    fn default() -> Self {
        Self::new()
    }
}

impl Puct {
    pub(crate) const C_PUCT: f64 = 0.65;
    pub(crate) const FPU_REDUCTION: f64 = 0.5;

    /// The defaults.
    pub const fn new() -> Self {
        Self {
            c_puct: Self::C_PUCT,
            fpu_reduction: Self::FPU_REDUCTION,
            noise: None,
            temperature: None,
            reuse: true,
            leaves_per_game: 1,
        }
    }

    /// The weight of the prior against the value, in a node with few visits. The default is 0.65.
    pub const fn with_c_puct(mut self, c_puct: f64) -> Self {
        self.c_puct = c_puct;
        self
    }

    /// How much worse than its parent an action without visits is taken to be. The default is 0.5.
    pub const fn with_fpu_reduction(mut self, fpu_reduction: f64) -> Self {
        self.fpu_reduction = fpu_reduction;
        self
    }

    /// Takes `weight` of the root's prior from a Dirichlet distribution with this `alpha`. A weight of 0 is
    /// no noise, as is the default of a search. Self-play's is 0.25, with 10 over the number of actions.
    pub const fn with_dirichlet(mut self, alpha: f64, weight: f64) -> Self {
        self.noise = Some(Noise { alpha: Some(alpha), weight });
        self
    }

    /// The temperature by move number, whose last entry holds from then on. Above 0, the move is drawn in
    /// proportion to `visits ^ (1 / temperature)`. Othello's move number is its discs less four.
    ///
    /// The default of a search is 0. Self-play's is 1 for one and a half moves to each line of the board.
    pub fn with_temperature(mut self, by_move: &[f64]) -> Self {
        self.temperature = Some(by_move.to_vec());
        self
    }

    /// Whether a tree is kept when its game goes on, as it is by default.
    pub const fn with_reuse(mut self, reuse: bool) -> Self {
        self.reuse = reuse;
        self
    }

    /// The most leaves that one game adds to a batch. The default is 1.
    pub const fn with_leaves_per_game(mut self, leaves_per_game: usize) -> Self {
        self.leaves_per_game = leaves_per_game;
        self
    }

    /// The same, with self-play's defaults where the caller has chosen nothing.
    pub(super) fn exploring(mut self, form: &Form) -> Self {
        let opening = 3 * (form.board.0 + form.board.1) / 4;
        self.noise.get_or_insert(Noise { alpha: None, weight: USUAL_NOISE.1 });
        self.temperature.get_or_insert_with(|| [vec![1.0; opening], vec![0.0]].concat());
        self
    }

    pub(super) fn check(&self) -> Result<(), SearchError> {
        let is_noise = |Noise { alpha, weight }| {
            alpha.is_none_or(|alpha| is_weight(alpha) && alpha > 0.0)
                && (0.0..=1.0).contains(&weight)
        };
        let is_schedule = |all: &[f64]| !all.is_empty() && all.iter().copied().all(is_weight);
        SearchError::check_options([
            ("c_puct", is_weight(self.c_puct), WEIGHT),
            ("fpu_reduction", is_weight(self.fpu_reduction.abs()), "a million at most in size"),
            (
                "dirichlet",
                self.noise.is_none_or(is_noise),
                "an alpha above 0 and a weight from 0 to 1",
            ),
            ("temperature", self.temperature.as_deref().is_none_or(is_schedule), WEIGHT),
            ("leaves_per_game", self.leaves_per_game > 0, "1 or more"),
        ])
    }

    #[inline(always)]
    fn noise(&self) -> Option<Noise> {
        self.noise.filter(|noise| noise.weight > 0.0)
    }

    pub(super) fn has_noise(&self) -> bool {
        self.noise().is_some()
    }

    /// Whether a subtree may become the root. Its visits were made without the noise, so they must leave
    /// enough of the simulations for the noise to have its whole effect.
    pub(super) fn may_keep(&self, subtree: &Node, simulations: u32) -> bool {
        let leaves_room = |Noise { weight, .. }| {
            2.0 * f64::from(subtree.visits - 1) <= (1.0 - weight) * f64::from(simulations)
        };
        self.reuse && (subtree.state == State::Proved || self.noise().is_none_or(leaves_room))
    }

    /// `c` and the reduction, at a root or below it.
    #[inline(always)]
    pub(super) fn constants(&self, is_root: bool) -> Constants {
        let (c, reduction) = (self.c_puct as f32, self.fpu_reduction as f32);
        match is_root {
            false => Constants { c, reduction },
            // A reduction would keep the search from the very moves that the noise has raised.
            true if self.has_noise() => Constants { c: ROOT_EXPLORATION * c, reduction: 0.0 },
            true => Constants { c: ROOT_EXPLORATION * c, reduction: ROOT_REDUCTION * reduction },
        }
    }

    /// Prepares a new root. Its priors, with any noise, go to `priors`, which is all zeros.
    pub(super) fn start(
        &self,
        b: AnyBackend,
        (tree, root): (&mut Tree, Id),
        mut draws: Draws,
        (priors, scratch): (&mut [f32], &mut [f64]),
    ) {
        find_priors(b, tree, root);
        if let Some(Noise { alpha, weight }) = self.noise() {
            let noise = &mut scratch[..tree.actions(root).count()];
            draws.dirichlet(alpha.unwrap_or(USUAL_NOISE.0 / noise.len() as f64), noise);
            let mut shares = noise.iter().map(|share| weight * share);
            tree.change_priors(root, |prior| {
                ((1.0 - weight) * f64::from(prior) + shares.next().unwrap_or_default()) as f32
            });
        }
        tree.actions(root).for_each(|(action, prior)| priors[action] = prior);
        if !self.has_noise() {
            // The power of 3/4 lets the second and third choices be tried sooner.
            let flattened = |prior: f32| (prior * prior.sqrt()).sqrt();
            let scale = 1.0 / priors.iter().copied().map(flattened).sum::<f32>();
            tree.change_priors(root, |prior| scale * flattened(prior));
        }
    }

    pub(super) fn temperature(&self, move_number: usize) -> f64 {
        self.temperature.as_ref().map_or(0.0, |all| all[move_number.min(all.len() - 1)])
    }
}

#[derive(Clone, Copy)]
pub(super) struct Constants {
    c: f32,
    reduction: f32,
}

/// The child to descend to, or none if the likeliest open action scores higher. The node is not proved.
///
/// Unless it is `GENERAL`, the utility is the value and no leaf waits. A leaf that waits below a node counts
/// as a visit, and as a loss for whoever chose the node.
#[inline(always)]
pub(super) fn select<const GENERAL: bool>(
    Constants { c, reduction }: Constants,
    utility: Utility,
    tree: &Tree,
    parent: Id,
) -> Option<Id> {
    let waiting = |id: Id| if GENERAL { *tree.waiting.get(id as usize).unwrap_or(&0) } else { 0 };
    let node = tree.node(parent);
    let visits = (node.visits + waiting(parent)) as f32;
    let exploration = c * (visits + GROWTH * visits * visits.sqrt()).sqrt();
    let mut visited_prior = 0.0;
    let (best, best_score) = first_highest(tree.children(parent).map(|(id, child)| {
        let visits = (child.visits + waiting(id)) as f32;
        let mut q = if GENERAL { utility.of_move(tree, (id, child)) } else { child.q() };
        if waiting(id) > 0 {
            q = (q * child.visits as f32 - waiting(id) as f32) / visits;
        }
        visited_prior += child.prior;
        let score = q + exploration * child.prior / (1.0 + visits);
        (id, select_unpredictable(child.is_losing_move(), f32::NEG_INFINITY, score))
    }))?;
    let (mean, own) = match GENERAL {
        true => (utility.of(tree.worth(parent)), utility.of(tree.own_worth(parent))),
        false => (node.value, node.own_value),
    };
    // The mean says little about the other actions while the visited ones are few and unlikely.
    let expected = own + visited_prior * (mean - own);
    let unvisited = expected - reduction * visited_prior.sqrt() / (1.0 + FADING * visits);
    (node.best_open == CLOSED || best_score >= unvisited + exploration * node.best_open)
        .then_some(best)
}

/// Adds a child for this action, or else for the likeliest open one.
#[inline]
pub(super) fn expand(b: AnyBackend, tree: &mut Tree, parent: Id, action: Option<usize>) -> Id {
    find_priors(b, tree, parent);
    let likeliest = || row::find(b, tree.row(parent), tree.node(parent).best_open);
    tree.add_child(b, parent, action.unwrap_or_else(likeliest))
}

#[inline]
fn find_priors(b: AnyBackend, tree: &mut Tree, id: Id) {
    if tree.node(id).state == State::Logits {
        let greatest = tree.node(id).best_open;
        tree.node_mut(id).best_open = row::softmax(b, tree.row_mut(id), greatest);
        tree.node_mut(id).state = State::Priors;
    }
}

/// The children of a root that may be played, each with the visits that the search has chosen to give it.
fn playable<'a>(
    (tree, root): (&'a Tree, Id),
    requests: &'a Requests,
) -> impl Iterator<Item = ((Id, &'a Node), u32)> + Clone {
    let children = tree.children(root).map(|child| (child, requests.own_visits(child.1)));
    children.filter(|&((_, child), visits)| visits > 0 && !child.is_losing_move())
}

/// The best of the actions with visits, less a doubt that shrinks as they grow.
pub(super) fn best(utility: Utility, root: (&Tree, Id), requests: &Requests) -> Option<usize> {
    let most = playable(root, requests).map(|(_, visits)| visits).max()?;
    let trusted = playable(root, requests).filter(|&(_, n)| n as f32 >= LEAST_SHARE * most as f32);
    first_best(trusted.map(|(child, visits)| {
        let bound = utility.of_move(root.0, child) - DOUBT / (visits as f32).sqrt();
        (child.1.action.into(), (bound, visits, child.1.prior))
    }))
}

/// An action that is drawn in proportion to `visits ^ (1 / temperature)`.
pub(super) fn drawn(
    root: (&Tree, Id),
    requests: &Requests,
    temperature: f64,
    mut draws: Draws,
) -> Option<usize> {
    let most = playable(root, requests).map(|(_, visits)| visits).max()?;
    let mut weights = playable(root, requests).map(|((_, child), visits)| {
        let share = f64::from(visits) / f64::from(most);
        (child.action.into(), libm::exp(libm::log(share) / temperature))
    });
    let mut left = draws.uniform() * weights.clone().map(|(_, weight)| weight).sum::<f64>();
    let drawn = weights.find(|(_, weight)| {
        left -= weight;
        left < 0.0
    });
    drawn.map(|(action, _)| action)
}

/// Sets each playable action's share of the visits in a row of zeros, and says whether there is any.
pub(super) fn write_target(root: (&Tree, Id), requests: &Requests, out: &mut [f32]) -> bool {
    let all: f64 = playable(root, requests).map(|(_, visits)| f64::from(visits)).sum();
    for ((_, child), visits) in playable(root, requests) {
        out[usize::from(child.action)] = (f64::from(visits) / all) as f32;
    }
    all > 0.0
}
