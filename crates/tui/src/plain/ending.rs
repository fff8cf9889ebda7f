//! The end of a game in words.

use anyhow::Result;
use battleship_core::Side;
use battleship_session::hiding;
use battleship_session::words;

use super::console::Console;
use super::flow::Flow;
use super::{battle, review};
use crate::local::LocalGame;

pub(super) fn step(console: &mut Console, session: &mut LocalGame) -> Result<Flow> {
    console.say(format!("Game over. {}.", words::result(session.view())))?;
    for side in
        Side::BOTH.into_iter().filter(|&side| side == Side::Two || session.is_between_friends())
    {
        let Some(layout) = session.fleets(side)[side] else { continue };
        let ships = layout.ships().iter().map(|&ship| words::ship(layout.rules(), ship));
        let whose = words::whose(session.view(), side);
        console.say(format!("{whose} fleet was: {}.", words::list(ships)))?;
    }
    console.forget_secrets();
    let undo = if session.is_assist() { " undo," } else { "" };
    loop {
        let prompt =
            format!("Type review, review shots, fleets, practice, rematch,{undo} or quit.");
        let Some(line) = console.ask(prompt)? else { return Ok(Flow::Leave) };
        match line.command() {
            "review" => review::say(console, session.view(), &line)?,
            "fleets" => {
                console.say_all(session.revealed().map(hiding::of_game).unwrap_or_default())?
            }
            "practice" | "practise" => review::practise(console, session.view())?,
            "rematch"
                if session.retry_save().is_none()
                    || console.confirm("This game is not saved. Lose it?")? =>
            {
                return Ok(Flow::Rematch);
            }
            "undo" if session.is_assist() => return battle::undo(console, session),
            _ => {}
        }
    }
}
