//! Which files make a case.

use std::path::{Path, PathBuf};

use battleship_core::text::printable;
use battleship_marking::case::{is_referee_input, referee_arguments};
use battleship_marking::{Course, Version};

use crate::file_kind::is_litter;
use crate::{Disk, Error};

/// How many levels of folders may lie between the one that is named and a case.
const DEPTH: usize = 3;

/// A case that has not yet been read.
pub(crate) struct Found {
    pub(crate) name: String,
    pub(crate) source: Source,
}

/// All that lies at a path.
#[derive(Default)]
pub(crate) struct Findings {
    pub(crate) cases: Vec<Found>,
    /// The rules files in the cases' folders, and in those above them.
    pub(crate) rules: Vec<PathBuf>,
}

pub(crate) enum Source {
    /// A folder, and the names of the four arguments.
    Referee(PathBuf, [String; 4]),
    /// The input, and where the expected output is if there is one.
    Ultimate(PathBuf, PathBuf),
}

impl Found {
    pub(crate) fn course(&self) -> Course {
        match self.source {
            Source::Referee(..) => Course::Referee,
            Source::Ultimate(..) => Course::Ultimate,
        }
    }
}

pub fn has_cases(disk: &dyn Disk, path: &Path) -> bool {
    cases(disk, path).is_ok_and(|found| !found.cases.is_empty())
}

pub(crate) fn cases(disk: &dyn Disk, path: &Path) -> Result<Findings, Error> {
    let mut found = Findings::default();
    if disk.is_file(path) {
        let is_input = !is_referee_input(&file_name(path));
        found.cases.extend(ultimate(path, "").filter(|_| is_input));
        found
            .rules
            .extend(Some(path.with_file_name(Version::FILE_NAME)).filter(|it| disk.is_file(it)));
    } else {
        search(disk, path, "", DEPTH, &mut found)?;
    }
    // Only a case that is `path` itself has no name yet.
    for case in found.cases.iter_mut().filter(|case| case.name.is_empty()) {
        let whole = disk.real_path(path).map_err(Error::reading(path))?;
        case.name =
            printable(&file_name(whole.ancestors().find(|it| disk.is_folder(it)).unwrap_or(path)));
    }
    Ok(found)
}

fn search(
    disk: &dyn Disk,
    folder: &Path,
    name: &str,
    depth: usize,
    found: &mut Findings,
) -> Result<(), Error> {
    let mut paths = disk.paths_in(folder).map_err(Error::reading(folder))?;
    paths.retain(|path| !path.file_name().is_some_and(is_litter));
    paths.sort();
    let (folders, files): (Vec<PathBuf>, Vec<PathBuf>) =
        paths.into_iter().partition(|path| disk.is_folder(path));

    let names: Vec<String> = files.iter().map(|file| file_name(file)).collect();
    found.rules.extend(files.iter().filter(|file| file.ends_with(Version::FILE_NAME)).cloned());
    if names.iter().any(|name| is_referee_input(name)) {
        let arguments = referee_arguments(&Vec::from_iter(names.iter().map(String::as_str)));
        let arguments =
            arguments.map_err(|[first, second]| Error::Ambiguous(folder.into(), first, second))?;
        let source = Source::Referee(folder.into(), arguments);
        found.cases.push(Found { name: name.into(), source });
        return Ok(());
    }
    found.cases.extend(files.iter().filter_map(|file| ultimate(file, name)));
    for inner in folders.iter().filter(|_| depth > 0) {
        search(disk, inner, &join(name, &file_name(inner)), depth - 1, found)?;
    }
    Ok(())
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

/// Where the expected output is of the case whose input is `file`.
pub fn expected_output(file: &Path) -> Option<PathBuf> {
    match ultimate(file, "")?.source {
        Source::Ultimate(_, output) => Some(output),
        Source::Referee(..) => None,
    }
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn join(folder_name: &str, name: &str) -> String {
    printable(&if folder_name.is_empty() { name.into() } else { format!("{folder_name}/{name}") })
}
