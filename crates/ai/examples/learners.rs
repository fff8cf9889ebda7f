//! Plays `nemesis` against learners that were written to beat it: `learners SERIES [SEED]`. See `docs/bots.md`.
//!
//! Each searches as `nemesis` does, and keeps an exact copy of what its opponent has learned about it.

#![allow(clippy::print_stdout)]

#[allow(dead_code)]
mod common;

use std::error::Error;

use battleship_ai::{Mix, Nemesis};
use battleship_core::{
    Bot, BySide, Cell, Game, Layout, News, Player, PlayerKind, Rules, Ship, Side, Target,
    derive_seed,
};
use rayon::prelude::*;

const GAMES: u64 = 300;
/// The fleets that a learner chooses among.
const CANDIDATES: u64 = 100;
const LEGAL: &str = "these bots make no mistake";
/// The side of `nemesis`. The learner has the other.
const NEMESIS: Side = Side::One;

#[derive(Clone, Copy, Debug)]
enum Hiding {
    /// As `nemesis` does.
    Alike,
    /// Where the last ten searches came late.
    Late,
    /// Where the copy's next search comes late, in three rehearsals.
    Rehearsed,
    /// Where the copy least expects ships.
    Unexpected,
    /// Apart for six games and then side by side for two, to teach a habit and break it.
    Teaching,
}

struct Learner {
    hiding: Hiding,
    baits: bool,
    own: Nemesis,
    copy: Nemesis,
    /// The opponent's searches and fleets so far.
    searches: Vec<Target>,
    fleets: Vec<Layout>,
}

/// When a search found the last ship of `fleet`, and a little for each of the others.
fn lateness(fleet: &Layout, search: &Target) -> f64 {
    let found = |ship: &Ship| {
        let first = search.shots().iter().position(|shot| ship.covers(shot.at));
        first.unwrap_or(search.shots().len() + 10) as f64
    };
    let times = || fleet.ships().iter().map(found);
    times().fold(0.0, f64::max) + 0.3 * times().sum::<f64>()
}

fn pairs_side_by_side(fleet: &Layout) -> f64 {
    let apart = |a: Cell, b: Cell| a.row().abs_diff(b.row()) + a.column().abs_diff(b.column());
    let touch = |a: &Ship, b: &Ship| a.cells().any(|a| b.cells().any(|b| apart(a, b) == 1));
    let ships = fleet.ships();
    ships.iter().map(|a| ships.iter().filter(|&b| a != b && touch(a, b)).count()).sum::<usize>()
        as f64
}

impl Learner {
    fn place(&mut self, rules: &Rules, seed: u64) -> Layout {
        let draw =
            |index| Mix::EQUILIBRIUM.hide(rules, derive_seed(seed, "draw", index)).expect(LEGAL);
        let best = |count: u64, score: &dyn Fn(&Layout) -> f64| {
            let scored = (0..count).map(draw).map(|fleet| (score(&fleet), fleet));
            scored.max_by(|a, b| a.0.total_cmp(&b.0)).expect("there were draws").1
        };
        let latest = |searches: &[Target]| {
            best(CANDIDATES, &|fleet| searches.iter().map(|it| lateness(fleet, it)).sum())
        };
        let fleet = match self.hiding {
            Hiding::Alike => None,
            Hiding::Late => Some(latest(&self.searches[self.searches.len().saturating_sub(10)..])),
            Hiding::Rehearsed => Some(latest(&[0, 1, 2].map(|index| {
                let (fleet, mut target) = (draw(CANDIDATES + index), Target::new(rules));
                self.copy
                    .start(rules, derive_seed(seed, "rehearsal", index), Some(&fleet))
                    .expect(LEGAL);
                while !target.is_fleet_sunk() {
                    target.fire(&fleet, self.copy.fire(&target, 1).expect(LEGAL)[0]).expect(LEGAL);
                }
                target
            }))),
            Hiding::Unexpected => {
                let odds = self.copy.expectation(rules).expect(LEGAL);
                Some(best(10, &|fleet| -fleet.cells().iter().map(|at| odds.at(at)).sum::<f64>()))
            }
            Hiding::Teaching => {
                let sign = if self.fleets.len() % 8 < 6 { -1.0 } else { 1.0 };
                Some(best(6, &|fleet| sign * pairs_side_by_side(fleet)))
            }
        };
        self.own.start(rules, seed, fleet.as_ref()).expect(LEGAL)
    }

