//! Judging what an output says against what the expected one says.
//!
//! Facts go on a [`scorecard`], which shares the case out among the faults. How they are put is
//! [`presentation`], whose slips are habits. Each game goes on judging after either.

mod expected;
mod grid;
mod presentation;
pub(crate) mod referee;
mod scorecard;
mod spacing;
pub(crate) mod ultimate;

use std::collections::BTreeSet;

use serde::Serialize;

use crate::read::spot::{quote, squashed};
use crate::read::{Line, Said};
use crate::{Fault, Finding, Habit};
pub(crate) use expected::Expected;
use scorecard::{Aspect, Scorecard};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    fn is_unconditional(self) -> bool {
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
    pub(crate) went_astray: bool,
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

/// The finding for an output that ends at `end`, where `wanted` should come.
fn stops_short(wanted: &Line, end: &Line) -> Finding {
    if end.spot.text.trim().is_empty() {
        return Finding::new(Fault::NoOutput, "nothing is printed");
    }
    Finding::new(Fault::StopsEarly, format!("the output stops short of {}", quote(wanted.text)))
        .showing(wanted, end)
}

/// Judges against an expected output that is no game, and so has no facts: all or nothing.
fn as_plain_text(wanted: &[Line], printed: &[Line], mut card: Scorecard) -> Judgement {
    match first_difference(wanted, printed) {
        Some(finding) => {
            let blame = card.add(finding);
            card.lose(blame, Aspect::Errors, 1.0);
        }
        None => card
            .habit(Habit::Spacing, || Finding::new(Fault::WhiteSpace, "the white space differs")),
    }
    card.finish(&[], true)
}

/// The first line that differs in more than white space.
fn first_difference(wanted: &[Line], printed: &[Line]) -> Option<Finding> {
    let differs = |(ours, theirs): &(&Line, &Line)| !squashed(ours.text).eq(squashed(theirs.text));
    let (ours, theirs) = wanted.iter().zip(printed).find(differs)?;
    Some(match (ours.said, theirs.said) {
        (_, Said::End) => stops_short(ours, theirs),
        (Said::End, _) => after_the_end(ours, theirs),
        _ => Finding::new(
            Fault::Text,
            format!("{} should be {}", quote(theirs.text), quote(ours.text)),
        )
        .showing(ours, theirs),
    })
}

fn after_the_end(end: &Line, printed: &Line) -> Finding {
    Finding::new(Fault::ExtraOutput, format!("{} is printed after the end", quote(printed.text)))
        .showing(end, printed)
}
