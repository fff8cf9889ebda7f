//! Running totals, whose size does not depend on the number of games.

use std::collections::BTreeMap;

use battleship_core::{Ending, Forfeit, ForfeitCause, Side};

use crate::stats::{Ratio, Timeline, ratings};
use crate::{
    Difference, Estimate, Format, Incident, Pairing, Part, Played, Report, Results, SequentialTest,
    Standing, Stop, Stopped, Tournament,
};

/// How many forfeits of one bot and cause are kept in full.
const INCIDENTS_KEPT: u64 = 10;

/// The length that a series is taken to have, if a test may end it at any time.
const USUAL_TEST: u64 = 100;

/// The results so far.
pub struct Tally<'a> {
    tournament: &'a Tournament,
    games: u64,
    bots: Vec<Totals>,
    /// By the places of two entrants, the earlier first.
    pairings: BTreeMap<(usize, usize), Outcomes>,
    timelines: BTreeMap<(usize, usize), Timeline>,
    differences: BTreeMap<(usize, usize), Ratio>,
    test: Option<SequentialTest>,
    incidents: Vec<Incident>,
}

#[derive(Clone, Default)]
struct Totals {
    games: u64,
    outcomes: Outcomes,
    shots: Ratio,
    milliseconds: Ratio,
    forfeits: BTreeMap<ForfeitCause, u64>,
    restarts: u64,
    first_restart: Option<Forfeit>,
    own_name: Option<String>,
    version: Option<String>,
    refused: Option<String>,
    stopped: Option<Stopped>,
}

#[derive(Clone, Copy, Default)]
struct Outcomes {
    wins: Ratio,
    draws: Ratio,
    losses: Ratio,
    score: Ratio,
}

impl Outcomes {
    /// Adds the games of `pair` as `side` saw them, and returns its score in them.
    fn add_pair(&mut self, pair: &[Played], side: Side) -> f64 {
        let winner = |played: &Played| played.game.view().ending().and_then(Ending::winner);
        let count = |who| pair.iter().filter(|played| winner(played) == who).count() as f64;
        let games = pair.len() as f64;
        let points = count(Some(side)) + count(None) / 2.0;
        self.wins.add_round(count(Some(side)), games);
        self.draws.add_round(count(None), games);
        self.losses.add_round(count(Some(!side)), games);
        self.score.add_round(points, games);
        points / games
    }

    fn results(&self) -> Option<Results> {
        Some(Results {
            wins: self.wins.amount() as u64,
            draws: self.draws.amount() as u64,
            losses: self.losses.amount() as u64,
            win_rate: self.wins.share()?,
            draw_rate: self.draws.share()?,
            loss_rate: self.losses.share()?,
            score: self.score.share()?,
        })
    }
}

impl Totals {
    fn add_round(&mut self, parts: &[&Part]) {
        let counts = parts.iter().filter_map(|part| part.shots);
        self.shots.add_round(counts.clone().sum::<usize>() as f64, counts.count() as f64);
        let milliseconds = parts.iter().map(|part| part.time.as_secs_f64() * 1e3).sum();
        let moves = parts.iter().map(|part| f64::from(part.moves)).sum();
        self.milliseconds.add_round(milliseconds, moves);
        for part in parts {
            self.games += 1;
            self.restarts += u64::from(part.restart.is_some());
            self.first_restart = self.first_restart.take().or_else(|| part.restart.clone());
            self.own_name = self.own_name.take().or_else(|| part.own_name.clone());
            self.version = self.version.take().or_else(|| part.version.clone());
        }
    }

    fn standing(&self, name: &str) -> Standing {
        let positive = |estimate: Estimate| Estimate {
            interval: estimate.interval.map(|[low, high]| [low.max(0.0), high]),
            ..estimate
        };
        Standing {
            name: name.to_owned(),
            own_name: self.own_name.clone(),
            version: self.version.clone(),
            games: self.games,
            results: self.outcomes.results(),
            rating: None,
            mean_shots: self.shots.mean().map(positive),
            fleets_sunk: self.shots.units() as u64,
            move_ms: self.milliseconds.mean().map(positive),
            forfeits: self.forfeits.clone(),
            restarts: self.restarts,
            restart_reason: self.first_restart.as_ref().map(Forfeit::to_string),
            refused: self.refused.clone(),
            stopped: self.stopped.clone(),
        }
    }
}

