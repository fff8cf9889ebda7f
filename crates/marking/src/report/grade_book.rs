//! CSV with a row for each student.

use std::collections::HashMap;

use super::spreadsheet::{Spreadsheet, SpreadsheetError, is_titled};
use crate::Counts;
use crate::class::{Row, usual_spelling};

const STUDENT: &str = "student";
const COUNTS: [&str; 4] = ["passed", "white space", "failed", "total"];
const POINTS: &str = "points";
/// The verdict stands before the counts, and the others after them.
const SUMMARY: [&str; 5] = ["verdict", "main fault", POINTS, "out of", "deductions"];
const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

pub struct GradeBook {
    sheet: Spreadsheet,
    /// The row of the titles, and the column of the names.
    titles: usize,
    names: usize,
}

impl Default for GradeBook {
    fn default() -> GradeBook {
        let mut sheet = Spreadsheet::new();
        sheet.rows.push(vec![STUDENT.into()]);
        GradeBook { sheet, titles: 0, names: 0 }
    }
}

impl GradeBook {
    pub const MAX_FILE_SIZE: usize = Spreadsheet::MAX_FILE_SIZE;

    /// `None` if the file has no column of students.
    pub fn read(bytes: &[u8]) -> Result<Option<GradeBook>, SpreadsheetError> {
        let find = |rows: &[Vec<String>]| {
            let column =
                |cells: &Vec<String>| cells.iter().position(|cell| is_titled(cell, STUDENT));
            rows.iter().enumerate().find_map(|(row, cells)| Some((row, column(cells)?)))
        };
        Ok(Spreadsheet::read(bytes, find)?.map(|(sheet, (titles, names))| GradeBook {
            sheet,
            titles,
            names,
        }))
    }

    /// Each student's name, and their row.
    pub fn students(&self) -> impl Iterator<Item = (String, usize)> {
        self.sheet.rows.iter().enumerate().skip(self.titles + 1).filter_map(|(row, cells)| {
            let cell =
                cells.get(self.names).map(|cell| cell.trim()).filter(|cell| !cell.is_empty())?;
            let name = cell.strip_prefix('\'').filter(|name| is_formula(name)).unwrap_or(cell);
            Some((usual_spelling(name), row))
        })
    }

    /// The titles of the columns that someone else has added.
    pub fn added_columns(&self) -> Vec<&str> {
        let titles = self.sheet.rows[self.titles].iter().enumerate();
        let is_ours = |(column, title): &(usize, &String)| {
            self.is_count_of_category(*column)
                || [STUDENT].iter().chain(&SUMMARY).any(|ours| is_titled(title, ours))
        };
        titles
            .filter(|it| !is_ours(it) && !it.1.trim().is_empty())
            .map(|(_, title)| title.as_str())
            .collect()
    }

    /// The points in a student's `row`, as they are written.
    pub fn points(&self, row: usize) -> Option<&str> {
        let column =
            self.sheet.rows[self.titles].iter().position(|title| is_titled(title, POINTS))?;
        self.sheet.rows[row].get(column).map(String::as_str)
    }

    /// Excel needs it to show accents.
    pub fn add_byte_order_mark(&mut self) {
        self.sheet.has_byte_order_mark = true;
    }

    /// Writes over these students' marks, or adds them. Other rows and columns stay as they are.
    pub fn enter(&mut self, rows: &[Row]) {
        let known: HashMap<String, usize> = self.students().collect();
        for row in rows {
            let at = known.get(row.name.trim()).copied().unwrap_or_else(|| {
                self.sheet.rows.push(Vec::new());
                self.sheet.rows.len() - 1
            });
            // The counts of a category that this run did not have would be another run's.
            for column in 0..self.sheet.rows[self.titles].len() {
                if self.is_count_of_category(column) {
                    self.sheet.set(at, column, String::new());
                }
            }
            for (title, text) in self.cells(row) {
                let column = self.column(&title);
                self.sheet.set(at, column, text);
            }
        }
    }

    fn is_count_of_category(&self, column: usize) -> bool {
        let titles = &self.sheet.rows[self.titles];
        let category = COUNTS.iter().find_map(|count| titles[column].strip_suffix(count));
        category.is_some_and(|category| {
            COUNTS.iter().all(|count| titles.contains(&format!("{category}{count}")))
        })
    }

    /// The column with `title`, which is added if there is none.
    fn column(&mut self, title: &str) -> usize {
        self.sheet.rows[self.titles].iter().position(|cell| is_titled(cell, title)).unwrap_or_else(
            || {
                // A column with notes in it may have no title.
                let width = self.sheet.rows.iter().map(Vec::len).max().unwrap_or(0);
                self.sheet.set(self.titles, width, title.into());
                width
            },
        )
    }

    /// Each of a student's cells, under its title.
    fn cells(&self, row: &Row) -> Vec<(String, String)> {
        let values = [
            row.verdict.to_string(),
            row.main_fault.as_ref().map(|(fault, _)| fault.to_string()).unwrap_or_default(),
            self.sheet.number(row.points),
            self.sheet.number(row.out_of),
            as_text(&row.reasons),
        ];
        let mut summary = SUMMARY.map(String::from).into_iter().zip(values);
        let mut cells = vec![(STUDENT.into(), as_text(row.name))];
        cells.extend(summary.next());
        let categories =
            row.categories.iter().map(|(category, counts)| (format!("{category} "), counts));
        for (prefix, &Counts { passed, white_space, failed, total }) in
            [(String::new(), &row.counts)].into_iter().chain(categories)
        {
            let numbers = COUNTS.iter().zip([passed, white_space, failed, total]);
            cells.extend(
                numbers.map(|(count, number)| (format!("{prefix}{count}"), number.to_string())),
            );
        }
        cells.extend(summary);
        cells
    }

    pub fn to_csv(&self) -> String {
        self.sheet.to_csv()
    }
}

fn is_formula(text: &str) -> bool {
    text.trim_start().starts_with(FORMULA_STARTS)
}

/// Keeps a spreadsheet from reading printable `text` as a formula.
fn as_text(text: &str) -> String {
    if is_formula(text) { format!("'{text}") } else { text.into() }
}
