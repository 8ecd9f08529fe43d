//! The distributions of the draws. Each game of a batch is one sample.

use std::collections::HashSet;

use rowbits::Symmetry;
use rowbits::go::{Encoder, Rules};
use rowbits::search::{Gumbel, Options, Puct};

use crate::driver::{Driver, Found, hashed, uniform};
use crate::games::{Game, Go, Input, Othello, advanced};
use crate::support::thinned;

/// The actions at the start of Othello.
const OPENINGS: [usize; 4] = [19, 26, 37, 44];

fn many<G: Game>(game: G, options: Options) -> Driver<G> {
    Driver::new(&vec![game; thinned(4000, 600, 100)], options)
}

/// Within 4.5 standard errors of what the samples themselves show.
#[track_caller]
fn assert_mean(samples: impl Iterator<Item = f64>, expected: f64) {
    let samples: Vec<_> = samples.collect();
    let (count, sum) = (samples.len() as f64, samples.iter().sum::<f64>());
    let variance = samples.iter().map(|x| (x - sum / count).powi(2)).sum::<f64>() / count;
    assert!(
        (sum / count - expected).abs() <= 4.5 * (variance / count).sqrt(),
        "{} for {expected}",
        sum / count
    );
}

#[track_caller]
fn assert_openings(found: &[Found], weights: [f64; 4]) {
    for (action, weight) in OPENINGS.into_iter().zip(weights) {
        assert_mean(
            found.iter().map(|found| f64::from(found.action == action)),
            weight / weights.iter().sum::<f64>(),
        );
    }
}

/// The openings get priors of 1 to 2 to 3 to 4.
fn rising(_: &Input) -> (Vec<f32>, f64) {
    let logit = |action| {
        OPENINGS.iter().position(|&it| it == action).map_or(0.0, |place| (place as f32 + 1.0).ln())
    };
    ((0..65).map(logit).collect(), 0.0)
}

#[test]
fn root_noise_is_dirichlet() {
    for alpha in [1e-4, 0.03, 0.5, 10.0] {
        let mut driver = many(
            Othello::START,
            Options::new(1).with_policy(Puct::new().with_dirichlet(alpha, 0.25)),
        );
        driver.round(rising);
        let found = driver.found();
        for (action, prior) in OPENINGS.into_iter().zip([0.1, 0.2, 0.3, 0.4]) {
            let noise =
                found.iter().map(|found| (f64::from(found.policy[action]) - 0.75 * prior) / 0.25);
            assert_mean(noise.clone(), 0.25);
            assert_mean(
                noise.map(|share| share * share),
                0.25 * (alpha + 1.0) / (4.0 * alpha + 1.0),
            );
        }
        assert!(found.iter().all(|found| (found.policy.iter().sum::<f32>() - 1.0).abs() < 1e-6));
    }
}

#[test]
fn a_kept_subtree_gets_the_noise_that_a_new_root_would() {
    let [kept, new] = [true, false].map(|reuse| {
        let mut driver = Driver::new(
            &[Othello::START],
            Options::new(300).with_policy(Puct::new().with_dirichlet(5.0, 0.1).with_reuse(reuse)),
        );
        driver.run(uniform);
        driver.step();
        assert_eq!(driver.search.root(&driver.batch, 0).is_ok(), reuse);
        driver.run(uniform)[0]
            .candidates
            .iter()
            .map(|candidate| candidate.prior)
            .collect::<Vec<_>>()
    });
    assert!(kept == new && kept.len() == 3 && kept[0] != kept[1], "{kept:?} {new:?}");
}

#[test]
fn noise_has_its_whole_effect_after_a_forced_move() {
    let game = [26, 18, 10, 9, 44, 45, 8, 52, 60, 0, 46, 11, 12, 4];
    let game = game.into_iter().fold(Othello::START, |game, action| game.after(action));
    assert_eq!(game.0.legal_moves().len(), 1);
    let [kept, new] = [true, false].map(|reuse| {
        let puct = Puct::new().with_dirichlet(0.5, 0.25).with_reuse(reuse);
        let mut driver =
            Driver::new(std::slice::from_ref(&game), Options::new(50).with_policy(puct));
        driver.run(hashed);
        driver.step();
        driver.run(hashed)
    });
    assert_eq!(kept, new);
}

#[test]
fn a_noised_root_has_no_reduction() {
    let puct = Puct::new().with_dirichlet(9.0, 0.01).with_fpu_reduction(99.0);
    let found = Driver::new(&[Othello::START], Options::new(4).with_policy(puct)).run(uniform);
    assert_eq!(found[0].candidates.len(), 4);
}

