//! Shooting by odds that allow for the opponent's tendencies.
//!
//! The solver's marginals are multiplied by the [`PlacementBias`], and made consistent again by
//! iterative proportional fitting. Then each of the [`PastFleets`] that fits the shots is mixed in
//! by its odds. The constants were chosen by hand.

use battleship_core::{Cell, Rules, Target, Touching};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::fleet::{self, Place};
use super::logit::PlacementBias;
use super::repeats::PastFleets;
use crate::bots::admiral::Volley;
use crate::count::Marginals;
use crate::position::{Grid, Group, Position, Spot};
use crate::value::{self, Appraisal};
use crate::{Prior, SolveError};

/// The most by which random jitter changes the weight of a cell. More costs shots against everyone, and
/// with less, one who rehearses the bot's search can hide from it.
const JITTER: f64 = 0.15;
/// Rounds of proportional fitting, which converges long before.
const FITTING_ROUNDS: usize = 20;

/// What it expects of one game. It is fixed before the first shot.
#[derive(Clone, Debug)]
pub(super) struct Targeting {
    prior: Prior,
    bias: PlacementBias,
    past_fleets: PastFleets,
}

impl Targeting {
    pub(super) fn new(prior: Prior, bias: PlacementBias, past_fleets: PastFleets) -> Targeting {
        Targeting { prior, bias, past_fleets }
    }

    /// Multiplies each cell's weight by a random factor near 1, so that no two games open alike.
    pub(super) fn with_jitter(mut self, rules: &Rules, seed: u64) -> Targeting {
        let (grid, mut rng) = (Grid::under(rules), ChaCha8Rng::seed_from_u64(seed));
        let jitter: Vec<f64> =
            (0..grid.size()).map(|_| 1.0 + rng.random_range(-JITTER..=JITTER)).collect();
        for place in
            fleet::lengths(rules).into_iter().flat_map(|length| fleet::places(grid, length))
        {
            self.bias.places[place] *= place.cells(grid).map(|cell| jitter[cell]).product::<f64>();
        }
        self
    }

    pub(super) fn choose(
        &self,
        target: &Target,
        shots: usize,
        seed: u64,
    ) -> Result<Vec<Cell>, SolveError> {
        let (mut position, marginals) = self.marginals(target)?;
        // A search goes by the weights of places, which cannot stand for a whole fleet's coming again.
        let appraisal = if self.past_fleets.fitting(target).is_empty() {
            let mut weights = Vec::from_iter(position.groups.iter().map(|it| it.weights.clone()));
            self.reweight(target, &position, &mut weights);
            position.groups.iter_mut().zip(weights).for_each(|(group, it)| group.weights = it);
            Appraisal::searched(target, None, (position, marginals), shots)
        } else {
            Appraisal::from_marginals(target, (position, marginals), shots)
        };
        Ok(Volley::new(target, appraisal, &|target| self.marginals(target)).choose(seed))
    }

    /// Counting with a weight for each place would be exact, but far slower, and it shoots no better.
    pub(super) fn marginals(&self, target: &Target) -> Result<(Position, Marginals), SolveError> {
        let (position, mut marginals) = value::rough_marginals(target, self.prior)?;
        self.reweight(target, &position, &mut marginals.spots);
        fit_proportionally(&position, &mut marginals);
        let fresh = marginals.total;
        for (fleet, odds) in self.past_fleets.fitting(target) {
            marginals.total += odds * fresh;
            for ship in fleet {
                let holds =
                    |group: &Group| group.length == ship.length && group.weights[ship.spot] > 0.0;
                if let Some(group) = position.groups.iter().position(holds) {
                    marginals.spots[group][ship.spot] += odds * fresh;
                }
            }
        }
        Ok((position, marginals))
    }

    /// Multiplies the weights, by group and spot, by how much likelier it is than under the prior.
    fn reweight(&self, target: &Target, position: &Position, spots: &mut [Vec<f64>]) {
        let grid = position.grid;
        let mut is_hit = vec![false; grid.size()];
        target.hits().iter().for_each(|cell| is_hit[grid.index(cell)] = true);
        for (group, weights) in position.groups.iter().zip(spots) {
            for spot in group.spots() {
                let count = |reach: Touching, cells: &[bool]| {
                    grid.claim(spot, group.length, reach).filter(|&cell| cells[cell]).count()
                };
                let own = count(Touching::Allowed, &is_hit);
                let touch = if count(Touching::Never, &is_hit) == own {
                    1.0
                } else if count(Touching::Corners, &is_hit) == own {
                    self.bias.corner
                } else {
                    self.bias.side
                };
                // Two wounded ships each see the other's hits, and share the factor.
                let is_shared = own > 0 && count(Touching::Never, &position.open) > own;
                weights[spot] *= self.bias.places[Place { length: group.length, spot }]
                    * if is_shared { touch.sqrt() } else { touch };
            }
        }
    }
}

/// Iterative proportional fitting: scales the weights in turn, until each ship lies somewhere and
/// each hit is covered once.
fn fit_proportionally(position: &Position, marginals: &mut Marginals) {
    type Set = Vec<(usize, Spot)>;
    let grid = position.grid;
    let spots_of = |(index, group): (usize, &Group)| -> Set {
        group.spots().map(|spot| (index, spot)).collect()
    };
    let groups: Vec<Set> = position.groups.iter().enumerate().map(spots_of).collect();
    let covering = |hit: usize| -> Set {
        let covers = |&(group, spot): &(usize, Spot)| {
            grid.cells(spot, position.groups[group].length).any(|cell| cell == hit)
        };
        groups.iter().flatten().copied().filter(covers).collect()
    };
    let hits: Vec<Set> =
        (0..grid.size()).filter(|&cell| position.open[cell]).map(covering).collect();
    for _ in 0..if hits.is_empty() { 1 } else { FITTING_ROUNDS } {
        let groups = groups.iter().zip(position.groups.iter().map(|group| group.count));
        for (set, ships) in groups.chain(hits.iter().zip(std::iter::repeat(1))) {
            let sum: f64 = set.iter().map(|&(group, spot)| marginals.spots[group][spot]).sum();
            let scale = if sum > 0.0 { marginals.total * ships as f64 / sum } else { 1.0 };
            set.iter().for_each(|&(group, spot)| marginals.spots[group][spot] *= scale);
        }
    }
}
