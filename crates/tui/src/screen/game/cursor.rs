//! The cursor on a board, moved by arrows, `hjkl`, the mouse or a cell's name.

use anyhow::{Result, bail};
use battleship_core::{Cell, Rules};
use battleship_session::words;
use ratatui::crossterm::event::KeyCode;

use crate::screen::input::{Input, Spot, stepped};
use crate::screen::widgets::chrome::{Key, Status};

pub(super) struct Cursor {
    rules: Rules,
    at: Cell,
    /// The name being typed. `h` moves left at once, and is a column too if a digit follows.
    typed: String,
}

impl Cursor {
    pub(super) fn new(rules: &Rules) -> Cursor {
        let at = rules.cells().next().expect("a board has cells");
        Cursor { rules: rules.clone(), at, typed: String::new() }
    }

    pub(super) fn at(&self) -> Cell {
        self.at
    }

    pub(super) fn jump(&mut self, cell: Cell) {
        self.at = cell;
        self.typed.clear();
    }

    /// Whether the cursor is where it is because its name has just been typed.
    pub(super) fn was_named(&self) -> bool {
        self.typed.parse() == Ok(self.at)
    }

    /// Whether the last key was a letter that may begin a cell's name, even if it moved the cursor too.
    pub(super) fn is_after_letter(&self) -> bool {
        self.typed.len() == 1 && self.typed.starts_with(|letter| self.is_column(letter))
    }

    /// The cell to act on. While what is typed names none, Enter must not act on some other one.
    pub(super) fn cell(&self) -> Result<Cell> {
        let name = self.typed.to_uppercase();
        match self.typed.len() {
            0 | 1 if "hjkl".contains(&self.typed) => Ok(self.at),
            _ if !self.typed.starts_with(|first: char| first.is_ascii_alphabetic()) => {
                bail!("{} is no cell: begin with its letter, as in B2", self.typed)
            }
            1 if self.rules.is_drawn_turned() => bail!("row {name}: now type the column"),
            1 => bail!("column {name}: now type the row"),
            _ if self.was_named() => Ok(self.at),
            _ => bail!("{name} is off the board"),
        }
    }

    /// What to say of a name that is half typed or wrong.
    pub(super) fn status(&self) -> Option<Status> {
        let fault = self.cell().err()?;
        Some(if self.is_after_letter() {
            Status::plain(words::sentence(fault))
        } else {
            Status::bad(fault)
        })
    }

    fn is_column(&self, letter: char) -> bool {
        self.rules.row(0).any(|cell| cell.letter().eq_ignore_ascii_case(&letter))
    }

    /// The command that `input` stands for. A letter that names a column needs Ctrl to be one.
    pub(super) fn command(&self, input: Input) -> Option<char> {
        input
            .letter()
            .filter(|&letter| matches!(input, Input::Control(_)) || !self.is_column(letter))
    }

    /// How the command `letter` is pressed on this board.
    pub(super) fn key(&self, letter: char, action: &'static str) -> Key {
        if self.is_column(letter) {
            Key::control(letter, action)
        } else {
            Key::letter(letter, action)
        }
    }

    /// Moves as `input` says, and says whether that was all it meant. A click means more.
    pub(super) fn handle(&mut self, input: Input) -> bool {
        if let Some(step) = input.step() {
            self.jump(stepped(&self.rules, self.at, step));
        }
        match input {
            Input::Key(KeyCode::Char(digit @ '0'..='9')) => {
                self.typed.truncate(self.typed.floor_char_boundary(3));
                self.typed.push(digit);
                let named = self.typed.parse().ok().filter(|&cell| self.rules.contains(cell));
                self.at = named.unwrap_or(self.at);
            }
            Input::Key(KeyCode::Char(letter))
                if self.is_column(letter) || input.step().is_some() || !letter.is_ascii() =>
            {
                self.typed = letter.into();
            }
            // As in `g 9`.
            Input::Key(KeyCode::Char(' ')) if self.cell().is_err() => {}
            Input::Key(KeyCode::Backspace | KeyCode::Esc) if self.cell().is_err() => {
                self.typed.clear()
            }
            Input::Hover(Spot::Cell(cell)) | Input::Click(Spot::Cell(cell)) => self.jump(cell),
            _ => return input.step().is_some(),
        }
        !matches!(input, Input::Click(_))
    }
}
