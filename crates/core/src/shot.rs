//! A shot with its outcome, and its notation. Whether it is legal is for a [`Target`](crate::Target).
//!
//! ```
//! use battleship_core::{Rules, Shot};
//!
//! let rules = Rules::battle_of_ships();
//! let shot = Shot::parse("e5:SUNK=Patrol-Boat", &rules)?;
//! assert_eq!(shot.notation(&rules), "E5:sunk=patrol-boat");
//! # Ok::<(), battleship_core::ParseShotError>(())
//! ```

use serde::{Deserialize, Serialize};

use crate::text::excerpt;
use crate::{Cell, ClassId, ParseCellError, Rules};

/// What the shooter is told. The rules' [`Sinkings`](crate::Sinkings) say when a class is named.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Outcome {
    /// Water.
    Miss,
    /// A ship, and its class if that is told. Where sinkings are announced, it is still afloat.
    Hit(Option<ClassId>),
    /// The last cell of a ship, and its class if that is told.
    Sunk(Option<ClassId>),
}

impl Outcome {
    /// Whether a ship was struck, sunk or not.
    pub fn is_hit(self) -> bool {
        self != Outcome::Miss
    }

    /// What it is, but for its class.
    pub fn kind(self) -> OutcomeKind {
        match self {
            Outcome::Miss => OutcomeKind::Miss,
            Outcome::Hit(_) => OutcomeKind::Hit,
            Outcome::Sunk(_) => OutcomeKind::Sunk,
        }
    }

    /// The class that it names.
    pub fn class(self) -> Option<ClassId> {
        match self {
            Outcome::Miss => None,
            Outcome::Hit(class) | Outcome::Sunk(class) => class,
        }
    }
}

/// A cell that was shot, and what the shooter was told.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shot {
    /// The cell.
    pub at: Cell,
    /// What the shooter was told.
    pub outcome: Outcome,
}

/// Text that is no shot.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseShotError {
    /// The part before the colon is no cell.
    #[error(transparent)]
    Cell(#[from] ParseCellError),
    /// The outcome is missing or unknown.
    #[error("write a shot as E5:miss, E5:hit or E5:sunk, with =SHIP after it if a ship was named")]
    Outcome,
    /// The rules have no such class; the second field lists those that they have.
    #[error("the fleet has no ship called `{0}`, only {1}")]
    UnknownShip(String, String),
}

impl Shot {
    /// A shot at `at` that had `outcome`.
    pub fn new(at: Cell, outcome: Outcome) -> Shot {
        Shot { at, outcome }
    }

    /// Reads `E5:miss`, `E5:hit` or `E5:sunk`, in any case. The last two may end in `=patrol-boat`.
    pub fn parse(text: &str, rules: &Rules) -> Result<Shot, ParseShotError> {
        let (cell, outcome) = text.split_once(':').ok_or(ParseShotError::Outcome)?;
        let at = cell.parse()?;
        let (word, ship) = outcome.split_once('=').map_or((outcome, None), |(w, s)| (w, Some(s)));
        let class = |name: &str| {
            rules.class_named(name).ok_or_else(|| {
                let known: Vec<String> = rules.classes().map(|(_, class)| class.slug()).collect();
                ParseShotError::UnknownShip(excerpt(name), known.join(", "))
            })
        };
        let outcome = match word.trim().to_ascii_lowercase().as_str() {
            "miss" if ship.is_none() => Outcome::Miss,
            "hit" => Outcome::Hit(ship.map(class).transpose()?),
            "sunk" => Outcome::Sunk(ship.map(class).transpose()?),
            _ => return Err(ParseShotError::Outcome),
        };
        Ok(Shot { at, outcome })
    }

    /// The shot as it is written in JSON.
    pub fn to_named(self, rules: &Rules) -> NamedShot {
        let ship = self.outcome.class().map(|class| rules.class(class).name.clone());
        NamedShot { at: self.at, outcome: self.outcome.kind(), ship }
    }

    /// The text that [`Shot::parse`] reads.
    pub fn notation(self, rules: &Rules) -> String {
        let word = self.outcome.kind().word();
        match self.outcome.class() {
            Some(class) => format!("{}:{word}={}", self.at, rules.class(class).slug()),
            None => format!("{}:{word}", self.at),
        }
    }
}

/// A shot as it is written in JSON: `{"at":"E5","outcome":"sunk","ship":"Carrier"}`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Shot"))]
#[non_exhaustive]
pub struct NamedShot {
    /// The cell.
    pub at: Cell,
    /// What the shooter was told, but for the class.
    pub outcome: OutcomeKind,
    /// The name of the class, if that was told.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub ship: Option<String>,
}

/// An [`Outcome`] without its class.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Outcome"))]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "they are as in `Outcome`")]
pub enum OutcomeKind {
    Miss,
    Hit,
    Sunk,
}

impl OutcomeKind {
    /// `miss`, `hit` or `sunk`.
    pub fn word(self) -> &'static str {
        match self {
            OutcomeKind::Miss => "miss",
            OutcomeKind::Hit => "hit",
            OutcomeKind::Sunk => "sunk",
        }
    }
}
