//! The search against the plain one: the same inputs in the same rows, and the same results.

use rowbits::go::{Encoder, KoRule, Rules};
use rowbits::search::{Gumbel, Options, Policy, Puct};
use rowbits::{Channels, Outputs, Symmetry};

use crate::driver::{Driver, Found, Network, hashed, sharp, turning, uniform};
use crate::games::{Game, Go, Othello, advanced};
use crate::plain::{Node, Settings};
use crate::support::{agreed, thinned};

const PUCT: Settings = Settings {
    is_gumbel: false,
    simulations: 24,
    score_weight: 0.0,
    c_puct: 0.65,
    fpu_reduction: 0.5,
    leaves_per_game: 1,
    considered: 6,
    rescale_values: false,
};
const GUMBEL: Settings = Settings { is_gumbel: true, ..PUCT };

#[derive(Clone, Copy)]
struct Trial {
    settings: Settings,
    network: Network,
    moves: usize,
    symmetries: bool,
    reuse: bool,
    threads: usize,
    /// Whether some searches stop early with leaves waiting, and some moves are not the search's.
    is_hurried: bool,
}

const TRIAL: Trial = Trial {
    settings: PUCT,
    network: hashed,
    moves: 40,
    symmetries: false,
    reuse: true,
    threads: 1,
    is_hurried: false,
};

impl Trial {
    /// Returns the number of games that have ended.
    fn run<G: Game>(self, games: &[G]) -> usize {
        let settings = self.settings;
        let puct = Puct::new()
            .with_c_puct(settings.c_puct.into())
            .with_fpu_reduction(settings.fpu_reduction.into())
            .with_leaves_per_game(settings.leaves_per_game)
            .with_reuse(self.reuse);
        let gumbel = Gumbel::new()
            .with_considered(settings.considered)
            .with_rescale_values(settings.rescale_values);
        let options = Options::new(settings.simulations)
            .with_policy(if settings.is_gumbel { Policy::Gumbel(gumbel) } else { puct.into() })
            .with_score_weight(settings.score_weight.into())
            .with_symmetries(self.symmetries)
            .with_threads(self.threads);
        let (mut fast, mut random, mut ended) =
            (Driver::new(games, options), fastrand::Rng::with_seed(1), 0);
        fast.has_scores = settings.score_weight > 0.0;
        let mut roots: Vec<_> = games.iter().cloned().map(Node::new).collect();
        for _ in 0..thinned(self.moves, self.moves.div_ceil(5), 2) {
            let rounds = if self.is_hurried { random.usize(2..12) } else { usize::MAX };
            self.search(&mut fast, &mut roots, rounds);
            let mut actions = Vec::new();
            for (found, root) in fast.found().iter().zip(&mut roots) {
                assert_same(&settings, found, root);
                let is_any = self.is_hurried && random.bool();
                let action =
                    if is_any { *random.choice(&root.legal).unwrap() } else { found.action };
                let game = root.game.after(action);
                ended += usize::from(game.end_value().is_some());
                *root = match root.children[action].take() {
                    _ if game.end_value().is_some() => Node::new(game.restarted()),
                    Some(child) if self.reuse && !settings.is_gumbel => child.into_root(),
                    _ => Node::new(game),
                };
                actions.push(action);
            }
            fast.search.step(&mut fast.batch, &actions, Outputs::new()).unwrap();
        }
        ended
    }

    /// Stops after this many answers, with the next leaves waiting.
    fn search<G: Game>(self, fast: &mut Driver<G>, roots: &mut [Node<G>], rounds: usize) {
        let symmetries = &Symmetry::ALL[..if self.symmetries { 8 } else { 1 }];
        for round in 0.. {
            let (inputs, mut leaves) = (fast.leaves(), Vec::new());
            for (game, root) in roots.iter_mut().enumerate() {
                leaves.extend(root.gather(&self.settings).into_iter().map(|path| (game, path)));
            }
            assert_eq!(fast.search.games(), leaves.iter().map(|leaf| leaf.0).collect::<Vec<_>>());
            for ((game, path), input) in leaves.iter().zip(&inputs) {
                let leaf = &roots[*game].at(path).game;
                assert!(
                    symmetries.iter().any(|&symmetry| leaf.input(symmetry).as_ref() == Some(input)),
                    "{path:?}"
                );
            }
            if round % 5 == 2 {
                assert!(fast.leaves() == inputs);
            }
            if leaves.is_empty() || round == rounds {
                return leaves.iter().for_each(|(game, path)| roots[*game].forget(path));
            }
            fast.answer(self.network, &inputs);
            leaves
                .iter()
                .for_each(|(game, path)| roots[*game].answer(&self.settings, path, self.network));
        }
    }
}

