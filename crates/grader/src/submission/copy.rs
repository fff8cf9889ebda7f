//! A copy of a submission whose name a shell, a language or a locale could stumble over.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use battleship_platform::files::{link, real_path};
use tempfile::TempDir;
use walkdir::WalkDir;

use crate::Error;
use crate::workplace::scratch_folder;

/// A larger file is no part of a program, so a copy of a submission only links to it.
const LARGEST_COPIED: u64 = 16 << 20;

/// A copy under a plain name, and the folder that holds it. A link would not do: Node.js and Java
/// follow it, and then stumble over the real name.
pub(super) fn copy_of(original: &Path) -> Result<(TempDir, PathBuf), Error> {
    let folder = scratch_folder(false)?;
    let extension = original
        .extension()
        .and_then(OsStr::to_str)
        .filter(|it| is_plain(it) && !original.is_dir());
    let copy = real_path(folder.path())
        .map_err(Error::reading(folder.path()))?
        .join("submission")
        .with_extension(extension.unwrap_or(""));
    for entry in WalkDir::new(original).into_iter().flatten() {
        let (from, kind) = (entry.path(), entry.file_type());
        let to = PathBuf::from_iter(
            copy.components().chain(from.strip_prefix(original).unwrap_or(from).components()),
        );
        let is_small_file =
            kind.is_file() && entry.metadata().is_ok_and(|it| it.len() <= LARGEST_COPIED);
        let copied = match () {
            _ if kind.is_dir() => fs::create_dir(&to),
            _ if is_small_file && fs::File::open(from).is_ok() => fs::copy(from, &to).map(drop),
            _ => link(from, &to),
        };
        copied.map_err(Error::writing(&to))?;
    }
    Ok((folder, copy))
}

/// Whether no shell, language or locale gives any of its characters a meaning.
pub(super) fn is_plain(name: &str) -> bool {
    let marks = if cfg!(windows) { r"\/:._-" } else { "/._-" };
    name.chars().all(|character| character.is_ascii_alphanumeric() || marks.contains(character))
}
