//! The fresh folder in which a program runs one case.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs};

use battleship_marking::{Case, Course, Kept};
use battleship_platform::command_line;
use battleship_runner::Limits;
use tempfile::TempDir;

use crate::Error;

/// The name of standard input in a folder that is kept.
const INPUT_NAME: &str = "input.txt";
/// How many of the files that a program makes are looked at.
const MOST_FILES: usize = 100;

pub(crate) struct Workplace {
    folder: TempDir,
    /// How much the output file held before the run.
    old_size: u64,
}

/// What a program has left in its folder.
#[derive(Default)]
pub(crate) struct Leavings {
    pub(crate) output: Option<Vec<u8>>,
    pub(crate) other_files: Vec<String>,
    /// A file that is too large, and its limit.
    pub(crate) flood: Option<(String, u64)>,
}

/// A new temporary folder, which is removed when it is dropped unless it is to be kept.
pub(crate) fn scratch_folder(keep: bool) -> Result<TempDir, Error> {
    let folder =
        tempfile::Builder::new().prefix("battleship-grade-").disable_cleanup(keep).tempdir();
    folder.map_err(|cause| Error::Write(env::temp_dir(), cause))
}

impl Workplace {
    pub(crate) fn prepare(case: &Case, keep: bool) -> Result<Workplace, Error> {
        let mut workplace = Workplace { folder: scratch_folder(keep)?, old_size: 0 };
        for (name, bytes) in &case.files {
            workplace.write(name, bytes)?;
        }
        if let Some(old) = case.old_output() {
            workplace.write(case.course().output_name(), old.as_bytes())?;
            workplace.old_size = old.len() as u64;
        }
        Ok(workplace)
    }

    pub(crate) fn path(&self) -> &Path {
        self.folder.path()
    }

    pub(crate) fn write(&self, name: &str, bytes: &[u8]) -> Result<PathBuf, Error> {
        let path = self.path().join(name);
        fs::write(&path, bytes).map_err(Error::writing(&path))?;
        Ok(path)
    }

    /// Removes it even if it was to be kept.
    pub(crate) fn remove(self) {
        drop(self.folder.close());
    }

    /// Only plain files are opened, since a link or a pipe could be endless.
    pub(crate) fn look(&self, case: &Case, limits: &Limits) -> Leavings {
        let (mut left, output_name) = (Leavings::default(), case.course().output_name());
        let listed = fs::read_dir(self.path()).into_iter().flatten().flatten().take(MOST_FILES);
        let others = Vec::from_iter(listed.map(|entry| entry.file_name()));
        // Windows and macOS would open it under any capitals, but a teacher's Linux will not.
        let is_misspelt = !others.contains(&output_name.into())
            && others.iter().any(|name| name.eq_ignore_ascii_case(output_name));
        let others = others.into_iter().filter(|name| name != output_name);
        for name in others.chain((!is_misspelt).then(|| output_name.into())) {
            let (path, name) = (self.path().join(&name), name.to_string_lossy().into_owned());
            let Some(size) =
                path.symlink_metadata().ok().filter(fs::Metadata::is_file).map(|it| it.len())
            else {
                continue;
            };
            if name == output_name && size > limits.output as u64 + self.old_size {
                left.flood = Some((name, limits.output as u64));
            } else if size >= limits.file {
                left.flood = Some((name, limits.file));
            } else if name == output_name {
                left.output = fs::read(path).ok();
            } else if case.files.iter().all(|(given, _)| *given != name) {
                left.other_files.push(name);
            }
        }
        left.other_files.sort();
        left
    }

    /// Says how to run `words` here again.
    pub(crate) fn keep(&self, case: &Case, words: &[OsString]) -> Result<Kept, Error> {
        let folder = self.path().to_string_lossy();
        let words = command_line::join(words.iter().map(|word| word.to_string_lossy()));
        let mut command = format!("{} && {words}", command_line::enter(self.path()));
        if case.course() == Course::Ultimate {
            // The program may have left a link or a pipe under this name.
            let _ = fs::remove_file(self.path().join(INPUT_NAME));
            self.write(INPUT_NAME, case.stdin.as_bytes())?;
            command += &format!(" < {INPUT_NAME}");
        }
        Ok(Kept { folder: folder.into_owned(), command })
    }
}
