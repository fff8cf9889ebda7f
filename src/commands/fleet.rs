//! `battleship fleet`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Error, Result};
use battleship_ai::{Rating, ShipRating, suggest_fleet};
use battleship_core::{Cell, DrawnShip, Layout, Ship};
use battleship_session::{hiding, naming, orientation};
use serde::Serialize;

use crate::options::{RulesFields, RulesOption, SeedOption};
use crate::output;

/// Rate how well a fleet hides, or suggest one that hides well
///
/// With no ships and no board, it suggests a fleet.
#[derive(clap::Args)]
#[command(
    after_help = "Example: battleship fleet carrier=A1-A5 battleship=J1-J4 cruiser=C10-E10 submarine=E4-G4 destroyer=J8-J9"
)]
pub(crate) struct Args {
    /// Each ship of the fleet to rate, with its two ends
    #[arg(value_name = "SHIP=CELL-CELL", conflicts_with = "seed")]
    ships: Vec<String>,
    /// Rate the fleet on this Battle of Ships board, under those rules unless others are given
    #[arg(long, value_name = "FILE", conflicts_with_all = ["ships", "seed"])]
    board: Option<PathBuf>,
    #[command(flatten)]
    rules: RulesOption,
    #[command(flatten)]
    seed: SeedOption,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report<'a> {
    shots: f64,
    stderr: f64,
    usual_shots: f64,
    rank: f64,
    ships: Vec<RatedShip>,
    /// Its index in `ships`.
    giveaway: Option<usize>,
    seed: Option<u64>,
    #[serde(flatten)]
    rules: RulesFields<'a>,
}

#[derive(Serialize)]
struct RatedShip {
    #[serde(flatten)]
    ship: DrawnShip,
    found_at: f64,
    usually_found_at: f64,
    found_by_neighbour: f64,
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    let seed = (args.board.is_none() && args.ships.is_empty()).then(|| args.seed.resolve());
    let fleet = match (&args.board, seed) {
        (Some(board), _) => {
            let rules = args.rules.load_if_given()?;
            battleship_tui::read_board(
                board,
                &rules.unwrap_or_else(battleship_core::Rules::battle_of_ships),
            )?
        }
        (None, Some(seed)) => suggest_fleet(&args.rules.load()?, seed)?,
        (None, None) => hiding::read_fleet(
            &args.rules.load()?,
            args.ships.iter().flat_map(|ships| split(ships)),
        )
        .map_err(Error::msg)?,
    };
    let (rules, rating) = (fleet.rules(), Rating::of(&fleet)?);
    if args.json {
        let rated =
            |&ShipRating { ship, found_at, usually_found_at, found_by_neighbour, .. }| {
                let ship = DrawnShip::new(&rules.class(ship.class()).name, &ship);
                RatedShip { ship, found_at, usually_found_at, found_by_neighbour }
            };
        let Rating { shots, stderr, usual_shots, rank, .. } = rating;
        let ships = rating.ships.iter().map(rated).collect();
        let giveaway = rating.giveaway();
        let rules = rules.into();
        output::print_json(&Report {
            shots,
            stderr,
            usual_shots,
            rank,
            ships,
            giveaway,
            seed,
            rules,
        })?;
    } else {
        let ships = Vec::from_iter(fleet.ships().iter().map(|&ship| hiding::notation(rules, ship)));
        let seed = seed.map_or(String::new(), |seed| format!("Suggested from seed {seed}. "));
        let said = textwrap::fill(&(seed + &hiding::describe(&fleet, &rating)), 80);
        output::print(format_args!("{}\n{}\n\n{said}\n", draw(&fleet), ships.join(" ")))?;
    }
    Ok(ExitCode::SUCCESS)
}

/// One argument may be one ship whose name has a space, or several ships.
fn split(ships: &str) -> impl Iterator<Item = &str> {
    let is_several = ships.matches('=').count() > 1;
    let ships = ships.split(move |it: char| is_several && (it == ',' || it.is_whitespace()));
    ships.map(|ship| ship.trim_matches(',')).filter(|ship| !ship.is_empty())
}

fn draw(fleet: &Layout) -> String {
    let (rules, letters) = (fleet.rules(), naming::letters(fleet.rules()));
    let line = |row: usize, heading: &str, text: &dyn Fn(Cell) -> String| {
        let cells = rules.row(row).map(|place| text(orientation::transpose(rules, place)));
        format!("{heading:>2}{}\n", cells.map(|text| format!("{text:>3}")).collect::<String>())
    };
    let letter = |ship: Ship| letters[ship.class().index()];
    let rows = rules.cells().filter(|place| place.column() == 0).map(|place| {
        let (heading, _) = orientation::headings(rules, orientation::transpose(rules, place));
        line(place.row(), &heading, &|cell| fleet.ship_at(cell).map_or('.', letter).into())
    });
    line(0, "", &|cell| orientation::headings(rules, cell).1) + &rows.collect::<String>()
}
