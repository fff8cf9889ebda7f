//! `battleship cases`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use battleship_core::text::printable;
use battleship_grader::write_cases;
use battleship_marking::Course;
use battleship_marking::generate::{Extras, Recipe};
use serde_json::json;

use crate::options::{GameName, SeedOption, VersionOption};
use crate::output::{self, Usage};

/// Make test cases for a course, each a folder with its inputs and expected output
///
/// Every kind of case comes once before any comes twice, and 31 cases hold all the usual
/// ones. The folder remembers any other rules. Mark a program against them with `battleship grade`.
#[derive(clap::Args)]
pub(crate) struct Args {
    /// Where to put the cases: a new or an empty folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The course
    #[arg(long, value_enum)]
    game: GameName,
    #[command(flatten)]
    rules: VersionOption,
    /// How many cases to make, up to 10000 [default: one of each kind]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=10_000))]
    count: Option<u16>,
    #[command(flatten)]
    seed: SeedOption,
    /// Start each row of a board with an empty eleventh cell, as the course's graders do
    #[arg(long)]
    eleven_cells: bool,
    /// Add a kind of case for each rule of ours that the assignment does not ask for
    #[arg(long)]
    all_rules: bool,
    /// Print the seed and the cases' names as JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    let (course, seed) = (Course::from(args.game), args.seed.resolve());
    if course == Course::Ultimate && args.eleven_cells {
        return Err(Usage("--eleven-cells is for the referee, which reads files".into()).into());
    }
    let recipe = Recipe::with(
        args.rules.load(course)?,
        seed,
        Extras { eleven_cells: args.eleven_cells, all_rules: args.all_rules },
    );
    battleship_runner::catch_interrupts().context("cannot watch for Ctrl-C")?;
    let names = write_cases(&recipe, args.count.map_or(recipe.kinds(), usize::from), &args.folder)?;
    if args.json {
        output::print_json(&json!({ "game": course, "seed": seed, "cases": names }))?;
    } else {
        let (count, kinds) = (names.len(), recipe.kinds());
        let (cases, covered) = (output::counted(count, "case"), count.min(kinds));
        let folder = printable(&args.folder.to_string_lossy());
        output::print(format_args!(
            "Wrote {cases} to {folder} with seed {seed}: {covered} of the {kinds} kinds.\n"
        ))?;
    }
    Ok(ExitCode::SUCCESS)
}
