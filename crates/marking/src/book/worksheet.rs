//! Moodle's offline grading worksheet.
//!
//! Its columns are the identifier, as in `Participant 123`; the name and other details, unless
//! marking is anonymous; the status; any group and marker; the grade; the maximum grade or the scale;
//! whether the grade can be changed; and then dates and feedback. The titles are in the teacher's
//! language.

use std::collections::{HashMap, HashSet};

use battleship_core::text::excerpt;

use super::groups::Groups;
use super::roster::check_one_each;
use super::spreadsheet::{Spreadsheet, letters, number, trailing_number};
use super::{Basis, Book, BookError, Download, Identity, Notice, Written, usual_spelling};
use crate::class::Row;
use crate::report::some_of;
use crate::{Deadline, Entries, PartMark, Points};

/// How many of those who have no submission are named.
const MOST_ABSENT: usize = 20;
/// How our feedback starts, without manual parts and with them.
const FEEDBACK_STARTS: [&str; 2] = ["Automatic marking: ", "Marked in parts: "];

/// Titles, as their [`letters`]. A sheet in another language is read by the order of its columns.
struct Language {
    grade: &'static str,
    maximum: &'static str,
    scale: &'static str,
    feedback: &'static str,
    handed_in: &'static str,
    decimal_sign: &'static str,
}

const LANGUAGES: [Language; 2] = [
    Language {
        grade: "grade",
        maximum: "maximumgrade",
        scale: "scale",
        feedback: "feedbackcomments",
        handed_in: "lastmodifiedsubmission",
        decimal_sign: ".",
    },
    Language {
        grade: "not",
        maximum: "enyükseknot",
        scale: "ölçek",
        feedback: "geribildirimyorumları",
        handed_in: "sondüzenlemegönderim",
        decimal_sign: ",",
    },
];

pub struct Worksheet {
    sheet: Spreadsheet,
    /// The rows that have an identifier.
    participants: Vec<usize>,
    grades: usize,
    feedback: Option<usize>,
    handed_in: Option<usize>,
    maximum: f64,
    decimal_sign: &'static str,
}

impl Worksheet {
    pub fn read(bytes: &[u8]) -> Result<Worksheet, BookError> {
        let refuse = |cause: &str| BookError(cause.into());
        // A status or a date may have commas in it, but the titles do not.
        let find = |rows: &[Vec<String>]| {
            rows.iter().position(|cells| cells.len() > 3).filter(|&row| {
                rows[row + 1..].iter().any(|cells| trailing_number(cells[0].trim()).is_some())
                    && !rows[row].iter().any(|title| title.contains([';', '\t']))
                    && trailing_number(rows[row][0].trim()).is_none()
            })
        };
        let sheet = Spreadsheet::read(bytes, find)?.ok_or(refuse(
            "it is no grading worksheet, which has titles and then a row for each participant",
        ))?;
        let participants = Vec::from_iter(
            sheet.body().filter(|&row| trailing_number(sheet.get(row, 0)).is_some()),
        );
        let cells = |column: usize| {
            participants
                .iter()
                .map(move |&row| (row, column))
                .map(|(row, column)| sheet.get(row, column))
        };
        let constant = |column: usize| {
            cells(column).next().filter(|&first| cells(column).all(|it| it == first))
        };
        let maximum_in = |column: usize| constant(column).and_then(number).filter(|&it| it > 0.0);
        let titled = |title: &str| (0..sheet.width()).find(|&it| letters(sheet.title(it)) == title);

        let language =
            LANGUAGES.iter().find(|it| titled(it.grade).and(titled(it.maximum)).is_some());
        // A scale has a line for each of its grades.
        let has_scale = LANGUAGES.iter().any(|it| titled(it.scale).is_some())
            || (1..sheet.width())
                .any(|column| constant(column).is_some_and(|it| it.contains('\n')));
        if has_scale && language.is_none() {
            return Err(refuse(
                "its assignment is graded by a scale: set the grade's type to points in Moodle, and download it again",
            ));
        }
        let is_words = |cell: &str| cell.starts_with(char::is_alphabetic);
        let follows_grades = |&column: &usize| {
            maximum_in(column).is_some()
                && cells(column + 1).all(is_words)
                && !cells(column - 1).all(is_words)
                && (1..column - 1).rev().take(2).any(|status| cells(status).all(is_words))
        };
        let columns =
            match (language, &Vec::from_iter((2..sheet.width()).filter(follows_grades))[..]) {
                (Some(language), _) => titled(language.grade).zip(titled(language.maximum)),
                (None, &[column]) => Some((column - 1, column)),
                (None, _) => None,
            };
        let ((grades, maximums), maximum) = columns.zip(columns.and_then(|(_, it)| maximum_in(it))).ok_or(refuse(
            "it is unclear which column has the grades, and what their maximum is: download it again, and add no columns",
        ))?;
        // Moodle reads a point in any language, and a comma only in those that write one.
        let has_comma = constant(maximums).is_some_and(|it| it.contains(','));
        let decimal_sign = match language {
            Some(language) if has_comma || sheet.separator == b';' => language.decimal_sign,
            _ => ".",
        };
        let feedback = language.and_then(|it| titled(it.feedback));
        let handed_in = language.and_then(|it| titled(it.handed_in));
        Ok(Worksheet { sheet, participants, grades, feedback, handed_in, maximum, decimal_sign })
    }

