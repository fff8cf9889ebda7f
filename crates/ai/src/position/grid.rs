//! Cells and places for ships, as plain numbers.

use battleship_core::{Cell, ClassId, Direction, Rules, Ship, Target, Touching};

/// The board, with its cells numbered in reading order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Grid {
    pub(crate) rows: usize,
    pub(crate) columns: usize,
}

/// A place for a ship: twice the number of its first cell, plus one if it runs down.
pub(crate) type Spot = usize;

impl Grid {
    pub(crate) fn of(target: &Target) -> Grid {
        Grid::under(target.rules())
    }

    pub(crate) fn under(rules: &Rules) -> Grid {
        Grid { rows: rules.rows(), columns: rules.columns() }
    }

    pub(crate) fn size(self) -> usize {
        self.rows * self.columns
    }

    pub(crate) fn index(self, cell: Cell) -> usize {
        cell.row() * self.columns + cell.column()
    }

    pub(crate) fn spot(cell: usize, down: bool) -> Spot {
        2 * cell + usize::from(down)
    }

    pub(crate) fn spot_of(self, ship: Ship) -> Spot {
        Grid::spot(self.index(ship.at()), ship.direction() == Direction::Down)
    }

    /// The ship of `class` that lies on `spot`.
    pub(crate) fn ship(self, rules: &Rules, class: ClassId, spot: Spot) -> Ship {
        let at = rules.cell(spot / 2 / self.columns, spot / 2 % self.columns);
        Ship::new(rules, class, at.expect("a spot is on the board"), Direction::BOTH[spot % 2])
    }

    pub(crate) fn cells(self, spot: Spot, length: usize) -> impl Iterator<Item = usize> + Clone {
        let step = if spot % 2 == 1 { self.columns } else { 1 };
        (0..length).map(move |index| spot / 2 + index * step)
    }

    /// The cells of a spot, and those around it that `touching` keeps clear.
    pub(crate) fn claim(
        self,
        spot: Spot,
        length: usize,
        touching: Touching,
    ) -> impl Iterator<Item = usize> {
        let (top, left) = (spot / 2 / self.columns, spot / 2 % self.columns);
        let (height, width) = if spot % 2 == 1 { (length, 1) } else { (1, length) };
        let margin = usize::from(touching != Touching::Allowed);
        let around = move |start: usize, size: usize, side: usize| {
            start.saturating_sub(margin)..(start + size + margin).min(side)
        };
        around(top, height, self.rows).flat_map(move |row| {
            let is_beside = (top..top + height).contains(&row) || touching == Touching::Never;
            let columns =
                if is_beside { around(left, width, self.columns) } else { left..left + width };
            columns.map(move |column| row * self.columns + column)
        })
    }

    /// Every spot on the board for a ship of `length`.
    pub(crate) fn spots(self, length: usize) -> impl Iterator<Item = Spot> {
        let each = move |rows: usize, columns: usize, down: bool| {
            (0..rows).flat_map(move |row| {
                (0..columns).map(move |column| Grid::spot(row * self.columns + column, down))
            })
        };
        let starts = |side: usize| (side + 1).saturating_sub(length);
        let tops = if length > 1 { starts(self.rows) } else { 0 };
        each(self.rows, starts(self.columns), false).chain(each(tops, self.columns, true))
    }

    /// The same spot on the board with its rows and columns swapped.
    pub(crate) fn transpose(self, spot: Spot) -> Spot {
        Grid::spot(
            spot / 2 % self.columns * self.rows + spot / 2 / self.columns,
            spot.is_multiple_of(2),
        )
    }

    /// The number of cells between this one and the nearest edge.
    pub(crate) fn ring(self, cell: usize) -> usize {
        let (row, column) = (cell / self.columns, cell % self.columns);
        row.min(column).min(self.rows - 1 - row).min(self.columns - 1 - column)
    }
}
