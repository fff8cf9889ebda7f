//! Gradient descent on a network, by Adam.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::super::features::{FEATURES, Features};
use super::super::network::{HIDDEN, Network};

const BATCH: usize = 512;

pub(super) struct Learner {
    pub(super) current: Network,
    /// A running mean of `current`, which has less of the noise of the last few batches.
    pub(super) settled: Network,
    gradient: Vec<[f32; HIDDEN]>,
    momentum: Vec<f32>,
    scale: Vec<f32>,
    samples: usize,
}

impl Learner {
    /// A network whose outputs start at zero.
    pub(super) fn new(outputs: usize, rng: &mut ChaCha8Rng) -> Self {
        let mut rows: Vec<[f32; HIDDEN]> =
            (0..FEATURES).map(|_| [(); HIDDEN].map(|()| rng.random_range(-0.15..0.15))).collect();
        rows.resize(FEATURES + outputs, [0.0; HIDDEN]);
        let zeros = vec![0.0; rows.len() * HIDDEN];
        Learner {
            gradient: vec![[0.0; HIDDEN]; rows.len()],
            momentum: zeros.clone(),
            scale: zeros,
            settled: Network { rows: rows.clone() },
            current: Network { rows },
            samples: 0,
        }
    }

    /// Notes that the loss grows by `slope` with one output for these features.
    pub(super) fn blame(
        &mut self,
        features: &Features,
        hidden: &[f32; HIDDEN],
        output: usize,
        slope: f32,
    ) {
        let onward = &self.current.rows[FEATURES + output];
        let back: [f32; HIDDEN] =
            std::array::from_fn(|unit| if hidden[unit] > 0.0 { slope * onward[unit] } else { 0.0 });
        for (row, feature) in self.gradient.iter_mut().zip(features) {
            row.iter_mut().zip(&back).for_each(|(sum, back)| *sum += feature * back);
        }
        self.gradient[FEATURES + output]
            .iter_mut()
            .zip(hidden)
            .for_each(|(sum, unit)| *sum += slope * unit);
    }

    /// Ends one sample, and takes a step if that fills a batch.
    pub(super) fn next_sample(&mut self, rate: f32, decay: f32) {
        self.samples += 1;
        if !self.samples.is_multiple_of(BATCH) {
            return;
        }
        let steps = (self.samples / BATCH) as f32;
        let weights = self
            .current
            .rows
            .as_flattened_mut()
            .iter_mut()
            .zip(self.settled.rows.as_flattened_mut());
        let state = self.momentum.iter_mut().zip(&mut self.scale);
        for (((weight, settled), gradient), (momentum, scale)) in
            weights.zip(self.gradient.as_flattened_mut()).zip(state)
        {
            let gradient = std::mem::take(gradient) / BATCH as f32;
            *momentum += 0.1 * (gradient - *momentum);
            *scale += (1.0 / steps).max(0.002) * (gradient * gradient - *scale);
            *weight -= rate * (*momentum / (scale.sqrt() + 1e-6) + decay * *weight);
            *settled += (4.0 / (steps + 3.0)).max(0.001) * (*weight - *settled);
        }
    }
}
