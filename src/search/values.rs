//! How values, scores and proofs go up a tree, and what is compared on the way down.

use super::form::{Form, Worth};
use super::tree::{Id, Node, Scores, State, Tree};
use crate::network::priors::CLOSED;

/// How a node averages the values that come through it.
#[derive(Clone, Copy, Debug)]
pub(super) enum Mean {
    Plain,
    /// The `n`th value has the weight `n`. Later simulations go deeper, and along better moves.
    Rising,
}

impl Mean {
    /// How far the mean moves towards a node's latest value, which is its `visits`th.
    #[inline(always)]
    fn step(self, visits: u32) -> f32 {
        let extra = match self {
            Self::Plain => 0.0,
            Self::Rising => 1.0,
        };
        (1.0 + extra) / (visits as f32 + extra)
    }
}

/// What a search compares: the value, and a bounded share of the lead.
#[derive(Clone, Copy, Debug)]
pub(super) struct Utility {
    weight: f32,
    /// The lead that earns half of the weight.
    half: f32,
}

impl Utility {
    pub(super) fn new(weight: f64, form: &Form) -> Self {
        Self { weight: weight as f32, half: (form.board.0 + form.board.1) as f32 / 2.0 }
    }

    #[inline(always)]
    pub(super) fn is_value(self) -> bool {
        self.weight == 0.0
    }

    #[inline(always)]
    pub(super) fn of(self, Worth { value, score }: Worth) -> f32 {
        if self.is_value() {
            value
        } else {
            value + self.weight * score / (score.abs() + self.half)
        }
    }

    /// Of a child's action, for its parent's player.
    #[inline(always)]
    pub(super) fn of_move(self, tree: &Tree, (id, child): (Id, &Node)) -> f32 {
        if self.is_value() { child.q() } else { -self.of(tree.worth(id)) }
    }
}

impl Tree {
    /// Gives a new node its first visit, with the network's answer or, if it is `Proved`, its result.
    #[inline(always)]
    pub(super) fn evaluate(&mut self, id: Id, state: State, Worth { value, score }: Worth) {
        let node = self.node_mut(id);
        (node.state, node.visits, node.value, node.own_value) = (state, 1, value, value);
        if let Some(scores) = self.scores.get_mut(id as usize) {
            *scores = Scores { mean: score, own: score };
        }
    }

    /// Adds a visit to each node of a path, with what the last one's player has got from it.
    #[inline(always)]
    pub(super) fn back_up(&mut self, mean: Mean, path: &[Id], mut worth: Worth) {
        for &id in path.iter().rev() {
            let node = &mut self.nodes[id as usize];
            node.visits += 1;
            if node.state == State::Proved {
                // It was proved while this leaf waited.
                worth = self.worth(id);
            } else {
                let step = mean.step(node.visits);
                node.value += step * (worth.value - node.value);
                if let Some(scores) = self.scores.get_mut(id as usize) {
                    scores.mean += step * (worth.score - scores.mean);
                }
            }
            worth = -worth;
        }
    }

    /// Backs up the result of a proved node through the nodes `above` it, and proves those that follow from it.
    pub(super) fn back_up_proof(&mut self, mean: Mean, mut above: &[Id], mut proved: Id) {
        while let Some((&parent, rest)) = above.split_last()
            && self.prove(parent)
        {
            self.node_mut(parent).visits += 1;
            (above, proved) = (rest, parent);
        }
        let worth = match above.last() {
            // Nobody will play that move, and it says nothing about the others.
            Some(&parent) if self.node(proved).is_losing_move() => self.worth(parent),
            _ => -self.worth(proved),
        };
        self.back_up(mean, above, worth);
    }

    /// Proves a node if one of its actions is proved to win, or all are proved, and says whether it is proved.
    pub(super) fn prove(&mut self, id: Id) -> bool {
        let children = || self.children(id).map(|(_, child)| child);
        let is_proved = children().any(Node::is_winning_move)
            || self.node(id).best_open == CLOSED && children().all(|it| it.state == State::Proved);
        if is_proved && let Some(best) = self.best_proved(id) {
            let Worth { value, score } = -self.worth(best);
            (self.node_mut(id).state, self.node_mut(id).value) = (State::Proved, value);
            self.scores.get_mut(id as usize).into_iter().for_each(|scores| scores.mean = score);
        }
        is_proved
    }

    /// Of a node's proved children, the one with the best result, then score, then prior.
    pub(super) fn best_proved(&self, parent: Id) -> Option<Id> {
        let proved = self.children(parent).filter(|(_, child)| child.state == State::Proved);
        first_best(proved.map(|(id, child)| (id, [child.q(), -self.worth(id).score, child.prior])))
    }

    /// The reply that the search expects: the one that proves the node, or else the most visited that is not
    /// proved to lose, and of those the best.
    pub(super) fn expected_reply(&self, parent: Id) -> Option<Id> {
        if self.node(parent).state == State::Proved {
            return self.best_proved(parent);
        }
        let playable =
            self.children(parent).filter(|(_, it)| it.visits > 0 && !it.is_losing_move());
        first_best(playable.map(|(id, child)| (id, (child.visits, child.q()))))
    }
}

/// The first item with the greatest key.
pub(super) fn first_best<T, K: PartialOrd>(items: impl Iterator<Item = (T, K)>) -> Option<T> {
    items.reduce(|best, next| if next.1 > best.1 { next } else { best }).map(|(item, _)| item)
}
