//! 95% intervals in constant memory, over rounds and not over the games within them.

use serde::Serialize;

/// The 97.5% quantile of the normal distribution.
pub(super) const Z: f64 = 1.959_963_984_540_054;

/// A measurement with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Estimate {
    /// What was measured.
    pub value: f64,
    /// The least and greatest plausible values, if there were rounds enough to tell.
    pub interval: Option<[f64; 2]>,
}

/// An amount for each unit, such as shots a game, where each round brings some of both.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Ratio {
    rounds: f64,
    amount: f64,
    units: f64,
    amount_squares: f64,
    unit_squares: f64,
    products: f64,
}

impl std::ops::Add for Ratio {
    type Output = Ratio;

    fn add(self, other: Ratio) -> Ratio {
        Ratio {
            rounds: self.rounds + other.rounds,
            amount: self.amount + other.amount,
            units: self.units + other.units,
            amount_squares: self.amount_squares + other.amount_squares,
            unit_squares: self.unit_squares + other.unit_squares,
            products: self.products + other.products,
        }
    }
}

impl Ratio {
    pub(crate) fn add_round(&mut self, amount: f64, units: f64) {
        if units > 0.0 {
            self.rounds += 1.0;
            self.amount += amount;
            self.units += units;
            self.amount_squares += amount * amount;
            self.unit_squares += units * units;
            self.products += amount * units;
        }
    }

    pub(crate) fn amount(&self) -> f64 {
        self.amount
    }

    pub(crate) fn units(&self) -> f64 {
        self.units
    }

    fn value(&self) -> Option<f64> {
        (self.rounds > 0.0).then(|| self.amount / self.units)
    }

    /// The variance of `value`, from how far each round lies from it.
    fn variance(&self, value: f64) -> Option<f64> {
        let residuals =
            self.amount_squares - 2.0 * value * self.products + value * value * self.unit_squares;
        let correction = self.rounds / (self.rounds - 1.0);
        (self.rounds > 1.0).then(|| residuals.max(0.0) * correction / (self.units * self.units))
    }

    /// The ratio with Student's interval.
    pub(crate) fn mean(&self) -> Option<Estimate> {
        let value = self.value()?;
        let reach =
            self.variance(value).map(|variance| student(self.rounds - 1.0) * variance.sqrt());
        Some(Estimate { value, interval: reach.map(|reach| [value - reach, value + reach]) })
    }

    /// A ratio between 0 and 1 with Wilson's interval, which stays honest near both ends. Its sample
    /// size is the number of independent games that would vary as these rounds do, kept between the
    /// number of rounds and the number of games.
    pub(crate) fn share(&self) -> Option<Estimate> {
        let value = self.value()?;
        let spread = value * (1.0 - value);
        let size = match self.variance(value) {
            Some(variance) if spread > 0.0 => (spread / variance).clamp(self.rounds, self.units),
            _ => self.rounds,
        };
        let pull = Z * Z / size;
        let centre = (value + pull / 2.0) / (1.0 + pull);
        let reach = (pull * spread + pull * pull / 4.0).sqrt() / (1.0 + pull);
        let interval = [(centre - reach).clamp(0.0, value), (centre + reach).clamp(value, 1.0)];
        Some(Estimate { value, interval: Some(interval) })
    }
}

/// The 97.5% quantile of Student's t distribution, to within 0.1%.
fn student(freedom: f64) -> f64 {
    const FIRST: [f64; 5] = [12.706, 4.303, 3.182, 2.776, 2.571];
    // The start of its expansion in powers of 1 / freedom.
    let series = Z + (2.372_271 + (2.822_499 + 2.555_850 / freedom) / freedom) / freedom;
    FIRST.get(freedom as usize - 1).copied().unwrap_or(series)
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    fn ratio(rounds: impl IntoIterator<Item = f64>, units: f64) -> Ratio {
        let mut ratio = Ratio::default();
        rounds.into_iter().for_each(|amount| ratio.add_round(amount, units));
        ratio
    }

    fn assert_interval(estimate: Option<Estimate>, expected: [f64; 2]) {
        let interval = estimate.unwrap().interval.unwrap();
        assert!(interval.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-3), "{interval:?}");
    }

    #[test]
    fn intervals_match_worked_examples() {
        assert_interval(ratio([1.0, 2.0, 3.0, 4.0, 5.0], 1.0).mean(), [1.037, 4.963]);
        assert_interval(ratio([0.0; 10], 1.0).share(), [0.0, 0.2775]);
        for (freedom, point) in [(6.0, 2.447), (10.0, 2.228), (30.0, 2.042), (1000.0, 1.962)] {
            assert!((student(freedom) / point - 1.0).abs() < 1e-3);
        }
        assert_eq!(Ratio::default().mean(), None);
        assert_eq!(ratio([9.0], 2.0).mean(), Some(Estimate { value: 4.5, interval: None }));
    }

    #[test]
    fn a_pair_whose_games_always_agree_counts_once() {
        let pairs = ratio((0..100).map(|pair| f64::from(pair % 2 * 2)), 2.0);
        assert_interval(pairs.share(), [0.4038, 0.5962]);
    }

    #[test]
    fn intervals_cover_the_truth_about_95_times_in_100() {
        const TRIALS: usize = 2000;
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        for (chance, agreement) in [(0.5, 0.0), (0.5, 0.8), (0.1, 0.0), (0.8, 0.5)] {
            let mut covered = [0; 2];
            for _ in 0..TRIALS {
                let mut pair = |_| {
                    let first = rng.random_bool(chance);
                    let second =
                        if rng.random_bool(agreement) { first } else { rng.random_bool(chance) };
                    f64::from(u8::from(first) + u8::from(second))
                };
                let pairs = ratio((0..100).map(&mut pair), 2.0);
                for (count, estimate) in covered.iter_mut().zip([pairs.share(), pairs.mean()]) {
                    let [low, high] = estimate.unwrap().interval.unwrap();
                    *count += usize::from((low..=high).contains(&chance));
                }
            }
            let rates = covered.map(|count| count as f64 / TRIALS as f64);
            assert!(rates.iter().all(|rate| (0.925..0.975).contains(rate)), "{rates:?}");
        }
    }
}
