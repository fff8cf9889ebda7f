//! `solve` and `simulate`, through the built binary.

mod common;

use std::fs;

use common::{Ran, run, shared};
use serde_json::Value;
use tempfile::TempDir;

fn battleship(line: &str) -> Ran {
    run(common::project("."), &line.split(' ').collect::<Vec<_>>())
}

fn numbers(grid: &Value) -> Vec<f64> {
    let number =
        |value: &Value| value.as_f64().unwrap_or_else(|| value.as_str().unwrap().parse().unwrap());
    grid.as_array().unwrap().iter().flat_map(|row| row.as_array().unwrap()).map(number).collect()
}

#[test]
fn reference_positions_match_in_count_and_odds() {
    let Some(positions) = shared("data/positions.jsonl") else { return };
    for line in fs::read_to_string(positions).unwrap().lines() {
        let position: Value = serde_json::from_str(line).unwrap();
        let shots: String = position["shots"]
            .as_array()
            .unwrap()
            .iter()
            .map(|shot| format!(" {}", shot.as_str().unwrap()))
            .collect();
        let command =
            format!("solve --json --rules {}{shots}", position["rules"].as_str().unwrap());
        let (exact, quick) =
            (battleship(&format!("{command} --exact")).json(), battleship(&command).json());
        assert_eq!(exact["layouts"], position["layouts"], "{command}");
        let layouts: f64 = position["layouts"].as_str().unwrap().parse().unwrap();
        let expected: Vec<f64> =
            numbers(&position["covering"]).iter().map(|count| count / layouts).collect();
        let stderr = quick["stderr"].as_f64().unwrap();
        for (answer, tolerance) in [(&exact, 1e-15), (&quick, 1e-15 + 4.5 * stderr)] {
            assert!(
                numbers(&answer["odds"])
                    .iter()
                    .zip(&expected)
                    .all(|(a, b)| (a - b).abs() <= tolerance),
                "{command}"
            );
        }
        assert!(stderr <= 0.01 && quick["layouts"].is_null() != quick["exact"], "{command}");
    }
}

#[test]
fn published_counts() {
    let folder = TempDir::new().unwrap();
    let fleet: String = [5, 4, 3, 3, 2]
        .iter()
        .zip("abcde".chars())
        .map(|(length, name)| format!("[[fleet]]\nname = '{name}'\nlength = {length}\n"))
        .collect();
    for (side, touching, layouts) in [
        (5, "allowed", "80848"),
        (6, "allowed", "6687136"),
        (7, "allowed", "124757096"),
        (8, "allowed", "1142253520"),
        (9, "allowed", "6788392256"),
        (10, "allowed", "30093975536"),
        (10, "never", "3851502784"),
    ] {
        fs::write(
            folder.path().join("r.toml"),
            format!("rows = {side}\ncolumns = {side}\ntouching = '{touching}'\n{fleet}"),
        )
        .unwrap();
        assert_eq!(
            run(&folder, &["solve", "--json", "--exact", "--rules", "r.toml"]).json()["layouts"],
            layouts
        );
    }
    for (rules, layouts) in [
        ("russian", "1855545978831780"),
        ("battle-of-ships", "76712868571608496"),
        ("hasbro", "30093975536"),
        ("german", "26509655816984"),
        ("sea-battle-8", "382820608"),
        ("sea-battle-9", "213723152"),
    ] {
        let answer = battleship(&format!("solve --json --exact --rules {rules}")).json();
        assert_eq!(answer["layouts"], layouts);
    }
    assert_eq!(battleship("solve --json --rules russian").json()["exact"], true);
}

#[test]
fn a_named_hit_and_an_unnamed_sinking_tell_all_they_can() {
    let solve = |line: &str| battleship(&format!("solve --json --rules {line}")).json();
    let cornered = solve("hasbro A1:hit=carrier B1:hit=destroyer");
    assert_eq!([&cornered["odds"][1][0], &cornered["odds"][4][0]], [1.0, 1.0]);
    let [unnamed, named] =
        ["sunk", "sunk=submarine"].map(|end| solve(&format!("german E5:hit E6:{end}")));
    assert_eq!(unnamed["odds"], named["odds"]);
    assert_eq!(unnamed["odds"][6][4], 0.0);
    let [unnamed, named] =
        ["sunk", "sunk=destroyer"].map(|end| solve(&format!("russian E5:hit E6:{end}")));
    assert_eq!(unnamed["odds"], named["odds"]);
    assert_eq!([&unnamed, &named].map(|it| it["notes"].as_array().unwrap().len()), [0, 1]);
}

#[test]
fn the_length_taken_is_said_where_editions_differ() {
    let said = battleship("solve E5:hit E6:hit E7:sunk=destroyer").out;
    assert!(said.contains("The Destroyer was taken to have 2 cells. It has 3 under"), "{said}");
    assert!(!battleship("solve A1:hit A2:hit A3:hit A4:hit A5:sunk=carrier").out.contains("taken"));
}

