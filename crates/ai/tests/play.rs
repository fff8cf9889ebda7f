//! Bots, placement, the prior and the review, over seeded games.

use battleship_ai::*;
use battleship_core::*;
use rayon::prelude::*;

fn mean(values: impl IntoIterator<Item = f64>) -> (f64, f64) {
    let values: Vec<f64> = values.into_iter().collect();
    let (count, mean) = (values.len() as f64, values.iter().sum::<f64>() / values.len() as f64);
    (mean, values.iter().map(|value| (value - mean).powi(2)).sum::<f64>().sqrt() / count)
}

fn games(simulation: &Simulation, count: u64) -> Vec<Target> {
    (0..count).into_par_iter().map(|game| simulation.play(game).unwrap()).collect()
}

/// The game of a bot that is known by `kind`, as a review gets it.
fn solitaire(target: &Target, kind: PlayerKind) -> Game {
    let players =
        BySide { one: Player::new("shooter", kind), two: Player::new("paper", PlayerKind::Human) };
    let mut game = Game::solitaire(target.rules().clone(), players);
    game.place_on_paper(Side::Two).unwrap();
    for volley in target.shots().chunks(Target::new(target.rules()).volley_size(5)) {
        game.report(Side::One, volley).unwrap();
    }
    game
}

fn target(rules: &Rules, shots: &str) -> Target {
    let mut target = Target::new(rules);
    shots.split(' ').for_each(|shot| target.record(Shot::parse(shot, rules).unwrap()).unwrap());
    target
}

#[test]
fn every_bot_finishes_under_every_rule_set() {
    let tiny = Rules::new(RulesSpec::new(2, 2, vec![Class::new("Buoy", 1, 3)])).unwrap();
    let wide = Rules::new(RulesSpec::new(
        3,
        26,
        vec![Class::new("Barge", 9, 1), Class::new("Canoe", 2, 2)],
    ))
    .unwrap();
    for rules in Rules::names().filter_map(Rules::named).chain([tiny, wide]) {
        for &strategy in Strategy::ALL {
            let simulation = Simulation::new(rules.clone(), strategy, 1).prior(Prior::Human);
            assert!(simulation.placement(Placement::Evasive).play(0).unwrap().is_fleet_sunk());
        }
    }
}

#[test]
fn no_thinking_bot_shoots_where_no_ship_fits() {
    let rules = Rules::named("russian").unwrap();
    for strategy in [Strategy::Hunter, Strategy::Density, Strategy::Admiral] {
        for game in games(&Simulation::new(rules.clone(), strategy, 2), 4) {
            for (index, shot) in game.shots().iter().enumerate() {
                let wrecks = game.rewound(index).wrecks();
                let touches = |cell: Cell| {
                    cell.row().abs_diff(shot.at.row()) <= 1
                        && cell.column().abs_diff(shot.at.column()) <= 1
                };
                assert!(
                    !wrecks.iter().any(|wreck| wreck.cells().any(touches)),
                    "{strategy} at {}",
                    shot.at
                );
            }
        }
    }
}

#[test]
fn bots_still_shoot_when_the_history_is_impossible() {
    let target = target(&Rules::classic(), "A1:sunk=carrier");
    for &strategy in Strategy::ALL {
        assert_eq!(
            strategy.choose(&target, 200, 0, Prior::Uniform).into_iter().collect::<CellSet>().len(),
            99
        );
    }
}

fn performance(target: &Target) -> Performance {
    review(solitaire(target, PlayerKind::External).view(), |_, _| ()).unwrap().players.one.unwrap()
}

#[test]
fn shots_lost_rank_the_bots_and_luck_averages_zero() {
    let (mut skill_before, mut lost_before) = (0.0, f64::MAX);
    // A simulation has no memory, so there `nemesis` ties with `admiral`.
    for &strategy in Strategy::ALL.iter().filter(|strategy| !strategy.learns()) {
        let targets = games(&Simulation::new(Rules::classic(), strategy, 3), 40);
        let played: Vec<Performance> = targets.iter().map(performance).collect();
        let of = |figure: fn(&Performance) -> f64| mean(played.iter().map(figure));
        let (skill, lost) = (of(|it| it.skill).0, of(|it| it.shots_lost).0);
        assert!(skill > skill_before && lost < lost_before - 0.3, "{strategy}: {skill}, {lost}");
        for (luck, error) in [of(|it| it.luck), of(|it| it.luck_in_shots)] {
            assert!(luck.abs() < 3.5 * error, "{strategy}: luck {luck} ± {error}");
        }
        (skill_before, lost_before) = (skill, lost);
    }
}

