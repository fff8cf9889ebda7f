//! Fits a model by self-play: temporal-difference learning, TD(λ), with a learned control variate.
//!
//! Three networks are fitted together, by gradient descent on the square of this error at each
//! shot:
//!
//! ```text
//! error = (1 if it missed) + after - bad luck - loss - value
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
mod self_play;

use battleship_core::{Rules, derive_seed};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::features::{OF_CELL, OF_POSITION};
use super::model::Model;
use super::network::{HIDDEN, Layer, Network};
use crate::count::Cpu;
use adam::Optimizer;
pub use control_variate::ControlVariate;
use self_play::{Choice, Decision, OUTCOMES, play};

const GAMES_A_ROUND: usize = 500;
const STEPS_A_ROUND: usize = 2500;
const GAMES_A_STEP: usize = 8;
/// The λ of TD(λ). Less gives less variance, and more bias from the errors of the value.
const LAMBDA: f32 = 0.92;

/// The state of a training run, which is the same on any number of threads.
pub struct Trainer {
    rules: Rules,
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

/// The control variate: the sum over outcomes of `surprise * 4 * output`, where a surprise is
/// `(1 if it happened) - its probability`. Also returns the surprises, which scale its gradient.
#[inline(always)]
fn bad_luck(network: &Network, sums: &Layer, decision: &Decision) -> (f32, [f32; OUTCOMES]) {
    let mut surprises = decision.outcomes.map(|chance| -chance);
    surprises[decision.outcome] += 1.0;
    let mut luck = 0.0;
    for (outcome, surprise) in
        surprises.iter().enumerate().filter(|(_, surprise)| **surprise != 0.0)
    {
        luck += surprise * 4.0 * network.output(sums, outcome);
    }
    (luck, surprises)
}

impl Trainer {
    /// One whose networks output zero, so that it starts from the heuristic.
    pub fn new(rules: Rules) -> Trainer {
        let mut rng = ChaCha8Rng::seed_from_u64(0);
        Trainer {
            rules,
            worth: Optimizer::new(OF_POSITION + OF_CELL, 1, &mut rng),
            misses: Optimizer::new(OF_POSITION, 1, &mut rng),
            luck: Optimizer::new(OF_POSITION + OF_CELL, OUTCOMES, &mut rng),
            games: Vec::new(),
            rng,
            round: 0,
        }
    }

    fn model(&self) -> Model {
        Model {
            worth: self.worth.averaged.clone(),
            misses: self.misses.averaged.clone(),
            tolerance: 0.0,
        }
    }

    /// Plays more games, and trains on all so far (experience replay). Returns the RMS error.
    pub fn round(&mut self) -> f32 {
        let (model, played) = (self.model(), self.round * GAMES_A_ROUND);
        let game = |game: usize| {
            let mut rng = ChaCha8Rng::seed_from_u64(derive_seed(0, "training", game as u64));
            play(&self.rules, &model, &mut rng)
        };
        let games: Vec<_> =
            (played..played + GAMES_A_ROUND).into_par_iter().flat_map_iter(game).collect();
        self.games.extend(games);
        self.round += 1;
        self.fit()
    }

    fn fit(&mut self) -> f32 {
        let (games, rate) =
            (std::mem::take(&mut self.games), 1.0 / (1.0 + self.round as f32 / 15.0));
        let (mut squares, mut shots) = (0.0, 0);
        Cpu::best().run(
            #[inline(always)]
            || {
                for _ in 0..STEPS_A_ROUND {
                    for _ in 0..GAMES_A_STEP {
                        // Later games count for more, since they were played better.
                        let [one, other] = [(); 2].map(|()| self.rng.random_range(0..games.len()));
                        let game = &games[one.max(other)];
                        squares += self.accumulate_gradients(game);
                        shots += game.len();
                    }
                    self.misses.step(4e-3 * rate, 0.01);
                    self.luck.step(3e-3 * rate, 0.05);
                    // Until luck is understood, it would be taken for skill.
                    self.worth.step(if self.round > 2 { 4e-4 * rate } else { 0.0 }, 0.5);
                }
            },
        );
        self.games = games;
        (squares / shots as f32).sqrt()
    }

    /// Backpropagates the error of each shot, from the last. Returns the sum of the squared errors.
    #[inline(always)]
    fn accumulate_gradients(&mut self, game: &[Decision]) -> f32 {
        // The misses after this shot, with best play and no luck.
        let (mut after, mut squares) = (0.0, 0.0);
        for decision in game.iter().rev() {
            let (position, taken) = (&decision.position[..], decision.taken());
            let whole = self.misses.current.feed([0.0; HIDDEN], 0, position);
            let value = decision.heuristic_misses + self.misses.current.output(&whole, 0);
            let luck_sums = sums(&self.luck.current, decision, taken);
            let (luck, surprises) = bad_luck(&self.luck.current, &luck_sums, decision);
            let mut error = after + f32::from(decision.outcome == 0) - luck - value;
            if let Some(other) = &decision.other {
                let (best, network) = (&decision.best, &self.worth.current);
                let (of_best, of_other) =
                    (sums(network, decision, best), sums(network, decision, other));
                let lead = other.log_heuristic + network.output(&of_other, 0)
                    - best.log_heuristic
                    - network.output(&of_best, 0);
                // Where the other now seems the better, its loss is below zero.
                let slope = (1.0 - other.odds) * libm::expf(-lead.abs());
                let loss = (slope - (1.0 - other.odds)) * lead.signum();
                error -= f32::from(decision.explored) * loss;
                // Centring on the chance of exploring keeps errors in `value` out of this gradient.
                let gradient =
                    error * (f32::from(decision.explored) - decision.chance) * slope.max(0.1);
                self.worth.backpropagate([position, &other.features], &of_other, &[gradient]);
                self.worth.backpropagate([position, &best.features], &of_best, &[-gradient]);
            }
            self.misses.backpropagate([position, &[]], &whole, &[-error]);
            self.luck.backpropagate(
                [position, &taken.features],
                &luck_sums,
                &surprises.map(|it| -error * it),
            );
            (after, squares) = (value + LAMBDA * error, squares + error * error);
        }
        squares
    }

    /// Ends the training. Returns the contents of the model's file, and of the one for measuring luck.
    pub fn finish(self) -> [String; 2] {
        let variate = ControlVariate { model: self.model(), luck: self.luck.averaged.clone() };
        let tolerance = format!("{:.0}\n", 1000.0 * variate.tolerance(&self.rules));
        let line = |row: &Layer| {
            row.map(|weight| ((weight * 1000.0).round() as i32).to_string()).join(" ") + "\n"
        };
        let text =
            |optimizer: &Optimizer| optimizer.averaged.rows.iter().map(line).collect::<String>();
        [text(&self.worth) + &text(&self.misses) + &tolerance, text(&self.luck)]
    }
}
