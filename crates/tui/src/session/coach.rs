//! The odds for a player's next shot, worked out in the background.

use std::cmp::Reverse;

use battleship_ai::{Odds, SolveError, solve};
use battleship_core::{Cell, Outcome, Target};

use crate::task::{Patience, Task};
use crate::words;

/// The odds, or a sentence on why there are none.
pub(crate) enum Advice {
    Odds(Odds),
    /// The answers typed for a real board contradict each other.
    Impossible(String),
    /// The solver gave up.
    Unknown(String),
}

impl Advice {
    pub(crate) fn odds(&self) -> Option<&Odds> {
        match self {
            Advice::Odds(odds) => Some(odds),
            Advice::Impossible(_) | Advice::Unknown(_) => None,
        }
    }
}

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
                self.work = Task::spawn(move || (target.clone(), advise(&target)));
            }
            let Some(done) = self.work.collect(patience) else { return };
            self.latest = Some(done);
        }
    }
}

fn advise(target: &Target) -> Advice {
    match solve(target) {
        Ok(odds) => Advice::Odds(odds),
        Err(SolveError::Impossible { index, .. }) => Advice::Impossible(explain(target, index)),
        Err(error) => Advice::Unknown(words::sentence(error)),
    }
}

/// Why the shot at `index` cannot have done what was said.
fn explain(target: &Target, index: usize) -> String {
    let shot = target.shots()[index];
    let at = shot.at;
    match shot.outcome {
        Outcome::Miss => {
            format!("{at} cannot be a miss: every fleet that fits the earlier answers covers it.")
        }
        Outcome::Hit if solve(&target.rewound(index)).is_ok_and(|odds| odds.at(at) > 0.0) => {
            format!("{at} cannot be a plain hit: any ship that could lie there would have sunk.")
        }
        Outcome::Hit => {
            format!(
                "{at} cannot be a hit: the earlier answers leave no way for a ship to lie there."
            )
        }
        Outcome::Sunk(id) => {
            let class = target.rules().class(id);
            let cause =
                if target.rewound(index + 1).wreck_places().last().is_some_and(Vec::is_empty) {
                    format!(
                        "that takes {} hits in a line through it, on no other wreck",
                        class.length
                    )
                } else {
                    "the other ships would not then fit the earlier answers".into()
                };
            format!("{at} cannot have sunk the {}: {cause}.", class.name)
        }
    }
}

/// The unshot cells from the best down, and equals in reading order.
pub(crate) fn ranked(target: &Target, odds: &Odds) -> Vec<Cell> {
    let mut cells: Vec<Cell> = target.unshot().collect();
    // Rounding in the count must not decide between equal cells.
    cells.sort_by_key(|&cell| Reverse((odds.at(cell) * 1e12).round() as u64));
    cells
}
