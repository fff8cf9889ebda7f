//! Choosing between counting and sampling, and explaining a history that no layout fits.

use std::cell::LazyCell;
use std::sync::{Mutex, PoisonError};

use battleship_core::Target;

use crate::count::transfer_matrix::{self, Budget};
use crate::count::{Cpu, Marginals, importance, lines};
use crate::position::Position;
use crate::{Odds, Prior};

const MIB: usize = 1 << 20;
/// The most that an exact count may hold, leaving room within 2 GiB for all else.
const EXACT: Budget = Budget::of(1700 * MIB);
/// What a transfer-matrix sweep gets through in a millisecond or two.
pub(crate) const ROUGH: Budget = Budget::of(2 * MIB);
/// What it gets through in a few hundredths of a second.
const BRIEF: Budget = Budget::of(32 * MIB);
/// What it gets through in about a tenth of a second, such as the empty `russian` board.
const NORMAL: Budget = Budget { memory: 100 * MIB, ..BRIEF };
/// Spent on a position that sampling does badly on, before giving up.
const LAST_RESORT: Budget = Budget { memory: 700 * MIB, at_first: 64 * MIB };

/// The standard error above which an [`Effort::Normal`] sample is made larger. It was chosen by
/// hand, as were the next, the budgets and the numbers of draws.
const NORMAL_STDERR: f64 = 0.0095;
/// The same for [`Effort::Rough`], on a board of up to `USUAL_CELLS`. On a larger one each draw is
/// slow.
const QUICK_STDERR: f64 = 0.016;
const USUAL_CELLS: usize = 100;
/// On a board of up to this, odds that come out [rough](Odds::ROUGH_STDERR) are counted after all, unless the
/// caller chose the number of draws.
const COUNTABLE_CELLS: usize = 144;
/// A sample that is worth fewer uniform draws has a bias, and cannot tell its own error.
const FEWEST_EFFECTIVE_DRAWS: f64 = 20.0;

/// The odds for `target` with [`Solver`]'s defaults: exact if that is quick, and else sampled.
pub fn solve(target: &Target) -> Result<Odds, SolveError> {
    Solver::new().solve(target)
}

/// How much work a position may take. It is measured in steps, never by the clock, so one
/// position has one answer on every machine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Effort {
    /// A few milliseconds, for bots and reviews.
    Rough,
    /// A tenth or two of a second at most, under the named rules.
    #[default]
    Normal,
    /// Always count, in up to 2 GiB of memory.
    Exact,
}

/// Why there are no odds.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// No layout fits the history.
    #[error("no layout fits shot {}, {shot}, given the shots before it", index + 1)]
    #[non_exhaustive]
    Impossible {
        /// The first shot that made it so, counted from 0.
        index: usize,
        /// That shot, in notation.
        shot: String,
    },
    /// No layout fits the [marked grid](Target::from_grid) that the history began with.
    #[error("no layout fits the grid")]
    ImpossibleGrid,
    /// The fleet has no layout even on an empty board. Only the rules of a record can be so.
    #[error("the fleet cannot fit on the board")]
    NoLayout,
    /// Every layout that fits has a cell of [weight](Solver::weighted) 0.
    #[error("every layout that fits has a ship on a cell whose weight is 0")]
    NoWeight,
    /// An exact count would pass the limit on memory, or on the number of layouts.
    #[error(
        "the position is too large to count within 10^37 layouts and 2 GiB of memory, or what is free of it"
    )]
    TooLarge,
    /// The position is too large to count, and so tight that hardly a layout of it was drawn.
    #[error("the position is too large to count at once, and too tight to sample")]
    Undecided,
}

/// Settings for working out odds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Solver {
    effort: Effort,
    pub(crate) prior: Prior,
    pub(crate) seed: u64,
    samples: Option<usize>,
}

impl Solver {
    /// Normal effort, the uniform prior and seed 0.
    pub fn new() -> Solver {
        Solver::default()
    }

    /// Sets how much work a position may take.
    pub fn effort(self, effort: Effort) -> Solver {
        Solver { effort, ..self }
    }

    /// Sets what is assumed of the fleet.
    pub fn prior(self, prior: Prior) -> Solver {
        Solver { prior, ..self }
    }

    /// Sets the seed for sampling.
    pub fn seed(self, seed: u64) -> Solver {
        Solver { seed, ..self }
    }

    /// Sets how many layouts to draw for a position that is too large to count.
    pub fn samples(self, samples: usize) -> Solver {
        Solver { samples: Some(samples), ..self }
    }

    /// The odds for `target`, using all that its history tells.
    pub fn solve(&self, target: &Target) -> Result<Odds, SolveError> {
        self.solve_with_progress(target, |_, _| ())
    }

