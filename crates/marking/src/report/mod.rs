//! The files that a course keeps.

mod grade_book;
mod junit;

pub use grade_book::grade_book;
pub use junit::junit;
