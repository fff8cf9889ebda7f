//! A game on the screen, from placing ships to its end.

mod answer;
mod areas;
mod battle;
mod battle_draw;
mod battle_foot;
mod cursor;
mod overlay;
mod overlay_draw;
mod overlay_keys;
mod placement;
mod placement_draw;
mod request;
mod state;

use std::time::Instant;

use battleship_session::words;

use super::canvas::Canvas;
use super::input::Input;
use super::navigation::{Next, Screen};
use super::review::ReviewScreen;
use super::widgets::chrome::{self, Foot, Status};
use overlay::{Departure, Overlay};
pub(super) use state::GameScreen;

impl Screen for GameScreen {
    fn handle(&mut self, input: Input) -> Next {
        if let Some(overlay) = self.overlay.take() {
            return overlay_keys::handle(overlay, self, input);
        }
        if !matches!(input, Input::Hover(_)) {
            self.message = None;
        }
        let command = self.placement.cursor.command(input);
        match (command, self.session.revealed()) {
            (Some('q'), _) => return self.ask_to_leave(Departure::Menu),
            (Some('n'), Some(_)) => return self.ask_to_leave(Departure::Rematch),
            (Some('?'), _) => self.overlay = Some(Overlay::Legend),
            (Some('r'), Some(game)) => {
                return Next::Open(Box::new(ReviewScreen::new(game.clone())));
            }
            _ => {
                let request = self.play(input);
                self.carry_out(request);
            }
        }
        Next::Stay
    }

    fn paste(&mut self, text: &str) {
        let cell = text.parse().ok().filter(|&cell| self.session.rules().contains(cell));
        self.message = None;
        match (&mut self.overlay, cell) {
            (Some(Overlay::OpenBoard(path)), _) => path.push_str(text.lines().next().unwrap_or("")),
            (Some(_), _) => {}
            (None, Some(cell)) => self.cursor().jump(cell),
            (None, None) => {
                self.message = Some(Status::bad("only a cell's name can be pasted here"))
            }
        }
    }

    fn tick(&mut self, now: Instant) -> bool {
        let has_moved = self.advance(now);
        let request = match () {
            _ if self.is_placing() => self.placement.tick(&mut self.session),
            _ if self.must_hand_over() => None,
            _ => self.battles[self.viewer].tick(&mut self.session).transpose(),
        };
        request.map(|request| self.carry_out(request)).is_some() || has_moved
    }

    fn draw(&self, canvas: &mut Canvas<'_>) {
        let view = self.session.view();
        let mut game = format!("{} · {}", words::pairing(view), words::rules_name(view.rules()));
        if let Some(turn) = view.turn().filter(|_| self.session.is_screen_shared()) {
            game = format!("{} turn · {game}", words::whose(view, turn.side));
        }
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
            (foot.status, foot.keys) =
                (Status::default(), overlay_draw::draw(overlay, self, canvas, room));
        }
        foot.draw(canvas);
    }

    fn unsaved(&mut self) -> Option<&str> {
        self.session.retry_save()
    }
}
