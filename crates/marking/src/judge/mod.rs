//! Finding the faults of an output, in two steps for each game.
//!
//! `align` decides which move each screen stands for, by a vote of the witnesses that it has: the
//! heading, the echo and the boards. The other modules then hold each screen to the expected one
//! for that move, and name what differs. Nothing here has a price or a sentence.

mod boards;
mod judgement;
mod presentation;
pub(crate) mod referee;
mod spacing;
pub(crate) mod ultimate;

pub(crate) use judgement::Judgement;
pub use judgement::{Leniency, Strictness};

use crate::fault::{Aspect, Evidence, Fault};
use crate::read::spot::squashed;
use crate::read::{Meaning, OutputLine};

/// Judges against an expected output that is no game, and so has no facts: all or nothing.
fn as_plain_text(wanted: &[OutputLine], printed: &[OutputLine], judgement: &mut Judgement) {
    match first_difference(wanted, printed) {
        Some((ours, theirs)) => {
            let fault = if theirs.meaning == Meaning::End { stop(theirs) } else { Fault::Differs };
            let cause = judgement.add(fault, 0.0, || Evidence::default().showing(ours, theirs));
            judgement.spoil(cause, 1.0, true);
            judgement.blame(cause, Aspect::Errors, 1.0);
        }
        None => judgement.plain_habit(crate::Habit::Spacing, Evidence::default),
    }
}

/// The first lines that differ in more than white space.
fn first_difference<'a>(
    wanted: &'a [OutputLine<'a>],
    printed: &'a [OutputLine<'a>],
) -> Option<(&'a OutputLine<'a>, &'a OutputLine<'a>)> {
    wanted.iter().zip(printed).find(|(ours, theirs)| !squashed(ours.text).eq(squashed(theirs.text)))
}

/// The fault of an output that comes to its `end` too soon.
fn stop(end: &OutputLine) -> Fault {
    if end.spot.text.trim().is_empty() { Fault::NoOutput } else { Fault::Stops }
}
