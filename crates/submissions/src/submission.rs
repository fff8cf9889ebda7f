//! A student's files, and which of them is the program.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use battleship_marking::case::is_case_file;
use battleship_marking::hand_in::Listing;
use battleship_marking::{
    CaseMark, Course, Entries, Exam, Inspection, PythonProgram, Sheet, Unclear, is_python,
    split_path,
};

use crate::file_kind::{is_code, is_zip};
use crate::hand_in::{Contents, HandIn};
use crate::{Disk, Error, Launch, Origin};

/// What Windows lets a command leave off a program's name.
const IMPLIED_EXTENSIONS: &[&str] =
    if cfg!(windows) { &["", ".exe", ".bat", ".cmd"] } else { &[""] };

pub struct Submission<'a> {
    pub launch: &'a Launch,
    hand_in: HandIn,
    listing: Listing,
    /// What takes the placeholder's place: a file of the hand-in, or if empty all of it.
    pub target: String,
    /// The folder of the program, where each case's files go. It is empty or ends in `/`.
    pub folder: String,
    pub python: Option<Arc<PythonProgram>>,
    /// A module that it imports, which lies beside it but is no part of it.
    left_behind: Option<String>,
}

impl<'a> Submission<'a> {
    /// Reads the files at `origin`, but for `secrets`, which are real paths. It fails with
    /// [`Error::NotMarked`] where it is unclear what to run.
    pub fn read(
        disk: &dyn Disk,
        origin: &Origin,
        launch: &'a Launch,
        course: Option<Course>,
        secrets: &[PathBuf],
    ) -> Result<Submission<'a>, Error> {
        let (hand_in, inner_paths) =
            (HandIn::default().read(disk, origin, secrets)?, launch.inner_paths());
        let (hand_in, program, is_target) = match &origin.program {
            None if launch.finds_python => {
                let (hand_in, python) = find_python(disk, hand_in, course)?;
                let (target, folder) = (python.path.clone(), split_path(&python.path).0.into());
                return Ok(Submission {
                    launch,
                    listing: hand_in.listing(disk, origin, &python.path),
                    hand_in,
                    target,
                    folder,
                    python: Some(python.into()),
                    left_behind: None,
                });
            }
            _ if !inner_paths.is_empty() => {
                let (hand_in, program) = find_inner(disk, hand_in, &inner_paths, origin, course)?;
                (hand_in, program, false)
            }
            Some(program) => (hand_in, Some(program.clone()), !launch.takes_folder()),
            None if launch.has_placeholder() => {
                let (hand_in, program) = unwrap(disk, hand_in, origin)?;
                (hand_in, program, !launch.takes_folder())
            }
            None => (hand_in, None, false),
        };
        let mut submission = Submission {
            launch,
            listing: hand_in.listing(disk, origin, program.as_deref().unwrap_or_default()),
            hand_in,
            target: String::new(),
            folder: String::new(),
            python: None,
            left_behind: None,
        };
        if let Some(program) = program {
            submission.set_program(program, is_target)?;
        }
        submission.left_behind =
            submission.python.as_ref().and_then(|it| origin.left_behind(disk, it));
        Ok(submission)
    }

    fn set_program(&mut self, mut path: String, is_target: bool) -> Result<(), Error> {
        let file = self.hand_in.files.get(&path).cloned();
        let file = file.ok_or_else(|| self.hand_in.lacking("it has no program"))?;
        // A shell must never see a name such as `a;rm b`.
        if is_target && !is_plain(&path) && (self.launch.embeds_path() || !is_python(&path)) {
            let extension = path.rsplit_once('.').map(|it| it.1).filter(|it| is_plain(it));
            path = ["submission"].into_iter().chain(extension).collect::<Vec<_>>().join(".");
            self.hand_in.files.insert(path.clone(), file);
        }
        if is_python(&path) || self.launch.finds_python {
            let python = PythonProgram::at(self.hand_in.contents(), &path);
            self.python = Some(python.map_err(|why| unclear(&self.hand_in, why))?.into());
        }
        self.folder = split_path(&path).0.into();
        self.target = if is_target { path } else { String::new() };
        Ok(())
    }

    /// The course that its source is for, if that can be told.
    pub fn course(&self) -> Option<Course> {
        self.python.as_ref()?.course()
    }

    /// The paths of the Python files that its program imports.
    pub fn modules(&self) -> impl Iterator<Item = &str> {
        self.python.iter().flat_map(|python| python.modules())
    }

    /// The name of what `path` is, or lies in, beside the program.
    pub fn beside_program<'p>(&self, path: &'p str) -> Option<&'p str> {
        path.strip_prefix(&self.folder)?.split('/').next()
    }

    /// The student's own inputs and outputs go into no copy.
    fn is_copied(&self, path: &str) -> bool {
        !self.beside_program(path).is_some_and(is_case_file)
    }

    /// The folders of a copy that is run.
    pub fn folders(&self) -> impl Iterator<Item = &str> {
        self.hand_in.folders.iter().map(String::as_str).filter(|path| self.is_copied(path))
    }

    /// Its files, each with whether it is executable.
    pub fn files(&self) -> impl Iterator<Item = (&str, &[u8], bool)> {
        self.hand_in.files.iter().filter_map(|(path, file)| match &file.contents {
            Contents::Bytes(bytes) if !is_zip(path) && self.is_copied(path) => {
                Some((path.as_str(), &bytes[..], file.is_executable))
            }
            _ => None,
        })
    }

    /// Its whole mark, given those for the cases. It fails with [`Error::NotMarked`] where the points
    /// would say nothing of the student's work.
    pub fn sheet(
        &self,
        marks: Vec<CaseMark>,
        exam: &Exam,
        entries: &Entries,
    ) -> Result<Sheet, Error> {
        let Exam { scheme, template, .. } = exam;
        let inspection =
            Inspection::new(&self.listing, self.python.as_deref(), template.as_ref(), scheme);
        let sheet = Sheet::new(marks, scheme).complete(inspection, entries, scheme);
        if sheet.marks.iter().any(CaseMark::is_right) {
            return Ok(sheet);
        }
        match (self.course(), &self.left_behind) {
            (Some(other), _) if other != scheme.course => Err(Error::not_marked(format!(
                "it looks like {other}, but the cases are of {}",
                scheme.course
            ))),
            (_, Some(module)) => Err(Error::not_marked(format!(
                "it imports {module}, which lies beside it but may be another student's: \
                 put all of one student's files in a folder, and name that"
            ))),
            _ => Ok(sheet),
        }
    }
}

