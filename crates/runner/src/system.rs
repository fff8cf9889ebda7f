//! What else differs between operating systems.

use std::fs::{File, OpenOptions};
use std::io;
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};

pub use std::os::unix::fs::symlink;

/// A name for standard input, by which to tell whether it is some other file.
pub const STANDARD_INPUT: &str = "/dev/stdin";

/// Where games are kept: `BATTLESHIP_DATA_DIR`, or else the platform's data folder if the user has
/// a home. It may not exist yet.
pub fn data_folder() -> Option<PathBuf> {
    let chosen = std::env::var_os("BATTLESHIP_DATA_DIR").filter(|folder| !folder.is_empty());
    let usual = || directories::ProjectDirs::from("", "", "battleship");
    chosen.map(PathBuf::from).or_else(|| Some(usual()?.data_dir().to_owned()))
}

/// Opens a file to write, and changes nothing in it. If it is new, only its owner can read it.
pub fn open_privately(path: &Path) -> io::Result<File> {
    OpenOptions::new().mode(0o600).write(true).create(true).truncate(false).open(path)
}

/// Raises the limit on open files, which is usually about a thousand, as near to `count` as it may.
pub fn allow_open_files(count: u64) {
    let _ = rlimit::increase_nofile_limit(count);
}

/// Lowers this thread's priority, which only Linux keeps by thread.
pub fn give_way() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(5);
}
