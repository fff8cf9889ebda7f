//! What Master knows of a person, and what it must not.

use battleship_ai::Strategy;
use battleship_core::{BySide, Cell, Direction, Game, Layout, Rules, Side};
use battleship_session::tendencies::{Tendencies, known_before};
use battleship_session::{Answer, Opponent, Session, Terms};

/// `seed` gives the bot its fleet.
fn session(opponent: Strategy, fleet: &Layout, seed: u64) -> Session {
    let (rules, opponent) = (fleet.rules().clone(), Opponent::Computer(opponent));
    let terms =
        Terms { rules, opponent, names: BySide::default(), first: Side::Two, turn_seconds: None };
    let mut session = Session::new(terms, 1);
    session.place(Side::One, fleet.clone()).unwrap();
    session.place(Side::Two, Layout::random(fleet.rules(), seed).unwrap()).unwrap();
    session
}

/// A game in which the person shot A1 and gave up.
fn finished(opponent: Strategy, fleet: &Layout) -> Game {
    let mut session = session(opponent, fleet, 1);
    for side in [Side::Two, Side::One] {
        session.fire(side, &["A1".parse().unwrap()]).unwrap();
    }
    session.resign(Side::One).unwrap();
    session.whole_game().clone()
}

fn fleets() -> impl Iterator<Item = Layout> {
    (1000..).map(|seed| Layout::random(&Rules::classic(), seed).unwrap())
}

/// Master's shots up to its first hit, when the game in hand is on record, and so is a finished copy.
fn shots_until_a_hit(fleet: &Layout, past: &[Game]) -> Vec<Cell> {
    let (mut session, mut shots) = (session(Strategy::Nemesis, fleet, 2), Vec::new());
    let mut copy = session.whole_game().clone();
    copy.resign(Side::One).unwrap();
    let games = [&[session.whole_game().clone(), copy], past].concat();
    let mut driver = session.driver(session.computer(&games).unwrap());
    while shots.last().is_none_or(|&at| !fleet.cells().contains(at)) {
        let Answer::Shots(cells) = driver.answer(session.whole_game()) else { panic!() };
        session.fire(Side::Two, &cells).unwrap();
        let reply = session.view().target(Side::One).unshot().next().unwrap();
        session.fire(Side::One, &[reply]).unwrap();
        shots.extend(cells);
    }
    shots
}

#[test]
fn master_never_knows_the_fleet_of_the_game_in_hand() {
    let past: Vec<Game> =
        fleets().take(5).map(|fleet| finished(Strategy::Nemesis, &fleet)).collect();
    let all: Vec<Vec<Cell>> =
        fleets().skip(5).take(12).map(|fleet| shots_until_a_hit(&fleet, &past)).collect();
    let longest = all.iter().max_by_key(|shots| shots.len()).unwrap();
    assert!(longest.len() > 4 && all.iter().all(|shots| longest.starts_with(shots)), "{all:?}");
}

#[test]
fn only_games_against_master_teach_it() {
    let fleet = fleets().next().unwrap();
    let others = vec![finished("admiral".parse().unwrap(), &fleet); 3];
    assert!(Tendencies::of(&others).is_empty());
    assert_eq!(shots_until_a_hit(&fleet, &others), shots_until_a_hit(&fleet, &[]));
    assert_eq!(shots_until_a_hit(&fleet, &vec![finished(Strategy::Nemesis, &fleet); 3]).len(), 1);
}

fn noticed(fleets: impl Iterator<Item = Layout>) -> Tendencies {
    let games: Vec<Game> =
        fleets.take(6).map(|fleet| finished(Strategy::Nemesis, &fleet)).collect();
    Tendencies::of(&games).remove(0)
}

#[test]
fn a_sentence_counts_what_happened_and_chance_is_no_tendency() {
    let is_down =
        |fleet: &Layout| fleet.ships().iter().all(|ship| ship.direction() == Direction::Down);
    let down = noticed(fleets().filter(is_down));
    assert_eq!(
        down.sentences[0],
        "You lay ships up and down: 0 of your 30 ships lay across, where chance gives 15."
    );
    assert_eq!(noticed(fleets()).sentences[0], "It has found no habit in your fleets so far.");

    let fleet = fleets().next().unwrap();
    let same = noticed(std::iter::repeat(fleet.clone()));
    assert_eq!(same.title, "classic, 6 games");
    assert_eq!(
        same.sentences[0],
        "You use fleets again: in 5 of 6 games it had seen yours before."
    );
    let corner = "You shoot early at the top left: 6 of 6 such shots, where chance gives 1.";
    assert_eq!(same.sentences[1], corner);
    assert!(fleet.cells().iter().all(|at| same.maps[0].rows[at.row()][at.column()] > 0.9));
    assert!((same.maps[1].rows[0][0] - 1.0).abs() < 1e-9 && same.maps[1].rows[0][1] == 0.0);
}

#[test]
fn games_that_were_given_up_early_make_it_sure_of_nothing() {
    for skipped in 0..20 {
        let ships = noticed(fleets().skip(6 * skipped)).maps.remove(0).rows.concat();
        assert!(ships.iter().all(|&odds| odds < 0.7), "{skipped}: {ships:.2?}");
        assert!((ships.iter().sum::<f64>() - 17.0).abs() < 1e-6);
    }
}

#[test]
fn what_master_knew_comes_only_from_the_games_before() {
    let games = Vec::from_iter(fleets().take(3).map(|fleet| finished(Strategy::Nemesis, &fleet)));
    let known = |index: usize| known_before(&games[index], &games).unwrap();
    assert!(known(0).starts_with("It had studied 2 games of yours."), "{}", known(0));
    assert!(known(2).starts_with("It had no earlier game"));
    assert_eq!(known_before(&games[0], &games[1..]), None, "it was told to forget that game");
}