#[test]
fn hasbro_s_board_is_turned_in_the_drawing_alone() {
    let map = battleship("solve --rules hasbro B1:miss").out;
    assert!(map.starts_with("      1    2 ") && map.contains("\n B    o "), "{map}");
    assert_eq!(battleship("solve --json --rules hasbro B1:miss").json()["odds"][0][1], 0.0);
}

#[test]
fn rough_odds_come_with_a_warning() {
    let rough = battleship("solve --json --rules german --samples 1000");
    assert!(rough.json()["stderr"].as_f64() > Some(0.02) && rough.err.contains("odds are rough"));
    assert_eq!(battleship("solve --rules german").err, "");
}

#[test]
fn ties_go_to_reading_order_and_a_sunk_fleet_has_no_best() {
    assert_eq!(battleship("solve --json").json()["best"], "E5");
    let sunk = "A1:hit A2:hit A3:hit A4:sunk=ferry C1:hit C2:sunk=fishing-boat E1:hit E2:sunk=fishing-boat G1:hit g2:SUNK=Fishing-Boat";
    let answer = battleship(&format!("solve --json --rules examples/lagoon.toml {sunk}")).json();
    assert_eq!(
        (&answer["best"], &answer["layouts"], &answer["odds"][0][0]),
        (&Value::Null, &"1".into(), &1.0.into())
    );
}

#[test]
fn the_order_of_sinkings_counts() {
    let odds_of_d1 = |shots| {
        battleship(&format!("solve --json {shots} A2:miss B2:miss C2:miss")).json()["odds"][0][3]
            .clone()
    };
    assert_eq!(odds_of_d1("A1:hit B1:sunk=destroyer C1:hit"), 1.0);
    assert_eq!(battleship("solve A1:hit B1:hit C1:sunk=destroyer A2:miss").code, Some(1));
}

#[test]
fn a_bad_history_names_the_first_bad_shot() {
    let scattered = "A1:hit C3:hit E5:hit G7:hit I9:hit J2:hit H4:hit B8:hit D10:hit F1:hit";
    let heap: String = "56"
        .chars()
        .flat_map(|row| ('A'..='I').map(move |column| format!(" {column}{row}:hit")))
        .collect();
    for (history, message) in [
        (&format!("--rules battle-of-ships{heap}")[..], "shot 18, I6:hit"),
        ("E5:miss A1:hit A2:miss B1:miss J9:hit", "shot 4, B1:miss"),
        ("A1:sunk=carrier K1:miss", "shot 1, A1:sunk=carrier"),
        ("A1:miss K1:miss", "shot 2, K1:miss: K1 is off the board"),
        ("A1:miss a1:hit", "shot 2, a1:hit: A1 has already been shot"),
        ("A1:sunk=raft", "shot 1, A1:sunk=raft: the fleet has no ship called `raft`"),
        ("A1", "shot 1, A1: write a shot as"),
        (
            "--rules ultimate A1:hit A2:sunk=destroyer",
            "shot 2, A2:sunk=destroyer: these rules do not announce",
        ),
        ("E5:hit=carrier", "as the hasbro rules do"),
        ("--rules hasbro A1:hit=carrier J9:hit=carrier", "J9 cannot be a hit on the Carrier"),
        ("--rules hasbro B7:hit=patrol-boat B8:hit=patrol-boat", "so mark it as sunk"),
        ("--rules hasbro B7:hit=destroyer B8:sunk=destroyer", "It has 2 under classic"),
        ("--rules german E5:hit F6:hit", "without touching another"),
        ("--rules german E5:sunk", "E5 cannot have sunk a ship"),
        ("E5:hit E6:hit E7:sunk", "say which ship sank at E7: Cruiser, Submarine, Destroyer"),
        ("--rules russian E5:hit F6:hit", "shot 2, F6:hit"),
        ("--rules battle-of-ships J10:hit J9:miss I10:miss A1:miss", "shot 3, I10:miss"),
        (&format!("--rules battle-of-ships {scattered}"), "shot 10, F1:hit"),
        (&format!("--exact --rules battle-of-ships {scattered}"), "shot 10, F1:hit"),
    ] {
        let ran = battleship(&format!("solve {history}"));
        assert!(
            ran.code == Some(1) && ran.out.is_empty() && ran.err.contains(message),
            "{history}: {}",
            ran.err
        );
    }
}

#[test]
fn the_heat_map_reads_without_colour() {
    let map = battleship("solve A1:hit B1:sunk=destroyer J10:miss E5:hit").out;
    assert!(
        map.contains(" 1    X    #  ")
            && map.contains("   o \n")
            && map.contains("[")
            && !map.contains('\x1b'),
        "{map}"
    );
}

