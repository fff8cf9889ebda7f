//! Sets of cells, a bit for each.

use std::fmt;

use crate::cell::{Cell, MAX_SIDE};

/// A set of cells that iterates in reading order.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct CellSet {
    rows: [u32; MAX_SIDE],
}

impl CellSet {
    /// Whether `cell` is in the set.
    pub fn contains(&self, cell: Cell) -> bool {
        self.rows[cell.row()] >> cell.column() & 1 == 1
    }

    /// Adds `cell`, and says whether it was new.
    pub fn insert(&mut self, cell: Cell) -> bool {
        let new = !self.contains(cell);
        self.rows[cell.row()] |= 1 << cell.column();
        new
    }

    /// Takes `cell` out.
    pub fn remove(&mut self, cell: Cell) {
        self.rows[cell.row()] &= !(1 << cell.column());
    }

    /// The number of cells.
    pub fn len(&self) -> usize {
        self.rows.iter().map(|row| row.count_ones() as usize).sum()
    }

    /// Whether there is no cell.
    pub fn is_empty(&self) -> bool {
        self.rows.iter().all(|&row| row == 0)
    }

    /// The cells in reading order.
    pub fn iter(&self) -> impl Iterator<Item = Cell> + use<> {
        self.rows.into_iter().enumerate().flat_map(|(row, mut bits)| {
            std::iter::from_fn(move || {
                let cell = Cell::new(row, bits.trailing_zeros() as usize)?;
                bits &= bits - 1;
                Some(cell)
            })
        })
    }
}

impl Extend<Cell> for CellSet {
    fn extend<I: IntoIterator<Item = Cell>>(&mut self, cells: I) {
        for cell in cells {
            self.insert(cell);
        }
    }
}

impl FromIterator<Cell> for CellSet {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut set = CellSet::default();
        set.extend(cells);
        set
    }
}

impl fmt::Debug for CellSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
