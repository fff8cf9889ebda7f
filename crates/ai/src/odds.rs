//! The answer for a position.

use battleship_core::{Cell, Target};

use crate::count::Marginals;
use crate::position::{Grid, Position};

/// The chance of a ship on each cell.
#[derive(Clone, Debug, PartialEq)]
pub struct Odds {
    columns: usize,
    /// In reading order.
    cells: Vec<f64>,
    best: Option<Cell>,
    layouts: Option<u128>,
    stderr: Option<f64>,
}

impl Odds {
    /// The [standard error](Odds::stderr) from which odds are too rough to go by: two points.
    pub const ROUGH_STDERR: f64 = 0.02;

    pub(crate) fn new(target: &Target, position: &Position, marginals: &Marginals) -> Odds {
        let grid = Grid::of(target);
        let cover = marginals.by_cell(position).into_iter();
        let mut cells: Vec<f64> = cover.map(|weight| (weight / marginals.total).min(1.0)).collect();
        target.hits().iter().for_each(|hit| cells[grid.index(hit)] = 1.0);
        // Weights and counts past 2^53 are rounded, which must not decide between equal cells.
        const TIE: f64 = 1e-13;
        let highest = target.unshot().map(|cell| cells[grid.index(cell)]).fold(0.0, f64::max);
        let is_best =
            |&cell: &Cell| highest > 0.0 && cells[grid.index(cell)] >= highest * (1.0 - TIE);
        let best = target.unshot().find(is_best);
        Odds {
            columns: grid.columns,
            cells,
            best,
            layouts: marginals.layouts,
            stderr: marginals.stderr,
        }
    }

    /// The chance of a ship on `cell`: 1 on a hit, and 0 on a miss or off the board.
    pub fn at(&self, cell: Cell) -> f64 {
        let row = self.cells.chunks(self.columns).nth(cell.row());
        row.and_then(|row| row.get(cell.column())).copied().unwrap_or(0.0)
    }

    /// Every chance, by row and then column.
    pub fn rows(&self) -> Vec<Vec<f64>> {
        self.cells.chunks(self.columns).map(<[f64]>::to_vec).collect()
    }

    /// The unshot cell with the highest odds, the first in reading order on a tie, or `None` once
    /// the fleet is sunk.
    pub fn best(&self) -> Option<Cell> {
        self.best
    }

    /// Whether every layout was counted.
    pub fn is_exact(&self) -> bool {
        self.stderr.is_none()
    }

    /// The number of layouts that fit the history, if they were counted under the uniform prior.
    pub fn layouts(&self) -> Option<u128> {
        self.layouts
    }

    /// The largest standard error of any cell's odds; 0 when they are exact.
    pub fn stderr(&self) -> f64 {
        self.stderr.unwrap_or(0.0)
    }
}
