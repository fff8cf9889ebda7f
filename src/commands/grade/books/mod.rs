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
use file::BookFile;
pub(super) use file::files_beside;

use super::Args;
use crate::{files, output};

fn read_book(args: &Args, bytes: &[u8]) -> Result<GradeBook> {
    let mut book =
        if bytes.trim_ascii().is_empty() { GradeBook::default() } else { GradeBook::read(bytes)? };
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

/// Refuses a run that would lose or misplace anyone's marks, or have nowhere to put them.
pub(super) fn check(args: &Args, students: &[&Identity], basis: &Basis) -> Result<()> {
    if let Some(file) = args.book().and_then(BookFile::at) {
        let (bytes, written) = file.read()?;
        open_book(args, &bytes, &written, students, basis).with_context(|| file.to_string())?;
    }
    if let Some(path) = &args.moodle {
        let (bytes, written) = worksheet_file(path)?.read()?;
        let (_, strangers) = open_worksheet(&bytes, &written, students, basis)
            .with_context(|| path.display().to_string())?;
        if !strangers.is_empty() {
            output::warn(format_args!(
                "{} has no row for {}",
                path.display(),
                some_students(&strangers)
            ));
        }
    }
    Ok(())
}

fn worksheet_file(path: &Path) -> Result<BookFile> {
    BookFile::at(path)
        .filter(|_| path.exists())
        .with_context(|| format!("cannot read {}: there is no such file", path.display()))
}

fn open_book(
    args: &Args,
    bytes: &[u8],
    written: &Written,
    students: &[&Identity],
    basis: &Basis,
) -> Result<GradeBook> {
    let book = read_book(args, bytes)?;
    if book.students().next().is_none() {
        return Ok(book);
    }
    if !args.exam.names.is_empty() && !written.is_all_on(basis) {
        bail!(
            "it has marks already, which those for the chosen cases must not replace: name another file"
        );
    }
    written.check_is_whole(basis)?;
    let marked =
        HashSet::<usize>::from_iter(book.rows_of(students, written)?.into_iter().flatten());
    let others = Vec::from_iter(
        book.students()
            .filter(|(_, row)| !marked.contains(row) && !book.is_added_by_hand(*row))
            .map(|(name, _)| name),
    );
    if !args.merge && !others.is_empty() {
        bail!(
            "it also has the marks of {}: add --merge if these belong with them, or name another file",
            some_students(&others)
        );
    }
    Ok(book)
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
    let rows = students.iter().zip(sheet.rows_of(students, written)?);
    let strangers =
        Vec::from_iter(rows.filter(|(_, rows)| rows.is_empty()).map(|(it, _)| it.name.as_str()));
    if strangers.len() == students.len() {
        bail!(
            "it has a row for none of these students: keep the names from Moodle's download, such as \
             `Ada Lovelace_123_assignsubmission_file`"
        );
    }
    Ok((sheet, strangers))
}

/// Enters each student's row in each book that is asked for.
pub(super) fn enter(
    args: &Args,
    students: &[&Identity],
    rows: &[Row],
    basis: &Basis,
) -> Result<()> {
    let marks = Vec::from_iter(students.iter().copied().zip(rows));
    let unrecorded = || -> Result<String> {
        let mut book = read_book(args, &[])?;
        book.enter(&marks, basis, &mut Written::default())?;
        Ok(book.to_csv())
    };
    let book = match (&args.csv, args.book().and_then(BookFile::at)) {
        (_, Some(file)) => update(&file, &marks, basis, |bytes, written| {
            open_book(args, bytes, written, students, basis)
        }),
        (Some(Some(device)), None) => files::write(device, unrecorded()?),
        (Some(None), None) => output::print(unrecorded()?),
        (None, None) => Ok(()),
    };
    let worksheet = args.moodle.iter().try_for_each(|path| {
        let open = |bytes: &[u8], written: &Written| {
            Ok(open_worksheet(bytes, written, students, basis)?.0)
        };
        update(&worksheet_file(path)?, &marks, basis, open)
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
    let (bytes, mut written) = file.read()?;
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
