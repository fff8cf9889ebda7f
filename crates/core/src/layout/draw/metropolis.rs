//! A random walk over layouts, which in the long run spends equal time on each.
//!
//! A step lifts a few ships and puts each down on a free place. That favours layouts which left the
//! ships few places to choose from, so the step is kept only as often as undoes that: by the product of
//! the numbers of places for the new ships, against the same for the old (Metropolis, with
//! Rosenbluth's weights).

use std::cmp::Reverse;

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::rows::{Block, Rows};
use crate::cell::MAX_SIDE;
use crate::{ClassId, Direction, Rules, Ship};

/// The length of a walk, chosen by hand. Each draw has a walk of its own, from a start of its own.
const STEPS_FOR_EACH_SHIP: usize = 100;
/// A walk is trusted if, over so many of these, at most this share of the fleet's cells stay covered
/// for the first so many steps. `cargo bench --bench layouts` measures walks on both sides of that.
const TEST_WALKS: usize = 12;
const TEST_STEPS_FOR_EACH_SHIP: usize = 50;
const MOST_PERSISTENCE: f64 = 0.02;
/// How often to try dropping the whole fleet on free places, for a start.
const SCATTERINGS: usize = 2000;
/// A board of up to this many rows is held in fewer words, which makes each step quicker.
const FEW_ROWS: usize = 12;

pub(super) struct MetropolisSampler {
    rules: Rules,
    /// The class of each ship, longest first.
    fleet: Vec<ClassId>,
}

/// The first cells of the free places for one length: across, and down.
struct Places<const N: usize> {
    starts: [Rows<N>; 2],
    count: u32,
}

impl MetropolisSampler {
    pub(super) fn new(rules: &Rules) -> MetropolisSampler {
        let mut fleet: Vec<ClassId> = rules.ships().collect();
        fleet.sort_by_key(|&class| Reverse(rules.class(class).length));
        MetropolisSampler { rules: rules.clone(), fleet }
    }

    /// Some layout, found by dropping each ship on a free place. It is far from uniform.
    pub(super) fn scatter(&self, rng: &mut ChaCha8Rng) -> Option<Vec<Ship>> {
        let mut ships = Vec::new();
        let water = self.water::<MAX_SIDE>();
        let mut attempt = |_| self.drop_all(self.fleet.iter().copied(), water, &mut ships, rng);
        (0..SCATTERINGS).find_map(&mut attempt).map(|_| ships)
    }

    pub(super) fn draw(&self, start: &[Ship], rng: &mut ChaCha8Rng) -> Vec<Ship> {
        self.walk(start, rng, |_| ())
    }

    /// Whether a walk is long enough to forget where it began. This goes by its persistence: the share
    /// of the cells that held a ship at first, and have done so after every step since.
    pub(super) fn forgets(&self, start: &[Ship], rng: &mut ChaCha8Rng) -> bool {
        let mut persistent = 0;
        for _ in 0..TEST_WALKS {
            let (mut kept, mut steps) = (Vec::from_iter(self.rules.cells()), 0);
            self.walk(start, rng, |ships| {
                steps += 1;
                if steps <= TEST_STEPS_FOR_EACH_SHIP * ships.len() {
                    kept.retain(|&cell| ships.iter().any(|ship| ship.covers(cell)));
                }
            });
            persistent += kept.len();
        }
        (persistent as f64) < MOST_PERSISTENCE * (TEST_WALKS * self.rules.fleet_cells()) as f64
    }

    /// `watch` sees the ships before each step.
    fn walk(&self, start: &[Ship], rng: &mut ChaCha8Rng, watch: impl FnMut(&[Ship])) -> Vec<Ship> {
        let mut ships = self.scatter(rng).unwrap_or_else(|| self.turned(start, rng));
        ships.sort_by_key(|ship| Reverse(ship.length()));
        match self.rules.rows() {
            ..=FEW_ROWS => self.take_steps::<FEW_ROWS>(&mut ships, rng, watch),
            _ => self.take_steps::<MAX_SIDE>(&mut ships, rng, watch),
        }
        ships
    }

