//! `battleship cases`.

mod common;

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::Path;

use battleship_classroom::board::Board;
use battleship_classroom::moves::{self, BadMove};
use battleship_classroom::ships::ShipsFile;
use battleship_core::Rules;
use common::{run, run_with_input};

/// The text of each file of each case.
type Cases = BTreeMap<String, BTreeMap<String, String>>;

fn entries<T>(folder: &Path, read: impl Fn(&Path) -> T) -> BTreeMap<String, T> {
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    entries.map(|entry| (entry.file_name().into_string().unwrap(), read(&entry.path()))).collect()
}

fn make(options: &str) -> Cases {
    let folder = tempfile::tempdir().unwrap();
    let ran = run(&folder, &Vec::from_iter(["cases", "."].into_iter().chain(options.split(' '))));
    assert_eq!((ran.code, ran.err.as_str()), (Some(0), ""));
    entries(folder.path(), |case| entries(case, |file| fs::read_to_string(file).unwrap()))
}

#[test]
fn every_kind_comes_once_before_any_comes_twice() {
    for game in ["referee", "ultimate"] {
        let kinds = make(&format!("--game {game} --seed 1"));
        let mut more = make(&format!("--game {game} --seed 1 --count 35"));
        assert_eq!(more.len(), 35);
        assert!(kinds.keys().all(|name| !name.ends_with("-2")));
        more.retain(|name, _| !name.ends_with("-2"));
        assert_eq!(more, kinds);
        assert_ne!(
            make(&format!("--game {game} --seed 2 --count 1"))["player1-wins"],
            kinds["player1-wins"]
        );
    }
}

#[test]
fn referee_cases_test_what_they_are_named_for() {
    for seed in 0..2 {
        let cases = make(&format!("--game referee --seed {seed}"));
        let output = |name: &str| &cases[name]["Battleship.out"];
        for (name, text) in [
            ("player1-wins", "Player1 Wins!"),
            ("player2-wins", "Player2 Wins!"),
            ("draw", "It is a Draw!"),
            ("missing-files", "IOError: "),
            ("moves-run-out", "kaBOOM"),
        ] {
            assert!(output(name).contains(text), "{name}");
        }
        for name in cases.keys() {
            let errors = match name.as_str() {
                "index-errors" => 12,
                "value-errors" => 8,
                _ if name.starts_with("missing") || name == "bad-board" => 1,
                _ => 2 * usize::from(name.contains("error")),
            };
            assert_eq!(output(name).matches("Error: ").count(), errors, "{name}");
            let is_finished =
                !["missing", "moves-run-out", "bad-board"].iter().any(|it| name.starts_with(it));
            assert_eq!(output(name).contains("Final Information"), is_finished, "{name}");
        }
        assert!(!cases.contains_key("wrapped-moves"));
        assert!(!cases["other-file-names"].contains_key("Player1.txt"));

        let move_files = cases.values().filter_map(|files| files.get("Player2.in"));
        let moves =
            move_files.flat_map(|text| moves::read(&Rules::battle_of_ships(), text.as_bytes()));
        let shapes: HashSet<BadMove> = moves.filter_map(|it| it.cell.err()).collect();
        // The ten that the assignment lists and those off the board, and none of our own.
        assert_eq!(shapes.len(), 11);
        assert!(!shapes.contains(&BadMove::NoComma) && !shapes.contains(&BadMove::Unreadable));
    }
}

#[test]
fn each_class_lies_at_each_edge_in_each_direction_in_games_with_good_input() {
    for seed in 0..3 {
        let cases = make(&format!("--game referee --seed {seed}"));
        let good = cases.values().filter(|files| !files["Battleship.out"].contains("Error"));
        let boards =
            good.flatten().filter(|(name, _)| name.starts_with("Player") && name.ends_with(".txt"));
        let mut met = HashSet::new();
        for (name, text) in boards {
            for ship in battleship_classroom::board::read_layout(
                &Rules::battle_of_ships(),
                name,
                text.as_bytes(),
            )
            .unwrap()
            .ships()
            {
                let places =
                    ship.cells().flat_map(|cell| [("row", cell.row()), ("column", cell.column())]);
                let edges = places.filter(|(_, index)| [0, 9].contains(index));
                met.extend(edges.map(|edge| (ship.class(), ship.direction(), edge)));
            }
        }
        assert_eq!(met.len(), 5 * 2 * 4);
    }
}

#[test]
fn what_the_assignments_do_not_ask_for_needs_all_rules() {
    let folder = tempfile::tempdir().unwrap();
    run(&folder, &["cases", ".", "--game", "referee", "--all-rules", "--count", "32"]);
    assert!(
        fs::read_to_string(folder.path().join("wrapped-moves/Player1.in"))
            .unwrap()
            .contains("1\n0,")
    );
    assert!(
        make("--game ultimate --seed 1").values().all(|files| !files["input.txt"].contains('+'))
    );
}

