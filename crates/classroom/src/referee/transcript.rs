//! The text of a game, in which every tab counts.

use battleship_core::{Cell, ClassId, Game, Layout, Outcome, Side, Target, View};

use crate::board::letter_of;
use crate::moves::BadMove;

pub(super) const TITLE: &str = "Battle of Ships Game\n\n";
pub(super) const INVALID_OPERATION: &str = "AssertionError: Invalid Operation.";
pub(super) const KABOOM: &str = "kaBOOM: run for your life!";

/// The course's handout and its graders' files differ in two details.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Form {
    /// `'`, and two line ends after the last status line.
    #[default]
    Graders,
    /// `’`, and nothing after the last status line.
    Handout,
}

impl Form {
    /// Such as `Player1's`.
    fn owner(self, side: Side) -> String {
        format!("Player{}{}s", side.number(), if self == Form::Handout { '’' } else { '\'' })
    }

    /// The state before a shot by `side`.
    pub(super) fn frame(self, view: &View, side: Side) -> String {
        let round = view.target(side).shots().len() + 1;
        let [one, two] = Side::BOTH.map(|side| self.owner(side));
        format!(
            "{} Move\n\nRound : {round}\t\t\t\t\tGrid Size: 10x10\n\n{one} Hidden Board\t\t{two} Hidden Board\n{}\n\n",
            self.owner(side),
            boards(view, |_| None),
        )
    }

    pub(super) fn finale(self, game: &Game, winner: Option<Side>) -> String {
        let verdict =
            winner.map_or("It is a Draw!".into(), |side| format!("Player{} Wins!", side.number()));
        let [one, two] = Side::BOTH.map(|side| self.owner(side));
        format!(
            "{verdict}\n\nFinal Information\n\n{one} Board\t\t\t\t{two} Board\n{}{}",
            boards(game.view(), |side| game.layout(side)),
            if self == Form::Handout { "" } else { "\n\n" },
        )
    }
}

pub(super) fn prompt(echo: &str) -> String {
    // A long move may have been cut just after a space, and no line ends in one.
    format!("Enter your move: {echo}").trim_end().to_owned() + "\n\n"
}

pub(super) fn complaint(bad: BadMove) -> String {
    let (cause, help) = bad.explain();
    match bad {
        BadMove::OffBoard | BadMove::Repeated => format!("{INVALID_OPERATION}\n\n"),
        _ => format!("{}: {}{}; {help}.\n\n", bad.class(), cause[..1].to_uppercase(), &cause[1..]),
    }
}

/// Both boards and their status lines, with no line end after the last.
fn boards<'a>(view: &View, revealed: impl Fn(Side) -> Option<&'a Layout>) -> String {
    let rules = view.rules();
    let mut text = String::from("  A B C D E F G H I J\t\t  A B C D E F G H I J\n");
    for row in 0..rules.rows() {
        for (side, end) in [(Side::One, "\t\t"), (Side::Two, "\n")] {
            text += &format!("{:<2}", row + 1);
            text.extend(
                rules
                    .row(row)
                    .flat_map(|cell| [mark(view.target(!side), revealed(side), cell), ' ']),
            );
            text.pop();
            text += end;
        }
    }
    for (id, class) in rules.classes() {
        let [one, two] = Side::BOTH.map(|side| status(view.target(!side), id));
        // The course's files were aligned for tab stops four apart.
        let gap = if class.count > 2 { "\t\t\t" } else { "\t\t\t\t" };
        text += &format!("\n{one}{gap}{two}");
    }
    text
}

fn mark(incoming: &Target, revealed: Option<&Layout>, cell: Cell) -> char {
    match incoming.outcome_at(cell) {
        Some(Outcome::Miss) => 'O',
        Some(_) => 'X',
        None => revealed
            .and_then(|layout| layout.ship_at(cell))
            .map_or('-', |ship| letter_of(incoming.rules(), ship.class())),
    }
}

fn status(incoming: &Target, id: ClassId) -> String {
    let (class, sunk) = (incoming.rules().class(id), incoming.sunk(id));
    let marks = "X ".repeat(sunk) + &"- ".repeat(class.count - sunk);
    let gap = if class.name.len() < 8 { "\t\t" } else { "\t" };
    format!("{}{gap}{}", class.name, marks.trim_end())
}
