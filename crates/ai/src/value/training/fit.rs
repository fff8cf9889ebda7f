//! Gradient descent on a network, by Adam.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::super::network::{HIDDEN, Layer, Network};

pub(super) struct Learner {
    pub(super) current: Network,
    /// A running mean of `current`, which has less of the noise of the last few steps.
    pub(super) settled: Network,
    gradient: Vec<Layer>,
    momentum: Vec<f32>,
    scale: Vec<f32>,
    steps: f32,
}

impl Learner {
    /// A network whose outputs start at zero.
    pub(super) fn new(inputs: usize, outputs: usize, rng: &mut ChaCha8Rng) -> Learner {
        let row = |_| [(); HIDDEN].map(|()| rng.random_range(-0.15..0.15));
        let mut rows: Vec<Layer> = (0..inputs).map(row).collect();
        rows.resize(inputs + outputs, [0.0; HIDDEN]);
        let zeros = vec![0.0; rows.len() * HIDDEN];
        Learner {
            gradient: vec![[0.0; HIDDEN]; rows.len()],
            momentum: zeros.clone(),
            scale: zeros,
            settled: Network { rows: rows.clone() },
            current: Network { rows },
            steps: 0.0,
        }
    }

    /// Notes how the loss grows with each output, for `inputs` that gave these `sums`.
    #[inline(always)]
    pub(super) fn blame(&mut self, inputs: [&[f32]; 2], sums: &Layer, slopes: &[f32]) {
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

    /// Steps against all that has been blamed since the last step.
    #[inline(always)]
    pub(super) fn step(&mut self, rate: f32, decay: f32) {
        self.steps += 1.0;
        let (scaling, settling) = ((1.0 / self.steps).max(0.002), 6.0 / (self.steps + 5.0));
        let weights = self.current.rows.as_flattened_mut().iter_mut();
        let weights = weights.zip(self.settled.rows.as_flattened_mut());
        let state = self.momentum.iter_mut().zip(&mut self.scale);
        for (((weight, settled), gradient), (momentum, scale)) in
            weights.zip(self.gradient.as_flattened_mut()).zip(state)
        {
            // A trace keeps the sums for an input that is always 0 from fading into slow numbers.
            let gradient = std::mem::take(gradient) + 1e-9;
            *momentum += 0.1 * (gradient - *momentum);
            *scale += scaling * (gradient * gradient - *scale);
            *weight -= rate * (*momentum / (scale.sqrt() + 1e-3) + decay * *weight);
            *settled += settling * (*weight - *settled);
        }
    }
}
