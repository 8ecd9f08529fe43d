use rowbits::go::{
    Batch, Encoder, Ending, Game, KataGo, KoRule, Layout, Move, MoveError, Position, Rules, Sample,
    Scoring, Size,
};
use rowbits::{AnyBackend, Channels, Color, Outputs, SlotError, StepError, Symmetry};

use crate::games::{any_move, any_rules, tiny_size, unruly_game};
use crate::support::backends;

const ENCODERS: [Encoder; 3] = [Encoder::AlphaGoZero, Encoder::LeelaZero, Encoder::KataGo];

/// Every output of a step. What has not been written is 9.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Buffers {
    pub planes: Vec<u8>,
    pub features: Vec<f32>,
    pub legal: Vec<u8>,
    pub white_to_move: Vec<u8>,
    pub rewards: Vec<f32>,
    pub terminated: Vec<u8>,
    pub truncated: Vec<u8>,
    pub scores: Vec<f32>,
    pub final_planes: Vec<u8>,
    pub final_features: Vec<f32>,
}

impl Buffers {
    pub fn new(games: usize, [planes, features, actions]: [usize; 3]) -> Self {
        let (bytes, floats) = (|each| vec![9; games * each], |each| vec![9.0; games * each]);
        Self {
            planes: bytes(planes),
            features: floats(features),
            legal: bytes(actions),
            white_to_move: bytes(1),
            rewards: floats(1),
            terminated: bytes(1),
            truncated: bytes(1),
            scores: floats(1),
            final_planes: bytes(planes),
            final_features: floats(features),
        }
    }

    pub fn of(batch: &Batch) -> Self {
        let (encoder, area) = (batch.encoder(), batch.start().size().area());
        Self::new(batch.len(), [encoder.planes() * area, encoder.features(), area + 1])
    }

    pub fn outputs(&mut self) -> Outputs<'_> {
        Outputs::new()
            .planes(&mut self.planes)
            .features(&mut self.features)
            .legal(&mut self.legal)
            .white_to_move(&mut self.white_to_move)
            .rewards(&mut self.rewards)
            .terminated(&mut self.terminated)
            .truncated(&mut self.truncated)
            .scores(&mut self.scores)
            .final_planes(&mut self.final_planes)
            .final_features(&mut self.final_features)
    }
}

fn observation(batch: &Batch, game: &Game) -> (Vec<u8>, Vec<f32>) {
    let (size, positions) = (game.position().size(), game.positions());
    let (sets, features) = match batch.encoder() {
        Encoder::AlphaGoZero => (Sample::alphago_zero(positions).unwrap().sets().to_vec(), vec![]),
        Encoder::LeelaZero => (Sample::leela_zero(positions).unwrap().sets().to_vec(), vec![]),
        _ => {
            let input = KataGo::with_capacity(0).encode(game);
            (input.sample().sets().to_vec(), input.features().to_vec())
        }
    };
    let mut planes = vec![0; sets.len() * size.area()];
    Layout::new(size, batch.channels()).write(&[Sample::new(size, sets)], &mut planes).unwrap();
    (planes, features)
}

/// Plays a move in a lone game, and appends what a batch should write for it.
fn step_alone(batch: &Batch, game: &mut Game, mv: Move, out: &mut Buffers) {
    let (size, mover) = (game.position().size(), game.position().to_move());
    game.play(mv).unwrap();
    let truncated = game.ending().is_none() && game.moves().len() >= batch.move_limit();
    let is_over = truncated || game.ending().is_some();
    let score = if is_over { game.score() } else { 0.0 };
    let is_decided = score != 0.0 && game.ending() != Some(Ending::NoResult);
    let has_won = (score > 0.0) == (mover == Color::Black);
    out.rewards.push(if is_decided { [-1.0, 1.0][usize::from(has_won)] } else { 0.0 });
    out.terminated.push(game.ending().is_some().into());
    out.truncated.push(truncated.into());
    out.scores.push(score);

    let (mut planes, mut features) = observation(batch, game);
    out.final_planes.extend(planes.iter().map(|&value| if is_over { value } else { 9 }));
    out.final_features.extend(features.iter().map(|&value| if is_over { value } else { 9.0 }));
    if is_over {
        *game = Game::with_rules(*batch.start(), batch.rules());
        (planes, features) = observation(batch, game);
    }
    out.planes.extend(planes);
    out.features.extend(features);
    let mut legal = vec![0; size.area() + 1];
    let layout = Layout::new(size, Channels::First);
    layout.write_legal(size, Symmetry::Identity, &game.legal_moves(), &mut legal).unwrap();
    out.legal.extend(legal);
    out.white_to_move.push(game.position().to_move() as u8);
}

