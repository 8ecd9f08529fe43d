//! What `go.samples` and `othello.samples` call.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use rowbits::{go, othello, train};

use super::train_error;
use super::writer::{Extras, Form, Writer};
use crate::arguments::{Object, parse, within};
use crate::either::{Either, either};
use crate::go::{assumed_rules_note, read_rules, read_size};
use crate::memory::check_room_for_game;
use crate::reader::Record;

const MOST_IN_A_BATCH: usize = 1 << 18;
const MOST_IN_THE_BUFFER: usize = 1 << 22;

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

impl Options<'_> {
    fn form(&self, go: Option<(go::Size, go::Encoder)>) -> PyResult<Form> {
        Ok(Form {
            go,
            channels: parse("channels", &self.channels)?,
            extras: Extras::read(&self.extras)?,
        })
    }

    /// `finish` adds the options of the game.
    fn sampler<G: train::Game>(
        &self,
        form: Form,
        finish: impl FnOnce(train::Options<G>) -> train::Options<G>,
    ) -> PyResult<train::Sampler<G>> {
        let batch_size = within("batch_size", self.batch_size, 1..=MOST_IN_A_BATCH)?;
        let options = finish(form.options(batch_size, self.symmetries));
        let waiting =
            self.buffer_size.map(|size| within("buffer_size", size, 1..=MOST_IN_THE_BUFFER));
        let sampler = train::Sampler::new(options, self.seed).map_err(train_error)?;
        Ok(sampler.with_shuffle(waiting.unwrap_or(Ok(0))?).with_ownership(form.extras.ownership))
    }
}

#[pyclass(module = "rowbits._native")]
pub struct Sampler {
    source: Either<Box<train::Sampler<go::Game>>, Box<train::Sampler<othello::Game>>>,
    writer: Writer,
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
        let (size, encoder) = (read_size(size)?, parse("encoder", encoder)?);
        let form = options.form(Some((size, encoder)))?;
        let sampler = options.sampler(form, |options| options.with_encoder(encoder))?;
        let mut sampler = sampler.with_size(size).with_padding(pad);
        if let Some(rules) = rules {
            sampler = sampler.with_rules(read_rules(rules)?);
        }
        Ok(Self { source: Either::Go(sampler.into()), writer: Writer::new(form, &options.dtype)? })
    }

    #[staticmethod]
    fn othello(options: Options<'_>) -> PyResult<Self> {
        let form = options.form(None)?;
        let source = Either::Othello(options.sampler(form, |options| options)?.into());
        Ok(Self { source, writer: Writer::new(form, &options.dtype)? })
    }

    /// `id` is the game's number in its samples.
    fn begin(&mut self, py: Python<'_>, record: &Record, id: i64) -> PyResult<()> {
        match (&mut self.source, &record.0) {
            (Either::Go(sampler), Either::Go(record)) => {
                // The game may be played twice at once: for its samples, and for its last board.
                check_room_for_game(2 * record.moves().count())?;
                py.detach(|| sampler.add(record, id))
            }
            (Either::Othello(sampler), Either::Othello(record)) => {
                py.detach(|| sampler.add(record, id))
            }
            _ => return Err(PyTypeError::new_err("the record is of the other game")),
        }
        .map_err(train_error)
    }

    /// What was odd about the game.
    fn notes(&self) -> Vec<String> {
        let in_python = |note: &String| match note == go::Count::ASSUMED_RULES {
            true => assumed_rules_note(),
            false => note.clone(),
        };
        either!(&self.source, |sampler| sampler.warnings()).iter().map(in_python).collect()
    }

    /// The next full batch, or `None` once the game has run out.
    fn next_batch<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyDict>>> {
        either!(&mut self.source, |sampler| {
            let samples = py.detach(|| sampler.next_batch()).map_err(train_error)?;
            samples.map(|samples| self.writer.write(py, &samples)).transpose()
        })
    }

    /// A batch of the samples that are left, which may be short, or `None` if there are none.
    fn drain<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyDict>>> {
        either!(&mut self.source, |sampler| {
            let samples = sampler.drain().map_err(train_error)?;
            samples.map(|samples| self.writer.write(py, &samples)).transpose()
        })
    }
}
