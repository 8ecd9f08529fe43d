//! The games at the leaves that wait, and their keys.

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use rowbits::{go, othello};

use super::search_error;
use crate::arguments::Object;
use crate::arrays::Writable;
use crate::either::Either;
use crate::games::Games;
use crate::memory::check_room_for_game;

type Search<'a> = Either<&'a go::Search, &'a othello::Search>;

#[derive(Default)]
pub struct LeafGames(go::LeafGames);

impl LeafGames {
    pub fn game<'py>(
        &mut self,
        py: Python<'py>,
        search: (Search<'_>, &Games),
        row: i64,
    ) -> PyResult<Object<'py>> {
        let row = usize::try_from(row)
            .map_err(|_| PyIndexError::new_err(format!("no leaf waits in row {row}")))?;
        match search {
            (Either::Go(search), Games::Go(batch)) => {
                let game = self.0.leaf(search, batch, row).map_err(search_error)?;
                check_room_for_game(game.moves().len())?;
                crate::go::Game::from(game.clone()).into_bound_py_any(py)
            }
            (Either::Othello(search), Games::Othello(batch)) => {
                let game = search.leaf_game(batch, row).map_err(search_error)?;
                crate::othello::Game(game).into_bound_py_any(py)
            }
            _ => unreachable!("an environment keeps its game"),
        }
    }

    /// Of `rows` rows, the spare ones get 0.
    pub fn keys<'py>(
        &mut self,
        py: Python<'py>,
        search: (Search<'_>, &Games),
        rows: usize,
    ) -> PyResult<Object<'py>> {
        let mut keys = Writable::<u64>::zeros(py, &[rows])?;
        let out = keys.slice()?;
        py.detach(|| match search {
            (Either::Go(search), Games::Go(batch)) => (0..search.games().len())
                .try_for_each(|row| self.0.key(search, batch, row).map(|key| out[row] = key)),
            (Either::Othello(search), Games::Othello(batch)) => (0..search.games().len())
                .try_for_each(|row| search.leaf_key(batch, row).map(|key| out[row] = key)),
            _ => unreachable!("an environment keeps its game"),
        })
        .map_err(search_error)?;
        Ok(keys.object())
    }
}
