//! Every way that a game can end has a name.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Side;
use crate::text::printable;

/// How a game ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "`winner` and `forfeit` explain themselves")]
pub enum Ending {
    /// The winner sank the other fleet.
    FleetSunk { winner: Side },
    /// Both fleets sank in one round.
    Draw,
    /// The loser gave up.
    Resigned { winner: Side },
    /// The loser's turn clock ran out.
    OutOfTime { winner: Side },
    /// The loser is a bot that broke the protocol or the rules.
    Forfeit {
        winner: Side,
        #[serde(flatten)]
        forfeit: Forfeit,
    },
}

impl Ending {
    /// Who won, unless it was a draw.
    pub fn winner(&self) -> Option<Side> {
        match *self {
            Ending::Draw => None,
            Ending::FleetSunk { winner }
            | Ending::Resigned { winner }
            | Ending::OutOfTime { winner }
            | Ending::Forfeit { winner, .. } => Some(winner),
        }
    }
}

/// What a bot did to lose a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Forfeit {
    /// The kind of fault.
    pub cause: ForfeitCause,
    /// What exactly happened, in printable text.
    #[serde(default, deserialize_with = "super::player::printable_string")]
    pub detail: String,
}

impl Forfeit {
    /// A forfeit whose `detail` has its control characters escaped.
    pub fn new(cause: ForfeitCause, detail: impl fmt::Display) -> Forfeit {
        Forfeit { cause, detail: printable(&detail.to_string()) }
    }
}

impl fmt::Display for Forfeit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.cause, self.detail)
    }
}

/// The kinds of fault that lose a bot its game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ForfeitCause {
    /// It did not answer in time.
    Timeout,
    /// Its process ended, or could not be started.
    Crash,
    /// It used more memory than allowed.
    OutOfMemory,
    /// Its fleet breaks the rules.
    IllegalFleet,
    /// It shot a cell twice.
    RepeatedShot,
    /// It shot a cell that the board does not have.
    OffBoardShot,
    /// It called more or fewer shots than it was asked for.
    WrongShotCount,
    /// Its answer was not the JSON that was asked for.
    BrokenJson,
    /// Its answer did not end.
    EndlessLine,
    /// It wrote too much to standard error.
    LogFlood,
    /// It refused rules that it had accepted in an earlier game of the tournament.
    Refusal,
}

impl fmt::Display for ForfeitCause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}
