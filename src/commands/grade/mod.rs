//! `battleship grade`.

mod args;
mod books;
mod class;
mod exam;
mod sheet;
mod spool;
mod table;

use std::process::ExitCode;

use anyhow::{Context, Result};
use battleship_grader::{Launch, Submission, course_at, find_python, read_source};
use battleship_marking::class::{Overview, Row};
use battleship_marking::report::{gradescope, html, junit};
use battleship_marking::{Course, Sheet};
use serde::Serialize;

use crate::files;
use crate::output;
pub(crate) use args::{Args, ExamArgs};
pub(crate) use exam::Exam;
use sheet::Detail;

/// With no more cases than this, there is room for all the evidence.
const FEW_CASES: usize = 3;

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
            let exam = Exam::new(&args.exam, course_at(folder))?;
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
            let exam = Exam::new(&args.exam, submission.course())?;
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
    let sandbox = args.sandbox(Vec::new())?;
    let bar = output::progress_bar(exam.suite.cases.len() as u64, "cases");
    let progress = || bar.inc(1);
    let sheet = exam.marker(sandbox.as_ref(), args.keep, &progress).mark(&submission)?;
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
        let chosen = if args.exam.names.is_empty() { "" } else { ", on the chosen cases only" };
        output::print(sheet::describe(format_args!("{course}{chosen}"), &sheet, detail))?;
    }
    Ok(ok)
}
