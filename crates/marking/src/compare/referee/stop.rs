//! Marking a game that cannot start or cannot be finished, and so ends in an error.

use super::errors::{check_line, missing};
use super::lines::{ErrorLine, Heading, a, heading};
use crate::compare::walk::{Pair, Spot, last_line, quote, start};
use crate::compare::{Judge, spacing};
use crate::{Category, Fault, Finding};

/// The kaBOOM line must come last, after anything at all. Any other must be the only error, with
/// no game around it.
pub(super) fn check(
    wanted: ErrorLine,
    output: &str,
    judge: &mut Judge,
) -> Result<(), Box<Finding>> {
    let subject = match wanted.class {
        Category::IoError => "an input file is missing",
        Category::Kaboom => "the game cannot be finished with these moves",
        _ => "a board is not valid",
    };
    if output.trim().is_empty() {
        return Err(missing(subject, wanted, start(output)));
    }
    let fail = |fault: Fault, rule: &str, actual: Spot| {
        let (ours, theirs) = (a(wanted.class), quote(actual.line()));
        let finding = Finding::new(fault, format!("{subject}, so {ours} {rule}, not {theirs}"));
        Err(Box::new(finding.showing(Pair { expected: wanted.spot, actual }.excerpt())))
    };
    let (last, is_kaboom) = (last_line(output), wanted.class == Category::Kaboom);
    let mut errors = ErrorLine::between(if is_kaboom { last } else { start(output) }, output.len());
    let mut headings =
        start(output).lines().filter_map(|(spot, line)| Some((spot, heading(line)?)));
    let Some(printed) = errors.next() else {
        let is_played_out = headings.any(|(_, heading)| matches!(heading, Heading::Result(_)));
        let fault = if is_played_out { Fault::MissingError } else { Fault::StopsEarly };
        return fail(fault, "must come last", last);
    };
    let mut gaps = None;
    check_line(subject, wanted, printed, &mut gaps, judge)?;
    let more = errors.next().map(|error| error.spot).or_else(|| Some(headings.next()?.0));
    match more.filter(|_| !is_kaboom) {
        Some(more) => fail(Fault::ExtraOutput, "is all that is printed", more),
        None => gaps.map_or(Ok(()), |gaps| Err(Box::new(spacing::finding(gaps)))),
    }
}
