//! Who is in the class: one student for each path that a pattern matches, or for each set of paths
//! that a learning platform has named after one person.

mod file_stem;
mod own_folder;
mod pattern;

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::ffi::OsStr;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use battleship_core::text::printable;
use battleship_marking::Course;
use battleship_marking::book::{Download, Identity, usual_spelling};
use battleship_marking::hand_in::Extent;

use crate::file_kind::{is_code, is_litter, is_zip};
use crate::{Disk, Error, Origin};

pub struct Student {
    pub identity: Identity,
    /// A harmless name for a file about this student, which no other student has.
    pub file_stem: String,
    pub origin: Origin,
}

impl Student {
    /// Their `.git` folder, if they are a cloned repository. A platform's download is no clone.
    pub fn repository(&self, disk: &dyn Disk) -> Option<PathBuf> {
        let git = self.origin.folder().filter(|_| self.identity.download.is_none())?.join(".git");
        (disk.is_folder(&git) && !disk.is_link(&git)).then_some(git)
    }
}

/// The students in order of their paths.
#[derive(Default)]
pub struct ClassList {
    pub students: Vec<Student>,
    /// The matches that are no submissions.
    pub skipped: Vec<PathBuf>,
}

impl ClassList {
    /// Whether a submission in `folder` may be of the student called `name`.
    pub fn may_be_in(disk: &dyn Disk, folder: &Path, name: &str) -> bool {
        disk.names_in(folder).into_iter().flatten().any(|entry| {
            let whole = usual_spelling(&entry.to_string_lossy());
            whole
                .strip_prefix(name)
                .is_some_and(|rest| rest.is_empty() || rest.starts_with(['_', '.']))
        })
    }

    /// A pattern that names something is taken as that. Of the matches, those that `could_be` a
    /// submission are. A student whom an earlier run knew by one of the `known` names keeps it.
    pub fn find(
        disk: &dyn Disk,
        patterns: &[PathBuf],
        could_be: impl Fn(&Path) -> bool,
        known: &HashSet<String>,
    ) -> Result<ClassList, Error> {
        let (common, paths) = matches(disk, patterns)?;
        let own_part = |path: &Path| path.strip_prefix(&common).unwrap_or(path).to_owned();
        let is_litter = |name: &OsStr| is_litter(name) && name != "." && name != "..";
        let (paths, skipped): (Vec<PathBuf>, _) = paths
            .into_iter()
            .partition(|path| could_be(path) && !own_part(path).iter().any(is_litter));
        let mut owned = BTreeMap::<PathBuf, Vec<&PathBuf>>::new();
        for path in &paths {
            owned.entry(owner(disk, path).unwrap_or(path.clone())).or_default().push(path);
        }
        owned.values().try_for_each(|paths| check_is_one_student(disk, paths))?;
        let incomplete = with_unmatched_files(disk, &paths);
        let student = |(name, paths): (&PathBuf, &Vec<&PathBuf>)| {
            let origin = match download(disk, paths[0]) {
                Some(_) => Origin::of_download(
                    paths.iter().map(|path| (path.to_path_buf(), given_name(disk, path))).collect(),
                    if incomplete.contains(name) { Extent::Some } else { Extent::Whole },
                ),
                // One file was picked out of a student's own folder.
                None if disk.is_file(paths[0])
                    && paths[0].parent().and_then(|it| download(disk, it)).is_some() =>
                {
                    Origin { extent: Extent::Some, ..Origin::at(disk, paths[0]) }
                }
                None => Origin::at(disk, paths[0]),
            };
            Student {
                identity: identity(disk, &own_part(name), name, paths),
                file_stem: String::new(),
                origin,
            }
        };
        let mut students = Vec::from_iter(owned.iter().map(student));
        if students.is_empty() {
            return Err(Error::NoStudents(patterns[0].display().to_string()));
        }
        settle_names(&mut students, known);
        own_folder::widen(disk, &mut students, &common, known);
        file_stem::name_files(&mut students);
        Ok(ClassList { students, skipped })
    }
}

