//! An environment's steps, as Gymnasium's vector API returns them.

use std::iter::repeat_n;
use std::ops::Range;

use numpy::Element;
use pyo3::exceptions::{PyMemoryError, PyRuntimeError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use rowbits::go::{Encoder, Position};
use rowbits::search::Threads;
use rowbits::{Outputs, go, othello};

use crate::arguments::{Object, integers, parse, type_error, value_error, within};
use crate::arrays::{
    Column, PlaneArrays, Planes, Writable, array_of, check_apart, observation, with_elements,
};
use crate::endings::{Autoreset, Endings, Wishes};
use crate::games::Games;
use crate::go::{read_rules, read_size};
use crate::memory::{collected, filled};
use crate::recycled::Recycled;

/// Not every allocation can report a failure, so a mistyped number must be refused first.
const MOST_GO_GAMES: usize = 1 << 16;
const MOST_OTHELLO_GAMES: usize = 1 << 20;
pub const MOST_THREADS: usize = 256;

/// The keys of `out`. A reset takes the first three.
const KEYS: [&str; 6] = ["obs", "action_mask", "to_move", "reward", "terminated", "truncated"];

#[pyclass(module = "rowbits._native")]
pub struct Batch {
    pub games: Games,
    threads: Threads,
    pub arrays: PlaneArrays,
    pub features: usize,
    masks: Recycled,
    endings: Endings,
}

/// The arrays for the games as they stand.
struct State<'py> {
    obs: Object<'py>,
    planes: Planes<'py>,
    features: Option<Writable<'py, f32>>,
    legal: Writable<'py, bool>,
    to_move: Column<'py, u8>,
}

type Given<'a, 'py> = Option<&'a Bound<'py, PyDict>>;

#[pymethods]
impl Batch {
    #[staticmethod]
    #[expect(clippy::too_many_arguments, reason = "they are those of the Python class")]
    fn go(
        num_envs: i64,
        size: &Object<'_>,
        rules: &Object<'_>,
        encoder: &str,
        dtype: &Object<'_>,
        channels: &str,
        threads: i64,
        move_limit: Option<i64>,
        autoreset: &str,
        r#final: &Object<'_>,
    ) -> PyResult<Self> {
        let wishes = Wishes::read(autoreset, r#final)?;
        let (py, count) = (dtype.py(), within("num_envs", num_envs, 1..=MOST_GO_GAMES)?);
        let (size, rules) = (read_size(size)?, read_rules(rules)?);
        let (encoder, channels) =
            (parse::<Encoder>("encoder", encoder)?, parse("channels", channels)?);
        let shape = [encoder.planes(), size.height(), size.width()];
        let arrays = PlaneArrays::new(py, Some(dtype), channels, Some(count), shape)?;
        let batch =
            py.detach(|| go::Batch::try_new(count, Position::new(size), rules, encoder, channels));
        let mut batch =
            batch.map_err(|_| memory_error(count))?.with_late_restart(wishes.need_late_restart());
        if let Some(limit) = move_limit {
            batch = batch.with_move_limit(within("move_limit", limit, 1..=i32::MAX as usize)?);
        }
        Self::new(py, Games::Go(batch.into()), threads, arrays, encoder.features(), wishes)
    }

    #[staticmethod]
    fn othello(
        num_envs: i64,
        dtype: &Object<'_>,
        channels: &str,
        threads: i64,
        autoreset: &str,
        r#final: &Object<'_>,
    ) -> PyResult<Self> {
        let wishes = Wishes::read(autoreset, r#final)?;
        let (py, count) = (dtype.py(), within("num_envs", num_envs, 1..=MOST_OTHELLO_GAMES)?);
        let channels = parse("channels", channels)?;
        let arrays = PlaneArrays::new(py, Some(dtype), channels, Some(count), [3, 8, 8])?;
        let batch = othello::Batch::try_new(count, channels).map_err(|_| memory_error(count))?;
        Self::new(
            py,
            Games::Othello(batch.with_late_restart(wishes.need_late_restart())),
            threads,
            arrays,
            0,
            wishes,
        )
    }

    fn observe<'py>(
        this: &Bound<'py, Self>,
        restart: Option<&Object<'py>>,
        out: Given<'_, 'py>,
    ) -> PyResult<(Object<'py>, Bound<'py, PyDict>)> {
        check_keys("out", out, &KEYS[..3])?;
        let restart = restart.map_or(Ok(Vec::new()), |games| integers("restart", games))?;
        let (py, batch) = (this.py(), &mut *Self::exclusive(this)?);
        let mut state = batch.state(py, out)?;
        check_apart(state.addresses())?;
        let count = batch.games.len();
        let (games, outputs) = (&mut batch.games, state.outputs(0..count, count)?);
        py.detach(|| {
            restart.into_iter().try_for_each(|index| games.reset(games.index(index)?))?;
            games.observe(outputs)
        })?;
        Ok((state.obs.clone(), batch.info(&state)?))
    }

    fn step<'py>(
        this: &Bound<'py, Self>,
        actions: &Object<'py>,
        out: Given<'_, 'py>,
    ) -> PyResult<Bound<'py, PyTuple>> {
        Self::exclusive(this)?.play(actions, out)
    }

    fn game<'py>(this: &Bound<'py, Self>, index: i64) -> PyResult<Object<'py>> {
        let games = &Self::shared(this)?.games;
        games.game(this.py(), games.index(index)?)
    }

    fn ended(this: &Bound<'_, Self>) -> PyResult<Vec<usize>> {
        Ok(Self::shared(this)?.games.ended().collect())
    }

    fn set_game(this: &Bound<'_, Self>, index: i64, game: &Object<'_>) -> PyResult<()> {
        Self::exclusive(this)?.games.set_game(index, game)
    }

    fn set_ended_game(this: &Bound<'_, Self>, index: i64, game: &crate::go::Game) -> PyResult<()> {
        Self::exclusive(this)?.games.set_ended_game(index, &game.game)
    }

    fn copy(
        this: &Bound<'_, Self>,
        targets: &Object<'_>,
        sources: &Object<'_>,
        source: Option<&Bound<'_, Self>>,
    ) -> PyResult<()> {
        let (targets, sources) = (integers("targets", targets)?, integers("sources", sources)?);
        let source = source.filter(|source| !source.is(this)).map(Self::shared).transpose()?;
        let source = source.as_ref().map(|source| &source.games);
        let games = &mut Self::exclusive(this)?.games;
        this.py().detach(|| games.copy(&targets, &sources, source))
    }
}

