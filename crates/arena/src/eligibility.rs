//! Who is still in a tournament.

use battleship_core::{Forfeit, ForfeitCause};

use crate::play::Unplayed;
use crate::schedule::Booking;
use crate::{Part, Played, Tournament};

/// A bot that fails to start this many games in a row is not started again.
const FAILED_STARTS: u32 = 8;

#[derive(Clone, Default)]
struct Conduct {
    has_accepted: bool,
    /// In a row.
    failed_starts: u32,
    exit: Option<Exit>,
}

#[derive(Clone)]
enum Exit {
    /// It refused the rules before it had accepted them, and has no more games.
    Withdrawn,
    /// It forfeits all its remaining games.
    Stopped(Forfeit),
}

pub(crate) fn late_refusal(reason: &str) -> Forfeit {
    Forfeit::new(ForfeitCause::Refusal, format!("it refused rules that it had accepted: {reason}"))
}

/// Sees games in order, and decides who may go on.
pub(crate) struct Eligibility(Vec<Conduct>);

impl Eligibility {
    pub(crate) fn new(tournament: &Tournament) -> Eligibility {
        let conduct = Conduct { has_accepted: tournament.have_accepted, ..Conduct::default() };
        Eligibility(vec![conduct; tournament.entrants.len()])
    }

    pub(crate) fn see(&mut self, result: &Result<Played, Unplayed>) {
        match result {
            Ok(played) => played.parts.iter().for_each(|part| self.see_part(part)),
            Err(Unplayed::Refused { entrant, reason, .. }) => {
                let conduct = &mut self.0[*entrant];
                let stopped = Exit::Stopped(late_refusal(reason));
                conduct.exit = Some(if conduct.has_accepted { stopped } else { Exit::Withdrawn });
            }
            Err(Unplayed::Halted) => {}
        }
    }

    fn see_part(&mut self, part: &Part) {
        let conduct = &mut self.0[part.entrant];
        // An illegal fleet shows that it runs, and the next may be legal.
        let is_failure =
            |fault: &&Forfeit| !part.has_started && fault.cause != ForfeitCause::IllegalFleet;
        let Some(failure) = part.forfeit.as_ref().filter(is_failure) else {
            (conduct.has_accepted, conduct.failed_starts) = (true, 0);
            return;
        };
        conduct.failed_starts += 1;
        if conduct.failed_starts == FAILED_STARTS {
            let detail = format!("it failed to start {FAILED_STARTS} games in a row");
            conduct.exit = Some(Exit::Stopped(Forfeit::new(failure.cause, detail)));
        }
    }

    /// Whether the game is to be played.
    pub(crate) fn is_on(&self, booking: Booking) -> bool {
        booking.entrants().all(|entrant| self.0[entrant].exit.is_none())
    }

    pub(crate) fn is_withdrawn(&self, entrant: usize) -> bool {
        matches!(self.0[entrant].exit, Some(Exit::Withdrawn))
    }

    /// Why the entrant forfeits every game from now on, if it does.
    pub(crate) fn fault(&self, entrant: usize) -> Option<&Forfeit> {
        match &self.0[entrant].exit {
            Some(Exit::Stopped(fault)) => Some(fault),
            _ => None,
        }
    }
}
