//! Samples from buffers and records, against games as they stood at each move.

use rowbits::go::{self, Encoder, KataGo, Layout, Move, Position, Rules, Sample, Size};
use rowbits::records::go::Record;
use rowbits::search::{Episode, EpisodeError, GameResult};
use rowbits::train::{self, Options, ReplayBuffer, Sampler, Samples, Target, TrainError};
use rowbits::{Channels, Color, Outputs, Symmetry, othello};

use crate::support::thinned;

/// It goes on after its endings, so boards come back and superko has a say.
fn long_game(size: Size, rules: Rules, moves: usize) -> go::Game {
    let mut game = go::Game::with_rules(Position::new(size), rules);
    let mut random = fastrand::Rng::with_seed(moves as u64);
    for _ in 0..moves {
        let point = game.legal_moves().pick(random.u64(..)).filter(|_| random.u8(..5) > 0);
        game.play(point.map_or(Move::Pass, Move::Play)).unwrap();
    }
    game
}

fn othello_game(seed: u64) -> othello::Game {
    let (mut game, mut random) = (othello::Game::new(), fastrand::Rng::with_seed(seed));
    while !game.position().is_over() {
        let square = game.position().legal_moves().pick(random.u64(..));
        game.play(square.map_or(othello::Move::Pass, Into::into)).unwrap();
    }
    game
}

/// Each row's value is its move's number, and its policy rises with the action.
fn episode_of<G: train::Game>(
    game: G,
    moves: usize,
    actions: usize,
    outcome: GameResult,
) -> Episode<G> {
    let row = (0..actions).map(|action| (2 * action + 1) as f32 / (actions * actions) as f32);
    let (policy, values) =
        (row.cycle().take(moves * actions), (0..moves).map(|number| number as f32));
    Episode::new(game, policy.collect(), values.collect(), outcome).unwrap()
}

fn go_episode(game: go::Game) -> Episode<go::Game> {
    let (moves, actions) = (game.moves().len(), game.position().size().area() + 1);
    episode_of(game, moves, actions, GameResult::BlackWins)
}

/// One sample's planes, features and mask.
type Row = (Vec<u8>, Vec<f32>, Vec<u8>);

fn rows<G: train::Game>(
    samples: &Samples<'_, G>,
    [planes, features, actions]: [usize; 3],
) -> Vec<Row> {
    let count = samples.len();
    let mut all: Row =
        (vec![9; count * planes], vec![9.0; count * features], vec![9; count * actions]);
    samples
        .write(Outputs::new().planes(&mut all.0).features(&mut all.1).legal(&mut all.2))
        .unwrap();
    let mut bits = vec![0; count * planes.div_ceil(8)];
    samples.write_bits(&mut bits, Outputs::new()).unwrap();
    for (bits, planes) in bits.chunks(planes.div_ceil(8)).zip(all.0.chunks(planes)) {
        assert!(planes.iter().enumerate().all(|(at, &cell)| bits[at / 8] >> (at % 8) & 1 == cell));
    }
    let row = |at: usize| {
        let features = all.1[at * features..][..features].into();
        (all.0[at * planes..][..planes].into(), features, all.2[at * actions..][..actions].into())
    };
    (0..count).map(row).collect()
}

fn lengths(size: Size, encoder: Encoder) -> [usize; 3] {
    [encoder.planes() * size.area(), encoder.features(), size.area() + 1]
}

fn plain_row(game: &go::Game, encoder: Encoder, symmetry: Symmetry) -> Row {
    let (size, katago) = (game.position().size(), KataGo::new().encode(game));
    let (sets, features) = match encoder {
        Encoder::KataGo => (katago.sample().sets().to_vec(), katago.features().to_vec()),
        _ => (Sample::alphago_zero(game.positions()).unwrap().sets().to_vec(), Vec::new()),
    };
    let (layout, [planes, _, actions]) =
        (Layout::new(size, Channels::Last), lengths(size, encoder));
    let (mut planes, mut legal) = (vec![0; planes], vec![0; actions]);
    layout.write(&[Sample::new(size, sets).under(symmetry)], &mut planes).unwrap();
    layout.write_legal(size, symmetry, &game.legal_moves(), &mut legal).unwrap();
    (planes, features, legal)
}