#[test]
fn a_count_that_is_too_large_is_refused_and_a_sample_is_not() {
    let folder = TempDir::new().unwrap();
    let fleet: String =
        (1..=40).map(|n| format!("[[fleet]]\nname = 'S{n}'\nlength = {}\n", 1 + n % 2)).collect();
    fs::write(folder.path().join("r.toml"), format!("rows = 26\ncolumns = 26\n{fleet}")).unwrap();
    let refused = run(&folder, &["solve", "--exact", "--rules", "r.toml"]);
    assert!(refused.code == Some(1) && refused.err.contains("2 GiB"), "{}", refused.err);
    let sampled =
        run(&folder, &["solve", "--json", "--samples", "2000", "--rules", "r.toml"]).json();
    assert!(
        (numbers(&sampled["odds"]).iter().sum::<f64>() - 60.0).abs() < 1e-6
            && sampled["exact"] == false
    );
}

#[test]
fn a_simulation_depends_on_its_seed_and_not_on_threads() {
    let simulate = |seed: &str, threads: &str| {
        let mut command = std::process::Command::new(common::BINARY);
        command
            .args(["simulate", "--json", "--bot", "admiral", "--games", "12", "--seed", seed])
            .env("RAYON_NUM_THREADS", threads);
        serde_json::from_slice::<Value>(&command.output().unwrap().stdout).unwrap()
    };
    let report = simulate("1", "1");
    assert_eq!(report, simulate("1", "3"));
    assert_ne!(report["histogram"], simulate("2", "1")["histogram"]);

    let games = report["histogram"].as_object().unwrap().iter();
    let mut shots: Vec<f64> = games
        .flat_map(|(shots, count)| vec![shots.parse().unwrap(); count.as_u64().unwrap() as usize])
        .collect();
    shots.sort_by(f64::total_cmp);
    let mean = shots.iter().sum::<f64>() / 12.0;
    let stderr =
        (shots.iter().map(|shots| (shots - mean).powi(2)).sum::<f64>() / 11.0 / 12.0).sqrt();
    for (field, expected) in
        [("mean", mean), ("stderr", stderr), ("median", (shots[5] + shots[6]) / 2.0)]
    {
        assert!((report[field].as_f64().unwrap() - expected).abs() < 1e-9, "{field}");
    }
}

#[test]
fn each_line_of_input_is_a_position_however_it_was_saved() {
    let folder = tempfile::tempdir().unwrap();
    let lines = [
        "",
        "A1:hit, A2:sunk=Patrol Boat  B2:miss",
        "A1:hit A2:miss B1:miss",
        "nonsense",
        "E5:miss",
    ];
    let options = ["solve", "--json", "--rules", "battle-of-ships", "--samples", "1000"];
    let batch =
        |bytes: &[u8]| common::run_with_input(&folder, &[&options[..], &["-"]].concat(), bytes);
    let ran = batch(lines.join("\n").as_bytes());
    assert_eq!((ran.code, ran.out.lines().count()), (Some(1), lines.len()));
    assert!(
        ran.err.contains("line 3: no layout fits") && ran.err.contains("line 4: shot 1"),
        "{}",
        ran.err
    );
    for (line, answer) in lines.iter().zip(ran.out.lines()) {
        let alone = common::run(&folder, &[&options[..], &[line]].concat());
        assert_eq!(alone.code == Some(0), !answer.starts_with(r#"{"error":"#), "{line}");
        assert!(alone.code != Some(0) || alone.out.trim_end() == answer, "{line}");
    }
    let utf_16 = format!("\u{feff}{}\r\n", lines.join("\r\n"));
    assert_eq!(
        batch(&Vec::from_iter(utf_16.encode_utf16().flat_map(u16::to_le_bytes))).out,
        ran.out
    );
    assert_eq!(batch(lines.join("\r").as_bytes()).out, ran.out);
    assert!(batch(&[b'x'; 70_000]).err.contains("at most 64 KiB"));
}

#[test]
fn a_line_is_answered_before_the_next_is_read() {
    use std::io::{BufRead, BufReader, Write};
    use std::process::{Command, Stdio};
    let mut command = Command::new(common::BINARY);
    let mut solver =
        command.args(["solve", "-"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut answers = BufReader::new(solver.stdout.take().unwrap()).lines();
    for (line, best) in [("\n", "E5"), ("A1:hit A2:miss\n", "B1")] {
        solver.stdin.as_ref().unwrap().write_all(line.as_bytes()).unwrap();
        assert!(
            answers.next().unwrap().unwrap().starts_with(&format!("Likeliest square: {best} "))
        );
    }
    assert!(solver.wait().unwrap().success());
}
