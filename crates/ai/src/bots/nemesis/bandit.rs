//! Chooses how to hide: safely, or by a policy that counts on the opponent's habits and can be punished.
//!
//! Only games won count for a policy, since an opponent cannot give those for nothing. A [`Budget`] bounds
//! what the risky policies can lose in all. Within it a multi-armed bandit chooses, much as Thompson
//! sampling would: it takes the highest `share of wins + noise / sqrt(games + 2)`, over exponentially
//! decayed counts. The constants were chosen by hand.

use std::collections::VecDeque;

use battleship_core::{Layout, Target};
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::budget::Budget;

/// How many of its own fleets it keeps, won and lost, and how many winners it needs before it uses one again.
const FLEETS: usize = 200;
const FLEETS_TO_CHOOSE_FROM: usize = 15;
/// The share of wins above which using fleets again is taken to pay.
const REPEATS_PAY: f64 = 2.0 / 3.0;
/// What a game counts for against the next.
const DECAY: f64 = 0.99;
/// About how far one game strays from the mean: in being won, and in how long its fleet lasts.
const WIN_SPREAD: f64 = 0.4;
const LASTING_SPREAD: f64 = 0.12;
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

/// Each policy, with how far above the mean its share of wins is taken to be before it is tried.
const POLICIES: [(Policy, f64); 4] = [
    (Policy::Safe, -0.3),
    (Policy::HideApart, 0.1),
    (Policy::HideTouching, 0.0),
    (Policy::RepeatBest, 0.05),
];

#[derive(Clone, Debug, Default)]
pub(super) struct Bandit {
    budget: Budget,
    by_policy: [Rewards; POLICIES.len()],
    overall: Rewards,
    /// Those that have won every game, with how long they lasted. The one last used comes first.
    by_fleet: VecDeque<(Layout, Rewards)>,
    /// Those that have lost, the latest first.
    beaten: VecDeque<Layout>,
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
        self.by_policy.iter_mut().chain([&mut self.overall]).for_each(Rewards::decay);
        self.by_policy[policy as usize].add(won.into());
        self.overall.add(won.into());

        let known = self.by_fleet.iter().position(|(fleet, _)| fleet == own);
        let known = known.and_then(|index| self.by_fleet.remove(index));
        if known.is_some() && policy != Policy::RepeatBest {
            self.by_policy[Policy::RepeatBest as usize].add(won.into());
        }
        if won {
            let mut fleet = known.unwrap_or((own.clone(), Rewards::default()));
            fleet.1.add(lasting(own, incoming));
            self.by_fleet.truncate(FLEETS - 1);
            self.by_fleet.push_front(fleet);
        } else {
            self.beaten.truncate(FLEETS - 1);
            self.beaten.push_front(own.clone());
        }
    }

    /// Whether a fleet is new, or else has never lost while fleets that are used again mostly win.
    pub(super) fn may_use(&self, fleet: &Layout) -> bool {
        let repeats_pay =
            self.by_policy[Policy::RepeatBest as usize].estimate(1.0, 0.0) > REPEATS_PAY;
        !self.beaten.contains(fleet)
            && (repeats_pay || self.by_fleet.iter().all(|(won, _)| won != fleet))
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
            let noise = rng.random_range(-WIN_SPREAD..=WIN_SPREAD);
            (policy, self.by_policy[policy as usize].estimate(self.mean() + head_start, noise))
        };
        let offered = POLICIES.iter().filter(is_offered).map(estimate);
        offered.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(Policy::Safe, |(policy, _)| policy)
    }

    /// Of its own fleets, the one with the highest lower confidence bound on how long it lasts.
    pub(super) fn best_fleet(&self) -> Option<&Layout> {
        let each = self.by_fleet.iter().map(|(_, it)| it.reward / it.games);
        let usual = each.sum::<f64>() / self.by_fleet.len() as f64;
        let estimate = |rewards: &Rewards| rewards.estimate(usual, -LASTING_SPREAD / 4.0);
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
