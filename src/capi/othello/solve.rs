//! The exact solver.

use alloc::boxed::Box;
use core::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::types::rowbits_othello_board;
use crate::capi::common::{ROWBITS_NONE, ROWBITS_PASS, backend};
use crate::capi::pointers::{Span, apart, array_out, exclusive, free, output, shared};
use crate::capi::status::*;
use crate::othello::{Board, Move, Solution, SolveError, SolveLimits, Solver};

/// A table that suits boards of up to about 24 empty squares: 16 MiB.
pub const ROWBITS_OTHELLO_DEFAULT_TABLE_BYTES: usize = 16777216;

const _: () = assert!(ROWBITS_OTHELLO_DEFAULT_TABLE_BYTES == Solver::DEFAULT_TABLE_BYTES);

/// Finds the final score of a board under perfect play, on the calling thread. The winner gets the
/// empty squares. It keeps a hash table from call to call, on which only time and nodes depend, so
/// use one for all the boards of a thread.
pub struct rowbits_othello_solver(Solver);

/// Ends the searches that were given it. Any number of threads may use it at once.
pub struct rowbits_stop_flag(AtomicBool);

/// When a solver gives up. All zeros is no limit. It usually goes a few thousand nodes past one,
/// and more on an early board.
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
            SolveError::OutOfMemory => ROWBITS_ERROR_MEMORY,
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

/// # Safety
///
/// As for [`exclusive`], [`limits_of`] and [`output`].
unsafe fn solve_by(
    method: fn(&mut Solver, Board, SolveLimits<'_>) -> Result<Solution, SolveError>,
    solver: *mut rowbits_othello_solver,
    board: rowbits_othello_board,
    limits: *const rowbits_othello_solve_limits,
    solution: *mut rowbits_othello_solution,
) -> Checked<()> {
    // SAFETY: passed on to the caller.
    let (solver, limits, solution) =
        unsafe { (&mut exclusive(solver)?.0, limits_of(limits)?, output(solution)?) };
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
        solver.set(Box::into_raw(Box::new(rowbits_othello_solver(made))));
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

/// The board's value and a best move. `limits` may be null, but each further empty square takes
/// about twice as long, so give some to a board with over 24. One that ends the search gives
/// ROWBITS_ERROR_NODE_LIMIT or ROWBITS_ERROR_STOPPED. The solver has then counted its nodes, and
/// keeps what it has learned for another try.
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
        let (solver, limits) = unsafe { (&mut exclusive(solver)?.0, limits_of(limits)?) };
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
        unsafe { output(nodes)?.set(shared(solver)?.0.nodes()) };
    })
}

/// Empties the table. No result needs that, but a repeatable count of nodes does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_solver_clear(
    solver: *mut rowbits_othello_solver,
) -> rowbits_status {
    call!({
        unsafe { exclusive(solver) }?.0.clear();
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
