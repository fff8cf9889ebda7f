//! The free cells of a board, as a word for each row.

use crate::cell::MAX_SIDE;
use crate::{Direction, Ship, Touching};

/// By default it has room for a margin below the largest board, and to its right.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Rows<const N: usize = { MAX_SIDE + 1 }>(pub(super) [u32; N]);

/// A rectangle of cells.
#[derive(Clone, Copy)]
pub(super) struct Block {
    pub(super) row: usize,
    pub(super) column: usize,
    pub(super) height: usize,
    pub(super) width: usize,
}

impl Block {
    pub(super) fn new(row: usize, column: usize, length: usize, direction: Direction) -> Block {
        let (height, width) = if direction == Direction::Down { (length, 1) } else { (1, length) };
        Block { row, column, height, width }
    }

    pub(super) fn of(ship: Ship) -> Block {
        Block::new(ship.at().row(), ship.at().column(), ship.length(), ship.direction())
    }

    fn mask(self) -> u32 {
        ((1 << self.width) - 1) << self.column
    }
}

impl<const N: usize> Rows<N> {
    pub(super) fn free(rows: usize, columns: usize) -> Self {
        Rows(std::array::from_fn(|row| if row < rows { (1 << columns) - 1 } else { 0 }))
    }

    pub(super) fn len(&self) -> usize {
        self.0.iter().map(|row| row.count_ones() as usize).sum()
    }

    /// The row and column of the first free cell in reading order.
    pub(super) fn first(&self) -> Option<(usize, usize)> {
        let row = self.0.iter().position(|&row| row != 0)?;
        Some((row, self.0[row].trailing_zeros() as usize))
    }

    /// What is left once the first free cell is taken as water.
    pub(super) fn but_first(mut self) -> Self {
        self.0.iter_mut().filter(|row| **row != 0).take(1).for_each(|row| *row &= *row - 1);
        self
    }

    pub(super) fn has_room(&self, block: Block) -> bool {
        let rows = self.0.get(block.row..block.row + block.height);
        block.column + block.width < 32
            && rows.is_some_and(|rows| rows.iter().all(|row| row & block.mask() == block.mask()))
    }

    /// Takes the cells of `block`, and those around it that `touching` keeps clear.
    pub(super) fn claim(&mut self, block: Block, touching: Touching) {
        let (own, end) = (block.mask(), block.row + block.height);
        let wide = own | own << 1 | own >> 1;
        let (beside, beyond) = match touching {
            Touching::Allowed => (own, 0),
            Touching::Corners => (wide, own),
            Touching::Never => (wide, wide),
        };
        self.0[block.row..end].iter_mut().for_each(|row| *row &= !beside);
        for row in [block.row.wrapping_sub(1), end] {
            self.0.get_mut(row).into_iter().for_each(|row| *row &= !beyond);
        }
    }
}
