//! Marking one program. The page asks what to run next, runs it, and hands in what it did.

use std::collections::VecDeque;
use std::sync::Arc;

use battleship_core::text::printable;
use battleship_marking::case::{Files, is_case_file};
use battleship_marking::hand_in::{Extent, Listing};
use battleship_marking::{
    Allowance, CaseMark, Entries, Exam, Examination, Inspection, Job, Mishap, Progress,
    PythonProgram, RunResult, Sheet, is_python, split_path,
};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::case::{CaseChoice, CaseView};
use crate::changes::Standing;
use crate::files::{FileReport, Submission};
use crate::marks::{CaseShape, Marks, Total};
use crate::workspace::Added;
use crate::{Error, NamedFile, Workspace};

#[derive(Deserialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
#[ts(rename = "MarkerRequest")]
pub enum Request {
    CheckFiles(Submission),
    Add {
        workspace: Workspace,
        /// With none, the program is only looked at again.
        files: Vec<NamedFile>,
    },
    ViewCase {
        #[ts(type = "unknown")]
        exam: Box<Exam>,
        workspace: Workspace,
        case: CaseChoice,
    },
    Begin {
        /// As `battleship generate exam` writes it.
        #[ts(type = "unknown")]
        exam: Box<Exam>,
        workspace: Workspace,
        /// The one case to run, if not all of the exam's.
        only: Option<CaseChoice>,
    },
    NextRun,
    /// Any runs that are left are passed over.
    Marks {
        before: Option<Standing>,
    },
}

#[derive(Serialize, TS)]
#[serde(tag = "type", content = "answer", rename_all = "kebab-case")]
#[ts(rename = "MarkerResponse")]
pub enum Response {
    CheckFiles(Box<FileReport>),
    Add(Added),
    ViewCase(Box<CaseView>),
    Begin(Plan),
    /// There is none once the marks are ready.
    NextRun(Option<CaseInput>),
    Marks(Box<Marks>),
}

/// It marks one program at a time.
#[derive(Default)]
pub struct Marker(Option<Marking>);

impl Marker {
    pub fn answer(&mut self, request: Request) -> Result<Response, Error> {
        Ok(match request {
            Request::CheckFiles(files) => Response::CheckFiles(Box::new(files.check()?)),
            Request::Add { workspace, files } => Response::Add(workspace.add(files)?),
            Request::ViewCase { exam, workspace, case } => {
                Response::ViewCase(Box::new(case.view(&exam, &workspace)?))
            }
            Request::Begin { exam, workspace, only } => {
                let marking = self.0.insert(Marking::new(*exam, &workspace, only)?);
                Response::Begin(Plan::new(&marking.exam, &workspace))
            }
            Request::NextRun => Response::NextRun(self.marking()?.next_run()),
            Request::Marks { before } => {
                Response::Marks(Box::new(self.marking()?.marks(before.as_ref())))
            }
        })
    }

    /// Takes what the program did in the run that [`Request::NextRun`] gave. For a case's first
    /// run it gives a provisional mark, which the experiments may yet change.
    pub fn hand_in(
        &mut self,
        Ran { status, mishap, other_files, seconds }: Ran,
        stdout: Vec<u8>,
        stderr: Vec<u8>,
        file: Option<Vec<u8>>,
    ) -> Result<Option<CaseShape>, Error> {
        let marking = self.marking()?;
        let job = marking.jobs.pop_front().ok_or(Error::NotBegun)?;
        let other_files = other_files.iter().map(|name| printable(name)).collect();
        let result =
            RunResult { status, mishap, stdout, stderr, file, other_files, seconds, kept: None };
        let mark = job.is_first().then(|| job.provisional_mark(&result));
        job.finish(result);
        // The scheme may accept some of what was found.
        let sheet = mark.map(|mark| Sheet::new(vec![mark], &marking.exam.scheme));
        Ok(sheet.map(|sheet| CaseShape::new(&sheet.marks[0], false)))
    }

    fn marking(&mut self) -> Result<&mut Marking, Error> {
        self.0.as_mut().ok_or(Error::NotBegun)
    }
}

#[derive(Serialize, TS)]
pub struct Plan {
    cases: usize,
    /// The student's files that go into each run's folder. One that a case gives or withholds does not.
    files: Vec<String>,
}

impl Plan {
    fn new(exam: &Exam, workspace: &Workspace) -> Plan {
        let names = workspace.contents().map(|(name, _)| name);
        let files = names.filter(|name| !is_case_file(split_path(name).1)).map(String::from);
        Plan { cases: exam.cases.len(), files: files.collect() }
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
    /// Whether it is of every case, and no run has been passed over.
    is_whole: bool,
}

impl Marking {
    fn new(
        mut exam: Exam,
        workspace: &Workspace,
        only: Option<CaseChoice>,
    ) -> Result<Marking, Error> {
        if let Some(choice) = &only {
            exam.cases = vec![choice.case(&exam, workspace)?];
        }
        let program = Arc::new(workspace.program()?);
        let code = workspace.contents().filter(|(name, _)| is_python(name));
        let sizes = code.map(|(name, bytes)| (name.into(), bytes.len() as u64));
        let listing = Listing::new(Extent::Some, "", &sizes.collect(), &program.path);
        let examination = Examination::new(
            exam.cases.clone(),
            Some(Arc::clone(&program)),
            exam.strictness,
            false,
        );
        let (jobs, is_whole) = (VecDeque::new(), only.is_none());
        Ok(Marking { exam, program, listing, examination, jobs, marks: None, is_whole })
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

    fn marks(&mut self, before: Option<&Standing>) -> Marks {
        while self.next_run().is_some() {
            self.jobs.clear();
            self.is_whole = false;
        }
        let Exam { scheme, template, .. } = &self.exam;
        let sheet = Sheet::new(self.marks.clone().unwrap_or_default(), scheme);
        if !self.is_whole {
            return Marks::new(&sheet, None);
        }
        let inspection =
            Inspection::new(&self.listing, Some(&self.program), template.as_ref(), scheme);
        let sheet = sheet.complete(inspection, &Entries::default(), scheme);
        Marks::new(&sheet, Some(Total::new(&sheet, Standing::of(scheme.course, &sheet), before)))
    }
}
