//! A shot with all that its shooter is told, under any rules.
//!
//! ```
//! use battleship_core::{Outcome, Reply, Rules, ShotReport};
//!
//! let report = ShotReport::parse("e5:sunk", &Rules::named("german").unwrap())?;
//! assert_eq!(report.reply, Reply::Sunk(None));
//! assert_eq!(report.shot().outcome, Outcome::Hit);
//! # Ok::<(), battleship_core::ParseShotError>(())
//! ```

use crate::text::excerpt;
use crate::{Cell, ClassId, Outcome, ParseShotError, Rules, Shot};

/// What the shooter is told. Unlike an [`Outcome`], a hit may name its ship and a sinking may not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Reply {
    /// Water.
    Miss,
    /// A ship, and its class if that is told. Where sinkings are announced, it is still afloat.
    Hit(Option<ClassId>),
    /// The last cell of a ship, and its class if that is told.
    Sunk(Option<ClassId>),
}

impl Reply {
    /// Whether a ship was struck, sunk or not.
    pub fn is_hit(self) -> bool {
        self != Reply::Miss
    }

    /// The class that it names.
    pub fn class(self) -> Option<ClassId> {
        match self {
            Reply::Miss => None,
            Reply::Hit(class) | Reply::Sunk(class) => class,
        }
    }
}

impl From<Outcome> for Reply {
    fn from(outcome: Outcome) -> Reply {
        match outcome {
            Outcome::Miss => Reply::Miss,
            Outcome::Hit => Reply::Hit(None),
            Outcome::Sunk(class) => Reply::Sunk(Some(class)),
        }
    }
}

/// A cell that was shot, and the reply.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct ShotReport {
    /// The cell.
    pub at: Cell,
    /// What the shooter was told.
    pub reply: Reply,
}

impl From<Shot> for ShotReport {
    fn from(shot: Shot) -> ShotReport {
        ShotReport::new(shot.at, shot.outcome.into())
    }
}

impl ShotReport {
    /// A shot at `at` that got `reply`.
    pub fn new(at: Cell, reply: Reply) -> ShotReport {
        ShotReport { at, reply }
    }

    /// As much of it as a [`Shot`] holds, in which an unnamed sinking is only a hit.
    pub fn shot(self) -> Shot {
        let outcome = match self.reply {
            Reply::Miss => Outcome::Miss,
            Reply::Hit(_) | Reply::Sunk(None) => Outcome::Hit,
            Reply::Sunk(Some(class)) => Outcome::Sunk(class),
        };
        Shot { at: self.at, outcome }
    }

    /// Reads `E5:miss`, `E5:hit` or `E5:sunk`, in any case. The last two may end in `=patrol-boat`.
    pub fn parse(text: &str, rules: &Rules) -> Result<ShotReport, ParseShotError> {
        let (cell, reply) = text.split_once(':').ok_or(ParseShotError::Outcome)?;
        let at = cell.parse()?;
        let (word, ship) = reply.split_once('=').map_or((reply, None), |(w, s)| (w, Some(s)));
        let class = |name: &str| {
            rules.class_named(name).ok_or_else(|| {
                let known: Vec<String> = rules.classes().map(|(_, class)| class.slug()).collect();
                ParseShotError::UnknownShip(excerpt(name), known.join(", "))
            })
        };
        let reply = match word.trim().to_ascii_lowercase().as_str() {
            "miss" if ship.is_none() => Reply::Miss,
            "hit" => Reply::Hit(ship.map(class).transpose()?),
            "sunk" => Reply::Sunk(ship.map(class).transpose()?),
            _ => return Err(ParseShotError::Outcome),
        };
        Ok(ShotReport { at, reply })
    }

    /// The text that [`ShotReport::parse`] reads.
    pub fn notation(self, rules: &Rules) -> String {
        let word = match self.reply {
            Reply::Miss => "miss",
            Reply::Hit(_) => "hit",
            Reply::Sunk(_) => "sunk",
        };
        match self.reply.class() {
            Some(class) => format!("{}:{word}={}", self.at, rules.class(class).slug()),
            None => format!("{}:{word}", self.at),
        }
    }
}
