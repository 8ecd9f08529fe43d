//! Reading what a search has found.

use alloc::vec::Vec;
use core::{fmt, iter::successors};

use super::chance::{Chance, Purpose};
use super::form::{Moment, Worth};
use super::gumbel::{Gumbel, Halving, View};
use super::options::Policy;
use super::plan::Plan;
use super::puct;
use super::requests::Requests;
use super::tree::{Id, State, Tree};
use super::values::first_best;
use crate::LengthError;

/// At this value or below, a player has nothing to lose by ending the game.
const HOPELESS: f32 = -0.95;

/// A network that gives the pass this prior means it, however flat the rest is.
const MEANT_PASS: f32 = 0.25;

/// Writes an action on a board of this size as people name it.
pub(super) type Namer = fn((usize, usize), usize, &mut fmt::Formatter<'_>) -> fmt::Result;

/// What a tree's root has, and its other nodes have not.
#[derive(Debug)]
pub(super) struct RootNotes {
    pub(super) chance: Chance,
    pub(super) moment: Moment,
    /// By action, with any Dirichlet noise.
    pub(super) priors: Vec<f32>,
    pub(super) halving: Halving,
    pub(super) requests: Requests,
}

/// One game's search as it stands, without the leaves that wait. Values and scores are for the player to move.
#[derive(Clone, Copy)]
pub struct Root<'a> {
    pub(super) plan: &'a Plan,
    pub(super) tree: &'a Tree,
    pub(super) notes: &'a RootNotes,
    pub(super) id: Id,
    pub(super) namer: Namer,
}

/// What a search knows of an action that it has visited.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Candidate {
    /// The action.
    pub action: usize,
    /// The simulations that began with it, and any [requested](super::Search::request_visits) visits.
    pub visits: u32,
    /// Their mean value.
    pub q: f64,
    /// Their mean lead, if the answers have scores.
    pub score: Option<f64>,
    /// Its prior, with any Dirichlet noise.
    pub prior: f32,
    /// Whether `q` is the action's exact result.
    pub is_proved: bool,
}

impl<'a> Root<'a> {
    /// The action to play. It is a proved win if there is one. It is never one that is proved to lose while
    /// another is not, except for the pass that ends a hopeless game of Go. Before the first simulation it is
    /// the policy's first choice.
    #[must_use]
    pub fn action(self) -> usize {
        let RootNotes { chance, moment, requests, .. } = self.notes;
        let temperature = match &self.plan.policy {
            Policy::Puct(puct) if !self.is_proved() && !self.concedes() => {
                puct.temperature(moment.move_number)
            }
            _ => 0.0,
        };
        let draws = || chance.draws(*moment, Purpose::Move);
        let drawn = || puct::drawn((self.tree, self.id), requests, temperature, draws());
        (temperature > 0.0).then(drawn).flatten().unwrap_or_else(|| self.best())
    }

    /// The position's value, from -1 for a loss to 1 for a win.
    #[must_use]
    pub fn value(self) -> f64 {
        self.mean(|worth| worth.value)
    }

    /// The lead in points or discs, if the answers have scores.
    #[must_use]
    pub fn score(self) -> Option<f64> {
        self.tree.has_scores().then(|| self.mean(|worth| worth.score))
    }

    /// Whether the [value](Self::value) is the exact result, among the actions that the network allows.
    ///
    /// A node is *proved* if its game has ended, if one of its actions is proved to win, or if all its
    /// actions are proved. Its `V` is then its result. Actions that the network rules out do not count.
    ///
    /// - An action that is proved to lose is not searched, played or made a target, unless all are. The
    ///   simulation that proves the loss leaves the parent's `V` as it is.
    /// - A proved root gives all remaining simulations to its move. That is the action with the best
    ///   result, with ties broken by the score, if there are scores, and then by the prior. The target is
    ///   the prior among the actions with that result.
    /// - A root within `solve_empty` still goes to the network, and then has all its moves solved, even if
    ///   they outnumber the simulations.
    /// - **A hopeless player may pass.** In a lost game of Go every pass is proved to lose, and a player
    ///   who never passed would fill its own eyes. So the pass is played if it has a higher prior than the
    ///   move that would be chosen, and both that move's `Q` and the root's `v` are -0.95 or less. The
    ///   target is then the prior. With a `score_weight`, the pass is the move and the target if the other
    ///   move does not gain a point on it.
    #[must_use]
    pub fn is_proved(self) -> bool {
        self.tree.node(self.id).state == State::Proved
    }

