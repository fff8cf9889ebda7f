//! The text of a game, in which every tab counts.

use battleship_core::{
    BySide, Cell, Class, Ending, Game, Layout, Outcome, Rules, Side, Target, View,
};

use crate::letters::letter_of;
use crate::moves::BadMove;
use crate::text::{tab_stop_after, tabs};

pub(super) const TITLE: &str = "Battle of Ships Game\n\n";
pub const INVALID_OPERATION: &str = "AssertionError: Invalid Operation.";
pub const SHIPS_TOUCH: &str = "AssertionError: Ships may not touch.";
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

/// Draws frames, with Player 2's half lined up to the right of all of Player 1's.
pub(super) struct Printer<'a> {
    rules: &'a Rules,
    form: Form,
    header: String,
    /// The tabs between the two boards.
    gap: String,
    /// For each class, its name with the tabs after it, and the tabs after Player 1's marks.
    status: Vec<(String, String)>,
    /// The column where Player 2's half starts.
    right: usize,
}

impl<'a> Printer<'a> {
    pub(super) fn new(rules: &'a Rules, form: Form) -> Printer<'a> {
        let fleet = &rules.spec().fleet;
        let header =
            format!(" {}", String::from_iter(rules.row(0).flat_map(|it| [' ', it.letter()])));
        let marks_at = fleet.iter().map(|it| tab_stop_after(&it.name, 1)).max().unwrap_or(0);
        let as_wide_as_status = |class: &Class| " ".repeat(marks_at + 2 * class.count - 1);
        let left = fleet
            .iter()
            .map(as_wide_as_status)
            .chain([header.clone(), "Player1's Hidden Board".into()]);
        let right = left.map(|line| tab_stop_after(&line, 2)).max().unwrap_or(0);
        let status = fleet.iter().map(|class| {
            (
                class.name.clone() + &tabs(&class.name, marks_at),
                tabs(&as_wide_as_status(class), right),
            )
        });
        Printer { rules, form, gap: tabs(&header, right), header, status: status.collect(), right }
    }

    /// Such as `Player1's Move`.
    fn owned(&self, side: Side, thing: &str) -> String {
        let apostrophe = if self.form == Form::Handout { '’' } else { '\'' };
        format!("Player{}{apostrophe}s {thing}", side.number())
    }

    fn side_by_side(&self, left: String, right: String) -> String {
        format!("{left}{}{right}", tabs(&left, self.right))
    }

    fn captions(&self, board: &str) -> String {
        self.side_by_side(self.owned(Side::One, board), self.owned(Side::Two, board))
    }

    /// Adds the state before a shot by `side`.
    pub(super) fn frame(&self, text: &mut String, view: &View, side: Side, round: usize) {
        let size = format!("Grid Size: {}x{}", self.rules.rows(), self.rules.columns());
        let round = self.side_by_side(format!("Round : {round}"), size);
        text.extend([
            &self.owned(side, "Move"),
            "\n\n",
            &round,
            "\n\n",
            &self.captions("Hidden Board"),
            "\n",
        ]);
        self.boards(text, &BySide::from_fn(|side| Panel::new(view.target(!side), None)));
        *text += "\n\n";
    }

    pub(super) fn finale(&self, text: &mut String, game: &Game) {
        let view = game.view();
        let winner = view.ending().and_then(Ending::winner);
        let verdict =
            winner.map_or("It is a Draw!".into(), |side| format!("Player{} Wins!", side.number()));
        *text += &format!("{verdict}\n\nFinal Information\n\n{}\n", self.captions("Board"));
        self.boards(
            text,
            &BySide::from_fn(|side| Panel::new(view.target(!side), game.layout(side))),
        );
        *text += if self.form == Form::Handout { "" } else { "\n\n" };
    }

    /// Adds both boards and their status lines, with no line end after the last.
    fn boards(&self, text: &mut String, panels: &BySide<Panel>) {
        text.extend([&self.header, &self.gap, &self.header, "\n"]);
        for row in 0..self.rules.rows() {
            let label = format!("{:<2}", row + 1);
            text.extend([
                &label,
                panels.one.row(row),
                &self.gap,
                &label,
                panels.two.row(row),
                "\n",
            ]);
        }
        for ((id, class), (name, between)) in self.rules.classes().zip(&self.status) {
            for (side, before) in [(Side::One, "\n"), (Side::Two, between)] {
                text.extend([before, name]);
                text.extend(
                    (0..class.count)
                        .map(|ship| if ship < panels[side].sunk[id.index()] { "X " } else { "- " }),
                );
                text.pop();
            }
        }
    }
}

pub(super) fn prompt(echo: &str) -> String {
    // A long move may have been cut just after a space, and no line ends in one.
    ["Enter your move:", if echo.is_empty() { "" } else { " " }, echo.trim_end(), "\n\n"].concat()
}

pub(super) fn complaint(rules: &Rules, bad: BadMove) -> String {
    let (cause, help) = (bad.cause(), bad.help(rules));
    match bad {
        BadMove::OffBoard | BadMove::Repeated => format!("{INVALID_OPERATION}\n\n"),
        _ => format!("{}: {}{}; {help}.\n\n", bad.class(), cause[..1].to_uppercase(), &cause[1..]),
    }
}

/// One player's board as it is drawn.
struct Panel {
    /// Each cell's mark and a space, in reading order.
    marks: Vec<u8>,
    /// The length of a row of those.
    width: usize,
    /// By class.
    sunk: Vec<usize>,
}

impl Panel {
    fn new(incoming: &Target, revealed: Option<&Layout>) -> Panel {
        let rules = incoming.rules();
        let (mut marks, width) =
            (b"- ".repeat(rules.rows() * rules.columns()), 2 * rules.columns());
        let mut sunk = vec![0; rules.spec().fleet.len()];
        let mut mark = |cell: Cell, mark: u8| marks[cell.row() * width + 2 * cell.column()] = mark;
        for ship in revealed.into_iter().flat_map(Layout::ships) {
            ship.cells().for_each(|cell| mark(cell, letter_of(rules, ship.class()) as u8));
        }
        for shot in incoming.shots() {
            mark(shot.at, if shot.outcome.is_hit() { b'X' } else { b'O' });
            if let Outcome::Sunk(Some(class)) = shot.outcome {
                sunk[class.index()] += 1;
            }
        }
        Panel { marks, width, sunk }
    }

    fn row(&self, row: usize) -> &str {
        str::from_utf8(&self.marks[row * self.width..][..self.width - 1]).expect("marks are ASCII")
    }
}
