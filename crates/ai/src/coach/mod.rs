//! Judging the shots of one position by the shots that they lose, and saying why.

mod certain;
mod facts;
mod reason;
mod verdict;

use std::collections::{BTreeMap, BTreeSet};

use battleship_core::{Cell, Target, TurnRule};

use facts::Facts;
pub use reason::{Mention, Reason, ShotFault};
pub use verdict::Verdict;

use crate::bots::admiral::Volley;
use crate::value::Appraisal;
use crate::{Effort, Odds, Prior, SolveError, Solver};

/// A volley is called before any of it is answered, so it misses more. This is the admiral's misses
/// under `salvo` over those under `classic`, by `docs/bots.md` when it was set:
/// `(51.6 - 17) / (43.7 - 17)`.
const SALVO_MISS_RATIO: f64 = 1.3;

/// What the shots of one position are worth. It takes every legal layout as equally likely.
#[derive(Clone)]
pub struct Coach {
    target: Target,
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

fn appraise(target: &Target) -> Result<Appraisal, SolveError> {
    Appraisal::new(target, Prior::Uniform)
}

impl Coach {
    /// One that quotes rough odds. This takes a few milliseconds on the usual board.
    pub fn new(target: &Target) -> Result<Coach, SolveError> {
        Coach::with_effort(target, Effort::Rough)
    }

    /// One that quotes the odds which a [`Solver`] gives with `effort`. Its advice is the same.
    pub fn with_effort(target: &Target, effort: Effort) -> Result<Coach, SolveError> {
        let solve = || Solver::new().effort(effort).solve(target);
        let appraisal = appraise(target)?;
        // A sample that was smoothed is too small to quote, and has a bias.
        let is_quotable = appraisal.marginals.stderr.is_none()
            || effort == Effort::Rough && !appraisal.is_trained;
        let own = || Odds::new(target, &appraisal.position, &appraisal.marginals);
        let odds = if is_quotable { own() } else { solve()? };
        Ok(Coach { target: target.clone(), odds, appraisal })
    }

    /// The odds that its reasons quote.
    pub fn odds(&self) -> &Odds {
        &self.odds
    }

    /// Whether its figures are rough, as they are for volleys and for rules it was not trained for.
    pub fn is_rough(&self) -> bool {
        !self.appraisal.is_trained || self.has_volleys()
    }

    fn has_volleys(&self) -> bool {
        let spec = self.target.rules().spec();
        spec.turn == TurnRule::Salvo && spec.volley != Some(1)
    }

    /// The shots that it takes on average to sink the rest of the fleet, with best play.
    pub fn shots_needed(&self) -> f64 {
        let hits = self.appraisal.stats.hits_left as f64;
        let misses = f64::from(self.appraisal.misses)
            * if self.has_volleys() { SALVO_MISS_RATIO } else { 1.0 };
        (hits + misses).min(self.target.unshot().count() as f64)
    }

    /// The best `shots` cells, or `None` once the fleet is sunk.
    pub fn hint(&self, shots: usize) -> Option<Hint> {
        let cells = Volley::new(&self.target, self.appraisal.clone(), &appraise).choose(shots, 0);
        let first = *cells.first().filter(|_| !self.target.is_fleet_sunk())?;
        let reason =
            reason::for_hint(&Facts::new(&self.target, &self.odds, &self.appraisal), first);
        Some(Hint { cells, reason })
    }

    /// Judges a shot, or each of a volley in the order given. A cell that cannot be shot loses a
    /// whole shot, as one where no ship fits does.
    pub fn judge(&self, cells: &[Cell]) -> Vec<Assessment> {
        // A shot whose answer is known tells nothing, so when it is fired makes no difference.
        let (settled, appraisal) = certain::settle(&self.target, &self.appraisal);
        let facts = Facts::new(&self.target, &self.odds, &appraisal);
        let volley = Volley::new(&settled, appraisal.clone(), &appraise);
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
