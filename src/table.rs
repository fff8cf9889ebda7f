//! Columns of text for a terminal.

use textwrap::core::display_width;

use crate::output::STRONG;

/// `rows` under `titles`, or nothing if there are none. A cell may hold styles, which take no room.
pub(crate) fn table(titles: &[&str], rows: impl Iterator<Item = Vec<String>>) -> String {
    let titles = Vec::from_iter(titles.iter().map(|title| format!("{STRONG}{title}{STRONG:#}")));
    let rows = Vec::from_iter([titles].into_iter().chain(rows));
    let width = |column: usize| rows.iter().map(|row| display_width(&row[column])).max();
    let widths = Vec::from_iter((0..rows[0].len()).filter_map(width));
    let line = |row: &Vec<String>| {
        let pad = |(cell, width): (&String, &usize)| {
            cell.clone() + &" ".repeat(width + 2 - display_width(cell))
        };
        String::from_iter(row.iter().zip(&widths).map(pad)).trim_end().to_owned() + "\n"
    };
    if rows.len() > 1 { rows.iter().map(line).collect() } else { String::new() }
}
