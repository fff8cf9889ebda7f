//! Where an opponent puts ships: conditional logit models, combined by Bayesian model averaging.
//!
//! Each ship is taken as one choice among the places that the other ships left for it:
//!
//! ```text
//! P(place) ∝ prior(place) * exp(weights · features(place))
//! ```
//!
//! After each game, a model takes one online Newton step on its ridge-penalised log-likelihood. The
//! models differ in that penalty and in how fast they forget. Each one's posterior is multiplied by
//! the likelihood that it gave the fleet, and then a fixed share is spread evenly over them all.
//! One model never learns, so no place is ever ruled out. The constants were chosen by hand.

use battleship_core::Rules;

use super::features::{CORNER, FEATURES, Features, SIDE};
use super::fleet::{self, ByPlace, Fleet, Place, Surroundings};
use crate::Prior;
use crate::position::Grid;

type Vector = [f64; FEATURES];

/// The ridge penalty, decay and prior probability of each model: one that never learns, a slow
/// learner, a fast one, and a fast one that soon forgets.
const MODELS: [(f64, f64, f64); 4] =
    [(1e12, 0.0, 0.7), (40.0, 0.998, 0.1), (3.0, 0.99, 0.1), (2.0, 0.85, 0.1)];
/// The fixed share: the chance in each game that the opponent changes tendencies. It lets a model with
/// a low posterior come back.
const SWITCH_RATE: f64 = 0.004;
/// The least that a place is given, where 1 is the average.
const FLOOR: f64 = 0.02;

/// How the bot expects a fleet to differ from its prior.
#[derive(Clone, Debug)]
pub(super) struct PlacementBias {
    /// The factor on each place, about 1 on average.
    pub(super) places: ByPlace<f64>,
    /// What a place is multiplied by if it touches another ship along a side, or at a corner.
    pub(super) side: f64,
    pub(super) corner: f64,
}

#[derive(Clone, Debug)]
pub(super) struct Ensemble(Vec<LogitModel>);

#[derive(Clone, Debug)]
struct LogitModel {
    /// The L2 penalty: how much evidence it takes to move a weight from 0.
    ridge: f64,
    /// What a game counts for, against the one after it.
    decay: f64,
    weights: Vector,
    /// The Hessian of the negative log-likelihood, as a decayed sum over past games.
    hessian: Box<[Vector; FEATURES]>,
    posterior: f64,
}

/// Where one ship could have lain, as features and a weight under the prior, and where it did.
struct Choice {
    offered: Vec<(Features, f64)>,
    taken: usize,
}

impl Ensemble {
    pub(super) fn new() -> Ensemble {
        let model = |(ridge, decay, posterior): (f64, f64, f64)| LogitModel {
            ridge,
            decay,
            weights: [0.0; FEATURES],
            hessian: Box::new([[0.0; FEATURES]; FEATURES]),
            posterior,
        };
        Ensemble(MODELS.map(model).into())
    }

    pub(super) fn learn(
        &mut self,
        rules: &Rules,
        prior: Prior,
        features: &ByPlace<Features>,
        fleet: &Fleet,
    ) {
        let grid = Grid::under(rules);
        let choice = |(index, ship): (usize, &Place)| {
            let spots = Surroundings::without(grid, fleet, index).legal_spots(rules, ship.length);
            let offer = |&(spot, contact)| {
                let place = Place { spot, ..*ship };
                let weight = place.cells(grid).map(|cell| prior.weight(grid.ring(cell))).product();
                (features[place].with(contact), weight)
            };
            let taken = spots.iter().position(|&(spot, _)| spot == ship.spot)?;
            Some(Choice { offered: spots.iter().map(offer).collect(), taken })
        };
        let choices: Vec<Choice> = fleet.iter().enumerate().filter_map(choice).collect();
        let scores: Vec<f64> = self
            .0
            .iter_mut()
            .map(|model| libm::log(model.posterior) + model.learn(&choices))
            .collect();
        let count = self.0.len() as f64;
        for (model, posterior) in self.0.iter_mut().zip(softmax(scores)) {
            model.posterior = (1.0 - SWITCH_RATE) * posterior + SWITCH_RATE / count;
        }
    }

    /// The models' predictions, averaged by their posteriors.
    pub(super) fn bias(&self, rules: &Rules, features: &ByPlace<Features>) -> PlacementBias {
        let mut places = ByPlace::from_fn(rules, |_| FLOOR);
        for length in fleet::lengths(rules) {
            let all: Vec<Place> = fleet::places(Grid::under(rules), length).collect();
            for model in &self.0 {
                let scores = all.iter().map(|&place| dot(&model.weights, &features[place].0));
                for (&place, chance) in all.iter().zip(softmax(scores.collect())) {
                    places[place] += model.posterior * chance * all.len() as f64;
                }
            }
        }
        let factor = |feature: usize| {
            self.0
                .iter()
                .map(|model| {
                    // A contact is a feature of value 2: see `Features::with`.
                    model.posterior * libm::exp(2.0 * model.weights[feature].clamp(-4.0, 2.0))
                })
                .sum()
        };
        PlacementBias { places, side: factor(SIDE), corner: factor(CORNER) }
    }
}

impl LogitModel {
    /// Takes one step of Newton's method, and returns the log-likelihood of `choices` before it.
    fn learn(&mut self, choices: &[Choice]) -> f64 {
        self.hessian.as_flattened_mut().iter_mut().for_each(|old| *old *= self.decay);
        let mut gradient = self.weights.map(|weight| -(1.0 - self.decay) * self.ridge * weight);
        let mut log_likelihood = 0.0;
        for Choice { offered, taken } in choices {
            let score = |(features, weight): &(Features, f64)| {
                dot(&self.weights, &features.0) + libm::log(*weight)
            };
            let chances = softmax(offered.iter().map(score).collect());
            log_likelihood += libm::log(chances[*taken] + FLOOR / offered.len() as f64);
            let mut expected = [0.0; FEATURES];
            for ((features, _), &chance) in offered.iter().zip(&chances) {
                add(&mut expected, chance, &features.0);
                for (row, feature) in self.hessian.iter_mut().zip(features.0) {
                    add(row, chance * feature, &features.0);
                }
            }
            for (row, mean) in self.hessian.iter_mut().zip(expected) {
                add(row, -mean, &expected);
            }
            add(&mut gradient, 1.0, &offered[*taken].0.0);
            add(&mut gradient, -1.0, &expected);
        }
        let step = self.solve(&gradient);
        // A trust region: the Hessian holds only nearby, so the step is cut to length 1.
        add(&mut self.weights, (1.0 / dot(&step, &step).sqrt()).min(1.0), &step);
        log_likelihood
    }

    /// Solves `(hessian + ridge * I) step = gradient`, by the Gauss-Seidel method.
    fn solve(&self, gradient: &Vector) -> Vector {
        let mut step = [0.0; FEATURES];
        for _ in 0..50 {
            for (feature, row) in self.hessian.iter().enumerate() {
                let left = gradient[feature] - dot(row, &step) - self.ridge * step[feature];
                step[feature] += left / (row[feature] + self.ridge);
            }
        }
        step
    }
}

/// Probabilities in proportion to the exponential of each score.
pub(super) fn softmax(mut scores: Vec<f64>) -> Vec<f64> {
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
