//! The exact solver.
//!
//! The search never asks what a board's value is, only whether it is above or below a *bar*. That is
//! much cheaper, because the first move found above the bar settles it. Values are even and bars are
//! odd, so there is no tie, and the opponent's bar is the negative of ours.
//!
//! An answer is a *bound*: a number on the same side of the bar as the value, and no farther from the
//! bar. Moving the bar past each bound closes in on the value. For a board that is worth +6:
//!
//! ```text
//! bar -1    bound +2    the value is at least +2
//! bar +3    bound +6    at least +6
//! bar +7    bound +6    at most +6, so it is +6
//! ```
//!
//! | File | Job |
//! | --- | --- |
//! | `root.rs` | Moves the bar. It tries the root's moves in a fixed order, so the best move is the same on any number of threads |
//! | `search.rs`, `quick.rs`, `last.rs` | Find bounds, with ever fewer empty squares |
//! | `order.rs` | Makes four children and their replies at once, one in each lane, and picks which to try first |
//! | `lookahead.rs`, `estimate.rs` | Order the moves more carefully, by trained weights, from ten empty squares up |
//! | `table.rs` | Remembers bounds |
//! | `team.rs` | Shares a board's further children among threads, once its first two have failed |
//!
//! The search recurses once for each empty square. Its bulky steps are inlined only in an optimised build,
//! since otherwise their variables would fill the stack.

mod bounds;
mod estimate;
mod family;
mod last;
mod limits;
mod lookahead;
mod order;
mod quick;
mod root;
mod search;
mod stable;
mod table;
#[cfg(feature = "parallel")]
mod team;

use alloc::{collections::TryReserveError, vec::Vec};
use core::fmt;

use super::{Board, Move};
use crate::common::error::error_messages;
use crate::simd::Sealed;
use crate::{AnyBackend, Backend};
pub use bounds::{Bounds, Window};
pub use limits::SolveLimits;
use search::Search;
use table::{NearTable, Table};

