//! What keys do while an overlay is open.

use std::path::{Path, PathBuf};

use ratatui::crossterm::event::KeyCode;

use super::overlay::Overlay;
use super::placement::Placement;
use super::request::Request;
use super::state::GameScreen;
use crate::screen::input::Input;
use crate::screen::navigation::Next;

/// Acts on `input`. The overlay has been taken off `screen`, and goes back if it stays open.
pub(super) fn handle(mut overlay: Overlay, screen: &mut GameScreen, input: Input) -> Next {
    let (is_enter, letter) = (input == Input::Key(KeyCode::Enter), input.letter());
    let stays = match (&mut overlay, input) {
        (_, Input::Hover(_)) => true,
        (Overlay::HandOver, _) if letter == Some('q') && screen.session.retry_save().is_none() => {
            return Next::Back;
        }
        // Not Enter, which the last player may press once too often.
        (Overlay::HandOver, _) => letter != Some('y'),
        (Overlay::Broken(_), _) if is_enter || input.is_back() => return Next::Back,
        (Overlay::Broken(_), _) => true,
        (Overlay::Unsaved(to), _) if letter == Some('y') => return screen.leave(*to),
        (Overlay::Resign, _) if letter == Some('y') => {
            let resigned = screen.session.resign(screen.viewer);
            screen.carry_out(resigned.map(|()| Request::Redraw).map_err(Into::into));
            false
        }
        (Overlay::Legend, Input::Key(KeyCode::Tab)) => {
            overlay = Overlay::Letters;
            true
        }
        (Overlay::Legend | Overlay::Letters | Overlay::Resign | Overlay::Unsaved(_), _) => false,
        (Overlay::OpenBoard(path), Input::Key(KeyCode::Enter)) => {
            let loaded = screen.session.load_board(&expand(path));
            screen.placement = Placement::new(&screen.session);
            screen.carry_out(loaded.map(|()| Request::Redraw));
            false
        }
        (Overlay::OpenBoard(path), _) => edit(path, input),
    };
    screen.overlay = stays.then_some(overlay);
    Next::Stay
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