#[test]
fn boards_have_one_grouping_and_ten_cells_or_eleven() {
    let ten = make("--game referee --seed 3 --count 54");
    let eleven = make("--game referee --seed 3 --count 54 --eleven-cells");
    for (case, files) in ten.iter().filter(|(case, _)| !case.starts_with("bad-board")) {
        assert!(
            files.contains_key("OptionalPlayer1.txt") && files.contains_key("OptionalPlayer2.txt")
        );
        assert_eq!(files["Battleship.out"], eleven[case]["Battleship.out"]);
        for (name, text) in
            files.iter().filter(|(name, _)| name.starts_with("Player") && name.ends_with(".txt"))
        {
            for (text, cells) in [(text, 10), (&eleven[case][name], 11)] {
                assert_eq!(
                    Vec::from_iter(text.lines().map(|row| row.split(';').count())),
                    [cells; 10]
                );
                // Where no ship is in the last column, only the file of ships says which cell is the spare.
                let ships = &files[&format!("OptionalPlayer{}.txt", &name[6..7])];
                let ships = (cells == 11)
                    .then(|| ShipsFile::read(&Rules::battle_of_ships(), "ships", ships.as_bytes()));
                let fleet = Board::read(&Rules::battle_of_ships(), name, text.as_bytes())
                    .unwrap()
                    .fleet(ships.as_ref())
                    .unwrap();
                assert!(fleet.is_certain && fleet.warnings.is_empty(), "{case}/{name}");
            }
        }
    }
}

#[test]
fn ultimate_cases_test_what_they_are_named_for() {
    let cases = make("--game ultimate --seed 1 --all-rules --count 160");
    let table = [
        ("player1-wins", "Player 1 has won!", 1),
        ("player2-wins", "Player 2 has won!", 1),
        ("redone-placement", "Confirm placement", 4),
        ("junk-at-confirm", "Confirm placement", 24),
        ("junk-at-placement", "incorrect format", 8),
        ("junk-at-strike", "incorrect format", 8),
        ("place-format", "incorrect format", 8),
        ("place-coordinates", "Incorrect coordinates", 8),
        ("place-ship-name", "Incorrect ship name", 4),
        ("place-orientation", "Incorrect orientation", 4),
        ("place-already-placed", "is already placed", 2),
        ("place-outside", "outside the board", 6),
        ("place-occupied", "occupied space", 4),
        ("place-order-of-checks", "please try again", 12),
        ("strike-format", "incorrect format", 10),
        ("strike-coordinates", "Incorrect coordinates", 8),
        ("strike-already-struck", "already been struck", 4),
        ("mixed-case", "try again", 0),
        ("upper-case", "try again", 0),
        ("extra-words", "try again", 0),
    ];
    for (kind, text, count) in table {
        let alike = Vec::from_iter(cases.iter().filter(|(name, _)| name.starts_with(kind)));
        assert_eq!(alike.len(), 5);
        for (name, files) in alike {
            assert_eq!(files["output.txt"].matches(text).count(), count, "{name}");
            assert!(files["output.txt"].ends_with("Thanks for playing.\n"), "{name}");
        }
    }
    for (kind, text) in [
        ("padded-lines", "  "),
        ("padded-answers", " \n"),
        ("place-negative", " -"),
        ("strike-negative", "-"),
        ("signs-and-zeros", "+"),
    ] {
        assert!(cases[kind]["input.txt"].contains(text), "{kind}");
    }
    let files = &cases["junk-at-done"];
    assert!(files["input.txt"].contains("\ndon\n"));
    assert_eq!(
        run_with_input(".", &["ultimate"], files["input.txt"].as_bytes()).out,
        files["output.txt"]
    );
}

#[test]
fn ctrl_c_leaves_no_case() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = common::system::interruptible();
    command.args(["cases", "--game", "referee", "--count", "10000"]).arg(folder.path());
    let child = command.stderr(std::process::Stdio::piped()).spawn().unwrap();
    common::system::wait_until(|| fs::read_dir(&folder).unwrap().count() > 1);
    common::system::press_ctrl_c(&child);
    assert_eq!(child.wait_with_output().unwrap().status.code(), Some(1));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn a_folder_with_files_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(".notes"), "mine").unwrap();
    for (target, cause) in [(".", "already has files"), (".notes", "cannot write .notes")] {
        let ran = run(&folder, &["cases", "--game", "referee", target]);
        assert_eq!(ran.code, Some(1));
        assert!(ran.err.contains(cause), "{}", ran.err);
    }
    for bad in ["--count=0", "--eleven-cells"] {
        assert_eq!(run(&folder, &["cases", "--game", "ultimate", bad, "new"]).code, Some(2));
    }
    let left = entries(folder.path(), |file| fs::read_to_string(file).unwrap());
    assert_eq!(left, [(".notes".into(), "mine".into())].into());
}