impl Batch {
    /// Calls give up the GIL, so another thread's may be under way.
    pub fn exclusive<'py>(this: &Bound<'py, Self>) -> PyResult<PyRefMut<'py, Self>> {
        this.try_borrow_mut().map_err(|_| in_use())
    }

    pub fn shared<'py>(this: &Bound<'py, Self>) -> PyResult<PyRef<'py, Self>> {
        this.try_borrow().map_err(|_| in_use())
    }

    fn play<'py>(
        &mut self,
        actions: &Object<'py>,
        out: Given<'_, 'py>,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let (py, count) = (actions.py(), self.games.len());
        let actions = integers("actions", actions)?;
        check_keys("out", out, &KEYS)?;
        let wishes = self.endings.wishes;
        if wishes.autoreset == Autoreset::Disabled
            && let Some(index) = self.games.ended().next()
        {
            return Err(value_error(format!(
                "game {index} has ended, and autoreset is disabled: reset it first"
            )));
        }
        self.threads.start().map_err(|_| PyRuntimeError::new_err("the system refused a thread"))?;
        let mut state = self.state(py, out)?;
        let mut reward = column::<f32>(out, "reward", count)?;
        let mut terminated = column::<bool>(out, "terminated", count)?;
        let mut truncated = column::<bool>(out, "truncated", count)?;
        let columns = [reward.addresses(), terminated.addresses(), truncated.addresses()];
        check_apart(state.addresses().into_iter().chain(KEYS[3..].iter().copied().zip(columns)))?;
        let Endings { planes, features, scores, .. } = &mut self.endings;
        let last = planes.as_ref().map(|planes| self.arrays.of("final_obs", planes.bind(py)));
        let mut last = last.transpose()?;

        let mut outputs = state.outputs(0..count, count)?.rewards(reward.slice()?).scores(scores);
        outputs = outputs.terminated(terminated.slice()?).truncated(truncated.slice()?);
        if let Some(last) = &mut last {
            outputs =
                with_elements!(last, |out| outputs.final_planes(out)).final_features(features);
        }
        py.detach(|| self.games.step(&actions, outputs, &self.threads))?;

        let flags = terminated.slice()?.iter().zip(truncated.slice()?.iter());
        let ended = collected(flags.map(|(terminated, truncated)| terminated | truncated))?;
        let report = ended.contains(&true).then(|| self.endings.report(py, &self.games, &ended));
        if wishes.autoreset == Autoreset::SameStep && wishes.need_late_restart() {
            // They were left standing only for that report.
            for index in (0..count).filter(|&index| ended[index]) {
                self.games.reset(index)?;
                self.games.observe_one(index, state.outputs(index..index + 1, count)?)?;
            }
        }
        let info = self.info(&state)?;
        if let Some(report) = report {
            info.update(report?.as_mapping())?;
        }
        let [reward, terminated, truncated] =
            [reward.finish(py)?, terminated.finish(py)?, truncated.finish(py)?];
        (&state.obs, reward, terminated, truncated, info).into_pyobject(py)
    }

    fn new(
        py: Python<'_>,
        games: Games,
        threads: i64,
        arrays: PlaneArrays,
        features: usize,
        wishes: Wishes,
    ) -> PyResult<Self> {
        let actions = games.actions();
        Ok(Self {
            threads: Threads::new(within("threads", threads, 1..=MOST_THREADS)?),
            endings: Endings::new(py, wishes, &arrays, games.len(), features)?,
            masks: Recycled::new(bool::get_dtype(py), vec![games.len(), actions]),
            games,
            arrays,
            features,
        })
    }

    fn state<'py>(&mut self, py: Python<'py>, out: Given<'_, 'py>) -> PyResult<State<'py>> {
        let (count, mut planes, mut features) = (self.games.len(), item(out, "obs")?, None);
        if self.features > 0 {
            let parts = planes.as_ref().map(|obs| {
                obs.cast::<PyDict>().map_err(|_| type_error("this encoder's obs", "a dict", obs))
            });
            let parts = parts.transpose()?;
            check_keys("obs", parts, &["planes", "features"])?;
            let shape = [count, self.features];
            features = Some(match item(parts, "features")? {
                Some(array) => Writable::of("features", &array, &shape)?,
                None => Writable::zeros(py, &shape)?,
            });
            planes = item(parts, "planes")?;
        }
        let (array, planes) = match planes {
            Some(array) => (array.clone(), self.arrays.of("obs", &array)?),
            None => self.arrays.unused(py)?,
        };
        Ok(State {
            obs: observation(array, features.as_ref().map(Writable::object))?,
            planes,
            features,
            legal: match item(out, "action_mask")? {
                Some(array) => Writable::of("action_mask", &array, self.masks.shape())?,
                None => Writable::unused(py, &mut self.masks)?,
            },
            to_move: column(out, "to_move", count)?,
        })
    }

    fn info<'py>(&self, state: &State<'py>) -> PyResult<Bound<'py, PyDict>> {
        let py = state.obs.py();
        let (info, count) = (PyDict::new(py), self.games.len());
        // Gymnasium's mask for an entry that every game has.
        let everywhere = || array_of(py, &[count], repeat_n(true, count));
        info.set_item(intern!(py, "action_mask"), state.legal.object())?;
        info.set_item(intern!(py, "_action_mask"), everywhere()?)?;
        info.set_item(intern!(py, "to_move"), state.to_move.finish(py)?)?;
        info.set_item(intern!(py, "_to_move"), everywhere()?)?;
        Ok(info)
    }
}