    /// One who baits misses a fleet that it knows again for as long as it can still win. It throws the first
    /// three such games, and a fifth of the rest.
    fn aim(&mut self, game: &Game) -> Cell {
        let [target, incoming] = [!NEMESIS, NEMESIS].map(|side| game.view().target(side));
        let fits = |fleet: &&Layout| {
            target
                .shots()
                .iter()
                .all(|shot| shot.outcome.is_hit() == fleet.ship_at(shot.at).is_some())
        };
        let known =
            self.fleets.iter().find(fits).filter(|_| self.baits && target.hits().len() >= 6);
        let repeats =
            (1..self.fleets.len()).filter(|&at| self.fleets[..at].contains(&self.fleets[at]));
        let stalls = |_: &&Layout| {
            let repeats = repeats.count();
            repeats < 3 || repeats % 5 == 0 || target.hits().len() > incoming.hits().len() + 1
        };
        let water = known
            .filter(stalls)
            .and_then(|it| target.unshot().find(|&at| it.ship_at(at).is_none()));
        water.unwrap_or_else(|| self.own.fire(target, 1).expect(LEGAL)[0])
    }
}

/// The share of games that `nemesis` wins.
fn series(hiding: Hiding, baits: bool, seed: u64) -> f64 {
    let (rules, mut nemesis) = (Rules::classic(), Nemesis::new());
    let (own, copy, searches, fleets) = Default::default();
    let mut learner = Learner { hiding, baits, own, copy, searches, fleets };
    let play = |&number: &u64| {
        let players = BySide::from_fn(|_| Player::new("bot", PlayerKind::Bot));
        let mut game = Game::between(rules.clone(), players, Side::BOTH[number as usize % 2]);
        let fleets = BySide {
            one: nemesis.start(&rules, derive_seed(seed, "nemesis", number), None).expect(LEGAL),
            two: learner.place(&rules, derive_seed(seed, "learner", number)),
        };
        Side::BOTH
            .into_iter()
            .for_each(|side| game.place(side, fleets[side].clone()).expect(LEGAL));
        while let Some(turn) = game.view().turn() {
            let at = match turn.side {
                NEMESIS => nemesis.fire(game.view().target(NEMESIS), 1).expect(LEGAL)[0],
                _ => learner.aim(&game),
            };
            let shot = game.fire(turn.side, &[at]).expect(LEGAL).shots[0];
            for (side, bot) in [(NEMESIS, &mut nemesis), (!NEMESIS, &mut learner.own)] {
                let news =
                    if side == turn.side { News::Result(shot) } else { News::Incoming(shot) };
                bot.notify(news).expect(LEGAL);
            }
        }
        let winner = game.view().ending().and_then(|ending| ending.winner());
        for (side, bot) in [(NEMESIS, &mut nemesis), (!NEMESIS, &mut learner.own)] {
            let news =
                News::End { won: Some(winner == Some(side)), revealed: Some(&fleets[!side]) };
            bot.notify(news).expect(LEGAL);
        }
        learner.copy.remember(&game, NEMESIS);
        learner.searches.push(game.view().target(NEMESIS).clone());
        learner.fleets.push(fleets.one);
        winner == Some(NEMESIS)
    };
    (0..GAMES).filter(play).count() as f64 / GAMES as f64
}

fn main() -> Result<(), Box<dyn Error>> {
    let numbers =
        std::env::args().skip(1).map(|word| word.parse()).collect::<Result<Vec<u64>, _>>()?;
    let count = *numbers.first().ok_or("usage: learners SERIES [SEED]")?;
    let seed = numbers.get(1).copied().unwrap_or(common::SEED);
    use Hiding::{Alike, Late, Rehearsed, Teaching, Unexpected};
    println!(
        "| Its fleets | `nemesis` wins, in % | Series by series | With baiting | Series by series |"
    );
    for hiding in [Alike, Late, Rehearsed, Unexpected, Teaching] {
        let play = |index: u64| {
            100.0 * series(hiding, index >= count, derive_seed(seed, &format!("{hiding:?}"), index))
        };
        let shares: Vec<f64> = (0..2 * count).into_par_iter().map(play).collect();
        let columns =
            shares.chunks(count as usize).map(|it| format!("{} | {it:.0?}", common::estimate(it)));
        println!("| {hiding:?} | {} |", Vec::from_iter(columns).join(" | "));
    }
    Ok(())
}
