//! `battleship arena match` and `battleship arena solitaire`.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Error, Result, bail};
use battleship_arena::{
    Entrant, Format, MOST_BOTS, Played, SequentialTest, Spectator, Stop, Tally, Tournament,
};
use clap::value_parser;
use indicatif::ProgressBar;
use serde::Serialize;

use super::archive::Archive;
use super::{LimitOptions, bots_help, entrants, explain, replay, results};
use crate::options::{JobsOption, MOST_GAMES, RulesFields, RulesOption, SeedOption};
use crate::output::{self, Usage};

pub(super) const GAMES: u64 = 1000;
const GAMES_UNTIL_DECIDED: u64 = 100_000;
/// No round robin has a game of a higher number.
const LAST_GAME: u64 = MOST_GAMES * (MOST_BOTS * (MOST_BOTS - 1) / 2) as u64;

/// Play two bots against each other, or more in a round robin
///
/// Games come in pairs with the first move swapped. Ctrl-C prints the results so far.
#[derive(clap::Args)]
pub(super) struct MatchArgs {
    #[arg(value_name = "BOT", required = true, help = bots_help())]
    bots: Vec<String>,
    /// Games for each two bots [default: 1000, or at most 100000 with --until-decided]
    #[arg(short = 'n', long, value_name = "N", value_parser = value_parser!(u64).range(1..=MOST_GAMES))]
    games: Option<u64>,
    /// Give the bots uniform random fleets, so that only their shooting counts
    #[arg(long)]
    assign_fleets: bool,
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    test: TestOptions,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Sequential test")]
struct TestOptions {
    /// Stop as soon as it is decided whether the first of two bots is the stronger
    #[arg(long)]
    until_decided: bool,
    /// The least gain over a score of 0.5 that must not be missed
    #[arg(long, value_name = "SCORE", default_value_t = 0.05)]
    #[arg(value_parser = below_half, requires = "until_decided")]
    margin: f64,
    /// The greatest chance of calling the first bot stronger when it is not
    #[arg(long, value_name = "CHANCE", default_value_t = 0.05)]
    #[arg(value_parser = below_half, requires = "until_decided")]
    alpha: f64,
    /// The greatest chance of missing a gain of the margin or more
    #[arg(long, value_name = "CHANCE", default_value_t = 0.05)]
    #[arg(value_parser = below_half, requires = "until_decided")]
    beta: f64,
}

fn below_half(text: &str) -> Result<f64, &'static str> {
    let number = text.parse().ok().filter(|&number| number > 0.0 && number < 0.5);
    number.ok_or("use a number between 0 and 0.5, such as 0.05")
}

/// Have each bot sink the same uniform layouts, and count its shots
///
/// Nobody shoots back. Ctrl-C prints the results so far.
#[derive(clap::Args)]
pub(super) struct SolitaireArgs {
    #[arg(value_name = "BOT", required = true, help = bots_help())]
    bots: Vec<String>,
    /// Layouts for each bot to sink
    #[arg(short = 'n', long, value_name = "N", default_value_t = GAMES)]
    #[arg(value_parser = value_parser!(u64).range(1..=MOST_GAMES))]
    games: u64,
    #[command(flatten)]
    options: Options,
}

#[derive(clap::Args)]
pub(super) struct Options {
    #[command(flatten)]
    pub(super) rules: RulesOption,
    #[command(flatten)]
    pub(super) seed: SeedOption,
    #[command(flatten)]
    pub(super) jobs: JobsOption,
    /// For bots that learn: play each two bots' games in order, with one process a side [default with nemesis]
    #[arg(long)]
    pub(super) series: bool,
    /// Print the results as JSON
    #[arg(long)]
    pub(super) json: bool,
    /// Save every game in this folder, as a record for `battleship review`
    #[arg(long, value_name = "DIR")]
    pub(super) save: Option<PathBuf>,
    /// Save each external bot's standard error in this folder
    #[arg(long, value_name = "DIR")]
    pub(super) logs: Option<PathBuf>,
    /// Play only this game, and show every line to and from the external bots
    #[arg(long, value_name = "GAME", requires = "seed", conflicts_with_all = ["json", "logs"])]
    #[arg(value_parser = value_parser!(u64).range(1..=LAST_GAME))]
    pub(super) replay: Option<u64>,
    #[command(flatten)]
    pub(super) limits: LimitOptions,
}

#[derive(Serialize)]
pub(super) struct Json<'a, R> {
    #[serde(flatten)]
    pub(super) report: &'a R,
    #[serde(flatten)]
    pub(super) rules: RulesFields<'a>,
}

pub(super) fn run_match(args: MatchArgs) -> Result<ExitCode> {
    let TestOptions { until_decided, margin, alpha, beta } = args.test;
    if args.bots.len() < 2 {
        bail!(Usage("a match needs two bots: add `density`, or use `arena solitaire`".into()));
    }
    if until_decided && args.bots.len() > 2 {
        bail!(Usage("--until-decided compares two bots, not a round robin".into()));
    }
    let games = args.games.unwrap_or(if until_decided { GAMES_UNTIL_DECIDED } else { GAMES });
    if games % 2 == 1 {
        output::warn(format!("games come in pairs, so {} are played", games + 1));
    }
    let test = until_decided.then(|| SequentialTest::new(margin, alpha, beta));
    run(&args.bots, Format::Match { assign_fleets: args.assign_fleets, test }, games, &args.options)
}

