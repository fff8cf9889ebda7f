//! Shooting by odds that lean the way the opponent is expected to.

use battleship_core::{Cell, Rules, Target, Touching};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::fleet::{self, Place};
use super::recall::Recall;
use super::theories::Leaning;
use crate::bots::admiral;
use crate::count::Marginals;
use crate::position::{Grid, Group, Position, Spot};
use crate::value::{self, Appraisal};
use crate::{Prior, SolveError};

/// The most by which a whim changes the weight of a cell. More costs shots against everyone.
const WHIM: f64 = 0.05;
/// Rounds of scaling, which settles long before.
const FITTINGS: usize = 20;

/// What it expects of one game. It is fixed before the first shot.
#[derive(Clone, Debug)]
pub(super) struct Aim {
    prior: Prior,
    leaning: Leaning,
    recall: Recall,
}

impl Aim {
    pub(super) fn new(prior: Prior, leaning: Leaning, recall: Recall) -> Aim {
        Aim { prior, leaning, recall }
    }

    /// With a slight liking or dislike for each cell, so that no two games open alike.
    pub(super) fn with_whims(mut self, rules: &Rules, seed: u64) -> Aim {
        let (grid, mut rng) = (Grid::under(rules), ChaCha8Rng::seed_from_u64(seed));
        let whims: Vec<f64> =
            (0..grid.size()).map(|_| 1.0 + rng.random_range(-WHIM..=WHIM)).collect();
        for place in
            fleet::lengths(rules).into_iter().flat_map(|length| fleet::places(grid, length))
        {
            self.leaning.places[place] *=
                place.cells(grid).map(|cell| whims[cell]).product::<f64>();
        }
        self
    }

    pub(super) fn choose(
        &self,
        target: &Target,
        shots: usize,
        seed: u64,
    ) -> Result<Vec<Cell>, SolveError> {
        admiral::choose(&|target| self.appraise(target), target, shots, seed)
    }

    /// Counting with a weight for each place would be exact, but far slower, and it shoots no better.
    pub(super) fn appraise(&self, target: &Target) -> Result<Appraisal, SolveError> {
        let (position, mut marginals) = value::rough_marginals(target, self.prior)?;
        self.lean(target, &position, &mut marginals);
        fit(&position, &mut marginals);
        let fresh = marginals.total;
        for (fleet, odds) in self.recall.fitting(target) {
            marginals.total += odds * fresh;
            for ship in fleet {
                let holds =
                    |group: &Group| group.length == ship.length && group.weights[ship.spot] > 0.0;
                if let Some(group) = position.groups.iter().position(holds) {
                    marginals.spots[group][ship.spot] += odds * fresh;
                }
            }
        }
        Ok(Appraisal::from_marginals(target, position, marginals))
    }

    /// Multiplies each spot's weight by how much likelier it is than under the prior.
    fn lean(&self, target: &Target, position: &Position, marginals: &mut Marginals) {
        let grid = position.grid;
        let mut is_hit = vec![false; grid.size()];
        target.hits().iter().for_each(|cell| is_hit[grid.index(cell)] = true);
        for (group, weights) in position.groups.iter().zip(&mut marginals.spots) {
            for spot in group.spots() {
                let count = |reach: Touching, cells: &[bool]| {
                    grid.claim(spot, group.length, reach).filter(|&cell| cells[cell]).count()
                };
                let own = count(Touching::Allowed, &is_hit);
                let touch = if count(Touching::Never, &is_hit) == own {
                    1.0
                } else if count(Touching::Corners, &is_hit) == own {
                    self.leaning.corner
                } else {
                    self.leaning.side
                };
                // Two wounded ships each see the other's hits, and share the factor.
                let is_shared = own > 0 && count(Touching::Never, &position.open) > own;
                weights[spot] *= self.leaning.places[Place { length: group.length, spot }]
                    * if is_shared { touch.sqrt() } else { touch };
            }
        }
    }
}

/// Scales the weights in turn, until each ship lies somewhere and each hit is covered once.
fn fit(position: &Position, marginals: &mut Marginals) {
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
    for _ in 0..if hits.is_empty() { 1 } else { FITTINGS } {
        let groups = groups.iter().zip(position.groups.iter().map(|group| group.count));
        for (set, ships) in groups.chain(hits.iter().zip(std::iter::repeat(1))) {
            let sum: f64 = set.iter().map(|&(group, spot)| marginals.spots[group][spot]).sum();
            let scale = if sum > 0.0 { marginals.total * ships as f64 / sum } else { 1.0 };
            set.iter().for_each(|&(group, spot)| marginals.spots[group][spot] *= scale);
        }
    }
}
