//! CSV with a row for each student: ours, or the teacher's own with our columns added.

use std::collections::HashMap;

use super::roster::{self, Roster};
use super::spreadsheet::{Spreadsheet, is_titled, number};
use super::{Basis, Book, BookError, Identity, Notice, Written, usual_spelling};
use crate::class::Row;
use crate::{Counts, Points};

const STUDENT: &str = "student";
const VERDICT: &str = "verdict";
const COUNTS: [&str; 4] = ["passed", "white space", "failed", "total"];
const POINTS: &str = "points";
/// These stand after the counts.
const SUMMARY: [&str; 4] = ["main fault", POINTS, "out of", "deductions"];
/// Our mark, where the teacher's own stands in its place.
const OUR_POINTS: &str = "automatic points";
/// What goes before a title of ours that the teacher has used for a column of theirs.
const PREFIX: &str = "automatic ";
const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

pub struct GradeBook {
    sheet: Spreadsheet,
    names: usize,
    /// Whether it had our columns when it was read.
    is_ours: bool,
    /// Our columns so far, by our own titles for them.
    columns: HashMap<String, usize>,
}

impl Default for GradeBook {
    fn default() -> GradeBook {
        GradeBook {
            sheet: Spreadsheet::new(STUDENT),
            names: 0,
            is_ours: true,
            columns: HashMap::new(),
        }
    }
}

impl GradeBook {
    pub fn read(bytes: &[u8]) -> Result<GradeBook, BookError> {
        let find = |rows: &[Vec<String>]| {
            rows.iter().position(|cells| cells.iter().any(|cell| is_titled(cell, STUDENT)))
        };
        let sheet = Spreadsheet::read(bytes, find)?.ok_or(BookError(
            "it is no grade book, as it has no column called `student`: name another file".into(),
        ))?;
        let names = sheet.column(STUDENT).unwrap_or_default();
        let is_ours = [COUNTS[1], SUMMARY[0]].iter().all(|title| sheet.column(title).is_some());
        Ok(GradeBook { sheet, names, is_ours, columns: HashMap::new() })
    }

    /// Each student's name, and their row.
    pub fn students(&self) -> impl Iterator<Item = (String, usize)> {
        self.sheet.body().map(|row| (self.name(row), row)).filter(|(name, _)| !name.is_empty())
    }

    /// Whether `row` is one that the teacher has added to a book of ours, such as a row of averages.
    pub fn is_added_by_hand(&self, row: usize) -> bool {
        self.is_ours
            && self.find_column(VERDICT).is_some_and(|it| self.sheet.get(row, it).is_empty())
    }

    fn keys(&self) -> impl Iterator<Item = String> {
        self.students().map(|(name, _)| roster::key(&name))
    }

    fn name(&self, row: usize) -> String {
        let cell = self.sheet.get(row, self.names);
        usual_spelling(cell.strip_prefix('\'').filter(|name| is_formula(name)).unwrap_or(cell))
            .trim()
            .into()
    }

    /// Excel needs it to show accents.
    pub fn add_byte_order_mark(&mut self) {
        self.sheet.has_byte_order_mark = true;
    }

    /// Our column with `title`, if there is one. Only that of the points may be the teacher's too.
    fn find_column(&self, title: &str) -> Option<usize> {
        let exactly =
            |title: &str| (0..self.sheet.width()).find(|&it| self.sheet.title(it) == title);
        match title {
            POINTS => exactly(title).or_else(|| self.sheet.column(title)),
            OUR_POINTS => exactly(title),
            _ => exactly(&format!("{PREFIX}{title}"))
                .or_else(|| exactly(title).filter(|_| self.is_ours)),
        }
    }

    /// The same, but it is added if there is none.
    fn column(&mut self, title: &str) -> usize {
        if let Some(&column) = self.columns.get(title) {
            return column;
        }
        let column = self.find_column(title).unwrap_or_else(|| {
            let prefix = if self.sheet.column(title).is_some() { PREFIX } else { "" };
            self.sheet.add_column(format!("{prefix}{title}"))
        });
        self.columns.insert(title.into(), column);
        column
    }

    /// Every column of ours, with those for the categories of other runs.
    fn our_columns(&self) -> Vec<usize> {
        let titles = (0..self.sheet.width()).map(|column| self.sheet.title(column));
        let categories = titles.filter_map(|title| title.strip_suffix(COUNTS[1]));
        let counts =
            categories.flat_map(|category| COUNTS.map(|count| format!("{category}{count}")));
        let titles =
            counts.chain([VERDICT, OUR_POINTS].into_iter().chain(SUMMARY).map(String::from));
        titles.filter_map(|title| self.find_column(&title)).collect()
    }