    /// The simulations so far, with those that a step has kept, and without requested visits.
    #[must_use]
    pub fn simulations(self) -> u32 {
        self.tree.node(self.id).visits - 1
    }

    /// Writes the training target, with a number for each action: its share of the visits under PUCT, and
    /// the improved policy under Gumbel. Actions that are proved to lose get none. Before the first simulation
    /// it is the prior, and at a proved root the prior among the actions that reach its result.
    ///
    /// # Errors
    ///
    /// If `out` has the wrong length.
    pub fn write_policy(self, out: &mut [f32]) -> Result<(), LengthError> {
        LengthError::check(self.plan.form.shape.actions, out.len())?;
        self.write_target(out);
        Ok(())
    }

    /// Each action's prior, with any Dirichlet noise.
    #[must_use]
    pub fn priors(self) -> &'a [f32] {
        &self.notes.priors
    }

    /// The actions with visits, in rising order.
    pub fn candidates(self) -> impl Iterator<Item = Candidate> + use<'a> {
        self.visited().map(move |id| self.candidate(id))
    }

    /// The [variation](Self::variation) of the best action, which no temperature changes. After a
    /// simulation it starts with that action, even if only others have had a visit.
    pub fn principal_variation(self) -> impl Iterator<Item = usize> + use<'a> {
        let best = self.best();
        let first = (self.simulations() > 0).then_some(best);
        first.into_iter().chain(self.variation(best).skip(first.iter().len()))
    }

    /// An action and the line of play that the search expects after it: the most visited reply at each
    /// level, or the one that proves a result. It is empty if the action has no visit.
    pub fn variation(self, action: usize) -> impl Iterator<Item = usize> + use<'a> {
        let tree = self.tree;
        let first = tree.child(self.id, action).filter(|&id| tree.node(id).visits > 0);
        successors(first, |&id| tree.expected_reply(id)).map(|id| tree.node(id).action.into())
    }

    /// The best `moves` actions as a table for people, with the line that is expected after each. If the
    /// answers have scores, a column has them too. The best action comes first, even if it has no visit yet.
    ///
    /// ```text
    /// move   visits   value   prior  line
    /// E5        132  +0.214   0.402  E5 C4 D3 C3
    /// F5         41  +0.150   0.177  F5 D5
    /// ```
    #[must_use]
    pub fn table(self, moves: usize) -> impl fmt::Display + use<'a> {
        Table(self, moves)
    }

    pub(super) fn write_target(self, out: &mut [f32]) {
        out.fill(0.0);
        match &self.plan.policy {
            _ if self.is_proved() => {}
            _ if self.concedes() && self.plan.utility.is_value() => {
                return out.copy_from_slice(self.priors());
            }
            _ if self.concedes() => return out[self.pass()] = 1.0,
            Policy::Puct(_)
                if !puct::write_target((self.tree, self.id), &self.notes.requests, out) => {}
            Policy::Puct(_) => return,
            Policy::Gumbel(options) => {
                return self.view(options).write_target(&self.notes.halving, out);
            }
        }
        let sum: f64 = self.contenders().map(|action| f64::from(self.priors()[action])).sum();
        if sum == 0.0 {
            return out[self.best()] = 1.0;
        }
        for action in self.contenders() {
            out[action] = (f64::from(self.priors()[action]) / sum) as f32;
        }
    }

    /// The actions that proofs leave to choose from.
    fn contenders(self) -> impl Iterator<Item = usize> + use<'a> {
        let (tree, result) = (self.tree, self.tree.node(self.id).value);
        tree.actions(self.id).map(|(action, _)| action).filter(move |&action| {
            let child = tree.child(self.id, action).map(|id| tree.node(id));
            match self.is_proved() {
                true => child.is_some_and(|it| it.state == State::Proved && it.q() == result),
                false => !child.is_some_and(|it| it.is_losing_move()),
            }
        })
    }

    const fn pass(self) -> usize {
        self.plan.form.shape.actions - 1
    }

    /// Whether to play a pass that is proved to lose. In a lost game of Go every pass is. A player who never
    /// made one would go on to fill its own eyes, and the last board would say nothing of the game.
    fn concedes(self) -> bool {
        let tree = self.tree;
        let is_hopeless = tree.node(self.id).own_value <= HOPELESS;
        // Among the few actions of an ending any prior counts as flat, but there the pass has a large share.
        let is_guessing =
            self.notes.halving.is_beginner() && self.priors()[self.pass()] < MEANT_PASS;
        if !is_hopeless || self.is_proved() || is_guessing {
            return false;
        }
        let pass = tree.child(self.id, self.pass()).filter(|&id| tree.node(id).is_losing_move());
        let other = self.preferred();
        let rival = tree.child(self.id, other).filter(|&id| tree.node(id).visits > 0);
        let (Some(pass), Some(rival)) = (pass, rival) else { return false };
        let (after_pass, after_other) = (-tree.worth(pass), -tree.worth(rival));
        after_other.value <= HOPELESS
            && match self.plan.utility.is_value() {
                true => self.priors()[self.pass()] > self.priors()[other],
                false => after_other.score < after_pass.score + 1.0,
            }
    }

    /// The action to play without a temperature.
    fn best(self) -> usize {
        if self.concedes() { self.pass() } else { self.preferred() }
    }

    /// The policy's choice among the [contenders](Self::contenders).
    fn preferred(self) -> usize {
        let Self { plan, tree, notes, id, .. } = self;
        let best = match &plan.policy {
            _ if self.is_proved() => tree.best_proved(id).map(|id| tree.node(id).action.into()),
            Policy::Puct(_) => {
                puct::best(plan.utility, (tree, id), &notes.requests).or_else(|| {
                    let key = |action: usize| (notes.priors[action], !action);
                    first_best(self.contenders().map(|action| (action, key(action))))
                })
            }
            Policy::Gumbel(options) => {
                let best = notes.halving.best(self.view(options));
                best.or_else(|| notes.halving.first_of(self.contenders()))
            }
        };
        best.unwrap_or_else(|| unreachable!("a root that has only losing actions is proved"))
    }

    fn mean(self, part: fn(Worth) -> f32) -> f64 {
        // Adding zero turns -0.0 into 0.0.
        0.0 + match &self.plan.policy {
            Policy::Gumbel(options) if !self.is_proved() => {
                self.view(options).mean(&self.notes.halving, part)
            }
            _ => part(self.tree.worth(self.id)).into(),
        }
    }

    const fn view(self, options: &'a Gumbel) -> View<'a> {
        let Self { plan, tree, notes, id, .. } = self;
        View { options, utility: plan.utility, tree, parent: id, requests: Some(&notes.requests) }
    }

    fn visited(self) -> impl Iterator<Item = Id> + use<'a> {
        self.tree.children(self.id).filter(|(_, child)| child.visits > 0).map(|(id, _)| id)
    }

    fn candidate(self, id: Id) -> Candidate {
        let (node, Worth { value, score }) = (self.tree.node(id), self.tree.worth(id));
        Candidate {
            action: node.action.into(),
            visits: node.visits,
            q: 0.0 - f64::from(value),
            score: self.tree.has_scores().then_some(0.0 - f64::from(score)),
            prior: self.priors()[usize::from(node.action)],
            is_proved: node.state == State::Proved,
        }
    }
}

