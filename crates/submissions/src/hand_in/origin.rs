//! Where on the disk a submission lies.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use battleship_core::text::decode;
use battleship_marking::book::without_copy_number;
use battleship_marking::hand_in::Extent;
use battleship_marking::{PythonProgram, Source, is_python};

use crate::file_kind::{is_code, is_document, is_json, is_litter, is_source, is_zip};
use crate::{Disk, Entry, Error};

/// These belong to their folder's code, though it never names them.
const UNNAMED: [&str; 4] = ["__init__.py", "index.js", "node_modules", "package.json"];

#[derive(Clone, Debug, Default)]
pub struct Origin {
    /// Each file with its path in the submission, or a folder with an empty one.
    pub(crate) parts: Vec<(PathBuf, String)>,
    /// The path of the program there, if that was named.
    pub(crate) program: Option<String>,
    /// How much of the hand-in the parts are.
    pub(crate) extent: Extent,
}

pub(super) fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

impl Origin {
    /// A folder, or one file alone.
    pub fn at(disk: &dyn Disk, path: &Path) -> Origin {
        let name = if disk.is_folder(path) { String::new() } else { name_of(path) };
        let extent =
            if disk.is_folder(path) || is_zip(path) { Extent::Whole } else { Extent::Renamed };
        Origin::of_parts(vec![(path.into(), name)], extent)
    }

    /// The `file` that is the program, with all of its folder.
    pub(crate) fn in_own_folder(disk: &dyn Disk, file: &Path) -> Origin {
        let folder = Origin::at(disk, file.parent().unwrap_or(file));
        Origin { program: Origin::at(disk, file).program, ..folder }
    }

    /// Files from anywhere. A platform may have numbered a name that was handed in before.
    pub(crate) fn of_download(mut parts: Vec<(PathBuf, String)>, extent: Extent) -> Origin {
        let plain = Vec::from_iter(parts.iter().map(|(_, name)| without_copy_number(name)));
        for ((_, name), first) in parts.iter_mut().zip(&plain) {
            if plain.iter().filter(|other| *other == first).count() == 1 {
                name.clone_from(first);
            }
        }
        Origin::of_parts(parts, extent)
    }

    fn of_parts(parts: Vec<(PathBuf, String)>, extent: Extent) -> Origin {
        let names = parts.iter().map(|(_, name)| name).filter(|name| !is_document(name));
        let program = match Vec::from_iter(names)[..] {
            [only] if !only.is_empty() && !is_zip(only) => Some(only.clone()),
            _ => None,
        };
        Origin { parts, program, extent }
    }

    /// A program in a folder that may hold anything. It takes with it only the code that it
    /// imports or mentions by name, and what that mentions in turn.
    pub fn with_modules(disk: &dyn Disk, program: &Path, secrets: &[PathBuf]) -> Origin {
        let mut origin = Origin::at(disk, program);
        let Some(name) = origin.program.clone() else { return origin };
        origin.extent = Extent::Beside;
        let folder = Path::new(".").join(program.parent().unwrap_or(program));
        // Node.js loads JSON as a module, and a script may start a compiled program.
        let is_wanted = |path: &Path| {
            let is_binary = || {
                path.extension().is_none()
                    && matches!(disk.entry(path), Ok(Entry::File { is_executable: true, .. }))
            };
            is_code(path) || !is_python(&name) && (is_json(path) || is_binary())
        };
        let entries =
            |folder: &Path, prefix: &str| entries(disk, folder, prefix, is_wanted, secrets);
        let (mut words, mut unnamed) = (words_in(disk, program), entries(&folder, ""));
        unnamed.retain(|(_, other)| *other != name);
        loop {
            let is_named = |(path, _): &(PathBuf, String)| {
                let stem = path.file_stem().unwrap_or_default().to_string_lossy();
                words.contains(stem.trim_start_matches('@')) || UNNAMED.contains(&&*name_of(path))
            };
            let named = Vec::from_iter(unnamed.extract_if(.., |entry| is_named(entry)));
            if named.is_empty() {
                return origin;
            }
            for (path, name) in named {
                if disk.is_folder(&path) {
                    unnamed.extend(entries(&path, &format!("{name}/")));
                } else {
                    words.extend(words_in(disk, &path));
                    origin.parts.push((path, name));
                }
            }
        }
    }

