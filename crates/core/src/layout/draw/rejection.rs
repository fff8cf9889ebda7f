//! Rejection sampling: placing every ship at random, and starting again on any clash. Moving only the ship that clashed
//! would favour some layouts.

use std::cmp::Reverse;

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use crate::{Rules, Ship, Touching};

/// It counts as quick if it draws this many layouts in `TEST_WORK` comparisons of two ships. Both
/// were chosen by hand. They decide only which method is used, and never which layouts are likely.
const TEST_LAYOUTS: usize = 16;
const TEST_WORK: u64 = 4_000_000;

pub(super) struct RejectionSampler {
    /// By class.
    placements: Vec<Vec<Ship>>,
    /// The class of each ship, longest first, so that a clash comes early.
    order: Vec<usize>,
    touching: Touching,
}

impl RejectionSampler {
    pub(super) fn new(rules: &Rules) -> RejectionSampler {
        let placements = rules.classes().map(|(id, _)| Ship::placements(rules, id).collect());
        let mut order: Vec<usize> = rules.ships().map(|class| class.index()).collect();
        order.sort_by_key(|&class| Reverse(rules.spec().fleet[class].length));
        RejectionSampler {
            placements: placements.collect(),
            order,
            touching: rules.spec().touching,
        }
    }

    pub(super) fn is_quick(&self, rng: &mut ChaCha8Rng) -> bool {
        let mut work = TEST_WORK;
        (0..TEST_LAYOUTS).all(|_| self.draw_within(&mut work, rng).is_some())
    }

    pub(super) fn draw(&self, rng: &mut ChaCha8Rng) -> Vec<Ship> {
        self.draw_within(&mut { u64::MAX }, rng)
            .expect("a quick rejection does not run out of that")
    }

    fn draw_within(&self, work: &mut u64, rng: &mut ChaCha8Rng) -> Option<Vec<Ship>> {
        let mut placed: Vec<Ship> = Vec::with_capacity(self.order.len());
        while let Some(&class) = self.order.get(placed.len()) {
            let choices = &self.placements[class];
            let ship = choices[rng.random_range(0..choices.len())];
            *work = work.checked_sub(1 + placed.len() as u64)?;
            if placed.iter().any(|other| other.clashes(ship, self.touching)) {
                placed.clear();
            } else {
                placed.push(ship);
            }
        }
        Some(placed)
    }
}
