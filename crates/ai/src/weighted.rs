//! A solver whose prior has a weight of the caller's for each cell.

use battleship_core::Target;

use crate::count::Marginals;
use crate::position::{Pool, Position};
use crate::{Odds, SolveError, Solver};

/// A [`Solver`] that also weights each layout by the product of the weights of its cells.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct WeightedSolver<'a> {
    pub(crate) solver: Solver,
    pub(crate) weights: &'a [Vec<f64>],
}

impl Solver {
    /// Gives each cell a weight, by row and then column. Only their ratios matter, and each is finite and
    /// not below 0. With no rows, all are equal.
    pub fn weighted(self, weights: &[Vec<f64>]) -> WeightedSolver<'_> {
        WeightedSolver { solver: self, weights }
    }
}

impl From<Solver> for WeightedSolver<'_> {
    fn from(solver: Solver) -> Self {
        solver.weighted(&[])
    }
}

impl WeightedSolver<'_> {
    /// As [`Solver::solve_with_progress`].
    pub fn solve(
        &self,
        target: &Target,
        progress: impl Fn(usize, usize),
    ) -> Result<Odds, SolveError> {
        let (position, marginals) = self.analyse(target, &progress)?;
        Ok(Odds::new(target, &position, &marginals))
    }

    pub(crate) fn analyse(
        &self,
        target: &Target,
        progress: &dyn Fn(usize, usize),
    ) -> Result<(Position, Marginals), SolveError> {
        if self.weights.is_empty() {
            return self.solver.analyse(target, progress);
        }
        let (position, _) = self.position(target);
        match self.solver.marginals(&position, progress)? {
            Some(marginals) => Ok((position, marginals)),
            None => self.solver.analyse(target, progress).and(Err(SolveError::NoWeight)),
        }
    }

    pub(crate) fn position(&self, target: &Target) -> (Position, Vec<Pool>) {
        let (mut position, pools) = Position::with_pools(target, self.solver.prior);
        if self.weights.is_empty() {
            return (position, pools);
        }
        let Position { grid, open, groups, uniform, .. } = &mut position;
        let most = self.weights.iter().flatten().copied().fold(f64::MIN_POSITIVE, f64::max);
        let weight = |cell: usize| {
            let given =
                self.weights.get(cell / grid.columns).and_then(|row| row.get(cell % grid.columns));
            // Every layout covers a hit, so its weight tells nothing.
            given.filter(|_| !open[cell]).map_or(1.0, |weight| weight / most)
        };
        for group in groups {
            for spot in Vec::from_iter(group.spots()) {
                group.weights[spot] *= grid.cells(spot, group.length).map(weight).product::<f64>();
            }
        }
        *uniform = false;
        (position, pools)
    }
}
