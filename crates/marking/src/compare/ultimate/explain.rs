//! What a difference in the answer to a line of input means for the game.

use battleship_classroom::ultimate::{Mistake, Prompt};
use battleship_core::{Rules, Side};

use super::boards::{self, X_AND_Y};
use super::{BROKEN_PROMPTS, Step};
use crate::compare::grid::row_of;
use crate::compare::walk::{Pair, Spot, quote, squash};
use crate::{Excerpt, Fault, Finding};

const PLACING_ORDER: &str = "the first check to fail gives the message, in this order: format, \
    coordinates, ship name, orientation, already placed, outside the board, occupied";
const STRIKING_ORDER: &str =
    "the first check to fail gives the message, in this order: format, coordinates, already struck";

const EDGES: &str = "x is the column and y the row, and a ship may end in column or row 10";
const CLASHES: &str =
    "x is the column and y the row, each player has their own board, and ships may touch";

/// What a line of output says.
#[derive(Clone, PartialEq)]
enum Said {
    Mistake(Mistake),
    Hit,
    Miss,
    Boards,
    ShipsLeft,
    Turn(Side),
    Winner(Side),
    Prompt(Prompt),
    Other,
}

pub(super) fn mistake(line: &str) -> Option<Mistake> {
    if !line.contains("try again") && !line.contains("already") {
        return None;
    }
    let rules = Rules::ultimate();
    let named = rules.classes().flat_map(|(_, class)| {
        [Mistake::AlreadyPlaced, Mistake::Outside, Mistake::Occupied]
            .map(|kind| kind(class.name.clone()))
    });
    let plain = [
        Mistake::Format,
        Mistake::Coordinates,
        Mistake::ShipName,
        Mistake::Orientation,
        Mistake::AlreadyStruck,
    ];
    let line = squash(line);
    plain.into_iter().chain(named).find(|mistake| squash(&mistake.to_string()) == line)
}

fn said(clause: &str) -> Said {
    let words = squash(clause);
    let about = |start: &str, end: &str| {
        Side::BOTH
            .into_iter()
            .find(|side| words.starts_with(&format!("{start}Player{}{end}", side.number())))
    };
    let mut prompts = BROKEN_PROMPTS.into_iter().chain([Prompt::Strike]);
    let plain = match words.as_str() {
        "Hit!" => Said::Hit,
        "Miss." => Said::Miss,
        _ if words.starts_with("Shipstobeplaced:") => Said::ShipsLeft,
        _ if row_of(clause).is_some() => Said::Boards,
        _ => Said::Other,
    };
    (mistake(clause).map(Said::Mistake))
        .or_else(|| prompts.find(|prompt| squash(&prompt.to_string()) == words).map(Said::Prompt))
        .or_else(|| about("Itis", "").map(Said::Turn))
        .or_else(|| about("", "haswon").map(Said::Winner))
        .unwrap_or(plain)
}

/// `spot` within just its own part of a line that prompts share with what follows them.
fn clause(spot: Spot<'_>) -> Spot<'_> {
    const END: &str = " : ";
    let (line, at) = (spot.line(), spot.halves().0.len());
    let from = line[..at].rfind(END).map_or(0, |end| end + END.len());
    let text = line[from..].split_inclusive(END).next().unwrap_or_default();
    Spot { text, at: (at - from).min(text.len()) }
}

/// `step` is the last line that was read.
pub(super) fn difference(step: Option<&Step>, pair: Pair) -> Finding {
    let clauses = Pair { expected: clause(pair.expected), actual: clause(pair.actual) };
    let (wanted, printed) = (clauses.expected.text, clauses.actual.text);
    let (ours, theirs) = (said(wanted), said(printed));
    let finding = pair
        .ending(wanted, printed)
        .or_else(|| refusal(step?, &ours, &theirs))
        .or_else(|| course_of_play(step?, &ours, &theirs))
        .or_else(|| ships_left(wanted, printed))
        .or_else(|| boards::marks(step, pair))
        .unwrap_or_else(|| pair.wording(wanted, printed));
    finding.showing(Excerpt { line: pair.actual.line_number(), ..clauses.excerpt() })
}

fn typed(step: &Step) -> String {
    if step.typed.trim().is_empty() { "an empty line".into() } else { format!("`{}`", step.typed) }
}

fn cause(mistake: &Mistake) -> String {
    match mistake {
        Mistake::Format => "is in the wrong format".into(),
        Mistake::Coordinates => "has a coordinate outside 1 to 10".into(),
        Mistake::ShipName => "names no ship".into(),
        Mistake::Orientation => "has an orientation other than h or v".into(),
        Mistake::AlreadyPlaced(ship) => format!("places the {ship} again"),
        Mistake::Outside(ship) => format!("takes the {ship} off the board"),
        Mistake::Occupied(ship) => format!("puts the {ship} on another ship"),
        Mistake::AlreadyStruck => "has been struck before".into(),
    }
}

fn check(mistake: &Mistake) -> &'static str {
    match mistake {
        Mistake::Format => "the format",
        Mistake::Coordinates => "the coordinates",
        Mistake::ShipName => "the ship name",
        Mistake::Orientation => "the orientation",
        Mistake::AlreadyPlaced(_) => "a ship already placed",
        Mistake::Outside(_) => "leaving the board",
        Mistake::Occupied(_) => "an occupied space",
        Mistake::AlreadyStruck => "a tile already struck",
    }
}

