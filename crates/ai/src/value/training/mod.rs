//! Fitting a model by self-play.
//!
//! The misses that follow a position are its value, plus the shots lost from there on, less the
//! luck. One network stands for each of the three, and all are fitted to make that sum come out.
//! Luck averages zero however wrong its network is, and takes most of the noise away. A coin
//! decides between the best shot and another, so what follows shows the other's loss without bias.

mod fit;
mod measure;
mod play;

use battleship_core::{Rules, derive_seed};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::features::{OF_CELL, OF_POSITION};
use super::model::Model;
use super::network::{HIDDEN, Layer, Network};
use crate::count::Cpu;
use fit::Learner;
pub use measure::Gauge;
use play::{Choice, Decision, OUTCOMES, play};

const GAMES_A_ROUND: usize = 500;
const STEPS_A_ROUND: usize = 2500;
const GAMES_A_STEP: usize = 8;
/// How much of what followed a position is believed over the guess at its value, at each shot.
/// Less gives less noise, and more of that guess's errors.
const TRUST: f32 = 0.92;

/// The state of a training run, which is the same on any number of threads.
pub struct Trainer {
    rules: Rules,
    worth: Learner,
    misses: Learner,
    luck: Learner,
    games: Vec<Vec<Decision>>,
    rng: ChaCha8Rng,
    round: usize,
}

/// The sums of a network's hidden layer for one choice.
#[inline(always)]
fn sums(network: &Network, decision: &Decision, choice: &Choice) -> Layer {
    network.feed(network.feed([0.0; HIDDEN], 0, &decision.position), OF_POSITION, &choice.features)
}

/// The misses that an outcome adds beyond those expected, and how that grows with each output.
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
    /// One that knows nothing but the rules of thumb.
    pub fn new(rules: Rules) -> Trainer {
        let mut rng = ChaCha8Rng::seed_from_u64(0);
        Trainer {
            rules,
            worth: Learner::new(OF_POSITION + OF_CELL, 1, &mut rng),
            misses: Learner::new(OF_POSITION, 1, &mut rng),
            luck: Learner::new(OF_POSITION + OF_CELL, OUTCOMES, &mut rng),
            games: Vec::new(),
            rng,
            round: 0,
        }
    }

    fn model(&self) -> Model {
        Model { worth: self.worth.settled.clone(), misses: self.misses.settled.clone(), doubt: 0.0 }
    }

    /// Plays more games and studies all so far. Returns the usual error of a position's value.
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
                        squares += self.study(game);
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

    /// Goes through a game from its end, and returns the sum of its squared errors.
    #[inline(always)]
    fn study(&mut self, game: &[Decision]) -> f32 {
        // The misses after the shot in hand, with best play and no luck.
        let (mut after, mut squares) = (0.0, 0.0);
        for decision in game.iter().rev() {
            let (position, taken) = (&decision.position[..], decision.taken());
            let whole = self.misses.current.feed([0.0; HIDDEN], 0, position);
            let value = decision.misses_by_thumb + self.misses.current.output(&whole, 0);
            let lucky = sums(&self.luck.current, decision, taken);
            let (luck, surprises) = bad_luck(&self.luck.current, &lucky, decision);
            let mut error = after + f32::from(decision.outcome == 0) - luck - value;
            if let Some(other) = &decision.other {
                let (best, network) = (&decision.best, &self.worth.current);
                let (of_best, of_other) =
                    (sums(network, decision, best), sums(network, decision, other));
                let lead = other.log_thumb + network.output(&of_other, 0)
                    - best.log_thumb
                    - network.output(&of_best, 0);
                // Where the other now seems the better, its loss is below zero.
                let slope = (1.0 - other.odds) * libm::expf(-lead.abs());
                let loss = (slope - (1.0 - other.odds)) * lead.signum();
                error -= f32::from(decision.strayed) * loss;
                let blame =
                    error * (f32::from(decision.strayed) - decision.chance) * slope.max(0.1);
                self.worth.blame([position, &other.features], &of_other, &[blame]);
                self.worth.blame([position, &best.features], &of_best, &[-blame]);
            }
            self.misses.blame([position, &[]], &whole, &[-error]);
            self.luck.blame([position, &taken.features], &lucky, &surprises.map(|it| -error * it));
            (after, squares) = (value + TRUST * error, squares + error * error);
        }
        squares
    }

    /// Ends the training. Returns the contents of the model's file, and of the one for measuring luck.
    pub fn finish(self) -> [String; 2] {
        let gauge = Gauge { model: self.model(), luck: self.luck.settled.clone() };
        let doubt = format!("{:.0}\n", 1000.0 * gauge.doubt(&self.rules));
        let line = |row: &Layer| {
            row.map(|weight| ((weight * 1000.0).round() as i32).to_string()).join(" ") + "\n"
        };
        let text = |learner: &Learner| learner.settled.rows.iter().map(line).collect::<String>();
        [text(&self.worth) + &text(&self.misses) + &doubt, text(&self.luck)]
    }
}
