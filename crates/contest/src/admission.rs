//! Building an entry and checking it, in the sandbox.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use battleship_arena::{Allowance, Entrant, Finding, Language};
use battleship_core::Rules;
use battleship_core::text::{decode, printable};
use battleship_grader::{Environment, Isolation, LocalDisk, TempCopy, usual_view};
use battleship_runner::{FileView, Limits, Verdict, find_python, log};
use battleship_submissions::Files;
use serde::Serialize;

use crate::Error;
use crate::entry::{Recipe, Run};

const BUILD_TIME: Duration = Duration::from_secs(300);
const BUILD_MEMORY: u64 = 4 << 30;
/// The lines of a failed build that are shown: from a compiler's first error, or else the last.
const BUILD_LINES: usize = 12;
/// It is not the contest's, which would be spent on games that do not count.
const CHECK_SEED: u64 = 1;
/// This leaves the program in `bin`, and all else in a folder that is not read back.
const CARGO: &str =
    "cargo install --quiet --offline --no-track --path . --root . --target-dir .build";

/// Why an entry does not play.
#[derive(Clone, Debug, Serialize)]
pub struct Failure {
    pub name: String,
    pub stage: Stage,
    /// Safe to print, as the log is.
    pub reason: String,
    pub log: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stage {
    Read,
    Build,
    Check,
}

impl Failure {
    pub(crate) fn new(name: &str, stage: Stage, reason: impl ToString) -> Failure {
        Failure {
            name: name.into(),
            stage,
            reason: printable(&reason.to_string()),
            log: Vec::new(),
        }
    }

