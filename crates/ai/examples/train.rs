//! Fits the models from nothing, or those of the rule sets named. See `docs/values.md`.

#![allow(clippy::print_stdout)]

use std::error::Error;
use std::fs;
use std::path::Path;

use battleship_ai::Trainer;
use battleship_core::Rules;

/// Each rule set, with its rounds of training, which were chosen by hand.
const ROUNDS: [(&str, usize); 4] =
    [("classic", 64), ("ultimate", 28), ("battle-of-ships", 18), ("russian", 18)];

fn main() -> Result<(), Box<dyn Error>> {
    let (named, folder): (Vec<String>, &Path) =
        (std::env::args().skip(1).collect(), env!("CARGO_MANIFEST_DIR").as_ref());
    for (name, rounds) in ROUNDS {
        if !named.is_empty() && !named.iter().any(|word| word == name) {
            continue;
        }
        let mut trainer = Trainer::new(Rules::named(name).ok_or("no such rules")?);
        for round in 1..=rounds {
            println!("{name}, round {round} of {rounds}: values are out by {:.3}", trainer.round());
        }
        for (file, text) in [name.to_owned(), format!("{name}-luck")].iter().zip(trainer.finish()) {
            fs::write(folder.join(format!("src/value/weights/{file}.txt")), text)?;
        }
    }
    Ok(())
}