    /// Like [`Solver::solve`], calling `progress(done, total)` during a long count.
    pub fn solve_with_progress(
        &self,
        target: &Target,
        progress: impl Fn(usize, usize),
    ) -> Result<Odds, SolveError> {
        self.weighted(&[]).solve(target, progress)
    }

    pub(crate) fn analyse(
        &self,
        target: &Target,
        progress: &dyn Fn(usize, usize),
    ) -> Result<(Position, Marginals), SolveError> {
        let position = Position::new(target, self.prior);
        match self.marginals(&position, progress)? {
            Some(marginals) => Ok((position, marginals)),
            None => Err(first_impossible_shot(target)),
        }
    }

    /// What a count may take where sampling fails.
    pub(crate) fn last_resort(&self) -> Budget {
        if self.effort == Effort::Exact { EXACT } else { LAST_RESORT }
    }

    /// `None` if no layout fits.
    pub(crate) fn marginals(
        &self,
        position: &Position,
        progress: &dyn Fn(usize, usize),
    ) -> Result<Option<Marginals>, SolveError> {
        let cpu = Cpu::best();
        let possible = |marginals: Marginals| (marginals.total > 0.0).then_some(marginals);
        if let Some(marginals) = lines::count(position, cpu) {
            return Ok(possible(marginals));
        }
        if position.groups.iter().any(|group| group.spots().count() < group.count) {
            return Ok(None);
        }
        let pruned = LazyCell::new(|| position.pruned());
        let hopeless = || transfer_matrix::can_cover_hits(&pruned, LAST_RESORT, cpu) == Some(false);
        let (budget, samples) = match self.effort {
            Effort::Rough => (ROUGH, 12_000),
            // Where ships may touch, a sweep that is not brief is seldom worth its time.
            Effort::Normal => (if position.is_spaced() { NORMAL } else { BRIEF }, 100_000),
            Effort::Exact if hopeless() => return Ok(None),
            Effort::Exact => {
                // Where ships keep apart there are few nodes anyway, and one sweep is quicker than two.
                let whole = transfer_matrix::count(
                    position,
                    if position.is_spaced() { EXACT } else { BRIEF },
                    cpu,
                    progress,
                );
                let halves = || transfer_matrix::count_in_halves(position, EXACT, cpu, progress);
                return whole.or_else(halves).map(possible).ok_or(SolveError::TooLarge);
            }
        };
        if let Some(marginals) = transfer_matrix::count(position, budget, cpu, &|_, _| ()) {
            return Ok(possible(marginals));
        }
        let marginals = match self.samples {
            // A heap of hits, or a dense fleet, can leave most draws with little weight.
            None if self.effort == Effort::Normal => {
                importance::estimate_within(&pruned, samples, NORMAL_STDERR, self.seed, cpu)
            }
            None if position.grid.size() <= USUAL_CELLS => {
                importance::estimate_within(position, samples, QUICK_STDERR, self.seed, cpu)
            }
            given => importance::estimate(position, given.unwrap_or(samples), self.seed, cpu),
        };
        let is_sound = marginals.effective_draws >= FEWEST_EFFECTIVE_DRAWS;
        let is_poor = self.samples.is_none()
            && marginals.noise() >= Odds::ROUGH_STDERR
            && position.grid.size() <= COUNTABLE_CELLS;
        if is_sound && !is_poor {
            return Ok(Some(marginals));
        }
        if marginals.total == 0.0 && hopeless() {
            return Ok(None);
        }
        // A review asks on every core at once.
        static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
        let _turn = ONE_AT_A_TIME.lock().unwrap_or_else(PoisonError::into_inner);
        let counted = transfer_matrix::count(&pruned, LAST_RESORT, cpu, progress);
        counted.or(is_sound.then_some(marginals)).map(possible).ok_or(SolveError::Undecided)
    }
}

/// Finds the first shot that no layout fits, by binary search. Each shot only removes layouts, so
/// the possible prefixes of the history come before all the impossible ones.
fn first_impossible_shot(target: &Target) -> SolveError {
    let solver = Solver::new().effort(Effort::Rough);
    let lengths = Vec::from_iter(0..target.shots().len() + usize::from(target.is_from_grid()));
    let shortest = lengths.partition_point(|&shots| {
        let position = Position::new(&target.rewound(shots), Prior::Uniform);
        !matches!(solver.marginals(&position, &|_, _| ()), Ok(None))
    });
    match shortest.checked_sub(1) {
        None if target.is_from_grid() => SolveError::ImpossibleGrid,
        Some(index) => {
            SolveError::Impossible { index, shot: target.shots()[index].notation(target.rules()) }
        }
        None => SolveError::NoLayout,
    }
}
