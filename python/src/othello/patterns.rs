//! `othello.Patterns`.

use numpy::{PyArray1, PyArrayMethods, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyType;
use rowbits::othello::{self, Board, Images, Square};

use super::moves::read_move;
use crate::arguments::{Object, as_array, check_shape, type_error, value_error};
use crate::arrays::{Writable, array_of};
use crate::memory::with_room;
use crate::stored::{self, Reduced};

/// The boards between two looks for Ctrl-C.
const STRETCH: usize = 1 << 16;

/// Up to 64 lists of up to 10 squares, each read as a base-3 index into a table of weights.
///
/// A square is an action or a name. A list's first square is the lowest digit: 0 if it is empty,
/// 1 for a disc of the player to move and 2 for the opponent's. With `all_images`, each list stands
/// for all its images that cover other squares, and they share one table.
#[pyclass(module = "rowbits.othello", frozen)]
pub struct Patterns(othello::Patterns);

#[pymethods]
impl Patterns {
    #[new]
    #[pyo3(signature = (lists, *, all_images=false))]
    fn new(lists: Vec<Object<'_>>, all_images: bool) -> PyResult<Self> {
        let square = |square: &Object<'_>| {
            read_move(square)?.square().ok_or_else(|| value_error("the pass is not a square"))
        };
        let list = |list: &Object<'_>| {
            let squares = list.extract::<Vec<Object<'_>>>();
            let squares =
                squares.map_err(|_| type_error("each list", "a list of squares", list))?;
            Ok((squares.iter().map(square).collect::<PyResult<Vec<_>>>()?, images(all_images)))
        };
        let lists = lists.iter().map(list).collect::<PyResult<Vec<_>>>()?;
        othello::Patterns::new(lists).map(Self).map_err(value_error)
    }

    /// The 46 patterns of Michael Buro's Logistello, which share 11 tables.
    #[staticmethod]
    fn standard() -> Self {
        Self(othello::Patterns::standard())
    }

    /// The lists with their images, as actions, in the order of the indices.
    #[getter]
    fn lists(&self) -> Vec<Vec<usize>> {
        self.0.lists().map(|list| list.iter().map(|square| square.index()).collect()).collect()
    }

    /// For each list, where its table starts among the weights.
    #[getter]
    fn offsets<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        array_of(py, &[self.0.offsets().len()], self.0.offsets().iter().copied())
    }

    /// The number of weights in all tables.
    #[getter]
    fn weight_count(&self) -> usize {
        self.0.weight_count()
    }

    /// For each weight, the place of its mirror image, such as a row read backwards.
    ///
    /// A weight without another image has its own place, and one with several has the lowest of them. So
    /// `np.minimum(mirrors, np.arange(len(mirrors)))` gives the one weight to train for each place.
    fn mirrors<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        array_of(py, &[self.0.weight_count()], self.0.mirrors().into_iter())
    }

    /// For a batch of observations in either channel order, each board's index for each list.
    fn indices<'py>(&self, obs: &Object<'py>) -> PyResult<Object<'py>> {
        let (py, boards) = (obs.py(), read_boards(obs)?);
        let mut indices = Writable::zeros(py, &[boards.len(), self.0.offsets().len()])?;
        let out = indices.slice()?;
        py.detach(|| self.0.indices_each(&boards, out)).map_err(value_error)?;
        Ok(indices.object())
    }

    /// For a batch of observations, each board's sum of `int16` weights, one from each list.
    fn evaluate<'py>(&self, obs: &Object<'py>, weights: &Object<'py>) -> PyResult<Object<'py>> {
        let (py, boards, weights) = (obs.py(), read_boards(obs)?, as_array(weights)?);
        check_shape("weights", &weights, &[self.0.weight_count()])?;
        let found = weights.dtype();
        let weights = plain(weights, None)?.cast_into::<PyArray1<i16>>().map_err(|_| {
            PyTypeError::new_err(format!("weights must have dtype int16, not {found}"))
        })?;
        let weights = weights.try_readonly().map_err(value_error)?;
        let weights = weights.as_slice().map_err(value_error)?;
        let mut sums = Writable::zeros(py, &[boards.len()])?;
        for (boards, sums) in boards.chunks(STRETCH).zip(sums.slice()?.chunks_mut(STRETCH)) {
            py.check_signals()?;
            let write = |(&board, out): (_, &mut i32)| {
                self.0.evaluate(&self.0.indices(board), weights).map(|sum| *out = sum)
            };
            py.detach(|| boards.iter().zip(sums).try_for_each(write)).map_err(value_error)?;
        }
        Ok(sums.object())
    }

    /// Each table is stored as whether it has images, its length, and its first list.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        let lists: Vec<_> = self.0.offsets().iter().zip(self.0.lists()).collect();
        let mut bytes = vec![stored::VERSION];
        for table in lists.chunk_by(|one, next| one.0 == next.0) {
            let first = table[0].1;
            bytes.extend([u8::from(table.len() > 1), first.len() as u8]);
            bytes.extend(first.iter().map(|square| square.index() as u8));
        }
        stored::reduce::<Self>(py, &bytes)
    }

    #[classmethod]
    fn _restore(_class: &Bound<'_, PyType>, data: &[u8]) -> PyResult<Self> {
        let lists =
            unpack(stored::body(data)?).ok_or_else(|| value_error("not stored patterns"))?;
        othello::Patterns::new(lists).map(Self).map_err(value_error)
    }
}

