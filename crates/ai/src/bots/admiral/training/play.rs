//! Self-play. No fleet is ever placed: each outcome is drawn from the exact odds, so a game can
//! branch into several futures and share the cost of its slow first moves.

use battleship_core::{Cell, Outcome, Shot, Target};
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::super::features::{Features, Survey};
use super::super::network::{Network, score};
use crate::{Odds, Solver};

/// A shot that looks this many misses worse than the best is tried less than half as often.
const TEMPERATURE: f32 = 0.03;
/// Futures played after the first sinking, and after the second.
const BRANCHES: usize = 2;

/// One shot, and what came of it.
pub(super) struct Decision {
    /// The cells that it might have been, each with its chance of being tried.
    pub(super) options: Vec<(Features, f32)>,
    /// The option that was tried, and the one that was liked best, each with its chance of each outcome.
    pub(super) taken: (usize, [f32; 3]),
    pub(super) usual: (usize, [f32; 3]),
    /// 0 for a miss, 1 for a hit and 2 for a sinking.
    pub(super) outcome: usize,
    /// The futures that were played after it.
    pub(super) futures: usize,
}

pub(super) struct Player<'a> {
    pub(super) policy: &'a Network,
    pub(super) rng: ChaCha8Rng,
    /// Each comes after all those of its futures.
    pub(super) decisions: Vec<Decision>,
}

impl Player<'_> {
    /// Plays on from `target`, whose fleet is afloat.
    pub(super) fn play(&mut self, mut target: Target) {
        let (position, tally) =
            Solver::new().analyse(&target, &|_, _| ()).expect("outcomes are drawn from the odds");
        let odds = Odds::new(&target, &position, &tally);
        let survey = Survey::new(&target, &position, &tally, &odds);
        let cells = survey.candidates();
        let options = self.options(&survey, &cells);
        let indexes: Vec<usize> = (0..cells.len()).collect();
        let taken = *indexes
            .choose_weighted(&mut self.rng, |&index| options[index].1)
            .expect("a ship is afloat");
        let usual = indexes
            .iter()
            .copied()
            .max_by(|&a, &b| options[a].1.total_cmp(&options[b].1))
            .unwrap_or(taken);
        let [taken, usual] = [taken, usual].map(|index| {
            let (hit, sunk) =
                (odds.at(cells[index]) as f32, survey.sinkings(cells[index]).iter().sum::<f32>());
            (index, [1.0 - hit, hit - sunk, sunk])
        });

        let shot = self.draw_outcome(&target, &survey, &odds, cells[taken.0]);
        target.record(shot).expect("outcomes are drawn from the odds");
        let sinkings: usize = target.rules().classes().map(|(class, _)| target.sunk(class)).sum();
        let (outcome, futures) = match shot.outcome {
            Outcome::Miss => (0, 1),
            Outcome::Hit => (1, 1),
            Outcome::Sunk(_) if target.is_fleet_sunk() => (2, 0),
            Outcome::Sunk(_) => (2, if sinkings <= 2 { BRANCHES } else { 1 }),
        };
        (0..futures).for_each(|_| self.play(target.clone()));
        self.decisions.push(Decision { options, taken, usual, outcome, futures });
    }

    fn options(&self, survey: &Survey, cells: &[Cell]) -> Vec<(Features, f32)> {
        let describe = |&cell: &Cell| survey.features(cell);
        let mut options: Vec<(Features, f32)> =
            cells.iter().map(describe).map(|f| (f, score(self.policy, &f))).collect();
        let highest = options.iter().map(|option| option.1).fold(f32::MIN, f32::max);
        // Flatter than a plain softmax in its tail, so that misjudged cells are still tried.
        let appeal = |score: f32| (1.0 + (highest - score) / (3.0 * TEMPERATURE)).powi(-3);
        let total: f32 = options.iter().map(|option| appeal(option.1)).sum();
        options.iter_mut().for_each(|option| option.1 = appeal(option.1) / total);
        options
    }

    fn draw_outcome(&mut self, target: &Target, survey: &Survey, odds: &Odds, at: Cell) -> Shot {
        let rules = target.rules();
        let mut outcomes = vec![(Outcome::Miss, 1.0 - odds.at(at)), (Outcome::Hit, odds.at(at))];
        for (length, chance) in (2..).zip(survey.sinkings(at)) {
            let afloat = rules
                .classes()
                .find(|(id, class)| class.length == length && target.sunk(*id) < class.count);
            outcomes.extend(afloat.map(|(id, _)| (Outcome::Sunk(id), f64::from(chance))));
            outcomes[1].1 -= f64::from(chance);
        }
        // Rounding must not give an impossible outcome a chance.
        let drawn =
            outcomes.choose_weighted(
                &mut self.rng,
                |&(_, chance)| if chance > 1e-5 { chance } else { 0.0 },
            );
        Shot { at, outcome: drawn.expect("the chances add up to 1").0 }
    }
}
