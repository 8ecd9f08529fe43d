//! Proved results, against Othello's solver and against a plain minimax for Go.

use rowbits::go::{Encoder, Rules};
use rowbits::othello::{SolveLimits, Solver};
use rowbits::search::{Gumbel, Options, Puct};
use rowbits::{Outputs, Symmetry};

use crate::driver::{Driver, Found, POLICIES, answers, hashed, uniform};
use crate::games::{Game, Go, Input, Othello, advanced};
use crate::support::thinned;

/// Random logits and values, with no action ruled out.
fn misleading(input: &Input) -> (Vec<f32>, f64) {
    let (logits, value) = hashed(input);
    (logits.into_iter().map(|logit| logit.max(0.0)).collect(), value)
}

/// The result of a move for its player.
fn minimax<G: Game>(game: &G, action: usize) -> f64 {
    let next = game.after(action);
    -next.end_value().unwrap_or_else(|| {
        let legal = next.input(Symmetry::Identity).unwrap().legal;
        let mut best = -1f64;
        for action in (0..legal.len()).rev().filter(|&action| legal[action] == 1) {
            if best < 1.0 {
                best = best.max(minimax(&next, action));
            }
        }
        best
    })
}

/// Checks all that a root claims against each legal action's true result, and says whether it is proved.
#[track_caller]
fn check(found: &Found, results: &[(usize, f64)]) -> bool {
    let result = |action| results.iter().find(|result| result.0 == action).unwrap().1;
    let best = results.iter().map(|result| result.1).fold(-1.0, f64::max);
    for candidate in found.candidates.iter().filter(|candidate| candidate.is_proved) {
        assert_eq!(candidate.q, result(candidate.action));
        assert!(candidate.q < 1.0 || found.is_proved);
        if candidate.q == -1.0 && (best > -1.0 || !found.is_proved) {
            assert!(found.action != candidate.action && found.policy[candidate.action] == 0.0);
        }
    }
    if found.is_proved {
        assert_eq!((found.value, result(found.action)), (best, best));
        assert!(
            results.iter().all(|&(action, result)| found.policy[action] == 0.0 || result == best)
        );
    }
    found.is_proved
}

/// Positions with this many empty squares, and each move's final lead.
fn endgames(empty: usize, count: usize) -> (Vec<Othello>, Vec<Vec<(usize, f64)>>) {
    let (random, mut solver) = (&mut fastrand::Rng::with_seed(1), Solver::new(1 << 16).unwrap());
    let games = std::iter::repeat_with(|| advanced(Othello::START, 60 - empty, random));
    let solved = games.filter(|game| game.0.board().empty().len() == empty).map(|game| {
        let leads = solver.move_values(game.0.board(), SolveLimits::NONE).unwrap();
        (game, leads.into_iter().map(|(mv, lead)| (mv.index(), lead.into())).collect())
    });
    solved.take(count).unzip()
}

fn signs(leads: &[(usize, f64)]) -> Vec<(usize, f64)> {
    leads.iter().map(|&(action, lead)| (action, lead.clamp(-1.0, 1.0))).collect()
}

#[test]
fn othellos_proofs_are_the_solvers() {
    let (games, leads) = endgames(6, thinned(40, 10, 3));
    for policy in
        [Puct::new().into(), Puct::new().with_leaves_per_game(4).into(), POLICIES[1].clone()]
    {
        let proved = [20, 3000].map(|simulations| {
            let found = Driver::new(&games, Options::new(simulations).with_policy(policy.clone()))
                .run(misleading);
            found.iter().zip(&leads).filter(|(found, leads)| check(found, &signs(leads))).count()
        });
        assert!(proved[1] >= proved[0].max(games.len() * 2 / 3), "{proved:?}");
    }
}

#[test]
fn gos_proofs_are_those_of_minimax() {
    let (random, mut proved, mut all) = (&mut fastrand::Rng::with_seed(1), 0, 0);
    for rules in [Rules::TROMP_TAYLOR.with_komi(0.0).unwrap(), Rules::JAPANESE, Rules::AGA_BUTTON] {
        for (width, height) in [(2, 2), (3, 2), (4, 1)] {
            let start = Go { move_limit: 9, ..Go::new(width, height, rules, Encoder::AlphaGoZero) };
            let games: Vec<_> =
                (0..thinned(4, 2, 1)).map(|_| advanced(start.clone(), 4, random)).collect();
            for policy in POLICIES {
                let found =
                    Driver::new(&games, Options::new(300).with_policy(policy)).run(misleading);
                for (game, found) in games.iter().zip(found) {
                    let legal = game.input(Symmetry::Identity).unwrap().legal;
                    let actions = (0..legal.len()).filter(|&action| legal[action] == 1);
                    let results: Vec<_> =
                        actions.map(|action| (action, minimax(game, action))).collect();
                    (proved, all) = (proved + usize::from(check(&found, &results)), all + 1);
                }
            }
        }
    }
    assert!(2 * proved > all, "{proved} of {all}");
}

#[test]
fn a_root_within_solve_empty_is_solved_with_any_budget() {
    let (games, leads) = endgames(8, thinned(20, 4, 2));
    for (policy, simulations) in POLICIES.into_iter().flat_map(|it| [(it.clone(), 1), (it, 50)]) {
        for has_scores in [false, true] {
            let mut driver =
                Driver::new(&games, Options::new(simulations).with_policy(policy.clone()));
            (driver.search, driver.has_scores) =
                (driver.search.with_solve_empty(8).unwrap(), has_scores);
            assert!(driver.round(misleading) && !driver.round(misleading));
            for (found, leads) in driver.found().iter().zip(&leads) {
                assert!(check(found, &signs(leads)) && found.candidates.len() == leads.len());
                let most = leads.iter().map(|lead| lead.1).fold(-64.0, f64::max);
                assert_eq!(found.score, has_scores.then_some(most));
                assert!(!has_scores || leads.contains(&(found.action, most)));
            }
        }
    }
}