    /// Adds to the `entries` of `students` when each last changed their submission.
    pub fn add_times(
        &self,
        students: &[&Identity],
        entries: &mut [Entries],
        deadline: &Deadline,
    ) -> Result<(), BookError> {
        let Some(column) = self.handed_in else { return Ok(()) };
        let refuse = |row: usize, cause| {
            let place = format!("row {}, column `{}`", row + 1, excerpt(self.sheet.title(column)));
            BookError(format!("{place}: {cause}, here or under `handed in` in the grade book"))
        };
        let time = |&row: &usize| match self.sheet.get(row, column).trim_start_matches('\'') {
            "" | "-" => Ok(None),
            text => deadline.read(text).map(Some).map_err(|cause| refuse(row, cause)),
        };
        for (rows, entries) in self.rows_of(students, &Written::default())?.iter().zip(entries) {
            entries.look_for_time(|| {
                rows.iter().try_fold(None, |last, row| Ok(last.max(time(row)?)))
            })?;
        }
        Ok(())
    }

    /// Those of `students` who have no row. It fails if nobody has one.
    pub fn strangers<'a>(
        &self,
        students: &[&'a Identity],
        written: &Written,
    ) -> Result<Vec<&'a str>, BookError> {
        let rows = students.iter().zip(self.rows_of(students, written)?);
        let strangers = Vec::from_iter(
            rows.filter(|(_, rows)| rows.is_empty()).map(|(it, _)| it.name.as_str()),
        );
        if strangers.len() == students.len() {
            return Err(BookError(
                "it has a row for none of these students: keep the names from Moodle's download, such as \
                 `Ada Lovelace_123_assignsubmission_file`".into()
            ));
        }
        Ok(strangers)
    }

    /// Where marking is anonymous, the status comes straight after the identifier.
    fn name(&self, row: usize) -> &str {
        self.sheet.get(row, usize::from(self.grades > 2))
    }

    fn id(&self, row: usize) -> &str {
        trailing_number(self.sheet.get(row, 0)).unwrap_or_default()
    }

    /// Whether a download's name is that in `row`, as far as `spell` tells. Before Moodle 4.1, the
    /// name of a student's group came before their own.
    fn has_name(&self, row: usize, download: &Download, spell: fn(&str) -> String) -> bool {
        let anonymous = self.sheet.get(row, 0).trim_end_matches(self.id(row));
        let person = &download.person;
        let mut readings =
            person.match_indices(['-', ' ']).map(|(at, _)| &person[at + 1..]).chain([&**person]);
        readings.any(|person| {
            [anonymous, self.sheet.get(row, 1)]
                .map(spell)
                .iter()
                .any(|it| !it.is_empty() && *it == spell(person))
        })
    }

    fn scaled(&self, points: f64, out_of: f64) -> String {
        format!("{:.2}", self.maximum * points / out_of).replace('.', self.decimal_sign)
    }

    /// Whether the grade in `row` is the one that our feedback beside it tells of. That is all there
    /// is to go by in a sheet that has no record, such as one downloaded again after an upload.
    fn matches_feedback(&self, row: usize) -> bool {
        let told = || {
            let text = self.sheet.get(row, self.feedback?);
            let mut words = FEEDBACK_STARTS.iter().find_map(|it| text.strip_prefix(it))?.split(' ');
            number(&self.scaled(number(words.next()?)?, number(words.nth(1)?)?))
        };
        told().is_some_and(|told| number(self.sheet.get(row, self.grades)) == Some(told))
    }

    fn enter_row(
        &mut self,
        at: usize,
        (student, row): (&Identity, &Row),
        basis: &Basis,
        written: &mut Written,
    ) -> Vec<Notice> {
        if row.points.or(row.points_so_far).is_none() {
            let has_grade = !self.sheet.get(at, self.grades).is_empty();
            return Vec::from_iter(has_grade.then(|| Notice::Stays(student.name.clone())));
        }
        let id = self.id(at).to_owned();
        let grade = row.points.map(|points| (points, self.scaled(points.get(), row.out_of.get())));
        let looks_ours = self.matches_feedback(at);
        let mut edit = written.edit((&mut self.sheet, at), &id, student, |_| true);
        let is_unrecorded = !edit.is_recorded && looks_ours;
        if is_unrecorded {
            self.feedback.into_iter().chain([self.grades]).for_each(|column| edit.claim(column));
        }
        let Some((points, grade)) = grade else {
            self.feedback.into_iter().for_each(|column| _ = edit.set(column, ""));
            return Vec::from_iter(edit.withdraw_mark(self.grades));
        };
        let mut notices = edit.set_mark(self.grades, &grade, basis);
        if let Some(column) = self.feedback.filter(|_| edit.is_ours(self.grades)) {
            // Moodle takes it as HTML.
            edit.set(column, &maud::html! { (feedback(points, row)) }.into_string());
        }
        notices.extend(
            (is_unrecorded && edit.has_changed).then(|| Notice::Unrecorded(student.name.clone())),
        );
        notices
    }
}

