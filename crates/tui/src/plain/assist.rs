//! Assisting a game on a real board, in words.

use anyhow::{Context, Result, anyhow, bail};
use battleship_core::text::excerpt;
use battleship_core::{Cell, Outcome, Rules, Shot, Side, Sinkings};
use battleship_session::advice::{self, Advice};
use battleship_session::words;

use super::console::Console;
use super::flow::Flow;
use super::{battle, ending};
use crate::local::LocalGame;
use crate::task::Waiting;

const HELP: [&str; 3] = [
    "E5 miss, E5 hit, or E5 sunk: what a shot did. Put commas between the shots of a volley.",
    "E5 sunk carrier, or E5 hit carrier: the same, where you were told the ship's name.",
    "miss, hit, or sunk: the same, for the best shot.",
];

pub(super) fn step(console: &mut Console, session: &mut LocalGame) -> Result<Flow> {
    session.consult(Side::One, Waiting::Block);
    let mut suggested = None;
    let mut is_impossible = false;
    let prompt = match (session.advice(Side::One), session.view().turn()) {
        (Some(Advice::Impossible(why)), _) => {
            is_impossible = true;
            format!("{why} Type undo to take the last answer back.")
        }
        (_, None) => return ending::step(console, session),
        (_, Some(_)) => {
            suggested = session.hint(Side::One).map(|hint| hint.cells[0]);
            let question = match session.rules().spec().sinkings {
                Sinkings::EveryHit => "What did your shot do, and to which ship?",
                _ => "What did your shot do?",
            };
            match battle::best(session, Side::One) {
                Ok(best) => format!("Best: {best} {question}"),
                Err(why) => format!("{why} {question}"),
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
            let mut target = session.view().target(Side::One).clone();
            let mut named = Vec::new();
            let read = |text: &str| {
                let shot = report(session.rules(), text, suggested)?;
                named.extend(shot.outcome.class());
                advice::add(&mut target, shot).map_err(|why| anyhow!(why))
            };
            let shots: Vec<_> = line.text().split([',', ';']).map(read).collect::<Result<_>>()?;
            Ok(session.report(&shots, named)?)
        }),
    };
    match said {
        Ok(lines) => console.say_all(lines)?,
        Err(error) => console.refuse(error)?,
    }
    Ok(Flow::Stay)
}

/// Reads `E5 sunk patrol boat` or `E5:sunk=patrol-boat`. With no cell, it is the one `suggested`.
fn report(rules: &Rules, text: &str, suggested: Option<Cell>) -> Result<Shot> {
    let text = text.to_lowercase();
    let mut said = text.split([' ', '\t', ':', '=']).filter(|word| !word.is_empty()).peekable();
    let named = said.next_if(|word| !matches!(*word, "miss" | "m" | "hit" | "h" | "sunk" | "s"));
    let at = named.map(battle::cell).transpose()?.or(suggested).context("name the cell")?;
    let (word, ship) = (said.next(), said.collect::<Vec<_>>().join(" "));
    let class = || {
        let names = words::list(rules.classes().map(|(_, class)| &class.name));
        let unknown = || format!("`{}` is no ship of this fleet: {names}", excerpt(&ship));
        (!ship.is_empty()).then(|| rules.class_named(&ship).with_context(unknown)).transpose()
    };
    let outcome = match word {
        Some("miss" | "m") if ship.is_empty() => Outcome::Miss,
        Some("hit" | "h") => Outcome::Hit(class()?),
        Some("sunk" | "s") => Outcome::Sunk(class()?),
        _ if rules.spec().sinkings.names_hits() => {
            let ship = &rules.spec().fleet[0].name;
            bail!("say what it did: {at} miss, {at} hit {ship}, or {at} sunk {ship}")
        }
        _ => bail!("say what it did: {at} miss, {at} hit, or {at} sunk"),
    };
    Ok(Shot::new(at, outcome))
}
