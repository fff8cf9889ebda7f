//! The words for what is wrong with the boards, in either game.

use battleship_classroom::moves::notation;
use battleship_core::Cell;

use super::{Said, say};
use crate::case::Game;
use crate::fault::{BoardFault, Fault, Misreading, WrongMark};
use crate::{Case, Course};

const X_AND_Y: &str = "x comes first and is the column; y is the row";

pub(super) fn say_of(case: &Case, fault: &Fault) -> Option<Said> {
    let name = |cell: Cell| match case.course() {
        Course::Referee => notation(cell),
        Course::Ultimate => format!("x {} y {}", cell.column() + 1, cell.row() + 1),
    };
    let at = |mark: &WrongMark| format!("{} on {}'s board", name(mark.cell), mark.owner);
    let ship = |mark: &WrongMark| {
        let Game::Referee(game) = &case.game else { return None };
        let fleet = &game.fleets.as_ref()?[mark.owner];
        Some(fleet.rules().class(fleet.ship_at(mark.cell)?.class()).name.clone())
    };
    let wrong_mark = |mark: &WrongMark| {
        let truth = match (mark.wanted, ship(mark)) {
            ('X', Some(ship)) => format!("is part of a {ship} and has been hit"),
            ('X' | '!', _) => "has been hit".into(),
            ('O', _) => "was a miss".into(),
            ('-', _) => "has not been shot".into(),
            (_, Some(ship)) => format!("is part of a {ship} and was never hit"),
            _ => "has a ship that has not been hit".into(),
        };
        format!("{} {truth}, so it must show `{}`, not `{}`", at(mark), mark.wanted, mark.shown)
    };
    let said = |message: String| say(fault.kind(), message);
    Some(match fault {
        Fault::NotRevealed(mark) => say("shows the wrong ships at the end", wrong_mark(mark)),
        Fault::ShipShown(mark) if case.course() == Course::Ultimate => said(format!(
            "a ship is shown at {}, though {} is at the keyboard",
            at(mark),
            !mark.owner
        )),
        Fault::ShipShown(mark) => {
            said(format!("{} shows `{}`, but ships are hidden until the end", at(mark), mark.shown))
        }
        Fault::Boards(fault) => match fault {
            BoardFault::RowMissing(row) => {
                said(format!("no line can be read as row {} of both boards", row + 1))
            }
            BoardFault::RowLength(row) => said(format!(
                "row {} must be its number and {} cells, for each board",
                row + 1,
                case.rules.columns()
            )),
            BoardFault::Exchanged => said("the two boards have changed places".into())
                .hint("Player 1's ships, and the shots at them, are always on the left"),
            BoardFault::DrawnTwice(owner) => {
                say("draws the same board twice", format!("{owner}'s board is drawn on both sides"))
            }
            BoardFault::ShotEarly(mark) => say(
                "shows a shot before it is fired",
                format!("{} is shown as shot, but it has not been shot yet", at(mark)),
            )
            .hint("the boards are shown as they stand before the move"),
            BoardFault::Moved { from, to, is_transposed } => {
                let there = if from.owner == to.owner { name(to.cell) } else { at(to) };
                let message = format!("the mark for {} is drawn at {there}", at(from));
                match (is_transposed, case.course()) {
                    (false, _) => said(message),
                    (_, Course::Referee) => said(message + ": the row and the column are swapped")
                        .hint("a move's number is the row, and its letter is the column"),
                    _ => said(message + ": x and y are swapped").hint(X_AND_Y),
                }
            }
            BoardFault::Mark(mark, misreadings) => {
                let causes = Vec::from_iter(misreadings.iter().map(|it| match it {
                    Misreading::Transposed => "the board's rows and columns are swapped",
                    Misreading::OneColumnRight => "the board is read one column too far right",
                    Misreading::OwnBoard => "shots are looked up on the shooter's own board",
                }));
                let hint = format!("this would happen if {}", causes.join(", or if "));
                Said { hint: (!causes.is_empty()).then_some(hint), ..said(wrong_mark(mark)) }
            }
        },
        _ => return None,
    })
}
