//! Finds the cases and the students of a course, and reads what each has handed in. Internal to
//! `battleship`: not a stable library. It reads only through a [`Disk`], which is the computer's own
//! for `grade`, and what a teacher has dropped for the page.
//!
//! - A [`Suite`] is a folder of cases, or those that are built in.
//! - A [`ClassList`] lists the students of a class, each with the [`Origin`] of what they handed in.
//! - A [`Submission`] is those files, read once, with the [`Launch`] that starts their program.
//! - [`Files`] are the whole folder of an entry to a contest.

mod class_list;
mod disk;
mod error;
pub mod file_kind;
mod files;
mod find;
mod hand_in;
mod launch;
mod submission;
mod suite;

pub use class_list::{ClassList, Student};
pub use disk::{Disk, Entry, Stream};
pub use error::Error;
pub use files::Files;
pub use find::{expected_output, has_cases};
pub use hand_in::{Origin, zip_paths};
pub use launch::Launch;
pub use submission::Submission;
pub use suite::Suite;
