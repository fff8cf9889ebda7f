//! The rules that open the game.

use battleship_core::text::counted;
use battleship_core::{Class, Rules, Touching, TurnRule};

use crate::text::spelt;

/// `rules` in words, with a blank line after them.
pub fn intro(rules: &Rules) -> String {
    let (spec, rows, columns) = (rules.spec(), rules.rows(), rules.columns());
    let ships = format!(
        "{} ship{}",
        spelt(rules.ship_count()),
        if rules.ship_count() == 1 { "" } else { "s" }
    );
    let fleet = Vec::from_iter(spec.fleet.iter().enumerate().map(
        |(index, Class { name, length, count, .. })| {
            let length = if index == 0 { counted(*length, "cell") } else { length.to_string() };
            let count =
                if *count > 1 { format!(", {} of them", spelt(*count)) } else { String::new() };
            format!("{name} ({length}{count})")
        },
    ))
    .join(", ");
    let (board, cell) = match rows == columns {
        true => (
            format!("{rows} by {rows} board"),
            format!(" from 1 to {rows}: x, the column, then y, the row"),
        ),
        false => (
            format!("board of {rows} rows and {columns} columns"),
            format!(": x, the column, from 1 to {columns}, then y, the row, from 1 to {rows}"),
        ),
    };
    let touching = match spec.touching {
        Touching::Allowed => "may touch, but not overlap or leave the board",
        Touching::Corners => "may meet only at a corner, and not leave the board",
        _ => "may not touch, even at a corner, or leave the board",
    };
    let (hit, last) = match spec.turn {
        TurnRule::AgainOnHit => ("A hit strikes again", "a miss"),
        _ => ("A turn is one strike", "a strike"),
    };
    format!(
        "ULTIMATE BATTLESHIPS
Two players share this keyboard. Each hides {ships} on a {board}:
{fleet}.

A cell is two numbers{cell}.
To place a ship, type its name, its top or leftmost cell, and h to run it across
or v to run it down. Ships {touching}.
To strike, type a cell. {hit}, and nobody is told when a ship sinks.
After {last}, type done and pass the keyboard. Sink the whole fleet to win.

On the boards, # is your ship, ! a hit, O a miss, and - sea or unknown.

"
    )
}