impl State<'_> {
    fn addresses(&self) -> [(&'static str, Range<usize>); 4] {
        [
            ("obs", self.planes.addresses()),
            ("features", self.features.as_ref().map_or(0..0, Writable::addresses)),
            ("action_mask", self.legal.addresses()),
            ("to_move", self.to_move.addresses()),
        ]
    }

    /// The rows of some of the `count` games.
    fn outputs(&mut self, games: Range<usize>, count: usize) -> PyResult<Outputs<'_>> {
        fn rows<'a, T>(all: &'a mut [T], games: &Range<usize>, count: usize) -> &'a mut [T] {
            let each = all.len() / count;
            &mut all[games.start * each..games.end * each]
        }
        let outputs = Outputs::new()
            .legal(rows(self.legal.slice()?, &games, count))
            .white_to_move(rows(self.to_move.slice()?, &games, count));
        let outputs =
            with_elements!(&mut self.planes, |out| outputs.planes(rows(out, &games, count)));
        Ok(match &mut self.features {
            Some(features) => outputs.features(rows(features.slice()?, &games, count)),
            None => outputs,
        })
    }
}

fn in_use() -> PyErr {
    PyRuntimeError::new_err(
        "the environment is in use by another call: give each thread its own, or hold a lock",
    )
}

fn memory_error(games: usize) -> PyErr {
    PyMemoryError::new_err(format!("there is not enough memory for {games} games"))
}

fn item<'py>(given: Given<'_, 'py>, key: &str) -> PyResult<Option<Object<'py>>> {
    given.map_or(Ok(None), |given| given.get_item(key))
}

fn column<'py, T: Element + Default + Clone>(
    given: Given<'_, 'py>,
    key: &str,
    count: usize,
) -> PyResult<Column<'py, T>> {
    match item(given, key)? {
        Some(array) => Writable::of(key, &array, &[count]).map(Column::Given),
        None => Ok(Column::New(filled(T::default(), count)?)),
    }
}

fn check_keys(name: &str, given: Given<'_, '_>, known: &[&str]) -> PyResult<()> {
    for key in given.into_iter().flat_map(|given| given.keys()) {
        if !key.extract::<&str>().is_ok_and(|key| known.contains(&key)) {
            return Err(value_error(format!("{name} takes {}, not {key:?}", known.join(", "))));
        }
    }
    Ok(())
}
