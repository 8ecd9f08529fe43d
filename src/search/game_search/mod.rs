//! One game's search: gathering its leaves and taking their answers.

mod follow;

use alloc::{collections::TryReserveError, vec::Vec};

use super::chance::{Chance, Purpose};
use super::error::SearchError;
use super::form::{Moment, Worth};
use super::game::{Found, Game};
use super::gumbel::{self, Halving, View};
use super::inputs::Inputs;
use super::options::Policy;
use super::plan::{Plan, next_room};
use super::requests::Requests;
use super::root::{Root, RootNotes};
use super::tree::{Id, State, Tree};
use super::{puct, row};
use crate::common::memory::{filled, with_room};
use crate::network::priors::{CLOSED, Legal, Logits, Turn, masked};
use crate::simd::{prefetch_all, prefetch_start};
use crate::{AnyBackend, PriorError, Symmetry};

/// Asked after each simulation that needs no network. If it says yes, the round ends early.
pub(super) type Stop<'a> = &'a (dyn Fn() -> bool + Sync);

/// A node that waits for the network.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
struct Leaf {
    legal: Legal,
    /// Where its path ends in [`GameSearch::paths`].
    end: u32,
    symmetry: Symmetry,
    /// Whether its visit was [requested](Requests), and is none of the root's simulations.
    is_requested: bool,
}

/// What a game's search has to do next.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Task {
    AddRoot,
    /// Gives the solver another of the root's actions.
    Solve,
    Simulate,
    /// Visits this action of the root, which lacks so many.
    Visit(usize, u32),
}

/// All that a search keeps for one game of the batch.
pub(super) struct GameSearch<G: Game> {
    pub(super) tree: Tree,
    leaves: Vec<Leaf>,
    /// The path of each leaf from the root down, and then that of the latest descent.
    paths: Vec<Id>,
    /// Those of this position's search.
    pub(super) simulations: u32,
    /// Those of a full search, from the next position on.
    pub(super) next_simulations: u32,
    /// Whether this position has one of self-play's fast searches.
    pub(super) is_fast: bool,
    /// Whether no more leaves may join those that wait. A round that ends early leaves this false.
    is_gathered: bool,
    /// Whether all of the root's actions are to be solved.
    solves: bool,
    /// The game that the tree is for.
    pub(super) mark: Option<G::Mark>,
    pub(super) notes: RootNotes,
    /// Room for a number for each action.
    numbers: Vec<f64>,
    pub(super) scratch: G::Scratch,
}

impl<G: Game> GameSearch<G> {
    pub(super) fn new(plan: &Plan, setup: &G::Setup, game: usize) -> Result<Self, TryReserveError> {
        let (options, actions) = (&plan.options, plan.form.shape.actions);
        let room = next_room(0, options.simulations);
        let leaves = plan.leaves_per_game.min(room);
        let (for_halving, numbers) = match &plan.policy {
            Policy::Puct(puct) => (0, if puct.has_noise() { actions } else { 0 }),
            Policy::Gumbel(_) => (actions, actions),
        };
        let mut tree = Tree::new(plan.widths);
        tree.reserve(room)?;
        Ok(Self {
            tree,
            leaves: with_room(leaves)?,
            // One path may be as long as a game, but hardly all of them.
            paths: with_room(room.min(2 * actions) + room.min(32) * (leaves - 1))?,
            simulations: options.simulations,
            next_simulations: options.simulations,
            is_fast: false,
            is_gathered: false,
            solves: false,
            mark: None,
            notes: RootNotes {
                chance: Chance::new(options.seed.unwrap_or(0), game),
                moment: Moment::default(),
                priors: filled(0.0, actions)?,
                halving: Halving::new(filled(0.0, for_halving)?),
                requests: Requests::default(),
            },
            numbers: filled(0.0, numbers)?,
            scratch: G::scratch(setup)?,
        })
    }

    /// Drops the tree. Requests are for a position, and stay.
    pub(super) fn clear(&mut self) {
        self.tree.clear();
        self.leaves.clear();
        self.notes.requests.0.iter_mut().for_each(|request| request.given = 0);
    }

    /// The number of leaves that wait.
    #[inline]
    pub(super) const fn rows(&self) -> usize {
        self.leaves.len()
    }

