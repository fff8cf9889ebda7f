//! Runs students' programs on the cases of the two course games. Internal to `battleship`: not a
//! stable library. What the outputs are worth is decided in `battleship-marking`.
//!
//! - A [`Suite`] is a folder of cases, or those that are built in.
//! - A [`ClassList`] lists the students of a class, each with the [`Origin`] of what they handed in.
//! - A [`Submission`] is those files, read once, with the [`Launch`] that starts their program.
//! - A [`Marker`] runs a fresh copy of it on each case, in a clean [`Environment`], and in a sandbox
//!   whose files are those of [`file_view`].

mod class_list;
mod commit;
mod disk;
mod environment;
mod error;
mod file_kind;
mod find;
mod hand_in;
mod launch;
mod marker;
mod submission;
mod suite;
mod verdict;
mod view;
mod workplace;

pub use class_list::{ClassList, Student};
pub use commit::last_commit;
pub use environment::Environment;
pub use error::Error;
pub use find::expected_output;
pub use hand_in::Origin;
pub use launch::Launch;
pub use marker::Marker;
pub use submission::Submission;
pub use suite::{Suite, write_cases};
pub use view::file_view;
