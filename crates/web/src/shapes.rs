//! The engine's values, spelled out so that the page needs no rules to draw them.

use battleship_core::{DrawnShip, Layout, NamedShot, Rules, Ship, Shot, Target};
use battleship_session::{naming, words};

pub(crate) fn wrecks(target: &Target) -> Vec<DrawnShip> {
    let shape = |ship: &Ship| DrawnShip::new(naming::known_as(target.rules(), ship.class()), ship);
    target.wrecks().iter().map(shape).collect()
}

pub(crate) fn fleet(layout: Option<&Layout>) -> Option<Vec<DrawnShip>> {
    layout.map(|layout| DrawnShip::all(layout.rules(), layout.ships()))
}

pub(crate) fn shots(rules: &Rules, shots: &[Shot]) -> Vec<NamedShot> {
    shots.iter().map(|shot| shot.to_named(rules)).collect()
}

/// The name of each ship that is known to have sunk.
pub(crate) fn sunk(target: &Target, layout: Option<&Layout>) -> Vec<String> {
    naming::lost(target, layout)
        .into_iter()
        .map(|id| target.rules().class(id).name.clone())
        .collect()
}

/// The odds by row and column, to four places, which is enough to shade a square by.
pub(crate) fn heat(odds: &[Vec<f64>]) -> Vec<Vec<f64>> {
    each_square(odds, |odds| (odds * 1e4).round() / 1e4)
}

/// What to write on each square. The page rounds nothing itself.
pub(crate) fn labels(odds: &[Vec<f64>]) -> Vec<Vec<String>> {
    each_square(odds, words::square_label)
}

fn each_square<T>(odds: &[Vec<f64>], convert: fn(f64) -> T) -> Vec<Vec<T>> {
    odds.iter().map(|row| row.iter().copied().map(convert).collect()).collect()
}
