//! The random parts of a case: fleets, and the order of shots at them.

use std::ops::Range;

use battleship_core::{Cell, Direction, Layout, Rules, Setup, Ship, Side};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::touching::touch;

pub(super) struct Draw(ChaCha8Rng);

impl Draw {
    pub(super) fn new(seed: u64) -> Draw {
        Draw(ChaCha8Rng::seed_from_u64(seed))
    }

    pub(super) fn number(&mut self, range: Range<usize>) -> usize {
        self.0.random_range(range)
    }

    pub(super) fn side(&mut self) -> Side {
        self.one_of(Side::BOTH)
    }

    pub(super) fn one_of<T: Copy>(&mut self, items: impl IntoIterator<Item = T>) -> T {
        *Vec::from_iter(items).choose(&mut self.0).expect("there is something to choose")
    }

    pub(super) fn shuffled<T>(&mut self, items: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut items = Vec::from_iter(items);
        items.shuffle(&mut self.0);
        items
    }

    /// A fleet with the ships `given`, whose other ships touch none of their own class. It lies
    /// both ways. If `at_edges` it reaches the last row and column, where counting from 0 or 1 goes
    /// wrong, and else neither. `None` if this try failed.
    pub(super) fn fleet(
        &mut self,
        rules: &Rules,
        given: &[Ship],
        at_edges: bool,
    ) -> Option<Layout> {
        let is_last_row = |cell: Cell| cell.row() + 1 == rules.rows();
        let is_last_column = |cell: Cell| cell.column() + 1 == rules.columns();
        let mut setup = Setup::new(rules);
        given.iter().try_for_each(|&ship| setup.place(ship)).ok()?;
        for class in Vec::from_iter(setup.remaining()) {
            let kin = || setup.ships().iter().filter(|ship| ship.class() == class);
            let fits = |&ship: &Ship| {
                setup.check(ship).is_ok()
                    && !kin().any(|&other| touch(ship, other))
                    && (at_edges || !ship.cells().any(|at| is_last_row(at) || is_last_column(at)))
            };
            let ship = self.one_of(Ship::placements(rules, class).filter(fits));
            setup.place(ship).ok()?;
        }
        let layout = setup.finish().ok()?;
        let (cells, ships) = (layout.cells(), layout.ships());
        let is_varied = at_edges
            == (cells.iter().any(is_last_row) && cells.iter().any(is_last_column))
            && Direction::BOTH.iter().all(|&way| ships.iter().any(|ship| ship.direction() == way));
        is_varied.then_some(layout)
    }

    /// Shots at `fleet` that open with `first`, miss `misses` times and leave `spared` cells unhit.
    /// The last is a hit.
    pub(super) fn shots(
        &mut self,
        fleet: &Layout,
        first: &[Cell],
        misses: usize,
        spared: usize,
    ) -> Vec<Cell> {
        let cells = self.shuffled(fleet.rules().cells().filter(|cell| !first.contains(cell)));
        let (hits, water): (Vec<Cell>, Vec<Cell>) =
            cells.iter().partition(|&&cell| fleet.ship_at(cell).is_some());
        let (last, hits) = hits[spared..].split_first().expect("not every cell is spared");
        let middle = self.shuffled(hits.iter().chain(&water[..misses]).copied());
        [first, &middle, &[*last]].concat()
    }
}
