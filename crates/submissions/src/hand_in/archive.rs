//! Unpacking zip files, in memory.

use std::collections::BTreeSet;
use std::io::{self, Cursor, Read, Seek};

use battleship_core::text::excerpt;
use zip::ZipArchive;

use super::{Contents, HandIn};
use crate::file_kind::{CARGO_TARGET, ENVIRONMENT_SIGNS, is_installed_code, is_litter, is_zip};
use crate::{Disk, Error};

/// A platform may zip a student's zip file again.
const LEVELS: usize = 2;
/// The most entries in a zip file, counting those that are skipped, such as a Python environment's.
const MOST_ENTRIES: usize = 100_000;
/// The mode of a file that its owner can run.
const EXECUTABLE: u32 = 0o100;

impl HandIn {
    pub(crate) fn can_unpack(&self) -> bool {
        self.levels_unpacked < LEVELS && self.files.keys().any(is_zip)
    }

    /// The same, with a folder of the same name in the place of each zip file.
    pub(crate) fn unpacked(&self, disk: &dyn Disk) -> Result<HandIn, Error> {
        let mut all = HandIn { levels_unpacked: self.levels_unpacked + 1, ..self.clone() };
        for (name, file) in Vec::from_iter(all.files.extract_if(.., |name, _| is_zip(name))) {
            all.sizes.remove(&self.whole_path(&name));
            let unpacked = match file.contents {
                Contents::Bytes(bytes) => all.unpack(&name, Cursor::new(bytes)),
                Contents::OnDisk(path) => disk.open(&path).and_then(|file| all.unpack(&name, file)),
            };
            unpacked.map_err(|cause| {
                Error::not_marked(format!("{name} cannot be unpacked: {cause}"))
            })?;
        }
        Ok(all)
    }

    fn unpack(&mut self, folder: &str, zip: impl Read + Seek) -> io::Result<()> {
        let mut zip = ZipArchive::new(zip)?;
        let paths = zip_paths(&zip)?;
        let environments = BTreeSet::from_iter(paths.iter().filter_map(|path| {
            let sign = path.iter().position(|name| ENVIRONMENT_SIGNS.contains(&name.as_str()))?;
            Some(&path[..sign])
        }));
        let [target, manifest] = CARGO_TARGET;
        let packages =
            paths.iter().filter_map(|path| path.split_last()).filter(|it| it.0 == manifest);
        let packages =
            BTreeSet::from_iter(packages.map(|(_, folder)| folder).filter(|_| self.is_whole));
        for (index, path) in paths.iter().enumerate().filter(|(_, path)| !path.is_empty()) {
            let is_in_environment = (0..path.len()).any(|at| {
                is_installed_code(path[at].as_ref(), || environments.contains(&path[..at]))
            });
            let is_built =
                (0..path.len()).any(|at| path[at] == target && packages.contains(&path[..at]));
            let entry = zip.by_index_data(index)?;
            let name = format!("{folder}/{}", path.join("/"));
            if is_in_environment
                || is_built
                || entry.is_symlink()
                || path.iter().any(|it| is_litter(it.as_ref()))
            {
                continue;
            }
            let (is_folder, size) = (entry.is_dir(), entry.size());
            let is_executable = entry.unix_mode().is_some_and(|mode| mode & EXECUTABLE != 0);
            match is_folder {
                true => self.add_folder(name),
                false => self.add(name, size, is_executable, || Ok(zip.by_index(index)?)),
            }
            .map_err(io::Error::other)?;
        }
        Ok(())
    }
}

/// The names in the path of each entry. It fails for too many, and for one that leads outside.
pub fn zip_paths(zip: &ZipArchive<impl Read + Seek>) -> io::Result<Vec<Vec<String>>> {
    if zip.len() > MOST_ENTRIES {
        return Err(io::Error::other(format!("it holds over {MOST_ENTRIES} files")));
    }
    zip.file_names().map(|name| parts(&name?)).collect()
}

/// The names in an entry's `path`, which PowerShell writes with backslashes.
fn parts(path: &str) -> io::Result<Vec<String>> {
    const DEEPEST: usize = 64;
    let parts = Vec::from_iter(path.split(['/', '\\']).filter(|it| !matches!(*it, "" | ".")));
    let has_drive = parts.first().is_some_and(|first| first.as_bytes().get(1) == Some(&b':'));
    let name = excerpt(path);
    if path.starts_with(['/', '\\']) || has_drive || parts.contains(&"..") {
        Err(io::Error::other(format!("its file {name} would lie outside it")))
    } else if parts.len() > DEEPEST {
        Err(io::Error::other(format!("its file {name} lies over {DEEPEST} folders deep")))
    } else {
        Ok(parts.into_iter().map(String::from).collect())
    }
}
