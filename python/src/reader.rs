//! Record files, one game at a time. A fault is a value, so that reading can go on after it.

use std::fs::File;
use std::path::PathBuf;
use std::sync::Mutex;

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use rowbits::records::{self, Error};

use crate::arguments::Object;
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

/// A file's games: each a `Record`, or the text of its fault.
#[pyclass(module = "rowbits._native", frozen)]
pub struct Reader(Mutex<Box<dyn Iterator<Item = Result<Record, Error>> + Send>>);

#[pymethods]
impl Reader {
    #[new]
    fn new(py: Python<'_>, path: PathBuf, is_go: bool) -> PyResult<Self> {
        // Making a reader already reads, and a pipe's writer may need the GIL.
        py.detach(|| {
            let file = File::open(path)?;
            Ok(Self(Mutex::new(if is_go {
                Box::new(records::go::Reader::new(file).map(|one| Ok(Record(Either::Go(one?)))))
            } else {
                let games = records::othello::Reader::new(file);
                Box::new(games.map(|one| Ok(Record(Either::Othello(one?)))))
            })))
        })
    }

    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__<'py>(&self, py: Python<'py>) -> PyResult<Option<Object<'py>>> {
        let next = py.detach(|| self.0.lock().ok()?.next());
        next.map(|game| match game {
            Ok(record) => record.into_bound_py_any(py),
            Err(error) => error.to_string().into_bound_py_any(py),
        })
        .transpose()
    }
}

pub enum Either {
    Go(records::go::Record),
    Othello(records::othello::Record),
}

#[pyclass(module = "rowbits._native", frozen)]
pub struct Record(pub Either);

#[pymethods]
impl Record {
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
                let (game, notes) = go::replay(record, None, go::RecordRules::read(rules)?)?;
                Ok((game.into_bound_py_any(py)?, notes))
            }
            Either::Othello(record) => {
                let game = othello::Game::replay(record, record.moves().len())?;
                Ok((game.into_bound_py_any(py)?, Vec::new()))
            }
        }
    }
}
