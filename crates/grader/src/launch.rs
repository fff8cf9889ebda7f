//! The command that starts a student's program, made to work from any folder.

use std::ffi::{OsStr, OsString};
use std::path::{self, Path, PathBuf};

use battleship_marking::is_python;

use crate::Error;
use crate::file_kind::is_source;

/// What stands for the student's folder or file in the command for a class.
pub(crate) const PLACEHOLDER: &str = "{}";

/// What may end a word in a shell's script, or a path in a list.
const SCRIPT_SEPARATORS: [char; 13] =
    [' ', '\n', '"', '\'', '`', ';', ':', '&', '|', '(', ')', '<', '>'];

pub struct Launch {
    /// Each word in pieces, between which goes the path of the copy that is run.
    pub(crate) words: Vec<Vec<OsString>>,
    /// Whether that path is the program's Python file, which must be found.
    pub(crate) finds_python: bool,
}

fn only_the_path() -> Vec<OsString> {
    vec![OsString::new(); 2]
}

impl Launch {
    /// By the Python that is installed.
    pub fn python() -> Result<Launch, Error> {
        let python = battleship_runner::find_python().ok_or(Error::NoPython)?;
        Ok(Launch { words: vec![vec![python.into()], only_the_path()], finds_python: true })
    }

    /// Whether `command` has a place for each student's path.
    pub fn is_for_class(command: &[OsString]) -> bool {
        command.iter().any(|word| word.to_str().is_some_and(|word| word.contains(PLACEHOLDER)))
    }

    /// By `command`, with each student's path in place of each `{}`.
    pub fn for_class(command: &[OsString]) -> Launch {
        let pieces = |(index, word): (usize, &OsString)| match word.to_str() {
            Some(text) if text.contains(PLACEHOLDER) => {
                text.split(PLACEHOLDER).map(OsString::from).collect()
            }
            _ => vec![anchor(word, index == 0)],
        };
        Launch { words: command.iter().enumerate().map(pieces).collect(), finds_python: false }
    }

    /// By `command` as it was typed in the current folder. The source file that it names, if any, is
    /// returned as the submission. Whatever else it names is used where it is.
    pub fn as_typed(command: &[OsString]) -> (Launch, Option<PathBuf>) {
        let words = Vec::from_iter(
            command.iter().enumerate().map(|(index, word)| anchor(word, index == 0)),
        );
        let sources = Vec::from_iter(
            words
                .iter()
                .map(Path::new)
                .filter(|it| is_source(it) && it.is_absolute() && it.is_file()),
        );
        let python = sources.iter().find(|path| is_python(&path.to_string_lossy()));
        let source = python.or(sources.first()).map(PathBuf::from);
        let pieces = |word: OsString| match source.as_ref().is_some_and(|source| *source == word) {
            true => only_the_path(),
            false => vec![word],
        };
        (Launch { words: words.iter().cloned().map(pieces).collect(), finds_python: false }, source)
    }

    /// The command with `path` in its places.
    pub(crate) fn filled(&self, path: impl AsRef<OsStr>) -> Vec<OsString> {
        self.words.iter().map(|pieces| pieces.join(path.as_ref())).collect()
    }

    pub(crate) fn has_placeholder(&self) -> bool {
        self.words.iter().any(|pieces| pieces.len() > 1)
    }

    /// Whether the path is part of a longer word, which a shell may be going to read.
    pub(crate) fn embeds_path(&self) -> bool {
        self.words.iter().any(|pieces| pieces.len() > 1 && *pieces != only_the_path())
    }

    /// Whether `name` is a word of the command, or of a script in it.
    pub(crate) fn has_word(&self, name: &str) -> bool {
        let is_in =
            |word: &OsString| word.to_string_lossy().split(SCRIPT_SEPARATORS).any(|it| it == name);
        self.filled(PLACEHOLDER).iter().any(is_in)
    }

    /// Whether the path must be a folder's, even where the submission is one file.
    pub(crate) fn takes_folder(&self) -> bool {
        self.words.iter().flat_map(|pieces| pieces.windows(2)).any(|around| {
            let [before, after] = [0, 1].map(|side| around[side].to_string_lossy());
            before.trim_end_matches(['"', '\'']).ends_with("cd ")
                || after.starts_with(path::is_separator)
        })
    }

    /// Each path within a submission that the command may mean, as more may follow one in a script.
    /// It may have wildcards. One with a variable or `**` is for that script to work out.
    pub(crate) fn inner_paths(&self) -> Vec<String> {
        let pieces = self.words.iter().flat_map(|pieces| &pieces[1..]).filter_map(|it| it.to_str());
        let texts = pieces.filter_map(|piece| piece.strip_prefix(path::is_separator));
        let readings = texts.flat_map(|text| {
            let ends = text.match_indices(SCRIPT_SEPARATORS).map(|(end, _)| end);
            ends.chain([text.len()]).map(|end| text[..end].replace(path::MAIN_SEPARATOR, "/"))
        });
        readings
            .map(|it| it.trim_end_matches('/').into())
            .filter(|it: &String| !it.is_empty() && !it.contains('$') && !it.contains("**"))
            .collect()
    }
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
