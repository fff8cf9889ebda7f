//! A save: a game record with one more field, `play`, which other readers ignore.

use battleship_core::text::decode;
use battleship_core::{Game, NamedShip, RecordError};
use serde::{Deserialize, Serialize};

/// A game, and what resuming it needs beyond the record.
pub struct Saved {
    pub(crate) game: Game,
    pub(crate) play: Option<Play>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Play {
    /// With it a bot shoots after a break as it would have without one.
    pub(crate) seed: u64,
    /// The ships of a fleet that is still being placed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) placing: Vec<NamedShip>,
}

impl Saved {
    /// Reads a save, or any other game record.
    pub fn from_bytes(bytes: &[u8]) -> Result<Saved, RecordError> {
        #[derive(Deserialize)]
        struct Extra {
            play: Play,
        }
        let game = Game::from_record(bytes)?;
        let extra: Option<Extra> = serde_json::from_str(&decode(bytes)).ok();
        Ok(Saved { game, play: extra.map(|extra| extra.play) })
    }

    pub(crate) fn text(game: &Game, seed: u64, placing: Vec<NamedShip>) -> String {
        let record = game.to_record();
        let fields = record.trim_end().strip_suffix('}').expect("a record is a JSON object");
        let play = serde_json::to_string(&Play { seed, placing }).expect("it has only string keys");
        format!("{fields},\"play\":{play}}}\n")
    }
}
