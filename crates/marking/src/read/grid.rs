//! Reading two boards back from an output.

use battleship_core::{BySide, Cell, Side};

use super::line::OutputLine;
use super::meaning::Meaning;
use super::row::{ABSENT, Row, SIDE};

/// Both boards, as they are drawn once.
pub(crate) struct Grid<'a> {
    pub(crate) marks: BySide<[u8; SIDE * SIDE]>,
    /// The line that draws each row.
    pub(crate) rows: BySide<[Option<&'a OutputLine<'a>>; SIDE]>,
    /// Whether one board stands under the other.
    pub(crate) is_stacked: bool,
}

impl<'a> Grid<'a> {
    /// Each drawing of the boards in `lines`.
    pub(crate) fn all(lines: &'a [OutputLine<'a>]) -> Vec<Grid<'a>> {
        let mut grids: Vec<Grid> = Vec::new();
        for line in lines {
            let Meaning::Row(row) = line.meaning else { continue };
            let room = grids.last().and_then(|grid| grid.room_for(row));
            if room.is_none() {
                let marks = BySide::from_fn(|_| [ABSENT; SIDE * SIDE]);
                grids.push(Grid { marks, rows: BySide::default(), is_stacked: row.is_half });
            }
            let (grid, index) = (grids.last_mut().expect("there is one now"), row.index());
            for owner in
                if row.is_half { vec![room.unwrap_or(Side::One)] } else { Side::BOTH.into() }
            {
                let marks = row.marks[if row.is_half { Side::One } else { owner }];
                grid.marks[owner][index * SIDE..][..SIDE].copy_from_slice(&marks);
                grid.rows[owner][index] = Some(line);
            }
        }
        grids
    }

    /// The first board that `row` could go on with.
    fn room_for(&self, row: Row) -> Option<Side> {
        let is_open = |&owner: &Side| self.rows[owner][row.index()..].iter().all(Option::is_none);
        Side::BOTH.into_iter().take(1 + usize::from(row.is_half && self.is_stacked)).find(is_open)
    }

    pub(crate) fn at(&self, owner: Side, cell: Cell) -> u8 {
        self.marks[owner][cell.row() * SIDE + cell.column()]
    }

    /// The first row that is missing or has the wrong number of cells, and its board.
    pub(crate) fn misshapen_row(&self) -> Option<(Side, usize)> {
        let rows = (0..SIDE).flat_map(|row| Side::BOTH.map(|owner| (owner, row)));
        rows.into_iter().find(|&(owner, row)| {
            self.rows[owner][row]
                .is_none_or(|line| matches!(line.meaning, Meaning::Row(row) if row.is_misshapen))
        })
    }
}
