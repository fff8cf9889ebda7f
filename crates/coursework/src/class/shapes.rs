//! A class, as the page is told of it.

use std::path::Path;

use battleship_marking::CaseMark;
use battleship_marking::Entries;
use battleship_marking::book::Field;
use battleship_marking::class::{Row, Spread, still_to_mark};
use battleship_marking::report::html;
use battleship_submissions::Disk;
use battleship_submissions::file_kind::{is_document, is_litter, is_zip};
use serde::Serialize;
use ts_rs::TS;

use super::Class;
use crate::Error;

const FAULTS_SHOWN: usize = 5;
const DOCUMENTS_SHOWN: usize = 8;

#[derive(Serialize, TS)]
pub struct OpenedClass {
    course: String,
    cases: usize,
    out_of: f64,
    has_deadline: bool,
    /// Each one's name in the books, and what to call them.
    students: Vec<(String, String)>,
    warnings: Vec<String>,
    /// The style sheet of a student's part of the class report.
    style: &'static str,
}

impl OpenedClass {
    pub(super) fn new(class: &Class, warnings: Vec<String>) -> OpenedClass {
        let (scheme, names) =
            (&class.exam.scheme, class.students.iter().map(|it| &it.identity.name));
        OpenedClass {
            course: scheme.course.to_string(),
            cases: class.exam.cases.len(),
            out_of: scheme.out_of().get(),
            has_deadline: scheme.deadline().is_some(),
            students: names.map(|name| (name.clone(), html::readable(name))).collect(),
            warnings,
            style: html::STYLE,
        }
    }
}

#[derive(Serialize, TS)]
pub struct ClassRow {
    points: String,
    /// Whether the points are their whole mark.
    is_final: bool,
    /// How many cases they passed, if they are marked.
    passed: Option<usize>,
    /// Their main fault, or why they are not marked.
    reason: String,
    hand_in: String,
    days_late: u32,
    /// Whether something that is typed for them is wrong, and so does not count.
    has_mistake: bool,
}

impl ClassRow {
    pub(super) fn new(row: &Row, fields: &[Field]) -> ClassRow {
        ClassRow {
            points: row.shown_points(),
            is_final: row.points.is_some(),
            passed: row.not_marked.is_none().then_some(row.counts.passed),
            reason: row.main_reason().into(),
            hand_in: row.hand_in_faults(),
            days_late: row.days_late.unwrap_or(0),
            has_mistake: fields.iter().any(|field| field.mistake.is_some()),
        }
    }
}

/// The class as a whole, in sentences.
#[derive(Serialize, TS)]
pub struct ClassSummary {
    warnings: Vec<String>,
    lines: Vec<String>,
    /// How the books differ from those that were last given or downloaded.
    changes: Vec<String>,
}

impl ClassSummary {
    pub(super) fn new(class: &Class) -> Result<ClassSummary, Error> {
        let (rows, books) = (class.every_row()?, class.books()?);
        let listed = |words: &str, items: Vec<String>| {
            (!items.is_empty()).then(|| words.replace("{}", &items.join("; ")))
        };
        let unmarked = rows.iter().filter(|row| row.not_marked.is_some() && row.points.is_none());
        let suspects = class.overview.failed_by_all().into_iter().map(String::from).collect();
        let faults = class.overview.reasons().into_iter().take(FAULTS_SHOWN);
        let warnings = [
            listed(
                "Not marked, and so without a grade: {}. Mend their files, or open them and set their points.",
                unmarked.map(|row| html::readable(&row.name)).collect(),
            ),
            listed("Everybody fails {}. A scheme can drop a case.", suspects),
            class
                .exam
                .scheme
                .deadline()
                .and_then(|_| Entries::lacking_times(&class.identities(), &class.entries)),
        ];
        let lines = [
            Spread::of(&rows).map(|spread| spread.to_string()),
            still_to_mark(&rows),
            listed(
                "The commonest faults: {}.",
                faults.map(|(reason, it)| format!("{reason} ({})", it.students)).collect(),
            ),
        ];
        Ok(ClassSummary {
            warnings: warnings.into_iter().flatten().chain(books.warnings).collect(),
            changes: books.notes,
            lines: lines.into_iter().flatten().collect(),
        })
    }
}

#[derive(Serialize, TS)]
pub struct StudentView {
    /// Their part of the class report. All their own text in it is escaped.
    html: String,
    row: ClassRow,
    fields: Vec<Field>,
    /// The paths of their reports and pictures, and of the zips that may hold some.
    documents: Vec<String>,
}

impl StudentView {
    pub(super) fn new(
        class: &Class,
        (student, marks): (usize, Vec<CaseMark>),
    ) -> Result<StudentView, Error> {
        let (row, sheet) = class.row(student, marks)?;
        let mut fields = class.fields[student].clone();
        fields.retain(|field| field.counts_for(&row) || !field.text.is_empty());
        let paths = class.students[student]
            .origin
            .paths()
            .flat_map(|it| [it].into_iter().chain(class.disk.below(it)));
        let is_listed = |path: &&Path| {
            (is_document(path) || is_zip(path))
                && class.disk.is_file(path)
                && !path.iter().any(is_litter)
        };
        Ok(StudentView {
            html: class.part(student, &row, sheet.as_ref()),
            row: ClassRow::new(&row, &fields),
            fields,
            documents: paths
                .filter(is_listed)
                .take(DOCUMENTS_SHOWN)
                .map(|it| it.to_string_lossy().into())
                .collect(),
        })
    }
}
