//! What is around every screen: the title bar, the status line and the keys.

use battleship_session::words;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Margin, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::Clear;

use crate::screen::canvas::{Canvas, centred, fit, flow, split_top, wrap};
use crate::screen::input::Spot;
use crate::screen::look::{ACCENT, BAD, DEEP, FOAM, GOLD, GOOD, WARNING};

/// A key and what it does, as the foot of the screen lists it.
pub(crate) struct Key {
    name: String,
    action: &'static str,
    spot: Option<Spot>,
}

impl Key {
    /// A key whose label can be clicked instead.
    pub(crate) fn new(code: KeyCode, action: &'static str) -> Key {
        let name = match code {
            KeyCode::Enter => "Enter".into(),
            KeyCode::PageUp => "PgUp".into(),
            other => other.to_string(),
        };
        Key { name, action, spot: Some(Spot::Key(code)) }
    }

    pub(crate) fn letter(letter: char, action: &'static str) -> Key {
        Key::new(KeyCode::Char(letter), action)
    }

    pub(crate) fn control(letter: char, action: &'static str) -> Key {
        Key {
            name: format!("^{}", letter.to_ascii_uppercase()),
            action,
            spot: Some(Spot::Control(letter)),
        }
    }

    /// Several keys under one label.
    pub(crate) fn group(name: &str, action: &'static str) -> Key {
        Key { name: name.into(), action, spot: None }
    }

    fn line(&self) -> Line<'static> {
        Line::from(vec![self.name.clone().fg(ACCENT).bold(), format!(" {}", self.action).into()])
    }
}

/// What the status line says.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Status {
    text: String,
    style: Style,
}

impl Status {
    pub(crate) fn plain(text: impl Into<String>) -> Status {
        Status { text: text.into(), style: Style::new() }
    }

    pub(crate) fn good(text: impl Into<String>) -> Status {
        Status { text: text.into(), style: Style::new().fg(GOOD).bold() }
    }

    pub(crate) fn warning(text: impl Into<String>) -> Status {
        Status { text: text.into(), style: Style::new().fg(WARNING).bold() }
    }

    pub(crate) fn bad(error: impl std::fmt::Display) -> Status {
        let text = format!("! {}", words::sentence(format!("{error:#}")));
        Status { text, style: Style::new().fg(BAD).bold() }
    }
}

/// The foot of a screen: a line of status and two of keys.
#[derive(Default)]
pub(crate) struct Foot {
    /// It lines up with this, which is what the screen has drawn above it.
    pub(crate) under: Rect,
    pub(crate) status: Status,
    pub(crate) keys: Vec<Key>,
}

impl Foot {
    /// What is left of `area` above it.
    pub(crate) fn above(area: Rect) -> Rect {
        split_top(area, area.height.saturating_sub(3)).0
    }

    /// What needs more rows grows up over the screen, so that the boards never move.
    pub(crate) fn draw(self, canvas: &mut Canvas<'_>) {
        let screen = canvas.area();
        let width = self.under.width.saturating_sub(2).max(78);
        let column = centred(screen.inner(Margin::new(1, 0)), width, screen.height);
        let key_rows = flow(self.keys.iter().map(Key::line), 2, column.width).len().max(2) as u16;
        let mut said = wrap(&self.status.text, column.width);
        said.resize(said.len().clamp(1, 8), Line::default());
        let top = screen.bottom().saturating_sub(key_rows + said.len() as u16);
        canvas.render(split_top(screen, top).1, Clear);

        let (status_area, key_area) = split_top(split_top(column, top).1, said.len() as u16);
        canvas.lines(status_area, said.into_iter().map(|line| line.style(self.status.style)));
        let (mut x, mut y) = (0, key_area.y);
        for key in self.keys {
            let width = key.line().width() as u16;
            if x > 0 && x + width > column.width {
                (x, y) = (0, y + 1);
            }
            let area = Rect::new(column.x + x, y, width, 1);
            canvas.render(area, key.line());
            key.spot.into_iter().for_each(|spot| canvas.spot(area, spot));
            x += width + 2;
        }
    }
}

/// Draws the title bar, and returns the room between it and the foot.
pub(crate) fn title_bar(canvas: &mut Canvas<'_>, left: &str, right: &str) -> Rect {
    let (bar, rest) = split_top(canvas.area(), 1);
    canvas.fill(bar, canvas.highlight(FOAM, DEEP));
    let (name, right) = (" BATTLESHIP  ".fg(GOLD).bold(), Span::from(format!(" {right} ")));
    let room = usize::from(bar.width).saturating_sub(name.width() + right.width());
    canvas.render(bar, Line::from(vec![name, fit(left, room).into(), right]));
    Foot::above(rest)
}

/// Draws a box over the middle of `area`, and returns its place.
pub(crate) fn dialog(
    canvas: &mut Canvas<'_>,
    area: Rect,
    title: &str,
    lines: Vec<Line<'_>>,
) -> Rect {
    let width = lines.iter().map(Line::width).chain([title.len()]).max().unwrap_or(0) as u16;
    let area = centred(area, width + 6, lines.len() as u16 + 4);
    canvas.cover();
    canvas.render(area, Clear);
    let inside = canvas.panel(area, title, true);
    canvas.lines(centred(inside, width, lines.len() as u16), lines);
    area
}
