//! The order of calls, and what a search refuses.

use rowbits::go::{Encoder, Rules};
use rowbits::search::{Gumbel, Options, Policy, Puct, Search, SearchError};
use rowbits::{AnyBackend, Outputs, PriorError};

use crate::driver::{Driver, POLICIES, answers, hashed, uniform};
use crate::games::{Game, Go, Input, Othello, advanced};

#[test]
fn a_bad_answer_names_its_row_and_changes_nothing() {
    let puct = || Policy::Puct(Puct::new().with_leaves_per_game(2));
    for (policy, threads) in [(puct(), 1), (puct(), 2), (Gumbel::new().into(), 1)] {
        let options = Options::new(10).with_policy(policy).with_threads(threads);
        let [mut driver, mut undisturbed] =
            [(); 2].map(|()| Driver::new(&vec![Go::small(); 3], options.clone()));
        while let inputs @ [.., _] = &driver.leaves()[..] {
            let ((logits, values), row) = (answers(hashed, inputs), inputs.len() - 1);
            let mut refusal =
                |logits: &[f32], values: &[f64]| driver.search.update(logits, values).unwrap_err();
            for bad in [f32::NAN, f32::INFINITY] {
                let error = PriorError::Logit { index: 25 };
                assert_eq!(
                    refusal(&[&logits[..logits.len() - 1], &[bad]].concat(), &values),
                    SearchError::Logits { row, error }
                );
                assert_eq!(
                    refusal(&logits, &[&values[..row], &[-f64::from(bad)]].concat()),
                    SearchError::Value { row }
                );
            }
            assert_eq!(
                refusal(&logits, &[&values[..row], &[1.51]].concat()),
                SearchError::Value { row }
            );
            let error = PriorError::NoAction;
            assert_eq!(
                refusal(&vec![f32::NEG_INFINITY; logits.len()], &values),
                SearchError::Logits { row: 0, error }
            );
            assert!(matches!(
                refusal(&logits[1..], &values),
                SearchError::Length { buffer: "logits", .. }
            ));
            assert!(matches!(
                refusal(&logits, &values[1..]),
                SearchError::Length { buffer: "values", .. }
            ));
            driver.search.update(&logits, &values).unwrap();
            assert_eq!(driver.search.update(&logits, &values), Err(SearchError::NoLeaves));
        }
        assert_eq!(driver.found(), undisturbed.run(hashed));
    }
}

#[test]
fn a_value_slightly_too_large_is_clamped() {
    let mut driver = Driver::new(&[Othello::START], Options::new(1));
    driver.leaves();
    driver.search.update(&[0.0; 65], &[-1.5]).unwrap();
    assert!(driver.root(0).value() == -1.0 && !driver.root(0).is_proved());
}

#[test]
fn of_two_moves_with_equal_visits_the_better_is_played() {
    for (policy, better) in POLICIES.into_iter().flat_map(|it| [(it.clone(), 19), (it, 26)]) {
        let mut driver = Driver::new(&[Othello::START], Options::new(2).with_policy(policy));
        while !driver.leaves().is_empty() {
            let first = driver.search.leaf_actions(0).unwrap().next();
            let value = first.map_or(0.0, |action| if action == better { 0.5 } else { 0.6 });
            driver.search.update(&[0.0; 65], &[value]).unwrap();
        }
        assert_eq!(driver.root(0).candidates().map(|it| it.visits).collect::<Vec<_>>(), [1, 1]);
        assert_eq!(driver.root(0).action(), better);
    }
}

#[test]
fn gumbel_considers_a_quarter_of_its_simulations() {
    for (simulations, considered) in [(4, 2), (32, 8), (100, 16)] {
        let found =
            Driver::new(&[Go::small()], Options::new(simulations).with_policy(Gumbel::new()))
                .run(hashed);
        assert_eq!(found[0].candidates.len(), considered);
    }
}

