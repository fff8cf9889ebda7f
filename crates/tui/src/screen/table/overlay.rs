//! What comes between the player and the boards.

use std::path::{Path, PathBuf};

use battleship_core::text::printable;
use battleship_session::words;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::placement::Placement;
use super::{Request, Table};
use crate::screen::app::{Next, Screen};
use crate::screen::canvas::{Canvas, wrap};
use crate::screen::input::{Input, Spot};
use crate::screen::look::{ACCENT, MUTED};
use crate::screen::widgets::chrome::{self, Key};

const WIDTH: u16 = 52;

const LEGEND: [(&str, &str); 9] = [
    ("·  ○", "not shot yet; a miss"),
    ("X  #", "a hit; part of a sunk ship"),
    ("[ ]", "the cursor"),
    ("( )", "the latest shots"),
    ("+", "marked to be shot; the ship in hand"),
    ("!", "the ship in hand may not lie here"),
    ("-", "no ship can lie here"),
    ("*", "the best shot"),
    ("21", "the odds of a hit, in percent"),
];

pub(super) enum Overlay {
    /// No board is drawn until the next player says so.
    HandOver,
    Legend,
    /// The path typed so far.
    OpenBoard(String),
    Resign,
    /// Leaving would lose moves.
    Unsaved,
    /// The bot cannot play, for this reason.
    Broken(String),
}

impl Overlay {
    /// Acts on `input`. The overlay has been taken off `table`, and goes back if it stays open.
    pub(super) fn handle(mut self, table: &mut Table, input: Input) -> Next {
        let (is_enter, letter) = (input == Input::Key(KeyCode::Enter), input.letter());
        let stays = match (&mut self, input) {
            (_, Input::Hover(_)) => true,
            (Overlay::HandOver, _) if letter == Some('q') && table.unsaved().is_none() => {
                return Next::Back;
            }
            // Not Enter, which the last player may press once too often.
            (Overlay::HandOver, _) => letter != Some('y'),
            (Overlay::Broken(_), _) if is_enter || input.is_back() => return Next::Back,
            (Overlay::Broken(_), _) => true,
            (Overlay::Unsaved, _) if letter == Some('y') => return Next::Back,
            (Overlay::Resign, _) if letter == Some('y') => {
                let resigned = table.session.resign(table.viewer);
                table.grant(resigned.map(|()| Request::Redraw).map_err(Into::into));
                false
            }
            (Overlay::Legend | Overlay::Resign | Overlay::Unsaved, _) => false,
            (Overlay::OpenBoard(path), Input::Key(KeyCode::Enter)) => {
                let loaded = table.session.load_board(&expand(path));
                table.placement = Placement::new(&table.session);
                table.grant(loaded.map(|()| Request::Redraw));
                false
            }
            (Overlay::OpenBoard(path), _) => edit(path, input),
        };
        table.overlay = stays.then_some(self);
        Next::Stay
    }

    /// Draws the overlay, and returns its keys.
    pub(super) fn draw(&self, table: &Table, canvas: &mut Canvas<'_>, room: Rect) -> Vec<Key> {
        let asking = |yes: &'static str| vec![Key::letter('y', yes), Key::letter('n', "play on")];
        let enter = |action: &'static str| Key::new(KeyCode::Enter, action);
        let (title, lines, keys) = match self {
            Overlay::HandOver => {
                let name = table.session.view().player(table.viewer).name();
                let call = wrap(&format!("Pass the keyboard to {name}."), WIDTH);
                let then = ["", "Nobody else looking? Press y, or click here."].map(Line::from);
                let lines = call.into_iter().map(Stylize::bold).chain(then).collect();
                (
                    "Hand over",
                    lines,
                    vec![Key::group("y", "show my ships"), Key::letter('q', "menu")],
                )
            }
            Overlay::Legend => {
                let entry = |(mark, meaning): (&str, &'static str)| {
                    Line::from(vec![format!("{mark:6}").fg(ACCENT).bold(), meaning.into()])
                };
                let lines = LEGEND.map(entry).into_iter().chain([words::UNIFORM.fg(MUTED).into()]);
                ("Legend", lines.collect(), vec![Key::new(KeyCode::Esc, "close")])
            }
            Overlay::OpenBoard(path) => {
                let (shown, width) = (printable(path) + "_", usize::from(WIDTH));
                let end: String =
                    shown.chars().skip(shown.chars().count().saturating_sub(width)).collect();
                let field = format!("{end:width$}").bold();
                let lines = vec!["The path of a Battle of Ships board:".into(), field.into()];
                ("Open a board", lines, vec![enter("open"), Key::new(KeyCode::Esc, "cancel")])
            }
            Overlay::Resign => {
                ("Resign", vec!["Give this game up? It counts as a loss.".into()], asking("resign"))
            }
            Overlay::Unsaved => {
                let cause = words::sentence(table.session.save_error().unwrap_or_default());
                (
                    "Not saved",
                    wrap(&format!("{cause} Leave, and lose this game?"), WIDTH),
                    asking("leave"),
                )
            }
            Overlay::Broken(why) => ("No opponent", wrap(why, WIDTH), vec![enter("menu")]),
        };
        let area = chrome::dialog(canvas, room, title, lines);
        if matches!(self, Overlay::HandOver) {
            canvas.spot(area, Spot::Key(KeyCode::Char('y')));
        }
        keys
    }
}

/// Applies a key to a line of text, and says whether editing goes on.
fn edit(text: &mut String, input: Input) -> bool {
    match input {
        Input::Key(KeyCode::Char(typed)) => text.push(typed),
        Input::Key(KeyCode::Backspace) => drop(text.pop()),
        Input::Control('u') => text.clear(),
        _ => {}
    }
    input != Input::Key(KeyCode::Esc)
}

/// Reads a path as a shell would have: without the quotes that dropping a file adds, and with `~`.
fn expand(typed: &str) -> PathBuf {
    let path = Path::new(typed.trim().trim_matches(['\'', '"']));
    let at_home = path.strip_prefix("~").ok().zip(std::env::home_dir());
    at_home.map_or_else(|| path.to_owned(), |(rest, home)| home.join(rest))
}
