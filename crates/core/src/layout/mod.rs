//! Where a fleet lies.

mod draw;
mod setup;
mod ship;

use std::fmt;

pub(crate) use draw::check_fit;
pub use setup::{PlaceError, Setup};
pub use ship::{DrawnShip, NamedShip, Ship};

use crate::text::excerpt;
use crate::{Cell, CellSet, Rules};

/// A whole fleet in legal places. Two layouts are equal if they differ only in the order of ships.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Layout {
    rules: Rules,
    ships: Vec<Ship>,
}

impl Layout {
    /// Checks a fleet, and reports every fault in it.
    pub fn new(
        rules: &Rules,
        ships: impl IntoIterator<Item = Ship>,
    ) -> Result<Layout, LayoutError> {
        Layout::assemble(rules, ships.into_iter().map(Ok))
    }

    /// Checks a fleet as it is written, and reports every fault in it.
    pub fn from_named(rules: &Rules, ships: &[NamedShip]) -> Result<Layout, LayoutError> {
        let resolve = |ship: &NamedShip| match rules.class_named(&ship.name) {
            Some(class) => Ok(Ship::new(rules, class, ship.at, ship.direction)),
            None => Err(PlaceError::UnknownShip(excerpt(&ship.name))),
        };
        Layout::assemble(rules, ships.iter().map(resolve))
    }

    fn assemble(
        rules: &Rules,
        ships: impl Iterator<Item = Result<Ship, PlaceError>>,
    ) -> Result<Layout, LayoutError> {
        let mut setup = Setup::new(rules);
        let mut faults = Vec::new();
        // A ship in a wrong place is reported as that, and not as missing too.
        let mut unseen: Vec<_> = rules.ships().collect();
        for ship in ships {
            let seen = ship.as_ref().ok().map(|ship| ship.class());
            if let Some(index) = unseen.iter().position(|&class| Some(class) == seen) {
                unseen.remove(index);
            }
            faults.extend(ship.and_then(|ship| setup.place(ship)).err());
        }
        faults.extend(unseen.iter().map(|&id| PlaceError::Missing(rules.class(id).name.clone())));
        if faults.is_empty() { setup.finish() } else { Err(LayoutError { faults }) }
    }

    fn trusted(rules: &Rules, mut ships: Vec<Ship>) -> Layout {
        ships.sort_unstable();
        Layout { rules: rules.clone(), ships }
    }

    /// The rules that it is legal under.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The ships in fleet order, and those of one class in reading order.
    pub fn ships(&self) -> &[Ship] {
        &self.ships
    }

    /// The ship on `cell`.
    pub fn ship_at(&self, cell: Cell) -> Option<Ship> {
        self.ships.iter().copied().find(|ship| ship.covers(cell))
    }

    /// Every cell with a ship on it.
    pub fn cells(&self) -> CellSet {
        self.ships.iter().flat_map(|ship| ship.cells()).collect()
    }

    /// The ships with a cell that is not among `hits`.
    pub fn afloat<'a>(&'a self, hits: &'a CellSet) -> impl Iterator<Item = Ship> + 'a {
        self.ships.iter().copied().filter(|ship| !ship.cells().all(|cell| hits.contains(cell)))
    }

    /// The fleet as records and the bot protocol write it.
    pub fn to_named(&self) -> Vec<NamedShip> {
        self.ships.iter().map(|ship| ship.named(&self.rules)).collect()
    }
}

/// Why a fleet is illegal.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct LayoutError {
    faults: Vec<PlaceError>,
}

impl LayoutError {
    /// Every fault; there is at least one.
    pub fn faults(&self) -> &[PlaceError] {
        &self.faults
    }
}

impl fmt::Display for LayoutError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 8;
        let shown: Vec<String> =
            self.faults.iter().take(SHOWN).map(PlaceError::to_string).collect();
        f.write_str(&shown.join("; "))?;
        match self.faults.len() - shown.len() {
            0 => Ok(()),
            more => write!(f, "; and {more} more"),
        }
    }
}
