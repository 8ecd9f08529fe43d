//! The exact solver.
//!
//! Its one question is whether a board's value is above or below a *bar*. Values are even and bars
//! are odd, so there is no tie, and the opponent's bar is the negative of ours. An answer is a *bound*:
//! a number on the same side of the bar as the value, and no farther from it. `root.rs` moves the bar
//! until the bounds meet, `search.rs` and `last.rs` find them, and `order.rs` and `estimate.rs` say which
//! move to try first.

mod estimate;
mod family;
mod last;
mod order;
mod root;
mod search;
mod table;

use alloc::{collections::TryReserveError, vec::Vec};
use core::fmt;
use core::sync::atomic::AtomicBool;

use super::{Board, Move};
use crate::error::error_messages;
use crate::simd::Sealed;
use crate::{AnyBackend, Backend};
use search::Search;
use table::Table;

/// Finds the final score of a board under perfect play. The winner gets the empty squares.
///
/// It runs on the calling thread, and keeps a hash table from call to call. Values and best moves do not
/// depend on the table or on the back end: only time and [`nodes`](Self::nodes) do. Each further empty square
/// takes about twice as long, so give [limits](SolveLimits) to a board with over 24.
///
/// ```
/// use rowbits::othello::{Board, SolveLimits, Solver};
///
/// let mut board = Board::START;
/// while board.empty().len() > 14 {
///     board = board.children().next().map_or(board.passed(), |child| child.board());
/// }
/// let mut solver = Solver::new(Solver::DEFAULT_TABLE_BYTES)?;
/// let solution = solver.solve(board, SolveLimits::NONE)?;
/// while let Some(best) = solver.solve(board, SolveLimits::NONE)?.best() {
///     board.play(best)?;
/// }
/// assert_eq!(board.final_score().abs(), solution.value().abs());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Solver {
    table: Table,
    backend: AnyBackend,
    nodes: u64,
}

impl Solver {
    /// A table that suits boards of up to about 24 empty squares.
    pub const DEFAULT_TABLE_BYTES: usize = 16 << 20;

    /// A solver whose table takes `table_bytes` at most, or a few hundred if that is more.
    ///
    /// # Errors
    ///
    /// If that much memory cannot be had.
    pub fn new(table_bytes: usize) -> Result<Self, SolveError> {
        Self::reserving(table_bytes).map_err(|_| SolveError::OutOfMemory)
    }

    pub(super) fn reserving(table_bytes: usize) -> Result<Self, TryReserveError> {
        Ok(Self { table: Table::new(table_bytes)?, backend: AnyBackend::detect(), nodes: 0 })
    }

    /// The same solver on back end `b`, in place of the detected one.
    #[must_use]
    pub fn with_backend<B: Backend>(self, b: B) -> Self {
        Self { backend: Sealed::erased(b), ..self }
    }

    /// The board's value for the player to move, and a move that reaches it. It allocates nothing.
    ///
    /// # Errors
    ///
    /// If one of the `limits` ends the search. What the table has learned is kept for another try.
    pub fn solve(&mut self, board: Board, limits: SolveLimits<'_>) -> Result<Solution, SolveError> {
        self.searching(limits, |search| search.solve(board, 64))
    }

    /// [`solve`](Self::solve) for a win, a draw or a loss alone, which is faster: the value is 1, 0 or -1.
    ///
    /// # Errors
    ///
    /// As for `solve`.
    pub fn outcome(
        &mut self,
        board: Board,
        limits: SolveLimits<'_>,
    ) -> Result<Solution, SolveError> {
        let Solution { value, best } = self.searching(limits, |search| search.solve(board, 2))?;
        Ok(Solution { value: value.signum(), best })
    }

    /// Each legal move with its value for the player to move: the best first, and equal ones from `a1` to
    /// `h8`. A forced pass is a move, and a finished game has none.
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve). The limits are for all moves together.
    pub fn move_values(
        &mut self,
        board: Board,
        limits: SolveLimits<'_>,
    ) -> Result<Vec<(Move, i32)>, SolveError> {
        self.searching(limits, |search| search.move_values(board))
    }

    /// The positions that the last call visited, whether or not it finished, leaving out most of those with one
    /// empty square. The count may differ between releases.
    #[must_use]
    pub const fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The memory that the table takes.
    #[must_use]
    pub fn table_bytes(&self) -> usize {
        self.table.bytes()
    }

    /// Empties the table. No result needs that, but a repeatable count of nodes does.
    pub fn clear(&mut self) {
        self.table.clear();
    }

    /// The value of an [`outcome`](Self::outcome), on back end `b`.
    #[cfg(feature = "search")]
    pub(super) fn sign_of_value(&mut self, b: AnyBackend, board: Board) -> i32 {
        self.backend = b;
        self.outcome(board, SolveLimits::NONE).map_or_else(|_| unreachable!(), |found| found.value)
    }

    fn searching<T>(
        &mut self,
        limits: SolveLimits<'_>,
        work: impl FnOnce(&mut Search<'_>) -> Result<T, SolveError>,
    ) -> Result<T, SolveError> {
        let mut search = Search { table: &mut self.table, backend: self.backend, limits, nodes: 0 };
        let result = work(&mut search);
        self.nodes = search.nodes;
        result
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("table_bytes", &self.table_bytes())
            .field("backend", &self.backend)
            .finish_non_exhaustive()
    }
}

/// When a [`Solver`] gives up. It usually goes a few thousand nodes past a limit, and more on an early board.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct SolveLimits<'a> {
    nodes: u64,
    stop: Option<&'a AtomicBool>,
}

impl<'a> SolveLimits<'a> {
    /// No limit.
    pub const NONE: Self = Self { nodes: u64::MAX, stop: None };

    /// Gives up after this many [nodes](Solver::nodes).
    pub const fn with_nodes(self, nodes: u64) -> Self {
        Self { nodes, ..self }
    }

    /// Gives up once `stop` is true. Any thread may set it.
    pub const fn with_stop(self, stop: &'a AtomicBool) -> Self {
        Self { stop: Some(stop), ..self }
    }
}

impl Default for SolveLimits<'_> {
    fn default() -> Self {
        Self::NONE
    }
}

/// A solved board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Solution {
    value: i32,
    best: Option<Move>,
}

impl Solution {
    /// The result under perfect play, for the player to move.
    #[must_use]
    pub const fn value(&self) -> i32 {
        self.value
    }

    /// A move that reaches the value: a pass if that is forced, and none if the game is over. Which of
    /// several equal moves it is may differ between releases.
    #[must_use]
    pub const fn best(&self) -> Option<Move> {
        self.best
    }
}

/// Why a board was not solved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SolveError {
    /// The search reached its limit on nodes.
    NodeLimit,
    /// The flag stopped it.
    Stopped,
    /// There is no memory for the table.
    OutOfMemory,
}

error_messages! { SolveError:
    Self::NodeLimit => "the solver reached its limit on nodes";
    Self::Stopped => "the solver was stopped";
    Self::OutOfMemory => "there is not enough memory for the solver's table";
}
