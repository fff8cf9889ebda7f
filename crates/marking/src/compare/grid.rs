//! Reading two boards back from an output. Both games print them side by side, with row numbers.

use battleship_core::{BySide, Cell, Side};

use super::walk::{Pair, Spot};
use crate::{Fault, Finding};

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
    fn around(spot: Spot) -> Option<Grid> {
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
    fn slips(&self, actual: &Grid) -> Vec<Slip> {
        let of = |owner: Side| {
            let pairs = self.marks(owner).zip(actual.marks(owner));
            pairs.map(move |((cell, wanted), (_, shown))| Slip { owner, cell, wanted, shown })
        };
        Side::BOTH.into_iter().flat_map(of).filter(|slip| slip.wanted != slip.shown).collect()
    }
}

/// Explains a difference within the boards, if that is where it is. Unless they are misshapen or in
/// each other's place, `explain` does it, from the first wrong cell, all of them, and what is shown.
pub(super) fn difference(
    pair: Pair,
    explain: impl FnOnce(Slip, &[Slip], &Grid) -> Option<Finding>,
) -> Option<Finding> {
    let row = row_of(pair.expected.line())?;
    let board = |message: String| Finding::new(Fault::Board, message);
    if row_of(pair.actual.line()) != Some(row) {
        let message = format!("row {} must be its number and ten cells, for each board", row + 1);
        return pair.actual.line().contains("- -").then(|| board(message));
    }
    let (wanted, shown) = (Grid::around(pair.expected)?, Grid::around(pair.actual)?);
    if wanted.0.one == shown.0.two && wanted.0.two == shown.0.one {
        let hint = "Player 1's ships, and the shots at them, are always on the left";
        return Some(board("the two boards have changed places".into()).hint(hint));
    }
    let slips = wanted.slips(&shown);
    explain(*slips.iter().find(|slip| slip.cell.row() == row)?, &slips, &shown)
}

/// The cell whose row is this one's column, and whose column is its row.
pub(super) fn transposed(cell: Cell) -> Cell {
    Cell::new(cell.column(), cell.row()).unwrap_or(cell)
}

/// Which row of the boards `line` is, from 0.
pub(super) fn row_of(line: &str) -> Option<usize> {
    (0..SIDE).find(|&row| line.len() > 2 * SIDE && read_row(line, row).is_some())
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
        // The line of column numbers would pass for row 1.
        let is_marks = !marks.iter().any(|mark| matches!(mark, '1'..='9'));
        (is_numbered && is_marks).then_some(marks)
    };
    let two = board()?;
    Some(BySide { one: board()?, two })
}
