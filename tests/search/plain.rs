//! The search as `Puct` and `Gumbel` define it, without noise and without any thought of speed.

use rowbits::Symmetry;

use crate::driver::{Network, score_for};
use crate::games::Game;

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub is_gumbel: bool,
    pub simulations: u32,
    pub score_weight: f32,
    pub c_puct: f32,
    pub fpu_reduction: f32,
    pub leaves_per_game: usize,
    pub considered: usize,
    pub rescale_values: bool,
}

/// A value and a score.
pub type Worth = [f32; 2];

pub struct Node<G> {
    pub game: G,
    pub is_proved: bool,
    /// The legal actions, once the network has answered.
    pub legal: Vec<usize>,
    logits: Vec<f32>,
    pub priors: Vec<f32>,
    /// The priors as the choice of actions weighs them.
    weights: Vec<f32>,
    own: Worth,
    pub mean: Worth,
    pub visits: u32,
    waiting: u32,
    pub children: Vec<Option<Node<G>>>,
}

/// The first action with the highest key.
pub fn best<K: PartialOrd>(
    actions: impl IntoIterator<Item = usize>,
    key: impl Fn(usize) -> K,
) -> usize {
    actions
        .into_iter()
        .reduce(|best, next| if key(next) > key(best) { next } else { best })
        .unwrap()
}

impl<G: Game> Node<G> {
    pub fn new(game: G) -> Self {
        let (legal, logits, priors, weights, children, own, mean) = Default::default();
        Self {
            game,
            is_proved: false,
            legal,
            logits,
            priors,
            weights,
            own,
            mean,
            visits: 0,
            waiting: 0,
            children,
        }
    }

    /// Makes a node that has its answer a root.
    pub fn into_root(mut self) -> Self {
        self.visits = 1 + self.visited().map(|action| self.n(action)).sum::<u32>();
        self.flatten();
        self
    }

    fn flatten(&mut self) {
        let powers = || self.priors.iter().map(|prior| (prior * prior.sqrt()).sqrt());
        let scale = 1.0 / powers().sum::<f32>();
        self.weights = powers().map(|power| scale * power).collect();
    }

    pub fn at(&mut self, path: &[usize]) -> &mut Self {
        path.iter().fold(self, |node, &action| node.children[action].as_mut().unwrap())
    }

    pub fn child(&self, action: usize) -> &Self {
        self.children[action].as_ref().unwrap()
    }

    fn n(&self, action: usize) -> u32 {
        self.children[action].as_ref().map_or(0, |child| child.visits + child.waiting)
    }

    /// What an action is proved to bring.
    fn result(&self, action: usize) -> Option<f32> {
        self.children[action].as_ref().filter(|child| child.is_proved).map(|child| -child.mean[0])
    }

    pub fn visited(&self) -> impl Iterator<Item = usize> {
        self.legal.iter().copied().filter(|&action| self.n(action) > 0)
    }

    fn not_lost(&self) -> impl Iterator<Item = usize> {
        self.legal.iter().copied().filter(|&action| self.result(action) != Some(-1.0))
    }

    fn playable(&self) -> impl Iterator<Item = usize> {
        self.not_lost().filter(|&action| self.n(action) > 0)
    }

    fn utility(&self, settings: &Settings, [value, score]: Worth) -> f32 {
        value + settings.score_weight * score / (score.abs() + self.game.side())
    }

