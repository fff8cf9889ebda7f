//! Marking one program. The page asks what to run next, runs it, and hands in what it did.

use std::collections::VecDeque;
use std::sync::Arc;

use battleship_core::text::printable;
use battleship_marking::case::Files;
use battleship_marking::hand_in::{Extent, Listing};
use battleship_marking::{
    Allowance, CaseMark, Course, Entries, Exam, Examination, Inspection, Job, Mishap, Progress,
    PythonProgram, RunResult, Sheet,
};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Error;
use crate::files::{FileReport, Submission};
use crate::marks::Marks;

#[derive(Deserialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
#[ts(rename = "MarkerRequest")]
pub enum Request {
    CheckFiles(Submission),
    Recognise {
        files: Files,
    },
    Begin {
        /// As `battleship generate exam` writes it.
        #[ts(type = "unknown")]
        exam: Box<Exam>,
        /// The name of one of the `files`.
        program: String,
        files: Files,
    },
    NextRun,
    /// Any runs that are left are passed over.
    Marks,
}

#[derive(Serialize, TS)]
#[serde(tag = "type", content = "answer", rename_all = "kebab-case")]
#[ts(rename = "MarkerResponse")]
pub enum Response {
    CheckFiles(Box<FileReport>),
    Recognise(Recognised),
    /// The number of cases.
    Begin(usize),
    /// There is none once the marks are ready.
    NextRun(Option<CaseInput>),
    Marks(Marks),
}

/// It marks one program at a time.
#[derive(Default)]
pub struct Marker(Option<Marking>);

impl Marker {
    pub fn answer(&mut self, request: Request) -> Result<Response, Error> {
        Ok(match request {
            Request::CheckFiles(files) => Response::CheckFiles(Box::new(files.check()?)),
            Request::Recognise { files } => Response::Recognise(Recognised::among(&files)?),
            Request::Begin { exam, program, files } => {
                let program =
                    PythonProgram::at(paths_and_bytes(&files), &program).map_err(no_program)?;
                let sizes = files.iter().map(|(name, bytes)| (name.clone(), bytes.len() as u64));
                let listing = Listing::new(Extent::Some, "", &sizes.collect(), &program.path);
                Response::Begin(
                    self.0.insert(Marking::new(*exam, program, listing)).exam.cases.len(),
                )
            }
            Request::NextRun => Response::NextRun(self.marking()?.next_run()),
            Request::Marks => Response::Marks(self.marking()?.marks()),
        })
    }

    /// Takes what the program did in the run that [`Request::NextRun`] gave.
    pub fn hand_in(
        &mut self,
        Ran { status, mishap, other_files, seconds }: Ran,
        stdout: Vec<u8>,
        stderr: Vec<u8>,
        file: Option<Vec<u8>>,
    ) -> Result<(), Error> {
        let job = self.marking()?.jobs.pop_front().ok_or(Error::NotBegun)?;
        let other_files = other_files.iter().map(|name| printable(name)).collect();
        job.finish(RunResult {
            status,
            mishap,
            stdout,
            stderr,
            file,
            other_files,
            seconds,
            kept: None,
        });
        Ok(())
    }

    fn marking(&mut self) -> Result<&mut Marking, Error> {
        self.0.as_mut().ok_or(Error::NotBegun)
    }
}

fn no_program(cause: impl ToString) -> Error {
    Error::NoProgram(printable(&cause.to_string()))
}

/// Which of a student's Python files is the program, and what it is for.
#[derive(Serialize, TS)]
pub struct Recognised {
    program: String,
    course: Option<Course>,
}

fn paths_and_bytes(files: &Files) -> impl Iterator<Item = (&str, &[u8])> {
    files.iter().map(|(name, bytes)| (name.as_str(), &bytes[..]))
}

impl Recognised {
    fn among(files: &Files) -> Result<Recognised, Error> {
        let program = PythonProgram::find(paths_and_bytes(files), None).map_err(no_program)?;
        Ok(Recognised { course: program.course(), program: program.path })
    }
}

/// All that a program is given for one run.
#[derive(Serialize, TS)]
pub struct CaseInput {
    name: String,
    /// Whether it is a case's first run, and not an experiment.
    is_first: bool,
    /// The text to run in place of the program's own file.
    program: Option<String>,
    arguments: Vec<String>,
    files: Files,
    stdin: String,
    output_name: &'static str,
    /// What the output file holds before the run.
    old_output: Option<String>,
    allowance: Allowance,
}

/// What a program did with a case, besides its outputs.
#[derive(Deserialize, TS)]
pub struct Ran {
    status: i32,
    mishap: Option<Mishap>,
    other_files: Vec<String>,
    seconds: f64,
}

struct Marking {
    exam: Exam,
    program: Arc<PythonProgram>,
    listing: Listing,
    examination: Examination,
    /// Those that the examination waits for.
    jobs: VecDeque<Job>,
    marks: Option<Vec<CaseMark>>,
}

impl Marking {
    fn new(exam: Exam, program: PythonProgram, listing: Listing) -> Marking {
        let program = Arc::new(program);
        let examination = Examination::new(
            exam.cases.clone(),
            Some(Arc::clone(&program)),
            exam.strictness,
            false,
        );
        Marking { exam, program, listing, examination, jobs: VecDeque::new(), marks: None }
    }

    fn next_run(&mut self) -> Option<CaseInput> {
        if self.jobs.is_empty() && self.marks.is_none() {
            match self.examination.advance() {
                Progress::Run(jobs) => self.jobs = jobs.into(),
                Progress::Done(marks) => self.marks = Some(marks),
            }
        }
        let job = self.jobs.front()?;
        let case = job.case();
        Some(CaseInput {
            name: case.name.clone(),
            is_first: job.is_first(),
            program: job.program().map(String::from),
            arguments: case.arguments.clone(),
            files: case.working_files(),
            stdin: case.stdin.clone(),
            output_name: case.course().output_name(),
            old_output: case.old_output(),
            allowance: job.allowance(self.exam.allowance),
        })
    }

    fn marks(&mut self) -> Marks {
        while self.next_run().is_some() {
            self.jobs.clear();
        }
        let Exam { scheme, template, .. } = &self.exam;
        let inspection =
            Inspection::new(&self.listing, Some(&self.program), template.as_ref(), scheme);
        let sheet = Sheet::new(self.marks.clone().unwrap_or_default(), scheme);
        Marks::new(scheme.course, &sheet.complete(inspection, &Entries::default(), scheme))
    }
}
