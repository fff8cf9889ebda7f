//! Fits the model from nothing, and writes its weights after each round. See `docs/values.md`.

#![allow(clippy::print_stdout)]

use std::path::Path;
use std::{fs, io};

use battleship_ai::Trainer;

const ROUNDS: usize = 100;

fn main() -> io::Result<()> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/value/weights");
    let mut trainer = Trainer::default();
    for round in 1..=ROUNDS {
        println!("round {round} of {ROUNDS}: values are out by {:.3}", trainer.round());
        for (file, bytes) in ["model.bin", "luck.bin"].into_iter().zip(trainer.weights()) {
            fs::write(folder.join(file), bytes)?;
        }
    }
    Ok(())
}
