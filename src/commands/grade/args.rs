//! The arguments of `battleship grade`.

use std::ffi::OsString;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use battleship_grader::{Isolation, file_view, launch};
use battleship_marking::report::gradescope::Visibility;
use battleship_platform::files::real_path;
use battleship_submissions::Launch;

use super::books;
use crate::files::{self, Kind};
use crate::isolation::{IsolationOptions, Rivals};
use crate::options::{GameName, JobsOption};
use crate::output::Usage;

const CASES: &str = "Cases and points";
const RUNNING: &str = "Running";
const CLASS: &str = "A class";
const ONE: &str = "One student of a class";
const RESULTS: &str = "Results";

/// Mark a program, or a whole class, and say what is wrong in the game's terms
///
/// A fresh copy of the program runs for each case, with the four file names appended (referee) or
/// the input on standard input (ultimate). The exit status is 0 if every case passes.
///
/// On Linux a sandbox keeps programs from the cases, each other, your files and the network.
/// Elsewhere a program can do all that you can.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  battleship grade Assignment4.py
  battleship grade --game ultimate -- java -cp . Main
  battleship grade --cases exam --each \"submissions/*\" --csv marks.csv --html class.html")]
pub(crate) struct Args {
    /// A Python program of either course, or the folder or zip file that has it
    #[arg(value_name = "PROGRAM", conflicts_with_all = ["command", "each"])]
    pub(super) program: Vec<PathBuf>,
    /// Or any command, with its arguments. No shell reads them
    #[arg(last = true, value_name = "COMMAND")]
    pub(super) command: Vec<OsString>,

    #[command(flatten)]
    pub(super) exam: ExamArgs,

    #[command(flatten, next_help_heading = RUNNING)]
    isolation: IsolationOptions,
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
    /// Write a grade book as CSV, to FILE or else to standard output. What you type in it counts the next time
    #[arg(long, value_name = "FILE", requires = "each", help_heading = CLASS)]
    pub(super) csv: Option<Option<PathBuf>>,
    /// Add these marks to a grade book that has other students
    #[arg(long, requires = "csv", conflicts_with = "names", help_heading = CLASS)]
    pub(super) merge: bool,
    /// Start the grade book with the byte-order mark that Excel needs for accents
    #[arg(long, requires = "csv", help_heading = CLASS)]
    pub(super) excel: bool,
    /// Fill in this offline grading worksheet from Moodle
    #[arg(long, value_name = "FILE", requires = "each", conflicts_with = "names", help_heading = CLASS)]
    pub(super) moodle: Option<PathBuf>,

    /// Take manual points, comments and adjustments from this grade book, which is only read
    #[arg(long = "book", value_name = "FILE", requires = "who", conflicts_with = "each", help_heading = ONE)]
    pub(super) entries: Option<PathBuf>,
    /// Whose program it is, as the grade book and the scheme call them
    #[arg(long, value_name = "NAME", group = "who", conflicts_with = "each", help_heading = ONE)]
    pub(super) student: Option<String>,
    /// Or Gradescope's submission_metadata.json, which tells whose it is and when it was handed in
    #[arg(long, value_name = "FILE", group = "who", conflicts_with = "each", help_heading = ONE)]
    pub(super) metadata: Option<PathBuf>,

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
    /// When students see the results on Gradescope, which give away parts of the cases
    #[arg(long, value_name = "WHEN", default_value = "after_published", requires = "gradescope", help_heading = RESULTS)]
    pub(super) visibility: When,
    /// Print the results as JSON
    #[arg(long, help_heading = RESULTS)]
    pub(super) json: bool,
}

/// Gradescope's own words.
#[derive(Clone, Copy, clap::ValueEnum)]
#[value(rename_all = "snake_case")]
pub(super) enum When {
    Visible,
    AfterDueDate,
    AfterPublished,
    Hidden,
}

impl From<When> for Visibility {
    fn from(when: When) -> Visibility {
        match when {
            When::Visible => Visibility::Visible,
            When::AfterDueDate => Visibility::AfterDueDate,
            When::AfterPublished => Visibility::AfterPublished,
            When::Hidden => Visibility::Hidden,
        }
    }
}

/// What every program is held to.
#[derive(clap::Args)]
pub(crate) struct ExamArgs {
    /// A folder of cases, or a single case [default: one built-in case of each kind]
    #[arg(long, value_name = "DIR", help_heading = CASES)]
    pub(crate) cases: Option<PathBuf>,
    /// The course, where neither the cases nor the program show it
    #[arg(long, value_enum, help_heading = CASES)]
    pub(super) game: Option<GameName>,
    /// Run only this case; may be repeated
    #[arg(long = "case", value_name = "NAME", help_heading = CASES)]
    pub(super) names: Vec<String>,
    /// A marking scheme; `battleship scheme` writes one to edit
    #[arg(long, value_name = "FILE", help_heading = CASES)]
    pub(super) scheme: Option<PathBuf>,
    /// Ultimate's template, which programs must leave as it is outside its DO_NOT_EDIT lines
    #[arg(long, value_name = "FILE", help_heading = CASES)]
    pub(super) template: Option<PathBuf>,
    /// Also mark apostrophes, line ends and the form of the output
    #[arg(long, help_heading = CASES)]
    pub(super) strict: bool,

