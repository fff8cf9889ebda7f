//! The total in whole numbers, for when it is too large for `f64` to hold exactly.

use std::num::Wrapping;
use std::ops::AddAssign;

use super::{Budget, Graph, Layer};

/// Below this, rounding has moved a total by far less than 2^31, so only its last 32 bits are in doubt.
const NEARLY_EXACT_BELOW: f64 = 1e18;

impl Graph {
    /// `rounded` is the total that the forward pass gave.
    pub(super) fn recount(&self, rounded: f64, budget: Budget) -> Option<u128> {
        if rounded >= NEARLY_EXACT_BELOW {
            return Some(self.count_again::<Wrapping<u128>>(Wrapping(1), budget)?.0);
        }
        let (last_bits, rounded) = (self.count_again(Wrapping(1_u32), budget)?.0, rounded as u128);
        rounded.checked_add_signed((last_bits.wrapping_sub(rounded as u32) as i32).into())
    }

    fn count_again<N: Copy + Default + AddAssign>(&self, one: N, budget: Budget) -> Option<N> {
        let bytes = |layer: &Layer| {
            size_of_val(&layer.values[..])
                + size_of_val(&layer.nodes[..])
                + size_of_val(&layer.edges[..])
        };
        let mut memory_left = budget.memory.checked_sub(self.layers.iter().map(bytes).sum())?;
        let mut counts: Vec<Vec<N>> = vec![Vec::new(); self.layers.len()];

        let start = self.layers.iter().position(|layer| !layer.nodes.is_empty()).unwrap_or(0);
        counts[start] = vec![one];
        let mut last: Vec<N> = Vec::new();
        for (cell, layer) in self.layers.iter().enumerate() {
            memory_left += size_of_val(&last[..]);
            last = std::mem::take(&mut counts[cell]);
            for (number, node) in layer.nodes.iter().enumerate() {
                for edge in layer.edges_of(number) {
                    let group = layer.choices[usize::from(edge.choice)].group;
                    let next_layer = &self.layers[usize::from(edge.layer)];
                    let (next, stride) =
                        (&next_layer.nodes[edge.node as usize], self.usage.strides[group]);
                    let sums = &mut counts[usize::from(edge.layer)];
                    if sums.is_empty() {
                        memory_left =
                            memory_left.checked_sub(size_of::<N>() * next_layer.values.len())?;
                        *sums = vec![N::default(); next_layer.values.len()];
                    }
                    let Some(here) = node.overlap(stride, next) else { continue };
                    let sums = &mut sums[next.stored(here.start + stride..here.end + stride)];
                    let from =
                        last[node.stored(here.clone())].iter().zip(&self.usage.room[group][here]);
                    for (sum, (&ways, &room)) in sums.iter_mut().zip(from) {
                        *sum += if room > 0.0 { ways } else { N::default() };
                    }
                }
            }
        }
        last.last().copied()
    }
}
