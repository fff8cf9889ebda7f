//! Runs students' programs on the cases of the two course games. Internal to `battleship`: not a
//! stable library. What the outputs are worth is decided in `battleship-marking`.
//!
//! - A [`Suite`] is a folder of cases, or those that are built in.
//! - A [`Marker`] runs a [`Submission`] on each of them, in a fresh folder.
//! - A [`Roll`] lists the students of a class.

mod disk;
mod error;
mod find;
mod marker;
mod python;
mod roll;
mod submission;
mod suite;
mod verdict;
mod workplace;

pub use error::Error;
pub use marker::Marker;
pub use python::{course_at, find_python};
pub use roll::{Roll, Student};
pub use submission::{Launch, Submission, read_source};
pub use suite::{Suite, write_cases};
