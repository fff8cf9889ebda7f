//! From the bytes of a file to a grid of letters.

use battleship_core::text::{decode, printable};
use battleship_core::{Cell, ClassId, Rules};

use super::columns;
use super::line::BoardLine;
use super::rows::Sheet;
use crate::fault::MOST_FAULTS;
use crate::letters::class_of;
use crate::{InputFault, MAX_FILE_SIZE, Span};

/// A grid of letters that has not yet been grouped into ships.
#[derive(Clone, Debug)]
pub struct Board {
    pub(super) rules: Rules,
    pub(super) file: String,
    /// One; or two, if either end of rows with a cell too many could be the spare column.
    pub(super) readings: Vec<Vec<ShipCell>>,
    pub(super) first_row: Span,
    pub(super) warnings: Vec<InputFault>,
    /// What a refusal adds about lines that were skipped.
    pub(super) titles: String,
}

/// A cell with a letter in it.
#[derive(Clone, Debug)]
pub(super) struct ShipCell {
    pub(super) at: Cell,
    pub(super) class: ClassId,
    pub(super) span: Span,
}

impl Board {
    /// Reads the grid, or gives every fault in it, in the order of the file.
    pub fn read(rules: &Rules, file: &str, bytes: &[u8]) -> Result<Board, Vec<InputFault>> {
        if bytes.len() > MAX_FILE_SIZE {
            return Err(vec![InputFault::too_large(file)]);
        }
        let text = decode(bytes);
        if text.contains('\0') {
            let help = "save it as CSV or plain text, in UTF-8";
            let start = Span::within(1, &text, &text[..0]);
            return Err(vec![
                InputFault::new(file, "this is not a text file: it holds NUL bytes", help)
                    .at(start),
            ]);
        }
        let sheet = Sheet::read(rules, &text);
        Board::from_sheet(file, &sheet).map_err(|mut faults| {
            faults[0].message += &name_titles(&sheet.titles);
            faults.truncate(MOST_FAULTS);
            faults
        })
    }

    fn from_sheet(file: &str, sheet: &Sheet) -> Result<Board, Vec<InputFault>> {
        let rules = sheet.rules;
        // A typo can turn a row into a title, and is then the better thing to report.
        let row_like = sheet.titles.iter().filter(|title| title.is_like_a_row());
        let typos: Vec<InputFault> =
            row_like.flat_map(|title| columns::typos(rules, file, title)).collect();
        let rows = sheet.grid(file).map_err(|miscount| {
            let first = if typos.is_empty() || sheet.rows.len() >= rules.rows() {
                vec![miscount]
            } else {
                typos.clone()
            };
            [first, columns::faults(rules, file, &sheet.rows)].concat()
        })?;
        let skipped = typos.into_iter().take(1).map(|mut typo| {
            typo.message += ", so this line was skipped as a title";
            typo.into_warning()
        });
        let faults = columns::faults(rules, file, &rows);
        if !faults.is_empty() {
            return Err(faults);
        }
        let offsets = columns::offsets(rules, file, sheet.header.as_ref(), &rows)
            .map_err(|fault| vec![fault])?;
        Ok(Board {
            rules: rules.clone(),
            file: printable(file),
            readings: offsets.into_iter().map(|offset| ship_cells(rules, &rows, offset)).collect(),
            first_row: rows[0].span(),
            warnings: skipped
                .chain(sheet.spacer(file, &rows))
                .chain(columns::ragged(file, &rows))
                .collect(),
            titles: name_titles(&sheet.titles),
        })
    }
}

fn ship_cells(rules: &Rules, rows: &[BoardLine], offset: usize) -> Vec<ShipCell> {
    let ship_cell = |row: &BoardLine, at: Cell, text: &str| {
        Some(ShipCell { at, class: class_of(rules, text)?, span: row.span_of(text) })
    };
    let each_row = rows.iter().enumerate().flat_map(|(index, row)| {
        rules
            .row(index)
            .zip(row.cells().skip(offset))
            .filter_map(|(at, text)| ship_cell(row, at, text))
    });
    each_row.collect()
}

fn name_titles(titles: &[BoardLine]) -> String {
    let runs = titles.chunk_by(|a, b| a.number + 1 == b.number);
    let name = |run: &[BoardLine]| match run {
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
