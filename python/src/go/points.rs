//! Sizes, moves and point sets as Python has them.

use numpy::{PyArray1, PyArrayDescrMethods, PyArrayMethods, PyUntypedArrayMethods};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use rowbits::Color;
use rowbits::go::{Move, Point, PointSet, Size};

use crate::arguments::{self, Object, as_array, check_shape, type_error, value_error};
use crate::arrays::array_of;

pub fn read_size(value: &Object<'_>) -> PyResult<Size> {
    let sides = value.extract::<i64>().map(|side| [side; 2]).or_else(|_| value.extract());
    let sides = sides.map_err(|_| type_error("size", "an integer or (width, height)", value))?;
    let [width, height] = sides.map(|side| usize::try_from(side).unwrap_or(0));
    Size::new(width, height).map_err(|error| value_error(format!("size {value}: {error}")))
}

pub fn read_move(size: Size, value: &Object<'_>) -> PyResult<Move> {
    let by_name = |name: &str| {
        size.parse_move(name).map_err(|error| value_error(format!("move {name:?}: {error}")))
    };
    arguments::read_move(value, |action| Move::from_index(size, action), by_name)
}

pub fn read_point(size: Size, value: &Object<'_>) -> PyResult<Point> {
    read_move(size, value)?.point().ok_or_else(|| value_error("the pass is not a point"))
}

/// The action of a move that is on the board.
pub fn action(size: Size, mv: impl Into<Move>) -> usize {
    mv.into().index(size).unwrap_or(size.area())
}

pub const fn shape(size: Size) -> [usize; 2] {
    [size.height(), size.width()]
}

pub fn read_mask(name: &str, size: Size, value: &Object<'_>) -> PyResult<PointSet> {
    let array = as_array(value)?;
    if array.dtype().kind() != b'b' {
        let found = array.dtype();
        return Err(PyTypeError::new_err(format!("{name} must have dtype bool, not {found}")));
    }
    check_shape(name, &array, &shape(size))?;
    let cells = array.call_method1("astype", ("uint8",))?.call_method0("flatten")?;
    let cells = cells.cast::<PyArray1<u8>>()?.to_vec().map_err(value_error)?;
    PointSet::from_cells(size, &cells, |&cell| cell != 0).map_err(value_error)
}

pub fn mask<'py>(py: Python<'py>, size: Size, set: &PointSet) -> PyResult<Object<'py>> {
    array_of(py, &shape(size), size.iter().map(|point| set.contains(point)))
}

/// 1 on Black's points and -1 on White's.
pub fn signs(py: Python<'_>, size: Size, of: impl Fn(Color) -> PointSet) -> PyResult<Object<'_>> {
    let [black, white] = Color::ALL.map(of);
    let sign = |point| i8::from(black.contains(point)) - i8::from(white.contains(point));
    array_of(py, &shape(size), size.iter().map(sign))
}
