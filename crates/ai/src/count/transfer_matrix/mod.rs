//! Exact counts for any fleet, by the transfer-matrix method (broken-profile dynamic programming).
//!
//! A *sweep* goes through the cells in reading order, and leaves each free one as water or starts a
//! ship there. The rest of the board depends only on which later cells are claimed (the profile,
//! here a *node*) and how many ships of each group are used (an index into that node's vector).
//!
//! The marginals come from the forward-backward algorithm. The [`forward`] pass finds the nodes and
//! the ways to reach them, and the [`backward`] pass the ways to finish from them. A spot's
//! marginal is the sum of `ways to reach * weight * ways to finish` over the edges that use it.

mod backward;
mod draw;
mod forward;
mod replay;
mod room;

use std::ops::Range;

pub(crate) use draw::Layouts;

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
    let cells = position.grid.size();
    let mut graph = Graph::build(position, scope, budget, cpu, &|cell| progress(cell, 2 * cells))?;
    let mut marginals = Marginals::empty(position);
    marginals.total = graph.finished().get(graph.usage.size - 1).copied().unwrap_or(0.0);
    if position.uniform {
        // Counts that come near the end of `u128` are refused, so that none can overflow.
        if marginals.total * position.namings > 1e37 || position.namings >= EXACT_BELOW {
            return None;
        }
        let unnamed = if marginals.total < EXACT_BELOW {
            marginals.total as u128
        } else {
            graph.recount(marginals.total, budget, cpu)?
        };
        marginals.layouts = Some(unnamed * position.namings as u128);
    }
    if marginals.total > 0.0 {
        graph.backward(&mut marginals, cpu, &|cell| progress(2 * cells - cell, 2 * cells));
    }
    Some(marginals)
}

/// Whether the open hits can all be covered, whatever becomes of the other ships. This is quick
/// even on an open board, and is why most impossible histories are impossible.
pub(crate) fn can_cover_hits(position: &Position, budget: Budget, cpu: Cpu) -> Option<bool> {
    let near_hits = position.covering_at_least(|_| 1);
    Some(!Graph::build(&near_hits, Scope::AnyShips, budget, cpu, &|_| ())?.finished().is_empty())
}

/// How a node's vector is indexed: a mixed-radix number with one digit for each group afloat,
/// counting its ships used. A sunk ship needs none, since the cell that sank it must be covered and
/// no other ship can do that.
struct UsageIndex {
    size: usize,
    /// By group, then for water: what using one more adds to the index.
    strides: Vec<usize>,
    /// Likewise, and then by index: 1 if there is one more to use, and 0 if not.
    room: Vec<Vec<f64>>,
}

impl UsageIndex {
    fn new(position: &Position, budget: Budget) -> Option<UsageIndex> {
        let mut size: usize = 1;
        let mut strides = vec![0; position.groups.len() + 1];
        for (stride, group) in strides.iter_mut().zip(&position.groups).rev() {
            if group.sunk_at.is_none() {
                *stride = size;
                size = size.checked_mul(group.count + 1)?;
            }
        }
        if size.checked_mul(8 * strides.len())? > budget.memory / 4 {
            return None;
        }
        let room = strides.iter().enumerate().map(|(group, &stride)| {
            let full = |index: usize| {
                let count = position.groups[group].count;
                index / stride % (count + 1) == count
            };
            (0..size).map(|index| f64::from(u8::from(stride == 0 || !full(index)))).collect()
        });
        Some(UsageIndex { size, room: room.collect(), strides })
    }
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

/// The part of a node's vector between its first and last nonzero entries.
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

    /// Those of its indexes that `stride` takes to indexes of `next`, if any.
    fn overlap(&self, stride: usize, next: &Node) -> Option<Range<usize>> {
        let (here, there) = (self.indexes(), next.indexes());
        let start = here.start.max(there.start.saturating_sub(stride));
        Some(start..here.end.min(there.end.saturating_sub(stride))).filter(|both| !both.is_empty())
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

    fn bytes(&self) -> usize {
        size_of_val(&self.values[..]) + size_of_val(&self.nodes[..]) + size_of_val(&self.edges[..])
    }

    fn edges_of(&self, node: usize) -> &[Edge] {
        let start = node.checked_sub(1).map_or(0, |previous| self.nodes[previous].edges_end);
        &self.edges[start as usize..self.nodes[node].edges_end as usize]
    }
}

/// A layer for each cell, and a last one with no cell free.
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
            ..128 => {
                forward::build_layers::<NARROW>(position, &usage, scope, budget, cpu, progress)
            }
            _ => forward::build_layers::<WIDE>(position, &usage, scope, budget, cpu, progress),
        };
        Some(Graph { usage, layers: layers?, kept_from: scope.kept_from(position.grid.size()) })
    }

    /// The layer of the first free cell, whose one node is where every way through the board starts.
    fn first_layer(&self) -> usize {
        self.layers.iter().position(|layer| !layer.nodes.is_empty()).unwrap_or(0)
    }

    /// The ways to fill the whole board, by ships used; empty if there is none.
    fn finished(&self) -> Vec<f64> {
        let last = &self.layers[self.layers.len() - 1];
        let skipped = last.nodes.first().map_or(0, |node| node.first as usize);
        std::iter::repeat_n(0.0, skipped).chain(last.values.iter().copied()).collect()
    }
}
