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

use crate::{Cell, ClassId, ParseCellError, Rules, ShotReport};

/// What the shooter is told. Under [`Sinkings::EveryHit`](crate::Sinkings::EveryHit) and
/// [`Sinkings::Unnamed`](crate::Sinkings::Unnamed) a [`Reply`](crate::Reply) tells more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Outcome {
    /// Water.
    Miss,
    /// A ship. Where sinkings are announced by class, it is still afloat.
    Hit,
    /// The last cell of a ship of this class.
    Sunk(ClassId),
}

impl Outcome {
    /// Whether a ship was struck, sunk or not.
    pub fn is_hit(self) -> bool {
        self != Outcome::Miss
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
    /// Reads `E5:miss`, `E5:hit` or `E5:sunk=patrol-boat`, in any case.
    pub fn parse(text: &str, rules: &Rules) -> Result<Shot, ParseShotError> {
        let report = ShotReport::parse(text, rules)?;
        Some(report.shot()).filter(|&shot| report == shot.into()).ok_or(ParseShotError::Outcome)
    }

    /// The text that [`Shot::parse`] reads.
    pub fn notation(self, rules: &Rules) -> String {
        ShotReport::from(self).notation(rules)
    }
}
