//! Ships that touch, which programs often take for one.

use battleship_core::{Cell, Ship};

/// Whether the ships lie side by side or end to end.
pub(crate) fn touch(ship: Ship, other: Ship) -> bool {
    let apart = |a: Cell, b: Cell| a.row().abs_diff(b.row()) + a.column().abs_diff(b.column());
    ship.cells().any(|a| other.cells().any(|b| apart(a, b) == 1))
}
