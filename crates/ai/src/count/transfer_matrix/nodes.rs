//! Finds the nodes and edges. It tracks only whether each index of a node can be reached, and not in how
//! many ways, so a node takes a few words and a sweep that is too large fails before any arithmetic.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::room::Room;
use super::usage::{UsageIndex, span};
use super::{Budget, Choice, Edge, Layer, Node, Scope};
use crate::count::Cpu;
use crate::count::bits::Bits;
use crate::position::{Grid, Position};

/// What tells nodes apart: the cells claimed, and how many more ships may be vertical.
type Key<const W: usize> = (Bits<W>, Option<u8>);

/// The nodes of a layer that has not been reached yet.
#[derive(Default)]
struct Pending<const W: usize> {
    /// Positions in `keys`, by the key's hash. A map that held the keys too would outgrow the processor's cache.
    numbers: HashTable<u32>,
    keys: Vec<Key<W>>,
    /// For each key, the set of indexes that can be reached.
    reached: Vec<u64>,
}

struct LayerBuilder<'a, const W: usize> {
    usage: &'a UsageIndex,
    room: &'a Room,
    pending: Vec<Pending<W>>,
    /// Finished with, but kept because fresh memory is slow.
    spare: Vec<Pending<W>>,
    memory_left: usize,
}

/// The cells that a choice needs free, and those that it claims.
type Footprint<const W: usize> = (Bits<W>, Bits<W>);

pub(super) fn build_layers<const W: usize>(
    position: &Position,
    usage: &UsageIndex,
    scope: Scope,
    budget: Budget,
    cpu: Cpu,
    progress: &dyn Fn(usize),
) -> Option<Vec<Layer>> {
    let cells = position.grid.size();
    let pending = (0..=cells).map(|_| Pending::default()).collect();
    let room = &Room::new(position, usage, scope);
    let most_down = if let Scope::MostDown(ships) = scope { Some(ships as u8) } else { None };
    let mut builder =
        LayerBuilder::<W> { usage, room, pending, spare: Vec::new(), memory_left: budget.at_first };

    // Cells that no ship can use start out claimed, which merges nodes that differ only there.
    let groups = position.groups.iter();
    let usable: Bits<W> = groups
        .flat_map(|group| group.spots().flat_map(|spot| position.grid.cells(spot, group.length)))
        .collect();
    if (0..cells).any(|cell| position.open[cell] && !usable.contains(cell)) {
        return Some(vec![Layer::default()]);
    }
    let unusable = (0..cells).filter(|&cell| !usable.contains(cell)).collect();
    let (layer, _) = builder.node(unusable, most_down)?;
    builder.pending[layer].reached[0] = 1;

    let layer = |cell: usize| {
        progress(cell);
        builder.memory_left += budget.after(cell + 1, cells) - budget.after(cell, cells);
        let (choices, footprints) = choices(position, cell);
        cpu.run(
            #[inline(always)]
            || builder.expand(cell, choices, &footprints),
        )
    };
    (0..=cells).map(layer).collect()
}

fn choices<const W: usize>(position: &Position, cell: usize) -> (Vec<Choice>, Vec<Footprint<W>>) {
    let mut all = Vec::new();
    let Some(&is_hit) = position.open.get(cell) else { return Default::default() };
    if !is_hit {
        let only: Bits<W> = [cell].into_iter().collect();
        all.push((Choice { group: position.groups.len(), spot: 0, weight: 1.0 }, (only, only)));
    }
    for (group, ships) in position.groups.iter().enumerate() {
        for spot in [false, true].map(|down| Grid::spot(cell, down)) {
            if ships.weights[spot] > 0.0 {
                let cells = position.grid.cells(spot, ships.length).collect();
                let claim = position.claim(spot, ships.length).collect();
                all.push((Choice { group, spot, weight: ships.weights[spot] }, (cells, claim)));
            }
        }
    }
    all.into_iter().unzip()
}

