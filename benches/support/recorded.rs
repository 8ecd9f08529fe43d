//! Reading the real games of `ROWBITS_CORPUS`.

use std::path::{Path, PathBuf};
use std::{env, fs};

use rowbits::go::{Game, Size};
use rowbits::records::go::{Replay, ReplayOptions};
use rowbits::{othello, records};

pub fn corpus() -> Option<PathBuf> {
    env::var_os("ROWBITS_CORPUS").map(PathBuf::from)
}

/// The SGF files of one board size, such as `19x19`.
pub fn go_files(corpus: &Path, size: &str) -> Vec<Vec<u8>> {
    let entries = fs::read_dir(corpus.join("go/games").join(size)).expect("the corpus's games");
    let mut paths: Vec<_> = entries.map(|entry| entry.expect("an entry").path()).collect();
    paths.sort();
    paths.iter().map(|path| fs::read(path).expect("a game")).collect()
}

pub fn replays(files: &[Vec<u8>]) -> impl Iterator<Item = Replay> {
    let records = files.iter().flat_map(|file| records::go::Reader::new(&file[..]));
    let replays =
        records.map(|record| record.and_then(|record| record.replay(ReplayOptions::new())));
    replays.map(|replay| replay.expect("a valid game"))
}

/// 19x19 games without a broken rule.
pub fn go_games(corpus: &Path) -> Vec<Game> {
    let files = go_files(corpus, "19x19");
    let games =
        replays(&files).filter(|replay| replay.warnings().is_empty()).map(Replay::into_game);
    games.filter(|game| game.position().size() == Size::S19).collect()
}

pub fn othello_games(corpus: &Path, count: usize) -> Vec<Vec<othello::Move>> {
    let file = fs::File::open(corpus.join("othello/games-2024.txt")).expect("the corpus's games");
    let records = records::othello::Reader::new(file).take(count);
    records.map(|record| record.expect("a valid game").moves().to_vec()).collect()
}

pub fn othello_endgames(corpus: &Path) -> impl Iterator<Item = othello::Board> + use<> {
    let file = fs::File::open(corpus.join("othello/endgames.obf")).expect("the corpus's endgames");
    records::othello::Reader::new(file).map(|record| record.expect("a valid board").start().board())
}
