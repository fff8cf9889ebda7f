//! One game in words, from placing ships to leaving it.

use anyhow::{Result, bail};
use battleship_session::{Phase, words};

use super::console::Console;
use super::flow::Flow;
use super::{assist, battle, describe, ending, placement};
use crate::lobby::Lobby;
use crate::local::LocalGame;
use crate::task::Waiting;
use crate::{store, wording};

/// Plays a game and its rematches.
pub(super) fn play(console: &mut Console, lobby: &Lobby, mut session: LocalGame) -> Result<()> {
    loop {
        introduce(console, &session)?;
        if run(console, &mut session)? == Flow::Leave {
            return leave(console, &mut session);
        }
        say_where_saved(console, &session)?;
        session = lobby.rematch(&session);
        console.say(wording::rematch(session.view()))?;
    }
}

fn introduce(console: &mut Console, session: &LocalGame) -> Result<()> {
    let rules = session.rules();
    console.say(format!(
        "{}, {} rules.",
        words::pairing(session.view()),
        words::rules_name(rules)
    ))?;
    console.say(describe::rules(rules))?;
    if session.is_assist() {
        console.say(words::UNIFORM)?;
    }
    if session.is_screen_shared() {
        console.say("Each places in private. In the battle both fleets stay hidden.")?;
    }
    console.say("Type help for the commands.")
}

/// Takes steps until one leads out of the game.
fn run(console: &mut Console, session: &mut LocalGame) -> Result<Flow> {
    // On resuming, the last round is a reminder of where the game stood.
    let mut told = session.view().events().len().saturating_sub(2);
    let mut holder = None;
    let mut warned = false;
    loop {
        let events = session.view().events();
        for event in events.iter().skip(told) {
            console.say(describe::event(session.view(), event))?;
        }
        if told < events.len() {
            console.say_all(wording::last_turn(session.view()))?;
        }
        told = events.len();
        if session.advance(Waiting::Block)? {
            continue;
        }
        if let Some(error) = session.save_error().filter(|_| !warned) {
            console.say(format!("Warning: {error}. Play goes on unsaved."))?;
        }
        warned = session.save_error().is_some();

        let phase = session.phase();
        match phase.person() {
            // Even the one who placed last and shoots first must take their ships off the screen.
            Some(_) if session.is_screen_shared() && matches!(phase, Phase::Aiming(_)) => {
                console.hide_ships("then both of you may look")?;
            }
            Some(side) if session.is_between_friends() && holder.replace(side) != Some(side) => {
                let name = session.view().player(side).name();
                console.hide_ships(&format!("then pass the keyboard to {name}"))?;
            }
            _ => {}
        }
        let flow = match phase {
            Phase::Placing(side) => placement::step(console, session, side)?,
            _ if session.is_assist() => assist::step(console, session)?,
            Phase::Aiming(turn) => battle::step(console, session, turn)?,
            Phase::Thinking => Flow::Stay,
            Phase::Over => ending::step(console, session)?,
        };
        if flow != Flow::Stay {
            return Ok(flow);
        }
    }
}

fn leave(console: &mut Console, session: &mut LocalGame) -> Result<()> {
    // Whoever resumes the game may be the other player.
    if session.is_between_friends() && session.phase() != Phase::Over {
        console.hide_secrets()?;
    }
    if let Some(error) = session.retry_save() {
        bail!("{error}");
    }
    say_where_saved(console, session)
}

fn say_where_saved(console: &mut Console, session: &LocalGame) -> Result<()> {
    let Some(path) = session.path().filter(|_| session.save_error().is_none()) else {
        return Ok(());
    };
    console.say(format!("The game is saved in {}", store::shown(path)))
}
