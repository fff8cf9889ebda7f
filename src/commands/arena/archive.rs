//! The records and logs that a tournament leaves on disk.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use battleship_arena::{Format, Played, Tournament};
use battleship_core::text::printable;

use crate::files::{self, Kind};

/// A log stops growing at this size, except for forfeits, which may fill as much again.
const LOG_SIZE: usize = 1 << 20;

pub(super) struct Archive<'a> {
    tournament: &'a Tournament,
    records: Option<&'a Path>,
    logs: Option<&'a Path>,
    /// The bytes in each entrant's log.
    logged: Vec<usize>,
}

impl<'a> Archive<'a> {
    /// Refuses a folder that holds the records of another tournament.
    pub(super) fn check(records: Option<&Path>) -> Result<()> {
        let Some(folder) = records.filter(|folder| folder.is_dir()) else { return Ok(()) };
        let entries =
            fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?;
        if entries.flatten().any(|entry| entry.file_name().to_string_lossy().starts_with("game-")) {
            bail!("{} has saved games already: name another folder", folder.display());
        }
        Ok(())
    }

    /// Makes the folders, and [checks](Archive::check) them.
    pub(super) fn open(
        tournament: &'a Tournament,
        records: Option<&'a Path>,
        logs: Option<&'a Path>,
    ) -> Result<Archive<'a>> {
        [records, logs].into_iter().flatten().try_for_each(files::make_folder)?;
        Archive::check(records)?;
        let archive =
            Archive { tournament, records, logs, logged: vec![0; tournament.entrants.len()] };
        for path in (0..tournament.entrants.len()).filter_map(|entrant| archive.log_path(entrant)) {
            files::check_outputs(&[(&path, Kind::Log)], &[])?;
        }
        Ok(archive)
    }

    fn log_path(&self, entrant: usize) -> Option<PathBuf> {
        Some(self.logs?.join(format!("{}.log", self.tag(entrant))))
    }

    /// The entrant's place and name, as part of a file's name.
    fn tag(&self, entrant: usize) -> String {
        let name = self.tournament.entrants[entrant].name();
        let words =
            name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let tag = words.fold((entrant + 1).to_string(), |tag, word| tag + "-" + word);
        tag.chars().take(60).collect()
    }

    pub(super) fn keep_record(&self, played: &Played) -> Result<()> {
        let Some(folder) = self.records else { return Ok(()) };
        let bot = match self.tournament.format {
            Format::Match { .. } => String::new(),
            Format::Solitaire => format!("-{}", self.tag(played.parts[0].entrant)),
        };
        let name = format!("game-{:06}{bot}.json", played.number);
        files::write(&folder.join(name), played.game.to_record())
    }

    pub(super) fn keep(&mut self, played: &Played) -> Result<()> {
        for part in &played.parts {
            let number = played.number;
            if let Some(forfeit) = &part.forfeit {
                let title = format!("game {number}, forfeited by {forfeit}");
                self.log(part.entrant, &title, &part.log, 2 * LOG_SIZE)?;
            } else if !part.log.is_empty() {
                self.log(part.entrant, &format!("game {number}"), &part.log, LOG_SIZE)?;
            }
        }
        self.keep_record(played)
    }

    pub(super) fn keep_last_words(&mut self, entrant: usize, log: &str) -> Result<()> {
        if log.is_empty() { Ok(()) } else { self.log(entrant, "at exit", log, LOG_SIZE) }
    }

    fn log(&mut self, entrant: usize, title: &str, log: &str, limit: usize) -> Result<()> {
        let size = self.logged[entrant];
        let Some(path) = self.log_path(entrant).filter(|_| size < limit) else { return Ok(()) };
        let mut text = format!("== {title}\n");
        text.extend(log.lines().map(|line| printable(line) + "\n"));
        if size + text.len() >= limit {
            text += &format!("== the log has passed {} MiB, and more is left out\n", limit >> 20);
        }
        self.logged[entrant] += text.len();
        let file =
            if size == 0 { File::create(&path) } else { File::options().append(true).open(&path) };
        file.and_then(|mut file| file.write_all(text.as_bytes()))
            .with_context(|| format!("cannot write {}", path.display()))
    }
}
