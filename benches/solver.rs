//! The solver's and the admiral's speed, on one core, in runs of the baseline.
//! With `-- strength`, the simpler bots' shots, and what placement gains, instead.

#![allow(clippy::print_stdout)]

mod common;

use std::time::Duration;

use battleship_ai::{Effort, Placement, Prior, Simulation, Solver, Strategy, solve};
use battleship_core::{Rules, Shot, Target};
use common::{baseline_run, fastest, project, time};
use rayon::prelude::*;
use serde_json::Value;

/// Never used in training or tuning.
const SEED: u64 = 20_261_225;

fn main() {
    if std::env::args().any(|word| word == "strength") {
        strength();
        placement();
    } else if let Some(run) = baseline_run() {
        speed(run);
    }
}

fn simulation(rules: &Rules, strategy: Strategy) -> Simulation {
    Simulation::new(rules.clone(), strategy, SEED)
}

/// Every `step`th position of some games by `random` and by `admiral`, and the reference positions.
fn positions(rules: &Rules, games: u64, step: usize) -> Vec<Target> {
    let play = |strategy: Strategy| {
        (0..games).map(move |game| simulation(rules, strategy).play(game).expect("named rules"))
    };
    let played = play(Strategy::Random).chain(play(Strategy::Admiral));
    let stages = played.flat_map(|game| {
        (0..game.shots().len()).step_by(step).map(move |shots| game.rewound(shots))
    });
    let reference = std::fs::read_to_string(project("../shared/data/positions.jsonl"))
        .expect("it lies beside the baseline");
    let read = |line: &str| {
        let position: Value = serde_json::from_str(line)
            .ok()
            .filter(|p: &Value| p["rules"].as_str() == rules.name())?;
        let mut target = Target::new(rules);
        for shot in position["shots"].as_array()? {
            target.record(Shot::parse(shot.as_str()?, rules).ok()?).ok()?;
        }
        Some(target)
    };
    stages.chain(reference.lines().filter_map(read)).collect()
}

/// The time of the slowest position, and the largest error. The slowest few are timed again, so
/// that one disturbed by another process is not taken for the worst.
fn worst(positions: &[Target]) -> (Duration, f64) {
    let mut stderr: f64 = 0.0;
    let timed = |target| {
        (fastest(2, || stderr = stderr.max(solve(target).expect("a real game").stderr())), target)
    };
    let mut times: Vec<(Duration, &Target)> = positions.iter().map(timed).collect();
    times.sort_by_key(|&(time, _)| std::cmp::Reverse(time));
    times.truncate(times.len() / 20 + 1);
    // In rounds, since a disturbance can outlast many tries in a row.
    for _ in 0..7 {
        for (time, target) in &mut times {
            *time = fastest(1, || solve(target)).min(*time);
        }
    }
    (times.iter().map(|&(time, _)| time).max().unwrap_or_default(), stderr)
}

fn speed(run: Duration) {
    let show = |what: &str, time: Duration| {
        let runs = time.div_duration_f64(run);
        let runs = if runs < 0.01 { format!("1/{:.0}", 1.0 / runs) } else { format!("{runs:.3}") };
        println!("{what:<64}{time:>10.2?}{runs:>9} runs");
    };
    show("baseline", run);
    let classic = Rules::classic();
    let all = positions(&classic, 100, 1);
    let (slowest, stderr) = worst(&all);
    assert_eq!(stderr, 0.0);
    show(&format!("classic, exact, worst of {} positions", all.len()), slowest);

    let admiral = simulation(&classic, Strategy::Admiral);
    show(
        "admiral, a classic game, mean of 200",
        time(|| (0..200).map(|game| admiral.play(game)).collect::<Vec<_>>()) / 200,
    );

    for (name, layouts, tries) in [
        ("russian", 1_855_545_978_831_780, 5),
        ("battle-of-ships", 76_712_868_571_608_496, 1),
        ("hasbro", 30_093_975_536, 5),
        ("german", 26_509_655_816_984, 5),
        ("sea-battle-8", 382_820_608, 5),
        ("sea-battle-9", 213_723_152, 5),
    ] {
        let empty = Target::new(&Rules::named(name).expect("a named set"));
        let count = || {
            assert_eq!(
                Solver::new().effort(Effort::Exact).solve(&empty).map(|odds| odds.layouts()),
                Ok(Some(layouts))
            )
        };
        show(&format!("{name}, --exact, empty board"), fastest(tries, count));
    }
    for name in Rules::names().skip(1) {
        let all = positions(&Rules::named(name).expect("a named set"), 10, 2);
        let (slowest, stderr) = worst(&all);
        show(
            &format!("{name}, worst of {} positions, error at most {stderr:.4}", all.len()),
            slowest,
        );
    }
}

/// The mean and its standard error.
fn estimate(values: &[f64], decimals: usize) -> String {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    let variance = values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (count - 1.0);
    format!("{mean:.decimals$} ± {:.decimals$}", (variance / count).sqrt())
}

fn play(simulation: &Simulation, games: u64) -> Vec<Target> {
    (0..games).into_par_iter().map(|game| simulation.play(game).expect("named rules")).collect()
}

fn shots(simulation: &Simulation, games: u64) -> String {
    estimate(
        &play(simulation, games).iter().map(|game| game.shots().len() as f64).collect::<Vec<f64>>(),
        1,
    )
}

fn strength() {
    let bots = [Strategy::Random, Strategy::Hunter, Strategy::Density];
    println!("mean shots by {:?}, over 2,000 games", bots.map(Strategy::name));
    for name in Rules::names() {
        let rules = Rules::named(name).expect("a named set");
        println!(
            "| `{name}` | {} |",
            bots.map(|bot| shots(&simulation(&rules, bot), 2000)).join(" | ")
        );
    }
}

fn placement() {
    println!("\nclassic shots against uniform and evasive fleets, over 1,000 games");
    for (bot, prior) in [
        (Strategy::Density, Prior::Uniform),
        (Strategy::Admiral, Prior::Uniform),
        (Strategy::Admiral, Prior::Human),
    ] {
        let against = |placement: Placement| {
            shots(&simulation(&Rules::classic(), bot).prior(prior).placement(placement), 1000)
        };
        println!(
            "| {bot}, {prior:?} prior | {} | {} |",
            against(Placement::Uniform),
            against(Placement::Evasive)
        );
    }
    for placement in [Placement::Uniform, Placement::Evasive] {
        let rules = Rules::classic();
        let fleets: Vec<_> = (0..50_000)
            .map(|n| placement.layout(&rules, SEED + n).expect("named rules").cells())
            .collect();
        let share = |cell| {
            fleets.iter().filter(|fleet| fleet.contains(cell)).count() as f64 / fleets.len() as f64
        };
        let shares: Vec<f64> = rules.cells().map(share).collect();
        let (least, most) = (
            shares.iter().copied().fold(1.0, f64::min),
            shares.iter().copied().fold(0.0, f64::max),
        );
        println!("{placement:?}: cells hold a ship in {least:.3} to {most:.3} of 50,000 fleets");
    }
}
