//! The fresh folder in which a program runs one case.

use std::ffi::OsString;
use std::fs;
use std::path::Path;

use battleship_classroom::referee::OUTPUT_NAME;
use tempfile::TempDir;

use crate::submission::scratch_folder;
use crate::{Case, Course, Error, Fault, Finding, Kept};

const OLD_LINE: &str = "This line is from an old Battleship.out, which must be replaced.\n";
/// The name of standard input in a folder that is kept.
const INPUT_NAME: &str = "input.txt";

pub(super) struct Workplace {
    folder: TempDir,
    /// What `Battleship.out` held before the run.
    old: String,
}

impl Workplace {
    pub(super) fn prepare(case: &Case, keep: bool) -> Result<Workplace, Error> {
        let mut workplace = Workplace { folder: scratch_folder(keep)?, old: String::new() };
        case.files.iter().try_for_each(|(name, bytes)| workplace.write(name, bytes))?;
        if case.course == Course::Referee {
            // Longer than the new one, so that writing over it without emptying it shows.
            workplace.old = OLD_LINE.repeat(case.key.expected().text.len() / OLD_LINE.len() + 16);
            workplace.write(OUTPUT_NAME, workplace.old.as_bytes())?;
        }
        Ok(workplace)
    }

    pub(super) fn path(&self) -> &Path {
        self.folder.path()
    }

    fn write(&self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        let path = self.path().join(name);
        fs::write(&path, bytes).map_err(Error::writing(&path))
    }

    /// The `Battleship.out` that the program wrote.
    pub(super) fn written(&self, limit: usize) -> Result<Vec<u8>, Box<Finding>> {
        let path = self.path().join(OUTPUT_NAME);
        let size =
            fs::symlink_metadata(&path).ok().filter(fs::Metadata::is_file).map(|it| it.len());
        if size.is_some_and(|size| size > (limit + self.old.len()) as u64) {
            let message = format!("the program flooded {OUTPUT_NAME} (over {} MiB)", limit >> 20);
            return Err(Box::new(Finding::new(Fault::FloodedOutput, message)));
        }
        let kept = |how: &str| {
            Finding::new(
                Fault::FileNotReplaced,
                format!("the old {OUTPUT_NAME} is {how}, not replaced"),
            )
            .hint("open it once for writing (mode \"w\"), which empties it")
        };
        let unwritten = |how: &str| {
            Finding::new(Fault::FileNotWritten, format!("{OUTPUT_NAME} is {how}")).hint(
                "write all that is printed to a file of exactly that name in the current folder, and close it",
            )
        };
        Err(Box::new(match size.and_then(|_| fs::read(&path).ok()) {
            Some(bytes) if bytes.is_empty() => unwritten("empty"),
            Some(bytes) if bytes == self.old.as_bytes() => unwritten("not written"),
            Some(bytes) if bytes.starts_with(OLD_LINE.as_bytes()) => kept("appended to"),
            Some(bytes) if bytes.ends_with(OLD_LINE.as_bytes()) => kept("written over"),
            Some(bytes) => return Ok(bytes),
            None => unwritten("not written"),
        }))
    }

    /// Says how to run `words` here again.
    pub(super) fn keep(&self, case: &Case, words: &[OsString]) -> Result<Kept, Error> {
        let folder = self.path().to_string_lossy();
        let words = shell_words::join(words.iter().map(|word| word.to_string_lossy()));
        let mut command = format!("cd {} && {words}", shell_words::quote(&folder));
        if case.course == Course::Ultimate {
            // The program may have left a link or a pipe under this name.
            let _ = fs::remove_file(self.path().join(INPUT_NAME));
            self.write(INPUT_NAME, case.stdin.as_bytes())?;
            command += &format!(" < {INPUT_NAME}");
        }
        Ok(Kept { folder: folder.into_owned(), command })
    }
}
