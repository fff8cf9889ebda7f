//! Where a computer hides its fleet: uniformly, or by weighted resampling of uniform layouts.

use battleship_core::{Layout, Rules, RulesError, Ship, derive_seed};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use crate::position::{Grid, Spot};

/// Uniform layouts to choose among, a number chosen by hand. No layout is more than this many times
/// as likely as under uniform placement, which bounds what an opponent gains by knowing the method.
const CANDIDATES: u64 = 32;

/// A way to choose a layout.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Placement {
    /// Every legal layout is as likely as any other.
    #[default]
    Uniform,
    /// Ships favour the cells that few placements cover, just enough that the edge is about as
    /// likely to hold a ship as the centre. There is then no good place to start looking.
    Evasive,
}

impl Placement {
    /// A layout for `rules`. One seed gives one layout everywhere.
    pub fn layout(self, rules: &Rules, seed: u64) -> Result<Layout, RulesError> {
        if self == Placement::Uniform {
            return Layout::random(rules, seed);
        }
        let draw = |index: u64| Layout::random(rules, derive_seed(seed, "candidate", index));
        let candidates: Vec<Layout> = (0..CANDIDATES).map(draw).collect::<Result<_, _>>()?;
        let grid = Grid::under(rules);
        let weight = |layout: &Layout| -> f64 {
            layout.ships().iter().map(|&ship| evasive_weight(grid, ship)).product()
        };
        let chosen = candidates.choose_weighted(&mut ChaCha8Rng::seed_from_u64(seed), weight);
        Ok(chosen.unwrap_or(&candidates[0]).clone())
    }
}

/// The power was chosen by hand.
fn evasive_weight(grid: Grid, ship: Ship) -> f64 {
    let exposure = exposure(grid, grid.spot_of(ship), ship.length());
    1.0 / (exposure * exposure)
}

/// The mean number of placements through a ship's cells, as a share of that in open water.
pub(crate) fn exposure(grid: Grid, spot: Spot, length: usize) -> f64 {
    let along = |at: usize, side: usize| {
        (at + 1).min(side - at).min(length).min((side + 1).saturating_sub(length))
    };
    let through = |cell: usize| {
        along(cell / grid.columns, grid.rows) + along(cell % grid.columns, grid.columns)
    };
    grid.cells(spot, length).map(through).sum::<usize>() as f64 / (2 * length * length) as f64
}
