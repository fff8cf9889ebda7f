//! What the clues are worth against one opponent.
//!
//! A theory gives each clue a weight, and a place is as likely as the exponential of the weighted
//! sum of its clues. It learns from where each ship lay, out of all the places that the other ships
//! left for it. Theories differ in how bold and how forgetful they are, and each is trusted as far
//! as it has lately predicted well. One never learns, so no place is ever ruled out.

use battleship_core::Rules;

use super::clues::{CLUES, CORNER, Clues, SIDE};
use super::fleet::{self, ByPlace, Fleet, Place, Surroundings};
use crate::Prior;
use crate::position::Grid;

type Vector = [f64; CLUES];

/// The caution, decay and first trust of each: the sceptic, the slow, the bold and the fickle.
const THEORIES: [(f64, f64, f64); 4] =
    [(1e12, 0.0, 0.7), (40.0, 0.998, 0.1), (3.0, 0.99, 0.1), (2.0, 0.85, 0.1)];
/// The chance in each game that the opponent changes habits, which lets a distrusted theory return.
const CHANGE: f64 = 0.004;
/// The least that a place is given, where 1 is the average.
const FLOOR: f64 = 0.02;

/// How the bot expects a fleet to differ from its prior.
#[derive(Clone, Debug)]
pub(super) struct Leaning {
    /// About 1 on average.
    pub(super) places: ByPlace<f64>,
    /// What a place is multiplied by if it touches another ship along a side, or at a corner.
    pub(super) side: f64,
    pub(super) corner: f64,
}

#[derive(Clone, Debug)]
pub(super) struct Theories(Vec<Theory>);

#[derive(Clone, Debug)]
struct Theory {
    /// How much evidence it takes to move a weight from 0.
    caution: f64,
    /// What a game counts for, against the one after it.
    decay: f64,
    weights: Vector,
    /// How firmly past games hold the weights: the curvature of their log-likelihood.
    firmness: Box<[Vector; CLUES]>,
    trust: f64,
}

/// Where one ship could have lain, as clues and a weight under the prior, and where it did.
struct Choice {
    offered: Vec<(Clues, f64)>,
    taken: usize,
}

impl Theories {
    pub(super) fn new() -> Theories {
        let theory = |(caution, decay, trust): (f64, f64, f64)| Theory {
            caution,
            decay,
            weights: [0.0; CLUES],
            firmness: Box::new([[0.0; CLUES]; CLUES]),
            trust,
        };
        Theories(THEORIES.map(theory).into())
    }

    pub(super) fn learn(
        &mut self,
        rules: &Rules,
        prior: Prior,
        clues: &ByPlace<Clues>,
        fleet: &Fleet,
    ) {
        let grid = Grid::under(rules);
        let choice = |(index, ship): (usize, &Place)| {
            let legal_spots =
                Surroundings::without(grid, fleet, index).legal_spots(rules, ship.length);
            let offer = |&(spot, contact)| {
                let place = Place { spot, ..*ship };
                let weight = place.cells(grid).map(|cell| prior.weight(grid.ring(cell))).product();
                (clues[place].with(contact), weight)
            };
            let taken = legal_spots.iter().position(|&(spot, _)| spot == ship.spot)?;
            Some(Choice { offered: legal_spots.iter().map(offer).collect(), taken })
        };
        let choices: Vec<Choice> = fleet.iter().enumerate().filter_map(choice).collect();
        let scores: Vec<f64> = self
            .0
            .iter_mut()
            .map(|theory| libm::log(theory.trust) + theory.learn(&choices))
            .collect();
        let count = self.0.len() as f64;
        for (theory, trust) in self.0.iter_mut().zip(chances(scores)) {
            theory.trust = (1.0 - CHANGE) * trust + CHANGE / count;
        }
    }

    pub(super) fn leaning(&self, rules: &Rules, clues: &ByPlace<Clues>) -> Leaning {
        let mut places = ByPlace::from_fn(rules, |_| FLOOR);
        for length in fleet::lengths(rules) {
            let all: Vec<Place> = fleet::places(Grid::under(rules), length).collect();
            for theory in &self.0 {
                let scores = all.iter().map(|&place| dot(&theory.weights, &clues[place].0));
                for (&place, chance) in all.iter().zip(chances(scores.collect())) {
                    places[place] += theory.trust * chance * all.len() as f64;
                }
            }
        }
        let factor = |clue: usize| {
            self.0
                .iter()
                .map(|theory| theory.trust * libm::exp(2.0 * theory.weights[clue].clamp(-4.0, 2.0)))
                .sum()
        };
        Leaning { places, side: factor(SIDE), corner: factor(CORNER) }
    }
}

impl Theory {
    /// Takes one step of Newton's method, and returns the log of the chance that it gave `choices`.
    fn learn(&mut self, choices: &[Choice]) -> f64 {
        self.firmness.as_flattened_mut().iter_mut().for_each(|old| *old *= self.decay);
        let mut pull = self.weights.map(|weight| -(1.0 - self.decay) * self.caution * weight);
        let mut likelihood = 0.0;
        for Choice { offered, taken } in choices {
            let score =
                |(clues, weight): &(Clues, f64)| dot(&self.weights, &clues.0) + libm::log(*weight);
            let chances = chances(offered.iter().map(score).collect());
            likelihood += libm::log(chances[*taken] + FLOOR / offered.len() as f64);
            let mut expected = [0.0; CLUES];
            for ((clues, _), &chance) in offered.iter().zip(&chances) {
                add(&mut expected, chance, &clues.0);
                for (row, clue) in self.firmness.iter_mut().zip(clues.0) {
                    add(row, chance * clue, &clues.0);
                }
            }
            for (row, mean) in self.firmness.iter_mut().zip(expected) {
                add(row, -mean, &expected);
            }
            add(&mut pull, 1.0, &offered[*taken].0.0);
            add(&mut pull, -1.0, &expected);
        }
        let step = self.solve(&pull);
        // The curvature holds only nearby, so one surprise may not carry it far.
        add(&mut self.weights, (1.0 / dot(&step, &step).sqrt()).min(1.0), &step);
        likelihood
    }

    /// The step that `pull` makes against firmness and caution, by the Gauss-Seidel method.
    fn solve(&self, pull: &Vector) -> Vector {
        let mut step = [0.0; CLUES];
        for _ in 0..50 {
            for (clue, row) in self.firmness.iter().enumerate() {
                let left = pull[clue] - dot(row, &step) - self.caution * step[clue];
                step[clue] += left / (row[clue] + self.caution);
            }
        }
        step
    }
}

/// Shares of 1, in proportion to the exponential of each score.
pub(super) fn chances(mut scores: Vec<f64>) -> Vec<f64> {
    let highest = scores.iter().copied().fold(f64::MIN, f64::max);
    scores.iter_mut().for_each(|score| *score = libm::exp(*score - highest));
    let total: f64 = scores.iter().sum();
    scores.iter_mut().for_each(|score| *score /= total);
    scores
}

fn dot(a: &Vector, b: &Vector) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn add(sum: &mut Vector, times: f64, vector: &Vector) {
    sum.iter_mut().zip(vector).for_each(|(sum, value)| *sum += times * value);
}
