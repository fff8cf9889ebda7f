//! CSV with a row for each student.

use csv::{QuoteStyle, WriterBuilder};

use crate::Counts;
use crate::class::Row;

pub fn grade_book(rows: &[Row]) -> String {
    // Quotes keep a name in one cell even where a spreadsheet splits at `;`.
    let mut book = WriterBuilder::new().quote_style(QuoteStyle::NonNumeric).from_writer(Vec::new());
    let mut titles = vec!["student".to_owned(), "verdict".into()];
    let categories = rows.iter().take(1).flat_map(|row| row.categories.keys());
    for prefix in
        [String::new()].into_iter().chain(categories.map(|category| format!("{category} ")))
    {
        titles.extend(
            ["passed", "white space", "failed", "total"].map(|count| format!("{prefix}{count}")),
        );
    }
    titles.push("main fault".into());
    let record = |row: &Row| {
        let counts = [&row.counts].into_iter().chain(row.categories.values());
        let numbers = counts.flat_map(|&Counts { passed, white_space, failed, total }| {
            [passed, white_space, failed, total]
        });
        let mut cells = vec![as_text(row.name), row.verdict.to_string()];
        cells.extend(numbers.map(|number| number.to_string()));
        cells.push(row.main_fault().map(|fault| fault.to_string()).unwrap_or_default());
        cells
    };
    for cells in [titles].into_iter().chain(rows.iter().map(record)) {
        book.write_record(cells).expect("the rows are of one length, and go to memory");
    }
    String::from_utf8_lossy(&book.into_inner().expect("it is in memory")).into_owned()
}

/// Keeps a spreadsheet from reading a printable `name` as a formula.
fn as_text(name: &str) -> String {
    let is_formula = name.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    if is_formula { format!("'{name}") } else { name.into() }
}
