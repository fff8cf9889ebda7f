//! Measures a way of shooting with far fewer games, by using the luck network as a control variate.

use battleship_core::{Cell, Layout, Rules, Target, derive_seed};
use rayon::prelude::*;

use super::super::features::{OF_CELL, OF_POSITION};
use super::super::model::{Model, numbers};
use super::super::network::Network;
use super::super::{DRAWS, Shortfall};
use super::self_play::{Decision, OUTCOMES, appraise};
use super::{bad_luck, sums};
use crate::{Prior, Strategy};

/// One rule set's luck network, with the model that plays beside it.
pub struct ControlVariate {
    pub(super) model: Model,
    pub(super) luck: Network,
}

impl ControlVariate {
    /// From the second of the files that [`Trainer::finish`](super::Trainer::finish) gave.
    pub fn new(rules: &Rules, luck: &str) -> Option<ControlVariate> {
        let luck = Network::read(&mut numbers(luck), OF_POSITION + OF_CELL + OUTCOMES);
        Some(ControlVariate { model: Model::trained_for(rules)?.clone(), luck })
    }

    /// The shots that `choose` takes to sink `fleet`, less their estimated bad luck. That has mean
    /// zero, so this has the same mean as the shots and far less variance. Where `choose` gives no
    /// cell, the admiral's is taken.
    pub fn adjusted_shots(&self, fleet: &Layout, choose: impl Fn(&Target) -> Option<Cell>) -> f64 {
        self.play(fleet, choose).0
    }

    fn play(
        &self,
        fleet: &Layout,
        choose: impl Fn(&Target) -> Option<Cell>,
    ) -> (f64, Vec<Shortfall>) {
        let (mut target, mut shots, mut shortfalls) = (Target::new(fleet.rules()), 0.0, Vec::new());
        while !target.is_fleet_sunk() {
            let (appraisal, before) = (appraise(&self.model, DRAWS, &target), target.clone());
            let cells: Vec<Cell> = target.unshot().collect();
            let best = appraisal.best_of(cells.into_iter()).next().expect("a ship is afloat");
            let at = choose(&target).unwrap_or(best);
            let shot = target.fire(fleet, at).expect("a bot shoots no cell twice");
            let decision = Decision::new(&before, &appraisal, [at; 2], 0.0, shot);
            let (luck, _) =
                bad_luck(&self.luck, &sums(&self.luck, &decision, &decision.best), &decision);
            shots += f64::from(1.0 - luck);
            shortfalls.push(appraisal.shortfall(at, best));
        }
        (shots, shortfalls)
    }

    /// The [`Model::tolerance`], by a grid search: that with which the losses of `density` and
    /// `hunter` best add up to the shots that they really fall behind by.
    pub(super) fn tolerance(&self, rules: &Rules) -> f32 {
        const GAMES: u64 = 400;
        let games = |strategy: Option<Strategy>| {
            let play = |game: u64| {
                // The label is hashed into the seed, so renaming it could change the weights files.
                let fleet = Layout::random(rules, derive_seed(0, "doubt", game)).expect("it fits");
                self.play(&fleet, |target| strategy?.choose(target, 1, game, Prior::Uniform).pop())
            };
            let games: Vec<(f64, Vec<Shortfall>)> = (0..GAMES).into_par_iter().map(play).collect();
            let shots = games.iter().map(|game| game.0).sum::<f64>() / GAMES as f64;
            (shots as f32, games.into_iter().flat_map(|game| game.1).collect::<Vec<_>>())
        };
        let (par, others) =
            (games(None).0, [Strategy::Density, Strategy::Hunter].map(Some).map(games));
        let misfit = |tolerance: f32| -> f32 {
            let each = |(shots, shortfalls): &(f32, Vec<Shortfall>)| {
                let lost =
                    shortfalls.iter().map(|it| it.loss(tolerance)).sum::<f32>() / GAMES as f32;
                (lost - (shots - par)).powi(2) / (shots - par)
            };
            others.iter().map(each).sum()
        };
        let tolerances = (0..60).map(|step| step as f32 / 200.0);
        tolerances.min_by(|&a, &b| misfit(a).total_cmp(&misfit(b))).unwrap_or(0.0)
    }
}
