//! Drops partial layouts that have left too little room for the rest of the fleet. In a dense fleet
//! that is nearly all of them.

use battleship_core::Touching;

use super::{Scope, UsageIndex};
use crate::count::bits::Bits;
use crate::position::{Grid, Position};

/// Room is counted in cells. Where ships never touch it is counted in squares of two by two instead,
/// which may overhang the board: a ship meets `2 * (length + 1)` of them, and no two ships meet the same.
pub(super) struct Room {
    grid: Grid,
    is_in_squares: bool,
    /// By index, what the ships that are not yet used need.
    needs: Vec<u32>,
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
        let need = |index| if scope == Scope::AnyShips { 0 } else { need(index) as u32 };
        let needs = (0..usage.size).map(need).collect();
        Room { grid: position.grid, is_in_squares, needs }
    }

    /// For each index `from` one on, whether the ships that are not yet used may fit outside the `claimed` cells.
    #[inline(always)]
    pub(super) fn suffices<const W: usize>(
        &self,
        claimed: Bits<W>,
        from: usize,
    ) -> impl Iterator<Item = bool> + Clone {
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
        self.needs.get(from..).unwrap_or_default().iter().map(move |&need| need <= room)
    }
}
