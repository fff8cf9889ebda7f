//! What the measuring examples share.

use battleship_ai::ControlVariate;
use battleship_core::Rules;

/// Never used in training or tuning.
pub(crate) const SEED: u64 = 20261229;

pub(crate) fn control_variate(rules: &str) -> Option<ControlVariate> {
    let path = format!("{}/src/value/weights/{rules}-luck.txt", env!("CARGO_MANIFEST_DIR"));
    ControlVariate::new(&Rules::named(rules)?, &std::fs::read_to_string(path).ok()?)
}

pub(crate) fn estimate(values: Vec<f64>) -> String {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    let deviation =
        (values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (count - 1.0)).sqrt();
    format!("{mean:.2} ± {:.2} (deviation {deviation:.1}, of {count})", deviation / count.sqrt())
}
