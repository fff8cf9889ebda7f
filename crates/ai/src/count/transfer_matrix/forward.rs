//! The forward pass: finds the ways to reach each node.

use std::num::Wrapping;
use std::ops::AddAssign;

use super::Graph;
use crate::count::Cpu;

impl Graph {
    /// Gives the layers from `kept_from` on their values, and returns the weight of all layouts.
    pub(super) fn forward(&mut self, cpu: Cpu, progress: &dyn Fn(usize)) -> Option<f64> {
        let mut values = self.first_values(1.0);
        for cell in 0..self.layers.len() {
            progress(cell);
            self.forward_layer(cell, &mut values, |ways, weight| ways * weight, cpu)?;
            let done = std::mem::take(&mut values[cell]);
            if cell >= self.kept_from {
                self.layers[cell].values = done;
            }
        }
        let last = self.layers.last()?;
        // Where no cell is usable, the sweep starts at its end with no ship used.
        let uses_all = last.nodes.iter().any(|node| node.indexes().end == self.usage.size);
        Some(last.values.last().copied().filter(|_| uses_all).unwrap_or(0.0))
    }

    /// Gives the layers before `kept_from` their values back, in the room of the later layers that they
    /// have no edge to.
    pub(super) fn restore(&mut self, cpu: Cpu) -> Option<()> {
        let edges = self.layers[..self.kept_from].iter().flat_map(|layer| &layer.edges);
        let needed = edges.map(|edge| usize::from(edge.layer) + 1).fold(self.kept_from, usize::max);
        self.layers[needed..].iter_mut().for_each(|layer| layer.values = Vec::new());
        let mut values = self.first_values(1.0);
        values.truncate(self.kept_from);
        for cell in 0..self.kept_from {
            self.forward_layer(cell, &mut values, |ways, weight| ways * weight, cpu)?;
        }
        self.layers.iter_mut().zip(values).for_each(|(layer, values)| layer.values = values);
        Some(())
    }

    /// The number of layouts in whole numbers, for when `f64` is too narrow. Only a few layers have values
    /// at once, so this stays within the budget.
    pub(super) fn recount(mut self, cpu: Cpu) -> Option<u128> {
        self.layers.iter_mut().for_each(|layer| layer.values = Vec::new());
        let mut values = self.first_values(Wrapping(1_u128));
        for cell in 0..self.layers.len() - 1 {
            let all_or_none = |ways, weight| if weight > 0.0 { ways } else { Wrapping(0) };
            self.forward_layer(cell, &mut values, all_or_none, cpu)?;
            values[cell] = Vec::new();
        }
        Some(values.last()?.last()?.0)
    }

    /// By layer: `one` way to reach the first node, and nothing yet for any other.
    fn first_values<N: Copy>(&self, one: N) -> Vec<Vec<N>> {
        let mut values = vec![Vec::new(); self.layers.len()];
        values[self.first_layer()] = vec![one];
        values
    }

    /// Adds the ways to reach the nodes at `cell` to those of the later layers that `values` has.
    fn forward_layer<N: Copy + Default + AddAssign>(
        &self,
        cell: usize,
        values: &mut [Vec<N>],
        times: impl Fn(N, f64) -> N,
        cpu: Cpu,
    ) -> Option<()> {
        let (layer, (earlier, later)) = (&self.layers[cell], values.split_at_mut(cell + 1));
        cpu.run(
            #[inline(always)]
            || {
                for (number, node) in layer.nodes.iter().enumerate() {
                    for edge in layer.edges_of(number) {
                        let to = usize::from(edge.layer);
                        let Some(sums) = later.get_mut(to - cell - 1) else { continue };
                        if sums.is_empty() {
                            sums.try_reserve_exact(self.layers[to].size()).ok()?;
                            sums.resize(self.layers[to].size(), N::default());
                        }
                        let choice = &layer.choices[usize::from(edge.choice)];
                        let next = &self.layers[to].nodes[edge.node as usize];
                        let stride = self.usage.strides[choice.group];
                        let here = node.overlap(stride, next);
                        let sums = &mut sums[next.stored(here.start + stride..here.end + stride)];
                        let reaches = &earlier[cell][node.stored(here.clone())];
                        let from = reaches.iter().zip(&self.usage.has_more[choice.group][here]);
                        for (sum, (&ways, more)) in sums.iter_mut().zip(from) {
                            *sum += times(ways, more * choice.weight);
                        }
                    }
                }
                Some(())
            },
        )
    }
}
