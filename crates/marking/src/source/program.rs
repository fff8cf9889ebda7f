//! Which of a student's Python files is the program, and which are its modules.

use std::cell::OnceCell;

use battleship_core::text::printable;

use super::{Breach, Construct, FileMetrics, Source, Template};
use crate::report::some_of;
use crate::{Course, book};

const FILES_NAMED: usize = 6;
/// Among more Python files than this, only its name tells the program.
const MOST_SEARCHED: usize = 200;
const TEST_MODULES: [&str; 3] = ["pytest", "subprocess", "unittest"];

/// Why a submission has no program that can be marked.
#[derive(Debug, thiserror::Error)]
pub enum Unclear {
    #[error("it has no Python file")]
    NoFile,
    #[error("the program could be any of {0}: call it, and no other file, {1}")]
    Several(String, String),
    #[error("{0} is over {most} MiB, which is too large to search for bans", most = Source::MAX_FILE_SIZE >> 20)]
    TooLarge(String),
}

pub struct PythonProgram {
    /// Within the submission, with `/` after each folder.
    pub path: String,
    pub source: Source,
    /// The student's other files that it imports, at any remove.
    modules: Vec<(String, Source)>,
}

pub fn is_python(path: &str) -> bool {
    path.rsplit_once('.').is_some_and(|(_, extension)| extension.eq_ignore_ascii_case("py"))
}

/// The folder of a `path` within a submission, with its last `/`, and the name in it.
pub fn split_path(path: &str) -> (&str, &str) {
    path.split_at(path.rfind('/').map_or(0, |at| at + 1))
}

struct File<'a> {
    path: &'a str,
    bytes: &'a [u8],
    source: OnceCell<Source>,
}

impl File<'_> {
    fn folder(&self) -> &str {
        split_path(self.path).0
    }

    fn name(&self) -> &str {
        split_path(self.path).1
    }

    fn source(&self) -> Result<&Source, Unclear> {
        match self.bytes.len() {
            ..=Source::MAX_FILE_SIZE => Ok(self.source.get_or_init(|| Source::new(self.bytes))),
            _ => Err(Unclear::TooLarge(printable(self.path))),
        }
    }

    fn has_course(&self) -> bool {
        self.source().is_ok_and(|source| source.course().is_some())
    }

    fn has_name_of_test(&self) -> bool {
        let name = self.name().to_lowercase();
        name.starts_with("test") || name.ends_with("_test.py")
    }

    fn runs_tests(&self) -> bool {
        self.source()
            .is_ok_and(|it| TEST_MODULES.iter().any(|name| it.outline.imports.contains(*name)))
    }

    fn is_beneath(&self, other: &File) -> bool {
        self.folder() != other.folder() && self.folder().starts_with(other.folder())
    }
}

/// The Python files among all of a submission's, each given by its path and its contents.
struct Files<'a>(Vec<File<'a>>);

impl<'a> Files<'a> {
    fn new(all: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> Files<'a> {
        let python = all.into_iter().filter(|(path, _)| is_python(path));
        Files(python.map(|(path, bytes)| File { path, bytes, source: OnceCell::new() }).collect())
    }

    /// The file at `index`, and then all that it imports.
    fn with_modules(&self, index: usize) -> Result<Vec<usize>, Unclear> {
        let (mut found, mut searched) = (vec![index], 0);
        let mut others = Vec::from_iter((0..self.0.len()).filter(|&other| other != index));
        while let Some(&next) = found.get(searched) {
            let imports = &self.0[next].source()?.outline.imports;
            found.extend(others.extract_if(.., |other| {
                let Some(path) = self.0[*other].path.strip_prefix(self.0[index].folder()) else {
                    return false;
                };
                let module = path[..path.len() - ".py".len()].trim_end_matches("/__init__");
                module.rsplit('/').next().is_some_and(|name| imports.contains(name))
                    && module.split('/').all(|name| {
                        imports.contains(name) || self.0[next].path.split('/').any(|it| it == name)
                    })
            }));
            searched += 1;
        }
        Ok(found)
    }

    /// Those with the assignment's name, but for any in a folder beneath another, such as `old`.
    fn named_for(&self, courses: &[Course]) -> Vec<usize> {
        let is_usual = |file: &File| {
            let name = book::without_copy_number(file.name());
            courses.iter().any(|course| course.names_program(&name))
        };
        let named = Vec::from_iter((0..self.0.len()).filter(|&it| is_usual(&self.0[it])));
        let is_top =
            |&index: &usize| !named.iter().any(|&it| self.0[index].is_beneath(&self.0[it]));
        named.iter().copied().filter(is_top).collect()
    }

    /// Those that no other imports and that, with their modules, look like a course's program.
    fn entry_points(&self) -> Vec<usize> {
        if self.0.len() > MOST_SEARCHED {
            return Vec::new();
        }
        let mut is_imported = vec![false; self.0.len()];
        let mut likely = Vec::new();
        for (index, file) in self.0.iter().enumerate() {
            let is_likely = match self.with_modules(index) {
                // A beginner may call the program itself `test.py`.
                Ok(_) if file.has_name_of_test() => file.has_course() && !file.runs_tests(),
                Ok(files) => {
                    files[1..].iter().for_each(|&module| is_imported[module] = true);
                    files.iter().any(|&it| self.0[it].has_course())
                }
                // What is too large to read may be anything.
                Err(_) => true,
            };
            likely.extend(is_likely.then_some(index));
        }
        likely.retain(|&index| !is_imported[index]);
        likely
    }

