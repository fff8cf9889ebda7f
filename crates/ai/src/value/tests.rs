use battleship_core::{Cell, Layout, Rules, Target};

use super::training::ControlVariate;
use super::{Appraisal, rough_marginals};
use crate::position::Position;
use crate::{Effort, Odds, Prior, Solver};

/// With luck taken out, a few dozen games can tell a tenth or two of a shot.
#[test]
fn a_model_beats_the_heuristic_that_it_corrects() {
    for (name, luck) in [
        ("classic", include_str!("weights/classic-luck.txt")),
        ("ultimate", include_str!("weights/ultimate-luck.txt")),
        ("battle-of-ships", include_str!("weights/battle-of-ships-luck.txt")),
    ] {
        let rules = Rules::named(name).unwrap();
        let variate = ControlVariate::new(&rules, luck).unwrap();
        let by_heuristic = |target: &Target| {
            let (position, marginals) = rough_marginals(target, Prior::Uniform).ok()?;
            let cells: Vec<Cell> = target.unshot().collect();
            Appraisal::with_model(None, target, position, marginals)
                .best_of(cells.into_iter())
                .next()
        };
        let gain = |seed| {
            let fleet = Layout::random(&rules, seed).unwrap();
            variate.adjusted_shots(&fleet, by_heuristic) - variate.adjusted_shots(&fleet, |_| None)
        };
        let gain = (0..60).map(gain).sum::<f64>() / 60.0;
        assert!(gain > 0.15, "{name}: {gain}");
    }
}

/// There it is the heuristic that gains, and the model adds little.
#[test]
fn under_russian_rules_it_beats_the_likeliest_square() {
    let rules = Rules::named("russian").unwrap();
    let variate = ControlVariate::new(&rules, include_str!("weights/russian-luck.txt")).unwrap();
    let likeliest = |target: &Target| {
        let (position, marginals) = rough_marginals(target, Prior::Uniform).ok()?;
        Odds::new(target, &position, &marginals).best()
    };
    let gain = |seed| {
        let fleet = Layout::random(&rules, seed).unwrap();
        variate.adjusted_shots(&fleet, likeliest) - variate.adjusted_shots(&fleet, |_| None)
    };
    let gain = (0..100).map(gain).sum::<f64>() / 100.0;
    assert!(gain > 0.15, "{gain}");
}

#[test]
fn smoothed_odds_are_near_the_exact_ones() {
    let rules = Rules::named("russian").unwrap();
    let mut target = Target::new(&rules);
    for shot in ["E5:miss", "C3:miss", "H7:hit", "B9:miss"] {
        target.record(battleship_core::Shot::parse(shot, &rules).unwrap()).unwrap();
    }
    let (position, marginals): (Position, _) = rough_marginals(&target, Prior::Uniform).unwrap();
    let smoothed = Odds::new(&target, &position, &marginals);
    let exact = Solver::new().effort(Effort::Exact).solve(&target).unwrap();
    let worst = rules.cells().map(|at| (smoothed.at(at) - exact.at(at)).abs()).fold(0.0, f64::max);
    assert!(!smoothed.is_exact() && worst < 0.06, "{worst}");
}
