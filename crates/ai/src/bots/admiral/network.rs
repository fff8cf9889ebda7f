//! A network with one hidden layer. It only adds and multiplies, in a fixed order, so it chooses
//! the same shots on every platform.

use std::sync::LazyLock;

use super::features::{FEATURES, Features};

pub(super) const HIDDEN: usize = 48;

/// Written by `cargo run --release -p battleship-ai --features training --example train`.
pub(super) static TRAINED: LazyLock<Network> = LazyLock::new(|| {
    let numbers = include_str!("weights.txt").split_whitespace();
    let numbers: Vec<f32> =
        numbers.map(|number| number.parse().expect("weights are numbers")).collect();
    Network { rows: numbers.as_chunks().0.to_vec() }
});

#[derive(Clone)]
pub(super) struct Network {
    /// A row of weights from each feature to the hidden layer, then one from it to each output.
    pub(super) rows: Vec<[f32; HIDDEN]>,
}

impl Network {
    pub(super) fn hidden(&self, features: &Features) -> [f32; HIDDEN] {
        let mut sums = [0.0; HIDDEN];
        for (feature, row) in features.iter().zip(&self.rows) {
            sums.iter_mut().zip(row).for_each(|(sum, weight)| *sum += feature * weight);
        }
        sums.map(|sum: f32| sum.max(0.0))
    }

    pub(super) fn output(&self, hidden: &[f32; HIDDEN], output: usize) -> f32 {
        self.rows[FEATURES + output].iter().zip(hidden).map(|(weight, unit)| weight * unit).sum()
    }
}

/// How many misses a shot saves over the rest of the game, up to a constant for its position. The
/// network learns only what the rule of thumb gets wrong.
pub(super) fn score(network: &Network, features: &Features) -> f32 {
    features[0] + network.output(&network.hidden(features), 0)
}
