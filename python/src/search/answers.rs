//! A network's logits, values and scores, read in place where their type allows it.

use numpy::{
    Element, PyArrayDescrMethods, PyArrayDyn, PyReadonlyArrayDyn, PyUntypedArray,
    PyUntypedArrayMethods,
};
use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;

use crate::arguments::{Object, as_array, check_shape, value_error};
use crate::arrays::in_place;
use crate::memory::collected;

type Array<'py> = Bound<'py, PyUntypedArray>;

/// Half floats are read as their bits.
pub enum Logits<'py> {
    F32(PyReadonlyArrayDyn<'py, f32>),
    F16(PyReadonlyArrayDyn<'py, u16>),
    Bf16(PyReadonlyArrayDyn<'py, u16>),
    Converted(Vec<f32>),
}

/// Evaluates `$body` with `$all` as a slice of the logits, whatever their type.
macro_rules! with_logits {
    ($logits:expr, |$all:ident| $body:expr) => {
        with_logits!($logits, $all, $body;
            F32 std::convert::identity, F16 rowbits::F16::view, Bf16 rowbits::Bf16::view)
    };
    ($logits:expr, $all:ident, $body:expr; $($kind:ident $view:path),*) => {
        match $logits {
            $(Logits::$kind(array) => {
                let $all = $view(array.as_slice().map_err($crate::arguments::value_error)?);
                $body
            })*
            Logits::Converted(numbers) => {
                let $all = numbers.as_slice();
                $body
            }
        }
    };
}
pub(super) use with_logits;

impl<'py> Logits<'py> {
    pub fn read(value: &Object<'py>, shape: [usize; 2]) -> PyResult<Self> {
        let (py, array) = (value.py(), numbers("logits", value)?);
        check_shape("logits", &array, &shape)?;
        let dtype = array.dtype();
        let bits = || in_place(&array.call_method1(intern!(py, "view"), (u16::get_dtype(py),))?);
        Ok(match (dtype.kind(), dtype.itemsize(), dtype.is_native_byteorder() != Some(false)) {
            (b'f', 4, true) => Self::F32(in_place(&array)?),
            (b'f', 2, true) => Self::F16(bits()?),
            (b'V', 2, true) => Self::Bf16(bits()?),
            _ => {
                let doubles = doubles(&array)?;
                let doubles = doubles.as_slice().map_err(value_error)?;
                Self::Converted(collected(doubles.iter().copied().map(narrowed))?)
            }
        })
    }
}

/// A network's answers for some rows.
pub struct Answers<'py> {
    pub logits: Logits<'py>,
    pub values: Vec<f64>,
    pub scores: Option<Vec<f64>>,
}

impl<'py> Answers<'py> {
    pub fn read(
        (logits, values, scores): (&Object<'py>, &Object<'py>, Option<&Object<'py>>),
        shape @ [rows, _]: [usize; 2],
    ) -> PyResult<Self> {
        Ok(Self {
            logits: Logits::read(logits, shape)?,
            values: read_column("values", values, rows)?,
            scores: scores.map(|scores| read_column("scores", scores, rows)).transpose()?,
        })
    }
}

/// Gives [`Answers`] to the search or self-play in `$engine`, without the GIL.
macro_rules! update_engine {
    ($py:expr, $engine:expr, $answers:expr) => {{
        let Answers { logits, values, scores } = $answers;
        with_logits!(&logits, |logits| $py.detach(|| either!($engine, |inner| match &scores {
            Some(scores) => inner.update_with_scores(logits, &values, scores),
            None => inner.update(logits, &values),
        })))
        .map_err(search_error)
    }};
}
pub(super) use update_engine;

/// One number for each of `rows` rows.
fn read_column(name: &str, value: &Object<'_>, rows: usize) -> PyResult<Vec<f64>> {
    let array = numbers(name, value)?;
    if array.shape() != [rows, 1] {
        check_shape(name, &array, &[rows])?;
    }
    if array.cast::<PyArrayDyn<f32>>().is_ok() {
        let singles = in_place::<f32>(&array)?;
        return collected(singles.as_slice().map_err(value_error)?.iter().map(|&one| one.into()));
    }
    collected(doubles(&array)?.as_slice().map_err(value_error)?.iter().copied())
}

/// A finite logit stays finite, since an infinite one means something else.
fn narrowed(logit: f64) -> f32 {
    if logit.is_finite() { (logit as f32).clamp(f32::MIN, f32::MAX) } else { logit as f32 }
}

fn numbers<'py>(name: &str, value: &Object<'py>) -> PyResult<Array<'py>> {
    let array = value.cast::<PyUntypedArray>().cloned().or_else(|_| as_array(value))?;
    let dtype = array.dtype();
    if !b"fiu".contains(&dtype.kind()) && dtype.typeobj().name()? != "bfloat16" {
        return Err(PyTypeError::new_err(format!("{name} must be real numbers, not {dtype}")));
    }
    Ok(array)
}

fn doubles<'py>(array: &Array<'py>) -> PyResult<PyReadonlyArrayDyn<'py, f64>> {
    let py = array.py();
    match array.cast::<PyArrayDyn<f64>>() {
        Ok(_) => in_place(array),
        Err(_) => in_place(&array.call_method1(intern!(py, "astype"), (f64::get_dtype(py),))?),
    }
}
