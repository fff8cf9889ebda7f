//! `battleship arena contest`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail};
use battleship_ai::Strategy;
use battleship_arena::Stop;
use battleship_contest::{Contest, Entry, Field, Host, Notice};
use battleship_platform::command_line;
use battleship_platform::files::real_path;
use clap::value_parser;

use super::archive::Archive;
use super::tournament::{GAMES, Json, Options, program_name};
use super::{USUAL_LIMITS, replay, results};
use crate::isolation::{IsolationOptions, Rivals};
use crate::options::{MOST_GAMES, SeedOption, bot_parser};
use crate::output;

const ENTRIES: Rivals = Rivals {
    run_by: "a contest",
    risk: "Without one, an entry can read the others, change the results and your own files, and use \
        the network. To run the contest here all the same, add --no-sandbox",
};

/// Run a round robin of other people's bots in a sandbox, and write its results as a page
///
/// Each folder or zip file in ENTRIES is a bot. It has what `arena new` writes, or its command in
/// command.txt. Run the same command again to go on after Ctrl-C, or to take in new entries.
#[derive(clap::Args)]
#[command(mut_arg("replay", |replay| replay.requires(clap::builder::Resettable::Reset)))]
#[command(after_help = "Example: battleship arena contest entries --out results")]
pub(super) struct Args {
    /// The folder of the entries
    entries: PathBuf,
    /// The folder for the results, and for all that is needed to go on
    #[arg(long, value_name = "FOLDER")]
    out: PathBuf,
    /// Games for each two bots [default: 1000]
    #[arg(short = 'n', long, value_name = "N", value_parser = value_parser!(u64).range(1..=MOST_GAMES))]
    games: Option<u64>,
    /// Let this built-in bot play too; may be repeated
    #[arg(long, value_name = "BOT", value_parser = bot_parser(), hide_possible_values = true)]
    with: Vec<Strategy>,
    /// Give the bots uniform random fleets, so that only their shooting counts
    #[arg(long)]
    assign_fleets: bool,
    #[command(flatten)]
    options: Options,
    #[command(flatten, next_help_heading = "The sandbox")]
    isolation: IsolationOptions,
}

pub(super) fn run(args: Args) -> Result<ExitCode> {
    let options = &args.options;
    args.isolation.check()?;
    let entries = Entry::all_in(&args.entries, &args.out)?;
    let contest = args.open()?;
    let (rules, host) = (contest.rules().clone(), args.host(&entries)?);
    Archive::check(options.save.as_deref())?;
    battleship_runner::catch_interrupts()?;
    output::warn_of_missing_limits();
    let field = options.jobs.install(|| Ok(contest.admit(&entries, host, tell)?))?;
    if let Some(game) = options.replay {
        let (pairing, again) = field.replay(game)?;
        return replay::show(
            &pairing,
            game,
            &again,
            &Archive::open(&pairing, options.save.as_deref(), None)?,
        );
    }

    // The results so far are worth writing, whatever stopped the games.
    let played = options.jobs.install(|| play(&field));
    let whole = field.tournament();
    let is_over = played.is_ok() && !battleship_platform::interrupted();
    let mut archive = Archive::open(
        &whole,
        options.save.as_deref().filter(|_| is_over),
        options.logs.as_deref(),
    )?;
    let mut kept = Ok(());
    let keep = |played: &_| {
        if kept.is_ok() {
            kept = archive.keep(played);
        }
    };
    let results = field.publish(keep, |game| args.replay_command(game))?;
    if options.json {
        output::print_json(&Json { report: &results, rules: (&rules).into() })?;
    } else {
        output::print(results::describe_contest(&results, rules.name().unwrap_or("your own")))?;
    }
    played.and(kept)?;
    if results.report.stop == Stop::Refused {
        bail!("a contest needs two bots that pass: mend the entries, or add `--with density`");
    }
    Ok(output::status(results.report.stop == Stop::Finished))
}

fn tell(notice: Notice<'_>) {
    match notice {
        Notice::Admitted(name) => output::note(format_args!("{name} has passed the check.")),
        Notice::Changed(name) => {
            output::note(format_args!("{name} has changed, so it plays all its games anew."))
        }
        Notice::Failed(failure) => {
            output::warn(format_args!("{} {}", failure.name, failure.summary()))
        }
    }
}

fn play(field: &Field) -> Result<()> {
    let bar = output::progress_bar(0, "games");
    let played = field.play(|games| {
        bar.set_length(games);
        |more| bar.inc(more)
    });
    bar.finish_and_clear();
    Ok(played?)
}

impl Args {
    fn open(&self) -> Result<Contest> {
        let Options { rules, seed, series, limits, .. } = &self.options;
        let options = battleship_contest::Options {
            rules: rules.load_if_given()?,
            games: self.games,
            seed: seed.given(),
            assign_fleets: self.assign_fleets,
            series: *series,
            limits: &|others| limits.over(others),
            built_in: self.with.clone(),
            usual_games: GAMES,
            usual_allowance: USUAL_LIMITS,
            fresh_seed: SeedOption::fresh(),
        };
        Ok(Contest::open(&self.out, options)?)
    }

    fn host(&self, entries: &[Entry]) -> Result<Host> {
        let own = [&self.out].into_iter().chain(&self.options.save).chain(&self.options.logs);
        let secrets = own.chain([&self.entries]).chain(entries.iter().map(|entry| &entry.path));
        let secrets = Vec::from_iter(secrets.filter_map(|path| real_path(path).ok()));
        let allowed = &self.isolation.allow;
        let isolation = |view: fn(&_, &_, &_) -> _| {
            self.isolation.isolation(
                |environment| view(environment, &allowed[..], &secrets[..]),
                Some(&ENTRIES),
            )
        };
        Ok(Host {
            building: isolation(Host::building_view)?,
            playing: isolation(Host::playing_view)?,
        })
    }

    fn replay_command(&self, game: u64) -> String {
        let [entries, out] =
            [&self.entries, &self.out].map(|path| path.to_string_lossy().into_owned());
        let words = ["arena", "contest", &entries, "--out", &out, "--replay", &game.to_string()]
            .map(String::from);
        command_line::join([program_name()].into_iter().chain(words).chain(self.isolation.words()))
    }
}
