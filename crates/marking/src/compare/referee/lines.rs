//! Recognising the lines of a transcript, however they are spaced or capitalised.

use battleship_core::Side;

use crate::Category;
use crate::compare::walk::Spot;

pub(super) const PROMPT: &str = "Enter your move:";

/// A line that opens a part of the game.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Heading {
    Move(Side),
    /// The winner, or `None` for a draw.
    Result(Option<Side>),
    FinalInformation,
}

pub(super) fn heading(line: &str) -> Option<Heading> {
    if !line.trim_start().starts_with(['P', 'p', 'I', 'i', 'D', 'd', 'F', 'f']) || line.len() > 40 {
        return None;
    }
    let mut words = line.to_ascii_lowercase();
    words.retain(|character| character.is_ascii_alphanumeric());
    Some(match words.as_str() {
        "player1smove" | "player1move" => Heading::Move(Side::One),
        "player2smove" | "player2move" => Heading::Move(Side::Two),
        "player1wins" => Heading::Result(Some(Side::One)),
        "player2wins" => Heading::Result(Some(Side::Two)),
        "itisadraw" | "itsadraw" | "draw" => Heading::Result(None),
        "finalinformation" => Heading::FinalInformation,
        _ => return None,
    })
}

/// An error as it is printed, from its class to the end of the line.
#[derive(Clone, Copy)]
pub(super) struct ErrorLine<'a> {
    pub(super) class: Category,
    pub(super) spot: Spot<'a>,
}

impl<'a> ErrorLine<'a> {
    /// The error on the line that starts at `start`. A prompt or a move may come before it.
    pub(super) fn on(start: Spot<'a>, line: &str) -> Option<ErrorLine<'a>> {
        use Category::{AssertionError, IndexError, IoError, Kaboom, ValueError};
        if !line.contains("Error") && !line.contains("kaBOOM") {
            return None;
        }
        let found = [IoError, IndexError, ValueError, AssertionError, Kaboom]
            .into_iter()
            .filter_map(|class| Some((line.find(&class.to_string())?, class)));
        let (at, class) = found.min()?;
        Some(ErrorLine { class, spot: Spot { at: start.at + at, ..start } })
    }

    /// Each from `start` up to `end`.
    pub(super) fn between(start: Spot<'a>, end: usize) -> impl Iterator<Item = ErrorLine<'a>> {
        let lines = start.lines().take_while(move |(spot, _)| spot.at < end);
        lines.filter_map(|(spot, line)| ErrorLine::on(spot, line))
    }

    pub(super) fn text(self) -> &'a str {
        self.spot.halves().1
    }

    /// What follows the class and its colon.
    pub(super) fn explanation(self) -> &'a str {
        self.text().split_once(':').map_or("", |(_, words)| words.trim())
    }
}

/// Such as `an IndexError`.
pub(super) fn a(class: Category) -> String {
    match class {
        Category::Kaboom => "the kaBOOM line".into(),
        Category::ValueError => format!("a {class}"),
        _ => format!("an {class}"),
    }
}
