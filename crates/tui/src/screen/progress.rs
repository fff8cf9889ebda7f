//! The shots that the player has lost, game by game.

use std::time::Instant;

use anyhow::Result;
use battleship_session::progress::{self, Score};
use battleship_session::words::count;
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::canvas::{Canvas, centred, fit, split_top, wrap};
use super::input::Input;
use super::look::{ACCENT, MUTED};
use super::navigation::{Next, Screen};
use super::widgets::chrome::{self, Foot, Key, Status};
use crate::lobby::Lobby;
use crate::task::{Task, Waiting};

pub(super) struct ProgressScreen {
    person: String,
    work: Task<Result<Vec<Score>>>,
    scores: Option<Result<Vec<Score>>>,
}

impl ProgressScreen {
    pub(super) fn new(lobby: &Lobby) -> ProgressScreen {
        let (store, person) = (lobby.store.clone(), lobby.person());
        ProgressScreen {
            person: person.clone(),
            work: Task::spawn(move || store.scores(&person)),
            scores: None,
        }
    }
}

impl Screen for ProgressScreen {
    fn handle(&mut self, input: Input) -> Next {
        if input.is_back() { Next::Back } else { Next::Stay }
    }

    fn tick(&mut self, _now: Instant) -> bool {
        self.work.collect(Waiting::Poll).map(|scores| self.scores = Some(scores)).is_some()
    }

    fn draw(&self, canvas: &mut Canvas<'_>) {
        let room = chrome::title_bar(canvas, "Your progress", &self.person);
        let under = centred(room, 78, room.height);
        let mut foot = Foot { under, keys: vec![Key::letter('q', "close")], ..Foot::default() };
        match &self.scores {
            None => {
                chrome::dialog(canvas, room, "Progress", vec!["Working out your games.".into()]);
            }
            Some(Err(error)) => foot.status = Status::bad(error),
            Some(Ok(scores)) => {
                let text = wrap(&progress::sentences(scores).join(" "), under.width);
                let (words, chart) = split_top(under, text.len() as u16 + 1);
                canvas.lines(words, text);
                let title = format!("{}, the latest game first", progress::MEASURE);
                let inside = canvas.panel(chart, &title, false);
                let most = scores.iter().map(Score::rate).fold(1.0, f64::max);
                let row = |score: &Score| {
                    let length = score.rate() / most * f64::from(inside.width.saturating_sub(34));
                    let game =
                        format!("{} {:>9} ", fit(&score.rules, 15), count(score.shots, "shot"))
                            .fg(MUTED);
                    let bar = "█".repeat(length.round() as usize).fg(ACCENT);
                    Line::from(vec![game, format!("{:>5.1} ", score.rate()).into(), bar])
                };
                canvas.lines(inside, scores.iter().rev().map(row));
            }
        }
        foot.draw(canvas);
    }
}