fn feedback(points: Points, row: &Row) -> String {
    let has_manual = row.parts.iter().any(|it| it.part.is_manual);
    let part = |it: &PartMark| {
        let comment = it.comment.as_ref().map(|comment| format!(" ({comment})"));
        format!("{}: {}{}. ", it.part.name, it.score(), comment.unwrap_or_default())
    };
    let parts = String::from_iter(row.parts.iter().filter(|_| has_manual).map(part));
    let reasons = match &row.remark {
        Some(remark) if row.reasons.is_empty() => format!("Remark: {remark}"),
        Some(remark) => format!("{}. Remark: {remark}", row.reasons),
        None => row.reasons.clone(),
    };
    let start = FEEDBACK_STARTS[usize::from(has_manual)];
    format!("{start}{points} of {} points. {parts}{reasons}", row.out_of).trim_end().into()
}

/// The words of a name in order, since a site may show either name first.
fn words(name: &str) -> String {
    let mut words = Vec::from_iter(usual_spelling(name).split([' ', '_']).map(letters));
    words.sort();
    words.concat()
}

/// What is left of a name after an old tool has unzipped it.
fn english_letters(name: &str) -> String {
    letters(&usual_spelling(name).replace(|it: char| !it.is_ascii(), ""))
}

impl Book for Worksheet {
    /// Groups and participants are numbered apart, so a number alone tells nothing.
    fn rows_of(&self, students: &[&Identity], _: &Written) -> Result<Vec<Vec<usize>>, BookError> {
        let (mut by_id, mut groups) = (HashMap::new(), Groups::default());
        for &row in &self.participants {
            if let Some(other) = by_id.insert(self.id(row), row) {
                return Err(BookError(format!(
                    "rows {} and {} have the same identifier",
                    other + 1,
                    row + 1
                )));
            }
            // Only a marker's name can stand between the group and the grade.
            for column in (2..self.grades).rev().take(2) {
                groups.add(self.sheet.get(row, column), row);
            }
        }
        let rows_of = |student: &Identity| {
            let Some(download) = student.download.as_ref().filter(|it| it.is_moodle) else {
                return Ok(Vec::new());
            };
            let numbered = download.id.as_ref().and_then(|id| by_id.get(&**id)).copied();
            match (numbered, groups.members(student)?) {
                (Some(row), _) if words(self.sheet.get(row, 1)) == words(&download.person) => {
                    Ok(vec![row])
                }
                (_, Some(members)) => Ok(members),
                (None, None) => Ok(Vec::new()),
                (Some(row), _)
                    if [words, english_letters]
                        .iter()
                        .any(|&it| self.has_name(row, download, it)) =>
                {
                    Ok(vec![row])
                }
                (Some(row), _) => Err(BookError(format!(
                    "the row of {} is in doubt, as {} is {}, and no group is called {}: \
                     download the submissions and the worksheet of one assignment",
                    student.name,
                    excerpt(self.sheet.get(row, 0)),
                    excerpt(self.sheet.get(row, 1)),
                    download.person,
                ))),
            }
        };
        let all: Vec<Vec<usize>> =
            students.iter().copied().map(rows_of).collect::<Result<_, _>>()?;
        check_one_each(students, &all).map(|()| all)
    }

    fn enter(
        &mut self,
        marks: &[(&Identity, &Row)],
        basis: &Basis,
        written: &mut Written,
    ) -> Result<Vec<Notice>, BookError> {
        let rows = self.rows_of(&Vec::from_iter(marks.iter().map(|mark| mark.0)), written)?;
        let marked = HashSet::<&usize>::from_iter(rows.iter().flatten());
        let absent = self
            .participants
            .iter()
            .filter(|&row| !marked.contains(row) && self.sheet.get(*row, self.grades).is_empty());
        let absent = Vec::from_iter(absent.map(|&row| excerpt(self.name(row))));
        let mut notices = Vec::new();
        for (&mark, rows) in marks.iter().zip(rows) {
            for row in rows {
                notices.extend(self.enter_row(row, mark, basis, written));
            }
        }
        let graded =
            self.participants.iter().filter(|&&row| !self.sheet.get(row, self.grades).is_empty());
        notices.extend((!absent.is_empty()).then(|| Notice::Absent(some_of(&absent, MOST_ABSENT))));
        notices.extend(written.mixed(graded.map(|&row| self.id(row).into()), basis));
        notices.dedup();
        Ok(notices)
    }

    fn to_csv(&self) -> String {
        self.sheet.to_csv()
    }
}
