//! Playing the schedule.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Mutex, PoisonError, mpsc};
use std::{io, thread};

use battleship_core::{BotError, BySide, Rules};
use battleship_platform::interrupted;

use crate::contestant::Contestant;
use crate::eligibility::Eligibility;
use crate::ordered::{Lookahead, ResultSender, in_order};
use crate::play::{Fixture, Unplayed};
use crate::schedule::Booking;
use crate::{Allowance, Entrant, Line, Part, Played, Report, SequentialTest, Stop, Tally};

const ROUNDS_AHEAD: Lookahead = Lookahead { jobs: 16, results: 1 };
const SERIES_AHEAD: Lookahead = Lookahead { jobs: 3, results: 1024 };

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
    /// Whether each two bots play all their games in order, with one process a side.
    pub is_series: bool,
    /// The limits on external bots.
    pub allowance: Allowance,
    /// Whether all have accepted the rules before, so that any refusal is a forfeit.
    pub have_accepted: bool,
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
    fn last_words(&mut self, _entrant: usize, _log: &str) {}

    /// A command that replays a game that `entrant` forfeited.
    fn replay_command(&self, _game: u64, _entrant: usize) -> String {
        String::new()
    }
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

/// What a job hands to the tally.
enum Delivery {
    /// With no result for a game that was known to be off.
    Round(Vec<(Booking, Option<Result<Played, Unplayed>>)>),
    LastWords(usize, String),
}

impl Tournament {
    fn fixture<'a>(&'a self, number: u64, is_halted: &'a (dyn Fn() -> bool + Sync)) -> Fixture<'a> {
        Fixture { rules: &self.rules, seed: self.seed, number, is_halted }
    }

    fn play(
        &self,
        booking: Booking,
        contestants: &mut [Contestant],
        is_halted: &(dyn Fn() -> bool + Sync),
    ) -> Result<Played, Unplayed> {
        let Booking { number, one, two } = booking;
        let fixture = self.fixture(number, is_halted);
        let mut result = match (self.format, two) {
            _ if is_halted() => Err(Unplayed::Halted),
            (Format::Match { assign_fleets, .. }, Some(two)) => {
                let [one, two] =
                    contestants.get_disjoint_mut([one, two]).expect("no bot plays itself");
                fixture.duel(BySide { one, two }, assign_fleets)
            }
            _ => fixture.solitaire(&mut contestants[one]),
        };
        // A log and an answer come by different pipes, in any order. So only the log of a process
        // that has ended is whole, and a bot that refuses has no more games anyway.
        if let Err(Unplayed::Refused { entrant, log, .. }) = &mut result {
            log.push_str(&contestants[*entrant].leave());
        }
        result
    }

    /// The game that a stopped bot loses unplayed. There is none against one that withdrew.
    fn walkover(&self, booking: Booking, eligibility: &Eligibility) -> Option<Played> {
        let player = |entrant: usize| self.entrants[entrant].player();
        let part = |entrant: usize| Part {
            forfeit: eligibility.fault(entrant).cloned(),
            ..Part::new(entrant)
        };
        let fixture = self.fixture(booking.number, &interrupted);
        let parts = booking.entrants().map(part).collect();
        (booking.entrants().all(|entrant| !eligibility.is_withdrawn(entrant)))
            .then(|| fixture.walkover(player(booking.one), booking.two.map(player), parts))
    }

    fn contestant(&self, entrant: usize) -> Contestant {
        Contestant::new(entrant, &self.entrants[entrant], self.allowance)
    }

    fn contestants(&self) -> impl Iterator<Item = Contestant> {
        (0..self.entrants.len()).map(|entrant| self.contestant(entrant))
    }

    /// Plays the games of `job` that are still on.
    fn work(
        &self,
        job: u64,
        contestants: &mut [Contestant],
        is_on: &dyn Fn(Booking) -> bool,
        is_halted: &(dyn Fn() -> bool + Sync),
        outlet: &ResultSender<Delivery>,
    ) {
        // The tally may be far behind a series, and will stop whomever this eligibility stops.
        let mut eligibility = Eligibility::new(self);
        let mut play = |booking: Booking| {
            let is_due = is_halted() || is_on(booking) && eligibility.is_on(booking);
            let result = is_due.then(|| self.play(booking, contestants, is_halted));
            (booking, result.inspect(|result| eligibility.see(result)))
        };
        self.rounds_of(job).all(|round| {
            outlet.put(Delivery::Round(self.bookings(round).into_iter().map(&mut play).collect()))
        });
        if self.is_series {
            for entrant in self.bookings(self.rounds_of(job).start)[0].entrants() {
                let mut used =
                    std::mem::replace(&mut contestants[entrant], self.contestant(entrant));
                outlet.put(Delivery::LastWords(entrant, used.leave()));
            }
        }
    }