    /// The processor time for each case. A program that sleeps gets three times that on the clock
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

const CLASS_RIVALS: Rivals = Rivals {
    run_by: "--each",
    risk: "Without one, a student's program can read the answers, change the other submissions and your \
        own files, and use the network. The site with no server marks a class in the browser's own sandbox: \
        open it at `Mark a class`, as docs/class.md tells. To mark the class here all the same, add --no-sandbox",
};

impl Args {
    pub(super) fn check(&self) -> Result<()> {
        let is_python = |path: &PathBuf| {
            let extension = path.extension().unwrap_or_default();
            path.is_dir() || ["py", "zip"].iter().any(|it| extension.eq_ignore_ascii_case(it))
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
            && !launch::is_for_class(&self.command)
        {
            "with --each, the command needs {} for each student's path, as in `python3 {}/Assignment4.py`"
        } else if !self.each.is_empty() && self.exam.cases.is_none() {
            let game =
                if let Some(GameName::Ultimate) = self.exam.game { "ultimate" } else { "referee" };
            &format!(
                "every student can print the built-in cases, so make secret ones and add `--cases exam`:\n  \
                 battleship cases --game {game} exam"
            )
        } else if self.json && self.csv == Some(None) {
            "--json and --csv cannot share standard output: give --csv a file"
        } else if self.merge && self.book().is_none() {
            "--merge needs the grade book's file, as in `--csv marks.csv --merge`"
        } else {
            return self.check_files();
        };
        Err(Usage(problem.into()).into())
    }

    fn check_files(&self) -> Result<()> {
        let exam = [&self.exam.scheme, &self.exam.template, &self.entries, &self.metadata]
            .into_iter()
            .flatten();
        self.isolation.check()?;
        for path in &self.program {
            path.metadata().with_context(|| format!("cannot read {}", path.display()))?;
        }
        let inputs = self.program.iter().chain(exam).map(PathBuf::as_path);
        files::check_outputs(
            &self.outputs(),
            &Vec::from_iter(inputs.chain(self.command.iter().map(Path::new))),
        )
    }

    /// For the programs that `launch` starts, which must not reach the `submissions` where they lie.
    pub(super) fn isolation<'a>(
        &self,
        launch: &Launch,
        submissions: impl Iterator<Item = &'a Path>,
    ) -> Result<Isolation> {
        let secrets = Vec::from_iter(submissions.map(Path::to_owned).chain(self.secrets()));
        let view =
            |environment: &_| file_view(launch, environment, &self.isolation.allow, &secrets);
        self.isolation.isolation(view, (!self.each.is_empty()).then_some(&CLASS_RIVALS))
    }

    /// The grade book's file.
    pub(super) fn book(&self) -> Option<&Path> {
        self.csv.as_ref()?.as_deref()
    }

    /// The real paths of the files and folders that are this run's own, and no student's.
    pub(super) fn secrets(&self) -> Vec<PathBuf> {
        let others =
            [&self.exam.cases, &self.exam.scheme, &self.reports, &self.entries, &self.metadata]
                .into_iter()
                .flatten()
                .cloned();
        let outputs = self.outputs().into_iter().map(|(path, _)| path.to_owned());
        let beside_books = self
            .book()
            .into_iter()
            .chain(self.moodle.as_deref())
            .chain(self.entries.as_deref())
            .flat_map(books::files_beside);
        // A case that is one file has its expected output beside it.
        let answers = self
            .exam
            .cases
            .iter()
            .filter(|it| it.is_file())
            .flat_map(|it| battleship_submissions::expected_output(it));
        outputs
            .chain(others)
            .chain(beside_books)
            .chain(answers)
            .filter_map(|path| real_path(path).ok())
            .collect()
    }

    /// Every file that the results go to.
    fn outputs(&self) -> Vec<(&Path, Kind)> {
        let files = [
            (self.junit.as_deref(), Kind::JUnit),
            (self.html.as_deref(), Kind::Page),
            (self.gradescope.as_deref(), Kind::Gradescope),
            (self.moodle.as_deref(), Kind::Book),
            (self.book(), Kind::Book),
        ];
        files.into_iter().filter_map(|(path, kind)| Some((path?, kind))).collect()
    }
}
