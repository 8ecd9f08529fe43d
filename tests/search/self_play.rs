//! Self-play against a search whose moves are played by hand.

use rowbits::go::{Encoder, Rules};
use rowbits::search::{Episode, Games, Gumbel, Options, Policy, Puct, SearchError, SelfPlay};
use rowbits::{AnyBackend, Outputs};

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
    check(Othello::START, thinned(140, 70, 70), |(_, moves)| {
        moves.iter().map(|mv| mv.index()).collect()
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
        Ok(episodes.into_iter().map(|episode| episode.game.1).collect::<Vec<_>>())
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
