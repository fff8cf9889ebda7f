//! Smooths a small sample by loopy belief propagation between the ships that have no hit.
//!
//! Such a ship lies on a spot about as often as the others leave it free:
//!
//! ```text
//! P(spot) ∝ weight(spot) * product over the other ships of P(it leaves the spot free)
//! ```
//!
//! Each group is updated in turn from the rest. The result has a slight bias in place of the noise,
//! and symmetric cells come out equal. Both constants were chosen by hand.

use battleship_core::Touching;

use super::Marginals;
use crate::position::{Grid, Position, Spot};

const ROUNDS: usize = 3;
/// The least chance given to a spot's being free, since two ships in its way are counted twice.
const MIN_FREE_CHANCE: f64 = 0.02;

/// The ships of one group that have no hit.
struct HiddenShips {
    group: usize,
    length: usize,
    /// How many there are, on average.
    ships: f64,
    spots: Vec<Spot>,
    /// By index in `spots`: its weight given the ships that have hits, and its chance for one ship.
    weights: Vec<f64>,
    chances: Vec<f64>,
}

impl Marginals {
    pub(crate) fn smoothed(mut self, position: &Position) -> Marginals {
        let (mut wounded, mut all) = (Occupancy::new(position), Vec::new());
        for (index, (group, weights)) in position.groups.iter().zip(&self.spots).enumerate() {
            let (spots, hit): (Vec<Spot>, Vec<Spot>) =
                group.spots().partition(|&spot| position.hits_under(spot, group.length) == 0);
            hit.iter()
                .for_each(|&spot| wounded.add(spot, group.length, weights[spot] / self.total));
            let ships = spots.iter().map(|&spot| weights[spot]).sum::<f64>() / self.total;
            let (length, weights) =
                (group.length, spots.iter().map(|&at| group.weights[at]).collect());
            all.extend((ships > 0.0).then(|| HiddenShips {
                group: index,
                length,
                ships,
                spots,
                weights,
                chances: Vec::new(),
            }));
        }
        let wounded = wounded.summed();
        for hidden in &mut all {
            for (weight, &spot) in hidden.weights.iter_mut().zip(&hidden.spots) {
                *weight *= wounded.leaves_free(spot, hidden.length);
            }
            hidden.chances = normalised(hidden.weights.clone());
        }
        // Messages. `free[to][from]`: by spot of `to`, the chance that one ship of `from` leaves it free.
        let ones = |to: &HiddenShips| vec![vec![1.0; to.spots.len()]; all.len()];
        let mut free: Vec<Vec<Vec<f64>>> = all.iter().map(ones).collect();
        for to in (0..ROUNDS).flat_map(|_| 0..free.len()).collect::<Vec<_>>() {
            let mut weights = all[to].weights.clone();
            for (from, other) in all.iter().enumerate() {
                // The cavity distribution: where the other would lie without the message from this
                // ship.
                let cavity =
                    other.chances.iter().zip(&free[from][to]).map(|(chance, free)| chance / free);
                let mut occupancy = Occupancy::new(position);
                for (&spot, chance) in other.spots.iter().zip(normalised(cavity.collect())) {
                    occupancy.add(spot, other.length, chance);
                }
                let (occupancy, own) = (occupancy.summed(), &all[to]);
                free[to][from] =
                    own.spots.iter().map(|&spot| occupancy.leaves_free(spot, own.length)).collect();
                let others = (other.ships - f64::from(from == to)).max(0.0);
                for (weight, &free) in weights.iter_mut().zip(&free[to][from]) {
                    (0..others as usize).for_each(|_| *weight *= free);
                    *weight *= 1.0 - others.fract() * (1.0 - free);
                }
            }
            all[to].chances = normalised(weights);
        }
        for hidden in all {
            for (spot, chance) in hidden.spots.into_iter().zip(hidden.chances) {
                self.spots[hidden.group][spot] = chance * hidden.ships * self.total;
            }
        }
        Marginals { effective_draws: f64::INFINITY, ..self }
    }
}

fn normalised(mut weights: Vec<f64>) -> Vec<f64> {
    let total: f64 = weights.iter().sum();
    weights.iter_mut().for_each(|weight| *weight /= total);
    weights
}

/// A summed-area table of ships, for the expected number that meet a rectangle. Each that does has
/// one more cell in it than it has joints between cells, so that number is `cells - joints`.
struct Occupancy {
    grid: Grid,
    touching: Touching,
    /// By cell, with a row and a column of zeros first: ships on it, and joints to the right and
    /// down. Once [summed](Occupancy::summed), those of all the cells above and to the left too.
    counts: Vec<[f64; 3]>,
}

impl Occupancy {
    fn new(position: &Position) -> Occupancy {
        let grid = position.grid;
        let counts = vec![[0.0; 3]; (grid.rows + 1) * (grid.columns + 1)];
        Occupancy { grid, touching: position.touching, counts }
    }

    fn add(&mut self, spot: Spot, length: usize, chance: f64) {
        let width = self.grid.columns + 1;
        let first = spot / 2 + spot / 2 / self.grid.columns + width + 1;
        for index in 0..length {
            let counts = &mut self.counts[first + index * [1, width][spot % 2]];
            counts[0] += chance;
            counts[1 + spot % 2] += if index + 1 < length { chance } else { 0.0 };
        }
    }

    fn summed(mut self) -> Occupancy {
        let width = self.grid.columns + 1;
        for row in 1..=self.grid.rows {
            let mut along = [0.0; 3];
            for at in row * width + 1..(row + 1) * width {
                along = [0, 1, 2].map(|kind| along[kind] + self.counts[at][kind]);
                self.counts[at] = [0, 1, 2].map(|kind| along[kind] + self.counts[at - width][kind]);
            }
        }
        self
    }

    fn leaves_free(&self, spot: Spot, length: usize) -> f64 {
        let within = |margins| self.meeting(spot, length, margins);
        let ships = match self.touching {
            Touching::Allowed => within((0, 0)),
            Touching::Corners => within((1, 0)) + within((0, 1)) - within((0, 0)),
            _ => within((1, 1)),
        };
        (1.0 - ships).max(MIN_FREE_CHANCE)
    }

    /// The ships that meet a spot, once it is grown by so many rows and columns on each side.
    fn meeting(&self, spot: Spot, length: usize, (taller, wider): (usize, usize)) -> f64 {
        let Grid { rows, columns } = self.grid;
        let (row, column) = (spot / 2 / columns, spot / 2 % columns);
        let (height, width) = if spot % 2 == 1 { (length, 1) } else { (1, length) };
        let (top, left) = (row.saturating_sub(taller), column.saturating_sub(wider));
        let sum = |kind: usize, bottom: usize, right: usize| {
            let at = |row: usize, column: usize| self.counts[row * (columns + 1) + column][kind];
            at(bottom, right) - at(top, right) - at(bottom, left) + at(top, left)
        };
        let (bottom, right) =
            ((row + height + taller).min(rows), (column + width + wider).min(columns));
        sum(0, bottom, right) - sum(1, bottom, right - 1) - sum(2, bottom - 1, right)
    }
}
