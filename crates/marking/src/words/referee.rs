//! The words for the faults that only Battle of Ships has.

use battleship_classroom::moves::{BadMove, notation};
use battleship_core::text::counted;
use battleship_core::{Layout, Rules, Ship, Side, TurnRule};

use super::{Quoted, Said, say};
use crate::Category;
use crate::case::RefereeGame;
use crate::fault::{Bad, Fault, Found, Miscount, Subject};
use crate::layouts::touch;

pub(super) const IN_ITS_TURN: &str = "report a bad move in its own turn, when it is read";
const GOES_ON: &str = "an error costs no turn: the same player goes on with their next move";

pub(super) fn say_of(
    rules: &Rules,
    game: &RefereeGame,
    found: &Found,
    lines: &Quoted,
) -> Option<Said> {
    let (kind, Quoted { wanted, printed }) = (found.fault.kind(), lines);
    let whole =
        found.evidence.lines.as_ref().and_then(|it| it.wanted.as_deref()).unwrap_or_default();
    let class = whole.split(':').next().unwrap_or_default();
    Some(match &found.fault {
        Fault::Sinking { owner, class, how, .. } => sinking(rules, game, *owner, *class, how),
        Fault::Round { wanted, shown } => say(
            "counts rounds wrongly",
            format!("round {wanted} is shown as round {shown}"),
        )
        .hint(match rules.spec().turn {
            TurnRule::AgainOnHit => "rounds count from 1, and each ends when Player 2 misses",
            _ => "rounds count from 1, and each has one good move by each player",
        }),
        Fault::GridSize((rows, columns)) => say(
            "gives the wrong size of the board",
            format!(
                "the board has {} rows and {} columns, but is called {rows}x{columns}",
                rules.rows(),
                rules.columns()
            ),
        ),
        Fault::Echo => say("shows the wrong move", format!("{printed} should be {wanted}")),
        Fault::SkipsMove(side, cell) => say(
            "does not play the next good move",
            format!(
                "{side}'s move `{};` is next, but it is not played in this turn",
                notation(*cell)
            ),
        ),
        Fault::NoLastShot => say(
            "gives Player 2 no last shot",
            "the game is ended before Player 2 has finished the round",
        )
        .hint(
            "Player 2 always has a last turn, and it is a draw if that sinks the other fleet too",
        ),
        Fault::GoesOn { winner: Some(Side::One) } if !rules.spec().finish_round => {
            say(kind, "Player 2's fleet is sunk, so the game is over, but it goes on")
                .hint("the game ends at once, and Player 2 has no last turn")
        }
        Fault::MissingError { moves, reported } => missing(moves, *reported),
        Fault::WrongClass { subject, shown } => {
            let needed = match subject {
                Subject::Move(bad) => bad.class,
                Subject::TouchingShips => Category::AssertionError,
                _ => Category::IoError,
            };
            say(kind, format!("{}, which needs {}, not {}", about(subject), a(needed), a(*shown)))
        }
        Fault::NoClass(subject) => {
            say("does not name the class of an error", must_start(&about(subject), whole, printed))
        }
        Fault::SeveralClasses(bad) => {
            say(kind, format!("`{};` gets errors of more than one class", bad.typed))
        }
        Fault::NoExplanation(subject) => say(
            "gives errors no explanation",
            format!("{}, which needs `{class}: ` and an explanation", about(subject)),
        ),
        Fault::LateError(bad) => say(
            "reports errors late",
            format!("the error for `{};` is right, but comes late", bad.typed),
        )
        .hint(IN_ITS_TURN),
        Fault::LostTurn(side, bad) => {
            say(kind, format!("{side} loses the turn after the error for `{};`", bad.typed))
                .hint(GOES_ON)
        }
        Fault::StopsAtBadMove { bad, is_reported: true } => say(
            "stops at a bad move",
            format!("the game stops after the error for `{};`", bad.typed),
        )
        .hint(GOES_ON),
        Fault::StopsAtBadMove { bad, .. } => say(
            "stops at a bad move",
            format!(
                "{}, which needs {}, but the game stops without it",
                describe(bad),
                a(bad.class)
            ),
        ),
        Fault::NeedlessError(Some(Category::Kaboom), _) => {
            say("gives up with kaBOOM", "the game can go on, but the kaBOOM line is printed")
                .hint("print the exception to standard error to see what went wrong")
        }
        Fault::NeedlessError(Some(Category::IoError), _) => {
            say(kind, "all four files are there, but an IOError is printed")
        }
        Fault::NeedlessError(_, Some(cell)) => {
            say(kind, format!("`{};` is a good move, but it gets {printed}", notation(*cell)))
        }
        Fault::NeedlessError(..) => say(kind, format!("no bad move calls for {printed} here")),
        Fault::NotRefused(subject) => {
            let (title, needed) = match subject {
                Subject::MovesRunOut => (
                    "does not say that the moves have run out",
                    "the kaBOOM line must come last, or words of your own,",
                ),
                Subject::BadBoard => (
                    "does not refuse a bad board",
                    "an error must come last, such as the kaBOOM line,",
                ),
                Subject::TouchingShips => (
                    "does not refuse ships that touch",
                    &*format!("`{whole}` must be all that is printed,"),
                ),
                _ => ("misses an IOError", "an IOError must come last,"),
            };
            say(title, format!("{}, so {needed} not {printed}", about(subject)))
        }
        Fault::WrongFiles => {
            say("does not name just the missing files", format!("the line must read `{whole}`"))
        }
        Fault::GoesOnAfterIoError => say(
            "goes on after an IOError",
            format!(
                "an input file is missing, so an IOError is all that is printed, not {printed}"
            ),
        ),
        _ => return None,
    })
}

