//! What is said to a bot.

use battleship_core::text::excerpt;
use battleship_core::{
    Cell, Layout, NamedShip, News, Reply, Rules, RulesSpec, ShotReport, Sinkings,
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
    Result(Report),
    Incoming(Report),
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
pub(crate) struct Report {
    at: Cell,
    outcome: Effect,
    #[serde(skip_serializing_if = "Option::is_none")]
    ship: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Effect {
    Miss,
    Hit,
    Sunk,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum GameResult {
    Win,
    Loss,
    Draw,
}

impl Message {
    pub(crate) fn shot(report: ShotReport, is_own: bool, rules: &Rules) -> Message {
        let report = Report::new(report, rules);
        if is_own { Message::Result(report) } else { Message::Incoming(report) }
    }

    /// `None` for news that this version of the protocol has no words for.
    pub(crate) fn telling(news: News<'_>, rules: &Rules) -> Option<Message> {
        match news {
            News::Result(shot) => Some(Message::shot(shot.into(), true, rules)),
            News::Incoming(shot) => Some(Message::shot(shot.into(), false, rules)),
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

impl Report {
    fn new(report: ShotReport, rules: &Rules) -> Report {
        let outcome = match report.reply {
            Reply::Miss => Effect::Miss,
            Reply::Hit(_) => Effect::Hit,
            Reply::Sunk(_) => Effect::Sunk,
        };
        let ship = report.reply.class().map(|class| rules.class(class).name.clone());
        Report { at: report.at, outcome, ship }
    }

    pub(crate) fn read(&self, rules: &Rules) -> Result<ShotReport, String> {
        let class = |name: &str| {
            rules
                .class_named(name)
                .ok_or_else(|| format!("the fleet has no ship called `{}`", excerpt(name)))
        };
        let named = || self.ship.as_deref().map(class).transpose();
        let reply = match (&self.outcome, rules.spec().sinkings) {
            (Effect::Miss, _) => Reply::Miss,
            (Effect::Hit, rule) if rule.names_hits() => Reply::Hit(named()?),
            (Effect::Hit, _) => Reply::Hit(None),
            (Effect::Sunk, Sinkings::Unnamed) => Reply::Sunk(named()?),
            (Effect::Sunk, _) => Reply::Sunk(Some(named()?.ok_or("`sunk` needs a `ship`")?)),
        };
        Ok(ShotReport::new(self.at, reply))
    }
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
