//! How well a fleet hides: how long it lasts against a mix of good searchers.
//!
//! Each searcher opens in its own way every time, so a fleet cannot gain by dodging one line of play.
//! All games come from fixed seeds, so a fleet has one rating everywhere.

use std::sync::{Arc, Mutex, PoisonError};

use battleship_core::{Cell, Layout, Rules, RulesError, Ship, Target, derive_seed};
use rayon::prelude::*;

use crate::value::is_small_game;
use crate::{Placement, Prior, Strategy};

/// One round of games. Half of those that go by odds look to the edge, as they do against people.
const SEARCHERS: [(Strategy, Prior); 8] = [
    (Strategy::Admiral, Prior::Uniform),
    (Strategy::Admiral, Prior::Human),
    (Strategy::Density, Prior::Uniform),
    (Strategy::Density, Prior::Uniform),
    (Strategy::Density, Prior::Human),
    (Strategy::Density, Prior::Human),
    (Strategy::Hunter, Prior::Uniform),
    (Strategy::Hunter, Prior::Uniform),
];
/// On a larger board, or against more ships, `admiral` is too slow and `density` stands in. So it does
/// in a game so small that `admiral` would search it all.
const ADMIRALS_CELLS: usize = 144;
const ADMIRALS_SHIPS: usize = 10;
/// The shots that are `hunter`'s in every game. It takes them at random from its pattern.
const OPENING: usize = 3;
/// On a board of up to `USUAL_CELLS`: the rounds that rate a fleet, the random fleets that it is ranked
/// among, and those that a suggestion is the best of. A larger board has fewer. All were chosen by hand.
/// More candidates would last longer, but nearly all would have the shortest ship in a corner.
const ROUNDS: usize = 8;
const YARDSTICKS: usize = 48;
const CANDIDATES: usize = 6;
const USUAL_CELLS: usize = 100;

/// How a fleet fares.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rating {
    /// The shots that it takes to sink, on average.
    pub shots: f64,
    /// The standard error of that.
    pub stderr: f64,
    /// The same average for random fleets.
    pub usual_shots: f64,
    /// The share of random fleets that it outlasts, which is good to about a tenth.
    pub rank: f64,
    /// In the order of [`Layout::ships`].
    pub ships: Vec<ShipRating>,
}

/// How one ship of a fleet fares.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ShipRating {
    /// The ship.
    pub ship: Ship,
    /// The shot that first hits it, on average.
    pub found_at: f64,
    /// The standard error of that.
    pub stderr: f64,
    /// The same average for ships of its length in random fleets.
    pub usually_found_at: f64,
    /// The share of games in which that hit was next to one on another ship.
    pub found_by_neighbour: f64,
}

impl ShipRating {
    /// Whether that is so in a quarter of games or more.
    pub fn is_often_found_by_neighbour(&self) -> bool {
        self.found_by_neighbour >= 0.25
    }
}

/// What one game showed.
struct Trial {
    shots: usize,
    /// By ship: its length, the shot that found it, and whether that was next to an earlier hit.
    finds: Vec<(usize, usize, bool)>,
}

impl Rating {
    /// Rates `fleet`, on rayon's current pool. That takes a few tenths of a second on the usual board, and
    /// two seconds more for the first fleet under its rules.
    pub fn of(fleet: &Layout) -> Result<Rating, RulesError> {
        let yardsticks = yardsticks(fleet.rules())?;
        let trials = trials(fleet, scaled(fleet.rules(), ROUNDS), 0);
        let shots = mean_shots(&trials);
        let ship = |(index, &ship): (usize, &Ship)| {
            let usual = yardsticks.iter().flatten().flat_map(|trial| &trial.finds);
            let found = trials.iter().map(|trial| trial.finds[index].1 as f64);
            ShipRating {
                ship,
                found_at: mean(found.clone()),
                stderr: stderr(found),
                usually_found_at: mean(
                    usual.filter(|it| it.0 == ship.length()).map(|it| it.1 as f64),
                ),
                found_by_neighbour: mean(
                    trials.iter().map(|trial| f64::from(trial.finds[index].2)),
                ),
            }
        };
        let others = || yardsticks.iter().map(|trials| mean_shots(trials));
        Ok(Rating {
            shots,
            stderr: stderr(trials.iter().map(|trial| trial.shots as f64)),
            usual_shots: mean(others()),
            rank: mean(
                others().map(|other| (f64::from(other < shots) + f64::from(other <= shots)) / 2.0),
            ),
            ships: fleet.ships().iter().enumerate().map(ship).collect(),
        })
    }

