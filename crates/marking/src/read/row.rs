//! Reading one row of the boards. Both games print them side by side, with row numbers.

use battleship_core::{BySide, Rules, Side};

use super::spot::squashed;

const WIDEST: usize = *Rules::SIDES.end();
const NARROWEST_PAIR: usize = 5;
/// Stands for a cell that a row lacks.
pub(crate) const ABSENT: u8 = b' ';
/// What programs put between cells, as when they print a list.
pub(super) const DECORATION: &str = "|[]'\",:)";

/// One row of both boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Row {
    /// From 1, or 0 where rows are not numbered so.
    pub(super) number: u8,
    /// How many rows and columns a board has.
    pub(super) size: (u8, u8),
    marks: BySide<[u8; WIDEST]>,
    /// Whether it has one board only, which `marks` has as Player 1's.
    pub(crate) is_half: bool,
    /// Whether a board has too many or too few cells in it.
    pub(crate) is_misshapen: bool,
}

impl Row {
    /// `usual` gives the game's own symbol for one that a program may have chosen instead, and `ships`
    /// has the symbols of ships.
    pub(super) fn read(
        text: &str,
        rules: &Rules,
        ships: &str,
        usual: impl Fn(char) -> char,
    ) -> Option<Row> {
        let (height, width) = (rules.rows(), rules.columns());
        if text.len() > 20 * width.max(10) {
            return None;
        }
        let number_of = |digits: usize| {
            text.get(..digits)?.parse::<u8>().ok().filter(|_| !text.starts_with('+'))
        };
        let (number, rest) =
            match (number_of(2).filter(|&it| (10..=height).contains(&it.into())), number_of(1)) {
                (Some(number), _) => (Some(number), &text[2..]),
                (_, Some(number)) if usize::from(number) > height => return None,
                (_, Some(number)) => (Some(number), &text[1..]),
                _ => (None, text),
            };
        let is_digit = |mark: &char| matches!(mark, '1'..='9');
        let marks: Vec<char> = squashed(rest).filter(|&it| !DECORATION.contains(it)).collect();
        let (one, two) = match marks.iter().position(is_digit) {
            Some(at)
                if number >= Some(10) && marks.get(at + 1).is_some_and(char::is_ascii_digit) =>
            {
                (&marks[..at], &marks[at + 2..])
            }
            Some(at) => (&marks[..at], &marks[at + 1..]),
            None if number == Some(0) && marks.len() > 2 * width => {
                (&marks[..width], &marks[width + 1..])
            }
            None if marks.len() > 3 * width / 2 => marks.split_at(width),
            None => (&marks[..], &[][..]),
        };
        // On a narrow board, more slack would let any short line pass for a row.
        let (slack, most_foreign) = ((width / 4).min(2), (2 * width / 5).min(4));
        // Two numbered halves of one length are surely boards, though of another size than the rules'.
        let is_pair = number.is_some() && one.len() == two.len() && one.len() >= NARROWEST_PAIR;
        let is_board = |marks: &[char]| {
            let foreign = marks
                .iter()
                .map(|&it| usual(it))
                .filter(|&it| !"-XO#!".contains(it) && !ships.contains(it));
            (is_pair || marks.len().abs_diff(width) <= slack)
                && !marks.iter().any(is_digit)
                && foreign.count() <= most_foreign
        };
        let is_whole = |marks: &[char]| marks.len() == width;
        // A rule of dashes is no row.
        let is_row =
            number.is_some() || (is_whole(one) && rest.split_whitespace().count() >= width);
        let cells = |marks: &[char]| {
            let byte = |&mark: &char| Some(usual(mark)).filter(char::is_ascii).unwrap_or('?') as u8;
            std::array::from_fn(|column| {
                marks.get(column).filter(|_| column < width).map_or(ABSENT, byte)
            })
        };
        (is_row && is_board(one) && (two.is_empty() || is_board(two))).then(|| Row {
            number: number.unwrap_or(0),
            size: (height as u8, width as u8),
            marks: BySide { one: cells(one), two: cells(two) },
            is_half: two.is_empty(),
            is_misshapen: !is_whole(one) || !(two.is_empty() || is_whole(two)),
        })
    }

    /// The symbols of `owner`'s board, or of the only one.
    pub(super) fn marks(&self, owner: Side) -> &[u8] {
        &self.marks[if self.is_half { Side::One } else { owner }][..self.size.1.into()]
    }

    /// How many rows a board has.
    pub(crate) fn height(self) -> usize {
        self.size.0.into()
    }

    pub(crate) fn index(self) -> usize {
        usize::from(self.number).saturating_sub(1)
    }
}
