//! Marking one program. The page runs it, and hands in what it did with each case.

use battleship_core::text::printable;
use battleship_marking::case::Files;
use battleship_marking::{
    Allowance, Course, Ending, Exam, Mishap, PythonProgram, RunResult, Sheet,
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
    /// What the copy that [`Marker::hand_in`] asked for wrote to standard error.
    Reveal {
        stderr: String,
    },
    Marks,
}

#[derive(Serialize, TS)]
#[serde(tag = "type", content = "answer", rename_all = "kebab-case")]
#[ts(rename = "MarkerResponse")]
pub enum Response {
    CheckFiles(Box<FileReport>),
    Recognise(Recognised),
    Begin(Vec<CaseInput>),
    Reveal(()),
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
                let marking = Marking { exam: *exam, program, outcomes: Vec::new() };
                Response::Begin(self.0.insert(marking).inputs())
            }
            Request::Reveal { stderr } => {
                self.marking()?.reveal(stderr);
                Response::Reveal(())
            }
            Request::Marks => Response::Marks(self.marking()?.marks()),
        })
    }

    /// Takes what the program did with its next case. It returns the
    /// [revealing](battleship_marking::Source::revealing) copy of the program, if that must be run too.
    pub fn hand_in(
        &mut self,
        ran: Ran,
        stdout: Vec<u8>,
        stderr: Vec<u8>,
        file: Option<Vec<u8>>,
    ) -> Result<Option<String>, Error> {
        Ok(self.marking()?.hand_in(ran, stdout, stderr, file))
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

/// All that a program is given for one case.
#[derive(Serialize, TS)]
pub struct CaseInput {
    name: String,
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
    program: PythonProgram,
    /// For each case so far.
    outcomes: Vec<RunResult>,
}

impl Marking {
    fn inputs(&self) -> Vec<CaseInput> {
        let usual = self.exam.allowance;
        let inputs = self.exam.cases.iter().map(|case| CaseInput {
            name: case.name.clone(),
            arguments: case.arguments.clone(),
            files: case.files.clone(),
            stdin: case.stdin.clone(),
            output_name: case.course().output_name(),
            old_output: case.old_output(),
            allowance: Allowance { output: case.output_limit(usual.output), ..usual },
        });
        inputs.collect()
    }

    fn hand_in(
        &mut self,
        Ran { status, mishap, other_files, seconds }: Ran,
        stdout: Vec<u8>,
        stderr: Vec<u8>,
        file: Option<Vec<u8>>,
    ) -> Option<String> {
        let case = self.exam.cases.get(self.outcomes.len())?;
        let outcome = self.outcomes.push_mut(RunResult {
            ending: mishap.map_or(Ending::Exited(status), Ending::from),
            stdout,
            stderr,
            file,
            other_files: other_files.iter().map(|name| printable(name)).collect(),
            revealed: None,
            seconds,
        });
        self.program
            .source
            .revealing()
            .filter(|_| case.mark(outcome, self.exam.strictness).may_hide_crash())
    }

    fn reveal(&mut self, stderr: String) {
        if let Some(outcome) = self.outcomes.last_mut() {
            outcome.revealed = Some(stderr.into());
        }
    }

    fn marks(&self) -> Marks {
        let Exam { cases, scheme, template, strictness, .. } = &self.exam;
        let marks = cases.iter().zip(&self.outcomes).map(|(case, it)| case.mark(it, *strictness));
        let sheet = Sheet::new(
            marks.collect(),
            self.program.breaches(scheme.course, template.as_ref()),
            scheme,
        );
        Marks::new(scheme.course, &sheet)
    }
}
