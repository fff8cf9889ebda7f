//! The computer's own files.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};

use battleship_platform::files::{is_executable, real_path};
use battleship_submissions::{Disk, Entry, Stream};

pub struct LocalDisk;

impl Disk for LocalDisk {
    fn entry(&self, path: &Path) -> io::Result<Entry> {
        Ok(match fs::metadata(path)? {
            about if about.is_dir() => Entry::Folder,
            about if about.is_file() => {
                Entry::File { size: about.len(), is_executable: is_executable(&about) }
            }
            _ => Entry::Special,
        })
    }

    fn is_link(&self, path: &Path) -> bool {
        path.is_symlink()
    }

    fn names_in(&self, folder: &Path) -> io::Result<Vec<OsString>> {
        fs::read_dir(Path::new(".").join(folder))?.map(|entry| Ok(entry?.file_name())).collect()
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn Stream + '_>> {
        Ok(Box::new(BufReader::new(File::open(path)?)))
    }

    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        real_path(path)
    }

    fn whole_path(&self, path: &Path) -> PathBuf {
        PathBuf::from_iter(std::path::absolute(path).iter().flatten())
    }
}