/// Whether no shell, language or locale gives any of its characters a meaning.
fn is_plain(name: &str) -> bool {
    name.chars().all(|character| character.is_ascii_alphanumeric() || "/._-".contains(character))
}

fn unclear(hand_in: &HandIn, why: Unclear) -> Error {
    match why {
        Unclear::NoFile => hand_in.lacking(why),
        why => Error::not_marked(why),
    }
}

/// A zip file beside a program may hold the course's examples, so it counts only if the program is
/// not plain to see, or if it has one with the assignment's name.
fn find_python(
    disk: &dyn Disk,
    hand_in: HandIn,
    course: Option<Course>,
) -> Result<(HandIn, PythonProgram), Error> {
    let has_usual_name = |it: &PythonProgram| {
        Course::ALL.iter().any(|course| course.names_program(split_path(&it.path).1))
    };
    let loose =
        PythonProgram::find(hand_in.contents(), course).map_err(|why| unclear(&hand_in, why));
    let loose = loose.and_then(|it| match it.course() {
        None if !has_usual_name(&it) && hand_in.has_unopened_work() => {
            Err(hand_in.lacking(format_args!("{} does not look like the program", it.path)))
        }
        _ => Ok(it),
    });
    if !hand_in.can_unpack() || loose.as_ref().is_ok_and(has_usual_name) {
        return Ok((hand_in, loose?));
    }
    let packed = hand_in.unpacked(disk).and_then(|all| find_python(disk, all, course));
    match loose {
        Ok(loose)
            if loose.course().is_some()
                && !packed.as_ref().is_ok_and(|it| has_usual_name(&it.1)) =>
        {
            Ok((hand_in, loose))
        }
        _ => packed,
    }
}

