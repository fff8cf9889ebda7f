//! Series, ratings, and bots that are stopped.

use std::fs;

use battleship_core::{Ending, ForfeitCause};
use serde_json::{Value, json};

use crate::{Arena, faulty, lasting, saved_games, served};

/// The `start` messages that each process of the faulty bot heard.
fn starts(arena: &Arena) -> Vec<Vec<Value>> {
    let read = |path| {
        let text = fs::read_to_string(path).unwrap();
        let messages = text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        messages.filter(|message| message["type"] == "start").collect()
    };
    arena.files(".", "heard-").iter().map(read).collect()
}

#[test]
fn refusing_rules_that_were_accepted_forfeits_every_game_left() {
    let arena = Arena::new();
    let bots = [&faulty("quit-ahead"), "random", "hunter"];
    let report = arena.report("match", &bots, "-n 10 -j 1 --seed 1 --save games");
    let bot = &report["bots"][0];
    assert_eq!((&bot["games"], &bot["forfeits"]), (&json!(20), &json!({"refusal": 17})));
    assert_eq!((&bot["stopped"]["game"], &bot["refused"]), (&json!(4), &Value::Null));
    assert_eq!(report["forfeits"].as_array().unwrap().len(), 1);
    assert!(report["forfeits"][0]["log"].as_str().unwrap().contains("leaving"), "{report}");
    assert!(bot["wins"].as_u64().unwrap() <= 3);

    let Some(Ending::Forfeit { forfeit, .. }) = saved_games(&arena)[3].view().ending().cloned()
    else {
        panic!("the fourth game was played");
    };
    assert_eq!(forfeit.cause, ForfeitCause::Refusal);
    assert!(forfeit.detail.ends_with("enough"), "{forfeit}");
}

#[test]
fn a_bot_that_never_starts_is_stopped_early_and_its_exception_is_shown() {
    let arena = Arena::new();
    let ran = arena.run("match", &[&faulty("never-starts"), "random"], "-n 200 --series");
    for expected in ["log: java.lang.NullPointerException", "from game 9 on", "forfeited 200 games"]
    {
        assert!(ran.out.contains(expected), "{}", ran.out);
    }
    assert_eq!(starts(&arena).len(), 8);
}

#[test]
fn a_series_has_one_process_a_side_which_is_told_whom_it_plays() {
    let arena = Arena::new();
    arena.report("match", &[&faulty("none"), "easy=random", "hunter"], "-n 6 -j 3 --series");
    let names = |starts: Vec<Value>| starts.iter().map(|it| it["opponent"].to_string()).collect();
    let mut heard: Vec<Vec<String>> = starts(&arena).into_iter().map(names).collect();
    heard.sort();
    assert_eq!(heard, [[r#""easy""#; 6], [r#""hunter""#; 6]]);
    arena.assert_no_process_is_left();
}

#[test]
fn neither_threads_nor_the_protocol_change_a_series_of_nemesis() {
    let arena = Arena::new();
    let inside = arena.report("match", &["nemesis", "density", "hunter"], "-n 4 --seed 1 -j 3");
    let bots = [&served("nemesis"), "density", "hunter"];
    let outside = arena.report("match", &bots, "-n 4 --seed 1 -j 1 --series");
    assert_eq!(inside["series"], true);
    assert_eq!(lasting(inside), lasting(outside));
}

#[test]
fn a_series_shows_its_score_over_time_and_replays_a_game_after_those_before_it() {
    let (arena, bots) = (Arena::new(), [&served("nemesis"), "hunter"]);
    let report = arena.report("match", &bots, "-n 4 --seed 1 --series --save games");
    let (pairing, mut points) = (&report["pairings"][0], 0.0);
    for (stretch, from) in pairing["over_time"].as_array().unwrap().iter().zip([1, 3]) {
        assert_eq!((&stretch["from"], &stretch["to"]), (&json!(from), &json!(from + 1)));
        points += 2.0 * stretch["score"]["value"].as_f64().unwrap();
    }
    assert_eq!(pairing["wins"].as_f64(), Some(points));

    arena.run("match", &bots, "--seed 1 --series --replay 4 --save again");
    let read = |folder: &str| fs::read(arena.path().join(folder).join("game-000004.json")).unwrap();
    assert_eq!(read("again"), read("games"));
}

#[test]
fn a_round_robin_is_rated_and_a_match_of_two_is_not() {
    let arena = Arena::new();
    let report = arena.report("match", &["hunter", "density", "random"], "-n 60 --seed 1");
    let bounds = |bot: usize| {
        [0, 1].map(|end| report["bots"][bot]["rating"]["interval"][end].as_f64().unwrap())
    };
    assert!(bounds(2)[1] < bounds(0)[0] && bounds(0)[0] < bounds(1)[0], "{report}");
    let two = arena.report("match", &["hunter", "random"], "-n 2");
    assert_eq!(two["bots"][0]["rating"], Value::Null);
}

#[test]
fn series_are_numbered_in_turn_so_a_refusal_costs_the_games_after_it_on_any_threads() {
    let (arena, bots) = (Arena::new(), ["random", "hunter", &faulty("quit-ahead")]);
    let [one, many] = [1, 3].map(|jobs| {
        lasting(arena.report("match", &bots, &format!("-n 6 --seed 1 --series -j {jobs}")))
    });
    assert_eq!(one, many);
    let bot = &one["bots"][2];
    assert_eq!((&bot["stopped"]["game"], &bot["forfeits"]), (&json!(10), &json!({"refusal": 9})));
    let replay = arena.run("match", &bots, "-n 6 --seed 1 --series --replay 10");
    assert!(replay.out.contains("enough"), "{}", replay.out);
}
