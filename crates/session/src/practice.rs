//! Trying a position of a reviewed game again.

use battleship_ai::{Assessment, Coach, Verdict};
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
        let judge = |at: Cell| coach.judge(&[&[at], &self.others[..]].concat());
        let lost = |volley: &[Assessment]| volley.iter().map(|it| it.shots_lost).sum::<f64>();
        let mut tried = judge(at);
        // In a volley a try may move a loss to another shot, or take one over. So it is judged by what
        // the whole volley loses with it, beyond what it would with the square that was advised.
        let shots_lost = if at == self.played || self.others.is_empty() {
            tried[0].shots_lost
        } else {
            (lost(&tried) - lost(&judge(judge(self.played)[0].advised))).clamp(0.0, 1.0)
        };
        let (verdict, is_good) = (Verdict::of(shots_lost), !Verdict::of(shots_lost).is_fault());
        let said = format!("{at}: {}", words::verdict(verdict, shots_lost));
        let text = match tried.remove(0).reason.and_then(|reason| reason.fault) {
            _ if is_good => format!("{said}. Well found."),
            Some(fault) => format!("{said}. That is {fault}. Try again."),
            None => format!("{said}, as it spoils another shot of the volley. Try again."),
        };
        Ok(Attempt { is_good, text })
    }
}

#[cfg(test)]
mod tests {
    use battleship_ai::{Prior, Strategy, review};
    use battleship_core::{Game, Layout, Rules, Side};

    use super::*;

    #[test]
    fn the_square_that_a_salvo_review_advises_is_taken_and_the_one_played_is_not() {
        let rules = Rules::named("salvo").unwrap();
        let mut game = Game::new(rules.clone());
        for (side, seed) in Side::BOTH.into_iter().zip(1..) {
            game.place(side, Layout::random(&rules, seed).unwrap()).unwrap();
        }
        while let Some(turn) = game.view().turn() {
            let bot = if turn.side == Side::One { Strategy::Hunter } else { Strategy::Random };
            let volley = bot.choose(game.view().target(turn.side), turn.shots, 1, Prior::Uniform);
            game.fire(turn.side, &volley).unwrap();
        }
        let mut faults = review(game.view(), |_, _| ()).unwrap().shots;
        faults.retain(|shot| shot.verdict.is_fault());
        assert!(faults.len() > 30, "{}", faults.len());
        for shot in faults {
            let exercise = Exercise::at(game.view(), shot.number).unwrap();
            assert_eq!(
                exercise.attempt(shot.advised).unwrap().text,
                format!("{}: best. Well found.", shot.advised)
            );
            assert!(!exercise.attempt(shot.at).unwrap().is_good);
        }
    }
}
