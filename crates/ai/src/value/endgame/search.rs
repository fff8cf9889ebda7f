//! Expectimax with a transposition table, and branch and bound.
//!
//! A node is the fleets that still fit, and the cells that have been hit. Its *cost* is the sum over
//! those fleets of `chance * misses`, with best play, so a shot's cost is the chance that it misses
//! plus the costs of the nodes that its answers lead to.
//!
//! A cell is not tried if another holds a ship whenever it does. The other is then no worse, since it
//! is free if it hits, and if it misses this one would have too. So a sure hit is fired at once.
//!
//! A *narrow* search tries only the few likeliest cells at each node but the first. Its costs are those of
//! a real way to play, so they are never too low, and they fall to the exact ones as it widens.

use rustc_hash::FxHashMap;

use super::fleets::Fleet;

/// Costs closer than this are equal but for rounding.
const TIE: f64 = 1e-10;

/// A fleet by its number, with what it answered to the last shot.
type Answered = (u8, u16);

pub(super) struct Search<'a> {
    fleets: &'a [Fleet],
    /// By a node's hash: a cost that it has at least, and whether it has just that.
    table: FxHashMap<u64, (f64, bool)>,
    /// The most cells that are tried at a node.
    width: usize,
    work_left: &'a mut usize,
}

/// The SplitMix64 finaliser. A node's hash is a sum of these, as in Zobrist hashing.
fn mix(number: u64) -> u64 {
    let number = (number ^ number >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let number = (number ^ number >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    number ^ number >> 31
}

fn hash(node: &[Answered], hits: u64) -> u64 {
    node.iter().fold(mix(hits), |sum, &(_, fleet)| sum.wrapping_add(mix(!u64::from(fleet))))
}

fn bits(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(first)
    })
}

impl<'a> Search<'a> {
    pub(super) fn new(fleets: &'a [Fleet], width: usize, work_left: &'a mut usize) -> Search<'a> {
        Search { fleets, table: FxHashMap::default(), width, work_left }
    }

    /// The misses to come if each of the `cells` is shot first, or `None` if the work runs out.
    pub(super) fn after_each(mut self, cells: usize) -> Option<Vec<f64>> {
        let all = Vec::from_iter((0..self.fleets.len() as u16).map(|fleet| (0, fleet)));
        (0..cells).map(|cell| self.shot_cost(&all, 0, cell, f64::INFINITY)).collect()
    }

    /// The cost of a node if that is below `bound`, and else at least `bound` and at most the cost.
    fn cost(&mut self, node: &[Answered], hits: u64, bound: f64) -> Option<f64> {
        if node.len() == 1 {
            return Some(0.0);
        }
        let key = hash(node, hits);
        match self.table.get(&key) {
            Some(&(cost, is_exact)) if is_exact || cost >= bound - TIE => return Some(cost),
            _ => {}
        }
        let (shots, least) = self.shots(node, hits);
        let mut cost = if shots.is_empty() || least >= bound - TIE { least } else { f64::INFINITY };
        for &cell in &shots {
            if cost > least + TIE {
                cost = cost.min(self.shot_cost(node, hits, cell, bound.min(cost))?);
            }
        }
        self.table.insert(key, (cost, cost < bound - TIE));
        Some(cost)
    }

    /// The cells worth trying, the likeliest first, and a cost that the node has at least: that of
    /// finding the first hit, if no two cells shared a fleet.
    fn shots(&self, node: &[Answered], hits: u64) -> (Vec<usize>, f64) {
        let (mut odds, mut implied, mut live, mut left) = ([0.0; 64], [u64::MAX; 64], 0, 0.0);
        for fleet in node.iter().map(|&(_, fleet)| &self.fleets[usize::from(fleet)]) {
            let cells = fleet.cells & !hits;
            (live, left) = (live | cells, left + fleet.chance);
            for cell in bits(cells) {
                odds[cell] += fleet.chance;
                implied[cell] &= cells;
            }
        }
        let mut cells = Vec::from_iter(bits(live));
        cells.sort_by(|&a, &b| odds[b].total_cmp(&odds[a]));
        let missing = |&cell: &usize| {
            left -= odds[cell];
            left
        };
        let least = cells.iter().map(missing).take_while(|&chance| chance > TIE).sum();
        let mut earlier = 0;
        cells.retain(|&cell| {
            let is_dominated = implied[cell] & earlier != 0;
            earlier |= 1 << cell;
            !is_dominated
        });
        cells.truncate(self.width);
        (cells, least)
    }

    /// The cost of shooting `cell`, under a `bound` as for [`Search::cost`].
    fn shot_cost(&mut self, node: &[Answered], hits: u64, cell: usize, bound: f64) -> Option<f64> {
        *self.work_left = self.work_left.checked_sub(node.len())?;
        let (struck, mut cost) = (hits | 1 << cell, 0.0);
        let answer = |&(_, number): &Answered| {
            let fleet = &self.fleets[usize::from(number)];
            let ship = fleet.ships.iter().find(|ship| ship.cells >> cell & 1 == 1);
            cost += if ship.is_none() { fleet.chance } else { 0.0 };
            (ship.map_or(0, |ship| ship.answers[usize::from(ship.cells & !struck == 0)]), number)
        };
        let mut answered = Vec::from_iter(node.iter().map(answer));
        answered.sort_unstable();
        // The miss comes last. It is the largest as a rule, and so gains most from a tight bound.
        for next in answered.chunk_by(|a, b| a.0 == b.0).rev() {
            if cost < bound - TIE {
                cost +=
                    self.cost(next, if next[0].0 == 0 { hits } else { struck }, bound - cost)?;
            }
        }
        Some(cost)
    }
}
