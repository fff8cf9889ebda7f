//! The random parts of a case: fleets, and the order of shots at them.

use std::ops::Range;

use battleship_core::{Cell, Layout, Rules, Setup, Ship};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::plan::{Edge, Plan};
use crate::layouts::is_at_edge;

pub(super) struct Draw(ChaCha8Rng);

impl Draw {
    pub(super) fn new(seed: u64) -> Draw {
        Draw(ChaCha8Rng::seed_from_u64(seed))
    }

    pub(super) fn number(&mut self, range: Range<usize>) -> usize {
        self.0.random_range(range)
    }

    pub(super) fn one_of<T: Copy>(&mut self, items: impl IntoIterator<Item = T>) -> T {
        *Vec::from_iter(items).choose(&mut self.0).expect("there is something to choose")
    }

    pub(super) fn shuffled<T>(&mut self, items: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut items = Vec::from_iter(items);
        items.shuffle(&mut self.0);
        items
    }

    /// A fleet that has the ships `given`, and the others where `plan` allows. `None` if this try failed.
    pub(super) fn fleet(&mut self, rules: &Rules, given: &[Ship], plan: Plan) -> Option<Layout> {
        let mut setup = Setup::new(rules);
        given.iter().try_for_each(|&ship| setup.place(ship)).ok()?;
        for class in Vec::from_iter(setup.remaining()) {
            let fits =
                |&ship: &Ship| plan.allows(rules, ship, setup.ships()) && setup.check(ship).is_ok();
            let ship =
                *Vec::from_iter(Ship::placements(rules, class).filter(fits)).choose(&mut self.0)?;
            setup.place(ship).ok()?;
        }
        setup.finish().ok()
    }

    /// Shots at `fleet` that open with `first`, miss `misses` times and leave `spared` cells unhit.
    /// The last is a hit. The misses keep off the edges, but that with `tries_edges` each gets one.
    pub(super) fn shots(
        &mut self,
        fleet: &Layout,
        first: &[Cell],
        (misses, tries_edges): (usize, bool),
        spared: usize,
    ) -> Vec<Cell> {
        let rules = fleet.rules();
        let cells = self.shuffled(rules.cells().filter(|cell| !first.contains(cell)));
        let (hits, mut water): (Vec<Cell>, Vec<Cell>) =
            cells.iter().partition(|&&cell| fleet.ship_at(cell).is_some());
        let mut missed = Vec::new();
        for edge in Edge::ALL.into_iter().filter(|_| tries_edges) {
            missed.extend(water.extract_if(.., |cell| edge.has(rules, *cell)).next());
        }
        missed.extend(water.into_iter().filter(|&cell| !is_at_edge(rules, cell)));
        let (last, hits) = hits[spared..].split_first().expect("not every cell is spared");
        let middle = self.shuffled(hits.iter().chain(&missed[..misses]).copied());
        [first, &middle, &[*last]].concat()
    }
}