#[test]
fn options_out_of_range_are_named() {
    let (batch, fine) =
        (Othello::batch(&[Othello::START], AnyBackend::detect()), || Options::new(1));
    for (options, wrong) in [
        (Options::new(0), "simulations"),
        (Options::new(u32::MAX), "simulations"),
        (fine().with_threads(0), "threads"),
        (fine().with_score_weight(-1.0), "score_weight"),
        (fine().with_policy(Puct::new().with_c_puct(f64::NAN)), "c_puct"),
        (fine().with_policy(Puct::new().with_fpu_reduction(f64::INFINITY)), "fpu_reduction"),
        (fine().with_policy(Puct::new().with_dirichlet(0.0, 0.25)), "dirichlet"),
        (fine().with_policy(Puct::new().with_dirichlet(0.3, 1.5)), "dirichlet"),
        (fine().with_policy(Puct::new().with_temperature(&[])), "temperature"),
        (fine().with_policy(Puct::new().with_temperature(&[1.0, -1.0])), "temperature"),
        (fine().with_policy(Puct::new().with_leaves_per_game(0)), "leaves_per_game"),
        (fine().with_policy(Gumbel::new().with_gumbel_scale(-1.0)), "gumbel_scale"),
        (fine().with_policy(Gumbel::new().with_considered(0)), "considered"),
    ] {
        assert!(
            matches!(Search::new(&batch, options), Err(SearchError::Option { name, .. }) if name == wrong)
        );
    }
}

#[test]
fn another_batch_or_buffer_is_refused() {
    let mut driver = Driver::new(&[Go::small()], Options::new(3));
    let mut other =
        Go::batch(&[Go::new(5, 5, Rules::AGA, Encoder::LeelaZero)], AnyBackend::detect());
    assert_eq!(driver.search.leaves(&mut other, Outputs::new()), Err(SearchError::OtherBatch));
    let refusal = driver.search.leaves(&mut driver.batch, Outputs::new().legal(&mut [0u8; 25]));
    assert!(matches!(refusal, Err(SearchError::Length { buffer: "legal", .. })));
    assert!(matches!(driver.search.root(&driver.batch, 1), Err(SearchError::Game(_))));
}

#[test]
fn a_root_is_for_the_position_that_the_search_has_seen() {
    let mut driver = Driver::new(&[Go::small(), Go::small()], Options::new(40));
    let is_searched =
        |driver: &Driver<Go>| [0, 1].map(|game| driver.search.root(&driver.batch, game).is_ok());
    assert_eq!(
        driver.search.root(&driver.batch, 1).unwrap_err(),
        SearchError::NotSearched { game: 1 }
    );
    driver.run(hashed);
    driver.batch.reset(1).unwrap();
    assert_eq!(is_searched(&driver), [true, false]);
    let action = driver.run(hashed)[0].action;
    assert!(driver.search.step(&mut driver.batch, &[action, 99], Outputs::new()).is_err());
    driver.step();
    assert!(driver.root(0).simulations() > 0);
    driver.batch.step(&[25, 25], Outputs::new()).unwrap();
    assert_eq!(is_searched(&driver), [false; 2]);
    driver.run(hashed);
    driver.search.clear();
    assert_eq!(is_searched(&driver), [false; 2]);
}

#[test]
fn a_clone_that_has_gone_another_way_keeps_no_tree() {
    let mut driver = Driver::new(&[Go::small()], Options::new(40));
    let saved = driver.batch.clone();
    driver.batch.step(&[0], Outputs::new()).unwrap();
    let action = driver.run(hashed)[0].action;
    driver.batch = saved;
    driver.batch.step(&[if action == 1 { 2 } else { 1 }], Outputs::new()).unwrap();
    driver.search.step(&mut driver.batch, &[action], Outputs::new()).unwrap();
    assert!(driver.search.root(&driver.batch, 0).is_err());
}

#[test]
fn a_root_is_searched_even_after_two_passes() {
    let found = Driver::new(&[Go::small().after(25).after(25)], Options::new(9)).run(hashed);
    assert_eq!(found[0].candidates.iter().map(|candidate| candidate.visits).sum::<u32>(), 9);
}

