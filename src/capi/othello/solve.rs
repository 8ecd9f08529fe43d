//! The exact solver.

use alloc::boxed::Box;
use core::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::types::rowbits_othello_board;
use crate::capi::common::{ROWBITS_NONE, ROWBITS_PASS, backend};
use crate::capi::pointers::{Span, apart, array_out, exclusive, free, output, shared};
use crate::capi::status::*;
use crate::othello::{Board, Move, Solution, SolveError, SolveLimits, Solver, Window};

/// A table that suits boards of up to about 24 empty squares: 16 MiB.
pub const ROWBITS_OTHELLO_DEFAULT_TABLE_BYTES: usize = 16777216;

const _: () = assert!(ROWBITS_OTHELLO_DEFAULT_TABLE_BYTES == Solver::DEFAULT_TABLE_BYTES);

/// Finds the final score of a board under perfect play. The winner gets the empty squares. It
/// keeps a hash table from call to call, on which only time and nodes depend, so use one for all the
/// boards of a thread.
pub struct rowbits_othello_solver {
    solver: Solver,
    deadline: Option<Instant>,
}

/// Ends the searches that were given it. Any number of threads may use it at once.
pub struct rowbits_stop_flag(AtomicBool);

/// When a solver gives up. All zeros is no limit. It usually goes a few thousand nodes past one,
/// and more on an early board. For time, there is `rowbits_othello_solver_set_deadline`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct rowbits_othello_solve_limits {
    /// The most nodes for one call, or 0 for any number.
    pub nodes: u64,
    /// It may be null.
    pub stop: *const rowbits_stop_flag,
    pub reserved: [u64; 2],
}

/// A solved board.
#[repr(C)]
pub struct rowbits_othello_solution {
    /// For the player to move.
    pub value: i32,
    /// A square that reaches it, ROWBITS_PASS if that is forced, or ROWBITS_NONE if the game is over.
    pub best: i32,
}

/// What a search has proved: the value for the player to move is from `least` to `most`.
#[repr(C)]
pub struct rowbits_othello_bounds {
    pub least: i32,
    pub most: i32,
    /// A square that reaches `least`, or while that is -64, the one that a short look ahead likes
    /// best. ROWBITS_PASS if that is forced, and ROWBITS_NONE only if the game is over.
    pub best: i32,
    /// ROWBITS_OK if the question is answered, or else the status of the limit that came first.
    pub limit: rowbits_status,
}

/// A solved move.
#[repr(C)]
pub struct rowbits_othello_move_value {
    /// Or ROWBITS_PASS.
    pub square: i32,
    /// For the player who makes the move.
    pub value: i32,
}

impl From<SolveError> for Refusal {
    fn from(error: SolveError) -> Self {
        Self(match error {
            SolveError::NodeLimit => ROWBITS_ERROR_NODE_LIMIT,
            SolveError::Stopped => ROWBITS_ERROR_STOPPED,
            SolveError::TimeLimit => ROWBITS_ERROR_TIME_LIMIT,
            SolveError::OutOfMemory | SolveError::ThreadRefused => ROWBITS_ERROR_MEMORY,
            SolveError::EmptyWindow | SolveError::ThreadCount => ROWBITS_ERROR_ARGUMENT,
        })
    }
}

fn move_code(mv: Move) -> i32 {
    mv.square().map_or(ROWBITS_PASS, |square| square.index() as i32)
}

impl From<Solution> for rowbits_othello_solution {
    fn from(solution: Solution) -> Self {
        Self { value: solution.value(), best: solution.best().map_or(ROWBITS_NONE, move_code) }
    }
}

/// # Safety
///
/// As for [`shared`], for the limits and for their flag.
unsafe fn limits_of<'a>(limits: *const rowbits_othello_solve_limits) -> Checked<SolveLimits<'a>> {
    if limits.is_null() {
        return Ok(SolveLimits::NONE);
    }
    // SAFETY: passed on to the caller.
    let rowbits_othello_solve_limits { nodes, stop, reserved } = *unsafe { shared(limits) }?;
    require(reserved == [0; 2], ROWBITS_ERROR_ARGUMENT)?;
    let limits = if nodes == 0 { SolveLimits::NONE } else { SolveLimits::NONE.with_nodes(nodes) };
    // SAFETY: passed on to the caller.
    Ok(if stop.is_null() { limits } else { limits.with_stop(&unsafe { shared(stop) }?.0) })
}

