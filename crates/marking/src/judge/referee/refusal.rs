//! Marking a game that cannot start or cannot be played out, and so ends in an error.

use battleship_core::Side;

use super::error_line::{WRONG_CLASS, a, check_class, check_fixed_line};
use super::key::Key;
use crate::judge::Leniency;
use crate::judge::plain_text::stops_short;
use crate::judge::scorecard::{Aspect, Scorecard};
use crate::read::frames::Transcript;
use crate::read::spot::quote;
use crate::read::{Meaning, OutputLine};
use crate::{Category, Fault, Finding};

/// What is lost for not naming just the files that are missing.
const WRONG_FILES: f64 = 0.4;
/// For going on after the error.
const GOES_ON: f64 = 0.25;

pub(super) fn judge(
    key: &Key,
    refusal: &OutputLine,
    wanted: &Transcript,
    printed: &Transcript,
    card: &mut Scorecard,
) {
    let mut lose = |finding: Finding, share: f64, card: &mut Scorecard| {
        let blame = card.add(finding);
        card.lose(blame, Aspect::Errors, share);
    };
    let Some(last) = printed.last_line() else {
        return lose(stops_short(refusal, printed.end()), 1.0, card);
    };
    match refusal.error_class() {
        Some(Category::IoError) => missing_files(key, refusal, printed, last, card, &mut lose),
        _ => {
            if let Some((finding, share)) = own_ending(refusal, wanted, printed, last, card) {
                lose(finding.showing(refusal, last), share, card);
            }
        }
    }
}

/// The assignment fixes this line. It must be the only error, with no game around it.
fn missing_files(
    key: &Key,
    wanted: &OutputLine,
    printed: &Transcript,
    last: &OutputLine,
    card: &mut Scorecard,
    lose: &mut dyn FnMut(Finding, f64, &mut Scorecard),
) {
    const SUBJECT: &str = "an input file is missing";
    let names = Side::BOTH.map(|side| [&key.boards[side], &key.move_files[side]]).concat();
    let named_in = |lines: &[&OutputLine]| {
        Vec::from_iter(
            names.iter().filter(|name| lines.iter().any(|line| line.text.contains(name.as_str()))),
        )
    };
    let is_error = |line: &&OutputLine| {
        matches!(line.meaning, Meaning::Error(_))
            || (line.meaning.is_own() && !named_in(&[line]).is_empty())
    };
    let errors: Vec<&OutputLine> = printed.lines.iter().filter(is_error).collect();
    let is_io = |line: &&&OutputLine| line.error_class() == Some(Category::IoError);
    let Some(&error) = errors.iter().find(is_io).or(errors.first()) else {
        let fault = if printed.frames.is_empty() { Fault::StopsEarly } else { Fault::MissingError };
        let message = format!("{SUBJECT}, so an IOError must come last, not {}", quote(last.text));
        return lose(
            Finding::new(fault, message).titled("misses an IOError").showing(wanted, last),
            1.0,
            card,
        );
    };
    let wrong_class = check_class(SUBJECT, wanted, error, card, &|finding| finding);
    if named_in(&errors) != named_in(&[wanted]) {
        let finding = Finding::new(Fault::Text, format!("the line must read `{}`", wanted.text));
        lose(
            finding.titled("does not name just the missing files").showing(wanted, error),
            WRONG_FILES,
            card,
        );
    } else if wrong_class.is_none() {
        check_fixed_line(wanted, error, card, &|finding| finding);
    }
    if let Some((finding, share)) = wrong_class {
        lose(finding, share, card);
    }
    let other = errors
        .iter()
        .copied()
        .find(|line| line.error_class().is_some() && line.error_class() != error.error_class());
    if let Some(more) = other.or(printed.frames.first().map(|frame| &frame.lines[0])) {
        let message =
            format!("{SUBJECT}, so an IOError is all that is printed, not {}", quote(more.text));
        lose(
            Finding::new(Fault::ExtraOutput, message)
                .titled("goes on after an IOError")
                .showing(wanted, more),
            GOES_ON,
            card,
        );
    }
}

/// What to say of a bad board, or when moves run out, is the program's choice. It must say
/// something, and give no result.
fn own_ending(
    refusal: &OutputLine,
    wanted: &Transcript,
    printed: &Transcript,
    last: &OutputLine,
    card: &mut Scorecard,
) -> Option<(Finding, f64)> {
    let class = refusal.error_class()?;
    if last.text == refusal.text {
        return None;
    }
    let is_begun = !wanted.frames.is_empty();
    let subject = if is_begun {
        "the game cannot be finished with these moves"
    } else {
        "a board is not valid"
    };
    let title = if is_begun {
        "does not say that the moves have run out"
    } else {
        "does not refuse a bad board"
    };
    let fail = |fault: Fault, instead: &OutputLine, share: f64| {
        let message = format!(
            "{subject}, so {} must come last, or words of your own, not {}",
            a(class),
            quote(instead.text)
        );
        Some((Finding::new(fault, message).titled(title), share))
    };
    if let Some((result, _)) = printed.frames.iter().find_map(|frame| frame.result()) {
        return fail(Fault::MissingError, result, if is_begun { WRONG_CLASS } else { 1.0 });
    }
    // It may notice at the start of the last round, and the other player may go on alone.
    let last_round = wanted.frames.len().saturating_sub(3);
    let is_told = match printed.frames.get(last_round..).filter(|late| !late.is_empty()) {
        Some(late) if is_begun => (late.iter().flat_map(|frame| frame.lines)).any(|line| {
            matches!(line.meaning, Meaning::Error(_) | Meaning::Remark | Meaning::FinalInformation)
        }),
        _ if is_begun => last.error_class() == Some(class),
        _ => matches!(last.meaning, Meaning::Error(_) | Meaning::Remark),
    };
    if !is_told {
        return fail(Fault::StopsEarly, last, 1.0);
    }
    card.forgives(Leniency::OwnEnding);
    None
}
