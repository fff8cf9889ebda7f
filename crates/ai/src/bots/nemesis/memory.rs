//! All that is known of one opponent under one set of rules.

use battleship_core::{Layout, Rules, RulesError, Shot, Target, derive_seed};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::aim::Aim;
use super::clues::Traces;
use super::fleet;
use super::hide::Searches;
use super::ploys::{Ploy, Ploys};
use super::recall::Recall;
use super::theories::Theories;
use crate::{Placement, Prior};

/// The merit of lying beside another ship, under each ploy that hides.
const SCATTERED: f64 = -8.0;
const HUDDLED: f64 = 4.0;

/// One game, as the bot saw it.
#[derive(Clone, Debug)]
pub(super) struct Bout {
    pub(super) own: Layout,
    /// How the bot came by that fleet, if it knows.
    pub(super) ploy: Option<Ploy>,
    pub(super) fired: Target,
    /// How many of those shots the opponent saw. It hears nothing of a loser who shoots on.
    pub(super) seen: usize,
    pub(super) suffered: Target,
}

impl Bout {
    pub(super) fn new(own: Layout, ploy: Option<Ploy>) -> Bout {
        let none = Target::new(own.rules());
        Bout { own, ploy, fired: none.clone(), seen: 0, suffered: none }
    }

    /// A shot that cannot have happened is left out.
    pub(super) fn add(&mut self, shot: Shot, is_own: bool) {
        let target = if is_own { &mut self.fired } else { &mut self.suffered };
        if target.record(shot).is_ok() && !is_own {
            self.seen = self.fired.shots().len();
        }
    }

    /// `None` for a game that was called off, as when a move is taken back. It will be told again.
    pub(super) fn ended(mut self, won: Option<bool>, is_revealed: bool) -> Option<Bout> {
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
    traces: Traces,
    theories: Theories,
    recall: Recall,
    searches: Searches,
    ploys: Ploys,
}

impl Memory {
    pub(super) fn new(rules: &Rules, prior: Prior) -> Memory {
        Memory {
            rules: rules.clone(),
            prior,
            games: 0,
            traces: Traces::new(rules),
            theories: Theories::new(),
            recall: Recall::default(),
            searches: Searches::new(rules),
            ploys: Ploys::default(),
        }
    }

    pub(super) fn rules(&self) -> &Rules {
        &self.rules
    }

    pub(super) fn learn(&mut self, bout: &Bout, revealed: Option<&Layout>) {
        let revealed = revealed.filter(|layout| *layout.rules() == self.rules).map(fleet::of);
        if let Some(fleet) = revealed.or_else(|| fleet::guess(&bout.fired, self.prior, self.games))
        {
            self.theories.learn(&self.rules, self.prior, &self.traces.clues(), &fleet);
            self.traces.add(&fleet, &bout.fired.shots()[..bout.seen]);
            self.recall.add(fleet);
        }
        if !bout.suffered.shots().is_empty() {
            self.searches.add(&bout.own, &bout.suffered);
            bout.ploy.into_iter().for_each(|ploy| self.ploys.add(ploy, &bout.own, &bout.suffered));
        }
        self.games += 1;
    }

    pub(super) fn aim(&self) -> Aim {
        let leaning = self.theories.leaning(&self.rules, &self.traces.clues());
        Aim::new(self.prior, leaning, self.recall.clone())
    }

    pub(super) fn place(&self, seed: u64) -> Result<(Layout, Ploy), RulesError> {
        let ploy = self.ploys.draw(&mut ChaCha8Rng::seed_from_u64(derive_seed(seed, "ploy", 0)));
        let fleet = match (ploy, self.ploys.favourite()) {
            (Ploy::Scatter, _) => self.searches.hide(SCATTERED, seed),
            (Ploy::Huddle, _) => self.searches.hide(HUDDLED, seed),
            (Ploy::Encore, Some(favourite)) => Ok(favourite.clone()),
            _ => Placement::Evasive.layout(&self.rules, seed),
        };
        Ok((fleet?, ploy))
    }
}
