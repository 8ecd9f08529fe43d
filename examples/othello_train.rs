//! From [`Patterns`] to a working evaluation. This program makes the weights by which the solver orders its moves.
//!
//! `cargo run --release --example othello_train -- src/othello/solve/weights.bin [GAMES]`
//!
//! 1. Play noisy games: at random in a small first round, and then by that round's evaluation.
//! 2. Label the late boards by the solver. Then go back one empty square at a time: label each board by a short
//!    search over a large evaluation, the *teacher*, and fit the next teacher to those labels.
//! 3. Fit one small evaluation to all the labels.
//!
//! It uses fixed seeds, exact values and IEEE arithmetic in a fixed order, so the file is the same on every back end.

use std::error::Error;

use fastrand::Rng;
use rowbits::othello::{Board, Images, Patterns, SolveLimits, Solver, Square, Weights};

/// The solver's `estimate.rs` reads the weights in this layout: the tables of these lists, then those of `counts`.
const LISTS: [&str; 4] = [
    "a1 b1 c1 d1 e1 f1 g1 h1",
    "a1 b1 c1 a2 b2 c2 a3 b3 c3",
    "a1 b2 c2 d2 e2 f2 g2 h1",
    "b2 b1 c1 d1 e1 f1 g1 g2",
];
/// A stage is a number of empty squares, from the fewest to the most that are trained.
const FEWEST: usize = 8;
const MOST: usize = 27;
const SOLVED: usize = 10;
const STAGES: usize = MOST - FEWEST + 1;
const COUNTS: usize = 6;
const CORNERS: u64 = 0x8100_0000_0000_0081;

/// A board, and its value in discs for the player to move.
type Sample = (Board, f32);

/// What patterns cannot see: each player's moves, those on corners, and those into *holes*, which are empty squares
/// without an empty neighbour. Each count picks one of 16 weights, from a table for the board's stage.
fn counts(board: Board) -> [usize; COUNTS] {
    let empty = board.empty().bits();
    let beside = (empty << 1 & 0xFEFE_FEFE_FEFE_FEFE) | (empty >> 1 & 0x7F7F_7F7F_7F7F_7F7F);
    let holes = !(beside | (beside | empty) << 8 | (beside | empty) >> 8);
    let (ours, theirs) = (board.legal_moves().bits(), board.passed().legal_moves().bits());
    let sets = [ours, ours & CORNERS, ours & holes, theirs, theirs & CORNERS, theirs & holes];
    let stage = board.empty().len().clamp(FEWEST, MOST) - FEWEST;
    std::array::from_fn(|table| {
        16 * (COUNTS * stage + table) + sets[table].count_ones().min(15) as usize
    })
}

/// Weights as they are trained, in discs: those of the patterns, then those of the counts.
struct Model<'a> {
    patterns: &'a Patterns,
    /// By place: the one weight that is trained for it and its mirror image.
    tied: Vec<usize>,
    weights: Vec<f32>,
}

impl<'a> Model<'a> {
    fn new(patterns: &'a Patterns) -> Self {
        let len = patterns.weight_count() + 16 * COUNTS * STAGES;
        let mut tied: Vec<usize> = (0..len).collect();
        for (place, mirror) in tied.iter_mut().zip(patterns.mirrors()) {
            *place = (mirror as usize).min(*place);
        }
        Self { patterns, tied, weights: vec![0.0; len] }
    }

    /// Stochastic gradient descent on the squared error, one pass for each rate. Returns the last pass's error.
    fn fit(&mut self, samples: &[Sample], rates: &[f32]) -> f64 {
        let (mut places, mut squares) = (Vec::new(), 0.0);
        for rate in rates {
            squares = 0.0;
            for &(board, value) in samples {
                let indices = self.patterns.indices(board);
                let lists = self.patterns.offsets().iter().zip(indices.as_array());
                places.clear();
                places.extend(lists.map(|(&at, &index)| self.tied[at as usize + index as usize]));
                places.extend(counts(board).map(|place| self.patterns.weight_count() + place));
                let error = value - places.iter().map(|&place| self.weights[place]).sum::<f32>();
                places.iter().for_each(|&place| self.weights[place] += rate * error);
                squares += f64::from(error * error);
            }
        }
        (squares / samples.len() as f64).sqrt()
    }

    fn rounded(&self, units_a_disc: f32) -> Vec<i16> {
        self.tied.iter().map(|&place| (units_a_disc * self.weights[place]).round() as i16).collect()
    }

