//! `battleship solve`.

use std::cell::LazyCell;
use std::fmt::Write;
use std::io;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anstyle::{Ansi256Color, Style};
use anyhow::Result;
use battleship_ai::{Effort, Odds, Prior, Solver};
use battleship_core::{Cell, Outcome, Rules, Target};
use battleship_session::advice::{History, NoOdds, read_history, split_shots};
use battleship_session::orientation;
use battleship_session::words::{precise_percent, roughness, square_label};
use indicatif::HumanCount;
use serde::Serialize;
use serde_json::json;

use crate::lines::Lines;
use crate::options::{PriorOption, RulesFields, RulesOption};
use crate::output::{self, STRONG};

/// Show the odds of a ship on each cell, and the likeliest shot
#[derive(clap::Args)]
#[command(after_help = "Example: battleship solve E5:miss F6:hit F7:sunk=destroyer")]
pub(crate) struct Args {
    /// The shots so far, in order: E5:miss, E5:hit, E5:hit=SHIP, E5:sunk or E5:sunk=SHIP. With `-`, each line of standard input is a position
    #[arg(value_name = "SHOT")]
    shots: Vec<String>,
    #[command(flatten)]
    rules: RulesOption,
    /// Count every layout however long it takes, in up to 2 GiB of memory
    #[arg(long)]
    exact: bool,
    /// Layouts to draw if the position is too large to count at once [default: 100000]
    #[arg(long, value_name = "N", conflicts_with = "exact", value_parser = clap::value_parser!(u32).range(1000..=100_000_000))]
    samples: Option<u32>,
    /// The seed for those draws
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    prior: PriorOption,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report<'a> {
    best: Option<Cell>,
    exact: bool,
    /// Text, since it can pass what JSON's numbers hold.
    layouts: Option<String>,
    odds: Vec<Vec<f64>>,
    prior: &'static str,
    stderr: f64,
    seed: u64,
    notes: Vec<String>,
    #[serde(flatten)]
    rules: RulesFields<'a>,
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    let rules = args.rules.load()?;
    if args.shots == ["-"] {
        return solve_lines(&args, &rules);
    }
    let shots = args.shots.iter().flat_map(|argument| split_shots(argument));
    let (History { target, notes }, odds) = solve(&args, &rules, shots)?;
    if args.json {
        output::print_json(&Report::new(&args, &rules, &odds, notes))?;
    } else {
        output::print(heat_map(&target, &odds)? + &summary(&odds, args.prior.get()))?;
        notes.iter().try_for_each(|note| output::print(format_args!("{note}\n")))?;
    }
    if let Some(warning) = roughness(odds.stderr()) {
        output::warn(format_args!("{warning} More draws, with --samples, make it smaller."));
    }
    Ok(ExitCode::SUCCESS)
}

/// Every line gets one in answer before the next is read, so a program can hold a dialogue.
fn solve_lines(args: &Args, rules: &Rules) -> Result<ExitCode> {
    let mut is_sound = true;
    for (number, line) in (1_u64..).zip(Lines::new(io::stdin().lock())) {
        let solved = solve(args, rules, split_shots(&line?.text));
        if let Some(warning) = solved.as_ref().ok().and_then(|(_, odds)| roughness(odds.stderr())) {
            output::warn(format_args!("line {number}: {warning}"));
        }
        let answer = match solved {
            Ok((History { notes, .. }, odds)) if args.json => {
                serde_json::to_string(&Report::new(args, rules, &odds, notes))? + "\n"
            }
            Ok((_, odds)) => summary(&odds, args.prior.get()),
            Err(why) => {
                is_sound = false;
                output::error(format_args!("line {number}: {why}"));
                if args.json {
                    format!("{}\n", json!({"error": why.to_string()}))
                } else {
                    "No odds.\n".into()
                }
            }
        };
        if !output::print_while_read(answer)? {
            break;
        }
    }
    Ok(output::status(is_sound))
}

