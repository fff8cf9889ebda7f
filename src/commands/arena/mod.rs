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

const USUAL_LIMITS: Allowance = Allowance {
    move_time: Some(Duration::from_millis(1000)),
    start_time: Duration::from_millis(10_000),
    memory: 1024 << 20,
};

#[derive(clap::Args)]
#[command(next_help_heading = "Limits on external bots")]
struct LimitOptions {
    /// Milliseconds for each answer, or 0 for no limit [default: 1000]
    #[arg(long, value_name = "MS")]
    move_ms: Option<u32>,
    /// Extra milliseconds for the first answer of a process [default: 10000]
    #[arg(long, value_name = "MS")]
    start_ms: Option<u32>,
    /// Memory for a bot and its children, on Linux [default: 1024]
    #[arg(long, value_name = "MIB", value_parser = value_parser!(u32).range(1..))]
    memory: Option<u32>,
}

impl LimitOptions {
    fn allowance(&self) -> Allowance {
        self.over(USUAL_LIMITS)
    }

    /// Those that were given, and the `others` for the rest.
    fn over(&self, others: Allowance) -> Allowance {
        let time = |ms: u32| Duration::from_millis(ms.into());
        Allowance {
            move_time: self.move_ms.map_or(others.move_time, |ms| (ms > 0).then(|| time(ms))),
            start_time: self.start_ms.map_or(others.start_time, time),
            memory: self.memory.map_or(others.memory, |mib| u64::from(mib) << 20),
        }
    }

    /// The words that ask for these limits again.
    fn words(&self) -> impl Iterator<Item = String> + use<> {
        let options =
            [("--move-ms", self.move_ms), ("--start-ms", self.start_ms), ("--memory", self.memory)];
        options
            .into_iter()
            .filter_map(|(flag, value)| Some([flag.to_owned(), value?.to_string()]))
            .flatten()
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
