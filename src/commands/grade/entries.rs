//! Gathering what bears on a mark besides the program: the grade book, the scheme's adjustments and
//! overrides, and the time of the hand-in.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use battleship_grader::{Error, Student, last_commit};
use battleship_marking::book::{Identity, usual_spelling};
use battleship_marking::report::gradescope::Metadata;
use battleship_marking::{Deadline, Entries, Scheme};

use super::{Args, books};
use crate::{files, output};

/// It lists every earlier submission, with its results.
const MAX_METADATA_SIZE: usize = 256 << 20;

/// Adds to the `entries` that the book has for `students`, the rest of whose class lies in `folders`.
pub(super) fn of_class(
    args: &Args,
    scheme: &Scheme,
    students: &[Student],
    folders: &BTreeSet<PathBuf>,
    mut entries: Vec<Entries>,
) -> Result<Vec<Entries>> {
    let identities = Vec::from_iter(students.iter().map(|student| &student.identity));
    for name in scheme.add_rulings(&identities, &mut entries, |name| is_in(folders, name))? {
        output::warn(format_args!(
            "the scheme changes the mark of `{name}`, who is not among these students"
        ));
    }
    let Some(deadline) = scheme.deadline() else { return Ok(entries) };
    for (student, entries) in students.iter().zip(&mut entries) {
        add_last_commit(student, entries, &deadline)?;
    }
    books::add_times(args, &identities, &mut entries, &deadline)?;
    let unknown = identities.iter().zip(&entries).filter(|(_, entries)| !entries.has_time());
    let unknown = Vec::from_iter(unknown.map(|(student, _)| student.short_name()));
    if !unknown.is_empty() {
        output::warn(format_args!(
            "no hand-in time is known for {}, so lateness costs them nothing: \
             type it under `handed in` in the grade book",
            unknown.join(", ")
        ));
    }
    Ok(entries)
}

fn add_last_commit(student: &Student, entries: &mut Entries, deadline: &Deadline) -> Result<()> {
    let Some(repository) = student.repository() else { return Ok(()) };
    match entries.look_for_time(|| last_commit(&repository).map(|it| deadline.at_second(it))) {
        Err(cause @ Error::NoCommit(..)) => output::warn(cause),
        looked => looked?,
    }
    Ok(())
}

/// Those of the student whom `--student` or `--metadata` names.
pub(super) fn of_one(args: &Args, scheme: &Scheme) -> Result<Entries> {
    let metadata = args.metadata.as_deref().map(read_metadata).transpose()?;
    let names = metadata.as_ref().map_or(Vec::from_iter(args.student.clone()), Metadata::names);
    let Some(first) = names.first() else {
        if !scheme.overrides.is_empty() || !scheme.adjustments.is_empty() {
            output::warn(
                "the scheme's overrides and adjustments count only with --each, --student or --metadata",
            );
        }
        return Ok(Entries::default());
    };
    let mut student = Identity::called(first, &names);
    let mut entries = [Entries::default()];
    if let Some(path) = &args.entries {
        match books::entries_of(path, &names, scheme)? {
            Some((name, found)) => (student, entries) = (Identity::called(&name, &names), [found]),
            // A student may hand in before the teacher has marked anybody.
            None if metadata.is_some() => output::warn(format_args!(
                "{} has no row for {}",
                path.display(),
                names.join(" or ")
            )),
            None => bail!("{} has no row for {}", path.display(), student.name),
        }
    }
    scheme.add_rulings(&[&student], &mut entries, |_| true)?;
    let [mut entries] = entries;
    if let Some(deadline) = scheme.deadline() {
        let time = || metadata.map(|it| deadline.read(&it.created_at)).transpose();
        entries.look_for_time(time).context("the submission's metadata")?;
        if !entries.has_time() {
            output::warn(format_args!("no hand-in time is known for {}", student.name));
        }
    }
    Ok(entries)
}

fn read_metadata(path: &Path) -> Result<Metadata> {
    Metadata::read(&files::read(path, MAX_METADATA_SIZE)?)
        .with_context(|| format!("{} is not Gradescope's submission_metadata.json", path.display()))
}

/// Whether a submission that is not being marked may be of the student called `name`.
fn is_in(folders: &BTreeSet<PathBuf>, name: &str) -> bool {
    let mut entries = folders.iter().flat_map(fs::read_dir).flatten().flatten();
    entries.any(|entry| {
        let whole = usual_spelling(&entry.file_name().to_string_lossy());
        whole.strip_prefix(name).is_some_and(|rest| rest.is_empty() || rest.starts_with(['_', '.']))
    })
}
