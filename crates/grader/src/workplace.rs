//! The fresh folder in which a program runs one case: a copy of the submission, with the case's
//! files beside the program.

use std::collections::HashSet;
use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;

use battleship_marking::{Case, Course, KeptFolder};
use battleship_platform::command_line;
use battleship_platform::files::real_path;
use battleship_runner::Limits;
use battleship_submissions::Submission;

use crate::temp_copy::{create, within};
use crate::{Error, TempCopy};

/// The name of standard input in a folder that is kept.
const INPUT_NAME: &str = "input.txt";
/// How many of the files that a program makes are looked at.
const MOST_FILES: usize = 100;

pub(crate) struct Workplace {
    pub(crate) copy: TempCopy,
    /// Where the program runs.
    pub(crate) folder: PathBuf,
    /// The names in that folder before the run, but for the output's.
    given: HashSet<OsString>,
    /// How much the output file held before the run.
    old_size: u64,
}

/// What a program has left in its folder.
#[derive(Default)]
pub(crate) struct WrittenFiles {
    pub(crate) output: Option<Vec<u8>>,
    pub(crate) other_files: Vec<String>,
    /// A file that is too large, and its limit.
    pub(crate) flood: Option<(String, u64)>,
}

impl Workplace {
    /// `program` takes the place of the submission's Python file. It is removed when it is dropped,
    /// unless it is to be kept.
    pub(crate) fn prepare(
        case: &Case,
        submission: &Submission,
        program: Option<&str>,
        keep: bool,
    ) -> Result<Workplace, Error> {
        let copy = TempCopy::empty("battleship-grade-", keep)?;
        let is_program = |path: &str| submission.python.as_ref().is_some_and(|it| it.path == path);
        let files = || {
            submission.files().map(|(path, bytes, is_executable)| {
                let changed = program.filter(|_| is_program(path));
                (path, changed.map_or(bytes, str::as_bytes), is_executable)
            })
        };
        copy.fill(submission.folders(), files())?;
        let paths = submission.folders().chain(files().map(|(path, ..)| path));
        let given =
            paths.filter_map(|path| submission.beside_program(path)).map(OsString::from).collect();
        let folder = within(&copy.root, &submission.folder);
        let mut workplace = Workplace { copy, folder, given, old_size: 0 };
        for (name, bytes) in case.working_files() {
            workplace.write(&name, &bytes)?;
            workplace.given.insert(name.into());
        }
        if let Some(old) = case.old_output() {
            workplace.write(case.course().output_name(), old.as_bytes())?;
            workplace.old_size = old.len() as u64;
        }
        Ok(workplace)
    }

    fn write(&self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        let path = self.folder.join(name);
        create(&path, bytes, false).map_err(Error::writing(&path))
    }

    /// The program may have put a link in the place of its folder, to lead us to the answers.
    fn is_in_place(&self) -> bool {
        self.folder == self.copy.root
            || real_path(&self.folder).is_ok_and(|real| real == self.folder)
    }

    /// Only plain files are opened, since a link or a pipe could be endless.
    pub(crate) fn look(&self, case: &Case, limits: &Limits) -> WrittenFiles {
        let (mut left, output_name) = (WrittenFiles::default(), case.course().output_name());
        if !self.is_in_place() {
            return left;
        }
        let listed =
            fs::read_dir(&self.folder).into_iter().flatten().flatten().map(|it| it.file_name());
        let others =
            Vec::from_iter(listed.filter(|name| !self.given.contains(name)).take(MOST_FILES));
        // Windows and macOS would open it under any capitals, but a teacher's Linux will not.
        let is_misspelt = !others.contains(&output_name.into())
            && others.iter().any(|name| name.eq_ignore_ascii_case(output_name));
        let others = others.into_iter().filter(|name| name != output_name);
        for name in others.chain((!is_misspelt).then(|| output_name.into())) {
            let (path, name) = (self.folder.join(&name), name.to_string_lossy().into_owned());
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
            } else {
                left.other_files.push(name);
            }
        }
        left.other_files.sort();
        left
    }

    /// Says how to run `words` here again.
    pub(crate) fn keep(&self, case: &Case, words: &[OsString]) -> Result<KeptFolder, Error> {
        let words = command_line::join(words.iter().map(|word| word.to_string_lossy()));
        let mut command = format!("{} && {words}", command_line::enter(&self.folder));
        if case.course() == Course::Ultimate && self.is_in_place() {
            // The program may have left a link or a pipe under this name.
            let _ = fs::remove_file(self.folder.join(INPUT_NAME));
            self.write(INPUT_NAME, case.stdin.as_bytes())?;
            command += &format!(" < {INPUT_NAME}");
        }
        Ok(KeptFolder { folder: self.folder.to_string_lossy().into_owned(), command })
    }
}
