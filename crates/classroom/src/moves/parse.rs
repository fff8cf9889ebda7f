//! What one move says, or why it says nothing.

use battleship_core::{Cell, Rules};

use super::examples;
use crate::letters::last_column;
use crate::source::{from_one, integer, letter, unpad};

/// Why a move is not played. The course wants a different explanation for each shape that it lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BadMove {
    /// `;`
    Empty,
    /// `,;`
    OnlyComma,
    /// `,A;`
    NoRow,
    /// `1,;`
    NoColumn,
    /// `A;`
    OnlyColumn,
    /// `1;`
    OnlyRow,
    /// Anything else with no comma.
    NoComma,
    /// `A,1;`
    Swapped,
    /// `1,1;`
    TwoNumbers,
    /// `A,A;`
    TwoLetters,
    /// `5,E10,G;`
    RunTogether,
    /// Anything else that cannot be read.
    Unreadable,
    /// `11,A;` or `5,K;`
    OffBoard,
    /// A cell that this player has shot.
    Repeated,
}

impl BadMove {
    /// The Python exception that the course names it after.
    pub fn class(self) -> &'static str {
        use BadMove::*;
        match self {
            Empty | OnlyComma | NoRow | NoColumn | OnlyColumn | OnlyRow | NoComma => "IndexError",
            Swapped | TwoNumbers | TwoLetters | RunTogether | Unreadable => "ValueError",
            OffBoard | Repeated => "AssertionError",
        }
    }

    /// What is wrong.
    pub fn cause(self) -> &'static str {
        match self {
            BadMove::Empty => "the move is empty",
            BadMove::OnlyComma => "the row and the column are both missing",
            BadMove::NoRow => "the row is missing before the comma",
            BadMove::NoColumn => "the column is missing after the comma",
            BadMove::OnlyColumn => "the move has a column but no row",
            BadMove::OnlyRow => "the move has a row but no column",
            BadMove::NoComma => "the move has no comma",
            BadMove::Swapped => "the row and the column are swapped",
            BadMove::TwoNumbers => "the column is a number",
            BadMove::TwoLetters => "the row is a letter",
            BadMove::RunTogether => "two moves are run together",
            BadMove::Unreadable => "the move is not a whole number, a comma and one letter",
            BadMove::OffBoard => "the cell is off the board",
            BadMove::Repeated => "the cell has already been shot",
        }
    }

    /// How to mend it.
    pub fn help(self, rules: &Rules) -> String {
        let (rows, last, [example, _]) = (rules.rows(), last_column(rules), examples(rules));
        match self {
            BadMove::Empty => "remove the extra `;`".into(),
            BadMove::OnlyComma | BadMove::Unreadable => format!("write a move like {example}"),
            BadMove::NoRow => format!("add a number from 1 to {rows}"),
            BadMove::NoColumn => format!("add a letter from A to {last}"),
            BadMove::OnlyColumn => "put a number and a comma before it".into(),
            BadMove::OnlyRow => "put a comma and a letter after it".into(),
            BadMove::NoComma => format!("write the row, a comma and the column, like {example}"),
            BadMove::Swapped => format!("write the number first, like {example}"),
            BadMove::TwoNumbers => format!("use a letter from A to {last}"),
            BadMove::TwoLetters => format!("use a number from 1 to {rows}"),
            BadMove::RunTogether => "put a `;` between them".into(),
            BadMove::OffBoard => format!("use rows 1 to {rows} and columns A to {last}"),
            BadMove::Repeated => "choose another, or remove the move".into(),
        }
    }
}

/// Reads `ROW,COLUMN`.
pub(super) fn parse(rules: &Rules, text: &str) -> Result<Cell, BadMove> {
    let fields: Vec<&str> = text.splitn(3, ',').map(unpad).collect();
    match fields[..] {
        [""] => Err(BadMove::Empty),
        [only] if letter(only).is_some() => Err(BadMove::OnlyColumn),
        [only] if integer(only).is_some() => Err(BadMove::OnlyRow),
        [_] => Err(BadMove::NoComma),
        ["", ""] => Err(BadMove::OnlyComma),
        ["", _] => Err(BadMove::NoRow),
        [_, ""] => Err(BadMove::NoColumn),
        [row, column] => locate(rules, row, column),
        [row, joined, _] if integer(row).is_some() && is_column_then_row(joined) => {
            Err(BadMove::RunTogether)
        }
        _ => Err(BadMove::Unreadable),
    }
}

pub(super) fn locate(rules: &Rules, row: &str, column: &str) -> Result<Cell, BadMove> {
    match ((integer(row), letter(row)), (integer(column), letter(column))) {
        ((Some(row), _), (_, Some(column))) => {
            from_one(row).and_then(|row| rules.cell(row, column)).ok_or(BadMove::OffBoard)
        }
        ((Some(_), _), (Some(_), _)) => Err(BadMove::TwoNumbers),
        ((_, Some(_)), (Some(_), _)) => Err(BadMove::Swapped),
        ((_, Some(_)), (_, Some(_))) => Err(BadMove::TwoLetters),
        _ => Err(BadMove::Unreadable),
    }
}

fn is_column_then_row(text: &str) -> bool {
    text.split_at_checked(1)
        .is_some_and(|(column, row)| letter(column).is_some() && integer(unpad(row)).is_some())
}