/// Finds the final score of a board under perfect play. The winner gets the empty squares.
///
/// It keeps a hash table from call to call, and runs on the calling thread until `set_threads` gives it more.
/// Values and best moves do not depend on the table, the threads or the back end: only time and
/// [`nodes`](Self::nodes) do. Each further empty square takes about twice as long, so give [limits](SolveLimits)
/// to a board with over 24. On a clock, call [`bounds`](Self::bounds), which always has a move.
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
/// for best in solver.line(board, SolveLimits::NONE)? {
///     board.play(best)?;
/// }
/// assert_eq!(board.final_score().abs(), solution.value().abs());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Solver {
    table: Table,
    near: NearTable,
    backend: AnyBackend,
    nodes: u64,
    #[cfg(feature = "parallel")]
    team: Option<team::Team>,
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
        let (near, table) = table::tables(table_bytes)?;
        Ok(Self {
            table,
            near,
            backend: AnyBackend::detect(),
            nodes: 0,
            #[cfg(feature = "parallel")]
            team: None,
        })
    }

    /// The same solver on back end `b`, in place of the detected one.
    #[must_use]
    pub fn with_backend<B: Backend>(self, b: B) -> Self {
        Self { backend: Sealed::erased(b), ..self }
    }

    /// Searches each board with 16 empty squares or more on this many threads, while the calling one waits. It needs
    /// the feature `parallel`. Many boards are solved sooner by one solver for each thread.
    ///
    /// The threads share the table, and each takes up to 256 KiB more. They sleep between calls, and a clone of the
    /// solver gets its own. A forked process does not have them, and searches on the calling thread.
    ///
    /// # Errors
    ///
    /// Unless there are 1 to 1024 threads, or if the system refuses them or their memory. Nothing has changed then.
    #[cfg(feature = "parallel")]
    pub fn set_threads(&mut self, threads: usize) -> Result<(), SolveError> {
        match threads {
            1 => self.team = None,
            2..=1024 if self.team.as_ref().is_some_and(|team| team.has(threads)) => {}
            2..=1024 => self.team = Some(team::Team::new(threads, self.near.bytes())?),
            _ => return Err(SolveError::ThreadCount),
        }
        Ok(())
    }

    /// The board's value for the player to move, and a move that reaches it. On one thread it allocates nothing.
    ///
    /// # Errors
    ///
    /// If one of the `limits` ends the search. What the table has learned is kept for another try.
    pub fn solve(&mut self, board: Board, limits: SolveLimits<'_>) -> Result<Solution, SolveError> {
        self.bounds(board, Window::ALL, limits).solution()
    }

    /// What can be proved of the board's value within the limits, and the best move so far. The search ends sooner if
    /// it has answered the window's question. Another call goes on with what the table has learned.
    ///
    /// ```
    /// use rowbits::othello::{Board, SolveError, SolveLimits, Solver, Window};
    ///
    /// let mut solver = Solver::new(1 << 20)?;
    /// let bounds = solver.bounds(Board::START, Window::ALL, SolveLimits::NONE.with_nodes(10_000));
    /// assert_eq!((bounds.value(), bounds.limit()), (None, Some(SolveError::NodeLimit)));
    /// assert!(bounds.best().is_some_and(|best| Board::START.check(best).is_ok()));
    ///
    /// let last_move = Board::new(0b001, 0b010)?;
    /// assert!(solver.bounds(last_move, Window::above(10), SolveLimits::NONE).least() > 10);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn bounds(&mut self, board: Board, window: Window, limits: SolveLimits<'_>) -> Bounds {
        self.searching(board, limits, |search| search.bounds(board, window))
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
        let bounds = self.bounds(board, Window::OUTCOME, limits);
        let value = i32::from(bounds.least > 0) - i32::from(bounds.most < 0);
        Ok(Solution { value, ..bounds.solution()? })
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
        self.searching(board, limits, |search| search.move_values(board))
    }

    /// The moves of perfect play to the end of the game, with forced passes. Each is the one that
    /// [`solve`](Self::solve) gives for its board. After `solve`, the table makes this quick.
    ///
    /// # Errors
    ///
    /// As for `solve`. The limits are for the whole line.
    pub fn line(&mut self, board: Board, limits: SolveLimits<'_>) -> Result<Vec<Move>, SolveError> {
        self.searching(board, limits, |search| search.line(board))
    }

    /// The positions that the last call visited, whether or not it finished, leaving out most of those with one
    /// empty square. The count may differ between releases, and on several threads from run to run.
    #[must_use]
    pub const fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The memory that the table takes.
    #[must_use]
    pub fn table_bytes(&self) -> usize {
        self.table.bytes() + self.near.bytes()
    }

    /// Empties the table. No result needs that, but a repeatable count of nodes does.
    pub fn clear(&mut self) {
        self.table.clear();
        self.near.clear();
        #[cfg(feature = "parallel")]
        self.team.iter_mut().for_each(team::Team::clear);
    }

    /// The value of an [`outcome`](Self::outcome), on back end `b`.
    #[cfg(feature = "search")]
    pub(super) fn sign_of_value(&mut self, b: AnyBackend, board: Board) -> i32 {
        self.backend = b;
        self.outcome(board, SolveLimits::NONE).map_or_else(|_| unreachable!(), |found| found.value)
    }

    fn searching<T: Send>(
        &mut self,
        #[cfg_attr(not(feature = "parallel"), expect(unused_variables))] board: Board,
        limits: SolveLimits<'_>,
        work: impl FnOnce(&mut Search<'_>) -> T + Send,
    ) -> T {
        let mut search = Search {
            table: &self.table,
            near: &mut self.near,
            backend: self.backend,
            limits,
            nodes: 0,
            next_look: 0,
            #[cfg(feature = "parallel")]
            member: None,
        };
        #[cfg(feature = "parallel")]
        let work = |search: &mut Search<'_>| match &self.team {
            Some(team) if board.empty().len() >= team::FEWEST_EMPTY => team.run(search, work),
            _ => work(search),
        };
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
    /// The search reached its deadline.
    TimeLimit,
    /// A window's `alpha` is not below its `beta`.
    EmptyWindow,
    /// The number of threads is not from 1 to 1024.
    ThreadCount,
    /// The system refused a thread.
    ThreadRefused,
}

error_messages! { SolveError:
    Self::NodeLimit => "the solver reached its limit on nodes";
    Self::Stopped => "the solver was stopped";
    Self::OutOfMemory => "there is not enough memory for the solver's table";
    Self::TimeLimit => "the solver ran out of time";
    Self::EmptyWindow => "a window's alpha must be below its beta";
    Self::ThreadCount => "the number of threads must be from 1 to 1024";
    Self::ThreadRefused => "the system refused a thread";
}
