//! Prints the nanoseconds that each call of training takes for a sample, and the bytes that a buffer keeps for one.

#[path = "support/fastest.rs"]
mod fastest;

use std::hint::black_box;

use rowbits::go::{self, Encoder, Move, Position, Rules, Size};
use rowbits::records::{go::Record as GoRecord, othello::Record as OthelloRecord};
use rowbits::search::{Episode, GameResult};
use rowbits::train::{Game, Options, ReplayBuffer, Sampler, Samples};
use rowbits::{Outputs, othello};

const BATCH: usize = 256;

fn report(name: &str, mut pass: impl FnMut() -> usize) {
    if fastest::is_wanted(name) {
        println!("{name}\t{:.1}", fastest::fastest(&mut [&mut pass], 300)[0]);
    }
}

/// Each row has 16 visited actions, as after a short search.
fn episode<G: Game>(game: G, moves: usize, actions: usize) -> Episode<G> {
    let row = (0..actions).map(|action| if action < 16 { 1.0 / 16.0 } else { 0.0 });
    let policy = row.cycle().take(moves * actions).collect();
    Episode::new(game, policy, vec![0.0; moves], GameResult::BlackWins)
        .expect("a row for each move")
}

/// `row` has a sample's planes, features and actions.
fn run<G: Game>(
    name: &str,
    (episodes, records): (&[Episode<G>], &[G::Record]),
    options: Options<G>,
    [planes, features, actions]: [usize; 3],
) {
    let rows = episodes.iter().map(|episode| episode.values.len()).sum::<usize>();
    let filled = || {
        let mut buffer = ReplayBuffer::new(rows);
        episodes.iter().for_each(|episode| buffer.add(episode).expect("a fine episode"));
        buffer
    };
    let (mut planes, mut features) = (vec![0u8; BATCH * planes], vec![0.0; BATCH * features]);
    let (mut legal, mut policy) = (vec![false; BATCH * actions], vec![0.0; BATCH * actions]);
    let mut write = |samples: &Samples<'_, G>| {
        let outputs = Outputs::new().planes(&mut planes).features(&mut features).legal(&mut legal);
        samples.write(black_box(outputs)).expect("a full batch");
        BATCH
    };
    let (buffer, mut stored, mut seed) = (filled(), Vec::new(), 0);
    buffer.pack(&mut stored).expect("enough memory");
    println!("{name}/bytes\t{}", buffer.bytes() / rows);
    report(&format!("{name}/add"), || filled().len());
    report(&format!("{name}/sample"), || {
        seed += 1;
        let samples = buffer.sample(options, seed).expect("it has samples");
        samples.write_policy(black_box(&mut policy)).expect("a full batch");
        write(&samples)
    });
    report(&format!("{name}/pack"), || buffer.pack(std::io::sink()).map_or(0, |()| rows));
    report(&format!("{name}/unpack"), || {
        ReplayBuffer::<G>::unpack(&stored[..]).map_or(0, |it| it.len())
    });
    report(&format!("{name}/episode-pack-and-unpack"), || {
        let copy = |episode: &Episode<G>| Episode::<G>::unpack(&episode.pack()?);
        episodes.iter().map(|episode| copy(episode).expect("its own bytes").values.len()).sum()
    });
    let mut sampler = Sampler::new(options, 1).expect("a fine size").with_shuffle(rows / 4);
    report(&format!("{name}/records"), || {
        for record in records {
            sampler.add(record, 0).expect("a fine record");
            while let Some(samples) = sampler.next_batch().expect("enough memory") {
                write(&samples);
            }
        }
        rows
    });
}

/// A game of random moves, under rules whose encore starts at once if it has one.
fn random_go_game(rules: Rules, size: Size, moves: usize, seed: u64) -> go::Game {
    let (mut game, mut random) =
        (go::Game::with_rules(Position::new(size), rules), fastrand::Rng::with_seed(seed));
    while rules.encore() && game.phase() == 0 {
        game.play_unchecked(Move::Pass);
    }
    for _ in 0..moves {
        game.play_unchecked(game.legal_moves().pick(random.u64(..)).map_or(Move::Pass, Move::Play));
    }
    game
}

fn main() {
    let count = if fastest::is_once() { 8 } else { 200 };
    let file = include_bytes!("games/19x19.sgf");
    let records: Vec<GoRecord> = rowbits::records::go::Reader::new(&file[..]).flatten().collect();
    let records: Vec<_> = records.iter().cycle().take(count).cloned().collect();
    let episodes: Vec<_> = records
        .iter()
        .map(|record| {
            let game = record.replay(Default::default()).expect("a fine record").into_game();
            episode(game, record.moves().count(), 362)
        })
        .collect();
    for encoder in [Encoder::AlphaGoZero, Encoder::KataGo] {
        let options = Options::new(BATCH).with_encoder(encoder).with_symmetries(true);
        run(
            &format!("go-{encoder}"),
            (&episodes, &records),
            options,
            [encoder.planes() * 361, encoder.features(), 362],
        );
    }
    report("go-at", || episodes.iter().filter_map(|it| black_box(it.game.at(100))).count());
    for moves in [100, 1000] {
        let rules = Rules::JAPANESE.with_encore(true);
        report(&format!("go-encore-of-{moves}-moves"), || {
            random_go_game(rules, Size::S19, moves, 1).moves().len()
        });
    }

    let random_game = |seed| {
        let (mut game, mut random) = (othello::Game::new(), fastrand::Rng::with_seed(seed));
        while game
            .play(
                game.position()
                    .legal_moves()
                    .pick(random.u64(..))
                    .map_or(othello::Move::Pass, Into::into),
            )
            .is_ok()
        {}
        game
    };
    let games: Vec<_> = (0..10 * count as u64).map(random_game).collect();
    let records: Vec<_> = games.iter().map(OthelloRecord::from_game).collect();
    let episodes: Vec<_> =
        games.iter().map(|game| episode(game.clone(), game.moves().len(), 65)).collect();
    run("othello", (&episodes, &records), Options::new(BATCH).with_symmetries(true), [192, 0, 65]);
    report("othello-game-moves", || (0..100).map(|seed| random_game(seed).moves().len()).sum());
    report("othello-ggf", || {
        records.iter().filter(|record| !black_box(record.to_ggf()).is_empty()).count()
    });
}
