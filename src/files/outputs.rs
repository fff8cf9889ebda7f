//! The one rule for every output: it never replaces an input, nor a file of another kind.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use battleship_classroom::{MAX_FILE_SIZE, referee, ultimate};
use battleship_core::text::decode;
use battleship_core::{Game, RecordError};
use battleship_marking::report::{gradescope, hand_back, html, junit};
use battleship_platform::files::is_device_name;
use same_file::Handle;

use super::{is_file, read_up_to};

/// What an output is.
#[derive(Clone, Copy)]
pub(crate) enum Kind {
    RefereeTranscript,
    UltimateTranscript,
    Record,
    Log,
    Page,
    JUnit,
    Gradescope,
    HandBack,
    /// A book is never replaced whole: it is read, and refused there if it is something else.
    Book,
}

impl Kind {
    /// Fails if the file at `path` has something in it that is not of this kind.
    fn check(self, path: &Path) -> Result<()> {
        let (noun, recognises): (_, fn(&str) -> bool) = match self {
            Kind::Book => return Ok(()),
            // The assignment says that `Battleship.out` is replaced, whatever it holds.
            Kind::RefereeTranscript if path.extension().is_some_and(|it| it == "out") => {
                return Ok(());
            }
            Kind::RefereeTranscript => ("transcript of Battle of Ships", referee::is_transcript),
            Kind::UltimateTranscript => {
                ("transcript of Ultimate Battleships", ultimate::is_transcript)
            }
            Kind::Record => ("game record", is_record),
            Kind::Log => ("log of a bot", |text| text.starts_with("== ")),
            Kind::Page => ("page of marks", html::is_report),
            Kind::JUnit => ("JUnit report", junit::is_report),
            Kind::Gradescope => ("file of results for Gradescope", gradescope::is_results),
            Kind::HandBack => ("report as `grade` wrote it", hand_back::is_unchanged),
        };
        let bytes = read_up_to(path, MAX_FILE_SIZE)?;
        if !bytes.trim_ascii().is_empty() && !recognises(&decode(&bytes).replace("\r\n", "\n")) {
            bail!("it exists, and is no {noun}: move it away, or give another name");
        }
        Ok(())
    }
}

/// One that is damaged is still a record.
fn is_record(text: &str) -> bool {
    let game = Game::from_record(text.as_bytes());
    text.starts_with('{') && matches!(game, Ok(_) | Err(RecordError::Damaged(_)))
}

/// Refuses, before anything is lost, an output that breaks the rule or cannot be written.
pub(crate) fn check_outputs(outputs: &[(&Path, Kind)], inputs: &[&Path]) -> Result<()> {
    for (index, &(output, kind)) in outputs.iter().enumerate() {
        let check = || {
            if let Some(input) = inputs.iter().find(|input| is_same_file(input, output)) {
                bail!("it is the input {}", input.display());
            }
            if outputs[..index].iter().any(|(other, _)| is_same_file(other, output)) {
                bail!("two outputs have that name");
            }
            // Another run may be writing a book, so that is tried later, under its lock.
            if !matches!(kind, Kind::Book) || output.is_dir() {
                try_opening(output)?;
            }
            if is_file(output) { kind.check(output) } else { Ok(()) }
        };
        check().with_context(|| format!("cannot write {}", output.display()))?;
    }
    Ok(())
}

/// Refuses an output that is the file on standard input.
pub(crate) fn spare_standard_input(outputs: &[(&Path, Kind)]) -> Result<()> {
    let Ok(input) = Handle::stdin() else { return Ok(()) };
    let is_input =
        |path: &Path| is_file(path) && Handle::from_path(path).is_ok_and(|it| it == input);
    match outputs.iter().find(|(path, _)| is_input(path)) {
        Some((output, _)) => bail!("cannot write {}: it is the input", output.display()),
        None => Ok(()),
    }
}

/// Devices and pipes are never the same file: opening one may block, and writing to one loses nothing.
fn is_same_file(a: &Path, b: &Path) -> bool {
    match (a.exists(), b.exists()) {
        (true, true) => is_file(a) && is_file(b) && same_file::is_same_file(a, b).unwrap_or(false),
        (false, false) if !is_device_name(a) => {
            whereabouts(a).is_some_and(|a| whereabouts(b) == Some(a))
        }
        _ => false,
    }
}

/// Where a file that does not exist would be made, past any `..` and links.
fn whereabouts(path: &Path) -> Option<PathBuf> {
    let path = std::path::absolute(path).ok()?;
    Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
}

/// Leaves the file as it was, or absent.
fn try_opening(path: &Path) -> io::Result<()> {
    if is_device_name(path) {
        return Ok(());
    }
    match File::create_new(path) {
        Ok(_) => fs::remove_file(path),
        Err(error) if error.kind() != io::ErrorKind::AlreadyExists => Err(error),
        Err(_) if path.is_file() || path.is_dir() => {
            File::options().append(true).open(path).map(drop)
        }
        Err(_) => Ok(()),
    }
}
