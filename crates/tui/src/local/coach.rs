//! The odds for a player's next shot, worked out in the background.

use battleship_core::Target;
use battleship_session::advice::Advice;

use crate::task::{Patience, Task};

pub(super) struct Coach {
    work: Task<(Target, Advice)>,
    latest: Option<(Target, Advice)>,
}

impl Coach {
    pub(super) fn new() -> Coach {
        Coach { work: Task::idle(), latest: None }
    }

    pub(super) fn advice(&self, target: &Target) -> Option<&Advice> {
        self.latest.as_ref().filter(|(solved, _)| solved == target).map(|(_, advice)| advice)
    }

    /// Solves one position at a time, so that quick play cannot pile up work.
    pub(super) fn consult(&mut self, target: &Target, patience: Patience) {
        while self.advice(target).is_none() {
            if !self.work.is_pending() {
                let target = target.clone();
                self.work = Task::spawn(move || (target.clone(), Advice::on(&target)));
            }
            let Some(done) = self.work.collect(patience) else { return };
            self.latest = Some(done);
        }
    }
}
