//! Comparing outputs of Ultimate Battleships, from the first boards on.

mod boards;
mod explain;

use battleship_classroom::ultimate::{INTRO, Prompt, Ultimate};
use battleship_core::Side;
use battleship_core::text::excerpt;

use super::grid::row_of;
use super::walk::{Pair, Spot, Walk, last_line, start};
use super::{Expected, Judge, Leniency, spacing};
use crate::{Category, Fault, Finding};

/// How many lines are shown as the input that led to a difference.
const LINES_SHOWN: usize = 4;
/// A longer input is no game that people played, and its output would be over any program's limit.
const MOST_LINES: usize = 10_000;
/// Those after which the course's form has a line end.
const BROKEN_PROMPTS: [Prompt; 4] =
    [Prompt::Place, Prompt::Confirm, Prompt::Yield(Side::One), Prompt::Yield(Side::Two)];

pub(crate) struct Key {
    pub(super) expected: Expected,
    pub(super) category: Category,
    steps: Vec<Step>,
}

/// One line of input.
struct Step {
    typed: String,
    prompt: Prompt,
    by: Side,
    /// The player whose ships are shown afterwards.
    viewer: Side,
}

impl Key {
    pub(crate) fn new(input: &str) -> Key {
        let (mut game, mut screen) = Ultimate::start();
        let (mut text, mut steps) = (INTRO.to_owned() + &screen.printed(), Vec::new());
        let mut category = None;
        for line in input.lines().take(MOST_LINES) {
            let (Some(prompt), by) = (screen.prompt, game.side()) else { break };
            screen = game.answer(line.as_bytes());
            text += &screen.printed();
            category = category.or_else(|| {
                let is_refused =
                    explain::mistake(screen.text.lines().next().unwrap_or("")).is_some();
                match prompt {
                    Prompt::Place => is_refused.then_some(Category::PlacementErrors),
                    Prompt::Strike => is_refused.then_some(Category::StrikeErrors),
                    _ => screen.text.is_empty().then_some(Category::Prompts),
                }
            });
            steps.push(Step { typed: excerpt(line), prompt, by, viewer: game.side() });
        }
        let is_loose = steps.iter().any(|step| explain::freedom(step).is_some());
        let category =
            category.unwrap_or(if is_loose { Category::LooseInput } else { Category::Play });
        Key { expected: Expected::new(&text), category, steps }
    }

    pub(super) fn compare(&self, output: &str, judge: &mut Judge) -> Vec<Finding> {
        let reformed = match (has_breaks(&self.expected.text), has_breaks(output)) {
            (Some(ours), Some(theirs))
                if ours != theirs && judge.forgives(Leniency::OutputForm) =>
            {
                Some(reform(&self.expected.text, theirs))
            }
            _ => None,
        };
        let text = reformed.as_ref().unwrap_or(&self.expected.text);
        let expected = first_boards(text).unwrap_or(start(text));
        let Some(actual) = first_boards(output).or((expected.at == 0).then_some(start(output)))
        else {
            return vec![no_boards(expected, output)];
        };
        if expected.before() != actual.before() {
            judge.forgives(Leniency::OpeningRules);
        }
        let mut walk = Walk::new(expected, actual);
        let finding = walk.finish().err().map(|pair| {
            let read = self.lines_read(pair.expected);
            let step = read.checked_sub(1).map(|last| &self.steps[last]);
            self.locate(explain::difference(step, pair), read)
        });
        let spacing = walk.spacing.map(|gaps| {
            // White space that ends a prompt is printed before its answer is read.
            let last_word =
                gaps.expected.text.floor_char_boundary(gaps.expected.at.saturating_sub(1));
            self.locate(
                spacing::finding(gaps),
                self.lines_read(Spot { at: last_word, ..gaps.expected }),
            )
        });
        finding.into_iter().chain(spacing).collect()
    }

    /// How many lines of input have been read when the expected text comes to `spot`.
    fn lines_read(&self, spot: Spot) -> usize {
        let prompts = BROKEN_PROMPTS.iter().chain([&Prompt::Strike]).map(Prompt::to_string);
        let asked: usize = prompts.map(|prompt| spot.before().matches(&prompt).count()).sum();
        asked.min(self.steps.len())
    }

    fn locate(&self, finding: Finding, read: usize) -> Finding {
        let place = self.steps[..read].last().map_or("the first screen".into(), |step| {
            let doing = match step.prompt {
                Prompt::Place => "placing",
                Prompt::Confirm => "confirming",
                Prompt::Strike => "striking",
                Prompt::Yield(_) => "yielding",
            };
            format!("input line {read}, {} {doing}", step.by)
        });
        let latest = (1..).zip(&self.steps[..read]).skip(read.saturating_sub(LINES_SHOWN));
        let input = latest.map(|(number, step)| format!("line {number}: {}", step.typed)).collect();
        Finding { place: Some(place), input, ..finding }
    }
}

/// Whether `text` is in the course's form, going by its first prompt.
fn has_breaks(text: &str) -> Option<bool> {
    let (_, after) = text.split_once(Prompt::Place.to_string().trim_end())?;
    let gap = start(after).gap();
    (gap.len() < after.len()).then(|| gap.contains('\n'))
}

fn reform(text: &str, with_breaks: bool) -> String {
    BROKEN_PROMPTS.iter().fold(text.into(), |text, prompt| {
        let (bare, broken) = (prompt.to_string(), format!("{prompt}\n"));
        if with_breaks { text.replace(&bare, &broken) } else { text.replace(&broken, &bare) }
    })
}

/// Where the opening rules end. They may show boards of their own, so the last before the first
/// list of ships are taken. A line need only resemble a row, so that what is wrong with it is named.
fn first_boards(text: &str) -> Option<Spot<'_>> {
    let is_row = |line: &str| {
        let marks = line.matches(|c: char| !c.is_alphanumeric() && !c.is_whitespace()).count();
        let is_numbered = line.trim_start().starts_with(|c: char| c.is_ascii_digit());
        (is_numbered && marks >= 10 && line.matches(char::is_alphabetic).count() < marks)
            || row_of(line) == Some(0)
    };
    let (mut top, mut was_row) = (None, false);
    for (spot, line) in start(text).lines().filter(|(_, line)| !line.trim().is_empty()) {
        if line.starts_with("Ships to be") || line.contains("and orientation to place a ship (") {
            return top.or(Some(spot));
        }
        let follows_row = std::mem::replace(&mut was_row, is_row(line));
        if was_row && !follows_row {
            top = Some(spot);
        }
    }
    // With no sign of where the first screen ends, later screens must not pass for it.
    start(text).lines().find(|(_, line)| is_row(line)).map(|(spot, _)| spot)
}

fn no_boards(expected: Spot, output: &str) -> Finding {
    if output.trim().is_empty() {
        return Finding::new(Fault::NoOutput, "nothing is printed");
    }

    let finding = Finding::new(Fault::StopsEarly, "no boards are shown after the opening rules");
    finding.showing(Pair { expected, actual: last_line(output) }.excerpt())
}
