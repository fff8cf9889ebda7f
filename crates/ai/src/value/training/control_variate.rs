//! Measures a way of shooting with far fewer games, by using the luck network as a control variate.

use battleship_core::{Cell, Layout, Target};

use super::super::features::{OF_CELL, OF_POSITION};
use super::super::model::numbers;
use super::super::network::Network;
use super::super::{Appraisal, rough_marginals};
use super::decision::{Decision, Expectation, OUTCOMES};
use super::{bad_luck, sums};
use crate::Prior;
use crate::bots::admiral::Volley;

/// Enough that the bias of a sample's odds is far below the error of a measurement.
const DRAWS: usize = 6000;

/// The luck network that was trained beside the model.
pub struct ControlVariate {
    luck: Network,
}

impl ControlVariate {
    /// The one that `examples/train.rs` wrote.
    pub fn trained() -> ControlVariate {
        let numbers = &mut numbers(include_bytes!("../weights/luck.bin"));
        ControlVariate { luck: Network::read(numbers, OF_POSITION + OF_CELL + OUTCOMES) }
    }

    /// The shots that it takes to sink `fleet`, less their estimated bad luck. That has mean zero, so
    /// this has the same mean as the shots and far less variance. `choose` calls so many shots.
    pub fn adjusted_shots(
        &self,
        fleet: &Layout,
        choose: impl Fn(&Target, usize) -> Vec<Cell>,
    ) -> f64 {
        let count = |target: &Target| rough_marginals(target, Prior::Uniform);
        let (mut target, mut shots) = (Target::new(fleet.rules()), 0.0);
        while !target.is_fleet_sunk() {
            let (size, before) = (target.full_volley(), target.clone());
            let marginals = count(&before).expect("a real fleet fits");
            let appraisal = Appraisal::from_marginals(&before, marginals, size);
            let expectation = Expectation::new(&before, fleet, &appraisal, DRAWS);
            let mut volley = Volley::new(&before, appraisal, &count);
            for (at, left) in choose(&before, size).into_iter().zip((0..size).rev()) {
                target.fire(fleet, at).expect("a bot shoots no cell twice");
                let decision = Decision::new(&volley.appraisal, &expectation, [at; 2], 0.0, at);
                let sums = sums(&self.luck, &decision, &decision.best);
                shots += f64::from(1.0 - bad_luck(&self.luck, &sums, &decision));
                if left > 0 {
                    volley.call(at);
                }
            }
        }
        shots
    }
}
