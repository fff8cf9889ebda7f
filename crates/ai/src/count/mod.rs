//! Weighted counting of the layouts of a [`Position`]. Three methods each give its [`Marginals`]:
//!
//! - [`lines`] counts up to five ships that may touch, in about a millisecond on 10×10.
//! - [`transfer_matrix`] counts any fleet, in time and memory that depend on how open the board is.
//! - [`importance`] sampling estimates what is too large for that, and [`belief_propagation`] can
//!   smooth a small sample.
//!
//! The last two also draw whole layouts.

mod belief_propagation;
pub(crate) mod bits;
pub(crate) mod importance;
pub(crate) mod lines;
mod simd;
#[cfg(test)]
mod tests;
pub(crate) mod transfer_matrix;

pub(crate) use simd::Cpu;

use crate::position::Position;

/// Whole numbers below this are exact as `f64`. A count only adds and multiplies positive whole
/// numbers, so if its total is below this, so was every step that led there.
const EXACT_BELOW: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;

/// An exact count if that takes next to no time, and else a sample of `draws` layouts. `None` if no
/// layout was found.
pub(crate) fn count_or_sample(position: &Position, draws: usize, seed: u64) -> Option<Marginals> {
    let (cpu, budget) = (Cpu::best(), transfer_matrix::Budget::of(96 << 10));
    let counted = lines::count(position, cpu)
        .or_else(|| transfer_matrix::count(position, budget, cpu, &|_, _| ()));
    Some(counted.unwrap_or_else(|| importance::estimate(position, draws, seed, cpu)))
        .filter(|marginals| marginals.total > 0.0)
}

/// Unnormalised marginals: the weight of all layouts of a position, and of those that use each
/// spot. A ship of `group` lies on `spot` with probability `spots[group][spot] / total`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Marginals {
    pub(crate) total: f64,
    /// By group, then spot.
    pub(crate) spots: Vec<Vec<f64>>,
    /// The number of layouts, if they were counted without weights.
    pub(crate) layouts: Option<u128>,
    /// The largest standard error of a cell's odds, if they were sampled.
    pub(crate) stderr: Option<f64>,
    /// The uniform draws that a sample is as good as: Kish's effective sample size. Infinite for a count,
    /// and once the noise has been smoothed away.
    pub(crate) effective_draws: f64,
}

impl Marginals {
    fn empty(position: &Position) -> Marginals {
        let spots = position.groups.iter().map(|group| vec![0.0; group.weights.len()]).collect();
        Marginals { total: 0.0, spots, layouts: None, stderr: None, effective_draws: f64::INFINITY }
    }

    pub(crate) fn is_smoothed(&self) -> bool {
        self.stderr.is_some() && self.effective_draws.is_infinite()
    }

    /// How far chance may well have moved a cell's odds.
    pub(crate) fn noise(&self) -> f64 {
        self.stderr.filter(|_| !self.is_smoothed()).unwrap_or(0.0)
    }

    /// An approximate update for a miss at `cell`, which treats the ships as independent.
    pub(crate) fn assuming_miss(&self, position: &Position, cell: usize) -> Marginals {
        let mut marginals = self.clone();
        for (group, weights) in position.groups.iter().zip(&mut marginals.spots) {
            let before: f64 = weights.iter().sum();
            let covers = |&spot: &usize| position.grid.cells(spot, group.length).any(|c| c == cell);
            group.spots().filter(covers).for_each(|spot| weights[spot] = 0.0);
            let after: f64 = weights.iter().sum();
            for weight in weights.iter_mut().filter(|weight| **weight > 0.0) {
                *weight *= before / after;
            }
        }
        marginals
    }

    /// By cell, the weight of the layouts in which one of the groups covers it.
    pub(crate) fn by_cell(&self, position: &Position) -> Vec<f64> {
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
