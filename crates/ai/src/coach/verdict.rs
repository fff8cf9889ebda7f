//! A loss in a word. The thresholds were chosen by hand.

use std::fmt;

use serde::Serialize;

/// How good a shot was, whatever came of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Verdict {
    /// It lost under 0.02 shots, which is too little to tell from the best.
    Best,
    /// It lost under 0.12.
    Good,
    /// It lost under 0.3.
    Inaccuracy,
    /// It lost under 0.6.
    Mistake,
    /// It lost most of a shot, or all.
    Blunder,
}

impl Verdict {
    /// The word for a loss.
    pub fn of(shots_lost: f64) -> Verdict {
        // As it is shown.
        match (100.0 * shots_lost).round() / 100.0 {
            ..0.02 => Verdict::Best,
            ..0.12 => Verdict::Good,
            ..0.3 => Verdict::Inaccuracy,
            ..0.6 => Verdict::Mistake,
            _ => Verdict::Blunder,
        }
    }

    /// Whether it is an inaccuracy or worse.
    pub fn is_fault(self) -> bool {
        self >= Verdict::Inaccuracy
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Verdict::Best => "best",
            Verdict::Good => "good",
            Verdict::Inaccuracy => "inaccuracy",
            Verdict::Mistake => "mistake",
            Verdict::Blunder => "blunder",
        })
    }
}