#[test]
fn a_likely_pass_that_loses_gets_one_visit_and_nothing_else() {
    fn passing(input: &Input) -> (Vec<f32>, f64) {
        let (mut logits, value) = uniform(input);
        logits[25] = if input.white_to_move == 0 { 9.0 } else { -9.0 };
        (logits, value)
    }
    // Black is behind by the komi, and White has passed.
    let game = [12, 6, 8, 25].into_iter().fold(Go::small(), |game, action| game.after(action));
    let noisy =
        [Puct::new().with_temperature(&[9.0]).into(), Gumbel::new().with_gumbel_scale(1.0).into()];
    for policy in POLICIES.into_iter().chain(noisy) {
        for simulations in [1, 2, 60] {
            let options = Options::new(simulations).with_policy(policy.clone());
            let found = Driver::new(std::slice::from_ref(&game), options).run(passing).remove(0);
            let pass = found.candidates.last().unwrap();
            assert_eq!((pass.action, pass.visits, pass.q, pass.is_proved), (25, 1, -1.0, true));
            assert!(found.action != 25 && found.policy[25] == 0.0 && found.value == 0.0);
            assert!((found.policy.iter().sum::<f32>() - 1.0).abs() < 1e-5);
        }
    }
}

#[test]
fn only_a_hopeless_player_passes_to_lose() {
    // Black is behind by the komi, and White has passed.
    let game = [12, 6, 8, 25].into_iter().fold(Go::small(), |game, action| game.after(action));
    let by_pass = game.after(25).end_score();
    for policy in POLICIES {
        for (weight, [at_root, below], gain, passes) in [
            (0.0, [-0.99, -0.99], 9.0, true),
            (0.0, [-0.9, -0.99], 0.0, false),
            (0.0, [-0.99, -0.9], 0.0, false),
            (0.5, [-0.99, -0.99], 0.0, true),
            (0.5, [-0.99, -0.99], 2.0, false),
        ] {
            let options = Options::new(8).with_policy(policy.clone()).with_score_weight(weight);
            let mut driver = Driver::new(std::slice::from_ref(&game), options);
            while let [input] = &driver.leaves()[..] {
                let (is_root, mut logits) =
                    (driver.search.leaf_actions(0).unwrap().len() == 0, [0.0; 26]);
                logits[25] = if is_root { 5.0 } else { -9.0 };
                let sign = if input.white_to_move == 1 { -1.0 } else { 1.0 };
                let (value, score) =
                    (sign * if is_root { at_root } else { below }, sign * (gain - by_pass));
                driver.search.update_with_scores(&logits, &[value], &[score]).unwrap();
            }
            let found = driver.found().remove(0);
            assert_eq!((found.action == 25, found.policy[25] > 0.5), (passes, passes), "{found:?}");
        }
    }
}

#[test]
fn a_proved_root_is_done_at_once() {
    let (games, _) = endgames(2, 3);
    let mut driver = Driver::new(&games, Options::new(i32::MAX as u32));
    driver.run(misleading);
    assert!((0..3).all(|game| driver.root(game).simulations() == i32::MAX as u32));
}

#[test]
fn stopping_changes_no_result() {
    let (games, _) = endgames(7, 5);
    for threads in [1, 2] {
        let options =
            Options::new(80).with_threads(threads).with_policy(Puct::new().with_leaves_per_game(3));
        let (mut driver, mut stops) = (Driver::new(&games, options.clone()), 0);
        loop {
            match driver.search.leaves_until(&mut driver.batch, driver.buffers.outputs(), || true) {
                Ok(0) => break,
                Ok(rows) => {
                    let (logits, values) = answers(misleading, &driver.buffers.inputs(rows));
                    driver.search.update(&logits, &values).unwrap();
                }
                Err(_) => stops += 1,
            }
        }
        assert!(stops > 10 && driver.search.leaves(&mut driver.batch, Outputs::new()) == Ok(0));
        assert_eq!(driver.found(), Driver::new(&games, options).run(misleading));
    }
}

#[test]
fn a_noised_gumbel_root_with_a_flat_prior_plays_on_when_hopeless() {
    // Black is behind by the komi, and White has passed.
    let game = [12, 6, 8, 25].into_iter().fold(Go::small(), |game, action| game.after(action));
    // The last has two points left beside the pass, as an ending has.
    for (gumbel_scale, pass_logit, points, passes) in
        [(1.0, 1.0, 25, false), (1.0, 5.0, 25, true), (0.0, 1.0, 25, true), (1.0, 1.0, 2, true)]
    {
        let gumbel = Gumbel::new().with_gumbel_scale(gumbel_scale).with_considered(26);
        let mut driver =
            Driver::new(std::slice::from_ref(&game), Options::new(26).with_policy(gumbel));
        while let [input] = &driver.leaves()[..] {
            let mut logits = [0.0; 26];
            if input.white_to_move == 0 {
                logits[points..].fill(f32::NEG_INFINITY);
            }
            logits[25] = if input.white_to_move == 1 { -9.0 } else { pass_logit };
            let value = if input.white_to_move == 1 { 0.99 } else { -0.99 };
            driver.search.update(&logits, &[value]).unwrap();
        }
        assert_eq!(driver.root(0).action() == 25, passes);
    }
}
