//! Cells, written as a column letter and a row number.
//!
//! ```
//! let cell: battleship_core::Cell = "e5".parse()?;
//! assert_eq!((cell.row(), cell.column()), (4, 4));
//! assert_eq!(cell.to_string(), "E5");
//! # Ok::<(), battleship_core::ParseCellError>(())
//! ```

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::text::excerpt;

/// The most rows or columns of any board: there is a letter for each column.
pub(crate) const MAX_SIDE: usize = 26;

/// A cell of the largest board. [`Rules::contains`](crate::Rules::contains) says whether a given
/// board has it. Cells sort in reading order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "string"))]
#[serde(try_from = "String", into = "String")]
pub struct Cell {
    row: u8,
    column: u8,
}

impl Cell {
    /// The cell at a row and column counted from 0, if both are below 26.
    pub fn new(row: usize, column: usize) -> Option<Cell> {
        (row < MAX_SIDE && column < MAX_SIDE)
            .then_some(Cell { row: row as u8, column: column as u8 })
    }

    /// The row, counted from 0.
    pub fn row(self) -> usize {
        self.row.into()
    }

    /// The column, counted from 0.
    pub fn column(self) -> usize {
        self.column.into()
    }

    /// The column's letter.
    pub fn letter(self) -> char {
        char::from(b'A' + self.column)
    }

    /// The cell so many rows down and columns to the right.
    pub fn offset(self, rows: isize, columns: isize) -> Option<Cell> {
        Cell::new(self.row().checked_add_signed(rows)?, self.column().checked_add_signed(columns)?)
    }

    /// The cell `steps` further in `direction`; negative steps go back.
    pub fn step(self, direction: Direction, steps: isize) -> Option<Cell> {
        match direction {
            Direction::Right => self.offset(0, steps),
            Direction::Down => self.offset(steps, 0),
        }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", self.letter(), self.row + 1))
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Text that names no cell.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseCellError {
    /// It is not a letter and a number.
    #[error("`{0}` is not a cell: write a column letter and a row number, such as E5")]
    Malformed(String),
    /// No board has a row of that number.
    #[error("{0} is off the board")]
    OffBoard(String),
}

impl FromStr for Cell {
    type Err = ParseCellError;

    fn from_str(text: &str) -> Result<Cell, ParseCellError> {
        let text = text.trim();
        match text.as_bytes() {
            [letter, digits @ ..]
                if letter.is_ascii_alphabetic()
                    && !digits.is_empty()
                    && digits.iter().all(u8::is_ascii_digit) =>
            {
                let column = usize::from(letter.to_ascii_uppercase() - b'A');
                let row = text[1..].parse::<usize>().ok().and_then(|row| row.checked_sub(1));
                row.and_then(|row| Cell::new(row, column))
                    .ok_or_else(|| ParseCellError::OffBoard(excerpt(text)))
            }
            _ => Err(ParseCellError::Malformed(excerpt(text))),
        }
    }
}

impl TryFrom<String> for Cell {
    type Error = ParseCellError;

    fn try_from(text: String) -> Result<Cell, ParseCellError> {
        text.parse()
    }
}

impl From<Cell> for String {
    fn from(cell: Cell) -> String {
        cell.to_string()
    }
}

/// The way a ship runs from its top-left cell. `!direction` is the other way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Direction {
    /// Horizontal.
    Right,
    /// Vertical.
    Down,
}

impl Direction {
    /// Horizontal, then vertical.
    pub const BOTH: [Direction; 2] = [Direction::Right, Direction::Down];
}

impl std::ops::Not for Direction {
    type Output = Direction;

    fn not(self) -> Direction {
        match self {
            Direction::Right => Direction::Down,
            Direction::Down => Direction::Right,
        }
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Direction::Right => "right",
            Direction::Down => "down",
        })
    }
}