fn assert_same<G: Game>(settings: &Settings, found: &Found, root: &Node<G>) {
    let expected =
        root.visited().map(|action| (action, root.child(action))).map(|(action, child)| {
            (action, child.visits, child.mean.map(|number| -f64::from(number)), child.is_proved)
        });
    let candidates = found.candidates.iter();
    let candidates =
        candidates.map(|c| (c.action, c.visits, [c.q, c.score.unwrap_or(0.0)], c.is_proved));
    assert_eq!(candidates.collect::<Vec<_>>(), expected.collect::<Vec<_>>());
    let (action, target, [value, score]) = root.found(settings);
    assert_eq!((found.action, found.is_proved), (action, root.is_proved));
    let means = [(found.value, value), (found.score.unwrap_or(0.0) / 10.0, score / 10.0)];
    for (found, expected) in found.policy.iter().map(|&share| share.into()).zip(target).chain(means)
    {
        assert!((found - expected).abs() < 1e-5, "{found} for {expected}");
    }
}

/// Three games from the start to about this many moves.
fn spread<G: Game>(start: G, moves: usize) -> [G; 3] {
    let random = &mut fastrand::Rng::with_seed(2);
    [0, moves / 2, moves].map(|moves| advanced(start.clone(), moves, random))
}

fn every_kind_of_rules() -> [Rules; 7] {
    [
        Rules::TROMP_TAYLOR,
        Rules::JAPANESE,
        Rules::AGA,
        Rules::CHINESE.with_ko(KoRule::Simple).with_suicide(true),
        Rules::JAPANESE.with_encore(true),
        Rules::AGA_BUTTON,
        Rules::ANCIENT_TERRITORY.with_ko(KoRule::Positional).with_encore(true).with_button(true),
    ]
}

/// On boards this small, superko, cycles and the move limit decide most lines.
#[test]
fn whole_games_on_tiny_boards() {
    let mut ended = 0;
    for (rules, (width, height)) in
        every_kind_of_rules().into_iter().flat_map(|rules| [(rules, (2, 2)), (rules, (3, 2))])
    {
        for (settings, encoder, move_limit) in
            [(PUCT, Encoder::KataGo, 60), (GUMBEL, Encoder::LeelaZero, 9)]
        {
            let start = Go { move_limit, ..Go::new(width, height, rules, encoder) };
            ended += Trial { settings, moves: 20, ..TRIAL }.run(&spread(start, 8));
        }
    }
    assert!(ended > thinned(50, 10, 2), "{ended}");
}

#[test]
fn every_encoder_in_both_orders() {
    let encoders = [Encoder::AlphaGoZero, Encoder::LeelaZero, Encoder::KataGo];
    // The nodes of 20x20 have no room for their ladders.
    for (side, rules) in [9, 19, 20, 7].into_iter().zip(every_kind_of_rules()) {
        for (encoder, channels) in
            encoders.into_iter().flat_map(|it| [(it, Channels::First), (it, Channels::Last)])
        {
            let start = Go { channels, ..Go::new(side, side, rules, encoder) };
            let settings = Settings { simulations: 12, ..PUCT };
            Trial { settings, network: sharp, moves: 2, ..TRIAL }
                .run(&spread(start, thinned(side * side / 2, 30, 10))[1..]);
        }
    }
}

#[test]
fn whole_games_of_othello() {
    for (settings, channels) in [(PUCT, Channels::First), (GUMBEL, Channels::Last)] {
        let games = spread(Othello(Othello::START.0, channels), 58);
        assert!(Trial { settings, moves: 64, ..TRIAL }.run(&games) >= thinned(3, 1, 0));
    }
}

