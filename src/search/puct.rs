//! AlphaZero's choice of action: the highest `Q + c_puct * P * sqrt(N) / (1 + n)`.

use super::chance::Draws;
use super::numbers::first_highest;
use super::tree::{Id, State, Tree};
use super::{Options, row};
use crate::AnyBackend;
use crate::priors::CLOSED;

/// The child to descend to, or none if an open action scores highest.
#[inline]
pub(super) fn select(b: AnyBackend, options: &Options, tree: &Tree, parent: Id) -> Option<Id> {
    match options.leaves_per_game {
        1 => select_among(b, options, tree, parent, |_| 0),
        _ => select_among(b, options, tree, parent, |id| tree.waiting[id as usize]),
    }
}

/// A leaf that is `waiting` below a node counts as a visit, and as a loss for whoever chose the node.
#[inline(always)]
fn select_among(
    b: AnyBackend,
    options: &Options,
    tree: &Tree,
    parent: Id,
    waiting: impl Fn(Id) -> u32,
) -> Option<Id> {
    let node = tree.node(parent);
    let root_of_visits = f64::from(node.visits + waiting(parent)).sqrt();
    let mut visited_prior = 0.0;
    let (best, best_score) = first_highest(tree.children(parent).map(|(id, child)| {
        let (visits, prior) = (f64::from(child.visits + waiting(id)), f64::from(child.prior));
        let q = (-child.total - f64::from(waiting(id))) / visits;
        visited_prior += prior;
        (id, q + options.c_puct * prior * root_of_visits / (1.0 + visits))
    }))?;
    if node.best_open == CLOSED {
        return Some(best);
    }
    let open_score = first_play_urgency(options, tree, parent, visited_prior)
        + options.c_puct * f64::from(node.best_open) * root_of_visits;
    let loses_tie = || best_open_action(b, options, tree, parent) > tree.node(best).action.into();
    (best_score > open_score || best_score == open_score && loses_tie()).then_some(best)
}

/// `Q` of an action without visits.
#[inline(always)]
fn first_play_urgency(options: &Options, tree: &Tree, parent: Id, visited_prior: f64) -> f64 {
    -tree.node(parent).q() - options.fpu_reduction * visited_prior.sqrt()
}

/// Adds a child for the open action that scores highest.
#[inline]
pub(super) fn expand(b: AnyBackend, options: &Options, tree: &mut Tree, parent: Id) -> Id {
    find_priors(b, tree, parent);
    tree.add_child(b, parent, best_open_action(b, options, tree, parent))
}

#[inline]
fn find_priors(b: AnyBackend, tree: &mut Tree, id: Id) {
    if tree.node(id).state == State::Logits {
        let greatest = tree.node(id).best_open;
        tree.node_mut(id).best_open = row::softmax(b, tree.row_mut(id), greatest);
        tree.node_mut(id).state = State::Priors;
    }
}

/// The open action that scores highest. It is the one with the greatest prior, unless its bonus is so small beside `Q` that rounding could
/// give other priors the same score.
#[inline]
fn best_open_action(b: AnyBackend, options: &Options, tree: &Tree, parent: Id) -> usize {
    let node = tree.node(parent);
    let most_q = node.q().abs() + 2.0 * options.fpu_reduction.abs();
    if options.c_puct * f64::from(node.best_open) > most_q / f64::from(1 << 26) + f64::MIN_POSITIVE
    {
        row::find(b, tree.row(parent), node.best_open)
    } else {
        best_by_score(options, tree, parent)
    }
}

#[cold]
fn best_by_score(options: &Options, tree: &Tree, parent: Id) -> usize {
    let visited_prior =
        tree.children(parent).fold(0.0, |sum, (_, child)| sum + f64::from(child.prior));
    let q = first_play_urgency(options, tree, parent, visited_prior);
    let waiting = tree.waiting.get(parent as usize).unwrap_or(&0);
    let root_of_visits = f64::from(tree.node(parent).visits + waiting).sqrt();
    let score = |prior| q + options.c_puct * f64::from(prior) * root_of_visits;
    let best = score(tree.node(parent).best_open);
    let first = row::open(tree.row(parent)).find(|&(_, prior)| score(prior) == best);
    first.map_or_else(|| unreachable!(), |(action, _)| action)
}

/// Gives a new root its priors, with their noise.
pub(super) fn start(
    b: AnyBackend,
    options: &Options,
    (tree, root): (&mut Tree, Id),
    mut draws: Draws,
    scratch: &mut [f64],
) {
    find_priors(b, tree, root);
    let Some((alpha, weight)) = options.dirichlet else { return };
    let noise = &mut scratch[..priors(tree, root).count()];
    draws.dirichlet(alpha, noise);
    let mut shares = noise.iter().map(|share| weight * share);
    tree.change_priors(root, |prior| {
        ((1.0 - weight) * f64::from(prior) + shares.next().unwrap_or_default()) as f32
    });
}

/// The action with the most visits or, at a temperature, one that is drawn by them. With no visit at
/// all it is the one with the greatest prior.
pub(super) fn choose(tree: &Tree, root: Id, temperature: f64, mut draws: Draws) -> usize {
    let Some(most_visited) = tree.most_visited_line(root).nth(1).map(|id| tree.node(id)) else {
        let lowest_of_greatest =
            |a: &(usize, f32), b: &(usize, f32)| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0));
        return priors(tree, root).min_by(lowest_of_greatest).map_or(0, |(action, _)| action);
    };
    if temperature == 0.0 {
        return most_visited.action.into();
    }
    let weights = tree.children(root).filter(|(_, child)| child.visits > 0).map(|(_, child)| {
        let share = f64::from(child.visits) / f64::from(most_visited.visits);
        (child.action, libm::exp(libm::log(share) / temperature))
    });
    let mut left = draws.uniform() * weights.clone().map(|(_, weight)| weight).sum::<f64>();
    let drawn = weights.into_iter().find(|(_, weight)| {
        left -= weight;
        left < 0.0
    });
    drawn.map_or(most_visited.action, |(action, _)| action).into()
}

/// Sets each action's share of the visits in a row of zeros, or with no visit at all its prior.
pub(super) fn write_target(tree: &Tree, root: Id, out: &mut [f32]) {
    match tree.node(root).visits - 1 {
        0 => priors(tree, root).for_each(|(action, prior)| out[action] = prior),
        all => tree.children(root).for_each(|(_, child)| {
            out[usize::from(child.action)] = (f64::from(child.visits) / f64::from(all)) as f32;
        }),
    }
}

fn priors(tree: &Tree, root: Id) -> impl Iterator<Item = (usize, f32)> {
    let of_children = tree.children(root).map(|(_, child)| (child.action.into(), child.prior));
    of_children.chain(row::open(tree.row(root)))
}
