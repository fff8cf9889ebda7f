//! Marking one program.

use anyhow::{Result, bail};
use battleship_core::text::printable;
use battleship_grader::{Error, LocalDisk, launch};
use battleship_marking::class::{Overview, Row};
use battleship_marking::report::text::{self, Detail};
use battleship_marking::report::{gradescope, html, junit};
use battleship_marking::{Course, Entries, Points, Sheet};
use battleship_submissions::Error::NotMarked;
use battleship_submissions::{Origin, Submission};
use serde::Serialize;
use serde_json::json;

use super::{Args, Exam, STYLES, entries};
use crate::{files, output};

/// With no more cases than this, there is room for all the evidence.
const FEW_CASES: usize = 3;

#[derive(Serialize)]
struct Json<'a> {
    ok: bool,
    game: Course,
    #[serde(flatten)]
    sheet: &'a Sheet,
}

/// Says whether everything passed.
pub(super) fn mark(args: &Args) -> Result<bool> {
    let (launch, path) = match args.program.first() {
        Some(path) => (launch::python()?, Some(path.clone())),
        None => launch::as_typed(&args.command),
    };
    let secrets = args.secrets();
    let origin =
        path.map(|path| Origin::with_modules(&LocalDisk, &path, &secrets)).unwrap_or_default();
    let read = |course| {
        Submission::read(&LocalDisk, &origin, &launch, course, &secrets).map_err(Error::from)
    };
    let (exam, submission) = if args.exam.cases.is_some() || args.exam.game.is_some() {
        let exam = Exam::new(&args.exam, None)?;
        let submission = read(Some(exam.course()));
        (exam, submission)
    } else {
        let submission = match read(None) {
            Err(Error::Input(NotMarked(reason))) => return refuse(args, None, &reason),
            submission => submission?,
        };
        (Exam::new(&args.exam, submission.course())?, Ok(submission))
    };
    let entries = entries::of_one(args, exam.scheme())?;
    // Beside a file, they may be another student's.
    let modules = Vec::from_iter(submission.iter().flat_map(Submission::modules));
    if !modules.is_empty() && origin.paths().count() > 1 {
        output::note(format_args!(
            "It is marked with {}, which it imports.",
            printable(&modules.join(", "))
        ));
    }
    let isolation = args.isolation(&launch, origin.paths())?;
    let bar = output::progress_bar(exam.terms.cases.len() as u64, "cases");
    let progress = || bar.inc(1);
    let sheet =
        submission.and_then(|it| exam.marker(&isolation, args.keep, &progress).mark(&it, &entries));
    bar.finish_and_clear();
    match sheet {
        Err(Error::Input(NotMarked(reason))) => refuse(args, Some(exam.course()), &reason),
        sheet => report(args, exam.course(), &sheet?),
    }
}

/// Every output says why, so that none is left with an earlier run's marks.
fn refuse(args: &Args, course: Option<Course>, reason: &str) -> Result<bool> {
    let row = |name: &str| Row::not_marked(name, reason, Points::default(), &Entries::default());
    write_reports(args, course, row, None)?;
    if let Some(path) = &args.gradescope {
        files::write(path, gradescope::not_marked(reason))?;
    }
    if args.json {
        output::print_json(
            &json!({ "ok": false, "game": course, "points": null, "not_marked": reason }),
        )?;
    }
    bail!("the submission is not marked, as {reason}")
}

fn report(args: &Args, course: Course, sheet: &Sheet) -> Result<bool> {
    write_reports(args, Some(course), |name| Row::new(name, sheet), Some(sheet))?;
    if let Some(path) = &args.gradescope {
        files::write(path, gradescope::results(sheet, args.visibility.into()))?;
    }
    let ok = sheet.counts.all_passed();
    if args.json {
        output::print_json(&Json { ok, game: course, sheet })?;
    } else {
        let detail =
            if args.full || sheet.marks.len() <= FEW_CASES { Detail::Full } else { Detail::Brief };
        let chosen = if args.exam.names.is_empty() { "" } else { ", on the chosen cases only" };
        output::print(text::describe(format_args!("{course}{chosen}"), sheet, detail, STYLES))?;
    }
    Ok(ok)
}

/// `row` gives the program's row under a name.
fn write_reports(
    args: &Args,
    course: Option<Course>,
    row: impl Fn(&str) -> Row,
    sheet: Option<&Sheet>,
) -> Result<()> {
    let mut overview = Overview::default();
    sheet.into_iter().for_each(|sheet| overview.add(sheet));
    if let Some(path) = &args.junit {
        let rows = [row("battleship")];
        let opening = junit::opening(&rows, overview.seconds);
        files::write(path, opening + &junit::suite(&rows[0], sheet) + junit::CLOSING)?;
    }
    if let Some(path) = &args.html {
        let rows = [row("Your program")];
        let title = course.map_or("Battleship".into(), |course| course.to_string());
        let opening = html::opening(title, &rows, &overview);
        let part = html::Standings::of(&rows).fill_in(&html::student(0, &rows[0], sheet), &rows[0]);
        files::write(path, opening + &part + html::CLOSING)?;
    }
    Ok(())
}
