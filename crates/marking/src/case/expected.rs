//! The right output for a case: the engine's, or one that a course gives.

use battleship_core::text::printable;

use crate::fault::{Evidence, Lines, Moment, Probe};
use crate::judge::Judgement;
use crate::read::spot::{Spot, window};
use crate::{Excerpt, Finding, Habit, Leniency};

#[derive(Clone)]
pub(crate) struct Expected {
    /// What a program's wording and spacing are held to. It has LF line ends.
    pub(crate) text: String,
    /// The engine's output, if `text` tells the same game in another way.
    same_game: Option<String>,
    /// Whether its file had CRLF, which a program may then print too.
    had_crlf: bool,
}

impl Expected {
    pub(super) fn new(text: &str) -> Expected {
        Expected {
            text: text.replace("\r\n", "\n"),
            same_game: None,
            had_crlf: text.contains("\r\n"),
        }
    }

    /// The text that the game's facts are read from.
    pub(crate) fn facts(&self) -> &str {
        self.same_game.as_ref().unwrap_or(&self.text)
    }

    /// The course's `given` output in place of this one, and what to warn the teacher of.
    /// `judge` holds a text to this one, and `whole` gives the engine's output in the form of another.
    pub(crate) fn replaced(
        &self,
        given: &str,
        judge: impl Fn(&str) -> Vec<Finding>,
        whole: impl Fn(&str) -> String,
    ) -> (Expected, Option<String>) {
        let mut expected = Expected::new(given);
        if expected.text.lines().any(is_gap) {
            let whole = whole(&expected.text);
            let warning = stray_line(&expected.text, &whole).map(|line| {
                format!("is abridged, and its line {line} is not in the game, so the engine's output is used")
            });
            return (Expected { text: whole, ..expected }, warning);
        }
        let findings = judge(given);
        if findings.iter().all(|finding| finding.habit.is_some()) {
            expected.same_game = Some(self.text.clone());
        }
        (expected, findings.first().map(|finding| format!("is used, but looks wrong: {finding}")))
    }

    /// Gives `output` the line ends and apostrophes that are expected, and no colours. It keeps its
    /// lines' numbers.
    pub(super) fn even_out(&self, output: &str, judgement: &mut Judgement) -> String {
        let is_crlf =
            output.contains("\r\n") && (self.had_crlf || judgement.forgives(Leniency::Crlf));
        let mut output = if is_crlf { output.replace("\r\n", "\n") } else { output.into() };
        if let Some(at) = output.find("\x1b[") {
            judgement.plain_habit(Habit::Colours, || coloured(&output, at));
            output = anstream::adapter::strip_str(&output).to_string();
        }
        let is_curly = self.text.contains("1’s");
        for (straight, curly) in [("1's", "1’s"), ("2's", "2’s")] {
            let (ours, other) = if is_curly { (curly, straight) } else { (straight, curly) };
            if output.contains(other) && judgement.forgives(Leniency::Apostrophe) {
                output = output.replace(other, ours);
            }
        }
        output
    }
}

/// The evidence of the escape sequence that starts `at` a place in `output`.
fn coloured(output: &str, at: usize) -> Evidence {
    let spot = Spot { text: output, at };
    let (left, right) = spot.halves();
    let plain = |text: &str| {
        printable(&anstream::adapter::strip_str(&text.replace('\t', "    ")).to_string())
    };
    let (actual, agreed) = window(left, right, |text| printable(&text.replace('\t', "    ")));
    let excerpt = Excerpt {
        line: spot.line_number(),
        expected: window(left, right, plain).0,
        actual,
        agreed,
    };
    let lines =
        Lines { wanted: None, printed: None, excerpt, probe: Probe::new(output, at..at + 2) };
    Evidence { lines: Some(lines), ..Evidence::at(Moment::Whole) }
}

/// Whether `line` stands for text that is left out, as `{…}` does.
fn is_gap(line: &str) -> bool {
    let line = line.trim();
    (line.starts_with('{') && line.ends_with('}')) || matches!(line, "…" | "..." | "[…]" | "[...]")
}

/// The number of the first line of `abridged` that `whole` does not have in its place.
fn stray_line(abridged: &str, whole: &str) -> Option<usize> {
    let bare = |line: &str| String::from_iter(line.split_whitespace());
    let is_filled = |line: &&str| !line.trim().is_empty();
    let whole: Vec<String> = whole.lines().filter(is_filled).map(bare).collect();
    let lines: Vec<(usize, &str)> =
        (1..).zip(abridged.lines()).filter(|it| is_filled(&it.1)).collect();
    let mut from = 0;
    for part in lines.split(|(_, line)| is_gap(line)).filter(|part| !part.is_empty()) {
        let wanted: Vec<String> = part.iter().map(|(_, line)| bare(line)).collect();
        let agreed =
            |at: usize| wanted.iter().zip(&whole[at..]).take_while(|(a, b)| a == b).count();
        let best = (from..=whole.len()).rev().max_by_key(|&at| agreed(at))?;
        if let Some((number, _)) = part.get(agreed(best)) {
            return Some(*number);
        }
        from = best + part.len();
    }
    None
}
