//! The search and self-play of either game, and the priors kernel.

mod answers;
mod leaf_games;
mod leaves;
mod options;
mod priors;
mod self_play;
mod trees;

pub use priors::{go_priors, othello_priors};
pub use self_play::SelfPlay;
pub use trees::Search;

use pyo3::PyClass;
use pyo3::exceptions::{PyIndexError, PyMemoryError, PyRuntimeError};
use pyo3::prelude::*;
use pyo3::pyclass::boolean_struct::False;
use rowbits::search::SearchError;

use crate::arguments::value_error;

/// The game's `Search` or `SelfPlay`, from Python's `simulations` and [`options::Arguments`].
macro_rules! new_engine {
    ($kind:ident, $games:expr, $simulations:expr, $arguments:expr) => {{
        let simulations = read_simulations($simulations)?;
        let (options, solve_empty) = ($arguments.options(&simulations)?, $arguments.solve_empty()?);
        let engine = match $games {
            Games::Go(batch) => go::$kind::new(batch, options).map(Either::Go),
            Games::Othello(batch) => othello::$kind::new(batch, options)
                .and_then(|engine| engine.with_solve_empty(solve_empty))
                .map(Either::Othello),
        };
        let mut engine = engine.map_err(search_error)?;
        either!(&mut engine, |inner| inner.set_simulations(&simulations)).map_err(search_error)?;
        engine
    }};
}
use new_engine;

fn search_error(error: SearchError) -> PyErr {
    match error {
        SearchError::Memory => PyMemoryError::new_err(error.to_string()),
        SearchError::NoSuchRow { .. } => PyIndexError::new_err(error.to_string()),
        _ => value_error(error),
    }
}

/// Calls give up the GIL, so another thread's may be under way.
fn exclusive<'py, T: PyClass<Frozen = False>>(this: &Bound<'py, T>) -> PyResult<PyRefMut<'py, T>> {
    this.try_borrow_mut().map_err(|_| {
        PyRuntimeError::new_err(
            "the search is in use by another call: give each thread its own, or hold a lock",
        )
    })
}
