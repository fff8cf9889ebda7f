//! Who is in the class: one student for each path that a pattern matches.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use battleship_core::text::printable;
use glob::{MatchOptions, Pattern};

use crate::Error;

/// File systems allow 255 bytes, and a character takes up to four.
const LONGEST_FILE_STEM: usize = 56;

pub struct Student {
    /// The part of the path that tells students apart. Printable.
    pub name: String,
    /// A harmless name for a file about this student, which no other student has.
    pub file_stem: String,
    pub(super) path: PathBuf,
}

/// The students in order of their paths. A pattern that names something is taken as that.
pub fn roll(patterns: &[PathBuf]) -> Result<Vec<Student>, Error> {
    let (mut paths, mut bases) = (Vec::new(), Vec::new());
    for pattern in patterns {
        let (base, matches) = match pattern.parent() {
            Some(parent) if pattern.exists() => (parent.into(), vec![pattern.clone()]),
            _ => expand(pattern)?,
        };
        if matches.is_empty() {
            return Err(Error::NoMatch(pattern.display().to_string()));
        }
        bases.push(base);
        paths.extend(matches);
    }
    paths.sort();
    paths.dedup();
    let is_common = |base: &&Path| bases.iter().all(|other| other.starts_with(base));
    let common = bases.first().and_then(|base| base.ancestors().find(is_common));
    let mut taken = HashSet::new();
    let student = |path: PathBuf| {
        let name =
            path.strip_prefix(common.unwrap_or("".as_ref())).unwrap_or(&path).to_string_lossy();
        Student {
            name: printable(&name),
            file_stem: file_stem(&name, &mut taken),
            path: path.clone(),
        }
    };
    Ok(paths.into_iter().map(student).collect())
}

/// The folder before the first wildcard, and the matches. `glob::glob` would pass over a name that
/// is not UTF-8, and so lose a student.
fn expand(pattern: &Path) -> Result<(PathBuf, Vec<PathBuf>), Error> {
    let options = MatchOptions { require_literal_leading_dot: true, ..MatchOptions::new() };
    let (mut base, mut paths) = (None, vec![PathBuf::new()]);
    for part in pattern {
        let text = part.to_string_lossy();
        if !text.contains(['*', '?', '[']) {
            paths.iter_mut().for_each(|path| path.push(part));
            continue;
        }
        let wildcard = Pattern::new(&text)
            .map_err(|cause| Error::Pattern(pattern.display().to_string(), cause.msg))?;
        base = base.or(paths.first().cloned());
        for folder in std::mem::take(&mut paths) {
            let here = Path::new(".").join(&folder);
            if !here.is_dir() {
                continue;
            }
            for entry in fs::read_dir(&here).map_err(Error::reading(&folder))? {
                let name = entry.map_err(Error::reading(&folder))?.file_name();
                if wildcard.matches_with(&name.to_string_lossy(), options) {
                    paths.push(folder.join(name));
                }
            }
        }
    }
    let folders_only = pattern.to_string_lossy().ends_with('/');
    paths.retain(|path| if folders_only { path.is_dir() } else { path.symlink_metadata().is_ok() });
    Ok((base.unwrap_or_default(), paths))
}

fn file_stem(name: &str, taken: &mut HashSet<String>) -> String {
    let harmless = |(index, character): (usize, char)| {
        let is_kept = character.is_alphanumeric() || (index > 0 && "-.".contains(character));
        if is_kept { character } else { '_' }
    };
    let stem: String = name.chars().take(LONGEST_FILE_STEM).enumerate().map(harmless).collect();
    let mut tries =
        std::iter::once(stem.clone()).chain((2..).map(|count| format!("{stem}-{count}")));
    // Some file systems ignore case.
    tries.find(|stem| taken.insert(stem.to_lowercase())).expect("the tries never end")
}
