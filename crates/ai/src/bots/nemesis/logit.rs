//! Where an opponent puts ships: conditional logit models, combined by Bayesian model averaging.
//!
//! Each ship is taken as one choice among the places that the other ships left for it:
//!
//! ```text
//! P(place) ∝ base(place) * exp(weights · features(place))
//! ```
//!
//! The base is the bot's prior, or the [equilibrium](super::equilibrium).
//! After each game, a model takes one online Newton step on its ridge-penalised log-likelihood. The
//! models differ in that penalty and in how fast they forget. Each one's posterior is multiplied by
//! the likelihood that it gave the fleet, and then a fixed share is spread evenly over them all.
//! Two models never learn. So no place is ever ruled out, and against one who cannot be predicted, or who
//! teaches a habit and breaks it, the average comes back to the equilibrium. The constants were chosen by hand.

use battleship_core::Rules;

use super::equilibrium::Mix;
use super::features::{CORNER, FEATURES, Features, SIDE};
use super::fleet::{self, ByPlace, Contact, Fleet, Place, Surroundings};
use crate::Prior;
use crate::position::Grid;

type Vector = [f64; FEATURES];

/// The base, ridge penalty, decay and prior probability of each model: two that never learn, two slow
/// learners, a fast one, and a fast one that soon forgets.
const MODELS: [(Base, f64, f64, f64); 6] = [
    (Base::Prior, f64::INFINITY, 0.0, 0.5),
    (Base::Equilibrium, f64::INFINITY, 0.0, 0.2),
    (Base::Prior, 40.0, 0.998, 0.05),
    (Base::Equilibrium, 40.0, 0.998, 0.05),
    (Base::Prior, 3.0, 0.99, 0.1),
    (Base::Equilibrium, 2.0, 0.85, 0.1),
];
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

impl PlacementBias {
    fn factor(&self, place: Place, contact: Contact) -> f64 {
        self.places[place]
            * match contact {
                Contact::Side => self.side,
                Contact::Corner => self.corner,
                Contact::Clear | Contact::Overlap => 1.0,
            }
    }
}

/// What a model expects before it has learned anything.
#[derive(Clone, Copy, Debug)]
enum Base {
    Prior,
    Equilibrium,
}

#[derive(Clone, Debug)]
pub(super) struct Ensemble {
    prior: Prior,
    /// By [`Base`].
    bases: [PlacementBias; 2],
    models: Vec<LogitModel>,
}

#[derive(Clone, Debug)]
struct LogitModel {
    base: Base,
    /// The L2 penalty: how much evidence it takes to move a weight from 0.
    ridge: f64,
    /// What a game counts for, against the one after it.
    decay: f64,
    weights: Vector,
    /// The Hessian of the negative log-likelihood, as a decayed sum over past games.
    hessian: Box<[Vector; FEATURES]>,
    posterior: f64,
}

/// Where one ship could have lain, as features and a log-weight under each [`Base`], and where it did.
struct Choice {
    offered: Vec<(Features, [f64; 2])>,
    taken: usize,
}

impl Ensemble {
    pub(super) fn new(rules: &Rules, prior: Prior) -> Ensemble {
        let model = |(base, ridge, decay, posterior)| LogitModel {
            base,
            ridge,
            decay,
            weights: [0.0; FEATURES],
            hessian: Box::new([[0.0; FEATURES]; FEATURES]),
            posterior,
        };
        let none =
            PlacementBias { places: ByPlace::from_fn(rules, |_| 1.0), side: 1.0, corner: 1.0 };
        let bases = [none, Mix::EQUILIBRIUM.bias(rules, prior)];
        Ensemble { prior, bases, models: MODELS.map(model).into() }
    }

