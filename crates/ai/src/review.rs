//! Judging every shot of a game by what was known before it.

use std::sync::atomic::{AtomicUsize, Ordering};

use battleship_core::text::is_sure;
use battleship_core::{BySide, Cell, Event, Side, View};
use rayon::prelude::*;
use serde::Serialize;

use crate::{Assessment, Coach, Mention, Odds, ShotFault, SolveError, Verdict};

const COSTLIEST: usize = 3;

/// Every shot of a game, and how each player did.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Review {
    /// In the order fired.
    pub shots: Vec<ShotReview>,
    /// `None` for a player who fired no shot.
    pub players: BySide<Option<Performance>>,
    /// Whether the figures of any shot are rough: see [`Coach::is_rough`].
    pub rough: bool,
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
    /// The odds given up, sure hits aside. It is 0 for a shot whose verdict is best, or is good and
    /// puts off a sure hit.
    pub cost: f64,
    /// The shots that the position needed with best play, before this shot or its volley.
    pub shots_needed: f64,
    /// As in [`Assessment`], like the next two.
    pub shots_lost: f64,
    /// The loss in a word.
    pub verdict: Verdict,
    /// The best shot in its place, which need not be the likeliest.
    pub advised: Cell,
    /// Why that was better, unless this shot was as good.
    pub reason: Option<String>,
    /// The kind of mistake that the reason names.
    pub fault: Option<ShotFault>,
    /// What it says of the advised shot.
    #[serde(skip)]
    pub of_advised: Mention,
    /// The other squares that it speaks of.
    pub reason_squares: Vec<Cell>,
    /// The shooter's [`Performance::skill`] up to and including this shot.
    pub skill: f64,
    /// Likewise their [`Performance::luck`].
    pub luck: f64,
    /// Likewise their [`Performance::luck_in_shots`], once all of a volley has been answered.
    pub luck_in_shots: f64,
    /// Whether it was one of several shots that were called together.
    #[serde(skip)]
    pub in_volley: bool,
    /// The odds of every cell before the shot.
    #[serde(skip)]
    pub heat: Odds,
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
    /// The shots that best play takes to sink the whole fleet, on average.
    pub par: f64,
    /// The sum of the shots' losses.
    pub shots_lost: f64,
    /// The shots that the rest of the fleet would take with best play.
    pub shots_needed: f64,
    /// Par, plus the shots lost, less those taken and those still needed.
    pub luck_in_shots: f64,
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
    (1..).zip(&mut shots).for_each(|(number, shot)| shot.number = number);
    let mut players = BySide::default();
    let rough = shots.iter().any(|shot| shot.stderr >= Odds::ROUGH_STDERR);
    for side in Side::BOTH.into_iter().filter(|&side| fired[side] > 0) {
        // This also looks at the player's last outcomes, which may have been misreported.
        let at_the_end = Coach::new(view.target(side))?;
        players[side] = Some(sum_up(&mut shots, side, at_the_end.shots_needed()));
    }
    Ok(Review { shots, players, rough })
}

