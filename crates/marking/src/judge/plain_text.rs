//! Holding one output to another line by line, whatever the game.

use super::judgement::Judgement;
use super::scorecard::{Aspect, Scorecard};
use crate::read::spot::{quote, squashed};
use crate::read::{Meaning, OutputLine};
use crate::{Fault, Finding, Habit};

/// The finding for an output that ends at `end`, where `wanted` should come.
pub(super) fn stops_short(wanted: &OutputLine, end: &OutputLine) -> Finding {
    if end.spot.text.trim().is_empty() {
        return Finding::new(Fault::NoOutput, "nothing is printed");
    }
    Finding::new(Fault::StopsEarly, format!("the output stops short of {}", quote(wanted.text)))
        .showing(wanted, end)
}

/// Judges against an expected output that is no game, and so has no facts: all or nothing.
pub(super) fn as_plain_text(
    wanted: &[OutputLine],
    printed: &[OutputLine],
    mut card: Scorecard,
) -> Judgement {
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
pub(super) fn first_difference(wanted: &[OutputLine], printed: &[OutputLine]) -> Option<Finding> {
    let differs = |(ours, theirs): &(&OutputLine, &OutputLine)| {
        !squashed(ours.text).eq(squashed(theirs.text))
    };
    let (ours, theirs) = wanted.iter().zip(printed).find(differs)?;
    Some(match (ours.meaning, theirs.meaning) {
        (_, Meaning::End) => stops_short(ours, theirs),
        (Meaning::End, _) => after_the_end(ours, theirs),
        _ => Finding::new(
            Fault::Text,
            format!("{} should be {}", quote(theirs.text), quote(ours.text)),
        )
        .showing(ours, theirs),
    })
}

pub(super) fn after_the_end(end: &OutputLine, printed: &OutputLine) -> Finding {
    Finding::new(Fault::ExtraOutput, format!("{} is printed after the end", quote(printed.text)))
        .showing(end, printed)
}
