//! Draws whole layouts of a position, by rejection sampling.
//!
//! Ships are placed independently until they happen to fit, which is exact. Where that takes too
//! long, one ship is drawn from its marginals, and the rest is a smaller position (the chain rule).
//! That is as exact as the marginals are.

use std::collections::BTreeMap;

use rand::RngExt;
use rand::distr::weighted::WeightedIndex;
use rand_chacha::ChaCha8Rng;

use super::Marginals;
use super::bits::{Bits, WIDE};
use crate::SolveError;
use crate::position::{Position, Spot};

/// Chosen by hand, to take about as long as working out the marginals does.
const ATTEMPTS: usize = 20_000;

/// By group, the spots of its ships.
pub(crate) type Spots = Vec<Vec<Spot>>;

/// `marginals(position, seed)` solves a position that has a layout. The result is not shuffled:
/// layouts that share a ship come together.
pub(crate) fn layouts(
    position: &Position,
    count: usize,
    marginals: &dyn Fn(&Position, u64) -> Result<Marginals, SolveError>,
    rng: &mut ChaCha8Rng,
) -> Result<Vec<Spots>, SolveError> {
    let sampler = RejectionSampler::new(position).ok_or(SolveError::Undecided)?;
    let mut drawn: Vec<Spots> =
        (0..count).map_while(|_| (0..ATTEMPTS).find_map(|_| sampler.attempt(rng))).collect();
    if drawn.len() == count {
        return Ok(drawn);
    }
    // Just one ship covers a hit. With no hit, any ship of the first group will do.
    let hit = position.open.iter().position(|&open| open);
    let (weights, mut choices) = (marginals(position, rng.random())?.spots, Vec::new());
    for (index, group) in position.groups.iter().enumerate() {
        let covers =
            |spot: Spot, hit: usize| position.grid.cells(spot, group.length).any(|it| it == hit);
        let spots = group.spots().filter(|&spot| hit.map_or(index == 0, |hit| covers(spot, hit)));
        choices.extend(spots.map(|spot| (index, spot)));
    }
    let chances = WeightedIndex::new(choices.iter().map(|&(group, spot)| weights[group][spot]))
        .map_err(|_| SolveError::Undecided)?;
    let mut chosen = BTreeMap::<(usize, Spot), usize>::new();
    (drawn.len()..count)
        .for_each(|_| *chosen.entry(choices[rng.sample(&chances)]).or_default() += 1);
    for ((group, spot), count) in chosen {
        for mut spots in layouts(&position.after_placing(group, spot), count, marginals, rng)? {
            if position.groups[group].count == 1 {
                spots.insert(group, Vec::new());
            }
            spots[group].push(spot);
            drawn.push(spots);
        }
    }
    Ok(drawn)
}

/// A spot, with its cells and those that it claims.
type Footprint = (Spot, Bits<WIDE>, Bits<WIDE>);

struct RejectionSampler {
    hits: Bits<WIDE>,
    /// By group: its number of ships, and where one may fall.
    groups: Vec<(usize, Vec<Footprint>, WeightedIndex<f64>)>,
}

impl RejectionSampler {
    /// `None` if some group has no spot.
    fn new(position: &Position) -> Option<RejectionSampler> {
        let groups = position.groups.iter().map(|group| {
            let footprint = |spot: Spot| {
                let cells = position.grid.cells(spot, group.length).collect();
                (spot, cells, position.claim(spot, group.length).collect())
            };
            let chances = WeightedIndex::new(group.spots().map(|spot| group.weights[spot])).ok()?;
            Some((group.count, group.spots().map(footprint).collect(), chances))
        });
        let hits = (0..position.grid.size()).filter(|&cell| position.open[cell]).collect();
        Some(RejectionSampler { hits, groups: groups.collect::<Option<_>>()? })
    }

    fn attempt(&self, rng: &mut ChaCha8Rng) -> Option<Spots> {
        let (mut covered, mut claimed, mut placed) = (Bits::NONE, Bits::NONE, Vec::new());
        for (count, footprints, chances) in &self.groups {
            for _ in 0..*count {
                let (spot, cells, claim) = footprints[rng.sample(chances)];
                if claimed.meets(cells) {
                    return None;
                }
                (covered, claimed) = (covered | cells, claimed | claim);
                placed.push(spot);
            }
        }
        let mut placed = placed.into_iter();
        let spots = self.groups.iter().map(|(count, ..)| placed.by_ref().take(*count).collect());
        (!self.hits.meets(!covered)).then(|| spots.collect())
    }
}
