//! The odds in a position, for the analysis board and for hints.

use battleship_ai::Odds;
use battleship_core::{Cell, DrawnShip, NamedShot, Target};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::refusal::Refusal;
use crate::rules::RulesChoice;
use crate::shapes;
use battleship_session::advice::{History, NoOdds, coach, read_history, read_unordered};
use battleship_session::words;

/// Shots such as `E5:miss`.
#[derive(Deserialize, TS)]
pub struct OddsRequest {
    rules: RulesChoice,
    shots: Vec<String>,
    /// Whether they are the marks of a grid, in no order.
    #[serde(default)]
    #[ts(as = "Option<bool>", optional)]
    unordered: bool,
}

impl OddsRequest {
    pub fn read(&self) -> Result<History, Refusal> {
        let rules = self.rules.read()?;
        let shots = self.shots.iter().map(String::as_str);
        Ok(if self.unordered {
            read_unordered(&rules, shots)
        } else {
            read_history(&rules, shots)
        }?)
    }

    pub fn solve(&self) -> Result<Position, Refusal> {
        let History { target, notes } = self.read()?;
        let coach = coach(&target).map_err(|error| NoOdds::new(&target, &error))?;
        let advised = coach.advice();
        let advice = advised.as_ref().map(|hint| words::advice(coach.odds(), hint));
        let advised = advised.map_or(Vec::new(), |hint| hint.cells);
        Ok(Position { notes, advised, advice, ..Position::new(&target, coach.odds()) })
    }
}

#[derive(Serialize, TS)]
pub struct Position {
    shots: Vec<NamedShot>,
    wrecks: Vec<DrawnShip>,
    odds: Vec<Vec<f64>>,
    labels: Vec<Vec<String>>,
    /// The coach's shot or volley, and that in words. A hint gives its own.
    advised: Vec<Cell>,
    advice: Option<String>,
    /// The likeliest square.
    best: Option<Cell>,
    best_odds: f64,
    best_percent: String,
    /// Missing where the odds are sampled.
    layouts: Option<String>,
    stderr: f64,
    /// That the odds are too rough to go by.
    warning: Option<String>,
    /// The lengths taken for ships that were named.
    notes: Vec<String>,
}

impl Position {
    pub(crate) fn new(target: &Target, odds: &Odds) -> Position {
        let best_odds = odds.best().map_or(0.0, |best| odds.at(best));
        Position {
            shots: shapes::shots(target.rules(), target.shots()),
            wrecks: shapes::wrecks(target),
            odds: shapes::heat(&odds.rows()),
            labels: shapes::labels(&odds.rows()),
            advised: Vec::new(),
            advice: None,
            best: odds.best(),
            best_odds,
            best_percent: words::percent(best_odds),
            layouts: odds.layouts().map(|count| count.to_string()),
            stderr: odds.stderr(),
            warning: words::roughness(odds.stderr()),
            notes: Vec::new(),
        }
    }
}
