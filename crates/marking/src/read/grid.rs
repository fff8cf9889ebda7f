//! Reading two boards back from an output. Both games print them side by side, with row numbers.

use battleship_core::{BySide, Cell, Side};

use super::spot::squashed;
use super::{Line, Said};

pub(crate) const SIDE: usize = 10;
/// Stands for a cell that a row lacks.
pub(crate) const ABSENT: u8 = b' ';
/// What programs put between cells, as when they print a list.
pub(super) const DECORATION: &str = "|[]'\",:)";

/// One row of both boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Row {
    /// From 1, or 0 where rows are not numbered so.
    number: u8,
    marks: BySide<[u8; SIDE]>,
    /// Whether it has one board only, which `marks` has as Player 1's.
    pub(crate) is_half: bool,
    /// Whether a board has more or fewer than ten cells in it.
    pub(crate) is_misshapen: bool,
}

impl Row {
    /// `usual` gives the game's own symbol for one that a program may have chosen instead.
    pub(super) fn read(text: &str, usual: fn(char) -> char) -> Option<Row> {
        if text.len() > 200 {
            return None;
        }
        let (number, rest) = match text.as_bytes() {
            [b'1', b'0', ..] => (Some(10), &text[2..]),
            [digit @ b'0'..=b'9', ..] => (Some(digit - b'0'), &text[1..]),
            _ => (None, text),
        };
        let is_digit = |mark: &char| matches!(mark, '1'..='9');
        let marks: Vec<char> = squashed(rest).filter(|&it| !DECORATION.contains(it)).collect();
        let (one, two) = match marks.iter().position(is_digit) {
            Some(at) if marks[at..].starts_with(&['1', '0']) && number == Some(10) => {
                (&marks[..at], &marks[at + 2..])
            }
            Some(at) => (&marks[..at], &marks[at + 1..]),
            None if number == Some(0) && marks.len() > 2 * SIDE => {
                (&marks[..SIDE], &marks[SIDE + 1..])
            }
            None if marks.len() > 3 * SIDE / 2 => marks.split_at(SIDE),
            None => (&marks[..], &[][..]),
        };
        let is_board = |marks: &[char]| {
            let foreign = marks.iter().filter(|&&mark| !"-XO#!CBDSP".contains(usual(mark)));
            marks.len().abs_diff(SIDE) <= 2 && !marks.iter().any(is_digit) && foreign.count() <= 4
        };
        let is_whole = |marks: &[char]| marks.len() == SIDE;
        // A rule of dashes is no row.
        let is_row = number.is_some() || (is_whole(one) && rest.split_whitespace().count() >= SIDE);
        let cells = |marks: &[char]| {
            let byte = |&mark: &char| Some(usual(mark)).filter(char::is_ascii).unwrap_or('?') as u8;
            std::array::from_fn(|column| marks.get(column).map_or(ABSENT, byte))
        };
        (is_row && is_board(one) && (two.is_empty() || is_board(two))).then(|| Row {
            number: number.unwrap_or(0),
            marks: BySide { one: cells(one), two: cells(two) },
            is_half: two.is_empty(),
            is_misshapen: !is_whole(one) || !(two.is_empty() || is_whole(two)),
        })
    }

    pub(crate) fn index(self) -> usize {
        usize::from(self.number).saturating_sub(1)
    }
}

/// Counts off the rows of boards that have no numbers, or that start from 0.
pub(super) fn number_rows(lines: &mut [Line]) {
    let is_row = |line: &Line| matches!(line.said, Said::Row(_));
    for rows in lines.chunk_by_mut(|a, b| is_row(a) && is_row(b)) {
        if matches!(rows[0].said, Said::Row(Row { number: 0, .. })) {
            for (line, number) in rows.iter_mut().zip((1..=SIDE as u8).cycle()) {
                if let Said::Row(row) = &mut line.said {
                    row.number = number;
                }
            }
        }
    }
}

/// Both boards, as they are drawn once.
pub(crate) struct Grid<'a> {
    pub(crate) marks: BySide<[u8; SIDE * SIDE]>,
    /// The line that draws each row.
    pub(crate) rows: BySide<[Option<&'a Line<'a>>; SIDE]>,
    /// Whether one board stands under the other.
    pub(crate) is_stacked: bool,
}

impl<'a> Grid<'a> {
    /// Each drawing of the boards in `lines`.
    pub(crate) fn all(lines: &'a [Line<'a>]) -> Vec<Grid<'a>> {
        let mut grids: Vec<Grid> = Vec::new();
        for line in lines {
            let Said::Row(row) = line.said else { continue };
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
                .is_none_or(|line| matches!(line.said, Said::Row(row) if row.is_misshapen))
        })
    }
}
