//! The engine's values as JSON, spelled out so that the page needs no rules to draw them.

use battleship_ai::Odds;
use battleship_core::text::excerpt;
use battleship_core::{Cell, Direction, Outcome, Rules, Ship, Shot, Side, Sinkings};
use serde::Serialize;
use serde_json::{Value, json};

use crate::play::Table;
use crate::refusal::Refusal;

pub(super) fn rules_named(name: &str) -> Result<Rules, Refusal> {
    Rules::named(name).ok_or_else(|| {
        let names = Rules::names().collect::<Vec<_>>().join(", ");
        Refusal::Malformed(format!("`{}` is no rule set: use one of {names}", excerpt(name)))
    })
}

pub(super) fn rules(rules: &Rules) -> Value {
    json!({
        "name": rules.name(),
        "summary": rules.summary(),
        "rows": rules.rows(),
        "columns": rules.columns(),
        "fleet": rules.spec().fleet,
        "announces_sinkings": rules.spec().sinkings != Sinkings::Silent,
    })
}

#[derive(Serialize)]
pub(super) struct ShipShape<'a> {
    name: &'a str,
    at: Cell,
    direction: Direction,
    length: usize,
}

pub(super) fn ships<'a>(rules: &'a Rules, ships: &[Ship]) -> Vec<ShipShape<'a>> {
    let shape = |ship: &Ship| ShipShape {
        name: &rules.class(ship.class()).name,
        at: ship.at(),
        direction: ship.direction(),
        length: ship.length(),
    };
    ships.iter().map(shape).collect()
}

#[derive(Serialize)]
pub(super) struct ShotShape<'a> {
    at: Cell,
    outcome: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    ship: Option<&'a str>,
}

pub(super) fn shot(rules: &Rules, shot: Shot) -> ShotShape<'_> {
    let (outcome, ship) = match shot.outcome {
        Outcome::Miss => ("miss", None),
        Outcome::Hit => ("hit", None),
        Outcome::Sunk(class) => ("sunk", Some(rules.class(class).name.as_str())),
    };
    ShotShape { at: shot.at, outcome, ship }
}

#[derive(Serialize)]
pub(super) struct PlayerShape<'a> {
    name: &'a str,
    /// The difficulty, if this is the computer.
    level: Option<&'static str>,
    seated: bool,
    placed: bool,
    hints: u32,
}

pub(super) fn player(table: &Table, side: Side) -> PlayerShape<'_> {
    PlayerShape {
        name: table.view().player(side).name(),
        level: table.computer_at(side).map(|strategy| strategy.difficulty()),
        seated: table.is_seated(side),
        placed: table.view().is_placed(side),
        hints: table.view().help(side).hints,
    }
}

/// The odds by row and column, to four places.
pub(super) fn heat(odds: &Odds) -> Vec<Vec<f64>> {
    let mut rows = odds.rows();
    rows.iter_mut().flatten().for_each(|odds| *odds = (*odds * 1e4).round() / 1e4);
    rows
}