    /// The actions from the root to a leaf that waits, and the symmetry that it is shown under.
    pub(super) fn leaf(&self, leaf: usize) -> (impl ExactSizeIterator<Item = usize>, Symmetry) {
        let start = leaf.checked_sub(1).map_or(0, |before| self.leaves[before].end as usize);
        let Leaf { end, symmetry, .. } = self.leaves[leaf];
        let path = &self.paths[start + 1..end as usize];
        (path.iter().map(|&id| self.tree.node(id).action.into()), symmetry)
    }

    /// The root, once it has its answer.
    pub(super) fn root<'a>(&'a self, plan: &'a Plan) -> Option<Root<'a>> {
        let id = self.answered_root()?;
        Some(Root { plan, tree: &self.tree, notes: &self.notes, id, namer: G::name })
    }

    #[inline]
    fn answered_root(&self) -> Option<Id> {
        self.tree.root().filter(|&root| self.tree.node(root).visits > 0)
    }

    /// The most rows that the next [`gather`](Self::gather) can write.
    #[inline]
    pub(super) fn most_rows(&self, plan: &Plan) -> usize {
        if self.rows() > 0 && self.is_gathered {
            return self.rows();
        }
        let wanted = match self.answered_root() {
            None => 1,
            Some(root) => self.simulations_left(root) as usize + self.requested_visits(root),
        };
        (wanted + self.rows()).min(plan.leaves_per_game)
    }

    /// With those whose leaves wait.
    #[inline]
    fn simulations_left(&self, root: Id) -> u32 {
        (self.simulations + 1).saturating_sub(self.tree.node(root).visits)
    }

    /// With those whose leaves wait.
    #[inline]
    fn requested_visits(&self, root: Id) -> usize {
        let requests = self.notes.requests.0.iter();
        requests
            .map(|it| it.wanted.saturating_sub(self.visits_of(root, it.action).0) as usize)
            .sum()
    }

    /// The visits of one of the root's actions, and the leaves that wait below it. An action that the network
    /// has ruled out can get no more.
    fn visits_of(&self, root: Id, action: usize) -> (u32, u32) {
        match self.tree.child(root, action) {
            Some(id) => {
                (self.tree.node(id).visits, *self.tree.waiting.get(id as usize).unwrap_or(&0))
            }
            None if self.tree.row(root).as_flattened()[action] == CLOSED => (u32::MAX, 0),
            None => (0, 0),
        }
    }

    /// None if the game is done, or must have its answers first.
    #[inline(always)]
    fn task(&self, plan: &Plan) -> Option<Task> {
        let Some(root) = self.tree.root() else { return Some(Task::AddRoot) };
        let node = self.tree.node(root);
        if self.rows() >= plan.leaves_per_game || node.visits == 0 {
            return None;
        }
        if self.solves && node.best_open != CLOSED {
            return Some(Task::Solve);
        }
        match self.simulations_left(root) as usize {
            0 => self.notes.requests.0.iter().find_map(|request| {
                let (visits, waiting) = self.visits_of(root, request.action);
                let lacking = request.wanted.saturating_sub(visits).saturating_sub(waiting);
                (lacking > 0).then_some(Task::Visit(request.action, lacking))
            }),
            left => (left > self.rows()).then_some(Task::Simulate),
        }
    }

    /// Makes the first descent of the next [`gather`](Self::gather), if there will be one, and starts to
    /// fetch the row that it ends at. It changes nothing that counts.
    #[inline]
    pub(super) fn look_ahead(&mut self, plan: &Plan) -> Option<Id> {
        if self.rows() > 0 || self.task(plan) != Some(Task::Simulate) {
            return None;
        }
        self.paths.clear();
        let last = self.descend(plan, self.tree.root()?).ok()?;
        self.tree.prefetch_parent(plan.backend, last);
        Some(last)
    }

