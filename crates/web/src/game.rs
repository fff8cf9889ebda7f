//! A session whose players come and go: the empty seat, the clock, and the rematch.

use battleship_ai::Strategy;
use battleship_core::{BySide, Game, PlayerKind, Side, View};
use serde::Serialize;
use ts_rs::TS;

use crate::refusal::Refusal;
use battleship_session::{Opponent, Session, Viewer};

/// Milliseconds, on whatever clock the shell keeps.
pub type Moment = i64;

/// How many pages have a game open.
#[derive(Clone, Copy, Default)]
pub struct Presence {
    pub players: BySide<usize>,
    pub spectators: usize,
}

/// All that must be stored beside the session.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameStatus {
    pub moved_at: Moment,
    /// Whether the invited friend has yet to join.
    pub is_seat_empty: bool,
    /// No clock runs until both players have been at the battle together.
    pub clock_waits: bool,
    /// The friends who have agreed on this game as a rematch, and have yet to come to it.
    pub awaited: BySide<bool>,
    pub rematch: Rematch,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rematch {
    Unasked,
    OfferedBy(Side),
    DeclinedBy(Side),
    /// With the id of the new game.
    Agreed(String),
}

/// What happens to a game with no command from a page.
#[derive(Clone, Copy, Serialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Duty {
    /// Ask the bot, and give its answer to [`WebGame::play_answer`].
    MoveBot,
    /// Call [`WebGame::check_clock`] in so many milliseconds, unless the game changes first.
    CheckClock { after: Moment },
}

#[derive(Clone)]
pub struct WebGame {
    pub(crate) session: Session,
    pub(crate) status: GameStatus,
}

#[derive(Serialize, TS)]
#[ts(rename = "Player")]
pub(crate) struct PlayerShape {
    name: String,
    /// What the page calls them.
    pub(crate) title: String,
    /// The difficulty, if this is the computer.
    level: Option<&'static str>,
    seated: bool,
    placed: bool,
    hints: u32,
}

impl PlayerShape {
    pub(crate) fn new(view: &View, side: Side) -> PlayerShape {
        let player = view.player(side);
        let bot = player.name().parse().ok().filter(|_| player.kind() == PlayerKind::Bot);
        let level = bot.map(Strategy::difficulty);
        PlayerShape {
            title: level.map_or(player.name().into(), |level| format!("Computer ({level})")),
            name: player.name().to_owned(),
            level,
            seated: true,
            placed: view.is_placed(side),
            hints: view.help(side).hints,
        }
    }
}

#[derive(Default, Serialize, TS)]
#[ts(rename = "RematchState")]
pub(crate) struct RematchShape {
    rematch_offer: Option<Side>,
    rematch_declined: Option<Side>,
    /// The id of the new game.
    rematch: Option<String>,
}

/// A name as it was typed, unless that was none.
pub(crate) fn read_name(name: &str) -> Result<Option<&str>, Refusal> {
    let (name, most) = (name.trim(), battleship_core::Player::MAX_NAME);
    if name.chars().count() > most {
        return Err(Refusal::Malformed(format!("a name may have at most {most} characters")));
    }
    Ok(Some(name).filter(|name| !name.is_empty()))
}

impl WebGame {
    pub(crate) fn begin(session: Session, now: Moment) -> WebGame {
        let status = GameStatus {
            moved_at: now,
            is_seat_empty: false,
            clock_waits: session.view().turn_seconds().is_some(),
            awaited: BySide::default(),
            rematch: Rematch::Unasked,
        };
        WebGame { session, status }
    }