#[test]
fn more_simulations_continue_puct_and_restart_gumbel() {
    for (policy, rounds) in POLICIES.into_iter().zip([25, 31]) {
        let driver = |simulations| {
            Driver::new(
                &vec![Othello::START; 2],
                Options::new(simulations).with_policy(policy.clone()),
            )
        };
        let mut raised = driver(5);
        let first = raised.run(hashed);
        assert!(
            raised.search.set_simulations(&[5, 0]).is_err()
                && raised.search.set_simulations(&[5; 3]).is_err()
        );
        raised.search.set_simulations(&[5, 30]).unwrap();
        assert_eq!((0..).take_while(|_| raised.round(hashed)).count(), rounds);
        assert_eq!(raised.found(), [first[0].clone(), driver(30).run(hashed)[1].clone()]);
    }
}

#[test]
fn fixed_rows_end_in_zeros_whose_answers_are_not_read() {
    let games = vec![Go::new(19, 19, Rules::AGA, Encoder::KataGo); 2];
    let options = Options::new(6).with_policy(Puct::new().with_leaves_per_game(4));
    let mut driver = Driver::new(&games, options.clone().with_fixed_rows(true));
    while let rows @ 1.. = driver.leaves().len() {
        let inputs = driver.buffers.inputs(8);
        let zero = Input {
            planes: vec![0; 22 * 361],
            feature_bits: vec![0; 19],
            legal: vec![0; 362],
            white_to_move: 0,
        };
        assert!(inputs[rows..].iter().all(|input| *input == zero));
        let (logits, mut values) = answers(hashed, &inputs);
        values[rows..].fill(f64::NAN);
        driver.search.update(&logits, &values).unwrap();
    }
    assert_eq!(driver.found(), Driver::new(&games, options).run(hashed));
}

#[test]
fn before_any_simulation_the_prior_decides() {
    for policy in POLICIES {
        let game = advanced(Othello::START, 20, &mut fastrand::Rng::with_seed(1));
        let mut driver =
            Driver::new(std::slice::from_ref(&game), Options::new(9).with_policy(policy));
        let (logits, value) = hashed(&driver.leaves()[0]);
        driver.round(hashed);
        driver.leaves();
        let (found, priors) = (driver.found().remove(0), game.priors(&logits));
        assert_eq!(
            (found.action, found.value),
            (crate::plain::best(0..65, |a| priors[a]), f64::from(value as f32))
        );
        assert!(found.policy.iter().zip(&priors).all(|(a, b)| (a - b).abs() < 1e-6));
        assert_eq!((found.candidates.len(), driver.root(0).principal_variation().count()), (0, 0));
        for candidate in &driver.run(hashed)[0].candidates {
            assert!((candidate.prior - priors[candidate.action]).abs() < 1e-6);
        }
    }
}

#[test]
fn the_table_shows_the_best_lines() {
    let mut driver = Driver::new(
        &[Othello::START],
        Options::new(8).with_policy(Puct::new().with_fpu_reduction(0.0)),
    );
    driver.run(uniform);
    let expected = "\
move   visits   value   prior  line
d3          2  +0.000   0.250  d3 c3
c4          2  +0.000   0.250  c4 c3";
    assert_eq!(driver.root(0).table(2).to_string(), expected);
    assert_eq!(driver.root(0).principal_variation().collect::<Vec<_>>(), [19, 18]);
}

#[test]
fn the_table_starts_with_the_move_even_if_that_has_no_visit() {
    let mut driver = Driver::new(&[Othello::START], Options::new(8));
    driver.round(uniform);
    let expected = "\
move   visits   value   prior  line
d3          0       -   0.250  d3";
    assert_eq!(driver.root(0).table(2).to_string(), expected);
    assert_eq!(driver.root(0).table(0).to_string().lines().count(), 1);
}
