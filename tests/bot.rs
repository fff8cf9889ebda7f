//! `battleship bot`, spoken to directly.

mod common;

use battleship_ai::Strategy;
use battleship_core::{Cell, Layout, NamedShip, Rules};
use serde_json::{Value, json};

#[test]
fn every_built_in_bot_places_a_fleet_and_fires_a_volley() {
    let rules = Rules::named("salvo").unwrap();
    let start = json!({"type": "start", "protocol": 1, "seed": 7, "rules": rules.spec()});
    let input = format!("{start}\r\n{}", json!({"type": "fire", "shots": 5}));
    for &strategy in Strategy::ALL {
        let ran = common::run_with_input(".", &["bot", strategy.name()], input.as_bytes());
        assert_eq!((ran.code, ran.err.as_str()), (Some(0), ""));
        let answers: Vec<Value> = ran.out.lines().map(|line| line.parse().unwrap()).collect();
        let [fleet, volley] = answers.try_into().unwrap();
        assert_eq!(fleet["name"], strategy.name());
        let ships: Vec<NamedShip> = serde_json::from_value(fleet["ships"].clone()).unwrap();
        Layout::from_named(&rules, &ships).unwrap();
        assert_eq!(serde_json::from_value::<Vec<Cell>>(volley["at"].clone()).unwrap().len(), 5);
    }
}

#[test]
fn bad_input_and_an_unknown_name_are_clear_errors() {
    let ran = common::run_with_input(".", &["bot", "random"], br#"{"type":"fire","shots":1}"#);
    assert_eq!(
        (ran.code, ran.err.as_str()),
        (Some(1), "error: line 1: `fire` came with no game started\n")
    );
    let ran = common::run(".", &["bot", "nelson"]);
    assert!(ran.code == Some(2) && ran.err.contains("admiral"), "{}", ran.err);
}