    fn evaluation(&self) -> Result<Evaluation<'a>, Box<dyn Error>> {
        let mut weights = self.rounded(DISC as f32);
        let counts = weights.split_off(self.patterns.weight_count());
        Ok(Evaluation {
            patterns: self.patterns,
            weights: Weights::new(self.patterns, weights)?,
            counts,
        })
    }
}

/// What an [`Evaluation`] gives for one disc.
const DISC: i32 = 64;

/// A model in whole numbers, as an engine uses it.
struct Evaluation<'a> {
    patterns: &'a Patterns,
    weights: Weights,
    counts: Vec<i16>,
}

impl Evaluation<'_> {
    fn value(&self, board: Board) -> i32 {
        let by_counts: i32 = counts(board).iter().map(|&place| i32::from(self.counts[place])).sum();
        self.weights.value(&self.patterns.indices(board)) + by_counts
    }

    /// Alpha-beta, until `depth` more discs are down.
    fn search(&self, board: Board, depth: u32, mut alpha: i32, beta: i32) -> i32 {
        if depth == 0 {
            return self.value(board);
        } else if board.is_over() {
            return DISC * board.final_score();
        } else if board.mobility() == 0 {
            return -self.search(board.passed(), depth, -beta, -alpha);
        }
        for child in board.children() {
            if alpha < beta {
                alpha = alpha.max(-self.search(child.board(), depth - 1, -beta, -alpha));
            }
        }
        alpha
    }
}

/// The boards of some games, by stage. Late moves are often random, since a solver has to refute those too.
fn play(games: usize, player: &Evaluation<'_>, random: &mut Rng) -> Vec<Vec<Board>> {
    let mut stages = vec![Vec::new(); STAGES];
    for _ in 0..games {
        let mut board = Board::START;
        while board.empty().len() > FEWEST && !board.is_over() {
            let is_random = board.empty().len() <= MOST + 1 && random.u32(..6) == 0;
            let noise = DISC * if is_random { 1000 } else { 4 };
            let mut cost = |child: Board| player.value(child) + random.i32(0..noise);
            let Some(child) = board.children().min_by_key(|child| cost(child.board())) else {
                board.pass();
                continue;
            };
            board = child.board();
            if let Some(stage) = stages.get_mut(board.empty().len() - FEWEST) {
                stage.push(board);
            }
        }
    }
    stages
}

fn label(stages: &[Vec<Board>]) -> Result<Vec<Sample>, Box<dyn Error>> {
    let (patterns, mut solver) = (Patterns::standard(), Solver::new(1 << 16)?);
    let (mut model, mut samples) = (Model::new(&patterns), Vec::new());
    let mut teachers: Vec<Evaluation<'_>> = Vec::new();
    for (stage, boards) in stages.iter().enumerate() {
        let first = samples.len();
        for &board in boards {
            let value = match FEWEST + stage {
                ..=SOLVED => DISC * solver.solve(board, SolveLimits::NONE)?.value(),
                _ => teachers[stage - 2].search(board, 2, -64 * DISC, 64 * DISC),
            };
            samples.push((board, value as f32 / DISC as f32));
        }
        // Each teacher starts from the one before, which has seen boards much like these.
        model.fit(&samples[first..], &[0.004, 0.001]);
        teachers.push(model.evaluation()?);
    }
    Ok(samples)
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let path = arguments.next().ok_or("usage: othello_train FILE [GAMES]")?;
    let games: usize = arguments.next().map_or(Ok(400_000), |games| games.parse())?;

    let squares = |names: &str| names.split(' ').flat_map(str::parse).collect::<Vec<Square>>();
    let patterns = Patterns::new(LISTS.map(|names| (squares(names), Images::All)))?;
    let (mut model, mut random) = (Model::new(&patterns), Rng::with_seed(1));
    for games in [games.div_ceil(10), games] {
        let mut samples = label(&play(games, &model.evaluation()?, &mut random))?;
        random.shuffle(&mut samples);
        let error = model.fit(&samples, &[0.004, 0.002, 0.0005]);
        println!("{games} games: the error is {error:.2} discs");
    }
    // A byte for each weight, in quarters of a disc.
    let bytes = model.rounded(4.0).into_iter().map(|weight| weight.clamp(-128, 127) as u8);
    Ok(std::fs::write(path, bytes.collect::<Vec<u8>>())?)
}
