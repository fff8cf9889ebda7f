//! Judging the shots of one position by the shots that they lose, and saying why.

mod certain;
mod facts;
mod reason;
mod verdict;

use std::collections::{BTreeMap, BTreeSet};

use battleship_core::{Cell, Target};

use facts::Facts;
pub use reason::{Mention, Reason, ShotFault};
pub use verdict::Verdict;

use crate::bots::admiral::Volley;
use crate::count::Marginals;
use crate::position::Position;
use crate::value::{Appraisal, rough_marginals, rough_marginals_given};
use crate::{Effort, Odds, Prior, SolveError, Solver, WeightedSolver};

/// What the shots of one position are worth. It takes every legal layout as equally likely,
/// unless its solver has another prior.
#[derive(Clone)]
pub struct Coach {
    target: Target,
    prior: Prior,
    /// As in [`Solver::weighted`].
    weights: Vec<Vec<f64>>,
    odds: Odds,
    appraisal: Appraisal,
}

/// The best shot or volley.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hint {
    /// In the order of their worth.
    pub cells: Vec<Cell>,
    /// Why the first is good.
    pub reason: Reason,
}

/// One shot, whatever came of it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Assessment {
    /// How many more shots the fleet takes to sink after it than after the best, from 0 to 1.
    pub shots_lost: f64,
    /// That loss in a word.
    pub verdict: Verdict,
    /// The best shot in its place, which is the shot itself if its verdict is [`Verdict::Best`].
    pub advised: Cell,
    /// Why the advised shot was better, if it is another.
    pub reason: Option<Reason>,
}

impl Coach {
    /// One that quotes rough odds. This takes a few milliseconds on the usual board.
    pub fn new(target: &Target) -> Result<Coach, SolveError> {
        Coach::with_effort(target, Effort::Rough)
    }

    /// One that quotes the odds which a [`Solver`] gives with `effort`. Its advice is the same.
    pub fn with_effort(target: &Target, effort: Effort) -> Result<Coach, SolveError> {
        if effort != Effort::Rough {
            return Coach::with_solver(target, Solver::new().effort(effort), |_, _| ());
        }
        let appraisal = Appraisal::new(target, Prior::Uniform, target.full_volley())?;
        // A sample that was smoothed is too small to quote, and has a bias.
        let odds = match &appraisal.marginals {
            own if own.is_smoothed() => Solver::new().effort(effort).solve(target)?,
            own => Odds::new(target, &appraisal.position, own),
        };
        let (target, prior, weights) = (target.clone(), Prior::Uniform, Vec::new());
        Ok(Coach { target, prior, weights, odds, appraisal })
    }

