//! The search of Danihelka, Guez, Schrittwieser and Silver, "Policy improvement by planning with Gumbel"
//! (2022), with its options. Rows and priors hold logits here.

use alloc::vec::Vec;

use super::chance::Draws;
use super::error::{SearchError, WEIGHT, is_weight};
use super::form::Worth;
use super::numbers::{exp, first_highest, greater, lesser};
use super::requests::Requests;
use super::row;
use super::tree::{Id, Node, Tree};
use super::values::{Utility, first_best};
use crate::AnyBackend;
use crate::network::priors::CLOSED;

/// The paper's `c_visit`.
const VISIT_OFFSET: f64 = 50.0;
/// The paper's `c_scale` of 1 is for values from 0 to 1, and ours have twice that range.
const VALUE_SCALE: f64 = 0.5;
/// That of `mctx`, for values that were stretched to run from 0 to 1.
const RESCALED_VALUE_SCALE: f64 = 0.1;

/// The narrowest range of values that is ever stretched in full.
const LEAST_RANGE: f64 = 1e-8;
/// A range of values at which stretching gives the paper's scale.
const UNSTRETCHED: f64 = RESCALED_VALUE_SCALE / VALUE_SCALE;

/// The policy of Danihelka and others (2022), with its options. It improves a network even with few
/// simulations. It starts each search afresh, with one leaf a game.
///
/// ```
/// use rowbits::search::{Gumbel, Options};
///
/// let as_in_mctx = Gumbel::new().with_considered(16).with_rescale_values(true);
/// let options = Options::new(32).with_policy(as_in_mctx);
/// ```
///
/// # Formulas
///
/// [`Policy`](super::Policy) defines the symbols. Here `V` is the plain mean, and `T` is the sum of a
/// node's `n`.
///
/// ```text
/// mixed     = (v + T * mean of Q over visited actions, weighted by P) / (1 + T)
/// completed = Q, or mixed where n is 0
/// sigma     = (50 + max n) * completed / 2
/// improved  = softmax(logit + sigma)
/// score     = improved - n / (1 + T)                                             below the root
/// ```
///
/// The root draws Gumbel noise `g`, and takes the `considered` actions with the highest `g + logit`. It
/// shares its simulations among them by sequential halving: each phase visits the remaining actions
/// equally, and keeps the half with the highest `g + logit + sigma`. That sum also picks the move, among
/// the most visited actions. The target is `improved`, and the root's value is the mean of `completed`
/// under `improved`.
///
/// With `rescale_values`, `sigma` is `0.1 * (50 + max n) * (completed - low) / max(high - low, 1e-8)`,
/// where `low` and `high` include `mixed`. The tests then get the same visits, values, policies and moves
/// as `mctx`. Under that formula even tiny differences of value outweigh the prior. That costs a trained
/// network strength, and in a lost game it gives away the board.
///
/// A network that starts from nothing does need those differences. It soon finds that White wins by the
/// komi, and then all its values are close to 1 or -1. So even without `rescale_values`, a root with noise
/// stretches its values for as long as its prior is nearly flat:
///
/// ```text
/// opinion = min(1, actions * sum of P^2 - 1)                  0 for a flat prior
/// sigma   = 0.1 * (50 + max n) * completed / clamp(high - low, max(0.2 * opinion^4, 1e-8), 0.2)
/// ```
///
/// A trained network's `opinion` is mostly 1, which gives the first formula. Below 1, such a root also
/// makes no [hopeless pass](super::Root::is_proved), since only playing on shows that the komi is not enough.
/// A pass with a prior of a quarter or more is exempt.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[must_use]
pub struct Gumbel {
    gumbel_scale: Option<f64>,
    considered: Option<usize>,
    rescale_values: bool,
}

impl Gumbel {
    /// The defaults.
    pub const fn new() -> Self {
        Self { gumbel_scale: None, considered: None, rescale_values: false }
    }

    /// The factor on the root's noise. The default of a search is 0, and that of self-play 1.
    pub const fn with_gumbel_scale(mut self, gumbel_scale: f64) -> Self {
        self.gumbel_scale = Some(gumbel_scale);
        self
    }

    /// The most actions that the root tries. The default is a quarter of the simulations, from 2 to 16.
    pub const fn with_considered(mut self, considered: usize) -> Self {
        self.considered = Some(considered);
        self
    }

