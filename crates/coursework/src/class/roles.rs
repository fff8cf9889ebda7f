//! What each thing that a teacher drops is, and where in it the cases or the students lie.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use battleship_core::text::printable;
use battleship_marking::book::{Download, GradeBook, MAX_FILE_SIZE, Worksheet};
use battleship_marking::{Course, Version, is_python};
use battleship_submissions::Error::{NoMatch, NoStudents};
use battleship_submissions::file_kind::is_zip;
use battleship_submissions::{ClassList, Disk, Student, has_cases};
use serde::Serialize;
use ts_rs::TS;

use super::dropped::Dropped;
use crate::{Error, NamedFile};

// As `battleship assignment` lays out its folders.
const TEACHER_ONLY: &str = "teacher-only";
const EXAM: &str = "exam";
const SCHEME: &str = "scheme.toml";
const STARTER: &str = "starter";
const HANDOUT: &str = "handout.md";

#[derive(Default, Serialize, TS)]
pub struct Sorted {
    /// The names of the files and folders that are students' work, and of the one with the cases.
    submissions: Vec<String>,
    cases: Option<String>,
    /// Whose work it is.
    students: Vec<String>,
    /// One that has come with the cases is named by its path there.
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

fn refusal(path: &Path, cause: &str) -> Error {
    Error::Class(printable(&format!("{}: {cause}", path.display())))
}

fn download(disk: &Dropped, path: &Path) -> Option<Download> {
    Download::parse(&name_of(path), disk.is_file(path))
}

fn is_platforms(disk: &Dropped) -> bool {
    disk.tops().iter().any(|path| download(disk, path).is_some())
}

/// Whether `path` is a program, or may hold one.
fn has_work(disk: &Dropped, path: &Path) -> bool {
    let is_work = |it: &Path| is_python(&name_of(it)) || is_zip(it) || download(disk, it).is_some();
    is_work(path) || disk.below(path).any(is_work)
}

/// The extension of a file that is a teacher's own, and no student's.
fn own_extension(disk: &Dropped, path: &Path) -> Option<&'static str> {
    let extension =
        path.extension().filter(|_| disk.is_file(path) && download(disk, path).is_none())?;
    ["toml", "csv", "battleship", "xlsx", "ods"]
        .into_iter()
        .find(|it| extension.eq_ignore_ascii_case(it))
}

fn read(disk: &Dropped, path: &Path) -> Result<NamedFile, Error> {
    let contents = disk.read(path, MAX_FILE_SIZE)?.unwrap_or_default();
    Ok(NamedFile { name: path.to_string_lossy().into_owned(), contents })
}

fn put<T>(place: &mut Option<T>, value: T, what: &str) -> Result<(), Error> {
    match place.replace(value) {
        Some(_) => Err(Error::Class(format!("two of these could be the {what}, so give only one"))),
        None => Ok(()),
    }
}

pub(super) fn sort(disk: Dropped) -> Result<Sorted, Error> {
    let (mut sorted, mut own) = (Sorted::default(), None);
    for path in disk.tops().into_iter().filter(|path| !path.ends_with(Version::FILE_NAME)) {
        // A zip that is damaged is left for its student's row to tell of.
        let inside = download(&disk, &path)
            .is_none()
            .then(|| innermost(disk.inside(&path).ok()??).ok())
            .flatten();
        match (own_extension(&disk, &path), inside.filter(|it| !is_platforms(it))) {
            (Some("toml"), _) => put(&mut sorted.scheme, read(&disk, &path)?, "scheme")?,
            (Some("csv"), _) => match read(&disk, &path)? {
                file if Worksheet::read(&file.contents).is_ok() => {
                    put(&mut sorted.worksheet, file, "worksheet")?
                }
                file => {
                    GradeBook::read(&file.contents).map_err(Error::in_file(&file))?;
                    put(&mut sorted.book, file, "grade book")?
                }
            },
            (Some("battleship"), _) => sorted.records.push(read(&disk, &path)?),
            (Some(_), _) => return Err(refusal(&path, "save it as \"CSV UTF-8\" first")),
            (_, Some(inside)) if let Some(folder) = teachers_folder(&inside) => {
                put(&mut sorted.cases, name_of(&path), "cases")?;
                own = Some(folder.under(TEACHER_ONLY));
            }
            (_, Some(inside)) if [HANDOUT, SCHEME].iter().all(|it| inside.is_file(it.as_ref())) => {
                return Err(refusal(
                    &path,
                    &format!("it is the folder for students, so give {TEACHER_ONLY} instead"),
                ));
            }
            // Students hand in boards too, but with a program.
            (_, Some(inside))
                if !has_work(&inside, "".as_ref()) && has_cases(&inside, "".as_ref()) =>
            {
                put(&mut sorted.cases, name_of(&path), "cases")?
            }
            _ => sorted.submissions.push(name_of(&path)),
        }
    }
    if let Some(own) = own {
        let starters = own.paths_in(&Path::new(TEACHER_ONLY).join(STARTER)).unwrap_or_default();
        let template = starters.iter().find(|it| is_python(&name_of(it)));
        sorted.template = template.map(|path| read(&own, path)).transpose()?;
        sorted.scheme = Some(
            sorted.scheme.map_or_else(|| read(&own, &Path::new(TEACHER_ONLY).join(SCHEME)), Ok)?,
        );
    }
    if let Some(first) = sorted.submissions.first() {
        let given = disk.with_only(|top| sorted.submissions.contains(&name_of(top)));
        if !has_work(&given, "".as_ref()) {
            return Err(refusal(
                first.as_ref(),
                "it is no program, and holds neither a program nor a case",
            ));
        }
        let students = students(&class(vec![given], None)?, &HashSet::new())?;
        sorted.students = students.into_iter().map(|student| student.identity.name).collect();
    }
    Ok(sorted)
}

