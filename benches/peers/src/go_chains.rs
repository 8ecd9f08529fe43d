//! The rest of Smith's question: each move of a real game, then questions about random stones.

use std::hint::black_box;

use go_game_board::{Board as Peer, Dir, Vertex};
use rowbits::Backend;
use rowbits::go::{Direction, Game, Point, PointSet, Position, Size, TrackedBoard};

use crate::libego::{self, PEER, Script};
use crate::timing::{Jobs, each};
use crate::{GoInputs, games};

pub fn run<B: Backend>(b: B, jobs: &Jobs, inputs: &GoInputs) {
    let games = &inputs.whole[..inputs.whole.len().min(100)];
    for count in [0, 1, 2, 3, 4, 8] {
        with_floods(b, jobs, games, count);
    }
    tracked::<B, 4, false>(b, jobs, games);
    tracked::<B, 16, true>(b, jobs, games);
    move_classes(b, jobs, &inputs.mid);
}

/// Games, and some stones to ask about after each move. The peer tells only whether a chain is in
/// atari, and only through one of its liberties, which it is given for nothing.
struct Quiz {
    scripts: Vec<Script>,
    moves: usize,
    stones: Vec<Point>,
    liberties: Vec<(Vertex, Dir)>,
    /// The right answers, summed.
    ataris: usize,
    liberty_counts: usize,
}

impl Quiz {
    fn new(games: &[Game], count: usize) -> Self {
        let scripts: Vec<Script> = games.iter().map(libego::script).collect();
        let moves = scripts.iter().map(|script| script.moves.len()).sum();
        let mut quiz = Self {
            scripts,
            moves,
            stones: Vec::new(),
            liberties: Vec::new(),
            ataris: 0,
            liberty_counts: 0,
        };
        let mut random = fastrand::Rng::with_seed(6);
        for board in games.iter().flat_map(|game| &game.positions()[1..]).map(|at| at.board()) {
            for _ in 0..count {
                let stone = board.occupied().pick(random.u64(..)).expect("a stone after each move");
                let chain = board.chain(stone);
                let liberty = chain.liberties().pick(random.u64(..)).expect("a liberty");
                let touches = |side| {
                    liberty.step(Size::S19, side).is_some_and(|at| chain.stones().contains(at))
                };
                let mut sides = Direction::ALL.into_iter().zip([Dir::N, Dir::E, Dir::S, Dir::W]);
                let (_, towards) =
                    sides.find(|&(side, _)| touches(side)).expect("a stone beside it");
                quiz.stones.push(stone);
                quiz.liberties.push((libego::vertex(liberty), towards));
                quiz.ataris += usize::from(chain.liberty_count() == 1);
                quiz.liberty_counts += chain.liberty_count();
            }
        }
        quiz
    }

    #[inline(always)]
    fn ask_peer(&self, peer: &mut Peer, count: usize) -> usize {
        let (mut rest, mut found) = (&self.liberties[..], 0);
        for script in &self.scripts {
            peer.load(&script.peer_start);
            for &(player, vertex) in &script.peer_moves {
                peer.play_legal(player, vertex);
                for &(from, towards) in rest.split_off(..count).expect("questions") {
                    found += usize::from(peer.hash3x3_at(from).is_in_atari(towards));
                }
            }
        }
        assert_eq!(found, self.ataris);
        self.moves
    }
}

fn with_floods<B: Backend>(b: B, jobs: &Jobs, games: &[Game], count: usize) {
    let job = format!("go-move-then-{count}");
    if !jobs.wants(&job) {
        return;
    }
    let (quiz, mut peer) = (Quiz::new(games, count), Peer::new());
    jobs.compare(
        b,
        [&job, PEER],
        #[inline(always)]
        || {
            let (mut rest, mut found) = (&quiz.stones[..], 0);
            for script in &quiz.scripts {
                let mut position = script.start;
                for &(color, mv) in &script.moves {
                    assert!(position.play_as_with(b, color, mv).is_ok());
                    for &stone in rest.split_off(..count).expect("questions") {
                        found += usize::from(position.board().liberty_count_with(b, stone, 2) == 1);
                    }
                }
                black_box(&position);
            }
            assert_eq!(found, quiz.ataris);
            quiz.moves
        },
        || quiz.ask_peer(&mut peer, count),
    );
}

/// Asks for exact liberty counts if `EXACT`, and else about atari.
fn tracked<B: Backend, const COUNT: usize, const EXACT: bool>(b: B, jobs: &Jobs, games: &[Game]) {
    let job = format!("go-tracked-{COUNT}");
    if !jobs.wants(&job) {
        return;
    }
    let (quiz, mut peer) = (Quiz::new(games, COUNT), Peer::new());
    let starts: Vec<_> =
        quiz.scripts.iter().map(|script| TrackedBoard::new(&script.start)).collect();
    let mut board = starts[0].clone();
    jobs.compare(
        b,
        [&job, PEER],
        #[inline(always)]
        || {
            let (mut rest, mut found) = (&quiz.stones[..], 0);
            for (script, start) in quiz.scripts.iter().zip(&starts) {
                board.clone_from(start);
                for &(color, mv) in &script.moves {
                    assert!(board.play_as_with(b, color, mv).is_ok());
                    for &stone in rest.split_off(..COUNT).expect("questions") {
                        let count = board.liberty_count(stone);
                        found += if EXACT { count } else { usize::from(count == 1) };
                    }
                }
                black_box(&board);
            }
            assert_eq!(found, if EXACT { quiz.liberty_counts } else { quiz.ataris });
            quiz.moves
        },
        || quiz.ask_peer(&mut peer, COUNT),
    );
}

fn move_classes<B: Backend>(b: B, jobs: &Jobs, mid: &[Game]) {
    let positions = games::positions(mid);
    for position in &positions {
        assert_eq!(
            position.moves_by_liberties_with(b, position.to_move()).sets(),
            &one_by_one(b, position)[1..]
        );
    }
    let singly = each!(positions, |position| one_by_one(b, position));
    jobs.compare(
        b,
        ["go-move-classes", "liberties_after"],
        each!(positions, |position| position.moves_by_liberties_with(b, position.to_move())),
        || b.run(singly),
    );
}

#[inline(always)]
fn one_by_one<B: Backend>(b: B, position: &Position) -> [PointSet; 5] {
    let mut classes = [PointSet::EMPTY; 5];
    for point in position.board().empty() {
        classes[position.liberties_after_with(b, point).unwrap_or(0).min(4)].insert(point);
    }
    classes
}
