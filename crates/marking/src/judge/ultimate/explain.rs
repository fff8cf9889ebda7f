//! What a wrong reply to a line of input means for the game.

use battleship_classroom::ultimate::Prompt;

use super::boards::X_AND_Y;
use super::step::{Step, is_same_question};
use crate::read::replies::Reply;
use crate::read::spot::quote;
use crate::read::ultimate::SHIPS;
use crate::read::{Check, Meaning, OutputLine};
use crate::{Fault, Finding};

const EDGES: &str = "x is the column and y the row, and a ship may end in column or row 10";
const CLASHES: &str =
    "x is the column and y the row, each player has their own board, and ships may touch";

fn typed(step: &Step) -> String {
    if step.typed.trim().is_empty() { "an empty line".into() } else { format!("`{}`", step.typed) }
}

/// What the line that gets `message` does wrong.
fn cause(message: &OutputLine) -> String {
    let Meaning::Mistake(check, ship) = message.meaning else { return "is not right".into() };
    let ship = ship.map_or("ship", |ship| &SHIPS[ship]);
    match check {
        Check::Format => "is in the wrong format".into(),
        Check::Coordinates => "has a coordinate outside 1 to 10".into(),
        Check::ShipName => "names no ship".into(),
        Check::Orientation => "has an orientation other than h or v".into(),
        Check::AlreadyPlaced => format!("places the {ship} again"),
        Check::Outside => format!("takes the {ship} off the board"),
        Check::Occupied => format!("puts the {ship} on another ship"),
        Check::AlreadyStruck => "has been struck before".into(),
    }
}

fn name(check: Check) -> &'static str {
    match check {
        Check::Format => "the format",
        Check::Coordinates => "the coordinates",
        Check::ShipName => "the ship name",
        Check::Orientation => "the orientation",
        Check::AlreadyPlaced => "a ship already placed",
        Check::Outside => "leaving the board",
        Check::Occupied => "an occupied space",
        Check::AlreadyStruck => "a tile already struck",
    }
}

pub(super) fn wrong_error(
    step: &Step,
    (wanted, ours): (&OutputLine, Check),
    (printed, theirs): (&OutputLine, Check),
) -> Finding {
    let message =
        format!("{} {}, but it gets the message for {}", typed(step), cause(wanted), name(theirs));
    let finding = Finding::new(Fault::WrongError, message)
        .titled(format!("gives another message than the one for {}", name(ours)));
    let is_negative = theirs == Check::Format && step.typed.contains('-');
    let hint = is_negative
        .then(|| "a negative number is an integer too, though isdigit() says it is not".into());
    Finding { hint, ..finding.showing(wanted, printed) }
}

pub(super) fn wrong_ship(step: &Step, wanted: &OutputLine, printed: &OutputLine) -> Finding {
    let message = format!("{} {}, but the message names another ship", typed(step), cause(wanted));
    Finding::new(Fault::WrongError, message).titled("names the wrong ship").showing(wanted, printed)
}

pub(super) fn vague_error(step: &Step, wanted: &OutputLine, printed: &OutputLine) -> Finding {
    let message =
        format!("{} {}, but {} does not say so", typed(step), cause(wanted), quote(printed.text));
    Finding::new(Fault::WrongError, message)
        .titled("does not say what is wrong with a line")
        .showing(wanted, printed)
}

pub(super) fn missing_error(
    step: &Step,
    (wanted, ours): (&OutputLine, Check),
    printed: &OutputLine,
) -> Finding {
    Finding::new(
        Fault::MissingError,
        format!("{} {}, but it gets no message", typed(step), cause(wanted)),
    )
    .titled(format!("gives no message for {}", name(ours)))
    .showing(wanted, printed)
}

/// The message is printed, but the game does not stay as it was.
pub(super) fn no_recovery(step: &Step, wanted: Reply, printed: Reply) -> Finding {
    let finding = match printed.asks {
        Some(Prompt::Yield(_)) => return wrong_prompt(step, wanted, printed),
        _ if printed.turn().map(|it| it.1) != wanted.turn().map(|it| it.1) => Finding::new(
            Fault::LostTurn,
            format!("{} loses the turn after the message for {}", step.by, typed(step)),
        ),
        _ => Finding::new(
            Fault::LostTurn,
            format!("{} gets its message, but is played even so", typed(step)),
        )
        .titled("plays a line that it has refused"),
    };
    let (ours, theirs) = wanted
        .ships_left()
        .zip(printed.ships_left())
        .map_or((wanted.last(), printed.last()), |(a, b)| (a.0, b.0));
    finding
        .hint("after a mistake nothing changes, and the same player tries again")
        .showing(ours, theirs)
}

