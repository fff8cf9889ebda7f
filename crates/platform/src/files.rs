//! Files and folders.

use std::fs::{File, Metadata, OpenOptions};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{io, thread};

/// Like [`std::fs::canonicalize`], but in a form that other programs and people can read.
pub use dunce::canonicalize as real_path;
use tempfile::NamedTempFile;

use crate::os;

/// How long a virus scanner or an indexer may keep a file from being replaced.
const BUSY_TIME: Duration = Duration::from_secs(2);

/// Where games are kept: `BATTLESHIP_DATA_DIR`, or else the platform's data folder if the user has
/// a home. It may not exist yet.
pub fn data_folder() -> Option<PathBuf> {
    let chosen = std::env::var_os("BATTLESHIP_DATA_DIR").filter(|folder| !folder.is_empty());
    let usual = || directories::ProjectDirs::from("", "", "battleship");
    // Windows's roaming folder may be on a network, where SQLite's log does not work.
    chosen.map(PathBuf::from).or_else(|| Some(usual()?.data_local_dir().to_owned()))
}

/// Opens a file to write, and changes nothing in it. If it is new, only its owner can read it; on
/// Windows, those who can read its folder.
pub fn open_privately(path: &Path) -> io::Result<File> {
    os::private(OpenOptions::new().write(true).create(true).truncate(false)).open(path)
}

/// Puts `draft` in the place of `path`, in one step.
pub fn replace(mut draft: NamedTempFile, path: &Path) -> io::Result<()> {
    let start = Instant::now();
    while let Err(failure) = draft.persist(path) {
        if !os::may_be_busy(&failure.error) || start.elapsed() > BUSY_TIME {
            return Err(failure.error);
        }
        draft = failure.file;
        thread::sleep(Duration::from_millis(20));
    }
    Ok(())
}

/// Whether a file is marked as a program. Windows has no such mark.
pub fn is_executable(about: &Metadata) -> bool {
    os::is_executable(about)
}

/// Makes a new file with that mark.
pub fn create_executable(path: &Path) -> io::Result<File> {
    os::executable(OpenOptions::new().write(true).create_new(true)).open(path)
}

/// Whether `path` is a name such as `NUL`, which Windows takes for a device in any folder.
pub fn is_device_name(path: &Path) -> bool {
    os::is_device_name(path)
}

/// Raises the limit on open files, if there is one, as near to `count` as it may.
pub fn allow_open_files(count: u64) {
    os::allow_open_files(count);
}