fn solve<'a>(
    args: &Args,
    rules: &Rules,
    shots: impl IntoIterator<Item = &'a str>,
) -> Result<(History, Odds), NoOdds> {
    let history = read_history(rules, shots)?;
    let effort = if args.exact { Effort::Exact } else { Effort::Normal };
    let solver = Solver::new().effort(effort).prior(args.prior.get()).seed(args.seed);
    let solver = args.samples.map_or(solver, |samples| solver.samples(samples as usize));
    let (start, bar) = (Instant::now(), LazyCell::new(|| output::progress_bar(1, "steps")));
    let odds = solver.solve_with_progress(&history.target, |done, total| {
        if start.elapsed() > Duration::from_millis(100) {
            bar.set_length(total as u64);
            bar.set_position(done as u64);
        }
    });
    let odds = odds.map_err(|error| NoOdds::new(&history.target, &error))?;
    Ok((history, odds))
}

impl<'a> Report<'a> {
    fn new(args: &Args, rules: &'a Rules, odds: &Odds, notes: Vec<String>) -> Report<'a> {
        Report {
            best: odds.best(),
            exact: odds.is_exact(),
            layouts: odds.layouts().map(|layouts| layouts.to_string()),
            odds: odds.rows(),
            prior: args.prior.name(),
            stderr: odds.stderr(),
            seed: args.seed,
            notes,
            rules: rules.into(),
        }
    }
}

fn heat_map(target: &Target, odds: &Odds) -> Result<String> {
    let rules = target.rules();
    let highest = odds.best().map_or(0.0, |cell| odds.at(cell));
    let mut map = String::from("   ");
    let drawn_row = |row: usize| rules.row(row).map(|place| orientation::transpose(rules, place));
    for cell in drawn_row(0) {
        write!(map, "{:>4} ", orientation::headings(rules, cell).1)?;
    }
    map.truncate(map.trim_end().len());
    for row in 0..rules.rows() {
        for (column, cell) in drawn_row(row).enumerate() {
            if column == 0 {
                write!(map, "\n{:>2} ", orientation::headings(rules, cell).0)?;
            }
            let (style, text) = match target.outcome_at(cell) {
                Some(Outcome::Miss) => (Style::new(), "o ".into()),
                Some(Outcome::Hit(_)) => (STRONG, "X ".into()),
                Some(Outcome::Sunk(_)) => (STRONG, "# ".into()),
                None if odds.at(cell) == 0.0 => (Style::new(), ". ".into()),
                None => (heat(odds.at(cell) / highest), label(odds, cell)),
            };
            write!(map, "{style}{text:>5}{style:#}")?;
        }
    }
    Ok(map + "\n\nOdds in percent.  [ ] best   . no ship   o miss   X hit   # sinking\n")
}

fn label(odds: &Odds, cell: Cell) -> String {
    let percent = square_label(odds.at(cell));
    if odds.best() == Some(cell) { format!("[{percent}]") } else { percent + " " }
}

/// From dark blue to yellow, growing lighter all the way so that it reads without colour vision.
fn heat(share: f64) -> Style {
    const RAMP: [u8; 9] = [17, 18, 25, 31, 37, 72, 114, 185, 226];
    let step = (share * (RAMP.len() - 1) as f64).round() as usize;
    let ink = if step < 4 { 231 } else { 16 };
    Ansi256Color(ink).on(Ansi256Color(RAMP[step.min(RAMP.len() - 1)]))
}

fn summary(odds: &Odds, prior: Prior) -> String {
    let best = match odds.best() {
        Some(cell) => {
            format!("Best shot: {STRONG}{cell}{STRONG:#} at {}.", precise_percent(odds.at(cell)))
        }
        None => "The fleet is sunk.".into(),
    };
    let layouts = match odds.layouts() {
        Some(1) => "the one layout that fits".into(),
        Some(count) => {
            let count =
                u64::try_from(count).map_or(count.to_string(), |n| HumanCount(n).to_string());
            format!("{count} equally likely layouts")
        }
        None if prior == Prior::Human => "layouts weighted as people place ships".into(),
        None => "equally likely layouts".into(),
    };
    if odds.is_exact() {
        format!("{best} Exact, over {layouts}.\n")
    } else {
        let error = 100.0 * odds.stderr();
        format!("{best} Sampled from {layouts}; standard error at most {error:.2} points.\n")
    }
}
