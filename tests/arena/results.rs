//! Results that can be trusted.

use std::collections::HashSet;
use std::fs;

use battleship_core::{Game, Rules, Side};
use serde_json::{Value, json};

use crate::{Arena, common, faulty, lasting, saved_games, served};

#[test]
fn under_every_rule_set_neither_threads_nor_the_protocol_change_a_result() {
    let arena = Arena::new();
    for rules in Rules::names() {
        let options = |jobs| format!("-n 6 --seed 1 --rules {rules} -j {jobs}");
        let built_in = arena.report("match", &["density", "hunter", "random"], &options(1));
        let bots = [&served("density"), "hunter", &served("random")];
        assert_eq!(built_in["games"], 18);
        assert_eq!(lasting(built_in), lasting(arena.report("match", &bots, &options(4))));
    }
}

#[test]
fn forfeits_do_not_depend_on_threads() {
    let (arena, bot) = (Arena::new(), faulty("repeated-shot"));
    let [one, many] = [1, 3].map(|jobs| {
        lasting(arena.report("match", &["hunter", &bot], &format!("-n 12 --seed 1 -j {jobs}")))
    });
    assert_ne!(one["forfeits"], json!([]));
    assert_eq!(one, many);
}

#[test]
fn solitaire_through_the_protocol_scores_exactly_as_simulate_does() {
    let arena = Arena::new();
    for (bot, rules, games) in [("admiral", "classic", "6"), ("density", "salvo", "40")] {
        let options = format!("-n {games} --seed 9 --rules {rules}");
        let report = arena.report("solitaire", &[&served(bot)], &options);
        let args =
            ["simulate", "--bot", bot, "--games", games, "--seed", "9", "--rules", rules, "--json"];
        let simulated = common::run(arena.path(), &args).json();
        let mean = report["bots"][0]["mean_shots"]["value"].as_f64().unwrap();
        assert!((mean - simulated["mean"].as_f64().unwrap()).abs() < 1e-9, "{report} {simulated}");
    }
}

#[test]
fn in_solitaire_every_bot_sinks_the_same_layouts() {
    let arena = Arena::new();
    let report = arena.report("solitaire", &["density", "random"], "-n 20 --seed 1 --save games");
    let games = saved_games(&arena);
    assert_eq!(games.len(), 40);
    let shots = |game: &Game| game.view().target(Side::One).shots().len() as f64;
    let mut extra = 0.0;
    for both in games.chunks(2) {
        assert_eq!(both[0].layout(Side::Two), both[1].layout(Side::Two));
        extra += shots(&both[0]) - shots(&both[1]);
    }
    assert_eq!(report["differences"][0]["extra_shots"]["value"], extra / 20.0);
}

#[test]
fn a_loser_shoots_on_so_its_mean_is_unbiased() {
    let report = Arena::new().report("match", &["random", "density"], "-n 200 --seed 1");
    let random = &report["bots"][0];
    assert_eq!((&random["losses"], &random["fleets_sunk"]), (&json!(200), &json!(200)));
    // The last of 17 cells among 100 in random order, with four standard errors.
    let mean = random["mean_shots"]["value"].as_f64().unwrap();
    assert!((mean - 17.0 * 101.0 / 18.0).abs() < 1.4, "{mean}");
}

#[test]
fn saved_games_swap_the_first_move_and_add_up_to_the_report() {
    let arena = Arena::new();
    let options = "-n 200 --seed 1 --rules battle-of-ships --save games";
    let report = arena.report("match", &["hunter", "hunter"], options);
    let games = saved_games(&arena);
    for pair in games.chunks(2) {
        assert_eq!([pair[0].view().first(), pair[1].view().first()], Side::BOTH);
    }
    for (key, winner) in [("wins", Some(Side::One)), ("draws", None), ("losses", Some(Side::Two))] {
        let count = games.iter().filter(|game| game.view().ending().unwrap().winner() == winner);
        assert_eq!(report["bots"][0][key], count.count());
        assert_ne!(report["bots"][0][key], 0);
    }
    let again = arena.run("match", &["hunter", "hunter"], options);
    assert!(again.code == Some(1) && again.err.contains("has saved games already"));
}

#[test]
fn a_replay_is_the_same_game() {
    let (arena, bots) = (Arena::new(), ["density", "hunter", "random"]);
    arena.report("match", &bots, "-n 4 --seed 1 --save games");
    assert_eq!(arena.run("match", &bots, "--seed 1 --replay 10 --save again").code, Some(0));
    let record =
        |folder: &str| fs::read(arena.path().join(folder).join("game-000010.json")).unwrap();
    assert_eq!(record("games"), record("again"));
}

#[test]
fn no_process_is_shown_a_layout_or_a_seed_twice() {
    for (command, options) in [("match", ""), ("match", "--assign-fleets"), ("solitaire", "")] {
        let (arena, bot) = (Arena::new(), faulty("none"));
        arena.report(command, &["hunter", &bot, "hunter"], &format!("-n 10 -j 1 {options}"));
        let heard = fs::read_to_string(&arena.files(".", "heard-")[0]).unwrap();
        let messages: Vec<Value> = heard.lines().map(|line| line.parse().unwrap()).collect();
        for key in ["ships", "seed"] {
            let shown: Vec<&Value> =
                messages.iter().filter_map(|message| message.get(key)).collect();
            assert!(shown.len() >= 10);
            assert_eq!(shown.iter().collect::<HashSet<_>>().len(), shown.len());
        }
        assert_eq!(messages.last().unwrap()["type"], "end");
    }
}

#[test]
fn the_sequential_test_stops_at_the_same_game_on_any_number_of_threads() {
    let arena = Arena::new();
    for (bots, decision) in
        [(["density", "hunter"], "stronger"), (["hunter", "density"], "not-stronger")]
    {
        let [one, many] = [1, 5].map(|jobs| {
            lasting(arena.report("match", &bots, &format!("--until-decided --seed 1 -j {jobs}")))
        });
        assert_eq!((&one["stop"], &one["test"]["decision"]), (&json!("decided"), &json!(decision)));
        assert_eq!(one, many);

        let sooner = format!("--until-decided --seed 1 -n {}", one["games"].as_u64().unwrap() - 2);
        assert_eq!(arena.report("match", &bots, &sooner)["test"]["decision"], Value::Null);
    }
}
