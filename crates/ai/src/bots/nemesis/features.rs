//! The features of a place for a ship, from which [`logit`](super::logit) predicts an opponent's
//! fleet.
//!
//! In order: contact with another ship (2), fixed geometry (9), how often their ships covered its
//! cells (3), whether the bot's shots fell on those cells, how early, and whether they hit (12),
//! how often a ship lay exactly there (3), and how early one there would have been found (4).
//! Counts of past games decay exponentially, at several rates. The rates and scales were chosen by
//! hand.

use std::collections::BTreeMap;

use battleship_core::{Rules, Shot};

use super::fleet::{self, ByPlace, Contact, Fleet, Place};
use crate::position::Grid;

/// The decay per game of each count of where their ships lay.
const SHIP_DECAYS: [f64; 3] = [0.5, 0.9, 0.995];
/// The same for the bot's own shots, which an opponent may watch for one game or for all.
const SHOT_DECAYS: [f64; 4] = [0.0, 0.8, 0.97, 1.0];

/// The first two features depend on the other ships: see [`Features::with`].
pub(super) const SIDE: usize = 0;
pub(super) const CORNER: usize = 1;
pub(super) const FEATURES: usize = 2 + 9 + 2 * SHIP_DECAYS.len() + 4 * SHOT_DECAYS.len();

/// The feature vector of one place. Each entry is about 1 in size.
#[derive(Clone, Copy, Debug)]
pub(super) struct Features(pub(super) [f64; FEATURES]);

impl Default for Features {
    fn default() -> Features {
        Features([0.0; FEATURES])
    }
}

impl Features {
    pub(super) fn with(mut self, contact: Contact) -> Features {
        self.0[SIDE] = 2.0 * f64::from(contact == Contact::Side);
        self.0[CORNER] = 2.0 * f64::from(contact == Contact::Corner);
        self
    }
}

/// Exponentially decayed counts of past games: `count = decay * count + this game`.
#[derive(Clone, Debug)]
pub(super) struct DecayedCounts {
    rules: Rules,
    ships: [ShipCounts; SHIP_DECAYS.len()],
    shots: [ShotCounts; SHOT_DECAYS.len()],
}

#[derive(Clone, Debug)]
struct ShipCounts {
    games: f64,
    cells: Vec<f64>,
    places: ByPlace<f64>,
}

#[derive(Clone, Debug)]
struct ShotCounts {
    /// By cell: whether it was shot, how early, and whether it was hit.
    cells: [Vec<f64>; 3],
    /// How early a ship there would have been found.
    places: ByPlace<f64>,
}

impl DecayedCounts {
    pub(super) fn new(rules: &Rules) -> DecayedCounts {
        let cells = || vec![0.0; Grid::under(rules).size()];
        let places = || ByPlace::from_fn(rules, |_| 0.0);
        DecayedCounts {
            rules: rules.clone(),
            ships: SHIP_DECAYS.map(|_| ShipCounts { games: 0.0, cells: cells(), places: places() }),
            shots: SHOT_DECAYS
                .map(|_| ShotCounts { cells: [cells(), cells(), cells()], places: places() }),
        }
    }

    /// Adds a game in which the opponent had `fleet`, and saw `shots` fired at it.
    pub(super) fn add(&mut self, fleet: &Fleet, shots: &[Shot]) {
        let grid = Grid::under(&self.rules);
        for (counts, decay) in self.ships.iter_mut().zip(SHIP_DECAYS) {
            counts.games = decay * counts.games + 1.0;
            counts.cells.iter_mut().chain(counts.places.values_mut()).for_each(|old| *old *= decay);
            for &ship in fleet {
                counts.places[ship] += 1.0;
                ship.cells(grid).for_each(|cell| counts.cells[cell] += 1.0);
            }
        }
        // The few shots of a game that was given up would stand out as if they were everything.
        if shots.len() < self.rules.fleet_cells() {
            return;
        }
        let mut times = vec![None; grid.size()];
        let mut game = [(); 3].map(|()| vec![0.0; grid.size()]);
        for (turn, shot) in shots.iter().enumerate() {
            let (cell, time) = (grid.index(shot.at), turn as f64 / grid.size() as f64);
            let [fired, early, hit] = &mut game;
            times[cell] = Some(time);
            (fired[cell], early[cell]) = (1.0, libm::exp(-4.0 * time));
            hit[cell] = f64::from(shot.outcome.is_hit());
        }
        let found = ByPlace::from_fn(&self.rules, |place| {
            let times = place.cells(grid).filter_map(|cell| times[cell]);
            times.map(|time| 1.0 - 1.5 * time).fold(0.0, f64::max)
        });
        for (counts, decay) in self.shots.iter_mut().zip(SHOT_DECAYS) {
            let cells = counts.cells.iter_mut().flatten().zip(game.iter().flatten());
            cells.for_each(|(old, new)| *old = decay * *old + new);
            counts.places =
                ByPlace::from_fn(&self.rules, |at| decay * counts.places[at] + found[at]);
        }
    }

