//! A history of shots, restated as constraints on where each ship may still lie.
//!
//! A layout fits the history exactly when its ships lie on allowed spots, keep clear of each other,
//! and cover every open hit. So the counters need know nothing of shots or their order.
//!
//! - A [`Spot`] is a ship's first cell and direction, and a [`Group`] is ships with the same spots.
//! - A hit is *open* unless it belongs to a *wreck*, a sunk ship, whose spot is certain.
//! - A ship *claims* its cells, and those around them that the rules keep clear.

mod grid;
mod history;

use battleship_core::{ClassId, Touching};
pub(crate) use grid::{Grid, Spot};

/// Ships that may lie in the same places: one that was named as it sank, or else all those of one
/// length that no hit tells apart. The latter may include ships that sank unnamed.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Group {
    pub(crate) length: usize,
    pub(crate) count: usize,
    pub(crate) is_sunk: bool,
    /// For a sunk ship, the cell that sank it or that a grid gives for it. No other group has a spot there.
    pub(crate) sunk_at: Option<usize>,
    /// By spot: its weight under the prior, or 0 where the history rules it out.
    pub(crate) weights: Vec<f64>,
}

impl Group {
    pub(crate) fn spots(&self) -> impl Iterator<Item = Spot> + '_ {
        (0..self.weights.len()).filter(|&spot| self.weights[spot] > 0.0)
    }
}

/// Ships that the history does not tell apart.
pub(crate) struct Pool {
    pub(crate) length: usize,
    /// Their class, if answers have named it.
    named: Option<ClassId>,
    /// One for each ship.
    pub(crate) classes: Vec<ClassId>,
    /// The spots of those that have left the board.
    pub(crate) wrecks: Vec<Spot>,
}

impl Pool {
    fn new(length: usize, named: Option<ClassId>) -> Pool {
        Pool { length, named, classes: Vec::new(), wrecks: Vec::new() }
    }

    /// How many have a place that is not certain.
    pub(crate) fn left(&self) -> usize {
        self.classes.len() - self.wrecks.len()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Position {
    pub(crate) grid: Grid,
    pub(crate) touching: Touching,
    /// By cell: a hit that one of the groups must cover.
    pub(crate) open: Vec<bool>,
    /// Sunk ships whose place is in doubt, then ships afloat from the longest.
    pub(crate) groups: Vec<Group>,
    /// The ways to share each group's spots among its classes, such as a Cruiser and a Submarine.
    pub(crate) namings: f64,
    /// Whether every allowed spot weighs 1, so that a total is a number of layouts.
    pub(crate) uniform: bool,
}

impl Position {
    /// The same layouts, without the spots that cover too few hits for the other ships to cover
    /// the rest. That matters only when there are nearly more hits than the fleet can take.
    pub(crate) fn pruned(&self) -> Position {
        let most = |group: &Group| {
            group.spots().map(|spot| self.hits_under(spot, group.length)).max().unwrap_or(0)
        };
        let capacity: usize = self.groups.iter().map(|group| group.count * most(group)).sum();
        let hits = self.open.iter().filter(|&&open| open).count();
        self.covering_at_least(|group| (hits + most(group)).saturating_sub(capacity))
    }

    /// The position with only the spots that cover so many open hits, for each group.
    pub(crate) fn covering_at_least(&self, hits: impl Fn(&Group) -> usize) -> Position {
        let mut fewer = self.clone();
        for (group, kept) in self.groups.iter().zip(&mut fewer.groups) {
            let least = hits(group);
            for spot in group.spots().filter(|&spot| self.hits_under(spot, group.length) < least) {
                kept.weights[spot] = 0.0;
            }
        }
        fewer
    }

    /// The same position with its rows and columns swapped.
    pub(crate) fn transposed(&self) -> Position {
        let grid = Grid { rows: self.grid.columns, columns: self.grid.rows };
        let transpose_group = |group: &Group| Group {
            sunk_at: group.sunk_at.map(|cell| self.grid.transpose(2 * cell) / 2),
            weights: (0..2 * grid.size()).map(|spot| group.weights[grid.transpose(spot)]).collect(),
            ..*group
        };
        let open = (0..grid.size()).map(|cell| self.open[grid.transpose(2 * cell) / 2]).collect();
        Position { grid, open, groups: self.groups.iter().map(transpose_group).collect(), ..*self }
    }

    pub(crate) fn ships(&self) -> usize {
        self.groups.iter().map(|group| group.count).sum()
    }

    pub(crate) fn afloat(&self) -> impl DoubleEndedIterator<Item = &Group> {
        self.groups.iter().filter(|group| !group.is_sunk)
    }

    /// The number of open hits under a spot.
    pub(crate) fn hits_under(&self, spot: Spot, length: usize) -> usize {
        self.grid.cells(spot, length).filter(|&cell| self.open[cell]).count()
    }

    /// Whether ships keep water between them.
    pub(crate) fn is_spaced(&self) -> bool {
        self.touching != Touching::Allowed
    }

    /// The cells that no other ship may use once this spot is taken.
    pub(crate) fn claim(&self, spot: Spot, length: usize) -> impl Iterator<Item = usize> {
        self.grid.claim(spot, length, self.touching)
    }
}
