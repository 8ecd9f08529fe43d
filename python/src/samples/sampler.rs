//! Records in, batches of training samples out.

use std::mem;

use fastrand::Rng;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use rowbits::Symmetry;

use super::{Extras, Format, Writer};
use crate::arguments::{Object, parse, within};
use crate::reader::{Either, Record};
use crate::{go, othello};

const MOST_IN_A_BATCH: usize = 1 << 18;
const MOST_IN_THE_BUFFER: usize = 1 << 22;
/// The samples that are made between two looks for Ctrl-C.
const STRETCH: usize = 2048;

/// One game's way from records to samples.
pub trait Source: Send + Sync {
    /// Begins a game, once [`advance`](Self::advance) has finished the one before.
    fn begin(
        &mut self,
        record: &Either,
        id: i64,
        extras: Extras,
        notes: &mut Vec<String>,
    ) -> PyResult<()>;

    /// Makes the game's next sample, if there is one. It is seen under `pick` of those symmetries
    /// that it allows.
    fn advance(&mut self, pick: &mut Picker<'_>, notes: &mut Vec<String>) -> bool;

    fn waiting(&self) -> usize;

    /// Makes room for `count` more samples.
    fn reserve(&mut self, count: usize) -> PyResult<()>;

    /// Takes out `count` samples: random ones, or without a generator the oldest.
    fn write<'py>(
        &mut self,
        py: Python<'py>,
        count: usize,
        random: Option<&mut Rng>,
        writer: &mut Writer,
    ) -> PyResult<Bound<'py, PyDict>>;
}

pub type Picker<'a> = dyn FnMut(&[Symmetry]) -> Symmetry + 'a;

/// The choices that both games have. A `buffer_size` of `None` keeps the order.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Options<'py> {
    batch_size: i64,
    buffer_size: Option<i64>,
    dtype: Object<'py>,
    extras: Object<'py>,
    channels: String,
    symmetries: bool,
    seed: u64,
}

#[pyclass(module = "rowbits._native")]
pub struct Sampler {
    source: Box<dyn Source>,
    writer: Writer,
    extras: Extras,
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
        let (size, encoder) = (go::read_size(size)?, parse("encoder", encoder)?);
        let format = go::Format::new(size, parse("channels", &options.channels)?, encoder);
        let rules = crate::go::options(rules)?;
        Self::new(&options, format, |format| Box::new(go::Samples::new(format, pad, rules)))
    }

    #[staticmethod]
    fn othello(options: Options<'_>) -> PyResult<Self> {
        let format = othello::Format(parse("channels", &options.channels)?);
        Self::new(&options, format, |format| Box::new(othello::Samples::new(format)))
    }

    /// `id` is the game's number in its samples.
    fn begin(&mut self, py: Python<'_>, record: &Record, id: i64) -> PyResult<()> {
        py.detach(|| self.source.begin(&record.0, id, self.extras, &mut self.notes))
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
        let random = self.buffer_size.and(Some(&mut self.random));
        self.source.write(py, count, random, &mut self.writer).map(Some)
    }
}

impl Sampler {
    fn new<F: Format>(
        options: &Options<'_>,
        format: F,
        source: impl FnOnce(F) -> Box<dyn Source>,
    ) -> PyResult<Self> {
        let batch_size = within("batch_size", options.batch_size, 1..=MOST_IN_A_BATCH)?;
        let buffer = |size| within("buffer_size", size, 1..=MOST_IN_THE_BUFFER);
        let extras = Extras::read(&options.extras)?;
        Ok(Self {
            writer: Writer::new(&format, &options.dtype, extras)?,
            extras,
            source: source(format),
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
