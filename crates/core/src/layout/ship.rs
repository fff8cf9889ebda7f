//! One ship on the board.

use serde::{Deserialize, Serialize};

use crate::{Cell, ClassId, Direction, Rules, Touching};

/// A ship of some class at some place, which need not be legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ship {
    class: ClassId,
    at: Cell,
    direction: Direction,
    length: u8,
}

impl Ship {
    /// The ship of `class` whose top-left cell is `at`. A ship of one cell always points right.
    pub fn new(rules: &Rules, class: ClassId, at: Cell, direction: Direction) -> Ship {
        let length = rules.class(class).length as u8;
        let direction = if length == 1 { Direction::Right } else { direction };
        Ship { class, at, direction, length }
    }

    /// Every ship of `class` that lies on the board, in reading order and horizontal first.
    pub fn placements(rules: &Rules, class: ClassId) -> impl Iterator<Item = Ship> + '_ {
        let directions = &Direction::BOTH[..rules.class(class).length.min(2)];
        rules
            .cells()
            .flat_map(move |at| directions.iter().map(move |&way| Ship::new(rules, class, at, way)))
            .filter(|ship| ship.is_on_board(rules))
    }

    /// Its class.
    pub fn class(self) -> ClassId {
        self.class
    }

    /// Its top-left cell.
    pub fn at(self) -> Cell {
        self.at
    }

    /// The way it runs from there.
    pub fn direction(self) -> Direction {
        self.direction
    }

    /// The number of cells that it covers.
    pub fn length(self) -> usize {
        self.length.into()
    }

    /// Its cells from the top left, less any that lie beyond the largest board.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..isize::from(self.length)).filter_map(move |step| self.at.step(self.direction, step))
    }

    /// Whether it lies on `cell`.
    pub fn covers(self, cell: Cell) -> bool {
        let (bottom, right) = self.far_corner();
        (self.at.row()..=bottom).contains(&cell.row())
            && (self.at.column()..=right).contains(&cell.column())
    }

    pub(super) fn is_on_board(self, rules: &Rules) -> bool {
        let (bottom, right) = self.far_corner();
        bottom < rules.rows() && right < rules.columns()
    }

    /// The cells around it on which `rules` let no other ship lie.
    pub fn clearance(self, rules: &Rules) -> impl Iterator<Item = Cell> + '_ {
        let (bottom, right) = self.far_corner();
        let columns = self.at.column().saturating_sub(1)..=right + 1;
        let rows = self.at.row().saturating_sub(1)..=bottom + 1;
        let around =
            rows.flat_map(move |row| columns.clone().filter_map(move |c| rules.cell(row, c)));
        around.filter(move |&at| {
            let speck = Ship { at, length: 1, ..self };
            !self.covers(at) && self.clashes(speck, rules.spec().touching)
        })
    }

    /// Whether the ships overlap, or lie closer than `touching` allows.
    pub(super) fn clashes(self, other: Ship, touching: Touching) -> bool {
        let is_within = |rows: usize, columns: usize| {
            let reaches = |from: Ship, to: Ship| {
                let (bottom, right) = from.far_corner();
                to.at.row() <= bottom + rows && to.at.column() <= right + columns
            };
            reaches(self, other) && reaches(other, self)
        };
        match touching {
            Touching::Allowed => is_within(0, 0),
            Touching::Corners => is_within(1, 0) || is_within(0, 1),
            Touching::Never => is_within(1, 1),
        }
    }

    fn far_corner(self) -> (usize, usize) {
        match self.direction {
            Direction::Right => (self.at.row(), self.at.column() + self.length() - 1),
            Direction::Down => (self.at.row() + self.length() - 1, self.at.column()),
        }
    }

    /// The ship as records and the bot protocol write it.
    pub fn named(self, rules: &Rules) -> NamedShip {
        NamedShip::new(rules.class(self.class).name.clone(), self.at, self.direction)
    }
}

/// A ship as it is written: `{"name":"Carrier","at":"A1","direction":"right"}`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct NamedShip {
    /// The name of its class.
    pub name: String,
    /// Its top-left cell.
    pub at: Cell,
    /// The way it runs from there.
    pub direction: Direction,
}

/// A [`NamedShip`] with its length, so that whoever draws it needs no rules.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Ship"))]
pub struct DrawnShip {
    #[serde(flatten)]
    ship: NamedShip,
    length: usize,
}

impl DrawnShip {
    /// `ship`, under any `name`.
    pub fn new(name: impl Into<String>, ship: &Ship) -> DrawnShip {
        DrawnShip { ship: NamedShip::new(name, ship.at(), ship.direction()), length: ship.length() }
    }

    /// Each of `ships`, under the name of its class.
    pub fn all(rules: &Rules, ships: &[Ship]) -> Vec<DrawnShip> {
        ships.iter().map(|ship| DrawnShip::new(&rules.class(ship.class()).name, ship)).collect()
    }
}

impl NamedShip {
    /// A ship of the class called `name`.
    pub fn new(name: impl Into<String>, at: Cell, direction: Direction) -> Self {
        NamedShip { name: name.into(), at, direction }
    }
}
