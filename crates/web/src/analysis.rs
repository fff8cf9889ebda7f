//! The odds in a position, for the analysis board and for hints.

use battleship_ai::Odds;
use battleship_core::{Cell, DrawnShip, NamedShot, Target};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::refusal::Refusal;
use crate::rules::RulesChoice;
use crate::shapes;
use battleship_session::advice::{History, NoOdds, read_history};
use battleship_session::words;

/// Shots such as `E5:miss`, in order.
#[derive(Deserialize, TS)]
pub struct OddsRequest {
    rules: RulesChoice,
    shots: Vec<String>,
}

impl OddsRequest {
    pub fn read(&self) -> Result<History, Refusal> {
        let rules = self.rules.read()?;
        Ok(read_history(&rules, self.shots.iter().map(String::as_str))?)
    }

    pub fn solve(&self) -> Result<Position, Refusal> {
        let History { target, notes } = self.read()?;
        let odds = battleship_ai::solve(&target).map_err(|error| NoOdds::new(&target, &error))?;
        Ok(Position { notes, ..Position::new(&target, &odds) })
    }
}

#[derive(Serialize, TS)]
pub struct Position {
    shots: Vec<NamedShot>,
    wrecks: Vec<DrawnShip>,
    odds: Vec<Vec<f64>>,
    labels: Vec<Vec<String>>,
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
