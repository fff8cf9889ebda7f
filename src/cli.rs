//! The commands, and how a command line chooses one.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use battleship_core::text::{excerpt, printable};
use battleship_platform::command_line;
use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};

use crate::commands::{
    arena, assignment, bot, cases, check, fleet, generate, grade, play, referee, review, scheme,
    serve, simulate, solve, ultimate,
};

/// Battleship: two course games, a coach, an exact solver, a bot arena and a server
#[derive(Parser)]
#[command(
    name = "battleship",
    version,
    max_term_width = 100,
    override_usage = "battleship <COMMAND>\n       battleship <BOARD1> <BOARD2> <MOVES1> <MOVES2> [OPTIONS]",
    after_help = "Four files with no command go to `referee`. With no arguments, a terminal gets `play`.

The exit status is 0 on success, 1 if the job could not be done or a check failed, and 2 for bad \
usage. NO_COLOR turns colour off. BATTLESHIP_DATA_DIR moves the saved games of `play` and `serve`."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    Referee(referee::Args),
    Ultimate(ultimate::Args),
    Check(check::Args),
    Assignment(assignment::Args),
    Cases(cases::Args),
    Grade(Box<grade::Args>),
    Scheme(scheme::Args),
    Play(play::Args),
    Review(review::Args),
    Serve(serve::Args),
    Solve(solve::Args),
    Fleet(fleet::Args),
    Simulate(simulate::Args),
    Arena(arena::Args),
    Bot(bot::Args),
    Generate(generate::Args),
}

impl Command {
    pub(crate) fn run(self) -> Result<ExitCode> {
        match self {
            Command::Referee(args) => referee::run(args),
            Command::Ultimate(args) => ultimate::run(args),
            Command::Check(args) => check::run(args),
            Command::Assignment(args) => assignment::run(args),
            Command::Cases(args) => cases::run(args),
            Command::Grade(args) => grade::run(*args),
            Command::Scheme(args) => scheme::run(args),
            Command::Play(args) => play::run(args),
            Command::Review(args) => review::run(args),
            Command::Serve(args) => serve::run(args),
            Command::Solve(args) => solve::run(args),
            Command::Fleet(args) => fleet::run(args),
            Command::Simulate(args) => simulate::run(args),
            Command::Arena(args) => arena::run(args),
            Command::Bot(args) => bot::run(args),
            Command::Generate(args) => generate::run(args, Cli::command()),
        }
    }
}

/// Reads the command line. Help and the version come back as errors, as clap has them.
pub(crate) fn parse() -> Result<Command> {
    // `--each` expands its own patterns, and what follows `--` is another program's.
    let mut words = command_line::arguments(&["--each", "--"]);
    let first = words.get(1).map(|word| word.to_string_lossy().into_owned());
    match first.as_deref() {
        None if io::stdin().is_terminal() && io::stdout().is_terminal() => {
            words.push("play".into())
        }
        None | Some("help" | "-h" | "--help" | "-V" | "--version") => {}
        Some(word) if Command::has_subcommand(word) => {}
        // The referee would take it for a missing file, and write over its output to say so.
        Some(word) if let Some(command) = mistyped_command(word) => {
            let message = format!(
                "`{}` is no command or file\n\n  tip: the nearest command is `{command}`",
                excerpt(word)
            );
            return Err(Cli::command().error(ErrorKind::InvalidSubcommand, message).into());
        }
        Some(word) => {
            words.insert(1, "referee".into());
            let explain = |error| hint_at_command(word, &words[3..], error);
            return Ok(Cli::try_parse_from(&words).map_err(explain)?.command);
        }
    }
    Ok(Cli::try_parse_from(words)?.command)
}

fn looks_like_file(word: &str) -> bool {
    word.contains(['.', '/', std::path::MAIN_SEPARATOR]) || Path::new(word).is_file()
}

/// The command that `word` is the start of, or is a slip or two from.
fn mistyped_command(word: &str) -> Option<String> {
    if looks_like_file(word) || word.starts_with('-') {
        return None;
    }
    let (word, cli) = (word.to_lowercase(), Cli::command());
    let slips = |name: &&str| match word.len() >= 3 && name.starts_with(&word) {
        true => 0,
        false => strsim::damerau_levenshtein(&word, name),
    };
    let names = cli.get_subcommands().map(clap::Command::get_name).chain(["help"]);
    names
        .filter(|name| slips(name) <= if name.len() > 5 { 2 } else { 1 })
        .min_by_key(slips)
        .map(String::from)
}

/// Explains a line that is neither a command nor a game for the referee.
fn hint_at_command(word: &str, rest: &[OsString], error: clap::Error) -> clap::Error {
    let is_file = looks_like_file(word);
    let is_misread = match error.kind() {
        ErrorKind::MissingRequiredArgument | ErrorKind::UnknownArgument => true,
        // Whoever mistypes a command does not want the referee's help.
        ErrorKind::DisplayHelp => !is_file,
        _ => false,
    };
    let command = rest.iter().filter_map(|word| word.to_str()).find(|w| Command::has_subcommand(w));
    let is_option = word.starts_with('-');
    if !is_misread || (is_option && command.is_none()) {
        return error;
    }
    let mut cli = Cli::command();
    let message = if let Some(command) = command.filter(|_| is_option) {
        format!("options come after the command, as in `battleship {command} {}`", excerpt(word))
    } else if word.to_lowercase().ends_with(".py") {
        format!(
            "to check a program, use `battleship grade {}`",
            command_line::join([printable(word)])
        )
    } else if is_file {
        let cause = error.to_string();
        let cause =
            cause.split("\n\nUsage").next().unwrap_or_default().trim_start_matches("error: ");
        format!(
            "{cause}\n\n  tip: `referee` plays a game from four files, and `check` looks at any number"
        )
    } else {
        let likeness = |name: &str| strsim::jaro_winkler(&word.to_lowercase(), name);
        let names = cli.get_subcommands().map(clap::Command::get_name);
        let nearest = names.max_by(|a, b| likeness(a).total_cmp(&likeness(b))).unwrap_or("help");
        let word = excerpt(word);
        format!(
            "`{word}` is no command, and a game needs four files\n\n  tip: the nearest command is `{nearest}`"
        )
    };
    cli.error(ErrorKind::InvalidSubcommand, message)
}
