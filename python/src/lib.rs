//! The extension module behind the `rowbits` package. It converts arguments and results, and
//! leaves every question about a game to the crate.

#![forbid(unsafe_code)]

mod arguments;
mod arrays;
mod batch;
mod copies;
mod either;
mod endings;
mod games;
mod go;
mod memory;
mod othello;
mod playouts;
mod reader;
mod recycled;
mod search;
mod stored;
mod svg;
mod train;

use pyo3::prelude::*;

pyo3::create_exception!(
    rowbits,
    RecordWarning,
    pyo3::exceptions::PyUserWarning,
    "A game of a record was skipped, breaks a rule, or had to be interpreted."
);

/// The vector instructions in use: "scalar", "portable", "avx2", "avx512" or "neon".
#[pyfunction]
fn backend() -> String {
    rowbits::AnyBackend::detect().to_string()
}

/// Makes this process use the named back end, or the detected one for "auto". Results are the same
/// on all of them. An environment keeps the one that it was made with. Raises `ValueError` if the
/// name is unknown or this CPU lacks the back end.
#[pyfunction]
fn force_backend(name: &str) -> PyResult<()> {
    let forced = (!name.eq_ignore_ascii_case("auto")).then(|| name.parse()).transpose();
    let refused = |error| pyo3::exceptions::PyValueError::new_err(format!("{name:?}: {error}"));
    rowbits::AnyBackend::force(forced.map_err(refused)?);
    Ok(())
}

/// Warns without Python's registry, which would keep every text for good.
#[pyfunction]
fn warn(py: Python<'_>, message: &str) -> PyResult<()> {
    let arguments = (message, py.get_type::<RecordWarning>(), "<rowbits>", 0, "rowbits");
    py.import("warnings")?.call_method1("warn_explicit", arguments).map(drop)
}

// An array is recycled when its reference count says that nobody holds it. Only the GIL makes that exact.
#[pymodule(gil_used = true)]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    let py = module.py();
    // The numpy crate would panic later if NumPy could not be imported.
    py.import("numpy")?;
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add("RecordWarning", py.get_type::<RecordWarning>())?;
    module.add("GoGame", py.get_type::<go::Game>())?;
    module.add("OthelloGame", py.get_type::<othello::Game>())?;
    module.add_class::<go::Rules>()?;
    module.add_class::<othello::Patterns>()?;
    module.add_class::<batch::Batch>()?;
    module.add_class::<reader::Files>()?;
    module.add_class::<reader::Reader>()?;
    module.add_class::<reader::Record>()?;
    module.add_class::<train::Sampler>()?;
    module.add_class::<search::Search>()?;
    module.add_class::<search::SelfPlay>()?;
    module.add_class::<train::ReplayBuffer>()?;
    module.add_function(wrap_pyfunction!(search::go_priors, module)?)?;
    module.add_function(wrap_pyfunction!(search::othello_priors, module)?)?;
    module.add_function(wrap_pyfunction!(othello::othello_solve, module)?)?;
    module.add_function(wrap_pyfunction!(train::pack_episode, module)?)?;
    module.add_function(wrap_pyfunction!(train::unpack_episode, module)?)?;
    module.add_function(wrap_pyfunction!(reader::packing, module)?)?;
    module.add("PACKING_BYTES", rowbits::records::PACKING_BYTES)?;
    module.add_function(wrap_pyfunction!(backend, module)?)?;
    module.add_function(wrap_pyfunction!(force_backend, module)?)?;
    module.add_function(wrap_pyfunction!(warn, module)?)
}
