//! How well a fleet hides.

use battleship_ai::{Rating, suggest_fleet};
use battleship_session::hiding;
use pyo3::prelude::*;

use crate::long_work::wait_for;
use crate::rules::Rules;
use crate::values::{self, Fleet, Ship, invalid};

/// Its four figures, its ships, when each is found, the index of the giveaway, and all that in words.
type Rated = ((f64, f64, f64, f64), Fleet, Vec<f64>, Option<usize>, String);

#[pyfunction]
pub(crate) fn rate(py: Python<'_>, rules: &Rules, ships: Vec<Ship>) -> PyResult<Rated> {
    let fleet = values::layout(&rules.0, ships)?;
    wait_for(py, 0, move |_| {
        let rating = Rating::of(&fleet).map_err(invalid)?;
        Ok((
            (rating.shots, rating.stderr, rating.usual_shots, rating.rank),
            values::ships(&fleet),
            rating.ships.iter().map(|ship| ship.found_at).collect(),
            rating.giveaway(),
            hiding::describe(&fleet, &rating),
        ))
    })
}

#[pyfunction]
pub(crate) fn suggest(py: Python<'_>, rules: &Rules, seed: u64) -> PyResult<Fleet> {
    let rules = rules.0.clone();
    wait_for(py, 0, move |_| Ok(values::ships(&suggest_fleet(&rules, seed).map_err(invalid)?)))
}