    /// Writes the leaves that wait, and runs simulations until enough do.
    #[inline]
    pub(super) fn gather(
        &mut self,
        plan: &Plan,
        (game, setup): (&mut G, &G::Setup),
        mut ahead: Option<Id>,
        (inputs, stop): (&mut Inputs<'_>, Stop<'_>),
    ) -> Result<(), SearchError> {
        inputs.chance = self.notes.chance;
        for (_, path) in paths_of(&self.leaves, &self.paths) {
            game.make_room(path.len())?;
            game.visit(plan.backend, setup, &mut self.scratch, self.tree.path(path), inputs);
        }
        if self.rows() > 0 && self.is_gathered {
            return Ok(());
        }
        self.is_gathered = false;
        while let Some(task) = self.task(plan) {
            let start = self.paths_end();
            let last = match ahead.take() {
                Some(last) => last,
                None => self.find_way(plan, task)?,
            };
            let id = match self.tree.node(last).state {
                _ if task == Task::AddRoot => last,
                State::Waiting => break,
                State::Proved if self.paths.len() > start + 1 || task == Task::Simulate => {
                    match self.revisit(plan, task) {
                        true if stop() => return Err(SearchError::Stopped),
                        true => continue,
                        false => break,
                    }
                }
                _ => {
                    game.make_room(self.paths.len() - start)?;
                    self.expand(plan, last, task)?
                }
            };
            let (path, is_requested) = (&self.paths[start..], matches!(task, Task::Visit(..)));
            match game.visit(plan.backend, setup, &mut self.scratch, self.tree.path(path), inputs) {
                Found::End(worth) => {
                    self.tree.evaluate(id, State::Proved, worth);
                    self.back_up_proof(plan, task);
                    if stop() {
                        return Err(SearchError::Stopped);
                    }
                }
                Found::Leaf(legal, symmetry) => {
                    self.tree.add_waiting(path, 1);
                    let end = self.paths.len() as u32;
                    self.leaves.push(Leaf { legal, end, symmetry, is_requested });
                }
            }
        }
        self.is_gathered = true;
        Ok(())
    }

    #[inline]
    fn paths_end(&self) -> usize {
        self.leaves.last().map_or(0, |leaf| leaf.end as usize)
    }

    /// Adds a path to a node that waits, is proved, or is to get a new child.
    #[inline]
    fn find_way(&mut self, plan: &Plan, task: Task) -> Result<Id, TryReserveError> {
        self.paths.truncate(self.paths_end());
        self.paths.try_reserve(2)?;
        let root = self.tree.root().unwrap_or_else(|| self.tree.add_root());
        let first = match task {
            Task::Simulate => return self.descend(plan, root),
            Task::Visit(action, _) => self.tree.child(root, action),
            Task::AddRoot | Task::Solve => None,
        };
        self.paths.push(root);
        first.map_or(Ok(root), |child| self.descend(plan, child))
    }

    /// Follows the policy down from a node, which is not on the path yet.
    #[inline(never)]
    fn descend(&mut self, plan: &Plan, from: Id) -> Result<Id, TryReserveError> {
        let Self { tree, paths, notes, numbers, simulations, is_fast, .. } = self;
        let (tree, utility) = (&*tree, plan.utility);
        let is_root = |id| tree.root() == Some(id);
        match plan.policy_of(*is_fast) {
            Policy::Puct(puct) => {
                let constants = [false, true].map(|is_root| puct.constants(is_root));
                let at = |id| constants[usize::from(is_root(id))];
                if plan.leaves_per_game == 1 && utility.is_value() {
                    walk(tree, paths, from, |id| puct::select::<false>(at(id), utility, tree, id))
                } else {
                    walk(tree, paths, from, |id| puct::select::<true>(at(id), utility, tree, id))
                }
            }
            Policy::Gumbel(options) => walk(tree, paths, from, |parent| {
                let view = View { options, utility, tree, parent, requests: None };
                match is_root(parent) {
                    // Requests get their visits last, so none has any yet.
                    true => notes.halving.select(view, *simulations),
                    false => view.select(plan.backend, numbers),
                }
            }),
        }
    }

    /// Gives the last node of the path a new child, and adds that to the path.
    #[inline(never)]
    fn expand(&mut self, plan: &Plan, parent: Id, task: Task) -> Result<Id, TryReserveError> {
        self.leaves.try_reserve(1)?;
        if self.tree.is_full() {
            let room = next_room(self.tree.room(), self.simulations);
            plan.widths.probe(room.saturating_mul(plan.form.games).min(plan.most_nodes))?;
            self.tree.reserve(room)?;
        }
        let action = match (task, &plan.policy) {
            _ if self.tree.root() != Some(parent) => None,
            (Task::Visit(action, _), _) => Some(action),
            (_, Policy::Puct(_)) => None,
            (_, Policy::Gumbel(_)) => self.notes.halving.untried(&self.tree, parent),
        };
        let child = match plan.policy {
            Policy::Puct(_) => puct::expand(plan.backend, &mut self.tree, parent, action),
            Policy::Gumbel(_) => gumbel::expand(plan.backend, &mut self.tree, parent, action),
        };
        self.paths.push(child);
        Ok(child)
    }

