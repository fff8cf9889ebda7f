//! The strongest bot that keeps no memory. It is greedy on the [value function](crate::value).

use battleship_core::{Cell, Outcome, Shot, Target};

use crate::SolveError;
use crate::position::Grid;
use crate::value::Appraisal;

/// How many imagined misses of one volley get a fresh count. Chosen by hand.
const RECOUNTS: usize = 4;

pub(crate) type Appraise<'a> = &'a dyn Fn(&Target) -> Result<Appraisal, SolveError>;

/// A volley as it is called. Each shot is weighed as if the long shots before it had missed, which
/// spreads a volley out.
pub(crate) struct Volley<'a> {
    target: &'a Target,
    appraise: Appraise<'a>,
    pub(crate) called: Vec<Cell>,
    imagined: Target,
    pub(crate) appraisal: Appraisal,
}

impl<'a> Volley<'a> {
    /// `appraisal` is that of `target`, and `appraise` does the same for what is imagined.
    pub(crate) fn new(
        target: &'a Target,
        appraisal: Appraisal,
        appraise: Appraise<'a>,
    ) -> Volley<'a> {
        Volley { target, appraise, called: Vec::new(), imagined: target.clone(), appraisal }
    }

    pub(crate) fn uncalled(&self) -> impl Iterator<Item = Cell> + Clone {
        let cells: Vec<Cell> =
            self.target.unshot().filter(|cell| !self.called.contains(cell)).collect();
        cells.into_iter()
    }

    /// Calls a shot that is not the last.
    pub(crate) fn call(&mut self, at: Cell) {
        self.called.push(at);
        let is_long_shot = self.appraisal.odds(at) < 0.5;
        if is_long_shot && self.imagined.record(Shot { at, outcome: Outcome::Miss }).is_ok() {
            let misses = self.imagined.shots().len() - self.target.shots().len();
            let recounts = self.appraisal.marginals.stderr.is_none() && misses <= RECOUNTS;
            let recounted = recounts.then(|| (self.appraise)(&self.imagined).ok()).flatten();
            self.appraisal =
                recounted.unwrap_or_else(|| self.appraisal.with_miss(&self.imagined, at));
        }
    }

    /// Calls the best `shots`. `seed` only chooses one of the eight ways to turn or flip the board,
    /// for breaking ties.
    pub(crate) fn choose(mut self, shots: usize, seed: u64) -> Vec<Cell> {
        let (grid, at_first) = (Grid::of(self.target), self.appraisal.stats.cells.clone());
        let turned = |cell: &Cell| {
            let row = if seed & 1 == 0 { cell.row() } else { grid.rows - 1 - cell.row() };
            let column =
                if seed & 2 == 0 { cell.column() } else { grid.columns - 1 - cell.column() };
            if seed & 4 == 0 { (row, column) } else { (column, row) }
        };
        let odds = |cell: &Cell| at_first[grid.index(*cell)].odds();
        for left in (0..shots.min(grid.size())).rev() {
            let best = self.appraisal.best_of(self.uncalled()).min_by_key(turned);
            let likeliest = || self.uncalled().min_by(|a, b| odds(b).total_cmp(&odds(a)));
            match best.or_else(likeliest) {
                Some(at) if left > 0 => self.call(at),
                last => self.called.extend(last),
            }
        }
        self.called
    }
}

pub(super) fn choose(
    appraise: Appraise<'_>,
    target: &Target,
    shots: usize,
    seed: u64,
) -> Result<Vec<Cell>, SolveError> {
    Ok(Volley::new(target, appraise(target)?, appraise).choose(shots, seed))
}
