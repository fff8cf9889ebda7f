//! Shots, ships and errors as they cross to and from Python.

use std::fmt::Display;

use battleship_core::text::{excerpt, printable};
use battleship_core::{Cell, Direction, Layout, NamedShip, NamedShot, Rules, Shot, Target};
use battleship_session::advice::{NoOdds, read_history, split_shots};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

pyo3::create_exception!(
    battleship,
    ImpossibleError,
    PyValueError,
    "No layout fits these shots. `index` is that of the first at fault, from 0, or None for a grid."
);

/// Its cell, its outcome and any ship that was named.
pub(crate) type ShotTuple = (String, &'static str, Option<String>);
/// Its name, its first cell and its direction.
pub(crate) type Ship = (String, String, String);
/// Each ship's name, and all of its cells.
pub(crate) type Fleet = Vec<(String, Vec<String>)>;

pub(crate) fn invalid(cause: impl Display) -> PyErr {
    PyValueError::new_err(printable(&cause.to_string()))
}

pub(crate) fn no_odds(why: NoOdds) -> PyErr {
    if !why.is_impossible {
        return invalid(why);
    }
    let error = ImpossibleError::new_err(why.to_string());
    Python::attach(|py| error.value(py).setattr("index", why.shot).err().unwrap_or(error))
}

pub(crate) fn history(rules: &Rules, shots: &[String]) -> PyResult<Target> {
    Ok(read_history(rules, shots.iter().flat_map(|shots| split_shots(shots)))
        .map_err(no_odds)?
        .target)
}

pub(crate) fn cells(texts: &[String]) -> PyResult<Vec<Cell>> {
    texts.iter().map(|text| text.parse().map_err(invalid)).collect()
}

pub(crate) fn shots(rules: &Rules, shots: &[Shot]) -> Vec<ShotTuple> {
    let shot = |shot: &Shot| {
        let NamedShot { at, outcome, ship, .. } = shot.to_named(rules);
        (at.to_string(), outcome.word(), ship)
    };
    shots.iter().map(shot).collect()
}

pub(crate) fn ships(layout: &Layout) -> Fleet {
    let name = |class| layout.rules().class(class).name.clone();
    let ships = layout.ships().iter();
    ships.map(|ship| (name(ship.class()), ship.cells().map(String::from).collect())).collect()
}

pub(crate) fn layouts(rules: &Rules, fleets: Vec<Vec<Ship>>) -> PyResult<Vec<Layout>> {
    fleets.into_iter().map(|ships| layout(rules, ships)).collect()
}

pub(crate) fn layout(rules: &Rules, ships: Vec<Ship>) -> PyResult<Layout> {
    let named = |(name, at, direction): Ship| {
        let unknown =
            || invalid(format!("`{}` is no direction: use right or down", excerpt(&direction)));
        let direction = Direction::BOTH
            .into_iter()
            .find(|it| it.to_string() == direction)
            .ok_or_else(unknown)?;
        Ok(NamedShip::new(name, at.parse().map_err(invalid)?, direction))
    };
    let ships: Vec<NamedShip> = ships.into_iter().map(named).collect::<PyResult<_>>()?;
    Layout::from_named(rules, &ships).map_err(invalid)
}
