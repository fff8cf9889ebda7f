//! The two courses, their versions, and the things that their cases test.

use std::fmt;

use battleship_classroom::rules::{self, UnfitRules};
use battleship_core::Rules;
use borsh::{BorshDeserialize, BorshSerialize};
use serde::{Deserialize, Serialize, Serializer};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ts_rs::TS)]
#[serde(rename_all = "kebab-case")]
pub enum Course {
    /// Battle of Ships, which reads four files.
    Referee,
    /// Ultimate Battleships, which reads standard input.
    Ultimate,
}

impl Course {
    pub const ALL: [Course; 2] = [Course::Referee, Course::Ultimate];

    /// The name that its assignment gives a program.
    pub fn program_name(self) -> &'static str {
        match self {
            Course::Referee => "Assignment4.py",
            Course::Ultimate => "Main.py",
        }
    }

    /// Whether `name` is that, in any capitals.
    pub fn names_program(self, name: &str) -> bool {
        name.eq_ignore_ascii_case(self.program_name())
    }

    /// The file that a program writes its output to.
    pub fn output_name(self) -> &'static str {
        match self {
            Course::Referee => battleship_classroom::referee::OUTPUT_NAME,
            Course::Ultimate => "UltimateBattleships.txt",
        }
    }
}

impl fmt::Display for Course {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Course::Referee => "Battle of Ships",
            Course::Ultimate => "Ultimate Battleships",
        })
    }
}

/// A course, and the rules that it is played under.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Version {
    course: Course,
    rules: Rules,
}

impl Version {
    /// The name of the file in which a folder of cases keeps rules that are not the usual ones.
    pub const FILE_NAME: &str = "rules.toml";

    pub fn new(course: Course, asked: &Rules) -> Result<Version, UnfitRules> {
        let rules = match course {
            Course::Referee => rules::for_referee(asked)?,
            Course::Ultimate => rules::for_ultimate(asked)?,
        };
        Ok(Version { course, rules })
    }

    pub fn course(&self) -> Course {
        self.course
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn is_usual(&self) -> bool {
        *self == Version::from(self.course)
    }

    /// The name and the contents of its file, if it needs one.
    pub fn file(&self) -> Option<(String, Vec<u8>)> {
        let heading =
            "# To change these rules, make the cases again: their outputs follow from them.\n";
        (!self.is_usual()).then(|| {
            (Version::FILE_NAME.into(), format!("{heading}{}", self.rules.to_toml()).into())
        })
    }
}

/// The course as it was first set.
impl From<Course> for Version {
    fn from(course: Course) -> Version {
        let rules = match course {
            Course::Referee => Rules::battle_of_ships(),
            Course::Ultimate => Rules::ultimate(),
        };
        Version { course, rules }
    }
}

/// What a case tests. It follows from what is in the case, so anyone's cases have one.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, BorshSerialize, BorshDeserialize,
)]
pub enum Category {
    Play,
    FileHandling,
    IoError,
    IndexError,
    ValueError,
    AssertionError,
    Kaboom,
    /// Good lines with capital letters, extra words or spaces.
    LooseInput,
    PlacementErrors,
    StrikeErrors,
    /// Junk where `y`, `n` or `done` is wanted.
    Prompts,
}

impl Category {
    /// Whether its cases have bad input.
    pub(crate) fn is_of_errors(self) -> bool {
        !matches!(self, Category::Play | Category::FileHandling | Category::LooseInput)
    }
}

impl fmt::Display for Category {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Category::Play => "play",
            Category::FileHandling => "file handling",
            Category::IoError => "IOError",
            Category::IndexError => "IndexError",
            Category::ValueError => "ValueError",
            Category::AssertionError => "AssertionError",
            Category::Kaboom => "kaBOOM",
            Category::LooseInput => "loose input",
            Category::PlacementErrors => "placement errors",
            Category::StrikeErrors => "strike errors",
            Category::Prompts => "prompts",
        })
    }
}

impl Serialize for Category {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
