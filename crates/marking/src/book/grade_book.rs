//! CSV with a row for each student: ours, or the teacher's own with our columns added.

use std::collections::{HashMap, HashSet};

use battleship_core::text::excerpt;

use super::entries::{self, COMMENT, Cells, Field, HANDED_IN, TIME_FOUND, Typed};
use super::roster::{self, Roster};
use super::spreadsheet::{Spreadsheet, as_text, from_text, is_titled, letters, number};
use super::{Basis, Book, BookError, Identity, Notice, Written, usual_spelling};
use crate::class::Row;
use crate::scoring::AUTOMATIC_PARTS;
use crate::{Counts, Entries, Points, Scheme};

const STUDENT: &str = "student";
const VERDICT: &str = "verdict";
const COUNTS: [&str; 4] = ["passed", "white space", "failed", "total"];
const POINTS: &str = "points";
/// These stand after the counts.
const SUMMARY: [&str; 4] = ["main fault", POINTS, "out of", "deductions"];
const HAND_IN: &str = "hand-in faults";
/// The sum of the manual parts.
const MANUAL: &str = "manual points";
/// The titles, as their [`letters`], of the columns with what Gradescope knows a student by.
const CONTACTS: [&str; 5] = [STUDENT, "email", "emailaddress", "sid", "studentid"];
const MISTAKES_SHOWN: usize = 20;
/// Our mark, where the teacher's own stands in its place.
const OUR_POINTS: &str = "automatic points";
/// What goes before a title of ours that the teacher has used for a column of theirs.
const PREFIX: &str = "automatic ";

fn title_of_part(name: &str) -> String {
    format!("{name} {POINTS}")
}

/// Whether a column called `title` would be taken for something other than a manual part.
pub(crate) fn is_own_title(title: &str) -> bool {
    use entries::{ADJUSTMENT, EXTENSION, OVERRIDE, OVERRIDE_REASON, REASON, REMARK};
    let title = title.to_lowercase();
    let fixed = [
        STUDENT,
        VERDICT,
        HAND_IN,
        MANUAL,
        HANDED_IN,
        TIME_FOUND,
        EXTENSION,
        ADJUSTMENT,
        REASON,
        REMARK,
        OVERRIDE,
        OVERRIDE_REASON,
    ];
    fixed.iter().chain(&SUMMARY).any(|own| title == *own)
        || AUTOMATIC_PARTS.iter().any(|part| title == title_of_part(part))
        || COUNTS.iter().any(|count| format!(" {title}").ends_with(&format!(" {count}")))
        || title.starts_with(PREFIX)
        || title.ends_with(COMMENT)
}

pub struct GradeBook {
    sheet: Spreadsheet,
    names: usize,
    /// Whether it had our columns when it was read.
    is_ours: bool,
    /// Our columns so far, by our own titles for them.
    columns: HashMap<String, usize>,
    /// The titles of the teacher's columns that go before ours, and of those that go after.
    entry_titles: [Vec<String>; 2],
}

impl Default for GradeBook {
    fn default() -> GradeBook {
        GradeBook {
            sheet: Spreadsheet::new(STUDENT),
            names: 0,
            is_ours: true,
            columns: HashMap::new(),
            entry_titles: Default::default(),
        }
    }
}

impl GradeBook {
    /// An empty file is a new book.
    pub fn read(bytes: &[u8]) -> Result<GradeBook, BookError> {
        if bytes.trim_ascii().is_empty() {
            return Ok(GradeBook::default());
        }
        let find = |rows: &[Vec<String>]| {
            rows.iter().position(|cells| cells.iter().any(|cell| is_titled(cell, STUDENT)))
        };
        let sheet = Spreadsheet::read(bytes, find)?.ok_or(BookError(
            "it is no grade book, as it has no column called `student`: name another file".into(),
        ))?;
        let names = sheet.column(STUDENT).unwrap_or_default();
        let is_ours = [COUNTS[1], SUMMARY[0]].iter().all(|title| sheet.column(title).is_some());
        Ok(GradeBook { sheet, names, is_ours, ..GradeBook::default() })
    }

    /// Each student's name, and their row.
    pub fn students(&self) -> impl Iterator<Item = (String, usize)> {
        self.sheet.body().map(|row| (self.name(row), row)).filter(|(name, _)| !name.is_empty())
    }

