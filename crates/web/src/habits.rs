//! What Master has noticed of a player.

use battleship_core::Game;
use serde::Serialize;
use ts_rs::TS;

use crate::rules::RulesShape;
use crate::shapes;
use battleship_session::habits::{Habits, HeatMap, NOTHING_YET};

#[derive(Serialize, TS)]
pub struct Noticed {
    /// One for each set of rules, the last played first.
    habits: Vec<HabitsShape>,
    if_none: &'static str,
}

#[derive(Serialize, TS)]
#[ts(rename = "Habits")]
struct HabitsShape {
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
        let shape = |Habits { rules, title, sentences, maps }: Habits| HabitsShape {
            rules: RulesShape::new(&rules),
            title,
            sentences,
            maps: maps.into_iter().map(map).collect(),
        };
        Noticed { habits: Habits::of(games).into_iter().map(shape).collect(), if_none: NOTHING_YET }
    }
}
