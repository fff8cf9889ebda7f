//! Fits the admiral's network from nothing: `train ROUNDS FILE`. See `docs/bots.md`.

#![allow(clippy::print_stdout)]

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, rounds, file] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: train ROUNDS FILE".into());
    };
    let mut trainer = battleship_ai::Trainer::default();
    for round in 1..=rounds.parse::<u64>()? {
        let (shots, spread) = trainer.round();
        std::fs::write(file, trainer.weights())?;
        println!("round {round}: {shots:.2} shots while exploring, standard deviation {spread:.2}");
    }
    Ok(())
}
