//! The schedule of rounds, and playing it.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc;
use std::{io, thread};

use battleship_core::{BotError, BySide, Rules};
use battleship_platform::interrupted;

use crate::contestant::Contestant;
use crate::ordered::in_order;
use crate::play::{Fixture, Unplayed};
use crate::{Allowance, Entrant, Line, Played, Report, SequentialTest, Stop, Tally};

/// Who plays what.
#[derive(Clone, Debug)]
pub struct Tournament {
    /// At least one for solitaire, and two for a match.
    pub entrants: Vec<Entrant>,
    /// Whether they play each other.
    pub format: Format,
    /// The rules of every game.
    pub rules: Rules,
    /// The source of every game's seeds and layouts.
    pub seed: u64,
    /// Games for each two bots, rounded up to whole pairs; or layouts in solitaire.
    pub games: u64,
    /// The limits on external bots.
    pub allowance: Allowance,
}

/// Whether bots play each other.
#[derive(Clone, Copy, Debug)]
pub enum Format {
    /// Each plays every other.
    Match {
        /// Whether the arena draws uniform fleets for them.
        assign_fleets: bool,
        /// A test that ends a match of two bots early.
        test: Option<SequentialTest>,
    },
    /// All sink the same layouts.
    Solitaire,
}

/// Whoever follows a tournament as it is played.
pub trait Spectator {
    /// Sees each round that counts, in order, and may end the tournament.
    fn round(&mut self, games: &[Played], tally: &Tally<'_>) -> ControlFlow<()>;

    /// Gets what a process of `entrant` wrote to its log after its last game.
    fn last_words(&mut self, entrant: usize, log: &str);

    /// A command that replays a game that `entrant` forfeited.
    fn replay_command(&self, game: u64, entrant: usize) -> String;
}

/// Why no game could be played.
#[derive(Debug, thiserror::Error)]
pub enum StartError {
    /// The command of the bot with this name cannot be run, for this reason.
    #[error("cannot run the bot {0}: {1}")]
    Bot(String, String),
    /// The system refused a thread.
    #[error("cannot start threads, so try fewer --jobs")]
    Threads(#[from] io::Error),
}

/// One game played again.
#[derive(Debug, Default)]
pub struct Replay {
    /// Every line that passed, with the place of the entrant at the other end.
    pub lines: Vec<(usize, Line)>,
    /// The game, or one for each bot in solitaire. An interrupt or a refusal leaves it out.
    pub games: Vec<Played>,
    /// The entrants that refused the rules, and why.
    pub refusals: Vec<(usize, String)>,
}

/// A game on the schedule: its number, and who is Player 1 and Player 2.
#[derive(Clone, Copy)]
struct Booking {
    number: u64,
    one: usize,
    two: Option<usize>,
}

impl Tournament {
    fn pairings(&self) -> impl Iterator<Item = (usize, usize)> {
        let count = self.entrants.len();
        (0..count).flat_map(move |one| (one + 1..count).map(move |two| (one, two)))
    }

    fn rounds(&self) -> u64 {
        match self.format {
            Format::Match { .. } => self.games.div_ceil(2) * self.pairings().count() as u64,
            Format::Solitaire => self.games,
        }
    }

    /// The games in all, unless it ends early.
    pub fn total_games(&self) -> u64 {
        self.rounds() * self.schedule(0).len() as u64
    }

    /// Pairings take turns, so that results so far are fair to all, and a game's number means the
    /// same however many are played.
    fn schedule(&self, round: u64) -> Vec<Booking> {
        if let Format::Solitaire = self.format {
            let booking = |one| Booking { number: round + 1, one, two: None };
            return (0..self.entrants.len()).map(booking).collect();
        }
        let turn = round % self.pairings().count() as u64;
        let (one, two) = self.pairings().nth(turn as usize).expect("the turn is in range");
        [1, 2].map(|game| Booking { number: 2 * round + game, one, two: Some(two) }).into()
    }

    fn play(
        &self,
        booking: Booking,
        contestants: &mut [Contestant],
        is_halted: &(dyn Fn() -> bool + Sync),
    ) -> Result<Played, Unplayed> {
        let Booking { number, one, two } = booking;
        let fixture = Fixture { rules: &self.rules, seed: self.seed, number, is_halted };
        match (self.format, two) {
            _ if is_halted() => Err(Unplayed::Halted),
            (Format::Match { assign_fleets, .. }, Some(two)) => {
                let [one, two] =
                    contestants.get_disjoint_mut([one, two]).expect("no bot plays itself");
                fixture.duel(BySide { one, two }, assign_fleets)
            }
            _ => fixture.solitaire(&mut contestants[one]),
        }
    }

    fn contestants(&self) -> impl Iterator<Item = Contestant> {
        let entrants = self.entrants.iter().enumerate();
        entrants.map(|(index, entrant)| Contestant::new(index, entrant, self.allowance))
    }

