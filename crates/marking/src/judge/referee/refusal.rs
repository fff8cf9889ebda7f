//! The faults of a game that cannot start or cannot be played out, and so ends in an error.

use battleship_classroom::referee::{KABOOM, SHIPS_TOUCH};
use battleship_core::Rules;

use super::errors::{check_class, check_fixed_line, fixed_line_habit};
use crate::Category;
use crate::fault::{Aspect, Evidence, Fault, Slip, Subject};
use crate::judge::presentation::Style;
use crate::judge::{Judgement, Leniency};
use crate::read::frames::Transcript;
use crate::read::referee::read;
use crate::read::{Meaning, OutputLine};

/// A program may notice that the moves run out at the start of the last round, and so this many
/// frames before the expected output does.
const FRAMES_AHEAD: usize = 3;

/// `refusal` is the last line that is `wanted`, and `names` are those of the four files.
pub(super) fn judge<'a>(
    rules: &Rules,
    names: &[String],
    refusal: &OutputLine<'a>,
    wanted: &Transcript,
    printed: &Transcript<'a>,
    judgement: &mut Judgement,
) {
    let subject = match refusal.error_class() {
        Some(Category::IoError) => Subject::MissingFile,
        _ if refusal.text == SHIPS_TOUCH => Subject::TouchingShips,
        _ if wanted.frames.is_empty() => Subject::BadBoard,
        _ => Subject::MovesRunOut,
    };
    let unrefused = match subject {
        Subject::MissingFile => missing_files(names, refusal, printed, judgement),
        Subject::TouchingShips => touching_ships(refusal, printed, judgement),
        _ => own_ending(rules, refusal, wanted, printed, judgement),
    };
    if let Some(instead) = unrefused {
        let evidence = || Evidence::default().showing(refusal, instead);
        let is_silent = printed.last_line().is_none();
        let fault = if is_silent { Fault::NoOutput } else { Fault::NotRefused(subject) };
        let cause = judgement.add(fault, 0.0, evidence);
        judgement.blame(cause, Aspect::Errors, 1.0);
        judgement.stop = Some(cause);
    }
}

/// The assignment fixes this line. It must be the only error, with no game around it. If there is
/// none, this gives the line that comes last instead.
fn missing_files<'a>(
    names: &[String],
    wanted: &OutputLine<'a>,
    printed: &Transcript<'a>,
    judgement: &mut Judgement,
) -> Option<&'a OutputLine<'a>> {
    let named_in = |lines: &[&OutputLine]| {
        let is_named = |name: &&String| lines.iter().any(|line| line.text.contains(name.as_str()));
        Vec::from_iter(names.iter().filter(is_named))
    };
    let is_error = |line: &&OutputLine| {
        matches!(line.meaning, Meaning::Error(_))
            || (line.meaning.is_own() && !named_in(&[line]).is_empty())
    };
    let errors = Vec::from_iter(printed.lines.iter().filter(is_error));
    let is_io = |line: &&&OutputLine| line.error_class() == Some(Category::IoError);
    let Some(&error) = errors.iter().find(is_io).or(errors.first()) else {
        return printed.last_line().or(Some(printed.end()));
    };
    let showing = |line: &OutputLine| Evidence::default().showing(wanted, line);
    let wrong_class =
        check_class(&Subject::MissingFile, wanted, error, judgement, &|| showing(error));
    match (wrong_class, named_in(&errors) == named_in(&[wanted])) {
        (None, true) => {
            check_fixed_line(wanted, error, &mut Style::new(&[]), judgement, &|| showing(error))
        }
        (None, false) => _ = judgement.add(Fault::WrongFiles, 1.0, || showing(error)),
        (Some(fault), are_named) => {
            let cause = judgement.add(fault, 1.0, || showing(error));
            judgement.blame(cause, Aspect::Errors, f64::from(!are_named));
        }
    }
    let is_other =
        |line: &&OutputLine| line.error_class().is_some_and(|it| Some(it) != error.error_class());
    let frame = printed.frames.first().map(|frame| &frame.lines[0]);
    if let Some(more) = errors.iter().copied().find(is_other).or(frame) {
        judgement.add(Fault::GoesOnAfterIoError, 1.0, || showing(more));
    }
    None
}

/// The assignment fixes this line, and no game is played. If it is missing, this gives the line that
/// shows that.
fn touching_ships<'a>(
    wanted: &OutputLine<'a>,
    printed: &Transcript<'a>,
    judgement: &mut Judgement,
) -> Option<&'a OutputLine<'a>> {
    let last = printed.last_line().unwrap_or(printed.end());
    let is_word = matches!(last.meaning, Meaning::Error(_) | Meaning::Remark);
    match printed.frames.first() {
        Some(frame) => return Some(&frame.lines[0]),
        // It is what a program says of any board that it cannot read, and of a hidden crash.
        None if !is_word || last.error_class() == Some(Category::Kaboom) => return Some(last),
        None => {}
    }
    let evidence = &|| Evidence::default().showing(wanted, last);
    match check_class(&Subject::TouchingShips, wanted, last, judgement, evidence) {
        Some(fault) => _ = judgement.add(fault, 1.0, evidence),
        None => check_fixed_line(wanted, last, &mut Style::new(&[]), judgement, evidence),
    }
    None
}

/// What to say of a bad board, or when moves run out, is the program's choice. It must say
/// something, and give no result. If it does not, this gives the line that shows it.
fn own_ending<'a>(
    rules: &Rules,
    refusal: &OutputLine,
    wanted: &Transcript,
    printed: &Transcript<'a>,
    judgement: &mut Judgement,
) -> Option<&'a OutputLine<'a>> {
    let Some(last) = printed.last_line() else { return Some(printed.end()) };
    let result = printed.frames.iter().find_map(|frame| frame.result());
    if result.is_some() || last.text == refusal.text {
        return result.map(|(line, _)| line);
    }
    // Other words are free, but this line is the assignment's.
    if last.error_class() == Some(Category::Kaboom) && last.text != KABOOM {
        let habit = Fault::Habit(fixed_line_habit(Category::Kaboom), Slip::Plain);
        judgement.add(habit, 0.0, || Evidence::default().showing(&read(rules, KABOOM)[0], last));
    }
    let is_word = |line: &OutputLine| matches!(line.meaning, Meaning::Error(_) | Meaning::Remark);
    let late = printed.frames.get(wanted.frames.len().saturating_sub(FRAMES_AHEAD)..);
    let is_told = match late.filter(|late| !late.is_empty()) {
        _ if wanted.frames.is_empty() => is_word(last),
        Some(late) => late.iter().flat_map(|frame| frame.lines).any(is_word),
        None => last.error_class() == refusal.error_class(),
    };
    (!(is_told && judgement.forgives(Leniency::OwnEnding))).then_some(last)
}
