//! A student's command, made to work from any folder.

use std::ffi::{OsStr, OsString};

use std::path::{self, Path, PathBuf};
use std::{env, fs};

use battleship_runner::system::symlink;
use tempfile::TempDir;

use crate::{Error, Fault, Finding};

/// What stands for the student's folder or file in the command for a class.
const PLACEHOLDER: &str = "{}";
/// How many names of a folder without the program are listed.
const FILES_LISTED: usize = 6;

pub struct Submission {
    pub(crate) words: Vec<OsString>,
    /// Why there is nothing to run.
    pub(crate) missing: Option<Finding>,
    /// The folder of a link that stands in for an awkward name.
    link: Option<TempDir>,
}

impl Submission {
    /// A command as it was typed in the current folder.
    pub fn new(command: &[OsString]) -> Submission {
        let words = command.iter().enumerate().map(|(index, word)| anchor(word, index == 0));
        Submission { words: words.collect(), missing: None, link: None }
    }

    /// Whether `command` has a place for each student's path.
    pub fn is_template(command: &[OsString]) -> bool {
        command.iter().any(|word| word.to_str().is_some_and(|word| word.contains(PLACEHOLDER)))
    }

    /// `command` with `path` in place of each `{}`.
    pub(crate) fn at(path: &Path, command: &[OsString]) -> Result<Submission, Error> {
        let whole = path::absolute(path).map_err(Error::reading(path))?;
        let mut submission = Submission::new(command);
        // The command may hand a word to a shell, which must never see a name such as `a;rm b`.
        let harmless = match whole.to_str().filter(|name| is_plain(name)) {
            Some(_) => whole,
            None => {
                let folder = scratch_folder(false)?;
                let extension = whole.extension().and_then(OsStr::to_str).filter(|it| is_plain(it));
                let link = folder.path().join("submission").with_extension(extension.unwrap_or(""));
                symlink(&whole, &link).map_err(Error::writing(&link))?;
                submission.link = Some(folder);
                link
            }
        };
        for (word, typed) in submission.words.iter_mut().zip(command) {
            let Some(typed) = typed.to_str().filter(|typed| typed.contains(PLACEHOLDER)) else {
                continue;
            };
            let parts: Vec<&OsStr> = typed.split(PLACEHOLDER).map(OsStr::new).collect();
            *word = parts.join(harmless.as_os_str());
        }
        let after_path = command.iter().find_map(|word| Some(word.to_str()?.split_once("{}/")?.1));
        submission.missing = after_path.and_then(|text| missing(path, text));
        Ok(submission)
    }
}

/// A new temporary folder, which is removed when it is dropped unless it is to be kept.
pub(crate) fn scratch_folder(keep: bool) -> Result<TempDir, Error> {
    let folder =
        tempfile::Builder::new().prefix("battleship-grade-").disable_cleanup(keep).tempdir();
    folder.map_err(|cause| Error::Write(env::temp_dir(), cause))
}

/// Whether no shell or other language gives any of its characters a meaning.
fn is_plain(name: &str) -> bool {
    name.chars().all(|character| character.is_alphanumeric() || "/._-".contains(character))
}

/// Makes `word` a whole path if it names something here, alone or as `--option=PATH`.
fn anchor(word: &OsStr, is_program: bool) -> OsString {
    let option =
        word.to_str().filter(|word| word.starts_with('-')).and_then(|it| it.split_once('='));
    let path = Path::new(option.map_or(word, |(_, value)| value.as_ref()));
    let is_spelled_as_path = path.to_string_lossy().contains('/') || path == "." || path == "..";
    // As for a shell, a bare program is looked up on PATH. A bare folder is more likely to be a
    // word such as `ultimate` that a folder of cases is named after.
    let is_here = if is_spelled_as_path { path.exists() } else { !is_program && path.is_file() };
    let whole = path::absolute(path).ok().filter(|_| is_here).map(PathBuf::into_os_string);
    match (whole, option) {
        (Some(whole), Some((name, _))) => [name.as_ref(), whole.as_os_str()].join("=".as_ref()),
        (Some(whole), None) => whole,
        (None, _) => word.into(),
    }
}

/// The finding for a `folder` without the file that `text` starts with. More may follow the name in
/// a script, and a name with a wildcard is for the script to look up.
fn missing(folder: &Path, text: &str) -> Option<Finding> {
    let ends = text.match_indices([' ', '"', '\'', ';']).map(|(end, _)| end).chain([text.len()]);
    let mut readings = ends.map(|end| &text[..end]);
    let program = readings.clone().next().filter(|name| is_plain(name))?;
    if readings.any(|name| folder.join(name).exists()) {
        return None;
    }
    let finding = Finding::new(Fault::NoProgram, format!("the submission has no {program}"));
    let Ok(entries) = fs::read_dir(folder) else {
        return Some(finding.hint("it is not a folder that can be read"));
    };
    let mut names: Vec<String> =
        entries.flatten().map(|entry| entry.file_name().to_string_lossy().into_owned()).collect();
    names.sort();
    if names.len() > FILES_LISTED {
        names.splice(FILES_LISTED.., ["…".into()]);
    }
    let contents = if names.is_empty() { "nothing".into() } else { names.join(", ") };
    Some(finding.hint(format!("it holds {contents}")))
}