impl fmt::Debug for Root<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.candidates()).finish()
    }
}

struct Table<'a>(Root<'a>, usize);

impl fmt::Display for Table<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        /// The most moves of a line that are shown.
        const LINE: usize = 10;

        let Self(root, moves) = *self;
        let (mut candidates, best) = (root.candidates().collect::<Vec<_>>(), root.best());
        candidates.sort_by_key(|candidate| (candidate.action != best, !candidate.visits));
        let is_unvisited = moves > 0 && candidates.first().is_none_or(|first| first.action != best);
        let score = if root.tree.has_scores() { "   score" } else { "" };
        write!(f, "move   visits   value{score}   prior  line")?;
        if is_unvisited {
            let (name, prior) = (Name(root, best), root.priors()[best]);
            let no_score = if score.is_empty() { "" } else { "       -" };
            write!(f, "\n{name:<4}        0       -{no_score} {prior:>7.3}  {name}")?;
        }
        candidates.truncate(moves - usize::from(is_unvisited));
        for Candidate { action, visits, q, score, prior, .. } in candidates {
            write!(f, "\n{:<4} {visits:>8} {q:>+7.3}", Name(root, action))?;
            score.iter().try_for_each(|score| write!(f, " {score:>+7.1}"))?;
            write!(f, " {prior:>7.3} ")?;
            let mut line = root.variation(action).take(LINE);
            line.try_for_each(|action| write!(f, " {}", Name(root, action)))?;
        }
        Ok(())
    }
}

struct Name<'a>(Root<'a>, usize);

impl fmt::Display for Name<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.0.namer)(self.0.plan.form.board, self.1, f)
    }
}
