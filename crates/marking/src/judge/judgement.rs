//! What judging an output gives, and what it may forgive.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::{Fault, Finding};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Strictness {
    /// Every [`Leniency`] applies.
    Lenient,
    /// Only what no grader could hold a program to is free.
    Strict,
}

/// A difference that is forgiven, because the assignments leave it open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, thiserror::Error)]
#[serde(rename_all = "kebab-case")]
pub enum Leniency {
    #[error("the wording after IndexError: and ValueError: is the program's own")]
    Wording,
    #[error("the opening rules are the program's own")]
    OpeningRules,
    #[error("the apostrophe is the other one of ' and ’")]
    Apostrophe,
    #[error("the ending has another number of line ends")]
    Ending,
    #[error("lines end in CRLF")]
    Crlf,
    #[error("the output has the other form, with or without a line end after prompts")]
    OutputForm,
    #[error("a game that cannot be played out ends in the program's own words")]
    OwnEnding,
    #[error("input that could get either of two errors gets the other one")]
    OtherError,
}

impl Leniency {
    /// Whether it holds even when marking is strict.
    pub(super) fn is_unconditional(self) -> bool {
        matches!(
            self,
            Leniency::Wording | Leniency::OpeningRules | Leniency::OwnEnding | Leniency::OtherError
        )
    }
}

/// All that is wrong with one output.
#[derive(Clone, Debug, Default)]
pub struct Judgement {
    /// Wrong facts, the costliest first, and then habits.
    pub findings: Vec<Finding>,
    pub forgiven: BTreeSet<Leniency>,
    /// Whether it left the expected game, so that its input may have run out.
    pub(crate) has_diverged: bool,
}

impl Judgement {
    /// The share of the case that is lost.
    pub(crate) fn lost(&self) -> f64 {
        self.findings.iter().map(|finding| finding.lost).sum::<f64>().min(1.0)
    }

    pub(crate) fn sort(&mut self) {
        let rank =
            |finding: &Finding| (finding.habit.is_some(), finding.fault == Fault::WhiteSpace);
        self.findings.sort_by(|a, b| rank(a).cmp(&rank(b)).then(b.lost.total_cmp(&a.lost)));
    }
}
