//! What engines and analysis use: the leaves' games and keys, scores, requested visits and kept trees.

use rowbits::go::{self, Encoder, LeafGames, Rules};
use rowbits::search::{Options, Puct, SearchError};
use rowbits::{Color, Outputs, Symmetry, othello};

use crate::driver::{Driver, POLICIES, answers, hashed, uniform};
use crate::games::{Game, Go, Input, Othello, advanced};

fn wide(symmetries: bool) -> Options {
    Options::new(20).with_symmetries(symmetries).with_policy(Puct::new().with_leaves_per_game(3))
}

#[test]
fn a_go_leaf_is_the_game_that_its_row_shows() {
    let random = &mut fastrand::Rng::with_seed(1);
    for (rules, symmetries) in
        [(Rules::TROMP_TAYLOR, true), (Rules::JAPANESE.with_encore(true), false)]
    {
        let start = Go::new(4, 3, rules, Encoder::LeelaZero);
        let games = [0, 9, 14].map(|moves| advanced(start.clone(), moves, random));
        let (mut driver, mut leaves) = (Driver::new(&games, wide(symmetries)), LeafGames::new());
        for _ in 0..6 {
            while let inputs @ [_, ..] = &driver.leaves()[..] {
                for (row, input) in inputs.iter().enumerate().rev() {
                    let game = leaves.leaf(&driver.search, &driver.batch, row).unwrap().clone();
                    let root = driver.batch.game(driver.search.games()[row]).unwrap();
                    let depth = driver.search.leaf_actions(row).unwrap().len();
                    assert_eq!(game.moves().len(), root.moves().len() + depth);
                    assert_eq!(
                        leaves.key(&driver.search, &driver.batch, row),
                        Ok(game.cache_key(go::Game::RECENT_MOVES))
                    );
                    assert!(
                        Go { game, ..start.clone() }.input(Symmetry::Identity).as_ref()
                            == Some(input)
                    );
                }
                let row = inputs.len();
                assert_eq!(
                    leaves.key(&driver.search, &driver.batch, row),
                    Err(SearchError::NoSuchRow { row })
                );
                driver.round(hashed);
            }
            driver.step();
        }
        driver.leaves();
        driver.batch.reset_all();
        assert!(leaves.leaf(&driver.search, &driver.batch, 0).is_err());
    }
}

#[test]
fn an_othello_leaf_is_the_position_that_its_row_shows() {
    let games =
        [0, 50].map(|moves| advanced(Othello::START, moves, &mut fastrand::Rng::with_seed(1)));
    let mut driver = Driver::new(&games, wide(true));
    while let inputs @ [_, ..] = &driver.leaves()[..] {
        for (row, input) in inputs.iter().enumerate() {
            let leaf = driver.search.leaf(&driver.batch, row).unwrap();
            let game = driver.search.leaf_game(&driver.batch, row).unwrap();
            let (mut end, moves) = (game.positions()[0], game.moves().to_vec());
            moves.into_iter().for_each(|mv| _ = end.play(mv).unwrap());
            assert!(Othello(leaf, games[0].1).input(Symmetry::Identity).as_ref() == Some(input));
            assert_eq!((end, driver.search.leaf_key(&driver.batch, row)), (leaf, Ok(leaf.key())));
        }
        driver.round(hashed);
    }
}

/// The ladders that a node would keep are not read then.
#[test]
fn rounds_without_planes_change_no_later_input() {
    let game =
        advanced(Go::new(7, 7, Rules::AGA, Encoder::KataGo), 30, &mut fastrand::Rng::with_seed(1));
    let [mut sparing, mut plain] =
        [(); 2].map(|()| Driver::new(std::slice::from_ref(&game), Options::new(60)));
    for round in 0..=60 {
        let inputs = plain.leaves();
        match round % 3 {
            0 => assert!(sparing.leaves() == inputs),
            _ => assert_eq!(sparing.search.leaves(&mut sparing.batch, Outputs::new()), Ok(1)),
        }
        let (logits, values) = answers(hashed, &inputs);
        for driver in [&mut sparing, &mut plain] {
            driver.search.update(&logits, &values).unwrap();
        }
    }
}

