//! The runs of one program, one at a time. The page asks what to run next, runs it, and hands in what it did.

use std::collections::VecDeque;
use std::sync::Arc;

use battleship_core::text::printable;
use battleship_marking::case::Files;
use battleship_marking::{
    Allowance, CaseMark, Exam, Examination, Job, Mishap, Progress, PythonProgram, RunResult,
};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Error, NamedFile};

/// What every run of a program starts from.
#[derive(Serialize, TS)]
pub struct Plan {
    pub(crate) cases: usize,
    /// The file to run. A case's files go beside it.
    pub(crate) program: String,
    pub(crate) folders: Vec<String>,
    pub(crate) files: Vec<NamedFile>,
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

impl Ran {
    /// For a report that cannot be read, which a program may have made in its interpreter's place.
    pub fn forged() -> Ran {
        let mishap = Some(Mishap::Died { how: "interfered with the browser's Python".into() });
        Ran { status: 1, mishap, other_files: Vec::new(), seconds: 0.0 }
    }

    pub fn with(self, stdout: Vec<u8>, stderr: Vec<u8>, file: Option<Vec<u8>>) -> RunResult {
        let Ran { status, mishap, other_files, seconds } = self;
        let other_files = other_files.iter().map(|name| printable(name)).collect();
        RunResult { status, mishap, stdout, stderr, file, other_files, seconds, kept: None }
    }
}

pub(crate) struct Runs {
    examination: Examination,
    allowance: Allowance,
    /// Those that the examination waits for.
    jobs: VecDeque<Job>,
    marks: Option<Vec<CaseMark>>,
}

impl Runs {
    pub(crate) fn new(exam: &Exam, program: Arc<PythonProgram>) -> Runs {
        let examination =
            Examination::new(exam.cases.clone(), Some(program), exam.strictness, false);
        Runs { examination, allowance: exam.allowance, jobs: VecDeque::new(), marks: None }
    }

    /// There is none once the marks are ready.
    pub(crate) fn next_input(&mut self) -> Option<CaseInput> {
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
            allowance: job.allowance(self.allowance),
        })
    }

    /// The job of the last input, to be finished.
    pub(crate) fn take_job(&mut self) -> Result<Job, Error> {
        self.jobs.pop_front().ok_or(Error::NotBegun)
    }

    /// Passes over any runs that are left, and says whether there were none.
    pub(crate) fn finish(mut self) -> (Vec<CaseMark>, bool) {
        let mut is_whole = true;
        while self.next_input().is_some() {
            self.jobs.clear();
            is_whole = false;
        }
        (self.marks.unwrap_or_default(), is_whole)
    }
}
