//! Everything that can change a game. A fleet, shot or resignation that has been obeyed before
//! changes nothing, so a page may safely send it twice.

use battleship_core::{Cell, Ending, Layout, MoveError, NamedShip, Side};
use serde::Deserialize;
use ts_rs::TS;

use crate::game::{Moment, Rematch, WebGame};
use crate::refusal::Refusal;
use battleship_session::{Answer, Opponent, Viewer};

/// What a page says to the game that it has open. It has no `Debug`, so a token cannot reach a log.
#[derive(Deserialize, TS)]
pub struct TicketedCommand {
    /// Comes back in the update or the error that settles the command.
    #[ts(optional)]
    pub ticket: Option<u32>,
    #[serde(flatten)]
    pub command: Command,
}

/// Only two players at one screen need give a `side`.
#[derive(Deserialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Command {
    /// The first message. The token travels here because proxies log URLs.
    Hello {
        #[ts(optional)]
        token: Option<String>,
        /// How many events the page already has.
        #[serde(default)]
        since: usize,
        /// Whether the page is out of sight.
        #[serde(default)]
        hidden: bool,
    },
    Place {
        ships: Vec<NamedShip>,
        #[ts(optional)]
        side: Option<Side>,
    },
    Fire {
        /// The number that the event will have, counted from 1.
        number: usize,
        cells: Vec<Cell>,
    },
    Hint,
    Resign {
        #[ts(optional)]
        side: Option<Side>,
    },
    /// Calls off a game between friends before its battle. It never resigns.
    Cancel,
    /// Offers a rematch, or agrees to one.
    Rematch,
    /// Declines an offer, or withdraws one.
    NoRematch,
    /// Browsers cannot see the protocol's own pings. A page also sends one when it is hidden or shown.
    Ping {
        #[serde(default)]
        hidden: bool,
    },
}

/// What the shell must store.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub enum Change {
    None,
    /// One more event and the time of it, and nothing else.
    Event,
    /// Anything about the game.
    Whole,
    /// The game is called off, and is to be forgotten.
    Cancelled,
    /// Both want a rematch: see [`WebGame::begin_rematch`].
    RematchAgreed,
}

impl WebGame {
    /// A hint is only counted here. Its odds are slow, so the shell works them out aside.
    pub fn obey(
        &mut self,
        viewer: Viewer,
        command: Command,
        now: Moment,
    ) -> Result<Change, Refusal> {
        let own = |named: Option<Side>| own_side(viewer, named);
        match command {
            Command::Ping { .. } => Ok(Change::None),
            Command::Hello { .. } => Err(Refusal::NotNow("you have said hello")),
            Command::Place { ships, side } => self.place(own(side)?, &ships, now),
            Command::Fire { number, cells } => self.fire(viewer, number, &cells, now),
            Command::Hint => self.count_hint(viewer, self.view().events().len()),
            Command::Resign { side } => self.resign(own(side)?),
            Command::Cancel if self.may_cancel(viewer) => Ok(Change::Cancelled),
            Command::Cancel => own(None).and(Err(Refusal::NotNow(
                "only a game between friends can be cancelled, and only before its battle",
            ))),
            Command::Rematch => self.ask_rematch(own(None)?),
            Command::NoRematch => self.refuse_rematch(own(None)?),
        }
    }

    /// The side that `viewer` may have a hint for now.
    pub fn check_hint(&self, viewer: Viewer) -> Result<Side, Refusal> {
        let side = own_side(viewer, None)?;
        if !self.session.is_bot(!side) {
            return Err(Refusal::Forbidden("hints are for games against the computer"));
        }
        let own_turn = self.view().turn().filter(|turn| turn.side == side);
        own_turn.map(|_| side).ok_or(Refusal::NotNow("a hint needs your turn"))
    }

    /// Counts a hint that was made when `played` events had been. The page drops one for a turn
    /// that has passed, so such a one is not counted.
    pub fn count_hint(&mut self, viewer: Viewer, played: usize) -> Result<Change, Refusal> {
        if played != self.view().events().len() {
            return Ok(Change::None);
        }
        let side = self.check_hint(viewer)?;
        self.session.note_heat_map(side);
        Ok(if self.session.note_hint(side) { Change::Whole } else { Change::None })
    }

