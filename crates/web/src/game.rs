//! A session whose players come and go: the empty seat, the clock, and the rematch.

use battleship_ai::Strategy;
use battleship_core::{BySide, Ending, Game, PlayerKind, Side, View};
use serde::Serialize;
use ts_rs::TS;

use crate::refusal::Refusal;
use battleship_session::{Opponent, Session, Viewer, as_seen};

/// Milliseconds, on whatever clock the shell keeps.
pub type Moment = i64;

/// How many pages have a game open.
#[derive(Clone, Copy, Default)]
pub struct Presence {
    pub players: BySide<usize>,
    /// Those of the players' pages that are in sight, and not behind another app.
    pub in_sight: BySide<usize>,
    pub spectators: usize,
}

/// All that must be stored beside the session.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameStatus {
    pub moved_at: Moment,
    /// Whether the invited friend has yet to join.
    pub is_seat_empty: bool,
    /// No clock runs until both players have had the battle in sight together.
    pub clock_waits: bool,
    /// The games that each has won, of those that led to this one by rematches.
    pub earlier_wins: BySide<u32>,
    pub rematch: Rematch,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rematch {
    Unasked,
    OfferedBy(Side),
    DeclinedBy(Side),
    /// It was agreed, and then called off before its battle.
    CancelledBy(Side),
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
    /// Whether this is the computer that learns a player's habits.
    learns: bool,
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
            learns: bot.is_some_and(Strategy::learns),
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
    rematch_cancelled: Option<Side>,
    /// The id of the new game.
    rematch: Option<String>,
}

/// A name as it was typed, unless that was none.
pub(crate) fn read_name(name: &str) -> Result<Option<&str>, Refusal> {
    let (name, most) = (name.trim(), battleship_core::Player::MAX_NAME);
    if name.chars().count() > most {
        return Err(Refusal::Malformed(format!("a name may have at most {most} characters")));
    }
    Ok(Some(name).filter(|name| !as_seen(name).is_empty()))
}

impl WebGame {
    pub(crate) fn begin(session: Session, now: Moment) -> WebGame {
        let status = GameStatus {
            moved_at: now,
            is_seat_empty: false,
            clock_waits: session.view().turn_seconds().is_some(),
            earlier_wins: BySide::default(),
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
        sequel.status.earlier_wins = self.wins();
        self.status.rematch = Rematch::Agreed(id);
        sequel
    }

    /// The running score, with this game once it has ended.
    pub(crate) fn wins(&self) -> BySide<u32> {
        let winner = self.view().ending().and_then(Ending::winner);
        BySide::from_fn(|side| {
            self.status.earlier_wins[side].saturating_add((winner == Some(side)).into())
        })
    }

    /// Lets a rematch be offered again, once the one agreed has been cancelled `by` a player or has expired.
    pub fn forget_rematch(&mut self, by: Option<Side>) {
        self.status.rematch = by.map_or(Rematch::Unasked, Rematch::CancelledBy);
    }

    /// Starts the clock once both players see the battle, and says whether it did.
    pub fn notice(&mut self, presence: Presence, now: Moment) -> bool {
        let starts = self.status.clock_waits
            && self.view().turn().is_some()
            && self.are_ready(self.who_is_here(presence.in_sight));
        if starts {
            (self.status.clock_waits, self.status.moved_at) = (false, now);
        }
        starts
    }

    /// At one screen, the first to shoot may still be looking away when the last fleet is placed.
    fn are_ready(&self, here: BySide<bool>) -> bool {
        let looks_away =
            *self.session.opponent() == Opponent::SharedScreen && self.view().events().is_empty();
        here.one && here.two && !looks_away
    }

    /// By the number of `pages` at each seat.
    pub(crate) fn who_is_here(&self, pages: BySide<usize>) -> BySide<bool> {
        let is_remote = *self.session.opponent() == Opponent::Friend;
        let one = pages.one > 0;
        BySide {
            one,
            two: if is_remote { pages.two > 0 } else { one || self.session.is_bot(Side::Two) },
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

    /// Until the battle begins, either friend can call the game off, with no loser.
    pub(crate) fn may_cancel(&self, viewer: Viewer) -> bool {
        let has_begun = self.view().turn().is_some() || self.view().ending().is_some();
        *self.session.opponent() == Opponent::Friend && !has_begun && viewer.side().is_some()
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
            Rematch::CancelledBy(side) => shape.rematch_cancelled = Some(*side),
            Rematch::Agreed(id) => shape.rematch = Some(id.clone()),
        }
        shape
    }
}
