//! Shots print as they parse, and any history gets odds that add up or an error.

#![no_main]

use battleship_ai::{Effort, Solver};
use battleship_core::{Rules, Shot, Target, text};
use battleship_session::advice::split_shots;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = text::decode(bytes);
    let rules =
        Rules::named(Rules::names().nth(bytes.len() % Rules::names().count()).unwrap()).unwrap();
    let mut target = Target::new(&rules);
    for shot in split_shots(&text).into_iter().filter_map(|word| Shot::parse(word, &rules).ok()) {
        assert_eq!(Shot::parse(&shot.notation(&rules), &rules), Ok(shot));
        let _refused = target.record(shot);
    }
    // Solving is slow beside parsing, so it is kept for histories worth it.
    if target.shots().len() < 12 {
        return;
    }
    if let Ok(odds) = Solver::new().effort(Effort::Rough).samples(200).solve(&target) {
        let cells: f64 = odds.rows().concat().iter().sum();
        assert!((cells - rules.fleet_cells() as f64).abs() < 1e-6);
        for fleet in Solver::new()
            .effort(Effort::Rough)
            .samples(200)
            .layouts(&target, 1, |_, _| ())
            .into_iter()
            .flatten()
        {
            assert!(
                target
                    .shots()
                    .iter()
                    .all(|shot| shot.outcome.is_hit() == fleet.ship_at(shot.at).is_some())
            );
        }
    }
});
