//! Who is still in a tournament.

use battleship_core::{Forfeit, ForfeitCause};

use crate::Played;
use crate::play::Unplayed;
use crate::schedule::Booking;

/// A bot that fails to start this many games in a row is not started again.
const FAILED_STARTS: u32 = 8;

#[derive(Clone, Default)]
enum Status {
    #[default]
    New,
    Playing {
        failed_starts: u32,
    },
    /// It refused the rules before any game, and has none.
    Withdrawn,
    /// It forfeits all its remaining games.
    Stopped(Forfeit),
}

/// Sees games in order, and decides who may go on.
pub(crate) struct Steward(Vec<Status>);

impl Steward {
    pub(crate) fn new(entrants: usize) -> Steward {
        Steward(vec![Status::New; entrants])
    }

    pub(crate) fn see_game(&mut self, played: &Played) {
        for part in &played.parts {
            let status = &mut self.0[part.entrant];
            let before = match *status {
                Status::New => 0,
                Status::Playing { failed_starts } => failed_starts,
                Status::Withdrawn | Status::Stopped(_) => continue,
            };
            // An illegal fleet shows that it runs, and the next may be legal.
            let failure = (part.forfeit.as_ref())
                .filter(|fault| !part.has_started && fault.cause != ForfeitCause::IllegalFleet);
            *status = match failure {
                None => Status::Playing { failed_starts: 0 },
                Some(_) if before + 1 < FAILED_STARTS => {
                    Status::Playing { failed_starts: before + 1 }
                }
                Some(fault) => {
                    let detail = format!("it failed to start {FAILED_STARTS} games in a row");
                    Status::Stopped(Forfeit::new(fault.cause, detail))
                }
            };
        }
    }

    pub(crate) fn see(&mut self, result: &Result<Played, Unplayed>) {
        match result {
            Ok(played) => self.see_game(played),
            Err(Unplayed::Refused(entrant, reason)) => {
                let detail = format!("it refused rules that it had accepted: {reason}");
                self.0[*entrant] = match self.0[*entrant] {
                    Status::New => Status::Withdrawn,
                    _ => Status::Stopped(Forfeit::new(ForfeitCause::Refusal, detail)),
                };
            }
            Err(Unplayed::Halted) => {}
        }
    }

    /// Whether the game is to be played.
    pub(crate) fn is_on(&self, booking: Booking) -> bool {
        booking
            .entrants()
            .all(|entrant| !self.is_withdrawn(entrant) && self.fault(entrant).is_none())
    }

    pub(crate) fn is_withdrawn(&self, entrant: usize) -> bool {
        matches!(self.0[entrant], Status::Withdrawn)
    }

    /// Why the entrant forfeits every game from now on, if it does.
    pub(crate) fn fault(&self, entrant: usize) -> Option<&Forfeit> {
        match &self.0[entrant] {
            Status::Stopped(fault) => Some(fault),
            _ => None,
        }
    }
}