#[test]
fn a_score_weight_prefers_the_greater_lead_and_leaves_values_alone() {
    for (policy, weight, expected) in
        POLICIES.into_iter().flat_map(|it| [(it.clone(), 0.0, 19), (it, 0.5, 26)])
    {
        let options = Options::new(17).with_policy(policy).with_score_weight(weight);
        let mut driver = Driver::new(&[Othello::START], options);
        while let [input] = &driver.leaves()[..] {
            // After c4 Black leads by 10, and otherwise by nothing.
            let lead =
                if driver.search.leaf_actions(0).unwrap().next() == Some(26) { 10.0 } else { 0.0 };
            let score = if input.white_to_move == 1 { -lead } else { lead };
            driver.search.update_with_scores(&[0.0; 65], &[0.0], &[score]).unwrap();
        }
        let found = driver.found().remove(0);
        assert_eq!(
            (found.action, found.value, found.candidates[1].score),
            (expected, 0.0, Some(10.0))
        );
        assert!(found.candidates.iter().all(|candidate| candidate.q == 0.0));
        assert!(driver.root(0).table(9).to_string().contains("+0.000   +10.0"));
    }
}

#[test]
fn all_answers_have_scores_or_none() {
    let mut driver = Driver::new(&[Othello::START], Options::new(9));
    let update = |driver: &mut Driver<Othello>, score: Option<f32>| {
        driver.leaves();
        match score {
            Some(score) => driver.search.update_with_scores(&[0.0; 65], &[0.0], &[score]),
            None => driver.search.update(&[0.0; 65], &[0.0]),
        }
    };
    assert_eq!(update(&mut driver, Some(f32::NAN)), Err(SearchError::Score { row: 0 }));
    assert_eq!(update(&mut driver, None), Ok(()));
    assert_eq!(update(&mut driver, Some(1.0)), Err(SearchError::UnexpectedScores));
    assert_eq!(driver.root(0).score(), None);
    driver.search.clear();
    assert_eq!(update(&mut driver, Some(1.0)), Ok(()));
    assert_eq!(update(&mut driver, None), Err(SearchError::MissingScores));
    assert_eq!(driver.root(0).score(), Some(1.0));
    let mut weighted = Driver::new(&[Othello::START], Options::new(9).with_score_weight(0.1));
    assert_eq!(update(&mut weighted, None), Err(SearchError::MissingScores));
}

#[test]
fn requested_visits_change_nothing_else() {
    fn without_last(input: &Input) -> (Vec<f32>, f64) {
        let (mut logits, value) = hashed(input);
        (logits[0], logits[24]) = (0.0, f32::NEG_INFINITY);
        (logits, value)
    }
    for policy in POLICIES.into_iter().chain([Puct::new().with_leaves_per_game(4).into()]) {
        let options = Options::new(12).with_policy(policy).with_threads(2);
        let mut driver = Driver::new(&[Go::small(), Go::small()], options.clone());
        let before = Driver::new(&[Go::small(), Go::small()], options).run(without_last);
        assert!(before[0].candidates[0].action != 0);
        for (game, action) in [(0, 0), (0, 24), (1, before[1].action)] {
            driver.search.request_visits(&driver.batch, game, action, 30).unwrap();
        }
        let refusal = driver.search.request_visits(&driver.batch, 1, 26, 30);
        assert_eq!(refusal, Err(SearchError::Action { game: 1, action: 26 }));
        let after = driver.run(without_last);
        assert_eq!((after[0].action, after[0].value), (before[0].action, before[0].value));
        assert!(after[0].policy.iter().zip(&before[0].policy).all(|(a, b)| (a - b).abs() < 1e-6));
        assert_eq!(
            (after[0].candidates[0].visits, &after[0].candidates[1..]),
            (30, &before[0].candidates[..])
        );
        assert!(
            after[1].candidates.iter().any(|it| (it.action, it.visits) == (before[1].action, 30))
        );
        assert!(
            driver.root(0).variation(0).count() > 1 && driver.root(0).variation(24).count() == 0
        );
        assert_eq!([0, 1].map(|game| driver.root(game).simulations()), [12; 2]);
    }
}

