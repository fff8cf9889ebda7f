//! The odds and the hint for a player's next turn, worked out in the background.

use battleship_ai::Hint;
use battleship_core::Target;
use battleship_session::advice::Advice;

use crate::task::{Task, Waiting};

/// A position, and the size of the volley that is due.
pub(super) type Question<'a> = (&'a Target, usize);

pub(super) struct Findings {
    target: Target,
    shots: usize,
    pub(super) advice: Advice,
    pub(super) hint: Option<Hint>,
}

pub(super) struct Coach {
    work: Task<Findings>,
    latest: Option<Findings>,
}

impl Coach {
    pub(super) fn new() -> Coach {
        Coach { work: Task::idle(), latest: None }
    }

    pub(super) fn on(&self, target: &Target) -> Option<&Findings> {
        self.latest.as_ref().filter(|found| found.target == *target)
    }

    pub(super) fn hint(&self, (target, shots): Question<'_>) -> Option<&Hint> {
        self.on(target).filter(|found| found.shots == shots)?.hint.as_ref()
    }

    /// Solves one position at a time, so that quick play cannot pile up work.
    pub(super) fn consult(&mut self, (target, shots): Question<'_>, waiting: Waiting) {
        while self.on(target).is_none_or(|found| found.shots != shots) {
            if !self.work.is_pending() {
                let target = target.clone();
                self.work = Task::spawn(move || {
                    let advice = Advice::on(&target);
                    Findings { hint: advice.hint(shots), target, shots, advice }
                });
            }
            let Some(done) = self.work.collect(waiting) else { return };
            self.latest = Some(done);
        }
    }
}
