//! The text of the game, trailing spaces and tabs included.

use std::fmt;

use battleship_core::{Cell, Outcome, Ship, Side, View};

/// What the game waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Prompt {
    Place,
    Confirm,
    Strike,
    /// For the turn to be given to this side.
    Yield(Side),
}

impl fmt::Display for Prompt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Prompt::Place => f.write_str("Enter a name, coordinates and orientation to place a ship (Example: Carrier 1 5 h) : "),
            Prompt::Confirm => f.write_str("Confirm placement Y/N : "),
            Prompt::Strike => f.write_str("Choose target coordinates : "),
            Prompt::Yield(to) => write!(f, "Type done to yield your turn to player {} : ", to.number()),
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
}

impl Screen {
    /// As it goes to standard output.
    pub fn printed(&self) -> String {
        self.prompt.map_or_else(|| self.text.clone(), |prompt| format!("{}{prompt}", self.text))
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
    let mut text = String::new();
    for row in 0..view.rules().rows() {
        for (owner, end) in [(Side::One, "\t\t\t"), (Side::Two, "\n")] {
            text += &format!("{:<3}", row + 1);
            text.extend(view.rules().row(row).flat_map(|cell| [mark(owner, cell), ' ']));
            text += end;
        }
    }
    text + "   1 2 3 4 5 6 7 8 9 10 \t\t   1 2 3 4 5 6 7 8 9 10 \nPlayer 1\t\t\t\t\t\tPlayer 2\n\n"
}
