//! Moodle's offline grading worksheet.
//!
//! Moodle calls a student's download `Full Name_123_assignsubmission_file`, and their row of the
//! worksheet `Participant 123`. Its titles are in the teacher's language, so the columns are found
//! by their contents too: the identifier is the first, and the grade stands before the maximum.

use super::junit::escape;
use super::spreadsheet::{Spreadsheet, SpreadsheetError, is_titled};
use crate::class::Row;

pub struct Worksheet {
    sheet: Spreadsheet,
    grades: usize,
    maximums: usize,
}

impl Worksheet {
    pub const MAX_FILE_SIZE: usize = Spreadsheet::MAX_FILE_SIZE;

    pub fn read(bytes: &[u8]) -> Result<Worksheet, SpreadsheetError> {
        let find = |rows: &[Vec<String>]| {
            let (titles, students) = rows.split_first()?;
            let students =
                Vec::from_iter(students.iter().filter(|cells| identifier(cells).is_some()));
            let holds_maximum = |column: &usize| {
                let cells =
                    students.iter().map(|cells| cells.get(*column).and_then(|cell| number(cell)));
                students.first().and_then(|cells| number(cells.get(*column)?)).is_some_and(
                    |first| first > 0.0 && cells.into_iter().all(|it| it == Some(first)),
                )
            };
            let titled = |title: &str| titles.iter().position(|cell| is_titled(cell, title));
            let maximums = titled("Maximum Grade").filter(holds_maximum).or_else(|| {
                (2..titles.len()).rfind(holds_maximum).filter(|_| titled("Scale").is_none())
            })?;
            Some((titled("Grade").unwrap_or(maximums - 1), maximums))
        };
        let (sheet, (grades, maximums)) = Spreadsheet::read(bytes, find)?.ok_or_else(|| {
            SpreadsheetError("it is no grading worksheet of an assignment with points: it needs a row for each participant, with a maximum grade".into())
        })?;
        Ok(Worksheet { sheet, grades, maximums })
    }

    /// The row of the student whose download has this `path`.
    pub fn row_of(&self, path: &str) -> Option<usize> {
        let (before, _) = path.rsplit_once("_assignsubmission_")?;
        let wanted = before.rsplit('_').next()?;
        self.sheet
            .rows
            .iter()
            .skip(1)
            .position(|cells| identifier(cells) == Some(wanted))
            .map(|row| row + 1)
    }

    /// Enters a student's points as a share of the maximum, and the reasons as feedback. A grade that
    /// someone else has entered stays, and then the answer is false.
    pub fn enter(&mut self, at: usize, row: &Row) -> bool {
        let maximum = self.sheet.rows[at][self.maximums].clone();
        let scaled = |points: f64, out_of: f64| {
            format!("{:.2}", number(&maximum).unwrap_or(0.0) * points / out_of)
        };
        let grade = scaled(row.points.get(), row.out_of.get());
        let earlier = self.sheet.rows[at].iter().find_map(|cell| {
            let mut words = cell.strip_prefix(FEEDBACK_START)?.split(' ');
            number(&scaled(number(words.next()?)?, number(words.nth(1)?)?))
        });
        let given = self.sheet.rows[at].get(self.grades).and_then(|cell| number(cell));
        if given.is_some() && given != earlier && given != number(&grade) {
            return false;
        }
        let has_comma =
            maximum.contains(',') || self.sheet.number(crate::Points::nearest(0.5)).contains(',');
        self.sheet.set(at, self.grades, if has_comma { grade.replace('.', ",") } else { grade });
        let feedback =
            self.sheet.rows[0].iter().position(|title| is_titled(title, "Feedback comments"));
        // What a teacher has written stays.
        let is_ours = |cell: &String| cell.is_empty() || cell.starts_with(FEEDBACK_START);
        if let Some(column) =
            feedback.filter(|&column| self.sheet.rows[at].get(column).is_none_or(is_ours))
        {
            let text =
                format!("{FEEDBACK_START}{} of {} points. {}", row.points, row.out_of, row.reasons);
            // Moodle takes it as HTML.
            self.sheet.set(at, column, escape(text.trim_end()));
        }
        true
    }

    pub fn to_csv(&self) -> String {
        self.sheet.to_csv()
    }
}

/// The student's own name in that of a download's `folder`, or else all of it.
pub fn moodle_name(folder: &str) -> &str {
    let named =
        folder.rsplit_once("_assignsubmission_").and_then(|(before, _)| before.rsplit_once('_'));
    named.map_or(folder, |(name, _)| name)
}

const FEEDBACK_START: &str = "Automatic marking: ";

/// The number at the end of `Participant 123`.
fn identifier(cells: &[String]) -> Option<&str> {
    let cell = cells.first()?.trim();
    Some(&cell[cell.trim_end_matches(|it: char| it.is_ascii_digit()).len()..])
        .filter(|digits| !digits.is_empty())
}

fn number(cell: &str) -> Option<f64> {
    cell.trim().replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
}
