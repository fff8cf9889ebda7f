//! The things about a layout that trip programs up, and the same game without them.

use battleship_core::{Cell, Layout, Rules, Setup, Ship};

use crate::Variation;

/// Whether the ships lie side by side or end to end.
pub(crate) fn touch(ship: Ship, other: Ship) -> bool {
    let apart = |a: Cell, b: Cell| a.row().abs_diff(b.row()) + a.column().abs_diff(b.column());
    ship.cells().any(|a| other.cells().any(|b| apart(a, b) == 1))
}

/// Whether the ships meet at a corner, and nowhere else.
pub(crate) fn meet_at_corner(ship: Ship, other: Ship) -> bool {
    let is_diagonal =
        |a: Cell, b: Cell| (a.row().abs_diff(b.row()), a.column().abs_diff(b.column())) == (1, 1);
    !touch(ship, other) && ship.cells().any(|a| other.cells().any(|b| is_diagonal(a, b)))
}

pub(crate) fn are_in_line(ship: Ship, other: Ship) -> bool {
    ship.cells().any(|a| other.cells().any(|b| a.row() == b.row() || a.column() == b.column()))
}

pub(crate) fn is_at_edge(rules: &Rules, cell: Cell) -> bool {
    [0, rules.rows() - 1].contains(&cell.row()) || [0, rules.columns() - 1].contains(&cell.column())
}

/// Whether `ship` has a `variation` of layout, among the `others` of its fleet.
pub(crate) fn has(variation: Variation, rules: &Rules, ship: Ship, others: &[Ship]) -> bool {
    let mut kin = others.iter().filter(|&&other| other != ship && other.class() == ship.class());
    match variation {
        Variation::TouchingShips => kin.any(|&other| touch(ship, other)),
        Variation::ShipsInLine => kin.any(|&other| are_in_line(ship, other)),
        _ => ship.cells().any(|cell| is_at_edge(rules, cell)),
    }
}

/// A fleet whose ships have been moved, and the cell that each cell has become. Shots that follow
/// their cells hit, miss and sink just as before.
pub(crate) struct Moved {
    pub(crate) fleet: Layout,
    changes: Vec<(Cell, Cell)>,
}

impl Moved {
    /// Moves each ship that has `variation` to a place where it has not, and gains no other.
    pub(crate) fn without(variation: Variation, fleet: &Layout) -> Option<Moved> {
        let (rules, mut setup, mut lifted) = (fleet.rules(), Setup::new(fleet.rules()), Vec::new());
        for &ship in fleet.ships() {
            match has(variation, rules, ship, setup.ships()) {
                true => lifted.push(ship),
                false => setup.place(ship).ok()?,
            }
        }
        let mut changes = Vec::new();
        for ship in lifted {
            let is_free = |&new: &Ship| {
                new.direction() == ship.direction()
                    && setup.check(new).is_ok()
                    && !has(variation, rules, new, setup.ships())
            };
            let oddities = |&new: &Ship| {
                Variation::ALL.map(|it| it.is_of_layout() && has(it, rules, new, setup.ships()))
            };
            let new = Ship::placements(rules, ship.class()).filter(is_free).min_by_key(oddities)?;
            setup.place(new).ok()?;
            changes.extend(ship.cells().zip(new.cells()));
        }
        let moved = setup.finish().ok()?;
        // A miss where a ship now lies goes to where one lay.
        let (old, new) = (fleet.cells(), moved.cells());
        let covered = new.iter().filter(|&cell| fleet.ship_at(cell).is_none());
        changes.extend(covered.zip(old.iter().filter(|&cell| moved.ship_at(cell).is_none())));
        Some(Moved { fleet: moved, changes })
    }

    pub(crate) fn is_same(&self) -> bool {
        self.changes.is_empty()
    }

    pub(crate) fn cell(&self, old: Cell) -> Cell {
        self.changes.iter().find(|change| change.0 == old).map_or(old, |change| change.1)
    }
}
