//! `battleship simulate`.

use std::collections::BTreeMap;
use std::process::ExitCode;

use anyhow::Result;
use battleship_ai::{Placement, Prior, Simulation, Strategy};
use clap::value_parser;
use rayon::prelude::*;
use serde::Serialize;

use crate::options::{
    JobsOption, MOST_GAMES, PriorOption, RulesFields, RulesOption, SeedOption, strategy_parser,
};
use crate::output::{self, STRONG, counted};

/// Measure how many shots a built-in bot needs to sink a fleet
#[derive(clap::Args)]
pub(crate) struct Args {
    /// The bot to measure
    #[arg(long, value_name = "NAME", value_parser = strategy_parser(), ignore_case = true)]
    bot: Strategy,
    #[command(flatten)]
    rules: RulesOption,
    /// The number of fleets to sink
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1000)]
    #[arg(value_parser = value_parser!(u64).range(1..=MOST_GAMES))]
    games: u64,
    #[command(flatten)]
    seed: SeedOption,
    #[command(flatten)]
    jobs: JobsOption,
    #[command(flatten)]
    prior: PriorOption,
    /// How the fleets are placed
    #[arg(long, value_enum, value_name = "NAME", default_value = "uniform")]
    placement: PlacementName,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, Serialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
enum PlacementName {
    /// Every legal layout is equally likely
    Uniform,
    /// As `admiral` hides its own fleet
    Evasive,
}

/// The number of games that took each number of shots.
type Histogram = BTreeMap<usize, u64>;

#[derive(Serialize)]
struct Report<'a> {
    bot: &'static str,
    prior: &'static str,
    placement: PlacementName,
    seed: u64,
    games: u64,
    mean: f64,
    /// One game has no spread to measure.
    stderr: Option<f64>,
    median: f64,
    histogram: Histogram,
    #[serde(flatten)]
    rules: RulesFields<'a>,
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    let seed = args.seed.resolve();
    let placement = match args.placement {
        PlacementName::Uniform => Placement::Uniform,
        PlacementName::Evasive => Placement::Evasive,
    };
    let rules = args.rules.load()?;
    let simulation =
        Simulation::new(rules.clone(), args.bot, seed).prior(args.prior.get()).placement(placement);
    let histogram = args.jobs.install(|| play(&simulation, args.games))?;

    let games = args.games as f64;
    let average = |of: &dyn Fn(f64) -> f64| {
        histogram.iter().map(|(&shots, &count)| of(shots as f64) * count as f64).sum::<f64>()
            / games
    };
    let mean = average(&|shots| shots);
    let report = Report {
        bot: args.bot.name(),
        prior: args.prior.name(),
        placement: args.placement,
        seed,
        games: args.games,
        mean,
        stderr: (args.games > 1)
            .then(|| (average(&|shots| (shots - mean) * (shots - mean)) / (games - 1.0)).sqrt()),
        median: (nth(&histogram, (args.games - 1) / 2) + nth(&histogram, args.games / 2)) as f64
            / 2.0,
        histogram,
        rules: (&rules).into(),
    };
    if args.json {
        output::print_json(&report)?;
    } else {
        let terms = [
            Some(format!("{} rules", args.rules.title(&rules))),
            (args.prior.get() == Prior::Human).then(|| "human prior".into()),
            matches!(args.placement, PlacementName::Evasive).then(|| "evasive fleets".into()),
        ];
        output::print(draw(&report, &Vec::from_iter(terms.into_iter().flatten()).join(", ")))?;
    }
    Ok(ExitCode::SUCCESS)
}

fn play(simulation: &Simulation, games: u64) -> Result<Histogram> {
    let bar = output::progress_bar(games, "games");
    let one = |game: u64| {
        let shots = simulation.play(game)?.shots().len();
        bar.inc(1);
        Ok(Histogram::from([(shots, 1)]))
    };
    (0..games).into_par_iter().map(one).try_reduce(Histogram::new, |mut all, more| {
        more.into_iter().for_each(|(shots, count)| *all.entry(shots).or_default() += count);
        Ok(all)
    })
}

/// The shots of the game that has `rank` shorter games before it.
fn nth(histogram: &Histogram, rank: u64) -> usize {
    let mut passed = 0;
    let found = histogram.iter().find(|(_, count)| {
        passed += **count;
        passed > rank
    });
    found.map_or(0, |(&shots, _)| shots)
}

fn draw(report: &Report<'_>, terms: &str) -> String {
    const ROWS: usize = 18;
    const WIDTH: u64 = 50;
    let (fewest, most) = (nth(&report.histogram, 0), nth(&report.histogram, report.games - 1));
    let span = (most - fewest + 1).div_ceil(ROWS);
    let games_from =
        |low: usize| report.histogram.range(low..low + span).map(|(_, count)| count).sum();
    let bins: Vec<(usize, u64)> =
        (fewest..=most).step_by(span).map(|low| (low, games_from(low))).collect();
    let tallest = bins.iter().map(|&(_, games)| games).max().unwrap_or(1);
    let rows = bins.iter().map(|&(low, games)| {
        let shots = if span == 1 { low.to_string() } else { format!("{low}-{}", low + span - 1) };
        let bar = "#".repeat((games * WIDTH).div_ceil(tallest) as usize);
        format!("{shots:>7} {games:>7} {bar}").trim_end().to_owned() + "\n"
    });
    let Report { bot, seed, games, mean, median, .. } = report;
    let games = counted(*games, "game");
    let error =
        report.stderr.map_or(String::new(), |stderr| format!(" (standard error {stderr:.2})"));
    format!(
        "  shots   games\n{}\n{bot}, {terms}, {games}, seed {seed}\n\
         mean {STRONG}{mean:.2}{STRONG:#} shots{error}, median {median}, fewest {fewest}, most {most}\n",
        rows.collect::<String>()
    )
}
