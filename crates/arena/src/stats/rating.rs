//! Elo ratings by the Bradley-Terry model, in which a bot of strength `a` scores `a / (a + b)`
//! against one of strength `b`.

use super::Estimate;
use super::interval::Z;

/// Elo points for each unit of the logarithm of strength.
const ELO: f64 = 400.0 / std::f64::consts::LN_10;

/// The likeliest ratings that average 0, from the `points[a][b]` that each bot took from each other.
pub(crate) fn ratings(points: &[Vec<f64>]) -> Vec<Estimate> {
    let count = points.len();
    // One more game for each two bots, drawn, keeps a bot that never lost from an endless rating.
    let taken = |a: usize, b: usize| points[a][b] + 0.5;
    let mut logs = vec![0.0; count];
    let mut spread = Vec::new();
    for _ in 0..100 {
        // The constant in `curvature` holds the average at 0, and is taken off again below.
        let (mut slope, mut curvature) = (vec![0.0; count], vec![vec![1.0; count]; count]);
        for (a, b) in (0..count).flat_map(|a| (0..count).map(move |b| (a, b))) {
            if a != b {
                let games = taken(a, b) + taken(b, a);
                let score = 1.0 / (1.0 + libm::exp(logs[b] - logs[a]));
                slope[a] += taken(a, b) - games * score;
                curvature[a][a] += games * score * (1.0 - score);
                curvature[a][b] -= games * score * (1.0 - score);
            }
        }
        spread = inverse(curvature);
        let step = |row: &Vec<f64>| row.iter().zip(&slope).map(|(a, b)| a * b).sum();
        let steps: Vec<f64> = spread.iter().map(step).collect();
        // Newton's method, with no step so long that it could overshoot.
        let longest = steps.iter().fold(1.0, |most: f64, step| most.max(step.abs()));
        logs.iter_mut().zip(steps).for_each(|(log, step)| *log += step / longest);
    }
    let estimate = |bot: usize| {
        let variance = spread[bot][bot] - 1.0 / (count * count) as f64;
        let (value, reach) = (ELO * logs[bot], Z * ELO * variance.max(0.0).sqrt());
        Estimate { value, interval: Some([value - reach, value + reach]) }
    };
    (0..count).map(estimate).collect()
}

/// Of a positive definite matrix, by Gauss-Jordan elimination in place.
fn inverse(mut rows: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    for index in 0..rows.len() {
        let mut pivot = std::mem::take(&mut rows[index]);
        let scale = std::mem::replace(&mut pivot[index], 1.0);
        pivot.iter_mut().for_each(|entry| *entry /= scale);
        for row in rows.iter_mut().filter(|row| !row.is_empty()) {
            let times = std::mem::take(&mut row[index]);
            row.iter_mut().zip(&pivot).for_each(|(entry, above)| *entry -= times * above);
        }
        rows[index] = pivot;
    }
    rows
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn three_to_one_is_191_points_and_a_clean_sweep_is_finite() {
        let [strong, weak] = ratings(&[vec![0.0, 299.5], vec![99.5, 0.0]])[..] else { panic!() };
        assert!((strong.value - 95.42).abs() < 0.01 && (weak.value + 95.42).abs() < 0.01);
        let sweep = ratings(&[vec![0.0, 1e9, 1e9], vec![0.0, 0.0, 1e9], vec![0.0; 3]]);
        assert!(sweep[0].value > 3000.0 && sweep[1].value.abs() < 0.01, "{sweep:?}");
        assert!(sweep.iter().all(|rating| rating.interval.unwrap()[1].is_finite()));
    }

    #[test]
    fn about_95_in_100_intervals_hold_the_true_rating() {
        let (truth, mut rng) = ([200.0, 50.0, -50.0, -200.0], ChaCha8Rng::seed_from_u64(1));
        let mut held = 0;
        for _ in 0..500 {
            let mut points = vec![vec![0.0; 4]; 4];
            for (a, b) in [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)].repeat(100) {
                let wins = rng.random_bool(1.0 / (1.0 + libm::exp((truth[b] - truth[a]) / ELO)));
                *(if wins { &mut points[a][b] } else { &mut points[b][a] }) += 1.0;
            }
            let intervals = ratings(&points).into_iter().map(|rating| rating.interval.unwrap());
            held += intervals.zip(truth).filter(|&([low, high], it)| low < it && it < high).count();
        }
        assert!((1860..1940).contains(&held), "{held} of 2000");
    }
}
