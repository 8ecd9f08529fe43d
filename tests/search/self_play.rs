//! Self-play against a search whose moves are played by hand.

use rowbits::go::{self, Encoder, Rules};
use rowbits::search::{Episode, Games, Gumbel, Options, Policy, Puct, SearchError, SelfPlay};
use rowbits::{AnyBackend, Color, Outputs, othello};

use crate::driver::{Driver, answers, hashed};
use crate::games::{Buffers, Game, Go, Othello};
use crate::support::thinned;

/// A finished game's actions, policy, values and outcome.
type Rows = (Vec<usize>, Vec<f32>, Vec<f32>, i8);

fn play<G: Game>(
    (play, batch): (&mut SelfPlay<G::Batch>, &mut G::Batch),
    start: &G,
    rounds: usize,
) -> Vec<Episode<<G::Batch as Games>::Record>> {
    let mut buffers = Buffers::new(start, 3);
    for _ in 0..rounds {
        play.leaves(batch, buffers.outputs()).unwrap();
        let (logits, values) = answers(hashed, &buffers.inputs(3));
        play.update(&logits, &values).unwrap();
    }
    play.finished().collect()
}

fn by_hand<G: Game>(start: &G, options: Options, moves: usize) -> Vec<Rows> {
    let (mut driver, mut finished) = (Driver::new(&vec![start.clone(); 3], options), Vec::new());
    let mut games = vec![(start.clone(), Rows::default()); 3];
    for _ in 0..moves {
        for ((game, rows), found) in games.iter_mut().zip(driver.run(hashed)) {
            *game = game.after(found.action);
            rows.0.push(found.action);
            rows.1.extend(found.policy);
            rows.2.push(found.value as f32);
            if let Some(value) = game.end_value() {
                rows.3 = if rows.0.len() % 2 == 0 { value } else { -value } as i8;
                *game = game.restarted();
                finished.push(std::mem::take(rows));
            }
        }
        driver.step();
    }
    finished
}

fn check<G: Game>(
    start: G,
    moves: usize,
    actions: impl Fn(&<G::Batch as Games>::Record) -> Vec<usize>,
) {
    let puct = Puct::new().with_temperature(&[1.0]).with_dirichlet(0.5, 0.3);
    for (policy, threads) in
        [(Policy::Puct(puct), 2), (Gumbel::new().with_gumbel_scale(1.0).into(), 1)]
    {
        let options = Options::new(5).with_policy(policy).with_symmetries(true).with_seed(1);
        let mut batch = G::batch(&vec![start.clone(); 3], AnyBackend::detect());
        let mut self_play = SelfPlay::new(&batch, options.clone().with_threads(threads)).unwrap();
        let episodes = play((&mut self_play, &mut batch), &start, 6 * moves + 1);
        let found: Vec<Rows> = episodes
            .into_iter()
            .map(|it| (actions(&it.game), it.policy, it.values, it.outcome.for_black().unwrap()))
            .collect();
        // Moves that need fewer rounds let self-play get further.
        let expected = by_hand(&start, options, moves);
        assert!(expected.len() >= 3 && expected.iter().all(|rows| found.contains(rows)));
        assert_eq!(self_play.finished().count(), 0);
    }
}

#[test]
fn episodes_are_those_of_a_search_played_by_hand() {
    check(Othello::START, thinned(140, 70, 70), |game| {
        game.moves().iter().map(|mv| mv.index()).collect()
    });
    check(Go::new(4, 3, Rules::TROMP_TAYLOR, Encoder::KataGo), 50, |game| {
        game.moves().iter().map(|(_, mv)| mv.index(game.position().size()).unwrap()).collect()
    });
}

#[test]
fn a_game_that_is_changed_from_outside_loses_its_rows() {
    let start = Go { move_limit: 8, ..Go::new(9, 9, Rules::AGA, Encoder::LeelaZero) };
    let mut batch = Go::batch(&vec![start.clone(); 3], AnyBackend::detect());
    let mut self_play = SelfPlay::new(&batch, Options::new(1).with_seed(0)).unwrap();
    assert!(play((&mut self_play, &mut batch), &start, 5).is_empty());
    let (policy, values) =
        self_play.rows(&batch, 1).map(|(a, b)| (a.to_vec(), b.to_vec())).unwrap();
    assert_eq!((policy.len(), values.len()), (2 * 82, 2));
    batch.set_game(1, &batch.game(1).unwrap()).unwrap();
    batch.set_game(2, &batch.game(2).unwrap()).unwrap();
    assert_eq!(self_play.rows(&batch, 2), Ok((&[][..], &[][..])));
    assert!(self_play.set_rows(&batch, 1, policy[1..].to_vec(), values.clone()).is_err());
    self_play.set_rows(&batch, 1, policy, values).unwrap();
    let episodes = play((&mut self_play, &mut batch), &start, 13);
    let lengths: Vec<_> =
        episodes.iter().map(|it| (it.game.moves().len(), it.values.len())).collect();
    assert_eq!(lengths, [(8, 8), (8, 8), (8, 6)]);
    assert!(self_play.leaves(&mut batch, Outputs::new().legal(&mut [0u8; 82])).is_err());
}