/// Such as `an IndexError`.
pub(super) fn a(class: Category) -> String {
    match class {
        Category::Kaboom => "the kaBOOM line".into(),
        Category::ValueError => format!("a {class}"),
        _ => format!("an {class}"),
    }
}

/// Such as ``in `1,;` the column is missing after the comma``.
pub(super) fn describe(bad: &Bad) -> String {
    format!("in `{};` {}", bad.typed, bad.why.cause())
}

pub(super) fn about(subject: &Subject) -> String {
    match subject {
        Subject::Move(bad) => describe(bad),
        Subject::MissingFile => "an input file is missing".into(),
        Subject::BadBoard => "a board is not valid".into(),
        Subject::TouchingShips => "two ships on a board touch".into(),
        Subject::MovesRunOut => "the game cannot be finished with these moves".into(),
    }
}

pub(super) fn must_start(subject: &str, wanted: &str, printed: &str) -> String {
    let class = wanted.split(':').next().unwrap_or_default();
    format!("{subject}, so its line must start with `{class}:`, not {printed}")
}

fn missing(moves: &[Bad], reported: usize) -> Said {
    let first = &moves[0];
    let title = match first.why {
        BadMove::Repeated => "gives no error for a repeated shot".into(),
        BadMove::OffBoard => "gives no error for a shot off the board".into(),
        _ => format!("misses {}", a(first.class)),
    };
    let listed = String::from_iter(moves.iter().map(|bad| format!("{};", bad.typed)));
    let (count, errors) = (moves.len(), counted(reported, "error"));
    match count {
        1 => say(
            title,
            format!(
                "{}, which needs {}, but the game goes on without it",
                describe(first),
                a(first.class)
            ),
        ),
        _ => say(title, format!("`{listed}` are {count} bad moves, but they get only {errors}")),
    }
}

fn sinking(rules: &Rules, game: &RefereeGame, owner: Side, class: usize, how: &Miscount) -> Said {
    let name = rules.classes().nth(class).map_or("", |(_, class)| &class.name);
    let (message, ship) = match how {
        Miscount::Early { shot, ship, unhit } => {
            let cells = match Vec::from_iter(unhit.iter().copied().map(notation)).split_last() {
                Some((last, others @ [_, ..])) => format!("{} and {last} have", others.join(", ")),
                only => format!("{} has", only.map_or("", |it| it.0)),
            };
            (
                format!(
                    "a {name} is shown sunk after the hit at {}, but {cells} not been hit",
                    notation(*shot)
                ),
                Some(ship),
            )
        }
        Miscount::Late { shot, ship } => (
            format!("a {name} is shown afloat, but the hit at {} sank it", notation(*shot)),
            Some(ship),
        ),
        Miscount::OtherBoard => (format!("a sunk {name} is counted under the wrong board"), None),
        Miscount::Marks(count) => (
            format!(
                "{name} needs {} under {owner}'s board: `-` afloat or `X` sunk",
                counted(*count, "mark")
            ),
            None,
        ),
        Miscount::Other { wanted, shown } => {
            (format!("{name} shows {shown} sunk under {owner}'s board, not {wanted}"), None)
        }
    };
    let hint = game.fleets.as_ref().zip(ship).map(|(fleets, &ship)| {
        format!("{owner}'s {name} lies {}", whereabouts(&fleets[owner], ship))
    });
    Said { hint, ..say(crate::FaultKind::Sinking, message) }
}

fn whereabouts(fleet: &Layout, ship: Ship) -> String {
    let span = |ship: Ship| {
        format!(
            "from {} to {}",
            notation(ship.at()),
            notation(ship.cells().last().unwrap_or(ship.at()))
        )
    };
    let is_neighbour =
        |&other: &Ship| other.class() == ship.class() && other != ship && touch(ship, other);
    match fleet.ships().iter().copied().find(is_neighbour) {
        Some(other) => format!(
            "{}, and touches another {}. Group the cells so that all of them make whole ships",
            span(ship),
            span(other)
        ),
        None => span(ship),
    }
}