#[test]
fn a_buffers_samples_are_those_of_the_game_as_it_stood() {
    let mut has_met_history = false;
    let all_rules =
        [Rules::TROMP_TAYLOR, Rules::JAPANESE.with_encore(true), Rules::AGA.with_button(true)];
    for (rules, (width, height)) in
        all_rules.into_iter().cycle().zip([(2, 2), (4, 3), (5, 5), (3, 1), (1, 4)])
    {
        let size = Size::new(width, height).unwrap();
        let (episode, mut buffer) =
            (go_episode(long_game(size, rules, 70)), ReplayBuffer::new(100));
        buffer.add(&episode).unwrap();
        for encoder in [Encoder::AlphaGoZero, Encoder::KataGo] {
            let options =
                Options::new(thinned(150, 40, 10)).with_encoder(encoder).with_symmetries(true);
            let samples = buffer.sample(options.with_channels(Channels::Last), 1).unwrap();
            let mut policies = vec![0.0; samples.len() * (size.area() + 1)];
            samples.write_policy(&mut policies).unwrap();
            let found = rows(&samples, lengths(size, encoder))
                .into_iter()
                .zip(policies.chunks(size.area() + 1));
            for ((row, policy), target) in found.zip(samples.targets()) {
                let game = episode.game.at(target.root_value.unwrap() as usize).unwrap();
                assert_eq!(row, plain_row(&game, encoder, target.symmetry), "{rules}");
                assert_eq!(row.2[usize::from(target.action)], 1);
                assert_eq!(target.outcome == Some(1), game.position().to_move() == Color::Black);
                for (index, point) in size.iter().enumerate() {
                    let seen =
                        size.index(size.transform_point(point, target.symmetry).unwrap()).unwrap();
                    assert!((policy[seen] / episode.policy[index] - 1.0).abs() <= 1.0 / 4096.0);
                }
                has_met_history |= game.legal_moves() != game.position().legal_moves();
            }
        }
    }
    assert!(has_met_history);
}

#[test]
fn a_shuffled_sampler_gives_each_move_once() {
    let size = Size::new(4, 4).unwrap();
    let games = [30, 9, 41].map(|moves| long_game(size, Rules::CHINESE, moves));
    let options = Options::new(7).with_encoder(Encoder::KataGo).with_channels(Channels::Last);
    let run = |waiting: usize, takes_batches_between: bool| {
        let mut sampler = Sampler::new(options, 5).unwrap().with_size(size).with_shuffle(waiting);
        let mut found: Vec<(i64, Row)> = Vec::new();
        let mut keep = |samples: Samples<'_, go::Game>| {
            assert_eq!(samples.write_policy(&mut []), Err(TrainError::NoPolicy));
            assert_eq!(samples.write_ownership(&mut []), Err(TrainError::NoOwnership));
            let ids = samples.targets().iter().map(|target| target.game);
            found.extend(ids.zip(rows(&samples, lengths(size, Encoder::KataGo))));
        };
        for (id, game) in (0..).zip(&games) {
            sampler.add(&Record::from_game(game), id).unwrap();
            let other_size = sampler.add(&"(;SZ[9];B[aa])".parse().unwrap(), 9);
            assert!(matches!(other_size, Err(TrainError::BoardSize { .. })));
            while takes_batches_between && let Some(samples) = sampler.next_batch().unwrap() {
                keep(samples);
            }
        }
        while let Some(samples) = sampler.drain().unwrap() {
            keep(samples);
        }
        found
    };
    let each_move = |(id, game): (i64, &go::Game)| {
        let row =
            |number| plain_row(&game.at(number).unwrap(), Encoder::KataGo, Symmetry::Identity);
        (0..game.moves().len()).map(|number| (id, row(number))).collect::<Vec<_>>()
    };
    let expected: Vec<_> = (0..).zip(&games).flat_map(each_move).collect();
    assert_eq!((run(0, true), run(0, false)), (expected.clone(), expected.clone()));
    let shuffled = run(20, true);
    let count = |all: &[(i64, Row)], one| all.iter().filter(|&other| other == one).count();
    assert!(shuffled != expected && shuffled.len() == expected.len());
    assert!(expected.iter().all(|one| count(&shuffled, one) == count(&expected, one)));
}

/// All that a batch has.
fn contents(buffer: &ReplayBuffer<othello::Game>) -> (Vec<Target>, Vec<Row>, Vec<f32>, Vec<i8>) {
    let samples = buffer.sample(Options::new(50).with_symmetries(true), 3).unwrap();
    let (mut policy, mut owners) = (vec![0.0; 50 * 65], vec![0; 50 * 64]);
    samples.write_policy(&mut policy).and(samples.write_ownership(&mut owners)).unwrap();
    (samples.targets().into(), rows(&samples, [192, 0, 65]), policy, owners)
}

fn othello_episode(seed: u64) -> Episode<othello::Game> {
    let game = othello_game(seed);
    let outcome = GameResult::from_blacks(Some(game.position().final_score() as i8));
    episode_of(game.clone(), game.moves().len(), 65, outcome)
}