/// The solver, and the limits with its deadline.
///
/// # Safety
///
/// As for [`exclusive`] and [`limits_of`].
unsafe fn limited<'a>(
    solver: *mut rowbits_othello_solver,
    limits: *const rowbits_othello_solve_limits,
) -> Checked<(&'a mut Solver, SolveLimits<'a>)> {
    // SAFETY: passed on to the caller.
    let (rowbits_othello_solver { solver, deadline }, limits) =
        unsafe { (exclusive(solver)?, limits_of(limits)?) };
    Ok((solver, deadline.map_or(limits, |deadline| limits.with_deadline(deadline))))
}

/// # Safety
///
/// As for [`limited`] and [`output`].
unsafe fn solve_by(
    method: fn(&mut Solver, Board, SolveLimits<'_>) -> Result<Solution, SolveError>,
    solver: *mut rowbits_othello_solver,
    board: rowbits_othello_board,
    limits: *const rowbits_othello_solve_limits,
    solution: *mut rowbits_othello_solution,
) -> Checked<()> {
    // SAFETY: passed on to the caller.
    let ((solver, limits), solution) = unsafe { (limited(solver, limits)?, output(solution)?) };
    solution.set(method(solver, board.checked()?, limits)?.into());
    Ok(())
}

/// A solver whose table takes `table_bytes` at most, or a few hundred if that is more. It keeps
/// the back end that is in use now. Free it with `rowbits_othello_solver_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_solver_new(
    table_bytes: usize,
    solver: *mut *mut rowbits_othello_solver,
) -> rowbits_status {
    call!({
        let solver = unsafe { output(solver) }?;
        let made = Solver::new(table_bytes)?.with_backend(backend());
        solver
            .set(Box::into_raw(Box::new(rowbits_othello_solver { solver: made, deadline: None })));
    })
}

/// Frees a solver. Null is allowed.
/// cbindgen:prefix=extern
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_solver_free(
    solver: *mut rowbits_othello_solver,
) -> rowbits_status {
    call!({
        unsafe { free(solver) }?;
    })
}

/// Searches each board with 16 empty squares or more on 1 to 1024 threads, while the calling one
/// waits. A new solver has 1, which is the calling thread. No value or best move depends on them.
/// Many boards are solved sooner by one solver for each thread.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_solver_set_threads(
    solver: *mut rowbits_othello_solver,
    threads: usize,
) -> rowbits_status {
    call!({
        unsafe { exclusive(solver) }?.solver.set_threads(threads)?;
    })
}

/// Ends the solver's searches this many seconds from now, which is 0 or more. That time holds for
/// all calls until the next is set, and INFINITY removes it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_solver_set_deadline(
    solver: *mut rowbits_othello_solver,
    seconds: f64,
) -> rowbits_status {
    call!({
        require(seconds >= 0.0, ROWBITS_ERROR_ARGUMENT)?;
        let time = Duration::try_from_secs_f64(seconds).ok();
        unsafe { exclusive(solver) }?.deadline =
            time.and_then(|time| Instant::now().checked_add(time));
    })
}

/// The board's value and a best move. `limits` may be null, but each further empty square takes
/// about twice as long, so give some to a board with over 24. One that ends the search gives
/// ROWBITS_ERROR_NODE_LIMIT, ROWBITS_ERROR_STOPPED or ROWBITS_ERROR_TIME_LIMIT. The solver has then
/// counted its nodes, and keeps what it has learned for another try.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_solve(
    solver: *mut rowbits_othello_solver,
    board: rowbits_othello_board,
    limits: *const rowbits_othello_solve_limits,
    solution: *mut rowbits_othello_solution,
) -> rowbits_status {
    call!({
        unsafe { solve_by(Solver::solve, solver, board, limits, solution) }?;
    })
}

/// `rowbits_othello_solve` for a win, a draw or a loss alone, which is faster: the value is 1, 0
/// or -1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_solve_outcome(
    solver: *mut rowbits_othello_solver,
    board: rowbits_othello_board,
    limits: *const rowbits_othello_solve_limits,
    solution: *mut rowbits_othello_solution,
) -> rowbits_status {
    call!({
        unsafe { solve_by(Solver::outcome, solver, board, limits, solution) }?;
    })
}

