use std::sync::Arc;

use battleship_core::{Layout, Rules, Shot, Target};

use rayon::prelude::*;

use super::training::ControlVariate;
use super::{Appraisal, Model, PositionStats, Turn, rough_marginals};
use crate::bots::admiral::Volley;
use crate::{Effort, Odds, Prior, Solver, Strategy};

/// The shots by which the admiral beats `other`. With luck taken out, a few dozen games can tell a tenth
/// or two.
fn lead(
    name: &str,
    games: u64,
    other: impl Fn(&Target, usize) -> Vec<battleship_core::Cell> + Sync,
) -> f64 {
    let (rules, variate) = (Rules::named(name).unwrap(), ControlVariate::trained());
    let admiral =
        |target: &Target, shots| Strategy::Admiral.choose(target, shots, 0, Prior::Uniform);
    let lead = |seed| {
        let fleet = Layout::random(&rules, seed).unwrap();
        variate.adjusted_shots(&fleet, &other) - variate.adjusted_shots(&fleet, admiral)
    };
    (0..games).into_par_iter().map(lead).sum::<f64>() / games as f64
}

#[test]
fn the_model_beats_the_heuristic_that_it_corrects() {
    let (none, count) =
        (Arc::new(Model::read(&[])), |it: &Target| rough_marginals(it, Prior::Uniform));
    let by_heuristic = |target: &Target, shots| {
        let (position, marginals) = count(target).unwrap();
        let stats = PositionStats::new(target, &position, &marginals, Turn::of(shots));
        let appraisal = Appraisal::estimated(none.clone(), position, marginals, stats);
        Volley::new(target, appraisal, &count).choose(0)
    };
    for (name, games) in [("classic", 60), ("ultimate", 200), ("battle-of-ships", 60)] {
        let lead = lead(name, games, by_heuristic);
        assert!(lead > 0.15, "{name}: {lead}");
    }
}

/// There it is the heuristic that gains, and the model adds little.
#[test]
fn under_russian_rules_it_beats_the_likeliest_square() {
    let likeliest = |target: &Target, _| {
        let (position, marginals) = rough_marginals(target, Prior::Uniform).unwrap();
        Vec::from_iter(Odds::new(target, &position, &marginals).best())
    };
    let lead = lead("russian", 300, likeliest);
    assert!(lead > 0.15, "{lead}");
}

#[test]
fn smoothed_odds_are_near_the_exact_ones() {
    let russian = Rules::named("russian").unwrap();
    let mut corners = russian.spec().clone();
    (corners.touching, corners.rows) = (battleship_core::Touching::Corners, 9);
    for rules in [russian, Rules::new(corners).unwrap()] {
        let mut target = Target::new(&rules);
        for shot in ["E5:miss", "C3:miss", "H7:hit", "B9:miss"] {
            target.record(Shot::parse(shot, &rules).unwrap()).unwrap();
        }
        let (position, marginals) = rough_marginals(&target, Prior::Uniform).unwrap();
        let smoothed = Odds::new(&target, &position, &marginals);
        let exact = Solver::new().effort(Effort::Exact).solve(&target).unwrap();
        let worst =
            rules.cells().map(|at| (smoothed.at(at) - exact.at(at)).abs()).fold(0.0, f64::max);
        assert!(marginals.is_smoothed() && worst < 0.06, "{worst}");
    }
}
