//! The kinds of case for Ultimate Battleships.

use battleship_core::{Rules, Side, Touching, TurnRule};

use crate::generate::plan::Edge;
use crate::read::Check;

/// What sets a case apart from any other game. Both players type the lines that it lists.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    Winner(Side),
    /// Nearly every strike of the winner hits, and each passes the turn.
    NoMisses,
    Touching,
    /// Two ships meet at a corner, as the rules allow.
    AtCorner,
    /// With the number of its first board.
    AtEdges([Edge; 2], usize),
    Redo,
    MixedCase,
    UpperCase,
    ExtraWords,
    /// Around placements and strikes, and between their words.
    PaddedLines,
    /// Around `y`, `n` and `done`.
    PaddedAnswers,
    /// `03` throughout, and `+3` near the end.
    Numerals,
    /// Before the third ship, with the check that they are there to fail. `bad_placements` has the
    /// names in braces.
    Place(Check, &'static [&'static str]),
    /// Before `n`, and again before `y`.
    Confirm(&'static [&'static str]),
    /// After a first `{hit}` and `{miss}`.
    Strike(Check, &'static [&'static str]),
    Yield(&'static [&'static str]),
}

const BESIDE: &[&str] = &["{ship} {beside}"];
const DIAGONAL: &[&str] = &["{ship} {diagonal}"];
pub(super) const ONE_TOO_MANY: &[&str] = &["{one more} {at} {way}"];

/// The most different come first, for those who ask for only a few.
const KINDS: [(&str, Kind); 36] = [
    ("player1-wins", Kind::Winner(Side::One)),
    ("player2-wins", Kind::Winner(Side::Two)),
    ("redone-placement", Kind::Redo),
    ("place-occupied", Kind::Place(Check::Occupied, &["{ship} {across}", "{ship} {down}"])),
    ("strike-already-struck", Kind::Strike(Check::AlreadyStruck, &["{hit}", "{miss}"])),
    ("junk-at-confirm", Kind::Confirm(&["maybe", "yes", "no", "", "1"])),
    ("mixed-case", Kind::MixedCase),
    ("extra-words", Kind::ExtraWords),
    ("hits-pass-the-turn", Kind::NoMisses),
    ("touching-ships", Kind::Touching),
    ("ships-meeting-at-a-corner", Kind::AtCorner),
    ("place-side-by-side", Kind::Place(Check::Touching, BESIDE)),
    ("place-corner-to-corner", Kind::Place(Check::Touching, DIAGONAL)),
    ("place-one-too-many", Kind::Place(Check::AlreadyPlaced, ONE_TOO_MANY)),
    ("padded-lines", Kind::PaddedLines),
    ("padded-answers", Kind::PaddedAnswers),
    ("strike-negative", Kind::Strike(Check::Coordinates, &["-1 3", "3 -2"])),
    ("place-negative", Kind::Place(Check::Coordinates, &["{ship} -1 3 h", "{ship} 3 -2 v"])),
    (
        "place-format",
        Kind::Place(Check::Format, &["{ship}", "{ship} {at}", "{ship} a 3 h", "{ship} 3 1.5 v"]),
    ),
    (
        "place-coordinates",
        Kind::Place(
            Check::Coordinates,
            &["{ship} {right} 3 v", "{ship} 3 {below} h", "{ship} 0 3 h", "{ship} 3 0 v"],
        ),
    ),
    ("place-ship-name", Kind::Place(Check::ShipName, &["canoe {at} {way}", "{ship}s {at} {way}"])),
    ("place-orientation", Kind::Place(Check::Orientation, &["{ship} {at} d", "{ship} {at} hv"])),
    ("place-already-placed", Kind::Place(Check::AlreadyPlaced, &["{placed} {at} {way}"])),
    (
        "place-outside",
        Kind::Place(
            Check::Outside,
            &["{ship} {x over} {y four} h", "{ship} {x four} {y over} v", "{ship} {last} h"],
        ),
    ),
    // Each line fails two checks that follow one another.
    (
        "place-order-of-checks",
        Kind::Place(
            Check::Format,
            &[
                "{ship} {right} 3",
                "canoe {right} 3 h",
                "canoe {at} d",
                "{placed} {at} d",
                "{placed} {last} h",
                "{ship} {edge} h",
            ],
        ),
    ),
    ("strike-format", Kind::Strike(Check::Format, &["3", "a 3", "3 b", "1.5 2", "3,4"])),
    (
        "strike-coordinates",
        Kind::Strike(Check::Coordinates, &["{right} 3", "3 {below}", "0 3", "3 0"]),
    ),
    ("junk-at-placement", Kind::Place(Check::Format, &["", "?", "y", "put my ship here"])),
    ("junk-at-strike", Kind::Strike(Check::Format, &["", "?", "done", "fire at will"])),
    ("junk-at-done", Kind::Yield(&["ok", "don", "", "y", "3 4"])),
    ("strike-long-number", Kind::Strike(Check::Coordinates, &["12345678901234567890123 3"])),
    ("upper-case", Kind::UpperCase),
    ("top-left-edges-a", Kind::AtEdges(Edge::FIRST, 0)),
    ("top-left-edges-b", Kind::AtEdges(Edge::FIRST, 2)),
    ("bottom-right-edges-a", Kind::AtEdges(Edge::LAST, 0)),
    ("bottom-right-edges-b", Kind::AtEdges(Edge::LAST, 2)),
];

/// What the assignment does not ask for.
const UNLISTED: [(&str, Kind); 1] = [("signs-and-zeros", Kind::Numerals)];

pub(crate) fn kinds(all_rules: bool) -> impl Iterator<Item = (&'static str, Kind)> {
    KINDS.into_iter().chain(UNLISTED.into_iter().filter(move |_| all_rules))
}

impl Kind {
    /// Whether `rules` have the thing that it tests.
    pub(crate) fn suits(self, rules: &Rules) -> bool {
        let spec = rules.spec();
        match self {
            Kind::NoMisses => spec.turn == TurnRule::OneShot,
            Kind::Touching => spec.touching == Touching::Allowed,
            Kind::AtCorner => spec.touching == Touching::Corners,
            Kind::Place(_, BESIDE) => spec.touching != Touching::Allowed,
            Kind::Place(_, DIAGONAL) => spec.touching == Touching::Never,
            Kind::Place(_, ONE_TOO_MANY) => spec.fleet.iter().any(|class| class.count > 1),
            _ => true,
        }
    }
}
