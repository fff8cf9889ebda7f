//! Reading and writing the files that a user names.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result};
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
