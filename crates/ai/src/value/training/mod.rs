//! Fits a model by self-play: temporal-difference learning, TD(λ), with a learned control variate.
//!
//! Three networks are fitted together, by gradient descent on the square of this error at each
//! turn. The terms that belong to a shot are summed over a volley.
//!
//! ```text
//! error = ((1 if it missed) - bad luck - loss) + after - value
//! after = next value + LAMBDA * next error        (the λ-return; 0 at the end of the game)
//! ```
//!
//! - `value` is the misses still to come with best play, from the *misses* network.
//! - `loss` is that of the shot taken against the best one, from the *worth* network. Chance
//!   decides between the best shot and another, as in a randomised trial, so the position cannot
//!   confound it.
//! - `bad luck` is the control variate, from the *luck* network. It has mean zero whatever that
//!   network says, so it takes away variance and adds no bias.
//!
//! The hyperparameters here and in the submodules were chosen by hand.

mod adam;
mod control_variate;
mod curriculum;
mod decision;
mod self_play;

use std::sync::Arc;

use battleship_core::derive_seed;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::features::{OF_CELL, OF_POSITION};
use super::model::Model;
use super::network::{HIDDEN, Layer, Network};
use crate::count::Cpu;
use adam::Optimizer;
pub use control_variate::ControlVariate;
pub use curriculum::drawn_rules;
use decision::{Choice, Decision, OUTCOMES};

const STEPS_A_ROUND: usize = 2500;
const GAMES_A_STEP: usize = 12;
/// The λ of TD(λ). Less gives less variance, and more bias from the errors of the value.
const LAMBDA: f32 = 0.92;
/// The luck network counts in this many misses.
const LUCK_UNIT: f32 = 4.0;

/// The state of a training run, which is the same on any number of threads.
pub struct Trainer {
    worth: Optimizer,
    misses: Optimizer,
    luck: Optimizer,
    games: Vec<Vec<Decision>>,
    rng: ChaCha8Rng,
    round: usize,
}

/// The sums of a network's hidden layer for one choice.
#[inline(always)]
fn sums(network: &Network, decision: &Decision, choice: &Choice) -> Layer {
    network.feed(network.feed([0.0; HIDDEN], 0, &decision.position), OF_POSITION, &choice.features)
}

/// The control variate: the sum over outcomes of `surprise * output`.
#[inline(always)]
fn bad_luck(network: &Network, sums: &Layer, decision: &Decision) -> f32 {
    let mut luck = 0.0;
    for (outcome, surprise) in decision.surprises.iter().enumerate().filter(|(_, it)| **it != 0.0) {
        luck += surprise * network.output(sums, outcome);
    }
    luck * LUCK_UNIT * decision.unit
}

/// What the networks make of one shot.
struct Forward {
    luck_sums: Layer,
    /// If another shot was on offer: the worth network's sums for the best and for it, and the slope
    /// of its loss.
    comparison: Option<([Layer; 2], f32)>,
    /// Its part of the error.
    error: f32,
}

impl Default for Trainer {
    /// One whose networks output zero, so that it starts from the heuristic.
    fn default() -> Trainer {
        let mut rng = ChaCha8Rng::seed_from_u64(0);
        Trainer {
            worth: Optimizer::new(OF_POSITION + OF_CELL, 1, &mut rng),
            misses: Optimizer::new(OF_POSITION, 1, &mut rng),
            luck: Optimizer::new(OF_POSITION + OF_CELL, OUTCOMES, &mut rng),
            games: Vec::new(),
            rng,
            round: 0,
        }
    }
}

impl Trainer {
    /// Plays more games, and meanwhile trains on all the earlier ones (experience replay). Returns the
    /// RMS error.
    pub fn round(&mut self) -> f32 {
        let (worth, misses) = (self.worth.averaged.clone(), self.misses.averaged.clone());
        let model = Arc::new(Model { worth, misses });
        let seed = derive_seed(0, "training", self.round as u64);
        let play = || {
            let rules = curriculum::round(&mut ChaCha8Rng::seed_from_u64(seed));
            let game = |(game, rules)| {
                let mut rng = ChaCha8Rng::seed_from_u64(derive_seed(seed, "game", game as u64));
                self_play::play(rules, &model, &mut rng)
            };
            rules.par_iter().with_max_len(4).enumerate().flat_map_iter(game).collect::<Vec<_>>()
        };
        let (error, games) = rayon::join(|| self.fit(), play);
        self.games.extend(games);
        self.round += 1;
        error
    }

