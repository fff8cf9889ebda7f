//! Reading two boards back from an output.

use battleship_core::{BySide, Cell, Side};

use super::line::OutputLine;
use super::meaning::Meaning;
use super::row::{ABSENT, Row};

/// The marks of a hit and of a miss in Battle of Ships.
pub(crate) const SHOTS: &str = "XO";

/// The symbols of each player's board, in reading order.
pub(crate) type Marks = BySide<Vec<u8>>;

/// Both boards, as they are drawn once.
pub(crate) struct Grid<'a> {
    pub(crate) marks: Marks,
    pub(crate) width: usize,
    /// The line that draws each row.
    pub(crate) rows: BySide<Vec<Option<&'a OutputLine<'a>>>>,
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
            let width = usize::from(row.size.1);
            if room.is_none() {
                let marks = BySide::from_fn(|_| vec![ABSENT; row.height() * width]);
                let rows = BySide::from_fn(|_| vec![None; row.height()]);
                grids.push(Grid { marks, width, rows, is_stacked: row.is_half });
            }
            let (grid, index) = (grids.last_mut().expect("there is one now"), row.index());
            for owner in
                if row.is_half { vec![room.unwrap_or(Side::One)] } else { Side::BOTH.into() }
            {
                grid.marks[owner][index * width..][..width].copy_from_slice(row.marks(owner));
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

    fn at(&self, owner: Side, cell: Cell) -> u8 {
        self.marks[owner][cell.row() * self.width + cell.column()]
    }

    /// Whether Battle of Ships shows a shot on `cell`.
    pub(crate) fn is_shot(&self, owner: Side, cell: Cell) -> bool {
        SHOTS.as_bytes().contains(&self.at(owner, cell))
    }

    /// The first row that is missing or has the wrong number of cells, and its board.
    pub(crate) fn misshapen_row(&self) -> Option<(Side, usize)> {
        let rows = (0..self.rows.one.len()).flat_map(|row| Side::BOTH.map(|owner| (owner, row)));
        rows.into_iter().find(|&(owner, row)| {
            self.rows[owner][row]
                .is_none_or(|line| matches!(line.meaning, Meaning::Row(row) if row.is_misshapen))
        })
    }
}
