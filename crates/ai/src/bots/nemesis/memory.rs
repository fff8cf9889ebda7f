//! All that is known of one opponent under one set of rules.

use battleship_core::{Layout, Rules, RulesError, Shot, Target, derive_seed};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::bandit::{Bandit, Policy};
use super::equilibrium::Mix;
use super::features::DecayedCounts;
use super::fleet;
use super::logit::Ensemble;
use super::repeats::PastFleets;
use super::searches::Searches;
use super::targeting::Targeting;
use crate::Prior;

/// What lying beside another ship adds to the log-weight of a place, under each policy that hides.
const APART: f64 = -8.0;
const TOUCHING: f64 = 4.0;

/// One game, as the bot saw it.
#[derive(Clone, Debug)]
pub(super) struct GameLog {
    pub(super) own: Layout,
    /// How the bot came by that fleet, if it knows.
    pub(super) policy: Option<Policy>,
    /// The bot's shots. `incoming` are the opponent's.
    pub(super) fired: Target,
    /// How many of those shots the opponent saw. It hears nothing of a loser who shoots on.
    pub(super) seen: usize,
    pub(super) incoming: Target,
    /// `None` for a draw, and until the game has ended.
    pub(super) won: Option<bool>,
}

impl GameLog {
    pub(super) fn new(own: Layout, policy: Option<Policy>) -> GameLog {
        let none = Target::new(own.rules());
        GameLog { own, policy, fired: none.clone(), seen: 0, incoming: none, won: None }
    }

    /// A shot that cannot have happened is left out.
    pub(super) fn add(&mut self, shot: Shot, is_own: bool) {
        let target = if is_own { &mut self.fired } else { &mut self.incoming };
        if target.record(shot).is_ok() && !is_own {
            self.seen = self.fired.shots().len();
        }
    }

    /// `None` for a game that was called off, as when a move is taken back. It will be told again.
    pub(super) fn ended(mut self, won: Option<bool>, is_revealed: bool) -> Option<GameLog> {
        self.won = won;
        if won != Some(false) {
            self.seen = self.fired.shots().len();
        }
        (won.is_some() || is_revealed || self.fired.is_fleet_sunk()).then_some(self)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Memory {
    rules: Rules,
    prior: Prior,
    games: u64,
    counts: DecayedCounts,
    ensemble: Ensemble,
    past_fleets: PastFleets,
    searches: Searches,
    bandit: Bandit,
}

impl Memory {
    pub(super) fn new(rules: &Rules, prior: Prior) -> Memory {
        Memory {
            rules: rules.clone(),
            prior,
            games: 0,
            counts: DecayedCounts::new(rules),
            ensemble: Ensemble::new(rules, prior),
            past_fleets: PastFleets::default(),
            searches: Searches::new(rules),
            bandit: Bandit::default(),
        }
    }

    pub(super) fn rules(&self) -> &Rules {
        &self.rules
    }

    pub(super) fn learn(&mut self, log: &GameLog, revealed: Option<&Layout>) {
        let revealed = revealed.filter(|layout| *layout.rules() == self.rules).map(fleet::of);
        if let Some(fleet) = revealed.or_else(|| fleet::impute(&log.fired, self.prior, self.games))
        {
            self.ensemble.learn(&self.rules, &self.counts.features(), &fleet);
            self.counts.add(&fleet, &log.fired.shots()[..log.seen]);
            self.past_fleets.add(fleet);
        }
        if !log.incoming.shots().is_empty() {
            self.searches.add(&log.own, &log.incoming);
            if let Some(won) = log.won {
                self.bandit.add(log.policy, &log.own, &log.incoming, won);
            }
        }
        self.games += 1;
    }

    pub(super) fn targeting(&self) -> Targeting {
        let bias = self.ensemble.bias(&self.rules, &self.counts.features());
        Targeting::new(self.prior, bias, self.past_fleets.clone())
    }

    pub(super) fn place(&self, seed: u64) -> Result<(Layout, Policy), RulesError> {
        // The label is hashed into the seed, so renaming it would change every game.
        let policy = self.bandit.draw(&mut ChaCha8Rng::seed_from_u64(derive_seed(seed, "ploy", 0)));
        // Hiding from the same searches can give the same fleet again.
        let hide = |touch| {
            self.searches.hide(touch, seed).map(|it| Some(it).filter(|it| self.bandit.may_use(it)))
        };
        let risky = match policy {
            Policy::Safe => None,
            Policy::HideApart => hide(APART)?,
            Policy::HideTouching => hide(TOUCHING)?,
            Policy::RepeatBest => self.bandit.best_fleet().cloned(),
        };
        match risky {
            Some(fleet) => Ok((fleet, policy)),
            None => Ok((Mix::EQUILIBRIUM.hide(&self.rules, seed)?, Policy::Safe)),
        }
    }
}
