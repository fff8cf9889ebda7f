//! The backward pass: finds the ways to finish from each node, and so the marginals.

use super::Graph;
use crate::count::{Cpu, Marginals};

impl Graph {
    /// Gives each spot the ways to reach it times the ways to finish after it. The ways to finish
    /// overwrite the ways to reach, so this pass needs no memory of its own.
    pub(super) fn backward(
        &mut self,
        marginals: &mut Marginals,
        cpu: Cpu,
        progress: &dyn Fn(usize),
    ) -> Option<()> {
        let end = self.layers.len() - 1;
        let finished = &mut self.layers[end].values;
        finished.fill(0.0);
        *finished.last_mut().expect("some layout uses the whole fleet") = 1.0;
        for cell in (0..end).rev() {
            if cell + 1 == self.kept_from {
                self.restore(cpu)?;
            }
            let through = cpu.run(
                #[inline(always)]
                || self.backward_layer(cell),
            );
            for (choice, weights) in self.layers[cell].choices.iter().zip(through) {
                if let Some(spots) = marginals.spots.get_mut(choice.group) {
                    spots[choice.spot] = weights.iter().sum();
                }
            }
            progress(end - cell);
        }
        Some(())
    }

    /// Returns, by choice and index, the weight of the layouts that make that choice at `cell`.
    #[inline(always)]
    fn backward_layer(&mut self, cell: usize) -> Vec<Vec<f64>> {
        let (earlier, later) = self.layers.split_at_mut(cell + 1);
        let layer = &mut earlier[cell];
        let mut through = vec![vec![0.0; self.usage.size]; layer.choices.len()];
        let mut finishes = vec![0.0; self.usage.size];
        for (number, node) in layer.nodes.iter().enumerate() {
            finishes[node.indexes()].fill(0.0);
            for edge in layer.edges_of(number) {
                let choice = &layer.choices[usize::from(edge.choice)];
                let next_layer = &later[usize::from(edge.layer) - cell - 1];
                let next = &next_layer.nodes[edge.node as usize];
                let stride = self.usage.strides[choice.group];
                let here = node.overlap(stride, next);
                let onward =
                    &next_layer.values[next.stored(here.start + stride..here.end + stride)];
                let reaches = &layer.values[node.stored(here.clone())];
                let more = &self.usage.has_more[choice.group][here.clone()];
                let sums = finishes[here.clone()]
                    .iter_mut()
                    .zip(&mut through[usize::from(edge.choice)][here]);
                for ((finish, through), ((onward, more), reach)) in
                    sums.zip(onward.iter().zip(more).zip(reaches))
                {
                    let ways = onward * more * choice.weight;
                    *finish += ways;
                    *through += ways * reach;
                }
            }
            layer.values[node.stored(node.indexes())].copy_from_slice(&finishes[node.indexes()]);
        }
        through
    }
}
