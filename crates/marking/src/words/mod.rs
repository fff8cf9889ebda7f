//! Putting a fault to a student. Every sentence is made from the fault's own facts and evidence,
//! and nothing depends on one.

mod boards;
mod habits;
mod referee;
mod run;
mod ultimate;

use battleship_classroom::moves::notation;
use battleship_core::text::printable;
use battleship_core::{Rules, Side, TurnRule};

use crate::case::{Game, RefereeGame};
use crate::fault::{Cause, Fault, Found, Moment, Part};
use crate::read::spot::quote;
use crate::{Case, Category, Course, Variation};

/// How many moves of each player, or lines, are shown as the input that led to a fault.
const MOVES_SHOWN: usize = 5;
const LINES_SHOWN: usize = 4;

pub(crate) struct Words {
    pub(crate) title: String,
    pub(crate) place: Option<String>,
    pub(crate) message: String,
    pub(crate) hint: Option<String>,
    pub(crate) input: Vec<String>,
}

/// A fault's title, message and hint.
struct Said {
    title: String,
    message: String,
    hint: Option<String>,
}

fn say(title: impl ToString, message: impl ToString) -> Said {
    Said { title: title.to_string(), message: message.to_string(), hint: None }
}

impl Said {
    fn hint(self, hint: impl ToString) -> Said {
        Said { hint: Some(hint.to_string()), ..self }
    }
}

/// The two lines of a fault's evidence, quoted.
struct Quoted {
    wanted: String,
    printed: String,
}

pub(crate) fn of(case: &Case, found: &Found) -> Words {
    let lines = found.evidence.lines.as_ref();
    let quoted =
        |line: Option<&String>| line.map_or("the end of the output".into(), |it| quote(it));
    let lines = &Quoted {
        wanted: quoted(lines.and_then(|it| it.wanted.as_ref())),
        printed: quoted(lines.and_then(|it| it.printed.as_ref())),
    };
    let Said { mut title, message, mut hint } = (run::say_of(case, found, lines))
        .or_else(|| habits::say_of(found, lines))
        .or_else(|| boards::say_of(case, &found.fault))
        .or_else(|| match &case.game {
            Game::Referee(game) => referee::say_of(&case.rules, game, found, lines),
            Game::Ultimate(typed) => ultimate::say_of(&case.rules, typed, found, lines),
        })
        .unwrap_or_else(|| of_either_game(&case.rules, found, lines));
    if let Some(condition) = found.condition {
        let (when, advice) = of_condition(condition, case);
        let is_named = !condition.is_form() || matches!(found.fault, Fault::Crash(_));
        title = format!("{} {when}", if is_named { &title } else { "fails" });
        hint = if condition.is_form() {
            advice.map(String::from)
        } else {
            hint.or(advice.map(String::from))
        };
    } else if found.shortfall.is_some() {
        title = match found.fault {
            Fault::NoOutput => format!("puts nothing in {}", found.outputs[0]),
            _ => format!("has faults in {} only", found.outputs[0]),
        };
    }
    Words {
        title: printable(&title),
        place: place(case, found.evidence.moment).filter(|_| found.fault != Fault::NoOutput),
        message: printable(&message),
        hint: hint.map(|hint| printable(&hint)),
        input: input(case, found),
    }
}

/// The title for all the faults that are charged with `found`, where they differ.
pub(crate) fn title_of_several(case: &Case, found: &Found) -> String {
    match (found.cause(), &found.fault) {
        (Cause::Variation(it), _) => format!("fails {}", of_condition(it, case).0),
        (Cause::CrashOnBadInput, _) => {
            format!("crashes {}", of_condition(Variation::BadInput, case).0)
        }
        (Cause::Fault(_), Fault::MissingError { moves, .. }) => {
            format!("misses {}", referee::a(moves[0].class))
        }
        _ => of(case, found).title,
    }
}

fn of_either_game(rules: &Rules, found: &Found, Quoted { wanted, printed }: &Quoted) -> Said {
    let kind = found.fault.kind();
    match found.fault {
        Fault::Missing(Part::Boards) => say("does not show the boards", "the boards are not shown"),
        Fault::Missing(part) => {
            let title = match part {
                Part::Heading => "does not show whose move it is",
                Part::Round => "does not show the round",
                Part::Echo => "does not show the move",
                Part::Call => "does not say hit or miss",
                Part::Result => "does not say who wins",
                Part::ShipsLeft => "does not list the ships left",
                Part::Status => "does not mark which ships are sunk",
                Part::Boards | Part::FinalBoards => "leaves out some of the final information",
            };
            say(title, format!("no line reads as {wanted}"))
        }
        Fault::NamesOther(side) => say(
            "names the wrong player",
            format!("{printed} names {}, but it is {side}'s turn", !side),
        ),
        Fault::OutOfTurn(side) => say(
            "gives the turn to the wrong player",
            format!("it is {side}'s turn, but it goes to {}", !side),
        )
        .hint(turn_rule(rules)),
        Fault::Winner(wanted) => say(
            kind,
            format!("{}, so it is {}, but {printed} is printed", sunk(wanted), result(wanted)),
        ),
        Fault::SeveralResults(wanted) => say(
            "prints more than one result",
            format!("{}, so it is {}, but {printed} is printed too", sunk(wanted), result(wanted)),
        ),
        Fault::GoesOn { winner } => {
            say(kind, format!("{}, so the game is over, but it goes on", sunk(winner)))
        }
        Fault::EndsEarly(owner, cell) => {
            let at = cell.map(notation);
            let afloat = at
                .map_or("fleet is not sunk".into(), |at| format!("ship at {at} has not been hit"));
            say(kind, format!("{printed} is printed, but {owner}'s {afloat}"))
        }
        _ => say(kind, format!("{printed} should be {wanted}")),
    }
}

