//! The words for slips of presentation.

use battleship_core::text::counted;

use super::referee::{about, describe};
use super::{Quoted, Said, say};
use crate::Habit;
use crate::fault::{Fault, Found, Slip, Subject};
use crate::read::spot::quote;

pub(super) fn say_of(found: &Found, Quoted { wanted, printed }: &Quoted) -> Option<Said> {
    let Fault::Habit(habit, slip) = &found.fault else { return None };
    let say = |message: String| say(habit.title(), message);
    let whole =
        found.evidence.lines.as_ref().and_then(|it| it.wanted.as_deref()).unwrap_or_default();
    Some(match (habit, slip) {
        (_, Slip::Gap { after, wanted, printed }) => {
            let place = match after.trim() {
                "" => "at the start of the line".into(),
                words => format!("after {}", quote(words)),
            };
            let (wanted, printed) = (white_space(wanted), white_space(printed));
            say(format!("the white space differs {place}: expected {wanted}, but found {printed}"))
                .hint("→ is a tab, · a space, ⏎ a line end and ␍ a carriage return")
        }
        (Habit::Capitals, _) => say(format!("{printed} should be {wanted}: capital letters count")),
        (_, Slip::Wording)
            if wanted != printed && wanted.replace('’', "'") == printed.replace('’', "'") =>
        {
            say(format!("{printed} has the other apostrophe"))
        }
        (_, Slip::Wording) => say(format!("{printed} should be {wanted}")),
        (_, Slip::Extra) if wanted == printed => {
            say(format!("{printed} is printed once too often"))
        }
        (_, Slip::Extra) => say(format!("{printed} is an extra line")),
        (_, Slip::Missing) => say(format!("the line {wanted} is missing")),
        (_, Slip::Order) => say(format!("{printed} should come before {wanted}")),
        (_, Slip::SameExplanation(first, second)) => {
            let (a, b) = (&first.typed, &second.typed);
            say(format!("`{a};` and `{b};` get the same explanation, {printed}")).hint(format!(
                "each needs its own, in any words: {}, but {}",
                describe(first),
                describe(second)
            ))
        }
        (Habit::EarlyErrors, Slip::Error(Subject::Move(bad))) => {
            say(format!("the error for `{};` is right, but comes early", bad.typed))
                .hint(super::referee::IN_ITS_TURN)
        }
        (_, Slip::Error(subject)) => {
            say(super::referee::must_start(&about(subject), whole, printed))
        }
        (Habit::Wording(_), Slip::Plain) => say(format!("the line must read `{whole}`")),
        (Habit::ExtraBoards, _) => say("extra boards are shown here".into()),
        (Habit::StackedBoards, _) => {
            say("the boards must stand side by side, with Player 1's on the left".into())
        }
        (Habit::Colours, _) => {
            say("the output has escape codes, which a marker's file shows as they are".into())
        }
        (Habit::SunkOrder, _) => say(format!(
            "{printed} should be {wanted}: the marks must turn to `X` from the left, whichever ship sinks"
        )),
        (Habit::Missing(part), _) if part.starts_with("prompt") => {
            say("a bad line must get the prompt again, but the program only reads on".into())
        }
        (Habit::Missing(_), _) => say("the boards are not shown".into()),
        _ => say("the white space differs".into()),
    })
}

/// Such as `1 space and 2 tabs`.
fn white_space(gap: &str) -> String {
    const MOST_RUNS: usize = 4;
    let characters: Vec<char> = gap.chars().collect();
    let runs = characters.chunk_by(|a, b| a == b).take(MOST_RUNS + 1).enumerate();
    let words = runs.map(|(index, run)| {
        let name = match run[0] {
            _ if index == MOST_RUNS => return "more".into(),
            ' ' => "space".into(),
            '\t' => "tab".into(),
            '\n' => "line end".into(),
            '\r' => "carriage return".into(),
            other => format!("U+{:04X} character", u32::from(other)),
        };
        counted(run.len(), &name)
    });
    if gap.is_empty() { "none".into() } else { Vec::from_iter(words).join(" and ") }
}