    /// What went wrong, to follow the entry's name.
    pub fn summary(&self) -> String {
        let what = match self.stage {
            Stage::Read => "cannot be run",
            Stage::Build => "did not build",
            Stage::Check => "failed the check",
        };
        format!("{what}: {}", self.reason)
    }
}

/// What has become of an entry.
pub enum Notice<'a> {
    /// It is new, and has passed.
    Admitted(&'a str),
    /// Its files are not those that played before, so its games are played again.
    Changed(&'a str),
    Failed(&'a Failure),
}

/// An entry that is ready to run.
pub(crate) struct Built {
    files: Files,
    command: Vec<OsString>,
}

/// Where entries are built and run.
pub struct Host {
    pub building: Isolation,
    pub playing: Isolation,
}

fn cargo_home() -> Option<PathBuf> {
    env::var_os("CARGO_HOME").map(PathBuf::from).or(env::home_dir().map(|home| home.join(".cargo")))
}

impl Host {
    /// What a bot may read. None of it is chosen by an entry.
    pub fn playing_view(
        environment: &Environment,
        allowed: &[PathBuf],
        secrets: &[PathBuf],
    ) -> FileView {
        let mut view = usual_view(environment, allowed, secrets);
        find_python().into_iter().for_each(|python| view.show_program(python));
        // Our own command line may have the seed.
        view.hide_processes();
        view
    }

    /// The same, with the crates that Cargo has fetched, and where it got them.
    pub fn building_view(
        environment: &Environment,
        allowed: &[PathBuf],
        secrets: &[PathBuf],
    ) -> FileView {
        let mut view = Host::playing_view(environment, allowed, secrets);
        let crates =
            cargo_home().map(|home| ["registry", "git", "config.toml"].map(|it| home.join(it)));
        crates.iter().flatten().for_each(|path| view.show(path));
        view
    }

    pub(crate) fn build(
        &self,
        name: &str,
        mut files: Files,
        recipe: Recipe,
    ) -> Result<Result<Built, Failure>, Error> {
        // A zip file can hold names that this disk cannot.
        match TempCopy::of(&files) {
            Err(battleship_grader::Error::Input(cause)) => {
                return Ok(Err(Failure::new(name, Stage::Read, cause)));
            }
            copy => drop(copy?),
        }
        let words = |line: &str| Vec::from_iter(line.split(' ').map(String::from));
        let (build, command) = match recipe.run {
            Run::Command(command) => (None, Some(command)),
            Run::Starter(Language::Rust) => (Some(words(CARGO)), None),
            Run::Starter(Language::Java) => {
                (Some(words("javac -d . Bot.java")), Some(words("java -cp . Bot")))
            }
            Run::Starter(language) => (None, Some(words(language.starter().command))),
        };
        for build in recipe.build.into_iter().chain(build) {
            files = match self.compile(name, &files, &for_this_system(build))? {
                Ok(files) => files,
                Err(failure) => return Ok(Err(failure)),
            };
        }
        Ok(match command.or_else(|| Some(vec![installed(&files)?])) {
            Some(command) => Ok(Built { files, command: for_this_system(command) }),
            None => Err(Failure::new(
                name,
                Stage::Build,
                "it has several programs, and none is called bot",
            )),
        })
    }

    /// The files after `command` has run among them.
    fn compile(
        &self,
        name: &str,
        files: &Files,
        command: &[OsString],
    ) -> Result<Result<Files, Failure>, Error> {
        let copy = TempCopy::of(files)?;
        let mut program = self.building.program(command, &copy.root, &copy.root);
        if let Some(home) = cargo_home() {
            program = program.env("CARGO_HOME", home);
        }
        let run = program
            .run(b"", &Limits { time: BUILD_TIME, memory: BUILD_MEMORY, ..Limits::default() });
        let failure = |reason: String| Failure::new(name, Stage::Build, reason);
        Ok(match run.verdict {
            Verdict::Exited(0) | Verdict::LeftChildren => {
                Files::read(&LocalDisk, &copy.root).map_err(|error| failure(error.to_string()))
            }
            verdict => {
                let said = copy.without_root(&decode(&[run.stdout, run.stderr].concat()));
                let error = said.lines().position(|line| line.contains("error"));
                let skipped = error.unwrap_or(said.lines().count().saturating_sub(BUILD_LINES));
                let log = said.lines().skip(skipped).take(BUILD_LINES).map(printable).collect();
                Err(Failure { log, ..failure(format!("`{}` {verdict}", command[0].display())) })
            }
        })
    }

    /// The bot in a fresh copy of its folder, which lasts as long as the copy does.
    pub(crate) fn install(&self, name: &str, built: &Built) -> Result<(Entrant, TempCopy), Error> {
        let copy = TempCopy::of(&built.files)?;
        let program = self.playing.program(&built.command, &copy.root, &copy.root);
        Ok((Entrant::of_program(name, program), copy))
    }

    /// Takes it through the compliance check under the contest's rules, which it must not refuse.
    pub(crate) fn check(
        &self,
        name: &str,
        built: &Built,
        rules: &Rules,
        allowance: Allowance,
    ) -> Result<Option<Failure>, Error> {
        let ((entrant, copy), mut findings) = (self.install(name, built)?, Vec::new());
        let failure = |reason: String| Failure::new(name, Stage::Check, reason);
        let record = |check: battleship_arena::Check| findings.push(check.finding);
        match battleship_arena::check(&entrant, Some(rules.clone()), CHECK_SEED, allowance, record)
        {
            Err(battleship_arena::StartError::Bot(_, reason)) => return Ok(Some(failure(reason))),
            other => other?,
        }
        Ok(findings.into_iter().find_map(|finding| match finding {
            Finding::Refused { reason } => Some(failure(format!("it refused the rules: {reason}"))),
            Finding::Failed(fault) => {
                let log = log::excerpt(&copy.without_root(&fault.log.join("\n")));
                let log = log.iter().map(|line| printable(line)).collect();
                Some(Failure { log, ..failure(fault.fault.to_string()) })
            }
            Finding::Passed | Finding::Warning { .. } => None,
        }))
    }
}

/// Python goes by different names on different systems.
fn for_this_system(command: Vec<String>) -> Vec<OsString> {
    let mut command = Vec::from_iter(command.into_iter().map(OsString::from));
    if let Some(python) =
        find_python().filter(|_| command[0] == "python3" || command[0] == "python")
    {
        command[0] = python.into();
    }
    command
}

/// The program that `cargo install` has left: the only one, or the one with the starter's name.
fn installed(files: &Files) -> Option<String> {
    let paths = files.files().filter(|&(_, _, is_executable)| is_executable || cfg!(windows));
    let programs =
        Vec::from_iter(paths.map(|(path, ..)| path).filter(|path| path.starts_with("bin/")));
    let is_meant =
        |path: &&&str| programs.len() == 1 || Path::new(path).file_stem() == Some("bot".as_ref());
    programs.iter().find(is_meant).map(|path| format!("./{path}"))
}
