//! The forward pass again, along edges that are known: for values that were not kept, and for a total
//! that is too large for `f64` to hold exactly.

use std::num::Wrapping;
use std::ops::AddAssign;

use super::{Budget, Graph, Layer};
use crate::count::Cpu;

/// Below this, rounding has moved a total by far less than 2^31, so only its last 32 bits are in doubt.
const NEARLY_EXACT_BELOW: f64 = 1e18;

impl Graph {
    /// The total in whole numbers. `rounded` is the one that the forward pass gave.
    pub(super) fn recount(&self, rounded: f64, budget: Budget, cpu: Cpu) -> Option<u128> {
        if rounded >= NEARLY_EXACT_BELOW {
            return Some(self.total(Wrapping(1_u128), budget, cpu)?.0);
        }
        let (last_bits, rounded) = (self.total(Wrapping(1_u32), budget, cpu)?.0, rounded as u128);
        rounded.checked_add_signed((last_bits.wrapping_sub(rounded as u32) as i32).into())
    }

    fn total<N: Copy + Default + AddAssign>(&self, one: N, budget: Budget, cpu: Cpu) -> Option<N> {
        let held: usize = self.layers.iter().map(Layer::bytes).sum();
        let mut values = self.first_values(one);
        for cell in 0..self.layers.len() - 1 {
            let all_or_none = |ways, weight| if weight > 0.0 { ways } else { N::default() };
            self.replay(cell, &mut values, all_or_none, cpu);
            values[cell] = Vec::new();
            let more: usize = values.iter().map(|values| size_of_val(&values[..])).sum();
            budget.memory.checked_sub(held + more)?;
        }
        values.last()?.last().copied()
    }

    /// Gives the layers before `kept_from` their values back, in the room of the later layers that they
    /// have no edge to.
    pub(super) fn restore(&mut self, cpu: Cpu) {
        let edges = self.layers[..self.kept_from].iter().flat_map(|layer| &layer.edges);
        let needed = edges.map(|edge| usize::from(edge.layer) + 1).fold(self.kept_from, usize::max);
        self.layers.truncate(needed);
        let mut values = self.first_values(1.0);
        values.truncate(self.kept_from);
        for cell in 0..self.kept_from {
            self.replay(cell, &mut values, |ways, weight| ways * weight, cpu);
        }
        self.layers.iter_mut().zip(values).for_each(|(layer, values)| layer.values = values);
    }

    /// By layer: `one` way to reach the first node, and nothing yet for any other.
    fn first_values<N: Copy>(&self, one: N) -> Vec<Vec<N>> {
        let mut values = vec![Vec::new(); self.layers.len()];
        values[self.first_layer()] = vec![one];
        values
    }

    /// Adds the ways to reach the nodes at `cell` to those of the later layers that `values` has.
    fn replay<N: Copy + Default + AddAssign>(
        &self,
        cell: usize,
        values: &mut [Vec<N>],
        times: impl Fn(N, f64) -> N,
        cpu: Cpu,
    ) {
        let (layer, (earlier, later)) = (&self.layers[cell], values.split_at_mut(cell + 1));
        cpu.run(
            #[inline(always)]
            || {
                for (number, node) in layer.nodes.iter().enumerate() {
                    for edge in layer.edges_of(number) {
                        let to = usize::from(edge.layer);
                        let Some(sums) = later.get_mut(to - cell - 1) else { continue };
                        if sums.is_empty() {
                            *sums = vec![N::default(); self.layers[to].size()];
                        }
                        let choice = &layer.choices[usize::from(edge.choice)];
                        let next = &self.layers[to].nodes[edge.node as usize];
                        let stride = self.usage.strides[choice.group];
                        let Some(here) = node.overlap(stride, next) else { continue };
                        let sums = &mut sums[next.stored(here.start + stride..here.end + stride)];
                        let reaches = &earlier[cell][node.stored(here.clone())];
                        let from = reaches.iter().zip(&self.usage.room[choice.group][here]);
                        for (sum, (&ways, room)) in sums.iter_mut().zip(from) {
                            *sum += times(ways, room * choice.weight);
                        }
                    }
                }
            },
        );
    }
}
