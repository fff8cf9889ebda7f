//! Who is in the class: one student for each path that a pattern matches.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::fs;
use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf, is_separator};

use battleship_core::text::printable;
use battleship_marking::Course;
use battleship_marking::class::usual_spelling;
use battleship_marking::report::moodle_name;
use glob::{MatchOptions, Pattern};

use unicode_normalization::char::is_combining_mark;

use crate::python::has_usual_name;
use crate::{Error, course_at};

/// In bytes, of which file systems allow 255.
const LONGEST_FILE_STEM: usize = 200;
/// What archives and learning platforms add beside the submissions.
const LITTER: [&str; 5] = ["__MACOSX", "__pycache__", "index.html", "Thumbs.db", "desktop.ini"];

pub struct Student {
    /// The part of the path that tells students apart. Printable.
    pub name: String,
    /// A harmless name for a file about this student, which no other student has.
    pub file_stem: String,
    pub path: PathBuf,
    /// All that is theirs: `path`, or the folder of a file if no other student is in it.
    pub home: PathBuf,
}

/// The students in order of their paths.
#[derive(Default)]
pub struct Roll {
    pub students: Vec<Student>,
    /// The matches that are no submissions.
    pub skipped: Vec<PathBuf>,
}

/// Archives made on a Mac have a hidden twin of each file.
pub(crate) fn is_litter(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
        || LITTER.iter().any(|litter| name.eq_ignore_ascii_case(litter))
}

impl Roll {
    /// A pattern that names something is taken as that. Of the matches, those that `could_be` a
    /// submission are. A student whom an earlier run knew by one of the `known` names keeps it.
    pub fn call(
        patterns: &[PathBuf],
        could_be: impl Fn(&Path) -> bool,
        known: &[String],
    ) -> Result<Roll, Error> {
        let (mut paths, mut bases) = (Vec::new(), Vec::new());
        for pattern in patterns {
            let (base, matches) = match pattern.parent() {
                // The assignment's own name for the program tells no student apart.
                Some(parent)
                    if pattern.exists()
                        && Course::ALL
                            .into_iter()
                            .any(|course| has_usual_name(pattern, course)) =>
                {
                    (parent.parent().unwrap_or(parent).into(), vec![pattern.clone()])
                }
                Some(parent) if pattern.exists() => (parent.into(), vec![pattern.clone()]),
                _ => expand(pattern)?,
            };
            if matches.is_empty() {
                return Err(Error::NoMatch(pattern.display().to_string()));
            }
            bases.push(base);
            paths.extend(matches);
        }
        paths.sort();
        paths.dedup();
        let is_common = |base: &&Path| bases.iter().all(|other| other.starts_with(base));
        let common =
            bases.first().and_then(|base| base.ancestors().find(is_common)).unwrap_or("".as_ref());
        let own_part = |path: &Path| path.strip_prefix(common).unwrap_or(path).to_owned();
        let is_litter = |name: &OsStr| is_litter(name) && name != "." && name != "..";
        let (paths, skipped): (Vec<PathBuf>, _) = paths
            .into_iter()
            .partition(|path| could_be(path) && !own_part(path).iter().any(is_litter));

        let mut taken = HashSet::new();
        let student = |path: &PathBuf| {
            let is_own = |folder: &&Path| {
                path.is_file()
                    && *folder != common
                    && paths.iter().filter(|it| it.starts_with(folder)).count() == 1
            };
            let home = path.parent().filter(is_own).unwrap_or(path).to_owned();
            let mut student = Student {
                name: readable(&own_part(path)),
                file_stem: String::new(),
                path: path.clone(),
                home,
            };
            let earlier =
                known.iter().filter(|name| student.is(name)).max_by_key(|name| name.len());
            student.name = earlier.cloned().unwrap_or(student.name);
            // Two names can look the same, as when only one has its accents apart.
            student.name = distinct(&student.name, " ", |name| taken.insert(name.to_owned()));
            student
        };
        let mut students = Vec::from_iter(paths.iter().map(student));
        name_files(&mut students);
        if students.is_empty() {
            return Err(Error::NoStudents(patterns[0].display().to_string()));
        }
        Ok(Roll { students, skipped })
    }
}

impl Student {
    pub fn course(&self) -> Option<Course> {
        course_at(&self.path)
    }

