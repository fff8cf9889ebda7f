//! A class, as the page is told of it.

use battleship_marking::CaseMark;
use battleship_marking::book::{Field, GradeBook};
use battleship_marking::class::{Row, Spread, still_to_mark};
use battleship_marking::report::html;
use serde::Serialize;
use ts_rs::TS;

use super::Class;
use super::books::{BookFile, Remark};
use crate::Error;

const FAULTS_SHOWN: usize = 5;

#[derive(Serialize, TS)]
#[ts(rename = "OpenedClass")]
pub struct Opened {
    course: String,
    cases: usize,
    out_of: f64,
    /// Each one's name in the books, and what to call them.
    students: Vec<(String, String)>,
    remarks: Vec<Remark>,
    /// The style sheet of a student's part of the class report.
    style: &'static str,
}

impl Opened {
    pub(super) fn new(class: &Class, remarks: Vec<Remark>) -> Opened {
        let names = class.students.iter().map(|student| &student.identity.name);
        Opened {
            course: class.exam.scheme.course.to_string(),
            cases: class.exam.cases.len(),
            out_of: class.exam.scheme.out_of().get(),
            students: names.map(|name| (name.clone(), html::readable(name))).collect(),
            remarks,
            style: html::STYLE,
        }
    }
}

#[derive(Serialize, TS)]
#[ts(rename = "ClassRow")]
pub struct RowShape {
    points: String,
    /// Whether the points are their whole mark.
    is_final: bool,
    /// How many cases they passed, if they are marked.
    passed: Option<usize>,
    /// Their main fault, or why they are not marked.
    reason: String,
    hand_in: String,
    days_late: u32,
}

impl RowShape {
    pub(super) fn new(row: &Row) -> RowShape {
        RowShape {
            points: row.shown_points(),
            is_final: row.points.is_some(),
            passed: row.not_marked.is_none().then_some(row.counts.passed),
            reason: row.main_reason().into(),
            hand_in: row.hand_in_faults(),
            days_late: row.days_late.unwrap_or(0),
        }
    }
}

#[derive(Serialize, TS)]
pub struct Books {
    book: BookFile,
    worksheet: Option<BookFile>,
    remarks: Vec<Remark>,
    /// The commonest, each with how many students have it.
    faults: Vec<(String, usize)>,
}

impl Books {
    /// `remarks` are those that entering the marks has called for.
    pub(super) fn new(class: &Class, remarks: Vec<Remark>) -> Books {
        let rows = class.counted();
        let suspects = class.overview.failed_by_all();
        let suspects = (!suspects.is_empty()).then(|| {
            Remark::warning(format!(
                "Everybody fails {}. A scheme can drop a case.",
                suspects.join(", ")
            ))
        });
        let summary = Spread::of(&rows)
            .map(Remark::note)
            .into_iter()
            .chain(still_to_mark(&rows).map(Remark::note));
        let faults = class.overview.reasons().into_iter().take(FAULTS_SHOWN);
        Books {
            book: class.book.clone(),
            worksheet: class.worksheet.clone(),
            remarks: summary.chain(suspects).chain(class.lacking_times()).chain(remarks).collect(),
            faults: faults.map(|(reason, tally)| (reason.clone(), tally.students)).collect(),
        }
    }
}

#[derive(Serialize, TS)]
pub struct StudentView {
    /// Their part of the class report. All their own text in it is escaped.
    html: String,
    fields: Vec<Field>,
}

impl StudentView {
    pub(super) fn new(
        class: &Class,
        (student, marks): (usize, Vec<CaseMark>),
    ) -> Result<StudentView, Error> {
        let (row, sheet) = class.row(student, marks)?;
        let fields = class.book.with(GradeBook::read, |book, written| {
            book.fields(&class.identities(), student, &written, &class.exam.scheme)
        })?;
        Ok(StudentView { html: class.part(student, &row, sheet.as_ref()), fields })
    }
}
