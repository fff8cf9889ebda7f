//! What changes a game, and what the page is then told. Whoever has a game open is its player.

use battleship_core::{Bot, BySide, Side, derive_seed};
use battleship_session::web::links::LinkBase;
use battleship_session::web::messages::{Message, Update, Welcome};
use battleship_session::web::start::NewGame;
use battleship_session::web::{Change, Moment, Presence, Refusal, Request, WebGame};
use battleship_session::{Answer, Driver, Session, Viewer};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::kept::{self, Kept};

const PRESENCE: Presence = Presence { players: BySide { one: 1, two: 0 }, spectators: 0 };

#[derive(Deserialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Action {
    /// Starts the clock or ends the game by it, if it is time to.
    Attend,
    Obey {
        request: Request,
    },
    CountHint {
        played: usize,
    },
    /// Has the computer make its move. This is slow.
    Think {
        memories: Vec<Kept>,
    },
}

#[derive(Serialize, TS)]
pub struct Standing {
    #[ts(type = "{ type: \"welcome\" } & Welcome")]
    welcome: Message,
    #[ts(type = "{ type: \"update\" } & Update")]
    update: Message,
    is_bot_due: bool,
    /// Whether the bot needs its memories.
    learns: bool,
}

/// The bot of the game that it last moved in, by that game's id. Seating Master takes far longer
/// than a move.
#[derive(Default)]
pub(crate) struct Computer(Option<(String, Driver<Box<dyn Bot>>)>);

impl Computer {
    fn answer(&mut self, id: &str, session: &Session, memories: &[Kept]) -> Answer {
        if self.0.as_ref().is_none_or(|(known, _)| known != id) {
            let bot = session.computer(&kept::recall(memories));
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

pub(crate) fn begin(terms: NewGame, seed: u64, now: Moment) -> Result<Kept, Refusal> {
    let game = terms.begin(seed, now)?;
    if game.status().is_seat_empty {
        return Err(Refusal::NotNow("a game between two devices needs a server"));
    }
    Ok(Kept::new(new_id(seed), &game))
}

/// For a page that has `since` events.
pub(crate) fn look(kept: &Kept, since: usize, now: Moment) -> Result<Standing, Refusal> {
    let (game, nowhere) = (kept.open()?, LinkBase { url: String::new(), local: true });
    let viewer = viewer(&game);
    Ok(Standing {
        welcome: Message::Welcome(Welcome::new(&game, viewer, &kept.id, None, &nowhere)),
        update: Message::Update(Box::new(Update::new(&game, PRESENCE, viewer, since, now))),
        is_bot_due: game.session().is_bot_due(),
        learns: game.session().opponent().learns(),
    })
}

/// Returns what must be stored: nothing, the game, or the game and its rematch.
pub(crate) fn change(
    kept: &Kept,
    action: Action,
    computer: &mut Computer,
    seed: u64,
    clock: fn() -> Moment,
) -> Result<Vec<Kept>, Refusal> {
    let mut game = kept.open()?;
    let (viewer, was_open) = (viewer(&game), game.finished().is_err());
    let change = match action {
        Action::Attend => game.check_clock(clock())?,
        Action::Obey { request } => game.obey(viewer, request.command, clock())?,
        Action::CountHint { played } => game.count_hint(viewer, played)?,
        Action::Think { memories } => {
            let answer = computer.answer(&kept.id, game.session(), &memories);
            game.play_answer(answer, clock())?
        }
    };
    let now = clock();
    let sequel = (change == Change::RematchAgreed)
        .then(|| Kept::new(new_id(seed), &game.begin_rematch(new_id(seed), seed, now)));
    if !game.notice(PRESENCE, now) && change == Change::None {
        return Ok(Vec::new());
    }
    let is_new_memory = was_open && game.finished().is_ok() && game.session().opponent().learns();
    let mut changed = Kept::new(kept.id.clone(), &game);
    changed.remembered = if is_new_memory { Some(now) } else { kept.remembered };
    Ok([changed].into_iter().chain(sequel).collect())
}
