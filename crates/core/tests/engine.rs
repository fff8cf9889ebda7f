//! The state machine, under every kind of turn and ending.

use battleship_core::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::seq::{IteratorRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

fn config() -> ProptestConfig {
    ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

fn cells(text: &str) -> Vec<Cell> {
    text.split(' ').map(|cell| cell.parse().unwrap()).collect()
}

/// Both players have a Canoe on A1 and B1, and a Buoy on A3.
fn small(turn: TurnRule, sinkings: Sinkings, finish_round: bool) -> Game {
    let mut spec = RulesSpec::new(3, 3, vec![Class::new("Canoe", 2, 1), Class::new("Buoy", 1, 1)]);
    (spec.turn, spec.sinkings, spec.finish_round) = (turn, sinkings, finish_round);
    let rules = Rules::new(spec).unwrap();
    let ship = |name, at: &str| NamedShip::new(name, at.parse().unwrap(), Direction::Right);
    let layout = Layout::from_named(&rules, &[ship("canoe", "A1"), ship("Buoy", "A3")]).unwrap();
    let mut game = Game::new(rules);
    Side::BOTH.into_iter().for_each(|side| game.place(side, layout.clone()).unwrap());
    game
}

/// Plays volleys that are separated by commas, and lists who fired each.
fn play(game: &mut Game, volleys: &str) -> String {
    let fire = |volley| {
        let side = game.view().turn().unwrap().side;
        game.fire(side, &cells(volley)).unwrap();
        side.number().to_string()
    };
    volleys.split(", ").map(fire).collect()
}

#[test]
fn turns_and_endings() {
    use TurnRule::*;
    let sunk = |winner| Ending::FleetSunk { winner };
    for (turn, finish_round, volleys, shooters, ending) in [
        (OneShot, false, "A1, A1, B1, B1, A3", "12121", sunk(Side::One)),
        (OneShot, true, "A1, A1, B1, B1, A3, A3", "121212", Ending::Draw),
        (OneShot, true, "A1, A1, B1, B1, A3, C3", "121212", sunk(Side::One)),
        (OneShot, true, "A1, A1, B1, B1, C3, A3", "121212", sunk(Side::Two)),
        (AgainOnHit, false, "A1, C3, A1, B1, A3", "11222", sunk(Side::Two)),
        (AgainOnHit, true, "A1, B1, A3, A1, B1, A3", "111222", Ending::Draw),
        (AgainOnHit, true, "A1, B1, A3, A1, C3", "11122", sunk(Side::One)),
        (Salvo, false, "A3 A1, A1, B1 C3", "121", sunk(Side::One)),
    ] {
        let mut game = small(turn, Sinkings::ByClass, finish_round);
        assert_eq!(play(&mut game, volleys), shooters, "{volleys}");
        assert_eq!((game.view().ending(), game.view().turn()), (Some(&ending), None), "{volleys}");
    }
}

#[test]
fn a_volley_shrinks_to_the_cells_left() {
    let mut game = small(TurnRule::Salvo, Sinkings::ByClass, false);
    play(&mut game, "C1 C2, C1 C2, C3 B2, C3 B2, A2 B3, A2 B3, A1 B1, A1");
    assert_eq!(game.view().turn().unwrap().shots, 1);
}

#[test]
fn a_volley_of_fixed_size_outlasts_the_ships_and_not_the_cells() {
    let mut spec = small(TurnRule::Salvo, Sinkings::ByClass, false).view().rules().spec().clone();
    spec.volley = Some(4);
    let mut game = Game::new(Rules::new(spec).unwrap());
    Side::BOTH.into_iter().for_each(|side| game.place_on_paper(side).unwrap());
    let mut sizes = Vec::new();
    for (side, volley) in [
        (Side::One, "A3:sunk=buoy A1:hit A2:miss C1:miss"),
        (Side::Two, "A2:miss B2:miss C2:miss C1:miss"),
        (Side::One, "B2:miss C2:miss B3:miss C3:miss"),
        (Side::Two, "A1:hit B1:sunk=canoe B3:miss C3:miss"),
    ] {
        let shot = |text| Shot::parse(text, game.view().rules()).unwrap();
        let shots: Vec<Shot> = volley.split(' ').map(shot).collect();
        assert_eq!(game.report(side, &shots[..3]), Err(MoveError::ShotCount(4, 3)));
        game.report(side, &shots).unwrap();
        sizes.push(game.view().turn().unwrap().shots);
    }
    assert_eq!(sizes, [4, 4, 4, 1]);
}

#[test]
fn a_shooter_is_told_what_the_rules_say_and_old_rules_keep_the_old_record() {
    for (sinkings, told) in [
        (Sinkings::ByClass, "A1:hit A3:sunk=buoy"),
        (Sinkings::Silent, "A1:hit A3:hit"),
        (Sinkings::EveryHit, "A1:hit=canoe A3:sunk=buoy"),
        (Sinkings::Unnamed, "A1:hit A3:sunk"),
    ] {
        let mut game = small(TurnRule::Salvo, sinkings, false);
        let event = game.fire(Side::One, &cells("A1 A3")).unwrap().clone();
        let rules = game.view().rules();
        let shots: Vec<_> = event.shots.iter().map(|it| it.notation(rules)).collect();
        assert_eq!(shots.join(" "), told);
        assert_eq!(game.view().target(Side::One).shots(), event.shots);
    }
}

#[test]
fn a_refused_move_changes_nothing() {
    let mut game = small(TurnRule::Salvo, Sinkings::ByClass, false);
    let before = game.clone();
    for (side, volley, error) in [
        (Side::Two, "A1 A2", "it is not Player 2's turn"),
        (Side::One, "A1", "this turn has 2 shot(s), not 1"),
        (Side::One, "A1 A1", "A1 has already been shot"),
        (Side::One, "A1 D1", "D1 is off the board"),
    ] {
        assert_eq!(game.fire(side, &cells(volley)).unwrap_err().to_string(), error);
        assert_eq!(game, before);
    }
}

#[test]
fn a_view_does_not_depend_on_unhit_ships() {
    let rules = Rules::classic();
    let game = |seed| {
        let mut game = Game::new(rules.clone());
        game.place(Side::One, Layout::random(&rules, 0).unwrap()).unwrap();
        game.place(Side::Two, Layout::random(&rules, seed).unwrap()).unwrap();
        game
    };
    assert_ne!(game(1), game(2));
    assert_eq!(format!("{:?}", game(1).seat(Side::One)), format!("{:?}", game(2).seat(Side::One)));
}

#[test]
fn a_fleet_reports_every_fault() {
    let ship = |name, at: &str| NamedShip::new(name, at.parse().unwrap(), Direction::Right);
    let ships = [
        ship("Carrier", "A1"),
        ship("Carrier", "A5"),
        ship("Battleship", "C1"),
        ship("Cruiser", "I9"),
        ship("Raft", "A9"),
    ];
    assert_eq!(
        Layout::from_named(&Rules::classic(), &ships).unwrap_err().to_string(),
        "every Carrier is already placed; the Battleship overlaps the Carrier; the Cruiser runs off the board; \
         the fleet has no ship called `Raft`; a Submarine is missing; a Destroyer is missing"
    );
    for (touching, at_a_corner, alongside) in [
        (Touching::Allowed, true, true),
        (Touching::Corners, true, false),
        (Touching::Never, false, false),
    ] {
        let mut spec = RulesSpec::new(4, 4, vec![Class::new("Canoe", 2, 2)]);
        spec.touching = touching;
        let rules = Rules::new(spec).unwrap();
        let is_legal = |at| {
            let layout = Layout::from_named(&rules, &[ship("Canoe", "A1"), ship("Canoe", at)]);
            layout.inspect_err(|error| assert!(error.to_string().contains("touches"))).is_ok()
        };
        assert_eq!(["C2", "C1", "B2"].map(is_legal), [at_a_corner, alongside, alongside]);
    }
}

#[test]
fn rules_files_are_refused_with_the_reason() {
    let file = |head: &str, length, count| {
        format!("{head}\n[[fleet]]\nname = 'Boat'\nlength = {length}\ncount = {count}")
    };
    let board = |side| format!("rows = {side}\ncolumns = {side}");
    for (text, reason) in [
        (file(&board(1), 1, 1), "2 to 26 rows"),
        (file(&board(27), 1, 1), "2 to 26 rows"),
        (file(&board(26), 1, 41), "1 to 40 ships"),
        (file(&board(5), 0, 1), "at least 1"),
        (file(&board(5), 6, 1), "longer than either side"),
        (file(&board(5), 5, 6), "covers 30 cells of 25"),
        (file(&(board(3) + "\ntouching = 'never'"), 1, 5), "no room for water"),
        (file(&board(6), 4, 9), "no arrangement"),
        (file(&board(10), 4, 25), "no arrangement"),
        (file(&(board(17) + "\ntouching = 'corners'"), 4, 36), "too dense to decide"),
        (file(&(board(5) + "\nvolley = 3"), 2, 1), "`volley` goes with"),
        (file(&(board(5) + "\nturn = 'salvo'\nvolley = 0"), 2, 1), "`volley` goes with"),
        (file(&(board(5) + "\nturn = 'salvo'\nvolley = 26"), 2, 1), "`volley` goes with"),
        (file(&(board(5) + "\nturn = 'salvo'\nfinish_round = true"), 2, 1), "volleys cannot go"),
        (file(&(board(5) + "\nturn = 'twice'"), 2, 1), "line 3: unknown variant `twice`"),
        (file(&(board(5) + "\nfinish_rond = true"), 2, 1), "`finish_rond` is no field"),
        (file(&board(5), 2, 1) + "\n[[fleet]]\nname = 'boat'\nlength = 3", "two classes"),
        (file(&board(5), 2, 1).replace("'Boat'", r#""\u001b[2J""#), r"`\u{1b}[2J` cannot name"),
        (" ".repeat(Rules::MAX_FILE_SIZE + 1), "64 KiB"),
    ] {
        let error = Rules::from_toml(text.as_bytes()).unwrap_err().to_string();
        assert!(error.contains(reason), "{error} for {text}");
    }
    for good in [
        file(&board(26), 1, 40),
        file(&board(2), 2, 2),
        file(&board(8), 2, 32),
        "\u{feff}".to_owned() + &file(&board(5), 2, 1).replace('\n', "\r\n"),
    ] {
        Rules::from_toml(good.as_bytes()).unwrap();
    }
    for name in Rules::names() {
        assert_eq!(
            Rules::new(Rules::named(name).unwrap().spec().clone()).unwrap().name(),
            Some(name)
        );
    }
}

#[test]
fn records_are_checked_as_they_load() {
    let mut game = small(TurnRule::OneShot, Sinkings::ByClass, false);
    play(&mut game, "A1, C3, B1, C2, A3");
    let record = game.to_record();
    for (from, to, reason) in [
        ("\"version\":2", "\"version\":3", "from a newer battleship"),
        ("battleship-record", "chess", "not a game record"),
        ("C3:miss", "C3:hit", "in event 2, the outcome at C3 does not match"),
        ("C2:miss", "C3:miss", "in event 4, C3 has already been shot"),
        ("\"first\":\"one\"", "\"first\":\"two\"", "in event 1, it is not Player 1's turn"),
        ("\"winner\":\"one\"", "\"winner\":\"two\"", "its ending does not follow"),
        ("fleet-sunk", "resigned", "it ends twice"),
        ("\"at\":\"A3\"", "\"at\":\"A1\"", "the Buoy overlaps the Canoe"),
        ("\"events\"", "", "damaged"),
    ] {
        let error = Game::from_record(record.replace(from, to).as_bytes()).unwrap_err().to_string();
        assert!(error.contains(reason), "{error} for {to}");
    }
    let named = Game::from_record(record.replace("Player 1", r"\u001b[2J").as_bytes()).unwrap();
    assert_eq!(named.view().player(Side::One).name(), r"\u{1b}[2J");
}

#[test]
fn a_wreck_shows_only_once_its_place_is_certain() {
    let rules = Rules::classic();
    let mut target = Target::new(&rules);
    let mut corners_after = |shots: &str| {
        shots
            .split(' ')
            .for_each(|shot| target.record(Shot::parse(shot, &rules).unwrap()).unwrap());
        target
            .wrecks()
            .iter()
            .map(|ship| format!("{} {}", ship.at(), ship.direction()))
            .collect::<Vec<_>>()
    };
    assert_eq!(corners_after("A1:hit C1:hit B1:sunk=destroyer"), [""; 0]);
    assert_eq!(corners_after("A2:hit A3:sunk=cruiser"), ["B1 right", "A1 down"]);
}

/// Any rules, fleets known or on paper, stopped at any point in any way.
fn random_game(seed: u64) -> Game {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let mut spec = Rules::named(Rules::names().choose(rng).unwrap()).unwrap().spec().clone();
    if rng.random() {
        use Sinkings::*;
        spec.sinkings = *[ByClass, Silent, EveryHit, Unnamed].iter().choose(rng).unwrap();
    }
    spec.volley = (spec.turn == TurnRule::Salvo && rng.random()).then_some(7);
    spec.finish_round |= spec.turn != TurnRule::Salvo && rng.random();
    spec.columns += rng.random_range(0..4);
    let rules = Rules::new(spec).unwrap();
    let players = BySide::from_fn(|_| Player::new("Ø \"x\"\n", PlayerKind::External));
    let mut game = match rng.random_range(0..5) {
        0 => Game::solitaire(rules.clone(), players),
        first => Game::between(rules.clone(), players, Side::BOTH[first % 2]),
    };
    game.help_mut(Side::Two).hints = rng.random_range(0..2);
    game.set_turn_seconds(rng.random::<bool>().then_some(30));
    let layouts = BySide::from_fn(|_| Layout::random(&rules, rng.random()).unwrap());
    for side in Side::BOTH {
        match rng.random_range(0..10) {
            _ if game.view().is_placed(side) => {}
            0 => {}
            1 => game.place_on_paper(side).unwrap(),
            _ => game.place(side, layouts[side].clone()).unwrap(),
        }
    }
    for _ in 0..rng.random_range(0..400) {
        let Some(turn) = game.view().turn() else { break };
        let mut target = game.view().target(turn.side).clone();
        let mut free: Vec<Cell> = target.unshot().collect();
        free.shuffle(rng);
        let shots: Vec<Shot> = free[..turn.shots]
            .iter()
            .map(|&at| target.fire(&layouts[!turn.side], at).unwrap())
            .collect();
        game.report(turn.side, &shots).unwrap();
    }
    let _already_over = match rng.random_range(0..5) {
        0 => game.resign(Side::One),
        1 => game.time_out(Side::Two),
        2 => game.forfeit(Side::Two, Forfeit::new(ForfeitCause::Timeout, "late\u{7}")),
        _ => Ok(()),
    };
    game
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn any_game_replays_from_its_record(seed in any::<u64>()) {
        let game = random_game(seed);
        prop_assert_eq!(&Game::from_record(game.to_record().as_bytes()).unwrap(), &game);
        for side in Side::BOTH {
            // Unnamed ships of one length cannot be told apart.
            let is_named = game.view().rules().spec().sinkings != Sinkings::Unnamed;
            let is_true = |wreck: &Ship| game.layout(!side).is_none_or(|layout| {
                layout.ships().iter().any(|ship| ship == wreck || !is_named && ship.cells().eq(wreck.cells()))
            });
            prop_assert!(game.view().target(side).wrecks().iter().all(is_true));
        }
        let half = game.view().events().len() / 2;
        let earlier = game.rewound(half);
        prop_assert_eq!(earlier.view().events(), &game.view().events()[..half]);
    }

    #[test]
    fn no_bytes_make_a_reader_panic(seed in 0..20u64, edits in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..4), text in ".*") {
        let mut record = random_game(seed).to_record().into_bytes();
        for (index, byte) in edits {
            *index.get_mut(&mut record) = byte;
        }
        if let Ok(game) = Game::from_record(&record) {
            prop_assert_eq!(&Game::from_record(game.to_record().as_bytes()).unwrap(), &game);
        }
        prop_assert!(Rules::from_toml(&record).is_err());
        if let Ok(shot) = Shot::parse(&text, &Rules::classic()) {
            prop_assert_eq!(Shot::parse(&shot.notation(&Rules::classic()), &Rules::classic()), Ok(shot));
        }
    }
}
