//! Exact counts for any fleet, by the transfer-matrix method (broken-profile dynamic programming).
//!
//! A *sweep* goes through the cells in reading order, and leaves each free one as water or starts a
//! ship there. The rest of the board depends only on which later cells are claimed (the profile,
//! here a *node*) and how many ships of each group are used (an index into that node's vector).
//!
//! First the [`nodes`] and their edges are found. The marginals then come from the forward-backward
//! algorithm: the [`forward`] pass finds the ways to reach each node, and the [`backward`] pass the ways
//! to finish from it. A spot's marginal is the sum of `ways to reach * weight * ways to finish` over the
//! edges that use it. Each pass gives `None` if the system has too little memory for it.

mod backward;
mod draw;
mod forward;
mod nodes;
mod room;
mod usage;

use std::ops::Range;

pub(crate) use draw::Layouts;
use usage::UsageIndex;

use super::bits::{NARROW, WIDE};
use super::{Cpu, EXACT_BELOW, Marginals};
use crate::position::{Position, Spot};

/// When to give up.
#[derive(Clone, Copy)]
pub(crate) struct Budget {
    /// Bytes held at once, which also bounds the time.
    pub(crate) memory: usize,
    /// As many as it may hold at first. A sweep that could never finish then runs out early.
    pub(crate) at_first: usize,
}

impl Budget {
    pub(crate) const fn of(memory: usize) -> Budget {
        Budget { memory, at_first: memory }
    }

    /// What may be held after `done` of all the `cells`. Most of a sweep's memory goes in its first
    /// half, so the allowance grows 7/4 as fast as the cells done, a ratio chosen by hand.
    fn after(self, done: usize, cells: usize) -> usize {
        (self.memory / cells * done / 4 * 7).clamp(self.at_first, self.memory)
    }
}

/// Which layouts a sweep takes in.
#[derive(Clone, Copy, PartialEq)]
enum Scope {
    All,
    /// Those with at most so many vertical ships.
    MostDown(usize),
    /// Those of any part of the fleet too.
    AnyShips,
}

impl Scope {
    /// The first layer whose values are kept for the backward pass. Only a very large count is done in halves,
    /// and it works the earlier ones out again when their turn comes (checkpointing). The layers before
    /// this one hold about as much as those after.
    fn kept_from(self, cells: usize) -> usize {
        if let Scope::MostDown(_) = self { cells * 21 / 50 } else { 0 }
    }
}

/// Counts `position` within `budget`, reporting how many of its steps are done.
pub(crate) fn count(
    position: &Position,
    budget: Budget,
    cpu: Cpu,
    progress: &dyn Fn(usize, usize),
) -> Option<Marginals> {
    count_some(position, Scope::All, budget, cpu, progress)
}

/// Like [`count`], for many ships on an open board, where vertical ships make most of the nodes.
/// At most half the ships are vertical, or else fewer than half are horizontal; so the board is
/// swept twice, the second time on its side, with few vertical ships each time.
pub(crate) fn count_in_halves(
    position: &Position,
    budget: Budget,
    cpu: Cpu,
    progress: &dyn Fn(usize, usize),
) -> Option<Marginals> {
    let ships = position.ships();
    let mut marginals =
        count_some(position, Scope::MostDown(ships / 2), budget, cpu, &|done, all| {
            progress(done, 2 * all)
        })?;
    let Some(most_down) = ships.div_ceil(2).checked_sub(1) else { return Some(marginals) };
    let (turned, progress) = (position.transposed(), |done, all| progress(all + done, 2 * all));
    let transposed = if most_down == ships / 2 && turned == *position {
        marginals.clone()
    } else {
        count_some(&turned, Scope::MostDown(most_down), budget, cpu, &progress)?
    };
    marginals.total += transposed.total;
    marginals.layouts =
        marginals.layouts.zip(transposed.layouts).map(|(upright, transposed)| upright + transposed);
    for (weights, more) in marginals.spots.iter_mut().zip(&transposed.spots) {
        weights
            .iter_mut()
            .enumerate()
            .for_each(|(spot, weight)| *weight += more[position.grid.transpose(spot)]);
    }
    Some(marginals)
}

fn count_some(
    position: &Position,
    scope: Scope,
    budget: Budget,
    cpu: Cpu,
    progress: &dyn Fn(usize, usize),
) -> Option<Marginals> {
    let [first, second, third] = passes(position, progress);
    let mut graph = Graph::build(position, scope, budget, cpu, &first)?;
    let mut marginals = Marginals::empty(position);
    marginals.total = graph.forward(cpu, &second)?;
    // Counts that come near the end of `u128` are refused, so that none can overflow.
    let is_vast = marginals.total * position.namings > 1e37 || position.namings >= EXACT_BELOW;
    if position.uniform && is_vast {
        return None;
    }
    if marginals.total > 0.0 {
        graph.backward(&mut marginals, cpu, &third)?;
    }
    if position.uniform {
        let unnamed = whole_total(position, &marginals).or_else(|| graph.recount(cpu))?;
        marginals.layouts = Some(unnamed * position.namings as u128);
    }
    Some(marginals)
}

