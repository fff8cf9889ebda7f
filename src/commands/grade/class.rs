//! Marking a whole class.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::Result;
use battleship_grader::{Error, LocalDisk, launch};
use battleship_marking::class::{Overview, Row};
use battleship_platform::files::real_path;
use battleship_submissions::Error::NotMarked;
use battleship_submissions::{ClassList, Student, Submission};
use rayon::prelude::*;

use super::reports::Reports;
use super::{Args, Exam, books, entries};
use crate::output;

/// Says whether everything passed.
pub(super) fn mark(args: &Args) -> Result<bool> {
    let (exam, secrets) = (Exam::new(&args.exam, None)?, args.secrets());
    let students = find_students(args, &secrets)?;
    let identities = Vec::from_iter(students.iter().map(|student| &student.identity));
    let typed = books::check(args, &identities, &exam)?;
    // The rest of the class lies beside those who are marked.
    let paths = || students.iter().flat_map(|student| student.origin.paths());
    let folders =
        BTreeSet::from_iter(paths().filter_map(|path| Some(Path::new(".").join(path.parent()?))));
    let entries = entries::of_class(args, exam.scheme(), &students, &folders, typed.clone())?;
    let launch =
        if args.command.is_empty() { launch::python()? } else { launch::for_class(&args.command) };
    let isolation = args.isolation(&launch, paths().chain(folders.iter().map(PathBuf::as_path)))?;
    let reports = Reports::new(args, exam.course(), &students)?;
    if !args.exam.names.is_empty() {
        output::note("The points are for the chosen cases only.");
    }

    let bar = output::progress_bar((exam.terms.cases.len() * students.len()) as u64, "cases");
    let progress = || bar.inc(1);
    let (marker, overview) =
        (exam.marker(&isolation, false, &progress), Mutex::new(Overview::default()));
    let rows = students.par_iter().zip(&entries).enumerate().with_max_len(1).map(
        |(index, (student, entries))| {
            let submission = Submission::read(
                &LocalDisk,
                &student.origin,
                &launch,
                Some(exam.course()),
                &secrets,
            );
            let name = &student.identity.name;
            let (row, sheet) = match submission
                .map_err(Error::from)
                .and_then(|submission| marker.mark(&submission, entries))
            {
                Err(Error::Input(NotMarked(reason))) => {
                    bar.dec_length(exam.terms.cases.len() as u64);
                    (Row::not_marked(name, &reason, exam.scheme().out_of(), entries), None)
                }
                sheet => {
                    let sheet = sheet?;
                    overview.lock().unwrap_or_else(PoisonError::into_inner).add(&sheet);
                    (Row::new(name, &sheet), Some(sheet))
                }
            };
            reports.add(index, student, &row, sheet.as_ref()).map(|()| row)
        },
    );
    let rows: Vec<Row> = rows.collect::<Result<_>>()?;
    bar.finish_and_clear();

    // If a book cannot take the marks, they are still shown.
    let entered = books::enter(args, &identities, &rows, &exam, &typed);
    reports.finish(
        &identities,
        &rows,
        &overview.into_inner().unwrap_or_else(PoisonError::into_inner),
    )?;
    entered.map(|()| rows.iter().all(Row::has_passed))
}

fn find_students(args: &Args, secrets: &[PathBuf]) -> Result<Vec<Student>> {
    let template = args.exam.template.as_ref().and_then(|path| real_path(path).ok());
    let could_be = |path: &Path| {
        !real_path(path).is_ok_and(|path| secrets.contains(&path) || Some(path) == template)
    };
    let ClassList { students, skipped } =
        ClassList::find(&LocalDisk, &args.each, could_be, &books::known_names(args)?)?;
    for path in skipped {
        output::note(format_args!("Skipped {}, which is no submission.", path.display()));
    }
    Ok(students)
}
