//! Board files: ten lines of ten `;`-separated cells, however they were saved.
//!
//! Whatever cannot move a ship is forgiven, and whatever could is refused.
//!
//! ```
//! use battleship_classroom::board;
//! use battleship_core::{Layout, Rules};
//!
//! let layout = Layout::random(&Rules::battle_of_ships(), 1)?;
//! let saved = board::write(&layout).to_lowercase().replace(';', "\t").replace('\n', "\r\n");
//! assert_eq!(board::read_layout("Player1.txt", saved.as_bytes())?.cells(), layout.cells());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod columns;
mod fleet;
mod grouping;
mod line;
mod rows;

use battleship_core::text::{decode, printable};
use battleship_core::{Cell, ClassId, Layout, Rules};

pub use fleet::{Fleet, Refusal};
use line::Line;
use rows::Sheet;

use crate::fault::MOST_FAULTS;
use crate::{Fault, MAX_FILE_SIZE, Span};

const SIDE: usize = 10;
/// The letter of each class, in fleet order.
const LETTERS: &str = "CBDSP";

/// A grid of letters that has not yet been grouped into ships.
#[derive(Clone, Debug)]
pub struct Board {
    file: String,
    /// One; or two, if either end of rows of eleven cells could be the spare column.
    readings: Vec<Vec<Mark>>,
    first_row: Span,
    warnings: Vec<Fault>,
    /// What a refusal adds about lines that were skipped.
    titles: String,
}

/// A cell with a letter in it.
#[derive(Clone, Debug)]
struct Mark {
    at: Cell,
    class: ClassId,
    span: Span,
}

impl Board {
    /// Reads the grid, or gives every fault in it, in the order of the file.
    pub fn read(file: &str, bytes: &[u8]) -> Result<Board, Vec<Fault>> {
        if bytes.len() > MAX_FILE_SIZE {
            return Err(vec![Fault::too_large(file)]);
        }
        let text = decode(bytes);
        if text.contains('\0') {
            let help = "save it as CSV or plain text, in UTF-8";
            let start = Span::within(1, &text, &text[..0]);
            return Err(vec![
                Fault::new(file, "this is not a text file: it holds NUL bytes", help).at(start),
            ]);
        }
        let sheet = Sheet::read(&text);
        Board::from_sheet(file, &sheet).map_err(|mut faults| {
            faults[0].message += &name_titles(&sheet.titles);
            faults.truncate(MOST_FAULTS);
            faults
        })
    }

    fn from_sheet(file: &str, sheet: &Sheet) -> Result<Board, Vec<Fault>> {
        // A typo can turn a row into a title, and is then the better thing to report.
        let row_like = sheet.titles.iter().filter(|title| title.is_like_a_row());
        let typos: Vec<Fault> = row_like.flat_map(|title| columns::typos(file, title)).collect();
        let rows = sheet.grid(file).map_err(|miscount| {
            let first = if typos.is_empty() || sheet.rows.len() >= SIDE {
                vec![miscount]
            } else {
                typos.clone()
            };
            [first, columns::faults(file, &sheet.rows)].concat()
        })?;
        let skipped = typos.into_iter().take(1).map(|mut typo| {
            typo.message += ", so this line was skipped as a title";
            typo.into_warning()
        });
        let faults = columns::faults(file, &rows);
        if !faults.is_empty() {
            return Err(faults);
        }
        let offsets =
            columns::offsets(file, sheet.header.as_ref(), &rows).map_err(|fault| vec![fault])?;
        Ok(Board {
            file: printable(file),
            readings: offsets.into_iter().map(|offset| marks(&rows, offset)).collect(),
            first_row: rows[0].span(),
            warnings: skipped
                .chain(sheet.spacer(file, &rows))
                .chain(columns::ragged(file, &rows))
                .collect(),
            titles: name_titles(&sheet.titles),
        })
    }
}

fn marks(rows: &[Line], offset: usize) -> Vec<Mark> {
    let rules = Rules::battle_of_ships();
    let mark = |row: &Line, at: Cell, text: &str| {
        Some(Mark { at, class: class_of(&rules, text)?, span: row.span_of(text) })
    };
    let each_row = rows.iter().enumerate().flat_map(|(index, row)| {
        rules.row(index).zip(row.cells().skip(offset)).filter_map(|(at, text)| mark(row, at, text))
    });
    each_row.collect()
}

fn name_titles(titles: &[Line]) -> String {
    let runs = titles.chunk_by(|a, b| a.number + 1 == b.number);
    let name = |run: &[Line]| match run {
        [first, _, _, _, .., last] => format!("lines {} to {}", first.number, last.number),
        few => {
            few.iter().map(|title| format!("line {}", title.number)).collect::<Vec<_>>().join(", ")
        }
    };
    let numbers: Vec<String> = runs.map(name).collect();
    if numbers.is_empty() {
        String::new()
    } else {
        format!(" (skipped as a title: {})", numbers.join(", "))
    }
}

fn is_ship_letter(text: &str) -> bool {
    matches!(text.as_bytes(), [letter] if LETTERS.as_bytes().contains(&letter.to_ascii_uppercase()))
}

pub(crate) fn class_of(rules: &Rules, letter: &str) -> Option<ClassId> {
    let is_its = |&id: &ClassId| LETTERS[id.index()..=id.index()].eq_ignore_ascii_case(letter);
    rules.classes().map(|(id, _)| id).find(is_its)
}

/// The letter that marks a class on a board.
pub fn letter_of(rules: &Rules, class: ClassId) -> char {
    rules.class(class).name.chars().next().unwrap_or('?')
}

/// Whether `text` has several lines that can only be rows of a board.
pub(crate) fn resembles(text: &str) -> bool {
    let sheet = Sheet::read(text);
    let is_row = |row: &&Line| row.width >= SIDE - 1 && row.typos().nth(2).is_none();
    sheet.header.is_some() || sheet.rows.iter().filter(is_row).count() >= 3
}

/// The fleet of a board that has no ships file, or the first reason why there is none.
pub fn read_layout(file: &str, bytes: &[u8]) -> Result<Layout, Fault> {
    let fleet =
        Board::read(file, bytes).and_then(|board| board.fleet(None).map_err(Refusal::into_faults));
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
