//! Reading what a search has found.

use alloc::vec::Vec;
use core::fmt;

use super::chance::Purpose;
use super::seat::{Plan, Seat};
use super::tree::Id;
use super::{Policy, gumbel, puct};
use crate::LengthError;

/// [`Game::name`](super::game::Game::name).
pub(super) type Namer = fn((usize, usize), usize, &mut fmt::Formatter<'_>) -> fmt::Result;

/// One game's search as it stands, without the leaves that wait. Values are for the player to move.
#[derive(Clone, Copy)]
pub struct Root<'a> {
    pub(super) plan: &'a Plan,
    pub(super) seat: &'a Seat,
    pub(super) id: Id,
    pub(super) namer: Namer,
}

/// What a search knows of an action that it has visited.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Candidate {
    /// The action.
    pub action: usize,
    /// The simulations that began with it.
    pub visits: u32,
    /// Their mean value.
    pub q: f64,
    /// Its prior, with any Dirichlet noise.
    pub prior: f32,
}

impl<'a> Root<'a> {
    /// The action to play. Before the first simulation it is the policy's first choice.
    #[must_use]
    pub fn action(self) -> usize {
        let (Seat { tree, moment, .. }, by_move) = (self.seat, &self.plan.options.temperature);
        match self.plan.options.policy {
            Policy::Puct => {
                let temperature = by_move[moment.move_number.min(by_move.len() - 1)];
                puct::choose(
                    tree,
                    self.id,
                    temperature,
                    self.seat.chance.draws(*moment, Purpose::Move),
                )
            }
            Policy::Gumbel => self.seat.considered.choose(tree, self.id),
        }
    }

    /// The mean of the position's own value and those of all simulations.
    #[must_use]
    pub fn value(self) -> f64 {
        -self.seat.tree.node(self.id).q()
    }

    /// The simulations so far, with those that a step has kept.
    #[must_use]
    pub fn simulations(self) -> u32 {
        self.seat.tree.node(self.id).visits - 1
    }

    /// Writes the training target, with a number for each action: its share of the visits under PUCT, and
    /// the improved policy under Gumbel. Before the first simulation it is the prior.
    ///
    /// # Errors
    ///
    /// If `out` has the wrong length.
    pub fn write_policy(self, out: &mut [f32]) -> Result<(), LengthError> {
        LengthError::check(self.plan.form.shape.actions, out.len())?;
        self.write_target(out);
        Ok(())
    }

    pub(super) fn write_target(self, out: &mut [f32]) {
        out.fill(0.0);
        match self.plan.options.policy {
            Policy::Puct => puct::write_target(&self.seat.tree, self.id, out),
            Policy::Gumbel => gumbel::write_target(&self.seat.tree, self.id, out),
        }
    }

    /// The actions with visits, in rising order.
    pub fn candidates(self) -> impl Iterator<Item = Candidate> + use<'a> {
        self.visited().map(move |id| self.candidate(id))
    }

    /// The line of play that the search expects: its best action, which no temperature changes, and then
    /// the most visited reply at each level. Before the first simulation it is empty.
    pub fn principal_variation(self) -> impl Iterator<Item = usize> + use<'a> {
        self.best().into_iter().flat_map(move |best| self.line(best))
    }

    /// The best `moves` actions as a table for people, with the line that is expected after each.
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

    fn visited(self) -> impl Iterator<Item = Id> + use<'a> {
        self.seat.tree.children(self.id).filter(|(_, child)| child.visits > 0).map(|(id, _)| id)
    }

    fn best(self) -> Option<Id> {
        let tree = &self.seat.tree;
        match self.plan.options.policy {
            Policy::Puct => tree.most_visited_line(self.id).nth(1),
            Policy::Gumbel => {
                let action = self.action();
                self.visited().find(|&id| usize::from(tree.node(id).action) == action)
            }
        }
    }

    fn line(self, first: Id) -> impl Iterator<Item = usize> + use<'a> {
        self.seat.tree.most_visited_line(first).map(move |id| self.seat.tree.node(id).action.into())
    }

    fn candidate(self, id: Id) -> Candidate {
        let (tree, node) = (&self.seat.tree, self.seat.tree.node(id));
        let prior = match self.plan.options.policy {
            Policy::Puct => node.prior,
            Policy::Gumbel => gumbel::prior(tree, self.id, id),
        };
        // Adding zero turns -0.0 into 0.0.
        Candidate { action: node.action.into(), visits: node.visits, q: node.q() + 0.0, prior }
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
        let (mut ids, best) = (root.visited().collect::<Vec<_>>(), root.best());
        ids.sort_by_key(|&id| (Some(id) != best, !root.seat.tree.node(id).visits));
        f.write_str("move   visits   value   prior  line")?;
        for &id in ids.iter().take(moves) {
            let Candidate { action, visits, q, prior } = root.candidate(id);
            write!(f, "\n{:<4} {visits:>8} {q:>+7.3} {prior:>7.3} ", Name(root, action))?;
            root.line(id).take(LINE).try_for_each(|action| write!(f, " {}", Name(root, action)))?;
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
