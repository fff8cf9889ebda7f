//! The files of marks that a teacher edits too: a [`GradeBook`], and Moodle's [`Worksheet`].
//!
//! A cell is changed only if it is empty or still holds what we wrote. [`Written`] is the record of
//! that, which is kept beside the book. A mark goes only to a row that is surely its student's.

mod download;
mod entries;
mod grade_book;
mod groups;
mod roster;
mod spreadsheet;
mod worksheet;
mod written;

use battleship_core::text::printable;
pub use download::{Download, without_copy_number};
pub use entries::{Field, Typed};
pub use grade_book::GradeBook;
pub(crate) use grade_book::is_own_title;
pub use spreadsheet::as_text;
use unicode_normalization::UnicodeNormalization;
pub use worksheet::Worksheet;
pub use written::{Basis, Written};

use crate::Course;
use crate::class::Row;
use crate::report::some_of;

/// The size of the largest book, in bytes.
pub const MAX_FILE_SIZE: usize = 64 << 20;

/// Why a book cannot take these marks.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct BookError(String);

/// The names that a student goes by. All are printable, and in their [`usual_spelling`].
#[derive(Clone, Debug, Default)]
pub struct Identity {
    /// What tells them apart in this class.
    pub name: String,
    /// The whole path of what they handed in, in each form that could have named them.
    pub paths: Vec<String>,
    pub download: Option<Download>,
}

impl Identity {
    /// One who is known only by `name`, and perhaps by `others`.
    pub fn called(name: &str, others: &[String]) -> Identity {
        let name = printable(&usual_spelling(name.trim()));
        Identity { download: Download::parse(&name, false), name, paths: others.into() }
    }

    /// Each of their paths with more or fewer of the folders above it, the longest first.
    pub fn aliases(&self) -> impl Iterator<Item = &str> {
        let ends = self.paths.iter().flat_map(|path| {
            [0].into_iter()
                .chain(path.match_indices('/').map(|(at, _)| at + 1))
                .map(|at| &path[at..])
        });
        ends.filter(|name| !Course::ALL.iter().any(|course| course.names_program(name)))
    }

    /// All that a book or a scheme may call them, the most exact first.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let person = self.download.iter().map(|download| download.person.as_str());
        [self.name.as_str()].into_iter().chain(self.aliases()).chain(person).map(str::trim)
    }

    /// What a person would call them.
    pub fn short_name(&self) -> &str {
        self.download.as_ref().map_or(&self.name, |download| &download.person)
    }
}

/// One spelling for names that look the same.
pub fn usual_spelling(name: &str) -> String {
    name.replace('\u{a0}', " ").nfc().collect()
}

/// The first few of `students`, for a message.
pub fn some_students(students: &[impl AsRef<str>]) -> String {
    printable(&some_of(students, 3))
}

/// What both kinds of book do.
pub trait Book {
    /// The rows of each student, of which a group has several. It fails if any is in doubt.
    fn rows_of(
        &self,
        students: &[&Identity],
        written: &Written,
    ) -> Result<Vec<Vec<usize>>, BookError>;

    /// Enters each student's marks, which were given on `basis`, and notes them in `written`.
    fn enter(
        &mut self,
        marks: &[(&Identity, &Row)],
        basis: &Basis,
        written: &mut Written,
    ) -> Result<Vec<Notice>, BookError>;

    fn to_csv(&self) -> String;
}

/// What a teacher must be told of a change to their book.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Notice {
    #[error("The points of {student} change from {old} to {new}.")]
    Changed { student: String, old: String, new: String },
    #[error("The row of {0} changes, and there is no record of who wrote it.")]
    Unrecorded(String),
    #[error("The mark of {0} was given on other cases, and is replaced.")]
    OtherCases(String),
    #[error("The mark of {student} was given to {old}, and is replaced by that of {new}.")]
    OtherSubmission { student: String, old: String, new: String },
    #[error(
        "Your entry for {student}, `{entry}`, is kept, but counts in no other file. Empty its cell to have it filled with {mark}."
    )]
    Kept { student: String, entry: String, mark: String },
    #[error("{0} is not marked this time, so their earlier mark stays.")]
    Stays(String),
    #[error("No work was found for {0}, so their grade stays empty. Give any 0 in Moodle.")]
    Absent(String),
    #[error("{student} has a part still to mark, so their earlier mark, {old}, is taken out.")]
    Withdrawn { student: String, old: String },
    #[error(
        "The marks of {0} were given on other cases or by another scheme than these, and stay as they are."
    )]
    Mixed(String),
}

impl Notice {
    /// Whether something is replaced that running the same command again would not bring back.
    pub fn needs_copy(&self) -> bool {
        matches!(
            self,
            Notice::Unrecorded(_)
                | Notice::OtherCases(_)
                | Notice::Withdrawn { .. }
                | Notice::OtherSubmission { .. }
        )
    }

    /// Whether the book may now have a mark that the teacher does not mean.
    pub fn is_warning(&self) -> bool {
        matches!(self, Notice::Kept { .. } | Notice::Mixed(_) | Notice::OtherSubmission { .. })
    }
}