    pub fn resume(session: Session, status: GameStatus) -> WebGame {
        WebGame { session, status }
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    pub fn status(&self) -> &GameStatus {
        &self.status
    }

    pub fn view(&self) -> &View {
        self.session.view()
    }

    /// Seats the invited friend.
    pub fn join(&mut self, name: &str, now: Moment) -> Result<(), Refusal> {
        self.session.name_friend(read_name(name)?);
        (self.status.is_seat_empty, self.status.moved_at) = (false, now);
        Ok(())
    }

    /// Makes the rematch that has just been agreed, which will be known by `id`.
    pub fn begin_rematch(&mut self, id: String, seed: u64, now: Moment) -> WebGame {
        let mut sequel = WebGame::begin(self.session.rematch(seed), now);
        sequel.status.awaited = BySide::from_fn(|_| *self.session.opponent() == Opponent::Friend);
        self.status.rematch = Rematch::Agreed(id);
        sequel
    }

    /// Lets a rematch be offered again, once the one agreed has been cancelled `by` a player or has expired.
    pub fn forget_rematch(&mut self, by: Option<Side>) {
        self.status.rematch = by.map_or(Rematch::Unasked, Rematch::DeclinedBy);
    }

    /// Takes note of who is there, and says whether that changed anything.
    pub fn notice(&mut self, presence: Presence, now: Moment) -> bool {
        let here = self.who_is_here(presence);
        let awaited = BySide::from_fn(|side| self.status.awaited[side] && !here[side]);
        let has_come = std::mem::replace(&mut self.status.awaited, awaited) != awaited;
        let starts =
            self.status.clock_waits && self.view().turn().is_some() && self.are_ready(here);
        if starts {
            (self.status.clock_waits, self.status.moved_at) = (false, now);
        }
        has_come || starts
    }

    /// At one screen, the first to shoot may still be looking away when the last fleet is placed.
    fn are_ready(&self, here: BySide<bool>) -> bool {
        let looks_away =
            *self.session.opponent() == Opponent::SharedScreen && self.view().events().is_empty();
        here.one && here.two && !looks_away
    }

    pub(crate) fn who_is_here(&self, presence: Presence) -> BySide<bool> {
        let is_remote = *self.session.opponent() == Opponent::Friend;
        let one = presence.players.one > 0;
        BySide {
            one,
            two: if is_remote {
                presence.players.two > 0
            } else {
                one || self.session.is_bot(Side::Two)
            },
        }
    }

    /// When the person who must shoot runs out of time.
    pub fn deadline(&self) -> Option<Moment> {
        let (seconds, turn) = (self.view().turn_seconds()?, self.view().turn()?);
        let runs = !self.status.clock_waits && !self.session.is_bot(turn.side);
        runs.then(|| self.status.moved_at + Moment::from(seconds) * 1000)
    }

    /// What the shell must do next without being asked.
    pub fn duty(&self, now: Moment) -> Option<Duty> {
        let clock = |deadline: Moment| Duty::CheckClock { after: (deadline - now).max(0) };
        self.session.is_bot_due().then_some(Duty::MoveBot).or_else(|| self.deadline().map(clock))
    }

    pub fn is_overdue(&self, now: Moment) -> bool {
        self.deadline().is_some_and(|deadline| now >= deadline)
    }

    /// A game that the other player has never come to can be called off, with no loser.
    pub(crate) fn may_cancel(&self, viewer: Viewer) -> bool {
        let is_alone = |side: Side| self.status.is_seat_empty || self.status.awaited[!side];
        self.view().ending().is_none() && viewer.side().is_some_and(is_alone)
    }

    /// The game with both its fleets, for a record or a review, once it has ended.
    pub fn finished(&self) -> Result<&Game, Refusal> {
        self.session.revealed().ok_or(Refusal::NotNow("the game has not ended"))
    }

    pub(crate) fn players(&self) -> BySide<PlayerShape> {
        BySide::from_fn(|side| PlayerShape {
            seated: side == Side::One || !self.status.is_seat_empty,
            ..PlayerShape::new(self.view(), side)
        })
    }

    pub(crate) fn rematch(&self) -> RematchShape {
        let mut shape = RematchShape::default();
        match &self.status.rematch {
            Rematch::Unasked => {}
            Rematch::OfferedBy(side) => shape.rematch_offer = Some(*side),
            Rematch::DeclinedBy(side) => shape.rematch_declined = Some(*side),
            Rematch::Agreed(id) => shape.rematch = Some(id.clone()),
        }
        shape
    }
}
