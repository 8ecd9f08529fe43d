//! Counts and outcomes, as the classes of `_results.py`.

use pyo3::call::PyCallArgs;
use pyo3::prelude::*;
use rowbits::Color;
use rowbits::go::{Count, Outcome, Parts, Size};

use super::points::{mask, signs};
use crate::arguments::Object;

fn instance<'py>(
    py: Python<'py>,
    class: &str,
    fields: impl PyCallArgs<'py>,
) -> PyResult<Object<'py>> {
    py.import("rowbits._results")?.getattr(class)?.call1(fields)
}

pub fn outcome(py: Python<'_>, outcome: Outcome) -> PyResult<Object<'_>> {
    let winner = outcome.winner().map(|color| color as u8);
    instance(
        py,
        "Outcome",
        (winner, outcome.margin(), outcome.reason().to_string(), outcome.to_string()),
    )
}

pub fn count<'py>(py: Python<'py>, size: Size, count: &Count) -> PyResult<Object<'py>> {
    let [black, white] = Color::ALL.map(|color| {
        let parts = count.parts(color);
        let Parts { stones, territory, prisoners, komi, handicap_bonus, button, tax, .. } = parts;
        instance(
            py,
            "Parts",
            (stones, territory, prisoners, komi, handicap_bonus, button, tax, parts.total()),
        )
    });
    let (dead, ownership) =
        (mask(py, size, &count.dead())?, signs(py, size, |color| count.owned(color))?);
    instance(py, "Count", (count.lead(), dead, ownership, black?, white?, count.to_string()))
}
