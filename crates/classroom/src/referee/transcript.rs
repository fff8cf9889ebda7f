//! The text of a game, in which every tab counts.

use battleship_core::{BySide, Cell, Ending, Game, Layout, Outcome, Rules, Side, Target, View};

use crate::letters::letter_of;
use crate::moves::BadMove;

pub(super) const TITLE: &str = "Battle of Ships Game\n\n";
pub(super) const INVALID_OPERATION: &str = "AssertionError: Invalid Operation.";
pub const KABOOM: &str = "kaBOOM: run for your life!";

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
    /// What follows `Player1` and `Player2` in a heading.
    fn possessive(self) -> &'static str {
        if self == Form::Handout { "’s" } else { "'s" }
    }

    /// Adds the state before a shot by `side`.
    pub(super) fn frame(self, text: &mut String, view: &View, side: Side) {
        let (s, player, round) =
            (self.possessive(), side.number(), view.target(side).shots().len() + 1);
        *text += &format!(
            "Player{player}{s} Move\n\nRound : {round}\t\t\t\t\tGrid Size: 10x10\n\n\
             Player1{s} Hidden Board\t\tPlayer2{s} Hidden Board\n"
        );
        boards(text, view.rules(), &BySide::from_fn(|side| Panel::new(view.target(!side), None)));
        *text += "\n\n";
    }

    pub(super) fn finale(self, text: &mut String, game: &Game) {
        let (s, view) = (self.possessive(), game.view());
        let winner = view.ending().and_then(Ending::winner);
        let verdict =
            winner.map_or("It is a Draw!".into(), |side| format!("Player{} Wins!", side.number()));
        *text += &format!(
            "{verdict}\n\nFinal Information\n\nPlayer1{s} Board\t\t\t\tPlayer2{s} Board\n"
        );
        boards(
            text,
            view.rules(),
            &BySide::from_fn(|side| Panel::new(view.target(!side), game.layout(side))),
        );
        *text += if self == Form::Handout { "" } else { "\n\n" };
    }
}

pub(super) fn prompt(echo: &str) -> String {
    // A long move may have been cut just after a space, and no line ends in one.
    ["Enter your move:", if echo.is_empty() { "" } else { " " }, echo.trim_end(), "\n\n"].concat()
}

pub(super) fn complaint(bad: BadMove) -> String {
    let (cause, help) = bad.explain();
    match bad {
        BadMove::OffBoard | BadMove::Repeated => format!("{INVALID_OPERATION}\n\n"),
        _ => format!("{}: {}{}; {help}.\n\n", bad.class(), cause[..1].to_uppercase(), &cause[1..]),
    }
}

/// One player's board as it is drawn.
struct Panel {
    /// Each row's marks, with a space between them.
    rows: [[u8; 19]; 10],
    /// By class.
    sunk: [usize; 5],
}

impl Panel {
    fn new(incoming: &Target, revealed: Option<&Layout>) -> Panel {
        let mut panel = Panel { rows: [*b"- - - - - - - - - -"; 10], sunk: [0; 5] };
        let mut mark = |cell: Cell, mark: u8| panel.rows[cell.row()][2 * cell.column()] = mark;
        for ship in revealed.into_iter().flat_map(Layout::ships) {
            ship.cells()
                .for_each(|cell| mark(cell, letter_of(incoming.rules(), ship.class()) as u8));
        }
        for shot in incoming.shots() {
            mark(shot.at, if shot.outcome.is_hit() { b'X' } else { b'O' });
            if let Outcome::Sunk(Some(class)) = shot.outcome {
                panel.sunk[class.index()] += 1;
            }
        }
        panel
    }
}

/// Adds both boards and their status lines, with no line end after the last.
fn boards(text: &mut String, rules: &Rules, panels: &BySide<Panel>) {
    const LABELS: [&str; 10] = ["1 ", "2 ", "3 ", "4 ", "5 ", "6 ", "7 ", "8 ", "9 ", "10"];
    *text += "  A B C D E F G H I J\t\t  A B C D E F G H I J\n";
    for (row, label) in LABELS.into_iter().enumerate() {
        let marks = |side: Side| str::from_utf8(&panels[side].rows[row]).expect("marks are ASCII");
        text.extend([label, marks(Side::One), "\t\t", label, marks(Side::Two), "\n"]);
    }
    for (id, class) in rules.classes() {
        // The course's files were aligned for tab stops four apart.
        let between = if class.count > 2 { "\t\t\t" } else { "\t\t\t\t" };
        for (side, before) in [(Side::One, "\n"), (Side::Two, between)] {
            text.extend([before, &class.name, if class.name.len() < 8 { "\t\t" } else { "\t" }]);
            text.extend(
                (0..class.count)
                    .map(|ship| if ship < panels[side].sunk[id.index()] { "X " } else { "- " }),
            );
            text.pop();
        }
    }
}
