//! Every counter is checked against a plain enumerator, which knows only how to play a game.

use std::collections::HashMap;

use battleship_core::{
    Cell, Class, Layout, Outcome, Rules, RulesSpec, Setup, Ship, Shot, Sinkings, Target, Touching,
};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::transfer_matrix::Budget;
use super::{Cpu, Marginals, importance, lines, transfer_matrix};
use crate::position::{Grid, Position};
use crate::{Odds, Prior, Simulation, SolveError, Strategy};

const AMPLE: Budget = Budget::of(1 << 30);

/// Calls `found` with every layout that misses the target's misses.
fn enumerate(target: &Target, setup: &mut Setup, found: &mut dyn FnMut(Layout)) {
    let Some(class) = setup.remaining().next() else { return found(setup.finish().unwrap()) };
    let previous = setup.ships().last().copied();
    for ship in Ship::placements(target.rules(), class) {
        let on_a_miss = ship.cells().any(|cell| target.outcome_at(cell) == Some(Outcome::Miss));
        if Some(ship) > previous && !on_a_miss && setup.place(ship).is_ok() {
            enumerate(target, setup, found);
            setup.take(ship.at());
        }
    }
}

/// The number of layouts that replay the history, and the odds of each cell.
fn brute_force(target: &Target, prior: Prior) -> (u128, Vec<f64>) {
    let grid = Grid::of(target);
    let (mut layouts, mut total, mut cover) = (0, 0.0, vec![0.0; grid.size()]);
    enumerate(target, &mut Setup::new(target.rules()), &mut |layout| {
        let mut replay = Target::new(target.rules());
        // A hit may leave out its name, and a sinking may add one.
        let fits = |told: &Shot| {
            let truth = replay.fire(&layout, told.at).unwrap().outcome;
            let class = layout.ship_at(told.at).map(Ship::class);
            std::mem::discriminant(&truth) == std::mem::discriminant(&told.outcome)
                && told.outcome.class().is_none_or(|named| Some(named) == class)
        };
        if target.shots().iter().all(fits) {
            let cells: Vec<usize> = layout.cells().iter().map(|cell| grid.index(cell)).collect();
            let weight: f64 = cells.iter().map(|&cell| prior.weight(grid.ring(cell))).product();
            layouts += 1;
            total += weight;
            cells.iter().for_each(|&cell| cover[cell] += weight);
        }
    });
    (layouts, cover.iter().map(|weight| weight / total).collect())
}

/// Small rules with every option, and a game under them in which one outcome may be a lie.
fn small_target(seed: u64) -> Option<Target> {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let shapes = [(4, 4), (3, 5), (5, 4), (2, 7), (6, 3), (2, 13)];
    let &(rows, columns) = shapes.choose(rng).unwrap();
    let class = |index| {
        Class::new(format!("Class {index}"), rng.random_range(1..=4), rng.random_range(1..=2))
    };
    let mut spec = RulesSpec::new(rows, columns, (0..1 + seed % 4).map(class).collect());
    spec.touching = *[Touching::Allowed, Touching::Allowed, Touching::Corners, Touching::Never]
        .choose(rng)
        .unwrap();
    spec.sinkings = *[Sinkings::ByClass, Sinkings::Silent, Sinkings::EveryHit, Sinkings::Unnamed]
        .choose(rng)
        .unwrap();
    let ships: usize = spec.fleet.iter().map(|class| class.count).sum();
    let cells: usize = spec.fleet.iter().map(|class| class.count * class.length).sum();
    let room = if spec.touching == Touching::Never { 4 } else { 7 };
    let rules =
        (ships <= 6 && 10 * cells <= room * rows * columns).then(|| Rules::new(spec).ok())??;

    let layout = Layout::random(&rules, seed).unwrap();
    let mut cells: Vec<Cell> = rules.cells().collect();
    cells.shuffle(rng);
    let fewest = if ships > 4 { cells.len() / 2 } else { 0 };
    cells.truncate(rng.random_range(fewest..=cells.len()));
    let (mut truth, mut told) = (Target::new(&rules), Target::new(&rules));
    let lie = rng.random_range(0..4 * cells.len() + 1);
    for (index, at) in cells.into_iter().enumerate() {
        let outcome = match truth.fire(&layout, at).unwrap().outcome {
            Outcome::Hit(_) if index == lie => {
                *[Outcome::Miss, Outcome::Sunk(None)].choose(rng).unwrap()
            }
            _ if index == lie => Outcome::Hit(None),
            Outcome::Hit(_) if rng.random_ratio(1, 8) => Outcome::Hit(None),
            Outcome::Sunk(_) if rng.random_ratio(1, 8) => {
                Outcome::Sunk(layout.ship_at(at).map(Ship::class))
            }
            outcome => outcome,
        };
        told.record(Shot::new(at, outcome)).ok()?;
    }
    Some(told)
}