/// Judges one shot or volley, which came after `earlier` shots by the same player.
fn judge_event(view: &View, event: usize, earlier: usize) -> Result<Vec<ShotReview>, SolveError> {
    let Event { by, shots, .. } = &view.events()[event];
    let target = view.target(*by).rewound(earlier);
    let coach = Coach::new(&target)?;
    let (heat, cells): (&Odds, Vec<Cell>) =
        (coach.odds(), shots.iter().map(|shot| shot.at).collect());
    let likeliest = matched(heat, &cells, target.unshot());
    let unsure =
        target.unshot().filter(|&cell| cells.contains(&cell) || heat.at(cell) < 1.0 - 1e-9);
    let offered = matched(heat, &cells, unsure);

    // The squares beyond a sure hit are likely too, and they can wait as it can.
    let puts_off = target.unshot().any(|cell| !cells.contains(&cell) && is_sure(heat.at(cell)));
    let is_free = |verdict: Verdict| verdict == Verdict::Best || puts_off && !verdict.is_fault();

    let judged = coach.judge(&cells).into_iter().enumerate().map(|(index, assessment)| {
        let (shot, Assessment { shots_lost, verdict, advised, reason }) =
            (shots[index], assessment);
        let (odds, best) = (heat.at(shot.at), likeliest[index]);
        ShotReview {
            number: 0,
            event,
            by: *by,
            at: shot.at,
            shot: shot.notation(view.rules()),
            hit: shot.outcome.is_hit(),
            odds,
            best,
            best_odds: heat.at(best),
            stderr: heat.stderr(),
            cost: if is_free(verdict) { 0.0 } else { heat.at(offered[index]) - odds },
            shots_needed: coach.shots_needed(),
            shots_lost,
            verdict,
            advised,
            fault: reason.as_ref().and_then(|reason| reason.fault),
            of_advised: reason.as_ref().map_or(Mention::None, |reason| reason.of_best),
            reason_squares: reason.iter().flat_map(|reason| &reason.squares).copied().collect(),
            reason: reason.map(|reason| reason.text),
            skill: 0.0,
            luck: 0.0,
            luck_in_shots: 0.0,
            in_volley: shots.len() > 1,
            heat: heat.clone(),
        }
    });
    Ok(judged.collect())
}

/// For each cell that was `taken`, itself if it is among as many of the likeliest `offered`, and
/// else one of those that was passed over.
fn matched(heat: &Odds, taken: &[Cell], offered: impl Iterator<Item = Cell>) -> Vec<Cell> {
    let by_odds = |a: &Cell, b: &Cell| heat.at(*b).total_cmp(&heat.at(*a));
    let (mut sorted, mut offered): (Vec<Cell>, Vec<Cell>) = (taken.to_vec(), offered.collect());
    sorted.sort_by(by_odds);
    offered.sort_by(|a, b| by_odds(a, b).then(taken.contains(b).cmp(&taken.contains(a))));
    offered.truncate(taken.len());
    let passed_over = offered.iter().filter(|cell| !taken.contains(cell));
    let swaps: Vec<(&Cell, &Cell)> =
        sorted.iter().filter(|cell| !offered.contains(cell)).zip(passed_over).collect();
    let swapped =
        |cell: &Cell| *swaps.iter().find(|swap| swap.0 == cell).map_or(cell, |swap| swap.1);
    taken.iter().map(swapped).collect()
}

/// Fills in the running figures of one player's shots, and returns their totals.
fn sum_up(shots: &mut [ShotReview], side: Side, shots_needed: f64) -> Performance {
    let mut own: Vec<&mut ShotReview> = shots.iter_mut().filter(|shot| shot.by == side).collect();
    let mut total =
        Performance { par: own[0].shots_needed, shots_needed, ..Performance::default() };
    let mut cost = 0.0;
    for index in 0..own.len() {
        let next = own.get(index + 1).map(|next| (next.event, next.shots_needed));
        let shot = &mut *own[index];
        total.shots += 1;
        total.hits += usize::from(shot.hit);
        total.expected_hits += shot.odds;
        total.shots_lost += shot.shots_lost;
        cost += shot.cost;
        total.skill =
            if cost > 0.0 { total.expected_hits / (total.expected_hits + cost) } else { 1.0 };
        total.luck = total.hits as f64 - total.expected_hits;
        if next.is_none_or(|(event, _)| event != shot.event) {
            let needed = next.map_or(shots_needed, |(_, needed)| needed);
            total.luck_in_shots = total.par + total.shots_lost - total.shots as f64 - needed;
        }
        (shot.skill, shot.luck, shot.luck_in_shots) =
            (total.skill, total.luck, total.luck_in_shots);
    }
    own.retain(|shot| shot.verdict.is_fault());
    own.sort_by(|a, b| b.shots_lost.total_cmp(&a.shots_lost));
    total.costliest = own.iter().take(COSTLIEST).map(|shot| shot.number).collect();
    total
}
