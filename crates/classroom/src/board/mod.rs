//! Board files: a line of `;`-separated cells for each row, however they were saved.
//!
//! Whatever cannot move a ship is forgiven, and whatever could is refused.
//!
//! ```
//! use battleship_classroom::board;
//! use battleship_core::{Layout, Rules};
//!
//! let rules = Rules::battle_of_ships();
//! let layout = Layout::random(&rules, 1)?;
//! let saved = board::write(&layout).to_lowercase().replace(';', "\t").replace('\n', "\r\n");
//! assert_eq!(board::read_layout(&rules, "Player1.txt", saved.as_bytes())?.cells(), layout.cells());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod columns;
mod fleet;
mod grid;
mod grouping;
mod line;
mod rows;

use battleship_core::{Cell, Layout, Rules};

pub use fleet::{Fleet, Refusal};
pub use grid::Board;
use line::BoardLine;
use rows::Sheet;

use crate::InputFault;
pub use crate::letters::letter_of;

/// Whether `text` has several lines that can only be rows of a board.
pub(crate) fn resembles(rules: &Rules, text: &str) -> bool {
    let sheet = Sheet::read(rules, text);
    let is_row = |row: &&BoardLine| {
        row.width >= (rules.columns() - 1).max(2) && row.typos().nth(2).is_none()
    };
    sheet.header.is_some() || sheet.rows.iter().filter(is_row).count() >= rules.rows().min(3)
}

/// The fleet of a board that has no ships file, or the first reason why there is none.
pub fn read_layout(rules: &Rules, file: &str, bytes: &[u8]) -> Result<Layout, InputFault> {
    let fleet = Board::read(rules, file, bytes)
        .and_then(|board| board.fleet(None).map_err(Refusal::into_faults));
    fleet.map(|fleet| fleet.layout).map_err(|mut faults| faults.swap_remove(0))
}

/// The clean board file for a *Battle of Ships* layout.
pub fn write(layout: &Layout) -> String {
    let rules = layout.rules();
    let cell =
        |cell: Cell| layout.ship_at(cell).map(|ship| letter_of(rules, ship.class()).to_string());
    let row = |row: usize| {
        rules.row(row).map(|at| cell(at).unwrap_or_default()).collect::<Vec<_>>().join(";") + "\n"
    };
    (0..rules.rows()).map(row).collect()
}
