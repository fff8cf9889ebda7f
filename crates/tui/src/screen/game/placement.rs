//! Placing a fleet: one ship is in hand until none is left.

use anyhow::{Context, Result};
use battleship_core::{Cell, ClassId, Direction, Setup, Ship, Side};
use ratatui::crossterm::event::KeyCode;

use super::cursor::Cursor;
use super::overlay::Overlay;
use super::request::Request;
use crate::local::{LocalGame, RatedFleet};
use crate::screen::input::{Input, Spot};
use crate::screen::widgets::board::Scroll;
use crate::screen::widgets::chrome::Status;
use crate::task::{Task, Waiting};
use battleship_session::hiding;

pub(super) struct Placement {
    pub(super) cursor: Cursor,
    pub(super) scroll: Scroll,
    held: Option<ClassId>,
    direction: Direction,
    rating: Task<Result<RatedFleet>>,
}

impl Placement {
    pub(super) fn new(session: &LocalGame) -> Placement {
        let (cursor, scroll) = (Cursor::new(session.rules()), Scroll::default());
        let direction =
            if session.rules().is_drawn_turned() { Direction::Down } else { Direction::Right };
        let mut placement =
            Placement { cursor, scroll, held: None, direction, rating: Task::idle() };
        placement.hold_next(session);
        placement
    }

    /// The ship in hand, where it would land.
    pub(super) fn ghost(&self, session: &LocalGame) -> Option<Ship> {
        Some(Ship::new(session.rules(), self.held?, self.cursor.at(), self.direction))
    }

    pub(super) fn handle(
        &mut self,
        session: &mut LocalGame,
        side: Side,
        input: Input,
    ) -> Result<Request> {
        if self.cursor.handle(input) {
            return Ok(Request::Redraw);
        }
        // Its fleet would take the place of whatever this key arranges.
        self.rating = Task::idle();
        let is_on_ship = session.setup().ship_at(self.cursor.at()).is_some();
        match (input, self.cursor.command(input)) {
            (Input::Key(KeyCode::Enter), _) if self.held.is_none() => session.deploy(side)?,
            (Input::Click(Spot::Cell(_)), _) | (_, Some(' ')) if is_on_ship => {
                self.pick_up(session)?
            }
            (Input::Key(KeyCode::Enter) | Input::Click(Spot::Cell(_)), _) | (_, Some(' ')) => {
                self.put_down(session)
            }
            (_, Some('p')) => self.pick_up(session)?,
            (Input::Key(KeyCode::Backspace), _) | (_, Some('u')) => {
                self.cursor.jump(session.setup().ships().last().context("no ship is placed")?.at());
                self.pick_up(session)?;
            }
            (Input::RightClick, _) | (_, Some('r')) => {
                if self.held.is_none() {
                    self.pick_up(session)?;
                }
                self.direction = !self.direction;
            }
            (Input::Key(KeyCode::Tab), _) => {
                let later = session.setup().remaining().find(|&class| Some(class) > self.held);
                self.held = later.or(session.setup().remaining().next());
            }
            (Input::Click(Spot::Item { row, .. }), _) => {
                let clicked = session.setup().remaining().find(|class| class.index() == row);
                self.held = clicked.or(self.held);
            }
            (_, Some('s')) => {
                session.shuffle()?;
                self.held = None;
            }
            (_, Some('t')) => {
                self.rating = session.rate()?;
                return Ok(Request::Say(Status::plain(hiding::RATING)));
            }
            (_, Some('w')) => {
                self.rating = session.suggest();
                return Ok(Request::Say(Status::plain(hiding::SUGGESTING)));
            }
            (_, Some('x')) => {
                let empty = Setup::new(session.rules());
                session.arrange(|setup| *setup = empty);
                self.hold_next(session);
            }
            (_, Some('o')) => return Ok(Request::Show(Overlay::OpenBoard(String::new()))),
            _ => {}
        }
        Ok(Request::Redraw)
    }

    /// Shows a fleet with its rating, once that is ready.
    pub(super) fn tick(&mut self, session: &mut LocalGame) -> Option<Result<Request>> {
        Some(self.rating.collect(Waiting::Poll)?.map(|(fleet, said)| {
            session.arrange(|setup| *setup = fleet.into());
            self.held = None;
            Request::Say(Status::plain(said))
        }))
    }

    /// If the ship may not lie here, the preview is already saying why.
    fn put_down(&mut self, session: &mut LocalGame) {
        let ghost = self.ghost(session).filter(|_| self.cursor.cell().is_ok());
        if ghost.is_some_and(|ship| session.arrange(|setup| setup.place(ship)).is_ok()) {
            self.hold_next(session);
        }
    }

    fn pick_up(&mut self, session: &mut LocalGame) -> Result<()> {
        let at = self.cursor.cell()?;
        let ship = session.arrange(|setup| setup.take(at));
        let ship = ship.with_context(|| format!("there is no ship on {at}"))?;
        (self.held, self.direction) = (Some(ship.class()), ship.direction());
        self.cursor.jump(ship.at());
        Ok(())
    }

    /// Takes the next ship in hand, at the nearest place where it may lie.
    fn hold_next(&mut self, session: &LocalGame) {
        self.held = session.setup().remaining().next();
        let (Some(class), from) = (self.held, self.cursor.at()) else { return };
        let rules = session.rules();
        let is_free =
            |&at: &Cell| session.setup().check(Ship::new(rules, class, at, self.direction)).is_ok();
        let distance =
            |at: &Cell| at.row().abs_diff(from.row()) + at.column().abs_diff(from.column());
        self.cursor.jump(rules.cells().filter(is_free).min_by_key(distance).unwrap_or(from));
    }
}
