//! Records in, batches of training samples out.

use std::mem;

use fastrand::Rng;
use numpy::Element;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use rowbits::Symmetry;
use rowbits::go::{Encoder, Layout};

use crate::arguments::{Object, parse, within};
use crate::arrays::{PlaneArrays, Planes, Writable, array_of, observation};
use crate::reader::{Either, Record};
use crate::recycled::Recycled;
use crate::{go, othello};

const MOST_IN_A_BATCH: usize = 1 << 18;
const MOST_IN_THE_BUFFER: usize = 1 << 22;
/// The samples that are made between two looks for Ctrl-C.
const STRETCH: usize = 2048;

/// What a network should learn from a sample.
#[derive(Clone, Copy, Default)]
pub struct Target {
    pub action: usize,
    /// 1, 0 or -1 for the player to move, if the record tells.
    pub outcome: Option<i8>,
}

/// One game's way from records to samples.
pub trait Source: Send + Sync {
    /// Begins a game, once [`advance`](Self::advance) has finished the one before.
    fn begin(&mut self, record: &Either, notes: &mut Vec<String>) -> PyResult<()>;

    /// Makes the game's next sample, if there is one. It is seen under `pick` of those symmetries
    /// that it allows.
    fn advance(&mut self, pick: &mut Picker<'_>, notes: &mut Vec<String>) -> bool;

    fn waiting(&self) -> usize;

    /// Makes room for `count` more samples.
    fn reserve(&mut self, count: usize) -> PyResult<()>;

    /// Takes out as many samples as the arrays hold.
    fn write(&mut self, random: Option<&mut Rng>, arrays: Arrays<'_, '_>) -> PyResult<Vec<Target>>;
}

pub type Picker<'a> = dyn FnMut(&[Symmetry]) -> Symmetry + 'a;

pub struct Arrays<'a, 'py> {
    pub py: Python<'py>,
    pub count: usize,
    pub planes: &'a mut Planes<'py>,
    pub features: &'a mut [f32],
    pub legal: &'a mut [bool],
}

/// The choices that both games have. A `buffer_size` of `None` keeps the order.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Options<'py> {
    batch_size: i64,
    buffer_size: Option<i64>,
    dtype: Object<'py>,
    channels: String,
    symmetries: bool,
    seed: u64,
}

#[pyclass(module = "rowbits._native")]
pub struct Sampler {
    source: Box<dyn Source>,
    arrays: PlaneArrays,
    features: usize,
    masks: Recycled,
    batch_size: usize,
    buffer_size: Option<usize>,
    symmetries: bool,
    random: Rng,
    notes: Vec<String>,
}

#[pymethods]
impl Sampler {
    #[staticmethod]
    fn go(
        options: Options<'_>,
        size: &Object<'_>,
        pad: bool,
        rules: Option<&Object<'_>>,
        encoder: &str,
    ) -> PyResult<Self> {
        let (size, encoder) = (go::read_size(size)?, parse::<Encoder>("encoder", encoder)?);
        let layout = Layout::new(size, parse("channels", &options.channels)?);
        let rules = go::RecordRules::read(rules)?;
        let source = Box::new(go::Samples::new(size, layout, pad, rules, encoder));
        let shape = [encoder.planes(), size.height(), size.width()];
        Self::new(&options, source, shape, encoder.features())
    }

    #[staticmethod]
    fn othello(options: Options<'_>) -> PyResult<Self> {
        let source = Box::new(othello::Samples::new(parse("channels", &options.channels)?));
        Self::new(&options, source, [3, 8, 8], 0)
    }

    fn begin(&mut self, py: Python<'_>, record: &Record) -> PyResult<()> {
        py.detach(|| self.source.begin(&record.0, &mut self.notes))
    }

    /// What was odd about the game, since the last call.
    fn notes(&mut self) -> Vec<String> {
        mem::take(&mut self.notes)
    }

    /// The next full batch, or `None` once the game has run out.
    fn next_batch<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyDict>>> {
        let full = self.batch_size + self.buffer_size.unwrap_or(0);
        while self.source.waiting() < full {
            py.check_signals()?;
            let count = STRETCH.min(full - self.source.waiting());
            self.source.reserve(count)?;
            if !py.detach(|| self.advance(count)) {
                return Ok(None);
            }
        }
        self.drain(py)
    }

    /// A batch of the samples that are left, which may be short, or `None` if there are none.
    fn drain<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyDict>>> {
        let count = self.batch_size.min(self.source.waiting());
        if count == 0 {
            return Ok(None);
        }
        self.arrays.set_leading(count);
        self.masks.set_leading(count);
        let (obs, mut planes) = self.arrays.unused(py)?;
        let mut features = Writable::zeros(py, &[count, self.features])?;
        let mut legal = Writable::unused(py, &mut self.masks)?;
        let arrays = Arrays {
            py,
            count,
            planes: &mut planes,
            features: features.slice()?,
            legal: legal.slice()?,
        };
        let targets = self.source.write(self.buffer_size.and(Some(&mut self.random)), arrays)?;

        let actions = targets.iter().map(|target| target.action as i64);
        let outcomes = targets.iter().map(|target| f32::from(target.outcome.unwrap_or(0)));
        let are_known = targets.iter().map(|target| target.outcome.is_some());
        let (batch, features) = (PyDict::new(py), (self.features > 0).then(|| features.object()));
        batch.set_item(intern!(py, "obs"), observation(obs, features)?)?;
        batch.set_item(intern!(py, "action"), array_of(py, &[count], actions)?)?;
        batch.set_item(intern!(py, "action_mask"), legal.object())?;
        batch.set_item(intern!(py, "outcome"), array_of(py, &[count], outcomes)?)?;
        batch.set_item(intern!(py, "has_outcome"), array_of(py, &[count], are_known)?)?;
        Ok(Some(batch))
    }
}

impl Sampler {
    fn new(
        options: &Options<'_>,
        source: Box<dyn Source>,
        shape @ [_, height, width]: [usize; 3],
        features: usize,
    ) -> PyResult<Self> {
        let batch_size = within("batch_size", options.batch_size, 1..=MOST_IN_A_BATCH)?;
        let buffer = |size| within("buffer_size", size, 1..=MOST_IN_THE_BUFFER);
        let (dtype, channels) = (&options.dtype, parse("channels", &options.channels)?);
        Ok(Self {
            source,
            arrays: PlaneArrays::new(dtype.py(), Some(dtype), channels, Some(batch_size), shape)?,
            features,
            masks: Recycled::new(bool::get_dtype(dtype.py()), vec![batch_size, height * width + 1]),
            batch_size,
            buffer_size: options.buffer_size.map(buffer).transpose()?,
            symmetries: options.symmetries,
            random: Rng::with_seed(options.seed),
            notes: Vec::new(),
        })
    }

    /// Whether the game had `count` more samples.
    fn advance(&mut self, count: usize) -> bool {
        let mut pick = |allowed: &[Symmetry]| match self.symmetries {
            true => allowed[usize::from(self.random.u8(..allowed.len() as u8))],
            false => Symmetry::Identity,
        };
        (0..count).all(|_| self.source.advance(&mut pick, &mut self.notes))
    }
}
