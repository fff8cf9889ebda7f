//! What is wrong with the boards or their status lines. `game` is as it stands when they are shown.

use battleship_classroom::moves::notation;
use battleship_core::{BySide, Cell, Game, Layout, Ship, Side};

use crate::compare::grid::{self, Slip, transposed};
use crate::compare::walk::{Pair, squash};
use crate::{Fault, Finding};

pub(super) fn marks(game: &Game, pair: Pair) -> Option<Finding> {
    grid::difference(pair, |first, all, _| misplaced_shot(all).or_else(|| wrong_mark(game, first)))
}

fn is_shot(mark: char) -> bool {
    matches!(mark, 'X' | 'O')
}

fn misplaced_shot(slips: &[Slip]) -> Option<Finding> {
    let lost = slips.iter().find(|slip| is_shot(slip.wanted) && !is_shot(slip.shown))?;
    let stray = slips.iter().find(|slip| is_shot(slip.shown) && !is_shot(slip.wanted))?;
    let shot = format!("{}'s shot at {}", !lost.owner, notation(lost.cell));
    let message = format!("{shot} is shown at {}", notation(stray.cell));
    Some(match stray.cell {
        _ if stray.owner != lost.owner => {
            Finding::new(Fault::Board, format!("{shot} is shown on their own board"))
        }
        cell if cell == transposed(lost.cell) => {
            Finding::new(Fault::Swapped, message + ": the row and the column are swapped")
                .hint("a move's number is the row, and its letter is the column")
        }
        _ => Finding::new(Fault::Board, message).hint("row 1 and column A are the first of each"),
    })
}

fn wrong_mark(game: &Game, slip: Slip) -> Option<Finding> {
    let Slip { owner, cell, wanted, shown } = slip;
    let (at, fleet) = (format!("{} on {owner}'s board", notation(cell)), game.layout(owner)?);
    let ship = fleet.ship_at(cell).map(|ship| &fleet.rules().class(ship.class()).name);
    let board = |message: String| Finding::new(Fault::Board, message);
    Some(match (wanted, shown, ship) {
        ('X', 'O', Some(ship)) => {
            misread(game, slip, format!("{at} is shown as a miss, but it hit a {ship}"))
        }
        ('O', 'X', _) => {
            misread(game, slip, format!("{at} is shown as a hit, but no ship is there"))
        }
        ('X' | 'O', '-', _) => {
            board(format!("{}'s shot at {} is not shown", !owner, notation(cell)))
        }
        ('X' | 'O', ..) => {
            let outcome = if wanted == 'X' { "hit" } else { "miss" };
            board(format!("{at} is a {outcome}, so its mark is `{wanted}`, not `{shown}`"))
        }
        (_, 'X' | 'O', _) => board(format!("{at} is shown as shot, but it has not been shot yet"))
            .hint("the boards are shown as they stand before the move"),
        ('-', 'A'..='Z', Some(ship)) => Finding::new(
            Fault::ShipsShown,
            format!("the {ship} at {at} is shown, but ships are hidden until the end"),
        ),
        (_, _, Some(ship)) if wanted != '-' => board(format!(
            "{at} is part of a {ship} and was never hit, so it shows `{wanted}`, not `{shown}`"
        )),
        _ => board(format!("{at} has not been shot, so its mark is `{wanted}`, not `{shown}`")),
    })
}

/// A hit shown as a miss or the other way round, with each misreading of a board that would give it.
fn misread(game: &Game, slip: Slip, message: String) -> Finding {
    let events = game.view().events();
    let explains = |is_hit: &dyn Fn(Side, Cell) -> bool| {
        let mut shots =
            events.iter().flat_map(|event| event.shots.iter().map(|shot| (!event.by, shot)));
        shots.all(|(owner, shot)| {
            let is_slip = (owner, shot.at) == (slip.owner, slip.cell);
            is_hit(owner, shot.at) == (shot.outcome.is_hit() != is_slip)
        })
    };
    let has_ship = |owner: Side, cell: Option<Cell>| {
        game.layout(owner).zip(cell).is_some_and(|(fleet, cell)| fleet.ship_at(cell).is_some())
    };
    let causes = [
        (
            explains(&|owner, at| has_ship(owner, Some(transposed(at)))),
            "the board's rows and columns are swapped",
        ),
        (
            explains(&|owner, at| has_ship(owner, at.offset(0, -1))),
            "the board is read one column too far right",
        ),
        (
            explains(&|owner, at| has_ship(!owner, Some(at))),
            "shots are looked up on the shooter's own board",
        ),
    ];
    let causes: Vec<&str> =
        causes.into_iter().filter_map(|(fits, cause)| fits.then_some(cause)).collect();
    let finding = Finding::new(Fault::Board, message);
    if causes.is_empty() {
        finding
    } else {
        finding.hint(format!("this would happen if {}", causes.join(", or if ")))
    }
}