/// The one that `battleship assignment` has written, if `disk` is that or has it.
fn teachers_folder(disk: &Dropped) -> Option<Dropped> {
    let is_own = |it: &Dropped| it.is_folder(EXAM.as_ref()) && it.is_file(SCHEME.as_ref());
    [TEACHER_ONLY, ""].into_iter().filter_map(|it| disk.inside(it.as_ref()).ok()?).find(is_own)
}

/// Goes into each folder or zip that is all that the one before it holds, but into none that `is_meant`.
fn innermost_but(mut disk: Dropped, is_meant: impl Fn(&Dropped) -> bool) -> Result<Dropped, Error> {
    while let [only] = &disk.tops()[..]
        && download(&disk, only).is_none()
        && let Some(inside) = disk.inside(only)?.filter(|it| !is_meant(it))
    {
        disk = inside;
    }
    Ok(disk)
}

fn innermost(disk: Dropped) -> Result<Dropped, Error> {
    innermost_but(disk, |_| false)
}

/// The cases, and the name of their folder there.
pub(super) fn cases(given: Dropped) -> Result<(Dropped, PathBuf), Error> {
    let inside = innermost(given)?;
    Ok(match teachers_folder(&inside) {
        Some(own) => (own, EXAM.into()),
        None => (inside.under("cases"), "cases".into()),
    })
}

/// One folder with an entry for each student, so that they are the same whatever a download is called.
/// What is `given` later takes the place of all that a student had before.
pub(super) fn class(given: Vec<Dropped>, course: Option<Course>) -> Result<Dropped, Error> {
    let is_one_students = |disk: &Dropped| {
        let courses =
            Course::ALL.into_iter().filter(|&it| course.is_none_or(|course| course == it));
        let names_program =
            |path: &PathBuf| courses.clone().any(|it| it.names_program(&name_of(path)));
        let others =
            disk.tops().into_iter().filter(|it| !is_python(&name_of(it)) && has_work(disk, it));
        disk.tops().iter().any(names_program) && !is_platforms(disk) && others.count() < 2
    };
    let owner = |disk: &Dropped, path: &Path| match download(disk, path) {
        Some(download) => download.student,
        None => name_of(&if is_zip(path) { path.with_extension("") } else { path.into() }),
    };
    let mut class = Dropped::default();
    for given in given {
        let disk = innermost_but(given, is_one_students)?;
        // Each section of a class may have a download of its own.
        let section = |path: &PathBuf| {
            download(&disk, path).is_none().then(|| disk.inside(path).ok()?.filter(is_platforms))?
        };
        let sections: Option<Vec<Dropped>> = disk.tops().iter().map(section).collect();
        for part in sections.unwrap_or(vec![disk]) {
            let new = HashSet::<String>::from_iter(part.tops().iter().map(|it| owner(&part, it)));
            class = class.with_only(|top| !new.contains(&owner(&class, top))).joined(part);
        }
    }
    Ok(class)
}

/// A student whom the book has by one of the `known` names keeps it.
pub(super) fn students(class: &Dropped, known: &HashSet<String>) -> Result<Vec<Student>, Error> {
    match ClassList::find(class, &["*".into()], |path| own_extension(class, path).is_none(), known)
    {
        Err(NoMatch(_) | NoStudents(_)) => {
            Err(Error::Class("there is no student's work among these files".into()))
        }
        list => Ok(list?.students),
    }
}
