//! A stack of screens, of which the top one is shown.

use std::time::Instant;

use anyhow::{Result, bail};
use battleship_core::Game;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::Event;
use ratatui::layout::Rect;

use super::canvas::Canvas;
use super::game::GameScreen;
use super::input::{Input, Spot};
use super::look::Look;
use super::menu::Menu;
use super::navigation::{Next, Screen};
use super::review::ReviewScreen;
use crate::lobby::{Lobby, Start};

const SMALLEST: (u16, u16) = (60, 16);

pub(super) struct App {
    screens: Vec<Box<dyn Screen>>,
    look: Look,
    /// What the mouse can point at, as last drawn.
    spots: Vec<(Rect, Spot)>,
    has_quit: bool,
}

impl App {
    pub(super) fn playing(mut lobby: Lobby, start: Start, look: Look) -> Result<App> {
        let game = lobby.begin(start)?.map(|game| GameScreen::new(game, &lobby));
        let mut app = App::showing(Menu::new(lobby, game.as_ref().map(GameScreen::session)), look);
        app.screens.extend(game.map(|game| Box::new(game) as Box<dyn Screen>));
        Ok(app)
    }

    pub(super) fn reviewing(game: Game, look: Look) -> App {
        App::showing(ReviewScreen::new(game), look)
    }

    fn showing(screen: impl Screen + 'static, look: Look) -> App {
        App { screens: vec![Box::new(screen)], look, spots: Vec::new(), has_quit: false }
    }

    pub(super) fn has_quit(&self) -> bool {
        self.has_quit || self.screens.is_empty()
    }

    pub(super) fn close(mut self) -> Result<()> {
        match self.screens.iter_mut().find_map(|screen| screen.unsaved()) {
            Some(error) => bail!("{error}"),
            None => Ok(()),
        }
    }

    pub(super) fn handle(&mut self, event: &Event) {
        if let (Event::Paste(text), Some(screen)) = (event, self.screens.last_mut()) {
            return screen.paste(text.trim());
        }
        let Some(input) = Input::from_event(event, &self.spots) else { return };
        self.has_quit |= input == Input::Control('c');
        let Some(screen) = self.screens.last_mut().filter(|_| !self.has_quit) else { return };
        match screen.handle(input) {
            Next::Stay => return,
            Next::Open(screen) => self.screens.push(screen),
            Next::Back => {
                self.screens.pop();
                self.screens.last_mut().into_iter().for_each(|screen| screen.uncover());
            }
        }
        self.spots.clear();
    }

    pub(super) fn tick(&mut self, now: Instant) -> bool {
        self.screens.last_mut().is_some_and(|screen| screen.tick(now))
    }

    pub(super) fn draw(&mut self, buffer: &mut Buffer) {
        let mut canvas = Canvas::new(buffer, self.look);
        let (area, (columns, rows)) = (canvas.area(), SMALLEST);
        if area.width < columns || area.height < rows {
            canvas
                .paragraph(area, format!("Enlarge the window to {columns}x{rows}. Ctrl-C quits."));
        } else if let Some(screen) = self.screens.last() {
            screen.draw(&mut canvas);
        }
        self.spots = canvas.finish();
    }
}
