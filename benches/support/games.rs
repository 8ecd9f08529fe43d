//! The benchmarks' inputs: real games from `ROWBITS_CORPUS`, or else the project's own.

use std::{env, fs, path::PathBuf};

use rowbits::go::{Game, Point, Position, Size};
use rowbits::othello::{self, Board, Square};
use rowbits::records;
use rowbits::records::go::{Replay, ReplayOptions};

fn corpus() -> Option<PathBuf> {
    env::var_os("ROWBITS_CORPUS").map(PathBuf::from)
}

/// SGF files of 19x19 games.
pub fn go_files() -> Vec<Vec<u8>> {
    match corpus() {
        Some(corpus) => {
            let entries = fs::read_dir(corpus.join("go/games/19x19")).expect("the corpus's games");
            let mut paths: Vec<_> = entries.map(|entry| entry.expect("an entry").path()).collect();
            paths.sort();
            paths.iter().map(|path| fs::read(path).expect("a game")).collect()
        }
        None => vec![include_bytes!("../games/19x19.sgf").to_vec()],
    }
}

pub fn replays(files: &[Vec<u8>]) -> impl Iterator<Item = Replay> {
    let records = files.iter().flat_map(|file| records::go::Reader::new(&file[..]));
    let replays =
        records.map(|record| record.and_then(|record| record.replay(ReplayOptions::new())));
    replays.map(|replay| replay.expect("a valid game"))
}

/// 19x19 games without a broken rule.
pub fn go_games() -> Vec<Game> {
    let files = go_files();
    let games =
        replays(&files).filter(|replay| replay.warnings().is_empty()).map(Replay::into_game);
    games.filter(|game| game.position().size() == Size::S19).collect()
}

/// Each game that is long enough, cut after `moves` moves, or whole. Few games are stretched to
/// hundreds of cuts by taking the moves just before too: a branch predictor learns a short cycle.
pub fn cut(games: &[Game], moves: Option<usize>, limit: usize) -> Vec<Game> {
    let mut cuts = Vec::new();
    for earlier in 0..if games.len() < 100 { 20 } else { 1 } {
        for game in games.iter().filter(|game| game.moves().len() >= moves.unwrap_or(0)) {
            if cuts.len() == limit {
                return cuts;
            }
            let mut game = game.clone();
            let length = moves.unwrap_or(game.moves().len()).saturating_sub(earlier);
            while game.moves().len() > length {
                game.undo();
            }
            cuts.push(game);
        }
    }
    cuts
}

pub fn positions(games: &[Game]) -> Vec<Position> {
    games.iter().map(|game| *game.position()).collect()
}

/// Random stones, each with its position's index. Consecutive ones are in different positions.
pub fn random_stones(positions: &[Position], per_position: usize) -> Vec<(usize, Point)> {
    let mut random = fastrand::Rng::with_seed(1);
    let indexes = (0..positions.len()).cycle().take(per_position * positions.len());
    let stone =
        |index: usize| Some((index, positions[index].board().occupied().pick(random.u64(..))?));
    indexes.filter_map(stone).collect()
}

/// Boards from moves 20 to 40 of some games, each with the move played there.
pub fn othello_moves(games: usize) -> Vec<(Board, Square)> {
    othello_moves_where(games, |number, _| (20..=40).contains(&number))
}

/// The same for the turns, from 0, and boards that are `wanted`.
pub fn othello_moves_where(games: usize, wanted: fn(usize, Board) -> bool) -> Vec<(Board, Square)> {
    let games: Vec<Vec<othello::Move>> = match corpus() {
        Some(corpus) => {
            let file =
                fs::File::open(corpus.join("othello/games-2024.txt")).expect("the corpus's games");
            let records = records::othello::Reader::new(file).take(games);
            records.map(|record| record.expect("a valid game").moves().to_vec()).collect()
        }
        None => (0..games as u64).map(low_mobility_game).collect(),
    };
    let mut turns = Vec::new();
    for game in games {
        let mut board = Board::START;
        for (number, mv) in game.into_iter().enumerate() {
            turns.extend(mv.square().filter(|_| wanted(number, board)).map(|at| (board, at)));
            board.play_unchecked(mv);
        }
    }
    fastrand::Rng::with_seed(2).shuffle(&mut turns);
    turns
}

/// Both sides try, with some noise, to leave the other few moves, as people do.
fn low_mobility_game(seed: u64) -> Vec<othello::Move> {
    let (mut random, mut board) = (fastrand::Rng::with_seed(seed), Board::START);
    let next_move = || {
        let child = board.children().min_by_key(|child| child.mobility() + random.usize(..4))?;
        board = child.board();
        Some(child.square().into())
    };
    std::iter::from_fn(next_move).collect()
}
