//! The random parts of a case: fleets, and the order of shots at them.

use std::iter::repeat_n;
use std::ops::Range;

use battleship_core::{Cell, Layout, Rules, Setup, Ship};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::plan::{Edge, Plan};
use crate::layouts::{is_at_edge, touch};
use crate::{Course, Version};

/// How often a fleet is tried at each [`Fit`]. The courses' own rules have room for every plan, so they
/// go on until they find it.
const TRIES: usize = 12;
const TRIES_IF_USUAL: usize = 1000;

/// How closely a fleet follows its plan. Other rules than the usual may leave no room for the plan.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fit {
    Exact,
    /// Each ship follows it if it can.
    Nearest,
    Any,
}

impl Fit {
    /// One for each try at a fleet, the closest first.
    pub(super) fn tries(rules: &Rules) -> impl Iterator<Item = Fit> + use<> {
        let is_usual = Course::ALL.iter().any(|&it| Version::from(it).rules() == rules);
        let exact = repeat_n(Fit::Exact, if is_usual { TRIES_IF_USUAL } else { TRIES });
        exact.chain(repeat_n(Fit::Nearest, TRIES)).chain([Fit::Any; 2])
    }
}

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

    /// A cell off the edges that `is_wanted`, or else one on them.
    pub(super) fn inner_cell(
        &mut self,
        rules: &Rules,
        is_wanted: impl Fn(Cell) -> bool,
    ) -> Option<Cell> {
        let (outer, inner): (Vec<_>, Vec<_>) =
            rules.cells().filter(|&it| is_wanted(it)).partition(|&it| is_at_edge(rules, it));
        inner.choose(&mut self.0).or_else(|| outer.choose(&mut self.0)).copied()
    }

    /// A fleet that has the ships `given`, and the others where `plan` allows. `None` if this try failed.
    pub(super) fn fleet(
        &mut self,
        rules: &Rules,
        given: &[Ship],
        plan: Plan,
        fit: Fit,
    ) -> Option<Layout> {
        if fit == Fit::Any {
            return Layout::random(rules, self.0.random()).ok().filter(|_| given.is_empty());
        }
        let mut setup = Setup::new(rules);
        given.iter().try_for_each(|&ship| setup.place(ship)).ok()?;
        for class in Vec::from_iter(setup.remaining()) {
            let places = |is_wanted: &dyn Fn(Ship) -> bool| {
                Vec::from_iter(
                    Ship::placements(rules, class)
                        .filter(|&it| is_wanted(it) && setup.check(it).is_ok()),
                )
            };
            let mut choices = places(&|ship| plan.allows(rules, ship, setup.ships()));
            if choices.is_empty() && fit == Fit::Nearest {
                choices = places(&|ship| {
                    !setup.ships().iter().any(|&it| it.class() == class && touch(ship, it))
                });
            }
            setup.place(*choices.choose(&mut self.0)?).ok()?;
        }
        setup.finish().ok()
    }

    /// `fleet` with one ship moved so that it and another `are_near`, as a layout under `rules`.
    pub(super) fn moved_near(
        &mut self,
        fleet: &Layout,
        rules: &Rules,
        are_near: fn(Ship, Ship) -> bool,
    ) -> Option<Layout> {
        self.shuffled(fleet.ships().iter().copied()).into_iter().find_map(|moved| {
            let mut setup = Setup::new(rules);
            fleet
                .ships()
                .iter()
                .filter(|&&it| it != moved)
                .try_for_each(|&it| setup.place(it))
                .ok()?;
            // Cells of one letter might be grouped in another way.
            let is_apt =
                |other: &&Ship| other.class() != moved.class() || rules.spec().fleet.len() == 1;
            let fits = |&ship: &Ship| {
                setup.check(ship).is_ok()
                    && setup.ships().iter().filter(is_apt).any(|&it| are_near(ship, it))
            };
            let ship = *Vec::from_iter(Ship::placements(rules, moved.class()).filter(fits))
                .choose(&mut self.0)?;
            setup.place(ship).ok()?;
            setup.finish().ok()
        })
    }

    /// Shots at `fleet` that open with `first`, miss `misses` times and leave `spared` cells unhit, as
    /// far as there are so many. The last is a hit. The misses keep off the edges, but that with
    /// `tries_edges` each gets one.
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
        water.sort_by_key(|&cell| is_at_edge(rules, cell));
        missed.extend(water);
        let mut hits = hits.into_iter().skip(spared);
        let last = hits.next();
        let middle = self.shuffled(hits.chain(missed.into_iter().take(misses)));
        [first, &middle, last.as_slice()].concat()
    }
}
