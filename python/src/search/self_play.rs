//! What `go.SelfPlay` and `othello.SelfPlay` call.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};
use rowbits::search::{self, Games as Searched};
use rowbits::{go, othello};

use super::answers::{Answers, Logits, update_engine, with_logits};
use super::leaf_games::LeafGames;
use super::leaves::Leaves;
use super::options::{Arguments, read_simulations};
use super::{exclusive, new_engine, search_error};
use crate::arguments::Object;
use crate::arrays::{array_of, copied};
use crate::batch::Batch;
use crate::either::{Either, either};
use crate::games::Games;
use crate::train::{Parts, WholeGame};

/// Policies, values and which rows are trained.
type Rows<'py> = (Object<'py>, Object<'py>, Object<'py>);

#[pyclass(module = "rowbits._native")]
pub struct SelfPlay {
    env: Py<Batch>,
    engine: Either<go::SelfPlay, othello::SelfPlay>,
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
        let engine =
            match (new_engine!(SelfPlay, &shared.games, simulations, arguments), &shared.games) {
                (Either::Go(play), Games::Go(batch)) => {
                    Either::Go(with_own_options(play, batch, &arguments)?)
                }
                (Either::Othello(play), Games::Othello(batch)) => {
                    Either::Othello(with_own_options(play, batch, &arguments)?)
                }
                _ => unreachable!("it was made for these games"),
            };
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
            either!(engine, games, |play, batch| play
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
        let rows = either!(&*engine, |play| play.search().games().len());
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

    /// Appends the games that have ended to a list that the caller holds. As a result they could be lost, since
    /// Ctrl-C may come between a call and the use of its result.
    fn collect(this: &Bound<'_, Self>, episodes: &Bound<'_, PyList>) -> PyResult<()> {
        either!(&mut exclusive(this)?.engine, |play| {
            play.finished().try_for_each(|episode| episodes.append(Parts::of(this.py(), episode)?))
        })
    }

    fn rows<'py>(this: &Bound<'py, Self>, game: usize) -> PyResult<Rows<'py>> {
        let Self { env, engine, shape: [_, actions], .. } = &*exclusive(this)?;
        let games = &Batch::shared(env.bind(this.py()))?.games;
        let rows = either!(engine, games, |play, batch| {
            play.rows(batch, game).and_then(|rows| Ok((rows, play.trained_rows(batch, game)?)))
        });
        let (py, ((policy, values), trained)) = (this.py(), rows.map_err(search_error)?);
        Ok((
            array_of(py, &[values.len(), *actions], policy.iter().copied())?,
            array_of(py, &[values.len()], values.iter().copied())?,
            array_of(py, &[values.len()], trained.iter().copied())?,
        ))
    }

    fn resignations(this: &Bound<'_, Self>) -> PyResult<[u64; 3]> {
        let counts = either!(&exclusive(this)?.engine, |play| play.resignations());
        Ok([counts.resigned, counts.played_out, counts.went_on_to_win])
    }

    fn set_rows(
        this: &Bound<'_, Self>,
        game: usize,
        policy: &Object<'_>,
        values: &Object<'_>,
        trained: &Object<'_>,
    ) -> PyResult<()> {
        let (policy, values, trained) = (copied(policy)?, copied(values)?, copied(trained)?);
        let Self { env, engine, .. } = &mut *exclusive(this)?;
        let games = &Batch::shared(env.bind(this.py()))?.games;
        either!(engine, games, |play, batch| {
            play.set_rows(batch, game, policy, values)
                .and_then(|()| play.set_trained_rows(batch, game, &trained))
        })
        .map_err(search_error)
    }

    fn reseed(this: &Bound<'_, Self>, seed: u64) -> PyResult<()> {
        either!(&mut exclusive(this)?.engine, |play| play.reseed(seed));
        Ok(())
    }

    fn clear(this: &Bound<'_, Self>) -> PyResult<()> {
        either!(&mut exclusive(this)?.engine, |play| play.clear());
        Ok(())
    }

    fn set_simulations(this: &Bound<'_, Self>, simulations: &Object<'_>) -> PyResult<()> {
        let simulations = read_simulations(simulations)?;
        either!(&mut exclusive(this)?.engine, |play| play.set_simulations(&simulations))
            .map_err(search_error)
    }
}

const fn search_of(
    engine: &Either<go::SelfPlay, othello::SelfPlay>,
) -> Either<&go::Search, &othello::Search> {
    match engine {
        Either::Go(play) => Either::Go(play.search()),
        Either::Othello(play) => Either::Othello(play.search()),
    }
}

/// Applies the options that a search has not.
fn with_own_options<B: Searched<Record: WholeGame>>(
    mut play: search::SelfPlay<B>,
    batch: &B,
    arguments: &Arguments<'_, '_>,
) -> PyResult<search::SelfPlay<B>> {
    let share = |name| arguments.get(name, "a number").map(|share| share.unwrap_or(f64::NAN));
    if let Some(threshold) = arguments.get("resign", "a number or None")? {
        play = play.with_resign(threshold, share("play_out_share")?).map_err(search_error)?;
    }
    if let Some(simulations) = arguments.count("fast_simulations")? {
        play = play
            .with_fast_simulations(simulations as u32, share("full_share")?)
            .map_err(search_error)?;
    }
    if let Some(starts) = arguments.get::<Vec<Object<'_>>>("starts", "a list of games")? {
        let starts = starts.iter().map(WholeGame::read).collect::<PyResult<Vec<_>>>()?;
        play = play.with_starts(batch, &starts).map_err(search_error)?;
    }
    Ok(play)
}
