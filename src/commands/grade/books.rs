//! The files of marks that exist before a run: the grade book, and Moodle's worksheet.
//!
//! They are checked before any program runs, and read again just before they are written, since a
//! teacher may edit them meanwhile.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::Path;

use anyhow::{Context, Result, bail};
use battleship_core::text::printable;
use battleship_grader::Student;
use battleship_marking::class::Row;
use battleship_marking::report::{self, GradeBook, Worksheet};

use super::Args;
use crate::{files, output};

const NAMES_SHOWN: usize = 3;

/// The grade book that is there already, if any.
fn read_book(args: &Args) -> Result<Option<GradeBook>> {
    let Some(path) = args.book().filter(|path| path.is_file()) else { return Ok(None) };
    let bytes = files::read(path, GradeBook::MAX_FILE_SIZE)?;
    let book = GradeBook::read(&bytes).with_context(|| path.display().to_string())?;
    if book.is_none() && !bytes.trim_ascii().is_empty() {
        bail!(
            "{} is no grade book, as it has no column called `student`: name another file",
            path.display()
        );
    }
    Ok(book)
}

/// The students that the grade book has already.
pub(super) fn known_names(args: &Args) -> Result<Vec<String>> {
    Ok(read_book(args)?.iter().flat_map(GradeBook::students).map(|(name, _)| name).collect())
}

/// Refuses a run that would lose anyone's marks, or have nowhere to put them.
pub(super) fn check(args: &Args, students: &[Student]) -> Result<()> {
    check_losses(args, students)?;
    args.moodle.iter().try_for_each(|path| check_worksheet(path, students))
}

pub(super) fn check_losses(args: &Args, students: &[Student]) -> Result<()> {
    if args.merge {
        return Ok(());
    }
    let marked = HashSet::<&str>::from_iter(students.iter().map(|student| student.name.trim()));
    let Some((path, book)) = args.book().zip(read_book(args)?) else { return Ok(()) };
    let others = Vec::from_iter(
        book.students().map(|(name, _)| name).filter(|name| !marked.contains(name.as_str())),
    );
    for (what, lost) in
        [("the marks of", some_of(&others)), ("the columns", some_of(&book.added_columns()))]
    {
        if !lost.is_empty() {
            bail!(
                "{} also has {what} {lost}: add --merge to keep them, or name another file",
                path.display()
            );
        }
    }
    Ok(())
}

fn check_worksheet(path: &Path, students: &[Student]) -> Result<()> {
    let sheet = read_worksheet(path)?;
    let strangers = students.iter().filter(|student| row_of(&sheet, student).is_none());
    let strangers = Vec::from_iter(strangers.map(|student| student.name.clone()));
    if strangers.len() == students.len() {
        bail!(
            "{} has a row for none of these students: keep the names from Moodle's download, such as \
                 `Ada Lovelace_123_assignsubmission_file`",
            path.display()
        );
    } else if !strangers.is_empty() {
        output::warn(format_args!("{} has no row for {}", path.display(), some_of(&strangers)));
    }
    Ok(())
}

fn some_of(names: &[impl AsRef<str>]) -> String {
    printable(&report::some_of(names, NAMES_SHOWN))
}

/// The grade book with `rows` in it.
pub(super) fn grade_book(args: &Args, rows: &[Row]) -> Result<String> {
    let earlier = if args.merge { read_book(args)? } else { None };
    let mut book = earlier.unwrap_or_default();
    if args.excel {
        book.add_byte_order_mark();
    }
    let points = |book: &GradeBook| {
        HashMap::<String, String>::from_iter(
            book.students().filter_map(|(name, row)| Some((name, book.points(row)?.to_owned()))),
        )
    };
    let before = points(&book);
    book.enter(rows);
    let after = points(&book);
    for row in rows {
        if let Some((old, new)) =
            before.get(row.name).zip(after.get(row.name)).filter(|(old, new)| old != new)
        {
            output::note(format_args!("The points of {} change from {old} to {new}.", row.name));
        }
    }
    Ok(book.to_csv())
}

fn read_worksheet(path: &Path) -> Result<Worksheet> {
    Worksheet::read(&files::read(path, Worksheet::MAX_FILE_SIZE)?)
        .with_context(|| path.display().to_string())
}

fn row_of(sheet: &Worksheet, student: &Student) -> Option<usize> {
    sheet.row_of(&student.path.to_string_lossy())
}

pub(super) fn fill_worksheet(path: &Path, students: &[Student], rows: &[Row]) -> Result<()> {
    let mut sheet = read_worksheet(path)?;
    // A download has a folder for a student's files, and another for any text that they typed.
    let mut best: BTreeMap<usize, &Row> = BTreeMap::new();
    for (at, row) in
        students.iter().zip(rows).filter_map(|(student, row)| Some((row_of(&sheet, student)?, row)))
    {
        best.entry(at)
            .and_modify(|best| *best = std::cmp::max_by_key(row, *best, |it| it.points))
            .or_insert(row);
    }
    let kept = best.into_iter().filter(|(at, row)| !sheet.enter(*at, row));
    let kept = Vec::from_iter(kept.map(|(_, row)| row.name.to_owned()));
    if !kept.is_empty() {
        output::warn(format_args!(
            "{} already has another grade for {}, which is kept: empty a cell to have it filled",
            path.display(),
            some_of(&kept)
        ));
    }
    files::write(path, sheet.to_csv())
}
