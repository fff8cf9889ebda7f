//! Which of a student's Python files is the program, and which are its modules.

use std::cell::OnceCell;

use battleship_core::text::printable;

use super::{Breach, Source, Template};
use crate::report::some_of;
use crate::{Course, book};

const FILES_NAMED: usize = 6;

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

struct File<'a> {
    path: &'a str,
    bytes: &'a [u8],
    source: OnceCell<Source>,
}

impl File<'_> {
    /// With its last `/`.
    fn folder(&self) -> &str {
        &self.path[..self.path.rfind('/').map_or(0, |at| at + 1)]
    }

    fn name(&self) -> &str {
        &self.path[self.folder().len()..]
    }

    fn source(&self) -> Result<&Source, Unclear> {
        match self.bytes.len() {
            ..=Source::MAX_FILE_SIZE => Ok(self.source.get_or_init(|| Source::new(self.bytes))),
            _ => Err(Unclear::TooLarge(printable(self.path))),
        }
    }

    fn is_test(&self) -> bool {
        let name = self.name().to_lowercase();
        name.starts_with("test") || name.ends_with("_test.py")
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
        let is_beneath = |file: &File, other: &File| {
            file.folder() != other.folder() && file.folder().starts_with(other.folder())
        };
        let is_top =
            |&index: &usize| !named.iter().any(|&it| is_beneath(&self.0[index], &self.0[it]));
        named.iter().copied().filter(is_top).collect()
    }

    /// Those that no other imports and that, with their modules, look like a course's program.
    fn entry_points(&self) -> Result<Vec<usize>, Unclear> {
        let mut is_imported = vec![false; self.0.len()];
        let mut likely = Vec::new();
        for index in (0..self.0.len()).filter(|&it| !self.0[it].is_test()) {
            let files = self.with_modules(index)?;
            files[1..].iter().for_each(|&module| is_imported[module] = true);
            let has_course =
                |&file: &usize| self.0[file].source().is_ok_and(|it| it.course().is_some());
            likely.extend(files.iter().any(has_course).then_some(index));
        }
        likely.retain(|&index| !is_imported[index]);
        Ok(likely)
    }

    fn choose(&self, course: Option<Course>) -> Result<usize, Unclear> {
        let courses = if course.is_some() { course.as_slice() } else { &Course::ALL };
        let mut likely = match (self.0.len(), self.named_for(courses)) {
            (0, _) => return Err(Unclear::NoFile),
            (1, _) => return Ok(0),
            (_, named) if named.is_empty() => self.entry_points()?,
            (_, named) => named,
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
            self.0[*other].name() == self.0[likely[0]].name() && contents(other) == first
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

    /// The course that it is for, if that can be told.
    pub fn course(&self) -> Option<Course> {
        self.source.course().or_else(|| self.modules.iter().find_map(|(_, it)| it.course()))
    }

    /// Those of its own file, and then those of its modules.
    pub fn breaches(&self, course: Course, template: Option<&Template>) -> Vec<Breach> {
        let mut breaches = self.source.breaches(course, template);
        for (path, source) in &self.modules {
            let in_module = |breach| Breach { file: Some(printable(path)), ..breach };
            breaches.extend(source.breaches(course, None).into_iter().map(in_module));
        }
        breaches
    }
}
