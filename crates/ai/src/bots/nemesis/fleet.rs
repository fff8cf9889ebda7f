//! Fleets as plain numbers, and where one ship may lie among the others.

use battleship_core::{Layout, Rules, Ship, Target, Touching};

use crate::Prior;
use crate::count::importance;
use crate::position::{Grid, Position, Spot};

/// Where a ship lies, whatever its class.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place {
    pub(super) length: usize,
    pub(super) spot: Spot,
}

impl Place {
    pub(super) fn of(grid: Grid, ship: Ship) -> Place {
        Place { length: ship.length(), spot: grid.spot_of(ship) }
    }

    pub(super) fn cells(self, grid: Grid) -> impl Iterator<Item = usize> + Clone {
        grid.cells(self.spot, self.length)
    }

    pub(super) fn weight(self, grid: Grid, prior: Prior) -> f64 {
        self.cells(grid).map(|cell| prior.weight(grid.ring(cell))).product()
    }
}

/// In order, so that fleets which differ only in the names of ships are equal.
pub(super) type Fleet = Vec<Place>;

pub(super) fn of(layout: &Layout) -> Fleet {
    let grid = Grid::under(layout.rules());
    sorted(layout.ships().iter().map(|&ship| Place::of(grid, ship)))
}

/// Stands in for a fleet that was not revealed: a random one of those that fit `target`. Keeping
/// only the ships that were found would teach that ships lie wherever the bot looks first.
pub(super) fn impute(target: &Target, prior: Prior, seed: u64) -> Option<Fleet> {
    let (position, grid) = (Position::new(target, prior), Grid::of(target));
    let drawn = importance::pick(&position, seed)?.into_iter();
    let drawn = drawn.map(|(group, spot)| Place { length: position.groups[group].length, spot });
    // The position has no group for a wreck whose place is certain, and no open hit there.
    let wrecks = target.wreck_places().into_iter().filter_map(|places| places.first().copied());
    let wrecks = wrecks.filter(|wreck| wreck.cells().all(|at| !position.open[grid.index(at)]));
    let wrecks = wrecks.map(|ship| Place::of(grid, ship));
    Some(sorted(drawn.chain(wrecks))).filter(|fleet| fleet.len() == target.rules().ship_count())
}

fn sorted(places: impl Iterator<Item = Place>) -> Fleet {
    let mut fleet: Fleet = places.collect();
    fleet.sort_unstable();
    fleet
}

pub(super) fn without(fleet: &[Place], index: usize) -> impl Iterator<Item = Place> {
    fleet[..index].iter().chain(&fleet[index + 1..]).copied()
}

/// How near something lies to a ship.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Contact {
    Clear,
    Corner,
    Side,
    Overlap,
}

impl Contact {
    /// Whether `rules` let two ships lie so.
    pub(super) fn is_legal(self, rules: &Rules) -> bool {
        self <= match rules.spec().touching {
            Touching::Allowed => Contact::Side,
            Touching::Corners => Contact::Corner,
            _ => Contact::Clear,
        }
    }
}

/// By cell, how near it is to some ships.
pub(super) struct Surroundings {
    grid: Grid,
    cells: Vec<Contact>,
}

impl Surroundings {
    /// Those of all the ships of `fleet` but the one at `index`.
    pub(super) fn without(grid: Grid, fleet: &[Place], index: usize) -> Surroundings {
        let mut cells = vec![Contact::Clear; grid.size()];
        for ship in without(fleet, index) {
            for (reach, contact) in [
                (Touching::Never, Contact::Corner),
                (Touching::Corners, Contact::Side),
                (Touching::Allowed, Contact::Overlap),
            ] {
                for cell in grid.claim(ship.spot, ship.length, reach) {
                    cells[cell] = cells[cell].max(contact);
                }
            }
        }
        Surroundings { grid, cells }
    }

    pub(super) fn contact(&self, place: Place) -> Contact {
        place.cells(self.grid).map(|cell| self.cells[cell]).max().unwrap_or(Contact::Clear)
    }

    /// Where `rules` let a ship of `length` lie.
    pub(super) fn legal_spots(&self, rules: &Rules, length: usize) -> Vec<(Spot, Contact)> {
        let all = self.grid.spots(length).map(|spot| (spot, self.contact(Place { length, spot })));
        all.filter(|&(_, contact)| contact.is_legal(rules)).collect()
    }
}

/// A value for every place on the board that a ship of the fleet might have.
#[derive(Clone, Debug)]
pub(super) struct ByPlace<T> {
    /// By length, then spot.
    values: Vec<Vec<T>>,
}

impl<T: Clone + Default> ByPlace<T> {
    pub(super) fn from_fn(rules: &Rules, mut value: impl FnMut(Place) -> T) -> ByPlace<T> {
        let (grid, mut values) = (Grid::under(rules), Vec::new());
        for length in lengths(rules) {
            values.resize(length, Vec::new());
            let row = values.push_mut(vec![T::default(); 2 * grid.size()]);
            grid.spots(length).for_each(|spot| row[spot] = value(Place { length, spot }));
        }
        ByPlace { values }
    }

    pub(super) fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.values.iter_mut().flatten()
    }
}

impl<T> std::ops::Index<Place> for ByPlace<T> {
    type Output = T;

    fn index(&self, place: Place) -> &T {
        &self.values[place.length][place.spot]
    }
}

impl<T> std::ops::IndexMut<Place> for ByPlace<T> {
    fn index_mut(&mut self, place: Place) -> &mut T {
        &mut self.values[place.length][place.spot]
    }
}

/// Each length in the fleet, from the shortest.
pub(super) fn lengths(rules: &Rules) -> std::collections::BTreeSet<usize> {
    rules.classes().map(|(_, class)| class.length).collect()
}

pub(super) fn places(grid: Grid, length: usize) -> impl Iterator<Item = Place> {
    grid.spots(length).map(move |spot| Place { length, spot })
}
