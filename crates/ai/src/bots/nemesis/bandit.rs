//! Chooses how to hide: safely, or by a policy that counts on the opponent's habits and can be punished.
//!
//! Only games won count for a policy, since an opponent cannot give those for nothing. A [`Budget`] bounds
//! what the risky policies can lose in all. Within it a multi-armed bandit chooses, much as Thompson
//! sampling would: it takes the highest `mean reward + noise / sqrt(games + 2)`, over exponentially
//! decayed counts. The constants were chosen by hand.

use std::collections::VecDeque;

use battleship_core::{Layout, Target};
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::budget::Budget;

/// How many of its own winning fleets it keeps, and how many it needs before it uses one again.
const FLEETS: usize = 200;
const FLEETS_TO_CHOOSE_FROM: usize = 15;
/// What a game counts for against the next.
const DECAY: f64 = 0.99;
/// About how far one game's reward strays from the mean.
const REWARD_SPREAD: f64 = 0.2;
/// About the share of the board that is missed in finding a whole fleet.
const SEARCH_LEFT: f64 = 0.3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Policy {
    /// Drawn from the equilibrium, which leaves nothing to learn.
    Safe,
    /// Hidden from the opponent's searches, with a penalty for ships side by side.
    HideApart,
    /// Hidden too, but side by side. Some opponents never look beside a wreck.
    HideTouching,
    /// The fleet that has won most clearly, and has never lost.
    RepeatBest,
}

/// Each policy, with how far above the mean of all games its reward is taken to be before it is tried.
const POLICIES: [(Policy, f64); 4] = [
    (Policy::Safe, -0.15),
    (Policy::HideApart, 0.04),
    (Policy::HideTouching, 0.0),
    (Policy::RepeatBest, 0.0),
];

#[derive(Clone, Debug, Default)]
pub(super) struct Bandit {
    budget: Budget,
    by_policy: [Rewards; POLICIES.len()],
    overall: Rewards,
    /// Those that have won every game. The one last used comes first.
    by_fleet: VecDeque<(Layout, Rewards)>,
}

/// Sums of games and of their rewards.
#[derive(Clone, Copy, Debug, Default)]
struct Rewards {
    games: f64,
    reward: f64,
}

impl Rewards {
    fn decay(&mut self) {
        (self.games, self.reward) = (DECAY * self.games, DECAY * self.reward);
    }

    fn add(&mut self, reward: f64) {
        (self.games, self.reward) = (self.games + 1.0, self.reward + reward);
    }

    /// The mean, with a prior of two games whose reward was `assumed`, plus `noise` scaled as a
    /// standard error is.
    fn estimate(self, assumed: f64, noise: f64) -> f64 {
        let games = self.games + 2.0;
        (self.reward + 2.0 * assumed) / games + noise / games.sqrt()
    }
}

impl Bandit {
    /// Adds a game that was won or lost. One whose `policy` is not known is taken to have been risky.
    pub(super) fn add(
        &mut self,
        policy: Option<Policy>,
        own: &Layout,
        incoming: &Target,
        won: bool,
    ) {
        self.budget.add(policy == Some(Policy::Safe), won);
        let Some(policy) = policy else { return };
        // A loss counts for nothing, however long the fleet lasted.
        let reward = if won { lasting(own, incoming) } else { 0.0 };
        self.by_policy.iter_mut().chain([&mut self.overall]).for_each(Rewards::decay);
        self.by_policy[policy as usize].add(reward);
        self.overall.add(reward);

        let known = self.by_fleet.iter().position(|(fleet, _)| fleet == own);
        let known = known.and_then(|index| self.by_fleet.remove(index));
        let mut fleet = known.unwrap_or((own.clone(), Rewards::default()));
        fleet.1.add(reward);
        if won {
            self.by_fleet.truncate(FLEETS - 1);
            self.by_fleet.push_front(fleet);
        }
    }

    fn mean(&self) -> f64 {
        self.overall.reward / self.overall.games.max(1.0)
    }

    /// Takes each policy that the budget allows about as often as it is likely to be the best.
    pub(super) fn draw(&self, rng: &mut ChaCha8Rng) -> Policy {
        let is_offered = |&&(policy, _): &&(Policy, f64)| match policy {
            Policy::Safe => true,
            Policy::RepeatBest if self.by_fleet.len() < FLEETS_TO_CHOOSE_FROM => false,
            _ => self.budget.allows_risk(),
        };
        let estimate = |&(policy, head_start): &(Policy, f64)| {
            let noise = rng.random_range(-REWARD_SPREAD..=REWARD_SPREAD);
            (policy, self.by_policy[policy as usize].estimate(self.mean() + head_start, noise))
        };
        let offered = POLICIES.iter().filter(is_offered).map(estimate);
        offered.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(Policy::Safe, |(policy, _)| policy)
    }

    /// Of its own fleets, the one with the highest lower confidence bound on its reward.
    pub(super) fn best_fleet(&self) -> Option<&Layout> {
        let estimate = |rewards: &Rewards| rewards.estimate(self.mean(), -REWARD_SPREAD / 4.0);
        let best = self.by_fleet.iter().max_by(|a, b| estimate(&a.1).total_cmp(&estimate(&b.1)));
        best.map(|(fleet, _)| fleet)
    }
}

/// The share of the board that the opponent would have missed in all, had it shot on to the end.
fn lasting(own: &Layout, incoming: &Target) -> f64 {
    let (rules, hits) = (own.rules(), incoming.hits());
    let misses = incoming.shots().iter().filter(|shot| !shot.outcome.is_hit()).count();
    let unfound = own.ships().iter().filter(|ship| ship.cells().all(|at| !hits.contains(at)));
    let unfound = unfound.count() as f64 / own.ships().len() as f64;
    misses as f64 / (rules.rows() * rules.columns()) as f64 + SEARCH_LEFT * unfound.sqrt()
}
