//! Which files make a case.

use std::fs;
use std::path::{Path, PathBuf};

use battleship_classroom::referee::{Role, found_ships_name};
use battleship_core::Side;
use battleship_core::text::printable;

use super::{ARGUMENTS, usual_name};
use crate::{Course, Error};

/// How many levels of folders may lie between the one that is named and a case.
const DEPTH: usize = 3;

/// A case that has not yet been read.
pub(super) struct Found {
    pub(super) name: String,
    pub(super) source: Source,
}

pub(super) enum Source {
    /// A folder, and the names of the four arguments.
    Referee(PathBuf, Vec<String>),
    /// The input, and where the expected output is if there is one.
    Ultimate(PathBuf, PathBuf),
}

impl Found {
    pub(super) fn course(&self) -> Course {
        match self.source {
            Source::Referee(..) => Course::Referee,
            Source::Ultimate(..) => Course::Ultimate,
        }
    }

    /// The folders above a case need not be typed, and a shell may add a `/`.
    pub(super) fn is(&self, name: &str) -> bool {
        !name.is_empty() && Path::new(&self.name).ends_with(name)
    }
}

pub(super) fn cases(path: &Path) -> Result<Vec<Found>, Error> {
    let mut found = Vec::new();
    if path.is_file() {
        let is_input = !ARGUMENTS.iter().any(|&role| plays(role, &file_name(path)));
        found.extend(ultimate(path, "").filter(|_| is_input));
    } else {
        search(path, "", DEPTH, &mut found)?;
    }
    // Only a case that is `path` itself has no name yet.
    for case in found.iter_mut().filter(|case| case.name.is_empty()) {
        let whole = path.canonicalize().map_err(Error::reading(path))?;
        case.name = printable(&file_name(whole.ancestors().find(|a| a.is_dir()).unwrap_or(path)));
    }
    Ok(found)
}

fn search(folder: &Path, name: &str, depth: usize, found: &mut Vec<Found>) -> Result<(), Error> {
    let entries = fs::read_dir(folder).and_then(|entries| {
        entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<PathBuf>, _>>()
    });
    let mut paths = entries.map_err(Error::reading(folder))?;
    // Archives made on a Mac have a hidden twin of each file.
    paths.retain(|path| !file_name(path).starts_with('.'));
    paths.sort();
    let (folders, files): (Vec<PathBuf>, Vec<PathBuf>) =
        paths.into_iter().partition(|p| p.is_dir());

    let names: Vec<String> = files.iter().map(|file| file_name(file)).collect();
    let is_referees = |name: &String| {
        ARGUMENTS.iter().any(|&role| plays(role, name))
            || Side::BOTH.iter().any(|&side| *name == found_ships_name(side))
    };
    if names.iter().any(is_referees) {
        let arguments = ARGUMENTS.iter().map(|&role| argument(role, folder, &names));
        let source = Source::Referee(folder.into(), arguments.collect::<Result<_, _>>()?);
        found.push(Found { name: name.into(), source });
        return Ok(());
    }
    found.extend(files.iter().filter_map(|file| ultimate(file, name)));
    for inner in folders.iter().filter(|_| depth > 0) {
        search(inner, &join(name, &file_name(inner)), depth - 1, found)?;
    }
    Ok(())
}

/// Whether `name` starts and ends as the usual name for `role` does.
fn plays(role: Role, name: &str) -> bool {
    let usual = usual_name(role);
    let (start, end) = usual.split_at(usual.find('.').unwrap_or_default());
    name.starts_with(start) && name.ends_with(end)
}

fn argument(role: Role, folder: &Path, names: &[String]) -> Result<String, Error> {
    let usual = usual_name(role);
    match Vec::from_iter(names.iter().filter(|name| plays(role, name)))[..] {
        [only] => Ok(only.clone()),
        [first, second, ..] if !names.contains(&usual) => {
            Err(Error::Ambiguous(folder.into(), first.clone(), second.clone()))
        }
        _ => Ok(usual),
    }
}

/// The case whose input is `file`, if that is `NAME.in` or `inputNAME.txt`.
fn ultimate(file: &Path, folder_name: &str) -> Option<Found> {
    let name = file_name(file);
    let (stem, output) = match name.rsplit_once('.')? {
        (stem, "in") => (stem, format!("{stem}.out")),
        (stem, "txt") => (stem, format!("output{}.txt", stem.strip_prefix("input")?)),
        _ => return None,
    };
    let name = if name == "input.txt" { folder_name.into() } else { join(folder_name, stem) };
    Some(Found { name, source: Source::Ultimate(file.into(), file.with_file_name(output)) })
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn join(folder_name: &str, name: &str) -> String {
    printable(&if folder_name.is_empty() { name.into() } else { format!("{folder_name}/{name}") })
}
