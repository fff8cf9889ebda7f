//! Fits the equilibrium that `nemesis` plays safely by, and measures what other play gains against the one
//! in its source: `equilibrium fit` or `equilibrium check`. See `docs/bots.md`.

#![allow(clippy::print_stdout)]

#[allow(dead_code)]
mod common;

use battleship_ai::Mix;
use battleship_core::Rules;
use common::{SEED, estimate};

const ROUNDS: u64 = 12;
const GAMES: u64 = 2000;
/// The first step, in weight for each shot that a trait gains. Later steps shrink, which averages the rounds.
const STEP: f64 = 0.2;

fn main() {
    let rules = Rules::classic();
    match std::env::args().nth(1).as_deref() {
        Some("fit") => fit(&rules),
        _ => check(&rules),
    }
}

fn fit(rules: &Rules) {
    let mut mix = Mix([1.5, 0.0, 0.0, 0.0, 0.0, 1.5, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]);
    for round in 0..ROUNDS {
        let slopes = mix.slopes(rules, GAMES, round);
        mix = mix.moved(STEP / (1.0 + round as f64 / 2.0), &slopes);
        println!("slopes {slopes:5.2?}\n   {mix:5.2?}");
    }
}

fn check(rules: &Rules) {
    let safe = Mix::EQUILIBRIUM;
    let best = safe.moved(3.0, &safe.slopes(rules, 2 * GAMES, SEED + 1));
    let touching = |side: f64| safe.moved(side, &std::array::from_fn(|at| f64::from(at == 10)));
    let others = [
        ("Uniform", Mix([0.0; _])),
        ("Further to the edge", safe.moved(1.0, &safe.0)),
        ("Never side by side", touching(-8.0)),
        ("Often side by side", touching(2.0)),
        ("The best response", best),
    ];
    let shots = |hider: &Mix, searcher: &Mix| estimate(&hider.shots(rules, searcher, GAMES, SEED));
    println!("| Mix | Its fleets, against the safe search | Its search, against safe fleets |");
    println!("| The equilibrium | {} | |", shots(&safe, &safe));
    for (name, mix) in others {
        println!("| {name} | {} | {} |", shots(&mix, &safe), shots(&safe, &mix));
    }
}
