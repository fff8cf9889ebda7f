//! Marked grids, against every layout of a small board.

use battleship_ai::{Coach, SolveError, Solver, solve};
use battleship_core::*;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

mod common;
use common::every_layout;

/// Whether each of `sunk` can be a different one of `wrecks`, with none left over.
fn pair_off(sunk: &[SunkShip], wrecks: &[Ship]) -> bool {
    let Some((told, rest)) = sunk.split_first() else { return wrecks.is_empty() };
    wrecks.iter().any(|&ship| {
        let others = Vec::from_iter(wrecks.iter().copied().filter(|&other| other != ship));
        told.class.is_none_or(|class| class == ship.class())
            && told.at.is_none_or(|at| ship.covers(at))
            && told
                .to
                .is_none_or(|to| Some(ship.at()) == told.at && ship.cells().last() == Some(to))
            && pair_off(rest, &others)
    })
}

fn wrecks(fleet: &Layout, marks: &[Shot]) -> Vec<Ship> {
    let is_marked = |cell: Cell| marks.iter().any(|mark| mark.at == cell);
    let is_announced = fleet.rules().spec().sinkings != Sinkings::Silent;
    fleet
        .ships()
        .iter()
        .copied()
        .filter(|ship| is_announced && ship.cells().all(is_marked))
        .collect()
}

fn fits(fleet: &Layout, marks: &[Shot], sunk: &[SunkShip]) -> bool {
    let agrees = |mark: &Shot| match (mark.outcome, fleet.ship_at(mark.at)) {
        (Outcome::Hit(named), Some(ship)) => named.is_none_or(|class| class == ship.class()),
        (outcome, ship) => outcome == Outcome::Miss && ship.is_none(),
    };
    marks.iter().all(agrees) && pair_off(sunk, &wrecks(fleet, marks))
}

/// A grid of `fleet`, with more or less said of each wreck. Now and then one is left out.
fn picture(fleet: &Layout, rng: &mut ChaCha8Rng) -> (Vec<Shot>, Vec<SunkShip>) {
    let (sinkings, share) = (fleet.rules().spec().sinkings, rng.random_range(0.2..1.0));
    let mut marks = Vec::new();
    for at in fleet.rules().cells() {
        let named =
            |ship: Ship| Some(ship.class()).filter(|_| sinkings.names_hits() && at.row() % 2 == 0);
        let outcome = fleet.ship_at(at).map_or(Outcome::Miss, |ship| Outcome::Hit(named(ship)));
        let share = if outcome.is_hit() { share } else { share / 2.0 };
        marks.extend(rng.random_bool(share).then_some(Shot::new(at, outcome)));
    }
    let told = |ship: Ship| {
        let class =
            Some(ship.class()).filter(|_| sinkings.names_sinkings() || rng.random_bool(0.2));
        let (at, to) = match rng.random_range(0..4) {
            0 => (Some(ship.at()), ship.cells().last()),
            1.. if class.is_some() && rng.random_bool(0.7) => (None, None),
            _ => (ship.cells().nth(rng.random_range(0..ship.length())), None),
        };
        rng.random_bool(0.95).then_some(SunkShip { class, at, to })
    };
    let sunk = wrecks(fleet, &marks).into_iter().filter_map(told).collect();
    (marks, sunk)
}

#[test]
fn odds_agree_with_an_enumeration_under_every_option() {
    let (rng, mut impossible, mut twins) = (&mut ChaCha8Rng::seed_from_u64(1), 0, 0);
    for fleet in [[(3, 1), (2, 2), (1, 1)], [(2, 1), (2, 1), (1, 2)]] {
        for touching in [Touching::Allowed, Touching::Corners, Touching::Never] {
            for sinkings in
                [Sinkings::ByClass, Sinkings::Silent, Sinkings::EveryHit, Sinkings::Unnamed]
            {
                let class =
                    |(index, (length, count))| Class::new(format!("Ship {index}"), length, count);
                let columns = if touching == Touching::Allowed { 4 } else { 6 };
                let mut spec =
                    RulesSpec::new(3, columns, fleet.into_iter().enumerate().map(class).collect());
                (spec.touching, spec.sinkings) = (touching, sinkings);
                let rules = Rules::new(spec).unwrap();
                let all = every_layout(&rules);
                for _ in 0..25 {
                    let (marks, sunk) = picture(all.choose(rng).unwrap(), rng);
                    let fitting = Vec::from_iter(all.iter().filter(|it| fits(it, &marks, &sunk)));
                    let target = Target::from_grid(&rules, marks.clone(), sunk.clone()).unwrap();
                    twins += usize::from((1..sunk.len()).any(|it| sunk[it] == sunk[it - 1]));
                    if fitting.is_empty() {
                        assert_eq!(solve(&target), Err(SolveError::ImpossibleGrid), "{target:?}");
                        impossible += 1;
                        continue;
                    }
                    let odds = solve(&target).unwrap();
                    assert_eq!(odds.layouts(), Some(fitting.len() as u128), "{target:?}");
                    for at in rules.cells() {
                        let covering = fitting.iter().filter(|it| it.ship_at(at).is_some()).count();
                        let share = covering as f64 / fitting.len() as f64;
                        assert!((odds.at(at) - share).abs() < 1e-12, "{at} of {target:?}");
                    }
                    let drawn = Solver::new().layouts(&target, 5, |_, _| ()).unwrap();
                    assert!(drawn.iter().all(|it| fits(it, &marks, &sunk)), "{target:?}");
                    let advice = Coach::new(&target).unwrap().advice();
                    assert!(advice.is_none_or(|hint| odds.at(hint.cells[0]) > 0.0), "{target:?}");
                }
            }
        }
    }
    assert!(impossible > 5 && twins > 10, "{impossible} {twins}");
}
