//! Finding the exception in what Python, Node.js, Java and others print as they crash.

use battleship_core::text::{decode, printable};

use crate::{Fault, Finding};

const LINES_SHOWN: usize = 8;
const WIDTH_SHOWN: usize = 200;

pub(super) const HOW_TO_SEE: &str =
    "the template's last `except:` hides a crash. To see it, write `raise` under `f.close()` there";

pub(super) fn uncaught(stderr: &[u8]) -> Finding {
    crash("the program crashed", &decode(stderr))
}

/// The finding for the last exception that a program's revealing copy shows, if it is a crash.
pub(super) fn swallowed(stderr: &[u8]) -> Option<Finding> {
    let log = decode(stderr);
    python_exception(&log).filter(|(exception, _)| !exception.starts_with("SystemExit"))?;
    let finding = crash("the program crashed, and an `except` hid it", &log);
    let hint = "to see the crash yourself, write `raise` at the end of that `except` block";
    Some(if finding.hint.is_some() { finding } else { finding.hint(hint) })
}

fn crash(opening: &str, log: &str) -> Finding {
    let (exception, line) = python_exception(log).unwrap_or_else(|| (other_exception(log), None));
    let place = line.map(|line| format!(" (line {line})")).unwrap_or_default();
    let finding = Finding::new(Fault::Crash, format!("{opening}: {}{place}", shown(exception)));
    let finding = Finding { hint: hint_at_set_up(exception), ..finding };
    match class(exception) {
        Some(class) => finding.titled(format!("crashes with {class}")),
        None => finding,
    }
}

/// The cause of an `exception` with which a program fails here, though it may run for its author.
fn hint_at_set_up(exception: &str) -> Option<String> {
    const MISREAD: [&str; 4] =
        ["Non-UTF-8 code", "'utf-8' codec can't", "null bytes", "encoding problem"];
    match class(exception)? {
        "ModuleNotFoundError" => Some(format!(
            "{} is neither installed where the program is marked nor among its files: do without it, or hand it in too",
            shown(exception.split('\'').nth(1)?)
        )),
        "SyntaxError" | "ValueError" if MISREAD.iter().any(|sign| exception.contains(sign)) => Some(
            "the file is saved in another encoding, such as Windows-1254 or UTF-16: save it as UTF-8".into(),
        ),
        _ => None,
    }
}

/// The exception of the last traceback, and its line in the program's own file.
fn python_exception(log: &str) -> Option<(&str, Option<u32>)> {
    let is_frame = |line: &&str| line.starts_with("  File \"");
    let lines: Vec<&str> = log.lines().collect();
    let (frames, after) = lines.split_at(lines.iter().rposition(is_frame)? + 1);
    let is_own = |frame: &&str| {
        !frame.contains("<frozen") && !frame.to_lowercase().replace('\\', "/").contains("/lib/")
    };
    let number = |frame: &str| frame.rsplit_once("\", line ")?.1.split(',').next()?.parse().ok();
    let line = frames.iter().copied().rev().filter(is_frame).find(is_own).and_then(number);
    Some((after.iter().find(|line| is_headline(line))?, line))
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

/// The end of standard error.
pub(super) fn last_words(stderr: &[u8]) -> Vec<String> {
    let log = decode(stderr);
    let lines: Vec<&str> = log.trim_end().lines().collect();
    lines[lines.len().saturating_sub(LINES_SHOWN)..].iter().map(|line| shown(line)).collect()
}
