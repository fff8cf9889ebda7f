//! Compares the coach's shots lost with the real gaps between bots: `measure GAMES RULES...`. See
//! `docs/values.md`.

#![allow(clippy::print_stdout)]

mod common;

use std::error::Error;

use battleship_ai::{
    Coach, ControlVariate, Performance, Prior, Strategy, review, simulation_layout,
};
use battleship_core::{BySide, Game, Layout, Player, PlayerKind, Rules, Side, Target};
use common::{SEED, estimate};
use rayon::prelude::*;

/// How many games by each bot are reviewed, at most.
const REVIEWED: usize = 100;

fn main() -> Result<(), Box<dyn Error>> {
    let words = Vec::from_iter(std::env::args());
    let [_, games, names @ ..] = &words[..] else {
        return Err("usage: measure GAMES RULES...".into());
    };
    let (games, variate) = (games.parse::<u64>()?, ControlVariate::trained());
    println!(
        "| Rules | `admiral` | Par | `density` trails by | It loses | `hunter` trails by | It loses |"
    );
    for name in names {
        let rules = common::rules(name)?;
        let fleets = (0..games).into_par_iter().map(|game| simulation_layout(&rules, SEED, game));
        let fleets: Vec<Layout> = fleets.collect::<Result<_, _>>()?;
        let shots = |strategy: Strategy| -> Vec<f64> {
            let play = |(game, fleet): (usize, &Layout)| {
                variate.adjusted_shots(fleet, |target, shots| {
                    strategy.choose(target, shots, game as u64, Prior::Uniform)
                })
            };
            fleets.par_iter().enumerate().map(play).collect()
        };
        let (admiral, par) =
            (shots(Strategy::Admiral), Coach::new(&Target::new(&rules))?.shots_needed());
        print!("| {} | {} | {par:.1} |", describe(&rules), estimate(&admiral));
        for strategy in [Strategy::Density, Strategy::Hunter] {
            let gaps =
                Vec::from_iter(shots(strategy).iter().zip(&admiral).map(|(own, best)| own - best));
            let lost = fleets.par_iter().take(REVIEWED).enumerate();
            let lost =
                lost.map(|(game, fleet)| Some(reviewed(fleet, strategy, game as u64)?.shots_lost));
            let lost: Vec<f64> = lost.collect::<Option<_>>().ok_or("a review failed")?;
            print!(" {} | {} |", estimate(&gaps), estimate(&lost));
        }
        println!();
    }
    Ok(())
}

fn describe(rules: &Rules) -> String {
    let spec = rules.spec();
    let lengths = rules.ships().map(|class| rules.class(class).length.to_string());
    let volley = Target::new(rules).full_volley();
    let own = format!(
        "{}×{}, {}, {:?}, {:?}, volleys of {volley}",
        spec.rows,
        spec.columns,
        Vec::from_iter(lengths).join(" "),
        spec.touching,
        spec.sinkings
    );
    rules.name().map_or(own, |name| format!("`{name}`"))
}

fn reviewed(fleet: &Layout, strategy: Strategy, seed: u64) -> Option<Performance> {
    let players = BySide::from_fn(|_| Player::new("bot", PlayerKind::Bot));
    let mut game = Game::solitaire(fleet.rules().clone(), players);
    game.place(Side::Two, fleet.clone()).ok()?;
    while let Some(turn) = game.view().turn() {
        let cells =
            strategy.choose(game.view().target(Side::One), turn.shots, seed, Prior::Uniform);
        game.fire(Side::One, &cells).ok()?;
    }
    review(game.view(), |_, _| ()).ok()?.players.one
}