    pub(super) fn learn(&mut self, rules: &Rules, features: &ByPlace<Features>, fleet: &Fleet) {
        let grid = Grid::under(rules);
        let choice = |(index, ship): (usize, &Place)| {
            let spots = Surroundings::without(grid, fleet, index).legal_spots(rules, ship.length);
            let offer = |&(spot, contact)| {
                let place = Place { spot, ..*ship };
                let log_weight = |base: &PlacementBias| {
                    libm::log(place.weight(grid, self.prior) * base.factor(place, contact))
                };
                (features[place].with(contact), self.bases.each_ref().map(log_weight))
            };
            let taken = spots.iter().position(|&(spot, _)| spot == ship.spot)?;
            Some(Choice { offered: spots.iter().map(offer).collect(), taken })
        };
        let choices: Vec<Choice> = fleet.iter().enumerate().filter_map(choice).collect();
        let score = |model: &mut LogitModel| libm::log(model.posterior) + model.learn(&choices);
        let scores: Vec<f64> = self.models.iter_mut().map(score).collect();
        for (model, posterior) in self.models.iter_mut().zip(softmax(scores)) {
            model.posterior = (1.0 - SWITCH_RATE) * posterior + SWITCH_RATE / MODELS.len() as f64;
        }
    }

    /// The models' predictions, averaged by their posteriors.
    pub(super) fn bias(&self, rules: &Rules, features: &ByPlace<Features>) -> PlacementBias {
        let places = ByPlace::from_fn(rules, |_| FLOOR);
        let mut bias = PlacementBias { places, side: 0.0, corner: 0.0 };
        for LogitModel { base, weights, posterior, .. } in &self.models {
            let base = &self.bases[*base as usize];
            for length in fleet::lengths(rules) {
                let all: Vec<Place> = fleet::places(Grid::under(rules), length).collect();
                let score =
                    |&at: &Place| dot(weights, &features[at].0) + libm::log(base.places[at]);
                for (&place, chance) in all.iter().zip(softmax(all.iter().map(score).collect())) {
                    bias.places[place] += posterior * chance * all.len() as f64;
                }
            }
            // A contact is a feature of value 2: see `Features::with`.
            let factor = |feature: usize| libm::exp(2.0 * weights[feature].clamp(-4.0, 2.0));
            bias.side += posterior * base.side * factor(SIDE);
            bias.corner += posterior * base.corner * factor(CORNER);
        }
        bias
    }
}

impl LogitModel {
    /// Takes one step of Newton's method, and returns the log-likelihood of `choices` before it.
    fn learn(&mut self, choices: &[Choice]) -> f64 {
        self.hessian.as_flattened_mut().iter_mut().for_each(|old| *old *= self.decay);
        let mut gradient = self.weights.map(|weight| -(1.0 - self.decay) * self.ridge * weight);
        let mut log_likelihood = 0.0;
        for Choice { offered, taken } in choices {
            let score = |(features, bases): &(Features, [f64; 2])| {
                dot(&self.weights, &features.0) + bases[self.base as usize]
            };
            let chances = softmax(offered.iter().map(score).collect());
            log_likelihood += libm::log(chances[*taken] + FLOOR / offered.len() as f64);
            if self.ridge.is_infinite() {
                continue;
            }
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
        if self.ridge.is_finite() {
            let step = solve(&self.hessian, self.ridge, &gradient);
            // A trust region: the Hessian holds only nearby, so the step is cut to length 1.
            add(&mut self.weights, (1.0 / dot(&step, &step).sqrt()).min(1.0), &step);
        }
        log_likelihood
    }
}

/// Solves `(matrix + ridge * I) step = gradient`, by the Gauss-Seidel method.
pub(super) fn solve<const N: usize>(
    matrix: &[[f64; N]; N],
    ridge: f64,
    gradient: &[f64; N],
) -> [f64; N] {
    let mut step = [0.0; N];
    for _ in 0..50 {
        for (index, row) in matrix.iter().enumerate() {
            let left = gradient[index] - dot(row, &step) - ridge * step[index];
            step[index] += left / (row[index] + ridge);
        }
    }
    step
}

/// Probabilities in proportion to the exponential of each score.
pub(super) fn softmax(mut scores: Vec<f64>) -> Vec<f64> {
    let highest = scores.iter().copied().fold(f64::MIN, f64::max);
    scores.iter_mut().for_each(|score| *score = libm::exp(*score - highest));
    let total: f64 = scores.iter().sum();
    scores.iter_mut().for_each(|score| *score /= total);
    scores
}

pub(super) fn dot<const N: usize>(a: &[f64; N], b: &[f64; N]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

pub(super) fn add<const N: usize>(sum: &mut [f64; N], times: f64, vector: &[f64; N]) {
    sum.iter_mut().zip(vector).for_each(|(sum, value)| *sum += times * value);
}
