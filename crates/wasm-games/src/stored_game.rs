//! A game as the browser stores it. Later releases must go on reading this, so its fields only grow.

use battleship_core::{BySide, Game};
use battleship_session::Save;
use battleship_session::tendencies::GAMES_READ;
use battleship_web::{GameStatus, Moment, Refusal, Rematch, WebGame};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct StoredGame {
    pub(crate) id: String,
    /// As the terminal game saves it.
    save: String,
    /// In milliseconds since 1970.
    moved_at: Moment,
    clock_waits: bool,
    /// The id of its rematch.
    rematch: Option<String>,
    #[serde(default)]
    earlier_wins: BySide<u32>,
    /// When it ended, for as long as Master remembers it.
    pub(crate) remembered: Option<Moment>,
}

impl StoredGame {
    pub(crate) fn new(id: String, game: &WebGame) -> StoredGame {
        let GameStatus { moved_at, clock_waits, earlier_wins, ref rematch, .. } = *game.status();
        let rematch = if let Rematch::Agreed(id) = rematch { Some(id.clone()) } else { None };
        let save = Save::text(game.session(), Vec::new());
        StoredGame { id, save, moved_at, clock_waits, rematch, earlier_wins, remembered: None }
    }

    pub(crate) fn open(&self) -> Result<WebGame, Refusal> {
        let unreadable =
            |why: String| Refusal::malformed(format!("this game cannot be read: {why}"));
        let save = Save::from_text(&self.save).map_err(|error| error.to_string());
        let (session, _) = save.and_then(|save| save.resume(|| 0)).map_err(unreadable)?;
        let status = GameStatus {
            moved_at: self.moved_at,
            is_seat_empty: false,
            clock_waits: self.clock_waits,
            earlier_wins: self.earlier_wins,
            rematch: self.rematch.clone().map_or(Rematch::Unasked, Rematch::Agreed),
        };
        Ok(WebGame::resume(session, status))
    }
}

/// The latest of Master's `memories` first, which are given with the earliest first.
pub(crate) fn recall(memories: &[StoredGame]) -> Vec<Game> {
    let read = |stored: &StoredGame| Game::from_record_text(&stored.save).ok();
    memories.iter().rev().take(GAMES_READ).filter_map(read).collect()
}
