//! A stranger's files in a fresh temporary folder.

use std::io::{self, ErrorKind, Write};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::{env, fs};

use battleship_platform::files::{create_executable, is_device_name, real_path};
use battleship_submissions::Files;
use tempfile::TempDir;

use crate::Error;

/// It is removed when it is dropped, unless it is to be kept.
pub struct TempCopy {
    scratch: TempDir,
    /// Its real path. A program that compares its own path with that must find them equal.
    pub root: PathBuf,
}

/// The place of a submission's `path` in its copy at `root`.
pub(crate) fn within(root: &Path, path: &str) -> PathBuf {
    path.split('/')
        .filter(|name| !name.is_empty())
        .fold(root.into(), |path: PathBuf, name| path.join(name))
}

impl TempCopy {
    pub fn of(files: &Files) -> Result<TempCopy, Error> {
        let copy = TempCopy::empty("battleship-entry-", false)?;
        copy.fill(files.folders(), files.files())?;
        Ok(copy)
    }

    pub(crate) fn empty(prefix: &str, keep: bool) -> Result<TempCopy, Error> {
        let scratch = tempfile::Builder::new().prefix(prefix).disable_cleanup(keep).tempdir();
        let scratch = scratch.map_err(Error::writing(&env::temp_dir()))?;
        let root = real_path(scratch.path()).map_err(Error::reading(scratch.path()))?;
        Ok(TempCopy { scratch, root })
    }

    /// Each of `files` has its path, its bytes, and whether it is executable.
    pub(crate) fn fill<'a>(
        &self,
        folders: impl Iterator<Item = &'a str>,
        files: impl Iterator<Item = (&'a str, &'a [u8], bool)>,
    ) -> Result<(), Error> {
        let files = files.map(|(path, bytes, is_executable)| (path, Some((bytes, is_executable))));
        for (path, file) in folders.map(|path| (path, None)).chain(files) {
            let place = within(&self.root, path);
            // Windows has other meanings for some names.
            if cfg!(windows)
                && (path.contains([':', '*', '?', '"', '<', '>', '|']) || is_device_name(&place))
            {
                continue;
            }
            let copied = match file {
                Some((bytes, is_executable)) => create(&place, bytes, is_executable),
                None => fs::create_dir_all(&place),
            };
            copied.map_err(|cause| match cause.kind() {
                ErrorKind::StorageFull | ErrorKind::QuotaExceeded => Error::Write(place, cause),
                _ => Error::not_marked(format!("{path} cannot be copied: {cause}")),
            })?;
        }
        Ok(())
    }

    /// Removes it even if it was to be kept.
    pub(crate) fn remove(self) {
        drop(self.scratch.close());
    }

    /// `log` without the copy's path, which is new in each run.
    pub fn without_root(&self, log: &str) -> String {
        log.replace(&format!("{}{MAIN_SEPARATOR}", self.root.display()), "")
    }
}

/// Makes a new file, and any folders above it.
pub(crate) fn create(path: &Path, bytes: &[u8], is_executable: bool) -> io::Result<()> {
    let open = || if is_executable { create_executable(path) } else { fs::File::create_new(path) };
    let in_new_folder = |_| fs::create_dir_all(path.parent().unwrap_or(path)).and_then(|()| open());
    open().or_else(in_new_folder)?.write_all(bytes)
}
