//! What `go.ReplayBuffer` and `othello.ReplayBuffer` call.
//!
//! One thread often adds while another samples, and a signal handler or a finalizer may do either. So a buffer
//! is borrowed only while no Python code can run and the GIL is held. No call ever waits for another, and a fork
//! never leaves its child a buffer that is in use.

use std::io::{self, ErrorKind, Read, Write};

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict};
use rowbits::go::{self, Encoder};
use rowbits::othello;
use rowbits::train::{self, Samples};

use super::episode::Parts;
use super::train_error;
use super::writer::{Extras, Form, Writer};
use crate::arguments::{Object, parse, value_error, within};
use crate::either::{Either, either};
use crate::go::version_1;

#[pyclass(module = "rowbits._native")]
pub struct ReplayBuffer {
    games: Either<train::ReplayBuffer<go::Game>, train::ReplayBuffer<othello::Game>>,
    /// That of the last batch and its `dtype`, since the next is likely to look the same. A call takes it out.
    writer: Option<(Writer, Py<PyAny>)>,
}

#[pymethods]
impl ReplayBuffer {
    #[new]
    fn new(capacity: i64, is_go: bool) -> PyResult<Self> {
        let capacity = within("capacity", capacity, 1..=isize::MAX as usize)?;
        let games = match is_go {
            true => Either::Go(train::ReplayBuffer::new(capacity)),
            false => Either::Othello(train::ReplayBuffer::new(capacity)),
        };
        Ok(Self { games, writer: None })
    }

    fn capacity(&self) -> usize {
        either!(&self.games, |buffer| buffer.capacity())
    }

    fn samples(&self) -> usize {
        either!(&self.games, |buffer| buffer.len())
    }

    fn games(&self) -> usize {
        either!(&self.games, |buffer| buffer.games())
    }

    fn nbytes(&self) -> usize {
        either!(&self.games, |buffer| buffer.bytes())
    }

    /// `was_counted` is for a Go episode of version 1: whether its last board gave its targets then.
    fn add(this: &Bound<'_, Self>, parts: Parts<'_>, was_counted: Option<bool>) -> PyResult<()> {
        let is_go = matches!(this.try_borrow()?.games, Either::Go(_));
        let episode =
            if is_go { Either::Go(parts.read()?) } else { Either::Othello(parts.read()?) };
        match (&mut this.try_borrow_mut()?.games, episode, was_counted) {
            (Either::Go(buffer), Either::Go(episode), Some(was_counted)) => {
                let targets = was_counted.then(|| version_1::targets(&episode.game)).transpose()?;
                buffer.add_with_targets(&episode, targets.unwrap_or_default())
            }
            (Either::Go(buffer), Either::Go(episode), None) => buffer.add(&episode),
            (Either::Othello(buffer), Either::Othello(episode), _) => buffer.add(&episode),
            _ => unreachable!("a buffer keeps its game"),
        }
        .map_err(train_error)
    }

    fn pack<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyBytes>> {
        // The clone shares the games.
        let (py, games) = (this.py(), this.try_borrow()?.games.clone());
        let mut out = Interruptible(py, Vec::new());
        either!(games, |buffer| {
            out.reserve(buffer.bytes()).and_then(|()| buffer.pack(&mut out))
        })?;
        PyBytes::new_with(py, out.1.len(), |bytes| {
            bytes.copy_from_slice(&out.1);
            Ok(())
        })
    }

    #[staticmethod]
    fn unpack(py: Python<'_>, data: &[u8], is_go: bool) -> PyResult<Self> {
        let mut input = Interruptible(py, data);
        let games = match is_go {
            true => train::ReplayBuffer::unpack(&mut input).map(Either::Go),
            false => train::ReplayBuffer::unpack(&mut input).map(Either::Othello),
        };
        let games = games.map_err(|error| match error.kind() {
            ErrorKind::InvalidData => value_error(error),
            _ => error.into(),
        })?;
        if !input.1.is_empty() {
            return Err(value_error("the stored buffer is damaged: more bytes follow its end"));
        }
        Ok(Self { games, writer: None })
    }

    #[expect(clippy::too_many_arguments, reason = "they are those of the Python class")]
    fn sample<'py>(
        this: &Bound<'py, Self>,
        batch_size: i64,
        encoder: Option<&str>,
        dtype: &Object<'py>,
        channels: &str,
        symmetries: bool,
        seed: u64,
        extras: &Object<'py>,
    ) -> PyResult<Bound<'py, PyDict>> {
        let count = within("batch_size", batch_size, 1..=i32::MAX as usize)?;
        let encoder: Option<Encoder> = encoder.map(|name| parse("encoder", name)).transpose()?;
        let (channels, extras) = (parse("channels", channels)?, Extras::read(extras)?);
        let borrowed = this.try_borrow()?;
        let size = either!(&borrowed.games, |buffer| buffer.size());
        let form = Form { go: size.zip(encoder), channels, extras };
        let samples = match &borrowed.games {
            Either::Go(buffer) => {
                let options = form.options(count, symmetries);
                let options = encoder.map_or(options, |encoder| options.with_encoder(encoder));
                buffer.sample(options, seed).map(Either::Go)
            }
            Either::Othello(buffer) => {
                let options = form.options(count, symmetries);
                buffer.sample(options, seed).map(Either::Othello)
            }
        };
        drop(borrowed);
        let samples = samples.map_err(train_error)?;
        either!(samples, |samples| Self::write(this, &samples, form, dtype))
    }
}

impl ReplayBuffer {
    fn write<'py, G: train::Game>(
        this: &Bound<'py, Self>,
        samples: &Samples<'_, G>,
        form: Form,
        dtype: &Object<'py>,
    ) -> PyResult<Bound<'py, PyDict>> {
        let kept = this.try_borrow_mut()?.writer.take();
        let mut writer = match kept.filter(|(writer, its)| writer.form == form && its.is(dtype)) {
            Some((writer, _)) => writer,
            None => Writer::new(form, dtype)?,
        };
        let batch = writer.write(this.py(), samples)?;
        // Another call may have left its own, which must outlive the borrow.
        let other = this.try_borrow_mut()?.writer.replace((writer, dtype.clone().unbind()));
        drop(other);
        Ok(batch)
    }
}

/// Bytes that look for Ctrl-C whenever they are read or written.
struct Interruptible<'py, Bytes>(Python<'py>, Bytes);

impl Interruptible<'_, Vec<u8>> {
    fn reserve(&mut self, more: usize) -> io::Result<()> {
        Ok(self.1.try_reserve(more)?)
    }
}

impl Write for Interruptible<'_, Vec<u8>> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.check_signals().map_err(io::Error::other)?;
        self.reserve(bytes.len())?;
        self.1.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Read for Interruptible<'_, &[u8]> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        self.0.check_signals().map_err(io::Error::other)?;
        self.1.read(out)
    }
}
