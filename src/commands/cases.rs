//! `battleship cases`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use battleship_core::text::printable;
use battleship_marking::Course;
use battleship_marking::generate::Order;
use serde_json::json;

use crate::options::SeedOption;
use crate::output::{self, Usage};

/// Make test cases for a course, each a folder with its inputs and expected output
///
/// Every kind of case comes once before any comes twice, and 30 cases hold them all. Mark a
/// program against them with `battleship grade`.
#[derive(clap::Args)]
pub(crate) struct Args {
    /// Where to put the cases: a new or an empty folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The course
    #[arg(long, value_enum)]
    game: GameName,
    /// How many cases to make, up to 10000 [default: one of each kind]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=10_000))]
    count: Option<u16>,
    #[command(flatten)]
    seed: SeedOption,
    /// Start each row of a board with an empty eleventh cell, as the course's graders do
    #[arg(long)]
    eleven_cells: bool,
    /// Print the seed and the cases' names as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum GameName {
    /// Battle of Ships, which reads four files
    Referee,
    /// Ultimate Battleships, which reads standard input
    Ultimate,
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    let course = match args.game {
        GameName::Referee => Course::Referee,
        GameName::Ultimate => Course::Ultimate,
    };
    if args.eleven_cells && course == Course::Ultimate {
        return Err(Usage("--eleven-cells is for the referee, which has board files".into()).into());
    }
    let (count, seed) = (args.count.map(usize::from), args.seed.resolve());
    let order = Order { course, count, seed, eleven_cells: args.eleven_cells };
    let names = order.write(&args.folder)?;
    if args.json {
        output::print_json(&json!({ "game": course, "seed": seed, "cases": names }))?;
    } else {
        let (count, kinds) = (names.len(), order.kinds());
        let (cases, covered) = (output::counted(count, "case"), count.min(kinds));
        let folder = printable(&args.folder.to_string_lossy());
        output::print(format_args!(
            "Wrote {cases} to {folder} with seed {seed}: {covered} of the {kinds} kinds.\n"
        ))?;
    }
    Ok(ExitCode::SUCCESS)
}
