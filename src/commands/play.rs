//! `battleship play`.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::rc::Rc;

use anyhow::{Context, Result};
use battleship_ai::Strategy;
use battleship_core::text::excerpt;
use battleship_core::{BySide, Player, Rules, Side};
use battleship_platform::{command_line, console};
use battleship_protocol::External;
use battleship_session::Opponent;
use battleship_tui::screen::{self, Exit, Look};
use battleship_tui::{Lobby, Program, Start, Store, plain, read_board};
use clap::ArgGroup;

use crate::options::{RulesOption, SeedOption, bot_parser};
use crate::output::{self, Usage};

/// Play in the terminal: against a bot or a friend, or with help at a real board
///
/// With no opponent named, a menu opens. Every move is saved in the platform's data folder, or
/// under BATTLESHIP_DATA_DIR if that is set.
#[derive(clap::Args)]
#[command(group(ArgGroup::new("opponent").args(["bot", "external", "friend", "assist"])))]
pub(crate) struct Args {
    /// Play a built-in bot
    #[arg(long, value_name = "NAME", value_parser = bot_parser(), ignore_case = true)]
    bot: Option<Strategy>,
    /// Play a program that speaks the bot protocol, such as "python3 bot.py"
    #[arg(long, value_name = "COMMAND")]
    external: Option<String>,
    /// Play a friend at this keyboard
    #[arg(long, value_name = "NAME", value_parser = name)]
    friend: Option<Option<String>>,
    /// With --friend: keep both fleets hidden, so that you can sit side by side
    #[arg(long, requires = "friend", conflicts_with_all = ["bot", "external", "assist", "resume"])]
    hidden: bool,
    /// Get the odds and the best shot for a game on a real board
    #[arg(long, conflicts_with_all = ["board", "second"])]
    assist: bool,
    /// Go on with a saved game [default: the latest that is unfinished]
    #[arg(
        long,
        value_name = "FILE",
        conflicts_with_all = ["bot", "friend", "assist", "rules", "board", "second"]
    )]
    resume: Option<Option<PathBuf>>,
    #[command(flatten)]
    rules: RulesOption,
    /// Take your fleet from a Battle of Ships board, and play by those rules
    #[arg(long, value_name = "FILE")]
    board: Option<PathBuf>,
    /// Your name, of up to 40 characters
    #[arg(long, value_parser = name)]
    name: Option<String>,
    /// Let the opponent shoot first
    #[arg(long)]
    second: bool,
    #[command(flatten)]
    seed: SeedOption,
    /// Play in lines of words, for screen readers [default without a terminal]
    #[arg(long)]
    plain: bool,
    /// Draw with ASCII only [default on Unix outside a UTF-8 locale]
    #[arg(long)]
    ascii: bool,
}

fn name(text: &str) -> Result<String, String> {
    let (name, most) = (text.trim(), Player::MAX_NAME);
    let fits = (1..=most).contains(&name.chars().count());
    fits.then(|| name.to_owned()).ok_or(format!("a name has 1 to {most} characters"))
}

/// Whether there is a terminal to draw on and take keys from.
pub(super) fn has_screen() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal() && console::obeys_escapes()
}

pub(super) fn status(exit: Exit) -> ExitCode {
    output::status(exit == Exit::Left)
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    let usual = if args.board.is_some() { Rules::battle_of_ships() } else { Rules::classic() };
    let rules = args.rules.load_if_given()?.unwrap_or(usual);
    let lobby = Lobby {
        program: args.external.as_deref().map(program).transpose()?,
        board: args.board.map(|path| read_board(&path, &rules)).transpose()?,
        names: BySide { one: args.name, two: args.friend.clone().flatten() },
        first: if args.second { Side::Two } else { Side::One },
        rules,
        ..Lobby::new(Store::locate()?, args.seed.resolve())
    };
    let friend = if args.hidden { Opponent::SharedScreen } else { Opponent::Friend };
    let opponent = (args.bot.map(Opponent::Computer))
        .or(lobby.program.as_ref().map(Program::opponent))
        .or(args.friend.map(|_| friend))
        .or(args.assist.then_some(Opponent::Paper));
    let start = args.resume.map(Start::Resume).or(opponent.map(Start::New)).unwrap_or(Start::Menu);

    let played = if has_screen() && !args.plain {
        screen::play(lobby, start, Look::detect(args.ascii)).map(status)
    } else {
        if lobby.program.is_some() {
            // The plain game waits for a line, and so cannot look out for signals itself.
            let leave = || {
                battleship_runner::kill_all();
                std::process::exit(1)
            };
            battleship_platform::on_interrupt(leave).context("cannot catch signals")?;
        }
        let (mut lines, mut out) = (io::stdin().lock(), io::stdout());
        let played = plain::play(lobby, start, &mut lines, &mut out, has_screen());
        output::unless_hung_up(played).map(|()| ExitCode::SUCCESS)
    };
    // A bot that was still thinking.
    battleship_runner::kill_all();
    played
}

/// The program's name is its command without folders, so that it resumes from anywhere.
fn program(command: &str) -> Result<Program> {
    let usage = |cause: &str| Usage(format!("`{}` is no command: {cause}", excerpt(command)));
    let words = command_line::split(command).map_err(|_| usage("a quote is not closed"))?;
    if words.is_empty() {
        return Err(usage("it is empty").into());
    }
    let short =
        words.iter().map(|word| Path::new(word).file_name().unwrap_or_default().to_string_lossy());
    let name = excerpt(&short.collect::<Vec<_>>().join(" "));
    Ok(Program { name, launch: Rc::new(move || Box::new(External::new(words.clone()))) })
}