    /// Whether `name` is this student's, with more or fewer of the folders above it, or
    /// without what Moodle adds.
    pub fn is(&self, name: &str) -> bool {
        let name = usual_spelling(name.trim());
        let whole = std::path::absolute(&self.path).unwrap_or(self.path.clone());
        !name.is_empty()
            && (name == self.name
                || moodle_name(&self.name) == name
                || Path::new(&readable(&whole)).ends_with(&name))
    }
}

fn readable(path: &Path) -> String {
    // A grade book may move between systems.
    printable(&usual_spelling(&path.to_string_lossy().replace(MAIN_SEPARATOR, "/")))
}

/// `name`, or the first of `name-2`, `name-3` and so on that `take` accepts.
fn distinct(name: &str, separator: &str, mut take: impl FnMut(&str) -> bool) -> String {
    let mut tries = std::iter::once(name.to_owned())
        .chain((2..).map(|count| format!("{name}{separator}{count}")));
    tries.find(|name| take(name)).expect("the tries never end")
}

/// The folder before the first wildcard, and the matches. `glob::glob` would pass over a name that
/// is not UTF-8, and so lose a student.
fn expand(pattern: &Path) -> Result<(PathBuf, Vec<PathBuf>), Error> {
    let options = MatchOptions {
        require_literal_leading_dot: true,
        case_sensitive: !cfg!(windows),
        ..MatchOptions::new()
    };
    let (mut base, mut paths) = (None, vec![PathBuf::new()]);
    for part in pattern.components() {
        let text = part.as_os_str().to_string_lossy();
        if matches!(part, Component::Prefix(_)) || !text.contains(['*', '?', '[']) {
            paths.iter_mut().for_each(|path| path.push(part));
            continue;
        }
        let wildcard = Pattern::new(&text)
            .map_err(|cause| Error::Pattern(pattern.display().to_string(), cause.msg))?;
        base = base.or(paths.first().cloned());
        for folder in std::mem::take(&mut paths) {
            let here = Path::new(".").join(&folder);
            if !here.is_dir() {
                continue;
            }
            for entry in fs::read_dir(&here).map_err(Error::reading(&folder))? {
                let name = entry.map_err(Error::reading(&folder))?.file_name();
                if wildcard.matches_with(&name.to_string_lossy(), options) {
                    paths.push(folder.join(name));
                }
            }
        }
    }
    let folders_only = pattern.to_string_lossy().ends_with(is_separator);
    paths.retain(|path| if folders_only { path.is_dir() } else { path.symlink_metadata().is_ok() });
    Ok((base.unwrap_or_default(), paths))
}

/// A file's name follows from its student's alone, unless two differ only in case. So marking
/// some of a class again writes over no other's report. Characters that a file's name cannot have are written as in a URL.
fn name_files(students: &mut [Student]) {
    let mut taken = HashSet::new();
    for student in students {
        let is_reserved = is_reserved(&student.name);
        let harmless = |(index, character): (usize, char)| match character {
            _ if (character.is_alphanumeric() || character == '_')
                && !(is_reserved && index == 0) =>
            {
                character.to_string()
            }
            _ if index > 0 && (" -.,'()".contains(character) || is_combining_mark(character)) => {
                character.to_string()
            }
            '/' => "+".into(),
            _ => {
                String::from_iter(character.to_string().bytes().map(|byte| format!("%{byte:02X}")))
            }
        };
        let mut stem: String = student.name.chars().enumerate().map(harmless).collect();
        if stem.len() > LONGEST_FILE_STEM {
            stem.truncate(stem.floor_char_boundary(LONGEST_FILE_STEM));
            stem += &format!("~{:08x}", battleship_core::derive_seed(0, &student.name, 0) as u32);
        }
        // Some file systems ignore case.
        student.file_stem = distinct(&stem, "~", |stem| taken.insert(stem.to_lowercase()));
    }
}

/// Whether Windows takes `name` for a device, whatever follows a dot. Reports may be copied there.
fn is_reserved(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_ascii_uppercase();
    let port = stem.strip_suffix(|it: char| it.is_ascii_digit() || "¹²³".contains(it));
    matches!(&*stem, "CON" | "PRN" | "AUX" | "NUL") || matches!(port, Some("COM" | "LPT"))
}
