//! Samples as the dictionary of arrays that Python gets.

use numpy::Element;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use rowbits::Channels;

use super::Target;
use crate::arguments::{Object, choices};
use crate::arrays::{PlaneArrays, Planes, Writable, array_of, observation};
use crate::recycled::Recycled;

/// How one game's samples are laid out for a network.
pub trait Format {
    type Sample;

    /// The planes, the height and the width.
    fn shape(&self) -> [usize; 3];

    fn channels(&self) -> Channels;

    fn features(&self) -> usize;

    fn target(sample: &Self::Sample) -> &Target;

    /// Fills the arrays, which have a row for each sample.
    fn write(&self, samples: &[&Self::Sample], arrays: Arrays<'_, '_>) -> PyResult<()>;

    /// Writes 1 on the mover's points and -1 on the opponent's, among zeros. Says whether the
    /// sample knows them.
    fn write_ownership(&self, sample: &Self::Sample, out: &mut [i8]) -> bool;
}

pub struct Arrays<'a, 'py> {
    pub py: Python<'py>,
    pub planes: &'a mut Planes<'py>,
    /// Whether the planes are bytes of eight elements.
    pub is_packed: bool,
    pub features: &'a mut [f32],
    pub legal: &'a mut [bool],
}

/// The keys that a batch has only on request.
#[derive(Clone, Copy, PartialEq)]
pub struct Extras {
    pub score: bool,
    pub ownership: bool,
    next_action: bool,
    to_move: bool,
    komi: bool,
    game: bool,
}

impl Extras {
    pub fn read(names: &Object<'_>) -> PyResult<Self> {
        let known = ["score", "ownership", "next_action", "to_move", "komi", "game"];
        let [score, ownership, next_action, to_move, komi, game] = choices("extras", names, known)?;
        Ok(Self { score, ownership, next_action, to_move, komi, game })
    }
}

/// It recycles the large arrays, so keep it from one batch to the next.
pub struct Writer {
    planes: PlaneArrays,
    is_packed: bool,
    masks: Recycled,
    extras: Extras,
}

impl Writer {
    /// `dtype` is NumPy's, or "bits".
    pub fn new(format: &impl Format, dtype: &Object<'_>, extras: Extras) -> PyResult<Self> {
        let (py, shape @ [_, height, width]) = (dtype.py(), format.shape());
        let is_packed = dtype.cast::<PyString>().is_ok_and(|name| name == "bits");
        let planes = match is_packed {
            true => PlaneArrays::of_bytes(py, [0, shape.iter().product::<usize>().div_ceil(8)]),
            false => PlaneArrays::new(py, Some(dtype), format.channels(), Some(0), shape)?,
        };
        let masks = Recycled::new(bool::get_dtype(py), vec![0, height * width + 1]);
        Ok(Self { planes, is_packed, masks, extras })
    }

    /// `format` is the one that it was made for.
    pub fn write<'py, F: Format>(
        &mut self,
        py: Python<'py>,
        format: &F,
        samples: &[&F::Sample],
    ) -> PyResult<Bound<'py, PyDict>> {
        let (count, batch, extras) = (samples.len(), PyDict::new(py), self.extras);
        self.planes.set_leading(count);
        self.masks.set_leading(count);
        let (obs, mut planes) = self.planes.unused(py)?;
        let mut features = Writable::zeros(py, &[count, format.features()])?;
        let mut legal = Writable::unused(py, &mut self.masks)?;
        let arrays = Arrays {
            py,
            planes: &mut planes,
            is_packed: self.is_packed,
            features: features.slice()?,
            legal: legal.slice()?,
        };
        format.write(samples, arrays)?;

        macro_rules! column {
            ($key:literal, |$target:ident| $value:expr) => {{
                let values = samples.iter().map(|sample| F::target(sample)).map(|$target| $value);
                batch.set_item(pyo3::intern!(py, $key), array_of(py, &[count], values)?)?;
            }};
        }
        let features = (format.features() > 0).then(|| features.object());
        batch.set_item("obs", observation(obs, features)?)?;
        column!("action", |target| i64::from(target.action));
        batch.set_item("action_mask", legal.object())?;
        column!("outcome", |target| f32::from(target.outcome.unwrap_or(0)));
        column!("has_outcome", |target| target.outcome.is_some());
        if extras.score {
            column!("score", |target| target.score.unwrap_or(0.0));
            column!("has_score", |target| target.score.is_some());
        }
        if extras.ownership {
            let [_, height, width] = format.shape();
            let mut owners = Writable::zeros(py, &[count, height, width])?;
            let rows = samples.iter().zip(owners.slice()?.chunks_mut(height * width));
            let are_known = rows.map(|(sample, out)| format.write_ownership(sample, out));
            let are_known = array_of(py, &[count], are_known)?;
            batch.set_item("ownership", owners.object())?;
            batch.set_item("has_ownership", are_known)?;
        }
        if extras.next_action {
            column!("next_action", |target| target.next_action.map_or(-1, i64::from));
        }
        if extras.to_move {
            column!("to_move", |target| u8::from(target.is_whites));
        }
        if extras.komi {
            column!("komi", |target| target.komi);
        }
        if extras.game {
            column!("game", |target| target.game);
        }
        Ok(batch)
    }
}