    pub fn play_answer(&mut self, answer: Answer, now: Moment) -> Result<Change, Refusal> {
        let is_shot = matches!(answer, Answer::Shots(_));
        if !self.session.play_answer(answer) {
            return if self.session.is_bot_due() { Err(Refusal::Failed) } else { Ok(Change::None) };
        }
        Ok(self.moved(is_shot, now))
    }

    /// Ends the game if its clock has run out.
    pub fn check_clock(&mut self, now: Moment) -> Result<Change, Refusal> {
        match self.view().turn() {
            Some(turn) if self.is_overdue(now) => self.session.time_out(turn.side)?,
            _ => return Ok(Change::None),
        }
        Ok(Change::Whole)
    }

    fn place(&mut self, side: Side, ships: &[NamedShip], now: Moment) -> Result<Change, Refusal> {
        let layout = Layout::from_named(self.view().rules(), ships).map_err(Refusal::malformed)?;
        if self.session.whole_game().layout(side) == Some(&layout) {
            return Ok(Change::None);
        }
        self.session.place(side, layout)?;
        Ok(self.moved(false, now))
    }

    fn fire(
        &mut self,
        viewer: Viewer,
        number: usize,
        cells: &[Cell],
        now: Moment,
    ) -> Result<Change, Refusal> {
        let shooter = self.view().turn().map(|turn| turn.side);
        let side = own_side(viewer, shooter).or_else(|_| own_side(viewer, None))?;
        let events = self.view().events();
        if number != events.len() + 1 {
            let earlier = number.checked_sub(1).and_then(|index| events.get(index));
            let is_repeat = earlier.is_some_and(|event| {
                own_side(viewer, Some(event.by)).is_ok()
                    && event.shots.iter().map(|shot| &shot.at).eq(cells)
            });
            let stale = Refusal::NotNow("that shot was meant for another turn");
            return if is_repeat { Ok(Change::None) } else { Err(stale) };
        }
        if self.is_overdue(now) {
            return Err(MoveError::GameOver.into());
        }
        self.session.fire(side, cells)?;
        Ok(self.moved(true, now))
    }

    fn moved(&mut self, is_shot: bool, now: Moment) -> Change {
        self.status.moved_at = now;
        if is_shot && self.view().ending().is_none() { Change::Event } else { Change::Whole }
    }

    /// With nobody to lose to, this cancels the game.
    fn resign(&mut self, side: Side) -> Result<Change, Refusal> {
        if self.status.is_seat_empty {
            return Ok(Change::Cancelled);
        }
        if self.view().ending() == Some(&Ending::Resigned { winner: !side }) {
            return Ok(Change::None);
        }
        self.session.resign(side)?;
        Ok(Change::Whole)
    }

    /// Only a friend at another screen has to be asked.
    fn ask_rematch(&mut self, side: Side) -> Result<Change, Refusal> {
        self.finished()?;
        Ok(match self.status.rematch {
            Rematch::Agreed(_) => Change::None,
            Rematch::OfferedBy(offerer) if offerer == side => Change::None,
            Rematch::Unasked | Rematch::DeclinedBy(_) | Rematch::CancelledBy(_)
                if *self.session.opponent() == Opponent::Friend =>
            {
                self.status.rematch = Rematch::OfferedBy(side);
                Change::Whole
            }
            _ => Change::RematchAgreed,
        })
    }

    fn refuse_rematch(&mut self, side: Side) -> Result<Change, Refusal> {
        self.status.rematch = match self.status.rematch {
            Rematch::Agreed(_) => return Err(Refusal::NotNow("the rematch has already begun")),
            Rematch::Unasked | Rematch::DeclinedBy(_) | Rematch::CancelledBy(_) => {
                return Ok(Change::None);
            }
            Rematch::OfferedBy(offerer) if offerer == side => Rematch::Unasked,
            Rematch::OfferedBy(_) => Rematch::DeclinedBy(side),
        };
        Ok(Change::Whole)
    }
}

/// The side that `viewer` names, or else their first.
fn own_side(viewer: Viewer, named: Option<Side>) -> Result<Side, Refusal> {
    let refusal = match viewer {
        Viewer::Spectator => "a spectator can only watch",
        _ => "that is the other player's side",
    };
    let mut own = viewer.sides();
    own.find(|&side| named.is_none_or(|named| named == side)).ok_or(Refusal::Forbidden(refusal))
}
