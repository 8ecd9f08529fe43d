//! One game's search: gathering its leaves, and taking their answers.

use alloc::{collections::TryReserveError, vec::Vec};

use super::chance::{Chance, Purpose};
use super::game::{Form, Found, Game, Moment};
use super::gumbel::Considered;
use super::inputs::Inputs;
use super::tree::{Id, State, Tree, Widths};
use super::{Options, Policy, gumbel, puct};
use crate::memory::{filled, with_room};
use crate::priors::{Legal, Logits, Turn, masked};
use crate::simd::{prefetch_all, prefetch_start};
use crate::{AnyBackend, PriorError, Symmetry};

/// The most nodes that a tree gets room for before it needs them. A search on a clock may ask for far
/// more simulations than it will make.
const FIRST_ROOM: usize = 4096;

/// What all games of a search share.
#[derive(Debug)]
pub(super) struct Plan {
    pub(super) backend: AnyBackend,
    pub(super) options: Options,
    pub(super) form: Form,
    pub(super) widths: Widths,
    /// The nodes that all trees together can reach.
    pub(super) most_nodes: usize,
}

/// A node that waits for the network.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
struct Leaf {
    legal: Legal,
    /// Where its path ends in [`Seat::paths`].
    end: u32,
    symmetry: Symmetry,
}

#[derive(Debug)]
pub(super) struct Seat {
    pub(super) tree: Tree,
    leaves: Vec<Leaf>,
    /// The path of each leaf from the root down, and then that of the latest descent.
    paths: Vec<Id>,
    pub(super) simulations: u32,
    pub(super) chance: Chance,
    /// The root's.
    pub(super) moment: Moment,
    pub(super) considered: Considered,
    /// Room for a number for each action.
    scratch: Vec<f64>,
}

/// The room for nodes that a full tree grows to. It never needs more than the root and one for each simulation.
pub(super) fn next_room(room: usize, simulations: u32) -> usize {
    (2 * room).max(FIRST_ROOM).min(simulations as usize + 1)
}

impl Seat {
    pub(super) fn new(plan: &Plan, game: usize) -> Result<Self, TryReserveError> {
        let (options, actions) = (&plan.options, plan.form.shape.actions);
        let (room, is_gumbel) =
            (next_room(0, options.simulations), options.policy == Policy::Gumbel);
        let leaves = options.leaves_per_game.min(room);
        let mut tree = Tree::new(plan.widths);
        tree.reserve(room)?;
        Ok(Self {
            tree,
            leaves: with_room(leaves)?,
            // One path may be as long as a game, but hardly all of them.
            paths: with_room(room.min(2 * actions) + room.min(32) * (leaves - 1))?,
            simulations: options.simulations,
            chance: Chance::new(options.seed, game),
            moment: Moment::default(),
            considered: Considered(with_room(if is_gumbel {
                options.considered.min(actions)
            } else {
                0
            })?),
            scratch: filled(
                0.0,
                if is_gumbel || options.dirichlet.is_some() { actions } else { 0 },
            )?,
        })
    }

    pub(super) fn clear(&mut self) {
        self.tree.clear();
        self.leaves.clear();
    }

    /// The number of leaves that wait.
    #[inline]
    pub(super) const fn rows(&self) -> usize {
        self.leaves.len()
    }

    /// The root, once it has its answer.
    #[inline]
    pub(super) fn answered_root(&self) -> Option<Id> {
        self.tree.root().filter(|&root| self.tree.node(root).visits > 0)
    }

    /// The most rows that the next [`gather`](Self::gather) can write.
    #[inline]
    pub(super) fn most_rows(&self, plan: &Plan) -> usize {
        if self.rows() > 0 { self.rows() } else { self.descents_left(plan) }
    }

    /// How many more leaves may join this batch.
    #[inline]
    fn descents_left(&self, plan: &Plan) -> usize {
        let wanted = match self.answered_root() {
            Some(root) => {
                (self.simulations + 1).saturating_sub(self.tree.node(root).visits) as usize
            }
            None => 1,
        };
        wanted.min(plan.options.leaves_per_game).saturating_sub(self.rows())
    }

