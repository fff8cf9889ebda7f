//! Random layouts, by each method of drawing them, against exact counts.

use std::collections::HashMap;

use battleship_ai::{Effort, Odds, Simulation, Solver, Strategy, solve};
use battleship_core::{CellSet, Class, Layout, Rules, RulesError, RulesSpec, Target, Touching};

fn rules(side: usize, touching: Touching, fleet: &[(usize, usize)]) -> Rules {
    let class = |(index, &(length, count))| Class::new(format!("Class {index}"), length, count);
    let mut spec = RulesSpec::new(side, side, fleet.iter().enumerate().map(class).collect());
    spec.touching = touching;
    Rules::new(spec).unwrap()
}

/// Too tight to sample or to walk, and with too many layouts for a brief count.
fn fourteen_ships() -> Rules {
    rules(10, Touching::Never, &[(5, 2), (4, 3), (3, 4), (2, 5)])
}

fn exact(rules: &Rules) -> Odds {
    Solver::new().effort(Effort::Exact).solve(&Target::new(rules)).unwrap()
}

/// Placing one ship after another would put the first fleet's long ship in the middle too often.
#[test]
fn every_layout_of_a_small_fleet_is_as_likely() {
    const EACH: f64 = 50.0;
    for rules in [
        rules(3, Touching::Allowed, &[(3, 1), (2, 1)]),
        rules(4, Touching::Allowed, &[(2, 7), (2, 1)]),
        rules(5, Touching::Never, &[(3, 2), (2, 1), (1, 3)]),
        rules(5, Touching::Corners, &[(3, 2), (2, 2), (1, 3)]),
    ] {
        let layouts = exact(&rules).layouts().unwrap() as f64;
        let mut counts = HashMap::new();
        for seed in 0..(EACH * layouts) as u64 {
            *counts.entry(Layout::random(&rules, seed).unwrap()).or_insert(0.0) += 1.0;
        }
        assert_eq!(counts.len() as f64, layouts);
        let chi_square: f64 = counts.values().map(|n| (n - EACH) * (n - EACH) / EACH).sum();
        let z = (chi_square - (layouts - 1.0)) / (2.0 * (layouts - 1.0)).sqrt();
        assert!(z.abs() < 3.5, "{z} for {rules:?}");
    }
}

#[test]
fn dense_fleets_cover_each_cell_as_the_odds_say() {
    const DRAWS: u64 = 3000;
    let named = ["german", "sea-battle-8", "sea-battle-9"].map(|name| Rules::named(name).unwrap());
    for rules in named.into_iter().chain([fourteen_ships()]) {
        assert_eq!(Layout::check_uniform(&rules), Ok(()));
        let draw = |seed| Layout::random(&rules, seed).unwrap().cells();
        let (fleets, odds): (Vec<CellSet>, _) = ((0..DRAWS).map(draw).collect(), exact(&rules));
        for cell in rules.cells() {
            let covering = fleets.iter().filter(|fleet| fleet.contains(cell)).count() as f64;
            let expected = DRAWS as f64 * odds.at(cell);
            let z = (covering - expected) / (expected * (1.0 - odds.at(cell))).sqrt();
            assert!(z.abs() < 4.0, "{z} at {cell} under {:?}", rules.name());
        }
    }
}

#[test]
fn large_fleets_that_fit_get_legal_layouts() {
    for rules in [
        rules(15, Touching::Never, &[(4, 2), (3, 4), (2, 6), (1, 8)]),
        rules(26, Touching::Never, &[(2, 40)]),
        rules(26, Touching::Corners, &[(5, 10), (4, 10), (3, 10), (2, 10)]),
        rules(8, Touching::Allowed, &[(2, 32)]),
    ] {
        let [first, second] = [1, 2].map(|seed| Layout::random(&rules, seed).unwrap());
        assert_ne!(first, second);
        assert_eq!(Layout::from_named(&rules, &first.to_named()).unwrap(), first);
    }
}

#[test]
fn a_position_that_sampling_fails_on_is_counted() {
    let odds = solve(&Target::new(&fourteen_ships())).unwrap();
    assert_eq!(odds.layouts(), Some(84_900_200));
    assert!((odds.at("G4".parse().unwrap()) - 0.14).abs() < 0.01);
}

#[test]
fn a_fleet_that_cannot_be_drawn_evenly_is_played_but_not_simulated() {
    let rules = rules(12, Touching::Never, &[(5, 3), (4, 4), (3, 6), (2, 6)]);
    assert!(Layout::random(&rules, 1).is_ok());
    let simulated = Simulation::new(rules, Strategy::Hunter, 1).play(0);
    assert_eq!(simulated, Err(RulesError::TooDenseToDraw));
}
