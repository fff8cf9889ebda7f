//! Whole fleets that an opponent may use again, weighed against a new fleet by Bayes' rule:
//!
//! ```text
//! odds = repeats / new fleets * the fleet's share by recency / P(the answers so far | a new fleet)
//! ```
//!
//! A fleet that contradicts a hit or a miss has odds of 0. The constants were chosen by hand.

use std::collections::VecDeque;

use battleship_core::Target;

use super::fleet::Fleet;
use crate::position::Grid;

const KEPT: usize = 200;
/// What a game counts for, against the one after it.
const DECAY: f64 = 0.9;
/// A pseudo-count of repeats, so that the first one is not ruled out.
const PRIOR_REPEATS: f64 = 0.1;
/// About how often a new fleet gives a hit where a past one says that it will, and likewise a miss.
const HIT_LIKELIHOOD: f64 = 0.4;
const MISS_LIKELIHOOD: f64 = 0.8;

#[derive(Clone, Debug, Default)]
pub(super) struct PastFleets {
    /// The latest first.
    fleets: VecDeque<Fleet>,
    games: f64,
    repeats: f64,
}

impl PastFleets {
    pub(super) fn add(&mut self, fleet: Fleet) {
        self.games = DECAY * self.games + 1.0;
        self.repeats = DECAY * self.repeats + f64::from(self.fleets.contains(&fleet));
        self.fleets.truncate(KEPT - 1);
        self.fleets.push_front(fleet);
    }

    /// The fleets that fit `target`, each with its odds against a new one.
    pub(super) fn fitting(&self, target: &Target) -> Vec<(&Fleet, f64)> {
        let grid = Grid::of(target);
        let prior_repeats = PRIOR_REPEATS / (self.fleets.len() as f64).max(1.0);
        let mut odds = (self.repeats + prior_repeats) / (self.games - self.repeats + 0.1);
        for shot in target.shots() {
            odds /= if shot.outcome.is_hit() { HIT_LIKELIHOOD } else { MISS_LIKELIHOOD };
        }
        let fits = |fleet: &Fleet| {
            target.shots().iter().all(|shot| {
                let mut cells = fleet.iter().flat_map(|ship| ship.cells(grid));
                cells.any(|cell| cell == grid.index(shot.at)) == shot.outcome.is_hit()
            })
        };
        // An old fleet keeps some chance, since an opponent may go round a long list.
        let share = |age: usize| 1.0 / (age + 5) as f64;
        let total: f64 = (0..self.fleets.len()).map(share).sum();
        let fitting = self.fleets.iter().enumerate().filter(|(_, fleet)| fits(fleet));
        fitting.map(|(age, fleet)| (fleet, odds.min(1e9) * share(age) / total)).collect()
    }
}
