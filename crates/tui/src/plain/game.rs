//! One game in words, from placing ships to leaving it.

use anyhow::{Result, bail};
use battleship_session::{Phase, words};

use super::console::Console;
use super::flow::Flow;
use super::{assist, battle, describe, ending, placement};
use crate::local::LocalGame;
use crate::store;
use crate::task::Patience;

pub(super) fn play(console: &mut Console, mut session: LocalGame) -> Result<()> {
    let rules = session.rules().clone();
    console.say(format!(
        "{}, {} rules.",
        words::pairing(session.view()),
        words::rules_name(&rules)
    ))?;
    console.say(describe::rules(&rules))?;
    if session.is_assist() {
        console.say(words::UNIFORM)?;
    }
    console.say("Type help for the commands.")?;
    // On resuming, the last round is a reminder of where the game stood.
    let mut told = session.view().events().len().saturating_sub(2);
    let mut holder = None;
    let mut warned = false;
    loop {
        while session.advance(Patience::Wait)? {}
        let events = session.view().events();
        for event in events.iter().skip(told) {
            console.say(describe::event(session.view(), event))?;
        }
        told = events.len();
        if let Some(error) = session.save_error().filter(|_| !warned) {
            console.say(format!("Warning: {error}. Play goes on unsaved."))?;
        }
        warned = session.save_error().is_some();

        let phase = session.phase();
        let due = phase.person();
        if let Some(side) = due.filter(|_| session.is_shared() && holder != due) {
            console.hand_over(session.view().player(side).name())?;
            holder = due;
        }
        let flow = match phase {
            Phase::Placing(side) => placement::step(console, &mut session, side)?,
            _ if session.is_assist() => assist::step(console, &mut session)?,
            Phase::Aiming(turn) => battle::step(console, &mut session, turn)?,
            Phase::Thinking => Flow::Stay,
            Phase::Over => ending::step(console, &mut session)?,
        };
        if flow == Flow::Leave {
            return leave(console, &mut session);
        }
    }
}

fn leave(console: &mut Console, session: &mut LocalGame) -> Result<()> {
    // Whoever resumes the game may be the other player.
    if session.is_shared() && session.phase() != Phase::Over {
        console.hide_secrets()?;
    }
    if let Some(error) = session.retry_save() {
        bail!("{error}");
    }
    let Some(path) = session.path() else { return Ok(()) };
    console.say(format!("The game is saved in {}", store::shown(path)))
}
