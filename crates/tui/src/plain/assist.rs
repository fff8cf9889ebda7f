//! Assisting a game on a real board, in words.

use anyhow::{Context, Result, bail};
use battleship_core::{Cell, Outcome, Rules, Shot, Side};
use battleship_session::advice::{Advice, ranked};
use battleship_session::words;

use super::console::Console;
use super::flow::Flow;
use super::{battle, ending};
use crate::local::LocalGame;
use crate::task::Patience;

const HELP: [&str; 2] = [
    "E5 miss, E5 hit, or E5 sunk and the ship's name: what a shot did. Put commas between the shots of a volley.",
    "miss, hit, or sunk and the ship's name: the same, for the best shot.",
];

pub(super) fn step(console: &mut Console, session: &mut LocalGame) -> Result<Flow> {
    session.consult(Side::One, Patience::Wait);
    let mut suggested = None;
    let mut is_impossible = false;
    let prompt = match (session.advice(Side::One), session.view().turn()) {
        (Some(Advice::Impossible(why)), _) => {
            is_impossible = true;
            format!("{why} Type undo to take the last answer back.")
        }
        (_, None) => return ending::step(console, session),
        (advice, Some(turn)) => {
            let target = session.view().target(Side::One);
            suggested = advice.and_then(Advice::odds).map(|odds| ranked(target, odds)[0]);
            match battle::best(session, Side::One, turn.shots) {
                Ok(best) => format!("Best: {best}. What did your shot do?"),
                Err(why) => format!("{why} What did your shot do?"),
            }
        }
    };
    let Some(line) = console.ask(prompt)? else { return Ok(Flow::Leave) };
    let said = match line.command() {
        "help" | "?" => {
            Ok(HELP.iter().chain(&battle::COMMON_HELP).map(|&line| line.into()).collect())
        }
        "undo" => return battle::undo(console, session),
        _ => battle::inquire(session, Side::One, &line).unwrap_or_else(|| {
            if is_impossible {
                bail!("that was not noted, since the answers so far cannot all be right");
            }
            let read = |text: &str| shot(session.rules(), text, suggested);
            let shots: Vec<Shot> =
                line.text().split([',', ';']).map(read).collect::<Result<_>>()?;
            session.report(&shots)?;
            Ok(Vec::new())
        }),
    };
    match said {
        Ok(lines) => console.say_all(lines)?,
        Err(error) => console.refuse(error)?,
    }
    Ok(Flow::Stay)
}

/// Reads `E5 sunk patrol boat` or `E5:sunk=patrol-boat`. With no cell, it is the one `suggested`.
fn shot(rules: &Rules, text: &str, suggested: Option<Cell>) -> Result<Shot> {
    let text = text.to_lowercase();
    let mut said = text.split([' ', '\t', ':', '=']).filter(|word| !word.is_empty()).peekable();
    let named = said.next_if(|word| !matches!(*word, "miss" | "m" | "hit" | "h" | "sunk" | "s"));
    let at = named.map(battle::cell).transpose()?.or(suggested).context("name the cell")?;
    let (word, ship) = (said.next(), said.collect::<Vec<_>>().join(" "));
    let outcome = match (word, ship.is_empty()) {
        (Some("miss" | "m"), true) => Outcome::Miss,
        (Some("hit" | "h"), true) => Outcome::Hit,
        (Some("sunk" | "s"), _) => Outcome::Sunk(rules.class_named(&ship).with_context(|| {
            format!(
                "say which ship sank: {}",
                words::list(rules.classes().map(|(_, class)| &class.name))
            )
        })?),
        _ => bail!("say what it did: {at} miss, {at} hit, or {at} sunk and the ship's name"),
    };
    Ok(Shot { at, outcome })
}
