//! What 0.2.0 stored must open whole in every later release. Its database is opened in
//! `serve/durability.rs`, and its browser's game in `crates/wasm-games/tests/games.rs`.

mod common;

use std::fs;

use battleship_ai::Strategy;
use battleship_core::{Class, Ending, Game, Rules, Side, Sinkings, Touching, TurnRule};
use battleship_marking::book::Basis;
use battleship_marking::{Course, Scheme, Strictness};
use battleship_session::{Opponent, Save};

fn fixture(name: &str) -> Vec<u8> {
    fs::read(common::project("tests/fixtures/release-2").join(name)).unwrap()
}

#[test]
fn its_rules_file_and_a_record_under_those_rules() {
    let rules = Rules::from_toml(&fixture("rules.toml")).unwrap();
    let spec = rules.spec();
    assert_eq!(
        (spec.rows, spec.columns, spec.touching, spec.sinkings, spec.turn, spec.volley),
        (6, 7, Touching::Corners, Sinkings::EveryHit, TurnRule::Salvo, Some(2))
    );
    assert_eq!(spec.fleet, [Class::new("Ferry", 3, 1), Class::new("Fishing Boat", 2, 2)]);

    let game = Game::from_record(&fixture("record.json")).unwrap();
    let view = game.view();
    assert_eq!((view.rules(), view.events().len()), (&rules, 20));
    assert_eq!(view.ending(), Some(&Ending::FleetSunk { winner: Side::Two }));
    let named = view.target(Side::Two).shots().iter().filter_map(|told| told.outcome.class());
    assert_eq!(named.count(), 7);
}

#[test]
fn its_save() {
    let (session, _) = Save::from_bytes(&fixture("save.json")).unwrap().resume(|| 0).unwrap();
    assert_eq!(session.opponent(), &Opponent::Computer(Strategy::Nemesis));
    assert_eq!((session.rules().name(), session.seed()), (Some("german"), 3427907914020839));
    let shots = session.view().target(Side::One).shots().iter().map(|shot| shot.at.to_string());
    assert_eq!(Vec::from_iter(shots), ["E5", "F6"]);
    assert_eq!((session.view().help(Side::One).hints, session.hinted()), (1, Some(0)));
}

#[test]
fn its_marking_scheme() {
    let scheme = Scheme::from_toml(Course::Referee, &fixture("scheme.toml")).unwrap();
    assert_eq!((scheme.out_of().get(), &scheme.dropped[..]), (100.0, &["draw".to_owned()][..]));
    assert_eq!(scheme.overrides[0].student, "ada");
}

/// A book's record has these checksums. With others, its marks would seem to be by another scheme.
#[test]
fn an_unchanged_scheme_keeps_its_checksum() {
    for (file, recorded) in [(fixture("scheme.toml"), 4071909282_u32), (Vec::new(), 1216590589)] {
        let scheme = Scheme::from_toml(Course::Referee, &file).unwrap();
        let basis = Basis::of(&[]).under(&scheme, Strictness::Lenient);
        assert_eq!(serde_json::to_value(basis).unwrap()["scheme"], recorded);
    }
}
