//! Writing a folder of cases.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::Path;

use battleship_marking::generate::Recipe;

use crate::Error;

/// Writes a folder for each of `count` cases into `folder`, which must be new or empty, and gives
/// their names.
pub fn write_cases(recipe: &Recipe, count: usize, folder: &Path) -> Result<Vec<String>, Error> {
    match fs::read_dir(folder).map(|mut entries| entries.next().is_some()) {
        Ok(true) => return Err(Error::NotEmpty(folder.into())),
        Err(cause) if cause.kind() != ErrorKind::NotFound => {
            return Err(Error::Write(folder.into(), cause));
        }
        _ => fs::create_dir_all(folder).map_err(Error::writing(folder))?,
    }
    let mut made = Vec::new();
    let write = |folder: &Path, (name, bytes): (String, Vec<u8>)| {
        let path = folder.join(name);
        File::create_new(&path)
            .and_then(|mut file| file.write_all(&bytes))
            .map_err(Error::writing(&path))
    };
    let write_case = |index: usize| {
        let (name, files) = recipe.files(index);
        let folder = folder.join(&name);
        fs::create_dir(&folder).map_err(Error::writing(&folder))?;
        made.push(folder.clone());
        files.into_iter().try_for_each(|file| write(&folder, file))?;
        if battleship_platform::interrupted() { Err(Error::CasesInterrupted) } else { Ok(name) }
    };
    let names: Result<Vec<String>, Error> = (0..count).map(write_case).collect();
    let rules = |names| {
        recipe.version().file().into_iter().try_for_each(|file| write(folder, file)).map(|()| names)
    };
    // Half a set would pass for a whole one, and a second try would be refused.
    names
        .and_then(rules)
        .inspect_err(|_| made.iter().for_each(|case| drop(fs::remove_dir_all(case))))
}
