//! The strongest bot.
//!
//! The likeliest cell is not always the best shot, because most misses are spent on finding the
//! smallest ship, and a miss is worth more where it fits the pattern of the misses so far. So the
//! admiral takes the true odds, describes each likely cell ([`features`]), and lets a small
//! [`network`] that was fitted by self-play choose among them.

mod cover;
mod features;
mod network;
#[cfg(feature = "training")]
pub(crate) mod training;

use battleship_core::{Cell, Outcome, Rules, Shot, Target};

use features::Survey;

use crate::count::Tally;
use crate::position::{Grid, Position};
use crate::{Effort, Odds, Prior, SolveError, Solver};

/// The seed only chooses a way to turn or flip the board for breaking ties, so a review can try all.
pub(crate) const SYMMETRIES: u64 = 8;

/// Scores closer than this are equal but for rounding.
const TIE: f32 = 1e-4;

/// How many imagined misses of one volley are worth a count of their own.
const RECOUNTS: usize = 4;

/// What the admiral makes of one position.
pub(crate) struct Appraisal {
    pub(crate) odds: Odds,
    position: Position,
    tally: Tally,
    /// The cells that it would consider, with how much it likes each.
    scores: Vec<(Cell, f32)>,
}

impl Appraisal {
    pub(crate) fn new(target: &Target, prior: Prior) -> Result<Appraisal, SolveError> {
        let solver = Solver::new().effort(Effort::Rough).prior(prior);
        let (position, tally) = solver.analyse(target, &|_, _| ())?;
        Ok(Appraisal::from_tally(target, position, tally))
    }

    pub(super) fn from_tally(target: &Target, position: Position, tally: Tally) -> Appraisal {
        let odds = Odds::new(target, &position, &tally);
        let survey = Survey::new(target, &position, &tally, &odds);
        let scores = if is_trained_for(target.rules()) {
            let score = |cell: Cell| network::score(&network::TRAINED, &survey.features(cell));
            survey.candidates().into_iter().map(|cell| (cell, score(cell))).collect()
        } else {
            target.unshot().map(|cell| (cell, survey.rule_of_thumb(cell))).collect()
        };
        Appraisal { odds, position, tally, scores }
    }

    /// A quick guess at `imagined`, which is this position with one more miss, `at`.
    fn with_miss(&self, imagined: &Target, at: Cell) -> Appraisal {
        let tally = self.tally.avoiding(&self.position, self.position.grid.index(at));
        Appraisal::from_tally(imagined, self.position.clone(), tally)
    }

    /// Its choice among the cells that are not `taken`.
    fn pick(&self, grid: Grid, taken: &[Cell], symmetry: u64) -> Option<Cell> {
        let free = || self.scores.iter().filter(|(cell, _)| !taken.contains(cell));
        let highest = free().map(|&(_, score)| score).reduce(f32::max)?;
        let equals = free().filter(|&&(_, score)| score >= highest - TIE);
        equals.map(|&(cell, _)| cell).min_by_key(|cell| {
            let row = if symmetry & 1 == 0 { cell.row() } else { grid.rows - 1 - cell.row() };
            let column =
                if symmetry & 2 == 0 { cell.column() } else { grid.columns - 1 - cell.column() };
            if symmetry & 4 == 0 { (row, column) } else { (column, row) }
        })
    }

    /// Its shots at `target`, which is the position that was appraised. `appraise` does the same
    /// for the positions that it imagines.
    pub(crate) fn volley(
        &self,
        target: &Target,
        shots: usize,
        seed: u64,
        appraise: impl Fn(&Target) -> Result<Appraisal, SolveError>,
    ) -> Vec<Cell> {
        let (grid, symmetry) = (Grid::of(target), seed % SYMMETRIES);
        let mut volley = Vec::new();
        // Each shot is chosen as if the long shots before it had missed, which spreads a volley out.
        let (mut imagined, mut latest) = (target.clone(), None);
        while volley.len() < shots {
            let view: &Appraisal = latest.as_ref().unwrap_or(self);
            let hopeful =
                view.pick(grid, &volley, symmetry).filter(|&cell| view.odds.at(cell) > 0.0);
            let likeliest = || {
                let left = target.unshot().filter(|cell| !volley.contains(cell));
                left.min_by(|a, b| self.odds.at(*b).total_cmp(&self.odds.at(*a)))
            };
            let Some(at) = hopeful.or_else(likeliest) else { break };
            volley.push(at);
            let is_long_shot = view.odds.at(at) < 0.5 && volley.len() < shots;
            if is_long_shot && imagined.record(Shot { at, outcome: Outcome::Miss }).is_ok() {
                let misses = imagined.shots().len() - target.shots().len();
                latest = if self.odds.is_exact() && misses <= RECOUNTS {
                    appraise(&imagined).ok().or(latest)
                } else {
                    Some(view.with_miss(&imagined, at))
                };
            }
        }
        volley
    }
}

/// The network knows the classic game, whoever's turn it is. Other rules get its starting point.
fn is_trained_for(rules: &Rules) -> bool {
    let shape = |rules: &Rules| {
        let mut lengths: Vec<usize> =
            rules.ships().map(|class| rules.class(class).length).collect();
        lengths.sort_unstable();
        (rules.rows(), rules.columns(), rules.spec().touching, rules.spec().sinkings, lengths)
    };
    shape(rules) == shape(&Rules::classic())
}

pub(super) fn choose(
    target: &Target,
    shots: usize,
    seed: u64,
    prior: Prior,
) -> Result<Vec<Cell>, SolveError> {
    let appraise = |target: &Target| Appraisal::new(target, prior);
    Ok(appraise(target)?.volley(target, shots, seed, appraise))
}
