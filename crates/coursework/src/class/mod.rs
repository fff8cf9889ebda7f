//! Marking a class, as `grade --each` does, from files that a teacher has dropped on the page.

mod books;
mod dropped;
mod reports;
mod requests;
mod roles;
mod shapes;

use std::collections::{BTreeMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

use battleship_marking::book::{Basis, GradeBook, Identity, Worksheet, some_students};
use battleship_marking::class::{Overview, Row};
use battleship_marking::report::html;
use battleship_marking::{Allowance, CaseMark, Course, Entries, Exam, Sheet, Strictness, Template};
use battleship_submissions::Error::{NoMatch, NoStudents, NotMarked};
use battleship_submissions::{ClassList, Launch, Student, Submission, Suite};
use books::{BookFile, Remark};
pub use dropped::Blob;
use dropped::{Bundle, Dropped};
pub(crate) use requests::Teacher;
pub use requests::{ClassRequest, ClassResponse};
use serde::Deserialize;
use shapes::{Books, RowShape};
use ts_rs::TS;

use crate::runs::{Plan, Runs};
use crate::{Error, NamedFile};

/// The page stores it, so later releases must go on reading it.
#[derive(Deserialize, TS)]
#[ts(rename = "ClassInputs")]
pub struct Inputs {
    submissions: Bundle,
    cases: Bundle,
    scheme: Option<NamedFile>,
    template: Option<NamedFile>,
    book: Option<BookFile>,
    worksheet: Option<BookFile>,
    is_strict: bool,
    /// For each case.
    seconds: f64,
}

struct Class {
    /// It has an entry for each student, and nothing of the cases.
    disk: Dropped,
    launch: Launch,
    exam: Exam,
    basis: Basis,
    students: Vec<Student>,
    book: BookFile,
    worksheet: Option<BookFile>,
    entries: Vec<Entries>,
    /// Of those who have been counted.
    rows: BTreeMap<usize, Row>,
    overview: Overview,
}

fn read_exam(inputs: &Inputs, blobs: &[Rc<dyn Blob>]) -> Result<(Exam, Basis), Error> {
    let mut disk = Dropped::new(&inputs.cases, blobs)?;
    let folder = roles::cases_folder(&mut disk)?;
    let suite = Suite::read(&disk, &folder, &[])?;
    let template = inputs.template.as_ref().filter(|_| suite.course == Course::Ultimate);
    let template =
        template.map(|it| Template::new(&it.contents).map_err(Error::in_file(it))).transpose()?;
    let strictness = if inputs.is_strict { Strictness::Strict } else { Strictness::Lenient };
    let allowance = Allowance { seconds: inputs.seconds, ..Allowance::default() };
    let scheme = inputs.scheme.clone().unwrap_or_default();
    let toml = inputs.scheme.as_ref().map(|it| &it.contents[..]);
    suite.into_exam(toml, template, strictness, allowance).map_err(Error::in_file(&scheme))
}

impl Class {
    /// Checks all that can be before any program runs.
    fn open(inputs: Inputs, blobs: &[Rc<dyn Blob>]) -> Result<(Class, Vec<Remark>), Error> {
        let (exam, basis) = read_exam(&inputs, blobs)?;
        let (book, worksheet) = (inputs.book.unwrap_or_default(), inputs.worksheet);
        let mut disk = Dropped::new(&inputs.submissions, blobs)?;
        let folder = roles::class_folder(&mut disk)?;
        // A student is the same whatever the download is called.
        let disk = disk.rooted_at(&folder);
        let known = book.with(GradeBook::read, |book, _| {
            Ok(HashSet::from_iter(book.students().map(|it| it.0)))
        })?;
        let students = match ClassList::find(
            &disk,
            &["*".into()],
            |it| roles::could_be_submission(&disk, it),
            &known,
        ) {
            Err(NoMatch(_) | NoStudents(_)) => {
                return Err(Error::Class("there is no student's work among these files".into()));
            }
            list => list?.students,
        };
        let (launch, rows, overview) = (Launch::python(""), BTreeMap::new(), Overview::default());
        let mut class = Class {
            disk,
            launch,
            exam,
            basis,
            students,
            book,
            worksheet,
            entries: Vec::new(),
            rows,
            overview,
        };
        let mut remarks = class.check_books()?;
        remarks.extend(class.exam.warnings().map(Remark::warning));
        remarks.extend(class.read_entries(class.book.clone())?);
        Ok((class, remarks))
    }

    fn identities(&self) -> Vec<&Identity> {
        self.students.iter().map(|student| &student.identity).collect()
    }

    fn check_books(&self) -> Result<Vec<Remark>, Error> {
        let students = self.identities();
        let warning = |file: &BookFile, what: &str, names: &[&str]| {
            (!names.is_empty()).then(|| {
                Remark::warning(format!("{} {what} {}.", file.name(), some_students(names)))
            })
        };
        let others = self.book.with(GradeBook::read, |book, written| {
            written.check_is_whole(&self.basis).and_then(|()| book.others(&students, &written))
        })?;
        let others = Vec::from_iter(others.iter().map(String::as_str));
        let mut remarks = Vec::from_iter(warning(
            &self.book,
            "also has rows, which stay as they are, for",
            &others,
        ));
        if let Some(file) = &self.worksheet {
            let strangers = file.with(Worksheet::read, |sheet, written| {
                written
                    .check_is_whole(&self.basis)
                    .and_then(|()| sheet.strangers(&students, &written))
            })?;
            remarks.extend(warning(file, "has no row for", &strangers));
        }
        Ok(remarks)
    }

    /// Takes `book` as the grade book, unless something that is typed there is wrong.
    fn read_entries(&mut self, book: BookFile) -> Result<Vec<Remark>, Error> {
        let (students, scheme) = (self.identities(), &self.exam.scheme);
        let mut entries =
            book.with(GradeBook::read, |book, written| book.entries(&students, &written, scheme))?;
        let is_classmate = |name: &str| ClassList::may_be_in(&self.disk, "".as_ref(), name);
        let strangers = scheme
            .add_rulings(&students, &mut entries, is_classmate)
            .map_err(|cause| Error::Class(cause.to_string()))?;
        if let Some((file, deadline)) = self.worksheet.as_ref().zip(scheme.deadline()) {
            file.with(Worksheet::read, |sheet, _| {
                sheet.add_times(&students, &mut entries, &deadline)
            })?;
        }
        (self.book, self.entries) = (book, entries);
        Ok(strangers.into_iter().map(Remark::warning).collect())
    }

    fn lacking_times(&self) -> Option<Remark> {
        self.exam.scheme.deadline()?;
        Entries::lacking_times(&self.identities(), &self.entries).map(Remark::warning)
    }

    /// The inner error is why they cannot be marked.
    fn submission(
        &self,
        student: usize,
    ) -> Result<Result<Submission<'_>, battleship_submissions::Error>, Error> {
        let origin = &self.students.get(student).ok_or(Error::NoClass)?.origin;
        Ok(Submission::read(&self.disk, origin, &self.launch, Some(self.exam.scheme.course), &[]))
    }

    fn key(&self, student: usize) -> Result<Option<String>, Error> {
        let Ok(submission) = self.submission(student)? else { return Ok(None) };
        let (Exam { cases, strictness, allowance, .. }, mut hasher) =
            (&self.exam, DefaultHasher::new());
        cases.iter().for_each(|case| {
            (&case.name, &case.arguments, case.working_files(), &case.stdin, case.expected())
                .hash(&mut hasher)
        });
        (*strictness == Strictness::Strict, allowance.seconds.to_bits(), &submission.target)
            .hash(&mut hasher);
        submission.folders().for_each(|folder| folder.hash(&mut hasher));
        submission.files().for_each(|file| file.hash(&mut hasher));
        Ok(Some(format!("{:016x}", hasher.finish())))
    }

    fn begin_runs(&self, student: usize) -> Result<(Plan, Runs), Error> {
        let submission = self.submission(student)??;
        let program = submission.python.clone().ok_or(Error::NotBegun)?;
        let file = |(name, bytes, _): (&str, &[u8], bool)| NamedFile {
            name: name.into(),
            contents: bytes.into(),
        };
        let plan = Plan {
            cases: self.exam.cases.len(),
            program: program.path.clone(),
            folders: submission.folders().map(String::from).collect(),
            files: submission.files().map(file).collect(),
        };
        Ok((plan, Runs::new(&self.exam, program)))
    }

    /// One who is not marked has no sheet.
    fn row(&self, student: usize, marks: Vec<CaseMark>) -> Result<(Row, Option<Sheet>), Error> {
        let submission = self.submission(student)?;
        let (name, entries) = (&self.students[student].identity.name, &self.entries[student]);
        match submission.and_then(|it| it.sheet(marks, &self.exam, entries)) {
            Err(NotMarked(reason)) => {
                Ok((Row::not_marked(name, &reason, self.exam.scheme.out_of(), entries), None))
            }
            Err(cause) => Err(cause.into()),
            Ok(sheet) if sheet.marks.len() != self.exam.cases.len() => Err(Error::NotBegun),
            Ok(sheet) => Ok((Row::new(name, &sheet), Some(sheet))),
        }
    }

    fn count(&mut self, (student, marks): (usize, Vec<CaseMark>)) -> Result<RowShape, Error> {
        let (row, sheet) = self.row(student, marks)?;
        let shape = RowShape::new(&row);
        if let (None, Some(sheet)) = (self.rows.insert(student, row), sheet) {
            self.overview.add(&sheet);
        }
        Ok(shape)
    }

    fn counted(&self) -> Vec<Row> {
        self.rows.values().cloned().collect()
    }

    /// A student's part of the class report.
    fn part(&self, student: usize, row: &Row, sheet: Option<&Sheet>) -> String {
        html::Standings::of(&self.counted()).fill_in(&html::student(student, row, sheet), row)
    }

    /// The worksheet gets its marks only when all are counted, since it would call the others absent.
    fn enter(&mut self) -> Result<Vec<Remark>, Error> {
        let marks =
            Vec::from_iter(self.rows.iter().map(|(&at, row)| (&self.students[at].identity, row)));
        let (book, mut remarks) = self.book.with(GradeBook::read, |mut book, written| {
            book.provide_for(&self.exam.scheme);
            self.book.entered(book, written, &marks, &self.basis)
        })?;
        if let Some(file) = self.worksheet.as_ref().filter(|_| marks.len() == self.students.len()) {
            let (file, more) = file.with(Worksheet::read, |sheet, written| {
                file.entered(sheet, written, &marks, &self.basis)
            })?;
            remarks.extend(more);
            self.worksheet = Some(file);
        }
        self.book = book;
        Ok(remarks)
    }

    /// Nothing changes if a cell is wrong.
    fn type_in(
        &mut self,
        marked: (usize, Vec<CaseMark>),
        cells: &[(String, String)],
    ) -> Result<(RowShape, Books), Error> {
        // The book may have no row or column for them yet.
        self.count(marked.clone())?;
        self.enter()?;
        let book = self.book.with(GradeBook::read, |mut book, written| {
            book.type_in(&self.identities(), marked.0, &written, cells)?;
            Ok(self.book.holding(&book, written))
        })?;
        self.read_entries(book)?;
        let row = self.count(marked)?;
        // The teacher knows that these points have changed.
        let remarks = self.enter()?.into_iter().filter(|it| !it.is_change).collect();
        Ok((row, Books::new(self, remarks)))
    }
}
