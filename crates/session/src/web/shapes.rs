//! The engine's values, spelled out so that the page needs no rules to draw them.

use battleship_ai::Odds;
use battleship_core::text::excerpt;
use battleship_core::{
    Cell, Class, Direction, Layout, Outcome, Rules, Ship, Shot, Sinkings, TurnRule,
};
use serde::Serialize;
use ts_rs::TS;

use super::refusal::Refusal;
use crate::words;

pub(super) fn rules_named(name: &str) -> Result<Rules, Refusal> {
    Rules::named(name).ok_or_else(|| {
        let names = words::list(Rules::names());
        Refusal::Malformed(format!("`{}` is no rule set: use one of {names}", excerpt(name)))
    })
}

#[derive(Serialize, TS)]
#[ts(rename = "Rules")]
pub(super) struct RulesShape {
    name: String,
    summary: &'static str,
    rows: usize,
    columns: usize,
    fleet: Vec<Class>,
    announces_sinkings: bool,
    has_volleys: bool,
}

pub(super) fn rules(rules: &Rules) -> RulesShape {
    RulesShape {
        name: words::rules_name(rules),
        summary: words::rules_summary(rules),
        rows: rules.rows(),
        columns: rules.columns(),
        fleet: rules.spec().fleet.clone(),
        announces_sinkings: rules.spec().sinkings != Sinkings::Silent,
        has_volleys: rules.spec().turn == TurnRule::Salvo,
    }
}

#[derive(Serialize, TS)]
#[ts(rename = "Ship")]
pub(super) struct ShipShape {
    name: String,
    at: Cell,
    direction: Direction,
    length: usize,
}

pub(super) fn ships(rules: &Rules, ships: &[Ship]) -> Vec<ShipShape> {
    let shape = |ship: &Ship| ShipShape {
        name: rules.class(ship.class()).name.clone(),
        at: ship.at(),
        direction: ship.direction(),
        length: ship.length(),
    };
    ships.iter().map(shape).collect()
}

pub(super) fn fleet(layout: Option<&Layout>) -> Option<Vec<ShipShape>> {
    layout.map(|layout| ships(layout.rules(), layout.ships()))
}

#[derive(Serialize, TS)]
#[ts(rename = "Shot")]
pub(super) struct ShotShape {
    at: Cell,
    outcome: OutcomeShape,
    /// The ship that sank.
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
    let (outcome, ship) = match shot.outcome {
        Outcome::Miss => (OutcomeShape::Miss, None),
        Outcome::Hit => (OutcomeShape::Hit, None),
        Outcome::Sunk(class) => (OutcomeShape::Sunk, Some(rules.class(class).name.clone())),
    };
    ShotShape { at: shot.at, outcome, ship }
}

pub(super) fn shots(rules: &Rules, shots: &[Shot]) -> Vec<ShotShape> {
    shots.iter().map(|&fired| shot(rules, fired)).collect()
}

/// The odds by row and column, to four places, which is enough to shade a square by.
pub(super) fn heat(odds: &Odds) -> Vec<Vec<f64>> {
    each_square(odds, |odds| (odds * 1e4).round() / 1e4)
}

/// What to write on each square. The page rounds nothing itself.
pub(super) fn labels(odds: &Odds) -> Vec<Vec<String>> {
    each_square(odds, words::square_label)
}

fn each_square<T>(odds: &Odds, convert: fn(f64) -> T) -> Vec<Vec<T>> {
    odds.rows().into_iter().map(|row| row.into_iter().map(convert).collect()).collect()
}