    pub(super) fn features(&self) -> ByPlace<Features> {
        let (rules, grid) = (&self.rules, Grid::under(&self.rules));
        let density = rules.fleet_cells() as f64 / grid.size() as f64;
        let log_ratio = |counts: &ShipCounts| -> Vec<f64> {
            let ratio = |count: &f64| (count / density + 4.0) / (counts.games + 4.0);
            counts.cells.iter().map(ratio).map(libm::log).collect()
        };
        let shots = self.shots.iter().flat_map(|counts| &counts.cells);
        let maps: Vec<Vec<f64>> = (self.ships.iter().map(log_ratio))
            .chain(shots.map(|cells| {
                let scale = ZScore::of(cells.iter().copied());
                cells.iter().map(|&value| scale.standard(value)).collect()
            }))
            .collect();
        let scales = |length: usize| {
            let scale = |counts: &ShotCounts| {
                ZScore::of(fleet::places(grid, length).map(|at| counts.places[at]))
            };
            (length, self.shots.each_ref().map(scale))
        };
        let scales: BTreeMap<usize, _> = fleet::lengths(rules).into_iter().map(scales).collect();
        ByPlace::from_fn(rules, |place| {
            let over = |map: &Vec<f64>| 0.4 * place.cells(grid).map(|cell| map[cell]).sum::<f64>();
            let reused = |counts: &ShipCounts| {
                libm::log1p(counts.places[place] * 100.0 / (counts.games + 10.0))
            };
            let found = self
                .shots
                .iter()
                .zip(&scales[&place.length])
                .map(|(counts, scale)| 0.7 * scale.standard(counts.places[place]));
            let all = [0.0; 2].into_iter().chain(shape(grid, place));
            let mut all =
                all.chain(maps.iter().map(over)).chain(self.ships.iter().map(reused)).chain(found);
            Features(std::array::from_fn(|_| all.next().expect("FEATURES counts them")))
        })
    }
}

/// The features that never change: touching the edge, lying along it, near it, in a corner, far from
/// the middle, low, to the right, up and down, and on a diagonal.
fn shape(grid: Grid, place: Place) -> [f64; 9] {
    let cells = || place.cells(grid);
    let mean = |of: &dyn Fn(usize) -> f64| cells().map(of).sum::<f64>() / place.length as f64;
    let across = |at: usize, side: usize| 2.0 * at as f64 / (side - 1) as f64 - 1.0;
    let row = |cell: usize| across(cell / grid.columns, grid.rows);
    let column = |cell: usize| across(cell % grid.columns, grid.columns);
    let nearest = cells().map(|cell| grid.ring(cell)).min();
    [
        2.0 * f64::from(nearest == Some(0)),
        2.0 * f64::from(cells().all(|cell| grid.ring(cell) == 0)),
        f64::from(nearest <= Some(1)),
        f64::from(cells().any(|cell| (row(cell) * column(cell)).abs() == 1.0)),
        mean(&|cell| row(cell) * row(cell) + column(cell) * column(cell)),
        1.5 * mean(&row),
        1.5 * mean(&column),
        2.0 * (place.spot % 2) as f64,
        mean(&|cell| 2.0 * row(cell) * column(cell)),
    ]
}

/// Standardises counts, since an opponent who takes the least shot places cares only for their
/// order.
struct ZScore {
    mean: f64,
    deviation: f64,
}

impl ZScore {
    fn of(values: impl Iterator<Item = f64>) -> ZScore {
        let values: Vec<f64> = values.collect();
        let mean = values.iter().sum::<f64>() / values.len() as f64;
        let squares: f64 = values.iter().map(|value| (value - mean) * (value - mean)).sum();
        ZScore { mean, deviation: (squares / values.len() as f64).sqrt() }
    }

    fn standard(&self, value: f64) -> f64 {
        (value - self.mean) / (self.deviation + 1e-6)
    }
}
