//! Gathering what bears on a mark besides the program: the grade book, the scheme's adjustments and
//! overrides, and the time of the hand-in.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use battleship_grader::{Error, LocalDisk, last_commit};
use battleship_marking::book::Identity;
use battleship_marking::report::gradescope::Metadata;
use battleship_marking::{Deadline, Entries, Scheme};
use battleship_submissions::{ClassList, Student};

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
    let is_classmate =
        |name: &str| folders.iter().any(|it| ClassList::may_be_in(&LocalDisk, it, name));
    scheme.add_rulings(&identities, &mut entries, is_classmate)?.into_iter().for_each(output::warn);
    let Some(deadline) = scheme.deadline() else { return Ok(entries) };
    for (student, entries) in students.iter().zip(&mut entries) {
        add_last_commit(student, entries, &deadline)?;
    }
    books::add_times(args, &identities, &mut entries, &deadline)?;
    Entries::lacking_times(&identities, &entries).into_iter().for_each(output::warn);
    Ok(entries)
}

fn add_last_commit(student: &Student, entries: &mut Entries, deadline: &Deadline) -> Result<()> {
    let Some(repository) = student.repository(&LocalDisk) else { return Ok(()) };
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
