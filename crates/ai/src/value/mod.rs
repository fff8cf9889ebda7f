//! What a position and each shot at it are worth, in shots.
//!
//! A hit has to be fired some time, so only misses cost anything, and a miss buys knowledge. So
//! each cell has a *worth*, which says how much of use a shot there finds out. The best shot has
//! the most, and any other loses its chance of missing, times the share of that worth which it
//! gives up. A sure hit then loses nothing, and a cell where no ship fits loses one shot.
//!
//! Worth starts from a rule of thumb in the [`survey`]. Under the trained rules a [`model`] that
//! was fitted by self-play corrects it, from the cell's [`features`].

mod cover;
mod features;
mod model;
mod network;
mod rim;
mod survey;
#[cfg(test)]
mod tests;
#[cfg(any(test, feature = "training"))]
#[cfg_attr(not(feature = "training"), allow(dead_code, unreachable_pub))]
pub(crate) mod training;

use battleship_core::{Cell, Target};

pub(crate) use cover::Covers;
use features::Features;
use model::Model;
pub(crate) use survey::Survey;

use crate::count::{Cpu, Marginals};
use crate::position::Position;
use crate::{Effort, Prior, SolveError, Solver};

/// Shares of worth closer than this are equal but for rounding.
const TIE: f32 = 1e-4;
/// The [`Model::doubt`] of the rule of thumb, on exact odds.
const THUMB_DOUBT: f32 = 0.05;
/// The power of its promise that a cell's worth is multiplied by, in choosing. Of the many unlikely
/// cells that are worth nearly the most, the model is sure to overrate one.
const CAUTION: f32 = 0.15;
/// Odds above this are 1 but for rounding.
pub(crate) const SURE: f32 = 1.0 - 1e-5;
/// The layouts drawn for a sample that will be smoothed. With no open hit, a few will do.
const DRAWS: usize = 4000;
const FEW_DRAWS: usize = 20;

/// How a shot compares with a better one.
#[derive(Clone, Copy)]
struct Shortfall {
    miss: f32,
    /// The share of the other's worth that it lacks.
    share: f32,
}

impl Shortfall {
    fn loss(self, doubt: f32) -> f32 {
        self.miss * (self.share - doubt).max(0.0) / (1.0 - doubt)
    }
}

#[derive(Clone)]
pub(crate) struct Appraisal {
    pub(crate) position: Position,
    pub(crate) marginals: Marginals,
    pub(crate) survey: Survey,
    /// By cell.
    worth: Vec<f32>,
    /// By cell: its worth after [`CAUTION`], as a share of the highest.
    appeals: Vec<f32>,
    /// The misses still to come with best play.
    pub(crate) misses: f32,
    /// As [`Model::doubt`].
    doubt: f32,
    pub(crate) is_trained: bool,
}

/// The count that an appraisal starts from.
pub(crate) fn weigh(target: &Target, prior: Prior) -> Result<(Position, Marginals), SolveError> {
    weigh_with(DRAWS, target, prior)
}

fn weigh_with(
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
        let (position, marginals) = weigh(target, prior)?;
        Ok(Appraisal::from_marginals(target, position, marginals))
    }

    pub(crate) fn from_marginals(
        target: &Target,
        position: Position,
        marginals: Marginals,
    ) -> Appraisal {
        Appraisal::by(Model::trained_for(target.rules()), target, position, marginals)
    }

    fn by(
        model: Option<&Model>,
        target: &Target,
        position: Position,
        marginals: Marginals,
    ) -> Appraisal {
        let survey = Survey::new(target, &position, &marginals);
        let mut worth: Vec<f32> =
            (0..survey.grid.size()).map(|cell| survey.rule_of_thumb(cell)).collect();
        let (mut appeals, mut misses) = (worth.clone(), survey.misses_by_thumb());
        if let Some(model) = model.filter(|_| survey.hits_left > 0) {
            let features = Features::new(&survey, &position);
            let (whole, cpu) = (features.of_position(), Cpu::best());
            misses = (misses + model.extra_misses(&whole)).max(0.0);
            let ground = model.ground(&whole);
            for (cell, worth) in worth.iter_mut().enumerate().filter(|(_, worth)| **worth > 0.0) {
                let features = features.of_cell(cell);
                *worth *= libm::expf(cpu.run(
                    #[inline(always)]
                    || model.log_factor(ground, &features),
                ));
                appeals[cell] = *worth * libm::powf(survey.promise(cell), CAUTION);
            }
        }
        let most = survey::highest(appeals.iter().copied());
        appeals.iter_mut().for_each(|appeal| *appeal = survey::ratio(*appeal, most));
        let noise = survey::ratio(2.0 * marginals.stderr.unwrap_or(0.0) as f32, survey.highest);
        let doubt = model.map_or((THUMB_DOUBT + noise).min(0.5), |model| model.doubt.max(TIE));
        Appraisal {
            position,
            marginals,
            survey,
            worth,
            appeals,
            misses,
            doubt,
            is_trained: model.is_some(),
        }
    }

    /// A quick guess at `imagined`, which is this position with one more miss, `at`.
    pub(crate) fn with_miss(&self, imagined: &Target, at: Cell) -> Appraisal {
        let marginals = self.marginals.assuming_miss(&self.position, self.position.grid.index(at));
        Appraisal::from_marginals(imagined, self.position.clone(), marginals)
    }

    pub(crate) fn odds(&self, cell: Cell) -> f32 {
        self.survey.cells[self.survey.grid.index(cell)].odds()
    }

    pub(crate) fn is_sure(&self, cell: Cell) -> bool {
        self.odds(cell) >= SURE
    }

    /// What shots are chosen by. A sure hit costs nothing and may tell something, so it comes first.
    fn appeal(&self, cell: Cell) -> f32 {
        if self.is_sure(cell) { 2.0 } else { self.appeals[self.survey.grid.index(cell)] }
    }

    /// The best of `cells`, with its equals. There are none if no ship may be on any.
    pub(crate) fn best_of(
        &self,
        cells: impl Iterator<Item = Cell> + Clone,
    ) -> impl Iterator<Item = Cell> {
        let most = survey::highest(cells.clone().map(|cell| self.appeal(cell)));
        cells.filter(move |&cell| most > 0.0 && self.appeal(cell) >= most - TIE)
    }

    /// How many more shots it takes to finish after shooting `cell`, than after shooting `instead`.
    pub(crate) fn loss(&self, cell: Cell, instead: Cell) -> f32 {
        // A search is of use only if some ship has no hit yet. Where hits lie about in heaps that
        // is unlikely, and the model has met few such positions.
        let (odds, hidden) =
            (self.odds(cell), self.survey.lengths.iter().map(|it| it.hidden).sum::<f32>());
        let useless = (1.0 - odds) * (1.0 - hidden - survey::ratio(odds, self.odds(instead)));
        self.shortfall(cell, instead).loss(self.doubt).max(useless)
    }

    fn shortfall(&self, cell: Cell, instead: Cell) -> Shortfall {
        let (own, other) =
            [cell, instead].map(|cell| self.worth[self.survey.grid.index(cell)]).into();
        Shortfall { miss: 1.0 - self.odds(cell), share: survey::ratio(other - own, other) }
    }
}
