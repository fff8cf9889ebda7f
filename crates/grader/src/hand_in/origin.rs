//! Where on the disk a submission lies.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use battleship_core::text::decode;
use battleship_marking::Source;
use battleship_marking::book::without_copy_number;
use battleship_platform::files::real_path;

use crate::file_kind::{is_code, is_document, is_litter, is_source, is_zip};
use crate::suite;

/// These belong to their folder's code, though it never names them.
const UNNAMED: [&str; 3] = ["__init__.py", "index.js", "package.json"];

#[derive(Clone, Debug, Default)]
pub struct Origin {
    /// Each file with its path in the submission, or a folder with an empty one.
    pub(crate) parts: Vec<(PathBuf, String)>,
    /// The path of the program there, if that was named.
    pub(crate) program: Option<String>,
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

impl Origin {
    /// A folder, or one file alone.
    pub fn at(path: &Path) -> Origin {
        match path.is_dir() {
            true => Origin { parts: vec![(path.into(), String::new())], program: None },
            false => Origin::of_parts(vec![(path.into(), name_of(path))]),
        }
    }

    /// The `file` that is the program, with all of its folder.
    pub(crate) fn in_own_folder(file: &Path) -> Origin {
        let folder = Origin::at(file.parent().unwrap_or(file));
        Origin { program: Origin::at(file).program, ..folder }
    }

    /// Files from anywhere. A platform may have numbered a name that was handed in before.
    pub(crate) fn of_download(mut parts: Vec<(PathBuf, String)>) -> Origin {
        let plain = Vec::from_iter(parts.iter().map(|(_, name)| without_copy_number(name)));
        for ((_, name), first) in parts.iter_mut().zip(&plain) {
            if plain.iter().filter(|other| *other == first).count() == 1 {
                name.clone_from(first);
            }
        }
        Origin::of_parts(parts)
    }

    fn of_parts(parts: Vec<(PathBuf, String)>) -> Origin {
        let names = parts.iter().map(|(_, name)| name).filter(|name| !is_document(name));
        let program = match Vec::from_iter(names)[..] {
            [only] if !only.is_empty() && !is_zip(only) => Some(only.clone()),
            _ => None,
        };
        Origin { parts, program }
    }

    /// A program in a folder that may hold anything. It takes with it only the code that it
    /// mentions by name, such as its modules, and what that mentions in turn.
    pub fn with_modules(program: &Path, secrets: &[PathBuf]) -> Origin {
        let mut origin = Origin::at(program);
        let Some(name) = origin.program.clone() else { return origin };
        let folder = Path::new(".").join(program.parent().unwrap_or(program));
        let (mut words, mut unnamed) = (words_in(program), entries(&folder, "", secrets));
        unnamed.retain(|(_, other)| *other != name);
        loop {
            let is_named = |(path, _): &(PathBuf, String)| {
                let stem = path.file_stem().unwrap_or_default().to_string_lossy();
                words.contains(&*stem) || UNNAMED.contains(&&*name_of(path))
            };
            let named = Vec::from_iter(unnamed.extract_if(.., |entry| is_named(entry)));
            if named.is_empty() {
                return origin;
            }
            for (path, name) in named {
                if path.is_dir() {
                    unnamed.extend(entries(&path, &format!("{name}/"), secrets));
                } else {
                    words.extend(words_in(&path));
                    origin.parts.push((path, name));
                }
            }
        }
    }

    /// The files and folders that are read.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.parts.iter().map(|(path, _)| path.as_path())
    }
}

/// The code and the folders in `folder`, each with its name after `prefix`. No link is among them.
fn entries(folder: &Path, prefix: &str, secrets: &[PathBuf]) -> Vec<(PathBuf, String)> {
    let is_secret = |path: &Path| real_path(path).is_ok_and(|it| secrets.contains(&it));
    let entries = fs::read_dir(folder).into_iter().flatten().flatten().filter_map(|entry| {
        let (path, kind) = (entry.path(), entry.file_type().ok()?);
        let is_wanted = match kind.is_dir() {
            true => !is_secret(&path),
            false => kind.is_file() && (is_code(&path) || UNNAMED.contains(&&*name_of(&path))),
        };
        let name = format!("{prefix}{}", name_of(&path));
        (is_wanted && !is_litter(&entry.file_name())).then_some((path, name))
    });
    entries.collect()
}

/// With and without their hyphens, as a file's name may have one.
fn words_in(file: &Path) -> HashSet<String> {
    let source = is_source(file).then(|| suite::read(file, Source::MAX_FILE_SIZE).ok()?).flatten();
    let source = source.unwrap_or_default();
    let text = decode(&source);
    let words = text.split(|it: char| !it.is_alphanumeric() && !"_-".contains(it));
    words.flat_map(|word| word.split('-').chain([word])).map(String::from).collect()
}
