//! The games of one pairing, on disk: a line of JSON for each pair of games.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, ErrorKind, Write};
use std::path::PathBuf;

use battleship_arena::Played;

use crate::Error;

/// The logs that one run keeps for a bot in a pairing. Forfeits may take as much again.
const LOG_SIZE: usize = 256 << 10;

pub(crate) struct Journal(pub(crate) PathBuf);

pub(crate) struct Writer {
    path: PathBuf,
    file: File,
    /// The journal that it takes the place of, once it is as long.
    replaces: Option<Journal>,
    /// By side.
    logged: [usize; 2],
}

impl Journal {
    /// Each pair, with the length of its line. A run that was killed may have left half a line, and a
    /// power cut zeros. Either ends the journal. Any other bad line is an error, since to stop there
    /// would drop the games after it.
    fn lines(&self) -> Result<impl Iterator<Item = Result<([Played; 2], usize), Error>>, Error> {
        let file = match File::open(&self.0) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => None,
            file => Some(file.map_err(Error::reading(&self.0))?),
        };
        let (mut reader, mut number) = (file.map(BufReader::new), 0);
        Ok(std::iter::from_fn(move || {
            let mut line = Vec::new();
            if let Err(cause) = reader.as_mut()?.read_until(b'\n', &mut line) {
                return Some(Err(Error::Read(self.0.clone(), cause)));
            }
            number += 1;
            let text = line.strip_suffix(b"\n").filter(|text| !text.contains(&0))?;
            let pair = serde_json::from_slice::<[Played; 2]>(text).ok();
            let pair = pair.filter(|pair| pair.iter().all(|played| played.parts.len() == 2));
            let damaged = || {
                Error::Damaged(
                    self.0.clone(),
                    format!(
                        "line {number} is no pair of games; delete it and the lines after it, to play those again"
                    ),
                )
            };
            Some(pair.map(|pair| (pair, line.len())).ok_or_else(damaged))
        }))
    }

    pub(crate) fn pairs(&self) -> Result<impl Iterator<Item = Result<[Played; 2], Error>>, Error> {
        Ok(self.lines()?.map(|line| line.map(|(pair, _)| pair)))
    }

    /// How many pairs it has.
    pub(crate) fn count(&self) -> Result<u64, Error> {
        self.lines()?.try_fold(0, |count, line| line.map(|_| count + 1))
    }

    /// Opens it to add to its first `pairs`. If it has more, they stay until as many are played anew.
    pub(crate) fn after(self, pairs: u64) -> Result<Writer, Error> {
        if pairs == 0 && self.count()? > 0 {
            let draft = Journal(self.0.with_extension("draft")).cut_to(0)?;
            return Ok(Writer { replaces: Some(self), ..draft });
        }
        self.cut_to(pairs)
    }

    fn cut_to(&self, pairs: u64) -> Result<Writer, Error> {
        let mut lines = self.lines()?.take(pairs as usize);
        let length = lines.try_fold(0, |sum, line| line.map(|(_, length)| sum + length as u64))?;
        let open = || {
            File::options()
                .write(true)
                .create(true)
                .truncate(false)
                .open(&self.0)?
                .set_len(length)?;
            File::options().append(true).open(&self.0)
        };
        let file = open().map_err(Error::writing(&self.0))?;
        Ok(Writer { path: self.0.clone(), file, replaces: None, logged: [0; 2] })
    }
}

impl Writer {
    pub(crate) fn close(self) -> Result<(), Error> {
        let (Some(old), draft) = (self.replaces, Journal(self.path)) else { return Ok(()) };
        drop(self.file);
        let is_as_long = draft.count()? >= old.count()?;
        let closed =
            if is_as_long { fs::rename(&draft.0, &old.0) } else { fs::remove_file(&draft.0) };
        closed.map_err(Error::writing(&old.0))
    }

    pub(crate) fn add(&mut self, mut pair: Vec<Played>) -> Result<(), Error> {
        for part in pair.iter_mut().flat_map(|played| &mut played.parts) {
            let logged = &mut self.logged[part.entrant];
            if *logged >= LOG_SIZE * (1 + usize::from(part.forfeit.is_some())) {
                part.log.clear();
            }
            *logged += part.log.len();
        }
        let line = serde_json::to_string(&pair).map_err(io::Error::from);
        line.and_then(|line| self.file.write_all((line + "\n").as_bytes()))
            .map_err(Error::writing(&self.path))
    }
}

#[cfg(test)]
mod tests {
    use battleship_core::{Game, Rules};
    use serde_json::json;

    use super::*;

    fn pair(number: u64) -> Vec<Played> {
        let (record, parts) = (
            Game::new(Rules::classic()).to_record(),
            [(); 2].map(|()| battleship_arena::Part::default()),
        );
        let played =
            json!({"number": number, "game": record, "parts": parts, "is_walkover": false});
        vec![serde_json::from_value(played).unwrap(); 2]
    }

    #[test]
    fn half_a_last_line_is_dropped_but_a_damaged_line_loses_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let journal = || Journal(folder.path().join("games.jsonl"));
        let line = serde_json::to_string(&pair(1)).unwrap();
        for cut in [line[..40].to_owned(), format!("\0\0\0{}\n", &line[40..])] {
            fs::write(journal().0, format!("{line}\n{cut}")).unwrap();
            assert_eq!(journal().count().unwrap(), 1);
        }

        let damaged = format!("{line}\n{}\n{line}\n", &line[..40]);
        fs::write(journal().0, &damaged).unwrap();
        assert!(journal().count().unwrap_err().to_string().contains("line 2"));
        assert!(journal().after(3).is_err());
        assert_eq!(fs::read_to_string(journal().0).unwrap(), damaged);
    }

    #[test]
    fn games_that_are_begun_again_stay_until_as_many_are_played() {
        let folder = tempfile::tempdir().unwrap();
        let journal = || Journal(folder.path().join("games.jsonl"));
        for (numbers, kept) in
            [(&[1, 2][..], &[1, 2][..]), (&[3], &[1, 2]), (&[4, 5, 6], &[4, 5, 6])]
        {
            let mut writer = journal().after(0).unwrap();
            numbers.iter().for_each(|&number| writer.add(pair(number)).unwrap());
            writer.close().unwrap();
            assert_eq!(
                Vec::from_iter(journal().pairs().unwrap().map(|it| it.unwrap()[0].number)),
                kept
            );
        }
    }
}