    fn q(&self, settings: &Settings, action: usize) -> f32 {
        -self.utility(settings, self.child(action).mean)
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
            if self.is_proved {
                if !leaves.is_empty() {
                    break;
                }
                self.visits += 1;
                self.at(&[self.best_proved()]).visits += 1;
                continue;
            }
            let (mut path, mut node) = (Vec::new(), &mut *self);
            while node.visits > 0 && !node.is_proved {
                let action = match (settings.is_gumbel, path.is_empty()) {
                    (false, is_root) => node.puct(settings, is_root),
                    (true, true) => node.gumbel_at_root(settings),
                    (true, false) => node.gumbel_below_root(settings),
                };
                path.push(action);
                node = node.children[action].get_or_insert_with(|| {
                    let game = node.game.after(action);
                    let end = game.end_value().map(|value| [value as f32, game.end_score()]);
                    let mean = end.map_or([0.0; 2], |[value, score]| {
                        [value, score * f32::from(settings.score_weight > 0.0)]
                    });
                    Self { is_proved: end.is_some(), mean, ..Self::new(game) }
                });
            }
            if node.is_proved {
                self.back_up_proof(settings, &path);
            } else if node.waiting > 0 {
                break;
            } else {
                (0..=path.len()).for_each(|depth| self.at(&path[..depth]).waiting += 1);
                leaves.push(path);
            }
        }
        leaves
    }

    pub fn answer(&mut self, settings: &Settings, path: &[usize], network: Network) {
        let leaf = self.at(path);
        let input = leaf.game.input(Symmetry::Identity).unwrap();
        let (logits, value) = network(&input);
        let is_legal =
            |&action: &usize| input.legal[action] == 1 && logits[action] != f32::NEG_INFINITY;
        leaf.legal = (0..input.legal.len()).filter(is_legal).collect();
        leaf.priors = leaf.game.priors(&logits);
        (leaf.weights, leaf.logits) = (leaf.priors.clone(), logits);
        leaf.children.resize_with(input.legal.len(), || None);
        let own = [value, if settings.score_weight > 0.0 { score_for(value) } else { 0.0 }];
        let own = own.map(|number| number as f32);
        (leaf.own, leaf.mean, leaf.visits) = (own, own, 1);
        (0..=path.len()).for_each(|depth| self.at(&path[..depth]).waiting -= 1);
        match path.split_last() {
            Some((_, above)) => self.back_up(settings, above, own.map(|number| -number)),
            None => self.flatten(),
        }
    }

    /// Leaves out a leaf that waits.
    pub fn forget(&mut self, path: &[usize]) {
        (0..=path.len()).for_each(|depth| self.at(&path[..depth]).waiting -= 1);
        if let Some((&action, above)) = path.split_last() {
            self.at(above).children[action] = None;
        }
    }

    fn back_up(&mut self, settings: &Settings, path: &[usize], mut worth: Worth) {
        for depth in (0..=path.len()).rev() {
            let node = self.at(&path[..depth]);
            node.visits += 1;
            let n = node.visits as f32;
            let step = if settings.is_gumbel { 1.0 / n } else { 2.0 / (n + 1.0) };
            if node.is_proved {
                worth = node.mean;
            }
            node.mean = [0, 1].map(|part| node.mean[part] + step * (worth[part] - node.mean[part]));
            worth = worth.map(|number| -number);
        }
    }

    fn back_up_proof(&mut self, settings: &Settings, path: &[usize]) {
        self.at(path).visits += 1;
        let Some((&action, above)) = path.split_last() else { return };
        let parent = self.at(above);
        let results = || parent.legal.iter().map(|&action| parent.result(action));
        if results().any(|result| result == Some(1.0)) || results().all(|result| result.is_some()) {
            parent.mean = parent.child(parent.best_proved()).mean.map(|number| -number);
            parent.is_proved = true;
            return self.back_up_proof(settings, above);
        }
        let worth = match parent.result(action) {
            Some(-1.0) => parent.mean,
            _ => parent.child(action).mean.map(|number| -number),
        };
        self.back_up(settings, above, worth);
    }

    fn best_proved(&self) -> usize {
        let proved = self.legal.iter().copied().filter(|&action| self.result(action).is_some());
        best(proved, |a| {
            (self.child(a).mean.map(|number| -number), self.weights[a], self.logits[a])
        })
    }

    fn puct(&self, settings: &Settings, is_root: bool) -> usize {
        let (c, reduction) = match is_root {
            true => (1.3 * settings.c_puct, 0.4 * settings.fpu_reduction),
            false => (settings.c_puct, settings.fpu_reduction),
        };
        let all = (self.visits + self.waiting) as f32;
        let exploration = c * (all + all / 8.0 * all.sqrt()).sqrt();
        let seen: f32 = self.visited().map(|action| self.weights[action]).sum();
        let [own, mean] = [self.own, self.mean].map(|worth| self.utility(settings, worth));
        let unvisited = own + seen * (mean - own) - reduction * seen.sqrt() / (1.0 + all / 32.0);
        best(self.not_lost(), |a| {
            let (n, bonus) = (self.n(a) as f32, exploration * self.weights[a]);
            let Some(child) = &self.children[a] else {
                return (unvisited + bonus, self.weights[a]);
            };
            let q = match child.waiting {
                0 => self.q(settings, a),
                waiting => (self.q(settings, a) * child.visits as f32 - waiting as f32) / n,
            };
            (q + bonus / (1.0 + n), f32::INFINITY)
        })
    }

    /// The completed values, by action, of whatever `part` measures.
    fn completed(&self, part: impl Fn(Worth) -> f32) -> (Vec<f64>, f64) {
        let q = |action| -f64::from(part(self.child(action).mean));
        let prior = |action: usize| f64::from(self.priors[action]);
        let all: f64 = self.playable().map(|action| f64::from(self.n(action))).sum();
        let weights: f64 = self.playable().map(prior).sum();
        let mean: f64 = self.playable().map(|a| prior(a) * q(a) / weights).sum();
        let mixed = (f64::from(part(self.own)) + all * mean) / (1.0 + all);
        ((0..self.logits.len()).map(|a| if self.n(a) > 0 { q(a) } else { mixed }).collect(), mixed)
    }

    /// `logit + sigma`, by action.
    fn improved_logits(&self, settings: &Settings) -> Vec<f64> {
        let (completed, mixed) = self.completed(|worth| self.utility(settings, worth));
        let low = self.not_lost().map(|a| completed[a]).fold(mixed, f64::min);
        let high = self.not_lost().map(|a| completed[a]).fold(mixed, f64::max);
        let scale = if settings.rescale_values { 0.1 / (high - low).max(1e-8) } else { 0.5 };
        let most = f64::from(self.not_lost().map(|a| self.n(a)).max().unwrap());
        let mut logits = vec![f64::NEG_INFINITY; self.logits.len()];
        for a in self.not_lost() {
            logits[a] = f64::from(self.logits[a]) + scale * (50.0 + most) * (completed[a] - mixed);
        }
        logits
    }

    fn improved_policy(&self, settings: &Settings) -> Vec<f64> {
        let logits = self.improved_logits(settings);
        let greatest = logits.iter().copied().fold(f64::MIN, f64::max);
        let sum: f64 = logits.iter().map(|logit| (logit - greatest).exp()).sum();
        logits.iter().map(|logit| (logit - greatest).exp() / sum).collect()
    }

    fn gumbel_below_root(&self, settings: &Settings) -> usize {
        let improved = self.improved_policy(settings);
        best(self.not_lost(), |a| improved[a] - f64::from(self.n(a)) / f64::from(self.visits))
    }

    fn gumbel_at_root(&self, settings: &Settings) -> usize {
        let schedule =
            schedule(settings.considered.min(self.legal.len()), settings.simulations as usize);
        self.best_with_visits(settings, schedule[self.visits as usize - 1])
    }

    fn best_with_visits(&self, settings: &Settings, visits: u32) -> usize {
        let logits = self.improved_logits(settings);
        best(self.not_lost(), |a| (self.n(a) == visits, self.n(a) > 0, logits[a]))
    }

    /// The action to play, the target, and the root's value and score.
    pub fn found(&self, settings: &Settings) -> (usize, Vec<f64>, [f64; 2]) {
        let ((action, target, mean), pass) = (self.preferred(settings), self.logits.len() - 1);
        let is_hopeless =
            self.own[0] <= -0.95 && self.n(action) > 0 && self.child(action).mean[0] >= 0.95;
        if !is_hopeless || self.is_proved || self.result(pass) != Some(-1.0) {
            (action, target, mean)
        } else if settings.score_weight == 0.0 && self.priors[pass] > self.priors[action] {
            (pass, self.priors.iter().map(|&prior| prior.into()).collect(), mean)
        } else if settings.score_weight > 0.0
            && -self.child(action).mean[1] < 1.0 - self.child(pass).mean[1]
        {
            (pass, (0..=pass).map(|action| f64::from(action == pass)).collect(), mean)
        } else {
            (action, target, mean)
        }
    }

    fn preferred(&self, settings: &Settings) -> (usize, Vec<f64>, [f64; 2]) {
        let shares = |actions: Vec<usize>, weight: &dyn Fn(usize) -> f64| {
            let sum: f64 = actions.iter().copied().map(weight).sum();
            let share = |a| if actions.contains(&a) { weight(a) / sum } else { 0.0 };
            (0..self.logits.len()).map(share).collect::<Vec<_>>()
        };
        let by_prior = |action: usize, actions: Vec<usize>| match actions
            .iter()
            .any(|&a| self.priors[a] > 0.0)
        {
            true => shares(actions, &|a| self.priors[a].into()),
            false => shares(vec![action], &|_| 1.0),
        };
        let (most, mean) =
            (self.not_lost().map(|a| self.n(a)).max().unwrap_or(0), self.mean.map(f64::from));
        if self.is_proved {
            let equal = self.visited().filter(|&a| self.result(a) == Some(self.mean[0])).collect();
            (self.best_proved(), by_prior(self.best_proved(), equal), mean)
        } else if settings.is_gumbel {
            let policy = self.improved_policy(settings);
            let mean = [0, 1].map(|part| {
                self.completed(|worth| worth[part]).0.iter().zip(&policy).map(|(q, p)| q * p).sum()
            });
            (self.best_with_visits(settings, most), policy, mean)
        } else if most == 0 {
            let action = best(self.not_lost(), |a| self.priors[a]);
            (action, by_prior(action, self.not_lost().collect()), mean)
        } else {
            let trusted = self.playable().filter(|&a| self.n(a) as f32 >= 0.1 * most as f32);
            let bound = |a| self.q(settings, a) - 0.35 / (self.n(a) as f32).sqrt();
            let action = best(trusted, |a| (bound(a), self.n(a), self.weights[a]));
            (action, shares(self.playable().collect(), &|a| self.n(a).into()), mean)
        }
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
