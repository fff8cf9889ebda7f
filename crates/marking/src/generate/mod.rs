//! Making cases. The inputs are drawn from a seed, and the engine supplies the expected output.

mod draw;
mod referee;
mod ultimate;

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::Path;

use battleship_core::derive_seed;

use crate::{Course, Error};
use draw::Draw;
pub(crate) use draw::touch;

/// The name and text of each file of a case.
type Files = Vec<(String, String)>;

/// Which cases to make.
#[derive(Clone, Copy, Debug)]
pub struct Order {
    pub course: Course,
    /// `None` is one of each kind.
    pub count: Option<usize>,
    pub seed: u64,
    /// Whether each row of a board starts with an empty cell, as the graders' boards do.
    pub eleven_cells: bool,
}

impl Order {
    /// Writes a folder for each case into `folder`, which must be new or empty, and gives their names.
    pub fn write(&self, folder: &Path) -> Result<Vec<String>, Error> {
        match fs::read_dir(folder).map(|mut entries| entries.next().is_some()) {
            Ok(true) => return Err(Error::NotEmpty(folder.into())),
            Err(cause) if cause.kind() != ErrorKind::NotFound => {
                return Err(Error::Write(folder.into(), cause));
            }
            _ => fs::create_dir_all(folder).map_err(Error::writing(folder))?,
        }
        let mut made = Vec::new();
        let write_case = |index: usize| {
            let (name, files) = self.case(index);
            let folder = folder.join(&name);
            fs::create_dir(&folder).map_err(Error::writing(&folder))?;
            made.push(folder.clone());
            for (name, text) in files {
                let path = folder.join(name);
                let written =
                    File::create_new(&path).and_then(|mut file| file.write_all(text.as_bytes()));
                written.map_err(Error::writing(&path))?;
            }
            Ok(name)
        };
        let written: Result<Vec<String>, Error> =
            (0..self.count.unwrap_or(self.kinds())).map(write_case).collect();
        // Half a set would pass for a whole one, and a second try would be refused.
        written.inspect_err(|_| made.iter().for_each(|case| drop(fs::remove_dir_all(case))))
    }

    /// The number of kinds of case that the course has.
    pub fn kinds(&self) -> usize {
        match self.course {
            Course::Referee => referee::KINDS.len(),
            Course::Ultimate => ultimate::KINDS.len(),
        }
    }

    fn case(&self, index: usize) -> (String, Files) {
        let (lap, kind) = (index / self.kinds(), index % self.kinds());
        let mut draw = Draw::new(derive_seed(self.seed, "case", index as u64));
        let (name, files) = match self.course {
            Course::Referee => {
                let (name, twist) = referee::KINDS[kind];
                (name, referee::case(twist, self.eleven_cells, &mut draw))
            }
            Course::Ultimate => {
                let (name, twist) = ultimate::KINDS[kind];
                (name, ultimate::case(twist, &mut draw))
            }
        };
        (if lap == 0 { name.into() } else { format!("{name}-{}", lap + 1) }, files)
    }
}

/// Puts each value in place of its `{name}`.
fn fill(template: &str, values: &[(&str, String)]) -> String {
    let put =
        |text: String, (name, value): &(&str, String)| text.replace(&format!("{{{name}}}"), value);
    values.iter().fold(template.into(), put)
}
