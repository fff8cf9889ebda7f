//! The folder of saved games.

mod entry;
mod file;
mod head_to_head;
mod memory;
mod progress;
mod slot;

use std::cmp::Reverse;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use battleship_classroom::{MAX_FILE_SIZE, board};
use battleship_core::{Game, Layout, Player, Rules};
use battleship_session::{Save, words};

pub(crate) use entry::Entry;
use file::read;
pub(crate) use file::shown;
pub(crate) use head_to_head::{HeadToHead, standings};
pub(crate) use slot::Slot;

/// Where games are kept: a record for each, in one folder.
#[derive(Clone, Debug)]
pub struct Store {
    folder: PathBuf,
}

impl Store {
    /// The store under `BATTLESHIP_DATA_DIR`, or else in the platform's data folder.
    pub fn locate() -> Result<Store> {
        let data = battleship_platform::files::data_folder();
        Ok(Store::under(&data.context("there is no home folder: set BATTLESHIP_DATA_DIR")?))
    }

    /// The store in a data folder, which is made when the first game is saved.
    pub fn under(data: &Path) -> Store {
        Store { folder: data.join("games") }
    }

    /// Every saved game, the latest first.
    pub(crate) fn entries(&self) -> Result<Vec<Entry>> {
        let files = match fs::read_dir(&self.folder) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            files => files.with_context(|| format!("cannot list {}", shown(&self.folder)))?,
        };
        let mut dated: Vec<_> = files
            .filter_map(|file| Some(file.ok()?.path()))
            .filter(|path| path.extension().is_some_and(|extension| extension == "json"))
            .filter_map(|path| Some((fs::metadata(&path).ok()?.modified().ok()?, path)))
            .map(Reverse)
            .collect();
        dated.sort();
        let entries = dated.into_iter().map(|Reverse((modified, path))| {
            let game = self.open(&path).map(|(saved, _)| saved.game);
            let age = modified.elapsed().unwrap_or_default();
            Entry { path, age, game: game.map_err(|error| format!("{error:#}")) }
        });
        Ok(entries.collect())
    }

    /// A place for a new game. It has no file until it is written.
    pub(crate) fn new_slot(&self) -> Slot {
        Slot::new(&self.folder, None)
    }

    /// Reads a game, and gives the place to go on saving it. A file from elsewhere is only read.
    pub(crate) fn open(&self, path: &Path) -> Result<(Save, Slot)> {
        let bytes = read(path, Game::MAX_RECORD_SIZE)?;
        let saved = Save::from_bytes(&bytes).with_context(|| shown(path))?;
        let real = |path: &Path| fs::canonicalize(path).ok();
        let home = real(&self.folder);
        let ours = real(path).filter(|file| file.parent() == home.as_deref());
        Ok((saved, Slot::new(&self.folder, ours.map(|path| (path, bytes)))))
    }
}

fn is_called(player: &Player, name: &str) -> bool {
    player.name().to_lowercase() == name.to_lowercase()
}

/// Reads a Battle of Ships board, for a game under `rules`.
pub fn read_board(path: &Path, rules: &Rules) -> Result<Layout> {
    let name = shown(path);
    let layout = board::read_layout(&Rules::battle_of_ships(), &name, &read(path, MAX_FILE_SIZE)?)?;
    Layout::from_named(rules, &layout.to_named()).map_err(|_| {
        let rules = words::rules_name(rules);
        anyhow!("{name} holds the battle-of-ships fleet, which does not suit the {rules} rules")
    })
}
