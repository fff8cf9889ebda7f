//! How well each fleet of a finished game was hidden.

use std::time::Instant;

use battleship_core::Game;
use battleship_session::hiding;
use ratatui::text::Line;

use crate::screen::canvas::{Canvas, wrap};
use crate::screen::input::Input;
use crate::screen::navigation::{Next, Screen};
use crate::screen::widgets::chrome::{self, Foot, Key};
use crate::task::{Task, Waiting};

pub(super) struct FleetsScreen {
    work: Task<Vec<String>>,
    paragraphs: Vec<String>,
}

impl FleetsScreen {
    pub(super) fn new(game: Game) -> FleetsScreen {
        let work = Task::spawn(move || hiding::of_game(&game));
        FleetsScreen { work, paragraphs: vec![hiding::RATING.into()] }
    }
}

impl Screen for FleetsScreen {
    fn handle(&mut self, input: Input) -> Next {
        if input.is_back() { Next::Back } else { Next::Stay }
    }

    fn tick(&mut self, _now: Instant) -> bool {
        self.work.collect(Waiting::Poll).map(|rated| self.paragraphs = rated).is_some()
    }

    fn draw(&self, canvas: &mut Canvas<'_>) {
        let room = chrome::title_bar(canvas, "Review", "");
        let width = room.width.saturating_sub(6).min(72);
        let paragraphs = Vec::from_iter(self.paragraphs.iter().map(|text| wrap(text, width)));
        chrome::dialog(canvas, room, "Where the fleets hid", paragraphs.join(&Line::default()));
        Foot { keys: vec![Key::letter('q', "back to the review")], ..Foot::default() }.draw(canvas);
    }
}
