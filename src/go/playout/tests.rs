//! Both engines, move by move, against [`Position`].

use std::{collections::BTreeMap, vec::Vec};

use super::chains::ChainBoard;
use super::lanes::Games;
use crate::AnyBackend;
use crate::common::random::SplitMix;
use crate::go::{Board, Move, Position, Size};
use crate::simd::{LaneArray, Simd, on_backend};

/// The move of the policy that leads to `after`. It panics if there is none.
fn follow(position: &mut Position, after: &Board) -> Move {
    let mover = position.to_move();
    let allowed = position.legal_moves() - position.board().eyes(mover);
    let played = (after.stones(mover) - position.board().stones(mover)).iter().next();
    assert!(
        played.map_or(allowed.is_empty(), |point| allowed.contains(point)),
        "{position}{after:?}"
    );
    let mv = played.map_or(Move::Pass, Move::Play);
    position.play(mv).unwrap();
    assert_eq!(position.board(), after);
    mv
}

/// The first `length` moves of the lane engine's games, from a start for each lane.
fn lane_games(
    b: AnyBackend,
    start: &dyn Fn(usize) -> Position,
    seed: u64,
    length: usize,
) -> Vec<Vec<Move>> {
    on_backend!(b: AnyBackend, |s| follow_lanes(start, seed, length, &|games| {
        s.enter_apart(#[inline(always)] || games.step(s.native(), false));
    }))
}

fn follow_lanes<A: LaneArray<u16>>(
    start: &dyn Fn(usize) -> Position,
    seed: u64,
    length: usize,
    step: &dyn Fn(&mut Games<A>),
) -> Vec<Vec<Move>> {
    let starts: Vec<Position> = (0..A::LEN).map(start).collect();
    let (mut games, mut positions) = (Games::default(), starts.clone());
    let mut moves = std::vec![Vec::new(); A::LEN];
    for (lane, start) in starts.iter().enumerate() {
        games.start(lane, start, SplitMix::for_game(seed, lane as u64));
    }
    let is_done = |position: &Position, moves: &Vec<Move>| {
        moves.ends_with(&[Move::Pass; 2]) || moves.len() >= length.min(3 * position.size().area())
    };
    while !starts.iter().zip(&moves).all(|(start, moves)| is_done(start, moves)) {
        step(&mut games);
        for lane in 0..A::LEN {
            if usize::from(games.moves[lane]) > moves[lane].len() {
                moves[lane].push(follow(&mut positions[lane], &games.board(lane, &starts[lane])));
            }
        }
    }
    moves
}

#[test]
fn lanes_play_only_the_policy() {
    let step = if std::env::var_os("ROWBITS_SPARSE").is_some() { 20 } else { 1 };
    for b in AnyBackend::available() {
        for seed in (0..81).step_by(step) {
            let size =
                |lane: usize| Size::new(1 + (seed + lane) % 9, 1 + (seed / 9 + lane / 4) % 9);
            let start = |lane| Position::new(size(lane).unwrap());
            assert!(
                lane_games(b, &start, seed as u64, usize::MAX).iter().all(|game| game.len() >= 2)
            );
        }
    }
}

#[test]
fn chains_play_only_the_policy() {
    let rounds = if std::env::var_os("ROWBITS_EMULATED").is_some() { 1 } else { 4 };
    for seed in 0..rounds * 441 {
        let size = Size::new(1 + seed % 21, 1 + seed / 21 % 21).unwrap();
        let (mut position, mut random) =
            (Position::new(size), SplitMix::for_game(1, seed as u64).next());
        let mut chains = ChainBoard::new(&position);
        for turn in 0..2 * size.area() {
            // Rebuilding now and then covers starting from any position, kos included.
            if seed % 2 == 0 && (turn % 97 == 96 || position.ko().is_some()) {
                chains = ChainBoard::new(&position);
            }
            let allowed = position.legal_moves() - position.board().eyes(position.to_move());
            assert!(allowed.iter().all(|point| chains.lists(point)), "a playable point is parked");
            chains.step(&mut random);
            follow(&mut position, &chains.board());
        }
    }
}

/// The position has a ko, suicides and eyes to reject, which a biased sampler would hand on to
/// their neighbours.
#[test]
fn move_choice_is_uniform() {
    let start: Position = "
        . X . X O . O . .
        X X X X O O O . .
        . . X O . . . . .
        . X O . O . . . O
        . . X O . . . O .
        Black to move, ko at D2"
        .parse()
        .unwrap();
    let allowed = start.legal_moves() - start.board().eyes(start.to_move());
    assert_eq!(start.board().empty().len() - allowed.len(), 5);

    let by_chains = (0..32_000).map(|game| {
        let mut chains = ChainBoard::new(&start);
        chains.step(&mut SplitMix::for_game(2, game).next());
        follow(&mut { start }, &chains.board())
    });
    let by_lanes =
        (0..2_000).flat_map(|seed| lane_games(AnyBackend::detect(), &|_| start, seed, 1));
    for moves in [by_chains.collect::<Vec<_>>(), by_lanes.map(|game| game[0]).collect()] {
        let mut counts = BTreeMap::new();
        moves.iter().for_each(|mv| *counts.entry(mv.point()).or_insert(0.0) += 1.0);
        let expected = moves.len() as f64 / allowed.len() as f64;
        let chi_squared: f64 =
            counts.values().map(|count| (count - expected).powi(2) / expected).sum();
        // With under 25 degrees of freedom, chance exceeds 60 less than once in 10,000 times.
        assert!(
            counts.len() == allowed.len() && allowed.len() <= 25 && chi_squared < 60.0,
            "{counts:?}"
        );
    }
}