    /// The games of a round that count, or `None` if it was interrupted.
    fn judge(
        &self,
        round: Vec<(Booking, Option<Result<Played, Unplayed>>)>,
        eligibility: &mut Eligibility,
        tally: &mut Tally<'_>,
    ) -> Option<Vec<Played>> {
        let mut games = Vec::new();
        for (booking, result) in round {
            if let Some(Err(Unplayed::Halted)) = result {
                return None;
            }
            let result = result.filter(|_| eligibility.is_on(booking));
            result.iter().for_each(|result| eligibility.see(result));
            games.extend(match result {
                Some(Ok(played)) => Some(played),
                Some(Err(Unplayed::Refused { entrant, reason, .. }))
                    if eligibility.is_withdrawn(entrant) =>
                {
                    tally.add_refusal(entrant, reason);
                    None
                }
                Some(Err(Unplayed::Refused { entrant, log, .. })) => {
                    self.walkover(booking, eligibility).map(|game| game.asked_of(entrant, log))
                }
                _ => self.walkover(booking, eligibility),
            });
        }
        Some(games)
    }

    /// Plays on `jobs` threads, each with its own process for every external bot.
    pub fn run(&self, jobs: usize, spectator: &mut dyn Spectator) -> Result<Report, StartError> {
        self.resume(0, jobs, spectator)
    }

    /// The same without the first rounds, of which so many are `done`. A series cannot be resumed.
    pub fn resume(
        &self,
        done: u64,
        jobs: usize,
        spectator: &mut dyn Spectator,
    ) -> Result<Report, StartError> {
        assert!(done == 0 || !self.is_series, "what its bots had learned is gone");
        let lineups = (0..self.jobs().min(jobs as u64).max(1))
            .map(|_| self.contestants().map(launched).collect::<Result<Vec<Contestant>, _>>());
        let mut lineups = lineups.collect::<Result<Vec<_>, _>>()?;

        // Only the tally changes these, so the threads skip nothing that it would have counted.
        let (halted, eligibility) = (AtomicBool::new(false), Mutex::new(Eligibility::new(self)));
        let is_halted = || halted.load(SeqCst) || interrupted();
        let eligibility = || eligibility.lock().unwrap_or_else(PoisonError::into_inner);
        let work =
            |contestants: &mut Vec<Contestant>, job: u64, outlet: &ResultSender<Delivery>| {
                self.work(
                    done + job,
                    contestants,
                    &|booking| eligibility().is_on(booking),
                    &is_halted,
                    outlet,
                );
            };

        let (mut tally, mut stop) = (Tally::new(self), Stop::Finished);
        let mut halt = |why| {
            stop = why;
            halted.store(true, SeqCst);
            ControlFlow::Break(())
        };
        let lead = if self.is_series { SERIES_AHEAD } else { ROUNDS_AHEAD };
        in_order(&mut lineups, self.jobs() - done, lead, work, |delivery| {
            let round = match delivery {
                Delivery::Round(round) => round,
                Delivery::LastWords(entrant, log) => {
                    spectator.last_words(entrant, &log);
                    return ControlFlow::Continue(());
                }
            };
            let Some(games) = self.judge(round, &mut eligibility(), &mut tally) else {
                return halt(Stop::Interrupted);
            };
            tally.add_round(&games, |game, entrant| spectator.replay_command(game, entrant));
            let needed = if let Format::Solitaire = self.format { 1 } else { 2 };
            if spectator.round(&games, &tally).is_break() {
                halt(Stop::Interrupted)
            } else if tally.is_decided() {
                halt(Stop::Decided)
            } else if self.entrants.len() - tally.refusals() < needed {
                halt(Stop::Refused)
            } else {
                ControlFlow::Continue(())
            }
        })?;
        dismiss(lineups, spectator);
        Ok(tally.report(stop))
    }

    /// Plays game `number` with new processes, and keeps every line of it. In a series the games
    /// before it are played first.
    pub fn replay(&self, number: u64) -> Result<Replay, StartError> {
        let (observer, lines) = mpsc::channel();
        let observed = |contestant: Contestant| {
            let (observer, entrant) = (observer.clone(), contestant.entrant());
            launched(contestant.observed(move |line| drop(observer.send((entrant, line)))))
        };
        let mut contestants =
            self.contestants().map(observed).collect::<Result<Vec<Contestant>, _>>()?;
        let mut replay = Replay::default();
        for booking in self.leading_to(number) {
            match self.play(booking, &mut contestants, &interrupted) {
                Err(Unplayed::Halted) => break,
                _ if booking.number < number => lines.try_iter().for_each(drop),
                Ok(played) => replay.games.push(played),
                Err(Unplayed::Refused { entrant, reason, .. }) => {
                    replay.refusals.push((entrant, reason))
                }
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
