//! A batch of either game, behind one set of calls.

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyIndexError, PyTypeError};
use pyo3::prelude::*;
use rowbits::{Outputs, go, othello};

use crate::arguments::{Object, value_error};
use crate::workers::Workers;

#[derive(Clone)]
pub enum Games {
    Go(Box<go::Batch>),
    Othello(othello::Batch),
}

macro_rules! either {
    ($games:expr, |$batch:ident| $body:expr) => {
        match $games {
            Games::Go($batch) => $body,
            Games::Othello($batch) => $body,
        }
    };
}

impl Games {
    pub fn len(&self) -> usize {
        either!(self, |batch| batch.len())
    }

    pub fn step(&mut self, actions: &[i64], out: Outputs<'_>, workers: &Workers) -> PyResult<()> {
        either!(self, |batch| {
            let parts = batch.step_in_parts(actions, out, workers.parts()).map_err(value_error)?;
            workers.run(parts, |part| part.run());
        });
        Ok(())
    }

    pub fn observe(&self, out: Outputs<'_>) -> PyResult<()> {
        either!(self, |batch| batch.observe(out).map_err(value_error))
    }

    pub fn reset(&mut self, index: usize) -> PyResult<()> {
        either!(self, |batch| batch.reset(index).map_err(value_error))
    }

    pub fn index(&self, index: i64) -> PyResult<usize> {
        usize::try_from(index).ok().filter(|&index| index < self.len()).ok_or_else(|| {
            PyIndexError::new_err(format!("there is no game {index} among {}", self.len()))
        })
    }

    pub fn game<'py>(&self, py: Python<'py>, index: i64) -> PyResult<Object<'py>> {
        let index = self.index(index)?;
        match self {
            Self::Go(batch) => {
                crate::go::Game::with_result(batch.game(index).map_err(value_error)?, None)
                    .into_bound_py_any(py)
            }
            Self::Othello(batch) => {
                let position = *batch.position(index).map_err(value_error)?;
                crate::othello::Game::starting_at(position).into_bound_py_any(py)
            }
        }
    }

    pub fn set_game(&mut self, index: i64, game: &Object<'_>) -> PyResult<()> {
        let index = self.index(index)?;
        match self {
            Self::Go(batch) => {
                batch.set_game(index, &game.cast::<crate::go::Game>()?.try_borrow()?.game)
            }
            Self::Othello(batch) => {
                let game = game.cast::<crate::othello::Game>()?.try_borrow()?;
                batch.set_position(index, &game.position())
            }
        }
        .map_err(value_error)
    }

    /// Copies as `games[targets] = source[sources]` would: every source is read as it was before.
    pub fn copy(
        &mut self,
        targets: &[i64],
        sources: &[i64],
        source: Option<&Self>,
    ) -> PyResult<()> {
        if targets.len() != sources.len() {
            let (targets, sources) = (targets.len(), sources.len());
            return Err(value_error(format!("there are {targets} targets for {sources} sources")));
        }
        let pair = |(&to, &from)| Ok((self.index(to)?, source.unwrap_or(self).index(from)?));
        let pairs: Vec<_> = targets.iter().zip(sources).map(pair).collect::<PyResult<_>>()?;
        let snapshot = (source.is_none() && self.overwrites_a_source(&pairs)).then(|| self.clone());
        for (to, from) in pairs {
            match (&mut *self, source.or(snapshot.as_ref())) {
                (games, None) => either!(games, |batch| batch.copy(to, from)),
                (Self::Go(batch), Some(Self::Go(source))) => batch.copy_from(to, source, from),
                (Self::Othello(batch), Some(Self::Othello(source))) => {
                    batch.copy_from(to, source, from)
                }
                _ => return Err(PyTypeError::new_err("the source plays another game")),
            }
            .map_err(value_error)?;
        }
        Ok(())
    }

    fn overwrites_a_source(&self, pairs: &[(usize, usize)]) -> bool {
        let mut changed = vec![false; self.len()];
        pairs.iter().any(|&(to, from)| {
            let is_stale = changed[from];
            changed[to] |= to != from;
            is_stale
        })
    }
}