/// Steps a batch on each back end beside lone games. Returns the number of games that ended.
fn follow(batch: &Batch, games: &mut [Game], steps: usize, random: &mut fastrand::Rng) -> usize {
    let on_backend = |b: AnyBackend| batch.clone().with_backend(b);
    let (mut batches, mut ended): (Vec<_>, _) = (backends().map(on_backend).collect(), 0);
    let size = batch.start().size();
    for _ in 0..steps {
        let (mut expected, mut actions) = (Buffers::default(), Vec::new());
        for game in &mut *games {
            let mv = any_move(game, 4 * size.area(), random);
            actions.push(mv.index(size).unwrap());
            step_alone(batch, game, mv, &mut expected);
        }
        for (batch, b) in batches.iter_mut().zip(backends()) {
            let mut found = Buffers::of(batch);
            batch.step(&actions, found.outputs()).unwrap();
            assert!(found == expected, "{b}, {size}, {}, {}", batch.rules(), batch.encoder());
        }
        ended += expected
            .terminated
            .iter()
            .chain(&expected.truncated)
            .filter(|&&flag| flag == 1)
            .count();
    }
    for (index, game) in games.iter().enumerate() {
        assert_eq!(batches[0].game(index).unwrap().positions(), game.positions());
        assert_eq!(batches[0].position(index), Ok(game.position()));
    }
    ended
}

fn any_batch(games: usize, size: Size, rules: Rules, random: &mut fastrand::Rng) -> Batch {
    let channels = if random.bool() { Channels::First } else { Channels::Last };
    Batch::try_new(games, Position::new(size), rules, ENCODERS[random.usize(..3)], channels)
        .unwrap()
}

fn fresh_games(batch: &Batch) -> Vec<Game> {
    vec![Game::with_rules(*batch.start(), batch.rules()); batch.len()]
}

#[test]
fn small_games_equal_lone_ones_under_all_rules() {
    let random = &mut fastrand::Rng::with_seed(1);
    for _ in 0..crate::support::thinned(90, 15, 3) {
        let batch = any_batch(3, tiny_size(random), any_rules(random), random);
        let batch = batch.with_move_limit(random.usize(..100));
        assert!(follow(&batch, &mut fresh_games(&batch), 100, random) >= 3);
    }
}

#[test]
fn games_with_the_encore_equal_lone_ones() {
    let random = &mut fastrand::Rng::with_seed(3);
    for _ in 0..crate::support::thinned(40, 8, 2) {
        let rules = any_rules(random).with_scoring(Scoring::Territory).with_encore(true);
        let batch = any_batch(3, tiny_size(random), rules, random).with_move_limit(100);
        assert!(follow(&batch, &mut fresh_games(&batch), 100, random) >= 3);
    }
}

#[test]
fn whole_games_equal_lone_ones_under_every_ko_rule() {
    let random = &mut fastrand::Rng::with_seed(2);
    let sizes = [Size::S9, Size::new(8, 8).unwrap(), Size::new(21, 4).unwrap(), Size::S19];
    for size in sizes.into_iter().take(if crate::support::is_emulated() { 1 } else { 4 }) {
        for (ko, encoder) in
            [KoRule::Positional, KoRule::Situational, KoRule::Simple].into_iter().zip(ENCODERS)
        {
            let rules = Rules::TROMP_TAYLOR.with_ko(ko);
            let batch =
                Batch::try_new(2, Position::new(size), rules, encoder, Channels::First).unwrap();
            assert!(follow(&batch, &mut fresh_games(&batch), 2 * size.area(), random) >= 2);
        }
    }
}