    /// Each of a student's cells, under its title.
    fn cells(&self, row: &Row) -> Vec<(String, String)> {
        let mut cells = vec![(VERDICT.into(), row.verdict.to_string())];
        let categories =
            row.categories.iter().map(|(category, counts)| (format!("{category} "), counts));
        for (prefix, &Counts { passed, white_space, failed, total }) in
            [(String::new(), &row.counts)].into_iter().chain(categories)
        {
            let text = |count: usize| if total == 0 { String::new() } else { count.to_string() };
            let counts = COUNTS.iter().zip([passed, white_space, failed, total]);
            cells.extend(counts.map(|(title, count)| (format!("{prefix}{title}"), text(count))));
        }
        let values = [
            row.main_fault.as_ref().map(|(fault, _)| fault.to_string()).unwrap_or_default(),
            row.points.map(|points| self.number(points)).unwrap_or_default(),
            self.number(row.out_of),
            as_text(&row.reasons),
        ];
        cells.extend(SUMMARY.map(String::from).into_iter().zip(values));
        cells
    }

    /// A spreadsheet that separates cells with `;` writes a comma for the decimal point.
    fn number(&self, points: Points) -> String {
        points.to_string().replace('.', if self.sheet.separator == b';' { "," } else { "." })
    }

    fn enter_row(
        &mut self,
        at: usize,
        (student, row): (&Identity, &Row),
        old_columns: &[usize],
        basis: &Basis,
        written: &mut Written,
    ) -> Vec<Notice> {
        let cells = Vec::from_iter(
            self.cells(row).into_iter().map(|(title, text)| (self.column(&title), text)),
        );
        let (verdicts, points, key) =
            (self.column(VERDICT), self.column(POINTS), roster::key(&self.name(at)));
        let has_ours_beside =
            self.find_column(OUR_POINTS).is_some_and(|it| !self.sheet.get(at, it).is_empty());
        let mark = row.points.map(|points| self.number(points));
        let is_theirs = |entry: &_| !roster::is_of_another(entry, student);
        let mut edit = written.edit((&mut self.sheet, at), &key, student, is_theirs);

        // A book with no record has 0 for a student whose program was not found.
        let is_mark = edit.is_recorded || number(edit.get(points)) != Some(0.0);
        if mark.is_none() && is_mark && !edit.get(points).is_empty() {
            return vec![Notice::Stays(student.name.clone())];
        }
        let is_unrecorded = !edit.is_recorded && !edit.get(verdicts).is_empty();
        // We write no points such as `85 (late)`, and write ours beside only points that were typed.
        let is_typed = number(edit.get(points)).is_none() || has_ours_beside;
        for &column in
            old_columns.iter().filter(|&&it| is_unrecorded && !(it == points && is_typed))
        {
            edit.claim(column);
        }

        let mut notices =
            mark.as_ref().map_or(Vec::new(), |mark| edit.set_mark(points, mark, basis));
        // The counts of a category that this run did not have would be another run's.
        let stale = old_columns.iter().filter(|column| cells.iter().all(|cell| cell.0 != **column));
        for (column, text) in
            stale.map(|&it| (it, "")).chain(cells.iter().map(|(it, text)| (*it, &**text)))
        {
            if column != points || mark.is_none() {
                edit.set(column, text);
            }
        }
        notices.extend(
            (is_unrecorded && edit.has_changed).then(|| Notice::Unrecorded(student.name.clone())),
        );
        if let Some(mark) = mark.filter(|_| matches!(notices.first(), Some(Notice::Kept { .. }))) {
            let column = self.column(OUR_POINTS);
            written.edit((&mut self.sheet, at), &key, student, is_theirs).set(column, &mark);
        }
        notices
    }
}

impl Book for GradeBook {
    fn rows_of(
        &self,
        students: &[&Identity],
        written: &Written,
    ) -> Result<Vec<Vec<usize>>, BookError> {
        Roster::new(&self.sheet, self.students()).rows_of(students, written)
    }

    fn enter(
        &mut self,
        marks: &[(&Identity, &Row)],
        basis: &Basis,
        written: &mut Written,
    ) -> Result<Vec<Notice>, BookError> {
        let rows = self.rows_of(&Vec::from_iter(marks.iter().map(|mark| mark.0)), written)?;
        let own_rows = marks.iter().zip(&rows).filter_map(|((student, _), rows)| match rows[..] {
            [row] => Some((*student, roster::key(&self.name(row)))),
            _ => None,
        });
        written.follow_renamed(self.keys(), own_rows);
        let (old_columns, mut notices) = (self.our_columns(), Vec::new());
        // The columns are laid out for the fullest row, whoever comes first.
        let fullest = marks.iter().max_by_key(|(_, row)| row.categories.len());
        for (title, _) in fullest.map(|(_, row)| self.cells(row)).unwrap_or_default() {
            self.column(&title);
        }
        for (&mark, mut rows) in marks.iter().zip(rows) {
            if rows.is_empty() {
                rows.push(self.sheet.add_row(self.names, as_text(&mark.0.name)));
            }
            for row in rows {
                notices.extend(self.enter_row(row, mark, &old_columns, basis, written));
            }
        }
        notices.extend(written.mixed(self.keys(), basis));
        notices.dedup();
        Ok(notices)
    }

    fn to_csv(&self) -> String {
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
