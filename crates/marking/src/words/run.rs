//! The words for how a run ended, and for its output file.

use battleship_classroom::referee::OUTPUT_NAME;

use super::{Quoted, Said, say};
use crate::fault::{Fault, Found};
use crate::outcome::Exception;
use crate::read::spot::quote;
use crate::{Case, Mishap};

const ENDLESS: &str = "look for a loop that never ends";

pub(super) fn say_of(case: &Case, found: &Found, Quoted { wanted, .. }: &Quoted) -> Option<Said> {
    let kind = found.fault.kind();
    let last_words = found.evidence.lines.as_ref().and_then(|lines| lines.printed.as_deref());
    Some(match &found.fault {
        Fault::Crash(exception) => crash(exception),
        Fault::Mishap(mishap) => {
            let (what, hint) = of_mishap(mishap);
            Said { hint, ..say(kind, format!("the program {what}")) }
        }
        Fault::NoOutput => say(kind, "nothing is printed"),
        Fault::Stops => match last_words.map(quote) {
            Some(words) => say(kind, format!("the output ends with {words}, short of {wanted}")),
            None => say(kind, format!("the output stops short of {wanted}")),
        },
        Fault::FileNotWritten { is_empty, other } => {
            let message = match other {
                _ if *is_empty => format!("{OUTPUT_NAME} is empty"),
                Some(other) => format!("{OUTPUT_NAME} is not written, but {other} is"),
                None => format!("{OUTPUT_NAME} is not written"),
            };
            let is_error = case.category.is_of_errors();
            say(if is_error { format!("does not write an error to {OUTPUT_NAME}") } else { kind.to_string() }, message).hint(
                "write all that is printed, errors too, to a file of exactly that name in the current folder, and close it",
            )
        }
        Fault::FileNotReplaced { is_appended } => {
            let how = if *is_appended { "appended to" } else { "written over" };
            say(kind, format!("the old {OUTPUT_NAME} is {how}, not replaced"))
                .hint("open it once for writing (mode \"w\"), which empties it")
        }
        _ => return None,
    })
}

fn of_mishap(mishap: &Mishap) -> (String, Option<String>) {
    let out_of_time = |seconds: &f64, ignored_input: &bool| {
        let unread = if *ignored_input { ", and never read its input" } else { "" };
        format!("ran out of time ({seconds} s){unread}")
    };
    match mishap {
        Mishap::TimedOut { seconds, ignored_input } => {
            (out_of_time(seconds, ignored_input), Some(ENDLESS.into()))
        }
        Mishap::Waited { seconds, clock, ignored_input } => (
            out_of_time(seconds, ignored_input),
            Some(format!(
                "it was stopped after {clock} s on the clock, with processor time to spare: look for sleep(), or for something else that it waits on"
            )),
        ),
        Mishap::Flooded { output, limit } => {
            (format!("flooded {output} (over {} MiB)", limit >> 20), Some(ENDLESS.into()))
        }
        Mishap::FilledDisk => ("filled the disk".into(), None),
        Mishap::OutOfMemory { limit } => {
            (format!("used too much memory (over {} MiB)", limit >> 20), None)
        }
        Mishap::TooManyProcesses { limit } => {
            (format!("started too many processes (over {limit})"), None)
        }
        Mishap::LeftChildren => ("left processes running".into(), None),
        Mishap::IgnoredInput => (
            "never read its input".into(),
            Some("the players' lines come on standard input".into()),
        ),
        Mishap::Died { how } => (format!("crashed: it {how}"), None),
    }
}

fn crash(exception @ Exception { headline, class, place, is_hidden }: &Exception) -> Said {
    // With neither, it may well have chosen to exit.
    if class.is_none() && place.is_none() {
        return say("exits with an error", format!("the program exited with an error: {headline}"));
    }
    let title = class.as_ref().map_or("crashes".into(), |class| format!("crashes with {class}"));
    let line = place.as_ref().map(|(_, line)| format!(" (line {line})")).unwrap_or_default();
    let hid = if *is_hidden { ", and an `except` hid it" } else { "" };
    let to_see = "to see the crash yourself, write `raise` at the end of that `except` block";
    let hint = hint_at_set_up(exception).or(is_hidden.then(|| to_see.into()));
    Said { hint, ..say(title, format!("the program crashed{hid}: {headline}{line}")) }
}

/// The cause of an exception with which a program fails here, though it may run for its author.
fn hint_at_set_up(Exception { headline, class, .. }: &Exception) -> Option<String> {
    const MISREAD: [&str; 4] =
        ["Non-UTF-8 code", "'utf-8' codec can't", "null bytes", "encoding problem"];
    match class.as_deref()? {
        "ModuleNotFoundError" => Some(format!(
            "{} is neither installed where the program is marked nor among its files: do without it, or hand it in too",
            headline.split('\'').nth(1)?
        )),
        "SyntaxError" | "ValueError" if MISREAD.iter().any(|sign| headline.contains(sign)) => Some(
            "the file is saved in another encoding, such as Windows-1254 or UTF-16: save it as UTF-8".into(),
        ),
        _ => None,
    }
}
