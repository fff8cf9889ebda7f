//! Rules, which cross as the JSON of a record.

use battleship_core::text::excerpt;
use battleship_core::{self as core, RulesSpec};
use battleship_session::words::list;
use pyo3::prelude::*;

use crate::long_work::wait_for;
use crate::values::invalid;

#[pyclass(frozen, module = "battleship._native")]
pub(crate) struct Rules(pub(crate) core::Rules);

#[pymethods]
impl Rules {
    #[classattr]
    const MAX_FILE_SIZE: usize = core::Rules::MAX_FILE_SIZE;

    /// Seeing that a dense fleet fits takes a search.
    #[new]
    fn new(py: Python<'_>, json: &str) -> PyResult<Rules> {
        let value: serde_json::Value = serde_json::from_str(json).map_err(invalid)?;
        let spec = RulesSpec::deserialize_strictly(value).map_err(invalid)?;
        wait_for(py, 1, |_| core::Rules::new(spec).map(Rules).map_err(invalid))
    }

    fn __getnewargs__(&self) -> PyResult<(String,)> {
        Ok((self.json()?,))
    }

    #[staticmethod]
    fn from_toml(py: Python<'_>, bytes: Vec<u8>) -> PyResult<Rules> {
        wait_for(py, 1, move |_| core::Rules::from_toml(&bytes).map(Rules).map_err(invalid))
    }

    #[staticmethod]
    fn named(name: &str) -> PyResult<Rules> {
        let unknown =
            || format!("`{}` is no rule set: use {}", excerpt(name), list(Rules::names()));
        core::Rules::named(name).map(Rules).ok_or_else(|| invalid(unknown()))
    }

    #[staticmethod]
    fn names() -> Vec<&'static str> {
        core::Rules::names().collect()
    }

    fn name(&self) -> Option<&'static str> {
        self.0.name()
    }

    fn json(&self) -> PyResult<String> {
        serde_json::to_string(self.0.spec()).map_err(invalid)
    }
}
