//! Making cases. The inputs are drawn from a seed, and the engine supplies the expected output.

mod draw;
mod forms;
mod plan;
mod referee;
mod template;
mod ultimate;

use battleship_core::derive_seed;

use crate::case::{Files, referee_arguments};
use crate::{Case, Course};
use draw::Draw;

/// Which cases to make.
#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    pub course: Course,
    pub seed: u64,
    /// Whether each row of a board starts with an empty cell, as the graders' boards do.
    pub eleven_cells: bool,
    /// Whether to add a kind for each rule of ours that the assignment does not ask for.
    pub all_rules: bool,
}

impl Recipe {
    pub fn new(course: Course, seed: u64) -> Recipe {
        Recipe { course, seed, eleven_cells: false, all_rules: false }
    }

    /// The number of kinds of case. Every kind comes once before any comes twice.
    pub fn kinds(&self) -> usize {
        match self.course {
            Course::Referee => referee::kinds(self.all_rules).count(),
            Course::Ultimate => ultimate::kinds(self.all_rules).count(),
        }
    }

    /// Whether `name` is that of a case which only `all_rules` makes. Some were once among the usual.
    pub fn is_unlisted(course: Course, name: &str) -> bool {
        let usual = Recipe::new(course, 0).kinds();
        let kind = name.trim_end_matches(|it: char| it.is_ascii_digit()).trim_end_matches('-');
        let is_named = |known: &str| known == name || known == kind;
        match course {
            Course::Referee => referee::kinds(true).skip(usual).any(|it| is_named(it.0)),
            Course::Ultimate => ultimate::kinds(true).skip(usual).any(|it| is_named(it.0)),
        }
    }

    /// The name and the files of the case at `index`, with its expected output.
    pub fn files(&self, index: usize) -> (String, Files) {
        let (lap, kind) = (index / self.kinds(), index % self.kinds());
        let mut draw = Draw::new(derive_seed(self.seed, "case", index as u64));
        let (name, files) = match self.course {
            Course::Referee => {
                let (name, kind) =
                    referee::kinds(self.all_rules).nth(kind).expect("it is one of them");
                (name, referee::case(kind, lap, self.eleven_cells, &mut draw))
            }
            Course::Ultimate => {
                let (name, kind) =
                    ultimate::kinds(self.all_rules).nth(kind).expect("it is one of them");
                (name, ultimate::case(kind, index, &mut draw))
            }
        };
        (if lap == 0 { name.into() } else { format!("{name}-{}", lap + 1) }, files)
    }

    /// The case that [`Recipe::files`] would be read as.
    pub fn case(&self, index: usize) -> Case {
        let (name, files) = self.files(index);
        match self.course {
            Course::Referee => {
                let names = Vec::from_iter(files.iter().map(|(name, _)| name.as_str()));
                Case::referee(name, referee_arguments(&names).expect("each has one role"), &files)
            }
            Course::Ultimate => Case::ultimate(name, &files[0].1, None),
        }
    }
}
