//! Lists the layouts of a position, as what is left to hit of each.

use std::collections::BTreeMap;

use battleship_core::{Sinkings, Target};

use crate::Prior;
use crate::count::Marginals;
use crate::count::bits::{Bits, WIDE};
use crate::position::Position;

/// Places tried for each fleet that may be listed, since many lead to none. Chosen by hand.
const TRIES_A_FLEET: usize = 200;

/// A ship afloat.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Remains {
    /// A bit for each of its unshot cells, by their place among the live ones.
    pub(super) cells: u64,
    /// A number for what a hit is answered, and one for what the last is. A miss is 0.
    pub(super) answers: [u8; 2],
}

/// The layouts that have the same ships left to hit.
pub(super) struct Fleet {
    pub(super) ships: Vec<Remains>,
    pub(super) cells: u64,
    /// Their chance together.
    pub(super) chance: f64,
}

struct Place {
    cells: Bits<WIDE>,
    claim: Bits<WIDE>,
    remains: Remains,
    weight: f64,
}

struct Listing {
    /// By ship: its places, and whether it is of a kind with the ship before.
    ships: Vec<(Vec<Place>, bool)>,
    hits: Bits<WIDE>,
    placed: Vec<Remains>,
    found: BTreeMap<Vec<Remains>, f64>,
    most: usize,
    tries: usize,
}

/// `None` if there are more than `most`. `live` has the unshot cells that may hold a ship.
pub(super) fn list(
    target: &Target,
    position: &Position,
    marginals: &Marginals,
    live: &[usize],
    most: usize,
) -> Option<Vec<Fleet>> {
    let (grid, sinkings) = (position.grid, target.rules().spec().sinkings);
    let (_, pools) = Position::with_pools(target, Prior::Uniform);
    let pools = pools.iter().filter(|pool| pool.left() > 0);
    let mut ships = Vec::new();
    for ((group, weights), pool) in position.groups.iter().zip(&marginals.spots).zip(pools) {
        // A name tells ships of one length apart only while both are afloat.
        let name = |ship: usize| match sinkings {
            Sinkings::EveryHit => pool.classes[ship].index() as u8,
            _ => group.length as u8,
        };
        for ship in 0..group.count {
            let answers = match sinkings {
                Sinkings::EveryHit => [1 + 2 * name(ship), 2 + 2 * name(ship)],
                Sinkings::ByClass => [1, 1 + name(ship)],
                Sinkings::Unnamed => [1, 2],
                _ => [1, 1],
            };
            let place = |spot| {
                let cells = grid.cells(spot, group.length);
                let unshot = cells.clone().filter_map(|cell| live.binary_search(&cell).ok());
                Place {
                    cells: cells.collect(),
                    claim: position.claim(spot, group.length).collect(),
                    remains: Remains { cells: unshot.map(|bit| 1 << bit).sum(), answers },
                    weight: group.weights[spot],
                }
            };
            let places = group.spots().filter(|&spot| weights[spot] > 0.0).map(place).collect();
            ships.push((places, ship > 0 && name(ship) == name(ship - 1)));
        }
    }
    let hits = (0..grid.size()).filter(|&cell| position.open[cell]).collect();
    let (placed, found) = Default::default();
    let mut listing = Listing { ships, hits, placed, found, most, tries: TRIES_A_FLEET * most };
    listing.place(0, (Bits::NONE, Bits::NONE), 1.0)?;
    let total: f64 = listing.found.values().sum();
    let fleet = |(ships, weight): (Vec<Remains>, f64)| Fleet {
        cells: ships.iter().map(|ship| ship.cells).sum(),
        ships,
        chance: weight / total,
    };
    Some(listing.found.into_iter().map(fleet).collect())
}

impl Listing {
    /// Places the next ship and all after it. One of a kind with the last starts from place `after`.
    fn place(
        &mut self,
        after: usize,
        (covered, claimed): (Bits<WIDE>, Bits<WIDE>),
        weight: f64,
    ) -> Option<()> {
        let ship = self.placed.len();
        let Some((places, is_alike)) = self.ships.get(ship) else {
            if !self.hits.meets(!covered) {
                let mut ships = self.placed.clone();
                ships.retain(|ship| ship.cells != 0);
                ships.sort_unstable();
                *self.found.entry(ships).or_default() += weight;
            }
            return (self.found.len() <= self.most).then_some(());
        };
        for index in if *is_alike { after } else { 0 }..places.len() {
            self.tries = self.tries.checked_sub(1)?;
            let Place { cells, claim, remains, weight: own } = self.ships[ship].0[index];
            if !claimed.meets(cells) {
                self.placed.push(remains);
                self.place(index + 1, (covered | cells, claimed | claim), weight * own)?;
                self.placed.pop();
            }
        }
        Some(())
    }
}
