//! Each call that the static site's scripts make, and its result.

use battleship_web::messages::Hint;
use battleship_web::start::NewGame;
use battleship_web::{Context, Moment, Refusal, Request, Response};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::play::{self, Action, BotCache, Snapshot};
use crate::stored_game::{self, StoredGame};

#[derive(Deserialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Call {
    /// A request of the page, with the game that it names and any that Master remembers.
    Page {
        request: Request,
        game: Option<StoredGame>,
        #[serde(default)]
        memories: Vec<StoredGame>,
    },
    Begin {
        terms: NewGame,
    },
    /// For a page that has `since` events.
    Look {
        game: StoredGame,
        since: usize,
    },
    Change {
        game: StoredGame,
        action: Action,
    },
    Hint {
        game: StoredGame,
    },
    Record {
        game: StoredGame,
    },
}

#[derive(Serialize, TS)]
#[serde(tag = "type", content = "answer", rename_all = "kebab-case")]
pub enum CallResult {
    Page(Box<Response>),
    Begin(StoredGame),
    Look(Box<Snapshot>),
    /// What must be stored: nothing, the game, or the game and its rematch.
    Change(Vec<StoredGame>),
    Hint(Box<Hint>),
    Record(String),
}

/// One for each worker.
pub struct Engine {
    clock: fn() -> Moment,
    bot: BotCache,
}

impl Engine {
    pub fn new(clock: fn() -> Moment) -> Engine {
        Engine { clock, bot: BotCache::default() }
    }

    /// Answers a [`Call`] in JSON. `seed` decides whatever the answer leaves to chance.
    pub fn ask(&mut self, call: &str, seed: u64) -> Result<String, Refusal> {
        let result = self.answer(serde_json::from_str(call).map_err(Refusal::malformed)?, seed)?;
        serde_json::to_string(&result).map_err(|_| Refusal::Failed)
    }

    fn answer(&mut self, call: Call, seed: u64) -> Result<CallResult, Refusal> {
        let now = (self.clock)();
        Ok(match call {
            Call::Page { request, game, memories } => {
                let game = game.as_ref().map(StoredGame::open).transpose()?;
                let memories = &stored_game::recall(&memories);
                let context = Context { game: game.as_ref(), memories, links: None, seed };
                CallResult::Page(request.answer(&context)?.into())
            }
            Call::Begin { terms } => CallResult::Begin(play::begin(terms, seed, now)?),
            Call::Look { game, since } => CallResult::Look(play::look(&game, since, now)?.into()),
            Call::Change { game, action } => {
                CallResult::Change(play::change(&game, action, &mut self.bot, seed, self.clock)?)
            }
            Call::Hint { game } => {
                let game = game.open()?;
                CallResult::Hint(Hint::new(&game, game.check_hint(play::viewer(&game))?)?.into())
            }
            Call::Record { game } => CallResult::Record(game.open()?.finished()?.to_record()),
        })
    }
}
