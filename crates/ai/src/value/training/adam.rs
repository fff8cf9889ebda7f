//! Backpropagation, and the AdamW optimiser (Adam with decoupled weight decay) with Polyak
//! averaging.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::super::network::{HIDDEN, Layer, Network};

pub(super) struct Optimizer {
    pub(super) current: Network,
    /// A running mean of `current`, which has less of the noise of the last few steps.
    pub(super) averaged: Network,
    gradient: Vec<Layer>,
    momentum: Vec<f32>,
    mean_square: Vec<f32>,
    steps: f32,
}

impl Optimizer {
    /// A network whose outputs start at zero.
    pub(super) fn new(inputs: usize, outputs: usize, rng: &mut ChaCha8Rng) -> Optimizer {
        let row = |_| [(); HIDDEN].map(|()| rng.random_range(-0.15..0.15));
        let mut rows: Vec<Layer> = (0..inputs).map(row).collect();
        rows.resize(inputs + outputs, [0.0; HIDDEN]);
        let zeros = vec![0.0; rows.len() * HIDDEN];
        Optimizer {
            gradient: vec![[0.0; HIDDEN]; rows.len()],
            momentum: zeros.clone(),
            mean_square: zeros,
            averaged: Network { rows: rows.clone() },
            current: Network { rows },
            steps: 0.0,
        }
    }

    /// Adds to the gradient, for `inputs` that gave these `sums`. `slopes` are the derivatives of
    /// the training loss by each output.
    #[inline(always)]
    pub(super) fn backpropagate(&mut self, inputs: [&[f32]; 2], sums: &Layer, slopes: &[f32]) {
        let (mut back, rows) = ([0.0; HIDDEN], self.gradient.len());
        for (output, &slope) in slopes.iter().enumerate().filter(|(_, slope)| **slope != 0.0) {
            let (weights, gradient) =
                (&self.current.rows[rows - 1 - output], &mut self.gradient[rows - 1 - output]);
            for unit in 0..HIDDEN {
                back[unit] += if sums[unit] > 0.0 { slope * weights[unit] } else { 0.0 };
                gradient[unit] += slope * sums[unit].max(0.0);
            }
        }
        for (first, inputs) in [(0, inputs[0]), (inputs[0].len(), inputs[1])] {
            for (row, input) in
                self.gradient[first..].iter_mut().zip(inputs).filter(|(_, input)| **input != 0.0)
            {
                row.iter_mut().zip(&back).for_each(|(sum, back)| *sum += input * back);
            }
        }
    }

    /// Takes one step against the gradient gathered since the last, and clears it.
    #[inline(always)]
    pub(super) fn step(&mut self, rate: f32, decay: f32) {
        self.steps += 1.0;
        let (square_rate, averaging) = ((1.0 / self.steps).max(0.002), 6.0 / (self.steps + 5.0));
        let weights = self.current.rows.as_flattened_mut().iter_mut();
        let weights = weights.zip(self.averaged.rows.as_flattened_mut());
        let state = self.momentum.iter_mut().zip(&mut self.mean_square);
        for (((weight, averaged), gradient), (momentum, mean_square)) in
            weights.zip(self.gradient.as_flattened_mut()).zip(state)
        {
            // The 1e-9 keeps the means for an input that is always 0 from becoming subnormal, which
            // is slow.
            let gradient = std::mem::take(gradient) + 1e-9;
            *momentum += 0.1 * (gradient - *momentum);
            *mean_square += square_rate * (gradient * gradient - *mean_square);
            *weight -= rate * (*momentum / (mean_square.sqrt() + 1e-3) + decay * *weight);
            *averaged += averaging * (*weight - *averaged);
        }
    }
}
