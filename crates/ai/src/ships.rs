//! What a history tells of the ships by name: where each class may be, and whole layouts.

use battleship_core::{Layout, Target};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use crate::count::rejection::{self, Spots};
use crate::position::{Grid, Pool, Position};
use crate::{Effort, SolveError, Solver};

impl Solver {
    /// By class, then row and column, the chance that a ship of that class is on a cell. Together
    /// they make the odds of [`Solver::solve`]. `progress` is as for [`Solver::solve_with_progress`].
    pub fn odds_by_class(
        &self,
        target: &Target,
        progress: impl Fn(usize, usize),
    ) -> Result<Vec<Vec<Vec<f64>>>, SolveError> {
        let (_, marginals) = self.analyse(target, &progress)?;
        let (Position { grid, .. }, pools) = Position::with_pools(target, self.prior);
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

    /// Draws `count` of the layouts that fit `target`, each on its own and by its chance under the
    /// prior. Where the position is too large to count with this effort, those chances may be out
    /// by the error of its odds. `progress` is called during each count.
    pub fn layouts(
        &self,
        target: &Target,
        count: usize,
        progress: impl Fn(usize, usize),
    ) -> Result<Vec<Layout>, SolveError> {
        // This says why, if no layout fits.
        self.effort(Effort::Rough).analyse(target, &progress)?;
        let (position, pools) = Position::with_pools(target, self.prior);
        let marginals = |position: &Position, seed: u64| {
            self.seed(seed).marginals(position, &progress)?.ok_or(SolveError::Undecided)
        };
        let rng = &mut ChaCha8Rng::seed_from_u64(self.seed);
        let mut drawn = rejection::layouts(&position, count, &marginals, rng)?;
        drawn.shuffle(rng);
        Ok(drawn.into_iter().map(|spots| named(target, &pools, spots, rng)).collect())
    }
}

fn named(target: &Target, pools: &[Pool], spots: Spots, rng: &mut ChaCha8Rng) -> Layout {
    let (rules, mut groups, mut ships) = (target.rules(), spots.into_iter(), Vec::new());
    for pool in pools {
        let afloat = if pool.left() > 0 { groups.next() } else { None };
        let mut spots = [afloat.unwrap_or_default(), pool.wrecks.clone()].concat();
        spots.shuffle(rng);
        let ship = |(&class, spot)| Grid::of(target).ship(rules, class, spot);
        ships.extend(pool.classes.iter().zip(spots).map(ship));
    }
    Layout::new(rules, ships).expect("a position's layouts are legal")
}
