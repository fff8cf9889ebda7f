//! Why making cases or marking could not be done.

use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Input(#[from] battleship_submissions::Error),
    #[error("cannot write {0}: {1}")]
    Write(PathBuf, io::Error),
    #[error("{0} already has files in it: name a new or an empty folder")]
    NotEmpty(PathBuf),
    #[error("cannot read the last commit in {0}: {1}")]
    NoCommit(PathBuf, String),
    #[error("interrupted, so the marking is incomplete")]
    Interrupted,
    #[error("interrupted, so no cases are left")]
    CasesInterrupted,
    #[error(
        "Python 3 was not found: install it from python.org, or give the whole command after `--`"
    )]
    NoPython,
}

impl Error {
    pub(crate) fn not_marked(reason: impl Display) -> Error {
        battleship_submissions::Error::not_marked(reason).into()
    }

    pub(crate) fn reading(path: &Path) -> impl Fn(io::Error) -> Error {
        move |cause| battleship_submissions::Error::Read(path.into(), cause).into()
    }

    pub(crate) fn writing(path: &Path) -> impl Fn(io::Error) -> Error {
        move |cause| Error::Write(path.into(), cause)
    }
}