    /// Stretches the values of each node's actions to the full range, as `mctx` does. The smallest
    /// differences then outweigh the prior, so it is off by default.
    pub const fn with_rescale_values(mut self, rescale_values: bool) -> Self {
        self.rescale_values = rescale_values;
        self
    }

    /// The same, with self-play's defaults where the caller has chosen nothing.
    pub(super) fn exploring(self) -> Self {
        Self { gumbel_scale: self.gumbel_scale.or(Some(1.0)), ..self }
    }

    pub(super) fn check(&self) -> Result<(), SearchError> {
        SearchError::check_options([
            ("gumbel_scale", self.gumbel_scale.is_none_or(is_weight), WEIGHT),
            ("considered", self.considered != Some(0), "1 or more"),
        ])
    }
}

/// All that the formulas read, for one node.
#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    pub(super) options: &'a Gumbel,
    pub(super) utility: Utility,
    pub(super) tree: &'a Tree,
    pub(super) parent: Id,
    /// Below the root there are none.
    pub(super) requests: Option<&'a Requests>,
}

/// The paper's transform of a node's completed values into logits.
#[derive(Clone, Copy)]
struct Sigma {
    /// The mixed value, which completes the actions without visits.
    mixed: f64,
    /// What the distance from `mixed` is multiplied by.
    scale: f64,
}

impl Sigma {
    #[inline(always)]
    fn of(self, completed: f64) -> f64 {
        self.scale * (completed - self.mixed)
    }
}

impl<'a> View<'a> {
    #[inline(always)]
    fn visits(self, child: &Node) -> u32 {
        self.requests.map_or(child.visits, |requests| requests.own_visits(child))
    }

    #[inline(always)]
    fn q(self, child: (Id, &Node)) -> f64 {
        self.utility.of_move(self.tree, child).into()
    }

    /// The children that the search has visited, and has not proved to lose.
    #[inline(always)]
    fn playable(self) -> impl Iterator<Item = (Id, &'a Node)> + Clone {
        let children = self.tree.children(self.parent);
        children.filter(move |(_, child)| self.visits(child) > 0 && !child.is_losing_move())
    }

    /// The paper's mixed value, of whatever `own` and `q` measure.
    #[inline(always)]
    fn mixed(self, own: f32, mut q: impl FnMut((Id, &Node)) -> f64) -> f64 {
        let (mut weights, mut weighted, mut visits) = (0.0, 0.0, 0);
        for (id, child) in self.playable() {
            let weight = f64::from(self.tree.notes[id as usize].weight);
            (weights, weighted) = (weights + weight, weighted + weight * q((id, child)));
            visits += self.visits(child);
        }
        match f64::from(visits) {
            0.0 => own.into(),
            all => (f64::from(own) * weights + all * weighted) / ((1.0 + all) * weights),
        }
    }

    /// Values that lie closer together than [`UNSTRETCHED`] are stretched, but only as if their range were at
    /// least `least_range`.
    #[inline(always)]
    fn sigma(self, least_range: f64) -> Sigma {
        let (mut low, mut high, mut most) = (f64::INFINITY, f64::NEG_INFINITY, 0);
        let mixed = self.mixed(self.utility.of(self.tree.own_worth(self.parent)), |child| {
            let q = self.q(child);
            (low, high, most) = (lesser(q, low), greater(q, high), self.visits(child.1).max(most));
            q
        });
        let range = greater(high, mixed) - lesser(low, mixed);
        let scale = match (self.options.rescale_values, greater(least_range, range)) {
            (true, _) => RESCALED_VALUE_SCALE / greater(range, LEAST_RANGE),
            (false, range) if least_range < UNSTRETCHED && range < UNSTRETCHED => {
                RESCALED_VALUE_SCALE / range
            }
            (false, _) => VALUE_SCALE,
        };
        Sigma { mixed, scale: scale * (VISIT_OFFSET + f64::from(most)) }
    }

    /// `logit + sigma` of an action with a child. That of an open action is its logit.
    #[inline(always)]
    fn improved_logit(self, sigma: Sigma, child: (Id, &Node)) -> f64 {
        match child.1 {
            node if node.is_losing_move() => f64::NEG_INFINITY,
            node if self.visits(node) == 0 => node.prior.into(),
            node => f64::from(node.prior) + sigma.of(self.q(child)),
        }
    }

