//! The arrays that results are written to: new ones, recycled ones and the caller's.

use std::iter::repeat_n;
use std::ops::Range;

use numpy::ndarray::{Array1, Axis};
use numpy::{
    Element, IntoPyArray, PyArrayDescr, PyArrayDescrMethods, PyArrayDyn, PyArrayMethods,
    PyReadonlyArrayDyn, PyReadwriteArrayDyn, PyUntypedArray, PyUntypedArrayMethods,
};
use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use rowbits::Channels;

use crate::arguments::{Object, check_shape, type_error, value_error};
use crate::memory::{ALIGNMENT, collected, gap_to_alignment, with_room};
use crate::recycled::Recycled;

/// An array that only we may write to, for as long as this lives.
pub struct Writable<'py, T: Element>(PyReadwriteArrayDyn<'py, T>);

impl<'py, T: Element> Writable<'py, T> {
    pub fn zeros(py: Python<'py>, shape: &[usize]) -> PyResult<Self>
    where
        T: Default + Clone,
    {
        let zeros = repeat_n(T::default(), shape.iter().product());
        Self::borrow("an array", &array_of(py, shape, zeros)?)
    }

    /// An array that nobody else can see, with any contents. `memory` has this element type.
    pub fn unused(py: Python<'py>, memory: &mut Recycled) -> PyResult<Self> {
        Self::borrow("an array", &memory.unused(py)?)
    }

    /// The caller's array.
    pub fn of(name: &str, array: &Object<'py>, shape: &[usize]) -> PyResult<Self> {
        check_buffer(name, array, &T::get_dtype(array.py()), shape)?;
        Self::borrow(name, array)
    }

    fn borrow(name: &str, array: &Object<'py>) -> PyResult<Self> {
        let borrowed = array.cast::<PyArrayDyn<T>>()?.try_readwrite();
        let refusal = |_| value_error(format!("{name} is read-only, or overlaps an array in use"));
        borrowed.map(Self).map_err(refusal)
    }

    pub fn slice(&mut self) -> PyResult<&mut [T]> {
        self.0.as_slice_mut().map_err(value_error)
    }

    pub fn addresses(&self) -> Range<usize> {
        let start = self.0.data().addr();
        start..start + self.0.len() * size_of::<T>()
    }

    pub fn object(&self) -> Object<'py> {
        self.0.as_any().clone()
    }
}

/// One number for each game. Borrowing a new array this short costs more than copying into it.
pub enum Column<'py, T: Element> {
    Given(Writable<'py, T>),
    New(Vec<T>),
}

impl<'py, T: Element + Default + Clone> Column<'py, T> {
    pub fn slice(&mut self) -> PyResult<&mut [T]> {
        match self {
            Self::Given(array) => array.slice(),
            Self::New(numbers) => Ok(numbers),
        }
    }

    /// Those of the caller's array. Ours has none that matter.
    pub fn addresses(&self) -> Range<usize> {
        if let Self::Given(array) = self { array.addresses() } else { 0..0 }
    }

    /// The array, once it has been written.
    pub fn finish(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        match self {
            Self::Given(array) => Ok(array.object()),
            Self::New(numbers) => array_of(py, &[numbers.len()], numbers.iter().cloned()),
        }
    }
}

/// Refuses arrays that share memory. Borrowing them finds that only among the views of one array.
pub fn check_apart<'a>(arrays: impl IntoIterator<Item = (&'a str, Range<usize>)>) -> PyResult<()> {
    let mut arrays: Vec<_> = arrays.into_iter().filter(|(_, at)| !at.is_empty()).collect();
    arrays.sort_by_key(|(_, at)| at.start);
    match arrays.windows(2).find(|pair| pair[1].1.start < pair[0].1.end) {
        Some(pair) => Err(value_error(format!("{} overlaps {}", pair[1].0, pair[0].0))),
        None => Ok(()),
    }
}

fn check_buffer(
    name: &str,
    array: &Object<'_>,
    dtype: &Bound<'_, PyArrayDescr>,
    shape: &[usize],
) -> PyResult<()> {
    let array =
        array.cast::<PyUntypedArray>().map_err(|_| type_error(name, "a NumPy array", array))?;
    if !array.dtype().is_equiv_to(dtype) {
        let found = array.dtype();
        return Err(PyTypeError::new_err(format!("{name} must have dtype {dtype}, not {found}")));
    }
    check_shape(name, array, shape)?;
    if !array.is_c_contiguous() || !array.is_aligned() {
        return Err(value_error(format!("{name} must be C-contiguous and aligned")));
    }
    Ok(())
}

/// A new, aligned array with these elements.
pub fn array_of<'py, T: Element + Default + Clone>(
    py: Python<'py>,
    shape: &[usize],
    elements: impl Iterator<Item = T>,
) -> PyResult<Object<'py>> {
    let mut padded = with_room::<T>(shape.iter().product::<usize>() + ALIGNMENT / size_of::<T>())?;
    let gap = gap_to_alignment(padded.as_ptr());
    padded.resize(gap, T::default());
    padded.extend(elements);
    let array = Array1::from_vec(padded).slice_axis_move(Axis(0), (gap..).into());
    Ok(array.into_shape_with_order(shape).map_err(value_error)?.into_pyarray(py).into_any())
}

/// The elements of an array of `T`, row after row. Only one that does not lie so is copied.
pub fn in_place<'py, T: Element>(array: &Object<'py>) -> PyResult<PyReadonlyArrayDyn<'py, T>> {
    let mut array = array.cast::<PyArrayDyn<T>>()?.clone();
    if !array.is_c_contiguous() || !array.is_aligned() {
        array = array.call_method1("copy", ("C",))?.cast_into()?;
    }
    array.try_readonly().map_err(value_error)
}

