//! The search of Danihelka, Guez, Schrittwieser and Silver, "Policy improvement by planning with Gumbel"
//! (2022), with the defaults of `mctx`. Rows and priors hold logits here.

use alloc::vec::Vec;

use super::chance::Draws;
use super::numbers::{exp, first_highest, greater, lesser};
use super::tree::{Id, Node, Tree};
use super::{Options, row};
use crate::AnyBackend;
use crate::priors::CLOSED;

/// The paper's `c_visit` and `c_scale`.
const VISIT_OFFSET: f64 = 50.0;
const VALUE_SCALE: f64 = 0.1;

/// The paper's transform of a node's completed values into logits.
#[derive(Clone, Copy)]
struct Sigma {
    /// The mixed value, which completes the actions without visits.
    mixed: f64,
    low: f64,
    /// What the distance from `low` is multiplied by.
    scale: f64,
}

impl Sigma {
    #[inline(always)]
    fn new(tree: &Tree, parent: Id) -> Self {
        let (mut weights, mut weighted, mut visits, mut most) = (0.0, 0.0, 0, 0);
        let (mut low, mut high) = (f64::INFINITY, f64::NEG_INFINITY);
        for (id, child) in visited(tree, parent) {
            let (weight, q) = (f64::from(tree.notes[id as usize].weight), child.q());
            (weights, weighted) = (weights + weight, weighted + weight * q);
            (low, high) = (lesser(q, low), greater(q, high));
            (visits, most) = (visits + child.visits, child.visits.max(most));
        }
        let (own, visits) = (tree.notes[parent as usize].own_value, f64::from(visits));
        let mixed = if most == 0 {
            own
        } else {
            (own * weights + visits * weighted) / ((1.0 + visits) * weights)
        };
        let (low, high) = (lesser(low, mixed), greater(high, mixed));
        let scale = VALUE_SCALE * (VISIT_OFFSET + f64::from(most)) / greater(high - low, 1e-8);
        Self { mixed, low, scale }
    }

    #[inline(always)]
    fn of(self, completed: f64) -> f64 {
        self.scale * (completed - self.low)
    }

    /// `logit + sigma` of an action with visits.
    #[inline(always)]
    fn improved_logit(self, child: &Node) -> f64 {
        f64::from(child.prior) + self.of(child.q())
    }
}

#[inline(always)]
fn visited(tree: &Tree, parent: Id) -> impl Iterator<Item = (Id, &Node)> + Clone {
    tree.children(parent).filter(|(_, child)| child.visits > 0)
}

/// Below the root: the child with the highest `improved - n / (1 + T)`, or none if an open action has it.
#[inline]
pub(super) fn select(b: AnyBackend, tree: &Tree, parent: Id, scratch: &mut [f64]) -> Option<Id> {
    let (node, sigma) = (tree.node(parent), Sigma::new(tree, parent));
    let open_logit = f64::from(node.best_open) + sigma.of(sigma.mixed);
    let (mut greatest, mut count) = (open_logit, 0);
    for (_, child) in tree.children(parent) {
        let logit = sigma.improved_logit(child);
        (scratch[count], greatest, count) = (logit, greater(greatest, logit), count + 1);
    }
    let open_power = exp(open_logit - greatest);
    let mut sum = open_power * f64::from(tree.notes[parent as usize].open_mass);
    for number in &mut scratch[..count] {
        *number = exp(*number - greatest);
        sum += *number;
    }
    // All scores are multiplied by the sum, which spares dividing by it.
    let each_visit = sum / f64::from(node.visits);
    let scores = tree.children(parent).zip(&*scratch);
    let (best, best_score) = first_highest(
        scores.map(|((id, child), power)| (id, power - each_visit * f64::from(child.visits))),
    )?;
    let loses_tie =
        || row::find(b, tree.row(parent), node.best_open) > tree.node(best).action.into();
    (node.best_open == CLOSED || best_score > open_power || best_score == open_power && loses_tie())
        .then_some(best)
}

/// Adds a child for this action or, below the root, for the open one with the greatest logit.
#[inline]
pub(super) fn expand(b: AnyBackend, tree: &mut Tree, parent: Id, action: Option<usize>) -> Id {
    let greatest = greatest_logit(tree, parent);
    let best_open = || row::find(b, tree.row(parent), tree.node(parent).best_open);
    let child = tree.add_child(b, parent, action.unwrap_or_else(best_open));
    let weight = exp(f64::from(tree.node(child).prior) - f64::from(greatest)) as f32;
    tree.notes[child as usize].weight = weight.max(f32::MIN_POSITIVE);
    tree.notes[parent as usize].open_mass =
        row::mass(b, tree.row(parent), tree.node(parent).best_open);
    child
}