impl<const W: usize> LayerBuilder<'_, W> {
    /// What a pending node is charged. It is more than the node holds, since it also sets aside a whole
    /// vector for the later passes to work in.
    fn pending_size(&self) -> usize {
        8 * self.usage.size + 3 * (size_of::<Key<W>>() + 4)
    }

    #[inline(always)]
    fn spend(&mut self, bytes: usize) -> Option<()> {
        self.memory_left = self.memory_left.checked_sub(bytes)?;
        Some(())
    }

    /// The layer and number of the node with these cells claimed, which is added if it is new.
    #[inline(always)]
    fn node(&mut self, claimed: Bits<W>, downs: Option<u8>) -> Option<(usize, usize)> {
        let layer = (!claimed).first()?;
        // Every way through the board ends at one node.
        let key = (claimed, downs.filter(|_| layer + 1 < self.pending.len()));
        if self.pending[layer].keys.is_empty() {
            self.pending[layer] = self.spare.pop().unwrap_or_default();
        }
        let pending = &mut self.pending[layer];
        let next = pending.keys.len();
        let (keys, hash) = (&pending.keys, |key| FxBuildHasher.hash_one(key));
        pending.numbers.try_reserve(1, |&it| hash(keys[it as usize])).ok()?;
        let entry = pending.numbers.entry(
            hash(key),
            |&it| keys[it as usize] == key,
            |&it| hash(keys[it as usize]),
        );
        let number = *entry.or_insert(next as u32).get() as usize;
        if number == next {
            let before = pending.keys.capacity();
            if next == before {
                let more = (next / 4).max(4);
                pending.keys.try_reserve_exact(more).ok()?;
                pending.reached.try_reserve_exact(more * self.usage.words()).ok()?;
            }
            pending.keys.push(key);
            pending.reached.resize((next + 1) * self.usage.words(), 0);
            let grown = pending.keys.capacity() - before;
            self.spend(grown * self.pending_size())?;
        }
        Some((layer, number))
    }

    /// Makes every choice from every node of one layer.
    #[inline(always)]
    fn expand(
        &mut self,
        cell: usize,
        choices: Vec<Choice>,
        footprints: &[Footprint<W>],
    ) -> Option<Layer> {
        let usage = self.usage;
        let mut current = std::mem::take(&mut self.pending[cell]);
        let mut layer = Layer { choices, ..Layer::default() };
        layer.nodes.try_reserve_exact(current.keys.len()).ok()?;
        let mut offset = 0;
        let mut after = vec![0; usage.words()];
        for (&(claimed, downs), reached) in
            current.keys.iter().zip(current.reached.chunks(after.len()))
        {
            let edges = layer.edges.len();
            layer.edges.try_reserve(footprints.len()).ok()?;
            for (index, (choice, &(cells, claim))) in
                layer.choices.iter().zip(footprints).enumerate()
            {
                let down = (choice.spot % 2) as u8;
                if claimed.meets(cells) || downs.is_some_and(|left| left < down) {
                    continue;
                }
                usage.use_one(choice.group, reached, &mut after);
                let fitting = self.room.suffices_for(claimed | claim);
                after.iter_mut().zip(fitting).for_each(|(word, fitting)| *word &= fitting);
                if after.iter().all(|&word| word == 0) {
                    continue;
                }
                let (next, node) = self.node(claimed | claim, downs.map(|left| left - down))?;
                let there = &mut self.pending[next].reached[node * after.len()..];
                there.iter_mut().zip(&after).for_each(|(word, more)| *word |= more);
                layer.edges.push(Edge {
                    choice: index as u16,
                    layer: next as u16,
                    node: node as u32,
                });
            }
            let indexes = span(reached);
            layer.nodes.push(Node {
                offset: offset as u32,
                first: indexes.start as u32,
                len: indexes.len() as u32,
                edges_end: layer.edges.len() as u32,
            });
            offset += indexes.len();
            let edges = layer.edges.len() - edges;
            // Its values are charged now, though they come with the forward pass.
            self.spend(8 * indexes.len() + size_of::<Node>() + edges * size_of::<Edge>())?;
        }
        layer.edges.shrink_to_fit();
        if !current.keys.is_empty() {
            current.numbers.clear();
            current.keys.clear();
            current.reached.clear();
            self.spare.push(current);
        }
        Some(layer)
    }
}
