//! Searching finds better moves.

use rowbits::search::{Options, Puct};
use rowbits::{Color, Outputs, othello};

use crate::driver::{Driver, POLICIES};
use crate::games::{Input, Othello, advanced};
use crate::support::thinned;

/// No opinion on the moves, and the result of one random game as the value.
fn playout(input: &Input) -> (Vec<f32>, f64) {
    let discs =
        |plane: &[u8]| plane[..64].iter().rfold(0, |bits, &disc| bits << 1 | u64::from(disc));
    let (own, opponent) = (discs(&input.planes), discs(&input.planes[64..]));
    let position =
        othello::Position::from_board(othello::Board::new(own, opponent).unwrap(), Color::Black);
    (vec![0.0; 65], othello::Playouts::new(position.key()).one(&position).score().signum().into())
}

#[test]
fn with_playouts_200_simulations_beat_10() {
    let (random, count) = (&mut fastrand::Rng::with_seed(1), thinned(20, 4, 1));
    for policy in [Puct::new().with_reuse(false).into(), POLICIES[1].clone()] {
        let games: Vec<_> = (0..count).map(|_| advanced(Othello::START, 4, random)).collect();
        let mut driver = Driver::new(&games, Options::new(10).with_policy(policy.clone()));
        let (mut results, mut rewards) = (vec![0.0; count], vec![0.0; count]);
        // A pass is a move, so the strong side has every other one. No game is over twice in this many.
        for turn in 0..66 {
            let is_strong = |game: usize| (game + turn).is_multiple_of(2);
            let simulations: Vec<_> =
                (0..count).map(|game| if is_strong(game) { 200 } else { 10 }).collect();
            driver.search.set_simulations(&simulations).unwrap();
            let actions: Vec<_> = driver.run(playout).iter().map(|found| found.action).collect();
            driver
                .search
                .step(&mut driver.batch, &actions, Outputs::new().rewards(&mut rewards))
                .unwrap();
            (0..count).for_each(|game| {
                results[game] += if is_strong(game) { rewards[game] } else { -rewards[game] }
            });
        }
        // Wins less losses. An emulator plays too few games to ask for the same share of them.
        let lead = thinned(14.0, 2.0, 1.0);
        assert!(results.iter().sum::<f32>() >= lead, "{policy:?}: {results:?}");
    }
}
