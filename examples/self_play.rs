//! Self-play on 9x9 that fills a replay buffer, and draws training batches from it.
//!
//! `cargo run --release --features train --example self_play`

use rowbits::go::{Batch, Encoder, Game, Position, Rules, SelfPlay, Size};
use rowbits::train::{self, ReplayBuffer};
use rowbits::{Channels, Outputs, search};

const GAMES: usize = 16;
const BATCH: usize = 256;
const PLANES: usize = 17 * 81;
const ACTIONS: usize = 82;

/// Your network goes here. This one likes every move alike, and takes each game for even.
fn network(planes: &[f32]) -> (Vec<f32>, Vec<f32>) {
    let rows = planes.len() / PLANES;
    (vec![0.0; rows * ACTIONS], vec![0.0; rows])
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (start, encoder) = (Position::new(Size::S9), Encoder::AlphaGoZero);
    let mut games = Batch::try_new(GAMES, start, Rules::TROMP_TAYLOR, encoder, Channels::First)?;
    let mut play = SelfPlay::new(&games, search::Options::new(32).with_seed(1))?
        .with_resign(-0.9, 0.1)?
        .with_fast_simulations(8, 0.25)?;
    let mut buffer = ReplayBuffer::<Game>::new(100_000);

    let mut leaves = vec![0.0; GAMES * PLANES];
    while buffer.len() < 1000 {
        play.leaves(&mut games, Outputs::new().planes(&mut leaves))?;
        let (logits, values) = network(&leaves);
        play.update(&logits, &values)?;
        for episode in play.finished() {
            buffer.add(&episode)?;
        }
    }
    println!("{} samples of {} games take {} bytes", buffer.len(), buffer.games(), buffer.bytes());

    let options = train::Options::new(BATCH).with_encoder(encoder).with_symmetries(true);
    let (mut planes, mut legal) = (vec![0.0; BATCH * PLANES], vec![false; BATCH * ACTIONS]);
    let mut policy = vec![0.0; BATCH * ACTIONS];
    for step in 0..3 {
        // Each step has its own seed, or it would draw the same samples.
        let samples = buffer.sample(options, step)?;
        samples.write(Outputs::new().planes(&mut planes).legal(&mut legal))?;
        samples.write_policy(&mut policy)?;
        // Train here: towards `policy` among the `legal` actions, and towards each target's outcome.
        let wins = samples.targets().iter().filter(|target| target.outcome == Some(1)).count();
        println!("step {step}: the player to move won in {wins} of {BATCH} samples");
    }
    Ok(())
}
