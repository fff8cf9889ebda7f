//! Comparing outputs of Ultimate Battleships, from the first boards on.

mod boards;
mod explain;

use battleship_classroom::ultimate::{INTRO, Prompt, Ultimate};
use battleship_core::Side;
use battleship_core::text::excerpt;

use super::grid::row_of;
use super::walk::{Spot, Walk, squash, start};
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
        Key { expected: Expected::new(&text), category: category.unwrap_or(Category::Play), steps }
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
            self.locate(explain::difference(step, pair).showing(pair.excerpt()), read)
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

/// Where the opening rules end. They may show a board of their own, so the last before the first
/// list of ships is taken. It need only look like a row 1, so that what is wrong with it is named.
fn first_boards(text: &str) -> Option<Spot<'_>> {
    let is_top = |(_, line): &(Spot, &str)| {
        let is_rough_row = || {
            let marks = squash(line);
            marks.len() > 10
                && marks.starts_with('1')
                && marks.matches(char::is_alphanumeric).count() <= 2
        };
        line.trim_start().starts_with('1') && (row_of(line) == Some(0) || is_rough_row())
    };
    let list = text.find("\nShips to be placed").unwrap_or(0);
    let tops = start(text).lines().filter(is_top).map(|(spot, _)| spot);
    tops.clone().take_while(|spot| spot.at < list).last().or_else(|| tops.clone().next())
}

fn no_boards(expected: Spot, output: &str) -> Finding {
    if output.trim().is_empty() {
        return Finding::new(Fault::NoOutput, "nothing is printed");
    }
    let last = Spot { text: output, at: output.trim_end().rfind('\n').map_or(0, |at| at + 1) };
    let finding = Finding::new(Fault::StopsEarly, "no boards are shown after the opening rules");
    finding.showing(super::walk::Pair { expected, actual: last }.excerpt())
}