    /// Below the root: the child with the highest `improved - n / (1 + T)`, or none if an open action has
    /// it. The node is not proved.
    #[inline(always)]
    pub(super) fn select(self, b: AnyBackend, scratch: &mut [f64]) -> Option<Id> {
        let (Self { tree, parent, .. }, sigma) = (self, self.sigma(UNSTRETCHED));
        let node = tree.node(parent);
        let (mut greatest, mut count) = (f64::from(node.best_open), 0);
        for child in self.playable() {
            let logit = f64::from(child.1.prior) + sigma.of(self.q(child));
            (scratch[count], greatest, count) = (logit, greater(greatest, logit), count + 1);
        }
        let open_power = exp(f64::from(node.best_open) - greatest);
        let mut sum = open_power * f64::from(tree.notes[parent as usize].open_mass);
        for number in &mut scratch[..count] {
            *number = exp(*number - greatest);
            sum += *number;
        }
        // All scores are multiplied by the sum, which spares dividing by it.
        let each_visit = sum / f64::from(node.visits);
        let scores = self.playable().zip(&*scratch);
        let (best, best_score) = first_highest(
            scores.map(|((id, child), power)| (id, power - each_visit * f64::from(child.visits))),
        )?;
        let loses_tie =
            || row::find(b, tree.row(parent), node.best_open) > tree.node(best).action.into();
        let is_child = best_score > open_power || best_score == open_power && loses_tie();
        (node.best_open == CLOSED || is_child).then_some(best)
    }

    /// Calls `take` with each action, its child if the search has visited it, and a number in proportion to
    /// its improved policy, the softmax of `logit + sigma`. It returns their sum. The node is not proved.
    fn improved(self, root: &Halving, mut take: impl FnMut(usize, Option<Id>, f64)) -> f64 {
        let (Self { tree, parent, .. }, sigma) = (self, self.sigma(root.least_range));
        let of_children = tree.children(parent).map(|(id, child)| {
            let visited = (self.visits(child) > 0).then_some(id);
            (child.action.into(), visited, self.improved_logit(sigma, (id, child)))
        });
        let best_open = f64::from(tree.node(parent).best_open);
        let greatest = of_children.clone().fold(best_open, |most, (.., logit)| most.max(logit));
        let open = row::open(tree.row(parent)).map(|(action, logit)| (action, None, logit.into()));
        of_children.chain(open).fold(0.0, |sum, (action, child, logit)| {
            let power = exp(logit - greatest);
            take(action, child, power);
            sum + power
        })
    }

    /// Sets the improved policy in a row of zeros.
    pub(super) fn write_target(self, root: &Halving, out: &mut [f32]) {
        let scale =
            (1.0 / self.improved(root, |action, _, power| out[action] = power as f32)) as f32;
        out.iter_mut().for_each(|share| *share *= scale);
    }

    /// The mean of the completed values, or of the completed scores, under the improved policy.
    pub(super) fn mean(self, root: &Halving, part: fn(Worth) -> f32) -> f64 {
        let of_child = |id| -f64::from(part(self.tree.worth(id)));
        let mixed = self.mixed(part(self.tree.own_worth(self.parent)), |(id, _)| of_child(id));
        let mut above_mixed = 0.0;
        let sum = self.improved(root, |_, child, power| {
            above_mixed += child.map_or(0.0, |id| power * (of_child(id) - mixed));
        });
        mixed + above_mixed / sum
    }
}

/// Adds a child for this action, or else for the open one with the greatest logit.
#[inline]
pub(super) fn expand(b: AnyBackend, tree: &mut Tree, parent: Id, action: Option<usize>) -> Id {
    let best_open = tree.node(parent).best_open;
    let greatest = tree.children(parent).fold(best_open, |most, (_, child)| most.max(child.prior));
    let action = action.unwrap_or_else(|| row::find(b, tree.row(parent), best_open));
    let child = tree.add_child(b, parent, action);
    let weight = exp(f64::from(tree.node(child).prior) - f64::from(greatest)) as f32;
    tree.notes[child as usize].weight = weight.max(f32::MIN_POSITIVE);
    tree.notes[parent as usize].open_mass =
        row::mass(b, tree.row(parent), tree.node(parent).best_open);
    child
}

/// How a root shares its simulations: by sequential halving, among the actions with the highest `g + logit`.
#[derive(Debug, Default)]
pub(super) struct Halving {
    /// `g + logit`, by action.
    noisy_logits: Vec<f64>,
    /// The number of actions that it begins with.
    considered: u32,
    /// How far the root's values are [stretched](View::sigma).
    least_range: f64,
}

