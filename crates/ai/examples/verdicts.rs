//! Compares single verdicts with rollouts: `verdicts RULES POSITIONS FLEETS`. See `docs/values.md`.

#![allow(clippy::print_stdout)]

mod common;

use std::error::Error;

use battleship_ai::{Coach, ControlVariate, Prior, Simulation, Solver, Strategy, Verdict};
use battleship_core::{Cell, Layout, Target};
use common::{SEED, estimate};
use rayon::prelude::*;

fn main() -> Result<(), Box<dyn Error>> {
    let words: Vec<String> = std::env::args().collect();
    let [_, name, positions, fleets] = &words[..] else {
        return Err("usage: verdicts RULES POSITIONS FLEETS".into());
    };
    let rules = common::rules(name)?;
    let (variate, positions, fleets) =
        (ControlVariate::trained(), positions.parse()?, fleets.parse()?);
    let hunter = Simulation::new(rules, Strategy::Hunter, SEED);
    for verdict in [Verdict::Good, Verdict::Inaccuracy, Verdict::Mistake, Verdict::Blunder] {
        // A moment of one of `hunter`'s games, with its shot or a random one.
        let judged = (0..).filter_map(|game: u64| {
            let whole = hunter.play(game).ok()?;
            let before = whole.rewound(game as usize * 7 % whole.shots().len());
            let shooter = [Strategy::Hunter, Strategy::Random][game as usize % 2];
            let at = shooter.choose(&before, 1, game, Prior::Uniform).pop()?;
            let coach = Coach::new(&before).ok()?;
            // Where no ship fits, the loss is known to be one shot.
            let assessment = coach.judge(&[at]).pop().filter(|_| coach.odds().at(at) > 0.0)?;
            (assessment.verdict == verdict).then_some((before, at, assessment))
        });
        let (mut said, mut found) = (Vec::new(), Vec::new());
        for (before, at, assessment) in judged.take(positions) {
            let played = |fleet: &Layout, first: Cell| {
                let opening = Vec::from_iter(before.shots().iter().map(|it| it.at).chain([first]));
                variate.adjusted_shots(fleet, |target: &Target, shots| {
                    let admiral = || Strategy::Admiral.choose(target, shots, 0, Prior::Uniform);
                    opening.get(target.shots().len()).map_or_else(admiral, |&at| vec![at])
                })
            };
            let loss = |fleet: &Layout| played(fleet, at) - played(fleet, assessment.advised);
            let losses: Vec<f64> =
                Solver::new().layouts(&before, fleets, |_, _| ())?.par_iter().map(loss).collect();
            said.push(assessment.shots_lost);
            found.push(losses.iter().sum::<f64>() / fleets as f64);
            println!("  said {:.2}, found {}", assessment.shots_lost, estimate(&losses));
        }
        println!("{name}, {verdict}: said {}, found {}", estimate(&said), estimate(&found));
    }
    Ok(())
}
