//! The value function: the misses that a position still needs, and what each shot at it loses.
//!
//! Every hit has to be fired some time, so only misses cost anything, and a miss buys information.
//! A cell's *worth* estimates how useful that information is, and only ratios of worths matter:
//!
//! ```text
//! worth(cell) = heuristic worth * exp(worth network)
//! loss(cell)  = P(miss) * (1 - worth(cell) / worth(best cell))
//! misses      = heuristic misses + misses network
//! ```
//!
//! So a sure hit loses nothing, and a cell where no ship fits loses one shot. The loss is the
//! *regret*, or negative advantage, of reinforcement learning.
//!
//! The [`heuristic`] serves any rules. Under four rule sets, the networks of a [`model`] correct it
//! from [`features`] of the position and the cell. Their weights come from `training`. Constants in
//! the code were chosen by hand unless they say otherwise. `docs/values.md` has the whole method.

mod adjacency;
mod cell_odds;
mod features;
mod heuristic;
mod model;
mod network;
#[cfg(test)]
mod tests;
#[cfg(any(test, feature = "training"))]
#[cfg_attr(not(feature = "training"), allow(dead_code, unreachable_pub))]
pub(crate) mod training;
mod vertex_cover;

use battleship_core::{Cell, Target};

use cell_odds::{highest, ratio};
use features::Features;
use heuristic::PositionStats;
use model::Model;
pub(crate) use vertex_cover::InCovers;

use crate::count::{Cpu, Marginals};
use crate::position::Position;
use crate::{Effort, Prior, SolveError, Solver};

/// Scores closer than this are equal but for rounding.
const TIE: f32 = 1e-4;
/// The [`Model::tolerance`] where there is no model, on exact odds.
const HEURISTIC_TOLERANCE: f32 = 0.05;
/// With a model, shots are ranked by `worth * adjusted_odds.powf(CAUTION)`. This offsets the
/// network's noise on unlikely cells, which are so many that it is sure to overrate one.
const CAUTION: f32 = 0.15;
/// Odds above this are 1 but for rounding.
pub(crate) const SURE: f32 = 1.0 - 1e-5;
/// The layouts drawn for a sample that will be smoothed. With no open hit, a few will do.
const DRAWS: usize = 4000;
const FEW_DRAWS: usize = 20;

/// How a shot compares with a better one.
#[derive(Clone, Copy)]
struct Shortfall {
    /// Its chance of missing.
    miss: f32,
    /// The share of the other's worth that it lacks.
    share: f32,
}

impl Shortfall {
    /// `miss * share`, with a dead zone: a share up to `tolerance` counts as 0, and 1 still as 1.
    fn loss(self, tolerance: f32) -> f32 {
        self.miss * (self.share - tolerance).max(0.0) / (1.0 - tolerance)
    }
}

/// The value of one position, and the worth of each of its cells.
#[derive(Clone)]
pub(crate) struct Appraisal {
    pub(crate) position: Position,
    pub(crate) marginals: Marginals,
    pub(crate) stats: PositionStats,
    /// By cell.
    worth: Vec<f32>,
    /// By cell: what shots are ranked by (see [`CAUTION`]), as a share of the highest.
    scores: Vec<f32>,
    /// The misses still to come with best play.
    pub(crate) misses: f32,
    /// As [`Model::tolerance`].
    tolerance: f32,
    pub(crate) is_trained: bool,
}

/// The marginals that an appraisal starts from. Under trained rules they are exact if that is
/// quick, and else a small sample, smoothed.
pub(crate) fn rough_marginals(
    target: &Target,
    prior: Prior,
) -> Result<(Position, Marginals), SolveError> {
    rough_marginals_with(DRAWS, target, prior)
}

fn rough_marginals_with(
    draws: usize,
    target: &Target,
    prior: Prior,
) -> Result<(Position, Marginals), SolveError> {
    let solver = Solver::new().effort(Effort::Rough).prior(prior);
    if Model::trained_for(target.rules()).is_none() {
        return solver.analyse(target, &|_, _| ());
    }
    let position = Position::new(target, prior);
    let draws = if position.open.contains(&true) { draws } else { FEW_DRAWS };
    match crate::count::count_or_sample(&position, draws, 0) {
        Some(marginals) if marginals.stderr.is_some() => {
            let marginals = marginals.smoothed(&position);
            Ok((position, marginals))
        }
        Some(marginals) => Ok((position, marginals)),
        None => solver.analyse(target, &|_, _| ()),
    }
}

