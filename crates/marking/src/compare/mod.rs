//! Comparing an output with the expected one, and saying what is wrong in the game's own terms.
//!
//! What the assignments leave open is evened out first. A [`walk::Walk`] then finds the first
//! difference of text and the first of white space, and each game explains the former.

mod grid;
pub(crate) mod referee;
mod spacing;
pub(crate) mod ultimate;
mod walk;

use std::collections::BTreeSet;

use battleship_core::text::decode;
use serde::Serialize;

use crate::{Category, Finding};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strictness {
    /// Every [`Leniency`] applies.
    Lenient,
    /// Only the wording of errors and the opening rules are free.
    Strict,
}

/// A difference that is forgiven, because the assignments leave it open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, thiserror::Error)]
#[serde(rename_all = "kebab-case")]
pub enum Leniency {
    #[error("the wording after IndexError: and ValueError: is the program's own")]
    Wording,
    #[error("the opening rules are the program's own")]
    OpeningRules,
    #[error("the apostrophe is the other one of ' and ’")]
    Apostrophe,
    #[error("the ending has another number of line ends")]
    Ending,
    #[error("lines end in CRLF")]
    Crlf,
    #[error("the output has the other form, with or without a line end after prompts")]
    OutputForm,
}

#[derive(Clone, Debug, Default)]
pub struct Comparison {
    /// The first difference of text, and then the first of white space if that comes earlier.
    pub findings: Vec<Finding>,
    pub forgiven: BTreeSet<Leniency>,
}

/// The right answer to a case.
pub(crate) enum Key {
    Referee(Box<referee::Key>),
    Ultimate(ultimate::Key),
}

impl Key {
    /// Takes a case's own expected output in place of the engine's, and says where they differ.
    pub(crate) fn or_given(mut self, given: Option<&[u8]>) -> (Key, Option<String>) {
        let given = given.map(decode).filter(|given| *given != self.expected().text);
        let Some(given) = given else { return (self, None) };
        let dispute = self.compare(&given, Strictness::Lenient).findings.first().cloned();
        let is_same_game = dispute.as_ref().is_none_or(|it| it.fault == crate::Fault::WhiteSpace);
        let text = Expected::new(&given);
        match &mut self {
            Key::Referee(key) => key.expect(text, is_same_game),
            Key::Ultimate(key) => key.expected = text,
        }
        (self, dispute.map(|finding| finding.to_string()))
    }

    pub(crate) fn category(&self) -> Category {
        match self {
            Key::Referee(key) => key.category(),
            Key::Ultimate(key) => key.category,
        }
    }

    pub(crate) fn expected(&self) -> &Expected {
        match self {
            Key::Referee(key) => &key.expected,
            Key::Ultimate(key) => &key.expected,
        }
    }

    pub(crate) fn compare(&self, output: &str, strictness: Strictness) -> Comparison {
        if output == self.expected().text {
            return Comparison::default();
        }
        let mut judge = Judge { strictness, forgiven: BTreeSet::new() };
        let output = judge.even_out(self.expected(), output);
        let findings = match self {
            Key::Referee(key) => key.compare(output, &mut judge),
            Key::Ultimate(key) => key.compare(&output, &mut judge),
        };
        Comparison { findings, forgiven: judge.forgiven }
    }
}

/// An expected output.
pub(crate) struct Expected {
    /// With LF line ends.
    pub(crate) text: String,
    /// Whether its file had CRLF, which a program may then print too.
    had_crlf: bool,
    is_curly: bool,
}

impl Expected {
    fn new(text: &str) -> Expected {
        let (had_crlf, is_curly) = (text.contains("\r\n"), text.contains("1’s"));
        let text = if had_crlf { text.replace("\r\n", "\n") } else { text.into() };
        Expected { text, had_crlf, is_curly }
    }
}

/// Decides what is forgiven in one comparison, and remembers it.
struct Judge {
    strictness: Strictness,
    forgiven: BTreeSet<Leniency>,
}

impl Judge {
    /// Call it on finding the difference.
    fn forgives(&mut self, leniency: Leniency) -> bool {
        let is_free = matches!(leniency, Leniency::Wording | Leniency::OpeningRules)
            || self.strictness == Strictness::Lenient;
        self.forgiven.extend(is_free.then_some(leniency));
        is_free
    }

    /// Gives `output` the line ends and apostrophes that are expected, and keeps its lines' numbers.
    fn even_out(&mut self, expected: &Expected, output: &str) -> String {
        let is_crlf =
            output.contains("\r\n") && (expected.had_crlf || self.forgives(Leniency::Crlf));
        let mut output = if is_crlf { output.replace("\r\n", "\n") } else { output.into() };
        for (straight, curly) in [("1's", "1’s"), ("2's", "2’s")] {
            let (ours, other) =
                if expected.is_curly { (curly, straight) } else { (straight, curly) };
            if output.contains(other) && self.forgives(Leniency::Apostrophe) {
                output = output.replace(other, ours);
            }
        }
        output
    }
}