/// The elements of an array of `T`, which no other thread can then change.
pub fn copied<T: Element + Copy>(array: &Object<'_>) -> PyResult<Vec<T>> {
    collected(in_place::<T>(array)?.as_slice().map_err(value_error)?.iter().copied())
}

/// What a network is shown: the planes, with the features if the encoder has any.
pub fn observation<'py>(
    planes: Object<'py>,
    features: Option<Object<'py>>,
) -> PyResult<Object<'py>> {
    let Some(features) = features else { return Ok(planes) };
    let (py, both) = (planes.py(), PyDict::new(planes.py()));
    both.set_item(intern!(py, "planes"), planes)?;
    both.set_item(intern!(py, "features"), features)?;
    Ok(both.into_any())
}

#[derive(Clone, Copy)]
enum Kind {
    U8,
    I8,
    Bool,
    F16,
    Bf16,
    F32,
}

/// Planes of any element type. Half floats are written as their bits.
pub enum Planes<'py> {
    U8(Writable<'py, u8>),
    I8(Writable<'py, i8>),
    Bool(Writable<'py, bool>),
    F16(Writable<'py, u16>),
    Bf16(Writable<'py, u16>),
    F32(Writable<'py, f32>),
}

impl Planes<'_> {
    pub fn addresses(&self) -> Range<usize> {
        match self {
            Self::U8(array) => array.addresses(),
            Self::I8(array) => array.addresses(),
            Self::Bool(array) => array.addresses(),
            Self::F16(array) | Self::Bf16(array) => array.addresses(),
            Self::F32(array) => array.addresses(),
        }
    }
}

/// Evaluates `$body` with `$out` as the planes' elements, whatever their type.
macro_rules! with_elements {
    ($planes:expr, |$out:ident| $body:expr) => {
        with_elements!($planes, $out, $body;
            U8 std::convert::identity, I8 rowbits::I8::wrap, Bool std::convert::identity,
            F16 rowbits::F16::wrap, Bf16 rowbits::Bf16::wrap, F32 std::convert::identity)
    };
    ($planes:expr, $out:ident, $body:expr; $($kind:ident $wrap:path),*) => {
        match $planes {$(
            $crate::arrays::Planes::$kind(array) => {
                let $out = $wrap(array.slice()?);
                $body
            }
        )*}
    };
}
pub(crate) use with_elements;

/// Makes arrays of planes of one element type and shape.
pub struct PlaneArrays {
    kind: Kind,
    memory: Recycled,
}

impl PlaneArrays {
    /// `leading` is the batch's dimension, if there is one. The default type is `uint8`.
    pub fn new(
        py: Python<'_>,
        dtype: Option<&Object<'_>>,
        channels: Channels,
        leading: Option<usize>,
        [planes, height, width]: [usize; 3],
    ) -> PyResult<Self> {
        let dtype = dtype.filter(|dtype| !dtype.is_none());
        let dtype = dtype.map_or(Ok(u8::get_dtype(py)), |dtype| PyArrayDescr::new(py, dtype))?;
        // The name of a type in the other byte order, such as `>f4`, is none of these.
        let kind = match dtype.str()?.to_str()? {
            "uint8" => Kind::U8,
            "int8" => Kind::I8,
            "bool" => Kind::Bool,
            "float16" => Kind::F16,
            "bfloat16" => Kind::Bf16,
            "float32" => Kind::F32,
            other => {
                return Err(PyTypeError::new_err(format!(
                    "dtype must be uint8, int8, bool, float16, bfloat16 or float32, not {other}"
                )));
            }
        };
        let sample = match channels {
            Channels::First => [planes, height, width],
            Channels::Last => [height, width, planes],
        };
        let shape = leading.into_iter().chain(sample).collect();
        Ok(Self { kind, memory: Recycled::new(dtype, shape) })
    }

    /// For planes that are packed into rows of bytes.
    pub fn of_bytes(py: Python<'_>, shape: [usize; 2]) -> Self {
        Self { kind: Kind::U8, memory: Recycled::new(u8::get_dtype(py), shape.into()) }
    }

    /// An array that nobody else can see, with any contents.
    pub fn unused<'py>(&mut self, py: Python<'py>) -> PyResult<(Object<'py>, Planes<'py>)> {
        let array = self.memory.unused(py)?;
        Ok((array.clone(), self.of("obs", &array)?))
    }

    pub fn allocate<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.memory.allocate(py)
    }

    /// The planes of `array`, if it has the right type and shape.
    pub fn of<'py>(&self, name: &str, array: &Object<'py>) -> PyResult<Planes<'py>> {
        let py = array.py();
        check_buffer(name, array, self.memory.dtype(py), self.memory.shape())?;
        let bits = || array.call_method1(intern!(py, "view"), (u16::get_dtype(py),));
        Ok(match self.kind {
            Kind::U8 => Planes::U8(Writable::borrow(name, array)?),
            Kind::I8 => Planes::I8(Writable::borrow(name, array)?),
            Kind::Bool => Planes::Bool(Writable::borrow(name, array)?),
            Kind::F16 => Planes::F16(Writable::borrow(name, &bits()?)?),
            Kind::Bf16 => Planes::Bf16(Writable::borrow(name, &bits()?)?),
            Kind::F32 => Planes::F32(Writable::borrow(name, array)?),
        })
    }

    /// Makes the same arrays, with another number in the batch's dimension.
    pub fn with_leading(&self, py: Python<'_>, count: usize) -> Self {
        let mut memory = Recycled::new(self.memory.dtype(py).clone(), self.memory.shape().into());
        memory.set_leading(count);
        Self { kind: self.kind, memory }
    }

    /// Changes the batch's dimension.
    pub fn set_leading(&mut self, count: usize) {
        self.memory.set_leading(count);
    }
}
