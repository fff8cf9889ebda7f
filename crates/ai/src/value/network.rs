//! A multilayer perceptron with one hidden layer of ReLU units. It has no biases, as one input is
//! always 1. It only adds and multiplies, in a fixed order, so it gives the same bits on every
//! platform.

/// The number of hidden units, chosen by hand.
pub(super) const HIDDEN: usize = 96;

pub(super) type Layer = [f32; HIDDEN];

#[derive(Clone)]
pub(super) struct Network {
    /// A row of weights from each input to the hidden layer, then one from it to each output.
    pub(super) rows: Vec<Layer>,
}

impl Network {
    /// Takes so many rows from the front of `numbers`.
    pub(super) fn read(numbers: &mut impl Iterator<Item = f32>, rows: usize) -> Network {
        let row = |_| [(); HIDDEN].map(|()| numbers.next().unwrap_or(0.0));
        Network { rows: (0..rows).map(row).collect() }
    }

    /// Adds `inputs`, which are numbered from `first`, to the hidden layer's `sums`
    /// (pre-activations).
    #[inline(always)]
    pub(super) fn feed(&self, mut sums: Layer, first: usize, inputs: &[f32]) -> Layer {
        for (input, row) in
            inputs.iter().zip(&self.rows[first..]).filter(|(input, _)| **input != 0.0)
        {
            sums.iter_mut().zip(row).for_each(|(sum, weight)| *sum += input * weight);
        }
        sums
    }

    /// Outputs are counted from the last row.
    #[inline(always)]
    pub(super) fn output(&self, sums: &Layer, output: usize) -> f32 {
        let (row, mut lanes) = (&self.rows[self.rows.len() - 1 - output], [0.0; 8]);
        (0..HIDDEN).for_each(|unit| lanes[unit % 8] += row[unit] * sums[unit].max(0.0));
        lanes.iter().sum()
    }
}
