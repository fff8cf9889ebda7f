//! The engine's values, spelled out so that the page needs no rules to draw them.

use battleship_core::{Cell, Direction, Layout, Outcome, Rules, Ship, Shot, Target};
use serde::{Deserialize, Deserializer, Serialize, de};
use ts_rs::TS;

use crate::{naming, words};

#[derive(Serialize, TS)]
#[ts(rename = "Ship")]
pub(super) struct ShipShape {
    name: String,
    at: Cell,
    direction: Direction,
    length: usize,
}

impl ShipShape {
    fn new(name: String, ship: &Ship) -> ShipShape {
        ShipShape { name, at: ship.at(), direction: ship.direction(), length: ship.length() }
    }
}

pub(super) fn ships(rules: &Rules, ships: &[Ship]) -> Vec<ShipShape> {
    ships.iter().map(|ship| ShipShape::new(rules.class(ship.class()).name.clone(), ship)).collect()
}

pub(super) fn wrecks(target: &Target) -> Vec<ShipShape> {
    let shape = |ship: &Ship| ShipShape::new(naming::known_as(target.rules(), ship.class()), ship);
    target.wrecks().iter().map(shape).collect()
}

pub(super) fn fleet(layout: Option<&Layout>) -> Option<Vec<ShipShape>> {
    layout.map(|layout| ships(layout.rules(), layout.ships()))
}

#[derive(Serialize, TS)]
#[ts(rename = "Shot")]
pub(super) struct ShotShape {
    at: Cell,
    outcome: OutcomeShape,
    /// The ship that was named.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    ship: Option<String>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "kebab-case")]
#[ts(rename = "Outcome")]
enum OutcomeShape {
    Miss,
    Hit,
    Sunk,
}

pub(super) fn shot(rules: &Rules, shot: Shot) -> ShotShape {
    let outcome = match shot.outcome {
        Outcome::Miss => OutcomeShape::Miss,
        Outcome::Hit(_) => OutcomeShape::Hit,
        Outcome::Sunk(_) => OutcomeShape::Sunk,
    };
    let ship = shot.outcome.class().map(|class| rules.class(class).name.clone());
    ShotShape { at: shot.at, outcome, ship }
}

pub(super) fn shots(rules: &Rules, shots: &[Shot]) -> Vec<ShotShape> {
    shots.iter().map(|&it| shot(rules, it)).collect()
}

/// The name of each ship that is known to have sunk.
pub(super) fn sunk(target: &Target, layout: Option<&Layout>) -> Vec<String> {
    naming::lost(target, layout)
        .into_iter()
        .map(|id| target.rules().class(id).name.clone())
        .collect()
}

/// The odds by row and column, to four places, which is enough to shade a square by.
pub(super) fn heat(odds: &[Vec<f64>]) -> Vec<Vec<f64>> {
    each_square(odds, |odds| (odds * 1e4).round() / 1e4)
}

/// What to write on each square. The page rounds nothing itself.
pub(super) fn labels(odds: &[Vec<f64>]) -> Vec<Vec<String>> {
    each_square(odds, words::square_label)
}

fn each_square<T>(odds: &[Vec<f64>], convert: fn(f64) -> T) -> Vec<Vec<T>> {
    odds.iter().map(|row| row.iter().copied().map(convert).collect()).collect()
}

/// Reads a file's bytes. They travel in Base64, since the page must not guess at their encoding.
pub(super) fn base64<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<u8>, D::Error> {
    data_encoding::BASE64.decode(String::deserialize(from)?.as_bytes()).map_err(de::Error::custom)
}
