//! The kinds of case for Battle of Ships.

use battleship_core::{Rules, Side, Touching, TurnRule};

use super::forms::{FORMS, Rewrite};
use crate::generate::plan::Edge;

/// What sets a case apart from any other game.
#[derive(Clone, Copy)]
pub(crate) enum Kind {
    Winner(Option<Side>),
    /// Player 1 wins, and Player 2 would draw with one more turn.
    NoLastTurn,
    /// Player 2 wins in their first turn.
    RunOfHits,
    /// Ships of one letter touch.
    Touching,
    /// Two ships touch, which the rules forbid.
    SideBySide,
    CornerToCorner {
        is_allowed: bool,
    },
    /// With the number of its first board.
    AtEdges([Edge; 2], usize),
    InLine,
    BadBoard,
    Wrapped,
    OtherNames,
    /// So many of the four files.
    Missing(usize),
    RunOut,
    SpareMoves,
    /// The boards, or else the move files, in another form.
    Form(Rewrite),
    /// Each as the assignment lists it, and as a template for others of its shape.
    Bad(&'static [(&'static str, &'static str)]),
}

const EMPTY: (&str, &str) = ("", "");
const ONLY_COMMA: (&str, &str) = (",", ",");
const NO_ROW: (&str, &str) = (",A", ",{column}");
const NO_COLUMN: (&str, &str) = ("1,", "{row},");
const ONLY_COLUMN: (&str, &str) = ("A", "{column}");
const ONLY_ROW: (&str, &str) = ("1", "{row}");
const SWAPPED: (&str, &str) = ("A,1", "{column},{row}");
const TWO_NUMBERS: (&str, &str) = ("1,1", "{row},7");
const TWO_LETTERS: (&str, &str) = ("A,A", "G,{column}");
const RUN_TOGETHER: (&str, &str) = ("5,E10,G", "4,A{row},{column}");
const OFF_RIGHT: &[(&str, &str)] = &[("{row five},{column right}", "{row},{column further}")];

/// The most different come first, for those who ask for only a few.
const KINDS: [(&str, Kind); 36] = [
    ("player1-wins", Kind::Winner(Some(Side::One))),
    ("player2-wins", Kind::Winner(Some(Side::Two))),
    ("draw", Kind::Winner(None)),
    ("no-last-turn", Kind::NoLastTurn),
    ("run-of-hits", Kind::RunOfHits),
    ("touching-ships", Kind::Touching),
    ("ships-side-by-side", Kind::SideBySide),
    ("ships-corner-to-corner", Kind::CornerToCorner { is_allowed: false }),
    ("ships-meeting-at-a-corner", Kind::CornerToCorner { is_allowed: true }),
    // Only where they meet in one case can it be seen that each has its own explanation.
    ("index-errors", Kind::Bad(&[EMPTY, ONLY_COMMA, NO_ROW, NO_COLUMN, ONLY_COLUMN, ONLY_ROW])),
    ("value-errors", Kind::Bad(&[SWAPPED, TWO_NUMBERS, TWO_LETTERS, RUN_TOGETHER])),
    ("assertion-error-row", Kind::Bad(&[("{row below},A", "{row further},{column}")])),
    ("missing-files", Kind::Missing(2)),
    ("other-file-names", Kind::OtherNames),
    ("bad-board", Kind::BadBoard),
    ("moves-run-out", Kind::RunOut),
    ("missing-one-file", Kind::Missing(1)),
    ("assertion-error-column", Kind::Bad(OFF_RIGHT)),
    ("assertion-error-row-zero", Kind::Bad(&[("0,A", "0,{column}")])),
    ("assertion-error-repeated-shot", Kind::Bad(&[("{earlier}", "{earlier}")])),
    ("index-error-empty-move", Kind::Bad(&[EMPTY])),
    ("index-error-only-comma", Kind::Bad(&[ONLY_COMMA])),
    ("index-error-no-row", Kind::Bad(&[NO_ROW])),
    ("index-error-no-column", Kind::Bad(&[NO_COLUMN])),
    ("index-error-only-column", Kind::Bad(&[ONLY_COLUMN])),
    ("index-error-only-row", Kind::Bad(&[ONLY_ROW])),
    ("value-error-swapped", Kind::Bad(&[SWAPPED])),
    ("value-error-two-numbers", Kind::Bad(&[TWO_NUMBERS])),
    ("value-error-two-letters", Kind::Bad(&[TWO_LETTERS])),
    ("value-error-run-together", Kind::Bad(&[RUN_TOGETHER])),
    ("spare-moves", Kind::SpareMoves),
    ("ships-in-line", Kind::InLine),
    ("top-left-edges-a", Kind::AtEdges(Edge::FIRST, 0)),
    ("top-left-edges-b", Kind::AtEdges(Edge::FIRST, 2)),
    ("bottom-right-edges-a", Kind::AtEdges(Edge::LAST, 0)),
    ("bottom-right-edges-b", Kind::AtEdges(Edge::LAST, 2)),
];

/// What the assignment does not ask for. The graders' files of moves have no line break.
const UNLISTED: [(&str, Kind); 4] = [
    ("wrapped-moves", Kind::Wrapped),
    ("negative-row", Kind::Bad(&[("-1,A", "-{row},{column}")])),
    (
        "long-row",
        Kind::Bad(&[("123456789012345678901234567890,A", "99999999999999999999,{column}")]),
    ),
    (
        "unreadable-moves",
        Kind::Bad(&[("5E", "{row}{column}"), ("1.5,A", "2.5,{column}"), ("5,AB", "{row},?")]),
    ),
];

pub(crate) fn kinds(all_rules: bool) -> impl Iterator<Item = (&'static str, Kind)> {
    let ours = UNLISTED.into_iter().chain(FORMS.map(|(name, rewrite)| (name, Kind::Form(rewrite))));
    KINDS.into_iter().chain(ours.filter(move |_| all_rules))
}

impl Kind {
    /// Whether `rules` have the thing that it tests.
    pub(crate) fn suits(self, rules: &Rules) -> bool {
        let spec = rules.spec();
        match self {
            Kind::Winner(None) => spec.finish_round,
            Kind::NoLastTurn => !spec.finish_round,
            Kind::RunOfHits => spec.turn == TurnRule::AgainOnHit,
            Kind::Touching => {
                spec.touching == Touching::Allowed
                    && spec.fleet.iter().any(|it| it.count > 1 && it.length > 1)
            }
            Kind::SideBySide => spec.touching != Touching::Allowed,
            Kind::CornerToCorner { is_allowed: true } => spec.touching == Touching::Corners,
            Kind::CornerToCorner { is_allowed: false } => spec.touching == Touching::Never,
            Kind::InLine => spec.fleet.iter().any(|class| class.count > 1),
            // No letter comes after Z.
            Kind::Bad(OFF_RIGHT) => rules.columns() < *Rules::SIDES.end(),
            _ => true,
        }
    }
}
