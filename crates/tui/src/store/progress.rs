//! The shots that one person has lost in their saved games.

use anyhow::Result;
use battleship_core::{Game, PlayerKind, Side};
use battleship_session::progress::{GAMES, Score};

use super::Store;

impl Store {
    /// For the latest finished games in which `person` shot, the oldest first. This is slow.
    pub(crate) fn scores(&self, person: &str) -> Result<Vec<Score>> {
        let score = |game: Game| {
            let view = Some(game.view()).filter(|view| view.ending().is_some())?;
            let is_theirs = |&side: &Side| {
                view.player(side).kind() == PlayerKind::Human
                    && super::is_called(view.player(side), person)
            };
            let side = Side::BOTH.into_iter().find(is_theirs)?;
            Score::of(view, &battleship_ai::review(view, |_, _| ()).ok()?, side)
        };
        let games = self.entries()?.into_iter().filter_map(|entry| entry.game.ok());
        let mut scores: Vec<Score> = games.filter_map(score).take(GAMES).collect();
        scores.reverse();
        Ok(scores)
    }
}
