//! What a difference between two transcripts means for the game.

use battleship_classroom::moves::notation;
use battleship_core::{Game, Side};

use super::lines::{ErrorLine, Heading, PROMPT, a, heading};
use super::{Key, boards};
use crate::compare::walk::{Pair, Spot, quote, squash};
use crate::{Category, Fault, Finding};

pub(super) fn difference(key: &Key, pair: Pair) -> Finding {
    let (wanted, printed) = (pair.expected.line(), pair.actual.line());
    let turn = key.turn_at(pair.expected);
    let line_start = Spot { at: pair.actual.at - pair.actual.halves().0.len(), ..pair.actual };
    if let Some(error) = ErrorLine::on(line_start, printed).filter(|_| !pair.expected.is_end()) {
        return needless_error(key, pair, error.class).showing(pair.excerpt());
    }
    let explained = pair.ending(wanted, printed).or_else(|| {
        let game = key.game.as_ref().filter(|game| turn <= game.view().events().len());
        let game = game?.rewound(turn);
        course_of_play(&game, heading(wanted), heading(printed))
            .or_else(|| round(wanted, printed))
            .or_else(|| echo(wanted, printed))
            .or_else(|| boards::marks(&game, pair))
            .or_else(|| boards::status(&game, wanted, printed))
    });
    let finding = explained.unwrap_or_else(|| pair.wording(wanted, printed));
    key.locate(finding.showing(pair.excerpt()), pair.expected)
}

fn needless_error(key: &Key, pair: Pair, class: Category) -> Finding {
    let turn = key.turn_at(pair.expected);
    // An error where a turn should start is about the move that has just been shown.
    let is_between = heading(pair.expected.line()).is_some() && turn > 0;
    let turn = turn - usize::from(is_between);
    let attempt = key.attempts.get(turn).and_then(|attempts| attempts.last());
    let has_begun = pair.actual.before().lines().any(|line| heading(line).is_some());
    let message = match attempt {
        _ if class == Category::IoError => {
            "all four files are there, but an IOError is printed".into()
        }
        Some(attempt) if has_begun => {
            format!("`{};` is a good move, but it gets {}", attempt.echo, a(class))
        }
        _ => format!("nothing is wrong so far, but {} is printed", a(class)),
    };
    let mut finding = Finding::new(Fault::NeedlessError, message);
    if class == Category::Kaboom {
        finding = finding.hint("print the exception to standard error to see what went wrong");
    }
    if has_begun { key.in_turn(finding, turn, turn + 1) } else { finding }
}

/// `game` is as it stands when `wanted` is due.
fn course_of_play(
    game: &Game,
    wanted: Option<Heading>,
    printed: Option<Heading>,
) -> Option<Finding> {
    let is_sunk = |side: Side| game.view().target(!side).is_fleet_sunk();
    let result =
        |winner: Option<Side>| winner.map_or("a draw".into(), |side| format!("a win for {side}"));
    let reason = |winner: Option<Side>| match winner {
        Some(side) => format!("only {}'s fleet is sunk", !side),
        None => "both fleets are sunk in the same round".into(),
    };
    Some(match (wanted?, printed?) {
        (Heading::Move(ours), Heading::Move(theirs)) if ours != theirs => {
            Finding::new(Fault::Turn, format!("it is {ours}'s turn, but {theirs} moves"))
                .hint("the players take turns, whether they hit or miss")
        }
        (Heading::Move(side), Heading::Result(_) | Heading::FinalInformation) if is_sunk(side) => {
            Finding::new(Fault::GameEnd, format!("the game is ended before {side} has finished the round"))
                .hint("Player 2 always has a last shot, and it is a draw if that sinks the other fleet too")
        }
        (Heading::Move(side), Heading::Result(winner)) => {
            let loser = winner.map_or(side, |winner| !winner);
            let loser = if is_sunk(loser) { !loser } else { loser };
            let hits = game.view().target(!loser).hits();
            let left = game.layout(loser)?.cells().iter().find(|&cell| !hits.contains(cell))?;
            let message = format!(
                "the game is ended as {}, but {loser}'s ship at {} has not been hit",
                result(winner),
                notation(left)
            );
            Finding::new(Fault::GameEnd, message)
        }
        (Heading::Result(winner), Heading::Move(_)) => {
            Finding::new(Fault::GameEnd, format!("{}, so the game is over, but it goes on", reason(winner)))
        }
        (Heading::Result(ours), Heading::Result(theirs)) if ours != theirs => {
            let message = format!("{}, so it is {}, not {}", reason(ours), result(ours), result(theirs));
            Finding::new(Fault::Winner, message)
        }
        _ => return None,
    })
}

fn round(wanted: &str, printed: &str) -> Option<Finding> {
    let number = |line: &str| -> Option<u32> {
        squash(line)
            .strip_prefix("Round:")?
            .split(|c: char| !c.is_ascii_digit())
            .next()?
            .parse()
            .ok()
    };
    let (ours, theirs) = (number(wanted)?, number(printed)?);
    let finding = Finding::new(Fault::Turn, format!("round {ours} is shown as round {theirs}"));
    (ours != theirs)
        .then(|| finding.hint("rounds count from 1, and each has one good move by each player"))
}

fn echo(wanted: &str, printed: &str) -> Option<Finding> {
    let (ours, theirs) = (wanted.strip_prefix(PROMPT)?, printed.strip_prefix(PROMPT)?);
    let shown = if theirs.trim().is_empty() { "none".into() } else { quote(theirs) };
    Some(Finding::new(Fault::Move, format!("the move is {}, but {shown} is shown", quote(ours))))
}
