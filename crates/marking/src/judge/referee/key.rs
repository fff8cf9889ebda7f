//! What a transcript is held to.

use battleship_classroom::referee::Report;
use battleship_core::{BySide, Layout};

use crate::Category;
use crate::judge::Expected;
use crate::read::OutputLine;
use crate::read::referee::read;

/// The right answer to a case.
pub(crate) struct Key {
    pub(crate) expected: Expected,
    /// Only for explaining. There are none if a file stops the game from starting.
    pub(crate) fleets: Option<BySide<Layout>>,
    /// The names of the boards, and of the move files.
    pub(super) boards: BySide<String>,
    pub(super) move_files: BySide<String>,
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
        let last = lines.iter().rev().nth(1).and_then(OutputLine::error_class);
        last.or_else(|| lines.iter().find_map(OutputLine::error_class)).unwrap_or(Category::Play)
    }
}
