//! Where ships may not touch, sinking one shows that the cells around it are water, at no cost.

use super::cell_odds::{CellOdds, ratio};
use crate::count::Marginals;
use crate::position::Position;

/// How likely one cell is to be cleared in that way, and how much a ship on it would clear.
#[derive(Clone, Copy, Default)]
pub(crate) struct Adjacency {
    /// How many ships the cell lies beside, on average: hidden ones of one cell, longer hidden
    /// ones, and wounded ones.
    pub(crate) beside: [f32; 3],
    /// The chance of each place through the cell, times the cells that it would clear.
    pub(super) cleared: f32,
}

impl Adjacency {
    /// By cell.
    pub(super) fn all(
        position: &Position,
        marginals: &Marginals,
        cells: &[CellOdds],
    ) -> Vec<Adjacency> {
        let grid = position.grid;
        let mut adjacency = vec![Adjacency::default(); grid.size()];
        let groups = position.groups.iter().zip(&marginals.spots).filter(|_| position.is_spaced());
        for (group, weights) in groups {
            for spot in group.spots().filter(|&spot| weights[spot] > 0.0) {
                let (chance, length) = ((weights[spot] / marginals.total) as f32, group.length);
                let kind =
                    if position.hits_under(spot, length) > 0 { 2 } else { usize::from(length > 1) };
                let mut live = 0.0;
                position.claim(spot, length).for_each(|cell| {
                    adjacency[cell].beside[kind] += chance;
                    live += f32::from(cells[cell].odds() > 0.0);
                });
                for cell in grid.cells(spot, length) {
                    adjacency[cell].beside[kind] -= chance;
                    adjacency[cell].cleared += chance * live;
                }
            }
        }
        adjacency
    }

    /// A log-linear factor on the cell's odds, while a ship of one cell is hidden. That search will
    /// take in most of the water anyway, so a miss is wasted chiefly where a sinking would have
    /// cleared it. `single` is the cell's chance of such a ship.
    ///
    /// The coefficients were fitted under `russian`, but not by `examples/train.rs`. The history
    /// keeps neither the method nor the data.
    pub(super) fn odds_factor(self, chances: CellOdds, single: f32) -> f32 {
        let (odds, [singles, longer, wounded]) = (chances.odds(), self.beside);
        let beside = singles + longer + wounded;
        let waste = 1.4 * (singles + longer + beside * beside) + 0.5 * wounded;
        let kind = 0.6 * (chances.wounded - chances.sinking) - 1.5 * single - 0.07 * self.cleared;
        libm::expf(1.3 * odds + ratio(kind, odds) - waste)
    }
}
