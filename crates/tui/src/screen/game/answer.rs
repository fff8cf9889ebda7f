//! Asking what shots at a real board did.

use battleship_core::{Cell, ClassId, Outcome, Shot, Sinkings, Target};
use ratatui::crossterm::event::KeyCode;

use crate::screen::input::{Input, Spot, shifted};

/// The question about one shot, or about each shot of a volley in turn.
pub(super) struct Question {
    cells: Vec<Cell>,
    answers: Vec<Shot>,
    pub(super) chosen: usize,
}

pub(super) enum Progress {
    Asking,
    Cancelled,
    Answered(Vec<Shot>),
}

impl Question {
    pub(super) fn new(cells: Vec<Cell>) -> Question {
        Question { cells, answers: Vec::new(), chosen: 0 }
    }

    pub(super) fn cell(&self) -> Cell {
        self.cells[self.answers.len()]
    }

    /// The possible answers, each with its key if it has one. A ship keeps its digit all game.
    pub(super) fn choices(&self, target: &Target) -> Vec<(Option<char>, Outcome)> {
        let rules = target.rules();
        let is_announced = rules.spec().sinkings != Sinkings::Silent;
        let sunk = |id: ClassId| {
            target.sunk(id)
                + self.answers.iter().filter(|shot| shot.outcome == Outcome::Sunk(id)).count()
        };
        let afloat = rules.classes().filter(|&(id, class)| is_announced && sunk(id) < class.count);
        let sinkings =
            afloat.map(|(id, _)| (char::from_digit(id.index() as u32 + 1, 10), Outcome::Sunk(id)));
        [(Some('m'), Outcome::Miss), (Some('h'), Outcome::Hit)]
            .into_iter()
            .chain(sinkings)
            .collect()
    }

    pub(super) fn handle(&mut self, target: &Target, input: Input) -> Progress {
        let choices = self.choices(target);
        let picked = match input {
            Input::Key(KeyCode::Esc) => return Progress::Cancelled,
            Input::Key(KeyCode::Backspace) if self.answers.pop().is_none() => {
                return Progress::Cancelled;
            }
            Input::Key(KeyCode::Enter) => Some(self.chosen),
            Input::Click(Spot::Item { row, .. }) => Some(row),
            _ => choices.iter().position(|&(key, _)| key.is_some() && key == input.letter()),
        };
        if let Some(&(_, outcome)) = picked.and_then(|row| choices.get(row)) {
            self.answers.push(Shot { at: self.cell(), outcome });
            self.chosen = 0;
        } else if let Some((rows, _)) = input.step() {
            self.chosen = shifted(self.chosen, rows, choices.len());
        }
        if self.answers.len() < self.cells.len() {
            return Progress::Asking;
        }
        Progress::Answered(std::mem::take(&mut self.answers))
    }
}
