//! The words for the faults that only Ultimate Battleships has.

use battleship_classroom::ultimate::Prompt;
use battleship_core::{Rules, Touching, TurnRule};

use super::{Quoted, Said, say, turn_rule};
use crate::case::TypedLine;
use crate::fault::{Fault, Found, Moment};
use crate::read::Check;

const NO_CHANGE: &str = "after a mistake nothing changes, and the same player tries again";

pub(super) fn doing(line: &TypedLine) -> String {
    let doing = match line.prompt {
        Prompt::Place => "placing",
        Prompt::Confirm => "confirming",
        Prompt::Strike => "striking",
        Prompt::Yield(_) => "yielding",
    };
    format!("{} {doing}", line.by)
}

/// What a line that fails it does wrong, and what its message is for.
fn of_check(check: Check) -> (&'static str, &'static str) {
    match check {
        Check::Format => ("is in the wrong format", "the format"),
        Check::Coordinates => ("has a coordinate that is off the board", "the coordinates"),
        Check::ShipName => ("names no ship", "the ship name"),
        Check::Orientation => ("has an orientation other than h or v", "the orientation"),
        Check::AlreadyPlaced => ("places a ship again", "a ship already placed"),
        Check::Outside => ("takes the ship off the board", "leaving the board"),
        Check::Occupied => ("puts the ship on another ship", "an occupied space"),
        Check::Touching => ("puts the ship next to another ship", "touching another ship"),
        Check::AlreadyStruck => ("has been struck before", "a tile already struck"),
    }
}

/// The rule that a program may have got wrong, if it makes `check` of a good line.
fn rule_behind(rules: &Rules, check: Check) -> Option<String> {
    let touching = match rules.spec().touching {
        Touching::Allowed => "ships may touch",
        Touching::Corners => "ships may meet at a corner",
        _ => "one cell of water between ships is enough",
    };
    Some(match check {
        Check::Coordinates | Check::Outside => {
            format!(
                "x is the column and y the row, and a ship may end in column {} or row {}",
                rules.columns(),
                rules.rows()
            )
        }
        Check::Occupied | Check::Touching | Check::AlreadyStruck => {
            format!(
                "x is the column and y the row, each player has their own board, and {touching}"
            )
        }
        _ => return None,
    })
}

pub(super) fn say_of(
    rules: &Rules,
    all: &[TypedLine],
    found: &Found,
    lines: &Quoted,
) -> Option<Said> {
    let (kind, Quoted { wanted, printed }) = (found.fault.kind(), lines);
    if found.fault == Fault::ShipsLeft {
        return Some(
            say("lists the wrong ships as left", format!("{printed} should be {wanted}"))
                .hint("those not yet placed are listed in the fleet's order"),
        );
    }
    let Moment::Line { read, .. } = found.evidence.moment else { return None };
    let TypedLine { text, by, prompt, viewer, .. } = all.get(read.checked_sub(1)?)?;
    let line = if text.trim().is_empty() { "an empty line".into() } else { format!("`{text}`") };
    let (is_bad, name) =
        (|check| format!("{line} {}", of_check(check).0), |check| of_check(check).1);
    Some(match found.fault {
        Fault::NoMessage { check, is_played } => say(
            format!("gives no message for {}", name(check)),
            format!(
                "{}, but it gets no message{}",
                is_bad(check),
                if is_played { ", and is played" } else { "" }
            ),
        ),
        Fault::WrongMessage { wanted, shown } => {
            let said = say(
                format!("gives another message than the one for {}", name(wanted)),
                format!("{}, but it gets the message for {}", is_bad(wanted), name(shown)),
            );
            match shown == Check::Format && text.contains('-') {
                true => said
                    .hint("a negative number is an integer too, though isdigit() says it is not"),
                false => said,
            }
        }
        Fault::VagueMessage(check) => say(
            "does not say what is wrong with a line",
            format!("{}, but {printed} does not say so", is_bad(check)),
        ),
        Fault::WrongShipNamed(check) => say(
            "names the wrong ship",
            format!("{}, but the message names another ship", is_bad(check)),
        ),
        Fault::PlaysRefusedLine => say(
            "plays a line that it has refused",
            format!("{line} gets a message, but is played even so"),
        )
        .hint(NO_CHANGE),
        Fault::MistakeCostsTurn => {
            say(kind, format!("after {line}, {by} must be asked again, but {printed} comes"))
                .hint(NO_CHANGE)
        }
        Fault::RefusesGoodLine(check) => {
            let hint = rule_behind(rules, check);
            let message = format!("{line} is good, but it gets the message for {}", name(check));
            Said { hint, ..say(format!("refuses good input, for {}", name(check)), message) }
        }
        Fault::IgnoresGoodLine if *prompt == Prompt::Place => {
            say("ignores a good ship", format!("{line} is a good ship, but it is not placed"))
        }
        Fault::IgnoresGoodLine => {
            say("ignores a good strike", format!("{line} is a good strike, but it is not made"))
        }
        Fault::WrongCall { is_hit } => {
            let message = match is_hit {
                true => format!("{line} hits a ship of {}, but it is called a miss", !*by),
                false => format!("{line} misses, but it is called a hit"),
            };
            say("does not tell hits from misses", message)
        }
        Fault::NamesOther(side) if side != *viewer => say(
            "names the wrong player",
            format!("the turn goes to {side}, but {printed} names {}", !side),
        ),
        Fault::TakesJunk(prompt) => {
            let word = if prompt == Prompt::Confirm { "`y` or `n`" } else { "`done`" };
            say(
                format!("takes other words for {word}"),
                format!("{line} is not {word}, so only the prompt must come again"),
            )
        }
        Fault::RefusesAnswer => say(
            "refuses a good answer",
            format!("{line} is a good answer, but the prompt comes again"),
        ),
        Fault::NotCleared => say(
            "does not clear the ships after `n`",
            format!("{line} must clear {by}'s ships, but they are still shown"),
        ),
        Fault::WrongQuestion { wanted: Prompt::Strike, shown: Prompt::Yield(_) } => say(
            "passes the turn at the wrong time",
            format!("{by} is asked to yield the turn, but has not missed"),
        )
        .hint(turn_rule(rules)),
        Fault::WrongQuestion { wanted: Prompt::Yield(_), .. } => {
            let does =
                if rules.spec().turn == TurnRule::AgainOnHit { "misses" } else { "ends the turn" };
            say(
                "passes the turn at the wrong time",
                format!("{line} {does}, but {by} is not asked to type `done`"),
            )
            .hint(turn_rule(rules))
        }
        Fault::WrongQuestion { .. } => say(
            "asks the wrong question next",
            format!("after {line} must come {wanted}, not {printed}"),
        ),
        _ => return None,
    })
}
