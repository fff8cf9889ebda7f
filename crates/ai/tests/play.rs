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
    for volley in target.reports().chunks(Target::new(target.rules()).volley_size(5)) {
        game.report_replies(Side::One, volley).unwrap();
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
        for strategy in Strategy::ALL {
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
    for strategy in Strategy::ALL {
        assert_eq!(
            strategy.choose(&target, 200, 0, Prior::Uniform).into_iter().collect::<CellSet>().len(),
            99
        );
    }
}

#[test]
fn skill_ranks_the_bots_and_luck_averages_zero() {
    let mut weaker = (0.0, f64::MAX);
    for strategy in Strategy::ALL {
        let targets = games(&Simulation::new(Rules::classic(), strategy, 3), 40);
        let judge = |target| {
            review(solitaire(target, PlayerKind::External).view(), |_, _| ())
                .unwrap()
                .players
                .one
                .unwrap()
        };
        let played: Vec<Performance> = targets.iter().map(judge).collect();
        let (skill, shots) =
            (mean(played.iter().map(|p| p.skill)).0, mean(played.iter().map(|p| p.shots as f64)).0);
        let (luck, error) = mean(played.iter().map(|p| p.luck));
        assert!(
            skill > weaker.0 && luck.abs() < 3.5 * error,
            "{strategy}: skill {skill}, luck {luck} ± {error}"
        );
        // Forty games cannot part the two strongest by their shots.
        assert!(shots < weaker.1 + 3.0, "{strategy}: {shots} shots");
        weaker = (skill, shots);
    }
}

#[test]
fn a_review_never_faults_the_admiral() {
    for (rules, prior) in
        [("classic", Prior::Human), ("salvo", Prior::Uniform), ("battle-of-ships", Prior::Uniform)]
    {
        let target = Simulation::new(Rules::named(rules).unwrap(), Strategy::Admiral, 4)
            .prior(prior)
            .play(0)
            .unwrap();
        let review = review(solitaire(&target, PlayerKind::Bot).view(), |_, _| ()).unwrap();
        assert!(review.shots.iter().all(|shot| shot.verdict == Verdict::Best), "{rules}");
        assert!(review.shots.iter().any(|shot| shot.odds < shot.best_odds), "{rules}");
    }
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
fn verdicts_follow_the_odds_given_up() {
    let judge = |shots| {
        review(solitaire(&target(&Rules::classic(), shots), PlayerKind::Human).view(), |_, _| ())
    };
    let review = judge("E5:miss C3:miss J1:miss A1:hit A2:miss J10:miss").unwrap();
    let verdicts: Vec<Verdict> = review.shots.iter().map(|shot| shot.verdict).collect();
    assert_eq!(
        [verdicts[0], verdicts[2], verdicts[5]],
        [Verdict::Best, Verdict::Mistake, Verdict::Blunder]
    );
    assert_eq!(review.players.one.unwrap().costliest[0], 6);
    assert!(matches!(
        judge("B2:miss A1:sunk=carrier"),
        Err(SolveError::Impossible { index: 1, .. })
    ));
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
        target.record_report(ShotReport::parse(hit, &rules).unwrap()).unwrap();
        for bot in [Strategy::Hunter, Strategy::Density, Strategy::Admiral] {
            let at = bot.choose(&target, 1, 1, Prior::Uniform)[0].to_string();
            assert!(within_reach.split(' ').any(|cell| cell == at), "{bot} shot {at} after {hit}");
        }
    }
}
