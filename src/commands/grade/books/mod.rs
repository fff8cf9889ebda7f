//! The files of marks that exist before a run: the grade book, and Moodle's worksheet.
//!
//! They are checked before any program runs, and read again under a lock when they are written,
//! since a teacher or another run may change them meanwhile.

mod file;

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Context, Result, bail};
use battleship_marking::book::{
    Basis, Book, GradeBook, Identity, Notice, Worksheet, Written, some_students,
};
use battleship_marking::class::Row;
use battleship_marking::{Deadline, Entries, Scheme};
use file::BookFile;
pub(super) use file::files_beside;

use super::{Args, Exam};
use crate::output::Usage;
use crate::{files, output};

fn read_book(args: &Args, bytes: &[u8]) -> Result<GradeBook> {
    let mut book = GradeBook::read(bytes)?;
    if args.excel {
        book.add_byte_order_mark();
    }
    Ok(book)
}

/// The students that the grade book has already.
pub(super) fn known_names(args: &Args) -> Result<HashSet<String>> {
    let Some(file) = args.book().and_then(BookFile::at) else { return Ok(HashSet::new()) };
    let book = read_book(args, &file.read()?.0).with_context(|| file.to_string())?;
    Ok(book.students().map(|(name, _)| name).collect())
}

/// Refuses a run that would lose or misplace anyone's marks, or have nowhere to put them. Gives what
/// the teacher has typed for each student.
pub(super) fn check(args: &Args, students: &[&Identity], exam: &Exam) -> Result<Vec<Entries>> {
    let (basis, mut typed) = (&exam.basis, vec![Entries::default(); students.len()]);
    if args.moodle.is_some()
        && args.book().is_none()
        && exam.scheme().manual_parts().next().is_some()
    {
        let advice = "Moodle gets no grade until the scheme's manual parts are marked: \
            add the grade book that has them, as in `--csv marks.csv`";
        return Err(Usage(advice.into()).into());
    }
    if let Some(file) = args.book().and_then(BookFile::at) {
        let (bytes, written) = file.read()?;
        typed =
            open_book(args, &bytes, &written, students, exam).with_context(|| file.to_string())?.1;
        file.try_writing()?;
    }
    if let Some(path) = &args.moodle {
        let file = existing_file(path)?;
        let (bytes, written) = file.read()?;
        let (_, strangers) =
            open_worksheet(&bytes, &written, students, basis).with_context(|| file.to_string())?;
        file.try_writing()?;
        if !strangers.is_empty() {
            output::warn(format_args!(
                "{} has no row for {}",
                path.display(),
                some_students(&strangers)
            ));
        }
    }
    Ok(typed)
}

/// Adds the hand-in times that Moodle's worksheet has, if there is one.
pub(super) fn add_times(
    args: &Args,
    students: &[&Identity],
    entries: &mut [Entries],
    deadline: &Deadline,
) -> Result<()> {
    let Some(path) = &args.moodle else { return Ok(()) };
    Worksheet::read(&existing_file(path)?.read()?.0)
        .and_then(|sheet| sheet.add_times(students, entries, deadline))
        .with_context(|| path.display().to_string())
}

/// The student in the book at `path` who goes by one of `names`, and what is typed for them.
pub(super) fn entries_of(
    path: &Path,
    names: &[String],
    scheme: &Scheme,
) -> Result<Option<(String, Entries)>> {
    let (bytes, written) = existing_file(path)?.read()?;
    let find = || -> Result<_> {
        let book = GradeBook::read(&bytes)?;
        let Some(name) = book.student_with(names)? else { return Ok(None) };
        let entries = book.entries(&[&Identity::called(&name, &[])], &written, scheme)?.remove(0);
        Ok(Some((name, entries)))
    };
    find().with_context(|| path.display().to_string())
}

fn existing_file(path: &Path) -> Result<BookFile> {
    BookFile::at(path)
        .filter(|_| path.exists())
        .with_context(|| format!("cannot read {}: there is no such file", path.display()))
}

