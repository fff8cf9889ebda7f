//! Commands as the user's shell has them: a POSIX shell, or Windows's Command Prompt.

use std::borrow::Cow;
use std::ffi::OsString;
use std::path::Path;
use std::sync::OnceLock;

static ADOPTED: OnceLock<Vec<OsString>> = OnceLock::new();

/// Takes `words` for the command line, in a process that an interpreter's own arguments started.
pub fn adopt(words: Vec<OsString>) {
    ADOPTED.get_or_init(|| words);
}

/// The command's name and its arguments.
pub fn as_typed() -> Vec<OsString> {
    ADOPTED.get().cloned().unwrap_or_else(|| std::env::args_os().collect())
}

/// The same. Windows leaves wildcards to the program, so there they are expanded,
/// in quotes or not, up to the first of `stops`.
pub fn arguments(stops: &[&str]) -> Vec<OsString> {
    let mut expands = cfg!(windows);
    let expand = |word: OsString| {
        expands &= !stops.iter().any(|stop| word == *stop);
        let matches = word.to_str().filter(|_| expands).map(matches).unwrap_or_default();
        if matches.is_empty() { vec![word] } else { matches }
    };
    as_typed().into_iter().flat_map(expand).collect()
}

/// Only `*` and `?` are wildcards, as no name on Windows can have them.
fn matches(word: &str) -> Vec<OsString> {
    let options = glob::MatchOptions { case_sensitive: false, ..glob::MatchOptions::new() };
    let pattern = word.contains(['*', '?']).then(|| word.replace('[', "[[]"));
    let paths = pattern.and_then(|pattern| glob::glob_with(&pattern, options).ok());
    paths.into_iter().flatten().flatten().map(OsString::from).collect()
}

/// A command with a quote that is not closed.
#[derive(Debug, PartialEq, Eq)]
pub struct OpenQuote;

/// The words of a `command` that was given as one argument. Nothing in it is expanded.
pub fn split(command: &str) -> Result<Vec<String>, OpenQuote> {
    match cfg!(windows) {
        // The shell has taken the quotes from `"C:\My Bots\bot.exe"`.
        true if Path::new(command).is_file() => Ok(vec![command.into()]),
        true => split_for_windows(command),
        false => shell_words::split(command).map_err(|_| OpenQuote),
    }
}

/// A line that the shell reads as these `words`.
pub fn join(words: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let quote = if cfg!(windows) { quote_for_windows } else { shell_words::quote };
    Vec::from_iter(words.into_iter().map(|word| quote(word.as_ref()).into_owned())).join(" ")
}

/// The command that goes to `folder`.
pub fn enter(folder: &Path) -> String {
    // Without `/d`, Command Prompt stays on its drive.
    let command = if cfg!(windows) && folder.is_absolute() { "cd /d" } else { "cd" };
    format!("{command} {}", join([folder.to_string_lossy()]))
}

/// A backslash is an ordinary character. Single quotes work too, since double ones are hard to pass
/// through Windows's shells, but only at the start of a word: `O'Brien` may be a folder.
fn split_for_windows(command: &str) -> Result<Vec<String>, OpenQuote> {
    let (mut words, mut word, mut open) = (Vec::new(), None::<String>, None);
    for character in command.chars() {
        match (open, character) {
            (Some(quote), _) if character == quote => open = None,
            (None, '"' | '\'') if character == '"' || word.is_none() => {
                open = Some(character);
                word.get_or_insert_default();
            }
            (None, ' ' | '\t' | '\n') => words.extend(word.take()),
            _ => word.get_or_insert_default().push(character),
        }
    }
    words.extend(word);
    if open.is_some() { Err(OpenQuote) } else { Ok(words) }
}

fn quote_for_windows(word: &str) -> Cow<'_, str> {
    let is_plain = |character: char| character.is_alphanumeric() || r"\/:._-+~".contains(character);
    if !word.is_empty() && word.chars().all(is_plain) {
        return word.into();
    }
    // Backslashes count double before a quote. Two quotes are one, and keep the shell in step.
    let before_quote = |part: &str| part.to_owned() + &part[part.trim_end_matches('\\').len()..];
    format!("\"{}\"", Vec::from_iter(word.split('"').map(before_quote)).join("\"\"")).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_windows_command_keeps_its_backslashes() {
        for (command, words) in [
            (r"py  C:\bots\new.py", &["py", r"C:\bots\new.py"][..]),
            (
                r#"py "D:\Öğrenci İşleri\" --x="a b" """#,
                &["py", r"D:\Öğrenci İşleri\", "--x=a b", ""],
            ),
            (
                r"py '\\host\my bots\a.py' O'Brien\b.py",
                &["py", r"\\host\my bots\a.py", r"O'Brien\b.py"],
            ),
        ] {
            assert_eq!(split_for_windows(command).unwrap(), words);
        }
        assert_eq!(split_for_windows("py 'a"), Err(OpenQuote));
    }

    #[test]
    fn a_word_is_quoted_as_windows_programs_read_it() {
        let words = [r"C:\a.py", r"C:\a b\", r#"py "a b""#, "a&b", ""];
        let quoted = [r"C:\a.py", r#""C:\a b\\""#, r#""py ""a b""""#, r#""a&b""#, r#""""#];
        assert_eq!(words.map(quote_for_windows), quoted);
    }
}
