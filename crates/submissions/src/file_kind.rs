//! What a file is, as far as its name tells.

use std::ffi::OsStr;
use std::path::Path;

/// What archives, editors and learning platforms add beside a student's work.
const LITTER: [&str; 5] = ["__MACOSX", "__pycache__", "index.html", "Thumbs.db", "desktop.ini"];
/// The extensions of source code, which is text.
const SOURCES: &str =
    "bash c cc cjs cpp cs go h hpp hs java js kt lua mjs php pl pm py r rb rs sh tcl ts";
/// Those of compiled code that a program loads.
const LIBRARIES: &str = "class dll dylib jar so";
/// Those of the reports and pictures that come with a program, and that none reads.
const DOCUMENTS: &str =
    "avi bmp doc docx gif heic jpeg jpg mkv mov mp4 odt pages pdf png ppt pptx rtf webm";
/// Those of archives that cannot be unpacked here.
const OTHER_ARCHIVES: &str = "7z bz2 gz rar tar tgz xz";
/// A folder with one of these is a Python environment.
pub(crate) const ENVIRONMENT_SIGNS: [&str; 2] = ["pyvenv.cfg", "conda-meta"];
/// What it keeps there. A student may have put their own work beside these.
const IN_ENVIRONMENT: &str =
    "bin conda-meta dlls etc include lib lib64 library libs man scripts share ssl tools";

/// Cargo builds in a folder with this name, beside a file with that one.
pub(crate) const CARGO_TARGET: [&str; 2] = ["target", "Cargo.toml"];

fn is_among(word: &OsStr, words: &str) -> bool {
    words.split(' ').any(|it| word.eq_ignore_ascii_case(it))
}

fn has_extension(path: impl AsRef<Path>, extensions: &str) -> bool {
    is_among(path.as_ref().extension().unwrap_or_default(), extensions)
}

/// Whether a folder holds Python itself or its packages, and none of the student's work.
pub(crate) fn is_installed_code(name: &OsStr, is_in_environment: impl FnOnce() -> bool) -> bool {
    name == "site-packages" || (is_among(name, IN_ENVIRONMENT) && is_in_environment())
}

/// Archives made on a Mac have a hidden twin of each file.
pub fn is_litter(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
        || LITTER.iter().any(|litter| name.eq_ignore_ascii_case(litter))
}

pub fn is_source(path: impl AsRef<Path>) -> bool {
    has_extension(path, SOURCES)
}

pub fn is_library(path: impl AsRef<Path>) -> bool {
    has_extension(path, LIBRARIES)
}

pub fn is_code(path: impl AsRef<Path>) -> bool {
    is_source(&path) || is_library(&path)
}

pub fn is_document(path: impl AsRef<Path>) -> bool {
    has_extension(path, DOCUMENTS)
}

pub fn is_zip(path: impl AsRef<Path>) -> bool {
    has_extension(path, "zip")
}

pub fn is_other_archive(path: impl AsRef<Path>) -> bool {
    has_extension(path, OTHER_ARCHIVES)
}

pub(crate) fn is_notebook(path: impl AsRef<Path>) -> bool {
    has_extension(path, "ipynb")
}

pub(crate) fn is_json(path: impl AsRef<Path>) -> bool {
    has_extension(path, "json")
}
