//! Python's values as Rust's, with the usual Python errors.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use numpy::{PyArray1, PyArrayDescrMethods, PyArrayMethods, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyString};

use crate::memory::collected;

pub type Object<'py> = Bound<'py, PyAny>;

pub fn value_error(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

pub fn type_error(name: &str, expected: &str, found: &Object<'_>) -> PyErr {
    match found.get_type().name() {
        Ok(found) => PyTypeError::new_err(format!("{name} must be {expected}, not {found}")),
        Err(error) => error,
    }
}

pub fn parse<T: FromStr<Err: Display>>(name: &str, text: &str) -> PyResult<T> {
    text.parse().map_err(|error| value_error(format!("{name} {text:?}: {error}")))
}

pub fn within(name: &str, value: i64, range: RangeInclusive<usize>) -> PyResult<usize> {
    usize::try_from(value).ok().filter(|value| range.contains(value)).ok_or_else(|| {
        let (least, most) = range.into_inner();
        value_error(format!("{name} must be from {least} to {most}, not {value}"))
    })
}

/// For each of `known`, whether the collection `value` names it.
pub fn choices<const N: usize>(
    name: &str,
    value: &Object<'_>,
    known: [&str; N],
) -> PyResult<[bool; N]> {
    let items = value.try_iter().ok().filter(|_| !value.is_instance_of::<PyString>());
    let mut chosen = [false; N];
    for item in items.ok_or_else(|| type_error(name, "a list of names", value))? {
        let item = item?;
        let text = item.extract::<&str>().ok();
        let unknown = || value_error(format!("{name} takes {}, not {item:?}", known.join(", ")));
        chosen[known.iter().position(|&one| Some(one) == text).ok_or_else(unknown)?] = true;
    }
    Ok(chosen)
}

/// A sequence or an array of any integer type, with any strides.
pub fn integers(name: &str, value: &Object<'_>) -> PyResult<Vec<i64>> {
    let copy = |array: &Bound<'_, PyArray1<i64>>| {
        let array = array.try_readonly().map_err(value_error)?;
        collected(array.as_slice().map_err(value_error)?.iter().copied())
    };
    if let Some(plain) = value.cast::<PyArray1<i64>>().ok().and_then(|array| copy(array).ok()) {
        return Ok(plain);
    }
    let array = as_array(value)?;
    if !array.is_empty() && !b"iu".contains(&array.dtype().kind()) {
        let found = array.dtype();
        return Err(PyTypeError::new_err(format!("{name} must be integers, not {found}")));
    }
    if array.ndim() != 1 {
        let found = array.getattr("shape")?;
        return Err(value_error(format!("{name} must have one dimension, not shape {found}")));
    }
    copy(array.call_method1("astype", ("int64",))?.cast()?)
}

pub fn as_array<'py>(value: &Object<'py>) -> PyResult<Bound<'py, PyUntypedArray>> {
    Ok(value.py().import("numpy")?.call_method1("asarray", (value,))?.cast_into()?)
}

pub fn check_shape(name: &str, array: &Bound<'_, PyUntypedArray>, shape: &[usize]) -> PyResult<()> {
    if array.shape() == shape {
        return Ok(());
    }
    Err(value_error(format!("{name} must have shape {shape:?}, not {:?}", array.shape())))
}

/// A move by its action or by its name.
pub fn read_move<M>(
    value: &Object<'_>,
    by_action: impl FnOnce(usize) -> Option<M>,
    by_name: impl FnOnce(&str) -> PyResult<M>,
) -> PyResult<M> {
    if let Ok(name) = value.cast::<PyString>() {
        return by_name(name.to_str()?);
    }
    if value.is_instance_of::<PyBool>() || !value.hasattr("__index__")? {
        return Err(type_error("a move", "an action or a name", value));
    }
    let action: i64 = value.extract()?;
    let found = usize::try_from(action).ok().and_then(by_action);
    found.ok_or_else(|| value_error(format!("action {action} is off the board")))
}

/// The one record of a `str`, or of a file's `bytes`, whose encoding `read` finds.
pub fn one_record<'a, R, I>(text: &'a Object<'_>, read: impl FnOnce(&'a [u8]) -> I) -> PyResult<R>
where
    R: FromStr<Err = rowbits::records::Error>,
    I: Iterator<Item = Result<R, R::Err>>,
{
    if let Ok(text) = text.cast::<PyString>() {
        return text.to_str()?.parse().map_err(value_error);
    }
    let bytes = text.cast::<PyBytes>().map_err(|_| type_error("text", "str or bytes", text))?;
    let mut records = read(bytes.as_bytes());
    match (records.next(), records.next()) {
        (Some(first @ Err(_)), _) | (Some(first), None) => first.map_err(value_error),
        _ => Err(value_error("expected exactly one game")),
    }
}