#[test]
fn a_temperature_draws_by_powers_of_the_visits() {
    for temperature in [0.5, 1.0, 3.0] {
        let mut driver = many(
            Othello::START,
            Options::new(12).with_policy(
                Puct::new().with_fpu_reduction(0.0).with_temperature(&[temperature, 0.0]),
            ),
        );
        let found = driver.run(rising);
        assert_openings(
            &found,
            OPENINGS.map(|action| f64::from(found[0].policy[action]).powf(1.0 / temperature)),
        );
        driver.step();
        for found in driver.run(rising) {
            assert_eq!(found.action, crate::plain::best(0..65, |action| found.policy[action]));
        }
    }
}

/// The greatest of `logit + scale * g` is a draw from the softmax of `logit / scale`.
#[test]
fn gumbel_noise_samples_the_prior() {
    for scale in [1.0, 2.0] {
        let options = Options::new(1).with_policy(Gumbel::new().with_gumbel_scale(scale));
        assert_openings(
            &many(Othello::START, options).run(rising),
            [1.0, 2.0, 3.0, 4f64].map(|prior| prior.powf(1.0 / scale)),
        );
    }
}

#[test]
fn a_noised_gumbel_root_stretches_its_values_while_its_prior_is_flat() {
    // What d3 gains on c4 in the target's logits, for being so much better than the other three openings.
    let gain = |gumbel_scale, first_prior: f32, difference: f64| {
        let gumbel = Gumbel::new().with_gumbel_scale(gumbel_scale).with_considered(4);
        let mut driver = Driver::new(&[Othello::START], Options::new(4).with_policy(gumbel));
        let mut logits = [0.0; 65];
        logits[OPENINGS[0]] = first_prior.ln();
        while !driver.leaves().is_empty() {
            let value = match driver.search.leaf_actions(0).unwrap().next() {
                None => 0.0,
                Some(action) => -difference * f64::from(action == OPENINGS[0]),
            };
            driver.search.update(&logits, &[value]).unwrap();
        }
        let policy = driver.found().remove(0).policy;
        f64::from(policy[OPENINGS[0]] / policy[OPENINGS[1]] / first_prior).ln()
    };
    // Priors of 5 to 1 to 1 to 1 have an opinion of 3/4, and with 9 it is full.
    for (gumbel_scale, first_prior, difference, range) in [
        (1.0, 1.0, 0.001, 0.001),
        (1.0, 5.0, 0.001, 0.2 * 0.75f64.powi(4)),
        (1.0, 9.0, 0.001, 0.2),
        (1.0, 1.0, 0.5, 0.2),
        (0.0, 1.0, 0.001, 0.2),
    ] {
        let (found, expected) =
            (gain(gumbel_scale, first_prior, difference), 5.1 * difference / range);
        assert!((found - expected).abs() < 1e-4, "{found} for {expected}");
    }
}

#[test]
fn symmetries_that_keep_the_shape_are_equally_likely() {
    for (width, count) in [(5, 8), (6, 4)] {
        let game = advanced(
            Go::new(width, 5, Rules::AGA, Encoder::AlphaGoZero),
            6,
            &mut fastrand::Rng::with_seed(1),
        );
        let inputs = many(game.clone(), Options::new(1).with_symmetries(true)).leaves();
        for &symmetry in &Symmetry::ALL[..count] {
            let image = game.input(symmetry).unwrap();
            assert_mean(inputs.iter().map(|input| f64::from(*input == image)), 1.0 / count as f64);
        }
    }
}

#[test]
fn no_seed_or_place_or_later_game_repeats_a_game() {
    fn check<G: Game>(start: G, moves: usize) {
        let mut games = Vec::new();
        for seed in 0..2 {
            let options =
                Options::new(2).with_seed(seed).with_policy(Gumbel::new().with_gumbel_scale(9.0));
            let (mut driver, mut played) =
                (Driver::new(&vec![start.clone(); 2], options), vec![(start.clone(), vec![]); 2]);
            for _ in 0..moves {
                for ((game, actions), found) in played.iter_mut().zip(driver.run(hashed)) {
                    *game = game.after(found.action);
                    actions.push(found.action);
                    if game.end_value().is_some() {
                        *game = game.restarted();
                        games.push(std::mem::take(actions));
                    }
                }
                driver.step();
            }
        }
        assert!(games.len() >= 8 && games.iter().collect::<HashSet<_>>().len() == games.len());
    }
    check(Othello::START, 140);
    check(Go { move_limit: 12, ..Go::small() }, 24);
}
