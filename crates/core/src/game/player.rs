//! Who plays, and what help they had.

use serde::{Deserialize, Deserializer, Serialize};

use crate::text::printable;

/// A player's name and kind. The name is always safe to print.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Player {
    #[serde(deserialize_with = "printable_string")]
    name: String,
    kind: PlayerKind,
}

impl Player {
    /// The most characters in a name that a person types.
    pub const MAX_NAME: usize = 40;

    /// A player whose name has its control characters escaped.
    pub fn new(name: &str, kind: PlayerKind) -> Player {
        Player { name: printable(name), kind }
    }

    /// The name. A built-in bot's is that of its strategy.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Person or program.
    pub fn kind(&self) -> PlayerKind {
        self.kind
    }
}

pub(super) fn printable_string<'de, D: Deserializer<'de>>(from: D) -> Result<String, D::Error> {
    String::deserialize(from).map(|text| printable(&text))
}

/// Person or program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum PlayerKind {
    /// A person.
    Human,
    /// A built-in bot.
    Bot,
    /// A program behind the bot protocol.
    External,
}

/// The help that a player took during a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Help {
    /// Hints asked for.
    pub hints: u32,
    /// Whether the heat map was ever on.
    pub heat_map: bool,
    /// Moves taken back.
    pub undos: u32,
}

impl Help {
    /// Whether there was any.
    pub fn was_used(&self) -> bool {
        *self != Help::default()
    }
}
