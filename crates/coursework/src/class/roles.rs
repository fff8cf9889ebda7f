//! What each thing that a teacher drops is, and where in it the cases or the students lie.

use std::path::{Path, PathBuf};

use battleship_core::text::printable;
use battleship_marking::book::{Download, MAX_FILE_SIZE, Worksheet};
use battleship_marking::{Course, Version, is_python};
use battleship_submissions::file_kind::{is_litter, is_zip};
use battleship_submissions::{Disk, has_cases};
use serde::Serialize;
use ts_rs::TS;

use super::dropped::Dropped;
use crate::{Error, NamedFile};

/// As `battleship assignment` lays out a teacher's folder.
const EXAM: &str = "exam";
const SCHEME: &str = "scheme.toml";
const STARTER: &str = "starter";

#[derive(Default, Serialize, TS)]
pub struct Sorted {
    /// The names of the files and folders that are students' work, and of the one with the cases.
    submissions: Vec<String>,
    cases: Option<String>,
    scheme: Option<NamedFile>,
    template: Option<NamedFile>,
    book: Option<NamedFile>,
    worksheet: Option<NamedFile>,
    /// Those that `grade` keeps beside a book or a worksheet.
    records: Vec<NamedFile>,
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn is_download(disk: &Dropped, path: &Path) -> bool {
    Download::parse(&name_of(path), disk.is_file(path)).is_some()
}

/// The extension of a file that is a teacher's own, and no student's.
fn own_extension(disk: &Dropped, path: &Path) -> Option<&'static str> {
    let extension = path.extension().filter(|_| disk.is_file(path) && !is_download(disk, path))?;
    ["toml", "csv", "battleship", "xlsx", "ods"]
        .into_iter()
        .find(|it| extension.eq_ignore_ascii_case(it))
}

pub(super) fn could_be_submission(disk: &Dropped, path: &Path) -> bool {
    own_extension(disk, path).is_none()
}

fn read(disk: &Dropped, path: &Path) -> Result<NamedFile, Error> {
    Ok(NamedFile {
        name: name_of(path),
        contents: disk.read(path, MAX_FILE_SIZE)?.unwrap_or_default(),
    })
}

fn put<T>(place: &mut Option<T>, value: T, what: &str) -> Result<(), Error> {
    match place.replace(value) {
        Some(_) => Err(Error::Class(format!("two of these could be the {what}, so give only one"))),
        None => Ok(()),
    }
}

pub(super) fn sort(mut disk: Dropped) -> Result<Sorted, Error> {
    let (mut sorted, mut own) = (Sorted::default(), None);
    let mut paths = disk.paths_in("".as_ref()).unwrap_or_default();
    paths.retain(|path| !is_litter(path.as_os_str()) && !path.ends_with(Version::FILE_NAME));
    for path in paths {
        match own_extension(&disk, &path) {
            Some("toml") => put(&mut sorted.scheme, read(&disk, &path)?, "scheme")?,
            Some("csv") => match read(&disk, &path)? {
                file if Worksheet::read(&file.contents).is_ok() => {
                    put(&mut sorted.worksheet, file, "worksheet")?
                }
                file => put(&mut sorted.book, file, "grade book")?,
            },
            Some("battleship") => sorted.records.push(read(&disk, &path)?),
            Some(_) => {
                return Err(Error::Class(printable(&format!(
                    "save {} as \"CSV UTF-8\" first",
                    path.display()
                ))));
            }
            None if is_cases(&mut disk, &path) => {
                put(&mut sorted.cases, name_of(&path), "cases")?;
                own = teachers_folder(&disk, &path);
            }
            None => sorted.submissions.push(name_of(&path)),
        }
    }
    if let Some(folder) = own {
        let starters = disk.paths_in(&folder.join(STARTER)).unwrap_or_default();
        let template = starters.iter().find(|it| is_python(&name_of(it)));
        sorted.template = template.map(|path| read(&disk, path)).transpose()?;
        sorted.scheme = Some(sorted.scheme.map_or_else(|| read(&disk, &folder.join(SCHEME)), Ok)?);
    }
    Ok(sorted)
}

/// Students hand in boards too, but with a program. A zip that is damaged is left for its student's row to tell of.
fn is_cases(disk: &mut Dropped, path: &Path) -> bool {
    if is_download(disk, path) || disk.unzip(path).is_err() || !disk.is_folder(path) {
        return false;
    }
    let is_work = |it: &Path| is_python(&name_of(it)) || is_zip(it) || is_download(disk, it);
    teachers_folder(disk, path).is_some()
        || (!disk.below(path).any(is_work) && has_cases(disk, path))
}

/// The one that `battleship assignment` has written, at `path` or just inside it.
fn teachers_folder(disk: &Dropped, path: &Path) -> Option<PathBuf> {
    let near = disk.below(path).filter(|it| it.ancestors().take(3).any(|above| above == path));
    let is_own = |it: &&Path| disk.is_folder(&it.join(EXAM)) && disk.is_file(&it.join(SCHEME));
    [path].into_iter().chain(near).find(is_own).map(PathBuf::from)
}

/// Goes into each folder or zip that is all that the one before it holds, unless it `is_meant` itself.
fn innermost(
    disk: &mut Dropped,
    is_meant: impl Fn(&Dropped, &Path) -> bool,
) -> Result<PathBuf, Error> {
    let mut folder = PathBuf::new();
    while let Some(only) = disk.only_entry(&folder) {
        disk.unzip(&only)?;
        if !disk.is_folder(&only) || is_meant(disk, &only) {
            break;
        }
        folder = only;
    }
    Ok(folder)
}

pub(super) fn cases_folder(disk: &mut Dropped) -> Result<PathBuf, Error> {
    let folder = innermost(disk, |_, _| false)?;
    Ok(teachers_folder(disk, &folder).map_or(folder, |own| own.join(EXAM)))
}

/// The folder that has an entry for each student, of whom there may be only one.
pub(super) fn class_folder(disk: &mut Dropped) -> Result<PathBuf, Error> {
    innermost(disk, |disk, path| {
        let names_program =
            |it: &PathBuf| Course::ALL.iter().any(|course| course.names_program(&name_of(it)));
        is_download(disk, path) || disk.paths_in(path).unwrap_or_default().iter().any(names_program)
    })
}
