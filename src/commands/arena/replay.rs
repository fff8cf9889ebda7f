//! `--replay`: one game, with every line in both directions.

use std::process::ExitCode;

use anyhow::Result;
use battleship_arena::{Line, Replay, Tournament};
use battleship_core::text::printable;
use battleship_core::{Ending, Side};

use super::archive::Archive;
use crate::output::{self, BAD, STRONG, WARNING};

pub(super) fn show(
    tournament: &Tournament,
    game: u64,
    replay: &Replay,
    archive: &Archive<'_>,
) -> Result<ExitCode> {
    let name = |entrant: usize| tournament.entrants[entrant].name();
    let mut lines = Vec::new();
    if !replay.lines.is_empty() {
        lines.push(format!(
            "Game {game}: lines to (>) and from (<) each external bot, and its log (!)\n"
        ));
    }
    for (entrant, line) in &replay.lines {
        let (style, mark, text) = match line {
            Line::Sent(text) => (anstyle::Style::new(), '>', text),
            Line::Received(text) => (STRONG, '<', text),
            Line::Log(text) => (WARNING, '!', text),
            _ => continue,
        };
        lines.push(format!("{style}{} {mark} {}{style:#}", name(*entrant), printable(text)));
    }
    lines.extend((!lines.is_empty()).then(String::new));
    for (entrant, reason) in &replay.refusals {
        lines.push(format!("{} refused the rules: {reason}", name(*entrant)));
    }
    for played in &replay.games {
        archive.keep_record(played)?;
        let winner = played.game.view().ending().and_then(Ending::winner);
        for (side, part) in Side::BOTH.into_iter().zip(&played.parts) {
            let result = match winner {
                None => "draws",
                Some(winner) if winner == side => "wins",
                Some(_) => "loses",
            };
            let how = match (&part.forfeit, part.shots) {
                (Some(forfeit), _) => format!(", with a forfeit for {BAD}{forfeit}{BAD:#}"),
                (None, Some(shots)) => format!(", and needs {shots} shots"),
                (None, None) => String::new(),
            };
            lines.push(format!("{} {result}{how}", name(part.entrant)));
        }
    }
    output::print(lines.join("\n") + "\n")?;
    Ok(output::status(replay.refusals.is_empty() && !battleship_platform::interrupted()))
}
