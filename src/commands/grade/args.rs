//! The arguments of `battleship grade`.

use std::ffi::OsString;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use battleship_grader::Launch;
use battleship_runner::Sandbox;

use crate::files;
use crate::options::{GameName, JobsOption};
use crate::output::Usage;

const CASES: &str = "Cases and points";
const RUNNING: &str = "Running";
const CLASS: &str = "A class";
const RESULTS: &str = "Results";

/// Mark a program, or a whole class, and say what is wrong in the game's terms
///
/// The program runs once for each case in a fresh folder, with the four file names appended
/// (referee) or the input on standard input (ultimate). The exit status is 0 if every case passes.
///
/// Without --sandbox, a program can do all that you can.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  battleship grade Assignment4.py
  battleship grade --game ultimate -- java -cp . Main
  battleship grade --cases exam --each \"submissions/*\" --csv marks.csv --html class.html")]
pub(crate) struct Args {
    /// A Python program of either course, or the folder that has it
    #[arg(value_name = "PROGRAM", conflicts_with_all = ["command", "each"])]
    pub(super) program: Vec<PathBuf>,
    /// Or any command, with its arguments. No shell reads them
    #[arg(last = true, value_name = "COMMAND")]
    pub(super) command: Vec<OsString>,

    #[command(flatten)]
    pub(super) exam: ExamArgs,

    /// Keep programs from the cases, other submissions, your files and the network (Linux)
    #[arg(long, help_heading = RUNNING)]
    pub(super) sandbox: bool,
    /// Keep the working folders, and print the command to run in each
    #[arg(long, conflicts_with = "each", help_heading = RUNNING)]
    pub(super) keep: bool,
    #[command(flatten, next_help_heading = RUNNING)]
    pub(super) jobs: JobsOption,

    /// Mark every match, such as "submissions/*": by its Python program, or with its path in place of {} in the command
    #[arg(long, value_name = "PATTERN", num_args = 1.., help_heading = CLASS)]
    pub(super) each: Vec<PathBuf>,
    /// Write each student's marks and diagnoses to a file in this folder
    #[arg(long, value_name = "DIR", requires = "each", help_heading = CLASS)]
    pub(super) reports: Option<PathBuf>,
    /// Write a grade book as CSV, to FILE or else to standard output
    #[arg(long, value_name = "FILE", requires = "each", help_heading = CLASS)]
    pub(super) csv: Option<Option<PathBuf>>,
    /// Keep the other students, and your own columns, in the grade book's file
    #[arg(long, requires = "csv", conflicts_with = "names", help_heading = CLASS)]
    pub(super) merge: bool,
    /// Start the grade book with the byte-order mark that Excel needs for accents
    #[arg(long, alias = "bom", requires = "csv", help_heading = CLASS)]
    pub(super) excel: bool,
    /// Fill in this offline grading worksheet from Moodle
    #[arg(long, value_name = "FILE", requires = "each", conflicts_with = "names", help_heading = CLASS)]
    pub(super) moodle: Option<PathBuf>,

    /// Show all the evidence for each fault, and every case
    #[arg(long, conflicts_with = "each", help_heading = RESULTS)]
    pub(super) full: bool,
    /// Also write a report as one web page
    #[arg(long, value_name = "FILE", help_heading = RESULTS)]
    pub(super) html: Option<PathBuf>,
    /// Also write the results as JUnit XML
    #[arg(long, value_name = "FILE", help_heading = RESULTS)]
    pub(super) junit: Option<PathBuf>,
    /// Also write Gradescope's results.json
    #[arg(long, value_name = "FILE", conflicts_with = "each", help_heading = RESULTS)]
    pub(super) gradescope: Option<PathBuf>,
    /// Print the results as JSON
    #[arg(long, help_heading = RESULTS)]
    pub(super) json: bool,
}

/// What every program is held to.
#[derive(clap::Args)]
pub(crate) struct ExamArgs {
    /// A folder of cases, or a single case [default: one built-in case of each kind]
    #[arg(long, value_name = "DIR", help_heading = CASES)]
    pub(super) cases: Option<PathBuf>,
    /// The course, where neither the cases nor the program show it
    #[arg(long, value_enum, help_heading = CASES)]
    pub(super) game: Option<GameName>,
    /// Run only this case; may be repeated
    #[arg(long = "case", value_name = "NAME", help_heading = CASES)]
    pub(super) names: Vec<String>,
    /// A marking scheme; `battleship scheme` writes one to edit
    #[arg(long, value_name = "FILE", help_heading = CASES)]
    pub(super) scheme: Option<PathBuf>,
    /// Also mark apostrophes, line ends and the form of the output
    #[arg(long, help_heading = CASES)]
    pub(super) strict: bool,

    /// The time for each case, which may be fractional
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds, help_heading = RUNNING)]
    pub(super) timeout: Duration,
    /// The memory for each case
    #[arg(long, value_name = "MIB", default_value = "1024", help_heading = RUNNING)]
    pub(super) memory: NonZero<u32>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("give a number above 0, such as 10 or 0.5")
}

impl Args {
    pub(super) fn check(&self) -> Result<()> {
        let is_python = |path: &PathBuf| {
            path.is_dir() || path.extension().is_some_and(|end| end.eq_ignore_ascii_case("py"))
        };
        let problem = if self.program.is_empty() && self.command.is_empty() && self.each.is_empty()
        {
            "name a program, as in `battleship grade Assignment4.py`"
        } else if !self.program.iter().all(is_python) {
            "name a .py file, mark a class with --each, or give a whole command after `--`, as in `battleship grade -- java -cp . Main`"
        } else if self.program.len() > 1 {
            "name one program, or use --each to mark several"
        } else if !self.each.is_empty()
            && !self.command.is_empty()
            && !Launch::is_template(&self.command)
        {
            "with --each, the command needs {} for each student's path, as in `python3 {}/Assignment4.py`"
        } else if self.json && self.csv == Some(None) {
            "--json and --csv cannot share standard output: give --csv a file"
        } else if self.merge && self.book().is_none() {
            "--merge needs the grade book's file, as in `--csv marks.csv --merge`"
        } else {
            let named = self.program.iter().chain(&self.exam.scheme).map(PathBuf::as_path);
            return files::check_outputs(
                &self.outputs(),
                &Vec::from_iter(named.chain(self.command.iter().map(Path::new))),
            );
        };
        Err(Usage(problem.into()).into())
    }

    /// The sandbox that is asked for, which hides `secrets` and all of this run's own files.
    pub(super) fn sandbox(&self, mut secrets: Vec<PathBuf>) -> Result<Option<Sandbox>> {
        secrets.extend(self.own_paths().into_iter().map(PathBuf::from));
        secrets.push(std::env::temp_dir());
        Ok(self.sandbox.then(|| Sandbox::new(&secrets)).transpose()?)
    }

    /// The grade book's file.
    pub(super) fn book(&self) -> Option<&Path> {
        self.csv.as_ref()?.as_deref()
    }

    /// The files and folders that are this run's own, and no student's.
    pub(super) fn own_paths(&self) -> Vec<&Path> {
        let others = [&self.exam.cases, &self.exam.scheme, &self.reports]
            .into_iter()
            .filter_map(Option::as_deref);
        self.outputs().into_iter().chain(others).collect()
    }

    /// Every file that the results go to.
    fn outputs(&self) -> Vec<&Path> {
        let files = [&self.junit, &self.html, &self.gradescope, &self.moodle];
        files.into_iter().filter_map(Option::as_deref).chain(self.book()).collect()
    }
}
