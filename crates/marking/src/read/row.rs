//! Reading one row of the boards. Both games print them side by side, with row numbers.

use battleship_core::BySide;

use super::spot::squashed;

pub(crate) const SIDE: usize = 10;
/// Stands for a cell that a row lacks.
pub(crate) const ABSENT: u8 = b' ';
/// What programs put between cells, as when they print a list.
pub(super) const DECORATION: &str = "|[]'\",:)";

/// One row of both boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Row {
    /// From 1, or 0 where rows are not numbered so.
    pub(super) number: u8,
    pub(super) marks: BySide<[u8; SIDE]>,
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
