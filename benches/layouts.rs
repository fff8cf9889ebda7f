//! How long a random layout takes, and how far the cells' shares of many are from the exact odds.
//! `cargo bench --bench layouts -- DRAWS` sets their number.

#![allow(clippy::print_stdout)]

mod common;

use battleship_ai::{Effort, Solver};
use battleship_core::{Class, Layout, Rules, RulesSpec, Target, Touching};
use common::time;
use rayon::prelude::*;

/// Never used in tuning.
const SEED: u64 = 20_261_226_000_000;

fn main() {
    let draws: u64 = std::env::args().find_map(|word| word.parse().ok()).unwrap_or(200_000);
    println!(
        "| Fleet | Set-up | A draw | Draws | Largest gap | One standard error | Mean square z |"
    );
    for name in ["german", "sea-battle-9"] {
        measure(name, Rules::named(name).expect("a named set").spec().clone(), draws);
    }
    let german = [(5, 1), (4, 2), (3, 3), (2, 4)];
    for (name, side, touching, fleet, share) in [
        ("german on 9x9", 9, Touching::Never, german, 4),
        ("german on 8x8, corners", 8, Touching::Corners, german, 4),
        ("german on 6x6, touching", 6, Touching::Allowed, german, 4),
        ("13 ships, 42 cells, 10x10", 10, Touching::Never, [(5, 2), (4, 3), (3, 4), (2, 4)], 4),
        ("14 ships, 44 cells, 10x10", 10, Touching::Never, [(5, 2), (4, 3), (3, 4), (2, 5)], 4),
    ] {
        let class =
            |(length, count): (usize, usize)| Class::new(format!("L{length}"), length, count);
        let mut spec = RulesSpec::new(side, side, fleet.map(class).into());
        spec.touching = touching;
        measure(name, spec, draws / share);
    }
}

fn measure(name: &str, spec: RulesSpec, draws: u64) {
    let set_up = time(|| Rules::new(spec.clone()).and_then(|rules| Layout::check_uniform(&rules)));
    let rules = Rules::new(spec).expect("the fleet fits");
    let draw = |index: u64| Layout::random(&rules, SEED + index).expect("the fleet fits").cells();
    let each = time(|| (0..500).map(draw).collect::<Vec<_>>()) / 500;
    let fleets: Vec<_> = (0..draws).into_par_iter().map(draw).collect();
    let exact = Solver::new().effort(Effort::Exact).solve(&Target::new(&rules)).expect("it counts");
    let (mut largest, mut error, mut squares) = (0.0_f64, 0.0_f64, Vec::new());
    for cell in rules.cells() {
        let share =
            fleets.iter().filter(|fleet| fleet.contains(cell)).count() as f64 / draws as f64;
        let odds = exact.at(cell);
        let (gap, stderr) = (share - odds, (odds * (1.0 - odds) / draws as f64).sqrt());
        (largest, error) = (largest.max(gap.abs()), error.max(stderr));
        squares.extend((stderr > 0.0).then(|| (gap / stderr).powi(2)));
    }
    let (largest, error) = (100.0 * largest, 100.0 * error);
    let mean = squares.iter().sum::<f64>() / squares.len() as f64;
    println!(
        "| {name} | {set_up:.0?} | {each:.1?} | {draws} | {largest:.2} | {error:.2} | {mean:.2} |"
    );
}
