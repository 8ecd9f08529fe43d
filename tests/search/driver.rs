//! Networks that are only hashes, and a search together with its batch and buffers.

use std::hash::{DefaultHasher, Hash, Hasher};

use rowbits::search::{Candidate, Gumbel, Options, Policy, Puct, Root, Search};
use rowbits::{AnyBackend, Outputs};

use crate::games::{Buffers, Game, Input};

pub type Network = fn(&Input) -> (Vec<f32>, f64);

pub const POLICIES: [Policy; 2] = [Policy::Puct(Puct::new()), Policy::Gumbel(Gumbel::new())];

fn random_for(thing: impl Hash) -> fastrand::Rng {
    let mut hasher = DefaultHasher::new();
    thing.hash(&mut hasher);
    fastrand::Rng::with_seed(hasher.finish())
}

/// Every bit of the input changes all answers. Illegal actions get NaN, and some points are ruled out.
pub fn hashed(input: &Input) -> (Vec<f32>, f64) {
    let (mut random, first) = (random_for(input), input.legal.iter().position(|&legal| legal == 1));
    let logit = |(action, &legal): (usize, &u8)| match random.u8(..12) {
        _ if legal == 0 => f32::NAN,
        0 if Some(action) != first => f32::NEG_INFINITY,
        _ => 6.0 * random.f32(),
    };
    (input.legal.iter().enumerate().map(logit).collect(), random.f64() - 0.5)
}

/// So sure of itself that most priors vanish beside a value, or are 0.
pub fn sharp(input: &Input) -> (Vec<f32>, f64) {
    let (logits, value) = hashed(input);
    (logits.into_iter().map(|logit| logit * 60.0).collect(), 2.0 * value)
}

/// Nothing but ties.
pub fn uniform(input: &Input) -> (Vec<f32>, f64) {
    (vec![0.0; input.legal.len()], 0.0)
}

/// A point's logit depends on its own planes, so the logits turn with the input. Channels are first.
pub fn turning(input: &Input) -> (Vec<f32>, f64) {
    let area = input.legal.len() - 1;
    let counts: Vec<_> =
        input.planes.chunks(area).map(|plane| plane.iter().filter(|&&x| x == 1).count()).collect();
    let of_point = |point| input.planes.iter().skip(point).step_by(area).collect::<Vec<_>>();
    let logits = (0..area).map(|point| 6.0 * random_for((&counts, of_point(point))).f32());
    (logits.chain([1.0]).collect(), random_for(&counts).f64() - 0.5)
}

pub fn answers(network: Network, inputs: &[Input]) -> (Vec<f32>, Vec<f64>) {
    let (logits, values): (Vec<_>, _) = inputs.iter().map(network).unzip();
    (logits.concat(), values)
}

/// A score that says something else than the value does.
pub fn score_for(value: f64) -> f64 {
    (997.0 * value) % 9.0
}

/// All that a search says of one game.
#[derive(Clone, Debug, PartialEq)]
pub struct Found {
    pub action: usize,
    pub value: f64,
    pub score: Option<f64>,
    pub is_proved: bool,
    pub policy: Vec<f32>,
    pub candidates: Vec<Candidate>,
}

pub struct Driver<G: Game> {
    pub batch: G::Batch,
    pub search: Search<G::Batch>,
    pub buffers: Buffers,
    pub games: usize,
    pub actions: usize,
    pub has_scores: bool,
}

impl<G: Game> Driver<G> {
    pub fn new(games: &[G], options: Options) -> Self {
        Self::on(AnyBackend::detect(), games, options)
    }

    pub fn on(b: AnyBackend, games: &[G], options: Options) -> Self {
        let batch = G::batch(games, b);
        let search = Search::new(&batch, options).unwrap();
        let buffers = Buffers::new(&games[0], search.most_rows());
        let actions = buffers.inputs(1)[0].legal.len();
        Self { batch, search, buffers, games: games.len(), actions, has_scores: false }
    }

    pub fn leaves(&mut self) -> Vec<Input> {
        let rows = self.search.leaves(&mut self.batch, self.buffers.outputs()).unwrap();
        self.buffers.inputs(rows)
    }

    /// Whether there were leaves to answer.
    pub fn round(&mut self, network: Network) -> bool {
        let inputs = self.leaves();
        if !inputs.is_empty() {
            self.answer(network, &inputs);
        }
        !inputs.is_empty()
    }

    pub fn answer(&mut self, network: Network, inputs: &[Input]) {
        let (logits, values) = answers(network, inputs);
        let scores: Vec<_> = values.iter().copied().map(score_for).collect();
        match self.has_scores {
            true => self.search.update_with_scores(&logits, &values, &scores).unwrap(),
            false => self.search.update(&logits, &values).unwrap(),
        }
    }

    pub fn run(&mut self, network: Network) -> Vec<Found> {
        while self.round(network) {}
        self.found()
    }

    pub fn root(&self, game: usize) -> Root<'_> {
        self.search.root(&self.batch, game).unwrap()
    }

    pub fn found(&self) -> Vec<Found> {
        let found = |game| {
            let (root, mut policy) = (self.root(game), vec![7.0; self.actions]);
            root.write_policy(&mut policy).unwrap();
            Found {
                action: root.action(),
                value: root.value(),
                score: root.score(),
                is_proved: root.is_proved(),
                policy,
                candidates: root.candidates().collect(),
            }
        };
        (0..self.games).map(found).collect()
    }

    /// Plays the search's own moves.
    pub fn step(&mut self) {
        let actions: Vec<_> = (0..self.games).map(|game| self.root(game).action()).collect();
        self.search.step(&mut self.batch, &actions, Outputs::new()).unwrap();
    }
}
