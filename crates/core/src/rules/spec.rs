//! Rules as they are written: editable, and not yet checked.

use serde::{Deserialize, Serialize};

/// The fields of a rules file. [`Rules::new`](crate::Rules::new) checks them.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct RulesSpec {
    /// From 2 to 26.
    pub rows: usize,
    /// From 2 to 26.
    pub columns: usize,
    /// Whether ships may lie side by side.
    #[serde(default)]
    pub touching: Touching,
    /// What the shooter is told when a ship sinks.
    #[serde(default)]
    pub sinkings: Sinkings,
    /// What a turn is.
    #[serde(default)]
    pub turn: TurnRule,
    /// With [`TurnRule::Salvo`], the shots in every volley, however many ships are afloat.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub volley: Option<usize>,
    /// Whether the second player gets a last turn, and so a chance to draw, after losing the fleet.
    #[serde(default)]
    pub finish_round: bool,
    /// The classes of ship, with up to 40 ships in all.
    pub fleet: Vec<Class>,
}

impl RulesSpec {
    /// A board and a fleet, with the classic rules for all else.
    pub fn new(rows: usize, columns: usize, fleet: Vec<Class>) -> Self {
        RulesSpec {
            rows,
            columns,
            touching: Touching::default(),
            sinkings: Sinkings::default(),
            turn: TurnRule::default(),
            volley: None,
            finish_round: false,
            fleet,
        }
    }
}

/// Ships of one name and length, which are interchangeable.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Class {
    /// The name, such as `Patrol Boat`.
    pub name: String,
    /// The cells that each ship covers.
    pub length: usize,
    /// The number of ships.
    #[serde(default = "one")]
    pub count: usize,
}

fn one() -> usize {
    1
}

impl Class {
    /// `count` ships called `name`.
    pub fn new(name: impl Into<String>, length: usize, count: usize) -> Self {
        Class { name: name.into(), length, count }
    }

    /// The name as shot notation writes it, such as `patrol-boat`.
    pub fn slug(&self) -> String {
        slug(&self.name)
    }
}

pub(super) fn slug(name: &str) -> String {
    let words = name.split(|c: char| c.is_whitespace() || c == '-' || c == '_');
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-").to_lowercase()
}

/// Whether ships may lie side by side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Touching {
    /// They may.
    #[default]
    Allowed,
    /// They may not, nor meet at corners.
    Never,
    /// They may meet at a corner, but not along a side.
    Corners,
}

/// What the shooter is told when a ship sinks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Sinkings {
    /// The class of the ship.
    #[default]
    ByClass,
    /// Only that it was a hit.
    Silent,
    /// The class of the ship, which every other hit tells too.
    EveryHit,
    /// That a ship sank, but not its class.
    Unnamed,
}

impl Sinkings {
    /// Whether the shooter is told which ship sank.
    pub fn names_sinkings(self) -> bool {
        matches!(self, Sinkings::ByClass | Sinkings::EveryHit)
    }

    /// Whether the shooter is told which ship was hit, while it is still afloat.
    pub fn names_hits(self) -> bool {
        self == Sinkings::EveryHit
    }
}

/// What a turn is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum TurnRule {
    /// One shot.
    #[default]
    OneShot,
    /// Shots until one misses.
    AgainOnHit,
    /// A volley, all called before any result: one shot for each own ship afloat, unless
    /// [`RulesSpec::volley`] fixes their number.
    Salvo,
}
