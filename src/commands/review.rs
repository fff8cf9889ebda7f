//! `battleship review`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use battleship_ai::{Review, review};
use battleship_core::{BySide, Ending, Help, Side};
use battleship_session::words;
use battleship_tui::Summary;
use battleship_tui::screen::{self, Look};
use serde::Serialize;

use super::play;
use crate::options::RulesFields;
use crate::{files, output};

/// Count the shots that each choice of a game lost, say why, and tell skill from luck
///
/// On a terminal it steps through the game. In a pipe it prints a summary.
#[derive(clap::Args)]
pub(crate) struct Args {
    /// A game record: a save of `play`, or a file from `--record`, the arena or the browser
    file: PathBuf,
    /// Print the summary, even on a terminal
    #[arg(long)]
    plain: bool,
    /// Print the summary with every shot in it
    #[arg(long)]
    shots: bool,
    /// Print the results as JSON, with an entry for each shot
    #[arg(long, conflicts_with_all = ["plain", "shots"])]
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
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    let game = files::read_record(&args.file)?;
    if play::has_screen() && !(args.plain || args.shots || args.json) {
        return screen::review(game, Look::detect(args.ascii)).map(play::status);
    }
    let view = game.view();
    let shots: usize = Side::BOTH.iter().map(|&side| view.target(side).shots().len()).sum();
    let bar = output::progress_bar(shots as u64, "positions");
    let reviewed = review(view, |done, total| {
        bar.set_length(total as u64);
        bar.set_position(done as u64);
    });
    drop(bar);
    let review = &reviewed.with_context(|| args.file.display().to_string())?;
    if args.json {
        output::print_json(&Report {
            rules: view.rules().into(),
            prior: "uniform",
            names: BySide::from_fn(|side| view.player(side).name()),
            help: BySide::from_fn(|side| view.help(side)),
            ending: view.ending(),
            review,
        })?;
        words::review_roughness(review).into_iter().for_each(output::warn);
    } else {
        output::print(Summary { view, review, every_shot: args.shots })?;
    }
    Ok(ExitCode::SUCCESS)
}
