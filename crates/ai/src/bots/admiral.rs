//! The strongest bot that keeps no memory. It is greedy on the [value function](crate::value).

use battleship_core::{Cell, Outcome, Shot, Target};

use crate::SolveError;
use crate::count::Marginals;
use crate::position::{Grid, Position};
use crate::value::Appraisal;

/// How many imagined misses of one volley get a fresh count. Chosen by hand.
const RECOUNTS: usize = 4;

/// Gives the marginals of a position.
pub(crate) type Counter<'a> = &'a dyn Fn(&Target) -> Result<(Position, Marginals), SolveError>;

/// A volley as it is called. Each shot is weighed as if the long shots before it had missed, which
/// spreads a volley out.
pub(crate) struct Volley<'a> {
    target: &'a Target,
    count: Counter<'a>,
    pub(crate) called: Vec<Cell>,
    imagined: Target,
    pub(crate) appraisal: Appraisal,
}

impl<'a> Volley<'a> {
    /// `appraisal` is that of `target`, and has the volley's size. `count` serves for what is imagined.
    pub(crate) fn new(target: &'a Target, appraisal: Appraisal, count: Counter<'a>) -> Volley<'a> {
        Volley { target, count, called: Vec::new(), imagined: target.clone(), appraisal }
    }

    pub(crate) fn uncalled(&self) -> impl Iterator<Item = Cell> + Clone {
        let cells: Vec<Cell> =
            self.target.unshot().filter(|cell| !self.called.contains(cell)).collect();
        cells.into_iter()
    }

    /// Calls a shot that is not the last.
    pub(crate) fn call(&mut self, at: Cell) {
        self.called.push(at);
        let Appraisal { position, marginals, stats, .. } = &self.appraisal;
        let cell = stats.grid.index(at);
        let is_long_shot = stats.cells[cell].odds() < 0.5;
        let counted = if is_long_shot && self.imagined.record(Shot::new(at, Outcome::Miss)).is_ok()
        {
            let misses = self.imagined.shots().len() - self.target.shots().len();
            let recounts = marginals.stderr.is_none() && misses <= RECOUNTS;
            let recounted = recounts.then(|| (self.count)(&self.imagined).ok()).flatten();
            recounted.unwrap_or_else(|| (position.clone(), marginals.assuming_miss(position, cell)))
        } else {
            (position.clone(), marginals.clone())
        };
        self.appraisal = self.appraisal.after_calling(at, &self.imagined, counted);
    }

    /// Calls the best shots. `seed` only chooses one of the eight ways to turn or flip the board, for
    /// breaking ties.
    pub(crate) fn choose(mut self, seed: u64) -> Vec<Cell> {
        let (grid, shots) = (Grid::of(self.target), self.appraisal.stats.turn.size);
        let turned = |cell: &Cell| {
            let row = if seed & 1 == 0 { cell.row() } else { grid.rows - 1 - cell.row() };
            let column =
                if seed & 2 == 0 { cell.column() } else { grid.columns - 1 - cell.column() };
            if seed & 4 == 0 { (row, column) } else { (column, row) }
        };
        for left in (0..shots.min(grid.size())).rev() {
            let best = self.appraisal.best_of(self.uncalled()).min_by_key(turned);
            match best.or_else(|| self.uncalled().next()) {
                Some(at) if left > 0 => self.call(at),
                last => self.called.extend(last),
            }
        }
        self.called
    }
}
