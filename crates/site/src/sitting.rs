//! One program's way through an exam. The page runs it, and hands in what it did with each case.

use battleship_core::text::printable;
use battleship_marking::case::Files;
use battleship_marking::{Allowance, Course, Ending, Exam, Mishap, Outcome, PythonProgram, Sheet};
use battleship_session::web::Refusal;
use serde::{Deserialize, Deserializer, Serialize};
use ts_rs::TS;

use crate::marks::Marks;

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
    pub(crate) fn among(files: Files) -> Result<Recognised, Refusal> {
        let program =
            PythonProgram::find(paths_and_bytes(&files), None).map_err(Refusal::malformed)?;
        Ok(Recognised { course: program.course(), program: program.path })
    }
}

/// All that a program is given for one case.
#[derive(Serialize, TS)]
pub struct Paper {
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

#[derive(Deserialize)]
pub(crate) struct Sitting {
    exam: Exam,
    #[serde(deserialize_with = "program")]
    program: PythonProgram,
    /// For each case so far.
    #[serde(skip)]
    outcomes: Vec<Outcome>,
}

/// From the program's name, and all of the student's files.
fn program<'de, D: Deserializer<'de>>(from: D) -> Result<PythonProgram, D::Error> {
    let (name, files) = <(String, Files)>::deserialize(from)?;
    PythonProgram::at(paths_and_bytes(&files), &name).map_err(serde::de::Error::custom)
}

impl Sitting {
    pub(crate) fn papers(&self) -> Vec<Paper> {
        let usual = self.exam.allowance;
        let papers = self.exam.cases.iter().map(|case| Paper {
            name: case.name.clone(),
            arguments: case.arguments.clone(),
            files: case.files.clone(),
            stdin: case.stdin.clone(),
            output_name: case.course().output_name(),
            old_output: case.old_output(),
            allowance: Allowance { output: case.output_limit(usual.output), ..usual },
        });
        papers.collect()
    }

    /// Returns the [revealing](battleship_marking::Source::revealing) copy of the program, if that must be run too.
    pub(crate) fn hand_in(
        &mut self,
        Ran { status, mishap, other_files, seconds }: Ran,
        stdout: Vec<u8>,
        stderr: Vec<u8>,
        file: Option<Vec<u8>>,
    ) -> Option<String> {
        let case = self.exam.cases.get(self.outcomes.len())?;
        let outcome = self.outcomes.push_mut(Outcome {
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

    /// Takes the standard error of that copy.
    pub(crate) fn reveal(&mut self, stderr: String) {
        if let Some(outcome) = self.outcomes.last_mut() {
            outcome.revealed = Some(stderr.into());
        }
    }

    pub(crate) fn marks(&self) -> Marks {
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
