//! Odds by class and drawn layouts, against every layout of a small board.

use std::collections::BTreeMap;

use battleship_ai::{Effort, Prior, Solver, Strategy};
use battleship_core::{Class, Layout, Rules, RulesSpec, Sinkings, Target, Touching};

mod common;
use common::every_layout;

fn fits(layout: &Layout, target: &Target) -> bool {
    let mut replayed = Target::new(target.rules());
    target.shots().iter().all(|told| replayed.fire(layout, told.at) == Ok(*told))
}

fn after(rules: &Rules, strategy: Strategy, shots: usize, seed: u64) -> Target {
    let (fleet, mut target) = (Layout::random(rules, seed).unwrap(), Target::new(rules));
    for _ in 0..shots {
        target.fire(&fleet, strategy.choose(&target, 1, seed, Prior::Uniform)[0]).unwrap();
    }
    target
}

/// The share of `layouts` with each class on each cell.
fn shares(rules: &Rules, layouts: &[Layout]) -> Vec<f64> {
    let share = |class, cell| {
        let has = |layout: &&Layout| layout.ship_at(cell).is_some_and(|it| it.class() == class);
        layouts.iter().filter(has).count() as f64 / layouts.len() as f64
    };
    rules.classes().flat_map(|(id, _)| rules.cells().map(move |cell| share(id, cell))).collect()
}

fn widest_gap(rules: &Rules, odds: Vec<Vec<Vec<f64>>>, layouts: &[Layout]) -> f64 {
    let gaps = odds.concat().concat().into_iter().zip(shares(rules, layouts));
    gaps.map(|(a, b)| (a - b).abs()).fold(0.0, f64::max)
}

#[test]
fn both_agree_with_an_enumeration_under_every_kind_of_answer() {
    let fleet = vec![Class::new("Tug", 3, 1), Class::new("Gig", 2, 1), Class::new("Punt", 2, 1)];
    for touching in [Touching::Allowed, Touching::Corners, Touching::Never] {
        for sinkings in [Sinkings::ByClass, Sinkings::Silent, Sinkings::EveryHit, Sinkings::Unnamed]
        {
            let mut spec = RulesSpec::new(4, 5, fleet.clone());
            (spec.touching, spec.sinkings) = (touching, sinkings);
            let rules = Rules::new(spec).unwrap();
            let all = every_layout(&rules);
            for shots in [4, 7, 10] {
                let target = after(&rules, Strategy::Hunter, shots, shots as u64);
                let fitting = Vec::from_iter(all.iter().filter(|it| fits(it, &target)).cloned());
                let odds = Solver::new().odds_by_class(&target, |_, _| ()).unwrap();
                assert!(widest_gap(&rules, odds, &fitting) < 1e-9, "{target:?}");

                let draws = 20 * fitting.len().min(200);
                let mut seen = BTreeMap::<String, f64>::new();
                for layout in Solver::new().layouts(&target, draws, |_, _| ()).unwrap() {
                    assert!(fits(&layout, &target), "{target:?}");
                    let mut ships =
                        Vec::from_iter(layout.ships().iter().map(|it| format!("{it:?}")));
                    ships.sort();
                    *seen.entry(ships.concat()).or_default() += 1.0;
                }
                let (kinds, draws) = (fitting.len() as f64, draws as f64);
                let chi_squared = seen.values().map(|n| n * n).sum::<f64>() * kinds / draws - draws;
                assert!(chi_squared < kinds + 5.0 * (2.0 * kinds).sqrt(), "{target:?}");
            }
        }
    }
}

/// Here ships placed at random seldom fit, so the draws are steered or counted.
#[test]
fn layouts_among_many_open_hits_have_the_exact_odds() {
    for (name, shots) in
        [("classic", 50), ("ultimate", 55), ("battle-of-ships", 70), ("german", 30)]
    {
        let rules = Rules::named(name).unwrap();
        let target = after(&rules, Strategy::Random, shots, 3);
        let solver = Solver::new().effort(Effort::Exact);
        let layouts = solver.layouts(&target, 600, |_, _| ()).unwrap();
        assert!(layouts.iter().all(|layout| fits(layout, &target)), "{name}");
        let odds = solver.odds_by_class(&target, |_, _| ()).unwrap();
        assert!(widest_gap(&rules, odds, &layouts) < 0.09, "{name}");
    }
}

/// Each of these is too large for a brief count.
#[test]
fn layouts_of_open_boards_have_the_exact_odds_by_default() {
    const DRAWS: f64 = 20_000.0;
    for (name, shots) in [("german", 2), ("russian", 3), ("sea-battle-9", 0)] {
        let rules = Rules::named(name).unwrap();
        let target = after(&rules, Strategy::Random, shots, 3);
        let layouts = Solver::new().layouts(&target, DRAWS as usize, |_, _| ()).unwrap();
        let fleets = Vec::from_iter(layouts.iter().map(Layout::cells));
        let exact = Solver::new().effort(Effort::Exact).solve(&target).unwrap();
        for at in rules.cells() {
            let (share, odds) =
                (fleets.iter().filter(|it| it.contains(at)).count() as f64 / DRAWS, exact.at(at));
            assert!(
                (share - odds).abs() <= 4.2 * (odds * (1.0 - odds) / DRAWS).sqrt(),
                "{name} {at}: {share} for {odds}"
            );
        }
    }
}

#[test]
fn a_weight_for_each_cell_agrees_with_an_enumeration() {
    let fleet = vec![Class::new("Tug", 3, 1), Class::new("Gig", 2, 2)];
    let rules = Rules::new(RulesSpec::new(4, 4, fleet)).unwrap();
    let weights =
        Vec::from_iter((0..4).map(|row| {
            Vec::from_iter((0..4).map(|column| f64::from(row * column + row + column)))
        }));
    let target = after(&rules, Strategy::Random, 3, 2);
    let weight = |layout: &Layout| -> f64 {
        let unshot = layout.cells().iter().filter(|&at| !target.is_shot(at));
        unshot.map(|at| weights[at.row()][at.column()]).product()
    };
    let all = Vec::from_iter(every_layout(&rules).into_iter().filter(|it| fits(it, &target)));
    let odds = Solver::new().weighted(&weights).solve(&target, |_, _| ()).unwrap();
    for at in rules.cells() {
        let covering: f64 = all.iter().filter(|it| it.ship_at(at).is_some()).map(weight).sum();
        assert!(
            (odds.at(at) - covering / all.iter().map(weight).sum::<f64>()).abs() < 1e-12,
            "{at}"
        );
    }
    let none = Solver::new().weighted(&vec![vec![0.0; 4]; 4]).solve(&target, |_, _| ());
    assert_eq!(none, Err(battleship_ai::SolveError::NoWeight));
}