    /// Those who have marks in it, and are none of `students`.
    pub fn others(
        &self,
        students: &[&Identity],
        written: &Written,
    ) -> Result<Vec<String>, BookError> {
        let marked =
            HashSet::<usize>::from_iter(self.rows_of(students, written)?.into_iter().flatten());
        let others = self
            .students()
            .filter(|(_, row)| !marked.contains(row) && !self.is_added_by_hand(*row));
        Ok(others.map(|(name, _)| name).collect())
    }

    /// Whether `row` is one that the teacher has added to a book of ours, such as a row of averages.
    fn is_added_by_hand(&self, row: usize) -> bool {
        self.is_ours
            && self.find_column(VERDICT).is_some_and(|it| self.sheet.get(row, it).is_empty())
    }

    fn keys(&self) -> impl Iterator<Item = String> {
        self.students().map(|(name, _)| roster::key(&name))
    }

    fn name(&self, row: usize) -> String {
        usual_spelling(from_text(self.sheet.get(row, self.names))).trim().into()
    }

    /// Has it get the columns to type in that `scheme` calls for, when marks are entered.
    pub fn provide_for(&mut self, scheme: &Scheme) {
        self.entry_titles = entries::titles(scheme);
    }

    /// What the teacher has typed for each of `students`. It fails with every wrong entry.
    pub fn entries(
        &self,
        students: &[&Identity],
        written: &Written,
        scheme: &Scheme,
    ) -> Result<Vec<Entries>, BookError> {
        self.check_is_covered_by(scheme)?;
        let (sheet, deadline, mut mistakes) = (&self.sheet, scheme.deadline(), Vec::new());
        let total = self.find_column(POINTS).filter(|_| scheme.manual_parts().next().is_some());
        let read = |(student, rows): (&&Identity, Vec<usize>)| {
            let mut cells = Cells { sheet, rows: &rows, typed: &[], mistakes: Vec::new() };
            if let Some(title) = total.map(|column| sheet.title(column)) {
                cells.check_total(title, |row, text| {
                    written.is_typed(&roster::key(&self.name(row)), title, text)
                });
            }
            let entries = cells.entries(scheme, deadline.as_ref());
            mistakes.extend(cells.mistakes.iter().map(|it| it.of(student.short_name())));
            entries
        };
        let all = students.iter().zip(self.rows_of(students, written)?).map(read).collect();
        match mistakes.len() {
            0 => Ok(all),
            1 => Err(BookError(mistakes.remove(0))),
            count => {
                let shown = mistakes[..count.min(MISTAKES_SHOWN)].join("\n  ");
                Err(BookError(format!("{count} entries are wrong:\n  {shown}")))
            }
        }
    }

    /// The same with what is `typed` for each student, and their cells to type in. One that is wrong says so, and does not count.
    pub fn forms(
        &self,
        students: &[&Identity],
        written: &Written,
        scheme: &Scheme,
        typed: &[Typed],
    ) -> Result<Vec<(Entries, Vec<Field>)>, BookError> {
        let deadline = scheme.deadline();
        let read = |(rows, typed): (&Vec<usize>, &Typed)| {
            let mut cells = Cells { sheet: &self.sheet, rows, typed, mistakes: Vec::new() };
            (cells.entries(scheme, deadline.as_ref()), cells.fields(scheme))
        };
        Ok(self.rows_of(students, written)?.iter().zip(typed).map(read).collect())
    }

    /// Writes what is `typed` for each of `students` in their rows, as the teacher would in a spreadsheet.
    pub fn type_in(
        &mut self,
        students: &[&Identity],
        written: &Written,
        typed: &[Typed],
    ) -> Result<(), BookError> {
        for (rows, cells) in self.rows_of(students, written)?.iter().zip(typed) {
            for (title, text) in cells {
                let text = if number(text).is_some() { text.clone() } else { as_text(text) };
                self.add_entry_columns(vec![title.clone()]);
                for column in 0..self.sheet.width() {
                    if is_titled(self.sheet.title(column), title) {
                        rows.iter().for_each(|&row| self.sheet.set(row, column, text.clone()));
                    }
                }
            }
        }
        Ok(())
    }

