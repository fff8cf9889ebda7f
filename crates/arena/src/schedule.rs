//! Which games a tournament has, and which of them one worker must play in turn.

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

    /// How many rounds it takes for the same bots to meet again.
    fn cycle(&self) -> u64 {
        match self.format {
            Format::Match { .. } => self.pairings().count() as u64,
            Format::Solitaire => 1,
        }
    }

    fn rounds(&self) -> u64 {
        match self.format {
            Format::Match { .. } => self.games.div_ceil(2) * self.cycle(),
            Format::Solitaire => self.games,
        }
    }

    /// The games in all, unless it ends early.
    pub fn total_games(&self) -> u64 {
        self.rounds() * self.bookings(0).len() as u64
    }

    /// Pairings take turns, so that results so far are fair to all, and a game's number means the
    /// same however many are played.
    pub(crate) fn bookings(&self, round: u64) -> Vec<Booking> {
        if let Format::Solitaire = self.format {
            let booking = |one| Booking { number: round + 1, one, two: None };
            return (0..self.entrants.len()).map(booking).collect();
        }
        let turn = round % self.cycle();
        let (one, two) = self.pairings().nth(turn as usize).expect("the turn is in range");
        [1, 2].map(|game| Booking { number: 2 * round + game, one, two: Some(two) }).into()
    }

    /// A job is one round, or a whole series.
    pub(crate) fn jobs(&self) -> u64 {
        if self.is_series { self.cycle() } else { self.rounds() }
    }

    pub(crate) fn rounds_of(&self, job: u64) -> impl Iterator<Item = u64> {
        let end = if self.is_series { self.rounds() } else { job + 1 };
        (job..end).step_by(self.cycle() as usize)
    }

    /// The games of `number`, after those of its series that come before it.
    pub(crate) fn leading_to(&self, number: u64) -> impl Iterator<Item = Booking> {
        let round = if let Format::Solitaire = self.format { number - 1 } else { (number - 1) / 2 };
        let first = if self.is_series { round % self.cycle() } else { round };
        let rounds = (first..=round).step_by(self.cycle() as usize);
        let counts =
            move |game: &Booking| game.number == number || self.is_series && game.number < number;
        rounds.flat_map(|round| self.bookings(round)).filter(counts)
    }
}
