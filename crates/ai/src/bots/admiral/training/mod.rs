//! Fitting the admiral's network by self-play.
//!
//! Each round plays games with a little exploration, and then regresses the misses that followed
//! each shot on how that shot differed from the others on offer. One game's luck is far larger than
//! the differences sought, so a [`critic`] takes most of it out.

mod critic;
mod fit;
mod play;

use std::collections::VecDeque;

use battleship_core::{Rules, Target, derive_seed};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::network::HIDDEN;
use critic::{Judgement, SCALE, judge};
use fit::Learner;
use play::{Decision, Player};

const GAMES_A_ROUND: usize = 600;
/// The latest games that are kept, at about 300 kB each.
const MEMORY: usize = 30_000;
/// Decisions studied in a round.
const OUTCOMES_STUDIED: usize = 1_500_000;
const CHOICES_STUDIED: usize = 300_000;
/// Rounds before the critic is good enough to learn a policy by.
const WARM_UP: usize = 6;

/// The state of a training run, which is the same on any number of threads.
pub struct Trainer {
    policy: Learner,
    critic: Learner,
    memory: VecDeque<(Vec<Decision>, Vec<Judgement>)>,
    rng: ChaCha8Rng,
    round: usize,
}

impl Default for Trainer {
    fn default() -> Trainer {
        let mut rng = ChaCha8Rng::seed_from_u64(0);
        Trainer {
            policy: Learner::new(1, &mut rng),
            critic: Learner::new(3, &mut rng),
            memory: VecDeque::new(),
            rng,
            round: 0,
        }
    }
}

impl Trainer {
    /// Plays and studies one round. Returns the mean shots of its games, less luck, and their spread.
    pub fn round(&mut self) -> (f32, f32) {
        let shots = self.play();
        let rate = 1.0 / (1.0 + self.round as f32 / 25.0);
        // Old games are judged again as the critic improves: often at first, when it changes most.
        let passes = if self.round < WARM_UP { 8 } else { 1 };
        for _ in 0..passes {
            (0..OUTCOMES_STUDIED / passes).for_each(|_| self.study_outcome(4e-3 * rate));
            let due = self
                .memory
                .iter_mut()
                .skip(self.round % 3 / passes)
                .step_by(3_usize.div_ceil(passes));
            due.for_each(|(decisions, judgements)| {
                *judgements = judge(&self.critic.settled, decisions).0
            });
        }
        if self.round >= WARM_UP {
            (0..CHOICES_STUDIED).for_each(|_| self.study_choice(4e-4 * rate));
        }
        self.round += 1;

        let mean = shots.iter().sum::<f32>() / shots.len() as f32;
        (
            mean,
            (shots.iter().map(|shots| (shots - mean) * (shots - mean)).sum::<f32>()
                / shots.len() as f32)
                .sqrt(),
        )
    }

    fn play(&mut self) -> Vec<f32> {
        let rules = Rules::classic();
        let play = |game: usize| {
            let rng =
                ChaCha8Rng::seed_from_u64(derive_seed(self.round as u64, "training", game as u64));
            let mut player = Player { policy: &self.policy.settled, rng, decisions: Vec::new() };
            player.play(Target::new(&rules));
            let (judgements, misses) = judge(&self.critic.settled, &player.decisions);
            (rules.fleet_cells() as f32 + misses, (player.decisions, judgements))
        };
        let (shots, games): (Vec<f32>, Vec<_>) =
            (0..GAMES_A_ROUND).into_par_iter().map(play).unzip();
        self.memory.extend(games);
        self.memory.drain(..self.memory.len().saturating_sub(MEMORY));
        shots
    }

    /// A game in memory, and a decision in it.
    fn recall(&mut self) -> (usize, usize) {
        let game = self.rng.random_range(0..self.memory.len());
        (game, self.rng.random_range(0..self.memory[game].0.len()))
    }

    fn study_outcome(&mut self, rate: f32) {
        let (game, index) = self.recall();
        let (decision, judgement) = (&self.memory[game].0[index], self.memory[game].1[index]);
        let features = &decision.options[decision.taken.0].0;
        let hidden = self.critic.current.hidden(features);
        let error =
            self.critic.current.output(&hidden, decision.outcome) - judgement.misses / SCALE;
        self.critic.blame(features, &hidden, decision.outcome, error);
        self.critic.next_sample(rate, 0.0);
    }

    fn study_choice(&mut self, rate: f32) {
        let (game, index) = self.recall();
        let (Decision { options, taken, .. }, judgement) =
            (&self.memory[game].0[index], self.memory[game].1[index]);
        if options.len() < 2 {
            return;
        }
        let network = &self.policy.current;
        let hidden: Vec<[f32; HIDDEN]> =
            options.iter().map(|(features, _)| network.hidden(features)).collect();
        // The weight of each option in "the score of the one taken, less the average score".
        let contrast = |option: usize| f32::from(option == taken.0) - options[option].1;
        let score = |option: usize| options[option].0[0] + network.output(&hidden[option], 0);
        let saving: f32 = (0..options.len()).map(|option| contrast(option) * score(option)).sum();
        for (option, ((features, _), hidden)) in options.iter().zip(&hidden).enumerate() {
            self.policy.blame(features, hidden, 0, (saving + judgement.excess) * contrast(option));
        }
        self.policy.next_sample(rate, 0.5);
    }

    /// The contents of `weights.txt`.
    pub fn weights(&self) -> String {
        let line = |row: &[f32; HIDDEN]| row.map(|weight| format!("{weight:.4}")).join(" ") + "\n";
        self.policy.settled.rows.iter().map(line).collect()
    }
}
