//! Trying a position of a reviewed game again.

use battleship_ai::{Assessment, Coach};
use battleship_core::{Cell, Target, View};

use crate::words;

/// The position before one shot, without its odds.
pub struct Exercise {
    pub before: Target,
    /// The shot that was played, and the rest of its volley, which stands.
    pub played: Cell,
    pub others: Vec<Cell>,
}

/// What is said of another try.
pub struct Attempt {
    pub is_good: bool,
    /// It names the kind of fault, and keeps the best square to itself.
    pub text: String,
}

impl Exercise {
    /// `number` counts both players' shots, from 1, as a review does.
    pub fn at(view: &View, number: usize) -> Option<Exercise> {
        let events = view.events();
        let mut shots = events
            .iter()
            .enumerate()
            .flat_map(|(index, it)| it.shots.iter().map(move |shot| (index, shot.at)));
        let (index, played) = shots.nth(number.checked_sub(1)?)?;
        let by = events[index].by;
        let earlier =
            events[..index].iter().filter(|event| event.by == by).map(|event| event.shots.len());
        let others = events[index].shots.iter().map(|shot| shot.at).filter(|&at| at != played);
        Some(Exercise {
            before: view.target(by).rewound(earlier.sum()),
            played,
            others: others.collect(),
        })
    }

    pub fn attempt(&self, at: Cell) -> Result<Attempt, String> {
        self.before.check(at).map_err(|error| error.to_string())?;
        if self.others.contains(&at) {
            return Err(format!("{at} is in the volley already"));
        }
        let coach = Coach::new(&self.before).map_err(|error| error.to_string())?;
        let volley = |at: Cell| coach.judge(&[&[at], &self.others[..]].concat());
        let lost = |volley: &[Assessment]| volley.iter().map(|it| it.shots_lost).sum::<f64>();
        let mut tried = volley(at);
        // A try may move the loss to another shot of the volley, so the totals are compared.
        let is_no_gain = !self.others.is_empty() && lost(&tried) >= lost(&volley(self.played));
        let judged = tried.remove(0);
        if is_no_gain && !judged.verdict.is_fault() && at != self.played {
            let text = format!("{at}: the volley as a whole is no better. Try again.");
            return Ok(Attempt { is_good: false, text });
        }
        let (is_good, verdict) =
            (!judged.verdict.is_fault(), words::verdict(judged.verdict, judged.shots_lost));
        let text = match judged.reason.and_then(|reason| reason.fault).filter(|_| !is_good) {
            Some(fault) => format!("{at}: {verdict}. That is {fault}. Try again."),
            None => format!("{at}: {verdict}. Well found."),
        };
        Ok(Attempt { is_good, text })
    }
}
