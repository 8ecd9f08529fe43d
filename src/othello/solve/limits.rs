//! When a search gives up.

use core::sync::atomic::{AtomicBool, Ordering::Relaxed};
#[cfg(feature = "std")]
use std::time::Instant;

use super::SolveError;

/// When a [`Solver`](super::Solver) gives up.
///
/// Each thread usually goes a few thousand nodes past a limit. It can be more on an early board, since a limit does
/// not interrupt the ordering of a board's moves. That takes about 10,000 nodes with 20 empty squares, and 80,000 with 43.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct SolveLimits<'a> {
    nodes: u64,
    stop: Option<&'a AtomicBool>,
    #[cfg(feature = "std")]
    deadline: Option<Instant>,
}

impl<'a> SolveLimits<'a> {
    /// No limit.
    pub const NONE: Self = Self {
        nodes: u64::MAX,
        stop: None,
        #[cfg(feature = "std")]
        deadline: None,
    };

    /// Gives up after this many [nodes](super::Solver::nodes), of all threads together.
    pub const fn with_nodes(self, nodes: u64) -> Self {
        Self { nodes, ..self }
    }

    /// Gives up once `stop` is true. Any thread may set it.
    pub const fn with_stop(self, stop: &'a AtomicBool) -> Self {
        Self { stop: Some(stop), ..self }
    }

    /// Gives up at this time. It needs the feature `std`.
    #[cfg(feature = "std")]
    pub const fn with_deadline(self, deadline: Instant) -> Self {
        Self { deadline: Some(deadline), ..self }
    }

    /// How many more nodes a search may visit after this many, unless it has to end now.
    pub(super) fn nodes_left(&self, nodes: u64) -> Result<u64, SolveError> {
        if nodes >= self.nodes {
            return Err(SolveError::NodeLimit);
        }
        if self.stop.is_some_and(|stop| stop.load(Relaxed)) {
            return Err(SolveError::Stopped);
        }
        #[cfg(feature = "std")]
        if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            return Err(SolveError::TimeLimit);
        }
        Ok(self.nodes - nodes)
    }
}

impl Default for SolveLimits<'_> {
    fn default() -> Self {
        Self::NONE
    }
}
