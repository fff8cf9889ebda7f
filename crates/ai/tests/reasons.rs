//! Positions in which a verdict or its reason could easily be false.

use battleship_ai::{Assessment, Coach, ShotFault, Verdict};
use battleship_core::{Cell, Rules, Shot, Target};

/// Only the Destroyer is left.
const FOUR_SUNK: &str = "A1:hit A2:hit A3:hit A4:hit A5:sunk=carrier C1:hit C2:hit C3:hit C4:sunk=battleship \
    E1:hit E2:hit E3:sunk=cruiser G1:hit G2:hit G3:sunk=submarine";

fn coach(rules: &str, shots: &str) -> Coach {
    let rules = Rules::named(rules).unwrap();
    let mut target = Target::new(&rules);
    for shot in shots.split_whitespace() {
        target.record(Shot::parse(shot, &rules).unwrap()).unwrap();
    }
    Coach::new(&target).unwrap()
}

fn judge(rules: &str, shots: &str, cells: &str) -> Vec<Assessment> {
    coach(rules, shots)
        .judge(&Vec::from_iter(cells.split(' ').map(|at| at.parse::<Cell>().unwrap())))
}

fn fault(judged: &Assessment) -> Option<ShotFault> {
    judged.reason.as_ref().and_then(|reason| reason.fault)
}

#[test]
fn water_costs_a_shot_only_while_there_is_something_else_to_call() {
    let shots = format!("{FOUR_SUNK} J10:hit J9:miss");
    assert!(judge("salvo", &shots, "I10 B1 D1 F1 H1").iter().all(|it| it.shots_lost == 0.0));
    let without_the_hit = judge("salvo", &shots, "J1 B1 D1 F1 H1");
    assert_eq!(without_the_hit.iter().map(|it| it.shots_lost).sum::<f64>(), 1.0);
    let alone = judge("classic", &shots, "E7").remove(0);
    assert_eq!((alone.verdict, alone.advised.to_string()), (Verdict::Blunder, "I10".into()));
}

#[test]
fn following_another_ship_is_not_the_wrong_way_from_this_one() {
    assert_eq!(
        fault(&judge("classic", "B2:hit H8:hit H9:hit", "B1")[0]),
        Some(ShotFault::LongOdds)
    );
    assert_eq!(fault(&judge("classic", "H8:hit H9:hit", "G8")[0]), Some(ShotFault::WrongWay));
}

#[test]
fn shots_crowd_each_other_only_if_one_ship_could_lie_on_both() {
    for (shots, cells) in [("E6:miss", "E5 E7"), (FOUR_SUNK, "F6 F8")] {
        assert!(
            judge("salvo", shots, cells).iter().all(|it| fault(it) != Some(ShotFault::Crowded))
        );
    }
    assert!(judge("salvo", "", "E5 E6").iter().any(|it| fault(it) == Some(ShotFault::Crowded)));
}

#[test]
fn a_poor_search_is_not_blamed_on_a_hit_that_can_wait() {
    let judged = judge("classic", "A1:hit A2:miss E5:miss F6:miss G7:miss", "J10");
    assert_eq!(fault(&judged[0]), Some(ShotFault::NearlyCovered));
}
