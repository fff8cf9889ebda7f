//! What nemesis learns, against opponents with one tendency each. The board is small, to be quick.

use battleship_ai::{Computer, Nemesis, Strategy, solve};
use battleship_core::{
    Bot, BySide, Cell, Class, Direction, Game, Layout, News, Rules, RulesSpec, Side, Target,
    Touching, derive_seed,
};

fn small_with(touching: Touching) -> Rules {
    let mut spec: RulesSpec = Rules::classic().spec().clone();
    (spec.rows, spec.columns, spec.touching) = (7, 7, touching);
    spec.fleet =
        [("A", 4), ("B", 3), ("C", 2)].map(|(name, length)| Class::new(name, length, 1)).into();
    Rules::new(spec).unwrap()
}

fn small() -> Rules {
    small_with(Touching::Allowed)
}

fn random(seed: u64) -> Layout {
    Layout::random(&small(), seed).unwrap()
}

fn first_that(seed: u64, holds: impl Fn(&Layout) -> bool) -> Layout {
    (0..).map(|draw| random(derive_seed(seed, "draw", draw))).find(holds).unwrap()
}

fn edge_cells(fleet: &Layout) -> usize {
    let is_edge = |at: &Cell| [at.row(), at.column()].iter().any(|line| line % 6 == 0);
    fleet.cells().iter().filter(is_edge).count()
}

/// Has `bot` shoot until `fleet` sinks, without ending the game.
fn sink(bot: &mut dyn Bot, fleet: &Layout, is_heard_by: &mut dyn Bot) -> Vec<Cell> {
    let mut target = Target::new(fleet.rules());
    while !target.is_fleet_sunk() {
        let cell = bot.fire(&target, 1).unwrap()[0];
        let shot = target.fire(fleet, cell).unwrap();
        bot.notify(News::Result(shot)).unwrap();
        is_heard_by.notify(News::Incoming(shot)).unwrap();
    }
    target.shots().iter().map(|shot| shot.at).collect()
}

fn solitaire(bot: &mut dyn Bot, fleet: &Layout, seed: u64, is_revealed: bool) -> Vec<Cell> {
    bot.start(fleet.rules(), seed, None).unwrap();
    let shots = sink(bot, fleet, &mut Computer::new(Strategy::Random));
    bot.notify(News::End { won: Some(true), revealed: is_revealed.then_some(fleet) }).unwrap();
    shots
}

/// Mean shots over the last 1,000 of 1,040 games. `hide` sees the game's number and the last shots.
fn mean(bot: &mut dyn Bot, is_revealed: bool, hide: impl Fn(u64, &[Cell]) -> Layout) -> f64 {
    let (mut last, mut total) = (Vec::new(), 0);
    for game in 0..1040 {
        last = solitaire(bot, &hide(game, &last), game, is_revealed);
        total += if game >= 40 { last.len() } else { 0 };
    }
    total as f64 / 1000.0
}

fn gain(is_revealed: bool, hide: impl Fn(u64, &[Cell]) -> Layout) -> f64 {
    mean(&mut Computer::new(Strategy::Admiral), true, &hide)
        - mean(&mut Nemesis::new(), is_revealed, &hide)
}

#[test]
fn it_learns_the_edge_with_or_without_seeing_fleets_revealed() {
    for is_revealed in [true, false] {
        let gain = gain(is_revealed, |game, _| first_that(game, |fleet| edge_cells(fleet) >= 7));
        assert!(gain > 1.5, "{gain}");
    }
}

#[test]
fn it_learns_direction() {
    let is_down =
        |fleet: &Layout| fleet.ships().iter().all(|ship| ship.direction() == Direction::Down);
    let gain = gain(true, |game, _| first_that(game, is_down));
    assert!(gain > 1.5, "{gain}");
}

#[test]
fn it_learns_that_ships_never_touch() {
    let apart = small_with(Touching::Never);
    let hide = |game, _: &[Cell]| {
        Layout::from_named(&small(), &Layout::random(&apart, game).unwrap().to_named()).unwrap()
    };
    let gain = gain(true, hide);
    assert!(gain > 1.5, "{gain}");
}

#[test]
fn it_follows_an_opponent_who_hides_from_its_last_shots() {
    let hide = |game, last: &[Cell]| {
        let fleets = (0..30).map(|draw| random(derive_seed(game, "draw", draw)));
        let exposure =
            |fleet: &Layout| last.iter().filter(|&&at| fleet.cells().contains(at)).count();
        fleets.min_by_key(exposure).unwrap()
    };
    let gain = gain(true, hide);
    assert!(gain > 2.0, "{gain}");
}

#[test]
fn it_sees_no_habit_in_random_fleets() {
    let mut bot = Nemesis::new();
    (0..100).for_each(|game| drop(solitaire(&mut bot, &random(game), game, true)));
    let (learned, true_odds) =
        (bot.expectation(&small()).unwrap(), solve(&Target::new(&small())).unwrap());
    assert!(small().cells().all(|at| (learned.at(at) - true_odds.at(at)).abs() < 0.02));
}

#[test]
fn it_recalls_a_fleet_and_recovers_when_the_habit_changes() {
    let mut bot = Nemesis::new();
    for favourite in [random(1), random(2)] {
        let shots = [0, 1, 2, 3].map(|game| solitaire(&mut bot, &favourite, game, true).len());
        assert!(shots[0] > 12 && shots[3] <= 10, "{shots:?}");
    }
}

