//! What is wrong with a drawing of the boards, as far as both games are alike.

use battleship_core::{Cell, Side};

use crate::fault::{BoardFault, Evidence, Fault, WrongMark};
use crate::read::grid::{Grid, Marks};

/// After this many more moves, both boards have marks.
pub(super) const LOOK_AHEAD: usize = 12;

/// Boards that differ from those expected.
pub(super) struct WrongBoards<'a> {
    pub(super) marks: Vec<WrongMark>,
    wanted: &'a Marks,
    shown: &'a Grid<'a>,
}

impl<'a> WrongBoards<'a> {
    pub(super) fn find(wanted: &'a Marks, shown: &'a Grid<'a>) -> Option<WrongBoards<'a>> {
        if *wanted == shown.marks && shown.misshapen_row().is_none() {
            return None;
        }
        let cells = (0..wanted.one.len()).flat_map(|index| Side::BOTH.map(|owner| (owner, index)));
        let marks = cells.filter_map(|(owner, index)| {
            let cell = Cell::new(index / shown.width, index % shown.width)?;
            let [wanted, shown] = [wanted, &shown.marks].map(|it| char::from(it[owner][index]));
            (wanted != shown).then_some(WrongMark { owner, cell, wanted, shown })
        });
        Some(WrongBoards { marks: marks.collect(), wanted, shown })
    }

    /// How wrong they are, from 0 to 1. To lose all the marks of one sort, such as the hits, is to
    /// lose everything.
    pub(super) fn extent(&self) -> f64 {
        let mut counts = [0_u16; 256];
        for &mark in Side::BOTH.into_iter().flat_map(|owner| &self.wanted[owner]) {
            counts[usize::from(mark)] += 1;
        }
        // A stray mark is weighed against all the marks that there should be.
        counts[usize::from(b'-')] = 2 * self.wanted.one.len() as u16 - counts[usize::from(b'-')];
        let share = |mark: &WrongMark| 1.0 / f64::from(counts[mark.wanted as usize].max(1));
        self.marks.iter().map(share).sum::<f64>().min(1.0)
    }

    /// Whether the right boards are drawn in the wrong places, both here and in a `later` pair of the
    /// expected and the shown ones. Early on, boards have too few marks to tell.
    pub(super) fn arrangement(&self, later: Option<(Marks, Marks)>) -> Option<Fault> {
        let later = later?;
        let pairs = [(self.wanted, &self.shown.marks), (&later.0, &later.1)];
        let is_blank = |board: &[u8]| board.iter().all(|&mark| mark == b'-');
        let has = |sides: [Side; 2]| {
            sides.iter().any(|&it| !is_blank(&pairs[1].0[it]))
                && pairs
                    .iter()
                    .all(|(wanted, shown)| [&shown.one, &shown.two] == sides.map(|it| &wanted[it]))
        };
        let twice =
            Side::BOTH.into_iter().find(|&owner| has([owner; 2])).map(BoardFault::DrawnTwice);
        twice.or(has([Side::Two, Side::One]).then_some(BoardFault::Exchanged)).map(Fault::Boards)
    }

    /// The first cause that accounts for every wrong cell, or else `plainly` the first such cell.
    /// `ships` are the symbols of ships, and `latest` those of what has just been drawn.
    pub(super) fn fault(
        &self,
        ships: &str,
        latest: &str,
        plainly: impl FnOnce(WrongMark) -> Fault,
    ) -> Fault {
        let is_leak = |mark: &WrongMark| mark.wanted == '-' && ships.contains(mark.shown);
        let fault = match self.shown.misshapen_row() {
            Some((owner, row)) if self.shown.rows[owner][row].is_some() => {
                BoardFault::RowLength(row)
            }
            Some((_, row)) => BoardFault::RowMissing(row),
            None if let Some(moved) = self.moved(latest) => moved,
            None if self.marks.iter().all(is_leak) => return Fault::ShipShown(self.marks[0]),
            None => return plainly(self.marks[0]),
        };
        Fault::Boards(fault)
    }

    /// Whether all that is wrong is that `symbols` are missing in some cells, and drawn in others.
    fn moved(&self, symbols: &str) -> Option<BoardFault> {
        let is_lost = |it: &&WrongMark| symbols.contains(it.wanted) && !symbols.contains(it.shown);
        let is_stray = |it: &&WrongMark| symbols.contains(it.shown) && !symbols.contains(it.wanted);
        let (lost, stray) = (self.marks.iter().filter(is_lost), self.marks.iter().filter(is_stray));
        let (from, to) = (*lost.clone().next()?, *stray.clone().next()?);
        let count = lost.count();
        let is_all = count == stray.count() && 2 * count == self.marks.len();
        let is_transposed = from.owner == to.owner && to.cell == transposed(from.cell);
        // Several cells may be a ship that is turned, and not moved.
        (is_all && (count == 1 || is_transposed)).then_some(BoardFault::Moved {
            from,
            to,
            is_transposed,
        })
    }

    /// Adds the first row that is wrong, as `expected` draws it and as it is shown.
    pub(super) fn show(&self, evidence: Evidence, expected: &Grid) -> Evidence {
        let first = self.marks.first().map(|mark| (mark.owner, mark.cell.row()));
        let lines = (self.shown.misshapen_row().or(first))
            .and_then(|(owner, row)| expected.rows[owner][row].zip(self.shown.rows[owner][row]));
        match lines {
            Some((wanted, printed)) => evidence.showing(wanted, printed),
            None => evidence,
        }
    }
}

/// The cell whose row is this one's column, and whose column is its row.
pub(super) fn transposed(cell: Cell) -> Cell {
    Cell::new(cell.column(), cell.row()).unwrap_or(cell)
}
