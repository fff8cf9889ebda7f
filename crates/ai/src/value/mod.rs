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
//! The networks of one [`model`] correct the [`heuristic`] under any rules, from [`features`] of the
//! position and the cell. Their weights come from `training`. Where few layouts are left, an
//! [`endgame`] search gives exact values instead. Constants in the code were chosen by hand unless they
//! say otherwise. `docs/values.md` has the whole method.

mod adjacency;
mod cell_odds;
mod endgame;
mod features;
mod heuristic;
mod model;
mod network;
mod rough;
#[cfg(test)]
mod tests;
#[cfg(any(test, feature = "training"))]
#[cfg_attr(not(feature = "training"), allow(unused, unreachable_pub))]
pub(crate) mod training;
mod turn;
mod vertex_cover;

use std::sync::Arc;

use battleship_core::{Cell, Target};

use cell_odds::{highest, ratio};
use endgame::Endgame;
pub(crate) use endgame::is_small_game;
use features::Features;
pub(crate) use heuristic::LengthStats;
use heuristic::PositionStats;
use model::Model;
pub(crate) use rough::{rough_marginals, rough_marginals_given};
pub(crate) use turn::Turn;
pub(crate) use vertex_cover::InCovers;

use crate::count::{Cpu, Marginals};
use crate::position::Position;
use crate::{Prior, SolveError};

/// Scores closer than this are equal but for rounding.
const TIE: f32 = 1e-4;
/// Shots are ranked by `worth * adjusted_odds.powf(CAUTION)`. This offsets the network's noise on
/// unlikely cells, which are so many that it is sure to overrate one.
const CAUTION: f32 = 0.15;
/// Where ships keep apart, and in volleys, small differences of worth come out too small. There the share
/// that a cell lacks is raised to this power, which was fitted to the real gaps between bots.
const CONTRAST: f32 = 0.9;
/// Odds above this are 1 but for rounding.
pub(crate) const SURE: f32 = 1.0 - 1e-5;

/// The value of one position, and the worth of each of its cells.
#[derive(Clone)]
pub(crate) struct Appraisal {
    model: Arc<Model>,
    pub(crate) position: Position,
    pub(crate) marginals: Marginals,
    pub(crate) stats: PositionStats,
    /// By cell.
    worth: Vec<f32>,
    /// By cell: what shots are ranked by (see [`CAUTION`]), as a share of the highest.
    scores: Vec<f32>,
    /// The misses still to come with best play.
    pub(crate) misses: f32,
    endgame: Option<Arc<Endgame>>,
}

impl Appraisal {
    /// For a shooter who calls `shots` at once.
    pub(crate) fn new(
        target: &Target,
        prior: Prior,
        shots: usize,
    ) -> Result<Appraisal, SolveError> {
        Ok(Appraisal::searched(target, Some(prior), rough_marginals(target, prior)?, shots))
    }

    /// The same, from the marginals that `target` has under `prior`, or with none under the position's own
    /// weights.
    pub(crate) fn searched(
        target: &Target,
        prior: Option<Prior>,
        (position, marginals): (Position, Marginals),
        shots: usize,
    ) -> Appraisal {
        let stats = PositionStats::new(target, &position, &marginals, Turn::of(shots));
        let has_volleys = shots.max(target.full_volley()) > 1;
        let solve = || Endgame::solve((target, prior), &position, &marginals, &stats);
        let model = Model::trained();
        let Some(endgame) = (!has_volleys).then(solve).flatten() else {
            return Appraisal::estimated(model, position, marginals, stats);
        };
        let scores = Vec::from_iter(endgame.losses.iter().map(|loss| 1.0 - loss));
        let (worth, misses, endgame) = (Vec::new(), endgame.misses, Some(endgame));
        Appraisal { model, position, marginals, stats, worth, scores, misses, endgame }
    }

    /// By the networks alone, for marginals that do not follow from the position's weights.
    pub(crate) fn from_marginals(
        target: &Target,
        (position, marginals): (Position, Marginals),
        shots: usize,
    ) -> Appraisal {
        let stats = PositionStats::new(target, &position, &marginals, Turn::of(shots));
        Appraisal::estimated(Model::trained(), position, marginals, stats)
    }

    fn estimated(
        model: Arc<Model>,
        position: Position,
        marginals: Marginals,
        stats: PositionStats,
    ) -> Appraisal {
        let mut worth: Vec<f32> =
            (0..stats.grid.size()).map(|cell| stats.heuristic_worth(cell)).collect();
        let (mut scores, mut misses) = (worth.clone(), 0.0);
        if stats.hits_left > 0 {
            let features = Features::new(&stats, &position);
            let (whole, cpu) = (features.of_position(), Cpu::best());
            misses = (stats.misses + stats.unit() * model.extra_misses(&whole)).max(0.0);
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
        Appraisal { model, position, marginals, stats, worth, scores, misses, endgame: None }
    }

    /// The appraisal for the next shot of a volley, once `at` has been called. `imagined` is the
    /// position that the volley's shots so far are taken to lead to, and `counted` its marginals.
    pub(crate) fn after_calling(
        &self,
        at: Cell,
        imagined: &Target,
        (position, marginals): (Position, Marginals),
    ) -> Appraisal {
        let turn = Turn::after(&self.stats, self.stats.grid.index(at));
        let stats = PositionStats::new(imagined, &position, &marginals, turn);
        Appraisal::estimated(self.model.clone(), position, marginals, stats)
    }

    /// The true chance of a hit, whatever a volley imagines.
    pub(crate) fn odds(&self, cell: Cell) -> f32 {
        self.stats.true_odds(self.stats.grid.index(cell))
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
        let [own, other] = [cell, instead].map(|cell| self.stats.grid.index(cell));
        if let Some(endgame) = &self.endgame {
            return (endgame.losses[own] - endgame.losses[other]).clamp(0.0, 1.0);
        }
        let is_flat = self.position.is_spaced() || self.stats.turn.size > 1;
        let lacking = ratio(self.worth[other] - self.worth[own], self.worth[other]).max(0.0);
        let lacking = if is_flat { libm::powf(lacking, CONTRAST) } else { lacking };
        // The highest of many noisy odds is biased upwards, so a share within their noise is no loss.
        let noise = ratio(self.marginals.noise() as f32, self.stats.highest).clamp(TIE, 0.5);
        // A search is of use only if some ship has no hit yet. Where hits lie about in heaps that
        // is unlikely, and the model has met few such positions.
        let hidden: f32 = self.stats.lengths.iter().map(|it| it.hidden).sum();
        let useless = 1.0 - hidden - ratio(self.odds(cell), self.odds(instead));
        let useless = if self.stats.turn.size > 1 { 0.0 } else { useless };
        (1.0 - self.odds(cell)) * ((lacking - noise) / (1.0 - noise)).max(useless).max(0.0)
    }
}
