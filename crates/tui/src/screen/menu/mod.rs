//! The menu: a new game, the saved ones, and the player's results.

mod draw;
mod own_rules;
mod state;

use super::canvas::Canvas;
use super::input::Input;
use super::navigation::{Next, Screen};
use super::widgets::chrome::Status;
pub(super) use state::Menu;
use state::{GAMES, Page};

impl Screen for Menu {
    fn handle(&mut self, input: Input) -> Next {
        if matches!(input, Input::Hover(_)) {
            return Next::Stay;
        }
        self.error = None;
        self.obey(input).unwrap_or_else(|error| {
            self.error = Some(Status::bad(error));
            Next::Stay
        })
    }

    fn draw(&self, canvas: &mut Canvas<'_>) {
        draw::menu(self, canvas);
    }

    fn uncover(&mut self) {
        if self.page == Page::Resume {
            // The game just left is now the latest.
            self.chosen[GAMES] = 0;
        }
        self.read_store();
    }
}
