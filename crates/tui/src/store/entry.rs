//! A saved game, as the menus list it.

use std::path::PathBuf;
use std::time::Duration;

use battleship_core::{Game, View};

/// A file in the store.
pub(crate) struct Entry {
    pub(crate) path: PathBuf,
    pub(crate) age: Duration,
    /// The game, or why it cannot be opened.
    pub(crate) game: Result<Game, String>,
}

impl Entry {
    pub(crate) fn view(&self) -> Option<&View> {
        self.game.as_ref().ok().map(Game::view)
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.view().is_some_and(|view| view.ending().is_some())
    }
}
