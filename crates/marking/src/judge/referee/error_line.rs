//! What an error's own line must say.

use std::collections::HashMap;

use super::script::Move;
use crate::judge::Leniency;
use crate::judge::presentation::check_wording;
use crate::judge::scorecard::Scorecard;
use crate::read::OutputLine;
use crate::read::spot::{quote, squashed};
use crate::{Category, Fault, Finding, Habit};

/// What is lost of a bad move, or of a game that cannot start, for an error of another class.
pub(super) const WRONG_CLASS: f64 = 0.5;
/// For an error that names no class.
const NO_CLASS: f64 = 0.4;
const NO_EXPLANATION: f64 = 0.3;

/// Such as `an IndexError`.
pub(super) fn a(class: Category) -> String {
    match class {
        Category::Kaboom => "the kaBOOM line".into(),
        Category::ValueError => format!("a {class}"),
        _ => format!("an {class}"),
    }
}

/// What is wrong with the class of an error about `subject`, and the share that it costs.
pub(super) fn check_class(
    subject: &str,
    wanted: &OutputLine,
    printed: &OutputLine,
    card: &mut Scorecard,
    place: &dyn Fn(Finding) -> Finding,
) -> Option<(Finding, f64)> {
    let ours = wanted.error_class()?;
    let finding =
        |fault: Fault, message: String| Finding::new(fault, message).showing(wanted, printed);
    let must_start = || {
        finding(
            Fault::Text,
            format!(
                "{subject}, so its line must start with `{ours}:`, not {}",
                quote(printed.text)
            ),
        )
    };
    match printed.error_class() {
        None => {
            return Some((must_start().titled("does not name the class of an error"), NO_CLASS));
        }
        Some(theirs) if theirs != ours => {
            let message = format!("{subject}, which needs {}, not {}", a(ours), a(theirs));
            return Some((finding(Fault::WrongError, message), WRONG_CLASS));
        }
        Some(_) if !printed.text.starts_with(&format!("{ours}:")) => {
            card.habit(Habit::ErrorNames, || place(must_start()))
        }
        Some(_) => {}
    }
    if matches!(ours, Category::IndexError | Category::ValueError) {
        if explanation(printed).is_empty() {
            let message = format!("{subject}, which needs `{ours}: ` and an explanation");
            return Some((
                finding(Fault::Explanation, message).titled("gives errors no explanation"),
                NO_EXPLANATION,
            ));
        }
        if printed.text != wanted.text {
            card.forgives(Leniency::Wording);
        }
    }
    None
}

/// What follows the name of an error's class.
fn explanation<'a>(line: &OutputLine<'a>) -> &'a str {
    let name = line
        .text
        .as_bytes()
        .windows(4)
        .position(|it| it.eq_ignore_ascii_case(b"rror") || it.eq_ignore_ascii_case(b"boom"));
    line.text[name.map_or(0, |at| at + 4)..]
        .trim_start_matches(|it: char| it.is_whitespace() || ":!.-".contains(it))
}

pub(super) fn fixed_line_habit(class: Category) -> Habit {
    Habit::Wording(class.to_string().to_lowercase())
}

/// Holds what follows the class to the assignment's words.
pub(super) fn check_fixed_line(
    wanted: &OutputLine,
    printed: &OutputLine,
    card: &mut Scorecard,
    place: &dyn Fn(Finding) -> Finding,
) {
    let Some(class) = wanted.error_class() else { return };
    if !squashed(explanation(wanted)).eq(squashed(explanation(printed))) {
        let finding = Finding::new(Fault::Text, format!("the line must read `{}`", wanted.text));
        card.habit(fixed_line_habit(class), || place(finding.showing(wanted, printed)));
    } else if printed.text.starts_with(&format!("{class}:")) {
        check_wording(wanted, printed, card, place);
    }
}

/// `explained` has the first move that got each explanation.
pub(super) fn check_own_explanation<'a>(
    bad: &'a Move<'a>,
    printed: &OutputLine,
    explained: &mut HashMap<String, &'a Move<'a>>,
    card: &mut Scorecard,
    place: &dyn Fn(Finding) -> Finding,
) {
    let first = *explained.entry(squashed(printed.text).collect()).or_insert(bad);
    if first.cell != bad.cell {
        card.habit(Habit::SameExplanation, || {
            let message = format!(
                "`{};` and `{};` get the same explanation, {}",
                first.typed,
                bad.typed,
                quote(printed.text)
            );
            let hint = format!(
                "each needs its own, in any words: {}, but {}",
                first.describe(),
                bad.describe()
            );
            place(
                Finding::new(Fault::Explanation, message)
                    .hint(hint)
                    .showing(bad.error.unwrap_or(bad.line), printed),
            )
        });
    }
}
