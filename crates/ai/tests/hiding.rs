//! Ratings and suggestions, on a board where games are short.

use battleship_ai::{Rating, Simulation, Strategy, suggest_fleet};
use battleship_core::*;

fn rules() -> Rules {
    let fleet = vec![Class::new("Ferry", 4, 1), Class::new("Tug", 3, 1), Class::new("Canoe", 2, 1)];
    Rules::new(RulesSpec::new(8, 8, fleet)).unwrap()
}

fn across(places: [&str; 3]) -> Layout {
    let rules = rules();
    let ship = |(class, at): (ClassId, &str)| {
        Ship::new(&rules, class, at.parse().unwrap(), Direction::Right)
    };
    Layout::new(&rules, Vec::from_iter(rules.ships().zip(places).map(ship))).unwrap()
}

#[test]
fn a_heap_in_the_middle_is_given_away_and_ships_in_the_corners_last() {
    let [heap, corners] =
        [["C4", "C5", "D6"], ["A1", "F8", "A8"]].map(|it| Rating::of(&across(it)).unwrap());
    assert!(heap.shots + 4.0 * heap.stderr < corners.shots, "{heap:?} {corners:?}");
    assert!(heap.shots < heap.usual_shots && heap.rank < 0.4, "{heap:?}");
    assert!(corners.shots > corners.usual_shots && corners.rank > 0.7, "{corners:?}");
    assert!(heap.ships[heap.giveaway().unwrap()].found_by_neighbour > 0.25, "{heap:?}");
    assert_eq!(corners.giveaway(), None);
}

#[test]
fn suggestions_differ_and_outlast_random_fleets_in_other_games() {
    let (rules, simulation) = (rules(), Simulation::new(rules(), Strategy::Density, 99));
    let fleets = Vec::from_iter((0..12).map(|seed| suggest_fleet(&rules, seed).unwrap()));
    let canoes = std::collections::BTreeSet::from_iter(fleets.iter().map(|fleet| fleet.ships()[2]));
    assert!(canoes.len() >= 8, "{canoes:?}");
    let suggested =
        (0..600).map(|game| simulation.sink(&fleets[game as usize % 12], game).shots().len());
    let random = (0..600).map(|game| simulation.play(game).unwrap().shots().len());
    let gain = (suggested.sum::<usize>() as f64 - random.sum::<usize>() as f64) / 600.0;
    assert!(gain > 2.5, "{gain}");
}
