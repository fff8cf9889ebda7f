//! Bad bots, and Ctrl-C.

use std::fs;
use std::process::{Child, Stdio};

use battleship_core::{Ending, Game, Side};

use serde_json::{Value, json};

use crate::common::system::{are_gone, interruptible, press_ctrl_c, shell, wait_until};
use crate::{Arena, faulty};

/// The bot forfeits some games under `cause`, plays the others, and can be replayed.
fn assert_forfeits(cause: &str, detail: &str, options: &str) {
    let arena = Arena::new();
    let options = format!("-n 4 -j 1 --seed 3 --save games --logs logs {options}");
    let report = arena.report("match", &[&faulty(cause), "random"], &options);
    let (bot, forfeits) = (&report["bots"][0], report["forfeits"].as_array().unwrap());
    assert_eq!(bot["forfeits"], json!({cause: forfeits.len()}));
    assert_eq!(bot["fleets_sunk"], 4 - forfeits.len());
    assert_eq!(report["bots"][1]["forfeits"], json!({}));
    let games: Vec<u64> = forfeits.iter().map(|each| each["game"].as_u64().unwrap()).collect();
    assert!(
        (games[0]..=4).any(|game| !games.contains(&game)),
        "no game after a restart: {games:?}"
    );

    let first = &forfeits[0];
    assert!(first["detail"].as_str().unwrap().contains(detail), "{first}");
    let log = first["log"].as_str().unwrap();
    assert!(log.contains("about to go wrong") || cause == "log-flood", "{log}");
    assert!((1..=16 << 10).contains(&log.len()));
    let saved_log = fs::read_to_string(arena.path().join("logs/1-faulty.log")).unwrap();
    assert!(saved_log.contains(&format!("== game {}, forfeited by {cause}", games[0])));

    let record = fs::read(&arena.files("games", "game-")[games[0] as usize - 1]).unwrap();
    let game = Game::from_record(&record).unwrap();
    let Some(Ending::Forfeit { winner: Side::Two, forfeit }) = game.view().ending() else {
        panic!("{:?}", game.view().ending());
    };
    assert_eq!(forfeit.cause.to_string(), cause);

    let mut shell = shell(first["replay"].as_str().unwrap());
    shell.current_dir(arena.path());
    let replay = String::from_utf8(shell.output().unwrap().stdout).unwrap();
    for expected in [r#"faulty > {"type":"start""#, r#"faulty < {"ships""#, "faulty ! "] {
        assert!(replay.contains(expected), "{replay}");
    }
    assert!(replay.contains(&format!("faulty loses, with a forfeit for {cause}: ")), "{replay}");
    assert!(!replay.contains('\x1b') && !saved_log.contains('\x1b'));
    arena.assert_no_process_is_left();
}

#[test]
fn a_time_out() {
    assert_forfeits("timeout", "no answer in 2000 ms", "--move-ms 2000 --start-ms 60000");
}

#[test]
fn a_crash() {
    assert_forfeits("crash", "it exited with status 1", "");
}

#[test]
fn an_illegal_fleet() {
    assert_forfeits("illegal-fleet", "Battleship", "");
}

#[test]
fn a_repeated_shot() {
    assert_forfeits("repeated-shot", "A1 has already been shot", "");
}

#[test]
fn an_off_board_shot() {
    assert_forfeits("off-board-shot", "K1 is off the board", "--rules russian --assign-fleets");
}

#[test]
fn a_wrong_number_of_shots() {
    assert_forfeits("wrong-shot-count", "`at` has 0 cell(s)", "--rules salvo");
}

#[test]
fn broken_json() {
    assert_forfeits("broken-json", "`thinking...` is not JSON", "");
}

#[test]
fn an_endless_line() {
    assert_forfeits("endless-line", "passed 64 KiB", "");
}

#[test]
fn a_flood_on_standard_error() {
    assert_forfeits("log-flood", "over 1 MiB", "");
}

#[test]
#[cfg(any(target_os = "linux", windows))]
fn eating_memory() {
    assert_forfeits("out-of-memory", "over 100 MiB", "--memory 100");
}

#[test]
fn the_table_shows_a_forfeit_with_its_log_and_replay() {
    let ran = Arena::new().run("solitaire", &["random", &faulty("crash")], "-n 4 --seed 3");
    assert_eq!(ran.code, Some(0));
    assert!(ran.err.contains("warning: faulty forfeits game"), "{}", ran.err);
    for expected in
        [": crash\n", "log: RuntimeError: planted", "arena solitaire ", "faulty=", "leave out"]
    {
        assert!(ran.out.contains(expected), "{}", ran.out);
    }
}

#[test]
fn a_long_log_is_no_flood_when_each_game_is_within_the_limit_and_its_file_is_capped() {
    let arena = Arena::new();
    let report = arena.report("solitaire", &[&faulty("chatter")], "-n 80 -j 1 --logs logs");
    assert_eq!(report["forfeits"], json!([]));
    let log = fs::read_to_string(arena.path().join("logs/1-faulty.log")).unwrap();
    assert!(log.ends_with("more is left out\n") && log.len() < 1100 << 10);
}

