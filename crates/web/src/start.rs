//! Starting a game, and looking one up.

use battleship_ai::Strategy;
use battleship_core::{BySide, Rules, Side, derive_seed};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::ending::EndingShape;
use crate::game::{Moment, PlayerShape, RematchShape, WebGame, read_name};
use crate::limits;
use crate::refusal::Refusal;
use crate::rules::{RulesChoice, RulesShape, Switches};
use battleship_session::{Opponent, Session, Terms};

/// What a new game can be.
#[derive(Serialize, TS)]
pub struct Options {
    rules: Vec<RulesShape>,
    switches: Switches,
    levels: Vec<Level>,
    limits: Limits,
}

#[derive(Serialize, TS)]
struct Level {
    name: &'static str,
    level: &'static str,
    summary: &'static str,
    learns: bool,
}

#[derive(Serialize, TS)]
struct Limits {
    name: usize,
    upload: usize,
    side: usize,
    ships: usize,
    volley: usize,
    /// The games that progress is shown over.
    progress: usize,
}

pub fn options() -> Options {
    let level = |bot: Strategy| Level {
        name: bot.name(),
        level: bot.difficulty(),
        summary: bot.summary(),
        learns: bot.learns(),
    };
    Options {
        rules: Rules::names()
            .filter_map(Rules::named)
            .map(|rules| RulesShape::new(&rules))
            .collect(),
        switches: Switches::all(),
        levels: Strategy::ALL.iter().copied().map(level).collect(),
        limits: Limits {
            name: battleship_core::Player::MAX_NAME,
            upload: limits::UPLOAD_BYTES,
            side: limits::BOARD_SIDE,
            ships: limits::SHIPS,
            volley: limits::VOLLEY,
            progress: battleship_session::progress::GAMES,
        },
    }
}

/// What the host chooses. With neither `computer` nor `companion`, a friend is to be invited.
#[derive(Default, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
pub struct NewGame {
    pub rules: Option<RulesChoice>,
    name: String,
    computer: Option<String>,
    /// The name, which may be empty, of a second player at the same screen.
    companion: Option<String>,
    /// Chance decides if this is left out.
    first: Option<Side>,
    turn_seconds: Option<u32>,
    /// The browser's own secret, by which Master knows it.
    #[ts(optional)]
    pub player: Option<String>,
}

impl NewGame {
    pub fn begin(self, seed: u64, now: Moment) -> Result<WebGame, Refusal> {
        if self.turn_seconds.is_some_and(|seconds| !limits::TURN_SECONDS.contains(&seconds)) {
            let (least, most) = limits::TURN_SECONDS.into_inner();
            return Err(Refusal::Malformed(format!("a turn may last {least} to {most} seconds")));
        }
        let opponent = match (&self.computer, &self.companion) {
            (Some(name), None) => Opponent::Computer(name.parse().map_err(Refusal::malformed)?),
            (None, Some(_)) => Opponent::SharedScreen,
            (None, None) => Opponent::Friend,
            _ => return Err(Refusal::malformed("a game has a computer or a companion, not both")),
        };
        // Spectators read the names too, so the host is never just "You".
        let one = read_name(&self.name)?.map_or_else(|| Side::One.to_string(), String::from);
        let two = read_name(self.companion.as_deref().unwrap_or_default())?.map(String::from);
        let is_seat_empty = opponent == Opponent::Friend;
        let terms = Terms {
            rules: self.rules.as_ref().map_or(Ok(Rules::classic()), RulesChoice::read)?,
            opponent,
            names: BySide { one: Some(one), two },
            first: self.first.unwrap_or(Side::BOTH[derive_seed(seed, "first", 0) as usize % 2]),
            turn_seconds: self.turn_seconds,
        };
        let mut game = WebGame::begin(Session::new(terms, seed), now);
        game.status.is_seat_empty = is_seat_empty;
        Ok(game)
    }
}

/// Taking up an invitation.
#[derive(Deserialize, TS)]
pub struct Join {
    pub id: String,
    pub invitation: String,
    #[serde(default)]
    pub name: String,
    /// With this, a guest whose answer was lost can ask again and get the same token.
    pub nonce: Option<String>,
}

/// A place in a game. Whoever has the token plays there.
#[derive(Serialize, TS)]
pub struct Seat {
    pub id: String,
    pub side: Side,
    pub token: String,
}

/// Enough for a line in a list of games.
#[derive(Serialize, TS)]
pub struct Summary {
    rules: RulesShape,
    turn_seconds: Option<u32>,
    players: BySide<PlayerShape>,
    /// Whether both play at one screen.
    shared: bool,
    played: usize,
    to_shoot: Option<Side>,
    clock_runs: bool,
    ending: Option<EndingShape>,
    #[serde(flatten)]
    rematch: RematchShape,
}

impl Summary {
    pub fn new(game: &WebGame) -> Summary {
        let view = game.view();
        Summary {
            rules: RulesShape::new(view.rules()),
            turn_seconds: view.turn_seconds(),
            players: game.players(),
            shared: *game.session.opponent() == Opponent::SharedScreen,
            played: view.events().len(),
            to_shoot: view.turn().map(|turn| turn.side),
            clock_runs: game.deadline().is_some(),
            ending: EndingShape::of(view),
            rematch: game.rematch(),
        }
    }
}