/// Narrows `hand_in` to the folder that has one of `paths`, and gives the program if that path is one.
/// Where only a wildcard is not found, the script may not need it, and gets the whole hand-in.
fn find_inner(
    disk: &dyn Disk,
    mut hand_in: HandIn,
    paths: &[String],
    origin: &Origin,
    course: Option<Course>,
) -> Result<(HandIn, Option<String>), Error> {
    let paths = paths
        .iter()
        .flat_map(|path| IMPLIED_EXTENSIONS.iter().map(move |it| format!("{path}{it}")));
    // A path with a wildcard, such as `lib/*`, may match a folder that is not the program's.
    let is_exact = |path: &String| !path.contains(['*', '?', '[']);
    let mut paths = Vec::from_iter(paths);
    paths.sort_by_key(|path| !is_exact(path));
    let roots_of = |hand_in: &HandIn, path: &String| {
        let (pattern, depth) = (glob::Pattern::new(path).ok(), path.split('/').count());
        let root_of = |entry: &String| {
            let names = Vec::from_iter(entry.trim_end_matches('/').split('/'));
            let is_meant = |inner: String| {
                inner == *path || pattern.as_ref().is_some_and(|it| it.matches(&inner))
            };
            let above = names.windows(depth).position(|inner| is_meant(inner.join("/")))?;
            Some(String::from_iter(names[..above].iter().map(|name| format!("{name}/"))))
        };
        let mut roots =
            Vec::from_iter(hand_in.files.keys().chain(&hand_in.folders).filter_map(root_of));
        roots.sort();
        roots.dedup_by(|next, above| next.starts_with(&**above));
        roots
    };
    let find = |hand_in: &HandIn| {
        paths.iter().map(|path| (path, roots_of(hand_in, path))).find(|it| !it.1.is_empty())
    };
    let needed = paths.iter().find(|path| is_exact(path));
    let mut opened = None;
    while let last = opened.as_ref().unwrap_or(&hand_in)
        && find(last).is_none()
        && last.can_unpack()
    {
        opened = Some(last.unpacked(disk)?);
    }
    let last = opened.as_ref().unwrap_or(&hand_in);
    let (path, roots) = match (find(last), needed) {
        (Some(found), _) => found,
        (None, Some(path)) => return Err(last.lacking(format_args!("it has no {path}"))),
        (None, None) => return unwrap(disk, hand_in, origin),
    };
    hand_in = opened.unwrap_or(hand_in);
    if let [one, other, ..] = &roots[..] {
        return Err(Error::not_marked(format!(
            "the program could be {one}{path} or {other}{path}"
        )));
    }
    hand_in.narrow_to(&roots[0]);
    let program = match hand_in.files.contains_key(path) {
        true => Some(path.clone()),
        // The bans hold for the program that `*.py` stands for.
        false if is_python(path) => Some(
            PythonProgram::find(hand_in.contents(), course)
                .map_err(|why| unclear(&hand_in, why))?
                .path,
        ),
        false => None,
    };
    Ok((hand_in, program))
}

/// For a command that takes all of a submission: opens one that is only an archive, and gives its
/// program if `origin` is one file that holds one file.
fn unwrap(
    disk: &dyn Disk,
    mut hand_in: HandIn,
    origin: &Origin,
) -> Result<(HandIn, Option<String>), Error> {
    let is_packed = |it: &HandIn| {
        it.can_unpack() && !it.files.iter().any(|(path, file)| is_code(path) || file.is_executable)
    };
    let is_archive = is_packed(&hand_in);
    while is_packed(&hand_in) {
        hand_in.files.retain(|path, _| is_zip(path));
        hand_in = hand_in.unpacked(disk)?;
        let first = hand_in.files.keys().next().cloned().unwrap_or_default();
        let mut folders = first.rmatch_indices('/').map(|(at, _)| &first[..=at]);
        let common =
            folders.find(|folder| hand_in.files.keys().all(|path| path.starts_with(folder)));
        hand_in.narrow_to(common.unwrap_or_default());
    }
    match Vec::from_iter(hand_in.files.keys().cloned())[..] {
        [] => Err(hand_in.lacking("it has no program")),
        [ref only] if is_archive && origin.paths().all(Path::is_file) && is_python(only) => {
            Ok((hand_in, Some(only.clone())))
        }
        _ => Ok((hand_in, None)),
    }
}