/// The folder that all `patterns` start with, and their matches in order.
fn matches(disk: &dyn Disk, patterns: &[PathBuf]) -> Result<(PathBuf, Vec<PathBuf>), Error> {
    let (mut paths, mut bases) = (Vec::new(), Vec::<PathBuf>::new());
    for pattern in patterns {
        let name = pattern.file_name().unwrap_or_default().to_string_lossy();
        let (base, matches) = match pattern.parent().filter(|_| disk.exists(pattern)) {
            // The assignment's own name for the program tells no student apart.
            Some(parent) if Course::ALL.iter().any(|course| course.names_program(&name)) => {
                (parent.parent().unwrap_or(parent).into(), vec![pattern.clone()])
            }
            Some(parent) => (parent.into(), vec![pattern.clone()]),
            None => pattern::expand(disk, pattern)?,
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
    let common = bases.first().and_then(|base| base.ancestors().find(is_common));
    Ok((common.unwrap_or("".as_ref()).into(), paths))
}

fn download(disk: &dyn Disk, path: &Path) -> Option<Download> {
    Download::parse(&path.file_name()?.to_string_lossy(), disk.is_file(path))
}

/// The path that stands for the student whose file of a download is at `path`.
fn owner(disk: &dyn Disk, path: &Path) -> Option<PathBuf> {
    download(disk, path).map(|download| path.with_file_name(download.student))
}

/// The owners of the files that lie among the `matches` of a flat download, but that a pattern such as
/// `*.py` has left out.
fn with_unmatched_files(disk: &dyn Disk, matches: &[PathBuf]) -> HashSet<PathBuf> {
    let downloads = matches.iter().filter(|path| download(disk, path).is_some());
    let beside = |folder: &Path| disk.paths_in(folder).unwrap_or_default();
    let all = BTreeSet::from_iter(downloads.filter_map(|path| path.parent()))
        .into_iter()
        .flat_map(beside);
    all.filter(|path| matches.binary_search(path).is_err())
        .filter_map(|it| owner(disk, &it))
        .collect()
}

/// Fails if several programs are gathered by names that may only look like Canvas's, as
/// `hw_4_1001_ada.zip` and `hw_4_1002_bo.zip` do. In a real download each file has a number of its
/// own, and no student has most of the files.
fn check_is_one_student(disk: &dyn Disk, paths: &[&PathBuf]) -> Result<(), Error> {
    let works = Vec::from_iter(paths.iter().filter(|path| is_code(path) || is_zip(path)));
    let [one, other, ..] = works[..] else { return Ok(()) };
    let Some(own) = download(disk, one).filter(|it| !it.is_moodle) else { return Ok(()) };
    let file_ids =
        HashSet::<String>::from_iter(works.iter().filter_map(|it| download(disk, it)?.file_id));
    let beside = disk.paths_in(one.parent().unwrap_or(one)).unwrap_or_default();
    let mut of_others = (beside.iter().filter_map(|path| download(disk, path)))
        .filter(|it| it.id != own.id && !it.person.eq_ignore_ascii_case(&own.person));
    if file_ids.len() == works.len() && of_others.nth(works.len() - 1).is_some() {
        return Ok(());
    }
    Err(Error::OneStudentOrTwo(readable(one), readable(other)))
}

/// What a student called a file of a download. A folder's files keep their own names.
fn given_name(disk: &dyn Disk, path: &Path) -> String {
    let file = download(disk, path).and_then(|download| download.file);
    let whole = || path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    if disk.is_folder(path) { String::new() } else { file.unwrap_or_else(whole) }
}

/// Of the student who is called after `path`, which ends in `own_part`, and who handed in `paths`.
fn identity(disk: &dyn Disk, own_part: &Path, path: &Path, paths: &[&PathBuf]) -> Identity {
    let whole = |path: &Path| readable(&disk.whole_path(path));
    let has_usual_name = Course::ALL.iter().any(|it| path.ends_with(it.program_name()));
    let mut forms = vec![whole(path)];
    forms.extend(paths.iter().filter(|it| **it != path).map(|it| whole(it)));
    match path.parent() {
        Some(folder) if has_usual_name => forms.push(whole(folder)),
        _ if disk.is_file(path) => forms.push(whole(&path.with_extension(""))),
        _ => forms.extend(
            Course::ALL
                .map(|it| path.join(it.program_name()))
                .iter()
                .filter(|it| disk.exists(it))
                .map(|it| whole(it)),
        ),
    }
    let name = readable(&if is_zip(own_part)
        && disk.is_file(path)
        && !disk.is_folder(&path.with_extension(""))
    {
        own_part.with_extension("")
    } else {
        own_part.into()
    });
    let download = paths[0].ancestors().take(own_part.iter().count().max(2)).find_map(|path| {
        Download::parse(&readable(path.file_name()?.as_ref()), disk.is_file(path))
    });
    Identity { name, paths: forms, download }
}

/// Gives each student the longest of their names that is `known` and is nobody else's.
fn settle_names(students: &mut [Student], known: &HashSet<String>) {
    let mut bearers = HashMap::<String, HashSet<usize>>::new();
    for (index, student) in students.iter().enumerate() {
        for alias in student.identity.aliases().filter(|name| known.contains(*name)) {
            bearers.entry(alias.into()).or_default().insert(index);
        }
    }
    let mut taken = HashSet::new();
    for Student { identity, .. } in students {
        let is_only_theirs = |name: &&str| bearers.get(*name).is_some_and(|it| it.len() == 1);
        let earlier =
            identity.aliases().find(is_only_theirs).filter(|_| !known.contains(&identity.name));
        // Two names can look the same, as when only one has its accents apart.
        identity.name =
            distinct(earlier.unwrap_or(&identity.name), " ", |name| taken.insert(name.to_owned()));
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