/// For play on a clock: what can be proved within the limits, and the best move so far. A limit is
/// no error here. The search ends once it has the exact value, or knows that it is `alpha` at most
/// or `beta` at least. So -64 and 64 ask for the value, and `v` and `v + 1` ask whether it is above
/// `v`: if it is, so is `least`. `alpha` must be below `beta`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_solve_bounds(
    solver: *mut rowbits_othello_solver,
    board: rowbits_othello_board,
    alpha: i32,
    beta: i32,
    limits: *const rowbits_othello_solve_limits,
    bounds: *mut rowbits_othello_bounds,
) -> rowbits_status {
    call!({
        let ((solver, limits), bounds) = unsafe { (limited(solver, limits)?, output(bounds)?) };
        let found = solver.bounds(board.checked()?, Window::new(alpha, beta)?, limits);
        bounds.set(rowbits_othello_bounds {
            least: found.least(),
            most: found.most(),
            best: found.best().map_or(ROWBITS_NONE, move_code),
            limit: found.limit().map_or(ROWBITS_OK, |limit| Refusal::from(limit).0),
        });
    })
}

/// The moves of perfect play to the end of the game, with ROWBITS_PASS for a forced pass. Each is
/// the one that `rowbits_othello_solve` gives for its board, and the limits are for all together. A
/// `capacity` below twice the empty squares is refused before the search, and 128 holds any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_solve_line(
    solver: *mut rowbits_othello_solver,
    board: rowbits_othello_board,
    limits: *const rowbits_othello_solve_limits,
    moves: *mut i32,
    capacity: usize,
    count: *mut usize,
) -> rowbits_status {
    call!({
        let board = board.checked()?;
        let most = 2 * board.empty().len();
        require(most <= capacity, ROWBITS_ERROR_LENGTH)?;
        apart(&[Span::of(moves, most), Span::of(count, 1)])?;
        let (solver, limits) = unsafe { limited(solver, limits) }?;
        let (moves, count) = unsafe { (array_out(moves, most)?, output(count)?) };
        let line = solver.line(board, limits)?;
        for (out, &mv) in moves.iter_mut().zip(&line) {
            out.write(move_code(mv));
        }
        count.set(line.len());
    })
}

/// `rowbits_othello_solve` for each legal move: the best first, and equal ones from a1 to h8. A
/// forced pass is a move, and a finished game has none. The limits are for all moves together. A
/// `capacity` that cannot hold them is refused before the search, and 64 holds any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_solve_moves(
    solver: *mut rowbits_othello_solver,
    board: rowbits_othello_board,
    limits: *const rowbits_othello_solve_limits,
    moves: *mut rowbits_othello_move_value,
    capacity: usize,
    count: *mut usize,
) -> rowbits_status {
    call!({
        let board = board.checked()?;
        let len = board.mobility().max((!board.is_over()).into());
        require(len <= capacity, ROWBITS_ERROR_LENGTH)?;
        apart(&[Span::of(moves, len), Span::of(count, 1)])?;
        let (solver, limits) = unsafe { limited(solver, limits) }?;
        let (moves, count) = unsafe { (array_out(moves, len)?, output(count)?) };
        for (out, (mv, value)) in moves.iter_mut().zip(solver.move_values(board, limits)?) {
            out.write(rowbits_othello_move_value { square: move_code(mv), value });
        }
        count.set(len);
    })
}

/// The positions that the solver's last search visited, whether or not it finished. The count may
/// differ between releases.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_solver_nodes(
    solver: *const rowbits_othello_solver,
    nodes: *mut u64,
) -> rowbits_status {
    call!({
        unsafe { output(nodes)?.set(shared(solver)?.solver.nodes()) };
    })
}

/// Empties the table. No result needs that, but a repeatable count of nodes does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_solver_clear(
    solver: *mut rowbits_othello_solver,
) -> rowbits_status {
    call!({
        unsafe { exclusive(solver) }?.solver.clear();
    })
}

/// A flag that is not set. Free it with `rowbits_stop_flag_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_stop_flag_new(
    flag: *mut *mut rowbits_stop_flag,
) -> rowbits_status {
    call!({
        let flag = unsafe { output(flag) }?;
        flag.set(Box::into_raw(Box::new(rowbits_stop_flag(AtomicBool::new(false)))));
    })
}

/// Frees a flag that no search or signal handler can still use. Null is allowed.
/// cbindgen:prefix=extern
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_stop_flag_free(flag: *mut rowbits_stop_flag) -> rowbits_status {
    call!({
        unsafe { free(flag) }?;
    })
}

/// Sets the flag, or with false takes that back: it stays as it is until then. This is one atomic
/// store, so any thread or a signal handler may call it during a search.
/// cbindgen:prefix=extern
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_stop_flag_set(
    flag: *mut rowbits_stop_flag,
    stop: bool,
) -> rowbits_status {
    call!({
        unsafe { shared(flag) }?.0.store(stop, Relaxed);
    })
}
