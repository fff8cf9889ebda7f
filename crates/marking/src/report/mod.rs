//! The files that a course keeps. A class's are made a student at a time, so that none need be held whole.

mod evidence;
mod grade_book;
mod gradescope;
pub mod html;
pub mod junit;
mod moodle;
mod spreadsheet;

pub use evidence::{evidence, evidence_of};
pub use grade_book::GradeBook;
pub use gradescope::gradescope;
pub use moodle::{Worksheet, moodle_name};
pub use spreadsheet::SpreadsheetError;

/// The first `count` of `names`, and how many more there are.
pub fn some_of(names: &[impl AsRef<str>], count: usize) -> String {
    let named = Vec::from_iter(names.iter().take(count).map(AsRef::as_ref)).join(", ");
    match names.len().saturating_sub(count) {
        0 => named,
        more => format!("{named} and {more} more"),
    }
}