    /// Plays on `jobs` threads, each with its own process for every external bot.
    pub fn run(&self, jobs: usize, spectator: &mut dyn Spectator) -> Result<Report, StartError> {
        let lineups = (0..self.rounds().min(jobs as u64).max(1))
            .map(|_| self.contestants().map(launched).collect::<Result<Vec<Contestant>, _>>());
        let mut lineups = lineups.collect::<Result<Vec<_>, _>>()?;

        // Only the tally sets these, so the threads skip nothing that it would have counted.
        let halted = AtomicBool::new(false);
        let withdrawn: Vec<AtomicBool> = self.entrants.iter().map(|_| false.into()).collect();
        let is_halted = || halted.load(SeqCst) || interrupted();
        let is_in = |entrant: usize| !withdrawn[entrant].load(SeqCst);
        let is_on = |booking: &Booking| is_in(booking.one) && booking.two.is_none_or(is_in);

        let play_round = |contestants: &mut Vec<Contestant>, round| -> Vec<_> {
            let bookings = self.schedule(round).into_iter().filter(is_on);
            bookings.map(|booking| (booking, self.play(booking, contestants, &is_halted))).collect()
        };
        let (mut tally, mut stop) = (Tally::new(self), Stop::Finished);
        let mut halt = |why| {
            stop = why;
            halted.store(true, SeqCst);
            ControlFlow::Break(())
        };
        in_order(&mut lineups, self.rounds(), play_round, |results| {
            let mut games = Vec::new();
            for (booking, result) in results.into_iter().filter(|(booking, _)| is_on(booking)) {
                match result {
                    Ok(played) => games.push((booking, played)),
                    Err(Unplayed::Halted) => return halt(Stop::Interrupted),
                    Err(Unplayed::Refused(entrant, reason)) => {
                        tally.add_refusal(entrant, reason);
                        withdrawn[entrant].store(true, SeqCst);
                    }
                }
                // Half a pair would favour whoever moved first in it.
                games.retain(|(earlier, _)| is_on(&booking) || earlier.one != booking.one);
            }
            let games: Vec<Played> = games.into_iter().map(|(_, played)| played).collect();
            tally.add_round(&games, |game, entrant| spectator.replay_command(game, entrant));
            let needed = if let Format::Solitaire = self.format { 1 } else { 2 };
            if spectator.round(&games, &tally).is_break() {
                halt(Stop::Interrupted)
            } else if tally.is_decided() {
                halt(Stop::Decided)
            } else if (0..withdrawn.len()).filter(|&entrant| is_in(entrant)).count() < needed {
                halt(Stop::Refused)
            } else {
                ControlFlow::Continue(())
            }
        })?;
        dismiss(lineups, spectator);
        Ok(tally.report(stop))
    }

    /// Plays game `number` alone, with new processes, and keeps every line.
    pub fn replay(&self, number: u64) -> Result<Replay, StartError> {
        let round = if let Format::Solitaire = self.format { number - 1 } else { (number - 1) / 2 };
        let (observer, lines) = mpsc::channel();
        let observed = |contestant: Contestant| {
            let (observer, entrant) = (observer.clone(), contestant.entrant());
            launched(contestant.observed(move |line| drop(observer.send((entrant, line)))))
        };
        let mut contestants =
            self.contestants().map(observed).collect::<Result<Vec<Contestant>, _>>()?;
        let mut replay = Replay::default();
        for booking in self.schedule(round).into_iter().filter(|booking| booking.number == number) {
            match self.play(booking, &mut contestants, &interrupted) {
                Ok(played) => replay.games.push(played),
                Err(Unplayed::Refused(entrant, reason)) => replay.refusals.push((entrant, reason)),
                Err(Unplayed::Halted) => break,
            }
        }
        drop(contestants);
        replay.lines.extend(lines.try_iter());
        Ok(replay)
    }
}

/// Starts the contestant's process, so that a mistyped command is one error and not many forfeits.
pub(crate) fn launched(mut contestant: Contestant) -> Result<Contestant, StartError> {
    match contestant.external().map(|bot| bot.launch()) {
        Some(Err(BotError::Forfeit(fault))) if !interrupted() => {
            Err(StartError::Bot(contestant.player.name().into(), fault.detail))
        }
        _ => Ok(contestant),
    }
}

/// Ends every process, those of each job on a thread of their own, since each may take its time.
fn dismiss(lineups: Vec<Vec<Contestant>>, spectator: &mut dyn Spectator) {
    let (send, logs) = mpsc::channel();
    thread::scope(|scope| {
        for (contestants, send) in lineups.into_iter().zip(std::iter::repeat(send)) {
            // Without a thread the contestants are dropped, which ends them too.
            let _ = thread::Builder::new().spawn_scoped(scope, move || {
                contestants.into_iter().try_for_each(|mut contestant| {
                    send.send((contestant.entrant(), contestant.leave()))
                })
            });
        }
    });
    logs.try_iter().for_each(|(entrant, log)| spectator.last_words(entrant, &log));
}
