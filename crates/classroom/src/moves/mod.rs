//! Move files: `ROW,COLUMN;` repeated.
//!
//! ```
//! use battleship_classroom::moves::{self, BadMove};
//! use battleship_core::Rules;
//!
//! let moves = moves::read(&Rules::battle_of_ships(), b"5,e; 1\n0,F;A,1");
//! assert_eq!(moves[1].cell, Ok("F10".parse()?));
//! assert_eq!(moves[2].cell, Err(BadMove::Swapped));
//! # Ok::<(), battleship_core::ParseCellError>(())
//! ```

mod parse;
mod split;

use battleship_core::text::{decode, excerpt};
use battleship_core::{Cell, Rules};

pub use parse::BadMove;

use crate::source::Locator;
use crate::{InputFault, Span};

/// The referee gives up at a player's next bad move after this many.
pub(crate) const MOST_BAD_MOVES: usize = 10_000;

/// No game can read further: a good move for every cell, and one bad move too many.
pub(crate) fn most_moves(rules: &Rules) -> usize {
    rules.rows() * rules.columns() + MOST_BAD_MOVES + 1
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    /// As it was typed: trimmed, cut at 60 characters and printable.
    pub typed: String,
    pub span: Span,
    /// Never [`BadMove::Repeated`], which only a game can tell.
    pub cell: Result<Cell, BadMove>,
}

impl Move {
    pub(crate) fn fault(&self, rules: &Rules, file: &str, bad: BadMove) -> InputFault {
        let (cause, help) = (bad.cause(), bad.help(rules));
        let message = if self.typed.is_empty() {
            cause.into()
        } else {
            format!("in `{}`, {cause}", self.typed)
        };
        InputFault::new(file, message, help).at(self.span.clone())
    }
}

/// The moves of a file, as far as a game could read them.
pub fn read(rules: &Rules, bytes: &[u8]) -> Vec<Move> {
    let (text, most) = (decode(bytes), most_moves(rules));
    let mut locator = Locator::new(&text);
    if let Some(pairs) = split::pairs(&text) {
        let read = |pair: split::Pair| {
            let cell = parse::locate(rules, pair.row, pair.column);
            Move { typed: excerpt(pair.text), span: locator.span(pair.text), cell }
        };
        return pairs.take(most).map(read).collect();
    }
    let read = |part: &str| {
        let joined = split::unwrapped(part);
        Move {
            typed: excerpt(&joined),
            span: locator.span(part),
            cell: parse::parse(rules, &joined),
        }
    };
    if text.contains(';') {
        split::terminated(&text).take(most).map(read).collect()
    } else {
        split::filled_lines(&text).take(most).map(read).collect()
    }
}

/// What keeps a file from being read as the two spreadsheet columns that it nearly is. One such
/// line makes nonsense of every move, so it is more use to hear of than they are.
pub(crate) fn spoilt_columns(file: &str, bytes: &[u8]) -> Vec<InputFault> {
    let text = decode(bytes);
    let mut locator = Locator::new(&text);
    let fault = |line: &str| {
        let message =
            format!("`{}` is not a number and a letter, as the other lines are", excerpt(line));
        InputFault::new(file, message, "mend or delete it, or no line will be read as a move")
            .at(locator.span(line))
    };
    split::spoilt_pairs(&text).into_iter().flatten().take(MOST_BAD_MOVES).map(fault).collect()
}

/// Two moves on the board, for a message to show: the course's `5,E` and `10,G` where it has those.
pub fn examples(rules: &Rules) -> [String; 2] {
    [(4, 4), (9, 6)].map(|(row, column)| {
        let cell = Cell::new(row.min(rules.rows() - 1), column.min(rules.columns() - 1));
        cell.map(notation).unwrap_or_default()
    })
}

/// A cell as the course writes it: `5,E`.
pub fn notation(cell: Cell) -> String {
    format!("{},{}", cell.row() + 1, cell.letter())
}
