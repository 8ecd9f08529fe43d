//! The search's benchmark: real positions, and a network that costs nothing.

use std::f64::consts::TAU;
use std::hint::black_box;

use rowbits::go::{self, Encoder, Game, Position, Rules};
use rowbits::search::{Games, Options, Search};
use rowbits::{AnyBackend, Channels, Color, Outputs, othello};

use crate::games;

pub const GAMES: usize = 256;
pub const SIMULATIONS: u32 = 200;

/// Answers that were made beforehand: normal logits with a standard deviation of 3, and values from -0.5 to 0.5.
pub struct Answers {
    logits: Vec<f32>,
    values: Vec<f32>,
    random: fastrand::Rng,
}

impl Answers {
    const ROWS: usize = 4096;

    pub fn new(actions: usize) -> Self {
        let mut random = fastrand::Rng::with_seed(1);
        let normal = |_| (-2.0 * (1.0 - random.f64()).ln()).sqrt() * (TAU * random.f64()).cos();
        let logits = (0..Self::ROWS * actions).map(normal).map(|x| 3.0 * x as f32).collect();
        Self { logits, values: (0..Self::ROWS).map(|_| random.f32() - 0.5).collect(), random }
    }

    /// So many rows from a random one on.
    pub fn next(&mut self, rows: usize) -> (&[f32], &[f32]) {
        let (first, actions) =
            (self.random.usize(..=Self::ROWS - rows), self.logits.len() / Self::ROWS);
        (&self.logits[first * actions..][..rows * actions], &self.values[first..][..rows])
    }
}

/// A batch to search, and the number of elements in a row of its planes, features and logits.
pub struct Job<B> {
    pub batch: B,
    pub row: [usize; 3],
}

/// The games one after another, as often as it takes, under Tromp-Taylor rules.
pub fn go_job(b: AnyBackend, records: &[Game], count: usize, encoder: Encoder) -> Job<go::Batch> {
    let (size, rules) = (records[0].position().size(), Rules::TROMP_TAYLOR);
    let mut batch = go::Batch::try_new(count, Position::new(size), rules, encoder, Channels::First)
        .expect("memory for the batch")
        .with_backend(b);
    for (index, record) in records.iter().cycle().take(count).enumerate() {
        let mut game = Game::with_rules(record.positions()[0], rules);
        for &(color, mv) in record.moves() {
            game.set_to_move(color);
            game.play_unchecked(mv);
        }
        batch.set_game(index, &game).expect("one size");
    }
    Job { batch, row: [encoder.planes() * size.area(), encoder.features(), size.area() + 1] }
}

pub fn othello_job(b: AnyBackend, count: usize) -> Job<othello::Batch> {
    let mut batch = othello::Batch::try_new(count, Channels::First)
        .expect("memory for the batch")
        .with_backend(b);
    for (index, &(board, _)) in games::othello_moves(200).iter().cycle().take(count).enumerate() {
        batch
            .set_position(index, &othello::Position::from_board(board, Color::Black))
            .expect("a move");
    }
    Job { batch, row: [192, 0, 65] }
}

/// What passes between the search and the network, besides logits and values.
#[derive(Clone, Copy)]
pub struct Asked {
    pub planes: bool,
    pub scores: bool,
}

impl<B: Games> Job<B> {
    /// A pass that searches each game from a new tree, and returns the number of simulations.
    pub fn searches(self, options: Options) -> impl FnMut() -> usize {
        self.searches_with(options, Asked { planes: true, scores: false }, |_, _, _| 0)
    }

    /// The same, and it calls `look` with each row.
    pub fn searches_with(
        mut self,
        options: Options,
        asked: Asked,
        mut look: impl FnMut(&Search<B>, &B, usize) -> u64,
    ) -> impl FnMut() -> usize {
        let mut search = Search::new(&self.batch, options).expect("fine options");
        let ([planes, features, actions], rows) = (self.row, search.most_rows());
        let (mut planes, mut features) = (vec![0u8; rows * planes], vec![0.0; rows * features]);
        let mut answers = Answers::new(actions);
        move || {
            search.clear();
            loop {
                let outputs = Outputs::new()
                    .planes(black_box(&mut planes))
                    .features(black_box(&mut features));
                let outputs = if asked.planes { outputs } else { Outputs::new() };
                let rows = search.leaves(&mut self.batch, outputs).expect("enough memory");
                if rows == 0 {
                    return search.simulations().map(|count| count as usize).sum();
                }
                let (logits, values) = answers.next(rows);
                black_box((0..rows).fold(0, |all, row| all ^ look(&search, &self.batch, row)));
                let updated = match asked.scores {
                    true => search.update_with_scores(logits, values, &logits[..rows]),
                    false => search.update(logits, values),
                };
                updated.expect("fine answers");
            }
        }
    }
}
