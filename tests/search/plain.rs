//! The search as `docs/search.md` defines it, without noise and without any thought of speed.

use rowbits::Symmetry;
use rowbits::search::Policy;

use crate::driver::Network;
use crate::games::Game;

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub policy: Policy,
    pub simulations: u32,
    pub c_puct: f64,
    pub fpu_reduction: f64,
    pub leaves_per_game: usize,
    pub considered: usize,
}

pub struct Node<G> {
    pub game: G,
    has_ended: bool,
    /// The legal actions, once the network has answered.
    pub legal: Vec<usize>,
    logits: Vec<f32>,
    priors: Vec<f32>,
    own_value: f64,
    pub visits: u32,
    pub total: f64,
    waiting: u32,
    pub children: Vec<Option<Node<G>>>,
}

/// The first action with the highest score.
pub fn best(actions: impl IntoIterator<Item = usize>, score: impl Fn(usize) -> f64) -> usize {
    let scored = actions.into_iter().map(|action| (action, score(action)));
    scored.reduce(|best, next| if next.1 > best.1 { next } else { best }).unwrap().0
}

impl<G: Game> Node<G> {
    pub fn root(game: G) -> Self {
        let (legal, logits, priors, children) = Default::default();
        Self {
            game,
            has_ended: false,
            legal,
            logits,
            priors,
            own_value: 0.0,
            visits: 0,
            total: 0.0,
            waiting: 0,
            children,
        }
    }

    pub fn at(&mut self, path: &[usize]) -> &mut Self {
        path.iter().fold(self, |node, &action| node.children[action].as_mut().unwrap())
    }

    pub fn n(&self, action: usize) -> u32 {
        self.children[action].as_ref().map_or(0, |child| child.visits + child.waiting)
    }

    pub fn q(&self, action: usize) -> Option<f64> {
        let child = self.children[action].as_ref()?;
        Some((-child.total - f64::from(child.waiting)) / f64::from(self.n(action)))
    }

    fn prior(&self, action: usize) -> f64 {
        self.priors[action].into()
    }

    fn visited(&self) -> impl Iterator<Item = usize> {
        self.legal.iter().copied().filter(|&action| self.n(action) > 0)
    }

    /// The paths of the leaves for one batch.
    pub fn gather(&mut self, settings: &Settings) -> Vec<Vec<usize>> {
        if self.visits == 0 {
            self.waiting = 1;
            return vec![vec![]];
        }
        let mut leaves = Vec::new();
        while leaves.len() < settings.leaves_per_game
            && self.visits + self.waiting <= settings.simulations
        {
            let (mut path, mut node) = (Vec::new(), &mut *self);
            while node.visits > 0 && !node.has_ended {
                let action = match settings.policy {
                    Policy::Puct => node.puct(settings),
                    _ if path.is_empty() => node.gumbel_at_root(settings),
                    _ => node.gumbel_below_root(),
                };
                path.push(action);
                node = node.children[action].get_or_insert_with(|| {
                    let game = node.game.after(action);
                    let value = game.end_value();
                    Self {
                        has_ended: value.is_some(),
                        own_value: value.unwrap_or(0.0),
                        ..Self::root(game)
                    }
                });
            }
            if node.has_ended {
                self.back_up(&path);
            } else if node.waiting > 0 {
                break;
            } else {
                (0..=path.len()).for_each(|depth| self.at(&path[..depth]).waiting += 1);
                leaves.push(path);
            }
        }
        leaves
    }

    pub fn answer(&mut self, path: &[usize], network: Network) {
        let leaf = self.at(path);
        let input = leaf.game.input(Symmetry::Identity).unwrap();
        (leaf.logits, leaf.own_value) = network(&input);
        let is_legal =
            |&action: &usize| input.legal[action] == 1 && leaf.logits[action] != f32::NEG_INFINITY;
        leaf.legal = (0..input.legal.len()).filter(is_legal).collect();
        leaf.priors = leaf.game.priors(&leaf.logits);
        leaf.children.resize_with(input.legal.len(), || None);
        (0..=path.len()).for_each(|depth| self.at(&path[..depth]).waiting -= 1);
        self.back_up(path);
    }

