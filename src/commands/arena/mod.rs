//! `battleship arena`: its subcommands, and the options that they share.

mod archive;
mod check;
mod contest;
mod new;
mod replay;
mod results;
mod tournament;

use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, anyhow};
use battleship_ai::Strategy;
use battleship_arena::{Allowance, Entrant, StartError};
use battleship_session::words;
use clap::value_parser;

use crate::output::Usage;

/// Measure bots written in any language: matches, round robins, solitaire and contests
///
/// A bot is a built-in name, or a command in quotes that speaks the bot protocol. It runs with all
/// your rights, so give strangers' bots to `arena contest`, which has a sandbox.
#[derive(clap::Args)]
#[command(after_help = "To begin:
  battleship arena new python
  battleship arena check \"python3 bot.py\"
  battleship arena match \"python3 bot.py\" density")]
pub(crate) struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    New(new::Args),
    Check(check::Args),
    #[command(visible_alias = "round-robin")]
    Match(tournament::MatchArgs),
    Solitaire(tournament::SolitaireArgs),
    Contest(contest::Args),
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    match args.command {
        Command::New(args) => new::run(args),
        Command::Check(args) => check::run(args),
        Command::Match(args) => tournament::run_match(args),
        Command::Solitaire(args) => tournament::run_solitaire(args),
        Command::Contest(args) => contest::run(args),
    }
}

const MOVE_MS: u32 = 1000;
const START_MS: u32 = 10_000;
const MEMORY_MIB: u32 = 1024;

#[derive(clap::Args)]
#[command(next_help_heading = "Limits on external bots")]
struct LimitOptions {
    /// Milliseconds for each answer, or 0 for no limit
    #[arg(long, value_name = "MS", default_value_t = MOVE_MS)]
    move_ms: u32,
    /// Extra milliseconds for the first answer of a process
    #[arg(long, value_name = "MS", default_value_t = START_MS)]
    start_ms: u32,
    /// Memory for a bot and its children, on Linux
    #[arg(long, value_name = "MIB", default_value_t = MEMORY_MIB)]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    memory: u32,
}

impl LimitOptions {
    const USUAL: LimitOptions =
        LimitOptions { move_ms: MOVE_MS, start_ms: START_MS, memory: MEMORY_MIB };

    fn allowance(&self) -> Allowance {
        Allowance {
            move_time: (self.move_ms > 0).then(|| Duration::from_millis(self.move_ms.into())),
            start_time: Duration::from_millis(self.start_ms.into()),
            memory: u64::from(self.memory) << 20,
        }
    }

    /// The words that ask for these limits again.
    fn words(&self) -> impl Iterator<Item = String> + use<> {
        let options = [
            ("--move-ms", self.move_ms, MOVE_MS),
            ("--start-ms", self.start_ms, START_MS),
            ("--memory", self.memory, MEMORY_MIB),
        ];
        let changed = options.into_iter().filter(|(_, value, usual)| value != usual);
        changed.flat_map(|(flag, value, _)| [flag.to_owned(), value.to_string()])
    }
}

fn built_in_names() -> String {
    words::list(Strategy::ALL)
}

fn bots_help() -> String {
    let names = built_in_names();
    format!("A built-in bot ({names}) or a command in quotes. Write NAME=BOT to give it a name")
}

fn entrants(texts: &[String]) -> Result<Vec<Entrant>> {
    Entrant::parse_all(texts).map_err(|error| Usage(error.to_string()).into())
}

fn explain(error: StartError) -> anyhow::Error {
    if let StartError::Threads(_) = error {
        return error.into();
    }
    let names = built_in_names();
    anyhow!(
        "{error}\n  tip: a bot is one of {names}, or a whole command in quotes: \"python3 bot.py\""
    )
}
