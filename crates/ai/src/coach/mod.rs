//! Judging the shots of one position by the shots that they lose, and saying why.

mod certain;
mod facts;
mod reason;
mod verdict;

use battleship_core::{Cell, Target, TurnRule};

use facts::Facts;
pub use reason::{Fault, Reason};
pub use verdict::Verdict;

use crate::bots::admiral::Volley;
use crate::value::Appraisal;
use crate::{Effort, Odds, Prior, SolveError, Solver};

/// Shots that are called blind miss more. This is the admiral's ratio under `salvo`.
const BLIND_MISSES: f64 = 1.3;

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
pub struct Judgement {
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
    /// This takes a few milliseconds on the usual board.
    pub fn new(target: &Target) -> Result<Coach, SolveError> {
        let appraisal = appraise(target)?;
        // A sample that was smoothed is too small to quote, and has a bias.
        let odds = match appraisal.tally.stderr {
            Some(_) if appraisal.is_trained => Solver::new().effort(Effort::Rough).solve(target)?,
            _ => Odds::new(target, &appraisal.position, &appraisal.tally),
        };
        Ok(Coach { target: target.clone(), odds, appraisal })
    }

    /// Has its reasons quote these odds, which are the position's and may be finer than its own.
    #[must_use]
    pub fn quoting(self, odds: Odds) -> Coach {
        Coach { odds, ..self }
    }

    /// The odds that its reasons quote.
    pub fn odds(&self) -> &Odds {
        &self.odds
    }

    /// Whether its figures come from a rule of thumb, as they do outside the rules it was trained for.
    pub fn is_rough(&self) -> bool {
        !self.appraisal.is_trained || self.is_blind()
    }

    fn is_blind(&self) -> bool {
        let spec = self.target.rules().spec();
        spec.turn == TurnRule::Salvo && spec.volley != Some(1)
    }

    /// The shots that it takes on average to sink the rest of the fleet, with best play.
    pub fn shots_needed(&self) -> f64 {
        let hits = self.appraisal.survey.hits_left as f64;
        let misses =
            f64::from(self.appraisal.misses) * if self.is_blind() { BLIND_MISSES } else { 1.0 };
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
    pub fn judge(&self, cells: &[Cell]) -> Vec<Judgement> {
        // A shot whose answer is known tells nothing, so when it is fired makes no difference.
        let (settled, appraisal) = certain::settle(&self.target, &self.appraisal);
        let facts = Facts::new(&self.target, &self.odds, &appraisal);
        let mut volley = Volley::new(&settled, appraisal.clone(), &appraise);
        let verdict = |at: Cell| match self.target.check(at) {
            Ok(()) => {
                Judgement { shots_lost: 0.0, verdict: Verdict::Best, advised: at, reason: None }
            }
            Err(error) => Judgement {
                shots_lost: 1.0,
                verdict: Verdict::Blunder,
                advised: self.odds.best().unwrap_or(at),
                reason: Some(Reason {
                    fault: Some(Fault::NoRoom),
                    text: format!("{error}."),
                    squares: Vec::new(),
                }),
            },
        };
        let mut judged: Vec<Judgement> = cells.iter().copied().map(verdict).collect();
        let mut left: Vec<Cell> =
            cells.iter().copied().filter(|&at| settled.check(at).is_ok()).collect();
        let mut advised = Vec::new();
        // The best of a volley goes first, so that the order in which it was called does not matter.
        while let Some(&any) = left.iter().min() {
            let now = &volley.appraisal;
            let at = now.best_of(left.iter().copied()).min().unwrap_or(any);
            left.retain(|&cell| cell != at);
            let on_offer =
                volley.uncalled().filter(|cell| !left.contains(cell) && !advised.contains(cell));
            let best = now.best_of(on_offer).next().unwrap_or(at);
            let is_wasted = appraisal.odds(at) == 0.0 && best != at;
            let shots_lost = if is_wasted { 1.0 } else { f64::from(now.loss(at, best)) };
            let verdict = Verdict::of(shots_lost);
            let reason = (verdict != Verdict::Best)
                .then(|| reason::for_shot(&facts, at, best, &volley.called));
            advised.extend(reason.is_some().then_some(best));
            let judgement = Judgement {
                shots_lost,
                verdict,
                advised: if reason.is_some() { best } else { at },
                reason,
            };
            cells
                .iter()
                .position(|&cell| cell == at)
                .into_iter()
                .for_each(|index| judged[index] = judgement.clone());
            if !left.is_empty() {
                volley.call(at);
            }
        }
        judged
    }
}