#[test]
fn scores_and_rescaled_values() {
    let weighted = |settings| Settings { score_weight: 0.5, ..settings };
    for settings in [
        weighted(PUCT),
        weighted(GUMBEL),
        weighted(Settings { leaves_per_game: 3, ..PUCT }),
        Settings { rescale_values: true, ..GUMBEL },
    ] {
        let trial = Trial { settings, moves: 12, ..TRIAL };
        trial.run(&spread(Go::new(4, 2, Rules::AGA, Encoder::AlphaGoZero), 10));
        trial.run(&spread(Othello::START, 54));
    }
}

#[test]
fn several_leaves_a_game_on_any_threads() {
    for (leaves_per_game, threads) in [(2, 1), (5, 3), (64, 2)] {
        let trial = Trial {
            settings: Settings { leaves_per_game, simulations: 40, ..PUCT },
            threads,
            moves: 15,
            ..TRIAL
        };
        trial.run(&spread(Go::new(3, 3, Rules::AGA, Encoder::KataGo), 10));
        trial.run(&spread(Othello::START, 52));
    }
}

#[test]
fn steps_in_a_hurry_leave_out_what_waits() {
    for settings in [PUCT, GUMBEL, Settings { leaves_per_game: 4, simulations: 60, ..PUCT }] {
        Trial { settings, is_hurried: true, ..TRIAL }.run(&spread(Go::small(), 30));
    }
}

#[test]
fn ties_are_settled_as_defined() {
    let greedy = Settings { c_puct: 0.0, fpu_reduction: 0.0, ..PUCT };
    let curious = Settings { fpu_reduction: -0.5, simulations: 60, ..PUCT };
    for (settings, network) in [
        (PUCT, uniform as Network),
        (GUMBEL, uniform),
        (greedy, uniform),
        (greedy, hashed),
        (curious, sharp),
    ] {
        Trial { settings, network, moves: 12, reuse: false, ..TRIAL }.run(&spread(Go::small(), 40));
    }
}

#[test]
fn sequential_halving_with_any_budget() {
    for (considered, simulations) in
        [(1, 9), (2, 7), (3, 1), (5, 33), (16, 10), (16, 200), (99, 120)]
    {
        Trial { settings: Settings { considered, simulations, ..GUMBEL }, moves: 2, ..TRIAL }
            .run(&spread(Go::small(), 20));
    }
}

#[test]
fn symmetries_change_nothing_for_a_network_that_turns_with_them() {
    let trial = Trial { network: turning, symmetries: true, moves: 4, ..TRIAL };
    for (width, height, encoder) in
        [(9, 9, Encoder::AlphaGoZero), (6, 4, Encoder::LeelaZero), (5, 5, Encoder::KataGo)]
    {
        trial.run(&spread(Go::new(width, height, Rules::TROMP_TAYLOR, encoder), width * height));
    }
    trial.run(&spread(Othello::START, 40));
}

#[test]
fn all_back_ends_and_threads_give_the_same_bits() {
    fn check<G: Game>(start: G) {
        let games: Vec<_> =
            (0..thinned(7, 2, 1)).flat_map(|more| spread(start.clone(), 40 + more)).collect();
        let puct =
            Puct::new().with_leaves_per_game(3).with_dirichlet(0.3, 0.25).with_temperature(&[1.0]);
        for policy in [Policy::Puct(puct), Gumbel::new().with_gumbel_scale(1.0).into()] {
            let options =
                Options::new(12).with_policy(policy).with_symmetries(true).with_score_weight(0.3);
            let play = |b, games: &[G], threads| {
                let mut driver = Driver::on(b, games, options.clone().with_threads(threads));
                driver.has_scores = true;
                [(); 3].map(|()| (driver.run(hashed), driver.step()).0)
            };
            let whole = agreed(|b| play(b, &games, 1));
            assert_eq!(play(rowbits::AnyBackend::detect(), &games, 3), whole);
            assert_eq!(
                play(rowbits::AnyBackend::detect(), &games[..2], 1),
                whole.map(|found| found[..2].to_vec())
            );
        }
    }
    check(Go::new(9, 9, Rules::TROMP_TAYLOR, Encoder::AlphaGoZero));
    check(Othello::START);
}
