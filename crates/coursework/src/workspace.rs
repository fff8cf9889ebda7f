//! A student's files: which is the program, which course it is for, and what new files do to them.

use battleship_core::text::printable;
use battleship_marking::book::without_copy_number;
use battleship_marking::{Course, PythonProgram, is_python};
use serde::{Deserialize, Serialize};
use serde_with::As;
use serde_with::base64::Base64;
use ts_rs::TS;

use crate::files::check_size;
use crate::{Error, archive};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct NamedFile {
    pub name: String,
    /// In Base64, since the page must not guess at a file's encoding.
    #[serde(with = "As::<Base64>")]
    #[ts(type = "string")]
    pub contents: Vec<u8>,
}

/// The page stores it, so later releases must go on reading it.
#[derive(Default, Serialize, Deserialize, TS)]
pub struct Workspace {
    pub(crate) files: Vec<NamedFile>,
    /// The name of the file to run. The student is asked if it cannot be told.
    program: Option<String>,
    course: Option<Course>,
    /// Whether the program's text shows its course, so that there is nothing to choose.
    is_recognised: bool,
}

#[derive(Serialize, TS)]
pub struct Added {
    workspace: Workspace,
    /// The names under which the files were taken in.
    taken: Vec<String>,
    /// Those that neither are Python nor could be a program's input.
    left_out: Vec<String>,
}

impl Workspace {
    /// Takes files in, each in the place of any that it is a copy of, and looks at the program afresh.
    pub(crate) fn add(mut self, added: Vec<NamedFile>) -> Result<Added, Error> {
        let (mut taken, mut left_out) = (Vec::new(), Vec::new());
        let mut files = Vec::new();
        for file in added {
            files.extend(archive::unpack(file, &mut left_out)?);
        }
        // Of two files that come together, neither is a mended copy of the other.
        let is_old = |name: &String| files.iter().all(|it| it.name != *name);
        let mut old = Vec::from_iter(self.files.iter().map(|it| it.name.clone()).filter(is_old));
        for mut file in files {
            let original = without_copy_number(&file.name);
            if self.files.iter().all(|it| it.name != file.name) && old.contains(&original) {
                old.retain(|name| *name != original);
                file.name = original;
            }
            taken.push(file.name.clone());
            match self.files.iter_mut().find(|it| it.name == file.name) {
                Some(same) => *same = file,
                None => self.files.push(file),
            }
        }
        check_size(self.files.iter().map(|file| (&*file.name, file.contents.len())))?;
        let program = self.choose_program(&taken);
        let name = program.as_ref().map(|it| it.path.clone());
        let shown = program.and_then(|it| it.course());
        let chosen = self.course.filter(|_| name == self.program);
        let named = Course::ALL.into_iter().find(|it| name.iter().any(|n| it.names_program(n)));
        let (course, is_recognised) = (shown.or(chosen).or(named), shown.is_some());
        let workspace = Workspace { program: name, course, is_recognised, ..self };
        Ok(Added { workspace, taken, left_out })
    }

    /// A game among the `new` files takes over, unless the present program imports it.
    fn choose_program(&self, new: &[String]) -> Option<PythonProgram> {
        let present = self.program().ok();
        let is_module = |name| present.iter().any(|it| it.modules().any(|module| module == name));
        let candidates = self
            .contents()
            .filter(|&(name, _)| new.iter().any(|it| it == name) && !is_module(name));
        PythonProgram::find(candidates, None)
            .and_then(|found| PythonProgram::at(self.contents(), &found.path))
            .ok()
            .filter(|it| {
                it.course().is_some() || Course::ALL.iter().any(|c| c.names_program(&it.path))
            })
            .or(present)
            .or_else(|| PythonProgram::find(self.contents(), None).ok())
    }

    pub(crate) fn program(&self) -> Result<PythonProgram, Error> {
        PythonProgram::at(self.contents(), self.program.as_deref().unwrap_or_default())
            .map_err(|cause| Error::NoProgram(printable(&cause.to_string())))
    }

    pub(crate) fn contents(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.files.iter().map(|file| (file.name.as_str(), &file.contents[..]))
    }

    /// Those that are not code.
    pub(crate) fn inputs(&self) -> impl Iterator<Item = &NamedFile> {
        self.files.iter().filter(|file| !is_python(&file.name))
    }
}