    /// The index in `ships` of the one that is found soonest for its length, if that is by more than
    /// chance would explain.
    pub fn giveaway(&self) -> Option<usize> {
        let lead = |&index: &usize| self.ships[index].usually_found_at - self.ships[index].found_at;
        // A neighbour is evidence of its own, so less is asked of the lead.
        let errors = |ship: &ShipRating| {
            ship.stderr * if ship.is_often_found_by_neighbour() { 1.0 } else { 2.5 }
        };
        let is_early = |index: &usize| lead(index) > errors(&self.ships[*index]);
        (0..self.ships.len()).filter(is_early).max_by(|a, b| lead(a).total_cmp(&lead(b)))
    }
}

/// A fleet that hides well: the winner of a knockout among a few [evasive](Placement::Evasive) ones, in
/// games of its own. Each `seed` gives another, so that knowing the method helps little.
pub fn suggest_fleet(rules: &Rules, seed: u64) -> Result<Layout, RulesError> {
    Layout::check_uniform(rules)?;
    let draw =
        |index| Placement::Evasive.layout(rules, derive_seed(seed, "suggestion", index as u64));
    let candidates =
        (0..scaled(rules, CANDIDATES)).into_par_iter().map(|index| Ok((0.0, draw(index)?)));
    let mut left: Vec<(f64, Layout)> = candidates.collect::<Result<_, RulesError>>()?;
    while left.len() > 1 {
        let seed = derive_seed(seed, "round", left.len() as u64);
        left.par_iter_mut()
            .for_each(|(shots, fleet)| *shots += mean_shots(&trials(fleet, 1, seed)));
        left.sort_by(|a, b| b.0.total_cmp(&a.0));
        left.truncate(left.len().div_ceil(2));
    }
    Ok(left.remove(0).1)
}

/// A game takes longer by about the square of the cells.
fn scaled(rules: &Rules, number: usize) -> usize {
    let cells = (rules.rows() * rules.columns()).max(USUAL_CELLS);
    (number * USUAL_CELLS.pow(2) / cells.pow(2)).max(number.div_ceil(4))
}

fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}

fn stderr(values: impl ExactSizeIterator<Item = f64> + Clone) -> f64 {
    let (count, centre) = (values.len() as f64, mean(values.clone()));
    (mean(values.map(|value| (value - centre).powi(2))) / (count - 1.0)).sqrt()
}

fn mean_shots(trials: &[Trial]) -> f64 {
    mean(trials.iter().map(|trial| trial.shots as f64))
}

/// A round against each of some random fleets. Those of the last rules asked for are kept.
fn yardsticks(rules: &Rules) -> Result<Arc<Vec<Vec<Trial>>>, RulesError> {
    type Kept = Option<(Rules, Arc<Vec<Vec<Trial>>>)>;
    static KEPT: Mutex<Kept> = Mutex::new(None);
    let kept = || KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, yardsticks)) = kept().as_ref().filter(|(known, _)| known == rules) {
        return Ok(yardsticks.clone());
    }
    let round = |index: usize| {
        let seed = derive_seed(0, "yardstick", index as u64);
        Ok(trials(&crate::simulation_layout(rules, seed, 0)?, 1, seed))
    };
    let rounds = (0..scaled(rules, YARDSTICKS)).into_par_iter().map(round);
    let yardsticks = Arc::new(rounds.collect::<Result<Vec<_>, RulesError>>()?);
    *kept() = Some((rules.clone(), yardsticks.clone()));
    Ok(yardsticks)
}

fn trials(fleet: &Layout, rounds: usize, seed: u64) -> Vec<Trial> {
    let play = |game: usize| {
        trial(fleet, SEARCHERS[game % SEARCHERS.len()], derive_seed(seed, "searcher", game as u64))
    };
    (0..rounds * SEARCHERS.len()).into_par_iter().map(play).collect()
}

fn trial(fleet: &Layout, (strategy, prior): (Strategy, Prior), seed: u64) -> Trial {
    let rules = fleet.rules();
    let is_slow = rules.cells().count() > ADMIRALS_CELLS
        || rules.ship_count() > ADMIRALS_SHIPS
        || is_small_game(rules);
    let strategy = if is_slow { strategy.min(Strategy::Density) } else { strategy };
    let target = crate::simulate::sink(fleet, |target: &Target, shots| {
        let now = if target.shots().len() < OPENING { Strategy::Hunter } else { strategy };
        now.choose(target, shots, seed, prior)
    });
    let shots = target.shots();
    let find = |ship: &Ship| {
        let first = shots.iter().position(|shot| ship.covers(shot.at)).expect("it has sunk");
        let apart = |a: Cell, b: Cell| a.row().abs_diff(b.row()) + a.column().abs_diff(b.column());
        let mut hits = shots[..first].iter().filter(|shot| shot.outcome.is_hit());
        (ship.length(), first + 1, hits.any(|hit| apart(hit.at, shots[first].at) == 1))
    };
    Trial { shots: shots.len(), finds: fleet.ships().iter().map(find).collect() }
}