#[test]
fn it_explores_by_default_and_asks_for_a_seed() {
    let games = |options: Options| {
        let mut batch = Othello::batch(&vec![Othello::START; 3], AnyBackend::detect());
        let mut self_play = SelfPlay::new(&batch, options)?;
        let episodes = play((&mut self_play, &mut batch), &Othello::START, 600);
        Ok(episodes.into_iter().map(|episode| episode.game).collect::<Vec<_>>())
    };
    let seeded = || Options::new(8).with_seed(1);
    assert!(matches!(games(Options::new(8)), Err(SearchError::Option { name: "seed", .. })));
    assert!(games(seeded().with_policy(Puct::new().with_leaves_per_game(2))).is_err());
    assert_eq!(games(seeded()), games(seeded().with_policy(Gumbel::new().with_gumbel_scale(1.0))));
    let (hot, noisy) = (Puct::new().with_dirichlet(1.0, 0.0), Puct::new().with_temperature(&[0.0]));
    for policy in [Policy::Puct(hot), noisy.into(), Gumbel::new().into()] {
        let games = games(seeded().with_policy(policy)).unwrap();
        assert!(
            games.len() >= 3 && (1..games.len()).all(|game| !games[..game].contains(&games[game]))
        );
    }
}

/// Plays Othello, with these values for Black whatever the position. It returns the episodes.
fn play_with_values(
    (play, batch): (&mut othello::SelfPlay, &mut othello::Batch),
    blacks: f32,
    episodes: usize,
) -> Vec<Episode<othello::Game>> {
    let (mut is_whites, mut finished) = ([false; 3], Vec::new());
    while finished.len() < episodes {
        play.leaves(batch, Outputs::new().white_to_move(&mut is_whites)).unwrap();
        let values = is_whites.map(|is_whites| if is_whites { -blacks } else { blacks });
        play.update(&[0.0; 3 * 65], &values).unwrap();
        finished.extend(play.finished());
    }
    finished
}

fn othello_play(options: Options) -> (othello::SelfPlay, othello::Batch) {
    let batch = Othello::batch(&vec![Othello::START; 3], AnyBackend::detect());
    (SelfPlay::new(&batch, options.with_seed(1)).unwrap(), batch)
}

#[test]
fn a_hopeless_player_resigns_unless_the_game_is_played_out() {
    for (blacks, loser) in [(-0.95, Color::Black), (0.95, Color::White)] {
        let (play, mut batch) = othello_play(Options::new(2));
        let mut play = play.with_resign(-0.9, 0.5).unwrap();
        let episodes = play_with_values((&mut play, &mut batch), blacks, thinned(30, 12, 12));
        let (resigned, played_out): (Vec<_>, Vec<_>) = episodes.iter().partition(|it| it.resigned);
        let won = |episode: &Episode<othello::Game>| episode.game.outcome().unwrap().winner();
        for episode in &resigned {
            // The third of the loser's turns has no move.
            assert_eq!([episode.game.moves().len(), episode.values.len()], [4 + loser as usize; 2]);
            assert_eq!(
                episode.game.outcome(),
                Some(othello::Outcome::Win(!loser, othello::Margin::Resignation))
            );
            assert_eq!(episode.outcome.for_black(), Some(blacks.signum() as i8));
        }
        assert!(played_out.iter().all(|episode| episode.game.position().is_over()));
        let wrong = played_out.iter().filter(|episode| won(episode) == Some(loser)).count();
        let counts = play.resignations();
        assert_eq!(
            [counts.resigned, counts.played_out, counts.went_on_to_win].map(|count| count as usize),
            [resigned.len(), played_out.len(), wrong]
        );
        assert!(!resigned.is_empty() && !played_out.is_empty());
    }
    let (play, mut batch) = othello_play(Options::new(2));
    let mut play = play.with_resign(-0.9, 0.0).unwrap();
    assert!(
        play_with_values((&mut play, &mut batch), -0.8, 3).iter().all(|it| it.values.len() > 20)
    );
    assert!(play.with_resign(0.9, 0.1).is_err());
}

