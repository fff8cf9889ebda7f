//! Making cases. The inputs are drawn from a seed, and the engine supplies the expected output.

mod draw;
mod plan;
mod referee;
mod template;
mod ultimate;

use battleship_core::derive_seed;

use crate::case::{Files, referee_arguments};
use crate::{Case, Course, Version};
use draw::Draw;

/// How many seeds a case is tried with, before it takes the one that is known to work.
const SEEDS_TRIED: u64 = 8;

/// What to add to the cases that an assignment calls for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Extras {
    /// Whether each row of a board starts with an empty cell, as the graders' boards do.
    pub eleven_cells: bool,
    /// Whether to add a kind for each rule of ours that the assignment does not ask for.
    pub all_rules: bool,
}

/// Which cases to make.
#[derive(Clone)]
pub struct Recipe {
    version: Version,
    seed: u64,
    extras: Extras,
    kinds: Vec<(&'static str, Kind)>,
}

#[derive(Clone, Copy)]
enum Kind {
    Referee(referee::Kind),
    Ultimate(ultimate::Kind),
}

fn all_kinds(course: Course, all_rules: bool) -> Vec<(&'static str, Kind)> {
    match course {
        Course::Referee => {
            referee::kinds(all_rules).map(|(name, it)| (name, Kind::Referee(it))).collect()
        }
        Course::Ultimate => {
            ultimate::kinds(all_rules).map(|(name, it)| (name, Kind::Ultimate(it))).collect()
        }
    }
}

impl Recipe {
    pub fn new(version: impl Into<Version>, seed: u64) -> Recipe {
        Recipe::with(version.into(), seed, Extras::default())
    }

    pub fn with(version: Version, seed: u64, extras: Extras) -> Recipe {
        let mut kinds = all_kinds(version.course(), extras.all_rules);
        kinds.retain(|(_, kind)| match kind {
            Kind::Referee(kind) => kind.suits(version.rules()),
            Kind::Ultimate(kind) => kind.suits(version.rules()),
        });
        let recipe = Recipe { version, seed, extras, kinds: Vec::new() };
        // A small or crowded board may have no room for a kind, and only trying shows that.
        if !recipe.version.is_usual() {
            kinds.retain(|&(_, kind)| recipe.sample(kind).is_some());
        }
        Recipe { kinds, ..recipe }
    }

    /// The same kinds, with other cases.
    pub fn reseeded(&self, seed: u64) -> Recipe {
        Recipe { seed, ..self.clone() }
    }

    /// Those of its kinds.
    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.kinds.iter().map(|kind| kind.0)
    }

    pub fn version(&self) -> &Version {
        &self.version
    }

    /// The number of kinds of case. Every kind comes once before any comes twice.
    pub fn kinds(&self) -> usize {
        self.kinds.len()
    }

    /// Whether `name` is that of a case which only `all_rules` makes. Some were once among the usual.
    pub fn is_unlisted(course: Course, name: &str) -> bool {
        let kind = name.trim_end_matches(|it: char| it.is_ascii_digit()).trim_end_matches('-');
        let is_among =
            |all_rules| all_kinds(course, all_rules).iter().any(|it| [name, kind].contains(&it.0));
        is_among(true) && !is_among(false)
    }

    /// A case of `kind` from the first of a few seeds with which it tests what it is named for.
    fn draw(&self, kind: Kind, (index, lap): (usize, usize), seed: u64) -> Option<Files> {
        let rules = self.version.rules();
        let seeds =
            [seed].into_iter().chain((1..SEEDS_TRIED).map(|it| derive_seed(seed, "again", it)));
        seeds.map(Draw::new).find_map(|mut draw| match kind {
            Kind::Referee(kind) => {
                referee::case(rules, kind, lap, self.extras.eleven_cells, &mut draw)
            }
            Kind::Ultimate(kind) => ultimate::case(rules, kind, index, &mut draw),
        })
    }

    fn sample(&self, kind: Kind) -> Option<Files> {
        self.draw(kind, (0, 0), 0)
    }

    /// The name and the files of the case at `index`, with its expected output and any rules of its own.
    pub fn files(&self, index: usize) -> (String, Files) {
        let (lap, (name, kind)) = (index / self.kinds(), self.kinds[index % self.kinds()]);
        let seed = derive_seed(self.seed, "case", index as u64);
        // The sample is the same for every seed, and so no secret. It is the last resort.
        let drawn = self.draw(kind, (index, lap), seed).or_else(|| self.draw(kind, (0, 0), !seed));
        let mut files =
            drawn.or_else(|| self.sample(kind)).expect("each of its kinds has a sample");
        files.extend(self.version.file());
        (if lap == 0 { name.into() } else { format!("{name}-{}", lap + 1) }, files)
    }

    /// The case that [`Recipe::files`] would be read as.
    pub fn case(&self, index: usize) -> Case {
        let ((name, files), rules) = (self.files(index), self.version.rules());
        match self.version.course() {
            Course::Referee => {
                let names = Vec::from_iter(files.iter().map(|(name, _)| name.as_str()));
                Case::referee(
                    rules,
                    name,
                    referee_arguments(&names).expect("each has one role"),
                    &files,
                )
            }
            Course::Ultimate => Case::ultimate(rules, name, &files[0].1, None),
        }
    }
}
