//! What Master has noticed of a player.

use battleship_core::Game;
use serde::Serialize;
use ts_rs::TS;

use crate::rules::RulesShape;
use crate::shapes;
use battleship_session::tendencies::{HeatMap, NOTHING_YET, Tendencies};

#[derive(Serialize, TS)]
pub struct Noticed {
    /// One for each set of rules, the last played first.
    tendencies: Vec<TendenciesShape>,
    if_none: &'static str,
}

#[derive(Serialize, TS)]
#[ts(rename = "Tendencies")]
struct TendenciesShape {
    rules: RulesShape,
    title: String,
    sentences: Vec<String>,
    maps: Vec<HeatMapShape>,
}

#[derive(Serialize, TS)]
#[ts(rename = "HeatMap")]
struct HeatMapShape {
    title: String,
    odds: Vec<Vec<f64>>,
    labels: Vec<Vec<String>>,
}

impl Noticed {
    /// From the player's `games`, the latest first.
    pub fn of(games: &[Game]) -> Noticed {
        let map = |HeatMap { title, rows }: HeatMap| HeatMapShape {
            title,
            odds: shapes::heat(&rows),
            labels: shapes::labels(&rows),
        };
        let shape = |Tendencies { rules, title, sentences, maps }: Tendencies| TendenciesShape {
            rules: RulesShape::new(&rules),
            title,
            sentences,
            maps: maps.into_iter().map(map).collect(),
        };
        Noticed {
            tendencies: Tendencies::of(games).into_iter().map(shape).collect(),
            if_none: NOTHING_YET,
        }
    }
}
