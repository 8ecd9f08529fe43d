//! The solver, against plain minimax.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use proptest::prelude::*;
use rowbits::othello::{Board, Move, SolveError, SolveLimits, Solver, Window};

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

/// Any window is answered, by true bounds and a move that reaches the lower one.
fn check_window(board: Board, alpha: i32, beta: i32) {
    let (value, window) = (minimax(board), Window::new(alpha, beta).unwrap());
    let bounds = agreed(|b| {
        let mut solver = Solver::new(5000).unwrap().with_backend(b);
        let bounds = solver.bounds(board, window, NONE);
        solver.move_values(board, NONE).unwrap();
        assert_eq!(solver.bounds(board, window, NONE), bounds, "a full table changes nothing");
        let above = solver.bounds(board, Window::above(alpha), NONE);
        assert_eq!((above.least() > alpha, above.most() <= alpha), (value > alpha, value <= alpha));
        bounds
    });
    assert!((bounds.least()..=bounds.most()).contains(&value) && bounds.limit().is_none());
    assert!(bounds.value() == Some(value) || bounds.most() <= alpha || bounds.least() >= beta);
    assert_eq!(bounds.best().is_none(), board.is_over());
    if let Some(best) = bounds.best() {
        assert!(
            board.check(best).is_ok() && -minimax(board.after_unchecked(best)) >= bounds.least()
        );
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn few_squares_get_the_value_of_minimax(empty in 0..=7usize, seed: u64, bytes in 0..5000usize) {
        check(board_with(empty, seed), bytes, minimax);
    }

    #[test]
    fn a_window_gets_its_answer(empty in 0..=6usize, seed: u64, alpha in -68..68, width in 1..40) {
        check_window(board_with(empty, seed), alpha, alpha + width);
    }
}

#[test]
fn a_window_may_be_of_any_numbers_but_not_empty() {
    for board in [Board::new(1, 2).unwrap(), Board::new(2, 1).unwrap(), board_with(5, 1)] {
        for (alpha, beta) in
            [(i32::MIN, i32::MAX), (i32::MIN, -64), (-65, -63), (63, 64), (64, i32::MAX)]
        {
            check_window(board, alpha, beta);
        }
    }
    assert_eq!([Window::new(3, 3), Window::new(4, -4)], [Err(SolveError::EmptyWindow); 2]);
    assert_eq!(Window::above(i32::MAX), Window::above(64));
}

#[test]
fn the_line_is_the_best_move_of_each_board_to_the_end() {
    let (mut solver, mut passes) = (Solver::new(20_000).unwrap(), 0);
    for seed in 0..thinned(120, 24, 24) {
        let mut board = board_with(seed as usize % 12, seed);
        let (line, mut value) =
            (solver.line(board, NONE).unwrap(), solver.solve(board, NONE).unwrap().value());
        for mv in line {
            assert_eq!(solver.solve(board, NONE).unwrap().best(), Some(mv));
            board.play(mv).unwrap();
            (value, passes) = (-value, passes + usize::from(mv == Move::Pass));
        }
        assert!(board.is_over() && board.final_score() == value);
    }
    assert!(passes > 0);
    assert_eq!(solver.line(Board::START, NONE.with_nodes(0)), Err(SolveError::NodeLimit));
}

#[test]
fn at_any_limit_the_bounds_are_true_and_the_move_reaches_the_lower() {
    let (mut solver, mut narrowed) = (Solver::new(1 << 16).unwrap(), [0; 2]);
    for seed in 0..thinned(12, 4, 4) {
        let board = reachable_board(47, &mut fastrand::Rng::with_seed(seed));
        let values = solver.move_values(board, NONE).unwrap();
        for nodes in (0..).map(|step| 300 * step * step) {
            solver.clear();
            let bounds = solver.bounds(board, Window::ALL, NONE.with_nodes(nodes));
            let &(_, reached) = values.iter().find(|pair| Some(pair.0) == bounds.best()).unwrap();
            assert!(bounds.least() <= reached && values[0].1 <= bounds.most());
            if bounds.value().is_some() {
                assert_eq!(bounds.limit(), None);
                break;
            }
            assert_eq!(bounds.limit(), Some(SolveError::NodeLimit));
            narrowed[0] += usize::from(bounds.least() > -64);
            narrowed[1] += usize::from(bounds.most() < 64);
        }
    }
    assert!(narrowed[0] > 0 && narrowed[1] > 0, "{narrowed:?}");
}

#[cfg(feature = "std")]
#[test]
fn a_deadline_ends_a_search_that_would_never_end() {
    use std::time::{Duration, Instant};

    let mut solver = Solver::new(1 << 16).unwrap();
    for milliseconds in [0, 20] {
        let deadline = Instant::now() + Duration::from_millis(milliseconds);
        let bounds = solver.bounds(Board::START, Window::ALL, NONE.with_deadline(deadline));
        assert!(Instant::now() >= deadline && Board::START.check(bounds.best().unwrap()).is_ok());
        assert_eq!(bounds.limit(), Some(SolveError::TimeLimit));
        assert_eq!(
            solver.solve(Board::START, NONE.with_deadline(deadline)),
            Err(SolveError::TimeLimit)
        );
    }
    let later = NONE.with_deadline(Instant::now() + Duration::from_secs(3600));
    assert_eq!(solver.solve(board_with(6, 1), later).unwrap().value(), minimax(board_with(6, 1)));
}

/// With the least table, all threads fight over four slots.
#[cfg(feature = "parallel")]
#[test]
fn threads_change_no_value_and_no_move() {
    let mut alone = Solver::new(1 << 20).unwrap();
    for seed in 0..thinned(6, 2, 1) {
        let board = reachable_board(44 - seed as usize % 2, &mut fastrand::Rng::with_seed(seed));
        let mut team = Solver::new([1 << 20, 0, 20_000][seed as usize % 3]).unwrap();
        team.set_threads([2, 8, 3][seed as usize % 3]).unwrap();
        let window = Window::above(5);
        assert_eq!(team.bounds(board, window, NONE), alone.bounds(board, window, NONE));
        assert_eq!(team.clone().outcome(board, NONE), alone.outcome(board, NONE));
        assert_eq!(team.solve(board, NONE), alone.solve(board, NONE));
        if seed == 0 {
            assert_eq!(team.line(board, NONE), alone.line(board, NONE));
            assert_eq!(team.move_values(board, NONE), alone.move_values(board, NONE));
        }
    }
}

#[cfg(feature = "parallel")]
#[test]
fn each_limit_ends_all_threads() {
    use std::time::{Duration, Instant};

    let (board, mut solver) =
        (reachable_board(28, &mut fastrand::Rng::with_seed(1)), Solver::new(1 << 20).unwrap());
    solver.set_threads(4).unwrap();
    for threads in [0, 1025] {
        assert_eq!(solver.set_threads(threads), Err(SolveError::ThreadCount));
    }
    assert_eq!(solver.solve(board, NONE.with_nodes(1_000_000)), Err(SolveError::NodeLimit));
    assert!((1_000_000..1_200_000).contains(&solver.nodes()), "{}", solver.nodes());
    let soon = NONE.with_deadline(Instant::now() + Duration::from_millis(50));
    assert_eq!(solver.solve(board, soon), Err(SolveError::TimeLimit));
    let stop = AtomicBool::new(false);
    std::thread::scope(|scope| {
        let search = scope.spawn(|| solver.solve(board, NONE.with_stop(&stop)));
        std::thread::sleep(Duration::from_millis(50));
        stop.store(true, Relaxed);
        assert_eq!(search.join().unwrap(), Err(SolveError::Stopped));
    });
}

#[test]
fn a_child_has_the_flips_that_make_it() {
    for seed in 0..200 {
        let board = board_with(seed as usize % 60, seed);
        for child in agreed(|b| board.children_with(b).collect::<Vec<_>>()) {
            assert_eq!(child.flips(), board.flips(child.square()));
            assert_eq!(board.after_flips(child.square(), child.flips()), child.board());
        }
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
