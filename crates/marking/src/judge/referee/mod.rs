//! Judging transcripts of Battle of Ships.
//!
//! The judge follows the game that the program says it plays, and holds each frame to the shots
//! that were fired before it. So a lost turn is one fault, and not a wrong board ever after.

mod boards;
mod ending;
mod error_line;
mod errors;
mod moves;
mod play;
mod refusal;
mod script;

use battleship_classroom::referee::Report;
use battleship_core::{BySide, Layout};

use super::presentation::Style;
use super::scorecard::{Aspect, Scorecard};
use super::{Expected, Judgement, Leniency, Strictness};
use crate::read::frames::Transcript;
use crate::read::referee::read;
use crate::{Category, Fault, Habit};
use play::Play;
use script::Script;

/// Each aspect's share of a game.
const GAME: [(Aspect, f64); 7] = [
    (Aspect::Boards, 0.45),
    (Aspect::Sunk, 0.20),
    (Aspect::Result, 0.15),
    (Aspect::Turns, 0.05),
    (Aspect::Rounds, 0.05),
    (Aspect::Moves, 0.05),
    (Aspect::Reveal, 0.05),
];

/// A draw is rare, and is there to try the result.
fn shares(is_draw: bool) -> [(Aspect, f64); 7] {
    GAME.map(|(aspect, share)| match aspect {
        Aspect::Boards if is_draw => (Aspect::Result, share),
        Aspect::Result if is_draw => (Aspect::Boards, share),
        _ => (aspect, share),
    })
}

/// The right answer to a case.
pub(crate) struct Key {
    pub(crate) expected: Expected,
    /// Only for explaining. There are none if a file stops the game from starting.
    pub(crate) fleets: Option<BySide<Layout>>,
    /// The names of the boards, and of the move files.
    boards: BySide<String>,
    move_files: BySide<String>,
}

impl Key {
    pub(crate) fn new(report: Report, [a, b, c, d]: [String; 4]) -> Key {
        let fleets = report
            .game
            .and_then(|game| BySide::try_from_fn(|side| game.layout(side).cloned().ok_or(())).ok());
        let (boards, move_files) = (BySide { one: a, two: b }, BySide { one: c, two: d });
        Key { expected: Expected::new(&report.transcript), fleets, boards, move_files }
    }

    /// The expected output, with the apostrophes and the ending of a `given` one.
    pub(crate) fn in_form_of(&self, given: &str) -> String {
        let text = self.expected.text.trim_end().to_owned() + &given[given.trim_end().len()..];
        if given.contains("1’s") { text.replace("'s", "’s") } else { text }
    }

    pub(crate) fn category(&self) -> Category {
        let facts = self.expected.facts();
        if !facts.contains("Error") && !facts.contains("kaBOOM") {
            return Category::Play;
        }
        let lines = read(facts);
        let last = lines.iter().rev().nth(1).and_then(errors::class_of);
        last.or_else(|| lines.iter().find_map(errors::class_of)).unwrap_or(Category::Play)
    }

    pub(crate) fn judge(&self, output: &str, strictness: Strictness) -> Judgement {
        if output == self.expected.text {
            return Judgement::default();
        }
        let mut card = Scorecard::new(strictness);
        let mut output = self.expected.even_out(output, &mut card);
        self.even_out_ending(&mut output, &mut card);
        let (mut wanted, mut printed) = (read(self.expected.facts()), read(&output));
        let mut styled =
            (self.expected.facts() != self.expected.text).then(|| read(&self.expected.text));
        let (wanted, printed) = (Transcript::new(&mut wanted), Transcript::new(&mut printed));
        let styled = styled.as_mut().map(|lines| Transcript::new(lines));
        let styled = styled.as_ref().unwrap_or(&wanted);

        if let Some(refusal) = wanted.last_line().filter(|line| errors::class_of(line).is_some()) {
            refusal::judge(self, refusal, &wanted, &printed, &mut card);
            return card.finish(&[], true);
        }
        let Some(script) = Script::new(self, &wanted, styled) else {
            return super::as_plain_text(wanted.lines, printed.lines, card);
        };
        let mut play = Play::new(&script, &printed, Style::new(styled.lines), card);
        play.follow();
        let has_errors = script.bad_moves().next().is_some();
        let is_draw = matches!(script.finale().result(), Some((_, None)));
        let mut judgement = play.conclude().finish(&shares(is_draw), has_errors);
        // Reading leniently must not let a game with no errors pass with other text.
        if !has_errors
            && judgement.findings.iter().all(|finding| finding.fault == Fault::WhiteSpace)
        {
            let stray = super::first_difference(styled.lines, printed.lines);
            judgement.findings.extend(stray.map(|finding| finding.habit(Habit::ExtraLine)));
        }
        for finding in &mut judgement.findings {
            finding.is_unrelated =
                has_errors && finding.habit.as_ref().is_some_and(|habit| !errors::concerns(habit));
        }
        judgement
    }

    /// The handout ends with no line end and the graders' files with two. Printing the former gives
    /// one. A last line that is cut short says nothing, and goes.
    fn even_out_ending(&self, output: &mut String, card: &mut Scorecard) {
        let ends = |text: &str| text.len() - text.trim_end_matches('\n').len();
        let (wanted, printed) = (ends(&self.expected.text), ends(output));
        let last = output.trim_end_matches('\n').rsplit('\n').next().unwrap_or_default();
        let is_start_of = |line: &str| line.len() > last.len() && line.starts_with(last);
        if printed == 0
            && !self.expected.text.lines().any(|line| line == last)
            && self.expected.text.lines().any(is_start_of)
        {
            output.truncate(output.len() - last.len());
        } else if last.contains("Patrol")
            && wanted != printed
            && printed <= 2
            && card.forgives(Leniency::Ending)
        {
            output.truncate(output.len() - printed);
            output.extend(std::iter::repeat_n('\n', wanted));
        }
    }
}
