//! `battleship solve`.

use std::cell::LazyCell;
use std::fmt::Write;
use std::io;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anstyle::{Ansi256Color, Style};
use anyhow::{Context, Error, Result};
use battleship_ai::{Coach, Effort, Hint, Odds, Prior, Solver};
use battleship_core::text::{decode, excerpt, printable};
use battleship_core::{Cell, Outcome, Rules, Shot};
use battleship_session::advice::{History, NoOdds, read_history, split_shots};
use battleship_session::words::{advice, precise_percent, roughness, square_label};
use battleship_session::{grid, naming, orientation};
use indicatif::HumanCount;
use serde::Serialize;
use serde_json::json;

use crate::files;
use crate::lines::Lines;
use crate::options::{PriorOption, RulesFields, RulesOption};
use crate::output::{self, STRONG};

/// Show the odds of a ship on each cell, the likeliest square, and the best shot
#[derive(clap::Args)]
#[command(after_help = "Example: battleship solve E5:miss F6:hit F7:sunk=destroyer")]
pub(crate) struct Args {
    /// The shots so far, in order: E5:miss, E5:hit, E5:hit=SHIP, E5:sunk or E5:sunk=SHIP. With `-`, each line of standard input is a position
    #[arg(value_name = "SHOT")]
    shots: Vec<String>,
    /// Read the position as a picture, from a file or `-`: rows of - or . (not shot), O (miss) and X (hit). Any shots then change its marks, as in C4:hit=carrier
    #[arg(long, value_name = "FILE")]
    grid: Option<PathBuf>,
    /// A ship of the grid that has sunk: its name, one of its cells, or as in cruiser=C3-C5. Give one for each
    #[arg(long, value_name = "SHIP", requires = "grid", value_delimiter = ',')]
    sunk: Vec<String>,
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
    /// The likeliest square.
    best: Option<Cell>,
    /// The coach's shot or volley.
    advised: Vec<Cell>,
    reason: Option<String>,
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

/// A position, with all that is said of it.
struct Solved {
    history: History,
    odds: Odds,
    /// `None` once the fleet is sunk.
    hint: Option<Hint>,
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    let rules = args.rules.load()?;
    if args.shots == ["-"] && args.grid.is_none() {
        return solve_lines(&args, &rules);
    }
    let shots = args.shots.iter().flat_map(|shots| split_shots(shots));
    let history = match &args.grid {
        Some(path) => {
            let text = files::read_or_standard_input(path, grid::MAX_SIZE)?;
            let marks = grid::read_marks(&rules, &decode(&text)).map_err(Error::msg);
            let name = if path == "-" { "standard input".into() } else { path.to_string_lossy() };
            let mut marks = marks.with_context(|| name.into_owned())?;
            for text in shots {
                let shot = Shot::parse(text, &rules).with_context(|| excerpt(text))?;
                marks.retain(|mark| mark.at != shot.at);
                marks.push(shot);
            }
            History::of_grid(&rules, marks, args.sunk.iter().map(|ship| ship.trim()))
        }
        None => read_history(&rules, shots),
    };
    let solved = solve(&args, history?)?;
    if args.json {
        output::print_json(&Report::new(&args, &solved))?;
    } else {
        let (advice, odds) = (solved.advice(), summary(&solved.odds, args.prior.get()));
        output::print(format_args!("{}{odds}\n", heat_map(&solved)?))?;
        let mut lines = advice.iter().chain(&solved.history.notes);
        lines.try_for_each(|line| output::print(format_args!("{line}\n")))?;
    }
    if let Some(warning) = roughness(solved.odds.stderr()) {
        output::warn(format_args!("{warning} More draws, with --samples, make it smaller."));
    }
    Ok(ExitCode::SUCCESS)
}

/// Every line gets one in answer before the next is read, so a program can hold a dialogue.
fn solve_lines(args: &Args, rules: &Rules) -> Result<ExitCode> {
    let mut is_sound = true;
    for (number, line) in (1_u64..).zip(Lines::new(io::stdin().lock())) {
        let solved = read_history(rules, split_shots(&line?.text)).and_then(|it| solve(args, it));
        if let Some(warning) = solved.as_ref().ok().and_then(|it| roughness(it.odds.stderr())) {
            output::warn(format_args!("line {number}: {warning}"));
        }
        let answer = match solved {
            Ok(solved) if args.json => serde_json::to_string(&Report::new(args, &solved))? + "\n",
            Ok(solved) => {
                let advice = solved.advice().map_or(String::new(), |advice| format!(" {advice}"));
                format!("{}{advice}\n", summary(&solved.odds, args.prior.get()))
            }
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

fn solve(args: &Args, history: History) -> Result<Solved, NoOdds> {
    let effort = if args.exact { Effort::Exact } else { Effort::Normal };
    let solver = Solver::new().effort(effort).prior(args.prior.get()).seed(args.seed);
    let solver = args.samples.map_or(solver, |samples| solver.samples(samples as usize));
    let (start, bar) = (Instant::now(), LazyCell::new(|| output::progress_bar(1, "steps")));
    let target = &history.target;
    let coach = Coach::with_solver(target, solver, |done, total| {
        if start.elapsed() > Duration::from_millis(100) {
            bar.set_length(total as u64);
            bar.set_position(done as u64);
        }
    });
    let coach = coach.map_err(|error| NoOdds::new(target, &error))?;
    Ok(Solved { history, odds: coach.odds().clone(), hint: coach.advice() })
}

impl Solved {
    fn advice(&self) -> Option<String> {
        let hint = self.hint.as_ref()?;
        let kind = if hint.cells.len() > 1 { "volley" } else { "shot" };
        Some(format!("{STRONG}Best {kind}:{STRONG:#} {}", printable(&advice(&self.odds, hint))))
    }
}

impl<'a> Report<'a> {
    fn new(args: &Args, Solved { history, odds, hint }: &'a Solved) -> Report<'a> {
        Report {
            best: odds.best(),
            advised: hint.as_ref().map_or(Vec::new(), |hint| hint.cells.clone()),
            reason: hint.as_ref().map(|hint| hint.reason.text.clone()),
            exact: odds.is_exact(),
            layouts: odds.layouts().map(|layouts| layouts.to_string()),
            odds: odds.rows(),
            prior: args.prior.name(),
            stderr: odds.stderr(),
            seed: args.seed,
            notes: history.notes.clone(),
            rules: history.target.rules().into(),
        }
    }
}

fn heat_map(Solved { history: History { target, .. }, odds, hint }: &Solved) -> Result<String> {
    let (rules, letters) = (target.rules(), naming::letters(target.rules()));
    let advised = hint.as_ref().map_or(&[][..], |hint| &hint.cells);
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
                _ if target.sunk_ships().any(|ship| ship.at == Some(cell)) => (STRONG, "# ".into()),
                Some(Outcome::Hit(Some(class))) => {
                    (STRONG, format!("x{} ", letters[class.index()]))
                }
                Some(_) => (STRONG, "X ".into()),
                None if odds.at(cell) == 0.0 => (Style::new(), ". ".into()),
                None => {
                    (heat(odds.at(cell) / highest), label(odds.at(cell), advised.contains(&cell)))
                }
            };
            write!(map, "{style}{text:>5}{style:#}")?;
        }
    }
    Ok(map + "\n\nOdds in percent.  [ ] best shot   . no ship   o miss   X hit   # sinking\n")
}

fn label(odds: f64, is_advised: bool) -> String {
    let percent = square_label(odds);
    if is_advised { format!("[{percent}]") } else { percent + " " }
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
            format!("Likeliest square: {cell} at {}.", precise_percent(odds.at(cell)))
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
        format!("{best} Exact, over {layouts}.")
    } else {
        let error = 100.0 * odds.stderr();
        format!("{best} Sampled from {layouts}; standard error at most {error:.2} points.")
    }
}
