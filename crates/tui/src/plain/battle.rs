//! A turn in words.

use anyhow::{Result, anyhow, bail, ensure};
use battleship_core::text::excerpt;
use battleship_core::{Cell, ParseCellError, Side, Turn};
use battleship_session::advice::{Advice, ranked};
use battleship_session::words::{self, count};

use super::console::{Console, TypedLine};
use super::describe;
use super::flow::Flow;
use crate::local::LocalGame;
use crate::task::Waiting;

const HELP: [&str; 4] = [
    "E5: fire at E5. For a volley, give all its cells on one line.",
    "hint: the best shot.",
    "mine: your ships, unless fleets are hidden, and the shots at them.",
    "resign: give the game up.",
];

/// The commands that a real board has too.
pub(super) const COMMON_HELP: [&str; 6] = [
    "odds: the ten likeliest cells. odds E5 F6: those cells. odds all: every cell, row by row.",
    "board: the shots so far, row by row.",
    "fleet: what is still afloat.",
    "log: every shot in order.",
    "undo: take back your last shot or volley, except against a friend.",
    "quit: leave. The game is saved.",
];

pub(super) fn step(console: &mut Console, session: &mut LocalGame, turn: Turn) -> Result<Flow> {
    let whose = words::whose(session.view(), turn.side);
    let prompt = match turn.shots {
        1 => format!("{whose} shot?"),
        shots => format!("{whose} volley of {shots} cells?"),
    };
    let Some(line) = console.ask(prompt)? else { return Ok(Flow::Leave) };
    let said = match line.command() {
        "help" | "?" => Ok(HELP.iter().chain(&COMMON_HELP).map(|&line| line.into()).collect()),
        "undo" => return undo(console, session),
        "hint" => best(session, turn.side).map(|best| {
            session.note_hint(turn.side);
            vec![format!("Best: {best} {}", words::UNIFORM)]
        }),
        "board" | "mine" if session.is_screen_shared() => {
            let owner = if line.command() == "mine" { turn.side } else { !turn.side };
            let head = format!("{} waters, ships hidden:", words::whose(session.view(), owner));
            Ok([vec![head], describe::waters(session.view().target(!owner))].concat())
        }
        "mine" => {
            console.mark_secret();
            let incoming = describe::waters(session.view().target(!turn.side));
            Ok([describe::own_fleet(session, turn.side), incoming].concat())
        }
        "resign" => {
            if console.confirm("Resign this game?")? {
                session.resign(turn.side)?;
            }
            Ok(Vec::new())
        }
        _ => inquire(session, turn.side, &line).unwrap_or_else(|| fire(session, turn, &line)),
    };
    match said {
        Ok(lines) => console.say_all(lines)?,
        Err(error) => console.refuse(error)?,
    }
    Ok(Flow::Stay)
}

/// Answers `line` if it is a question about the game.
pub(super) fn inquire(
    session: &mut LocalGame,
    side: Side,
    line: &TypedLine,
) -> Option<Result<Vec<String>>> {
    let view = session.view();
    Some(Ok(match line.command() {
        "" => Vec::new(),
        "board" => describe::waters(view.target(side)),
        "fleet" if view.is_solitaire() => vec![describe::fleet(view, !side, None)],
        "fleet" => {
            let own = session.fleets_seen_by(session.viewer(side))[side];
            vec![describe::fleet(view, !side, None), describe::fleet(view, side, own)]
        }
        "log" if view.events().is_empty() => vec!["No shot has been fired.".into()],
        "log" => view.events().iter().map(|event| describe::event(view, event)).collect(),
        "odds" => return Some(odds(session, side, line.rest())),
        _ => return None,
    }))
}

pub(super) fn undo(console: &mut Console, session: &mut LocalGame) -> Result<Flow> {
    match session.undo() {
        Ok(shots) => {
            console.say(format!("Took back {}.", words::list(shots.iter().map(|shot| shot.at))))?
        }
        Err(error) => console.refuse(error)?,
    }
    Ok(Flow::Stay)
}

fn fire(session: &mut LocalGame, turn: Turn, line: &TypedLine) -> Result<Vec<String>> {
    let cells = cells(line.text())?;
    ensure!(
        cells.len() == turn.shots,
        "this turn has {}, not {}",
        count(turn.shots, "shot"),
        cells.len()
    );
    if let Some(twice) = (1..cells.len()).find(|&index| cells[..index].contains(&cells[index])) {
        bail!("{} is in the volley twice", cells[twice]);
    }
    session.fire(turn.side, &cells)?;
    Ok(Vec::new())
}

/// Reads a word that is no command, and so should be a cell.
pub(super) fn cell(word: &str) -> Result<Cell> {
    word.parse().map_err(|error| match error {
        ParseCellError::Malformed(_) => {
            anyhow!("`{}` is no command, and no cell such as E5: type help", excerpt(word))
        }
        other => other.into(),
    })
}

fn cells(text: &str) -> Result<Vec<Cell>> {
    text.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty()).map(cell).collect()
}

fn solved(session: &mut LocalGame, side: Side) -> Result<battleship_ai::Odds> {
    match session.consult(side, Waiting::Block).expect("the coach was waited for") {
        Advice::Sound(coach) => Ok(coach.odds().clone()),
        Advice::Impossible(why) | Advice::Unknown(why) => bail!("{why}"),
    }
}

/// The best shot or volley with its odds and its reason, and a warning if the odds are rough.
pub(super) fn best(session: &mut LocalGame, side: Side) -> Result<String> {
    let odds = solved(session, side)?;
    let Some(hint) = session.hint(side) else { bail!("there is nothing left to shoot") };
    Ok(words::hint(&odds, hint))
}

fn odds(session: &mut LocalGame, side: Side, which: &str) -> Result<Vec<String>> {
    let (odds, target) = (solved(session, side)?, session.view().target(side));
    let groups: Vec<Vec<Cell>> = match which.to_lowercase().as_str() {
        "" => vec![ranked(target, &odds).into_iter().take(10).collect()],
        "all" => {
            let unshot: Vec<Cell> = target.unshot().collect();
            unshot.chunk_by(|a, b| a.row() == b.row()).map(<[Cell]>::to_vec).collect()
        }
        named => {
            let cells = cells(named)?;
            cells.iter().try_for_each(|&cell| target.check(cell))?;
            vec![cells]
        }
    };
    session.note_heat_map(side);
    let lines = groups.into_iter().map(|cells| words::odds(&odds, cells) + ".");
    Ok(lines.chain([words::UNIFORM.into()]).chain(words::roughness(odds.stderr())).collect())
}
