//! Samples as the dictionary of arrays that Python gets.

use numpy::Element;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use rowbits::go::{Encoder, Size};
use rowbits::train::{Game, Options, Samples};
use rowbits::{Channels, Outputs};

use super::train_error;
use crate::arguments::{Object, choices};
use crate::arrays::{PlaneArrays, Planes, Writable, array_of, observation, with_elements};
use crate::recycled::Recycled;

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

/// What a batch looks like, apart from the type of its planes.
#[derive(Clone, Copy, PartialEq)]
pub struct Form {
    /// A Go network's board and input. Othello has only one.
    pub go: Option<(Size, Encoder)>,
    pub channels: Channels,
    pub extras: Extras,
}

impl Form {
    /// All but the encoder.
    pub const fn options<G>(self, batch_size: usize, symmetries: bool) -> Options<G> {
        let options =
            Options::new(batch_size).with_channels(self.channels).with_symmetries(symmetries);
        options.with_scores(self.extras.score || self.extras.ownership)
    }

    /// The planes, the height and the width.
    fn shape(self) -> [usize; 3] {
        self.go.map_or([3, 8, 8], |(size, encoder)| [encoder.planes(), size.height(), size.width()])
    }

    fn features(self) -> usize {
        self.go.map_or(0, |(_, encoder)| encoder.features())
    }
}

/// It recycles the large arrays, so keep it from one batch to the next.
pub struct Writer {
    pub form: Form,
    planes: PlaneArrays,
    /// Whether the planes are bytes of eight elements.
    is_packed: bool,
    masks: Recycled,
    policies: Recycled,
}

impl Writer {
    /// `dtype` is NumPy's, or "bits".
    pub fn new(form: Form, dtype: &Object<'_>) -> PyResult<Self> {
        let (py, shape @ [_, height, width]) = (dtype.py(), form.shape());
        let is_packed = dtype.cast::<PyString>().is_ok_and(|name| name == "bits");
        let planes = match is_packed {
            true => PlaneArrays::of_bytes(py, [0, shape.iter().product::<usize>().div_ceil(8)]),
            false => PlaneArrays::new(py, Some(dtype), form.channels, Some(0), shape)?,
        };
        let [masks, policies] = [bool::get_dtype(py), f32::get_dtype(py)]
            .map(|dtype| Recycled::new(dtype, vec![0, height * width + 1]));
        Ok(Self { form, planes, is_packed, masks, policies })
    }

    /// The samples have the form that it was made for.
    pub fn write<'py, G: Game>(
        &mut self,
        py: Python<'py>,
        samples: &Samples<'_, G>,
    ) -> PyResult<Bound<'py, PyDict>> {
        let (count, batch, extras) = (samples.len(), PyDict::new(py), self.form.extras);
        let (obs, legal) = self.inputs(py, samples)?;
        macro_rules! column {
            ($key:literal, |$target:ident| $value:expr) => {{
                let values = samples.targets().iter().map(|$target| $value);
                batch.set_item(intern!(py, $key), array_of(py, &[count], values)?)?;
            }};
        }
        batch.set_item("obs", obs)?;
        column!("action", |target| i64::from(target.action));
        batch.set_item("action_mask", legal)?;
        column!("outcome", |target| f32::from(target.outcome.unwrap_or(0)));
        column!("has_outcome", |target| target.outcome.is_some());
        if extras.score {
            column!("score", |target| target.score.unwrap_or(0.0));
            column!("has_score", |target| target.score.is_some());
        }
        if extras.ownership {
            let [_, height, width] = self.form.shape();
            let mut owners = Writable::zeros(py, &[count, height, width])?;
            samples.write_ownership(owners.slice()?).map_err(train_error)?;
            batch.set_item("ownership", owners.object())?;
            column!("has_ownership", |target| target.has_ownership);
        }
        if extras.next_action {
            column!("next_action", |target| target.next_action.map_or(-1, i64::from));
        }
        if extras.to_move {
            column!("to_move", |target| target.to_move as u8);
        }
        if extras.komi {
            column!("komi", |target| target.komi);
        }
        if extras.game {
            column!("game", |target| target.game);
        }
        // Only a buffer's samples have been searched.
        if samples.targets()[0].root_value.is_some() {
            self.policies.set_leading(count);
            let mut policy = Writable::unused(py, &mut self.policies)?;
            let out = policy.slice()?;
            py.detach(|| samples.write_policy(out)).map_err(train_error)?;
            batch.set_item("policy", policy.object())?;
            column!("root_value", |target| target.root_value.unwrap_or(0.0));
        }
        Ok(batch)
    }

    /// The observations and the masks.
    fn inputs<'py, G: Game>(
        &mut self,
        py: Python<'py>,
        samples: &Samples<'_, G>,
    ) -> PyResult<(Object<'py>, Object<'py>)> {
        self.planes.set_leading(samples.len());
        self.masks.set_leading(samples.len());
        let (obs, mut planes) = self.planes.unused(py)?;
        let mut features = Writable::zeros(py, &[samples.len(), self.form.features()])?;
        let mut legal = Writable::<bool>::unused(py, &mut self.masks)?;
        let outputs = Outputs::new().features(features.slice()?).legal(legal.slice()?);
        match &mut planes {
            Planes::U8(bytes) if self.is_packed => {
                let out = bytes.slice()?;
                py.detach(|| samples.write_bits(out, outputs))
            }
            planes => {
                with_elements!(planes, |out| py.detach(|| samples.write(outputs.planes(out))))
            }
        }
        .map_err(train_error)?;
        let features = (self.form.features() > 0).then(|| features.object());
        Ok((observation(obs, features)?, legal.object()))
    }
}