#[test]
fn only_full_searches_have_noise_and_are_trained() {
    for policy in [Policy::Puct(Puct::new().with_reuse(false)), Gumbel::new().into()] {
        let (play, mut batch) = othello_play(Options::new(6).with_policy(policy.clone()));
        let mut play = play.with_fast_simulations(2, 0.3).unwrap();
        // For each move of the first game, its most simulations so far and whether its priors are uneven.
        let mut seen = vec![(0, false); 40];
        loop {
            play.leaves(&mut batch, Outputs::new()).unwrap();
            play.update(&[0.0; 3 * 65], &[0.0; 3]).unwrap();
            let (root, number) =
                (play.search().root(&batch, 0).unwrap(), play.rows(&batch, 0).unwrap().1.len());
            let Some(seen) = seen.get_mut(number) else { break };
            let open: Vec<_> = root.priors().iter().filter(|&&prior| prior > 0.0).collect();
            *seen =
                (root.simulations(), open.iter().any(|&prior| prior != open[0]) || open.len() == 1);
        }
        let trained = play.trained_rows(&batch, 0).unwrap();
        assert!((4..24).contains(&trained.iter().filter(|&&flag| flag).count()));
        assert!(
            seen.iter().zip(trained).all(|(seen, &is_full)| seen.0 == if is_full { 6 } else { 2 })
        );
        if matches!(policy, Policy::Puct(_)) {
            assert!(seen.iter().zip(trained).all(|(seen, &is_full)| seen.1 || !is_full));
            assert!(
                seen.iter().zip(trained).filter(|(seen, is_full)| seen.1 && !**is_full).count() < 4
            );
        }
    }
}

#[test]
fn a_change_of_simulations_waits_for_the_next_move() {
    let (mut play, mut batch) = othello_play(Options::new(4));
    let mut counts = Vec::new();
    for round in 0..11 {
        play.leaves(&mut batch, Outputs::new()).unwrap();
        if round == 2 {
            play.set_simulations(&[2]).unwrap();
        }
        play.update(&[0.0; 3 * 65], &[0.0; 3]).unwrap();
        counts.push(play.search().root(&batch, 0).unwrap().simulations());
    }
    assert_eq!(counts, [0, 1, 2, 3, 4, 0, 1, 2, 0, 1, 2]);
}

#[test]
fn each_game_is_a_copy_of_a_start() {
    let start = Go { move_limit: 6, ..Go::small() };
    let mut batch = Go::batch(&vec![start.clone(); 3], AnyBackend::detect());
    batch.reset_all();
    let size = start.game.position().size();
    let starts = [(Rules::CHINESE, "C3"), (Rules::AGA.with_komi(0.5).unwrap(), "B2")].map(
        |(rules, name)| {
            let mut game = go::Game::with_rules(go::Position::new(size), rules);
            game.play(size.parse_point(name).unwrap()).unwrap();
            game
        },
    );
    let new = |batch: &go::Batch| SelfPlay::new(batch, Options::new(1).with_seed(2)).unwrap();
    let mut self_play = new(&batch).with_starts(&batch, &starts).unwrap();
    let mut used = [0; 2];
    for episode in play((&mut self_play, &mut batch), &start, 60) {
        let index =
            starts.iter().position(|start| start.moves()[0] == episode.game.moves()[0]).unwrap();
        assert_eq!((episode.game.rules(), episode.start()), (starts[index].rules(), 1));
        used[index] += 1;
    }
    assert!(used.iter().all(|&count| count > 2), "{used:?}");

    let (mut over, other) =
        (starts[0].clone(), go::Game::with_rules(go::Position::new(go::Size::S9), Rules::AGA));
    (0..2).for_each(|_| _ = over.play(go::Move::Pass));
    for bad in [over, other] {
        let refused = new(&batch).with_starts(&batch, &[starts[0].clone(), bad]);
        assert!(matches!(refused, Err(SearchError::Start { index: 1, .. })));
    }
    assert!(new(&batch).with_starts(&batch, &[]).is_err());
}

#[test]
fn a_start_that_ends_at_once_is_searched_anew() {
    let start = Go { move_limit: 1, ..Go::small() };
    let mut batch = Go::batch(&vec![start.clone(); 3], AnyBackend::detect());
    let options = Options::new(2).with_policy(Puct::new().with_dirichlet(1.0, 0.0)).with_seed(1);
    let mut self_play = SelfPlay::new(&batch, options)
        .unwrap()
        .with_starts(&batch, std::slice::from_ref(&start.game))
        .unwrap();
    assert_eq!(play((&mut self_play, &mut batch), &start, 3).len(), 2 * 3);
}
