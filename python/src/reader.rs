//! Record files, one game at a time. A fault is a value, so that reading can go on after it.

use std::io::{self, Cursor, Read};
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, Sender, channel};

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict};
use rowbits::records::{self, Error};

use crate::arguments::Object;
use crate::either::Either;
use crate::{go, othello};

/// The paths of a folder's record files, each with the reason why it cannot be read, if any.
#[pyclass(module = "rowbits._native")]
pub struct Files(records::Files);

#[pymethods]
impl Files {
    #[new]
    fn new(path: PathBuf, is_go: bool) -> Self {
        Self(if is_go { records::go::files(path) } else { records::othello::files(path) })
    }

    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&mut self, py: Python<'_>) -> Option<(std::ffi::OsString, Option<String>)> {
        let (path, file) = py.detach(|| self.0.next())?;
        Some((path.into(), file.err().map(|error| error.to_string())))
    }
}

/// The format of a compressed file or an archive that starts with these bytes.
#[pyfunction]
pub fn packing(start: &[u8]) -> Option<&'static str> {
    records::packing(start)
}

/// The bytes that a Python function gives, a chunk at each call and none at the end.
struct Chunks {
    next: Py<PyAny>,
    current: Cursor<Vec<u8>>,
    /// What it raised, such as `KeyboardInterrupt`. The crate's reader would keep only the text.
    raised: Sender<PyErr>,
}

impl Read for Chunks {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        if self.current.position() == self.current.get_ref().len() as u64 {
            let chunk = Python::attach(|py| {
                PyResult::Ok(self.next.bind(py).call0()?.cast::<PyBytes>()?.as_bytes().to_vec())
            });
            self.current = Cursor::new(chunk.map_err(|error| {
                _ = self.raised.send(error);
                io::ErrorKind::Other
            })?);
        }
        self.current.read(out)
    }
}

type Records = Box<dyn Iterator<Item = Result<OfEither, Error>> + Send>;

/// A file's games: each a `Record`, or the text of its fault.
#[pyclass(module = "rowbits._native", frozen)]
pub struct Reader(Mutex<(Records, Receiver<PyErr>)>);

#[pymethods]
impl Reader {
    #[new]
    fn new(chunk: Py<PyAny>, is_go: bool) -> Self {
        let (raised, errors) = channel();
        let file = Chunks { next: chunk, current: Cursor::default(), raised };
        let records: Records = match is_go {
            true => Box::new(records::go::Reader::new(file).map(|one| one.map(Either::Go))),
            false => {
                Box::new(records::othello::Reader::new(file).map(|one| one.map(Either::Othello)))
            }
        };
        Self(Mutex::new((records, errors)))
    }

    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__<'py>(&self, py: Python<'py>) -> PyResult<Option<Object<'py>>> {
        let next = py.detach(|| {
            let Ok(mut reading) = self.0.lock() else { return Ok(None) };
            let next = reading.0.next();
            reading.1.try_recv().map_or(Ok(next), Err)
        })?;
        next.map(|game| match game {
            Ok(record) => Record(record).into_bound_py_any(py),
            Err(error) => error.to_string().into_bound_py_any(py),
        })
        .transpose()
    }
}

type OfEither = Either<records::go::Record, records::othello::Record>;

#[pyclass(module = "rowbits._native", frozen)]
pub struct Record(pub OfEither);

#[pymethods]
impl Record {
    #[new]
    fn new(game: &Object<'_>) -> PyResult<Self> {
        Ok(Self(match game.cast::<go::Game>() {
            Ok(game) => Either::Go(game.try_borrow()?.record()?),
            Err(_) => Either::Othello(game.cast::<othello::Game>()?.try_borrow()?.record()),
        }))
    }

    fn info<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        match &self.0 {
            Either::Go(record) => go::information(py, record),
            Either::Othello(record) => othello::information(py, record),
        }
    }

    /// The game at its end, and what is odd about its record.
    fn game<'py>(
        &self,
        py: Python<'py>,
        rules: Option<&Object<'_>>,
    ) -> PyResult<(Object<'py>, Vec<String>)> {
        match &self.0 {
            Either::Go(record) => {
                let (game, notes) = go::replay(record, go::options(rules)?)?;
                Ok((go::Game::from(game).into_bound_py_any(py)?, notes))
            }
            Either::Othello(record) => {
                let game = othello::Game(record.game());
                Ok((game.into_bound_py_any(py)?, Vec::new()))
            }
        }
    }
}
