//! Which way round a board is drawn. Hasbro's has letters for its rows; names of cells never change.

use battleship_core::{Cell, Rules};

/// The place in a drawing of `cell`, and equally the cell at a place. Only a square board is turned, so
/// it is on the board.
pub fn transpose(rules: &Rules, cell: Cell) -> Cell {
    Cell::new(cell.column(), cell.row()).filter(|_| rules.is_drawn_turned()).unwrap_or(cell)
}

/// The headings of the drawn row and the drawn column in which `cell` lies.
pub fn headings(rules: &Rules, cell: Cell) -> (String, String) {
    let (number, letter) = ((cell.row() + 1).to_string(), cell.letter().to_string());
    if rules.is_drawn_turned() { (letter, number) } else { (number, letter) }
}
