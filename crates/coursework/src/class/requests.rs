//! All that the teacher's page may ask of a class. It holds the marks of each student's cases, and
//! gives them back wherever that student's sheet is needed.

use std::rc::Rc;

use battleship_marking::CaseMark;
use battleship_submissions::Disk;
use serde::{Deserialize, Serialize};
use serde_with::As;
use serde_with::base64::Base64;
use ts_rs::TS;

use super::books::BookFile;
use super::dropped::Dropped;
use super::reports::{ReportEnds, Reports};
use super::roles::{Sorted, sort};
use super::shapes::{ClassRow, ClassSummary, OpenedClass, StudentView};
use super::{Blob, Bundle, Class, Inputs};
use crate::runs::{Plan, Runs};
use crate::{Error, NamedFile};

const LARGEST_DOCUMENT: usize = 64 << 20;

/// What one program got for each case. Only the build that has made it can read it.
#[derive(Serialize, Deserialize, TS)]
#[ts(type = "string")]
pub struct StoredMarks(#[serde(with = "As::<Base64>")] Vec<u8>);

/// One who has no program that can be run has no marks.
#[derive(Deserialize, TS)]
pub struct Marked {
    student: usize,
    marks: Option<StoredMarks>,
}

impl Marked {
    fn read(&self) -> Result<(usize, Vec<CaseMark>), Error> {
        let marks = self.marks.as_ref().map(|it| CaseMark::load(&it.0).ok_or(Error::NotBegun));
        Ok((self.student, marks.transpose()?.unwrap_or_default()))
    }
}

#[derive(Deserialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum ClassRequest {
    Sort(Bundle),
    Open(Box<Inputs>),
    Checksums {
        student: usize,
    },
    /// Their runs are then asked for as a student's own are.
    BeginRuns {
        student: usize,
    },
    EndRuns,
    /// Makes their row.
    Count(Marked),
    /// These three need everybody's row.
    Summary,
    TakeBook,
    TakeWorksheet,
    /// One of those that a view has listed.
    Document {
        path: String,
    },
    View(Marked),
    /// All that is typed for them and not yet in the book, each cell under its title.
    Type {
        student: usize,
        cells: Vec<(String, String)>,
    },
    BeginReports,
    /// Gives their part of the class report.
    Report(Marked),
    EndReports,
}

#[derive(Serialize, TS)]
#[serde(tag = "type", content = "answer", rename_all = "kebab-case")]
pub enum ClassResponse {
    Sort(Box<Sorted>),
    Open(OpenedClass),
    /// Of the exam, and of their files. There are none if they have no program that can be run.
    Checksums(Option<(String, String)>),
    BeginRuns(Plan),
    EndRuns(StoredMarks),
    Count(ClassRow),
    Summary(ClassSummary),
    TakeBook(BookFile),
    TakeWorksheet(BookFile),
    Document(NamedFile),
    View(Box<StudentView>),
    Type(()),
    BeginReports(()),
    Report(String),
    EndReports(ReportEnds),
}

/// It has one class open at a time.
#[derive(Default)]
pub(crate) struct Teacher {
    class: Option<Class>,
    reports: Reports,
}

impl Teacher {
    pub(crate) fn answer(
        &mut self,
        request: ClassRequest,
        blobs: &[Rc<dyn Blob>],
        runs: &mut Option<Runs>,
    ) -> Result<ClassResponse, Error> {
        use {ClassRequest as Asked, ClassResponse as Told};
        let class = self.class.as_mut().ok_or(Error::NoClass);
        Ok(match request {
            Asked::Sort(bundle) => Told::Sort(Box::new(sort(Dropped::new(&bundle, blobs)?)?)),
            Asked::Open(inputs) => {
                let (class, warnings) = Class::open(*inputs, blobs)?;
                Told::Open(OpenedClass::new(self.class.insert(class), warnings))
            }
            Asked::Checksums { student } => Told::Checksums(class?.checksums(student)?),
            Asked::BeginRuns { student } => {
                let (plan, begun) = class?.begin_runs(student)?;
                *runs = Some(begun);
                Told::BeginRuns(plan)
            }
            Asked::EndRuns => match runs.take().map(Runs::finish) {
                Some((marks, true)) => Told::EndRuns(StoredMarks(CaseMark::store(marks))),
                _ => return Err(Error::NotBegun),
            },
            Asked::Count(marked) => Told::Count(class?.count(marked.read()?)?),
            Asked::Summary => Told::Summary(ClassSummary::new(class?)?),
            Asked::TakeBook => Told::TakeBook(class?.take_book()?),
            Asked::TakeWorksheet => Told::TakeWorksheet(class?.take_worksheet()?),
            Asked::Document { path } => {
                let contents = class?.disk.read(path.as_ref(), LARGEST_DOCUMENT)?;
                Told::Document(NamedFile { contents: contents.ok_or(Error::NoClass)?, name: path })
            }
            Asked::View(marked) => Told::View(Box::new(StudentView::new(class?, marked.read()?)?)),
            Asked::Type { student, cells } => Told::Type(class?.type_in(student, cells)?),
            Asked::BeginReports => {
                self.reports = Reports::default();
                Told::BeginReports(())
            }
            Asked::Report(marked) => Told::Report(self.reports.add(class?, marked.read()?)?),
            Asked::EndReports => {
                Told::EndReports(std::mem::take(&mut self.reports).finish(class?)?)
            }
        })
    }
}
