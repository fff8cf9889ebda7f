//! A fleet while it is being placed.

use super::{Layout, LayoutError, Ship};
use crate::{Cell, ClassId, Rules, Touching};

/// Part of a fleet, with every ship so far in a legal place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    pub(super) rules: Rules,
    pub(super) ships: Vec<Ship>,
}

/// What is wrong with one ship of a fleet. Ships are named by class.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlaceError {
    /// The rules have no such class.
    #[error("the fleet has no ship called `{0}`")]
    UnknownShip(String),
    /// Every ship of its class is on the board.
    #[error("every {0} is already placed")]
    AlreadyPlaced(String),
    /// It runs over the edge.
    #[error("the {0} runs off the board")]
    OffBoard(String),
    /// It shares a cell with the second ship.
    #[error("the {0} overlaps the {1}")]
    Overlaps(String, String),
    /// It touches the second ship, where the rules forbid that.
    #[error("the {0} touches the {1}")]
    Touches(String, String),
    /// It was never placed.
    #[error("a {0} is missing")]
    Missing(String),
}

impl Setup {
    /// An empty board.
    pub fn new(rules: &Rules) -> Setup {
        Setup { rules: rules.clone(), ships: Vec::new() }
    }

    /// The ships so far, in the order placed.
    pub fn ships(&self) -> &[Ship] {
        &self.ships
    }

    /// The ship on `cell`.
    pub fn ship_at(&self, cell: Cell) -> Option<Ship> {
        self.ships.iter().copied().find(|ship| ship.covers(cell))
    }

    /// The class of each ship still to be placed, in fleet order.
    pub fn remaining(&self) -> impl Iterator<Item = ClassId> + '_ {
        self.rules.classes().flat_map(|(id, _)| std::iter::repeat_n(id, self.left_of(id)))
    }

    fn left_of(&self, class: ClassId) -> usize {
        let placed = self.ships.iter().filter(|ship| ship.class() == class).count();
        self.rules.class(class).count - placed
    }

    /// Says why `ship` could not be placed, trying the causes in the order of [`PlaceError`].
    pub fn check(&self, ship: Ship) -> Result<(), PlaceError> {
        let name = |ship: Ship| self.rules.class(ship.class()).name.clone();
        let clashing = |rule: Touching| self.ships.iter().find(|other| other.clashes(ship, rule));
        if self.left_of(ship.class()) == 0 {
            return Err(PlaceError::AlreadyPlaced(name(ship)));
        }
        if !ship.is_on_board(&self.rules) {
            return Err(PlaceError::OffBoard(name(ship)));
        }
        if let Some(&other) = clashing(Touching::Allowed) {
            return Err(PlaceError::Overlaps(name(ship), name(other)));
        }
        match clashing(self.rules.spec().touching) {
            Some(&other) => Err(PlaceError::Touches(name(ship), name(other))),
            None => Ok(()),
        }
    }

    /// Places `ship` if [`Setup::check`] allows it.
    pub fn place(&mut self, ship: Ship) -> Result<(), PlaceError> {
        self.check(ship)?;
        self.ships.push(ship);
        Ok(())
    }

    /// Picks up the ship on `cell`.
    pub fn take(&mut self, cell: Cell) -> Option<Ship> {
        let index = self.ships.iter().position(|ship| ship.covers(cell))?;
        Some(self.ships.remove(index))
    }

    /// The layout, once no ship is missing.
    pub fn finish(&self) -> Result<Layout, LayoutError> {
        let missing = |class: ClassId| PlaceError::Missing(self.rules.class(class).name.clone());
        let faults: Vec<PlaceError> = self.remaining().map(missing).collect();
        if faults.is_empty() {
            Ok(Layout::trusted(&self.rules, self.ships.clone()))
        } else {
            Err(LayoutError { faults })
        }
    }
}

impl From<Layout> for Setup {
    fn from(layout: Layout) -> Setup {
        Setup { rules: layout.rules, ships: layout.ships }
    }
}