impl Halving {
    /// `room` has a number for each action.
    pub(super) const fn new(room: Vec<f64>) -> Self {
        Self { noisy_logits: room, considered: 0, least_range: UNSTRETCHED }
    }

    /// Draws the noise of a new root.
    pub(super) fn start(
        &mut self,
        options: &Gumbel,
        (tree, root): (&Tree, Id),
        simulations: u32,
        mut draws: Draws,
    ) {
        let (scale, mut actions) = (options.gumbel_scale.unwrap_or(0.0), 0);
        for (action, logit) in row::open(tree.row(root)) {
            let noise = if scale == 0.0 { 0.0 } else { scale * draws.gumbel() };
            (self.noisy_logits[action], actions) = (noise + f64::from(logit), actions + 1);
        }
        let usual = (simulations as usize / 4).clamp(2, 16);
        self.considered = options.considered.unwrap_or(usual).min(actions) as u32;
        self.least_range = if scale == 0.0 { UNSTRETCHED } else { least_range(tree, root) };
    }

    /// Whether the root has noise and a nearly flat prior, as under a network that is only starting to learn.
    pub(super) fn is_beginner(&self) -> bool {
        self.least_range < UNSTRETCHED
    }

    /// The open action with the highest `g + logit`.
    pub(super) fn untried(&self, tree: &Tree, root: Id) -> Option<usize> {
        self.first_of(row::open(tree.row(root)).map(|(action, _)| action))
    }

    /// Of these actions, the one with the highest `g + logit`.
    pub(super) fn first_of(&self, actions: impl Iterator<Item = usize>) -> Option<usize> {
        first_best(actions.map(|action| (action, self.noisy_logits[action])))
    }

    /// The child to visit next, or none if an [untried](Self::untried) action is next.
    #[inline]
    pub(super) fn select(&self, root: View<'_>, simulations: u32) -> Option<Id> {
        let done = root.tree.node(root.parent).visits - 1;
        if done < self.considered {
            return None;
        }
        // The turns of an action that is proved to lose go to the best of the others.
        let level = halving_level(self.considered, simulations, done);
        self.best_with(root, |visits| visits == level).or_else(|| self.best_with(root, |_| true))
    }

    /// The best of the most visited actions.
    pub(super) fn best(&self, root: View<'_>) -> Option<usize> {
        let most = root.playable().map(|(_, child)| root.visits(child)).max()?;
        self.best_with(root, |visits| visits == most).map(|id| root.tree.node(id).action.into())
    }

    /// Of the children with such visits, the one with the highest `g + logit + sigma`.
    #[inline(always)]
    fn best_with(&self, root: View<'_>, fits: impl Fn(u32) -> bool) -> Option<Id> {
        let sigma = root.sigma(self.least_range);
        first_best(root.playable().filter(|(_, child)| fits(root.visits(child))).map(|child| {
            (child.0, self.noisy_logits[usize::from(child.1.action)] + sigma.of(root.q(child)))
        }))
    }
}

/// For a new root with noise. The flatter its prior, the less there is for small differences to outweigh.
fn least_range(tree: &Tree, root: Id) -> f64 {
    let (mut actions, mut sum, mut squares) = (0.0, 0.0, 0.0);
    for (_, logit) in row::open(tree.row(root)) {
        let power = exp(f64::from(logit) - f64::from(tree.node(root).best_open));
        (actions, sum, squares) = (actions + 1.0, sum + power, squares + power * power);
    }
    let opinion = lesser(actions * squares / (sum * sum) - 1.0, 1.0);
    greater(UNSTRETCHED * (opinion * opinion) * (opinion * opinion), LEAST_RANGE)
}

/// The visits that an action must have for simulation `index` to take it. Each phase gives all actions
/// that are left the same number of visits, and then keeps the better half.
#[inline]
fn halving_level(considered: u32, simulations: u32, mut index: u32) -> u32 {
    let (phases, mut left, mut level) = (considered.next_power_of_two().ilog2(), considered, 0);
    while left > 2 {
        let each = (simulations / (phases * left)).max(1);
        if index < each * left {
            break;
        }
        (index, level, left) = (index - each * left, level + each, (left / 2).max(2));
    }
    level + index / left
}