const fn images(all_images: bool) -> Images {
    if all_images { Images::All } else { Images::One }
}

fn unpack(mut bytes: &[u8]) -> Option<Vec<(Vec<Square>, Images)>> {
    let mut lists = Vec::new();
    while let &[has_images @ (0 | 1), length, ref rest @ ..] = bytes {
        let (list, rest) = rest.split_at_checked(length.into())?;
        let squares = list.iter().map(|&index| Square::from_index(index.into()));
        lists.push((squares.collect::<Option<_>>()?, images(has_images == 1)));
        bytes = rest;
    }
    bytes.is_empty().then_some(lists)
}

/// The array as C-contiguous and aligned, which copies it only if it is not.
fn plain<'py>(array: Bound<'py, PyUntypedArray>, dtype: Option<&str>) -> PyResult<Object<'py>> {
    array.py().import("numpy")?.call_method1("require", (array, dtype, "CA"))
}

pub(super) fn read_boards(obs: &Object<'_>) -> PyResult<Vec<Board>> {
    let given = as_array(obs)?;
    let (plane_step, square_step) = match given.shape() {
        [_, 3, 8, 8] => (64, 1),
        [_, 8, 8, 3] => (1, 3),
        found => {
            let expected = "[n, 3, 8, 8] or [n, 8, 8, 3]";
            return Err(value_error(format!("obs must have shape {expected}, not {found:?}")));
        }
    };
    let flags = given.call_method1("astype", ("bool",))?;
    if !flags.rich_compare(&given, pyo3::basic::CompareOp::Eq)?.call_method0("all")?.is_truthy()? {
        return Err(value_error("obs must hold only 0 and 1"));
    }
    let cells = plain(flags.cast_into()?, Some("uint8"))?.call_method0("ravel")?;
    let cells = cells.cast::<PyArray1<u8>>()?.try_readonly().map_err(value_error)?;
    let board = |(number, cells): (usize, &[u8; 192])| {
        let [own, opponent] = [0, plane_step].map(|first| {
            (0..64).fold(0, |word, bit| word | u64::from(cells[first + bit * square_step]) << bit)
        });
        Board::new(own, opponent).map_err(|error| value_error(format!("board {number}: {error}")))
    };
    let mut boards = with_room(given.shape()[0])?;
    for cells in cells.as_slice().map_err(value_error)?.as_chunks().0.iter().enumerate() {
        boards.push(board(cells)?);
    }
    Ok(boards)
}
