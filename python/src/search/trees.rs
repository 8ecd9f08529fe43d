//! What `go.Search` and `othello.Search` call.

use std::iter::repeat;

use pyo3::prelude::*;
use rowbits::search::{Root, SearchError};
use rowbits::{go, othello};

use super::answers::{Logits, read_values, with_logits};
use super::leaves::Leaves;
use super::options::{Arguments, read_simulations};
use super::{Engine, exclusive, new_engine, search_error, with_engine};
use crate::arguments::{Object, within};
use crate::arrays::{Writable, array_of};
use crate::batch::Batch;
use crate::games::Games;

#[pyclass(module = "rowbits._native")]
pub struct Search {
    env: Py<Batch>,
    engine: Engine<go::Search, othello::Search>,
    leaves: Leaves,
    actions: usize,
    /// The rows of every batch, if they are fixed.
    fixed_rows: Option<usize>,
}

#[pymethods]
impl Search {
    #[new]
    fn new(
        env: &Bound<'_, Batch>,
        simulations: &Object<'_>,
        arguments: Arguments,
    ) -> PyResult<Self> {
        let shared = Batch::shared(env)?;
        let engine = new_engine!(Search, &shared.games, simulations, arguments);
        let most_rows = with_engine!(&engine, |search| search.most_rows());
        Ok(Self {
            env: env.clone().unbind(),
            engine,
            leaves: Leaves::new(env.py(), &shared, most_rows),
            actions: shared.games.actions(),
            fixed_rows: arguments.has_fixed_rows().then_some(most_rows),
        })
    }

    fn leaves<'py>(this: &Bound<'py, Self>) -> PyResult<Option<Object<'py>>> {
        let Self { env, engine, leaves, fixed_rows, .. } = &mut *exclusive(this)?;
        let games = &mut Batch::exclusive(env.bind(this.py()))?.games;
        leaves.write(this.py(), |outputs| {
            let rows = with_engine!(engine, games, |search, batch| search.leaves(batch, outputs))?;
            Ok(handed_out(rows, *fixed_rows))
        })
    }

    fn games<'py>(this: &Bound<'py, Self>) -> PyResult<Object<'py>> {
        let search = exclusive(this)?;
        let (games, rows) = (search.waiting().iter().map(|&game| game as i64), search.rows());
        array_of(this.py(), &[rows], games.chain(repeat(-1)).take(rows))
    }

    fn update(this: &Bound<'_, Self>, logits: &Object<'_>, values: &Object<'_>) -> PyResult<()> {
        let (py, search) = (this.py(), &mut *exclusive(this)?);
        let rows @ 1.. = search.rows() else { return Err(search_error(SearchError::NoLeaves)) };
        let logits = Logits::read(logits, [rows, search.actions])?;
        let (values, engine) = (read_values(values, rows)?, &mut search.engine);
        with_logits!(&logits, |logits| py
            .detach(|| with_engine!(engine, |search| search.update(logits, &values))))
        .map_err(search_error)
    }

    /// The actions, values, policies, visits and `q`.
    fn result<'py>(this: &Bound<'py, Self>) -> PyResult<[Object<'py>; 5]> {
        let (py, search) = (this.py(), &*exclusive(this)?);
        let games = &Batch::shared(search.env.bind(py))?.games;
        let shape @ [count, actions] = [games.len(), search.actions];
        let (mut action, mut value) =
            (Writable::zeros(py, &[count])?, Writable::zeros(py, &[count])?);
        let (mut policy, mut q) = (Writable::zeros(py, &shape)?, Writable::zeros(py, &shape)?);
        let mut visits = Writable::zeros(py, &shape)?;
        let arrays =
            [action.object(), value.object(), policy.object(), visits.object(), q.object()];
        let (action, value) = (action.slice()?, value.slice()?);
        let (policy, visits, q) = (policy.slice()?, visits.slice()?, q.slice()?);
        py.detach(|| {
            q.fill(f32::NAN);
            for (game, policy) in policy.chunks_mut(actions).enumerate() {
                let root = search.root(games, game)?;
                (action[game], value[game]) = (root.action() as i64, root.value() as f32);
                root.write_policy(policy).expect("a row has a number for each action");
                for candidate in root.candidates() {
                    let at = game * actions + candidate.action;
                    (visits[at], q[at]) = (candidate.visits as i32, candidate.q as f32);
                }
            }
            PyResult::Ok(())
        })?;
        Ok(arrays)
    }

    fn principal_variation(this: &Bound<'_, Self>, game: i64) -> PyResult<Vec<usize>> {
        Self::read(this, game, |root| root.principal_variation().collect())
    }

    fn table(this: &Bound<'_, Self>, game: i64, moves: i64) -> PyResult<String> {
        let moves = within("moves", moves, 0..=i32::MAX as usize)?;
        Self::read(this, game, |root| root.table(moves).to_string())
    }

    fn follow(this: &Bound<'_, Self>) -> PyResult<()> {
        let Self { env, engine, .. } = &mut *exclusive(this)?;
        let games = &Batch::shared(env.bind(this.py()))?.games;
        this.py().detach(|| with_engine!(engine, games, |search, batch| search.follow(batch)));
        Ok(())
    }

    fn clear(this: &Bound<'_, Self>) -> PyResult<()> {
        with_engine!(&mut exclusive(this)?.engine, |search| search.clear());
        Ok(())
    }

    fn set_simulations(this: &Bound<'_, Self>, simulations: &Object<'_>) -> PyResult<()> {
        let simulations = read_simulations(simulations)?;
        with_engine!(&mut exclusive(this)?.engine, |search| search.set_simulations(&simulations))
            .map_err(search_error)
    }
}

impl Search {
    /// The game of each leaf that waits.
    fn waiting(&self) -> &[usize] {
        with_engine!(&self.engine, |search| search.games())
    }

    fn rows(&self) -> usize {
        handed_out(self.waiting().len(), self.fixed_rows)
    }

    fn root(&self, games: &Games, game: usize) -> PyResult<Root<'_>> {
        with_engine!(&self.engine, games, |search, batch| search.root(batch, game))
            .map_err(search_error)
    }

    fn read<T>(this: &Bound<'_, Self>, game: i64, read: impl FnOnce(Root<'_>) -> T) -> PyResult<T> {
        let search = exclusive(this)?;
        let env = Batch::shared(search.env.bind(this.py()))?;
        search.root(&env.games, env.games.index(game)?).map(read)
    }
}

/// The rows of a batch with this many leaves.
fn handed_out(leaves: usize, fixed_rows: Option<usize>) -> usize {
    fixed_rows.filter(|_| leaves > 0).unwrap_or(leaves)
}