pub(super) fn status(game: &Game, wanted: &str, printed: &str) -> Option<Finding> {
    let (id, class) =
        game.view().rules().classes().find(|(_, class)| wanted.starts_with(&class.name))?;
    let read = |line: &str| {
        let (line, name) = (squash(line), squash(&class.name));
        let (one, two) = line.strip_prefix(&name)?.split_once(&name)?;
        Some(BySide { one: one.to_owned(), two: two.to_owned() })
    };
    let (ours, theirs) = (read(wanted)?, read(printed)?);
    let owner = Side::BOTH.into_iter().find(|&side| ours[side] != theirs[side])?;
    let (name, marks) = (&class.name, &theirs[owner]);
    let [sunk, shown] = [&ours[owner], marks].map(|marks| marks.matches('X').count());
    let sinking = |message: String| Finding::new(Fault::Sinking, message);
    if marks.len() != class.count || marks.contains(|mark: char| !matches!(mark, 'X' | '-')) {
        let count = class.count;
        return Some(sinking(format!(
            "{name} needs one mark for each of its {count}: `-` afloat or `X` sunk"
        )));
    }
    if ours.one == theirs.two && ours.two == theirs.one {
        return Some(sinking(format!("a sunk {name} is counted under the wrong board")));
    }
    if shown == sunk {
        return Some(sinking(format!(
            "the marks for {name} must turn to `X` from the left, whichever one sinks"
        )));
    }
    let (fleet, incoming) = (game.layout(owner)?, game.view().target(!owner));
    let unhit =
        |ship: Ship| Vec::from_iter(ship.cells().filter(|&at| !incoming.is_shot(at)).map(notation));
    let ships = fleet.ships().iter().copied().filter(|ship| ship.class() == id);
    let (ship, message) = if shown > sunk {
        let ship =
            ships.filter(|&ship| !unhit(ship).is_empty()).min_by_key(|&ship| unhit(ship).len())?;
        let cells = match unhit(ship).split_last()? {
            (only, []) => format!("{only} has"),
            (last, others) => format!("{} and {last} have", others.join(", ")),
        };
        (ship, format!("a {name} is shown sunk, but {cells} not been hit"))
    } else {
        let last_hit = |ship: Ship| incoming.shots().iter().rposition(|shot| ship.covers(shot.at));
        let ship =
            ships.filter(|&ship| unhit(ship).is_empty()).max_by_key(|&ship| last_hit(ship))?;
        let at = notation(incoming.shots()[last_hit(ship)?].at);
        (ship, format!("a {name} is shown afloat, but the hit at {at} sank it"))
    };
    Some(sinking(message).hint(whereabouts(fleet, owner, ship)))
}

fn whereabouts(fleet: &Layout, owner: Side, ship: Ship) -> String {
    let id = ship.class();
    let span = |ship: Ship| {
        format!(
            "from {} to {}",
            notation(ship.at()),
            notation(ship.cells().last().unwrap_or(ship.at()))
        )
    };
    let name = &fleet.rules().class(id).name;
    let mut kin =
        fleet.ships().iter().copied().filter(|&other| other.class() == id && other != ship);
    let neighbour = kin.find(|&other| crate::generate::touch(ship, other));
    let touching = neighbour.map(|other| {
        format!(
            ", and touches another {}. Group the cells so that all of them make whole ships",
            span(other)
        )
    });
    format!("{owner}'s {name} lies {}{}", span(ship), touching.unwrap_or_default())
}
