//! All that the pages for students and teachers may ask and are told, apart from how it travels. This crate is internal,
//! does no I/O, and stores nothing.
//!
//! - [`Submission::check`] referees a student's Battle of Ships files, and diagnoses their output.
//! - A [`Marker`] takes the program of a [`Workspace`] through an exam or one case, while the page
//!   runs it. Only the static site can do that.
//! - It also marks a whole class, by [`ClassRequest`]s.

mod archive;
mod case;
mod changes;
mod class;
mod diagnosis;
mod files;
mod marking;
mod marks;
mod runs;
mod workspace;

use std::fmt::Display;

use battleship_core::text::printable;
pub use class::{Blob, ClassRequest, ClassResponse};
pub use files::{FileReport, MAX_FILES_SIZE, Replay, Submission};
pub use marking::{Marker, Request, Response};
pub use runs::Ran;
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
    #[error("no such class is open")]
    NoClass,
    #[error("{0}")]
    Class(String),
}

impl From<battleship_submissions::Error> for Error {
    fn from(cause: battleship_submissions::Error) -> Error {
        Error::Class(printable(&cause.to_string()))
    }
}

impl Error {
    fn in_file<E: Display>(file: &NamedFile) -> impl Fn(E) -> Error {
        move |cause| Error::Class(format!("{}: {cause}", printable(&file.name)))
    }
}
