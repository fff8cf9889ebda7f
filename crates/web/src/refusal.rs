//! Why something was not done. No refusal depends on where an unhit ship lies.

use battleship_core::MoveError;
use battleship_core::text::printable;
use serde::Serialize;
use ts_rs::TS;

use battleship_session::advice::NoOdds;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("{0}")]
    Malformed(String),
    #[error("{0} may be at most {size}", size = size(*.1))]
    TooLarge(&'static str, usize),
    #[error("there is no such game here; it may have been cancelled, or have expired")]
    NoSuchGame,
    #[error("{0}")]
    Forbidden(&'static str),
    #[error("{0}")]
    NotNow(&'static str),
    #[error(transparent)]
    Illegal(#[from] MoveError),
    #[error(transparent)]
    NoOdds(#[from] NoOdds),
    #[error("{0}")]
    TooMany(&'static str),
    #[error("the server is busy; try again in a moment")]
    Busy,
    #[error("the server could not save that, so it did not happen; its disk may be full")]
    NotSaved,
    #[error("the server could not read this game")]
    Unreadable,
    #[error("the engine failed at this")]
    Failed,
}

fn size(bytes: usize) -> String {
    if bytes < 1 << 20 { format!("{} KiB", bytes >> 10) } else { format!("{} MiB", bytes >> 20) }
}

/// A refusal, as the page is told it.
#[derive(Serialize, TS)]
pub struct Explanation {
    code: &'static str,
    message: String,
    /// The shot of a position that is at fault, counted from 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    shot: Option<usize>,
}

impl Refusal {
    pub fn malformed(cause: impl std::fmt::Display) -> Refusal {
        Refusal::Malformed(printable(&cause.to_string()))
    }

    /// Its name for the page, and its status in HTTP.
    pub fn kind(&self) -> (&'static str, u16) {
        match self {
            Refusal::Malformed(_) => ("malformed", 400),
            Refusal::NoOdds(why) if why.is_unreadable => ("malformed", 400),
            Refusal::NoOdds(_) => ("impossible", 422),
            Refusal::TooLarge(..) => ("too-large", 413),
            Refusal::NoSuchGame => ("no-such-game", 404),
            Refusal::Forbidden(_) => ("forbidden", 403),
            Refusal::NotNow(_) => ("not-now", 409),
            Refusal::Illegal(_) => ("illegal", 409),
            Refusal::TooMany(_) => ("too-many", 429),
            Refusal::Busy => ("busy", 503),
            Refusal::NotSaved => ("not-saved", 507),
            Refusal::Unreadable => ("unreadable", 500),
            Refusal::Failed => ("failed", 500),
        }
    }

    pub fn explain(&self) -> Explanation {
        let shot = if let Refusal::NoOdds(why) = self { why.shot } else { None };
        Explanation { code: self.kind().0, message: self.to_string(), shot }
    }
}
