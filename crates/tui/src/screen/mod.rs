//! The full-screen front end. Each screen keeps its state and input apart from its drawing.

mod app;
mod canvas;
mod escape;
mod game;
mod input;
mod look;
mod menu;
mod navigation;
mod paste;
mod progress;
mod review;
mod tendencies;
mod terminal;
#[cfg(test)]
mod tests;
mod widgets;

use anyhow::Result;
use battleship_core::Game;

use crate::lobby::{Lobby, Start};
use app::App;
pub use look::Look;
pub use terminal::Exit;

/// Takes over the terminal and plays until the player leaves.
pub fn play(lobby: Lobby, start: Start, look: Look) -> Result<Exit> {
    terminal::run(App::playing(lobby, start, look)?)
}

/// Takes over the terminal and steps through the review of `game`.
pub fn review(game: Game, look: Look) -> Result<Exit> {
    terminal::run(App::reviewing(game, look))
}
