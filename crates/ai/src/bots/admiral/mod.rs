//! The strongest bot.

use battleship_core::{Cell, Outcome, Shot, Target};

use crate::position::Grid;
use crate::{Effort, Odds, Prior, SolveError, Solver};

/// The seed only chooses a way to turn or flip the board for breaking ties, so a review can try all.
pub(crate) const SYMMETRIES: u64 = 8;

/// Scores closer than this are equal but for rounding.
const TIE: f64 = 1e-4;

/// What the admiral makes of one position.
pub(crate) struct Appraisal {
    pub(crate) odds: Odds,
    /// The cells that it would consider, with how much it likes each.
    scores: Vec<(Cell, f64)>,
}

impl Appraisal {
    pub(crate) fn new(target: &Target, prior: Prior) -> Result<Appraisal, SolveError> {
        let solver = Solver::new().effort(Effort::Rough).prior(prior);
        let (position, tally) = solver.analyse(target, &|_, _| ())?;
        let odds = Odds::new(target, &position, &tally);
        let scores = target.unshot().map(|cell| (cell, odds.at(cell))).collect();
        Ok(Appraisal { odds, scores })
    }

    /// Its choice among the cells that are not `taken`.
    fn pick(&self, grid: Grid, taken: &[Cell], symmetry: u64) -> Option<Cell> {
        let free = || self.scores.iter().filter(|(cell, _)| !taken.contains(cell));
        let highest = free().map(|&(_, score)| score).reduce(f64::max)?;
        let equals = free().filter(|&&(_, score)| score >= highest - TIE * highest.abs());
        equals.map(|&(cell, _)| cell).min_by_key(|cell| {
            let row = if symmetry & 1 == 0 { cell.row() } else { grid.rows - 1 - cell.row() };
            let column =
                if symmetry & 2 == 0 { cell.column() } else { grid.columns - 1 - cell.column() };
            if symmetry & 4 == 0 { (row, column) } else { (column, row) }
        })
    }

    /// Its shots at `target`, which is the position that was appraised.
    pub(crate) fn volley(
        &self,
        target: &Target,
        shots: usize,
        seed: u64,
        prior: Prior,
    ) -> Vec<Cell> {
        let (grid, symmetry) = (Grid::of(target), seed % SYMMETRIES);
        let mut volley = Vec::new();
        // Each shot is chosen as if the long shots before it had missed, which spreads a volley out.
        let (mut imagined, mut latest) = (target.clone(), None);
        while volley.len() < shots {
            let view: &Appraisal = latest.as_ref().unwrap_or(self);
            let hopeful =
                view.pick(grid, &volley, symmetry).filter(|&cell| view.odds.at(cell) > 0.0);
            let Some(at) = hopeful.or_else(|| self.pick(grid, &volley, symmetry)) else { break };
            volley.push(at);
            let is_long_shot = view.odds.at(at) < 0.5 && volley.len() < shots;
            if is_long_shot && imagined.record(Shot { at, outcome: Outcome::Miss }).is_ok() {
                latest = Appraisal::new(&imagined, prior).ok().or(latest);
            }
        }
        volley
    }
}

pub(super) fn choose(
    target: &Target,
    shots: usize,
    seed: u64,
    prior: Prior,
) -> Result<Vec<Cell>, SolveError> {
    Ok(Appraisal::new(target, prior)?.volley(target, shots, seed, prior))
}
