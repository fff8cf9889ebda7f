//! The command that starts a student's program, made to work from any folder.

use std::ffi::{OsStr, OsString};
use std::path::{self, Path, PathBuf};

use battleship_marking::is_python;
use battleship_submissions::Launch;
use battleship_submissions::file_kind::is_source;

use crate::Error;

/// By the Python that is installed.
pub fn python() -> Result<Launch, Error> {
    Ok(Launch::python(battleship_runner::find_python().ok_or(Error::NoPython)?))
}

/// Whether `command` has a place for each student's path.
pub fn is_for_class(command: &[OsString]) -> bool {
    command.iter().any(|word| word.to_str().is_some_and(|word| word.contains(Launch::PLACEHOLDER)))
}

/// By `command`, with each student's path in place of each `{}`.
pub fn for_class(command: &[OsString]) -> Launch {
    let pieces = |(index, word): (usize, &OsString)| match word.to_str() {
        Some(text) if text.contains(Launch::PLACEHOLDER) => {
            text.split(Launch::PLACEHOLDER).map(OsString::from).collect()
        }
        _ => vec![anchor(word, index == 0)],
    };
    Launch::new(command.iter().enumerate().map(pieces).collect())
}

/// By `command` as it was typed in the current folder. The source file that it names, if any, is
/// returned as the submission. Whatever else it names is used where it is.
pub fn as_typed(command: &[OsString]) -> (Launch, Option<PathBuf>) {
    let words =
        Vec::from_iter(command.iter().enumerate().map(|(index, word)| anchor(word, index == 0)));
    let sources = Vec::from_iter(
        words.iter().map(Path::new).filter(|it| is_source(it) && it.is_absolute() && it.is_file()),
    );
    let python = sources.iter().find(|path| is_python(&path.to_string_lossy()));
    let source = python.or(sources.first()).map(PathBuf::from);
    let pieces = |word: OsString| match source.as_ref().is_some_and(|source| *source == word) {
        true => Launch::only_the_path(),
        false => vec![word],
    };
    (Launch::new(words.iter().cloned().map(pieces).collect()), source)
}

/// The two halves of `--option=VALUE`.
pub(crate) fn option_value(word: &OsStr) -> Option<(&str, &str)> {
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
