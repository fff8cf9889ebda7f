//! A line of input, and what the game makes of it.

use battleship_classroom::ultimate::Prompt;
use battleship_core::Side;

use crate::Variation;
use crate::read::Check;

/// One line of input.
pub(super) struct Step {
    pub(super) typed: String,
    pub(super) prompt: Prompt,
    pub(super) by: Side,
    /// The player whose ships are shown afterwards.
    pub(super) viewer: Side,
    /// Every check that it fails. The assignment does not say which one gives the message.
    pub(super) fails: Vec<Check>,
    pub(super) is_refused: bool,
}

impl Step {
    /// What a program may have overlooked, if the line is good.
    pub(super) fn variation(&self) -> Option<Variation> {
        let (line, words) = (&self.typed, Vec::from_iter(self.typed.split_whitespace()));
        let is_odd_number = |word: &&str| word.starts_with(['+', '0']);
        match self.prompt {
            _ if self.is_refused => None,
            Prompt::Place if words.len() > 4 => Some(Variation::ExtraWords),
            Prompt::Strike if words.len() > 2 => Some(Variation::ExtraWords),
            _ if line.contains(char::is_uppercase) => Some(Variation::Capitals),
            _ if words.join(" ") != *line => Some(Variation::Spaces),
            _ => words.iter().any(is_odd_number).then_some(Variation::Numerals),
        }
    }
}

/// Whether both wait for the same sort of line.
pub(super) fn is_same_question(a: Option<Prompt>, b: Option<Prompt>) -> bool {
    a.as_ref().map(std::mem::discriminant) == b.as_ref().map(std::mem::discriminant)
}