pub(super) fn run_solitaire(args: SolitaireArgs) -> Result<ExitCode> {
    run(&args.bots, Format::Solitaire, args.games, &args.options)
}

fn run(bots: &[String], format: Format, games: u64, options: &Options) -> Result<ExitCode> {
    if bots.len() > MOST_BOTS {
        bail!(Usage(format!("at most {MOST_BOTS} bots can take part, not {}", bots.len())));
    }
    let entrants = entrants(bots)?;
    let tournament = Tournament {
        is_series: options.series || entrants.iter().any(Entrant::learns),
        entrants,
        format,
        rules: options.rules.load()?,
        seed: options.seed.resolve(),
        games,
        allowance: options.limits.allowance(),
        have_accepted: false,
    };
    if matches!(tournament.format, Format::Solitaire | Format::Match { assign_fleets: true, .. }) {
        battleship_core::Layout::check_uniform(&tournament.rules)?;
    }
    let archive = Archive::open(&tournament, options.save.as_deref(), options.logs.as_deref())?;
    battleship_runner::catch_interrupts()?;
    if tournament.entrants.iter().any(|entrant| entrant.is_external()) {
        output::warn_of_missing_limits();
    }
    if let Some(game) = options.replay {
        return replay::show(
            &tournament,
            game,
            &tournament.replay(game).map_err(explain)?,
            &archive,
        );
    }

    let bar = output::progress_bar(tournament.total_games(), "games");
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(200));
    }
    let mut watcher =
        Watcher { tournament: &tournament, options, archive, bar, warned: 0, failure: None };
    let report = tournament.run(options.jobs.get(), &mut watcher);
    watcher.bar.finish_and_clear();
    let report = report.map_err(explain)?;
    if options.json {
        output::print_json(&Json { report: &report, rules: (&tournament.rules).into() })?;
    } else {
        let rules = options.rules.title(&tournament.rules);
        output::print(results::describe(&report, &tournament, &rules))?;
    }
    let is_done = matches!(report.stop, Stop::Finished | Stop::Decided);
    watcher.failure.map_or(Ok(output::status(is_done)), Err)
}

/// This program, as the user called it.
pub(super) fn program_name() -> String {
    let typed = battleship_platform::command_line::as_typed().into_iter().next();
    typed.map_or("battleship".into(), |name| name.to_string_lossy().into_owned())
}

/// Shows progress and saves games as they are played.
struct Watcher<'a> {
    tournament: &'a Tournament,
    options: &'a Options,
    archive: Archive<'a>,
    bar: ProgressBar,
    /// How many of the tally's incidents have been seen.
    warned: usize,
    /// A failure to save, which is reported after the results so far.
    failure: Option<Error>,
}

impl Spectator for Watcher<'_> {
    fn round(&mut self, games: &[Played], tally: &Tally<'_>) -> ControlFlow<()> {
        let incidents = tally.incidents();
        for (index, new) in incidents.iter().enumerate().skip(self.warned) {
            if !incidents[..index].iter().any(|old| old.bot == new.bot && old.cause == new.cause) {
                let warning = format!("{} forfeits game {}: {}", new.bot, new.game, new.cause);
                self.bar.suspend(|| output::warn(warning));
            }
        }
        self.warned = incidents.len();
        self.bar.set_position(tally.games());
        if !self.bar.is_hidden() {
            self.bar.set_message(results::so_far(&tally.standings()));
        }
        self.failure = games.iter().try_for_each(|played| self.archive.keep(played)).err();
        if self.failure.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn last_words(&mut self, entrant: usize, log: &str) {
        let failure = self.archive.keep_last_words(entrant, log).err();
        self.failure = self.failure.take().or(failure);
    }

    fn replay_command(&self, game: u64, entrant: usize) -> String {
        let Tournament { entrants, format, seed, .. } = self.tournament;
        let (command, bots) = match format {
            Format::Match { .. } => ("match", &entrants[..]),
            Format::Solitaire => ("solitaire", &entrants[entrant..=entrant]),
        };
        let mut words = vec![program_name(), "arena".into(), command.into()];
        words.extend(bots.iter().map(|bot| bot.as_typed().to_owned()));
        if let Some(rules) = self.options.rules.as_typed() {
            words.extend(["--rules".into(), rules.into()]);
        }
        if let Format::Match { assign_fleets: true, .. } = format {
            words.push("--assign-fleets".into());
        }
        if self.tournament.is_series {
            words.extend(["--series".into(), "--games".into(), self.tournament.games.to_string()]);
        }
        words.extend(self.options.limits.words());
        words.extend(["--seed".into(), seed.to_string(), "--replay".into(), game.to_string()]);
        battleship_platform::command_line::join(words)
    }
}
