//! Finding the exception in what Python, Node.js, Java and others print as they crash.

use battleship_core::text::{decode, printable};

const LINES_SHOWN: usize = 8;
const WIDTH_SHOWN: usize = 200;
/// What only a stack trace has, in Java, JavaScript, Rust, Go and C#.
const TRACE_SIGNS: [&str; 5] =
    ["\n\tat ", "\n    at ", " panicked at ", "\ngoroutine ", "\n   at "];

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Exception {
    /// Such as `IndexError: list index out of range`. Printable.
    pub(crate) headline: String,
    pub(crate) class: Option<String>,
    /// The innermost frame that is in one of the student's Python files: its path and its line.
    pub(crate) place: Option<(String, usize)>,
    /// Whether the program's own `except` kept it from view.
    pub(crate) is_hidden: bool,
}

impl Exception {
    /// That of a program which has exited with a failure. It takes a stack trace, unless its output
    /// `is_cut` short: then any last words are the best account of that.
    pub(super) fn uncaught(stderr: &[u8], is_cut: bool) -> Option<Exception> {
        let log = decode(stderr);
        let is_crash =
            TRACE_SIGNS.iter().any(|sign| log.contains(sign)) || (is_cut && !log.trim().is_empty());
        let other = || is_crash.then(|| Exception::new(other_exception(&log), None));
        python_exception(&log).or_else(other)
    }

    /// The last that a program's revealing copy shows, if it is a crash.
    pub(super) fn hidden(stderr: &[u8]) -> Option<Exception> {
        let last = python_exception(&decode(stderr))?;
        (!last.headline.starts_with("SystemExit")).then_some(Exception { is_hidden: true, ..last })
    }

    fn new(headline: &str, place: Option<(String, usize)>) -> Exception {
        let class = class(headline).map(String::from);
        Exception { headline: shown(headline), class, place, is_hidden: false }
    }
}

/// The file and the line, if `line` starts a frame of a Python traceback.
fn frame(line: &str) -> Option<(&str, usize)> {
    let (file, rest) = line.strip_prefix("  File \"")?.rsplit_once("\", line ")?;
    Some((file, rest.split(',').next()?.parse().ok()?))
}

/// The student's files are named from their folder on, and Python's own by their whole paths.
fn is_own(file: &str) -> bool {
    !file.starts_with('<') && !file.to_lowercase().replace('\\', "/").contains("/lib/")
}

/// The exception of the last traceback.
fn python_exception(log: &str) -> Option<Exception> {
    let lines = Vec::from_iter(log.lines());
    let (frames, after) = lines.split_at(lines.iter().rposition(|it| frame(it).is_some())? + 1);
    let own = frames.iter().rev().filter_map(|it| frame(it)).find(|(file, _)| is_own(file));
    let headline = after.iter().find(|line| is_headline(line))?;
    Some(Exception::new(headline, own.map(|(file, line)| (file.replace('\\', "/"), line))))
}

fn other_exception(log: &str) -> &str {
    let headlines = log.lines().filter(|line| is_headline(line));
    let thrown = headlines
        .clone()
        .find_map(|line| Some(line.strip_prefix("Exception in thread \"")?.split_once("\" ")?.1));
    let is_aside = |line: &&str| {
        ["Node.js v", "(Use `node", "note: ", "}"].iter().any(|start| line.starts_with(start))
    };
    thrown
        .or_else(|| {
            headlines.clone().find(|line| class(line).is_some() || line.starts_with("panic:"))
        })
        .or_else(|| headlines.clone().rfind(|line| !is_aside(line)))
        .unwrap_or(log.trim())
}

/// Stack frames and quoted code are indented.
fn is_headline(line: &str) -> bool {
    line.starts_with(|first: char| !first.is_whitespace())
}

/// The class that `exception` starts with.
fn class(exception: &str) -> Option<&str> {
    let name = exception.split([':', ' ']).next()?.rsplit('.').next()?;
    let is_name = name.len() < 40 && name.chars().all(char::is_alphanumeric);
    (is_name && ["Error", "Exception", "Iteration"].iter().any(|end| name.ends_with(end)))
        .then_some(name)
}

fn shown(line: &str) -> String {
    printable(String::from_iter(line.chars().take(WIDTH_SHOWN)).replace('\t', "    ").trim_end())
}

/// The end of standard error, without the frames of Python's own files.
pub(crate) fn last_words(stderr: &[u8]) -> Vec<String> {
    let (log, mut is_foreign) = (decode(stderr), false);
    let lines = Vec::from_iter(log.trim_end().lines().filter(|line| {
        is_foreign = frame(line).map_or(is_foreign && line.starts_with("    "), |it| !is_own(it.0));
        !is_foreign
    }));
    lines[lines.len().saturating_sub(LINES_SHOWN)..].iter().map(|line| shown(line)).collect()
}
