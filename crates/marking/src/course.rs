//! The two courses, and the things that their cases test.

use std::fmt;

use serde::{Serialize, Serializer};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Course {
    /// Battle of Ships, which reads four files.
    Referee,
    /// Ultimate Battleships, which reads standard input.
    Ultimate,
}

/// What a case tests. It follows from what is in the case, so anyone's cases have one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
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
