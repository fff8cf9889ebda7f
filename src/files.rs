//! Reading and writing the files that a user names.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, bail};
use battleship_core::Game;

/// Reads at most one byte more than `limit`, so that an endless file is refused like a large one.
pub(crate) fn read_up_to(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let most = limit as u64 + 1;
    let mut bytes = Vec::with_capacity(file.metadata()?.len().min(most) as usize);
    file.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Like [`read_up_to`], with an error that names the file.
pub(crate) fn read(path: &Path, limit: usize) -> Result<Vec<u8>> {
    read_up_to(path, limit).with_context(|| format!("cannot read {}", path.display()))
}

pub(crate) fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    fs::write(path, contents).with_context(|| format!("cannot write {}", path.display()))
}

pub(crate) fn read_record(path: &Path) -> Result<Game> {
    Game::from_record(&read(path, Game::MAX_RECORD_SIZE)?)
        .with_context(|| path.display().to_string())
}

/// Refuses, before anything is lost, an output that cannot be written or that is another of the files.
pub(crate) fn check_outputs(outputs: &[&Path], inputs: &[&Path]) -> Result<()> {
    for (index, output) in outputs.iter().enumerate() {
        if let Some(input) = inputs.iter().find(|input| is_same_file(input, output)) {
            bail!("cannot write {}: it is the input {}", output.display(), input.display());
        }
        if outputs[..index].iter().any(|other| is_same_file(other, output)) {
            bail!("cannot write {}: two outputs have that name", output.display());
        }
        try_opening(output).with_context(|| format!("cannot write {}", output.display()))?;
    }
    Ok(())
}

/// Devices and pipes are never the same file: opening one may block, and writing to one loses nothing.
fn is_same_file(a: &Path, b: &Path) -> bool {
    match (a.exists(), b.exists()) {
        (true, true) => {
            a.is_file() && b.is_file() && same_file::is_same_file(a, b).unwrap_or(false)
        }
        (false, false) => {
            std::path::absolute(a).is_ok_and(|a| std::path::absolute(b).is_ok_and(|b| a == b))
        }
        _ => false,
    }
}

/// Leaves the file as it was, or absent.
fn try_opening(path: &Path) -> io::Result<()> {
    match File::create_new(path) {
        Ok(_) => fs::remove_file(path),
        Err(error) if error.kind() != io::ErrorKind::AlreadyExists => Err(error),
        Err(_) if path.is_file() || path.is_dir() => {
            File::options().append(true).open(path).map(drop)
        }
        Err(_) => Ok(()),
    }
}