#[test]
fn a_buffer_has_only_trained_rows_and_no_score_of_a_resigned_game() {
    let (mut episode, mut buffer) = (othello_episode(1), ReplayBuffer::new(9));
    episode.trained = (0..episode.values.len()).map(|row| [3, 4, 40].contains(&row)).collect();
    episode.policy[0] = f32::NAN;
    for resigned in [false, true] {
        episode.resigned = resigned;
        buffer.add(&episode).unwrap();
    }
    assert_eq!((buffer.len(), buffer.games()), (6, 2));
    let (targets, _, _, owners) = contents(&buffer);
    for (target, owners) in targets.iter().zip(owners.chunks(64)) {
        let (number, end) = (target.root_value.unwrap() as usize, episode.game.position());
        assert!(
            episode.trained[number] && target.to_move == episode.game.positions()[number].to_move()
        );
        let lead =
            end.disc_difference() * [1, -1][target.to_move as usize] * i32::from(target.game == 0);
        assert_eq!(owners.iter().map(|&sign| i32::from(sign)).sum::<i32>(), lead);
        assert_eq!([target.score.is_some(), target.has_ownership], [target.game == 0; 2]);
    }
    episode.trained[0] = true;
    assert_eq!(buffer.add(&episode), Err(TrainError::NegativePolicy { row: 0 }));
    let mut drawn = episode.clone();
    drawn.outcome = GameResult::Draw;
    assert_eq!(drawn.pack(), Err(EpisodeError::NoWinner));
    episode.trained.pop();
    assert!(matches!(buffer.add(&episode), Err(TrainError::Episode(_))));
    assert_eq!(contents(&buffer).0, targets);
}

#[test]
fn stored_forms_read_back_and_damage_is_refused() {
    let (mut episode, mut buffer) = (othello_episode(2), ReplayBuffer::new(100));
    for every in [1, 9, 20] {
        episode.trained = (0..episode.values.len()).map(|row| row % every == 0).collect();
        buffer.add(&Episode::unpack(&episode.pack().unwrap()).unwrap()).unwrap();
    }
    let (packed, mut stored) = (episode.pack().unwrap(), Vec::new());
    buffer.pack(&mut stored).unwrap();
    assert_eq!(contents(&ReplayBuffer::unpack(&stored[..]).unwrap()), contents(&buffer));
    assert_eq!(Episode::<go::Game>::unpack(&packed).unwrap_err(), EpisodeError::OtherGame);
    assert!(ReplayBuffer::<go::Game>::unpack(&stored[..]).is_err());
    assert!(ReplayBuffer::<othello::Game>::unpack(&packed[..]).is_err());
    for len in (0..stored.len()).step_by(thinned(37, 997, 4999)) {
        assert!(ReplayBuffer::<othello::Game>::unpack(&stored[..len]).is_err());
        assert!(Episode::<othello::Game>::unpack(&packed[..len.min(packed.len() - 1)]).is_err());
    }
    for place in (0..260).step_by(thinned(1, 7, 50)) {
        let mut damaged = stored.clone();
        damaged[place] ^= 0x41;
        ReplayBuffer::unpack(&damaged[..]).iter().for_each(|opened| _ = contents(opened));
    }
}

/// These bytes are what the first version wrote, and every later release reads them.
#[test]
fn version_1_of_episodes_and_buffers() {
    let mut game = othello::Game::new();
    game.play("f5".parse::<othello::Square>().unwrap()).unwrap();
    let mut policy = vec![0.0; 65];
    policy[37] = 1.0;
    let episode = Episode::new(game, policy, vec![0.5], GameResult::WhiteWins).unwrap();
    let game = b"\x01\0\0\0\0\x10\x08\0\0\0\0\0\0\x08\x10\0\0\0\x25";
    let numbers = [&b"\0\0\0\x3f"[..], &[0; 37 * 4], b"\0\0\x80\x3f", &[0; 27 * 4]].concat();
    let packed = [&b"rbEp\x01\x01\x01\0\x13\0\0\0\x01\0\0\0"[..], game, b"\x01", &numbers].concat();
    assert_eq!(episode.pack().unwrap(), packed);

    let header = b"rbRB\x01\x01\x05\0\0\0\0\0\0\0\x01\0\0\0\0\0\0\0";
    let rest = b"\0\0\0\0\x0a\0\0\0\0\0\0\x3f\x02\0\x25\0\0\xf8\0\0\0\0";
    let stored = [&header[..], &[0; 8], b"\x01\x13\0\0\0", game, rest].concat();
    let (mut buffer, mut written) = (ReplayBuffer::new(5), Vec::new());
    buffer.add(&Episode::unpack(&packed).unwrap()).unwrap();
    buffer.pack(&mut written).unwrap();
    assert_eq!(written, stored);
    assert_eq!(contents(&ReplayBuffer::unpack(&stored[..]).unwrap()), contents(&buffer));
}
