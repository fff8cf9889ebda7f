//! What is said to a bot.

use battleship_core::text::excerpt;
use battleship_core::{
    Layout, NamedShip, NamedShot, News, Outcome, OutcomeKind, Rules, RulesSpec, Shot, Sinkings,
};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub(crate) enum Message {
    /// A bot reads a [`Start`] apart, because it must answer even one that it cannot read.
    #[serde(skip_deserializing)]
    Start(Start),
    Fire {
        shots: usize,
    },
    Result(NamedShot),
    Incoming(NamedShot),
    End {
        result: GameResult,
        #[serde(skip_serializing_if = "Option::is_none")]
        ships: Option<Vec<NamedShip>>,
    },
    #[serde(other)]
    Unknown,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Start {
    pub(crate) protocol: u64,
    #[serde(default)]
    pub(crate) seed: u64,
    #[serde(skip_serializing_if = "Option::is_none", skip_deserializing)]
    pub(crate) move_ms: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none", skip_deserializing)]
    pub(crate) opponent: Option<String>,
    pub(crate) rules: RulesSpec,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) ships: Option<Vec<NamedShip>>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum GameResult {
    Win,
    Loss,
    Draw,
}

impl Message {
    /// `None` for news that this version of the protocol has no words for.
    pub(crate) fn telling(news: News<'_>, rules: &Rules) -> Option<Message> {
        match news {
            News::Result(shot) => Some(Message::Result(shot.to_named(rules))),
            News::Incoming(shot) => Some(Message::Incoming(shot.to_named(rules))),
            News::End { won, revealed } => {
                let result = match won {
                    Some(true) => GameResult::Win,
                    Some(false) => GameResult::Loss,
                    None => GameResult::Draw,
                };
                Some(Message::End { result, ships: revealed.map(Layout::to_named) })
            }
            _ => None,
        }
    }
}

/// The shot that a `result` or an `incoming` tells of.
pub(crate) fn read_shot(told: &NamedShot, rules: &Rules) -> Result<Shot, String> {
    let class = |name: &str| {
        rules
            .class_named(name)
            .ok_or_else(|| format!("the fleet has no ship called `{}`", excerpt(name)))
    };
    let named = || told.ship.as_deref().map(class).transpose();
    let outcome = match (told.outcome, rules.spec().sinkings) {
        (OutcomeKind::Miss, _) => Outcome::Miss,
        (OutcomeKind::Hit, rule) if rule.names_hits() => Outcome::Hit(named()?),
        (OutcomeKind::Hit, _) => Outcome::Hit(None),
        (OutcomeKind::Sunk, Sinkings::Unnamed) => Outcome::Sunk(named()?),
        (OutcomeKind::Sunk, _) => Outcome::Sunk(Some(named()?.ok_or("`sunk` needs a `ship`")?)),
    };
    Ok(Shot::new(told.at, outcome))
}

impl GameResult {
    pub(crate) fn won(&self) -> Option<bool> {
        match self {
            GameResult::Win => Some(true),
            GameResult::Loss => Some(false),
            GameResult::Draw => None,
        }
    }
}
