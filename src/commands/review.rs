//! `battleship review`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use battleship_ai::{Review, review};
use battleship_core::text::printable;
use battleship_core::{BySide, Ending, Help, Side};
use battleship_session::{hiding, words};
use battleship_tui::Summary;
use battleship_tui::screen::{self, Look};
use serde::Serialize;
use serde_json::json;

use super::play;
use crate::files;
use crate::options::RulesFields;
use crate::output::{self, STRONG};

/// Count the shots that each choice of a game lost, say why, and tell skill from luck
///
/// On a terminal it steps through the game. In a pipe, or given several files, it prints a summary of each.
#[derive(clap::Args)]
pub(crate) struct Args {
    /// Game records: saves of `play`, or files from `--record`, the arena or the browser
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Print the summary, even on a terminal
    #[arg(long)]
    plain: bool,
    /// Print the summary with every shot in it
    #[arg(long)]
    shots: bool,
    /// Print the summary, and rate how well each fleet was hidden. That takes a few seconds
    #[arg(long)]
    fleets: bool,
    /// Print a line of JSON for each file, with an entry for each shot
    #[arg(long, conflicts_with_all = ["plain", "shots", "fleets"])]
    json: bool,
    /// Draw with ASCII only [default outside a UTF-8 locale]
    #[arg(long)]
    ascii: bool,
}

#[derive(Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    rules: RulesFields<'a>,
    prior: &'a str,
    names: BySide<&'a str>,
    help: BySide<Help>,
    ending: Option<&'a Ending>,
    #[serde(flatten)]
    review: &'a Review,
    file: &'a str,
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    let [file] = &args.files[..] else { return review_each(&args) };
    if play::has_screen() && !(args.plain || args.shots || args.fleets || args.json) {
        return screen::review(files::read_record(file)?, Look::detect(args.ascii))
            .map(play::status);
    }
    output::print(describe(&args, file)?)?;
    Ok(ExitCode::SUCCESS)
}

/// A file that cannot be reviewed does not stop the others.
fn review_each(args: &Args) -> Result<ExitCode> {
    let mut is_sound = true;
    for file in &args.files {
        let name = file.to_string_lossy();
        let text = match describe(args, file) {
            Ok(line) if args.json => line,
            Ok(summary) => format!("{STRONG}{}{STRONG:#}\n{summary}\n", printable(&name)),
            Err(why) => {
                is_sound = false;
                output::error(format_args!("{why:#}"));
                let line = json!({"file": name, "error": format!("{why:#}")});
                if args.json { format!("{line}\n") } else { String::new() }
            }
        };
        if !output::print_while_read(text)? {
            break;
        }
    }
    Ok(output::status(is_sound))
}

fn describe(args: &Args, file: &Path) -> Result<String> {
    let game = files::read_record(file)?;
    let view = game.view();
    let shots: usize = Side::BOTH.iter().map(|&side| view.target(side).shots().len()).sum();
    let bar = output::progress_bar(shots as u64, "positions");
    let reviewed = review(view, |done, total| {
        bar.set_length(total as u64);
        bar.set_position(done as u64);
    });
    drop(bar);
    let review = &reviewed.with_context(|| file.display().to_string())?;
    if !args.json {
        let fleets = if args.fleets { hiding::of_game(&game) } else { Vec::new() };
        let fleets = String::from_iter(fleets.iter().map(|said| format!("\n{said}\n")));
        return Ok(Summary { view, review, every_shot: args.shots }.to_string() + &fleets);
    }
    words::review_roughness(review).into_iter().for_each(output::warn);
    let report = Report {
        file: &file.to_string_lossy(),
        rules: view.rules().into(),
        prior: "uniform",
        names: BySide::from_fn(|side| view.player(side).name()),
        help: BySide::from_fn(|side| view.help(side)),
        ending: view.ending(),
        review,
    };
    Ok(serde_json::to_string(&report)? + "\n")
}