    /// Makes the first descent of the next [`gather`](Self::gather), if there will be one, and starts to
    /// fetch the row that it ends at. It changes nothing that counts.
    #[inline]
    pub(super) fn look_ahead(&mut self, plan: &Plan) -> Option<Id> {
        if self.rows() > 0 || self.descents_left(plan) == 0 {
            return None;
        }
        let last = self.descend(plan, self.tree.root()?).ok()?;
        self.tree.prefetch_parent(plan.backend, last);
        Some(last)
    }

    /// Writes the leaves that wait or, if there are none, runs simulations until enough do.
    #[inline]
    pub(super) fn gather<G: Game>(
        &mut self,
        plan: &Plan,
        (game, setup, scratch): (&mut G, &G::Setup, &mut G::Scratch),
        mut ahead: Option<Id>,
        inputs: &mut Inputs<'_>,
    ) -> Result<(), TryReserveError> {
        inputs.chance = self.chance;
        if self.rows() > 0 {
            for path in paths_of(&self.leaves, &self.paths) {
                game.make_room(path.len())?;
                game.visit(plan.backend, setup, scratch, self.tree.path(path), inputs);
            }
            return Ok(());
        }
        while self.descents_left(plan) > 0 {
            let start = self.paths_end();
            let id = if let Some(root) = self.tree.root() {
                let last = ahead.take().map_or_else(|| self.descend(plan, root), Ok)?;
                let node = self.tree.node(last);
                match node.state {
                    State::Waiting => break,
                    State::Ended => {
                        self.tree.back_up(&self.paths[start..], -node.q());
                        continue;
                    }
                    State::Logits | State::Priors => {}
                }
                game.make_room(self.paths.len() - start)?;
                self.expand(plan, last)?
            } else {
                self.paths.clear();
                self.moment = game.moment();
                self.tree.add_root()
            };
            self.paths.push(id);
            let path = &self.paths[start..];
            match game.visit(plan.backend, setup, scratch, self.tree.path(path), inputs) {
                Found::End(value) => {
                    self.tree.node_mut(id).state = State::Ended;
                    self.tree.back_up(path, value);
                }
                Found::Leaf(legal, symmetry) => {
                    self.tree.add_waiting(path, 1);
                    self.leaves.push(Leaf { legal, end: self.paths.len() as u32, symmetry });
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn paths_end(&self) -> usize {
        self.leaves.last().map_or(0, |leaf| leaf.end as usize)
    }

    /// Follows the policy to a node that waits, has ended, or is to get a new child.
    #[inline(never)]
    fn descend(&mut self, plan: &Plan, root: Id) -> Result<Id, TryReserveError> {
        let (Plan { backend: b, options, .. }, mut id) = (plan, root);
        self.paths.truncate(self.paths_end());
        loop {
            // The second place is for the new child.
            self.paths.try_reserve(2)?;
            self.paths.push(id);
            let child = match options.policy {
                _ if !self.tree.node(id).has_children() => None,
                Policy::Puct => puct::select(*b, options, &self.tree, id),
                Policy::Gumbel if id == root => {
                    self.considered.select(&self.tree, id, self.simulations)
                }
                Policy::Gumbel => gumbel::select(*b, &self.tree, id, &mut self.scratch),
            };
            let Some(child) = child else { return Ok(id) };
            id = child;
        }
    }

    #[inline(never)]
    fn expand(&mut self, plan: &Plan, parent: Id) -> Result<Id, TryReserveError> {
        self.leaves.try_reserve(1)?;
        if self.tree.is_full() {
            let room = next_room(self.tree.room(), self.simulations);
            plan.widths.probe(room.saturating_mul(plan.form.games).min(plan.most_nodes))?;
            self.tree.reserve(room)?;
        }
        Ok(match plan.options.policy {
            Policy::Puct => puct::expand(plan.backend, &plan.options, &mut self.tree, parent),
            Policy::Gumbel => {
                let root = self.tree.root().filter(|&root| root == parent);
                let untried = root.and_then(|root| self.considered.untried(&self.tree, root));
                gumbel::expand(plan.backend, &mut self.tree, parent, untried)
            }
        })
    }

    /// Starts to fetch the first leaf and its path, which tell what else to fetch.
    #[inline(always)]
    pub(super) fn prefetch_lists(&self, b: AnyBackend) {
        prefetch_start(b, &self.leaves);
        prefetch_start(b, &self.paths);
    }

    /// Starts to fetch what [`read_logits`](Self::read_logits) will write.
    #[inline]
    pub(super) fn prefetch_leaf(&self, b: AnyBackend) {
        if let Some(leaf) = self.leaves.first() {
            let id = self.paths[leaf.end as usize - 1];
            prefetch_all(b, self.tree.row(id));
            prefetch_all(b, core::slice::from_ref(self.tree.node(id)));
        }
    }

    /// Starts to fetch what [`back_up`](Self::back_up) will write, in a loop whose length the CPU can predict.
    #[inline]
    pub(super) fn prefetch_path(&self, b: AnyBackend) {
        if let Some(last) = self.paths_end().checked_sub(1) {
            for depth in 0..10 {
                prefetch_all(b, core::slice::from_ref(self.tree.node(self.paths[last.min(depth)])));
            }
        }
    }

    /// Checks the logits of one leaf, and stores them. Nothing reads them until [`back_up`](Self::back_up).
    #[inline]
    pub(super) fn read_logits(
        &mut self,
        plan: &Plan,
        leaf: usize,
        logits: Logits<'_>,
    ) -> Result<(), PriorError> {
        let Leaf { legal, end, symmetry } = &self.leaves[leaf];
        let turn = Turn { board: plan.form.board, network: plan.form.board, symmetry: *symmetry };
        let id = self.paths[*end as usize - 1];
        self.tree.node_mut(id).best_open =
            masked(plan.backend, &turn, legal, logits, self.tree.row_mut(id))?;
        Ok(())
    }

    /// Takes a value for each leaf, all of whose logits have been read.
    #[inline]
    pub(super) fn back_up(&mut self, plan: &Plan, values: &[f64]) {
        let is_root = self.paths_end() == 1;
        for (path, &value) in paths_of(&self.leaves, &self.paths).zip(values) {
            let id = path[path.len() - 1];
            self.tree.node_mut(id).state = State::Logits;
            if let Some(note) = self.tree.notes.get_mut(id as usize) {
                note.own_value = value;
            }
            self.tree.add_waiting(path, -1);
            self.tree.back_up(path, value);
        }
        self.leaves.clear();
        if is_root {
            self.start(plan, self.paths[0]);
        }
    }

    /// Prepares a new root that has its answer.
    #[inline(never)]
    fn start(&mut self, Plan { backend, options, .. }: &Plan, root: Id) {
        let draws = self.chance.draws(self.moment, Purpose::Noise);
        match options.policy {
            Policy::Puct => {
                puct::start(*backend, options, (&mut self.tree, root), draws, &mut self.scratch)
            }
            Policy::Gumbel => self.considered.start(options, &self.tree, root, draws),
        }
    }

    /// Follows the game's move to `moment`: keeps that action's subtree if it may, and nothing else.
    pub(super) fn follow(&mut self, plan: &Plan, action: usize, moment: Moment) {
        let children = self.answered_root().into_iter().flat_map(|root| self.tree.children(root));
        let kept = children
            .filter(|(_, child)| matches!(child.state, State::Logits | State::Priors))
            .find(|(_, child)| plan.options.reuse && usize::from(child.action) == action);
        let Some((root, _)) = kept else { return self.clear() };
        for path in paths_of(&self.leaves, &self.paths) {
            self.tree.add_waiting(path, -1);
            self.tree.remove_child(path[path.len() - 2], path[path.len() - 1]);
        }
        self.leaves.clear();
        self.tree.keep(root);
        self.moment = moment;
        self.start(plan, root);
    }
}

#[inline]
fn paths_of<'a>(leaves: &'a [Leaf], paths: &'a [Id]) -> impl Iterator<Item = &'a [Id]> {
    let mut start = 0;
    leaves.iter().map(move |leaf| {
        &paths[core::mem::replace(&mut start, leaf.end as usize)..leaf.end as usize]
    })
}
