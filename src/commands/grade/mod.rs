//! `battleship grade`.

mod args;
mod books;
mod class;
mod sheet;
mod spool;
mod table;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use battleship_grader::{Launch, Marker, Submission, Suite, course_at, find_python, read_source};
use battleship_marking::class::{Overview, Row};
use battleship_marking::report::{gradescope, html, junit};
use battleship_marking::{Course, Scheme, Sheet, Strictness};
use battleship_runner::{Limits, Sandbox};
use serde::Serialize;

use crate::files;
use crate::output::{self, Usage};
pub(crate) use args::Args;
use sheet::Detail;

/// With no more cases than this, there is room for all the evidence.
const FEW_CASES: usize = 3;
/// The end of standard error that is kept must reach back past Java's deepest stack trace.
const LOG_KEPT: usize = 256 << 10;

#[derive(Serialize)]
struct Json<'a> {
    ok: bool,
    game: Course,
    #[serde(flatten)]
    sheet: &'a Sheet<'a>,
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    args.check()?;
    battleship_runner::catch_interrupts().context("cannot watch for Ctrl-C")?;
    output::warn_of_missing_limits();
    let mark = || if args.each.is_empty() { mark_one(&args) } else { class::mark(&args) };
    args.jobs.install(mark).map(output::status)
}

/// Says whether everything passed.
fn mark_one(args: &Args) -> Result<bool> {
    let (submission, exam) = match args.program.first() {
        Some(folder) if folder.is_dir() => {
            let exam = Exam::new(args, course_at(folder))?;
            (
                Submission::at(folder, folder, &Launch::Python(find_python()?, exam.suite.course))?,
                exam,
            )
        }
        file => {
            let submission = match file {
                Some(path) => {
                    read_source(path)?;
                    Submission::new(&[find_python()?, std::path::absolute(path)?.into()])
                }
                None => Submission::new(&args.command),
            };
            let exam = Exam::new(args, submission.course())?;
            (submission, exam)
        }
    };
    if let Some(other) = submission.course().filter(|&course| course != exam.suite.course) {
        output::warn(format_args!(
            "the program looks like {other}, but the cases are of {}",
            exam.suite.course
        ));
    }
    if !exam.scheme.overrides.is_empty() {
        output::warn("the scheme's overrides count only with --each");
    }
    let sandbox = exam.sandbox(Vec::new())?;
    let bar = output::progress_bar(exam.suite.cases.len() as u64, "cases");
    let progress = || bar.inc(1);
    let sheet = exam.marker(sandbox.as_ref(), &progress).mark(&submission)?;
    bar.finish_and_clear();

    let (course, mut overview) = (exam.suite.course, Overview::default());
    overview.add(&sheet);
    if let Some(path) = &args.junit {
        let opening = junit::opening([sheet.counts].into_iter(), overview.seconds);
        files::write(path, opening + &junit::suite("battleship", &sheet) + junit::CLOSING)?;
    }
    if let Some(path) = &args.html {
        let opening = html::opening(course, &[Row::new("Your program", &sheet)], &overview);
        files::write(path, opening + &html::student(0, "Your program", &sheet) + html::CLOSING)?;
    }
    if let Some(path) = &args.gradescope {
        files::write(path, gradescope(&sheet))?;
    }
    let ok = sheet.counts.all_passed();
    if args.json {
        output::print_json(&Json { ok, game: course, sheet: &sheet })?;
    } else {
        let detail =
            if args.full || sheet.marks.len() <= FEW_CASES { Detail::Full } else { Detail::Brief };
        let chosen = if args.names.is_empty() { "" } else { ", on the chosen cases only" };
        output::print(sheet::describe(format_args!("{course}{chosen}"), &sheet, detail))?;
    }
    Ok(ok)
}

/// What every program is held to.
struct Exam<'a> {
    args: &'a Args,
    suite: Suite,
    scheme: Scheme,
}

impl<'a> Exam<'a> {
    /// `guess` is the course to take if the arguments name none.
    fn new(args: &'a Args, guess: Option<Course>) -> Result<Exam<'a>> {
        let named = args.game.map(Course::from);
        let mut suite = match (&args.cases, named.or(guess)) {
            (Some(folder), _) => Suite::read(folder, &args.names)?,
            (None, Some(course)) => Suite::built_in(course, &args.names)?,
            (None, None) => {
                let advice = "cannot tell which course this is: add `--game referee` for Battle of Ships, \
                    `--game ultimate` for Ultimate Battleships, or `--cases DIR`";
                return Err(Usage(advice.into()).into());
            }
        };
        if let Some(named) = named.filter(|&named| named != suite.course) {
            bail!("--game names {named}, but the cases are of {}", suite.course);
        }
        let scheme = match &args.scheme {
            Some(path) => {
                Exam::read_scheme(path, &mut suite).with_context(|| path.display().to_string())?
            }
            None => Scheme::new(suite.course),
        };
        for case in &suite.cases {
            if let Some(warning) = &case.warning {
                output::warn(format_args!("the expected output of {} {warning}", case.name));
            }
        }
        Ok(Exam { args, suite, scheme })
    }

    fn read_scheme(path: &Path, suite: &mut Suite) -> Result<Scheme> {
        let scheme =
            Scheme::from_toml(suite.course, &files::read_up_to(path, Scheme::MAX_FILE_SIZE)?)?;
        suite.drop(&scheme.dropped)?;
        if !scheme.has_points_for(&Vec::from_iter(suite.cases.iter().map(|case| case.category))) {
            bail!("it gives no points to any of these cases");
        }
        Ok(scheme)
    }

    /// The sandbox that is asked for, which hides `secrets` and all of this run's own files.
    fn sandbox(&self, mut secrets: Vec<PathBuf>) -> Result<Option<Sandbox>> {
        let args = self.args;
        secrets.extend(args.own_paths().into_iter().map(PathBuf::from));
        secrets.push(std::env::temp_dir());
        Ok(args.sandbox.then(|| Sandbox::new(&secrets)).transpose()?)
    }

    fn marker<'b>(
        &'b self,
        sandbox: Option<&'b Sandbox>,
        progress: &'b (dyn Fn() + Sync),
    ) -> Marker<'b> {
        let args = self.args;
        Marker {
            suite: &self.suite,
            scheme: &self.scheme,
            limits: Limits {
                time: args.timeout,
                memory: u64::from(args.memory.get()) << 20,
                log_kept: LOG_KEPT,
                ..Limits::default()
            },
            strictness: if args.strict { Strictness::Strict } else { Strictness::Lenient },
            sandbox,
            keep: args.keep,
            progress,
        }
    }
}
