//! A search's arguments as the crate's options.

use pyo3::prelude::*;
use rowbits::search::Options;

use crate::arguments::{Object, integers, parse, type_error, within};

pub struct Arguments {
    policy: String,
    seed: u64,
    symmetries: bool,
    fixed_rows: bool,
    threads: usize,
    c_puct: f64,
    fpu_reduction: f64,
    dirichlet: Option<[f64; 2]>,
    temperature: Vec<f64>,
    reuse: bool,
    leaves_per_game: i64,
    gumbel_scale: f64,
    considered: i64,
    solve_empty: i64,
}

impl<'py> FromPyObject<'_, 'py> for Arguments {
    type Error = PyErr;

    fn extract(options: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        macro_rules! read {
            ($($name:ident: $expected:literal),*) => {
                Self { $($name: {
                    let value = options.get_item(stringify!($name))?;
                    value.extract().map_err(|_| type_error(stringify!($name), $expected, &value))?
                }),* }
            };
        }
        Ok(read! {
            policy: "a string", seed: "an integer from 0 to 2**64 - 1", symmetries: "a bool", fixed_rows: "a bool",
            threads: "an integer", c_puct: "a number", fpu_reduction: "a number", dirichlet: "(alpha, weight) or None",
            temperature: "a number or a sequence of them", reuse: "a bool", leaves_per_game: "an integer",
            gumbel_scale: "a number", considered: "an integer", solve_empty: "an integer"
        })
    }
}

impl Arguments {
    pub const fn has_fixed_rows(&self) -> bool {
        self.fixed_rows
    }

    /// They have the greatest of `simulations`, for which the search then checks the memory.
    pub fn options(&self, simulations: &[u32]) -> PyResult<Options> {
        let options = Options::new(simulations.iter().copied().max().unwrap_or(1))
            .with_policy(parse("policy", &self.policy)?)
            .with_seed(self.seed)
            .with_symmetries(self.symmetries)
            .with_fixed_rows(self.fixed_rows)
            .with_threads(self.threads)
            .with_c_puct(self.c_puct)
            .with_fpu_reduction(self.fpu_reduction)
            .with_temperature(&self.temperature)
            .with_reuse(self.reuse)
            .with_leaves_per_game(count("leaves_per_game", self.leaves_per_game)?)
            .with_gumbel_scale(self.gumbel_scale)
            .with_considered(count("considered", self.considered)?)
            .with_solve_empty(within("solve_empty", self.solve_empty, 0..=16)?);
        Ok(match self.dirichlet {
            Some([alpha, weight]) => options.with_dirichlet(alpha, weight),
            None => options,
        })
    }
}

pub fn read_simulations(value: &Object<'_>) -> PyResult<Vec<u32>> {
    let numbers = integers("simulations", value)?.into_iter();
    numbers.map(|number| Ok(count("simulations", number)? as u32)).collect()
}

fn count(name: &str, value: i64) -> PyResult<usize> {
    within(name, value, 1..=i32::MAX as usize)
}