/// What a batch makes of a game that it is given.
fn with_encore_if_territory(mut game: Game) -> Game {
    let rules = game.rules().with_encore(true);
    if rules.scoring() == Scoring::Territory && game.set_rules(rules).is_err() {
        return Game::with_rules(*game.position(), rules);
    }
    game
}

#[test]
fn games_that_are_set_or_copied_keep_their_history() {
    let random = &mut fastrand::Rng::with_seed(3);
    for round in 0..crate::support::thinned(60, 60, 5) {
        let size = if round % 4 == 0 { Size::S9 } else { tiny_size(random) };
        let [mut batch, mut other] =
            [5, 1].map(|games| any_batch(games, size, any_rules(random), random));
        batch = batch.with_move_limit(100);
        let [first, second] = [(); 2].map(|()| unruly_game(size, random.usize(..90), random));
        (0..5).for_each(|index| batch.set_game(index, &first).unwrap());
        other.set_game(0, &second).unwrap();
        batch.copy_from(1, &other, 0).unwrap();
        batch.copy(2, 1).and(batch.copy(2, 2)).and(batch.reset(3)).unwrap();
        batch.set_position(4, second.position()).unwrap();
        let [fresh, set] =
            [batch.start(), second.position()].map(|at| Game::with_rules(*at, batch.rules()));
        let mut games = [first, second.clone(), second, fresh, set].map(with_encore_if_territory);

        let mut found = Buffers::of(&batch);
        batch.observe(found.outputs()).unwrap();
        assert!(games.iter().flat_map(|game| observation(&batch, game).0).eq(found.planes));
        assert_eq!(found.rewards, [9.0; 5]);
        follow(&batch, &mut games, 12, random);
        batch.reset_all();
        assert_eq!(batch.game(1).unwrap().pack(), fresh_games(&batch)[0].pack());
    }
}

#[test]
fn parts_on_threads_give_what_a_whole_step_does() {
    let random = &mut fastrand::Rng::with_seed(4);
    let start = Position::new(Size::new(3, 3).unwrap());
    let mut whole = Batch::try_new(7, start, Rules::AGA, Encoder::KataGo, Channels::Last).unwrap();
    let mut split = whole.clone();
    for parts in 0..40 {
        let action =
            |index| any_move(&whole.game(index).unwrap(), 4, random).index(start.size()).unwrap();
        let actions: Vec<_> = (0..7).map(action).collect();
        let (mut expected, mut found) = (Buffers::of(&whole), Buffers::of(&whole));
        whole.step(&actions, expected.outputs()).unwrap();
        let pieces = split.step_in_parts(&actions, found.outputs(), parts % 9).unwrap();
        assert!((1..=(parts % 9).max(1)).contains(&pieces.len()));
        std::thread::scope(|threads| pieces.for_each(|part| _ = threads.spawn(|| part.run())));
        assert_eq!(found, expected);
    }
}

