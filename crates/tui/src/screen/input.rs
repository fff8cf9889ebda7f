//! Keys and mouse events, as the screens see them.

use battleship_core::{Cell, Rules};
use battleship_session::orientation::transpose;
use ratatui::crossterm::event::{
    Event, KeyCode, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};
use ratatui::layout::{Position, Rect};

/// Something drawn that the mouse can point at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spot {
    Cell(Cell),
    /// A row of a list. A screen with several lists numbers them.
    Item {
        list: usize,
        row: usize,
    },
    /// A label that does what its key does.
    Key(KeyCode),
    /// A label that does what its letter does with Ctrl.
    Control(char),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Input {
    Key(KeyCode),
    Control(char),
    Hover(Spot),
    Click(Spot),
    RightClick,
}

impl Input {
    pub(crate) fn from_event(event: &Event, spots: &[(Rect, Spot)]) -> Option<Input> {
        match event {
            Event::Key(key) if key.kind != KeyEventKind::Release => Some(match key.code {
                // A line feed, as some terminals send for Enter.
                KeyCode::Char('j') if key.modifiers == KeyModifiers::CONTROL => {
                    Input::Key(KeyCode::Enter)
                }
                KeyCode::Char('h') if key.modifiers == KeyModifiers::CONTROL => {
                    Input::Key(KeyCode::Backspace)
                }
                KeyCode::Char(letter) if key.modifiers == KeyModifiers::CONTROL => {
                    Input::Control(letter)
                }
                code => Input::Key(code),
            }),
            Event::Mouse(mouse) => {
                let at = Position::new(mouse.column, mouse.row);
                let spot = spots.iter().rfind(|(area, _)| area.contains(at)).map(|&(_, spot)| spot);
                match (mouse.kind, spot) {
                    (MouseEventKind::Down(MouseButton::Left), Some(Spot::Key(code))) => {
                        Some(Input::Key(code))
                    }
                    (MouseEventKind::Down(MouseButton::Left), Some(Spot::Control(letter))) => {
                        Some(Input::Control(letter))
                    }
                    (MouseEventKind::Down(MouseButton::Left), _) => spot.map(Input::Click),
                    (MouseEventKind::Down(MouseButton::Right), _) => Some(Input::RightClick),
                    (MouseEventKind::Moved, _) => spot.map(Input::Hover),
                    (MouseEventKind::ScrollUp, _) => Some(Input::Key(KeyCode::Up)),
                    (MouseEventKind::ScrollDown, _) => Some(Input::Key(KeyCode::Down)),
                    (MouseEventKind::ScrollLeft, _) => Some(Input::Key(KeyCode::Left)),
                    (MouseEventKind::ScrollRight, _) => Some(Input::Key(KeyCode::Right)),
                    _ => None,
                }
            }
            _ => None,
        }
    }

    /// The rows down and columns to the right that an arrow, or one of `hjkl`, stands for.
    pub(crate) fn step(self) -> Option<(isize, isize)> {
        match self {
            Input::Key(KeyCode::Left | KeyCode::Char('h')) => Some((0, -1)),
            Input::Key(KeyCode::Down | KeyCode::Char('j')) => Some((1, 0)),
            Input::Key(KeyCode::Up | KeyCode::Char('k')) => Some((-1, 0)),
            Input::Key(KeyCode::Right | KeyCode::Char('l')) => Some((0, 1)),
            _ => None,
        }
    }

    /// The letter pressed, in lower case, with or without Ctrl.
    pub(crate) fn letter(self) -> Option<char> {
        match self {
            Input::Key(KeyCode::Char(letter)) | Input::Control(letter) => {
                Some(letter.to_ascii_lowercase())
            }
            _ => None,
        }
    }

    pub(crate) fn is_back(self) -> bool {
        self == Input::Key(KeyCode::Esc) || self.letter() == Some('q')
    }
}

/// `cell` moved by rows and columns of the board as it is drawn, and kept on it.
pub(crate) fn stepped(rules: &Rules, cell: Cell, (rows, columns): (isize, isize)) -> Cell {
    let place = transpose(rules, cell);
    let row = shifted(place.row(), rows, rules.rows());
    let column = shifted(place.column(), columns, rules.columns());
    transpose(rules, rules.cell(row, column).unwrap_or(place))
}

/// `index` moved by `by`, and kept below `length`.
pub(crate) fn shifted(index: usize, by: isize, length: usize) -> usize {
    index.saturating_add_signed(by).min(length.saturating_sub(1))
}