fn turn_rule(rules: &Rules) -> &'static str {
    match rules.spec().turn {
        TurnRule::AgainOnHit => "a hit earns another shot, and the turn passes after a miss",
        _ => "the turn passes after each shot, whether it hits or misses",
    }
}

fn result(winner: Option<Side>) -> String {
    winner.map_or("a draw".into(), |side| format!("a win for {side}"))
}

fn sunk(winner: Option<Side>) -> String {
    match winner {
        Some(side) => format!("only {}'s fleet is sunk", !side),
        None => "both fleets are sunk in the same round".into(),
    }
}

/// When it holds, and what the assignment says of it.
fn of_condition(condition: Variation, case: &Case) -> (&'static str, Option<&'static str>) {
    let (when, advice) = match condition {
        Variation::BadInput if case.course() == Course::Referee => ("when a move is bad", ""),
        Variation::BadInput => ("when a line is bad", ""),
        Variation::OtherNames => {
            ("when the files have other names", "take the files' names from the command line")
        }
        Variation::WrappedMoves => (
            "when a move file has several lines",
            "line breaks in a move file mean nothing, even inside a move",
        ),
        Variation::FreeForm => (
            "when a file is written in another form",
            "`battleship check` shows how this case's files are read",
        ),
        Variation::ElevenCells => (
            if case.rules.columns() == 10 {
                "when a board has eleven cells a row"
            } else {
                "when a board has a spare cell in each row"
            },
            "one cell of each row is a spare, which is empty throughout",
        ),
        Variation::SpareMoves => (
            "when moves are left after the end",
            if case.rules.spec().finish_round {
                "stop at the end of the round in which a fleet is sunk"
            } else {
                "stop as soon as a fleet is sunk"
            },
        ),
        Variation::ExtraWords => ("when a line has extra words", "extra words are ignored"),
        Variation::Capitals => ("when the input has capital letters", "input is read in any case"),
        Variation::Spaces => (
            "when the input has extra spaces",
            "spaces around the input and between its words are ignored",
        ),
        Variation::Numerals => ("on numbers such as +3 or 03", "int() reads +3 and 03 as 3"),
        Variation::TouchingShips => (
            "when two ships of one kind touch",
            "if one direction leaves cells that make no whole ship, try the other direction",
        ),
        Variation::ShipAtEdge => {
            ("when a ship lies at the edge", "a cell at the edge has no neighbour beyond it")
        }
        Variation::ShipsInLine => ("when two ships of one kind share a row or a column", ""),
    };
    (when, Some(advice).filter(|advice| !advice.is_empty()))
}

fn place(case: &Case, moment: Moment) -> Option<String> {
    Some(match (moment, &case.game) {
        (Moment::Title, _) => "the title".into(),
        (Moment::Turn { turn, due, .. }, Game::Referee(game)) => {
            format!("round {}, {due}'s move", game.round(turn, Some(due)))
        }
        (Moment::End { turns }, Game::Referee(game)) => {
            format!("the end, after round {}", game.round(turns, None))
        }
        (Moment::Line { read: 0, .. }, _) => "the first screen".into(),
        (Moment::Line { read, .. }, Game::Ultimate(typed)) => {
            format!("input line {read}, {}", ultimate::doing(&typed[read - 1]))
        }
        _ => return None,
    })
}

fn input(case: &Case, found: &Found) -> Vec<String> {
    let up_to = |game: &RefereeGame, read: &dyn Fn(Side) -> usize| {
        let latest = |(side, file): (Side, &String)| {
            let moves = game.attempts[side].get(..read(side)).filter(|it| !it.is_empty())?;
            let (earlier, shown) = moves.split_at(moves.len().saturating_sub(MOVES_SHOWN));
            let (more, count) = (if earlier.is_empty() { "" } else { "…" }, moves.len());
            let shown = String::from_iter(shown.iter().map(|it| format!("{};", it.echo)));
            Some(format!("{file} up to move {count}: {more}{shown}"))
        };
        Side::BOTH.into_iter().zip(&game.names[2..]).filter_map(latest).collect()
    };
    match (&case.game, found.evidence.moment) {
        (Game::Referee(game), _) if case.category == Category::Kaboom && !game.is_fragment => {
            vec![
                if game.fleets.is_some() {
                    "moves that run out"
                } else {
                    "a board that is not valid"
                }
                .into(),
            ]
        }
        (Game::Referee(game), Moment::Turn { read, .. }) => up_to(game, &|side| read[side]),
        (Game::Referee(game), Moment::End { .. }) => up_to(game, &|side| game.attempts[side].len()),
        (Game::Referee(game), Moment::Start) if !found.outputs.is_empty() => {
            let listed = case.arguments.iter().zip(&game.names).map(|(argument, name)| {
                let is_there = case.files.iter().any(|(file, _)| file == argument);
                format!("{name}{}", if is_there { "" } else { " (missing)" })
            });
            vec![format!("the files {}", Vec::from_iter(listed).join(", "))]
        }
        (Game::Ultimate(typed), Moment::Line { read, .. }) => {
            let latest = (1..).zip(&typed[..read]).skip(read.saturating_sub(LINES_SHOWN));
            latest.map(|(number, line)| format!("line {number}: {}", line.text)).collect()
        }
        _ => Vec::new(),
    }
}