    /// Leaves out a leaf that waits.
    pub fn forget(&mut self, path: &[usize]) {
        (0..=path.len()).for_each(|depth| self.at(&path[..depth]).waiting -= 1);
        if let Some((&action, above)) = path.split_last() {
            self.at(above).children[action] = None;
        }
    }

    fn back_up(&mut self, path: &[usize]) {
        let mut value = self.at(path).own_value;
        for depth in (0..=path.len()).rev() {
            let node = self.at(&path[..depth]);
            (node.visits, node.total, value) = (node.visits + 1, node.total + value, -value);
        }
    }

    fn puct(&self, settings: &Settings) -> usize {
        let visited_prior: f64 = self.visited().map(|action| self.prior(action)).sum();
        let unvisited =
            self.total / f64::from(self.visits) - settings.fpu_reduction * visited_prior.sqrt();
        best(self.legal.iter().copied(), |a| {
            let exploration =
                settings.c_puct * self.prior(a) * f64::from(self.visits + self.waiting).sqrt();
            self.q(a).unwrap_or(unvisited) + exploration / f64::from(1 + self.n(a))
        })
    }

    /// `logit + sigma`, by action.
    pub fn improved_logits(&self) -> Vec<f64> {
        let all = f64::from(self.visits - 1);
        let weights: f64 = self.visited().map(|a| self.prior(a)).sum();
        let mean: f64 = self.visited().map(|a| self.prior(a) * self.q(a).unwrap() / weights).sum();
        let mixed = (self.own_value + all * mean) / (1.0 + all);
        let completed = |a: usize| self.q(a).unwrap_or(mixed);
        let low = self.legal.iter().map(|&a| completed(a)).fold(mixed, f64::min);
        let high = self.legal.iter().map(|&a| completed(a)).fold(mixed, f64::max);
        let most = f64::from(self.legal.iter().map(|&a| self.n(a)).max().unwrap());
        let mut logits = vec![f64::NEG_INFINITY; self.logits.len()];
        for &a in &self.legal {
            let sigma = 0.1 * (50.0 + most) * (completed(a) - low) / (high - low).max(1e-8);
            logits[a] = f64::from(self.logits[a]) + sigma;
        }
        logits
    }

    pub fn improved_policy(&self) -> Vec<f64> {
        let logits = self.improved_logits();
        let greatest = logits.iter().copied().fold(f64::MIN, f64::max);
        let sum: f64 = logits.iter().map(|logit| (logit - greatest).exp()).sum();
        logits.iter().map(|logit| (logit - greatest).exp() / sum).collect()
    }

    fn gumbel_below_root(&self) -> usize {
        let improved = self.improved_policy();
        best(self.legal.iter().copied(), |a| {
            improved[a] - f64::from(self.n(a)) / f64::from(self.visits)
        })
    }

    fn gumbel_at_root(&self, settings: &Settings) -> usize {
        let schedule =
            schedule(settings.considered.min(self.legal.len()), settings.simulations as usize);
        self.best_with_visits(schedule[self.visits as usize - 1])
    }

    pub fn best_with_visits(&self, visits: u32) -> usize {
        let logits = self.improved_logits();
        best(self.legal.iter().copied().filter(|&a| self.n(a) == visits), |a| logits[a])
    }
}

fn schedule(considered: usize, simulations: usize) -> Vec<u32> {
    if considered == 1 {
        return (0..simulations as u32).collect();
    }
    let phases = (considered as f64).log2().ceil() as usize;
    let (mut list, mut left, mut level) = (Vec::new(), considered, 0);
    while list.len() < simulations {
        for _ in 0..(simulations / (phases * left)).max(1) {
            list.extend(vec![level; left]);
            level += 1;
        }
        left = (left / 2).max(2);
    }
    list
}
