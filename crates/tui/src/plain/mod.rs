//! The whole game in lines of words, for screen readers and pipes.

mod assist;
mod battle;
mod console;
mod describe;
mod ending;
mod flow;
mod game;
mod lines;
mod menu;
mod placement;
mod review;
mod rules;
mod tendencies;

use std::io::{BufRead, Write};

use anyhow::Result;

use crate::lobby::{Lobby, Start};
use console::Console;

/// Plays until `quit` or the end of `input`. `can_clear` says whether `output` is a terminal that
/// can be wiped before a friend takes the keyboard.
pub fn play(
    mut lobby: Lobby,
    start: Start,
    input: &mut dyn BufRead,
    output: &mut dyn Write,
    can_clear: bool,
) -> Result<()> {
    let mut console = Console::new(input, output, can_clear);
    match lobby.begin(start)? {
        Some(session) => game::play(&mut console, &lobby, session),
        None => menu::run(&mut console, &mut lobby),
    }
}
