//! Following a game to its next position, with as much of the tree as may be kept.

use super::{GameSearch, paths_of};
use crate::search::chance::Purpose;
use crate::search::form::Moment;
use crate::search::game::Game;
use crate::search::options::Policy;
use crate::search::plan::Plan;
use crate::search::tree::{Id, State};

impl<G: Game> GameSearch<G> {
    /// Keeps the part of the tree that the game has gone on to, and drops the rest. It says whether the game
    /// has changed.
    #[inline]
    pub(in crate::search) fn catch_up(&mut self, plan: &Plan, setup: &G::Setup, game: &G) -> bool {
        let has_changed = self.mark != Some(game.mark(setup));
        if has_changed {
            self.follow(plan, setup, game);
        }
        has_changed
    }

    #[inline(never)]
    fn follow(&mut self, plan: &Plan, setup: &G::Setup, game: &G) {
        let old_root = self.tree.root();
        self.choose_budget(plan, game.moment());
        let kept = self.keep_subtree(plan, setup, game);
        (self.mark, self.notes.moment) = (Some(game.mark(setup)), game.moment());
        self.solves = game.solves_all_moves(&self.scratch);
        match kept {
            Some(_) if kept == old_root => return,
            Some(root) => {
                self.tree.count_visits(root);
                self.start(plan, root);
            }
            None => self.clear(),
        }
        self.notes.requests.0.clear();
    }

    /// Decides how far a new position is searched.
    fn choose_budget(&mut self, plan: &Plan, moment: Moment) {
        let draw = || self.notes.chance.draws(moment, Purpose::Schedule).uniform();
        // A search that saves nothing would only lose its row.
        let cheaper = plan.fast.as_ref().filter(|fast| fast.simulations < self.next_simulations);
        let fast = cheaper.filter(|fast| draw() >= fast.full_share);
        self.is_fast = fast.is_some();
        self.simulations = fast.map_or(self.next_simulations, |fast| fast.simulations);
    }

    /// Makes the game's position the root, without the leaves that wait, if the tree has it and may be kept.
    fn keep_subtree(&mut self, plan: &Plan, setup: &G::Setup, game: &G) -> Option<Id> {
        let (Policy::Puct(puct), old_root) = (plan.policy_of(self.is_fast), self.answered_root()?)
        else {
            return None;
        };
        let actions = game.actions_since(setup, self.mark.as_ref()?)?;
        for (_, path) in paths_of(&self.leaves, &self.paths) {
            self.tree.add_waiting(path, -1);
            self.tree.remove_child(path[path.len() - 2], path[path.len() - 1]);
        }
        self.leaves.clear();
        let mut root = old_root;
        for action in actions {
            root = self.tree.child(root, action)?;
            self.tree.keep(root);
        }
        let node = self.tree.node(root);
        let has_row = node.state != State::Proved || node.has_children();
        let has_old_noise = root == old_root && puct.has_noise();
        (has_row && !has_old_noise && puct.may_keep(node, self.simulations)).then_some(root)
    }
}