    /// One that quotes the odds of `solver`, and advises under its prior. `progress` is as for
    /// [`Solver::solve_with_progress`].
    pub fn with_solver<'a>(
        target: &Target,
        solver: impl Into<WeightedSolver<'a>>,
        progress: impl Fn(usize, usize),
    ) -> Result<Coach, SolveError> {
        let solver = solver.into();
        let (prior, counted) = (solver.solver.prior, solver.analyse(target, &progress)?);
        let odds = Odds::new(target, &counted.0, &counted.1);
        let marginals = rough_marginals_given(counted);
        let named = solver.weights.is_empty().then_some(prior);
        let appraisal = Appraisal::searched(target, named, marginals, target.full_volley());
        Ok(Coach {
            target: target.clone(),
            prior,
            weights: solver.weights.to_vec(),
            odds,
            appraisal,
        })
    }

    /// The odds that its reasons quote.
    pub fn odds(&self) -> &Odds {
        &self.odds
    }

    /// Whether its figures are rough, because the odds that they start from may be out by two points or more.
    pub fn is_rough(&self) -> bool {
        self.odds.stderr() >= Odds::ROUGH_STDERR
    }

    /// The shots that it takes on average to sink the rest of the fleet, with best play. Volleys are
    /// taken to be those of a whole fleet.
    pub fn shots_needed(&self) -> f64 {
        let needed = self.appraisal.stats.hits_left as f64 + f64::from(self.appraisal.misses);
        needed.min(self.target.unshot().count() as f64)
    }

    fn recount(&self, imagined: &Target) -> Result<(Position, Marginals), SolveError> {
        if self.weights.is_empty() {
            return rough_marginals(imagined, self.prior);
        }
        let solver = Solver::new().effort(Effort::Rough).prior(self.prior).weighted(&self.weights);
        solver.analyse(imagined, &|_, _| ()).map(rough_marginals_given)
    }

    /// A shooter who has lost ships calls a smaller volley than the position was appraised for.
    fn appraisal_for(&self, shots: usize) -> Appraisal {
        let Appraisal { position, marginals, stats, .. } = &self.appraisal;
        if shots == stats.turn.size {
            return self.appraisal.clone();
        }
        Appraisal::from_marginals(&self.target, (position.clone(), marginals.clone()), shots)
    }

    /// The best shot, or under salvo the best volley of a whole fleet.
    pub fn advice(&self) -> Option<Hint> {
        self.hint(self.target.full_volley())
    }

    /// The best `shots` cells, or `None` once the fleet is sunk.
    pub fn hint(&self, shots: usize) -> Option<Hint> {
        let count = |target: &Target| self.recount(target);
        let cells = Volley::new(&self.target, self.appraisal_for(shots), &count).choose(0);
        let first = *cells.first().filter(|_| !self.target.is_fleet_sunk())?;
        let reason =
            reason::for_hint(&Facts::new(&self.target, &self.odds, &self.appraisal), first);
        Some(Hint { cells, reason })
    }

    /// Judges a shot, or each of a volley in the order given. A cell that cannot be shot loses a
    /// whole shot, as one where no ship fits does.
    pub fn judge(&self, cells: &[Cell]) -> Vec<Assessment> {
        // A shot whose answer is known tells nothing, so when it is fired makes no difference.
        let (settled, appraisal) =
            certain::settle(&self.target, self.prior, self.appraisal_for(cells.len()));
        let facts = Facts::new(&self.target, &self.odds, &appraisal);
        let count = |target: &Target| self.recount(target);
        let volley = Volley::new(&settled, appraisal.clone(), &count);
        let telling = cells.iter().copied().filter(|&at| settled.check(at).is_ok()).collect();
        let put_off = self.target.unshot().filter(|at| settled.is_shot(*at) && !cells.contains(at));
        let judged = judge_volley(volley, &facts, telling, &Vec::from_iter(put_off));
        let assessment = |&at: &Cell| match (judged.get(&at), self.target.check(at)) {
            (Some(assessment), _) => assessment.clone(),
            (None, Ok(())) => Assessment::new(at, 0.0, None),
            (None, Err(error)) => {
                let (fault, text) = (Some(ShotFault::NoRoom), format!("{error}."));
                let reason = Reason { fault, text, squares: Vec::new(), of_best: Mention::None };
                Assessment::new(self.odds.best().unwrap_or(at), 1.0, Some(reason))
            }
        };
        cells.iter().map(assessment).collect()
    }
}

impl Assessment {
    fn new(advised: Cell, shots_lost: f64, reason: Option<Reason>) -> Assessment {
        Assessment { shots_lost, verdict: Verdict::of(shots_lost), advised, reason }
    }
}

/// The best of a volley goes first, so that the order in which it was called does not matter.
/// `put_off` are the certain hits that it passed over.
fn judge_volley(
    mut volley: Volley<'_>,
    facts: &Facts<'_>,
    mut left: BTreeSet<Cell>,
    put_off: &[Cell],
) -> BTreeMap<Cell, Assessment> {
    let (mut judged, at_first) = (BTreeMap::<Cell, Assessment>::new(), volley.appraisal.clone());
    while let Some(&any) = left.first() {
        let now = &volley.appraisal;
        let at = now.best_of(left.iter().copied()).next().unwrap_or(any);
        left.remove(&at);
        let is_spoken_for =
            |cell: &Cell| left.contains(cell) || judged.values().any(|it| it.advised == *cell);
        let on_offer = Vec::from_iter(volley.uncalled().filter(|cell| !is_spoken_for(cell)));
        let on_offer = on_offer.iter().copied();
        let best = now.best_of(on_offer.clone()).next();
        let (best, shots_lost) = if at_first.odds(at) > 0.0 {
            best.map_or((at, 0.0), |best| (best, now.loss(at, best)))
        } else {
            // A volley has to be filled, so water costs only while there is something else to call.
            let live = on_offer.clone().filter(|&cell| at_first.odds(cell) > 0.0);
            let mut others = best.into_iter().chain(put_off.iter().copied()).chain(live);
            others.find(|cell| !is_spoken_for(cell)).map_or((at, 0.0), |other| (other, 1.0))
        };
        let assessment = if Verdict::of(shots_lost.into()) == Verdict::Best {
            Assessment::new(at, shots_lost.into(), None)
        } else {
            // If a good search would have cost little, the fault is the square and not the waiting hit.
            let is_search = |cell: &Cell| facts.chase(*cell).is_none();
            let search = now.best_of(on_offer.filter(is_search)).next().filter(|&search| {
                is_search(&at) && !is_search(&best) && now.loss(search, best) < shots_lost / 3.0
            });
            let reason = reason::for_shot(facts, at, best, search, &volley.called);
            Assessment::new(best, shots_lost.into(), Some(reason))
        };
        judged.insert(at, assessment);
        if !left.is_empty() {
            volley.call(at);
        }
    }
    judged
}