/// It also gives what the teacher has typed for each student.
fn open_book(
    args: &Args,
    bytes: &[u8],
    written: &Written,
    students: &[&Identity],
    exam: &Exam,
) -> Result<(GradeBook, Vec<Entries>)> {
    let (scheme, basis) = (exam.scheme(), &exam.basis);
    let mut book = read_book(args, bytes)?;
    book.provide_for(scheme);
    if book.students().next().is_none() {
        return Ok((book, vec![Entries::default(); students.len()]));
    }
    if !args.exam.names.is_empty() && !written.is_all_on(basis) {
        bail!(
            "it has marks already, which those for the chosen cases must not replace: name another file"
        );
    }
    written.check_is_whole(basis)?;
    let others = book.others(students, written)?;
    if !args.merge && !others.is_empty() {
        bail!(
            "it also has the marks of {}: add --merge if these belong with them, or name another file",
            some_students(&others)
        );
    }
    let entries = book.entries(students, written, scheme)?;
    Ok((book, entries))
}

/// It also gives the names of those who have no row.
fn open_worksheet<'a>(
    bytes: &[u8],
    written: &Written,
    students: &[&'a Identity],
    basis: &Basis,
) -> Result<(Worksheet, Vec<&'a str>)> {
    let sheet = Worksheet::read(bytes)?;
    written.check_is_whole(basis)?;
    let strangers = sheet.strangers(students, written)?;
    Ok((sheet, strangers))
}

/// Enters each student's row in each book that is asked for. The rows were made with what was `typed`.
pub(super) fn enter(
    args: &Args,
    students: &[&Identity],
    rows: &[Row],
    exam: &Exam,
    typed: &[Entries],
) -> Result<()> {
    let (marks, basis) = (Vec::from_iter(students.iter().copied().zip(rows)), &exam.basis);
    let unrecorded = || -> Result<String> {
        let mut book = read_book(args, &[])?;
        book.provide_for(exam.scheme());
        book.enter(&marks, basis, &mut Written::default())?;
        Ok(book.to_csv())
    };
    let book = match (&args.csv, args.book().and_then(BookFile::at)) {
        (_, Some(file)) => update(&file, &marks, basis, |bytes, written| {
            let (book, now) = open_book(args, bytes, written, students, exam)?;
            if now != typed {
                output::warn(format_args!(
                    "{file}: Its entries have changed during this run. Run it again to count them."
                ));
            }
            Ok(book)
        }),
        (Some(Some(device)), None) => files::write(device, unrecorded()?),
        (Some(None), None) => output::print(unrecorded()?),
        (None, None) => Ok(()),
    };
    let worksheet = args.moodle.iter().try_for_each(|path| {
        let open = |bytes: &[u8], written: &Written| {
            Ok(open_worksheet(bytes, written, students, basis)?.0)
        };
        update(&existing_file(path)?, &marks, basis, open)
    });
    book.and(worksheet)
}

fn update<B: Book>(
    file: &BookFile,
    marks: &[(&Identity, &Row)],
    basis: &Basis,
    open: impl FnOnce(&[u8], &Written) -> Result<B>,
) -> Result<()> {
    let _lock = file.lock()?;
    let (bytes, mut written) = file.read_locked()?;
    let mut book = open(&bytes, &written).with_context(|| file.to_string())?;
    let notices = book.enter(marks, basis, &mut written).with_context(|| file.to_string())?;
    let copy =
        notices.iter().any(Notice::needs_copy).then(|| file.keep_copy(&bytes)).transpose()?;
    file.replace(&book.to_csv(), written)?;
    for notice in notices {
        let tell = if notice.is_warning() { output::warn } else { output::note };
        tell(format!("{file}: {notice}"));
    }
    copy.into_iter().for_each(|copy| {
        output::note(format_args!("{file}: It is kept as it was in {}.", copy.display()))
    });
    Ok(())
}
