//! A save: a game record with one more field, `play`, which other readers ignore.

use battleship_core::text::decode;
use battleship_core::{Game, NamedShip, RecordError};
use serde::{Deserialize, Serialize};

use crate::{Opponent, Session};

/// A game, and what resuming it needs beyond the record.
pub struct Save {
    pub game: Game,
    play: Option<Play>,
}

#[derive(Serialize, Deserialize)]
struct Extra {
    play: Play,
}

#[derive(Default, Serialize, Deserialize)]
struct Play {
    /// With it a bot shoots after a break as it would have without one.
    seed: u64,
    /// The ships of a fleet that is still being placed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    placing: Vec<NamedShip>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    hinted: Option<usize>,
    /// Whether two friends play with both fleets hidden.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    hidden: bool,
}

impl Save {
    /// Reads a save, or any other game record.
    pub fn from_bytes(bytes: &[u8]) -> Result<Save, RecordError> {
        Ok(Save::new(Game::from_record(bytes)?, &decode(bytes)))
    }

    pub fn from_text(text: &str) -> Result<Save, RecordError> {
        Ok(Save::new(Game::from_record_text(text)?, text))
    }

    fn new(game: Game, text: &str) -> Save {
        Save { game, play: serde_json::from_str(text).ok().map(|extra: Extra| extra.play) }
    }

    /// `placing` is as much as has been placed of the fleet that is due.
    pub fn text(session: &Session, placing: Vec<NamedShip>) -> String {
        let hidden = *session.opponent() == Opponent::SharedScreen;
        let play = Play { seed: session.seed(), placing, hinted: session.hinted(), hidden };
        session.whole_game().to_record_with(Extra { play })
    }

    /// The session and the ships being placed, or why it cannot go on. A plain record needs a `seed`.
    pub fn resume(self, seed: impl FnOnce() -> u64) -> Result<(Session, Vec<NamedShip>), String> {
        let play = self.play.unwrap_or_else(|| Play { seed: seed(), ..Play::default() });
        let opponent = Opponent::in_game(&self.game, play.hidden)?;
        Ok((Session::resume(self.game, opponent, play.seed, play.hinted), play.placing))
    }
}
