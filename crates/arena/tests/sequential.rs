//! The sequential test's error rates, by simulation. `-- --nocapture` prints them.

#![allow(clippy::print_stdout)]

use battleship_arena::{Decision, SequentialTest};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const MATCHES: u32 = 4000;
const ERROR: f64 = 0.05;

/// How the games of a simulated pair come about.
#[derive(Clone, Copy, Debug)]
enum Games {
    Independent,
    /// A fifth are drawn, and the first move is worth ten points of score.
    DrawsAndFirstMove,
    /// Both always end alike, which is the greatest variance that a pair can have.
    Alike,
}

fn pair(games: Games, score: f64, rng: &mut ChaCha8Rng) -> f64 {
    let mut game = |score: f64, draws: f64| match rng.random::<f64>() {
        luck if luck < draws => 0.5,
        luck => f64::from(u8::from(luck < score + draws / 2.0)),
    };
    match games {
        Games::Independent => (game(score, 0.0) + game(score, 0.0)) / 2.0,
        Games::DrawsAndFirstMove => (game(score + 0.1, 0.2) + game(score - 0.1, 0.2)) / 2.0,
        Games::Alike => game(score, 0.0),
    }
}

/// The share of matches that end in `decision`.
fn rate(games: Games, score: f64, decision: Decision) -> f64 {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let (mut count, mut played) = (0, 0);
    for _ in 0..MATCHES {
        let mut test = SequentialTest::new(0.05, ERROR, ERROR);
        let mut pairs = 0;
        while test.decision.is_none() && pairs < 5000 {
            test.add_pair(pair(games, score, &mut rng));
            pairs += 1;
        }
        count += u32::from(test.decision == Some(decision));
        played += 2 * pairs;
    }
    let rate = f64::from(count) / f64::from(MATCHES);
    let error = (rate * (1.0 - rate) / f64::from(MATCHES)).sqrt();
    let length = played / MATCHES;
    println!("{games:?} at {score}: {decision:?} {rate:.4} (s.e. {error:.4}), {length} games");
    rate
}

#[test]
fn wrong_decisions_are_as_rare_as_stated() {
    let bound = ERROR + 3.0 * (ERROR * (1.0 - ERROR) / f64::from(MATCHES)).sqrt();
    for games in [Games::Independent, Games::DrawsAndFirstMove, Games::Alike] {
        assert!(rate(games, 0.5, Decision::Stronger) < bound);
        assert!(rate(games, 0.55, Decision::NotStronger) < bound);
    }
}

#[test]
fn clear_differences_are_found() {
    assert!(rate(Games::Independent, 0.6, Decision::Stronger) > 0.99);
    assert!(rate(Games::Independent, 0.45, Decision::NotStronger) > 0.99);
}
