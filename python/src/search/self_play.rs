//! What `go.SelfPlay` and `othello.SelfPlay` call.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use rowbits::search::Episode;
use rowbits::{go, othello};

use super::answers::{Answers, Logits, update_engine, with_logits};
use super::leaf_games::LeafGames;
use super::leaves::Leaves;
use super::options::{Arguments, read_simulations};
use super::{Engine, exclusive, new_engine, search_error, with_engine};
use crate::arguments::Object;
use crate::arrays::{array_of, copied};
use crate::batch::Batch;
use crate::games::Games;

/// Policies and values.
type Rows<'py> = (Object<'py>, Object<'py>);

/// A game, its rows and its outcome.
type Finished<'py> = (Object<'py>, Rows<'py>, Option<i8>);

#[pyclass(module = "rowbits._native")]
pub struct SelfPlay {
    env: Py<Batch>,
    engine: Engine<go::SelfPlay, othello::SelfPlay>,
    leaves: Leaves,
    leaf_games: LeafGames,
    /// The games and the actions.
    shape: [usize; 2],
}

#[pymethods]
impl SelfPlay {
    #[new]
    fn new(
        env: &Bound<'_, Batch>,
        simulations: &Object<'_>,
        arguments: &Bound<'_, PyDict>,
    ) -> PyResult<Self> {
        let (shared, arguments) = (Batch::shared(env)?, Arguments(arguments));
        let engine = new_engine!(SelfPlay, &shared.games, simulations, arguments);
        let shape = [shared.games.len(), shared.games.actions()];
        let leaves = Leaves::new(env.py(), &shared, shape[0]);
        Ok(Self {
            env: env.clone().unbind(),
            engine,
            leaves,
            leaf_games: LeafGames::default(),
            shape,
        })
    }

    fn leaves<'py>(this: &Bound<'py, Self>, planes: bool) -> PyResult<Object<'py>> {
        let Self { env, engine, leaves, shape: [rows, _], .. } = &mut *exclusive(this)?;
        let games = &mut Batch::exclusive(env.bind(this.py()))?.games;
        leaves.write(this.py(), planes, |outputs, clock| {
            with_engine!(engine, games, |play, batch| play
                .leaves_until(batch, outputs, || clock.is_up()))
            .map(|()| *rows)
        })
    }

    fn leaf<'py>(this: &Bound<'py, Self>, row: i64) -> PyResult<Object<'py>> {
        let Self { env, engine, leaf_games, .. } = &mut *exclusive(this)?;
        let games = &Batch::shared(env.bind(this.py()))?.games;
        leaf_games.game(this.py(), (search_of(engine), games), row)
    }

    fn keys<'py>(this: &Bound<'py, Self>) -> PyResult<Object<'py>> {
        let Self { env, engine, leaf_games, .. } = &mut *exclusive(this)?;
        let rows = with_engine!(&*engine, |play| play.search().games().len());
        let games = &Batch::shared(env.bind(this.py()))?.games;
        leaf_games.keys(this.py(), (search_of(engine), games), rows)
    }

    fn update<'py>(
        this: &Bound<'py, Self>,
        logits: &Object<'py>,
        values: &Object<'py>,
        scores: Option<&Object<'py>>,
    ) -> PyResult<()> {
        let Self { engine, shape, .. } = &mut *exclusive(this)?;
        let answers = Answers::read((logits, values, scores), *shape)?;
        update_engine!(this.py(), engine, answers)
    }

    /// One of the games that have ended, if any is left.
    fn next_finished<'py>(this: &Bound<'py, Self>) -> PyResult<Option<Finished<'py>>> {
        let (py, Self { engine, shape: [_, actions], .. }) = (this.py(), &mut *exclusive(this)?);
        match engine {
            Engine::Go(play) => play.finished().next().map(|episode| {
                finished(py, episode, *actions, |game| {
                    crate::go::Game::from(game).into_bound_py_any(py)
                })
            }),
            Engine::Othello(play) => play.finished().next().map(|episode| {
                finished(py, episode, *actions, |(start, moves)| {
                    crate::othello::Game::of_moves(start, moves.into_iter())?.into_bound_py_any(py)
                })
            }),
        }
        .transpose()
    }

    fn rows<'py>(this: &Bound<'py, Self>, game: usize) -> PyResult<Rows<'py>> {
        let Self { env, engine, shape: [_, actions], .. } = &*exclusive(this)?;
        let games = &Batch::shared(env.bind(this.py()))?.games;
        let rows = with_engine!(engine, games, |play, batch| play.rows(batch, game));
        arrays(this.py(), rows.map_err(search_error)?, *actions)
    }

    fn set_rows(
        this: &Bound<'_, Self>,
        game: usize,
        policy: &Object<'_>,
        values: &Object<'_>,
    ) -> PyResult<()> {
        let (policy, values) = (copied(policy)?, copied(values)?);
        let Self { env, engine, .. } = &mut *exclusive(this)?;
        let games = &Batch::shared(env.bind(this.py()))?.games;
        with_engine!(engine, games, |play, batch| play.set_rows(batch, game, policy, values))
            .map_err(search_error)
    }

    fn clear(this: &Bound<'_, Self>) -> PyResult<()> {
        with_engine!(&mut exclusive(this)?.engine, |play| play.clear());
        Ok(())
    }

    fn set_simulations(this: &Bound<'_, Self>, simulations: &Object<'_>) -> PyResult<()> {
        let simulations = read_simulations(simulations)?;
        with_engine!(&mut exclusive(this)?.engine, |play| play.set_simulations(&simulations))
            .map_err(search_error)
    }
}

const fn search_of(
    engine: &Engine<go::SelfPlay, othello::SelfPlay>,
) -> Engine<&go::Search, &othello::Search> {
    match engine {
        Engine::Go(play) => Engine::Go(play.search()),
        Engine::Othello(play) => Engine::Othello(play.search()),
    }
}

fn finished<'py, Record>(
    py: Python<'py>,
    episode: Episode<Record>,
    actions: usize,
    game: impl FnOnce(Record) -> PyResult<Object<'py>>,
) -> PyResult<Finished<'py>> {
    let rows = arrays(py, (&episode.policy, &episode.values), actions)?;
    Ok((game(episode.game)?, rows, episode.outcome.for_black()))
}

fn arrays<'py>(
    py: Python<'py>,
    (policy, values): (&[f32], &[f32]),
    actions: usize,
) -> PyResult<Rows<'py>> {
    let policy = array_of(py, &[values.len(), actions], policy.iter().copied())?;
    Ok((policy, array_of(py, &[values.len()], values.iter().copied())?))
}