    /// The folder that it is, if it is one.
    pub(crate) fn folder(&self) -> Option<&Path> {
        self.parts.iter().find(|(_, name)| name.is_empty()).map(|(path, _)| path.as_path())
    }

    /// The name and the size of each file beside a program that was named alone.
    pub(super) fn files_beside(&self, disk: &dyn Disk) -> impl Iterator<Item = (String, u64)> {
        let program = self.paths().next().filter(|_| self.extent == Extent::Beside);
        let paths = program.and_then(|it| disk.paths_in(it.parent()?).ok()).unwrap_or_default();
        paths.into_iter().filter_map(|path| match disk.entry(&path) {
            Ok(Entry::File { size, .. }) => Some((name_of(&path), size)),
            _ => None,
        })
    }

    /// A module of a `program` that was handed in alone, if that lies beside it.
    pub(crate) fn left_behind(&self, disk: &dyn Disk, program: &PythonProgram) -> Option<String> {
        let [(file, _)] = &self.parts[..] else { return None };
        let is_beside = |name: &String| {
            let other = file.with_file_name(name);
            other != *file
                && if is_python(name) { disk.is_file(&other) } else { disk.is_folder(&other) }
        };
        let mut names =
            program.source.imports().flat_map(|name| [format!("{name}.py"), name.into()]);
        names.find(is_beside).filter(|_| disk.is_file(file))
    }

    /// Fails if two files have one name, as when several students' names only look like Canvas's.
    pub(super) fn check_names(&self) -> Result<(), Error> {
        let mut paths = HashMap::new();
        for (path, name) in self.parts.iter().filter(|(_, name)| is_code(name) || is_zip(name)) {
            if let Some(other) = paths.insert(name, path) {
                return Err(Error::not_marked(format!(
                    "{} and {} are named as one student's, and both as {name}: put each student's work in a folder",
                    name_of(other),
                    name_of(path)
                )));
            }
        }
        Ok(())
    }

    /// The files and folders that are read.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.parts.iter().map(|(path, _)| path.as_path())
    }
}

/// The folders and the wanted files in `folder`, each with its name after `prefix`. No link is among them.
fn entries(
    disk: &dyn Disk,
    folder: &Path,
    prefix: &str,
    is_wanted: impl Fn(&Path) -> bool,
    secrets: &[PathBuf],
) -> Vec<(PathBuf, String)> {
    let is_listed = |path: &PathBuf| {
        (disk.is_folder(path) || disk.is_file(path) && is_wanted(path))
            && !disk.is_link(path)
            && !path.file_name().is_some_and(is_litter)
            && !disk.real_path(path).is_ok_and(|it| secrets.contains(&it))
    };
    let named = |path: PathBuf| (path.clone(), format!("{prefix}{}", name_of(&path)));
    disk.paths_in(folder).into_iter().flatten().filter(is_listed).map(named).collect()
}

/// The words by which `file` may mean another, with and without their hyphens.
fn words_in(disk: &dyn Disk, file: &Path) -> HashSet<String> {
    let is_text = is_source(file) || is_json(file);
    let source = is_text.then(|| disk.read(file, Source::MAX_FILE_SIZE).ok()?).flatten();
    let source = source.unwrap_or_default();
    let text = decode(&source);
    let phrases = text.split(|it: char| !it.is_alphanumeric() && !"_-.".contains(it));
    if is_python(&name_of(file)) {
        let files = phrases.filter(|it| is_code(it)).filter_map(|it| Some(it.rsplit_once('.')?.0));
        return files.chain(Source::new(&source).imports()).map(String::from).collect();
    }
    let words = phrases.flat_map(|phrase| phrase.split('.'));
    words.flat_map(|word| word.split('-').chain([word])).map(String::from).collect()
}
