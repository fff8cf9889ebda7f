//! `solve --grid` and `fleet`, through the built binary.

mod common;

use common::{Ran, project, run, run_with_input};
use serde_json::{Value, json};

fn solve(options: &str, grid: impl AsRef<[u8]>) -> Ran {
    let words = format!("solve --json --grid - {options}");
    run_with_input(project("."), &Vec::from_iter(words.split_whitespace()), grid.as_ref())
}

/// Each row of a board that has hits on D3, E3 and F3 and a miss on B9, as `write` puts it.
fn board(write: impl Fn(usize, Vec<&str>) -> String) -> String {
    let mark = |row, column| match (row, column) {
        (3, 3..=5) => "X",
        (9, 1) => "O",
        _ => "-",
    };
    (1..=10)
        .map(|row| write(row, (0..10).map(|column| mark(row, column)).collect()) + "\n")
        .collect()
}

fn bare() -> String {
    board(|_, marks| marks.concat())
}

#[test]
fn a_grid_counts_each_layout_once_whichever_shot_sank_its_ship() {
    let count = |answer: Value| answer["layouts"].as_str().unwrap().parse::<u64>().unwrap();
    let ordered = |shots: &str| count(run(project("."), &["solve", "--json", shots]).json());
    let [left, right] =
        ["E3:hit F3:hit D3:sunk=destroyer B9:miss", "E3:hit D3:hit F3:sunk=destroyer B9:miss"]
            .map(ordered);
    assert_eq!(count(solve("--sunk destroyer", bare()).json()), left + right);
    assert_eq!(count(solve("--sunk destroyer=E3-D3", bare()).json()), left);
    assert_eq!(count(solve("--sunk Destroyer=f3", bare()).json()), right);
}

#[test]
fn a_hit_on_a_grid_can_name_its_ship() {
    let numbered = board(|row, marks| format!("{row} {}", marks.concat()));
    let named = "D3:hit=carrier E3:hit=carrier F3:hit=submarine";
    let ordered =
        run(project("."), &["solve", "--json", "--rules", "hasbro", named, "B9:miss"]).json();
    assert_eq!(solve(&format!("--rules hasbro {named}"), numbered).json()["odds"], ordered["odds"]);
}

#[test]
fn every_way_to_write_a_grid_gives_the_same_answer() {
    let clean = solve("--sunk cruiser", bare()).json();
    let referee = "Player2's Hidden Board\n  A B C D E F G H I J\n".to_owned()
        + &board(|row, marks| format!("{row:<2}{}", marks.join(" ")))
        + "\nCarrier\t\t-\nBattleship\t- -\nPatrol Boat\t- - - -\n";
    let ultimate = board(|row, marks| format!("{row:<3}{} ", marks.join(" ").replace('X', "!")))
        + "   1 2 3 4 5 6 7 8 9 10 \nPlayer 1\n";
    let table = "|   | A | B |\n|---|---|---|\n".to_owned()
        + &board(|row, marks| format!("| {row} | {} |", marks.join(" | ")));
    let rows = Vec::from_iter(bare().lines().map(|row| row.to_owned().into_bytes()));
    let lettered = (0..10).map(|column| {
        format!(
            "{} {}\n",
            char::from(b'A' + column as u8),
            String::from_iter(rows.iter().map(|row| char::from(row[column])))
        )
    });
    let wide = format!("\u{feff}{referee}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        referee.replace('\n', "\r\n"),
        ultimate,
        table,
        lettered.collect(),
        bare().to_lowercase().replace('-', ".").replace('\n', "\r"),
        board(|_, marks| marks.join(",")),
        board(|row, marks| format!("{row}. {} {row}", marks.join(" "))),
        bare().replace('O', "0").replace("---", "…"),
    ];
    for text in texts.map(String::into_bytes).into_iter().chain([wide]) {
        let ran = solve("--sunk cruiser", &text);
        assert_eq!(
            (ran.err.as_str(), ran.json()),
            ("", clean.clone()),
            "{}",
            String::from_utf8_lossy(&text)
        );
    }
}

#[test]
fn a_grid_that_cannot_be_read_or_cannot_be_says_why() {
    for (options, grid, cause) in [
        ("", bare().replacen("XXX", "XQX", 1), "line 3: `Q` is no mark"),
        ("", bare().replacen("XXX", "XX", 1), "line 3: the row has 9 cells, but the board has 10"),
        ("", bare().replacen("----------\n", "", 1), "the grid has 9 rows"),
        (
            "",
            board(|row, marks| format!("{row} {0}\t{row} {0}", marks.join(" "))),
            "two boards side by side",
        ),
        (
            "",
            board(|row, marks| format!("{} {}", 11 - row, marks.concat())),
            "line 1: this row should have the heading 1",
        ),
        ("", "-".repeat(70_000), "at most 64 KiB"),
        ("--sunk D3-E3,D3-F3", bare(), "cannot both lie on D3"),
        ("", bare().replacen("----------", "-----------", 1), "line 1: the row has 11 cells"),
        ("", bare().replacen("XXX", "###", 1), "as the shooter sees it"),
        ("--sunk canoe", bare(), "no ship called `canoe`"),
        ("--sunk carrier", bare(), "the Carrier cannot have sunk. That takes 5 hits"),
        ("--sunk cruiser=A1", bare(), "A1 is not marked as a hit"),
        ("--sunk cruiser --sunk cruiser", bare(), "every Cruiser has already been sunk"),
        ("--sunk cruiser --rules ultimate", bare(), "do not announce sinkings"),
        ("--rules russian", bare().replacen("-XXX-", "OXXXO", 1), "must be given as sunk"),
    ] {
        let ran = solve(options, grid);
        assert!(ran.out.is_empty() && ran.err.contains(cause), "{cause}: {}", ran.err);
    }
}

#[test]
fn the_likeliest_square_and_the_coachs_advice_are_told_apart() {
    let words = ["solve", "--rules", "salvo", "E5:miss"];
    let (text, answer) = (
        run(project("."), &words).out,
        run(project("."), &[&words[..], &["--json"]].concat()).json(),
    );
    assert!(text.contains("Likeliest square: F6") && text.contains("Best volley: "), "{text}");
    assert_eq!((&answer["best"], answer["advised"].as_array().unwrap().len()), (&json!("F6"), 5));
}

#[test]
fn a_suggested_fleet_is_rated_the_same_when_it_is_given_back() {
    let fleet = |more: &[&str]| {
        run(project("."), &[&["fleet", "--rules", "examples/lagoon.toml"], more].concat())
    };
    let suggested = fleet(&["--seed", "1"]).out;
    let ships = Vec::from_iter(suggested.split_whitespace().filter(|word| word.contains('=')));
    assert!(suggested.contains("This fleet lasts about"), "{suggested}");
    let (first, again) = (
        fleet(&["--seed", "1", "--json"]).json(),
        fleet(&[&ships[..], &["--json"]].concat()).json(),
    );
    assert_eq!((&first["shots"], &first["ships"]), (&again["shots"], &again["ships"]));
    assert!(fleet(&["ferry=A1-A3"]).err.contains("the Ferry takes 4 cells in a line"));
    assert!(fleet(&["ferry"]).err.contains("its two ends"));
}
