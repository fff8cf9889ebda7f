//! Why a contest cannot go on. The fault of one entry is a [`Failure`](crate::Failure) instead.

use std::io;
use std::path::{Path, PathBuf};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot read {0}: {1}")]
    Read(PathBuf, io::Error),
    #[error("cannot write {0}: {1}")]
    Write(PathBuf, io::Error),
    #[error("{0} holds no entry: each is a folder or a zip file in it")]
    NoEntries(PathBuf),
    #[error("two bots are called {0}: rename or remove one")]
    SameName(String),
    #[error("at most {most} bots can take part, not {0}", most = battleship_arena::MOST_BOTS)]
    TooMany(usize),
    #[error("{0} has files in it, and is no contest: name a new or an empty folder")]
    NotOurs(PathBuf),
    #[error("{0} is in use by another run of this contest")]
    Busy(PathBuf),
    #[error("{0} is damaged, or is from a later version: {1}")]
    Damaged(PathBuf, String),
    #[error(
        "the contest in {0} began with another {1}: leave that out to go on, or name a new folder"
    )]
    OtherOption(PathBuf, &'static str),
    #[error("there is no game {0}: the contest has {1}")]
    NoSuchGame(u64, u64),
    #[error("interrupted before any game was played")]
    Interrupted,
    #[error(transparent)]
    Rules(#[from] battleship_core::RulesError),
    #[error(transparent)]
    Start(#[from] battleship_arena::StartError),
    #[error(transparent)]
    Copy(#[from] battleship_grader::Error),
}

impl Error {
    pub(crate) fn reading(path: &Path) -> impl Fn(io::Error) -> Error {
        move |cause| Error::Read(path.into(), cause)
    }

    pub(crate) fn writing(path: &Path) -> impl Fn(io::Error) -> Error {
        move |cause| Error::Write(path.into(), cause)
    }
}
