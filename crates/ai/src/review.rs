//! Judging every shot of a game by the odds before it.

use std::fmt;
use std::sync::atomic::{AtomicUsize, Ordering};

use battleship_core::{BySide, Cell, Event, PlayerKind, Side, View};
use rayon::prelude::*;
use serde::Serialize;

use crate::bots::admiral::{Appraisal, SYMMETRIES};
use crate::{Effort, Odds, Prior, SolveError, Solver};

/// A gap of fewer standard errors is no fault. The best of many noisy odds is itself too high by
/// two or so, and the shot's own odds have their error too.
const ERRORS_FORGIVEN: f64 = 4.0;
const COSTLIEST: usize = 3;

/// Every shot of a game, and how each player did.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Review {
    /// In the order fired.
    pub shots: Vec<ShotReview>,
    /// `None` for a player who fired no shot.
    pub players: BySide<Option<Performance>>,
}

/// One shot, judged by the uniform odds before it or before its volley.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ShotReview {
    /// Its place among all the shots of the game, from 1.
    pub number: usize,
    /// Its index in [`View::events`].
    pub event: usize,
    /// The shooter.
    pub by: Side,
    /// The cell.
    pub at: Cell,
    /// The cell and outcome, in notation.
    pub shot: String,
    /// Whether it struck a ship.
    pub hit: bool,
    /// Its chance to hit.
    pub odds: f64,
    /// The likeliest cell on offer. In a volley, each of the likeliest cells is offered once.
    pub best: Cell,
    /// That cell's chance to hit.
    pub best_odds: f64,
    /// The largest standard error of the odds; 0 when they are exact.
    pub stderr: f64,
    /// The odds given up. It is 0 for a shot that `admiral` would choose, or a gap within the error.
    pub cost: f64,
    /// The cost in a word.
    pub verdict: Verdict,
    /// The shooter's [`Performance::skill`] up to and including this shot.
    pub skill: f64,
    /// Likewise their [`Performance::luck`].
    pub luck: f64,
    /// The odds of every cell before the shot.
    #[serde(skip)]
    pub heat: Odds,
}

/// How good a shot was, whatever came of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Verdict {
    /// It cost nothing.
    Best,
    /// It had at least 80% of the best odds.
    Good,
    /// It had at least 50% of them.
    Inaccuracy,
    /// It had less.
    Mistake,
    /// It could not hit, or gave up odds of 0.5 or more.
    Blunder,
}

impl Verdict {
    fn new(odds: f64, cost: f64) -> Verdict {
        match odds / (odds + cost) {
            _ if cost == 0.0 => Verdict::Best,
            _ if odds == 0.0 || cost >= 0.5 => Verdict::Blunder,
            0.8.. => Verdict::Good,
            0.5.. => Verdict::Inaccuracy,
            _ => Verdict::Mistake,
        }
    }

    /// Whether it is an inaccuracy or worse.
    pub fn is_fault(self) -> bool {
        self >= Verdict::Inaccuracy
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Verdict::Best => "best",
            Verdict::Good => "good",
            Verdict::Inaccuracy => "inaccuracy",
            Verdict::Mistake => "mistake",
            Verdict::Blunder => "blunder",
        })
    }
}

/// One player's game in figures.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Performance {
    /// Shots fired.
    pub shots: usize,
    /// Shots that struck a ship.
    pub hits: usize,
    /// The sum of the shots' odds.
    pub expected_hits: f64,
    /// The odds taken as a share of those on offer, from 0 to 1: the sum of the shots' odds,
    /// divided by that sum plus their costs.
    pub skill: f64,
    /// Hits got, less hits expected.
    pub luck: f64,
    /// The numbers of up to three faulty shots, the costliest first.
    pub costliest: Vec<usize>,
}

/// Reviews a game, finished or not, on rayon's current pool. It needs no fleet, only the view.
/// `progress(done, total)` is called as events are judged.
pub fn review(view: &View, progress: impl Fn(usize, usize) + Sync) -> Result<Review, SolveError> {
    let mut fired = BySide::<usize>::default();
    let count = |event: &Event| {
        let before = fired[event.by];
        fired[event.by] += event.shots.len();
        before
    };
    let earlier: Vec<usize> = view.events().iter().map(count).collect();
    let (done, first_error) = (AtomicUsize::new(0), AtomicUsize::new(usize::MAX));
    let judge = |(event, &earlier): (usize, &usize)| {
        // Only the first error is reported, and a position that has one can be slow.
        let is_moot = event > first_error.load(Ordering::Relaxed);
        let shots = if is_moot { Ok(Vec::new()) } else { judge_event(view, event, earlier) };
        if shots.is_err() {
            first_error.fetch_min(event, Ordering::Relaxed);
        }
        progress(done.fetch_add(1, Ordering::Relaxed) + 1, view.events().len());
        shots
    };
    // Errors are gathered too, so that the one reported is the first in the game.
    let events: Vec<_> = earlier.par_iter().enumerate().map(judge).collect();
    let mut shots = events.into_iter().collect::<Result<Vec<_>, _>>()?.concat();
    // No later shot has looked at each player's last outcomes, which may have been misreported.
    for side in Side::BOTH.into_iter().filter(|&side| fired[side] > 0) {
        Solver::new().effort(Effort::Rough).solve(view.target(side))?;
    }
    (1..).zip(&mut shots).for_each(|(number, shot)| shot.number = number);
    let players = BySide::from_fn(|side| sum_up(&mut shots, side));
    Ok(Review { shots, players })
}

