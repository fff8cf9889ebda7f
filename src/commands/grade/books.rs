//! The files of marks that exist before a run: the grade book, and Moodle's worksheet.
//!
//! They are checked before any program runs, and read again just before they are written, since a
//! teacher may edit them meanwhile.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use anyhow::{Context, Result, bail};
use battleship_core::text::printable;
use battleship_grader::Student;
use battleship_marking::class::Row;
use battleship_marking::report::{GradeBook, Worksheet};

use super::Args;
use crate::{files, output};

const NAMES_SHOWN: usize = 3;

/// The grade book that is there already, if any.
fn read_book(args: &Args) -> Result<Option<GradeBook>> {
    let Some(path) = args.book().filter(|path| path.is_file()) else { return Ok(None) };
    let bytes = files::read(path, GradeBook::MAX_FILE_SIZE)?;
    let book = GradeBook::read(&bytes).with_context(|| path.display().to_string())?;
    if book.is_none() && args.merge && !bytes.trim_ascii().is_empty() {
        bail!("cannot merge into {}: it has no column called `student`", path.display());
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
    let marked = HashSet::<&str>::from_iter(students.iter().map(|student| student.name.trim()));
    let mut others = known_names(args)?;
    others.retain(|name| !marked.contains(name.as_str()));
    if let Some(path) = args.book().filter(|_| !others.is_empty() && !args.merge) {
        bail!(
            "{} also has the marks of {}: add --merge to keep them, or name another file",
            path.display(),
            some_of(&others)
        );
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

fn some_of(names: &[String]) -> String {
    let (shown, more) = names.split_at(names.len().min(NAMES_SHOWN));
    let more = if more.is_empty() { String::new() } else { format!(" and {} more", more.len()) };
    printable(&shown.join(", ")) + &more
}

/// The grade book with `rows` in it.
pub(super) fn grade_book(args: &Args, rows: &[Row]) -> Result<String> {
    let earlier = if args.merge { read_book(args)? } else { None };
    let mut book = earlier.unwrap_or_default();
    if args.excel {
        book.add_byte_order_mark();
    }
    book.enter(rows);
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
    let mut best: HashMap<usize, &Row> = HashMap::new();
    for (at, row) in
        students.iter().zip(rows).filter_map(|(student, row)| Some((row_of(&sheet, student)?, row)))
    {
        best.entry(at)
            .and_modify(|best| *best = std::cmp::max_by_key(row, *best, |it| it.points))
            .or_insert(row);
    }
    best.into_iter().for_each(|(at, row)| sheet.enter(at, row));
    files::write(path, sheet.to_csv())
}
