//! Whatever a reader accepts must survive being written and read again. Whatever it refuses must
//! give a message that is safe to print.

use std::fmt::Display;

use rowbits::go::{KoRule, Position, Rules};
use rowbits::records::{go, othello};
use rowbits::train::{self, ReplayBuffer};
use rowbits::{Outputs, search::Episode};

fn check_message(error: impl Display) {
    let message = error.to_string();
    assert!(!message.is_empty() && !message.contains(char::is_control), "{message:?}");
}

pub fn go_records(data: &[u8]) {
    let options = go::ReplayOptions::new().rules(Rules::BASIC.with_ko(KoRule::Situational));
    let games = go::Reader::new(data).map(|record| {
        let record = record?;
        let (end, written) = (record.replay(options)?, record.to_string());
        let again: go::Record = written.parse().expect("its own output");
        let end_again = again.replay(options).expect("the same game");
        let [first, second] = [&end, &end_again].map(|replay| replay.game().position());
        assert_eq!((first.board(), first.to_move()), (second.board(), second.to_move()));
        assert!(record.moves().eq(again.moves()) && again.komi() == record.komi().or(Some(0.0)));
        for name in ["PB", "RU", "EV", "GC"] {
            assert_eq!(again.property(name), record.property(name), "{name}");
        }
        // A margin in stones may be written in points.
        assert_eq!(again.outcome(), record.outcome());
        assert!((0..=end.moves()).all(|number| again.comment(number) == record.comment(number)));
        let pairs = record.pairs(options).expect("a game that replays");
        assert!(pairs.map(|pair| pair.played()).eq(record.moves()));
        record.warnings().iter().for_each(check_message);
        Ok::<(), rowbits::records::Error>(())
    });
    let outcomes: Vec<_> = games.collect();
    assert!(!outcomes.is_empty());
    outcomes.into_iter().filter_map(Result::err).for_each(check_message);
}

pub fn othello_records(data: &[u8]) {
    for record in othello::Reader::new(data) {
        let Ok(record) = record.map_err(check_message) else { continue };
        let again: othello::Record = record.to_string().parse().expect("its own output");
        assert_eq!(
            (again.end().board().occupied(), again.scores()),
            (record.end().board().occupied(), record.scores())
        );
        assert_eq!(again.end().disc_difference(), record.end().disc_difference());
        let (game, ggf) =
            (record.game(), record.to_ggf().parse::<othello::Record>().expect("its own GGF"));
        let winner = |record: &othello::Record| record.outcome().map(othello::Outcome::winner);
        assert_eq!((ggf.game(), winner(&ggf)), (game.clone(), winner(&record)));
        let unpacked = rowbits::othello::Game::unpack(&game.pack()).expect("its own bytes");
        assert_eq!((unpacked.outcome(), unpacked), (game.outcome(), game));
    }
}

// One reader takes every Othello format, so each of these starts the input as its format does.

pub fn pgn(data: &[u8]) {
    othello_records(&[b"[Event \"\"]\n", data].concat());
}

pub fn ggf(data: &[u8]) {
    othello_records(&[b"(;GM[Othello]", data].concat());
}

pub fn wthor(data: &[u8]) {
    let mut header = [0; 16];
    header[4] = (data.len() / 68) as u8;
    othello_records(&[&header, data].concat());
}

pub fn diagram(data: &[u8]) {
    match String::from_utf8_lossy(data).parse::<Position>() {
        Ok(position) => assert_eq!(position.to_string().parse(), Ok(position)),
        Err(error) => check_message(error),
    }
}

/// A stored episode or buffer that opens can be stored again, and sampled.
fn training<G: train::Game>(data: &[u8]) {
    let mut buffer =
        ReplayBuffer::<G>::unpack(data).map_err(check_message).unwrap_or(ReplayBuffer::new(99));
    if let Ok(episode) = Episode::<G>::unpack(data).map_err(check_message) {
        Episode::<G>::unpack(&episode.pack().expect("it was read")).expect("its own bytes");
        _ = buffer.add(&episode).map_err(check_message);
    }
    let mut stored = Vec::new();
    buffer.pack(&mut stored).expect("enough memory");
    let copy = ReplayBuffer::<G>::unpack(&stored[..]).expect("its own bytes");
    let [first, second] = [&buffer, &copy].map(|buffer| {
        let samples = buffer.sample(train::Options::new(4).with_symmetries(true), 1).ok()?;
        let actions = buffer.size()?.area() + 1;
        let (mut legal, mut policy) = (vec![0u8; 4 * actions], vec![0.0; 4 * actions]);
        samples
            .write(Outputs::new().legal(&mut legal))
            .and(samples.write_policy(&mut policy))
            .expect("four rows");
        Some((samples.targets().to_vec(), legal, policy))
    });
    assert_eq!(first, second);
}

pub fn packed(data: &[u8]) {
    training::<rowbits::go::Game>(data);
    training::<rowbits::othello::Game>(data);
    match Position::unpack(data) {
        Ok(position) => assert_eq!(*position.pack(), *data),
        Err(error) => check_message(error),
    }
}
