//! A way to hide, and a way to search, that no opponent gains much against.
//!
//! The hider draws a fleet with a chance in proportion to `exp(weights · traits)`, and the searcher
//! takes that for its prior. The weights are an approximate equilibrium within this family: no trait
//! makes a fleet last longer against that searcher. `examples/equilibrium.rs` finds them.

#[cfg(feature = "training")]
pub(crate) mod fitting;

use battleship_core::{Layout, Rules, RulesError};

use super::fleet::{self, ByPlace, Contact, Place};
use super::gibbs;
use super::logit::{PlacementBias, dot};
use crate::Prior;
use crate::placement::exposure;
use crate::position::Grid;

/// The traits of one place. The shortest ship takes longest to find, and has weights of its own.
const OF_PLACE: usize = 5;
/// Those of the shortest ship, those of the others, and touching along a side or at a corner.
const TRAITS: usize = 2 * OF_PLACE + 2;

/// A mixed strategy for hiding a fleet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mix(pub [f64; TRAITS]);

impl Mix {
    /// As fitted under the classic rules.
    pub const EQUILIBRIUM: Mix =
        Mix([1.46, -0.11, -0.26, 0.13, -0.02, 1.05, -0.07, -0.04, 0.08, -0.03, 0.19, -0.03]);

    pub(super) fn log_weights(&self, rules: &Rules) -> ByPlace<f64> {
        let grid = Grid::under(rules);
        let shortest = fleet::lengths(rules).first().copied();
        ByPlace::from_fn(rules, |place| {
            dot(&self.0, &traits(grid, shortest, place, Contact::Clear))
        })
    }

    /// What lying so near another ship adds to a place's log-weight.
    pub(super) fn of_contact(&self, contact: Contact) -> f64 {
        match contact {
            Contact::Side => self.0[TRAITS - 2],
            Contact::Corner => self.0[TRAITS - 1],
            Contact::Clear | Contact::Overlap => 0.0,
        }
    }

    /// A fleet that is drawn from it.
    pub fn hide(&self, rules: &Rules, seed: u64) -> Result<Layout, RulesError> {
        let places = &self.log_weights(rules);
        gibbs::draw(rules, seed, |_| move |place, contact| places[place] + self.of_contact(contact))
    }

    /// How it differs from `prior`.
    pub(super) fn bias(&self, rules: &Rules, prior: Prior) -> PlacementBias {
        let (grid, log_weights) = (Grid::under(rules), self.log_weights(rules));
        let factor = |place: Place| libm::exp(log_weights[place]) / place.weight(grid, prior);
        PlacementBias {
            places: ByPlace::from_fn(rules, factor),
            side: libm::exp(self.of_contact(Contact::Side)),
            corner: libm::exp(self.of_contact(Contact::Corner)),
        }
    }
}

/// How few other places cross it; and whether it lies along the edge, has only an end there, is in a
/// corner, or is one cell from the edge.
fn traits(grid: Grid, shortest: Option<usize>, place: Place, contact: Contact) -> [f64; TRAITS] {
    let rings = || place.cells(grid).map(|cell| grid.ring(cell));
    let is_along = rings().all(|ring| ring == 0);
    let corners = [0, grid.columns - 1, grid.size() - grid.columns, grid.size() - 1];
    let own = [
        -libm::log(exposure(grid, place.spot, place.length)),
        f64::from(is_along),
        f64::from(rings().min() == Some(0) && !is_along),
        f64::from(place.cells(grid).any(|cell| corners.contains(&cell))),
        f64::from(rings().min() == Some(1)),
    ];
    let (mut all, first) = ([0.0; TRAITS], OF_PLACE * usize::from(Some(place.length) != shortest));
    all[first..][..OF_PLACE].copy_from_slice(&own);
    // Each of two ships that touch has half of that.
    all[TRAITS - 2] = f64::from(contact == Contact::Side) / 2.0;
    all[TRAITS - 1] = f64::from(contact == Contact::Corner) / 2.0;
    all
}
