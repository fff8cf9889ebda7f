//! Whole layouts of a position, each by its true chance.
//!
//! Ships are thrown on the board until they happen to fit, which is exact. Where that takes too long,
//! one ship is placed by a tally, and the rest is a smaller position. That is as exact as the tally.

use std::collections::BTreeMap;

use rand::RngExt;
use rand::distr::weighted::WeightedIndex;
use rand_chacha::ChaCha8Rng;

use super::Tally;
use super::bits::{Bits, WIDE};
use crate::SolveError;
use crate::position::{Position, Spot};

/// About as many throws as take the time of a tally.
const THROWS: usize = 20_000;

/// By group, the spots of its ships.
pub(crate) type Spots = Vec<Vec<Spot>>;

/// `tally(position, seed)` weighs a position that has a layout. Like layouts come together.
pub(crate) fn layouts(
    position: &Position,
    count: usize,
    tally: &dyn Fn(&Position, u64) -> Result<Tally, SolveError>,
    rng: &mut ChaCha8Rng,
) -> Result<Vec<Spots>, SolveError> {
    let thrower = Thrower::new(position).ok_or(SolveError::Undecided)?;
    let mut drawn: Vec<Spots> =
        (0..count).map_while(|_| (0..THROWS).find_map(|_| thrower.throw(rng))).collect();
    if drawn.len() == count {
        return Ok(drawn);
    }
    // Just one ship covers a hit. With no hit, any ship of the first group will do.
    let hit = position.open.iter().position(|&open| open);
    let (weights, mut choices) = (tally(position, rng.random())?.spots, Vec::new());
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
        for mut spots in layouts(&position.after_placing(group, spot), count, tally, rng)? {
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
type Berth = (Spot, Bits<WIDE>, Bits<WIDE>);

struct Thrower {
    hits: Bits<WIDE>,
    /// By group: its number of ships, and where one may fall.
    groups: Vec<(usize, Vec<Berth>, WeightedIndex<f64>)>,
}

impl Thrower {
    /// `None` if some group has no spot.
    fn new(position: &Position) -> Option<Thrower> {
        let groups = position.groups.iter().map(|group| {
            let berth = |spot: Spot| {
                let cells = position.grid.cells(spot, group.length).collect();
                (spot, cells, position.claim(spot, group.length).collect())
            };
            let chances = WeightedIndex::new(group.spots().map(|spot| group.weights[spot])).ok()?;
            Some((group.count, group.spots().map(berth).collect(), chances))
        });
        let hits = (0..position.grid.size()).filter(|&cell| position.open[cell]).collect();
        Some(Thrower { hits, groups: groups.collect::<Option<_>>()? })
    }

    fn throw(&self, rng: &mut ChaCha8Rng) -> Option<Spots> {
        let (mut covered, mut claimed, mut thrown) = (Bits::NONE, Bits::NONE, Vec::new());
        for (count, berths, chances) in &self.groups {
            for _ in 0..*count {
                let (spot, cells, claim) = berths[rng.sample(chances)];
                if claimed.meets(cells) {
                    return None;
                }
                (covered, claimed) = (covered | cells, claimed | claim);
                thrown.push(spot);
            }
        }
        let mut thrown = thrown.into_iter();
        let spots = self.groups.iter().map(|(count, ..)| thrown.by_ref().take(*count).collect());
        (!self.hits.meets(!covered)).then(|| spots.collect())
    }
}
