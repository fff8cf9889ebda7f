//! Whether a file that stands for a student comes with the folder that it lies in.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;
use std::path::{Path, PathBuf};

use battleship_marking::{Course, is_python, split_path};

use super::{Student, download};
use crate::{Disk, Origin};

fn tally<T: Eq + Hash>(items: impl Iterator<Item = T>) -> HashMap<T, usize> {
    let mut counts = HashMap::new();
    items.for_each(|item| *counts.entry(item).or_default() += 1);
    counts
}

/// Gives a student all of a folder below `common` that is theirs alone, as in `class/*/run.py`. The
/// `known` names count too, so that one who is marked again alone gets the same files.
pub(super) fn widen(
    disk: &dyn Disk,
    students: &mut [Student],
    common: &Path,
    known: &HashSet<String>,
) {
    let paths = students.iter().flat_map(|student| student.origin.paths());
    let within = tally(paths.flat_map(Path::ancestors).map(PathBuf::from));
    let mut names = known.clone();
    names.extend(students.iter().map(|student| student.identity.name.clone()));
    let folders = tally(names.iter().map(|name| split_path(name).0));
    let files = tally(names.iter().map(|name| split_path(name).1));

    for Student { identity, origin, .. } in students {
        let file =
            origin.paths().next().filter(|it| disk.is_file(it) && download(disk, it).is_none());
        let Some((file, parent)) = file.zip(file.and_then(Path::parent)) else { continue };
        let (folder, name) = split_path(&identity.name);
        let given = file.file_name().unwrap_or_default().to_string_lossy();
        let is_usual = parent != common && Course::ALL.iter().any(|it| it.names_program(&given));
        // A Python file with a name of its own may be the only one in a whole section's folder.
        let is_alone =
            !folder.is_empty() && folders[folder] == 1 && (files[name] > 1 || !is_python(name));
        if within[parent] == 1 && (is_usual || is_alone) {
            *origin = Origin::in_own_folder(disk, file);
        }
    }
}