    /// Fails if its marks count something that `scheme` has no word of, as when the scheme is forgotten.
    fn check_is_covered_by(&self, scheme: &Scheme) -> Result<(), BookError> {
        let sheet = &self.sheet;
        let is_filled = |title: &&str| {
            sheet
                .column(title)
                .is_some_and(|it| sheet.body().any(|row| !sheet.get(row, it).is_empty()))
        };
        let parts =
            (0..sheet.width()).filter_map(|column| sheet.title(column).strip_suffix(COMMENT));
        let is_lacking = |part: &&str| {
            sheet.column(MANUAL).is_some()
                && !scheme.manual_parts().any(|it| is_titled(part, &it.name))
        };
        let times = scheme.deadline().is_none().then_some(TIME_FOUND);
        match parts.filter(is_lacking).chain(times).find(is_filled) {
            Some(title) => Err(BookError(format!(
                "its marks count the column `{}`, which this scheme does not: give the scheme that they were made with, or rename that column",
                excerpt(title)
            ))),
            None => Ok(()),
        }
    }

    /// The student who has the first of `keys` that any has, as their name, address or number.
    pub fn student_with(&self, keys: &[String]) -> Result<Option<String>, BookError> {
        let is_contact = |&column: &usize| CONTACTS.contains(&&*letters(self.sheet.title(column)));
        let columns = Vec::from_iter((0..self.sheet.width()).filter(is_contact));
        for key in keys {
            let is_key = |cell: &str| {
                Identity::called(cell, &[]).names().any(|it| roster::key(it) == roster::key(key))
            };
            let has_key = |row: usize| columns.iter().any(|&it| is_key(self.sheet.get(row, it)));
            match &Vec::from_iter(self.students().filter(|it| has_key(it.1)))[..] {
                [] => {}
                [(name, _)] => return Ok(Some(name.clone())),
                [(_, one), (_, other), ..] => {
                    return Err(BookError(format!(
                        "rows {} and {} both have `{key}`",
                        one + 1,
                        other + 1
                    )));
                }
            }
        }
        Ok(None)
    }

    fn add_entry_columns(&mut self, titles: Vec<String>) {
        for title in titles {
            if self.sheet.column(&title).is_none() {
                self.sheet.add_column(title);
            }
        }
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
        let others =
            [VERDICT, OUR_POINTS, MANUAL, HAND_IN].into_iter().chain(SUMMARY).map(String::from);
        let titles = counts.chain(AUTOMATIC_PARTS.map(title_of_part)).chain(others);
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
        for name in AUTOMATIC_PARTS {
            let points = row.parts.iter().find(|it| it.part.name == name).and_then(|it| it.points);
            cells.push((title_of_part(name), points.map(|it| self.number(it)).unwrap_or_default()));
        }
        let manual = || row.parts.iter().filter(|it| it.part.is_manual);
        if manual().next().is_some() {
            let sum: Option<Points> = manual().map(|it| it.points).sum();
            cells.push((MANUAL.into(), sum.map(|it| self.number(it)).unwrap_or_default()));
        }
        cells.push((HAND_IN.into(), as_text(&row.hand_in_faults())));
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
        let is_time_typed =
            self.sheet.column(HANDED_IN).is_some_and(|it| !self.sheet.get(at, it).is_empty());
        let time =
            self.sheet.column(TIME_FOUND).zip(row.handed_in.as_ref()).filter(|_| !is_time_typed);
        let is_theirs = |entry: &_| !roster::is_of_another(entry, student);
        let mut edit = written.edit((&mut self.sheet, at), &key, student, is_theirs);

        // A book with no record has 0 for a student whose program was not found.
        let is_mark = edit.is_recorded || number(edit.get(points)) != Some(0.0);
        if row.not_marked.is_some() && mark.is_none() && is_mark && !edit.get(points).is_empty() {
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

        let mut notices = match &mark {
            Some(mark) => edit.set_mark(points, mark, basis),
            None if row.not_marked.is_some() => Vec::new(),
            None => {
                edit.set_basis(basis);
                Vec::from_iter(edit.withdraw_mark(points))
            }
        };
        if let Some((column, time)) = time {
            // With no record, an older time would otherwise pass for the teacher's, and stay.
            edit.claim(column);
            edit.set(column, time);
        }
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
        let [before, after] = std::mem::take(&mut self.entry_titles);
        self.add_entry_columns(before);
        // The columns are laid out for the fullest row, whoever comes first.
        let fullest = marks.iter().max_by_key(|(_, row)| row.categories.len());
        for (title, _) in fullest.map(|(_, row)| self.cells(row)).unwrap_or_default() {
            self.column(&title);
        }
        self.add_entry_columns(after);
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
