//! Hides a fleet from an opponent's past searches.
//!
//! Given the other ships, each is [drawn](gibbs) in proportion to `exp(log_weight)`:
//!
//! ```text
//! log_weight = LATENESS_WEIGHT * (time to find the last ship + EACH_SHIP * time to find this one)
//!            + that of the equilibrium - REUSE_PENALTY * recent use of its cells + touch, if it touches
//! ```
//!
//! A time is the share of the board searched until then, averaged over past games with the latest
//! counting most. The constants were chosen by hand.

use std::collections::VecDeque;

use battleship_core::{CellSet, Layout, Rules, RulesError, Target};

use super::equilibrium::Mix;
use super::fleet::{ByPlace, Contact, Place};
use super::gibbs;
use crate::position::Grid;

const KEPT: usize = 300;
/// The age in games at which a search counts half.
const HALF_WEIGHT_AGE: f32 = 30.0;
/// Games' worth of weight that goes to no search, so that the first few are not trusted.
const PRIOR_GAMES: f32 = 5.0;
/// How much later than its last shot a search would have come to a cell that it never shot.
const UNSHOT_DELAY: f32 = 0.1;

/// The inverse temperature: the higher it is, the more surely the latest-found place is taken.
const LATENESS_WEIGHT: f64 = 600.0;
const EACH_SHIP: f32 = 0.3;
/// For a cell that the bot always uses, since the opponent may learn too.
const REUSE_PENALTY: f64 = 2.0;
const USE_DECAY: f64 = 0.9;

/// The order in which the opponent shot, in each of its last games.
#[derive(Clone, Debug)]
pub(super) struct Searches {
    rules: Rules,
    /// The latest first. By cell, how much of the board had been searched before it was shot.
    games: VecDeque<Vec<f32>>,
    /// By cell, a decayed share of games in which the bot had a ship there.
    used: Vec<f64>,
}

impl Searches {
    pub(super) fn new(rules: &Rules) -> Searches {
        let used = vec![0.0; Grid::under(rules).size()];
        Searches { rules: rules.clone(), games: VecDeque::new(), used }
    }

    pub(super) fn add(&mut self, own: &Layout, incoming: &Target) {
        let grid = Grid::under(&self.rules);
        self.used.iter_mut().for_each(|old| *old *= USE_DECAY);
        own.cells().iter().for_each(|cell| self.used[grid.index(cell)] += 1.0 - USE_DECAY);

        // Time stands still while a wounded ship is chased, since those shots are the fleet's doing.
        let (mut times, mut time, mut hits) = (vec![None; grid.size()], 0.0, CellSet::default());
        for shot in incoming.shots() {
            times[grid.index(shot.at)] = Some(time);
            if !own.afloat(&hits).any(|ship| ship.cells().any(|cell| hits.contains(cell))) {
                time += 1.0 / grid.size() as f32;
            }
            hits.extend(shot.outcome.is_hit().then_some(shot.at));
        }
        self.games.truncate(KEPT - 1);
        self.games.push_front(
            times.into_iter().map(|shot| shot.unwrap_or(time + UNSHOT_DELAY)).collect(),
        );
    }

    /// What each game counts for. The sum is under 1, and more so after few games.
    fn weights(&self) -> Vec<f32> {
        let weights =
            (0..self.games.len()).map(|age| HALF_WEIGHT_AGE / (HALF_WEIGHT_AGE + age as f32));
        let total = weights.clone().sum::<f32>() + PRIOR_GAMES;
        weights.map(|weight| weight / total).collect()
    }

    /// `touch` is the log-weight of lying beside another ship.
    pub(super) fn hide(&self, touch: f64, seed: u64) -> Result<Layout, RulesError> {
        let (rules, grid) = (&self.rules, Grid::under(&self.rules));
        let found = &ByPlace::from_fn(rules, |place| -> Vec<f32> {
            let first =
                |game: &Vec<f32>| place.cells(grid).map(|at| game[at]).fold(f32::MAX, f32::min);
            self.games.iter().map(first).collect()
        });
        let (weights, safe) = (&self.weights(), &Mix::EQUILIBRIUM.log_weights(rules));
        gibbs::draw(rules, seed, |others| {
            let last = |game: usize| others.iter().map(|&it| found[it][game]).fold(0.0, f32::max);
            let last_other = Vec::from_iter((0..weights.len()).map(last));
            move |place: Place, contact| {
                let games = found[place].iter().zip(&last_other).zip(weights);
                let late: f32 = games
                    .map(|((own, last), weight)| weight * (own.max(*last) + EACH_SHIP * own))
                    .sum();
                let used: f64 = place.cells(grid).map(|cell| self.used[cell]).sum();
                LATENESS_WEIGHT * f64::from(late) + safe[place] - REUSE_PENALTY * used
                    + touch * f64::from(contact == Contact::Side)
            }
        })
    }
}
