//! `go.Rules`.

use pyo3::prelude::*;
use pyo3::types::{PyString, PyType};
use rowbits::go;

use crate::arguments::{Object, parse, type_error, value_error};
use crate::stored::{self, Reduced};

/// The first byte of pickled rules.
const VERSION: u8 = 2;

/// A rule set with its komi: a preset such as "chinese", and whatever differs from it.
///
/// `preset` may also be other `Rules`, or the text that `str` gives for them.
#[pyclass(module = "rowbits.go", frozen, eq, hash)]
#[derive(PartialEq, Eq, Hash)]
pub struct Rules(pub go::Rules);

pub fn read_rules(value: &Object<'_>) -> PyResult<go::Rules> {
    if let Ok(text) = value.cast::<PyString>() {
        return parse("rules", text.to_str()?);
    }
    let rules = value.cast::<Rules>().map_err(|_| type_error("rules", "Rules or a name", value))?;
    Ok(rules.get().0)
}

#[pymethods]
impl Rules {
    #[new]
    #[pyo3(
        signature = (preset=None, *, ko=None, suicide=None, scoring=None, tax=None,
            handicap_bonus=None, friendly_pass=None, komi=None, encore=None, button=None,
            plain_scoring=None),
        text_signature = "(preset='tromp-taylor', *, ko=None, suicide=None, scoring=None, \
            tax=None, handicap_bonus=None, friendly_pass=None, komi=None, encore=None, \
            button=None, plain_scoring=None)"
    )]
    #[expect(clippy::too_many_arguments, reason = "they are keywords in Python")]
    fn new(
        preset: Option<&Object<'_>>,
        ko: Option<&str>,
        suicide: Option<bool>,
        scoring: Option<&str>,
        tax: Option<&str>,
        handicap_bonus: Option<&str>,
        friendly_pass: Option<bool>,
        komi: Option<f32>,
        encore: Option<bool>,
        button: Option<bool>,
        plain_scoring: Option<bool>,
    ) -> PyResult<Self> {
        let base = preset.map_or(Ok(go::Rules::TROMP_TAYLOR), read_rules)?;
        let bonus = handicap_bonus.map(|text| parse("handicap_bonus", text)).transpose()?;
        // Even an unchanged komi is set: rules that are an object bring their own to a record.
        base.with_ko(ko.map_or(Ok(base.ko()), |text| parse("ko", text))?)
            .with_suicide(suicide.unwrap_or(base.allows_suicide()))
            .with_scoring(scoring.map_or(Ok(base.scoring()), |text| parse("scoring", text))?)
            .with_tax(tax.map_or(Ok(base.tax()), |text| parse("tax", text))?)
            .with_handicap_bonus(bonus.unwrap_or(base.handicap_bonus()))
            .with_friendly_pass(friendly_pass.unwrap_or(base.friendly_pass()))
            .with_encore(encore.unwrap_or(base.encore()))
            .with_button(button.unwrap_or(base.button()))
            .with_plain_scoring(plain_scoring.unwrap_or(base.plain_scoring()))
            .with_komi(komi.unwrap_or(base.komi()))
            .map(Self)
            .map_err(value_error)
    }

    /// "simple", "positional" or "situational".
    #[getter]
    fn ko(&self) -> String {
        self.0.ko().to_string()
    }

    /// Whether a chain of two or more stones may remove itself.
    #[getter]
    fn suicide(&self) -> bool {
        self.0.allows_suicide()
    }

    /// "area" or "territory".
    #[getter]
    fn scoring(&self) -> String {
        self.0.scoring().to_string()
    }

    /// Which surrounded points do not count: "none", "seki" or "all".
    #[getter]
    fn tax(&self) -> String {
        self.0.tax().to_string()
    }

    /// What White gets for N handicap stones: "0", "N" or "N-1".
    #[getter]
    fn handicap_bonus(&self) -> String {
        self.0.handicap_bonus().to_string()
    }

    /// Whether a player may pass with dead stones on the board. Only KataGo's input shows it.
    #[getter]
    fn friendly_pass(&self) -> bool {
        self.0.friendly_pass()
    }

    /// The points that White gets for moving second.
    #[getter]
    fn komi(&self) -> f32 {
        self.0.komi()
    }

    /// Whether, under territory scoring, KataGo's two cleanup phases come before the end.
    #[getter]
    fn encore(&self) -> bool {
        self.0.encore()
    }

    /// Whether the first pass is worth half a point, and counts towards no ending.
    #[getter]
    fn button(&self) -> bool {
        self.0.button()
    }

    /// Whether, under area scoring, every stone lives, as in Tromp-Taylor rules.
    #[getter]
    fn plain_scoring(&self) -> bool {
        self.0.plain_scoring()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Rules('{}')", self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        stored::reduce::<Self>(py, &[&[VERSION], self.0.to_string().as_bytes()].concat())
    }

    #[classmethod]
    fn _restore(_class: &Bound<'_, PyType>, data: &[u8]) -> PyResult<Self> {
        let rules: go::Rules = match data {
            [VERSION, text @ ..] => parse("stored rules", &String::from_utf8_lossy(text))?,
            _ => super::version_1::rules(&String::from_utf8_lossy(stored::body(data)?))?,
        };
        rules.with_komi(rules.komi()).map(Self).map_err(value_error)
    }
}