    /// Those that could be the program, given the ones `named` for it.
    fn candidates(&self, mut named: Vec<usize>) -> Result<Vec<usize>, Unclear> {
        let [only] = named[..] else {
            return Ok(if named.is_empty() { self.entry_points() } else { named });
        };
        let is_game = self.with_modules(only)?.iter().any(|&it| self.0[it].has_course());
        if is_game && !self.0.iter().any(|other| self.0[only].is_beneath(other)) {
            return Ok(named);
        }
        let others = self.entry_points();
        // An editor may have made a `main.py`, or an empty file. Any other is the student's own
        // choice, however broken.
        let file = &self.0[only];
        let is_editors = file.name() == "main.py" || file.bytes.trim_ascii().is_empty();
        if !is_game && is_editors && others.len() == 1 {
            return Ok(others);
        }
        // One in a subfolder may be an old one.
        let is_rival =
            |&it: &usize| self.0[only].is_beneath(&self.0[it]) && !self.0[it].has_name_of_test();
        named.extend(others.into_iter().filter(is_rival));
        Ok(named)
    }

    fn choose(&self, course: Option<Course>) -> Result<usize, Unclear> {
        let courses = if course.is_some() { course.as_slice() } else { &Course::ALL };
        let mut likely = match self.0.len() {
            0 => return Err(Unclear::NoFile),
            1 => return Ok(0),
            _ => self.candidates(self.named_for(courses))?,
        };
        if likely.is_empty() {
            likely.extend(0..self.0.len());
        }
        // An archive often holds a second copy of all that lies beside it.
        let contents = |&index: &usize| {
            let files = self.with_modules(index).ok()?;
            Some(Vec::from_iter(files.into_iter().map(|file| self.0[file].bytes)))
        };
        let first = contents(&likely[0]);
        let is_copy = |other: &usize| {
            let (file, copy) = (&self.0[likely[0]], &self.0[*other]);
            (file.name() == copy.name() || file.has_course())
                && first.is_some()
                && contents(other) == first
        };
        if likely[1..].iter().all(is_copy) {
            return Ok(likely[0]);
        }
        let paths = Vec::from_iter(likely.iter().map(|&index| printable(self.0[index].path)));
        let names = Vec::from_iter(courses.iter().map(|course| course.program_name()));
        Err(Unclear::Several(some_of(&paths, FILES_NAMED), names.join(" or ")))
    }

    fn into_program(mut self, index: usize) -> Result<PythonProgram, Unclear> {
        let mut sources = self.with_modules(index)?.into_iter().filter_map(|index| {
            let file = &mut self.0[index];
            Some((file.path.to_owned(), file.source.take()?))
        });
        let (path, source) = sources.next().ok_or(Unclear::NoFile)?;
        Ok(PythonProgram { path, source, modules: sources.collect() })
    }
}

impl PythonProgram {
    /// Finds it among `files`, each a path and its contents. It is the only Python file, or the one
    /// with the assignment's name, or else the only one that starts something like a course's game.
    pub fn find<'a>(
        files: impl IntoIterator<Item = (&'a str, &'a [u8])>,
        course: Option<Course>,
    ) -> Result<PythonProgram, Unclear> {
        let files = Files::new(files);
        let index = files.choose(course)?;
        files.into_program(index)
    }

    /// The one at `path`.
    pub fn at<'a>(
        files: impl IntoIterator<Item = (&'a str, &'a [u8])>,
        path: &str,
    ) -> Result<PythonProgram, Unclear> {
        let files = Files::new(files);
        let index = files.0.iter().position(|file| file.path == path).ok_or(Unclear::NoFile)?;
        files.into_program(index)
    }

    /// The paths of the student's other files that it imports.
    pub fn modules(&self) -> impl Iterator<Item = &str> {
        self.modules.iter().map(|(path, _)| path.as_str())
    }

    /// Its own file and then its modules, each with its path.
    pub(super) fn files(&self) -> impl Iterator<Item = (&str, &Source)> {
        let modules = self.modules.iter().map(|(path, source)| (path.as_str(), source));
        [(self.path.as_str(), &self.source)].into_iter().chain(modules)
    }

    /// The course that it is for, if that can be told.
    pub fn course(&self) -> Option<Course> {
        self.files().find_map(|(_, source)| source.course())
    }

    /// Those of its own file, and then those of its modules.
    pub fn breaches(
        &self,
        course: Course,
        template: Option<&Template>,
        constructs: &[Construct],
    ) -> Vec<Breach> {
        let mut breaches = self.source.breaches(course, template, constructs);
        for (path, source) in &self.modules {
            let in_module = |breach| Breach { file: Some(printable(path)), ..breach };
            breaches.extend(source.breaches(course, None, constructs).into_iter().map(in_module));
        }
        breaches
    }

    /// In the same order.
    pub(crate) fn metrics(&self, course: Course, template: Option<&Template>) -> Vec<FileMetrics> {
        let templates = [template].into_iter().chain(std::iter::repeat(None));
        let files = self.files().zip(templates);
        files
            .map(|((path, it), template)| it.metrics(path, it.ownership(course, template)))
            .collect()
    }
}