    fn fit(&mut self) -> f32 {
        let (games, rate) =
            (std::mem::take(&mut self.games), 1.0 / (1.0 + self.round as f32 / 15.0));
        let (mut squares, mut shots) = (0.0, 0);
        Cpu::best().run(
            #[inline(always)]
            || {
                for _ in (0..STEPS_A_ROUND).filter(|_| !games.is_empty()) {
                    for _ in 0..GAMES_A_STEP {
                        // Later games count for more, since they were played better.
                        let [one, other] = [(); 2].map(|()| self.rng.random_range(0..games.len()));
                        let game = &games[one.max(other)];
                        squares += self.accumulate_gradients(game);
                        shots += game.len();
                    }
                    self.misses.step(4e-3 * rate, 0.01);
                    self.luck.step(3e-3 * rate, 0.03);
                    // Until luck is understood, it would be taken for skill.
                    self.worth.step(if self.round > 2 { 4e-4 * rate } else { 0.0 }, 0.2);
                }
            },
        );
        self.games = games;
        (squares / shots.max(1) as f32).sqrt()
    }

    /// Backpropagates the error of each turn, from the last. Returns the sum of the squared errors.
    #[inline(always)]
    fn accumulate_gradients(&mut self, game: &[Decision]) -> f32 {
        // The misses after this turn, with best play and no luck.
        let (mut after, mut squares, mut forwards) = (0.0, 0.0, Vec::new());
        for turn in game.chunk_by(|_, next| !next.begins_turn).rev() {
            let Decision { position, heuristic_misses, unit, .. } = &turn[0];
            let whole = self.misses.current.feed([0.0; HIDDEN], 0, position);
            let value = heuristic_misses + unit * self.misses.current.output(&whole, 0);
            let mut error = after - value;
            forwards.clear();
            for decision in turn {
                error += forwards.push_mut(self.forward(decision)).error;
            }
            // Long games and volleys are noisier, and would drown the rest.
            let weighted = error / (unit * (turn.len() as f32).sqrt());
            self.misses.backpropagate([position, &[]], &whole, &[-weighted]);
            for (decision, forward) in turn.iter().zip(&forwards) {
                self.backward(decision, forward, weighted);
            }
            let lambda = (1.0 - (1.0 - LAMBDA) * turn.len() as f32).max(0.5);
            (after, squares) = (value + lambda * error, squares + error * error);
        }
        squares
    }

    #[inline(always)]
    fn forward(&self, decision: &Decision) -> Forward {
        let luck_sums = sums(&self.luck.current, decision, decision.taken());
        let error = f32::from(decision.missed) - bad_luck(&self.luck.current, &luck_sums, decision);
        let Some(other) = &decision.other else {
            return Forward { luck_sums, comparison: None, error };
        };
        let (best, network) = (&decision.best, &self.worth.current);
        let (of_best, of_other) = (sums(network, decision, best), sums(network, decision, other));
        let lead = other.log_heuristic + network.output(&of_other, 0)
            - best.log_heuristic
            - network.output(&of_best, 0);
        // Where the other now seems the better, its loss is below zero.
        let slope = (1.0 - other.odds) * libm::expf(-lead.abs());
        let loss = (slope - (1.0 - other.odds)) * lead.signum();
        let error = error - f32::from(decision.explored) * loss;
        Forward { luck_sums, comparison: Some(([of_best, of_other], slope)), error }
    }

    #[inline(always)]
    fn backward(&mut self, decision: &Decision, forward: &Forward, error: f32) {
        let position = &decision.position[..];
        if let (Some(other), Some(([of_best, of_other], slope))) =
            (&decision.other, &forward.comparison)
        {
            // Centring on the chance of exploring keeps errors in `value` out of this gradient.
            let gradient =
                error * (f32::from(decision.explored) - decision.chance) * slope.max(0.1);
            self.worth.backpropagate([position, &other.features], of_other, &[gradient]);
            self.worth.backpropagate([position, &decision.best.features], of_best, &[-gradient]);
        }
        let slopes = decision.surprises.map(|surprise| -error * surprise);
        self.luck.backpropagate(
            [position, &decision.taken().features],
            &forward.luck_sums,
            &slopes,
        );
    }

    /// The contents of the model's file, and of the one for measuring luck.
    pub fn weights(&self) -> [Vec<u8>; 2] {
        let file = |networks: &[&Optimizer]| {
            let weights = networks.iter().flat_map(|it| it.averaged.rows.as_flattened());
            weights.flat_map(|weight| ((weight * 1000.0).round() as i16).to_le_bytes()).collect()
        };
        [file(&[&self.worth, &self.misses]), file(&[&self.luck])]
    }
}
