//! Grouping lettered cells into ships: an exact cover, since ships of one letter may touch.

use battleship_core::{Cell, CellSet, ClassId, Direction, Rules, Ship};

/// Every way to cover `cells` with the ships of `class`. The first prefers horizontal ships in
/// reading order. The number of cells is checked first, so the search has at most 2^4 branches.
pub(super) fn groupings(rules: &Rules, class: ClassId, cells: CellSet) -> Vec<Vec<Ship>> {
    let mut found = Vec::new();
    if cells.len() == rules.class(class).count * rules.class(class).length {
        cover(rules, class, cells, &mut Vec::new(), &mut found);
    }
    found
}

fn cover(
    rules: &Rules,
    class: ClassId,
    cells: CellSet,
    ships: &mut Vec<Ship>,
    found: &mut Vec<Vec<Ship>>,
) {
    // The first cell left in reading order can only be the top-left cell of its ship.
    let Some(first) = cells.iter().next() else { return found.push(ships.clone()) };
    for ship in Direction::BOTH.map(|direction| Ship::new(rules, class, first, direction)) {
        if ship.cells().all(|cell| cells.contains(cell)) {
            let mut rest = cells;
            ship.cells().for_each(|cell| rest.remove(cell));
            ships.push(ship);
            cover(rules, class, rest, ships, found);
            ships.pop();
        }
    }
}

/// The ships of the first grouping that some other grouping does without.
pub(super) fn doubtful(groupings: &[Vec<Ship>]) -> impl Iterator<Item = Ship> {
    let first = groupings.first().into_iter().flatten().copied();
    first.filter(|ship| groupings.iter().any(|other| !other.contains(ship)))
}

/// The cell to blame when `cells` make no fleet: one that lies in no whole ship, if there is one.
pub(super) fn stray(rules: &Rules, class: ClassId, cells: CellSet) -> Option<Cell> {
    let whole =
        Ship::placements(rules, class).filter(|ship| ship.cells().all(|cell| cells.contains(cell)));
    let used: CellSet = whole.flat_map(Ship::cells).collect();
    cells.iter().find(|&cell| !used.contains(cell)).or(cells.iter().next())
}
