//! What is wrong with the boards that follow a line of input.

use battleship_classroom::ultimate::Prompt;
use battleship_core::{Cell, Side};

use super::step::Step;
use crate::judge::grid::{Slip, WrongBoards, transposed};
use crate::read::grid::Grid;
use crate::{Fault, Finding};

pub(super) const X_AND_Y: &str = "x comes first and is the column; y is the row";

pub(super) fn explain(step: Option<&Step>, wrong: &WrongBoards, wanted: &Grid) -> Finding {
    wrong.explain(
        |owner, row| wanted.rows[owner][row],
        |first| {
            step.and_then(|step| effect(step, &wrong.slips, wrong.shown))
                .unwrap_or_else(|| wrong_mark(first))
        },
    )
}

fn place(cell: Cell) -> String {
    format!("x {} y {}", cell.column() + 1, cell.row() + 1)
}

/// What `step` did wrongly, where all the slips together show it.
fn effect(step: &Step, slips: &[Slip], shown: &Grid) -> Option<Finding> {
    let (line, viewer) = (&step.typed, step.viewer);
    let is_shown = |side: Side| shown.marks[side].contains(&b'#');
    if slips.iter().any(|slip| slip.owner != viewer && slip.shown == '#') {
        let is_hidden = slips.iter().any(|slip| slip.wanted == '#') && !is_shown(viewer);
        return Some(if is_hidden {
            let message =
                format!("the boards are drawn for {}, but {viewer} is at the keyboard", !viewer);
            Finding::new(Fault::Turn, message)
                .hint("only a miss and `done`, or a confirmed fleet, passes the turn")
        } else {
            Finding::new(Fault::ShipsShown, format!("{}'s ships are shown to {viewer}", !viewer))
        });
    }
    let is_mark = |mark: char| {
        if step.prompt == Prompt::Strike { matches!(mark, '!' | 'O') } else { mark == '#' }
    };
    let lost = slips.iter().find(|slip| is_mark(slip.wanted) && !is_mark(slip.shown));
    let stray = slips.iter().find(|slip| is_mark(slip.shown) && !is_mark(slip.wanted));
    let board = |message: String| Finding::new(Fault::Board, message);
    Some(match (step.prompt, lost, stray) {
        (Prompt::Confirm, None, Some(_)) if viewer == step.by => Finding::new(
            Fault::Prompt,
            format!("`{line}` must clear {viewer}'s ships, but they are still shown"),
        ),
        (Prompt::Place | Prompt::Strike, Some(lost), Some(stray))
            if stray.cell == transposed(lost.cell) =>
        {
            let (ours, theirs) = (place(lost.cell), place(stray.cell));
            Finding::new(
                Fault::Swapped,
                format!("`{line}` is drawn at {theirs}, not {ours}: x and y are swapped"),
            )
            .hint(X_AND_Y)
        }
        (Prompt::Place | Prompt::Strike, Some(lost), Some(stray)) => board(format!(
            "`{line}` is drawn over {}, and not over {}",
            place(stray.cell),
            place(lost.cell)
        ))
        .hint("x is the column and y the row, both from 1; h runs right and v runs down"),
        _ => return None,
    })
}

fn wrong_mark(Slip { owner, cell, wanted, shown }: Slip) -> Finding {
    let truth = match wanted {
        '#' => "has a ship that has not been hit",
        '!' => "has been hit",
        'O' => "was a miss",
        _ => "has nothing to show",
    };
    let message = format!(
        "{} on {owner}'s board {truth}, so its mark is `{wanted}`, not `{shown}`",
        place(cell)
    );
    Finding::new(Fault::Board, message)
}
