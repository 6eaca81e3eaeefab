//! `merels.Value`.

use std::cmp::Ordering;

use merels::unstable::Appraisal;
use merels::{Outcome, Plies};
use pyo3::prelude::*;

use crate::errors::{InvalidInputError, raise};

/// What a position or a turn is worth to the player to move. A better value is greater.
#[pyclass(module = "merels", frozen, hash, eq, ord)]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Value {
    /// 1 for a win, 0 for a draw and -1 for a loss.
    #[pyo3(get)]
    pub wdl: i8,
    /// The plies to the end of the game, or None for a draw and where the tables hold no depths.
    #[pyo3(get)]
    pub plies: Option<u16>,
    /// The plies to the next placement, removal or blockade, if quick tables tell.
    #[pyo3(get)]
    pub dtz: Option<u16>,
}

const RESULTS: [&str; 3] = ["loss", "draw", "win"];

impl From<merels::Value> for Value {
    fn from(value: merels::Value) -> Value {
        let wdl = match value.outcome() {
            Outcome::Win => 1,
            Outcome::Draw => 0,
            Outcome::Loss => -1,
        };
        let [plies, dtz] = [value.plies(), value.dtz()].map(|it| it.map(|Plies(count)| count));
        Value { wdl, plies, dtz }
    }
}

impl From<Appraisal> for Value {
    fn from(value: Appraisal) -> Value {
        Value { dtz: value.quick().and_then(|dtz| Some(dtz.0?.0)), ..Value::from(*value) }
    }
}

impl Value {
    /// A winner prefers a short way, and a loser a long one.
    fn rank(&self) -> (i8, [i32; 2]) {
        let merit =
            |plies: Option<u16>| -i32::from(self.wdl) * i32::from(plies.unwrap_or(u16::MAX));
        (self.wdl, [self.plies, self.dtz].map(merit))
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Value) -> Option<Ordering> {
        Some(self.rank().cmp(&other.rank()))
    }
}

#[pymethods]
impl Value {
    #[new]
    #[pyo3(signature = (result, plies = None, dtz = None))]
    fn new(result: &str, plies: Option<u16>, dtz: Option<u16>) -> PyResult<Value> {
        let wdl = (-1..).zip(RESULTS).find(|&(_, name)| name == result);
        let refusal = || {
            raise::<InvalidInputError>(format_args!(
                "a result is win, draw or loss, not {result:?}"
            ))
        };
        Ok(Value { wdl: wdl.ok_or_else(refusal)?.0, plies, dtz })
    }

    /// "win", "draw" or "loss".
    #[getter]
    fn result(&self) -> &'static str {
        RESULTS[(self.wdl + 1) as usize]
    }

    fn __getnewargs__(&self) -> (&'static str, Option<u16>, Option<u16>) {
        (self.result(), self.plies, self.dtz)
    }

    fn __str__(&self) -> String {
        let plies = self.plies.map(|plies| format!(" in {plies}"));
        let dtz = self.dtz.map(|dtz| format!(", dtz {dtz}"));
        [self.result().to_owned()].into_iter().chain(plies).chain(dtz).collect()
    }

    fn __repr__(&self) -> String {
        let field =
            |name, count: Option<u16>| count.map(|it| format!(", {name}={it}")).unwrap_or_default();
        format!(
            "Value('{}'{}{})",
            self.result(),
            field("plies", self.plies),
            field("dtz", self.dtz)
        )
    }
}
