//! What a step tells Python of the games that it has ended.

use numpy::PyArray1;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arguments::{Object, choices, value_error};
use crate::arrays::{PlaneArrays, Writable, array_of, observation};
use crate::games::Games;
use crate::memory::{collected, filled, with_room};

/// When a game that has ended starts again.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Autoreset {
    SameStep,
    NextStep,
    Disabled,
}

/// An environment's `autoreset` and `final`.
#[derive(Clone, Copy)]
pub struct Wishes {
    pub autoreset: Autoreset,
    game: bool,
    ownership: bool,
}

impl Wishes {
    pub fn read(autoreset: &str, parts: &Object<'_>) -> PyResult<Self> {
        let autoreset = match autoreset {
            "same_step" => Autoreset::SameStep,
            "next_step" => Autoreset::NextStep,
            "disabled" => Autoreset::Disabled,
            other => {
                let known = "same_step, next_step or disabled";
                return Err(value_error(format!("autoreset must be {known}, not {other:?}")));
            }
        };
        let [game, ownership] = choices("final", parts, ["game", "ownership"])?;
        Ok(Self { autoreset, game, ownership })
    }

    /// Whether an ended game must outlast the crate's step, if only to be read.
    pub fn need_late_restart(self) -> bool {
        self.autoreset != Autoreset::SameStep || self.game || self.ownership
    }
}

/// The buffers that a step writes for the games that end. Python gets copies of their rows.
pub struct Endings {
    pub wishes: Wishes,
    /// Only a restart in the same step hides the last observation.
    pub planes: Option<Py<PyAny>>,
    pub features: Vec<f32>,
    pub scores: Vec<f32>,
}

impl Endings {
    pub fn new(
        py: Python<'_>,
        wishes: Wishes,
        arrays: &PlaneArrays,
        count: usize,
        features: usize,
    ) -> PyResult<Self> {
        let is_hidden = wishes.autoreset == Autoreset::SameStep;
        Ok(Self {
            wishes,
            planes: is_hidden.then(|| arrays.allocate(py)).transpose()?.map(Bound::unbind),
            features: filled(0.0, count * features)?,
            scores: filled(0.0, count)?,
        })
    }

    /// The entries of `info` for a step that has ended the games marked in `ended`.
    pub fn report<'py>(
        &self,
        py: Python<'py>,
        games: &Games,
        ended: &[bool],
    ) -> PyResult<Bound<'py, PyDict>> {
        let (count, info, facts) = (ended.len(), PyDict::new(py), PyDict::new(py));
        let mut indices = with_room(count)?;
        indices.extend((0..count).filter(|&index| ended[index]));
        // As in Gymnasium, each entry comes with a mask of the games that have it.
        let add = |to: &Bound<'py, PyDict>, key: &str, value: Object<'py>| {
            to.set_item(key, value)?;
            to.set_item(format!("_{key}"), array_of(py, &[count], ended.iter().copied())?)
        };
        let objects = |of: &dyn Fn(usize, usize) -> PyResult<Object<'py>>| {
            let mut all = collected(ended.iter().map(|_| py.None()))?;
            for (row, &index) in indices.iter().enumerate() {
                all[index] = of(row, index)?.unbind();
            }
            PyResult::Ok(PyArray1::from_vec(py, all).into_any())
        };
        if let Some(planes) = &self.planes {
            let places =
                array_of(py, &[indices.len()], indices.iter().map(|&index| index as isize))?;
            let planes = planes.bind(py).call_method1(intern!(py, "take"), (places, 0))?;
            let each = self.features.len() / count;
            let last = |row, index: usize| {
                let features = self.features[index * each..][..each].iter().copied();
                let features = (each > 0).then(|| array_of(py, &[each], features));
                observation(planes.get_item(row)?, features.transpose()?)
            };
            add(&info, "final_obs", objects(&last)?)?;
        }
        add(&facts, "score", array_of(py, &[count], self.scores.iter().copied())?)?;
        if self.wishes.game {
            add(&facts, "game", objects(&|_, index| games.game(py, index))?)?;
        }
        if self.wishes.ownership {
            let [height, width] = games.board_shape();
            let mut owners = Writable::zeros(py, &[count, height, width])?;
            for &index in &indices {
                let out = &mut owners.slice()?[index * height * width..][..height * width];
                games.write_ownership(index, out)?;
            }
            add(&facts, "ownership", owners.object())?;
        }
        add(&info, "final_info", facts.into_any())?;
        Ok(info)
    }
}
