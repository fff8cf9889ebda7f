//! Draws layouts from a finished sweep, by taking each edge as often as there are ways to finish after it.

use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::{Budget, Edge, Graph, Scope, passes};
use crate::count::{Cpu, Marginals};
use crate::position::{Position, Spot};

/// Every layout of a position, counted.
pub(crate) struct Layouts(Graph);

impl Layouts {
    /// `None` if the count passes `budget`, or finds no layout.
    pub(crate) fn count(
        position: &Position,
        budget: Budget,
        progress: &dyn Fn(usize, usize),
    ) -> Option<Layouts> {
        let (cpu, [first, second, third]) = (Cpu::best(), passes(position, progress));
        let mut graph = Graph::build(position, Scope::All, budget, cpu, &first)?;
        graph.forward(cpu, &second).filter(|&total| total > 0.0)?;
        graph.backward(&mut Marginals::empty(position), cpu, &third)?;
        Some(Layouts(graph))
    }

    /// The group and spot of each ship.
    pub(crate) fn draw(&self, rng: &mut ChaCha8Rng) -> Vec<(usize, Spot)> {
        let (Graph { usage, layers, .. }, first) = (&self.0, self.0.first_layer());
        let (mut layer, mut node, mut index, mut ships) = (&layers[first], 0, 0, Vec::new());
        let water = usage.strides.len() - 1;
        loop {
            let ways = |edge: &Edge| {
                let (choice, later) =
                    (&layer.choices[usize::from(edge.choice)], &layers[usize::from(edge.layer)]);
                let (next, then) =
                    (&later.nodes[edge.node as usize], index + usage.strides[choice.group]);
                if !next.indexes().contains(&then) {
                    return 0.0;
                }
                let onward = later.values[next.stored(then..then + 1).start];
                onward * usage.has_more[choice.group][index] * choice.weight
            };
            // Only the last layer has no edge.
            let Ok(edge) = layer.edges_of(node).choose_weighted(rng, ways) else { return ships };
            let choice = &layer.choices[usize::from(edge.choice)];
            ships.extend((choice.group != water).then_some((choice.group, choice.spot)));
            index += usage.strides[choice.group];
            (layer, node) = (&layers[usize::from(edge.layer)], edge.node as usize);
        }
    }
}
