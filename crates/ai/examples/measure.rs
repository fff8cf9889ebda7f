//! Compares the coach's shots lost with the real gaps between bots: `measure RULES GAMES [FOLDER]`.
//! A folder of games saved by `arena solitaire` is measured too. See `docs/values.md`.

#![allow(clippy::print_stdout)]

mod common;

use std::error::Error;
use std::fs;

use battleship_ai::{
    ControlVariate, Performance, Prior, Simulation, Strategy, review, simulation_layout,
};
use battleship_core::{BySide, Game, Player, PlayerKind, Rules, Side, Target};
use common::{SEED, control_variate, estimate};
use rayon::prelude::*;

/// How many games by each bot are reviewed, at most.
const REVIEWED: u64 = 400;

fn main() -> Result<(), Box<dyn Error>> {
    let words: Vec<String> = std::env::args().collect();
    let [_, name, games, folder @ ..] = &words[..] else {
        return Err("usage: measure RULES GAMES [FOLDER]".into());
    };
    let (rules, games): (Rules, u64) = (Rules::named(name).ok_or("no such rules")?, games.parse()?);
    let variate = control_variate(name);

    for strategy in [Strategy::Admiral, Strategy::Density, Strategy::Hunter] {
        let adjusted_shots = |variate: &ControlVariate, game: u64| {
            let other = Some(strategy).filter(|&it| it != Strategy::Admiral);
            let fleet = simulation_layout(&rules, SEED, game).expect("a named fleet fits");
            variate.adjusted_shots(&fleet, |target| {
                other?.choose(target, 1, game, Prior::Uniform).pop()
            })
        };
        if let Some(variate) = &variate {
            let shots: Vec<f64> =
                (0..games).into_par_iter().map(|game| adjusted_shots(variate, game)).collect();
            println!("{name}, {strategy}: shots, less luck, {}", estimate(shots));
        }
        let simulation = Simulation::new(rules.clone(), strategy, SEED);
        let played = (0..games.min(REVIEWED))
            .into_par_iter()
            .map(|game| reviewed(&simulation.play(game).ok()?));
        let played: Vec<Performance> = played.collect::<Option<_>>().ok_or("a review failed")?;
        let of = |figure: fn(&Performance) -> f64| estimate(played.iter().map(figure).collect());
        let (lost, luck) = (of(|it| it.shots_lost), of(|it| it.luck_in_shots));
        println!(
            "{name}, {strategy}: par {:.2}, lost {lost}, luck {luck}",
            played.first().map_or(0.0, |it| it.par)
        );
    }
    if let ([folder], Some(variate)) = (folder, &variate) {
        let read =
            |file: std::io::Result<fs::DirEntry>| Ok(Game::from_record(&fs::read(file?.path())?)?);
        let saved: Vec<Game> =
            fs::read_dir(folder)?.map(read).collect::<Result<_, Box<dyn Error>>>()?;
        let adjusted_shots = |game: &Game| {
            let shots = game.view().target(Side::One).shots();
            Some(variate.adjusted_shots(game.layout(Side::Two)?, |target| {
                Some(shots[target.shots().len()].at)
            }))
        };
        println!(
            "{name}, {folder}: shots, less luck, {}",
            estimate(saved.par_iter().filter_map(adjusted_shots).collect())
        );
    }
    Ok(())
}

fn reviewed(target: &Target) -> Option<Performance> {
    let (rules, players) =
        (target.rules(), BySide::from_fn(|_| Player::new("bot", PlayerKind::Bot)));
    let mut game = Game::solitaire(rules.clone(), players);
    game.place_on_paper(Side::Two).ok()?;
    for volley in target.shots().chunks(Target::new(rules).volley_size(rules.ship_count())) {
        game.report(Side::One, volley).ok()?;
    }
    review(game.view(), |_, _| ()).ok()?.players.one
}
