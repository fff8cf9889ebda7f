//! Test cases and marking for the two course games. Internal to `battleship`: not a stable library.
//!
//! - [`generate`] makes cases, and a [`Suite`] reads a folder of them.
//! - A [`Case`] compares an output with its own, and explains the difference as [`Finding`]s.
//! - A [`Marker`] runs a [`Submission`] on every case, which gives a [`Sheet`] of [`Mark`]s.
//! - [`class`] does so for many students, and [`report`] writes the files that a course keeps.

pub mod class;
mod compare;
mod course;
mod error;
mod finding;
pub mod generate;
mod mark;
mod marker;
pub mod report;
mod submission;
mod suite;

pub use compare::{Comparison, Leniency, Strictness};
pub use course::{Category, Course};
pub use error::Error;
pub use finding::{Excerpt, Fault, Finding};
pub use mark::{Counts, Grade, Kept, Mark, Sheet};
pub use marker::Marker;
pub use submission::Submission;
pub use suite::{Case, Suite};
