//! Stepping through a reviewed game, one player's shots at a time.

mod charts;
mod draw;
mod fleets;
mod practice;
mod state;

use std::time::Instant;

use ratatui::crossterm::event::KeyCode;

use super::canvas::Canvas;
use super::input::Input;
use super::navigation::{Next, Screen};
use crate::task::Waiting;
use fleets::FleetsScreen;
use practice::PracticeScreen;
pub(super) use state::ReviewScreen;

impl Screen for ReviewScreen {
    fn handle(&mut self, input: Input) -> Next {
        match input {
            Input::Hover(_) => {}
            _ if self.shows_letters => self.shows_letters = false,
            _ if input.letter() == Some('?') => self.shows_letters = true,
            _ if input.is_back() => return Next::Back,
            Input::Key(KeyCode::Tab | KeyCode::BackTab) => self.switch_player(),
            _ if input.letter() == Some('t') => {
                let practice = PracticeScreen::new(self);
                return practice.map_or(Next::Stay, |screen| Next::Open(Box::new(screen)));
            }
            _ if input.letter() == Some('f') => {
                return Next::Open(Box::new(FleetsScreen::new(self.game.clone())));
            }
            _ if input.letter() == Some('s') => self.shows_ships = !self.shows_ships,
            _ => self.step = self.destination(input).unwrap_or(self.step),
        }
        Next::Stay
    }

    fn tick(&mut self, _now: Instant) -> bool {
        let is_working = self.work.is_pending();
        if let Some(review) = self.work.collect(Waiting::Poll) {
            self.review = Some(review);
        }
        is_working
    }

    fn draw(&self, canvas: &mut Canvas<'_>) {
        draw::review(self, canvas);
    }
}
