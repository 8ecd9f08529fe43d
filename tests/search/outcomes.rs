//! Batches, searches, episodes and records all have one winner.

use rowbits::go::{
    Batch, Encoder, Ending, Game, Move, Outcome, Position, Rules, Scoring, Search, SelfPlay, Size,
};
use rowbits::search::Options;
use rowbits::{Channels, Color, Outputs};

use crate::support::thinned;

const SIDE: usize = 5;
const ACTIONS: usize = SIDE * SIDE + 1;

fn batch(rules: Rules) -> Batch {
    let start = Position::new(Size::new(SIDE, SIDE).unwrap());
    let rules = rules.with_komi(1.0).unwrap();
    Batch::try_new(1, start, rules, Encoder::AlphaGoZero, Channels::First).unwrap()
}

/// Black's reward, once the game's own calls have agreed on it.
fn blacks_reward(game: &Game) -> f32 {
    let is_void = game.ending() == Some(Ending::NoResult);
    let expected = if is_void { Outcome::Void } else { Outcome::of_lead(game.score()) };
    assert_eq!(game.outcome(), Some(expected));
    #[cfg(feature = "records")]
    assert_eq!(rowbits::records::go::Record::from_game(game).outcome(), Some(expected));
    if game.rules() == Rules::TROMP_TAYLOR.with_komi(1.0).unwrap() {
        assert_eq!(game.score(), plain_area(game.position()) - 1.0);
    }
    if game.phase() == 2 && game.ending().is_some() && !is_void {
        assert_eq!(game.final_score(None), Ok(game.score()));
    }
    expected.winner().map_or(0.0, |winner| if winner == Color::Black { 1.0 } else { -1.0 })
}

/// Tromp and Taylor: a player's points are those of its colour, and the empty ones that reach only it.
fn plain_area(position: &Position) -> f32 {
    let (size, board) = (position.size(), position.board());
    let reaches = |from, color| {
        let (mut seen, mut next) = (vec![from], 0);
        while let Some(&at) = seen.get(next) {
            if board.get(at).is_none() {
                let new: Vec<_> = at.neighbors(size).filter(|near| !seen.contains(near)).collect();
                seen.extend(new);
            }
            next += 1;
        }
        f32::from(seen.iter().any(|&at| board.get(at) == Some(color)))
    };
    size.iter().map(|at| reaches(at, Color::Black) - reaches(at, Color::White)).sum()
}

#[test]
fn a_batch_and_a_search_end_on_the_score() {
    for (seed, (name, rules)) in (0..).zip(Rules::presets().cycle().take(17 * thinned(20, 3, 1))) {
        let mut batch = batch(rules).with_late_restart(true).with_move_limit(70);
        assert_eq!(batch.rules().encore(), rules.scoring() == Scoring::Territory);
        let (mut random, mut reward, mut score) = (fastrand::Rng::with_seed(seed), [0.0], [0.0]);
        let mut before = batch.clone();
        let mut action = 0;
        while !batch.has_ended(0).unwrap() {
            before = batch.clone();
            let game = batch.game(0).unwrap();
            let sensible =
                game.legal_moves() - game.position().board().eyes(game.position().to_move());
            let point = sensible.pick(random.u64(..)).filter(|_| random.u8(..12) > 0);
            action = point.map_or(Move::Pass, Move::Play).index(game.position().size()).unwrap();
            batch.step(&[action], Outputs::new().rewards(&mut reward).scores(&mut score)).unwrap();
        }
        let game = batch.game(0).unwrap();
        let side = if game.position().to_move() == Color::White { 1.0 } else { -1.0 };
        assert_eq!((reward[0], score[0]), (side * blacks_reward(&game), game.score()), "{name}");

        // A network that knows only the last move, and nothing of its value.
        let mut logits = [-50.0; ACTIONS];
        logits[action] = 0.0;
        let mut search = Search::new(&before, Options::new(1)).unwrap();
        while search.leaves(&mut before, Outputs::new()).unwrap() > 0 {
            search.update(&logits, &[0.0]).unwrap();
        }
        let root = search.root(&before, 0).unwrap();
        let tried = root.candidates().find(|candidate| candidate.action == action).unwrap();
        assert_eq!(tried.q, f64::from(reward[0]), "{name}");
    }
}

#[test]
fn an_episode_has_the_outcome_of_its_game() {
    for (name, rules) in Rules::presets() {
        let mut batch = batch(rules);
        let mut play = SelfPlay::new(&batch, Options::new(1).with_seed(1)).unwrap();
        let (mut random, mut episodes) = (fastrand::Rng::with_seed(1), 0);
        while episodes < thinned(8, 2, 1) {
            play.leaves(&mut batch, Outputs::new()).unwrap();
            play.update(&[(); ACTIONS].map(|()| random.f32()), &[0.0]).unwrap();
            for episode in play.finished() {
                assert_eq!(
                    f32::from(episode.outcome.for_black().unwrap_or(0)),
                    blacks_reward(&episode.game),
                    "{name}"
                );
                episodes += 1;
            }
        }
    }
}
