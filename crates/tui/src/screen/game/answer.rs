//! Asking what shots at a real board did, and to which ship only where that is in doubt.

use std::mem::take;

use anyhow::{Result, ensure};
use battleship_core::{Cell, ClassId, Reply, ShotReport, Sinkings, Target};
use battleship_session::naming;
use ratatui::crossterm::event::KeyCode;

use crate::screen::input::{Input, Spot, shifted};

/// The question about one shot, or about each shot of a volley in turn.
pub(super) struct Question {
    cells: Vec<Cell>,
    answers: Vec<ShotReport>,
    /// The ships that the player named, where others went without saying.
    named: Vec<ClassId>,
    /// While the ship is being asked for, a reply for each that it could be.
    ships: Vec<Reply>,
    pub(super) chosen: usize,
}

pub(super) enum Progress {
    Asking,
    Cancelled,
    Answered { reports: Vec<ShotReport>, named: Vec<ClassId> },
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
            Some(Reply::Sunk(_)) => format!("Which ship did {} sink?", self.cell()),
            Some(_) => format!("Which ship did {} hit?", self.cell()),
        }
    }

    /// The possible answers, each with its key if it has one. A ship keeps its digit all game.
    pub(super) fn choices(&self, target: &Target) -> Vec<(Option<char>, Reply)> {
        let mut replies = self.ships.clone();
        if replies.is_empty() {
            replies.extend([Reply::Miss, Reply::Hit(None)]);
            replies.extend(
                (target.rules().spec().sinkings != Sinkings::Silent).then_some(Reply::Sunk(None)),
            );
        }
        let key = |reply: Reply| match (reply, reply.class()) {
            (_, Some(id)) => digit(id),
            (Reply::Miss, _) => Some('m'),
            (Reply::Hit(_), _) => Some('h'),
            (Reply::Sunk(_), _) => Some('s'),
        };
        replies.into_iter().map(|reply| (key(reply), reply)).collect()
    }

    pub(super) fn handle(&mut self, target: &Target, input: Input) -> Result<Progress> {
        let choices = self.choices(target);
        let row = |row: usize| choices.get(row).map(|&(_, reply)| reply);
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
                listed.map(|&(_, reply)| reply).or_else(|| self.shortcut(target, letter))
            }),
        };
        if let Some(reply) = picked {
            self.answer(target, ShotReport::new(self.cell(), reply))?;
        } else if let Some((rows, _)) = input.step() {
            self.chosen = shifted(self.chosen, rows, choices.len());
        }
        if self.answers.len() < self.cells.len() {
            return Ok(Progress::Asking);
        }
        Ok(Progress::Answered { reports: take(&mut self.answers), named: take(&mut self.named) })
    }

    /// Where only a sinking names a ship, its digit is the whole answer.
    fn shortcut(&self, target: &Target, letter: char) -> Option<Reply> {
        let rules = target.rules();
        let (id, _) = rules.classes().find(|&(id, _)| digit(id) == Some(letter))?;
        (rules.spec().sinkings == Sinkings::ByClass).then_some(Reply::Sunk(Some(id)))
    }

    fn answer(&mut self, target: &Target, mut report: ShotReport) -> Result<()> {
        let mut target = target.clone();
        self.answers.iter().try_for_each(|&earlier| target.record_report(earlier))?;
        self.named.extend(report.reply.class());
        if !self.asks_for_ship() && naming::lacks_name(target.rules(), report.reply) {
            match &namings(&target, report)[..] {
                [] => ensure!(report.reply == Reply::Hit(None), naming::no_sinking(report.at)),
                &[only] => report.reply = only,
                several => {
                    self.ships = several.to_vec();
                    // A friend may forget to say which ship was hit.
                    self.ships.extend(Some(report.reply).filter(|&it| it == Reply::Hit(None)));
                    self.chosen = 0;
                    return Ok(());
                }
            }
        }
        target.record_report(report)?;
        self.answers.push(report);
        (self.ships, self.chosen) = (Vec::new(), 0);
        Ok(())
    }
}

/// What `report` could be with a name. A hit on a ship's last cell sinks it, whether or not that was said.
fn namings(target: &Target, report: ShotReport) -> Vec<Reply> {
    let named = |report: ShotReport| {
        naming::fitting(target, report)
            .into_iter()
            .map(move |id| naming::with_name(report, id).reply)
    };
    let mut replies: Vec<Reply> =
        named(report).chain(named(ShotReport::new(report.at, Reply::Sunk(None)))).collect();
    replies.sort_by_key(|reply| reply.class());
    replies.dedup_by_key(|reply| reply.class());
    replies
}

fn digit(class: ClassId) -> Option<char> {
    char::from_digit(class.index() as u32 + 1, 10)
}
