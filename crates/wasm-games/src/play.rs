//! What changes a game, and what the page is then told. Whoever has a game open is its player.

use battleship_core::{Bot, BySide, Side, derive_seed};
use battleship_session::{Answer, Driver, Session, Viewer};
use battleship_web::links::LinkBase;
use battleship_web::messages::{Message, Update, Welcome};
use battleship_web::start::NewGame;
use battleship_web::{Change, Duty, Moment, Presence, Refusal, TicketedCommand, WebGame};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::stored_game::{self, StoredGame};

const PRESENCE: Presence = Presence {
    players: BySide { one: 1, two: 0 },
    in_sight: BySide { one: 1, two: 0 },
    spectators: 0,
};

#[derive(Deserialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Action {
    /// Starts the clock or ends the game by it, if it is time to.
    CheckClock,
    Obey {
        request: TicketedCommand,
    },
    CountHint {
        played: usize,
    },
    /// Has the computer make its move. This is slow.
    MoveBot {
        memories: Vec<StoredGame>,
    },
}

#[derive(Serialize, TS)]
pub struct Snapshot {
    #[ts(type = "{ type: \"welcome\" } & Welcome")]
    welcome: Message,
    #[ts(type = "{ type: \"update\" } & Update")]
    update: Message,
    duty: Option<Duty>,
    /// Whether the bot needs its memories.
    learns: bool,
}

/// The bot of the game that it last moved in, by that game's id. Setting up Master takes far longer
/// than a move.
#[derive(Default)]
pub(crate) struct BotCache(Option<(String, Driver<Box<dyn Bot>>)>);

impl BotCache {
    fn answer(&mut self, id: &str, session: &Session, memories: &[StoredGame]) -> Answer {
        if self.0.as_ref().is_none_or(|(known, _)| known != id) {
            let bot = session.computer(&stored_game::recall(memories));
            self.0 = bot.map(|bot| (id.to_owned(), session.driver(bot)));
        }
        self.0.as_mut().map_or(Answer::Nothing, |(_, driver)| driver.answer(session.whole_game()))
    }
}

pub(crate) fn viewer(game: &WebGame) -> Viewer {
    game.session().viewer(Side::One)
}

fn new_id(seed: u64) -> String {
    format!("{:012x}", derive_seed(seed, "id", 0) >> 16)
}

pub(crate) fn begin(terms: NewGame, seed: u64, now: Moment) -> Result<StoredGame, Refusal> {
    let game = terms.begin(seed, now)?;
    if game.status().is_seat_empty {
        return Err(Refusal::NotNow("a game between two devices needs a server"));
    }
    Ok(StoredGame::new(new_id(seed), &game))
}

pub(crate) fn look(stored: &StoredGame, since: usize, now: Moment) -> Result<Snapshot, Refusal> {
    let (game, nowhere) = (stored.open()?, LinkBase { url: String::new(), local: true });
    let viewer = viewer(&game);
    Ok(Snapshot {
        welcome: Message::Welcome(Welcome::new(&game, viewer, &stored.id, None, &nowhere)),
        update: Message::Update(Box::new(Update::new(&game, PRESENCE, viewer, since, now))),
        duty: game.duty(now),
        learns: game.session().opponent().learns(),
    })
}

pub(crate) fn change(
    stored: &StoredGame,
    action: Action,
    bot: &mut BotCache,
    seed: u64,
    clock: fn() -> Moment,
) -> Result<Vec<StoredGame>, Refusal> {
    let mut game = stored.open()?;
    let (viewer, was_open) = (viewer(&game), game.finished().is_err());
    let change = match action {
        Action::CheckClock => game.check_clock(clock())?,
        Action::Obey { request } => game.obey(viewer, request.command, clock())?,
        Action::CountHint { played } => game.count_hint(viewer, played)?,
        Action::MoveBot { memories } => {
            let answer = bot.answer(&stored.id, game.session(), &memories);
            game.play_answer(answer, clock())?
        }
    };
    let now = clock();
    let sequel = (change == Change::RematchAgreed)
        .then(|| StoredGame::new(new_id(seed), &game.begin_rematch(new_id(seed), seed, now)));
    if !game.notice(PRESENCE, now) && change == Change::None {
        return Ok(Vec::new());
    }
    let is_new_memory = was_open && game.finished().is_ok() && game.session().opponent().learns();
    let mut changed = StoredGame::new(stored.id.clone(), &game);
    changed.remembered = if is_new_memory { Some(now) } else { stored.remembered };
    Ok([changed].into_iter().chain(sequel).collect())
}
