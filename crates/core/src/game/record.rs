//! The game record: JSON with a format version, which is checked by playing it again.

use std::fmt::Display;

use serde::{Deserialize, Serialize};

use super::{Ending, Fleet, Game, Help, Player};
use crate::text::{decode, printable};
use crate::{BySide, Layout, NamedShip, Rules, RulesSpec, Shot, Side};

const FORMAT: &str = "battleship-record";
/// Version 2 only added rules and a cause of forfeit, so one reader serves both versions.
const VERSION: u64 = 2;

/// Why bytes are not a game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RecordError {
    /// They are more than [`Game::MAX_RECORD_SIZE`].
    #[error("a game record may hold at most 1 MiB")]
    TooLarge,
    /// They are something else altogether.
    #[error("this is not a game record: {0}")]
    NotARecord(String),
    /// They have a format version that this release does not know.
    #[error("the record has format version {0}, from a newer battleship: upgrade to open it")]
    Newer(u64),
    /// They are cut short, or tell of a game that cannot have been played.
    #[error("the record is damaged: {0}")]
    Damaged(String),
}

/// What every version begins with.
#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    version: u64,
}

#[derive(Serialize, Deserialize)]
struct Record {
    format: String,
    version: u64,
    rules: RulesSpec,
    players: BySide<Player>,
    first: Side,
    #[serde(default, skip_serializing_if = "is_default")]
    solitaire: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    turn_seconds: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    help: BySide<Help>,
    layouts: BySide<StoredFleet>,
    events: Vec<StoredEvent>,
    ending: Option<Ending>,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "state", rename_all = "kebab-case")]
enum StoredFleet {
    Unplaced,
    Paper,
    Known { ships: Vec<NamedShip> },
}

#[derive(Serialize, Deserialize)]
struct StoredEvent {
    by: Side,
    shots: Vec<String>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

fn damaged(cause: impl Display) -> RecordError {
    RecordError::Damaged(printable(&cause.to_string()))
}

impl Game {
    /// The size of the largest record, in bytes. The longest game needs a fifth of it.
    pub const MAX_RECORD_SIZE: usize = 1 << 20;

    /// The whole game as a line of JSON. It holds both fleets.
    pub fn to_record(&self) -> String {
        self.to_record_with(())
    }

    /// The same with the fields of `extra` added, which [`Game::from_record`] ignores.
    #[doc(hidden)]
    pub fn to_record_with(&self, extra: impl Serialize) -> String {
        #[derive(Serialize)]
        struct Extended<T> {
            #[serde(flatten)]
            record: Record,
            #[serde(flatten)]
            extra: T,
        }
        let view = &self.view;
        let events = view.events.iter().map(|event| StoredEvent {
            by: event.by,
            shots: event.shots.iter().map(|shot| shot.notation(&view.rules)).collect(),
        });
        let record = Record {
            format: FORMAT.into(),
            version: VERSION,
            rules: view.rules.spec().clone(),
            players: view.players.clone(),
            first: view.first,
            solitaire: view.solitaire,
            turn_seconds: view.turn_seconds,
            help: view.help,
            layouts: self.fleets.as_ref().map(|fleet| match fleet {
                Fleet::Unplaced => StoredFleet::Unplaced,
                Fleet::Paper => StoredFleet::Paper,
                Fleet::Known(layout) => StoredFleet::Known { ships: layout.to_named() },
            }),
            events: events.collect(),
            ending: view.ending.clone(),
        };
        serde_json::to_string(&Extended { record, extra }).expect("a record has only string keys")
            + "\n"
    }

    /// Reads a record, checking every event against the rules and the fleets.
    pub fn from_record(bytes: &[u8]) -> Result<Game, RecordError> {
        if bytes.len() > Game::MAX_RECORD_SIZE {
            return Err(RecordError::TooLarge);
        }
        Game::from_record_text(&decode(bytes))
    }

    /// The same for text that is decoded already. A browser's module uses only this, and so holds no
    /// tables of encodings.
    #[doc(hidden)]
    pub fn from_record_text(text: &str) -> Result<Game, RecordError> {
        let header: Header = serde_json::from_str(text).map_err(|error| {
            if text.contains(FORMAT) {
                damaged(error)
            } else {
                RecordError::NotARecord(printable(&error.to_string()))
            }
        })?;
        match header.version {
            _ if header.format != FORMAT => {
                Err(RecordError::NotARecord(format!("its `format` is not `{FORMAT}`")))
            }
            1..=VERSION => serde_json::from_str::<Record>(text).map_err(damaged)?.replay(),
            0 => Err(damaged("there is no format version 0")),
            newer => Err(RecordError::Newer(newer)),
        }
    }
}

impl Record {
    fn replay(self) -> Result<Game, RecordError> {
        let rules = Rules::stored(self.rules).map_err(damaged)?;
        let mut game = Game::between(rules.clone(), self.players, self.first);
        game.view.solitaire = self.solitaire;
        game.view.turn_seconds = self.turn_seconds;
        game.view.help = self.help;
        if self.solitaire && self.first != Side::One {
            return Err(damaged("in solitaire it is Player 1 who shoots"));
        }
        for side in Side::BOTH {
            let fleet = match &self.layouts[side] {
                StoredFleet::Unplaced => Fleet::Unplaced,
                StoredFleet::Paper => Fleet::Paper,
                StoredFleet::Known { ships } => Fleet::Known(
                    Layout::from_named(&rules, ships)
                        .map_err(|error| damaged(format_args!("in {side}'s fleet, {error}")))?,
                ),
            };
            game.restore(side, fleet).map_err(damaged)?;
        }
        for (number, event) in (1..).zip(&self.events) {
            let at_event =
                |cause: &dyn Display| damaged(format_args!("in event {number}, {cause}"));
            let shots: Result<Vec<Shot>, _> =
                event.shots.iter().map(|shot| Shot::parse(shot, &rules)).collect();
            let shots = shots.map_err(|error| at_event(&error))?;
            game.report(event.by, &shots).map_err(|error| at_event(&error))?;
        }
        match self.ending {
            stored if stored == game.view.ending => {}
            None | Some(Ending::FleetSunk { .. } | Ending::Draw) => {
                return Err(damaged("its ending does not follow from its shots"));
            }
            Some(early) => game.stop(early).map_err(|_| damaged("it ends twice"))?,
        }
        Ok(game)
    }
}