#[test]
fn a_failure_between_games_is_reported_and_costs_no_game() {
    let report = Arena::new().report("match", &[&faulty("one-game"), "random"], "-n 4 -j 1");
    let bot = &report["bots"][0];
    assert_eq!((&bot["restarts"], &bot["fleets_sunk"]), (&json!(3), &json!(4)));
    assert_eq!(report["forfeits"], json!([]));
}

#[test]
fn a_hang_after_the_end_is_named_and_costs_no_game() {
    let options = "-n 2 -j 1 --move-ms 2000 --start-ms 60000";
    let report = Arena::new().report("match", &[&faulty("hang-after-end"), "random"], options);
    let reason = report["bots"][0]["restart_reason"].as_str().unwrap();
    assert!(reason.contains("it hung after `end`"), "{reason}");
    assert_eq!(report["forfeits"], json!([]));
}

#[test]
fn a_refusal_is_reported_and_is_no_forfeit() {
    let (arena, picky) = (Arena::new(), faulty("refuse-salvo"));
    let ran = arena.run("match", &["random", &picky], "--rules salvo");
    assert_eq!(ran.code, Some(1));
    assert!(ran.out.contains("faulty refused the rules: no volleys"), "{}", ran.out);

    for (command, games) in [("match", 10), ("solitaire", 20)] {
        let report = arena.report(command, &["random", &picky, "hunter"], "--rules salvo -n 10");
        assert_eq!((&report["games"], &report["forfeits"]), (&json!(games), &json!([])));
        let bot = &report["bots"][1];
        assert_eq!((&bot["refused"], &bot["games"]), (&json!("no volleys"), &json!(0)));
    }
    arena.assert_no_process_is_left();
}

/// A match that has saved some games, and whose bot now thinks for ever.
fn stalled_match(arena: &Arena) -> Child {
    let child = interruptible()
        .args(["arena", "match", &faulty("stall"), "random"])
        .args("-n 1000000 -j 2 --move-ms 0 --save games --json".split(' '))
        .current_dir(arena.path())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    wait_until(|| arena.path().join("games/game-000004.json").exists());
    fs::write(arena.path().join("stall"), "").unwrap();
    wait_until(|| arena.path().join("stalled").exists());
    child
}

#[test]
fn ctrl_c_prints_the_results_so_far_and_leaves_no_process() {
    let arena = Arena::new();
    let child = stalled_match(&arena);
    press_ctrl_c(&child);
    let output = child.wait_with_output().unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((output.status.code(), &report["stop"]), (Some(1), &json!("interrupted")));
    let saved = arena.files("games", "game-").len();
    assert!(saved >= 4 && saved.is_multiple_of(2));
    assert_eq!((&report["games"], &report["forfeits"]), (&json!(saved), &json!([])));
    arena.assert_no_process_is_left();
}

#[test]
fn no_process_outlives_an_arena_that_is_killed_outright() {
    let arena = Arena::new();
    let (mut child, pids) = (stalled_match(&arena), arena.path().join("pids"));
    assert!(!are_gone(&pids));
    child.kill().and_then(|()| child.wait()).unwrap();
    wait_until(|| are_gone(&pids));
}

#[test]
#[cfg(windows)]
fn a_bot_is_named_as_a_windows_user_types_it() {
    let arena = Arena::new();
    let folder = arena.path().join("Öğrenci İşleri");
    crate::common::run(arena.path(), &["arena", "new", "python", folder.to_str().unwrap()]);
    fs::copy(crate::common::BINARY, arena.path().join("mine.exe")).unwrap();
    for bot in [
        &format!(r#"python "{}\bot.py""#, folder.display()),
        r"new=python3 '.\Öğrenci İşleri\bot.py'",
        r".\mine bot hunter",
        "mine bot hunter",
    ] {
        let report = arena.report("match", &[bot, "random"], "-n 2");
        assert_eq!((&report["games"], &report["forfeits"]), (&json!(2), &json!([])), "{bot}");
    }
    fs::copy(crate::common::project("tests/fixtures/bots/faulty.py"), folder.join("a.py")).unwrap();
    let report = arena.report(
        "match",
        &[r#"python "Öğrenci İşleri\a.py" crash"#, "random"],
        "-n 4 --seed 3",
    );
    let replay =
        shell(report["forfeits"][0]["replay"].as_str().unwrap()).current_dir(arena.path()).output();
    assert!(String::from_utf8(replay.unwrap().stdout).unwrap().contains("RuntimeError: planted"));
}

#[test]
fn mistakes_are_named_before_any_game() {
    let arena = Arena::new();
    fs::write(arena.path().join("file"), "").unwrap();
    for (bots, options, code, message) in [
        (&["densty", "random"][..], "", 1, "`densty` was not found"),
        (&["./file", "random"], "", 1, "`./file` is not executable"),
        (&["random"], "", 2, "a match needs two bots"),
        (&["", "random"], "", 2, "a bot needs a name or a command"),
        (&["random"; 3], "--until-decided", 2, "compares two bots"),
        (&["random"; 2], "--until-decided --alpha NaN", 2, "between 0 and 0.5"),
        (&["random"; 2], "--replay 1", 2, "--seed"),
        (&["random"; 2], "--save file/games", 1, "cannot make file/games"),
    ] {
        let ran = arena.run("match", bots, options);
        assert_eq!((ran.code, ran.out.as_str()), (Some(code), ""), "{}", ran.err);
        assert!(ran.err.contains(message), "{}", ran.err);
    }
}
