//! Finding the entries, and telling from its files how each is built and run.

use std::fs;
use std::path::{Path, PathBuf};

use battleship_arena::Language;
use battleship_core::text::{decode, printable};
use battleship_grader::LocalDisk;
use battleship_platform::command_line;
use battleship_submissions::Files;
use battleship_submissions::file_kind::{is_code, is_litter, is_other_archive, is_zip};

use crate::Error;

/// The files that hold an entry's own commands.
const COMMAND_FILE: &str = "command.txt";
const BUILD_FILE: &str = "build.txt";

/// A folder or a zip file that was handed in.
#[derive(Clone, Debug)]
pub struct Entry {
    /// Safe to print.
    pub name: String,
    pub path: PathBuf,
}

/// How an entry is made into a bot.
pub(crate) struct Recipe {
    /// What is run first, before any build that its language needs.
    pub(crate) build: Option<Vec<String>>,
    pub(crate) run: Run,
}

pub(crate) enum Run {
    Starter(Language),
    Command(Vec<String>),
}

impl Entry {
    /// Those in `folder`, by name. The contest's own folder, `out`, may lie among them. A loose program
    /// counts too, so that its author is told why it does not play.
    pub fn all_in(folder: &Path, out: &Path) -> Result<Vec<Entry>, Error> {
        let (mut entries, out) = (Vec::new(), out.canonicalize().ok());
        for item in fs::read_dir(folder).map_err(Error::reading(folder))? {
            let item = item.map_err(Error::reading(folder))?;
            let path = item.path();
            let is_entry =
                path.is_dir() || is_zip(&path) || is_code(&path) || is_other_archive(&path);
            if is_entry && !is_litter(&item.file_name()) && path.canonicalize().ok() != out {
                let name = if is_zip(&path) { path.file_stem() } else { path.file_name() };
                let name = printable(&name.unwrap_or_default().to_string_lossy());
                entries.push(Entry { name, path });
            }
        }
        entries.sort_by(|a, b| a.name.cmp(&b.name));
        if entries.is_empty() { Err(Error::NoEntries(folder.into())) } else { Ok(entries) }
    }

    /// The error says what is wrong with it.
    pub(crate) fn read(&self) -> Result<(Files, Recipe), String> {
        if !self.path.is_dir() && !is_zip(&self.path) {
            return Err("it is neither a folder nor a zip file".into());
        }
        let signs = Language::ALL.map(Language::sign);
        let signs = Vec::from_iter([COMMAND_FILE].into_iter().chain(signs));
        let files = Files::find(&LocalDisk, &self.path, &signs);
        let files = files.map_err(|error| error.to_string())?;
        let command = |name: &str| files.get(name).map(|bytes| words(name, bytes)).transpose();
        let languages = Language::ALL.into_iter().filter(|it| files.get(it.sign()).is_some());
        let run = match (command(COMMAND_FILE)?, &Vec::from_iter(languages)[..]) {
            (Some(own), _) => Run::Command(own),
            (None, &[language]) => Run::Starter(language),
            (None, several) => {
                let signs = Vec::from_iter(several.iter().map(|it| it.sign())).join(" and ");
                return Err(format!("it has {signs}: put the command to run in {COMMAND_FILE}"));
            }
        };
        let recipe = Recipe { build: command(BUILD_FILE)?, run };
        Ok((files, recipe))
    }
}

fn words(name: &str, bytes: &[u8]) -> Result<Vec<String>, String> {
    let text = decode(bytes);
    let lines = text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty());
    let [line] = Vec::from_iter(lines)[..] else {
        return Err(format!("{name} must hold one line, with a command"));
    };
    command_line::split(line).map_err(|_| format!("{name} has a quote that is not closed"))
}
