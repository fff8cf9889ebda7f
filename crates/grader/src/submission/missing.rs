//! What is said of a submission that has no program.

use std::fs;
use std::path::Path;

use battleship_marking::{Course, Fault, Finding};

/// How many names of a folder without the program are listed.
const FILES_LISTED: usize = 6;

/// Each name that `text` may start with, as more may follow it in a script.
pub(super) fn readings(text: &str) -> impl Iterator<Item = &str> {
    let ends = text.match_indices([' ', '"', '\'', ';']).map(|(end, _)| end).chain([text.len()]);
    ends.map(|end| &text[..end])
}

/// The finding for a `folder` without the file that `text` starts with. A name with a wildcard is
/// for a script to look up.
pub(super) fn missing(folder: &Path, text: &str) -> Option<Finding> {
    let program = readings(text).next().filter(|name| !name.contains(['*', '?', '[', '$']))?;
    let is_there = readings(text)
        .any(|name| folder.join(name).exists() || which::which(folder.join(name)).is_ok());
    (!is_there).then(|| {
        with_contents(
            Finding::new(Fault::NoProgram, format!("the submission has no {program}")),
            folder,
        )
    })
}

pub(super) fn no_python_file(folder: &Path, course: Course, found: usize) -> Finding {
    let (title, message) = match (found, course.program_name()) {
        (0, _) => ("has no Python file", "the submission has no Python file".into()),
        (_, name) => (
            "has several Python files",
            format!(
                "the submission has {found} Python files: call the program, and no other, {name}"
            ),
        ),
    };
    with_contents(Finding::new(Fault::NoProgram, message).titled(title), folder)
}

fn with_contents(finding: Finding, folder: &Path) -> Finding {
    let Ok(entries) = fs::read_dir(folder) else {
        return finding.hint("it is not a folder that can be read");
    };
    let mut names: Vec<String> =
        entries.flatten().map(|entry| entry.file_name().to_string_lossy().into_owned()).collect();
    names.sort();
    if names.len() > FILES_LISTED {
        names.splice(FILES_LISTED.., ["…".into()]);
    }
    let contents = if names.is_empty() { "nothing".into() } else { names.join(", ") };
    finding.hint(format!("it holds {contents}"))
}
