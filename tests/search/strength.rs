//! Searching finds better moves.

use rowbits::search::{Options, Policy};
use rowbits::{Color, Outputs, othello};

use crate::driver::{Driver, uniform};
use crate::games::{Game, Input, Othello, advanced};
use crate::support::thinned;

fn minimax(game: &Othello) -> f64 {
    game.end_value().unwrap_or_else(|| {
        let squares = game.0.legal_moves().into_iter().map(othello::Square::index);
        squares
            .map(|action| -minimax(&game.after(action)))
            .reduce(f64::max)
            .unwrap_or_else(|| -minimax(&game.after(64)))
    })
}

#[test]
fn othello_endgames_get_their_exact_result() {
    let random = &mut fastrand::Rng::with_seed(1);
    // Gumbel gives up for good on a move that has looked bad, so it is sure only nearer the end.
    for (policy, moves) in [(Policy::Puct, 56), (Policy::Gumbel, 58)] {
        let games: Vec<_> =
            (0..thinned(60, 10, 3)).map(|_| advanced(Othello::START, moves, random)).collect();
        let found = Driver::new(&games, Options::new(3000).with_policy(policy)).run(uniform);
        for (game, found) in games.iter().zip(found) {
            let chosen =
                found.candidates.iter().find(|candidate| candidate.action == found.action).unwrap();
            assert_eq!(-minimax(&game.after(found.action)), minimax(game));
            assert_eq!(chosen.q.round(), minimax(game), "{found:?}");
        }
    }
}

#[test]
fn solved_leaves_are_exact_and_never_reach_the_network() {
    fn roots_alone(input: &Input) -> (Vec<f32>, f64) {
        assert_eq!(input.planes[..128].iter().sum::<u8>(), 64 - 7);
        uniform(input)
    }
    let random = &mut fastrand::Rng::with_seed(2);
    let games = std::iter::repeat_with(|| advanced(Othello::START, 53, random));
    let games =
        games.filter(|game| game.0.board().empty().len() == 7 && !game.0.legal_moves().is_empty());
    let games: Vec<_> = games.take(thinned(20, 4, 2)).collect();
    for policy in [Policy::Puct, Policy::Gumbel] {
        let options = Options::new(16).with_policy(policy).with_solve_empty(6);
        let found = Driver::new(&games, options).run(roots_alone);
        for (game, found) in games.iter().zip(found) {
            for candidate in found.candidates.iter().filter(|candidate| candidate.visits > 0) {
                assert_eq!(candidate.q, -minimax(&game.after(candidate.action)));
            }
        }
    }
}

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
    for policy in [Policy::Puct, Policy::Gumbel] {
        let games: Vec<_> = (0..count).map(|_| advanced(Othello::START, 4, random)).collect();
        let mut driver =
            Driver::new(&games, Options::new(10).with_policy(policy).with_reuse(false));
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
        assert!(results.iter().sum::<f32>() >= lead, "{policy}: {results:?}");
    }
}
