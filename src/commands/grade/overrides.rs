//! Whose marks the scheme sets by hand.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::PathBuf;

use anyhow::{Result, bail};
use battleship_core::text::excerpt;
use battleship_marking::book::{Identity, usual_spelling};
use battleship_marking::{Override, Scheme};

use crate::output;

/// The override of each of `students`, the rest of whose class lies in `folders`.
pub(super) fn of_each<'a>(
    scheme: &'a Scheme,
    students: &[&Identity],
    folders: &BTreeSet<PathBuf>,
) -> Result<Vec<Option<&'a Override>>> {
    let name_in = |ruling: &Override| usual_spelling(ruling.student.trim());
    let mut bearers = HashMap::<_, _>::from_iter(
        scheme.overrides.iter().map(|it| (name_in(it), BTreeSet::new())),
    );
    for (index, student) in students.iter().enumerate() {
        for name in student.names() {
            bearers.get_mut(name).map(|bearers| bearers.insert(index));
        }
    }
    let mut rulings = vec![None; students.len()];
    for ruling in &scheme.overrides {
        let (name, shown) = (name_in(ruling), excerpt(&ruling.student));
        match Vec::from_iter(bearers[&name].iter().copied())[..] {
            [] => match students.iter().find(|it| is_slip(&name, it.short_name())) {
                Some(meant) if !is_in(folders, &name) => {
                    bail!(
                        "the scheme sets the mark of `{shown}`, who is not in the class: is that {}?",
                        meant.short_name()
                    )
                }
                _ => output::warn(format_args!(
                    "the scheme sets the mark of `{shown}`, who is not among these students"
                )),
            },
            [index] if rulings[index].replace(ruling).is_some() => {
                bail!("the scheme sets the mark of {} twice", students[index].name)
            }
            [_] => {}
            [one, other, ..] => bail!(
                "the scheme sets the mark of `{shown}`, who could be {} or {}: give the whole name",
                students[one].name,
                students[other].name
            ),
        }
    }
    Ok(rulings)
}

/// Whether `typed` is `name` but for its capitals and one slip. Numbers are often that close.
fn is_slip(typed: &str, name: &str) -> bool {
    let digits = |text: &str| String::from_iter(text.matches(char::is_numeric));
    digits(typed) == digits(name)
        && strsim::damerau_levenshtein(&typed.to_lowercase(), &name.to_lowercase()) <= 1
}

/// Whether a submission that is not being marked may be of the student called `name`.
fn is_in(folders: &BTreeSet<PathBuf>, name: &str) -> bool {
    let mut entries = folders.iter().flat_map(fs::read_dir).flatten().flatten();
    entries.any(|entry| {
        let whole = usual_spelling(&entry.file_name().to_string_lossy());
        whole.strip_prefix(name).is_some_and(|rest| rest.is_empty() || rest.starts_with(['_', '.']))
    })
}
