//! The solver, against plain minimax.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use proptest::prelude::*;
use rowbits::othello::{Board, Move, SolveError, SolveLimits, Solver};

use crate::support::{agreed, seeded, thinned};
use crate::{arbitrary_board, reachable_board};

const NONE: SolveLimits<'static> = SolveLimits::NONE;

fn moves(board: Board) -> impl Iterator<Item = Move> {
    let must_pass = board.check(Move::Pass).is_ok();
    board.legal_moves().into_iter().map(Move::Play).chain(must_pass.then_some(Move::Pass))
}

fn minimax(board: Board) -> i32 {
    let values = moves(board).map(|mv| -minimax(board.after_unchecked(mv)));
    values.max().unwrap_or(board.final_score())
}

/// Plain alpha-beta, for boards that minimax would take too long on.
fn alpha_beta(board: Board, mut alpha: i32, beta: i32) -> i32 {
    if board.is_over() {
        return board.final_score();
    }
    for mv in moves(board) {
        if alpha < beta {
            alpha = alpha.max(-alpha_beta(board.after_unchecked(mv), -beta, -alpha));
        }
    }
    alpha
}

/// A board of a random game, or any discs at all.
fn board_with(empty: usize, seed: u64) -> Board {
    let random = &mut fastrand::Rng::with_seed(seed);
    if random.bool() {
        return reachable_board(60 - empty, random);
    }
    let squares = random.choose_multiple(0..64, empty);
    let occupied = squares.iter().fold(u64::MAX, |bits, square| bits ^ 1 << square);
    let own = arbitrary_board(random).own().bits();
    let board = Board::new(occupied & own, occupied & !own).unwrap();
    if random.bool() { board } else { board.passed() }
}

fn check(board: Board, table_bytes: usize, reference: impl Fn(Board) -> i32) {
    let mut values: Vec<_> =
        moves(board).map(|mv| (mv, -reference(board.after_unchecked(mv)))).collect();
    values.sort_by_key(|&(_, value)| -value);
    let value = values.first().map_or(board.final_score(), |&(_, value)| value);
    let value_of = |best| values.iter().find(|&&(mv, _)| Some(mv) == best).map(|pair| pair.1);

    let (solution, outcome, _) = agreed(|b| {
        let mut solver = Solver::new(table_bytes).unwrap().with_backend(b);
        let solution = solver.solve(board, NONE).unwrap();
        let nodes = solver.nodes();
        assert_eq!(solver.move_values(board, NONE).unwrap(), values);
        assert_eq!(solver.solve(board, NONE), Ok(solution), "a full table changes nothing");
        let outcome = solver.outcome(board, NONE).unwrap();
        solver.clear();
        assert_eq!(solver.outcome(board, NONE), Ok(outcome));
        (solution, outcome, nodes)
    });
    assert_eq!((solution.value(), outcome.value()), (value, value.signum()));
    let expected = (!board.is_over()).then_some(value);
    assert_eq!(value_of(solution.best()), expected);
    assert_eq!(value_of(outcome.best()).map(i32::signum), expected.map(i32::signum));
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn few_squares_get_the_value_of_minimax(empty in 0..=7usize, seed: u64, bytes in 0..5000usize) {
        check(board_with(empty, seed), bytes, minimax);
    }
}

#[test]
fn more_squares_get_the_value_of_alpha_beta() {
    for seed in 0..thinned(36, 6, 3) {
        let bytes = [0, 20_000, 1 << 20][seed as usize / 6 % 3];
        check(board_with(8 + seed as usize % 6, seed), bytes, |board| alpha_beta(board, -64, 64));
    }
}

#[test]
fn a_game_that_ends_early_is_solved_however_empty() {
    for (own, opponent) in [(0, 0), (1, 0), (0, 1), (1, 2), (2, 1), (1, 0b1010), (1 << 63, 0b110)] {
        check(Board::new(own, opponent).unwrap(), 1000, minimax);
    }
}

#[test]
fn a_board_with_very_many_moves_is_searched() {
    // Each own disc is ringed by the opponent's.
    let board = Board::new(0x0000_2400_0024_0000, 0x007E_5A66_665A_7E00).unwrap();
    let mut solver = Solver::new(1 << 16).unwrap();
    assert!(board.mobility() > 16);
    assert_eq!(solver.solve(board, NONE.with_nodes(50_000)), Err(SolveError::NodeLimit));
}

#[test]
fn a_limit_ends_the_search_and_spoils_nothing() {
    let board = reachable_board(46, &mut fastrand::Rng::with_seed(3));
    let mut solver = Solver::new(1 << 20).unwrap();
    let solution = solver.solve(board, NONE).unwrap();
    let needed = solver.nodes();
    solver.clear();
    for limit in [0, needed / 8, needed / 4] {
        assert_eq!(solver.solve(board, NONE.with_nodes(limit)), Err(SolveError::NodeLimit));
        assert!((limit..limit + 10_000).contains(&solver.nodes()));
    }
    assert_eq!(solver.solve(board, NONE), Ok(solution));
    assert!(solver.nodes() < needed, "the earlier tries count");
    solver.clear();
    assert_eq!((solver.solve(board, NONE), solver.nodes()), (Ok(solution), needed));
}

#[test]
fn another_thread_stops_a_search_that_would_never_end() {
    let (stop, mut solver) = (AtomicBool::new(false), Solver::new(1 << 16).unwrap());
    std::thread::scope(|scope| {
        let search = scope.spawn(|| solver.move_values(Board::START, NONE.with_stop(&stop)));
        std::thread::sleep(std::time::Duration::from_millis(20));
        stop.store(true, Relaxed);
        assert_eq!(search.join().unwrap(), Err(SolveError::Stopped));
    });
}

#[test]
fn the_table_keeps_to_its_size() {
    assert_eq!(Solver::new(usize::MAX).err(), Some(SolveError::OutOfMemory));
    for bytes in [10_000, 1 << 20] {
        assert!((bytes * 3 / 4..=bytes).contains(&Solver::new(bytes).unwrap().table_bytes()));
    }
}