#[test]
fn a_refusal_names_its_cause_and_changes_nothing() {
    let start = Position::new(Size::new(2, 1).unwrap());
    let mut batch =
        Batch::try_new(2, start, Rules::CHINESE_OGS, Encoder::LeelaZero, Channels::First).unwrap();
    for actions in [[2, 0], [0, 1]] {
        batch.step(&actions, Outputs::new()).unwrap();
    }
    let (games, mut out) =
        ([0, 1].map(|index| batch.game(index).unwrap().pack()), Buffers::of(&batch));
    let reasons = [
        (1, MoveError::Occupied),
        (0, MoveError::Ko),
        (3, MoveError::OffBoard),
        (-1, MoveError::OffBoard),
    ];
    for (action, error) in reasons {
        assert_eq!(
            batch.step(&[1, action], out.outputs()),
            Err(StepError::Move { game: 1, action, error })
        );
    }
    let mut message =
        |actions: &[u64], outputs| batch.step(actions, outputs).unwrap_err().to_string();
    assert_eq!(message(&[1, 1], Outputs::new()), "game 1, action 1: the point is occupied");
    assert_eq!(message(&[1], Outputs::new()), "actions: expected a buffer of 2 elements, found 1");
    assert!(message(&[1, 2], Outputs::new().scores(&mut [0.0])).starts_with("scores: "));
    assert_eq!(batch.copy(0, 2), Err(SlotError::Index { index: 2, games: 2 }));
    assert!(matches!(batch.set_position(0, &Position::new(Size::S9)), Err(SlotError::Size { .. })));
    assert_eq!(
        (out, games),
        (Buffers::of(&batch), [0, 1].map(|index| batch.game(index).unwrap().pack()))
    );

    // The pass has lifted the ko ban, but the board would still be the one after the first move.
    let mut game = batch.game(1).unwrap();
    game.play(Move::Pass).and(game.play(Move::Pass)).unwrap();
    batch.set_game(0, &game).unwrap();
    let error = MoveError::Superko;
    assert_eq!(
        batch.step(&[0, 2], Outputs::new()),
        Err(StepError::Move { game: 0, action: 0, error })
    );
}

#[test]
fn a_late_restart_leaves_an_ended_game_standing_for_one_step() {
    let (size, random) = (Size::new(3, 2).unwrap(), &mut fastrand::Rng::with_seed(5));
    let batch =
        Batch::try_new(4, Position::new(size), Rules::AGA, Encoder::LeelaZero, Channels::Last)
            .unwrap();
    let mut batch = batch.with_move_limit(7).with_late_restart(true);
    let (mut games, mut endings) = (fresh_games(&batch), [0; 2]);
    let is_over = |game: &Game| game.ending().is_some() || game.moves().len() == 7;
    for step in 0..60 {
        let (mut expected, mut found) = (Buffers::default(), Buffers::of(&batch));
        let mut actions = Vec::new();
        for game in &mut games {
            if is_over(game) {
                // Legal or not, the action is ignored.
                actions.push(step % 9);
                *game = fresh_games(&batch).remove(0);
                expected.rewards.push(0.0);
                expected.terminated.push(0);
                expected.truncated.push(0);
                expected.final_planes.extend([9; 18 * 6]);
            } else {
                let mv = any_move(game, 4, random);
                actions.push(mv.index(size).unwrap());
                step_alone(&batch, &mut game.clone(), mv, &mut expected);
                game.play(mv).unwrap();
            }
        }
        batch.step(&actions, found.outputs()).unwrap();
        endings[0] += found.terminated.iter().sum::<u8>();
        endings[1] += found.truncated.iter().sum::<u8>();
        assert_eq!((found.rewards, found.final_planes), (expected.rewards, expected.final_planes));
        assert_eq!((found.terminated, found.truncated), (expected.terminated, expected.truncated));
        let mut copy =
            Batch::try_new(1, *batch.start(), Rules::AGA, ENCODERS[step % 3], Channels::Last)
                .unwrap();
        for (index, game) in games.iter().enumerate() {
            let mut planes = vec![0u8; 18 * 6];
            batch.observe_one(index, Outputs::new().planes(&mut planes)).unwrap();
            assert_eq!(planes, observation(&batch, game).0);
            assert_eq!(planes, found.planes[index * 18 * 6..][..18 * 6]);
            copy.copy_from(0, &batch, index).unwrap();
            let mut copied = copy.game(0).unwrap();
            assert_eq!(copied.given_outcome().is_some(), is_over(game));
            copied.set_outcome(None);
            assert_eq!((copy.has_ended(0), copied.pack()), (Ok(is_over(game)), game.pack()));
            copy.set_game(0, game).unwrap();
            assert_eq!(copy.has_ended(0), Ok(false));
        }
    }
    assert!(endings[0] > 0 && endings[1] > 0);
}