/// For each of the three passes, what reports the cells that it has done as `progress` of the whole.
fn passes(position: &Position, progress: &dyn Fn(usize, usize)) -> [impl Fn(usize); 3] {
    let cells = position.grid.size();
    [0, 1, 2].map(|pass| move |done| progress(pass * cells + done, 3 * cells))
}

/// The total of a count without weights, unless rounding has lost it. A group's marginals add up to the total
/// times its number of ships, and each is exact below [`EXACT_BELOW`], even where the total is not.
fn whole_total(position: &Position, marginals: &Marginals) -> Option<u128> {
    let whole = |count: &f64| (*count < EXACT_BELOW).then_some(*count as u128);
    whole(&marginals.total).or_else(|| {
        position.groups.iter().zip(&marginals.spots).find_map(|(group, spots)| {
            spots.iter().map(whole).sum::<Option<u128>>()?.checked_div(group.count as u128)
        })
    })
}

/// Whether the open hits can all be covered, whatever becomes of the other ships. This is quick
/// even on an open board, and is why most impossible histories are impossible.
pub(crate) fn can_cover_hits(position: &Position, budget: Budget, cpu: Cpu) -> Option<bool> {
    let near_hits = position.covering_at_least(|_| 1);
    let graph = Graph::build(&near_hits, Scope::AnyShips, budget, cpu, &|_| ())?;
    Some(!graph.layers.last()?.nodes.is_empty())
}

/// Something to do with a free cell.
struct Choice {
    /// The group that starts a ship here, or one past the last for water.
    group: usize,
    spot: Spot,
    weight: f64,
}

struct Edge {
    choice: u16,
    layer: u16,
    node: u32,
}

/// The part of a node's vector from the first index that can be reached to the last.
struct Node {
    offset: u32,
    first: u32,
    len: u32,
    /// Where its edges end, and those of the next node start.
    edges_end: u32,
}

impl Node {
    fn indexes(&self) -> Range<usize> {
        self.first as usize..(self.first + self.len) as usize
    }

    /// Where the entries of `indexes` are stored.
    fn stored(&self, indexes: Range<usize>) -> Range<usize> {
        let start = self.offset as usize + indexes.start - self.first as usize;
        start..start + indexes.len()
    }

    /// Those of its indexes that an edge with this `stride` takes to indexes of `next`.
    fn overlap(&self, stride: usize, next: &Node) -> Range<usize> {
        let (here, there) = (self.indexes(), next.indexes());
        here.start.max(there.start.saturating_sub(stride))..here.end.min(there.end - stride)
    }
}

/// The nodes whose first free cell is the same.
#[derive(Default)]
struct Layer {
    choices: Vec<Choice>,
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    values: Vec<f64>,
}

impl Layer {
    /// How many values its nodes have, whether or not they are kept.
    fn size(&self) -> usize {
        self.nodes.last().map_or(0, |node| (node.offset + node.len) as usize)
    }

    fn edges_of(&self, node: usize) -> &[Edge] {
        let start = node.checked_sub(1).map_or(0, |previous| self.nodes[previous].edges_end);
        &self.edges[start as usize..self.nodes[node].edges_end as usize]
    }
}

/// A layer for each cell, and a last one with no cell free. That has one node, if any way leads there.
struct Graph {
    usage: UsageIndex,
    layers: Vec<Layer>,
    /// As [`Scope::kept_from`] gives.
    kept_from: usize,
}

impl Graph {
    fn build(
        position: &Position,
        scope: Scope,
        budget: Budget,
        cpu: Cpu,
        progress: &dyn Fn(usize),
    ) -> Option<Graph> {
        let usage = UsageIndex::new(position, budget)?;
        let layers = match position.grid.size() {
            ..128 => nodes::build_layers::<NARROW>(position, &usage, scope, budget, cpu, progress),
            _ => nodes::build_layers::<WIDE>(position, &usage, scope, budget, cpu, progress),
        };
        Some(Graph { usage, layers: layers?, kept_from: scope.kept_from(position.grid.size()) })
    }

    /// The layer of the first free cell, whose one node is where every way through the board starts.
    fn first_layer(&self) -> usize {
        self.layers.iter().position(|layer| !layer.nodes.is_empty()).unwrap_or(0)
    }
}
