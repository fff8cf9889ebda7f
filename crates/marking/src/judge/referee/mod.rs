//! Judging transcripts of Battle of Ships.
//!
//! The judge follows the game that the program says it plays, and holds each frame to the shots
//! that were fired before it. So a lost turn is one fault, and not a wrong board ever after.

mod error_line;
mod errors;
mod key;
mod play;
mod refusal;
mod script;

use super::plain_text::{as_plain_text, first_difference};
use super::presentation::Style;
use super::scorecard::Scorecard;
use super::{Judgement, Leniency, Strictness};
use crate::read::frames::Transcript;
use crate::read::referee::read;
use crate::{Fault, Habit};
pub(crate) use key::Key;
use play::{Play, shares};
use script::Script;

impl Key {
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

        if let Some(refusal) = wanted.last_line().filter(|line| line.error_class().is_some()) {
            refusal::judge(self, refusal, &wanted, &printed, &mut card);
            return card.finish(&[], true);
        }
        let Some(script) = Script::new(self, &wanted, styled) else {
            return as_plain_text(wanted.lines, printed.lines, card);
        };
        let card = Play::new(&script, &printed, Style::new(styled.lines), card).judge();
        let has_errors = script.bad_moves().next().is_some();
        let is_draw = matches!(script.finale().result(), Some((_, None)));
        let mut judgement = card.finish(&shares(is_draw), has_errors);
        // Reading leniently must not let a game with no errors pass with other text.
        if !has_errors
            && judgement.findings.iter().all(|finding| finding.fault == Fault::WhiteSpace)
        {
            let stray = first_difference(styled.lines, printed.lines);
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
