//! Writing one game's file so that neither a crash nor a second copy of the program spoils it.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use anyhow::{Context, Result};
use battleship_core::Game;
use battleship_platform::files;
use tempfile::NamedTempFile;

use super::file::{read, shown};

/// The place where one game is saved.
pub(crate) struct Slot {
    folder: PathBuf,
    /// The file, and what it held when we last read or wrote it.
    file: Option<(PathBuf, Vec<u8>)>,
}

impl Slot {
    pub(super) fn new(folder: &Path, file: Option<(PathBuf, Vec<u8>)>) -> Slot {
        Slot { folder: folder.to_owned(), file }
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        self.file.as_ref().map(|(path, _)| path.as_path())
    }

    /// Replaces the file in one step. If someone else has changed it, theirs stays and this game
    /// moves to a new file.
    pub(crate) fn write(&mut self, text: String) -> Result<()> {
        let path = self.replace(&text);
        let path = path.with_context(|| format!("cannot save in {}", shown(&self.folder)))?;
        self.file = Some((path, text.into_bytes()));
        Ok(())
    }

    fn replace(&self, text: &str) -> io::Result<PathBuf> {
        fs::create_dir_all(&self.folder)?;
        let mut draft = NamedTempFile::new_in(&self.folder)?;
        draft.write_all(text.as_bytes())?;
        draft.as_file().sync_data()?;

        // Held from the comparison to the rename. Where locks do not work, saving still must.
        let lock = files::open_privately(&self.folder.join(".lock"))?;
        let _ = lock.lock();
        let unchanged = |(path, known): &&(PathBuf, Vec<u8>)| {
            read(path, Game::MAX_RECORD_SIZE).is_ok_and(|bytes| bytes == *known)
        };
        let ours = self.file.as_ref().filter(unchanged);
        let path = ours.map_or_else(|| self.unused_path(), |(path, _)| path.clone());
        files::replace(draft, &path)?;
        Ok(path)
    }

    fn unused_path(&self) -> PathBuf {
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis();
        let mut paths = (now..).map(|number| self.folder.join(format!("{number}.json")));
        paths.find(|path| !path.exists()).expect("the numbers do not run out")
    }
}