impl Appraisal {
    pub(crate) fn new(target: &Target, prior: Prior) -> Result<Appraisal, SolveError> {
        let (position, marginals) = rough_marginals(target, prior)?;
        Ok(Appraisal::from_marginals(target, position, marginals))
    }

    pub(crate) fn from_marginals(
        target: &Target,
        position: Position,
        marginals: Marginals,
    ) -> Appraisal {
        Appraisal::with_model(Model::trained_for(target.rules()), target, position, marginals)
    }

    /// With no `model`, this is the heuristic alone.
    fn with_model(
        model: Option<&Model>,
        target: &Target,
        position: Position,
        marginals: Marginals,
    ) -> Appraisal {
        let stats = PositionStats::new(target, &position, &marginals);
        let mut worth: Vec<f32> =
            (0..stats.grid.size()).map(|cell| stats.heuristic_worth(cell)).collect();
        let (mut scores, mut misses) = (worth.clone(), stats.heuristic_misses());
        if let Some(model) = model.filter(|_| stats.hits_left > 0) {
            let features = Features::new(&stats, &position);
            let (whole, cpu) = (features.of_position(), Cpu::best());
            misses = (misses + model.extra_misses(&whole)).max(0.0);
            let position_sums = model.position_sums(&whole);
            for (cell, worth) in worth.iter_mut().enumerate().filter(|(_, worth)| **worth > 0.0) {
                let features = features.of_cell(cell);
                *worth *= libm::expf(cpu.run(
                    #[inline(always)]
                    || model.log_factor(position_sums, &features),
                ));
                scores[cell] = *worth * libm::powf(stats.adjusted_odds(cell), CAUTION);
            }
        }
        let most = highest(scores.iter().copied());
        scores.iter_mut().for_each(|score| *score = ratio(*score, most));
        let noise = ratio(2.0 * marginals.stderr.unwrap_or(0.0) as f32, stats.highest);
        let tolerance =
            model.map_or((HEURISTIC_TOLERANCE + noise).min(0.5), |model| model.tolerance.max(TIE));
        Appraisal {
            position,
            marginals,
            stats,
            worth,
            scores,
            misses,
            tolerance,
            is_trained: model.is_some(),
        }
    }

    /// A quick guess at `imagined`, which is this position with one more miss, `at`.
    pub(crate) fn with_miss(&self, imagined: &Target, at: Cell) -> Appraisal {
        let marginals = self.marginals.assuming_miss(&self.position, self.position.grid.index(at));
        Appraisal::from_marginals(imagined, self.position.clone(), marginals)
    }

    pub(crate) fn odds(&self, cell: Cell) -> f32 {
        self.stats.cells[self.stats.grid.index(cell)].odds()
    }

    pub(crate) fn is_sure(&self, cell: Cell) -> bool {
        self.odds(cell) >= SURE
    }

    /// What shots are ranked by. A sure hit costs nothing and may tell something, so it comes
    /// first.
    fn score(&self, cell: Cell) -> f32 {
        if self.is_sure(cell) { 2.0 } else { self.scores[self.stats.grid.index(cell)] }
    }

    /// The best of `cells`, with its equals. There are none if no ship may be on any.
    pub(crate) fn best_of(
        &self,
        cells: impl Iterator<Item = Cell> + Clone,
    ) -> impl Iterator<Item = Cell> {
        let most = highest(cells.clone().map(|cell| self.score(cell)));
        cells.filter(move |&cell| most > 0.0 && self.score(cell) >= most - TIE)
    }

    /// How many more shots it takes to finish after shooting `cell`, than after shooting `instead`.
    pub(crate) fn loss(&self, cell: Cell, instead: Cell) -> f32 {
        // A search is of use only if some ship has no hit yet. Where hits lie about in heaps that
        // is unlikely, and the model has met few such positions.
        let (odds, hidden) =
            (self.odds(cell), self.stats.lengths.iter().map(|it| it.hidden).sum::<f32>());
        // So the loss is at least `P(miss) * (1 - hidden ships - odds / odds of the other shot)`.
        let useless = (1.0 - odds) * (1.0 - hidden - ratio(odds, self.odds(instead)));
        self.shortfall(cell, instead).loss(self.tolerance).max(useless)
    }

    fn shortfall(&self, cell: Cell, instead: Cell) -> Shortfall {
        let (own, other) =
            [cell, instead].map(|cell| self.worth[self.stats.grid.index(cell)]).into();
        Shortfall { miss: 1.0 - self.odds(cell), share: ratio(other - own, other) }
    }
}
