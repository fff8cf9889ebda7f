//! Reading two boards back from an output. Both games print them side by side, with row numbers.

use battleship_core::{BySide, Cell, Side};

use super::walk::Spot;

const SIDE: usize = 10;

/// The marks of each player's board, in reading order.
pub(super) struct Grid(BySide<Vec<char>>);

/// A cell that is shown wrongly.
#[derive(Clone, Copy)]
pub(super) struct Slip {
    pub(super) owner: Side,
    pub(super) cell: Cell,
    pub(super) wanted: char,
    pub(super) shown: char,
}

impl Grid {
    /// The boards that have a row at `spot`.
    pub(super) fn around(spot: Spot) -> Option<Grid> {
        let line_end = spot.at + spot.halves().1.len();
        let top = filled(spot.text[..line_end].rsplit('\n')).nth(row_of(spot.line())?)?;
        Grid::read(&spot.text[top.as_ptr().addr() - spot.text.as_ptr().addr()..])
    }

    /// The first boards from `spot` on.
    pub(super) fn after(spot: Spot) -> Option<Grid> {
        Grid::read(spot.lines().find(|(_, line)| row_of(line) == Some(0))?.0.rest())
    }

    fn read(text: &str) -> Option<Grid> {
        let mut lines = filled(text.split('\n'));
        let mut marks = BySide::<Vec<char>>::default();
        for row in 0..SIDE {
            let read = read_row(lines.next()?, row)?;
            Side::BOTH.into_iter().for_each(|side| marks[side].extend(&read[side]));
        }
        Some(Grid(marks))
    }

    pub(super) fn marks(&self, owner: Side) -> impl Iterator<Item = (Cell, char)> {
        let cells = (0..SIDE * SIDE).filter_map(|index| Cell::new(index / SIDE, index % SIDE));
        cells.zip(self.0[owner].iter().copied())
    }

    /// Every cell that `actual` shows otherwise.
    pub(super) fn slips(&self, actual: &Grid) -> Vec<Slip> {
        let of = |owner: Side| {
            let pairs = self.marks(owner).zip(actual.marks(owner));
            pairs.map(move |((cell, wanted), (_, shown))| Slip { owner, cell, wanted, shown })
        };
        Side::BOTH.into_iter().flat_map(of).filter(|slip| slip.wanted != slip.shown).collect()
    }

    pub(super) fn is_mirror_of(&self, other: &Grid) -> bool {
        self.0.one == other.0.two && self.0.two == other.0.one
    }
}

/// The cell whose row is this one's column, and whose column is its row.
pub(super) fn transposed(cell: Cell) -> Cell {
    Cell::new(cell.column(), cell.row()).unwrap_or(cell)
}

/// Which row of the boards `line` is, from 0.
pub(super) fn row_of(line: &str) -> Option<usize> {
    (0..SIDE).find(|&row| read_row(line, row).is_some())
}

fn filled<'a>(lines: impl Iterator<Item = &'a str>) -> impl Iterator<Item = &'a str> {
    lines.filter(|line| !line.trim().is_empty())
}

/// It reads from the end, since a prompt may stand before the first row.
fn read_row(line: &str, row: usize) -> Option<BySide<Vec<char>>> {
    let mut backwards = line.chars().rev().filter(|character| !character.is_whitespace());
    let number = (row + 1).to_string();
    let mut board = || {
        let mut marks: Vec<char> = backwards.by_ref().take(SIDE).collect();
        marks.reverse();
        let is_numbered = number.chars().rev().all(|digit| backwards.next() == Some(digit));
        is_numbered.then_some(marks)
    };
    let two = board()?;
    Some(BySide { one: board()?, two })
}
