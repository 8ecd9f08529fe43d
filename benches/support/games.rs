//! The benchmarks' inputs: real games from `ROWBITS_CORPUS`, or else the project's own. Reading
//! real ones takes the feature `records`.

#[cfg(feature = "records")]
#[path = "recorded.rs"]
pub mod recorded;

use rowbits::Color;
use rowbits::go::{Game, Move, Point, Position, Rules, Size};
use rowbits::othello::{self, Board, Square};

/// One game a line, with only moves after its first node.
pub const OWN_GO_GAMES: &str = include_str!("../games/19x19.sgf");

/// 19x19 games without a broken rule.
pub fn go_games() -> Vec<Game> {
    #[cfg(feature = "records")]
    if let Some(corpus) = recorded::corpus() {
        return recorded::go_games(&corpus);
    }
    OWN_GO_GAMES.lines().filter(|line| line.starts_with('(')).map(own_go_game).collect()
}

/// Real 9x9 games, or else random ones of a real length.
#[allow(dead_code, reason = "only some benchmarks use it")]
pub fn small_go_games() -> Vec<Game> {
    #[cfg(feature = "records")]
    if let Some(corpus) = recorded::corpus() {
        let files = recorded::go_files(&corpus, "9x9");
        return recorded::replays(&files).map(|replay| replay.into_game()).collect();
    }
    let mut random = fastrand::Rng::with_seed(1);
    let random_game = |_| {
        let mut game = Game::with_rules(Position::new(Size::S9), Rules::TROMP_TAYLOR);
        for _ in 0..random.usize(40..70) {
            let point = game.legal_moves().pick(random.u64(..));
            game.play(point.map_or(Move::Pass, Move::Play)).expect("a legal move");
        }
        game
    };
    (0..400).map(random_game).collect()
}

fn own_go_game(line: &str) -> Game {
    let mut game = Game::with_rules(Position::new(Size::S19), Rules::BASIC);
    for node in line.split(';').skip(2) {
        let color = if node.starts_with('B') { Color::Black } else { Color::White };
        let mv = match node.as_bytes()[2..] {
            [b']', ..] => Move::Pass,
            [x, y, ..] => Point::new((x - b'a').into(), (y - b'a').into()).expect("a point").into(),
            _ => panic!("{node} is no move"),
        };
        game.play_as(color, mv).expect("a legal move");
    }
    game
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
    let mut turns = Vec::new();
    for game in othello_games(games) {
        let mut board = Board::START;
        for (number, mv) in game.into_iter().enumerate() {
            turns.extend(mv.square().filter(|_| wanted(number, board)).map(|at| (board, at)));
            board.play_unchecked(mv);
        }
    }
    fastrand::Rng::with_seed(2).shuffle(&mut turns);
    turns
}

/// The first boards with this many empty squares of the corpus's endgames, or else of the project's own games.
#[allow(dead_code, reason = "only some benchmarks use it")]
pub fn othello_endgames(empty: usize, count: usize) -> Vec<Board> {
    let is_wanted = |board: &Board| board.empty().len() == empty;
    #[cfg(feature = "records")]
    if let Some(corpus) = recorded::corpus() {
        return recorded::othello_endgames(&corpus).filter(is_wanted).take(count).collect();
    }
    let late = othello_moves_where(count, |_, board| board.empty().len() <= 20);
    late.into_iter().map(|(board, _)| board).filter(is_wanted).collect()
}

fn othello_games(count: usize) -> Vec<Vec<othello::Move>> {
    #[cfg(feature = "records")]
    if let Some(corpus) = recorded::corpus() {
        return recorded::othello_games(&corpus, count);
    }
    (0..count as u64).map(low_mobility_game).collect()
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