fn odds(target: &Target, position: &Position, marginals: &Marginals) -> Vec<f64> {
    Odds::new(target, position, marginals).rows().concat()
}

#[test]
fn counters_agree_with_the_enumerator() {
    let (mut by_lines, mut impossible, mut in_doubt) = (0, 0, 0);
    let mut options = HashMap::new();
    for (seed, target) in (0..8000).filter_map(|seed| Some((seed, small_target(seed)?))) {
        let prior = if seed % 5 == 0 { Prior::Human } else { Prior::Uniform };
        let (layouts, expected) = brute_force(&target, prior);
        let position = Position::new(&target, prior);
        let swept = transfer_matrix::count(&position, AMPLE, Cpu::best(), &|_, _| ()).unwrap();
        let lined = lines::count(&position, Cpu::best());
        let spec = target.rules().spec();
        *options.entry((spec.touching, spec.sinkings)).or_insert(0) += 1;
        by_lines += usize::from(lined.is_some());
        impossible += usize::from(layouts == 0);
        in_doubt += usize::from(layouts > 0 && position.groups.iter().any(|g| g.sunk_at.is_some()));
        let halved =
            transfer_matrix::count_in_halves(&position, AMPLE, Cpu::best(), &|_, _| ()).unwrap();
        let tight =
            transfer_matrix::count(&position.pruned(), AMPLE, Cpu::best(), &|_, _| ()).unwrap();
        for marginals in lined.iter().chain([&swept, &halved, &tight]) {
            assert_eq!(marginals.layouts, position.uniform.then_some(layouts), "seed {seed}");
            assert_eq!(marginals.total > 0.0, layouts > 0, "seed {seed}");
            if layouts > 0 {
                for (got, expected) in odds(&target, &position, marginals).iter().zip(&expected) {
                    assert!((got - expected).abs() < 1e-11, "seed {seed}: {got} for {expected}");
                }
            }
        }
        if let Err(SolveError::Impossible { index, .. }) = crate::solve(&target) {
            assert_eq!(brute_force(&target.rewound(index + 1), prior).0, 0, "seed {seed}");
            assert!(crate::solve(&target.rewound(index)).is_ok(), "seed {seed}");
        }
    }
    assert!(options.len() == 12 && options.values().all(|&cases| cases > 50), "{options:?}");
    assert!(
        by_lines > 150 && impossible > 20 && in_doubt > 8,
        "{by_lines} {impossible} {in_doubt}"
    );
}

fn game(rules: &str, strategy: Strategy, seed: u64) -> Target {
    Simulation::new(Rules::named(rules).unwrap(), strategy, seed).play(0).unwrap()
}

#[test]
fn every_instruction_set_gives_the_same_bits() {
    for (rules, shots) in [("classic", 0), ("classic", 25), ("ultimate", 30), ("russian", 45)] {
        for prior in [Prior::Uniform, Prior::Human] {
            let position = Position::new(&game(rules, Strategy::Random, 1).rewound(shots), prior);
            let all = |cpu| {
                let swept = transfer_matrix::count(&position, Budget::of(1 << 25), cpu, &|_, _| ());
                (lines::count(&position, cpu), swept, importance::estimate(&position, 2000, 1, cpu))
            };
            let results: Vec<_> = Cpu::available().map(all).collect();
            assert!(results[0].0.is_some() || results[0].1.is_some());
            assert!(results.iter().all(|result| *result == results[0]), "{rules} after {shots}");
        }
    }
}

#[test]
fn the_two_counters_agree_on_whole_boards() {
    for (seed, rules) in (0..6).zip(["classic", "ultimate"].iter().cycle()) {
        let target = game(rules, Strategy::Random, seed);
        for shots in (20..target.shots().len()).step_by(9) {
            let target = target.rewound(shots);
            let position = Position::new(&target, Prior::Uniform);
            let lined = lines::count(&position, Cpu::best()).unwrap();
            let swept = transfer_matrix::count(&position, AMPLE, Cpu::best(), &|_, _| ()).unwrap();
            assert_eq!(lined.layouts, swept.layouts);
            assert_eq!(odds(&target, &position, &lined), odds(&target, &position, &swept));
        }
    }
}

