//! Asking what shots at a real board did, and to which ship only where that is in doubt.

use std::mem::take;

use anyhow::{Result, ensure};
use battleship_core::{Cell, ClassId, Outcome, Shot, Sinkings, Target};
use battleship_session::naming;
use ratatui::crossterm::event::KeyCode;

use crate::screen::input::{Input, Spot, shifted};

/// The question about one shot, or about each shot of a volley in turn.
pub(super) struct Question {
    cells: Vec<Cell>,
    answers: Vec<Shot>,
    /// The ships that the player named, where others went without saying.
    named: Vec<ClassId>,
    /// While the ship is being asked for, an outcome for each that it could be.
    ships: Vec<Outcome>,
    pub(super) chosen: usize,
}

pub(super) enum Progress {
    Asking,
    Cancelled,
    Answered { shots: Vec<Shot>, named: Vec<ClassId> },
}

impl Question {
    pub(super) fn new(cells: Vec<Cell>) -> Question {
        Question { cells, answers: Vec::new(), named: Vec::new(), ships: Vec::new(), chosen: 0 }
    }

    pub(super) fn cell(&self) -> Cell {
        self.cells[self.answers.len()]
    }

    pub(super) fn asks_for_ship(&self) -> bool {
        !self.ships.is_empty()
    }

    pub(super) fn title(&self) -> String {
        match self.ships.last() {
            None => format!("What did {} do?", self.cell()),
            Some(Outcome::Sunk(_)) => format!("Which ship did {} sink?", self.cell()),
            Some(_) => format!("Which ship did {} hit?", self.cell()),
        }
    }

    /// The possible answers, each with its key if it has one. A ship keeps its digit all game.
    pub(super) fn choices(&self, target: &Target) -> Vec<(Option<char>, Outcome)> {
        let mut outcomes = self.ships.clone();
        if outcomes.is_empty() {
            outcomes.extend([Outcome::Miss, Outcome::Hit(None)]);
            outcomes.extend(
                (target.rules().spec().sinkings != Sinkings::Silent).then_some(Outcome::Sunk(None)),
            );
        }
        let key = |outcome: Outcome| match (outcome, outcome.class()) {
            (_, Some(id)) => digit(id),
            (Outcome::Miss, _) => Some('m'),
            (Outcome::Hit(_), _) => Some('h'),
            (Outcome::Sunk(_), _) => Some('s'),
        };
        outcomes.into_iter().map(|outcome| (key(outcome), outcome)).collect()
    }

    pub(super) fn handle(&mut self, target: &Target, input: Input) -> Result<Progress> {
        let choices = self.choices(target);
        let row = |row: usize| choices.get(row).map(|&(_, outcome)| outcome);
        let picked = match input {
            Input::Key(KeyCode::Esc | KeyCode::Backspace) if self.asks_for_ship() => {
                (self.ships, self.chosen) = (Vec::new(), 0);
                None
            }
            Input::Key(KeyCode::Esc) => return Ok(Progress::Cancelled),
            Input::Key(KeyCode::Backspace) if self.answers.pop().is_none() => {
                return Ok(Progress::Cancelled);
            }
            Input::Key(KeyCode::Enter) => row(self.chosen),
            Input::Click(Spot::Item { row: clicked, .. }) => row(clicked),
            _ => input.letter().and_then(|letter| {
                let listed = choices.iter().find(|(key, _)| *key == Some(letter));
                listed.map(|&(_, outcome)| outcome).or_else(|| self.shortcut(target, letter))
            }),
        };
        if let Some(outcome) = picked {
            self.answer(target, Shot::new(self.cell(), outcome))?;
        } else if let Some((rows, _)) = input.step() {
            self.chosen = shifted(self.chosen, rows, choices.len());
        }
        if self.answers.len() < self.cells.len() {
            return Ok(Progress::Asking);
        }
        Ok(Progress::Answered { shots: take(&mut self.answers), named: take(&mut self.named) })
    }

    /// Where only a sinking names a ship, its digit is the whole answer.
    fn shortcut(&self, target: &Target, letter: char) -> Option<Outcome> {
        let rules = target.rules();
        let (id, _) = rules.classes().find(|&(id, _)| digit(id) == Some(letter))?;
        (rules.spec().sinkings == Sinkings::ByClass).then_some(Outcome::Sunk(Some(id)))
    }

    fn answer(&mut self, target: &Target, mut shot: Shot) -> Result<()> {
        let mut target = target.clone();
        self.answers.iter().try_for_each(|&earlier| target.record(earlier))?;
        self.named.extend(shot.outcome.class());
        if !self.asks_for_ship() && naming::lacks_name(target.rules(), shot.outcome) {
            match &namings(&target, shot)[..] {
                [] => ensure!(shot.outcome == Outcome::Hit(None), naming::no_sinking(shot.at)),
                &[only] => shot.outcome = only,
                several => {
                    self.ships = several.to_vec();
                    // A friend may forget to say which ship was hit.
                    self.ships.extend(Some(shot.outcome).filter(|&it| it == Outcome::Hit(None)));
                    self.chosen = 0;
                    return Ok(());
                }
            }
        }
        target.record(shot)?;
        self.answers.push(shot);
        (self.ships, self.chosen) = (Vec::new(), 0);
        Ok(())
    }
}

/// What `report` could be with a name. A hit on a ship's last cell sinks it, whether or not that was said.
fn namings(target: &Target, shot: Shot) -> Vec<Outcome> {
    let named = |shot: Shot| {
        naming::fitting(target, shot).into_iter().map(move |id| naming::with_name(shot, id).outcome)
    };
    let mut outcomes: Vec<Outcome> =
        named(shot).chain(named(Shot::new(shot.at, Outcome::Sunk(None)))).collect();
    outcomes.sort_by_key(|outcome| outcome.class());
    outcomes.dedup_by_key(|outcome| outcome.class());
    outcomes
}

fn digit(class: ClassId) -> Option<char> {
    char::from_digit(class.index() as u32 + 1, 10)
}
