//! What is wrong with a drawing of the boards, as far as both games are alike.

use battleship_core::{BySide, Cell, Side};

use crate::read::OutputLine;
use crate::read::grid::Grid;
use crate::read::row::SIDE;
use crate::{Fault, Finding};

/// What is lost for boards that are right, but stand in the wrong place.
const MISPLACED: f64 = 0.2;
/// And for ships that are shown to the enemy, which spoils the game.
const LEAKED: f64 = 0.6;

/// The symbols of each player's board, in reading order.
pub(super) type BoardSymbols = BySide<[u8; SIDE * SIDE]>;

/// A cell that is shown wrongly.
#[derive(Clone, Copy)]
pub(super) struct Slip {
    pub(super) owner: Side,
    pub(super) cell: Cell,
    pub(super) wanted: char,
    pub(super) shown: char,
}

/// Boards that differ from those expected.
pub(super) struct WrongBoards<'a> {
    pub(super) slips: Vec<Slip>,
    pub(super) shown: &'a Grid<'a>,
    wanted: &'a BoardSymbols,
}

impl<'a> WrongBoards<'a> {
    pub(super) fn find(wanted: &'a BoardSymbols, shown: &'a Grid<'a>) -> Option<WrongBoards<'a>> {
        if *wanted == shown.marks && shown.misshapen_row().is_none() {
            return None;
        }
        let cells = (0..SIDE * SIDE).flat_map(|index| Side::BOTH.map(|owner| (owner, index)));
        let slips = cells.filter_map(|(owner, index)| {
            let [wanted, shown] =
                [wanted, &shown.marks].map(|marks| char::from(marks[owner][index]));
            let cell = Cell::new(index / SIDE, index % SIDE)?;
            (wanted != shown).then_some(Slip { owner, cell, wanted, shown })
        });
        Some(WrongBoards { slips: slips.collect(), shown, wanted })
    }

    fn have_changed_places(&self) -> bool {
        !self.slips.is_empty()
            && self.wanted.one == self.shown.marks.two
            && self.wanted.two == self.shown.marks.one
    }

    /// How wrong they are, from 0 to 1. To lose all the marks of one sort, such as the hits, is to
    /// lose everything. `ships` are the symbols of ships, which may be shown where they are secret.
    pub(super) fn share(&self, ships: &str) -> f64 {
        if self.have_changed_places() {
            return MISPLACED;
        }
        let count = |is_counted: &dyn Fn(u8) -> bool| {
            Side::BOTH
                .iter()
                .flat_map(|&owner| self.wanted[owner])
                .filter(|&mark| is_counted(mark))
                .count()
        };
        let is_leak = |slip: &&Slip| slip.wanted == '-' && ships.contains(slip.shown);
        let mut alike = [0; 256];
        let mut share = if self.slips.iter().any(|slip| is_leak(&slip)) { LEAKED } else { 0.0 };
        for slip in self.slips.iter().filter(|slip| !is_leak(slip)) {
            let wanted = slip.wanted as u8;
            let alike = &mut alike[usize::from(wanted)];
            if *alike == 0 {
                *alike = count(&|mark| if wanted == b'-' { mark != b'-' } else { mark == wanted })
                    .max(1);
            }
            share += 1.0 / *alike as f64;
        }
        share.min(1.0)
    }

    /// Unless the boards are misshapen or in each other's place, `explain` does it. `wanted` gives
    /// the expected line for a row of a board.
    pub(super) fn explain<'b>(
        &self,
        wanted: impl Fn(Side, usize) -> Option<&'b OutputLine<'b>>,
        explain: impl FnOnce(Slip) -> Finding,
    ) -> Finding {
        let board = |message: String| Finding::new(Fault::Board, message);
        let (owner, row, finding) = if let Some((owner, row)) = self.shown.misshapen_row() {
            let message =
                format!("row {} must be its number and ten cells, for each board", row + 1);
            let finding = match self.shown.rows[owner][row] {
                Some(_) => board(message).titled("draws rows of the wrong length"),
                None => board(format!("row {} is not drawn", row + 1)).titled("leaves out a row"),
            };
            (owner, row, finding)
        } else {
            let first = self.slips[0];
            let finding = if self.have_changed_places() {
                let hint = "Player 1's ships, and the shots at them, are always on the left";
                board("the two boards have changed places".into()).hint(hint)
            } else {
                explain(first)
            };
            (first.owner, first.cell.row(), finding)
        };
        match wanted(owner, row).zip(self.shown.rows[owner][row]) {
            Some((wanted, printed)) => finding.showing(wanted, printed),
            None => finding,
        }
    }
}

/// The cell whose row is this one's column, and whose column is its row.
pub(super) fn transposed(cell: Cell) -> Cell {
    Cell::new(cell.column(), cell.row()).unwrap_or(cell)
}

pub(super) fn stacked() -> Finding {
    Finding::new(Fault::Text, "the boards must stand side by side, with Player 1's on the left")
}
