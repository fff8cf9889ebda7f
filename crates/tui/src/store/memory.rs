//! The saved games that Master remembers. Forgetting one notes its name, and leaves it as it is.

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use battleship_core::text::decode;
use battleship_core::{Game, Side};
use battleship_session::tendencies::{self, GAMES_READ};

use super::{Store, shown};

impl Store {
    /// The games that Master remembers of `person`, the latest first.
    pub(crate) fn memories(&self, person: &str) -> Result<Vec<Game>> {
        Ok(self.remembered(person)?.into_iter().map(|(_, game)| game).take(GAMES_READ).collect())
    }

    pub(crate) fn forget(&self, person: &str) -> Result<()> {
        let names: Vec<String> =
            self.remembered(person)?.into_iter().map(|(name, _)| name).collect();
        if names.is_empty() {
            return Ok(());
        }
        let file = OpenOptions::new().create(true).append(true).open(self.forgotten());
        // An editor may have left the last line open.
        let written = file
            .and_then(|mut file| file.write_all(format!("\n{}\n", names.join("\n")).as_bytes()));
        written.with_context(|| format!("cannot write {}", shown(&self.forgotten())))
    }

    /// The names of the forgotten games' files, one on a line.
    fn forgotten(&self) -> PathBuf {
        self.folder.join("forgotten.txt")
    }

    /// Each game with its file's name.
    fn remembered(&self, person: &str) -> Result<Vec<(String, Game)>> {
        let forgotten = match fs::read(self.forgotten()) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
            bytes => bytes.with_context(|| format!("cannot read {}", shown(&self.forgotten())))?,
        };
        let forgotten = decode(&forgotten);
        let is_remembered = |(name, game): &(String, Game)| {
            tendencies::teaches(game)
                && super::is_called(game.view().player(Side::One), person)
                && forgotten.lines().all(|line| line.trim() != name)
        };
        let games = self.entries()?.into_iter().filter_map(|entry| {
            Some((entry.path.file_name()?.to_string_lossy().into_owned(), entry.game.ok()?))
        });
        Ok(games.filter(is_remembered).collect())
    }
}
