//! A CSV file that someone else has written, and that must go back as it came.

use std::ops::Range;

use battleship_core::text::decode;
use csv::{QuoteStyle, ReaderBuilder, Terminator, WriterBuilder};

use super::{BookError, MAX_FILE_SIZE, usual_spelling};

const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

pub(super) struct Spreadsheet {
    /// All are of one length.
    rows: Vec<Vec<String>>,
    /// The row of the titles.
    titles: usize,
    pub(super) has_byte_order_mark: bool,
    pub(super) separator: u8,
    has_crlf: bool,
}

impl Spreadsheet {
    pub(super) fn new(title: &str) -> Spreadsheet {
        let rows = vec![vec![title.into()]];
        Spreadsheet {
            rows,
            titles: 0,
            has_byte_order_mark: false,
            separator: b',',
            has_crlf: false,
        }
    }

    /// Reads it with the first separator under which `find` finds the row of the titles.
    pub(super) fn read(
        bytes: &[u8],
        find: impl Fn(&[Vec<String>]) -> Option<usize>,
    ) -> Result<Option<Spreadsheet>, BookError> {
        let refuse = |cause: &str| Err(BookError(cause.into()));
        if bytes.len() > MAX_FILE_SIZE {
            return refuse("it is over 64 MiB");
        }
        let text = decode(bytes);
        for separator in *b",;\t" {
            let mut reader = ReaderBuilder::new()
                .delimiter(separator)
                .has_headers(false)
                .flexible(true)
                .from_reader(text.as_bytes());
            let mut rows = Vec::from_iter(
                reader.records().flatten().map(|row| Vec::from_iter(row.iter().map(String::from))),
            );
            let Some(titles) = find(&rows) else { continue };
            if text.contains('\u{fffd}') && str::from_utf8(bytes).is_err() {
                return refuse(
                    "it is not in UTF-8, so its accents would be lost: save it as \"CSV UTF-8\"",
                );
            }
            // A column with notes in it may have no title.
            let width = rows.iter().map(Vec::len).max().unwrap_or(0);
            if width.saturating_mul(rows.len()) > MAX_FILE_SIZE {
                return refuse("it has too many cells");
            }
            rows.iter_mut().for_each(|cells| cells.resize(width, String::new()));
            let has_byte_order_mark =
                bytes.first().is_some_and(|it| [0xef, 0xfe, 0xff].contains(it));
            let has_crlf = text.split_once('\n').is_some_and(|(line, _)| line.ends_with('\r'));
            return Ok(Some(Spreadsheet {
                rows,
                titles,
                has_byte_order_mark,
                separator,
                has_crlf,
            }));
        }
        Ok(None)
    }

    pub(super) fn width(&self) -> usize {
        self.rows[self.titles].len()
    }

    /// The rows under the titles.
    pub(super) fn body(&self) -> Range<usize> {
        self.titles + 1..self.rows.len()
    }

    /// A cell, without the spaces around it.
    pub(super) fn get(&self, row: usize, column: usize) -> &str {
        self.rows[row].get(column).map_or("", |cell| cell.trim())
    }

    pub(super) fn title(&self, column: usize) -> &str {
        self.get(self.titles, column)
    }

    pub(super) fn column(&self, title: &str) -> Option<usize> {
        self.rows[self.titles].iter().position(|cell| is_titled(cell, title))
    }

    pub(super) fn set(&mut self, row: usize, column: usize, text: String) {
        self.rows[row][column] = text;
    }

    pub(super) fn add_column(&mut self, title: String) -> usize {
        let column = self.width();
        self.rows.iter_mut().for_each(|cells| cells.push(String::new()));
        self.set(self.titles, column, title);
        column
    }

    /// Adds a row that has only `text`, in `column`.
    pub(super) fn add_row(&mut self, column: usize, text: String) -> usize {
        let row = self.rows.len();
        self.rows.push(vec![String::new(); self.width()]);
        self.set(row, column, text);
        row
    }

    pub(super) fn to_csv(&self) -> String {
        let start = if self.has_byte_order_mark { "\u{feff}" } else { "" };
        // Quotes keep a name in one cell even where a spreadsheet splits at another separator.
        let mut writer = WriterBuilder::new()
            .delimiter(self.separator)
            .quote_style(QuoteStyle::NonNumeric)
            .terminator(if self.has_crlf { Terminator::CRLF } else { Terminator::Any(b'\n') })
            .from_writer(start.as_bytes().to_vec());
        for cells in &self.rows {
            writer.write_record(cells).expect("the rows are of one length, and go to memory");
        }
        String::from_utf8_lossy(&writer.into_inner().expect("it is in memory")).into_owned()
    }
}

pub(super) fn is_titled(cell: &str, title: &str) -> bool {
    let plain = |text: &str| usual_spelling(text).trim().to_lowercase();
    plain(cell) == plain(title)
}

/// The letters and digits of `text`, as small ones. File names lose other characters.
pub(super) fn letters(text: &str) -> String {
    text.to_lowercase().chars().filter(|it| it.is_alphanumeric()).collect()
}

/// A cell that is only a number, with either decimal sign.
pub(super) fn number(cell: &str) -> Option<f64> {
    cell.trim().replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
}

/// The digits at the end of `Participant 123`.
pub(super) fn trailing_number(cell: &str) -> Option<&str> {
    let start = cell.trim_end_matches(|it: char| it.is_ascii_digit()).len();
    Some(&cell[start..]).filter(|digits| !digits.is_empty())
}

fn is_formula(text: &str) -> bool {
    text.trim_start().starts_with(FORMULA_STARTS)
}

/// Keeps a spreadsheet from reading printable `text` as a formula.
pub fn as_text(text: &str) -> String {
    if is_formula(text) { format!("'{text}") } else { text.into() }
}

/// Undoes [`as_text`].
pub(super) fn from_text(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|text| is_formula(text)).unwrap_or(cell)
}
