//! The text of the game, trailing spaces and tabs included.

use battleship_core::{Cell, Outcome, Rules, Ship, Side, View};

use crate::text::{tab_stop_after, tabs};

/// What the game waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Prompt {
    Place,
    Confirm,
    Strike,
    /// For the turn to be given to this side.
    Yield(Side),
}

impl Prompt {
    pub fn text(self, rules: &Rules) -> String {
        match self {
            Prompt::Place => {
                let first = &rules.spec().fleet[0];
                let (y, way) = if first.length <= rules.columns() {
                    (rules.rows().min(5), 'h')
                } else {
                    (1, 'v')
                };
                format!(
                    "Enter a name, coordinates and orientation to place a ship (Example: {} 1 {y} {way}) : ",
                    first.name
                )
            }
            Prompt::Confirm => "Confirm placement Y/N : ".into(),
            Prompt::Strike => "Choose target coordinates : ".into(),
            Prompt::Yield(to) => {
                format!("Type done to yield your turn to player {} : ", to.number())
            }
        }
    }
}

/// What is printed between one line of input and the next.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Screen {
    /// The player whose ships it shows, if the one before showed the other's. On a terminal, that
    /// one must be wiped first.
    pub handed_to: Option<Side>,
    /// All that comes before the prompt.
    pub text: String,
    /// `None` once the game is over.
    pub prompt: Option<Prompt>,
    /// The prompt's text.
    pub(super) question: String,
}

impl Screen {
    /// As it goes to standard output.
    pub fn printed(&self) -> String {
        self.text.clone() + &self.question
    }

    /// As the course marks it, with a line end after every prompt but the target's.
    pub fn marked(&self) -> String {
        self.printed() + if matches!(self.prompt, None | Some(Prompt::Strike)) { "" } else { "\n" }
    }
}

/// Both boards as `viewer`, whose `ships` these are, may see them.
pub(super) fn boards(view: &View, viewer: Side, ships: &[Ship]) -> String {
    let mark = |owner: Side, cell: Cell| match view.target(!owner).outcome_at(cell) {
        Some(Outcome::Miss) => 'O',
        Some(_) => '!',
        None if owner == viewer && ships.iter().any(|ship| ship.covers(cell)) => '#',
        None => '-',
    };
    let Frame { padding, between, footer } = Frame::new(view.rules());
    let mut text = String::new();
    for row in 0..view.rules().rows() {
        for (owner, end) in [(Side::One, &*between), (Side::Two, "\n")] {
            text += &format!("{:<3}", row + 1);
            for cell in view.rules().row(row) {
                text.push(mark(owner, cell));
                text += padding;
            }
            text += end;
        }
    }
    text + &footer
}

/// What stands around the cells of the boards.
pub struct Frame {
    /// After each cell, so that it stands over its number.
    pub padding: &'static str,
    /// The tabs between a row of one board and that of the other.
    pub between: String,
    /// The columns' numbers, the players' names and a blank line.
    pub footer: String,
}

impl Frame {
    pub fn new(rules: &Rules) -> Frame {
        // A last number of two digits has nothing to push aside.
        let padding = if rules.columns() > 10 { "  " } else { " " };
        let row = " ".repeat(3 + rules.columns() * (1 + padding.len()));
        let right = tab_stop_after(&row, 3);
        let number = |x: usize| format!("{x:<width$} ", width = padding.len());
        let numbers = format!("   {}", String::from_iter((1..=rules.columns()).map(number)));
        let footer = format!(
            "{numbers}{}{numbers}\nPlayer 1{}Player 2\n\n",
            tabs(&numbers, right),
            tabs("Player 1", right)
        );
        Frame { padding, between: tabs(&row, right), footer }
    }
}
