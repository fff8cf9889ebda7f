//! Judging outputs of Ultimate Battleships, from the first boards on.

mod boards;
mod dialogue;
mod explain;
mod step;

use battleship_classroom::ultimate::{INTRO, Prompt, Ultimate};
use battleship_core::text::excerpt;

use super::plain_text::as_plain_text;
use super::presentation::Style;
use super::scorecard::Scorecard;
use super::{Expected, Judgement, Leniency, Strictness};
use crate::read::Check;
use crate::read::replies::replies;
use crate::read::ultimate::{PROMPTS, read};
use crate::{Category, Variation};
use dialogue::{Dialogue, GAME};
use step::Step;

/// A longer input is no game that people played, and its output would be over any program's limit.
const MOST_LINES: usize = 10_000;

/// The right answer to a case.
pub(crate) struct Key {
    pub(crate) expected: Expected,
    pub(crate) category: Category,
    steps: Vec<Step>,
}

impl Key {
    pub(crate) fn new(input: &str) -> Key {
        let (mut game, mut screen) = Ultimate::start();
        let (mut text, mut steps) = (INTRO.to_owned() + &screen.printed(), Vec::new());
        for line in input.lines().take(MOST_LINES) {
            let (Some(prompt), by) = (screen.prompt, game.side()) else { break };
            let fails = Vec::from_iter(game.mistakes(line).iter().map(Check::from));
            screen = game.answer(line.as_bytes());
            text += &screen.printed();
            let is_refused = !fails.is_empty() || screen.text.is_empty();
            let typed = excerpt(&line.replace('\t', " "));
            steps.push(Step { typed, prompt, by, viewer: game.side(), fails, is_refused });
        }
        let category = match steps.iter().find(|step| step.is_refused).map(|step| step.prompt) {
            Some(Prompt::Place) => Category::PlacementErrors,
            Some(Prompt::Strike) => Category::StrikeErrors,
            Some(_) => Category::Prompts,
            None if steps.iter().any(|step| step.variation().is_some()) => Category::LooseInput,
            None => Category::Play,
        };
        Key { expected: Expected::new(&text), category, steps }
    }

    pub(crate) fn variation(&self) -> Option<Variation> {
        self.steps
            .iter()
            .find_map(Step::variation)
            .filter(|_| self.category == Category::LooseInput)
    }

    /// The expected output, with the line ends after prompts that a `given` one has.
    pub(crate) fn in_form_of(&self, given: &str) -> String {
        reform(&self.expected.text, has_breaks(given) == Some(true))
    }

    /// Whether the expected output is what the course's template writes to its file.
    pub(crate) fn is_in_course_form(&self) -> bool {
        has_breaks(&self.expected.text) == Some(true)
    }

    pub(crate) fn judge(&self, output: &str, strictness: Strictness) -> Judgement {
        if output == self.expected.text {
            return Judgement::default();
        }
        let mut card = Scorecard::new(strictness);
        let output = self.expected.even_out(output, &mut card);
        let reformed = match (has_breaks(&self.expected.text), has_breaks(&output)) {
            // The template prints one form while it writes the other.
            (Some(true), Some(false)) if strictness == Strictness::Strict => Some(false),
            (Some(ours), Some(theirs)) => {
                (ours != theirs && card.forgives(Leniency::OutputForm)).then_some(theirs)
            }
            _ => None,
        };
        let reformed = reformed.map(|with_breaks| reform(&self.expected.text, with_breaks));
        let (wanted, printed) =
            (read(reformed.as_ref().unwrap_or(&self.expected.text)), read(&output));
        let (ours, theirs) = (replies(&wanted), replies(&printed));
        if ours.len() < 2 {
            return as_plain_text(&wanted, &printed, card);
        }
        if theirs.len() > 1 && ours[0].first().spot.before() != theirs[0].first().spot.before() {
            card.forgives(Leniency::OpeningRules);
        }
        let has_errors = ours.iter().any(|reply| reply.is_refusal());
        Dialogue::new(&self.steps, &ours, &theirs, Style::new(&wanted), card)
            .follow()
            .finish(&GAME, has_errors)
    }
}

/// Whether `text` is in the course's form, going by its first prompt.
fn has_breaks(text: &str) -> Option<bool> {
    let (_, after) = text.split_once(Prompt::Place.to_string().trim_end())?;
    let gap = &after[..after.len() - after.trim_start().len()];
    (gap.len() < after.len()).then(|| gap.contains('\n'))
}

fn reform(text: &str, with_breaks: bool) -> String {
    PROMPTS.iter().filter(|&&prompt| prompt != Prompt::Strike).fold(text.into(), |text, prompt| {
        let (bare, broken) = (prompt.to_string(), format!("{prompt}\n"));
        if with_breaks { text.replace(&bare, &broken) } else { text.replace(&broken, &bare) }
    })
}
