//! What Master has noticed of the player, under one set of rules at a time.

use std::time::Instant;

use anyhow::Result;
use battleship_core::{Cell, Target};
use battleship_session::tendencies::{NOTHING_YET, Tendencies};
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::Rect;

use super::canvas::{Canvas, centred, split_left, split_top, wrap};
use super::input::{Input, stepped};
use super::navigation::{Next, Screen};
use super::widgets::board::{Board, Scale, Scroll};
use super::widgets::chrome::{self, Foot, Key, Status};
use crate::lobby::Lobby;
use crate::store::Store;
use crate::task::{Task, Waiting};

pub(super) struct TendenciesScreen {
    store: Store,
    person: String,
    work: Task<Vec<Tendencies>>,
    all: Vec<Tendencies>,
    shown: usize,
    /// A place that a board too large for the screen scrolls to.
    cursor: Option<Cell>,
    scroll: Scroll,
    is_asking: bool,
    status: Status,
}

impl TendenciesScreen {
    pub(super) fn new(lobby: &Lobby) -> Result<TendenciesScreen> {
        let (store, person) = (lobby.store.clone(), lobby.person());
        let games = store.memories(&person)?;
        let work = Task::spawn(move || Tendencies::of(&games));
        let (all, shown, cursor, scroll, is_asking, status) = Default::default();
        Ok(TendenciesScreen { store, person, work, all, shown, cursor, scroll, is_asking, status })
    }

    fn forget(&mut self) {
        self.status = match self.store.forget(&self.person) {
            Ok(()) => {
                self.all.clear();
                Status::good("It has forgotten you. Your saved games stay.")
            }
            Err(error) => Status::bad(error),
        };
    }

    fn step(&mut self, step: (isize, isize)) {
        let Some(Tendencies { rules, .. }) = self.all.get(self.shown) else { return };
        self.cursor = self.cursor.or(rules.cell(0, 0)).map(|cell| stepped(rules, cell, step));
    }

    fn draw_tendencies(
        &self,
        canvas: &mut Canvas<'_>,
        room: Rect,
        tendencies: &Tendencies,
    ) -> Rect {
        let Tendencies { rules, sentences, maps, .. } = tendencies;
        let half = room.width.saturating_sub(1) / 2;
        let scale = Scale::fitting(rules, half, room.height.saturating_sub(4));
        let (width, height) = scale.size(rules);
        let width = width.min(half);
        let text = wrap(&sentences.join(" "), 2 * width + 1);
        let span = centred(room, 2 * width + 1, height + 1 + text.len() as u16);
        let (words, mut row) = split_top(
            span,
            text.len() as u16 + u16::from(span.height > height + text.len() as u16),
        );
        canvas.lines(words, text);
        let target = Target::new(rules);
        // Hundreds side by side would run together.
        let two_digits = |row: &Vec<f64>| row.iter().map(|odds| odds.min(0.99)).collect();
        for map in maps {
            let area;
            (area, row) = split_left(row, width, 1);
            let board = Board::new(map.title.clone(), &target);
            Board {
                caption: "in percent, up to 99".into(),
                heat: Some(map.rows.iter().map(two_digits).collect()),
                cursor: self.cursor,
                ..board
            }
            .draw(canvas, area, scale, &self.scroll);
        }
        span
    }
}

impl Screen for TendenciesScreen {
    fn handle(&mut self, input: Input) -> Next {
        match input {
            Input::Hover(_) => {}
            _ if std::mem::take(&mut self.is_asking) => {
                if input.letter() == Some('y') {
                    self.forget();
                }
            }
            _ if input.is_back() => return Next::Back,
            _ if input.letter() == Some('x') => self.is_asking = !self.all.is_empty(),
            Input::Key(KeyCode::Tab) => {
                (self.shown, self.cursor) = ((self.shown + 1) % self.all.len().max(1), None);
            }
            _ => input.step().into_iter().for_each(|step| self.step(step)),
        }
        Next::Stay
    }

    fn tick(&mut self, _now: Instant) -> bool {
        self.work.collect(Waiting::Poll).map(|all| self.all = all).is_some()
    }

    fn draw(&self, canvas: &mut Canvas<'_>) {
        let tendencies = self.all.get(self.shown);
        let rules =
            tendencies.map(|tendencies| format!(" · {}", tendencies.title)).unwrap_or_default();
        let room = chrome::title_bar(canvas, &format!("What Master knows{rules}"), &self.person);
        let mut foot = Foot { status: self.status.clone(), ..Foot::default() };
        if let Some(tendencies) = tendencies {
            foot.under = self.draw_tendencies(canvas, room, tendencies);
            foot.keys.extend((self.all.len() > 1).then(|| Key::new(KeyCode::Tab, "other rules")));
            foot.keys.push(Key::letter('x', "make it forget"));
        } else {
            let text =
                if self.work.is_pending() { "Going through your games." } else { NOTHING_YET };
            chrome::dialog(canvas, room, "Master", wrap(text, 44));
        }
        foot.keys.push(Key::letter('q', "close"));
        if self.is_asking {
            let question =
                wrap("Make Master forget you, under all rules? Your saved games stay.", 44);
            chrome::dialog(canvas, room, "Forget", question);
            foot.keys = vec![Key::letter('y', "forget"), Key::letter('n', "keep")];
        }
        foot.draw(canvas);
    }
}