#[test]
fn a_review_never_faults_the_admiral() {
    for rules in ["classic", "salvo", "battle-of-ships", "russian"] {
        let target =
            Simulation::new(Rules::named(rules).unwrap(), Strategy::Admiral, 4).play(0).unwrap();
        let review = review(solitaire(&target, PlayerKind::Human).view(), |_, _| ()).unwrap();
        assert!(review.shots.iter().all(|shot| !shot.verdict.is_fault()), "{rules}");
        assert!(review.shots.iter().any(|shot| shot.odds < shot.best_odds), "{rules}");
        assert!(!review.rough);
    }
}

#[test]
fn par_is_what_the_admiral_takes_under_each_trained_set() {
    for (name, shots) in
        [("classic", 43.7), ("ultimate", 46.5), ("battle-of-ships", 58.2), ("russian", 55.4)]
    {
        let coach = Coach::new(&Target::new(&Rules::named(name).unwrap())).unwrap();
        assert!(!coach.is_rough() && (coach.shots_needed() - shots).abs() < 0.3, "{name}");
    }
}

#[test]
fn postponing_a_certain_hit_changes_nothing() {
    let [at_once, put_off] = [
        "A1:hit A2:miss B1:sunk=destroyer E5:miss F6:miss G7:miss",
        "A1:hit A2:miss E5:miss F6:miss G7:miss B1:sunk=destroyer",
    ]
    .map(|shots| performance(&target(&Rules::classic(), shots)));
    // B1 may be part of a longer ship, so putting it off does cost a little.
    assert!(
        (put_off.shots_lost - at_once.shots_lost).abs() < 0.9 && put_off.skill > 0.8,
        "{put_off:?}"
    );

    let [at_once, put_off] = [
        "A1:hit A2:miss C1:miss B1:sunk=destroyer J10:miss E5:miss F6:miss",
        "A1:hit A2:miss C1:miss J10:miss E5:miss F6:miss B1:sunk=destroyer",
    ]
    .map(|shots| performance(&target(&Rules::classic(), shots)));
    assert!(at_once.shots_lost > 0.2);
    for (one, other) in [(at_once.shots_lost, put_off.shots_lost), (at_once.skill, put_off.skill)] {
        assert!((one - other).abs() < 1e-6, "{at_once:?} {put_off:?}");
    }
}

#[test]
fn each_fault_gets_a_reason_that_is_true_of_it() {
    for (rules, shots, at, fault, text, squares) in [
        (
            "classic",
            "A2:miss B1:miss",
            "A1",
            ShotFault::NoRoom,
            "No ship that was still to be found fits through A1.",
            "B1 A2",
        ),
        (
            "russian",
            "E5:hit",
            "F6",
            ShotFault::NoRoom,
            "A ship on F6 would touch the one on E5",
            "E5",
        ),
        (
            "classic",
            "E5:hit",
            "J1",
            ShotFault::NearlyCovered,
            "in 4. A ship was still afloat under the hit at E5",
            "E5 G7",
        ),
        (
            "classic",
            "E5:hit",
            "A9",
            ShotFault::HitLeft,
            "A ship was still afloat under the hit at E5",
            "E5",
        ),
        (
            "classic",
            "E5:hit F5:hit",
            "E6",
            ShotFault::WrongWay,
            "The likelier way on from the hits at E5 and F5",
            "E5 F5",
        ),
        (
            "ultimate",
            "C5:miss D5:hit E5:hit F5:hit G5:hit H5:miss",
            "F6",
            ShotFault::DeadChase,
            "The ship on F5 had probably sunk",
            "F5",
        ),
        (
            "classic",
            "J9:hit J10:sunk=destroyer A4:miss B2:miss",
            "A2",
            ShotFault::NearlyCovered,
            "had 3 cells. It fitted through A2 in only 1 way",
            "B2 A4",
        ),
    ] {
        let coach = Coach::new(&target(&Rules::named(rules).unwrap(), shots)).unwrap();
        let judged = coach.judge(&[at.parse().unwrap()]).remove(0);
        let mut reason = judged.reason.unwrap();
        reason.squares.sort();
        let named: Vec<String> = reason.squares.iter().map(Cell::to_string).collect();
        assert_eq!((reason.fault, named.join(" ").as_str()), (Some(fault), squares), "{reason:?}");
        assert!(
            reason.text.contains(text) && judged.shots_lost > 0.1,
            "{reason:?} {}",
            judged.shots_lost
        );
        assert_eq!(judged.shots_lost == 1.0, fault == ShotFault::NoRoom);
    }
}

