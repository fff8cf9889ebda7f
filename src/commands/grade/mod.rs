//! `battleship grade`.

mod sheet;
mod table;

use std::ffi::OsString;

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anstream::adapter::strip_str;
use anyhow::{Context, Result};
use battleship_marking::class::{Row, Student, Table, roll};
use battleship_marking::report::{grade_book, junit};
use battleship_marking::{Course, Marker, Sheet, Strictness, Submission, Suite};
use battleship_runner::Limits;
use serde::Serialize;

use crate::files;
use crate::options::JobsOption;
use crate::output::{self, Usage};
use sheet::Detail;

/// Mark a program, or a whole class, against test cases, and say what is wrong in the game's terms
///
/// The command runs once for each case in a fresh folder, with the four file names appended
/// (referee) or the input on standard input (ultimate). The exit status is 0 if every case passes.
///
/// This is no security sandbox: a program can do all that you can. Wrap the command in one to mark
/// programs that you do not trust.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  battleship grade --cases cases -- python3 Assignment4.py
  battleship grade --cases cases --each 'submissions/*' --csv marks.csv -- python3 {}/Assignment4.py")]
pub(crate) struct Args {
    /// A folder of cases, or a single case
    #[arg(long, value_name = "DIR")]
    cases: PathBuf,
    /// Run only this case; may be repeated
    #[arg(long = "case", value_name = "NAME")]
    names: Vec<String>,
    /// Keep the working folders, and print the command to run in each
    #[arg(long, conflicts_with = "each")]
    keep: bool,
    /// Forgive only the wording of errors and the opening rules
    #[arg(long)]
    strict: bool,
    /// The time for each case, which may be fractional
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    timeout: Duration,
    /// The memory for each case
    #[arg(long, value_name = "MIB", default_value = "1024")]
    memory: NonZero<u32>,
    #[command(flatten)]
    jobs: JobsOption,
    /// Mark every match, such as 'submissions/*', with its path in place of {} in the command
    #[arg(long, value_name = "PATTERN", num_args = 1..)]
    each: Vec<PathBuf>,
    /// Write each student's diagnoses to a file in this folder
    #[arg(long, value_name = "DIR", requires = "each")]
    reports: Option<PathBuf>,
    /// Write a grade book as CSV, to FILE or else to standard output
    #[arg(long, value_name = "FILE", requires = "each")]
    csv: Option<Option<PathBuf>>,
    /// Also write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
    /// The program and its arguments. No shell reads them
    #[arg(last = true, required = true, value_name = "COMMAND")]
    command: Vec<OsString>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("give a number above 0, such as 10 or 0.5")
}

#[derive(Serialize)]
struct Json<'a, T> {
    ok: bool,
    game: Course,
    #[serde(flatten)]
    results: &'a T,
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    args.check()?;
    args.jobs.install(|| args.mark()).map(output::status)
}

impl Args {
    fn check(&self) -> Result<()> {
        let problem = if !self.each.is_empty() && !Submission::is_template(&self.command) {
            "with --each, the command needs {} for each student's path, as in `python3 {}/Assignment4.py`"
        } else if self.json && self.csv == Some(None) {
            "--json and --csv cannot share standard output: give --csv a file"
        } else {
            let outputs = self.junit.iter().chain(self.csv.iter().flatten());
            let program: Vec<&Path> = self.command.iter().map(Path::new).collect();
            return files::check_outputs(&Vec::from_iter(outputs.map(PathBuf::as_path)), &program);
        };
        Err(Usage(problem.into()).into())
    }

    /// Says whether everything passed.
    fn mark(&self) -> Result<bool> {
        let suite = Suite::read(&self.cases, &self.names)?;
        for case in &suite.cases {
            if let Some(dispute) = &case.dispute {
                let name = &case.name;
                output::warn(format_args!(
                    "the expected output of {name} is used, but looks wrong: {dispute}"
                ));
            }
        }
        let students = roll(&self.each)?;
        battleship_runner::catch_interrupts().context("cannot watch for Ctrl-C")?;
        let bar = output::progress_bar((suite.cases.len() * students.len().max(1)) as u64, "cases");
        let marker = Marker {
            suite: &suite,
            limits: Limits {
                time: self.timeout,
                memory: u64::from(self.memory.get()) << 20,
                ..Limits::default()
            },
            strictness: if self.strict { Strictness::Strict } else { Strictness::Lenient },
            keep: self.keep,
            progress: &|| bar.inc(1),
        };
        if students.is_empty() {
            let sheet = marker.mark(&Submission::new(&self.command))?;
            bar.finish_and_clear();
            self.report_one(suite.course, &sheet)
        } else {
            if let Some(folder) = &self.reports {
                files::make_folder(folder)?;
            }
            let hand_back = |student: &Student, sheet: &Sheet| self.hand_back(student, sheet);
            let table = Table::mark(&marker, &students, &self.command, hand_back)?;
            bar.finish_and_clear();
            self.report_class(suite.course, &table)
        }
    }

    fn report_one(&self, game: Course, sheet: &Sheet) -> Result<bool> {
        if let Some(path) = &self.junit {
            let evidence = |_, case: usize| plain(&sheet::evidence(&sheet.marks[case]));
            files::write(path, junit(&[Row::new("battleship", sheet)], evidence))?;
        }
        let json = Json { ok: sheet.counts.all_passed(), game, results: sheet };
        self.print(&json, || sheet::describe(sheet, Detail::Brief))
    }

    fn hand_back(&self, student: &Student, sheet: &Sheet) -> Result<()> {
        let Some(folder) = &self.reports else { return Ok(()) };
        let text = format!("{}\n\n{}", student.name, plain(&sheet::describe(sheet, Detail::Full)));
        files::write(&folder.join(format!("{}.txt", student.file_stem)), text)
    }

    fn report_class(&self, game: Course, table: &Table) -> Result<bool> {
        if let Some(path) = &self.junit {
            files::write(path, junit(&table.students, |_, _| String::new()))?;
        }
        if let Some(Some(path)) = &self.csv {
            files::write(path, grade_book(&table.students))?;
        }
        let is_book = self.csv == Some(None);
        let ok = table.students.iter().all(|row| row.counts.all_passed());
        self.print(&Json { ok, game, results: table }, || {
            if is_book { grade_book(&table.students) } else { table::describe(table) }
        })
    }

    fn print<T: Serialize>(&self, json: &Json<T>, text: impl Fn() -> String) -> Result<bool> {
        if self.json { output::print_json(json) } else { output::print(text()) }?;
        Ok(json.ok)
    }
}

fn plain(styled: &str) -> String {
    strip_str(styled).to_string()
}