/// Judges one shot or volley, which came after `earlier` shots by the same player.
fn judge_event(view: &View, event: usize, earlier: usize) -> Result<Vec<ShotReview>, SolveError> {
    let Event { by, reports: shots, .. } = &view.events()[event];
    let target = view.target(*by).rewound(earlier);
    let appraisal = Appraisal::new(&target, Prior::Uniform)?;
    let heat = &appraisal.odds;

    let by_odds = |a: &Cell, b: &Cell| heat.at(*b).total_cmp(&heat.at(*a));
    let mut taken: Vec<Cell> = shots.iter().map(|shot| shot.at).collect();
    let mut offered: Vec<Cell> = target.unshot().collect();
    taken.sort_by(by_odds);
    offered.sort_by(|a, b| by_odds(a, b).then(taken.contains(b).cmp(&taken.contains(a))));
    offered.truncate(taken.len());
    let passed_over = offered.iter().filter(|cell| !taken.contains(cell));
    let swaps: Vec<(&Cell, &Cell)> =
        taken.iter().filter(|cell| !offered.contains(cell)).zip(passed_over).collect();

    let admirals = std::cell::LazyCell::new(|| {
        let choices = |appraisal: &Appraisal, prior: Prior| -> Vec<Cell> {
            let appraise = |target: &_| Appraisal::new(target, prior);
            (0..SYMMETRIES)
                .flat_map(|seed| appraisal.volley(&target, shots.len(), seed, appraise))
                .collect()
        };
        let mut cells = choices(&appraisal, Prior::Uniform);
        // The computer expects a person's habits when it shoots at one.
        if (view.player(*by).kind(), view.player(!*by).kind())
            == (PlayerKind::Bot, PlayerKind::Human)
        {
            cells.extend(
                Appraisal::new(&target, Prior::Human).iter().flat_map(|a| choices(a, Prior::Human)),
            );
        }
        cells
    });

    let judged = shots.iter().map(|shot| {
        let best =
            swaps.iter().find(|(taken, _)| **taken == shot.at).map_or(shot.at, |(_, best)| **best);
        let (odds, best_odds) = (heat.at(shot.at), heat.at(best));
        let gap = best_odds - odds;
        let forgiven =
            gap <= ERRORS_FORGIVEN * heat.stderr() + 1e-12 || admirals.contains(&shot.at);
        let cost = if forgiven { 0.0 } else { gap };
        ShotReview {
            number: 0,
            event,
            by: *by,
            at: shot.at,
            shot: shot.notation(view.rules()),
            hit: shot.reply.is_hit(),
            odds,
            best,
            best_odds,
            stderr: heat.stderr(),
            cost,
            verdict: Verdict::new(odds, cost),
            skill: 0.0,
            luck: 0.0,
            heat: heat.clone(),
        }
    });
    Ok(judged.collect())
}

/// Fills in the running skill and luck of one player's shots, and returns their totals.
fn sum_up(shots: &mut [ShotReview], side: Side) -> Option<Performance> {
    let mut total = Performance::default();
    let mut cost = 0.0;
    for shot in shots.iter_mut().filter(|shot| shot.by == side) {
        total.shots += 1;
        total.hits += usize::from(shot.hit);
        total.expected_hits += shot.odds;
        cost += shot.cost;
        total.skill =
            if cost > 0.0 { total.expected_hits / (total.expected_hits + cost) } else { 1.0 };
        total.luck = total.hits as f64 - total.expected_hits;
        (shot.skill, shot.luck) = (total.skill, total.luck);
    }
    let mut faults: Vec<&ShotReview> =
        shots.iter().filter(|s| s.by == side && s.verdict.is_fault()).collect();
    faults.sort_by(|a, b| b.cost.total_cmp(&a.cost));
    total.costliest = faults.iter().take(COSTLIEST).map(|shot| shot.number).collect();
    (total.shots > 0).then_some(total)
}
