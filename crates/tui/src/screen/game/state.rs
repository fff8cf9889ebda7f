//! Whose turn is on the screen, and which stage of the game gets the keys.

use std::time::{Duration, Instant};

use anyhow::Result;
use battleship_core::{BySide, Side};
use battleship_session::{Phase, words};
use ratatui::crossterm::event::KeyCode;

use super::battle::Battle;
use super::cursor::Cursor;
use super::overlay::{Departure, Overlay};
use super::placement::Placement;
use super::request::Request;
use crate::lobby::Lobby;
use crate::local::LocalGame;
use crate::screen::input::Input;
use crate::screen::navigation::Next;
use crate::screen::widgets::chrome::Status;
use crate::task::Waiting;
use crate::wording;

/// The pause between two shots that a bot fires in a row, so that each can be seen.
const BETWEEN_SHOTS: Duration = Duration::from_millis(350);
/// The pause before a bot's last turn, so that what is at stake can be read.
const BEFORE_LAST_TURN: Duration = Duration::from_secs(2);

pub(crate) struct GameScreen {
    pub(super) session: LocalGame,
    /// Where a rematch comes from.
    lobby: Lobby,
    /// Whose eyes are on the screen. With both fleets hidden, whose turn it is.
    pub(super) viewer: Side,
    pub(super) placement: Placement,
    pub(super) battles: BySide<Battle>,
    pub(super) overlay: Option<Overlay>,
    /// The answer to the last key, which the next one clears.
    pub(super) message: Option<Status>,
    bot_rests_until: Option<Instant>,
}

impl GameScreen {
    pub(crate) fn new(session: LocalGame, lobby: &Lobby) -> GameScreen {
        let mut screen = GameScreen {
            lobby: lobby.clone(),
            viewer: Side::One,
            placement: Placement::new(&session),
            battles: BySide::from_fn(|side| Battle::new(&session, side)),
            overlay: None,
            message: None,
            bot_rests_until: None,
            session,
        };
        if screen.session.is_screen_shared() && !screen.is_placing() {
            screen.follow_turn();
        } else if screen.session.is_between_friends() {
            screen.hand_over();
        }
        screen
    }

    pub(crate) fn session(&self) -> &LocalGame {
        &self.session
    }

    /// Leaves the game, but asks first if that would lose it.
    pub(super) fn ask_to_leave(&mut self, to: Departure) -> Next {
        if self.session.retry_save().is_none() {
            return self.leave(to);
        }
        self.overlay = Some(Overlay::Unsaved(to));
        Next::Stay
    }

    pub(super) fn leave(&mut self, to: Departure) -> Next {
        if to == Departure::Menu {
            return Next::Back;
        }
        *self = GameScreen::new(self.lobby.rematch(&self.session), &self.lobby);
        self.message = Some(Status::plain(wording::rematch(self.session.view())));
        Next::Stay
    }

    /// Whether the viewer has had their turn and is looking at what it did.
    pub(super) fn must_hand_over(&self) -> bool {
        self.session.phase().person().is_some_and(|side| side != self.viewer)
    }

    fn follow_turn(&mut self) {
        self.viewer = self.session.phase().person().unwrap_or(self.viewer);
    }

    fn hand_over(&mut self) {
        self.follow_turn();
        self.placement = Placement::new(&self.session);
        self.overlay = Some(Overlay::HandOver);
    }

    pub(super) fn is_placing(&self) -> bool {
        matches!(self.session.phase(), Phase::Placing(_))
    }

    pub(super) fn cursor(&mut self) -> &mut Cursor {
        if self.is_placing() {
            &mut self.placement.cursor
        } else {
            &mut self.battles[self.viewer].cursor
        }
    }

    pub(super) fn play(&mut self, input: Input) -> Result<Request> {
        if self.is_placing() {
            let request = self.placement.handle(&mut self.session, self.viewer, input)?;
            if self.session.is_between_friends() && self.session.view().is_placed(self.viewer) {
                self.hand_over();
            }
            Ok(request)
        } else if self.must_hand_over() {
            if input == Input::Key(KeyCode::Enter) {
                self.hand_over();
            }
            Ok(Request::Redraw)
        } else {
            let request = self.battles[self.viewer].handle(&mut self.session, input);
            if self.session.is_screen_shared() {
                self.follow_turn();
            }
            request
        }
    }

    pub(super) fn carry_out(&mut self, request: Result<Request>) {
        match request {
            Ok(Request::Redraw) => {}
            Ok(Request::Say(status)) => self.message = Some(status),
            Ok(Request::Show(overlay)) => self.overlay = Some(overlay),
            Err(error) => self.message = Some(Status::bad(error)),
        }
    }

    /// Lets the bot move, unless it is pausing or has broken down.
    pub(super) fn advance(&mut self, now: Instant) -> bool {
        if self.session.is_bot_due() && words::last_turn(self.session.view()).is_some() {
            self.bot_rests_until.get_or_insert(now + BEFORE_LAST_TURN);
        }
        let is_broken = matches!(self.overlay, Some(Overlay::Broken(_)));
        if is_broken || self.bot_rests_until.is_some_and(|until| now < until) {
            return false;
        }
        match self.session.advance(Waiting::Poll) {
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
