//! Reading and writing the files that a user names.

mod outputs;

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use anyhow::{Context, Result};
use battleship_core::Game;
use battleship_platform::files::is_device_name;
pub(crate) use outputs::{Kind, check_outputs, spare_standard_input};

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

/// The same, where `-` is standard input.
pub(crate) fn read_or_standard_input(path: &Path, limit: usize) -> Result<Vec<u8>> {
    if path != "-" {
        return read(path, limit);
    }
    let mut bytes = Vec::new();
    io::stdin()
        .take(limit as u64 + 1)
        .read_to_end(&mut bytes)
        .context("cannot read standard input")?;
    Ok(bytes)
}

/// Writes a whole file. If there is no room for it, the file stays as it was, or absent.
pub(crate) fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    write_from(path, io::Cursor::new(contents))
}

/// Like [`write`], for contents that are too large to hold.
pub(crate) fn write_from(path: &Path, mut contents: impl Read + Seek) -> Result<()> {
    let mut copy = |mut file: File| {
        contents.rewind().and_then(|()| io::copy(&mut contents, &mut file)).map(drop)
    };
    let written = match File::create_new(path) {
        Ok(file) => copy(file).inspect_err(|_| drop(fs::remove_file(path))),
        Err(_) if is_file(path) => overwrite(path, contents),
        Err(_) => File::create(path).and_then(copy),
    };
    written.with_context(|| format!("cannot write {}", path.display()))
}

/// Claims all new room before it touches an old byte. Renaming a draft would be as safe, but would
/// lose the file's links, owner and permissions. Emptying it first would also make ext4 flush it
/// as it closes, which takes longer than refereeing a game.
fn overwrite(path: &Path, mut contents: impl Read + Seek) -> io::Result<()> {
    let mut file = File::options().write(true).open(path)?;
    let (old_length, length) = (file.seek(SeekFrom::End(0))?, contents.seek(SeekFrom::End(0))?);
    let head = contents.seek(SeekFrom::Start(old_length.min(length)))?;
    io::copy(&mut contents, &mut file).inspect_err(|_| drop(file.set_len(old_length)))?;
    file.rewind()?;
    contents.rewind()?;
    io::copy(&mut contents.take(head), &mut file)?;
    file.set_len(length)
}

pub(crate) fn make_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).with_context(|| format!("cannot make {}", path.display()))
}

pub(crate) fn read_record(path: &Path) -> Result<Game> {
    Game::from_record(&read(path, Game::MAX_RECORD_SIZE)?)
        .with_context(|| path.display().to_string())
}

fn is_file(path: &Path) -> bool {
    !is_device_name(path) && path.is_file()
}
