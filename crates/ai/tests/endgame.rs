//! Play and values on small boards, against proven optima and a search that takes no short cut.

use std::collections::{BTreeMap, HashMap};

use battleship_ai::{Coach, Prior, Strategy};
use battleship_core::*;

mod common;
use common::every_layout;

fn rules(rows: usize, columns: usize, lengths: &[usize]) -> Rules {
    let class = |(index, &length)| Class::new(format!("Ship {index}"), length, 1);
    Rules::new(RulesSpec::new(rows, columns, lengths.iter().enumerate().map(class).collect()))
        .unwrap()
}

fn admirals_mean(rules: &Rules) -> f64 {
    let fleets = every_layout(rules);
    let shots = |fleet: &Layout| {
        let mut target = Target::new(rules);
        while !target.is_fleet_sunk() {
            target.fire(fleet, Strategy::Admiral.choose(&target, 1, 0, Prior::Uniform)[0]).unwrap();
        }
        target.shots().len() as f64
    };
    fleets.iter().map(shots).sum::<f64>() / fleets.len() as f64
}

#[test]
fn the_admiral_meets_the_proven_optima() {
    let known = [(4, &[3][..], 5.625), (5, &[3], 6.9), (4, &[3, 2], 8.754)];
    // From our own search, with no limit on its width or work.
    let searched = [(5, &[2][..], 8.2), (6, &[3], 8.583), (6, &[4], 8.167)];
    for (side, lengths, optimum) in known.into_iter().chain(searched) {
        let rules = rules(side, side, lengths);
        let par = Coach::new(&Target::new(&rules)).unwrap().shots_needed();
        for mean in [admirals_mean(&rules), par] {
            assert!((mean - optimum).abs() < 0.001, "{lengths:?} on {side}: {mean}");
        }
    }
}

type Known = HashMap<(CellSet, Vec<usize>), f64>;

/// The shots of all `fitting` fleets together, with best play after `first`, or with the best first.
fn least_shots(
    fleets: &[Layout],
    fitting: &[usize],
    target: &Target,
    first: Option<Cell>,
    known: &mut Known,
) -> f64 {
    if target.is_fleet_sunk() {
        return 0.0;
    }
    let Some(at) = first else {
        let key = (*target.hits(), fitting.to_vec());
        if let Some(&shots) = known.get(&key) {
            return shots;
        }
        let live = target
            .unshot()
            .filter(|&at| fitting.iter().any(|&it| fleets[it].ship_at(at).is_some()));
        let least = live
            .map(|at| least_shots(fleets, fitting, target, Some(at), known))
            .fold(f64::MAX, f64::min);
        return *known.entry(key).or_insert(least);
    };
    let mut answers = BTreeMap::<Outcome, (Target, Vec<usize>)>::new();
    for &fleet in fitting {
        let mut after = target.clone();
        let outcome = after.fire(&fleets[fleet], at).unwrap().outcome;
        answers.entry(outcome).or_insert((after, Vec::new())).1.push(fleet);
    }
    let rest =
        answers.values().map(|(after, fitting)| least_shots(fleets, fitting, after, None, known));
    fitting.len() as f64 + rest.sum::<f64>()
}

#[test]
fn every_shot_of_an_endgame_is_judged_as_a_plain_search_judges_it() {
    for (touching, columns) in
        [(Touching::Allowed, 3), (Touching::Corners, 4), (Touching::Never, 4)]
    {
        for sinkings in [Sinkings::ByClass, Sinkings::Silent, Sinkings::EveryHit, Sinkings::Unnamed]
        {
            let mut spec = rules(3, columns, &[2, 2]).spec().clone();
            (spec.touching, spec.sinkings) = (touching, sinkings);
            let rules = Rules::new(spec).unwrap();
            let (fleets, target, known) =
                (every_layout(&rules), Target::new(&rules), &mut Known::new());
            let all = Vec::from_iter(0..fleets.len());
            let mut mean =
                |first| least_shots(&fleets, &all, &target, first, known) / all.len() as f64;
            let (coach, optimum) = (Coach::new(&target).unwrap(), mean(None));
            assert!(
                (coach.shots_needed() - optimum).abs() < 1e-5,
                "{touching:?} {sinkings:?}: {} for {optimum}",
                coach.shots_needed()
            );
            for at in rules.cells() {
                let (said, lost) = (coach.judge(&[at])[0].shots_lost, mean(Some(at)) - optimum);
                assert!(
                    (said - lost).abs() < 1e-5,
                    "{touching:?} {sinkings:?} {at}: {said} for {lost}"
                );
            }
        }
    }
}