pub(super) fn needless_error(
    step: &Step,
    wanted: &OutputLine,
    (printed, theirs): (&OutputLine, Check),
) -> Finding {
    let hint = match theirs {
        Check::Coordinates | Check::Outside => Some(EDGES),
        Check::Occupied | Check::AlreadyStruck => Some(CLASHES),
        _ => step.variation().map(|variation| variation.advice()),
    };
    let message = format!("{} is good, but it gets the message for {}", typed(step), name(theirs));
    let finding = Finding::new(Fault::NeedlessError, message)
        .titled(format!("refuses good input, for {}", name(theirs)));
    Finding { hint: hint.map(String::from), ..finding.showing(wanted, printed) }
}

pub(super) fn wrong_call(
    step: &Step,
    (wanted, is_hit): (&OutputLine, bool),
    printed: Option<&OutputLine>,
    instead: &OutputLine,
) -> Finding {
    let (line, foe) = (typed(step), !step.by);
    let message = match (printed, is_hit) {
        (None, _) => format!("the line {} is missing", quote(wanted.text)),
        (_, true) => format!("{line} hits a ship of {foe}, but it is called a miss"),
        (_, false) => format!("{line} misses, but it is called a hit"),
    };
    let hint = printed.map(|_| X_AND_Y.into());
    let title = if printed.is_some() {
        "does not tell hits from misses"
    } else {
        "does not say hit or miss"
    };
    let finding = Finding::new(Fault::Board, message).titled(title);
    Finding { hint, ..finding.showing(wanted, printed.unwrap_or(instead)) }
}

/// The reply waits for something else than it should.
pub(super) fn wrong_prompt(step: &Step, wanted: Reply, printed: Reply) -> Finding {
    let (line, by) = (typed(step), step.by);
    let turn = |message: String| Finding::new(Fault::Turn, message);
    let is_word = matches!(step.prompt, Prompt::Confirm | Prompt::Yield(_));
    let finding = match (wanted.asks, printed.asks) {
        _ if is_word && wanted.is_refusal() => {
            let word = if step.prompt == Prompt::Confirm { "`y` or `n`" } else { "`done`" };
            Finding::new(
                Fault::Prompt,
                format!("{line} is not {word}, so only the prompt must come again"),
            )
        }
        (_, Some(again)) if is_word && is_same_question(Some(again), Some(step.prompt)) => {
            let finding = Finding::new(
                Fault::Prompt,
                format!("{line} is a good answer, but the prompt comes again"),
            );
            Finding { hint: step.variation().map(|variation| variation.advice().into()), ..finding }
        }
        (Some(Prompt::Strike), Some(Prompt::Yield(_))) => {
            turn(format!("{by} is asked to yield the turn, but has not missed"))
                .hint("a hit strikes again, and a mistake costs no turn")
        }
        (Some(Prompt::Yield(_)), Some(_)) => {
            turn(format!("{line} misses, but {by} is not asked to type `done`"))
        }
        (None, _) => Finding::new(
            Fault::GameEnd,
            format!("{line} sinks the last ship, but the game goes on"),
        ),
        (_, None) => Finding::new(
            Fault::GameEnd,
            format!("the game is ended, but {} still has a ship afloat", !by),
        ),
        _ => turn(format!(
            "after {line} the game must ask {}, not {}",
            quote(wanted.last().text),
            quote(printed.last().text)
        ))
        .titled("asks the wrong question next"),
    };
    let (ours, theirs) = (
        wanted.winner().map_or(wanted.last(), |it| it.0),
        printed.winner().map_or(printed.last(), |it| it.0),
    );
    finding.showing(ours, theirs)
}

pub(super) fn ships_left(
    wanted: &OutputLine,
    printed: Option<&OutputLine>,
    instead: &OutputLine,
) -> Finding {
    let list = |line: &OutputLine| quote(line.text.split_once(':').map_or("", |it| it.1));
    let message = match printed {
        Some(printed) => format!("the ships left are {}, not {}", list(wanted), list(printed)),
        None => format!("the line {} is missing", quote(wanted.text)),
    };
    Finding::new(Fault::Text, message)
        .titled("lists the wrong ships as left")
        .hint("those not yet placed are listed in the fleet's order")
        .showing(wanted, printed.unwrap_or(instead))
}