#[test]
fn it_keeps_opponents_apart() {
    let (mut bot, fleet) = (Nemesis::new(), random(1));
    bot.meet(Some("Ada"));
    (0..3).for_each(|game| drop(solitaire(&mut bot, &fleet, game, true)));
    bot.meet(Some("Bo"));
    assert_eq!(
        solitaire(&mut bot, &fleet, 9, true),
        solitaire(&mut Nemesis::new(), &fleet, 9, true)
    );
    bot.meet(Some("Ada"));
    assert_eq!(solitaire(&mut bot, &fleet, 9, true).len(), 9);
}

/// Plays a game in which `hider` wins if its fleet lasts `par` shots, and `search` is given that fleet.
fn hide_once(
    hider: &mut dyn Bot,
    seed: u64,
    par: usize,
    search: impl FnOnce(&Layout, &mut dyn Bot) -> usize,
) -> Layout {
    let fleet = hider.start(&small(), seed, None).unwrap();
    let won = search(&fleet, hider) >= par;
    hider.notify(News::End { won: Some(won), revealed: None }).unwrap();
    fleet
}

fn by_density(fleet: &Layout, hider: &mut dyn Bot, seed: u64) -> usize {
    let mut seeker = Computer::new(Strategy::Density);
    seeker.start(&small(), derive_seed(seed, "seeker", 0), None).unwrap();
    sink(&mut seeker, fleet, hider).len()
}

#[test]
fn its_fleets_outlast_the_admirals_against_a_bot_that_never_learns() {
    let lasting = |hider: &mut dyn Bot| {
        let mut total = 0;
        for game in 0..150 {
            hide_once(hider, game, 20, |fleet, hider| {
                let shots = by_density(fleet, hider, game);
                total += shots;
                shots
            });
        }
        total as f64 / 150.0
    };
    let gain = lasting(&mut Nemesis::new()) - lasting(&mut Computer::new(Strategy::Admiral));
    assert!(gain > 2.0, "{gain}");
}

/// One who knows a fleet again shoots all the water first, and wins all the same, but for a few games.
#[test]
fn it_is_not_baited_into_using_a_fleet_again_and_again() {
    let (mut nemesis, mut fleets, mut repeats) = (Nemesis::new(), Vec::new(), 0);
    for game in 0..300 {
        let fleet = hide_once(&mut nemesis, game, 22, |fleet, hider| {
            if !fleets.contains(fleet) {
                return by_density(fleet, hider, game);
            }
            let (mut target, mut cells) = (Target::new(&small()), Vec::from_iter(small().cells()));
            cells.sort_by_key(|&at| fleet.ship_at(at).is_some());
            cells.iter().for_each(|&at| {
                hider.notify(News::Incoming(target.fire(fleet, at).unwrap())).unwrap()
            });
            repeats += 1;
            if repeats <= 3 || repeats % 5 == 0 { usize::MAX } else { 0 }
        });
        fleets.push(fleet);
    }
    assert!((1..25).contains(&repeats), "{repeats}");
}

#[test]
fn against_one_who_always_wins_its_fleets_cover_the_board_evenly() {
    let mut nemesis = Nemesis::new();
    let play = |game| {
        hide_once(&mut nemesis, game, usize::MAX, |fleet, hider| by_density(fleet, hider, 0))
    };
    let fleets = Vec::from_iter((0..600).map(play));
    for at in small().cells() {
        let share =
            fleets.iter().filter(|fleet| fleet.ship_at(at).is_some()).count() as f64 / 600.0;
        assert!((0.1..0.27).contains(&share), "{at}: {share}");
    }
}

#[test]
fn it_has_more_openings_than_the_admirals_eight() {
    let opening = |seed| solitaire(&mut Nemesis::new(), &random(1), seed, true)[..5].to_vec();
    assert!((0..30).map(opening).collect::<std::collections::HashSet<_>>().len() > 16);
}

#[test]
fn a_game_teaches_it_nothing_until_it_has_ended() {
    let (rules, fleets) = (small(), BySide { one: random(1), two: random(2) });
    let mut game = Game::new(rules.clone());
    Side::BOTH.into_iter().for_each(|side| game.place(side, fleets[side].clone()).unwrap());
    let expected = |game: &Game| {
        let mut bot = Nemesis::new();
        bot.remember(game, Side::Two);
        bot.expectation(&rules).unwrap().rows()
    };
    let knowing_nothing = Nemesis::new().expectation(&rules).unwrap().rows();
    assert_eq!(expected(&game), knowing_nothing);
    game.resign(Side::One).unwrap();
    assert_ne!(expected(&game), knowing_nothing);
}

#[test]
fn it_learns_under_every_rule_set() {
    for rules in Rules::names().filter_map(Rules::named) {
        let (mut bot, fleet) = (Nemesis::new(), Layout::random(&rules, 1).unwrap());
        let mut game = Game::new(rules.clone());
        game.place(Side::One, fleet.clone()).unwrap();
        game.place(Side::Two, bot.start(&rules, 1, None).unwrap()).unwrap();
        game.resign(Side::One).unwrap();
        (0..3).for_each(|_| bot.remember(&game, Side::Two));
        assert_eq!(
            solitaire(&mut bot, &fleet, 2, false).len(),
            rules.fleet_cells(),
            "{:?}",
            rules.name()
        );
    }
}
