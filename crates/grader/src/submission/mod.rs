//! A student's command, made to work from any folder.

mod copy;
mod missing;

use std::ffi::{OsStr, OsString};
use std::io;
use std::path::{self, Path, PathBuf};

use battleship_marking::{Course, Finding, Source};
use battleship_platform::files::real_path;
use battleship_runner::Sandbox;
use tempfile::TempDir;

use crate::python::{is_python_file, program_in};
use crate::{Error, suite};
use copy::{copy_of, is_plain};
use missing::{missing, no_python_file, readings};

/// What stands for the student's folder or file in the command for a class.
const PLACEHOLDER: &str = "{}";

/// How each student of a class is run.
pub enum Launch {
    /// With their path in place of each `{}`.
    Command(Vec<OsString>),
    /// By this interpreter, on their Python file for the course.
    Python(OsString, Course),
}

impl Launch {
    /// Whether `command` has a place for each student's path.
    pub fn is_template(command: &[OsString]) -> bool {
        command.iter().any(|word| word.to_str().is_some_and(|word| word.contains(PLACEHOLDER)))
    }

    /// What follows the first `{}/` of the command.
    fn inner_path(&self) -> Option<&str> {
        let Launch::Command(command) = self else { return None };
        command.iter().find_map(|word| {
            word.to_str()?
                .split(PLACEHOLDER)
                .skip(1)
                .find_map(|it| it.strip_prefix(path::is_separator))
        })
    }
}

pub struct Submission {
    pub(crate) words: Vec<OsString>,
    /// Why there is nothing to run.
    pub(crate) missing: Option<Finding>,
    /// Its Python file, if the command shows which that is.
    pub(crate) source: Option<(PathBuf, Source)>,
    /// The student's folder or file, and any copy of it.
    own: Vec<PathBuf>,
    /// The folder of a copy that stands in for an awkward name.
    _copy: Option<TempDir>,
}

/// Reads a student's Python file.
pub fn read_source(path: &Path) -> Result<Source, Error> {
    let bytes = suite::read(path, Source::MAX_FILE_SIZE)?;
    Ok(Source::new(
        &bytes.ok_or(Error::Read(path.into(), io::Error::other("there is no such file")))?,
    ))
}

impl Submission {
    /// A command as it was typed in the current folder.
    pub fn new(command: &[OsString]) -> Submission {
        let words = Vec::from_iter(
            command.iter().enumerate().map(|(index, word)| anchor(word, index == 0)),
        );
        let source = source_among(words.iter().map(PathBuf::from));
        Submission { words, missing: None, source, own: Vec::new(), _copy: None }
    }

    /// The course that its source is for, if that can be told.
    pub fn course(&self) -> Option<Course> {
        self.source.as_ref()?.1.course()
    }

    /// The submission of the student at `path`, which is their `home` or a file in it.
    pub fn at(path: &Path, home: &Path, launch: &Launch) -> Result<Submission, Error> {
        let file =
            path.file_name().filter(|name| path != home && name.to_str().is_some_and(is_plain));
        let home = if file.is_some() { home } else { path };
        // A program that compares its own path with the real one must find them equal.
        let whole = if home.is_dir() { real_path(home) } else { path::absolute(home) }
            .map_err(Error::reading(path))?;
        // The command may hand a word to a shell, which must never see a name such as `a;rm b`.
        let copy = (!whole.to_str().is_some_and(is_plain)).then(|| copy_of(&whole)).transpose()?;
        let plain_home = copy.as_ref().map_or(whole.clone(), |(_, copy)| copy.clone());
        let harmless = file.map_or(plain_home.clone(), |name| plain_home.join(name));
        let (words, missing) = match launch {
            Launch::Command(command) => {
                let fill = |(index, word): (usize, &OsString)| match word
                    .to_str()
                    .filter(|word| word.contains(PLACEHOLDER))
                {
                    Some(word) => Vec::from_iter(word.split(PLACEHOLDER).map(OsStr::new))
                        .join(harmless.as_os_str()),
                    None => anchor(word, index == 0),
                };
                (
                    command.iter().enumerate().map(fill).collect(),
                    launch.inner_path().and_then(|text| missing(path, text)),
                )
            }
            Launch::Python(python, course) => match program_in(&harmless, *course) {
                Ok(program) => (vec![python.clone(), program.into()], None),
                Err(found) => (Vec::new(), Some(no_python_file(path, *course, found.len()))),
            },
        };
        let inner =
            launch.inner_path().into_iter().flat_map(readings).map(|name| harmless.join(name));
        let source = source_among(
            words.iter().map(PathBuf::from).chain(inner).filter(|path| path.starts_with(&harmless)),
        );
        Ok(Submission {
            words,
            missing,
            source,
            own: vec![whole, plain_home],
            _copy: copy.map(|(folder, _)| folder),
        })
    }

    /// `sandbox`, with what this program needs as well: all that its command names.
    pub(crate) fn widen(&self, mut sandbox: Sandbox) -> Sandbox {
        self.own.iter().for_each(|path| sandbox.show_own(path));
        let is_others = |path: &PathBuf| !self.own.iter().any(|own| path.starts_with(own));
        if let Some(program) =
            self.words.first().and_then(|word| which::which(word).ok()).filter(is_others)
        {
            sandbox.show_program(&program);
        }
        let named = self
            .words
            .iter()
            .map(|word| option_value(word).map_or(word.into(), |(_, value)| PathBuf::from(value)));
        // A student's own files may be links to anywhere.
        named
            .filter(|path| path.is_absolute())
            .filter(is_others)
            .for_each(|path| sandbox.show(&path));
        sandbox
    }
}

fn source_among(mut paths: impl Iterator<Item = PathBuf>) -> Option<(PathBuf, Source)> {
    let path = paths.find(|path| is_python_file(path))?;
    read_source(&path).ok().map(|source| (path, source))
}

/// The two halves of `--option=VALUE`.
fn option_value(word: &OsStr) -> Option<(&str, &str)> {
    word.to_str().filter(|word| word.starts_with('-'))?.split_once('=')
}

/// Makes `word` a whole path if it names something here, alone or as `--option=PATH`.
fn anchor(word: &OsStr, is_program: bool) -> OsString {
    let option = option_value(word);
    let path = Path::new(option.map_or(word, |(_, value)| value.as_ref()));
    let is_spelled_as_path =
        path.to_string_lossy().contains(path::is_separator) || path == "." || path == "..";
    // As for a shell, a bare program is looked up on PATH. A bare folder is more likely to be a
    // word such as `ultimate` that a folder of cases is named after.
    let is_here = match (is_spelled_as_path, is_program) {
        (true, true) => path.exists() || which::which(path).is_ok(),
        (true, false) => path.exists(),
        // Windows also looks in the current folder.
        (false, true) => {
            cfg!(windows)
                && which::which_global(path).is_err()
                && which::which(Path::new(".").join(path)).is_ok()
        }
        (false, false) => path.is_file(),
    };
    let whole = path::absolute(path).ok().filter(|_| is_here).map(PathBuf::into_os_string);
    match (whole, option) {
        (Some(whole), Some((name, _))) => [name.as_ref(), whole.as_os_str()].join("=".as_ref()),
        (Some(whole), None) => whole,
        (None, _) => word.into(),
    }
}
