//! How much of one case an output has lost, and to which of its faults.

use std::collections::BTreeSet;

use super::judgement::{Judgement, Leniency, Strictness};
use crate::{Finding, Habit};

/// A fault that shows only once is still a bug, and costs this much of its aspect.
const LEAST_LOST: f64 = 1.0 / 3.0;
/// The share of a case with bad input that goes to handling it. The rest goes to the game.
const ERRORS: f64 = 0.8;

/// A sort of fact that an output gives.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Aspect {
    Boards,
    Sunk,
    Result,
    Turns,
    Rounds,
    Moves,
    /// The ships that the final boards show.
    Reveal,
    ShipsLeft,
    Errors,
}

/// One of a scorecard's findings.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Blame(usize);

pub(super) struct Scorecard {
    strictness: Strictness,
    forgiven: BTreeSet<Leniency>,
    findings: Vec<Finding>,
    /// The finding that explains each aspect that is wrong.
    explained: Vec<(Aspect, Blame)>,
    /// Shares of an aspect.
    losses: Vec<(Blame, Aspect, f64)>,
    /// What took the program away from the expected game. All that goes wrong later follows from it.
    pub(super) divergence: Option<Blame>,
}

impl Scorecard {
    pub(super) fn new(strictness: Strictness) -> Scorecard {
        let (findings, explained, losses) = (Vec::new(), Vec::new(), Vec::new());
        Scorecard {
            strictness,
            forgiven: BTreeSet::new(),
            findings,
            explained,
            losses,
            divergence: None,
        }
    }

    /// Call it on finding the difference.
    pub(super) fn forgives(&mut self, leniency: Leniency) -> bool {
        let is_free = leniency.is_unconditional() || self.strictness == Strictness::Lenient;
        self.forgiven.extend(is_free.then_some(leniency));
        is_free
    }

    /// Records `finding`, unless one like it is recorded.
    pub(super) fn add(&mut self, finding: Finding) -> Blame {
        Blame(self.findings.iter().position(|old| old.is_like(&finding)).unwrap_or_else(|| {
            self.findings.push(finding);
            self.findings.len() - 1
        }))
    }

    pub(super) fn habit(&mut self, habit: Habit, explain: impl FnOnce() -> Finding) {
        if !self.findings.iter().any(|finding| finding.habit.as_ref() == Some(&habit)) {
            self.findings.push(explain().habit(habit));
        }
    }

    pub(super) fn lose(&mut self, blame: Blame, aspect: Aspect, share: f64) {
        self.losses.push((blame, aspect, share));
    }

    /// The finding that has explained `aspect` so far.
    pub(super) fn explanation(&self, aspect: Aspect) -> Option<Blame> {
        self.explained.iter().find(|it| it.0 == aspect).map(|it| it.1)
    }

    /// Takes off a `share` of `aspect`. Only the first time is explained.
    pub(super) fn wrong(&mut self, aspect: Aspect, share: f64, explain: impl FnOnce() -> Finding) {
        if let Some(blame) = self.explanation(aspect) {
            self.lose(blame, aspect, share * (1.0 - LEAST_LOST));
        } else if let Some(cause) = self.divergence {
            self.lose(cause, aspect, share);
        } else {
            let blame = self.add(explain());
            self.explained.push((aspect, blame));
            self.lose(blame, aspect, LEAST_LOST + share * (1.0 - LEAST_LOST));
        }
    }

    /// What is to blame for a fault that the game does not recover from: an earlier one, or this.
    pub(super) fn go_astray(&mut self, explain: impl FnOnce() -> Finding) -> Blame {
        let blame = self.divergence.unwrap_or_else(|| self.add(explain()));
        *self.divergence.insert(blame)
    }

    /// `game` has each aspect's share of a game, and is empty where no game is judged.
    pub(super) fn finish(mut self, game: &[(Aspect, f64)], has_errors: bool) -> Judgement {
        let errors = if game.is_empty() { 1.0 } else { ERRORS * f64::from(has_errors) };
        let game = game.iter().map(|&(aspect, weight)| (aspect, weight * (1.0 - errors)));
        for (aspect, weight) in game.chain([(Aspect::Errors, errors)]) {
            let losses = self.losses.iter().filter(|loss| loss.1 == aspect);
            let whole = losses.clone().map(|loss| loss.2).sum::<f64>().max(1.0);
            losses.for_each(|&(blame, _, share)| {
                self.findings[blame.0].lost += weight * share / whole
            });
        }
        Judgement {
            findings: self.findings,
            forgiven: self.forgiven,
            has_diverged: self.divergence.is_some(),
        }
    }
}
