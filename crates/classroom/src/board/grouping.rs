//! Grouping lettered cells into ships: an exact cover, since ships of one letter may touch.

use std::collections::HashSet;

use battleship_core::{Cell, CellSet, ClassId, Direction, Rules, Ship};

/// One way to make the ships of a class from the cells with its letter.
pub(super) struct Grouping<'a> {
    rules: &'a Rules,
    class: ClassId,
    /// Those that a ships file has settled.
    listed: Vec<Ship>,
    /// The others. Horizontal ships are preferred, in reading order.
    open: Vec<Ship>,
}

impl<'a> Grouping<'a> {
    /// `None` if `cells` are not the ships of `class`.
    pub(super) fn new(rules: &'a Rules, class: ClassId, cells: CellSet) -> Option<Grouping<'a>> {
        let mut grouping = Grouping { rules, class, listed: Vec::new(), open: Vec::new() };
        let is_whole = cells.len() == rules.class(class).count * rules.class(class).length;
        grouping.open = is_whole.then(|| grouping.cover(cells, None, &mut HashSet::new()))??;
        Some(grouping)
    }

    pub(super) fn ships(&self) -> impl Iterator<Item = Ship> {
        self.listed.iter().chain(&self.open).copied()
    }

    /// Groups the cells again so that `ship` is among them, and says whether that can be done.
    pub(super) fn settle(&mut self, ship: Ship) -> bool {
        let rest = without(self.open_cells(), ship);
        let Some(open) = rest.and_then(|it| self.cover(it, None, &mut HashSet::new())) else {
            return false;
        };
        self.open = open;
        self.listed.push(ship);
        true
    }

    /// The ships that some other grouping does without.
    pub(super) fn doubtful(&self) -> impl Iterator<Item = Ship> {
        let has_rival =
            |&ship: &Ship| self.cover(self.open_cells(), Some(ship), &mut HashSet::new()).is_some();
        self.open.iter().copied().filter(has_rival)
    }

    fn open_cells(&self) -> CellSet {
        self.open.iter().flat_map(|ship| ship.cells()).collect()
    }

    /// Backtracking. Remembering the `dead_ends` keeps a large block of one letter from taking for ever.
    fn cover(
        &self,
        cells: CellSet,
        barred: Option<Ship>,
        dead_ends: &mut HashSet<CellSet>,
    ) -> Option<Vec<Ship>> {
        // The first cell left in reading order can only be the top-left cell of its ship.
        let Some(first) = cells.iter().next() else { return Some(Vec::new()) };
        if !dead_ends.insert(cells) {
            return None;
        }
        let ships = Direction::BOTH.map(|way| Ship::new(self.rules, self.class, first, way));
        ships.into_iter().filter(|&ship| Some(ship) != barred).find_map(|ship| {
            Some([vec![ship], self.cover(without(cells, ship)?, barred, dead_ends)?].concat())
        })
    }
}

/// What is left of `cells`, if all of `ship` lies on them.
fn without(mut cells: CellSet, ship: Ship) -> Option<CellSet> {
    let before = cells.len();
    ship.cells().for_each(|cell| cells.remove(cell));
    (before - cells.len() == ship.length()).then_some(cells)
}

/// The cell to blame when `cells` make no fleet: one that lies in no whole ship, if there is one.
pub(super) fn stray(rules: &Rules, class: ClassId, cells: CellSet) -> Option<Cell> {
    let whole = Ship::placements(rules, class).filter(|&ship| without(cells, ship).is_some());
    let used: CellSet = whole.flat_map(Ship::cells).collect();
    cells.iter().find(|&cell| !used.contains(cell)).or(cells.iter().next())
}