#[test]
fn the_two_counters_agree_at_each_limit_of_the_lanes() {
    for (rows, columns) in [(3, 11), (12, 3), (3, 26)] {
        for lengths in [&[1, 2, 3, 3][..], &[1, 2, 2, 3, 4]] {
            let class = |(index, &length)| Class::new(format!("Class {index}"), length, 1);
            let fleet = lengths.iter().enumerate().map(class).collect();
            let rules = Rules::new(RulesSpec::new(rows, columns, fleet)).unwrap();
            let target = Simulation::new(rules, Strategy::Random, 1).play(0).unwrap().rewound(7);
            for prior in [Prior::Uniform, Prior::Human] {
                let position = Position::new(&target, prior);
                let lined = lines::count(&position, Cpu::best()).unwrap();
                let swept =
                    transfer_matrix::count(&position, AMPLE, Cpu::best(), &|_, _| ()).unwrap();
                assert_eq!(lined.layouts, swept.layouts);
                let [lined, swept] =
                    [lined, swept].map(|marginals| odds(&target, &position, &marginals));
                assert!(lined.iter().zip(swept).all(|(a, b)| (a - b).abs() < 1e-12));
            }
        }
    }
}

fn choose(n: u128, k: u128) -> u128 {
    (0..k).fold(1, |ways, taken| ways * (n - taken) / (taken + 1))
}

#[test]
fn counts_past_two_to_the_53_stay_exact() {
    // Twelve ships of one cell on 169 cells: 169 choose 12, which is 7.6e17.
    let rules = Rules::new(RulesSpec::new(13, 13, vec![Class::new("Buoy", 1, 12)])).unwrap();
    assert_eq!(crate::solve(&Target::new(&rules)).unwrap().layouts(), Some(choose(169, 12)));
}

#[test]
fn a_large_total_is_exact_from_the_marginals_or_from_a_recount() {
    // A ship of two, and then any of the other cells for the buoys. Its marginals are below 2^53 in the first
    // case, and in the second nothing is.
    for (side, buoys) in [(13, 10), (13, 12)] {
        let fleet = vec![Class::new("Buoy", 1, buoys), Class::new("Boat", 2, 1)];
        let target = Target::new(&Rules::new(RulesSpec::new(side, side, fleet)).unwrap());
        let (side, position) = (side as u128, Position::new(&target, Prior::Uniform));
        let layouts = 2 * side * (side - 1) * choose(side * side - 2, buoys as u128);
        assert_ne!(layouts as f64 as u128, layouts);
        for count in [transfer_matrix::count, transfer_matrix::count_in_halves] {
            let marginals = count(&position, AMPLE, Cpu::best(), &|_, _| ()).unwrap();
            assert_eq!(marginals.layouts, Some(layouts));
        }
    }
}

fn classic_but(touching: Touching, sinkings: Sinkings, shots: &str) -> Target {
    let mut spec = Rules::classic().spec().clone();
    (spec.touching, spec.sinkings) = (touching, sinkings);
    let rules = Rules::new(spec).unwrap();
    let mut target = Target::new(&rules);
    for shot in shots.split(' ') {
        target.record(Shot::parse(shot, &rules).unwrap()).unwrap();
    }
    target
}

/// Over many seeds, the errors of each cell must centre on zero and be as large as stated.
#[test]
fn the_sampler_is_unbiased_and_states_its_error() {
    const SEEDS: u64 = 40;
    let named = [
        ("classic", 0),
        ("ultimate", 35),
        ("russian", 30),
        ("battle-of-ships", 50),
        ("hasbro", 30),
        ("german", 25),
    ]
    .map(|(rules, shots)| (rules, game(rules, Strategy::Random, 3).rewound(shots)));
    let own = [
        ("corners", classic_but(Touching::Corners, Sinkings::ByClass, "E5:hit F6:hit C3:miss")),
        // The wreck may be of two, three or four cells.
        (
            "unnamed",
            classic_but(Touching::Allowed, Sinkings::Unnamed, "D5:hit E5:hit F5:hit G5:sunk"),
        ),
    ];
    for (rules, target) in named.into_iter().chain(own) {
        let position = Position::new(&target, Prior::Uniform);
        let exact = crate::Solver::new()
            .effort(crate::Effort::Exact)
            .solve(&target)
            .unwrap()
            .rows()
            .concat();
        let (mut sums, mut squares, mut stated) = (vec![0.0; 100], vec![0.0; 100], 0.0);
        for seed in 0..SEEDS {
            let marginals = importance::estimate(&position, 8000, seed, Cpu::best());
            stated += marginals.stderr.unwrap() / SEEDS as f64;
            for (cell, got) in odds(&target, &position, &marginals).iter().enumerate() {
                sums[cell] += (got - exact[cell]) / SEEDS as f64;
                squares[cell] += (got - exact[cell]).powi(2) / SEEDS as f64;
            }
        }
        let bias = sums.iter().fold(0.0, |most: f64, sum| most.max(sum.abs()));
        let spread = squares.into_iter().fold(0.0, f64::max).sqrt();
        assert!(
            bias < 4.0 * stated / (SEEDS as f64).sqrt(),
            "{rules}: bias {bias}, stated {stated}"
        );
        assert!(
            (0.7..1.4).contains(&(spread / stated)),
            "{rules}: spread {spread}, stated {stated}"
        );
    }
}
