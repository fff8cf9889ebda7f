//! All that the students' page may ask and is told, apart from how it travels. This crate is internal,
//! does no I/O, and stores nothing.
//!
//! - [`Submission::check`] referees a student's Battle of Ships files, and diagnoses their output.
//! - A [`Marker`] takes the program of a [`Workspace`] through an exam or one case, while the page
//!   runs it. Only the static site can do that.

mod archive;
mod case;
mod changes;
mod diagnosis;
mod files;
mod marking;
mod marks;
mod workspace;

pub use files::{FileReport, MAX_FILES_SIZE, Submission};
pub use marking::{Marker, Ran, Request, Response};
pub use workspace::{NamedFile, Workspace};

/// Why a request gets no answer.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the files together may be at most 1 MiB")]
    TooLarge,
    #[error("there may be at most {} files, with short names", files::MAX_FILES)]
    TooManyFiles,
    #[error("{0}")]
    NoProgram(String),
    #[error("{0}")]
    Rules(String),
    #[error("{0}")]
    Zip(String),
    #[error("this site no longer has that case, so mark the program again")]
    NoCase,
    #[error("no program is being marked")]
    NotBegun,
}