    /// Counts a descent that has met a proved node. Where all that are left would go the same way, it counts
    /// them at once. It is false if that must wait for the answers of other leaves.
    #[inline(never)]
    fn revisit(&mut self, plan: &Plan, task: Task) -> bool {
        match (task, &self.paths[self.paths_end()..]) {
            (_, [_]) | (Task::Visit(..), [_, _]) if self.rows() > 0 => return false,
            (_, &[root]) => {
                let left = self.simulations_left(root);
                for id in self.tree.best_proved(root).into_iter().chain([root]) {
                    self.tree.node_mut(id).visits += left;
                }
            }
            (Task::Visit(action, lacking), &[_, child]) => {
                self.tree.node_mut(child).visits += lacking;
                self.notes.requests.count(action, lacking);
            }
            (_, &[.., last]) => {
                self.tree.node_mut(last).visits += 1;
                self.back_up_proof(plan, task);
            }
            (_, []) => unreachable!(),
        }
        true
    }

    /// Backs up the latest descent, whose last node is proved and has its visit.
    #[inline(never)]
    fn back_up_proof(&mut self, plan: &Plan, task: Task) {
        let [above @ .., last] = &self.paths[self.paths_end()..] else { unreachable!() };
        if let Task::Visit(action, _) = task {
            self.tree.back_up_proof(plan.mean, &above[1..], *last);
            self.tree.prove(above[0]);
            self.notes.requests.count(action, 1);
        } else {
            self.tree.back_up_proof(plan.mean, above, *last);
        }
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
        let Leaf { legal, end, symmetry, .. } = &self.leaves[leaf];
        let turn = Turn { board: plan.form.board, network: plan.form.board, symmetry: *symmetry };
        let id = self.paths[*end as usize - 1];
        self.tree.node_mut(id).best_open =
            masked(plan.backend, &turn, legal, logits, self.tree.row_mut(id))?;
        Ok(())
    }

    /// Takes an answer for each leaf, all of whose logits have been read.
    #[inline]
    pub(super) fn back_up(&mut self, plan: &Plan, answers: &[Worth]) {
        let is_root = self.paths_end() == 1;
        for ((leaf, path), &Worth { value, score }) in
            paths_of(&self.leaves, &self.paths).zip(answers)
        {
            let [above @ .., id] = path else { unreachable!() };
            let worth = Worth { value: value.clamp(-1.0, 1.0), score };
            self.tree.evaluate(*id, State::Logits, worth);
            self.tree.add_waiting(path, -1);
            self.tree.back_up(plan.mean, &above[usize::from(leaf.is_requested)..], -worth);
            if leaf.is_requested {
                self.notes.requests.count(self.tree.node(path[1]).action.into(), 1);
            }
        }
        self.leaves.clear();
        if is_root {
            self.start(plan, self.paths[0]);
        }
    }

    /// Prepares a new root that has its answer.
    #[inline(never)]
    fn start(&mut self, plan: &Plan, root: Id) {
        let Self { tree, notes, numbers, .. } = self;
        let draws = notes.chance.draws(notes.moment, Purpose::Noise);
        notes.priors.fill(0.0);
        match plan.policy_of(self.is_fast) {
            Policy::Puct(puct) => {
                puct.start(plan.backend, (tree, root), draws, (&mut notes.priors, numbers));
            }
            Policy::Gumbel(options) => {
                notes.halving.start(options, (tree, root), self.simulations, draws);
                row::write_softmax(
                    plan.backend,
                    tree.row(root),
                    tree.node(root).best_open,
                    &mut notes.priors,
                );
            }
        }
    }
}

/// Adds `from` to the path, and then the child that `select` chooses at each level, until it chooses none.
#[inline(always)]
fn walk(
    tree: &Tree,
    path: &mut Vec<Id>,
    from: Id,
    mut select: impl FnMut(Id) -> Option<Id>,
) -> Result<Id, TryReserveError> {
    let mut id = from;
    loop {
        // The second place is for the new child.
        path.try_reserve(2)?;
        path.push(id);
        let node = tree.node(id);
        if !node.has_children() || node.state == State::Proved {
            return Ok(id);
        }
        let Some(child) = select(id) else { return Ok(id) };
        id = child;
    }
}

#[inline]
fn paths_of<'a>(leaves: &'a [Leaf], paths: &'a [Id]) -> impl Iterator<Item = (&'a Leaf, &'a [Id])> {
    let mut start = 0;
    leaves.iter().map(move |leaf| {
        (leaf, &paths[core::mem::replace(&mut start, leaf.end as usize)..leaf.end as usize])
    })
}