    fn take_steps<const N: usize>(
        &self,
        ships: &mut [Ship],
        rng: &mut ChaCha8Rng,
        mut watch: impl FnMut(&[Ship]),
    ) {
        let water = self.water::<N>();
        let (mut lifted, mut dropped) = (Vec::new(), Vec::new());
        for _ in 0..STEPS_FOR_EACH_SHIP * ships.len() {
            watch(ships);
            let chosen = (0..rng.random_range(2..=4))
                .fold(0_u64, |set, _| set | 1 << rng.random_range(0..ships.len()));
            let mut free = water;
            lifted.clear();
            for (index, &ship) in ships.iter().enumerate() {
                if chosen >> index & 1 == 1 {
                    lifted.push(index);
                } else {
                    self.claim(&mut free, ship);
                }
            }
            let classes = lifted.iter().map(|&index| ships[index].class());
            let Some(new) = self.drop_all(classes, free, &mut dropped, rng) else { continue };
            let old = lifted.iter().map(|&index| {
                let places = self.places(&free, ships[index].length()).count;
                self.claim(&mut free, ships[index]);
                f64::from(places)
            });
            if rng.random::<f64>() * old.product::<f64>() < new {
                lifted.iter().zip(&dropped).for_each(|(&index, &ship)| ships[index] = ship);
            }
        }
    }

    /// A fleet too tight to scatter may hardly move either, so it starts turned or flipped at random.
    fn turned(&self, ships: &[Ship], rng: &mut ChaCha8Rng) -> Vec<Ship> {
        let (rows, columns) = (self.rules.rows(), self.rules.columns());
        let [upends, mirrors, transposes]: [bool; 3] = rng.random();
        let turn = |&ship: &Ship| {
            let Block { row, column, height, width } = Block::of(ship);
            let row = if upends { rows - height - row } else { row };
            let column = if mirrors { columns - width - column } else { column };
            let (at, direction) = if transposes && rows == columns {
                (self.rules.cell(column, row), !ship.direction())
            } else {
                (self.rules.cell(row, column), ship.direction())
            };
            Ship::new(&self.rules, ship.class(), at.expect("it stays on the board"), direction)
        };
        ships.iter().map(turn).collect()
    }

    /// Fills `ships`, and returns the product of the numbers of places that they had to choose from.
    fn drop_all<const N: usize>(
        &self,
        classes: impl Iterator<Item = ClassId>,
        mut free: Rows<N>,
        ships: &mut Vec<Ship>,
        rng: &mut ChaCha8Rng,
    ) -> Option<f64> {
        ships.clear();
        let mut choices = 1.0;
        for class in classes {
            let places = self.places(&free, self.rules.class(class).length);
            let rank = (places.count > 0).then(|| rng.random_range(0..places.count))?;
            self.claim(&mut free, *ships.push_mut(self.nth(&places, rank, class)?));
            choices *= f64::from(places.count);
        }
        Some(choices)
    }

    fn water<const N: usize>(&self) -> Rows<N> {
        Rows::free(self.rules.rows(), self.rules.columns())
    }

    fn claim<const N: usize>(&self, free: &mut Rows<N>, ship: Ship) {
        free.claim(Block::of(ship), self.rules.spec().touching);
    }

    fn places<const N: usize>(&self, free: &Rows<N>, length: usize) -> Places<N> {
        let [mut across, mut down] = [*free, if length > 1 { *free } else { Rows::free(0, 0) }];
        for _ in 1..length {
            across.0 = across.0.map(|row| row & row >> 1);
            down.0 = std::array::from_fn(|row| down.0[row] & down.0.get(row + 1).unwrap_or(&0));
        }
        Places { count: (across.len() + down.len()) as u32, starts: [across, down] }
    }

    fn nth<const N: usize>(
        &self,
        places: &Places<N>,
        mut rank: u32,
        class: ClassId,
    ) -> Option<Ship> {
        for (starts, direction) in places.starts.iter().zip(Direction::BOTH) {
            for (row, &bits) in starts.0[..self.rules.rows()].iter().enumerate() {
                if rank < bits.count_ones() {
                    let column = (0..rank).fold(bits, |bits, _| bits & (bits - 1)).trailing_zeros();
                    let at = self.rules.cell(row, column as usize)?;
                    return Some(Ship::new(&self.rules, class, at, direction));
                }
                rank -= bits.count_ones();
            }
        }
        None
    }
}
