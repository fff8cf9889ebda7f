//! Overlays on the screen.

use battleship_core::text::printable;
use battleship_session::words;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::overlay::Overlay;
use super::state::GameScreen;
use crate::screen::canvas::{Canvas, wrap};
use crate::screen::input::Spot;
use crate::screen::look::{ACCENT, MUTED};
use crate::screen::widgets::chrome::{self, Key};
use crate::screen::widgets::letters;

const WIDTH: u16 = 52;

const LEGEND: [(&str, &str); 10] = [
    ("·  ○", "not shot yet; a miss"),
    ("X  #", "a hit; part of a sunk ship"),
    ("xC", "a hit that named the ship with that letter"),
    ("[ ]", "the cursor"),
    ("( )", "the latest shots"),
    ("+", "marked to be shot; the ship in hand"),
    ("!", "the ship in hand may not lie here"),
    ("-", "no ship can lie here"),
    ("*  { }", "the best shot; what a hint speaks of"),
    ("21", "the odds of a hit, in percent"),
];

/// Draws the overlay, and returns its keys.
pub(super) fn draw(
    overlay: &Overlay,
    screen: &GameScreen,
    canvas: &mut Canvas<'_>,
    room: Rect,
) -> Vec<Key> {
    let asking = |yes: &'static str| vec![Key::letter('y', yes), Key::letter('n', "play on")];
    let enter = |action: &'static str| Key::new(KeyCode::Enter, action);
    let close = || Key::new(KeyCode::Esc, "close");
    let (title, lines, keys) = match overlay {
        Overlay::HandOver if screen.session.is_screen_shared() && !screen.is_placing() => {
            let lines = vec![
                "Both fleets are placed, and stay hidden.".bold().into(),
                "".into(),
                "Both of you may look now. Press y, or click here.".into(),
            ];
            ("Side by side", lines, vec![Key::group("y", "start"), Key::letter('q', "menu")])
        }
        Overlay::HandOver => {
            let name = screen.session.view().player(screen.viewer).name();
            let call = wrap(&format!("Pass the keyboard to {name}."), WIDTH);
            let then = ["", "Nobody else looking? Press y, or click here."].map(Line::from);
            let lines = call.into_iter().map(Stylize::bold).chain(then).collect();
            ("Hand over", lines, vec![Key::group("y", "show my ships"), Key::letter('q', "menu")])
        }
        Overlay::Legend => {
            let entry = |(mark, meaning): (&str, &'static str)| {
                Line::from(vec![format!("{mark:6}").fg(ACCENT).bold(), meaning.into()])
            };
            let lines = LEGEND.map(entry).into_iter().chain([words::UNIFORM.fg(MUTED).into()]);
            ("Legend", lines.collect(), vec![Key::new(KeyCode::Tab, "ships' letters"), close()])
        }
        Overlay::Letters => {
            letters::legend(canvas, room, screen.session.rules());
            return vec![close()];
        }
        Overlay::OpenBoard(path) => {
            let (shown, width) = (printable(path) + "_", usize::from(WIDTH));
            let end: String =
                shown.chars().skip(shown.chars().count().saturating_sub(width)).collect();
            let field = format!("{end:width$}").bold();
            let lines = vec!["The path of a Battle of Ships board:".into(), field.into()];
            ("Open a board", lines, vec![enter("open"), Key::new(KeyCode::Esc, "cancel")])
        }
        Overlay::Resign if screen.session.is_between_friends() => {
            let name = screen.session.view().player(screen.viewer).name();
            ("Resign", wrap(&format!("Give this game up, {name}?"), WIDTH), asking("resign"))
        }
        Overlay::Resign => {
            ("Resign", vec!["Give this game up? It counts as a loss.".into()], asking("resign"))
        }
        Overlay::Unsaved(_) => {
            let cause = words::sentence(screen.session.save_error().unwrap_or_default());
            (
                "Not saved",
                wrap(&format!("{cause} Leave, and lose this game?"), WIDTH),
                asking("leave"),
            )
        }
        Overlay::Broken(why) => ("No opponent", wrap(why, WIDTH), vec![enter("menu")]),
    };
    let area = chrome::dialog(canvas, room, title, lines);
    if matches!(overlay, Overlay::HandOver) {
        canvas.spot(area, Spot::Key(KeyCode::Char('y')));
    }
    keys
}
