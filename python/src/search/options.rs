//! A search's arguments as the crate's options.

use pyo3::exceptions::PyOverflowError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use rowbits::search::{Gumbel, Options, Policy, Puct};

use crate::arguments::{Object, integers, type_error, value_error, within};

/// The options that were given, by name. The package has refused those of another policy.
pub struct Arguments<'a, 'py>(pub &'a Bound<'py, PyDict>);

impl<'py> Arguments<'_, 'py> {
    /// They have the greatest of `simulations`, for which the search then checks the memory.
    pub fn options(&self, simulations: &[u32]) -> PyResult<Options> {
        let mut options = Options::new(simulations.iter().copied().max().unwrap_or(1));
        options =
            self.set(options, "seed", "an integer from 0 to 2**64 - 1", Options::with_seed)?;
        options = self.set(options, "symmetries", "a bool", Options::with_symmetries)?;
        options = self.set(options, "threads", "an integer", Options::with_threads)?;
        options = self.set(options, "score_weight", "a number", Options::with_score_weight)?;
        Ok(options.with_fixed_rows(self.has_fixed_rows()?).with_policy(self.policy()?))
    }

    pub fn has_fixed_rows(&self) -> PyResult<bool> {
        Ok(self.get("fixed_rows", "a bool")?.unwrap_or(false))
    }

    pub fn solve_empty(&self) -> PyResult<usize> {
        within("solve_empty", self.get("solve_empty", "an integer")?.unwrap_or(0), 0..=16)
    }

    fn policy(&self) -> PyResult<Policy> {
        match self.get::<String>("policy", "a string")?.unwrap_or_default().as_str() {
            "puct" => self.puct().map(Into::into),
            "gumbel" => self.gumbel().map(Into::into),
            other => {
                Err(value_error(format!("policy must be \"puct\" or \"gumbel\", not {other:?}")))
            }
        }
    }

    fn puct(&self) -> PyResult<Puct> {
        let mut puct = self.set(Puct::new(), "c_puct", "a number", Puct::with_c_puct)?;
        puct = self.set(puct, "fpu_reduction", "a number", Puct::with_fpu_reduction)?;
        puct = self.set(puct, "reuse", "a bool", Puct::with_reuse)?;
        puct = self.set(
            puct,
            "dirichlet",
            "(alpha, weight) or None",
            |puct, [alpha, weight]: [f64; 2]| puct.with_dirichlet(alpha, weight),
        )?;
        puct = self.set(
            puct,
            "temperature",
            "a number or a sequence of them",
            |puct, all: Vec<f64>| puct.with_temperature(&all),
        )?;
        Ok(puct.with_leaves_per_game(self.count("leaves_per_game")?.unwrap_or(1)))
    }

    fn gumbel(&self) -> PyResult<Gumbel> {
        let mut gumbel =
            self.set(Gumbel::new(), "gumbel_scale", "a number", Gumbel::with_gumbel_scale)?;
        gumbel = self.set(gumbel, "rescale_values", "a bool", Gumbel::with_rescale_values)?;
        Ok(self.count("considered")?.map_or(gumbel, |most| gumbel.with_considered(most)))
    }

    /// Applies an option, if it was given.
    fn set<S, T: FromPyObjectOwned<'py>>(
        &self,
        settings: S,
        name: &str,
        expected: &str,
        with: impl FnOnce(S, T) -> S,
    ) -> PyResult<S> {
        Ok(match self.get(name, expected)? {
            Some(value) => with(settings, value),
            None => settings,
        })
    }

    pub fn count(&self, name: &str) -> PyResult<Option<usize>> {
        self.get(name, "an integer")?.map(|number| count(name, number)).transpose()
    }

    pub fn get<T: FromPyObjectOwned<'py>>(
        &self,
        name: &str,
        expected: &str,
    ) -> PyResult<Option<T>> {
        let read = |value: Object<'py>| {
            value.extract::<T>().map_err(|error| {
                match Into::<PyErr>::into(error).is_instance_of::<PyOverflowError>(value.py()) {
                    true => value_error(format!("{name} must be {expected}, not {value}")),
                    false => type_error(name, expected, &value),
                }
            })
        };
        self.0.get_item(name)?.map(read).transpose()
    }
}

pub fn read_simulations(value: &Object<'_>) -> PyResult<Vec<u32>> {
    let numbers = integers("simulations", value)?.into_iter();
    numbers.map(|number| Ok(count("simulations", number)? as u32)).collect()
}

pub fn count(name: &str, value: i64) -> PyResult<usize> {
    within(name, value, 1..=i32::MAX as usize)
}
