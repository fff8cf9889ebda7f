//! A book on disk, which is whole at every moment however this process ends.

use std::ffi::OsString;
use std::fmt;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use battleship_marking::book::{MAX_FILE_SIZE, Written};
use battleship_platform::files::{is_device_name, real_path, replace};

use crate::files;

/// A record has each cell's title with it.
const MAX_RECORD_SIZE: usize = 8 * MAX_FILE_SIZE;

pub(super) struct BookFile {
    /// As it was typed.
    name: PathBuf,
    /// Past any link, so that the link stays one.
    path: PathBuf,
}

impl fmt::Display for BookFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name.display().fmt(f)
    }
}

/// The record and the copies that lie beside the book at `path`.
pub(in super::super) fn files_beside(path: &Path) -> Vec<PathBuf> {
    let Some(file) = BookFile::at(path) else { return Vec::new() };
    file.copies()
        .take_while(|copy| copy.exists())
        .chain([file.beside("", Written::SUFFIX)])
        .collect()
}

impl BookFile {
    /// `None` for a device or a pipe, which keeps nothing.
    pub(super) fn at(name: &Path) -> Option<BookFile> {
        let path =
            if name.is_symlink() { real_path(name).unwrap_or(name.into()) } else { name.into() };
        let is_stream =
            is_device_name(name) || name.starts_with("/dev") && !name.starts_with("/dev/shm");
        (!is_stream && (path.is_file() || !path.exists()))
            .then(|| BookFile { name: name.into(), path })
    }

    fn beside(&self, prefix: &str, suffix: &str) -> PathBuf {
        let name = self.path.file_name().unwrap_or_default();
        self.path.with_file_name(OsString::from_iter([prefix.as_ref(), name, suffix.as_ref()]))
    }

    fn copies(&self) -> impl Iterator<Item = PathBuf> {
        let extension = self.path.extension().unwrap_or("csv".as_ref()).display();
        (1..).map(move |number| self.path.with_extension(format!("before-{number}.{extension}")))
    }

    /// The book, which is empty if there is none yet, and the record of what we wrote in it.
    /// It waits for a run that is writing them.
    pub(super) fn read(&self) -> Result<(Vec<u8>, Written)> {
        // With no lock file, no run has begun to write.
        let lock = File::open(self.beside(".", ".lock"));
        let _lock = lock.and_then(|file| file.lock_shared().map(|()| file));
        self.read_locked()
    }

    /// The same, for one who holds the lock.
    pub(super) fn read_locked(&self) -> Result<(Vec<u8>, Written)> {
        let bytes =
            if self.path.exists() { files::read(&self.name, MAX_FILE_SIZE)? } else { Vec::new() };
        let record = self.beside("", Written::SUFFIX);
        if bytes.is_empty() || !record.exists() {
            return Ok((bytes, Written::default()));
        }
        let written = Written::read(&files::read(&record, MAX_RECORD_SIZE)?);
        Ok((bytes, written.with_context(|| record.display().to_string())?))
    }

    /// Waits until no other run is writing the book, and keeps others out while the result lives.
    /// The book itself cannot hold the lock, as it is replaced.
    pub(super) fn lock(&self) -> Result<File> {
        let path = self.beside(".", ".lock");
        // Whoever made it may have left it closed to other writers, and reading is enough to lock it.
        let file = File::options()
            .append(true)
            .read(true)
            .create(true)
            .open(&path)
            .or_else(|error| File::open(&path).map_err(|_| error));
        file.and_then(|file| file.lock().map(|()| file))
            .with_context(|| format!("cannot lock {}", path.display()))
    }

    /// Fails if the book could not be written, and leaves it as it is.
    pub(super) fn try_writing(&self) -> Result<()> {
        let try_writing = || -> Result<()> {
            let _lock = self.lock()?;
            if self.path.exists() {
                File::options().append(true).open(&self.path)?;
            }
            Ok(())
        };
        try_writing().with_context(|| format!("cannot write {self}"))
    }

    /// Keeps `bytes` under a new name.
    pub(super) fn keep_copy(&self, bytes: &[u8]) -> Result<PathBuf> {
        let copy = self.copies().find(|copy| copy.symlink_metadata().is_err()).unwrap_or_default();
        self.put(&copy, bytes).map(|()| copy)
    }

    /// The record goes first, and knows both the old cells and the new until the book is in place.
    pub(super) fn replace(&self, book: &str, mut written: Written) -> Result<()> {
        let record = self.beside("", Written::SUFFIX);
        self.put(&record, written.to_json().as_bytes())?;
        self.put(&self.path, book.as_bytes())?;
        written.settle();
        self.put(&record, written.to_json().as_bytes())
    }

    /// Writes a file in one step, as private as the book is. The lock must be held.
    fn put(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        let draft = self.beside(".", ".draft");
        let put = || -> io::Result<()> {
            // One is left by a run that was killed.
            let _ = fs::remove_file(&draft);
            let file = File::create_new(&draft)?;
            let mut draft = tempfile::NamedTempFile::from_parts(
                file,
                tempfile::TempPath::try_from_path(&draft)?,
            );
            if let Ok(book) = self.path.metadata() {
                // Some disks have no permissions to set.
                let _ = draft.as_file().set_permissions(book.permissions());
            }
            draft.write_all(bytes)?;
            draft.as_file().sync_all()?;
            replace(draft, path)
        };
        put().with_context(|| format!("cannot write {}", path.display()))
    }
}