#[inline]
fn greatest_logit(tree: &Tree, parent: Id) -> f32 {
    tree.children(parent)
        .fold(tree.node(parent).best_open, |most, (_, child)| most.max(child.prior))
}

/// The actions that the root considers, each with `g + logit`, from the highest down.
///
/// The first simulations try them in this order, and each adds one node to a new tree. So the child of
/// the first is node 1, and so on.
#[derive(Debug, Default)]
pub(super) struct Considered(pub(super) Vec<(usize, f64)>);

impl Considered {
    /// Draws the noise of a new root. The list has room for all that it considers.
    pub(super) fn start(&mut self, options: &Options, tree: &Tree, root: Id, mut draws: Draws) {
        let list = &mut self.0;
        list.clear();
        for (action, logit) in row::open(tree.row(root)) {
            let noise = if options.gumbel_scale == 0.0 { 0.0 } else { draws.gumbel() };
            let score = options.gumbel_scale * noise + f64::from(logit);
            if list.len() == options.considered && list.pop_if(|last| last.1 < score).is_none() {
                continue;
            }
            list.insert(list.partition_point(|other| other.1 >= score), (action, score));
        }
    }

    /// The next action to try, until all have a child.
    #[inline]
    pub(super) fn untried(&self, tree: &Tree, root: Id) -> Option<usize> {
        self.0.get(tree.node(root).visits as usize - 1).map(|&(action, _)| action)
    }

    /// At the root: the child that sequential halving visits next, or none while one is untried.
    #[inline]
    pub(super) fn select(&self, tree: &Tree, root: Id, simulations: u32) -> Option<Id> {
        let done = tree.node(root).visits - 1;
        self.best_with(tree, root, halving_level(self.0.len() as u32, simulations, done))
    }

    /// The best of the most visited actions.
    pub(super) fn choose(&self, tree: &Tree, root: Id) -> usize {
        let most = visited(tree, root).map(|(_, child)| child.visits).max().unwrap_or(0);
        self.best_with(tree, root, most).map_or(self.0[0].0, |id| tree.node(id).action.into())
    }

    /// Of the children with this many visits, the one with the highest `g + logit + sigma`.
    #[inline]
    fn best_with(&self, tree: &Tree, root: Id, visits: u32) -> Option<Id> {
        let (sigma, mut best) = (Sigma::new(tree, root), (None, f64::NEG_INFINITY));
        for (id, child) in visited(tree, root).filter(|(_, child)| child.visits == visits) {
            let score = self.0[id as usize - 1].1 + sigma.of(child.q());
            if score > best.1 {
                best = (Some(id), score);
            }
        }
        best.0
    }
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

/// Sets the improved policy, the softmax of `logit + sigma`, in a row of zeros.
pub(super) fn write_target(tree: &Tree, root: Id, out: &mut [f32]) {
    let sigma = Sigma::new(tree, root);
    let unvisited = |logit: f32| f64::from(logit) + sigma.of(sigma.mixed);
    let of_children = tree.children(root).map(|(_, child)| {
        let logit =
            if child.visits > 0 { sigma.improved_logit(child) } else { unvisited(child.prior) };
        (usize::from(child.action), logit)
    });
    let greatest = of_children
        .clone()
        .fold(unvisited(tree.node(root).best_open), |most, (_, logit)| most.max(logit));
    let mut sum = 0.0;
    for (action, logit) in of_children
        .chain(row::open(tree.row(root)).map(|(action, logit)| (action, unvisited(logit))))
    {
        let power = exp(logit - greatest);
        (out[action], sum) = (power as f32, sum + power);
    }
    let scale = (1.0 / sum) as f32;
    out.iter_mut().for_each(|share| *share *= scale);
}

/// The prior of one of a node's children.
pub(super) fn prior(tree: &Tree, parent: Id, child: Id) -> f32 {
    let weight = |id: Id| f64::from(tree.notes[id as usize].weight);
    let best_open =
        exp(f64::from(tree.node(parent).best_open) - f64::from(greatest_logit(tree, parent)));
    let open = best_open * f64::from(tree.notes[parent as usize].open_mass);
    (weight(child) / tree.children(parent).fold(open, |sum, (id, _)| sum + weight(id))) as f32
}
