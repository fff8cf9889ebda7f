//! What the measuring examples share.

use std::error::Error;

use battleship_ai::drawn_rules;
use battleship_core::Rules;

/// Never used in training or tuning.
pub(crate) const SEED: u64 = 20261231;

/// A named set, a rules file, or with a number the rules that are drawn from it.
pub(crate) fn rules(word: &str) -> Result<Rules, Box<dyn Error>> {
    match (Rules::named(word), word.parse::<u64>()) {
        (Some(rules), _) => Ok(rules),
        (None, Ok(number)) => Ok(drawn_rules(SEED + number)),
        (None, Err(_)) => Ok(Rules::from_toml(&std::fs::read(word)?)?),
    }
}

/// The mean with its standard error.
pub(crate) fn estimate(values: &[f64]) -> String {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    let variance = values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (count - 1.0);
    format!("{mean:.2} ± {:.2}", (variance / count).sqrt())
}
