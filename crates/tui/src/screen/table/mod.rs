//! A game on the screen, from placing ships to its end.

mod answer;
mod battle;
mod battle_draw;
mod battle_foot;
mod cursor;
mod overlay;
mod placement;
mod placement_draw;
mod plan;

use std::time::{Duration, Instant};

use anyhow::Result;
use battleship_core::{BySide, Side};
use battleship_session::Phase;
use battleship_session::words;
use ratatui::crossterm::event::KeyCode;

use super::app::{Next, Screen};
use super::canvas::Canvas;
use super::input::Input;
use super::review::ReviewScreen;
use super::widgets::chrome::{self, Foot, Status};
use crate::local::LocalGame;
use crate::task::Patience;
use battle::Battle;
use overlay::Overlay;
use placement::Placement;

/// The pause between two shots that a bot fires in a row, so that each can be seen.
const BETWEEN_SHOTS: Duration = Duration::from_millis(350);

pub(super) struct Table {
    session: LocalGame,
    /// Whose eyes are on the screen.
    viewer: Side,
    placement: Placement,
    battles: BySide<Battle>,
    overlay: Option<Overlay>,
    /// The answer to the last key, which the next one clears.
    message: Option<Status>,
    bot_rests_until: Option<Instant>,
}

/// What a stage of the game asks of the table.
enum Request {
    Redraw,
    Say(Status),
    Show(Overlay),
}

impl Table {
    pub(super) fn new(session: LocalGame) -> Table {
        let mut table = Table {
            viewer: Side::One,
            placement: Placement::new(&session),
            battles: BySide::from_fn(|side| Battle::new(&session, side)),
            overlay: None,
            message: None,
            bot_rests_until: None,
            session,
        };
        if table.session.is_shared() {
            table.hand_over();
        }
        table
    }

    pub(super) fn session(&self) -> &LocalGame {
        &self.session
    }

    /// Whether the viewer has had their turn and is looking at what it did.
    fn must_hand_over(&self) -> bool {
        self.session.phase().person().is_some_and(|side| side != self.viewer)
    }

    fn hand_over(&mut self) {
        self.viewer = self.session.phase().person().unwrap_or(self.viewer);
        self.placement = Placement::new(&self.session);
        self.overlay = Some(Overlay::HandOver);
    }

    fn is_placing(&self) -> bool {
        matches!(self.session.phase(), Phase::Placing(_))
    }

    fn play(&mut self, input: Input) -> Result<Request> {
        if self.is_placing() {
            let request = self.placement.handle(&mut self.session, self.viewer, input)?;
            if self.session.is_shared() && self.session.view().is_placed(self.viewer) {
                self.hand_over();
            }
            Ok(request)
        } else if self.must_hand_over() {
            if input == Input::Key(KeyCode::Enter) {
                self.hand_over();
            }
            Ok(Request::Redraw)
        } else {
            self.battles[self.viewer].handle(&mut self.session, input)
        }
    }

    fn grant(&mut self, request: Result<Request>) {
        match request {
            Ok(Request::Redraw) => {}
            Ok(Request::Say(status)) => self.message = Some(status),
            Ok(Request::Show(overlay)) => self.overlay = Some(overlay),
            Err(error) => self.message = Some(Status::bad(error)),
        }
    }

    /// Lets the bot move, unless it is pausing or has broken down.
    fn advance(&mut self, now: Instant) -> bool {
        let is_broken = matches!(self.overlay, Some(Overlay::Broken(_)));
        if is_broken || self.bot_rests_until.is_some_and(|until| now < until) {
            return false;
        }
        match self.session.advance(Patience::Poll) {
            Ok(false) => return false,
            Ok(true) => {
                let goes_on = self.session.phase() == Phase::Thinking;
                self.bot_rests_until = goes_on.then(|| now + BETWEEN_SHOTS);
            }
            Err(error) => self.overlay = Some(Overlay::Broken(words::sentence(error))),
        }
        true
    }
}

impl Screen for Table {
    fn handle(&mut self, input: Input) -> Next {
        if let Some(overlay) = self.overlay.take() {
            return overlay.handle(self, input);
        }
        if !matches!(input, Input::Hover(_)) {
            self.message = None;
        }
        let command = self.placement.cursor.command(input);
        if command == Some('q') && self.unsaved().is_none() {
            return Next::Back;
        }
        match (command, self.session.revealed()) {
            (Some('q'), _) => self.overlay = Some(Overlay::Unsaved),
            (Some('?'), _) => self.overlay = Some(Overlay::Legend),
            (Some('r'), Some(game)) => {
                return Next::Open(Box::new(ReviewScreen::new(game.clone())));
            }
            _ => {
                let request = self.play(input);
                self.grant(request);
            }
        }
        Next::Stay
    }

    fn tick(&mut self, now: Instant) -> bool {
        let has_moved = self.advance(now);
        if self.is_placing() || self.must_hand_over() {
            return has_moved;
        }
        let request = self.battles[self.viewer].tick(&mut self.session).transpose();
        request.map(|request| self.grant(request)).is_some() || has_moved
    }

    fn draw(&self, canvas: &mut Canvas<'_>) {
        let view = self.session.view();
        let game = format!("{} · {}", words::pairing(view), words::rules_name(view.rules()));
        let state = match (self.session.save_error(), self.session.path()) {
            (Some(_), _) => "! NOT SAVED",
            (None, Some(_)) => "saved",
            (None, None) => "",
        };
        let room = chrome::title_bar(canvas, &game, state);
        let mut foot = match self.overlay {
            Some(Overlay::HandOver) => Foot::default(),
            _ if self.is_placing() => placement_draw::draw(self, canvas, room),
            _ => battle_draw::draw(self, canvas, room),
        };
        foot.status = self.message.clone().unwrap_or(foot.status);
        if let Some(overlay) = &self.overlay {
            (foot.status, foot.keys) = (Status::default(), overlay.draw(self, canvas, room));
        }
        foot.draw(canvas);
    }

    fn unsaved(&mut self) -> Option<&str> {
        self.session.retry_save()
    }
}
