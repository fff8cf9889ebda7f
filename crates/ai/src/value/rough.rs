//! The marginals that an appraisal starts from, which have to be quick and smooth more than exact.

use battleship_core::Target;

use crate::count::{Marginals, count_or_sample, lines};
use crate::position::Position;
use crate::{Effort, Prior, SolveError, Solver};

/// The layouts drawn for a sample that will be smoothed. With no open hit, a few will do.
pub(super) const DRAWS: usize = 4000;
const FEW_DRAWS: usize = 100;
/// A sample is smoothed if it is worth this share of as many uniform draws. In a tighter position
/// the ships depend on each other too much for that. Chosen by hand, as the draws were.
const LEAST_EFFICIENCY: f64 = 0.12;

/// They are exact if that is quick, and else a small sample, smoothed.
pub(crate) fn rough_marginals(
    target: &Target,
    prior: Prior,
) -> Result<(Position, Marginals), SolveError> {
    rough_marginals_with(DRAWS, target, prior)
}

/// The same, where a solver has already `counted` the position. The line counter would only do that
/// again, and a tight position has nothing better.
pub(crate) fn rough_marginals_given(counted: (Position, Marginals)) -> (Position, Marginals) {
    if lines::takes(&counted.0) {
        return counted;
    }
    quick(DRAWS, counted.0.clone()).unwrap_or(counted)
}

pub(super) fn rough_marginals_with(
    draws: usize,
    target: &Target,
    prior: Prior,
) -> Result<(Position, Marginals), SolveError> {
    let solve = || Solver::new().effort(Effort::Rough).prior(prior).analyse(target, &|_, _| ());
    quick(draws, Position::new(target, prior)).map_or_else(solve, Ok)
}

/// `None` if the position is too tight for a small sample, or has no layout.
fn quick(draws: usize, position: Position) -> Option<(Position, Marginals)> {
    let draws = if position.open.contains(&true) { draws } else { FEW_DRAWS };
    let is_loose = |marginals: &Marginals| {
        marginals.effective_draws >= (LEAST_EFFICIENCY * draws as f64).max(8.0)
    };
    match count_or_sample(&position, draws, 0) {
        Some(marginals) if marginals.stderr.is_none() => Some((position, marginals)),
        Some(marginals) if is_loose(&marginals) => {
            let marginals = marginals.smoothed(&position);
            Some((position, marginals))
        }
        _ => None,
    }
}
