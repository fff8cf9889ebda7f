//! `battleship review` through pipes.

mod common;

use std::fs;

use battleship_core::{BySide, Game, Player, PlayerKind, Rules, Shot, Side};
use common::{Ran, project, run, shared};
use tempfile::TempDir;

/// A record of shots at a real board. Commas part the events, and spaces the shots of a volley.
fn record(rules: &str, name: &str, events: &str) -> String {
    let rules = Rules::named(rules).unwrap();
    let mut game =
        Game::solitaire(rules.clone(), BySide::from_fn(|_| Player::new(name, PlayerKind::Human)));
    game.place_on_paper(Side::Two).unwrap();
    for event in events.split_terminator(',') {
        let shots = event.split_whitespace().map(|shot| Shot::parse(shot, &rules).unwrap());
        game.report(Side::One, &shots.collect::<Vec<_>>()).unwrap();
    }
    game.to_record()
}

fn review(text: &str, flags: &[&str]) -> Ran {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("game.json"), text).unwrap();
    let ran = run(&folder, &[&["review", "game.json"], flags].concat());
    assert_eq!(fs::read_to_string(folder.path().join("game.json")).unwrap(), text);
    ran
}

const WANDERING: &str = "E5:hit, A1:miss, F5:miss";

#[test]
fn the_summary_names_the_costliest_shot() {
    let ran = review(&record("classic", "Ada", WANDERING), &[]);
    assert_eq!((ran.code, ran.err.as_str()), (Some(0), ""));
    for phrase in [
        " shots lost, luck ",
        "A ship was still afloat under the hit at E5",
        "1 hit in 3 shots",
        "Costliest shots:\n    Shot 2: A1 had",
        "equally likely",
    ] {
        assert!(ran.out.contains(phrase), "{}", ran.out);
    }
    assert!(!ran.out.contains("Shot 1:"));
    let every = review(&record("classic", "Ada", WANDERING), &["--shots"]);
    assert!(every.out.contains("Shot 1: E5 had 21% and hit: best."), "{}", every.out);
}

#[test]
fn json_has_an_entry_for_each_shot_and_figures_that_follow_the_definitions() {
    let json = review(&record("classic", "Ada", WANDERING), &["--json"]).json();
    let shots = json["shots"].as_array().unwrap();
    let notation: Vec<_> = shots.iter().map(|shot| shot["shot"].as_str().unwrap()).collect();
    assert_eq!(notation.join(", "), WANDERING);
    let sum = |field: &str| shots.iter().map(|shot| shot[field].as_f64().unwrap()).sum::<f64>();
    let figure = |field: &str| json["players"]["one"][field].as_f64().unwrap();
    assert!((figure("skill") - sum("odds") / (sum("odds") + sum("cost"))).abs() < 1e-9);
    assert!((figure("luck") - (1.0 - sum("odds"))).abs() < 1e-9);
    assert_eq!((&json["names"]["one"], &json["prior"]), (&"Ada".into(), &"uniform".into()));
    assert!(json["players"]["two"].is_null());
    assert!((figure("shots_lost") - sum("shots_lost")).abs() < 1e-9);
    let account = figure("par") + figure("shots_lost") - 3.0 - figure("shots_needed");
    assert!((figure("luck_in_shots") - account).abs() < 1e-9);
    assert!(shots[1]["reason"].as_str().unwrap().contains("the hit at E5"));
    assert_eq!(
        (&shots[1]["fault"], &shots[1]["reason_squares"][1]),
        (&"nearly-covered".into(), &"E5".into())
    );
}

#[test]
fn each_shot_of_a_volley_has_its_entry() {
    let json =
        review(&record("salvo", "Ada", "A1:miss E5:hit J1:miss, E6:hit"), &["--json"]).json();
    let events: Vec<_> =
        json["shots"].as_array().unwrap().iter().map(|shot| &shot["event"]).collect();
    assert_eq!(events, [0, 0, 0, 1]);
}

#[test]
fn a_game_without_shots_has_an_empty_review() {
    assert!(review(&record("classic", "Ada", ""), &[]).out.contains("no shot to review"));
    assert_eq!(
        review(&record("classic", "Ada", ""), &["--json"]).json()["shots"],
        serde_json::json!([])
    );
}

#[test]
fn a_record_that_cannot_be_reviewed_gets_its_reason() {
    let good = fs::read_to_string(project("tests/fixtures/release-1/save.json")).unwrap();
    let cases = [
        (good[..good.len() / 2].to_owned(), "damaged"),
        (good.replace("E5:", "K11:"), "in event 1"),
        (good.replace(r#""version":1"#, r#""version":3"#), "newer battleship"),
        (";;;C;;".into(), "not a game record"),
        (record("classic", "Ada", "A1:sunk=carrier, B2:miss"), "no layout fits shot 1"),
    ];
    for (text, cause) in cases {
        let ran = review(&text, &[]);
        assert_eq!((ran.code, ran.out.as_str()), (Some(1), ""), "{cause}");
        assert!(ran.err.contains("game.json") && ran.err.contains(cause), "{}", ran.err);
    }
}

#[test]
fn control_characters_in_a_record_s_names_are_escaped() {
    let text = record("classic", "NAME", "E5:miss").replace("NAME", r"\u001b[2J\u009b");
    assert!(review(&text, &[]).out.contains(r"\u{1b}[2J\u{9b}: 0."));
}

#[test]
fn a_record_from_the_referee_is_reviewed() {
    let Some(inputs) = shared("data/referee/player2-wins") else { return };
    let folder = TempDir::new().unwrap();
    let files =
        ["Player1.txt", "Player2.txt", "Player1.in", "Player2.in"].map(|name| inputs.join(name));
    let files = files.each_ref().map(|path| path.to_str().unwrap());
    assert_eq!(run(&folder, &[&files[..], &["--record", "game.json"]].concat()).code, Some(0));
    let json = run(&folder, &["review", "game.json", "--json"]).json();
    assert_eq!(json["shots"].as_array().unwrap().len(), 166);
    assert_eq!(json["players"]["two"]["hits"], 27);
}

#[test]
fn several_files_are_each_reviewed_whatever_becomes_of_the_others() {
    let folder = project("tests/fixtures/release-1");
    let files = ["record.json", "rules.toml", "save.json"];
    let ran = common::run(&folder, &[&["review", "--json"], &files[..]].concat());
    assert_eq!((ran.code, ran.out.lines().count()), (Some(1), 3));
    for (file, line) in files.iter().zip(ran.out.lines()) {
        let (alone, answer) =
            (common::run(&folder, &["review", "--json", file]), line.to_owned() + "\n");
        assert!(
            alone.out == answer || (line.contains(r#""error":"#) && ran.err == alone.err),
            "{file}"
        );
    }
    let plain = common::run(&folder, &["review", files[0], files[2]]);
    assert_eq!(plain.code, Some(0));
    assert!(
        plain.out.starts_with("record.json\nPlayer 1") && plain.out.contains("\n\nsave.json\n")
    );
}