#[test]
fn a_requested_move_that_wins_is_played() {
    fn never_passing(input: &Input) -> (Vec<f32>, f64) {
        ((0..26).map(|action| if action == 25 { -30.0 } else { 0.0 }).collect(), uniform(input).1)
    }
    for policy in POLICIES {
        let mut driver = Driver::new(&[Go::small().after(25)], Options::new(5).with_policy(policy));
        assert_ne!(driver.run(never_passing)[0].action, 25);
        driver.search.request_visits(&driver.batch, 0, 25, 1000).unwrap();
        let found = driver.run(never_passing).remove(0);
        assert_eq!(
            (found.action, found.value, found.candidates.last().unwrap().visits),
            (25, 1.0, 1000)
        );
    }
}

/// The simulations that a search has for a game, right after `change`.
fn kept<G: Game>(game: &G, change: impl Fn(&mut G::Batch, &[usize])) -> Option<u32> {
    let mut driver = Driver::new(std::slice::from_ref(game), Options::new(150));
    driver.run(hashed);
    let line: Vec<_> = driver.root(0).principal_variation().collect();
    change(&mut driver.batch, &line);
    driver.search.follow(&driver.batch);
    driver.search.root(&driver.batch, 0).ok().map(|root| root.simulations())
}

#[test]
fn a_go_tree_is_kept_whenever_its_game_goes_on() {
    let game = Go::small().after(12).after(6);
    let set = |moves: usize, change: fn(&mut go::Game)| {
        kept(&game, |batch, line| {
            let mut later =
                line[..moves].iter().fold(game.clone(), |game, &action| game.after(action));
            change(&mut later.game);
            batch.set_game(0, &later.game).unwrap();
        })
    };
    let stepped = kept(&game, |batch, line| {
        line[..2].iter().for_each(|&it| batch.step(&[it], Outputs::new()).unwrap())
    });
    assert!(stepped > Some(1) && set(2, |_| ()) == stepped && set(0, |_| ()) == Some(150));
    assert_eq!(set(2, |game| game.set_to_move(Color::White)), None);
    assert_eq!(set(2, |game| game.set_rules(Rules::AGA).unwrap()), None);
    assert_eq!(set(0, |game| _ = game.undo()), None);
    assert_eq!(kept(&Go::small(), |batch, _| batch.reset_all()), None);
}

#[test]
fn an_othello_tree_is_kept_whenever_its_game_goes_on() {
    let game = advanced(Othello::START, 9, &mut fastrand::Rng::with_seed(1));
    let moves = |line: &[usize]| {
        line.iter().map(|&it| othello::Move::from_index(it).unwrap()).collect::<Vec<_>>()
    };
    let stepped = kept(&game, |batch, line| {
        line[..2].iter().for_each(|&it| batch.step(&[it], Outputs::new()).unwrap())
    });
    assert!(stepped > Some(1));
    assert_eq!(
        kept(&game, |batch, line| batch.set_game(0, &game.0, &moves(&line[..2])).unwrap()),
        stepped
    );
    assert!(
        kept(&game, |batch, line| batch.set_position(0, &game.after(line[0]).0).unwrap()) > stepped
    );
    assert_eq!(
        kept(&game, |batch, _| batch.set_position(0, &Othello::START.after(19).0).unwrap()),
        None
    );
    assert_eq!(kept(&Othello::START, |batch, _| batch.reset_all()), None);
}