#[test]
fn a_volley_is_judged_alike_in_any_order_and_a_hint_loses_nothing() {
    let coach = Coach::new(&target(&Rules::named("salvo").unwrap(), "C3:miss")).unwrap();
    let mut volley: Vec<Cell> = ["E5", "E6", "A1", "F5", "J9"].map(|at| at.parse().unwrap()).into();
    let judged = coach.judge(&volley);
    volley.reverse();
    assert!(coach.judge(&volley).iter().rev().eq(&judged));
    assert!(judged.iter().all(|it| it.verdict == Verdict::Best || !volley.contains(&it.advised)));
    assert!(
        coach.judge(&coach.hint(5).unwrap().cells).iter().all(|it| it.verdict == Verdict::Best)
    );
}

#[test]
fn a_dense_fleet_on_the_usual_board_is_reviewed_to_within_two_points() {
    let german = Simulation::new(Rules::named("german").unwrap(), Strategy::Random, 1);
    for game in games(&german, 3) {
        let review = review(solitaire(&game, PlayerKind::Human).view(), |_, _| ()).unwrap();
        let worst = review.shots.iter().map(|shot| shot.stderr).fold(0.0, f64::max);
        assert!(worst > 0.0 && worst < 0.02, "{worst}");
    }
}

#[test]
fn an_impossible_history_has_no_review() {
    let game = solitaire(&target(&Rules::classic(), "B2:miss A1:sunk=carrier"), PlayerKind::Human);
    assert!(matches!(review(game.view(), |_, _| ()), Err(SolveError::Impossible { index: 1, .. })));
}

fn ring(cell: Cell) -> usize {
    [cell.row(), cell.column(), 9 - cell.row(), 9 - cell.column()].into_iter().min().unwrap()
}

#[test]
fn the_human_prior_gives_the_published_shares() {
    let rules = Rules::classic();
    let odds = Solver::new().prior(Prior::Human).solve(&Target::new(&rules)).unwrap();
    for (index, published) in [0.186, 0.168, 0.155, 0.154, 0.159].into_iter().enumerate() {
        let share =
            mean(rules.cells().filter(|&cell| ring(cell) == index).map(|cell| odds.at(cell))).0;
        assert!((share - published).abs() < 0.001, "ring {index}: {share}");
    }
}

#[test]
fn evasive_placement_leaves_no_good_place_to_look() {
    let rules = Rules::classic();
    let layouts: Vec<Layout> =
        (0..3000).map(|seed| Placement::Evasive.layout(&rules, seed).unwrap()).collect();
    for cell in rules.cells() {
        let share = mean(layouts.iter().map(|layout| f64::from(layout.ship_at(cell).is_some()))).0;
        assert!((0.12..0.23).contains(&share), "{cell}: {share}");
    }
}

#[test]
fn a_hit_that_names_its_ship_is_followed() {
    for (rules, hit, within_reach) in [
        ("hasbro", "A1:hit=carrier", "A2 A3 A4 A5 B1 C1 D1 E1"),
        ("battle-of-ships", "A1:hit=patrol-boat", "A2 B1"),
    ] {
        let mut spec = Rules::named(rules).unwrap().spec().clone();
        spec.sinkings = Sinkings::EveryHit;
        let rules = Rules::new(spec).unwrap();
        let mut target = Target::new(&rules);
        target.record(Shot::parse(hit, &rules).unwrap()).unwrap();
        for bot in [Strategy::Hunter, Strategy::Density, Strategy::Admiral] {
            let at = bot.choose(&target, 1, 1, Prior::Uniform)[0].to_string();
            assert!(within_reach.split(' ').any(|cell| cell == at), "{bot} shot {at} after {hit}");
        }
    }
}
