//! Three ways to weigh the layouts of a [`Position`].
//!
//! - [`lines`] counts up to five ships that may touch, in about a millisecond on 10×10.
//! - [`sweep`] counts any fleet, in time and memory that depend on how open the board is.
//! - [`sample`] estimates what is too large for that.

mod bits;
pub(crate) mod draw;
pub(crate) mod lines;
pub(crate) mod sample;
mod smooth;
pub(crate) mod sweep;
#[cfg(test)]
mod tests;
mod vector;

pub(crate) use vector::Cpu;

use crate::position::Position;

/// Whole numbers below this are exact as `f64`. A count only adds and multiplies positive whole
/// numbers, so if its total is below this, so was every step that led there.
const EXACT_BELOW: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;

/// A count if that takes next to no time, and else so many draws. `None` if no layout was found.
pub(crate) fn quickly(position: &Position, draws: usize, seed: u64) -> Option<Tally> {
    let (cpu, budget) = (Cpu::best(), sweep::Budget::of(96 << 10));
    let counted =
        lines::count(position, cpu).or_else(|| sweep::count(position, budget, cpu, &|_, _| ()));
    Some(counted.unwrap_or_else(|| sample::estimate(position, draws, seed, cpu)))
        .filter(|tally| tally.total > 0.0)
}

/// The weight of all layouts of a position, and of those that use each spot.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Tally {
    pub(crate) total: f64,
    /// By group, then spot.
    pub(crate) spots: Vec<Vec<f64>>,
    /// The number of layouts, if they were counted without weights.
    pub(crate) layouts: Option<u128>,
    /// The largest standard error of a cell's odds, if they were sampled.
    pub(crate) stderr: Option<f64>,
}

impl Tally {
    fn empty(position: &Position) -> Tally {
        let spots = position.groups.iter().map(|group| vec![0.0; group.weights.len()]).collect();
        Tally { total: 0.0, spots, layouts: None, stderr: None }
    }

    /// A guess at the tally if `cell` were a miss, as though no ship's place bore on another's.
    pub(crate) fn avoiding(&self, position: &Position, cell: usize) -> Tally {
        let mut tally = self.clone();
        for (group, weights) in position.groups.iter().zip(&mut tally.spots) {
            let before: f64 = weights.iter().sum();
            let covers = |&spot: &usize| position.grid.cells(spot, group.length).any(|c| c == cell);
            group.spots().filter(covers).for_each(|spot| weights[spot] = 0.0);
            let after: f64 = weights.iter().sum();
            for weight in weights.iter_mut().filter(|weight| **weight > 0.0) {
                *weight *= before / after;
            }
        }
        tally
    }

    /// By cell, the weight of the layouts in which one of the groups covers it.
    pub(crate) fn cover(&self, position: &Position) -> Vec<f64> {
        let mut cover = vec![0.0; position.grid.size()];
        for (group, weights) in position.groups.iter().zip(&self.spots) {
            for spot in group.spots() {
                position
                    .grid
                    .cells(spot, group.length)
                    .for_each(|cell| cover[cell] += weights[spot]);
            }
        }
        cover
    }
}