/// What a program may have overlooked in a line that is good.
pub(super) fn freedom(step: &Step) -> Option<&'static str> {
    let needed = if step.prompt == Prompt::Place { 4 } else { 2 };
    match &step.typed {
        line if line.split_whitespace().count() > needed => Some("extra words are ignored"),
        line if line.contains(char::is_uppercase) => Some("input is read in any case"),
        line if line.trim() != line => Some("spaces around the input are ignored"),
        _ => None,
    }
}

fn refusal(step: &Step, ours: &Said, theirs: &Said) -> Option<Finding> {
    let line = typed(step);
    let needless = |fault: Fault, message: String| {
        let hint = match theirs {
            Said::Mistake(Mistake::Coordinates | Mistake::Outside(_)) => Some(EDGES),
            Said::Mistake(Mistake::Occupied(_) | Mistake::AlreadyStruck) => Some(CLASHES),
            _ => freedom(step),
        };
        Finding { hint: hint.map(String::from), ..Finding::new(fault, message) }
    };
    let is_word = matches!(step.prompt, Prompt::Confirm | Prompt::Yield(_));
    let again = Said::Prompt(step.prompt);
    Some(match (ours, theirs) {
        (_, Said::Other) | (Said::Other, _) => return None,
        (Said::Mistake(ours), Said::Mistake(theirs)) if check(ours) != check(theirs) => {
            let message =
                format!("{line} {}, but it gets the message for {}", cause(ours), check(theirs));
            let order = if step.prompt == Prompt::Place { PLACING_ORDER } else { STRIKING_ORDER };
            Finding::new(Fault::WrongError, message).hint(order)
        }
        (Said::Mistake(_), Said::Mistake(_)) => return None,
        (Said::Mistake(ours), _) => Finding::new(
            Fault::MissingError,
            format!("{line} {}, but it gets no message", cause(ours)),
        ),
        _ if is_word && *ours == again => {
            let word = if step.prompt == Prompt::Confirm { "`y` or `n`" } else { "`done`" };
            Finding::new(
                Fault::Prompt,
                format!("{line} is not {word}, so only the prompt must come again"),
            )
        }
        (Said::Boards, _) if is_word && *theirs == again => {
            needless(Fault::Prompt, format!("{line} is a good answer, but the prompt comes again"))
        }
        (_, Said::Mistake(theirs)) => {
            let message = format!("{line} is good, but it gets the message for {}", check(theirs));
            needless(Fault::NeedlessError, message)
        }
        _ => return None,
    })
}

fn course_of_play(step: &Step, ours: &Said, theirs: &Said) -> Option<Finding> {
    let (line, by) = (typed(step), step.by);

    let turn = |message: String| Finding::new(Fault::Turn, message);
    Some(match (ours, theirs) {
        (Said::Hit, Said::Miss) => Finding::new(
            Fault::Board,
            format!("{line} hits a ship of {}, but it is called a miss", !by),
        )
        .hint(X_AND_Y),
        (Said::Miss, Said::Hit) => {
            Finding::new(Fault::Board, format!("{line} misses, but it is called a hit"))
                .hint(X_AND_Y)
        }
        (Said::Boards, Said::Prompt(Prompt::Yield(_))) if step.prompt == Prompt::Strike => {
            turn(format!("{by} is asked to yield the turn, but has not missed"))
                .hint("a hit strikes again, and a mistake costs no turn")
        }
        (Said::Prompt(Prompt::Yield(_)), Said::Boards) => {
            turn(format!("{line} misses, but {by} is not asked to type `done`"))
        }
        (Said::Turn(ours), Said::Turn(theirs)) if ours != theirs => {
            turn(format!("it is {ours}'s turn, not {theirs}'s"))
        }
        (Said::Winner(ours), Said::Winner(theirs)) if ours != theirs => {
            Finding::new(Fault::Winner, format!("{ours} has won, not {theirs}"))
        }
        (Said::Winner(_), Said::Turn(_)) => Finding::new(
            Fault::GameEnd,
            format!("{line} sinks the last ship, but the game goes on"),
        ),
        (Said::Turn(_), Said::Winner(_)) => Finding::new(
            Fault::GameEnd,
            format!("the game is ended, but {} still has a ship afloat", !by),
        ),
        _ => return None,
    })
}

fn ships_left(wanted: &str, printed: &str) -> Option<Finding> {
    let list = |line: &str| line.trim().strip_prefix("Ships to be placed:").map(quote);
    let message = format!("the ships left are {}, not {}", list(wanted)?, list(printed)?);
    Some(
        Finding::new(Fault::Text, message)
            .hint("those not yet placed are listed in the fleet's order"),
    )
}
