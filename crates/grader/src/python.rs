//! Finding Python, and a student's program for it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use battleship_marking::Course;
use walkdir::WalkDir;

use crate::Error;
use crate::roll::is_litter;

/// How many folders down a program may lie, as it does when an archive is unpacked.
const DEPTH: usize = 4;

pub fn find_python() -> Result<OsString, Error> {
    battleship_runner::find_python().map(OsString::from).ok_or(Error::NoPython)
}

/// The course that the Python program in this file or folder is for, if that can be told.
pub fn course_at(path: &Path) -> Option<Course> {
    let program = Course::ALL.into_iter().find_map(|course| program_in(path, course).ok());
    crate::read_source(&program?).ok()?.course()
}

pub(crate) fn has_usual_name(file: &Path, course: Course) -> bool {
    file.file_name().is_some_and(|name| course.names_program(&name.to_string_lossy()))
}

pub(crate) fn is_python_file(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("py")) && path.is_file()
}

/// The file in `folder` with the assignment's name, or else the only Python file. Otherwise, all
/// that it could be.
pub(crate) fn program_in(folder: &Path, course: Course) -> Result<PathBuf, Vec<PathBuf>> {
    let entries = WalkDir::new(folder).max_depth(DEPTH).sort_by_file_name().into_iter();
    let entries = entries.filter_entry(|entry| entry.depth() == 0 || !is_litter(entry.file_name()));
    let mut files = Vec::from_iter(
        entries.flatten().map(walkdir::DirEntry::into_path).filter(|path| is_python_file(path)),
    );
    let is_usual = |path: &PathBuf| has_usual_name(path, course);
    if let Some(least) =
        files.iter().filter(|path| is_usual(path)).map(|path| path.components().count()).min()
    {
        files.retain(|path| is_usual(path) && path.components().count() == least);
    }
    if files.len() == 1 { Ok(files.remove(0)) } else { Err(files) }
}
