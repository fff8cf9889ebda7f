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
pub use moodle::Worksheet;
pub use spreadsheet::SpreadsheetError;
