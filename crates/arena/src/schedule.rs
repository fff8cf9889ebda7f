//! Which games a tournament has, and which of them one worker must play in turn.

use std::ops::Range;

use crate::{Format, Tournament};

/// A game on the schedule: its number, and who is Player 1 and Player 2.
#[derive(Clone, Copy)]
pub(crate) struct Booking {
    pub(crate) number: u64,
    pub(crate) one: usize,
    pub(crate) two: Option<usize>,
}

impl Booking {
    pub(crate) fn entrants(self) -> impl Iterator<Item = usize> {
        std::iter::once(self.one).chain(self.two)
    }
}

impl Tournament {
    fn pairings(&self) -> impl Iterator<Item = (usize, usize)> {
        let count = self.entrants.len();
        (0..count).flat_map(move |one| (one + 1..count).map(move |two| (one, two)))
    }

    /// Each two bots, or in solitaire all at once.
    fn meetings(&self) -> u64 {
        match self.format {
            Format::Match { .. } => self.pairings().count() as u64,
            Format::Solitaire => 1,
        }
    }

    fn rounds_of_a_meeting(&self) -> u64 {
        match self.format {
            Format::Match { .. } => self.games.div_ceil(2),
            Format::Solitaire => self.games,
        }
    }

    fn rounds(&self) -> u64 {
        self.meetings() * self.rounds_of_a_meeting()
    }

    /// Meetings take turns, so that results so far are fair to all, and a game's number means the
    /// same however many are played. Series follow one another, since each holds its processes.
    fn meeting_of(&self, round: u64) -> u64 {
        if self.is_series {
            (round / self.rounds_of_a_meeting()).min(self.meetings() - 1)
        } else {
            round % self.meetings()
        }
    }

    /// The games in all, unless it ends early.
    pub fn total_games(&self) -> u64 {
        self.rounds() * self.bookings(0).len() as u64
    }

    pub(crate) fn bookings(&self, round: u64) -> Vec<Booking> {
        if let Format::Solitaire = self.format {
            let booking = |one| Booking { number: round + 1, one, two: None };
            return (0..self.entrants.len()).map(booking).collect();
        }
        let turn = self.meeting_of(round);
        let (one, two) = self.pairings().nth(turn as usize).expect("the turn is in range");
        [1, 2].map(|game| Booking { number: 2 * round + game, one, two: Some(two) }).into()
    }

    /// A job is one round, or a whole series.
    fn rounds_of_a_job(&self) -> u64 {
        if self.is_series { self.rounds_of_a_meeting() } else { 1 }
    }

    pub(crate) fn jobs(&self) -> u64 {
        self.rounds() / self.rounds_of_a_job()
    }

    pub(crate) fn rounds_of(&self, job: u64) -> Range<u64> {
        job * self.rounds_of_a_job()..(job + 1) * self.rounds_of_a_job()
    }

    /// The games of `number`, after those of its series that come before it.
    pub(crate) fn leading_to(&self, number: u64) -> impl Iterator<Item = Booking> {
        let round = if let Format::Solitaire = self.format { number - 1 } else { (number - 1) / 2 };
        let first =
            if self.is_series { self.rounds_of(self.meeting_of(round)).start } else { round };
        let counts =
            move |game: &Booking| game.number == number || self.is_series && game.number < number;
        (first..=round).flat_map(|round| self.bookings(round)).filter(counts)
    }
}
