//! Finds the equilibrium by smoothed fictitious play. In each round the searcher answers the hider's mix
//! by taking it for its prior, and the hider moves towards the traits that lasted longer against that.

use battleship_core::{Layout, Rules, derive_seed};
use rayon::prelude::*;

use super::super::fleet::{self, Surroundings};
use super::super::logit::{add, solve};
use super::super::targeting::Targeting;
use super::{Mix, TRAITS, traits};
use crate::Prior;
use crate::position::Grid;

/// Traits overlap, so a little shrinkage keeps their effects from cancelling wildly.
const RIDGE: f64 = 0.01;

impl Mix {
    /// The traits of a fleet from this mix, and the shots that it takes one who expects `searched`.
    fn trial(&self, rules: &Rules, searched: &Mix, seed: u64) -> ([f64; TRAITS], f64) {
        let fleet = self.hide(rules, derive_seed(seed, "fleet", 0)).expect("the fleet fits");
        let bias = searched.bias(rules, Prior::Uniform);
        let targeting = Targeting::new(Prior::Uniform, bias, Default::default());
        let targeting = targeting.with_jitter(rules, derive_seed(seed, "search", 0));
        let target = crate::simulate::sink(&fleet, |target, shots| {
            targeting.choose(target, shots, seed).expect("a real fleet fits")
        });
        (traits_of(&fleet), target.shots().len() as f64)
    }

    fn trials(
        &self,
        rules: &Rules,
        searched: &Mix,
        games: u64,
        seed: u64,
    ) -> Vec<([f64; TRAITS], f64)> {
        let trial = |game| self.trial(rules, searched, derive_seed(seed, "game", game));
        (0..games).into_par_iter().map(trial).collect()
    }

    /// The shots that each of so many fleets from this mix lasts against one who expects `searched`.
    pub fn shots(&self, rules: &Rules, searched: &Mix, games: u64, seed: u64) -> Vec<f64> {
        self.trials(rules, searched, games, seed).iter().map(|&(_, shots)| shots).collect()
    }

    /// The shots that each trait adds against one who expects this mix, by regression over so many games.
    /// That is the hider's natural gradient.
    pub fn slopes(&self, rules: &Rules, games: u64, seed: u64) -> [f64; TRAITS] {
        let (trials, share) = (self.trials(rules, self, games, seed), 1.0 / games as f64);
        let mut mean = [0.0; TRAITS];
        trials.iter().for_each(|(traits, _)| add(&mut mean, share, traits));
        let (mut covariance, mut gradient) = ([[0.0; TRAITS]; TRAITS], [0.0; TRAITS]);
        for (mut traits, shots) in trials {
            add(&mut traits, -1.0, &mean);
            add(&mut gradient, share * shots, &traits);
            covariance.iter_mut().zip(traits).for_each(|(row, it)| add(row, share * it, &traits));
        }
        solve(&covariance, RIDGE, &gradient)
    }

    /// This mix, moved by `step` times the `slopes`.
    pub fn moved(mut self, step: f64, slopes: &[f64; TRAITS]) -> Mix {
        add(&mut self.0, step, slopes);
        self
    }
}

fn traits_of(layout: &Layout) -> [f64; TRAITS] {
    let (grid, fleet, mut sum) = (Grid::under(layout.rules()), fleet::of(layout), [0.0; TRAITS]);
    for (index, &place) in fleet.iter().enumerate() {
        let contact = Surroundings::without(grid, &fleet, index).contact(place);
        add(&mut sum, 1.0, &traits(grid, Some(fleet[0].length), place, contact));
    }
    sum
}
