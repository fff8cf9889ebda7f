//! Placement policies, chosen by a multi-armed bandit whose reward is how long the fleet lasts.
//!
//! No policy suits all. An opponent who learns back finds a fleet that avoids their searches sooner than a random one,
//! and one who learns nothing can be shown the same fleet for ever.
//!
//! The choice is like Thompson sampling, with uniform noise in place of a posterior. It takes the
//! highest `mean reward + noise / sqrt(games + 2)`, over exponentially decayed counts. The
//! constants were chosen by hand.

use std::collections::VecDeque;

use battleship_core::{Layout, Target};
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

/// How many of its own fleets it keeps, and how many it needs before it uses one again.
const FLEETS: usize = 200;
const FLEETS_TO_CHOOSE_FROM: usize = 30;
/// What a game counts for against the next, and against the next with the same fleet.
const POLICY_DECAY: f64 = 0.995;
const FLEET_DECAY: f64 = 0.97;
/// About how far one game's [`reward`] strays from the mean.
const REWARD_SPREAD: f64 = 0.12;
/// About the share of the board that is missed in finding a whole fleet.
const SEARCH_LEFT: f64 = 0.3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Policy {
    /// Hidden from the opponent's searches, with a penalty for ships side by side.
    HideApart,
    /// Hidden too, but side by side. Some opponents never look beside a wreck.
    HideTouching,
    /// As the admiral places, which leaves nothing to learn.
    Evasive,
    /// The fleet that has lasted best.
    RepeatBest,
}

/// Each policy, with how far above the baseline its reward is taken to be before it has been tried.
const POLICIES: [(Policy, f64); 4] = [
    (Policy::HideApart, 0.02),
    (Policy::HideTouching, 0.0),
    (Policy::Evasive, -0.1),
    (Policy::RepeatBest, 0.0),
];

#[derive(Clone, Debug, Default)]
pub(super) struct Bandit {
    by_policy: [Rewards; POLICIES.len()],
    /// The one last used comes first.
    by_fleet: VecDeque<(Layout, Rewards)>,
    /// Of the fleets that were new.
    baseline: Rewards,
}

/// Exponentially decayed sums of games and of their rewards.
#[derive(Clone, Copy, Debug, Default)]
struct Rewards {
    games: f64,
    reward: f64,
}

impl Rewards {
    fn decay(&mut self, decay: f64) {
        (self.games, self.reward) = (decay * self.games, decay * self.reward);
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
    pub(super) fn add(&mut self, policy: Policy, own: &Layout, incoming: &Target) {
        let reward = reward(own, incoming);
        self.by_policy
            .iter_mut()
            .chain([&mut self.baseline])
            .for_each(|old| old.decay(POLICY_DECAY));
        self.by_policy[policy as usize].add(reward);
        if policy != Policy::RepeatBest {
            self.baseline.add(reward);
        }
        let known = self.by_fleet.iter().position(|(fleet, _)| fleet == own);
        let known = known.and_then(|index| self.by_fleet.remove(index));
        self.by_fleet.truncate(FLEETS - 1);
        let (_, rewards) =
            self.by_fleet.push_front_mut(known.unwrap_or((own.clone(), Rewards::default())));
        rewards.decay(FLEET_DECAY);
        rewards.add(reward);
    }

    fn baseline(&self) -> f64 {
        self.baseline.reward / self.baseline.games.max(1.0)
    }

    /// Takes each policy about as often as it is likely to be the best.
    pub(super) fn draw(&self, rng: &mut ChaCha8Rng) -> Policy {
        let offered = POLICIES.len() - usize::from(self.by_fleet.len() < FLEETS_TO_CHOOSE_FROM);
        let estimate = |&(policy, head_start): &(Policy, f64)| {
            let noise = rng.random_range(-REWARD_SPREAD..=REWARD_SPREAD);
            (policy, self.by_policy[policy as usize].estimate(self.baseline() + head_start, noise))
        };
        let best = POLICIES[..offered].iter().map(estimate).max_by(|a, b| a.1.total_cmp(&b.1));
        best.map_or(Policy::HideApart, |(policy, _)| policy)
    }

    /// Of its own fleets, the one with the highest lower confidence bound on its reward.
    pub(super) fn best_fleet(&self) -> Option<&Layout> {
        let estimate = |rewards: &Rewards| rewards.estimate(self.baseline(), -REWARD_SPREAD / 4.0);
        let best = self.by_fleet.iter().max_by(|a, b| estimate(&a.1).total_cmp(&estimate(&b.1)));
        best.map(|(fleet, _)| fleet)
    }
}

/// The share of the board that the opponent would have missed in all, had it shot on to the end.
fn reward(own: &Layout, incoming: &Target) -> f64 {
    let (rules, hits) = (own.rules(), incoming.hits());
    let misses = incoming.shots().iter().filter(|shot| !shot.outcome.is_hit()).count();
    let unfound = own.ships().iter().filter(|ship| ship.cells().all(|at| !hits.contains(at)));
    let unfound = unfound.count() as f64 / own.ships().len() as f64;
    misses as f64 / (rules.rows() * rules.columns()) as f64 + SEARCH_LEFT * unfound.sqrt()
}
