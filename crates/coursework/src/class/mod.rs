//! Marking a class, as `grade --each` does, from files that a teacher has dropped on the page.

mod books;
mod dropped;
mod reports;
mod requests;
mod roles;
mod shapes;

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::rc::Rc;

use battleship_marking::book::{Basis, Field, GradeBook, Identity, Typed, Worksheet};
use battleship_marking::class::{Overview, Row};
use battleship_marking::report::html;
use battleship_marking::{Allowance, CaseMark, Course, Entries, Exam, Sheet, Strictness, Template};
use battleship_submissions::Error::NotMarked;
use battleship_submissions::{ClassList, Launch, Student, Submission, Suite};
use books::BookFile;
pub use dropped::Blob;
use dropped::{Bundle, Dropped};
pub(crate) use requests::Teacher;
pub use requests::{ClassRequest, ClassResponse};
use serde::Deserialize;
use shapes::ClassRow;
use ts_rs::TS;

use crate::runs::{Plan, Runs};
use crate::{Error, NamedFile};

const PROGRAMS_SAMPLED: usize = 5;

/// The page stores it, so later releases must go on reading it.
#[derive(Deserialize, TS)]
#[ts(rename = "ClassInputs")]
pub struct Inputs {
    /// A later one adds students, or takes their place.
    submissions: Vec<Bundle>,
    cases: Bundle,
    scheme: Option<NamedFile>,
    template: Option<NamedFile>,
    book: Option<BookFile>,
    worksheet: Option<BookFile>,
    /// For each student by name, since the book was last downloaded.
    #[ts(type = "[string, [string, string][]][]")]
    typed: Vec<(String, Typed)>,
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
    /// These three have an item for each student.
    typed: Vec<Typed>,
    fields: Vec<Vec<Field>>,
    entries: Vec<Entries>,
    /// Of those who have been counted.
    rows: BTreeMap<usize, Row>,
    overview: Overview,
}

fn read_exam(inputs: &Inputs, blobs: &[Rc<dyn Blob>]) -> Result<(Exam, Basis), Error> {
    let (disk, folder) = roles::cases(Dropped::new(&inputs.cases, blobs)?)?;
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
    /// Checks all that can be before any program runs, and gives what to warn of.
    fn open(inputs: Inputs, blobs: &[Rc<dyn Blob>]) -> Result<(Class, Vec<String>), Error> {
        let (exam, basis) = read_exam(&inputs, blobs)?;
        let (book, worksheet) = (inputs.book.unwrap_or_default(), inputs.worksheet);
        let given = inputs.submissions.iter().map(|bundle| Dropped::new(bundle, blobs));
        let disk = roles::class(given.collect::<Result<_, _>>()?, Some(exam.scheme.course))?;
        let known =
            book.with(GradeBook::read, |book, _| Ok(book.students().map(|it| it.0).collect()))?;
        let (students, mut typed) =
            (roles::students(&disk, &known)?, BTreeMap::from_iter(inputs.typed));
        let typed =
            students.iter().map(|it| typed.remove(&it.identity.name).unwrap_or_default()).collect();
        let (launch, (fields, entries, rows, overview)) = (Launch::python(""), Default::default());
        let mut class = Class {
            disk,
            launch,
            exam,
            basis,
            students,
            book,
            worksheet,
            typed,
            fields,
            entries,
            rows,
            overview,
        };
        class.check_course()?;
        let mut warnings = class.check_books()?;
        warnings.extend(class.exam.warnings());
        warnings.extend(class.read_entries()?);
        Ok((class, warnings))
    }

    /// Fails if the first few programs that show their course are all of the other one.
    fn check_course(&self) -> Result<(), Error> {
        let shown =
            (0..self.students.len()).filter_map(|it| self.submission(it).ok()?.ok()?.course());
        let (shown, course) =
            (Vec::from_iter(shown.take(PROGRAMS_SAMPLED)), self.exam.scheme.course);
        match shown.first().filter(|_| !shown.contains(&course)) {
            Some(other) => Err(Error::Class(format!(
                "the programs look like {other}, but the cases are of {course}"
            ))),
            None => Ok(()),
        }
    }

    fn identities(&self) -> Vec<&Identity> {
        self.students.iter().map(|student| &student.identity).collect()
    }

    /// Gathers all that bears on the marks besides the programs, and gives what to warn of.
    fn read_entries(&mut self) -> Result<BTreeSet<String>, Error> {
        let (students, scheme) = (self.identities(), &self.exam.scheme);
        let forms = self.book.with(GradeBook::read, |book, written| {
            book.forms(&students, &written, scheme, &self.typed)
        })?;
        let (mut entries, fields): (Vec<_>, _) = forms.into_iter().unzip();
        let is_classmate = |name: &str| ClassList::may_be_in(&self.disk, "".as_ref(), name);
        let strangers = scheme
            .add_rulings(&students, &mut entries, is_classmate)
            .map_err(|cause| Error::Class(cause.to_string()))?;
        if let Some((file, deadline)) = self.worksheet.as_ref().zip(scheme.deadline()) {
            file.with(Worksheet::read, |sheet, _| {
                sheet.add_times(&students, &mut entries, &deadline)
            })?;
        }
        (self.entries, self.fields) = (entries, fields);
        Ok(strangers)
    }

    /// The inner error is why they cannot be marked.
    fn submission(
        &self,
        student: usize,
    ) -> Result<Result<Submission<'_>, battleship_submissions::Error>, Error> {
        let origin = &self.students.get(student).ok_or(Error::NoClass)?.origin;
        Ok(Submission::read(&self.disk, origin, &self.launch, Some(self.exam.scheme.course), &[]))
    }

    /// Checksums of the two things that their marks for the cases depend on: the exam, and their files.
    fn checksums(&self, student: usize) -> Result<Option<(String, String)>, Error> {
        let Ok(submission) = self.submission(student)? else { return Ok(None) };
        let Exam { cases, strictness, allowance, .. } = &self.exam;
        let cases = cases
            .iter()
            .map(|it| (&it.name, &it.arguments, it.working_files(), &it.stdin, it.expected()));
        let exam =
            (Vec::from_iter(cases), *strictness == Strictness::Strict, allowance.seconds.to_bits());
        let files = (
            &submission.target,
            Vec::from_iter(submission.folders()),
            Vec::from_iter(submission.files()),
        );
        let hasher = BuildHasherDefault::<DefaultHasher>::new();
        Ok(Some((hasher.hash_one(exam).to_string(), hasher.hash_one(files).to_string())))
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

    fn count(&mut self, (student, marks): (usize, Vec<CaseMark>)) -> Result<ClassRow, Error> {
        let (row, sheet) = self.row(student, marks)?;
        let shape = ClassRow::new(&row, &self.fields[student]);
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

    fn every_row(&self) -> Result<Vec<Row>, Error> {
        Some(self.counted()).filter(|rows| rows.len() == self.students.len()).ok_or(Error::NotBegun)
    }

    /// Takes all that has been typed for a student. Their row is then to be counted again.
    fn type_in(&mut self, student: usize, cells: Typed) -> Result<(), Error> {
        *self.typed.get_mut(student).ok_or(Error::NoClass)? = cells;
        self.read_entries().map(drop)
    }
}
