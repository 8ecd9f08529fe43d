//! Episodes, between the crate and `_replay.py`.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use rowbits::search::{Episode, GameResult};
use rowbits::{go, othello, train};

use crate::arguments::{Object, value_error};
use crate::arrays::{array_of, copied};
use crate::memory::check_room_for_game;

/// One of the crate's games, which a Python class holds.
pub trait WholeGame: train::Game {
    fn read(game: &Object<'_>) -> PyResult<Self>;

    fn into_object(self, py: Python<'_>) -> PyResult<Object<'_>>;

    fn actions(&self) -> usize;
}

impl WholeGame for go::Game {
    fn read(game: &Object<'_>) -> PyResult<Self> {
        let game = &game.cast::<crate::go::Game>()?.try_borrow()?.game;
        // A buffer plays two more copies.
        check_room_for_game(3 * game.moves().len())?;
        Ok(game.clone())
    }

    fn into_object(self, py: Python<'_>) -> PyResult<Object<'_>> {
        crate::go::Game::from(self).into_bound_py_any(py)
    }

    fn actions(&self) -> usize {
        self.position().size().area() + 1
    }
}

impl WholeGame for othello::Game {
    fn read(game: &Object<'_>) -> PyResult<Self> {
        Ok(game.cast::<crate::othello::Game>()?.try_borrow()?.0.clone())
    }

    fn into_object(self, py: Python<'_>) -> PyResult<Object<'_>> {
        crate::othello::Game(self).into_bound_py_any(py)
    }

    fn actions(&self) -> usize {
        65
    }
}

/// An episode as a tuple: its game, policy, values, Black's outcome, trained rows, and whether it was resigned.
#[derive(FromPyObject, IntoPyObject)]
pub struct Parts<'py>(Object<'py>, Object<'py>, Object<'py>, Option<i8>, Object<'py>, bool);

impl<'py> Parts<'py> {
    pub fn of<G: WholeGame>(py: Python<'py>, episode: Episode<G>) -> PyResult<Self> {
        let Episode { game, policy, values, trained, outcome, resigned, .. } = episode;
        let rows = [values.len()];
        let policy = array_of(py, &[values.len(), game.actions()], policy.into_iter())?;
        let values = array_of(py, &rows, values.into_iter())?;
        let trained = array_of(py, &rows, trained.into_iter())?;
        Ok(Self(game.into_object(py)?, policy, values, outcome.for_black(), trained, resigned))
    }

    pub fn read<G: WholeGame>(&self) -> PyResult<Episode<G>> {
        let Self(game, policy, values, outcome, trained, resigned) = self;
        let outcome = GameResult::from_blacks(*outcome);
        let episode = Episode::new(G::read(game)?, copied(policy)?, copied(values)?, outcome);
        let mut episode = episode.map_err(value_error)?;
        (episode.trained, episode.resigned) = (copied(trained)?, *resigned);
        Ok(episode)
    }
}

#[pyfunction]
pub fn pack_episode(parts: Parts<'_>, is_go: bool) -> PyResult<Bound<'_, PyBytes>> {
    let bytes = match is_go {
        true => parts.read::<go::Game>()?.pack(),
        false => parts.read::<othello::Game>()?.pack(),
    };
    Ok(PyBytes::new(parts.0.py(), &bytes.map_err(value_error)?))
}

#[pyfunction]
pub fn unpack_episode<'py>(py: Python<'py>, data: &[u8], is_go: bool) -> PyResult<Parts<'py>> {
    match is_go {
        true => Parts::of(py, Episode::<go::Game>::unpack(data).map_err(value_error)?),
        false => Parts::of(py, Episode::<othello::Game>::unpack(data).map_err(value_error)?),
    }
}
