//! Drops partial layouts that have left too little room for the rest of the fleet. In a dense fleet
//! that is nearly all of them.
//!
//! The forward pass does not check again, so an index that was dropped may get a value if it lies between two
//! that were not. That does no harm, as no layout is finished from it.

use battleship_core::Touching;

use super::{Scope, UsageIndex};
use crate::count::bits::Bits;
use crate::position::{Grid, Position};

/// Room is counted in cells. Where ships never touch it is counted in squares of two by two instead,
/// which may overhang the board: a ship meets `2 * (length + 1)` of them, and no two ships meet the same.
pub(super) struct Room {
    grid: Grid,
    is_in_squares: bool,
    /// For each amount of room up to what the whole fleet needs, the set of indexes whose unused ships
    /// need no more.
    fitting: Vec<u64>,
    words: usize,
}

impl Room {
    pub(super) fn new(position: &Position, usage: &UsageIndex, scope: Scope) -> Room {
        let is_in_squares = position.touching == Touching::Never;
        let need = |index: usize| -> usize {
            let groups = position.groups.iter().zip(&usage.strides).filter(|(_, it)| **it > 0);
            let each = groups.map(|(group, stride)| {
                let left = group.count - index / stride % (group.count + 1);
                left * if is_in_squares { 2 * (group.length + 1) } else { group.length }
            });
            each.sum()
        };
        let need = |index| if scope == Scope::AnyShips { 0 } else { need(index) };
        let words = usage.words();
        let mut fitting = vec![0; (need(0) + 1) * words];
        (0..usage.size).for_each(|it| fitting[need(it) * words + it / 64] |= 1 << (it % 64));
        (words..fitting.len()).for_each(|word| fitting[word] |= fitting[word - words]);
        Room { grid: position.grid, is_in_squares, fitting, words }
    }

    /// The set of indexes whose unused ships may fit outside the `claimed` cells.
    #[inline(always)]
    pub(super) fn suffices_for<const W: usize>(&self, claimed: Bits<W>) -> &[u64] {
        let Grid { rows, columns } = self.grid;
        let room = if self.is_in_squares {
            let (mut squares, mut above) = (0, 0);
            for row in 0..=rows {
                let free = if row < rows { (!claimed).stretch(row * columns, columns) } else { 0 };
                let either = std::mem::replace(&mut above, free) | free;
                squares += (either | either << 1).count_ones();
            }
            squares
        } else {
            self.grid.size() as u32 - claimed.len()
        };
        let start = (room as usize * self.words).min(self.fitting.len() - self.words);
        &self.fitting[start..][..self.words]
    }
}
