#![cfg(feature = "records")]

mod archives;
mod collections;
mod diagrams;
mod encodings;
mod information;
mod othello;
mod othello_games;
mod othello_programs;
mod pairs;
mod results;
mod sgf;
#[path = "../support/mod.rs"]
mod support;
mod writing;

use std::io::Read;

use rowbits::go::Position;
use rowbits::records::go::{Reader, Record, ReplayOptions};

fn read(file: impl AsRef<[u8]>) -> Record {
    let records: Vec<_> = Reader::new(file.as_ref()).collect();
    assert_eq!(records.len(), 1, "{records:?}");
    records[0].clone().unwrap_or_else(|error| panic!("{error}: {}", file.as_ref().escape_ascii()))
}

fn end(file: impl AsRef<[u8]>) -> Position {
    *read(file).replay(ReplayOptions::new()).unwrap().game().position()
}

/// For each game: its number of moves, or its error.
fn outcomes(source: impl Read) -> Vec<String> {
    let replays = Reader::new(source).map(|record| record?.replay(ReplayOptions::new()));
    replays
        .map(|replay| {
            replay.map_or_else(|error| error.to_string(), |replay| replay.moves().to_string())
        })
        .collect()
}
