//! The command that starts a student's program, and what it tells of the files that it needs.

use std::ffi::{OsStr, OsString};
use std::path;

/// What may end a word in a shell's script, or a path in a list.
const SCRIPT_SEPARATORS: [char; 13] =
    [' ', '\n', '"', '\'', '`', ';', ':', '&', '|', '(', ')', '<', '>'];

pub struct Launch {
    words: Vec<Vec<OsString>>,
    /// Whether the path is that of the program's Python file, which must be found.
    pub(crate) finds_python: bool,
}

impl Launch {
    /// What stands for the student's folder or file in the command for a class.
    pub const PLACEHOLDER: &str = "{}";

    /// Each of the `words` is in pieces, between which goes the path of the copy that is run.
    pub fn new(words: Vec<Vec<OsString>>) -> Launch {
        Launch { words, finds_python: false }
    }

    /// The pieces of a word that is that path and no more.
    pub fn only_the_path() -> Vec<OsString> {
        vec![OsString::new(); 2]
    }

    pub fn python(interpreter: impl Into<OsString>) -> Launch {
        Launch {
            words: vec![vec![interpreter.into()], Launch::only_the_path()],
            finds_python: true,
        }
    }

    /// The command with `path` in its places.
    pub fn filled(&self, path: impl AsRef<OsStr>) -> Vec<OsString> {
        self.words.iter().map(|pieces| pieces.join(path.as_ref())).collect()
    }

    pub(crate) fn has_placeholder(&self) -> bool {
        self.words.iter().any(|pieces| pieces.len() > 1)
    }

    /// Whether the path is part of a longer word, which a shell may be going to read.
    pub(crate) fn embeds_path(&self) -> bool {
        self.words.iter().any(|pieces| pieces.len() > 1 && *pieces != Launch::only_the_path())
    }

    /// Whether `name` is a word of the command, or of a script in it.
    pub fn has_word(&self, name: &str) -> bool {
        let is_in =
            |word: &OsString| word.to_string_lossy().split(SCRIPT_SEPARATORS).any(|it| it == name);
        self.filled(Launch::PLACEHOLDER).iter().any(is_in)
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