impl<'a> Tally<'a> {
    /// One with no games.
    pub fn new(tournament: &'a Tournament) -> Tally<'a> {
        Tally {
            tournament,
            games: 0,
            bots: vec![Totals::default(); tournament.entrants.len()],
            pairings: BTreeMap::new(),
            timelines: BTreeMap::new(),
            differences: BTreeMap::new(),
            test: match tournament.format {
                Format::Match { test, .. } => test,
                Format::Solitaire => None,
            },
            incidents: Vec::new(),
        }
    }

    pub(crate) fn add_refusal(&mut self, entrant: usize, reason: String) {
        self.bots[entrant].refused.get_or_insert(reason);
    }

    pub(crate) fn refusals(&self) -> usize {
        self.bots.iter().filter(|totals| totals.refused.is_some()).count()
    }

    /// Adds a pair of games, or a layout. `replay` gives the command for a game that an entrant forfeited.
    pub fn add_round(&mut self, round: &[Played], replay: impl Fn(u64, usize) -> String) {
        self.games += round.len() as u64;
        let parts = || round.iter().flat_map(|played| &played.parts);
        for (entrant, totals) in self.bots.iter_mut().enumerate() {
            totals.add_round(&parts().filter(|part| part.entrant == entrant).collect::<Vec<_>>());
        }
        for played in round {
            played.parts.iter().for_each(|part| self.add_forfeit(played, part, &replay));
        }
        match round.first().map(|played| played.parts.as_slice()) {
            Some([one, two]) => self.add_pair(round, one.entrant, two.entrant),
            _ => self.add_layout(&parts().collect::<Vec<_>>()),
        }
    }

    fn add_forfeit(&mut self, played: &Played, part: &Part, replay: impl Fn(u64, usize) -> String) {
        let Some(forfeit) = &part.forfeit else { return };
        let (game, totals) = (played.number, &mut self.bots[part.entrant]);
        let count = totals.forfeits.entry(forfeit.cause).or_default();
        *count += 1;
        if played.is_walkover {
            totals.stopped.get_or_insert_with(|| Stopped { game, reason: forfeit.detail.clone() });
        }
        if *count <= INCIDENTS_KEPT && (part.has_refused || !played.is_walkover) {
            self.incidents.push(Incident {
                game,
                bot: self.name(part.entrant),
                cause: forfeit.cause,
                detail: forfeit.detail.clone(),
                log: part.log.clone(),
                replay: replay(game, part.entrant),
            });
        }
    }

    fn add_pair(&mut self, pair: &[Played], one: usize, two: usize) {
        self.bots[one].outcomes.add_pair(pair, Side::One);
        self.bots[two].outcomes.add_pair(pair, Side::Two);
        let score = self.pairings.entry((one, two)).or_default().add_pair(pair, Side::One);
        if let Some(test) = &mut self.test {
            test.add_pair(score);
        }
        if self.tournament.is_series {
            let games = self.tournament.games.min(self.test.map_or(u64::MAX, |_| USUAL_TEST));
            self.timelines
                .entry((one, two))
                .or_insert_with(|| Timeline::new(games))
                .add_pair(score);
        }
    }

    fn add_layout(&mut self, parts: &[&Part]) {
        for (index, part) in parts.iter().enumerate() {
            for other in &parts[index + 1..] {
                if let (Some(shots), Some(theirs)) = (part.shots, other.shots) {
                    let difference = self.differences.entry((part.entrant, other.entrant));
                    difference.or_default().add_round(shots as f64 - theirs as f64, 1.0);
                }
            }
        }
    }

    fn name(&self, entrant: usize) -> String {
        self.tournament.entrants[entrant].name().to_owned()
    }

    pub(crate) fn is_decided(&self) -> bool {
        self.test.is_some_and(|test| test.decision.is_some())
    }

    /// The games that count so far.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// The forfeits that the report will show, in order.
    pub fn incidents(&self) -> &[Incident] {
        &self.incidents
    }

    /// Each bot's results so far.
    pub fn standings(&self) -> Vec<Standing> {
        let bots = self.bots.iter().zip(&self.tournament.entrants);
        bots.map(|(totals, entrant)| totals.standing(entrant.name())).collect()
    }

    /// The standings, with ratings if three or more bots have met.
    fn rated_standings(&self) -> Vec<Standing> {
        let mut standings = self.standings();
        let rated: Vec<usize> =
            (0..standings.len()).filter(|&bot| standings[bot].results.is_some()).collect();
        let points = |bot: usize, opponent: usize| {
            let outcomes = self.pairings.get(&(bot.min(opponent), bot.max(opponent)));
            let score = outcomes.map(|outcomes| outcomes.score).unwrap_or_default();
            if bot < opponent { score.amount() } else { score.units() - score.amount() }
        };
        let row = |&bot: &usize| rated.iter().map(|&opponent| points(bot, opponent)).collect();
        if rated.len() > 2 {
            let ratings = ratings(&rated.iter().map(row).collect::<Vec<_>>());
            rated.iter().zip(ratings).for_each(|(&bot, it)| standings[bot].rating = Some(it));
        }
        standings
    }

    /// All that it has found.
    pub fn report(self, stop: Stop) -> Report {
        let pairings = self.pairings.iter().filter_map(|(&(one, two), outcomes)| {
            Some(Pairing {
                bot: self.name(one),
                opponent: self.name(two),
                results: outcomes.results()?,
                over_time: self.timelines.get(&(one, two)).map(Timeline::stretches),
            })
        });
        let differences = self.differences.iter().filter_map(|(&(one, two), shots)| {
            Some(Difference {
                bot: self.name(one),
                opponent: self.name(two),
                extra_shots: shots.mean()?,
            })
        });
        Report {
            seed: self.tournament.seed,
            games: self.games,
            stop,
            series: self.tournament.is_series,
            bots: self.rated_standings(),
            pairings: pairings.collect(),
            differences: differences.collect(),
            test: self.test,
            forfeits: self.incidents,
        }
    }
}
