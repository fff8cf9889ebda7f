//! Files and folders that can be read.

use std::ffi::OsString;
use std::io::{self, ErrorKind, Read, Seek};
use std::path::{Path, PathBuf};

use crate::Error;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    Folder,
    File {
        size: u64,
        is_executable: bool,
    },
    /// Such as a pipe, which could keep a reader waiting for ever.
    Special,
}

pub trait Stream: Read + Seek {}

impl<T: Read + Seek> Stream for T {}

pub trait Disk {
    /// What is at `path`, past any links.
    fn entry(&self, path: &Path) -> io::Result<Entry>;

    fn is_link(&self, path: &Path) -> bool;

    /// The names in `folder`, in any order. An empty path is the current folder.
    fn names_in(&self, folder: &Path) -> io::Result<Vec<OsString>>;

    fn open(&self, path: &Path) -> io::Result<Box<dyn Stream + '_>>;

    /// From the root, and through no link.
    fn real_path(&self, path: &Path) -> io::Result<PathBuf>;

    /// From the root, whether or not anything is there.
    fn whole_path(&self, path: &Path) -> PathBuf;

    fn exists(&self, path: &Path) -> bool {
        self.entry(path).is_ok()
    }

    fn is_file(&self, path: &Path) -> bool {
        matches!(self.entry(path), Ok(Entry::File { .. }))
    }

    fn is_folder(&self, path: &Path) -> bool {
        matches!(self.entry(path), Ok(Entry::Folder))
    }

    fn paths_in(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        Ok(self.names_in(folder)?.into_iter().map(|name| folder.join(name)).collect())
    }

    /// A plain file of at most `limit` bytes, or `None` if nothing is there.
    fn read(&self, path: &Path, limit: usize) -> Result<Option<Vec<u8>>, Error> {
        let size = match self.entry(path) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(None),
            Err(cause) => Err(cause),
            Ok(Entry::File { size, .. }) if size > limit as u64 => {
                return Err(Error::TooLarge(path.into(), limit >> 20));
            }
            Ok(Entry::File { size, .. }) => Ok(size),
            Ok(_) => Err(io::Error::other("it is not a plain file")),
        };
        let bytes = size.and_then(|size| {
            let mut bytes = Vec::with_capacity(size as usize);
            self.open(path)?.take(size).read_to_end(&mut bytes).map(|_| bytes)
        });
        bytes.map(Some).map_err(Error::reading(path))
    }
}
