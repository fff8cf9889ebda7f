//! Why the cases, the class or a submission cannot be read.

use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

use battleship_core::text::printable;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// One submission has no program that can be run, for this printable reason. Others may have.
    #[error("{0}")]
    NotMarked(String),
    #[error("cannot read {0}: {1}")]
    Read(PathBuf, io::Error),
    #[error("{0} is over {1} MiB")]
    TooLarge(PathBuf, usize),
    #[error(
        "{0} holds no case: one is a folder with files such as Player1.txt and Player1.in, or an \
         input such as input.txt or NAME.in. `battleship cases` makes some"
    )]
    NoCases(PathBuf),
    #[error("{0} holds cases of both games: name the folder of one")]
    BothCourses(PathBuf),
    #[error("{0}: {1}")]
    Rules(PathBuf, String),
    #[error(
        "{0} and {1} have different rules: make the cases again under one, or name the folder of one"
    )]
    SeveralRules(PathBuf, PathBuf),
    #[error("the expected output of {0} in {1} has another board or fleet than {rules}", rules = match .2 {
        Some(file) => format!("that of {}", file.display()),
        None => "the usual: put its rules in that folder, as rules.toml".into(),
    })]
    OtherRules(String, PathBuf, Option<PathBuf>),
    #[error("{0} has both {1} and {2}, so it is unclear which to give the program")]
    Ambiguous(PathBuf, String, String),
    #[error("there is no case called `{0}`; the cases are {1}")]
    NoSuchCase(String, String),
    #[error("`{0}` is not a pattern: {1}")]
    Pattern(String, &'static str),
    #[error("nothing matches `{0}`")]
    NoMatch(String),
    #[error("nothing that `{0}` matches is a submission")]
    NoStudents(String),
    #[error(
        "{0} and {1} may be two students' work, or one student's from Canvas: put each student's work in a folder"
    )]
    OneStudentOrTwo(String, String),
    #[error(transparent)]
    Scheme(#[from] battleship_marking::SchemeError),
    #[error("it gives no points to any of these cases")]
    NoPoints,
    #[error("the scheme drops every case")]
    AllDropped,
}

impl Error {
    pub fn not_marked(reason: impl Display) -> Error {
        Error::NotMarked(printable(&reason.to_string()))
    }

    pub(crate) fn reading(path: &Path) -> impl Fn(io::Error) -> Error {
        move |cause| Error::Read(path.into(), cause)
    }
}
