//! What a history tells of the ships by name: where each class may be, and whole layouts.

use battleship_core::{Layout, Target};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use crate::count::importance;
use crate::count::transfer_matrix::{Budget, Layouts};
use crate::position::{Grid, Pool, Position, Spot};
use crate::solver::ROUGH;
use crate::{Effort, SolveError, Solver, WeightedSolver};

impl Solver {
    /// By class, then row and column, the chance that a ship of that class is on a cell. Together
    /// they make the odds of [`Solver::solve`]. `progress` is as for [`Solver::solve_with_progress`].
    pub fn odds_by_class(
        &self,
        target: &Target,
        progress: impl Fn(usize, usize),
    ) -> Result<Vec<Vec<Vec<f64>>>, SolveError> {
        self.weighted(&[]).odds_by_class(target, progress)
    }

    /// Draws `count` of the layouts that fit `target`, each on its own and by its chance under the
    /// prior. Those chances are exact, or out by about a thousandth in all. `progress` is called now
    /// and then during long work.
    pub fn layouts(
        &self,
        target: &Target,
        count: usize,
        progress: impl Fn(usize, usize),
    ) -> Result<Vec<Layout>, SolveError> {
        self.weighted(&[]).layouts(target, count, progress)
    }
}

impl WeightedSolver<'_> {
    /// As [`Solver::odds_by_class`].
    pub fn odds_by_class(
        &self,
        target: &Target,
        progress: impl Fn(usize, usize),
    ) -> Result<Vec<Vec<Vec<f64>>>, SolveError> {
        let (_, marginals) = self.analyse(target, &progress)?;
        let (Position { grid, .. }, pools) = self.position(target);
        let mut odds = vec![vec![0.0; grid.size()]; target.rules().classes().count()];
        let mut groups = marginals.spots.iter();
        for pool in &pools {
            let weights = if pool.left() > 0 { groups.next() } else { None };
            let afloat =
                weights.into_iter().flatten().map(|weight| weight / marginals.total).enumerate();
            let spots = afloat.chain(pool.wrecks.iter().map(|&spot| (spot, 1.0)));
            for (spot, chance) in spots.filter(|&(_, chance)| chance > 0.0) {
                let share = chance / pool.classes.len() as f64;
                for class in &pool.classes {
                    grid.cells(spot, pool.length)
                        .for_each(|cell| odds[class.index()][cell] += share);
                }
            }
        }
        let row = |row: &[f64]| row.iter().map(|chance| chance.min(1.0)).collect();
        Ok(odds.iter().map(|cells| cells.chunks(grid.columns).map(row).collect()).collect())
    }

    /// As [`Solver::layouts`].
    pub fn layouts(
        &self,
        target: &Target,
        count: usize,
        progress: impl Fn(usize, usize),
    ) -> Result<Vec<Layout>, SolveError> {
        // This says why, if no layout fits.
        self.solver.effort(Effort::Rough).weighted(self.weights).analyse(target, &progress)?;
        let (position, pools) = self.position(target);
        let (position, rng) = (position.pruned(), &mut ChaCha8Rng::seed_from_u64(self.solver.seed));
        let counted = |budget: Budget, rng: &mut ChaCha8Rng| {
            let all = Layouts::count(&position, budget, &progress)?;
            let draw = |done: usize| {
                done.is_multiple_of(1 << 12).then(|| progress(done, count));
                all.draw(rng)
            };
            Some((0..count).map(draw).collect())
        };
        let drawn: Vec<Vec<(usize, Spot)>> = counted(ROUGH, rng)
            .or_else(|| importance::layouts(&position, count, rng, &progress))
            .or_else(|| counted(self.solver.last_resort(), rng))
            .ok_or(SolveError::Undecided)?;
        Ok(drawn.iter().map(|ships| named(target, &pools, ships, rng)).collect())
    }
}

/// The layout with these groups and spots.
fn named(target: &Target, pools: &[Pool], drawn: &[(usize, Spot)], rng: &mut ChaCha8Rng) -> Layout {
    let (rules, mut group, mut ships) = (target.rules(), 0, Vec::new());
    for pool in pools {
        let afloat = drawn.iter().filter(|ship| pool.left() > 0 && ship.0 == group);
        let mut spots = Vec::from_iter(afloat.map(|ship| ship.1).chain(pool.wrecks.clone()));
        group += usize::from(pool.left() > 0);
        spots.shuffle(rng);
        let ship = |(&class, spot)| Grid::of(target).ship(rules, class, spot);
        ships.extend(pool.classes.iter().zip(spots).map(ship));
    }
    Layout::new(rules, ships).expect("a position's layouts are legal")
}
