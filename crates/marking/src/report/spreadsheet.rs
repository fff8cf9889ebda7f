//! A CSV file that someone else has written, and that must go back as it came.

use battleship_core::text::decode;
use csv::{QuoteStyle, ReaderBuilder, WriterBuilder};

use crate::Points;

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct SpreadsheetError(pub(super) String);

pub(super) struct Spreadsheet {
    pub(super) rows: Vec<Vec<String>>,
    pub(super) has_byte_order_mark: bool,
    separator: u8,
}

impl Spreadsheet {
    pub(super) const MAX_FILE_SIZE: usize = 64 << 20;

    pub(super) fn new() -> Spreadsheet {
        Spreadsheet { rows: Vec::new(), has_byte_order_mark: false, separator: b',' }
    }

    /// Reads it with the first separator under which `find` finds what it looks for.
    pub(super) fn read<T>(
        bytes: &[u8],
        find: impl Fn(&[Vec<String>]) -> Option<T>,
    ) -> Result<Option<(Spreadsheet, T)>, SpreadsheetError> {
        if bytes.len() > Spreadsheet::MAX_FILE_SIZE {
            return Err(SpreadsheetError("it is over 64 MiB".into()));
        }
        let text = decode(bytes);
        for separator in *b",;\t" {
            let mut reader = ReaderBuilder::new()
                .delimiter(separator)
                .has_headers(false)
                .flexible(true)
                .from_reader(text.as_bytes());
            let rows = Vec::from_iter(
                reader.records().flatten().map(|row| Vec::from_iter(row.iter().map(String::from))),
            );
            let Some(found) = find(&rows) else { continue };
            if text.contains('\u{fffd}') && str::from_utf8(bytes).is_err() {
                return Err(SpreadsheetError(
                    "it is not in UTF-8, so its accents would be lost: save it as \"CSV UTF-8\""
                        .into(),
                ));
            }
            let has_byte_order_mark =
                bytes.first().is_some_and(|first| [0xef, 0xfe, 0xff].contains(first));
            return Ok(Some((Spreadsheet { rows, has_byte_order_mark, separator }, found)));
        }
        Ok(None)
    }

    pub(super) fn set(&mut self, row: usize, column: usize, text: String) {
        let cells = &mut self.rows[row];
        cells.resize(cells.len().max(column + 1), String::new());
        cells[column] = text;
    }

    /// A spreadsheet that separates cells with `;` writes a comma for the decimal point.
    pub(super) fn number(&self, points: Points) -> String {
        points.to_string().replace('.', if self.separator == b';' { "," } else { "." })
    }

    pub(super) fn to_csv(&self) -> String {
        let start = if self.has_byte_order_mark { "\u{feff}" } else { "" };
        // Quotes keep a name in one cell even where a spreadsheet splits at another separator.
        let mut writer = WriterBuilder::new()
            .delimiter(self.separator)
            .quote_style(QuoteStyle::NonNumeric)
            .from_writer(start.as_bytes().to_vec());
        let width = self.rows.iter().map(Vec::len).max().unwrap_or(0);
        for cells in &self.rows {
            let padded = cells.iter().map(String::as_str).chain(std::iter::repeat("")).take(width);
            writer.write_record(padded).expect("the rows are of one length, and go to memory");
        }
        String::from_utf8_lossy(&writer.into_inner().expect("it is in memory")).into_owned()
    }
}

pub(super) fn is_titled(cell: &str, title: &str) -> bool {
    cell.trim().eq_ignore_ascii_case(title)
}
