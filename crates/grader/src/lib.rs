//! Runs students' programs on the cases of the two course games. Internal to `battleship`: not a
//! stable library. `battleship-submissions` reads them from the [`LocalDisk`], and
//! `battleship-marking` decides what their outputs are worth.
//!
//! A [`Marker`] runs a fresh copy of a submission on each case, by a command of [`launch`], in a clean
//! [`Environment`], and in a sandbox whose files are those of [`file_view`]. A contest's entries get the
//! same [`Isolation`].

mod cases;
mod commit;
mod disk;
mod environment;
mod error;
mod isolation;
pub mod launch;
mod marker;
mod scratch;
mod temp_copy;
mod verdict;
mod view;
mod workplace;

pub use cases::write_cases;
pub use commit::last_commit;
pub use disk::LocalDisk;
pub use environment::Environment;
pub use error::Error;
pub use isolation::Isolation;
pub use marker::Marker;
pub use temp_copy::TempCopy;
pub use view::{file_view, usual_view};
