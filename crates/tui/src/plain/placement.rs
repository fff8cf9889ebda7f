//! Placing a fleet in words.

use std::path::Path;

use anyhow::{Context, Result, bail};
use battleship_core::text::excerpt;
use battleship_core::{Cell, Direction, Setup, Ship, Side};
use battleship_session::words::{self, count};

use super::console::{Console, TypedLine};
use super::flow::Flow;
use crate::local::LocalGame;
use crate::task::Waiting;

const HELP: [&str; 10] = [
    "A1 right, or A1 down: place the ship with its top left end on A1.",
    "shuffle: place the whole fleet at random.",
    "suggest: place the whole fleet so that it hides well.",
    "rate: say how well the fleet hides.",
    "take A1: pick up the ship on A1.",
    "clear: pick up every ship.",
    "load FILE: read a Battle of Ships board.",
    "board: list the ships placed.",
    "ready: start the battle.",
    "quit: leave. The game is saved.",
];

pub(super) fn step(console: &mut Console, session: &mut LocalGame, side: Side) -> Result<Flow> {
    let whose = words::whose(session.view(), side);
    let prompt = match session.setup().remaining().next() {
        None => format!("{whose} fleet is placed. Type ready, shuffle, or take and a cell."),
        Some(id) => {
            let class = session.rules().class(id);
            let (name, size) = (&class.name, count(class.length, "cell"));
            format!("{whose} {name}, {size}: where? Type a place such as A1 right, or shuffle.")
        }
    };
    console.mark_secret();
    let Some(line) = console.ask(prompt)? else { return Ok(Flow::Leave) };
    match obey(session, side, &line) {
        Ok(lines) => console.say_all(lines)?,
        Err(error) => console.refuse(error)?,
    }
    Ok(Flow::Stay)
}

fn obey(session: &mut LocalGame, side: Side, line: &TypedLine) -> Result<Vec<String>> {
    let rules = session.rules().clone();
    match line.command() {
        "" => return Ok(Vec::new()),
        "help" | "?" => return Ok(HELP.map(String::from).into()),
        "ready" | "done" => return session.deploy(side).map(|()| Vec::new()),
        "take" => {
            let cell: Cell = line.rest().parse()?;
            let ship = session.arrange(|setup| setup.take(cell));
            let ship = ship.with_context(|| format!("there is no ship on {cell}"))?;
            return Ok(vec![format!("Picked up: {}.", words::ship(&rules, ship))]);
        }
        "shuffle" | "random" => session.shuffle()?,
        "rate" | "suggest" => {
            let mut work =
                if line.command() == "rate" { session.rate()? } else { session.suggest() };
            let (fleet, said) = work.collect(Waiting::Block).expect("it was waited for")?;
            session.arrange(|setup| *setup = fleet.into());
            return Ok(vec![placed(session), said]);
        }
        "clear" => session.arrange(|setup| *setup = Setup::new(&rules)),
        "load" if line.rest().is_empty() => bail!("name the file, as in: load Player1.txt"),
        "load" => session.load_board(Path::new(line.rest()))?,
        "board" => {}
        _ => return Ok(vec![format!("Placed: {}.", words::ship(&rules, place(session, line)?))]),
    }
    Ok(vec![placed(session)])
}

fn placed(session: &LocalGame) -> String {
    let ships = session.setup().ships().iter().map(|&ship| words::ship(session.rules(), ship));
    let placed = words::list(ships);
    format!("Placed: {}.", if placed.is_empty() { "nothing" } else { &placed })
}

fn place(session: &mut LocalGame, line: &TypedLine) -> Result<Ship> {
    let at = super::battle::cell(line.command())?;
    let class = session.setup().remaining().next().context("every ship is placed: type ready")?;
    let direction = match line.rest().to_lowercase().as_str() {
        "right" | "r" | "across" => Direction::Right,
        "down" | "d" => Direction::Down,
        "" if session.rules().class(class).length == 1 => Direction::Right,
        "" => bail!("say which way it runs: {at} right, or {at} down"),
        other => bail!("`{}` is no direction: use right or down", excerpt(other)),
    };
    // The words are those of the board as it is drawn.
    let direction = if session.rules().is_drawn_turned() { !direction } else { direction };
    let ship = Ship::new(session.rules(), class, at, direction);
    session.arrange(|setup| setup.place(ship))?;
    Ok(ship)
}
