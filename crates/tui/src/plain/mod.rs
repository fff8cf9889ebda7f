//! The whole game in lines of words, for screen readers and pipes.

mod assist;
mod battle;
mod console;
mod describe;
mod menu;
mod placement;

use std::io::{BufRead, Write};

use anyhow::{Result, bail};
use battleship_core::{Side, View};
use battleship_session::Phase;
use battleship_session::words;

use crate::lobby::{Lobby, Start};
use crate::local::LocalGame;
use crate::task::Patience;
use crate::{Summary, store};
use console::{Console, Line};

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
        Some(session) => game(&mut console, session),
        None => menu::run(&mut console, &mut lobby),
    }
}

/// Whether the player stays in the game.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Flow {
    Stay,
    Leave,
}

fn game(console: &mut Console, mut session: LocalGame) -> Result<()> {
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
            Phase::Over => after_the_end(console, &mut session)?,
        };
        if flow == Flow::Leave {
            return leave(console, &mut session);
        }
    }
}

fn after_the_end(console: &mut Console, session: &mut LocalGame) -> Result<Flow> {
    console.say(format!("Game over. {}.", words::result(session.view())))?;
    if let Some(layout) = session.fleets(Side::One).two {
        let ships = layout.ships().iter().map(|&ship| words::ship(layout.rules(), ship));
        let whose = words::whose(session.view(), Side::Two);
        console.say(format!("{whose} fleet was: {}.", words::list(ships)))?;
    }
    let undo = if session.is_assist() { " undo," } else { "" };
    loop {
        let prompt = format!("Type review, review shots,{undo} or quit.");
        let Some(line) = console.ask(prompt)? else { return Ok(Flow::Leave) };
        match line.command() {
            "review" => review(console, session.view(), &line)?,
            "undo" if session.is_assist() => return battle::undo(console, session),
            _ => {}
        }
    }
}

fn review(console: &mut Console, view: &View, line: &Line) -> Result<()> {
    console.say("Reviewing the game.")?;
    match battleship_ai::review(view, |_, _| {}) {
        Ok(review) => {
            let every_shot = line.rest().to_lowercase().ends_with("shots");
            Summary { view, review: &review, every_shot }
                .to_string()
                .lines()
                .try_for_each(|line| console.say(line))
        }
        Err(error) => console.refuse(error),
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
