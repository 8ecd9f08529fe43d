//! What `go.Search` and `othello.Search` call.

use std::iter::repeat;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use rowbits::search::{Root, SearchError};
use rowbits::{go, othello};

use super::answers::{Answers, Logits, update_engine, with_logits};
use super::leaf_games::LeafGames;
use super::leaves::Leaves;
use super::options::{Arguments, count, read_simulations};
use super::{exclusive, new_engine, search_error};
use crate::arguments::{Object, within};
use crate::arrays::{Writable, array_of};
use crate::batch::Batch;
use crate::either::{Either, either};
use crate::games::Games;

#[pyclass(module = "rowbits._native")]
pub struct Search {
    env: Py<Batch>,
    engine: Either<go::Search, othello::Search>,
    leaves: Leaves,
    leaf_games: LeafGames,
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
        arguments: &Bound<'_, PyDict>,
    ) -> PyResult<Self> {
        let (shared, arguments) = (Batch::shared(env)?, Arguments(arguments));
        let engine = new_engine!(Search, &shared.games, simulations, arguments);
        let most_rows = either!(&engine, |search| search.most_rows());
        Ok(Self {
            env: env.clone().unbind(),
            engine,
            leaves: Leaves::new(env.py(), &shared, most_rows),
            leaf_games: LeafGames::default(),
            actions: shared.games.actions(),
            fixed_rows: arguments.has_fixed_rows()?.then_some(most_rows),
        })
    }

    fn leaves<'py>(this: &Bound<'py, Self>, planes: bool) -> PyResult<Object<'py>> {
        let Self { env, engine, leaves, fixed_rows, .. } = &mut *exclusive(this)?;
        let games = &mut Batch::exclusive(env.bind(this.py()))?.games;
        leaves.write(this.py(), planes, |outputs, clock| {
            let rows = either!(engine, games, |search, batch| search.leaves_until(
                batch,
                outputs,
                || clock.is_up()
            ))?;
            Ok(handed_out(rows, *fixed_rows))
        })
    }

    fn games<'py>(this: &Bound<'py, Self>) -> PyResult<Object<'py>> {
        let search = exclusive(this)?;
        let (games, rows) = (search.waiting().iter().map(|&game| game as i64), search.rows());
        array_of(this.py(), &[rows], games.chain(repeat(-1)).take(rows))
    }

    fn leaf<'py>(this: &Bound<'py, Self>, row: i64) -> PyResult<Object<'py>> {
        let Self { env, engine, leaf_games, .. } = &mut *exclusive(this)?;
        let games = &Batch::shared(env.bind(this.py()))?.games;
        leaf_games.game(this.py(), (engine.as_ref(), games), row)
    }

    fn keys<'py>(this: &Bound<'py, Self>) -> PyResult<Object<'py>> {
        let search = &mut *exclusive(this)?;
        let (rows, Self { env, engine, leaf_games, .. }) = (search.rows(), search);
        let games = &Batch::shared(env.bind(this.py()))?.games;
        leaf_games.keys(this.py(), (engine.as_ref(), games), rows)
    }

    fn update<'py>(
        this: &Bound<'py, Self>,
        logits: &Object<'py>,
        values: &Object<'py>,
        scores: Option<&Object<'py>>,
    ) -> PyResult<()> {
        let search = &mut *exclusive(this)?;
        let rows @ 1.. = search.rows() else { return Err(search_error(SearchError::NoLeaves)) };
        let answers = Answers::read((logits, values, scores), [rows, search.actions])?;
        let engine = &mut search.engine;
        update_engine!(this.py(), engine, answers)
    }

    /// The fields of a `SearchResult`.
    fn result<'py>(this: &Bound<'py, Self>) -> PyResult<[Object<'py>; 9]> {
        Self::follow(this)?;
        let (py, search) = (this.py(), &*exclusive(this)?);
        let games = &Batch::shared(search.env.bind(py))?.games;
        let shape @ [count, actions] = [games.len(), search.actions];
        let (mut action, mut proved) =
            (Writable::zeros(py, &[count])?, Writable::zeros(py, &[count])?);
        let (mut value, mut score) =
            (Writable::zeros(py, &[count])?, Writable::zeros(py, &[count])?);
        let (mut policy, mut priors) = (Writable::zeros(py, &shape)?, Writable::zeros(py, &shape)?);
        let (mut q, mut scores) = (Writable::zeros(py, &shape)?, Writable::zeros(py, &shape)?);
        let mut visits = Writable::zeros(py, &shape)?;
        let arrays = [
            action.object(),
            value.object(),
            policy.object(),
            visits.object(),
            q.object(),
            score.object(),
            scores.object(),
            priors.object(),
            proved.object(),
        ];
        let (action, value, score) = (action.slice()?, value.slice()?, score.slice()?);
        let (policy, visits, q) = (policy.slice()?, visits.slice()?, q.slice()?);
        let (scores, priors, proved) = (scores.slice()?, priors.slice()?, proved.slice()?);
        let or_nan = |score: Option<f64>| score.map_or(f32::NAN, |score| score as f32);
        py.detach(|| {
            q.fill(f32::NAN);
            scores.fill(f32::NAN);
            for (game, policy) in policy.chunks_mut(actions).enumerate() {
                let root = search.root(games, game)?;
                (action[game], value[game]) = (root.action() as i64, root.value() as f32);
                (score[game], proved[game]) = (or_nan(root.score()), root.is_proved());
                root.write_policy(policy).expect("a row has a number for each action");
                priors[game * actions..][..actions].copy_from_slice(root.priors());
                for candidate in root.candidates() {
                    let at = game * actions + candidate.action;
                    (visits[at], q[at]) = (candidate.visits as i32, candidate.q as f32);
                    scores[at] = or_nan(candidate.score);
                }
            }
            PyResult::Ok(())
        })?;
        Ok(arrays)
    }

    fn request_visits(this: &Bound<'_, Self>, game: i64, action: i64, visits: i64) -> PyResult<()> {
        let Self { env, engine, actions, .. } = &mut *exclusive(this)?;
        let games = &Batch::shared(env.bind(this.py()))?.games;
        let (game, action) = (games.index(game)?, within("action", action, 0..=*actions - 1)?);
        let visits = count("visits", visits)? as u32;
        either!(engine, games, |search, batch| search.request_visits(batch, game, action, visits))
            .map_err(search_error)
    }

    fn variation(this: &Bound<'_, Self>, game: i64, action: i64) -> PyResult<Vec<usize>> {
        let action = within("action", action, 0..=exclusive(this)?.actions - 1)?;
        Self::read(this, game, |root| root.variation(action).collect())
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
        this.py().detach(|| either!(engine, games, |search, batch| search.follow(batch)));
        Ok(())
    }

    fn clear(this: &Bound<'_, Self>) -> PyResult<()> {
        either!(&mut exclusive(this)?.engine, |search| search.clear());
        Ok(())
    }

    fn set_simulations(this: &Bound<'_, Self>, simulations: &Object<'_>) -> PyResult<()> {
        let simulations = read_simulations(simulations)?;
        either!(&mut exclusive(this)?.engine, |search| search.set_simulations(&simulations))
            .map_err(search_error)
    }
}

impl Search {
    /// The game of each leaf that waits.
    fn waiting(&self) -> &[usize] {
        either!(&self.engine, |search| search.games())
    }

    fn rows(&self) -> usize {
        handed_out(self.waiting().len(), self.fixed_rows)
    }

    fn root(&self, games: &Games, game: usize) -> PyResult<Root<'_>> {
        either!(&self.engine, games, |search, batch| search.root(batch, game)).map_err(search_error)
    }

    fn read<T>(this: &Bound<'_, Self>, game: i64, read: impl FnOnce(Root<'_>) -> T) -> PyResult<T> {
        Self::follow(this)?;
        let search = exclusive(this)?;
        let env = Batch::shared(search.env.bind(this.py()))?;
        search.root(&env.games, env.games.index(game)?).map(read)
    }
}

/// The rows of a batch with this many leaves.
fn handed_out(leaves: usize, fixed_rows: Option<usize>) -> usize {
    fixed_rows.filter(|_| leaves > 0).unwrap_or(leaves)
}
