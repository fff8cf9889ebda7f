//! Battle of Ships and `check`, through the built binary.

mod common;

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use battleship_classroom::MAX_FILE_SIZE;
use battleship_core::{Ending, Game};
use common::{BINARY, Ran, project, run, shared};
use tempfile::TempDir;

const USUAL: [&str; 4] = ["Player1.txt", "Player2.txt", "Player1.in", "Player2.in"];
const KABOOM: &str = "kaBOOM: run for your life!\n";
/// The last two Patrol Boats make a 2×2 block.
const BOARD: &str = "C;C;C;C;C;;;;;\nB;B;B;B;;;;;;\nB;B;B;B;;;;;;\nD;D;D;;;;;;;\nS;S;S;;;;;;;\n\
                     P;P;;;;;;;;\n;;;;;;;;;\nP;P;;;;;;;;\n;;;;;;;;P;P\n;;;;;;;;P;P\n";
const SINKS: &str = "9,I;9,J;10,I;10,J;1,A;1,B;1,C;1,D;1,E;2,A;2,B;2,C;2,D;3,A;3,B;3,C;3,D;4,A;4,B;4,C;\
                     5,A;5,B;5,C;6,A;6,B;8,A;8,B;";

/// A folder with a game that is drawn in 27 rounds.
struct Folder(TempDir);

impl Folder {
    fn new() -> Folder {
        let folder = Folder(TempDir::new().unwrap());
        USUAL
            .iter()
            .zip([BOARD, BOARD, SINKS, SINKS])
            .fold(folder, |folder, (name, text)| folder.with(name, text))
    }

    fn copy_of(from: &Path) -> Folder {
        let inputs = fs::read_dir(from).unwrap().map(|entry| entry.unwrap().path());
        inputs.fold(Folder(TempDir::new().unwrap()), |folder, path| {
            folder.with(path.file_name().unwrap().to_str().unwrap(), fs::read(&path).unwrap())
        })
    }

    fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Folder {
        fs::write(self.0.path().join(name), contents).unwrap();
        self
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// Also checks that an old `Battleship.out` is replaced by what was printed.
    fn referee_files(&self, args: &[&str]) -> Ran {
        fs::write(self.0.path().join("Battleship.out"), "old\n".repeat(50_000)).unwrap();
        let ran = run(&self.0, args);
        assert!(self.read("Battleship.out") == ran.out, "{}", ran.err);
        ran
    }

    fn referee(&self, options: &[&str]) -> Ran {
        self.referee_files(&[&USUAL, options].concat())
    }
}

fn count(text: &str, start: &str) -> usize {
    text.lines().filter(|line| line.starts_with(start)).count()
}

#[test]
fn reference_games_match_byte_for_byte() {
    let Some(data) = shared("data/referee") else { return };
    let other_names = ["Player1csv.txt", "Player2csv.txt", "Player1put.in", "Player2put.in"];
    for name in ["player1-wins", "player2-wins", "draw", "touching", "other-names"] {
        let ran = Folder::copy_of(&data.join(name)).referee_files(if name == "other-names" {
            &other_names
        } else {
            &USUAL
        });
        assert!(
            ran.out == fs::read_to_string(data.join(name).join("Battleship.out")).unwrap(),
            "{name}"
        );
        assert_eq!((ran.code, ran.err.as_str()), (Some(0), ""), "{name}");
    }
    for (name, class, errors) in [
        ("index-errors", "IndexError: ", 6),
        ("value-errors", "ValueError: ", 4),
        ("assertion-errors", "AssertionError: ", 4),
    ] {
        let ran = Folder::copy_of(&data.join(name)).referee(&[]);
        assert_eq!(
            (count(&ran.out, class), count(&ran.out, "Player1 Wins!"), ran.code),
            (errors, 1, Some(0)),
            "{name}"
        );
    }
    let ran = Folder::copy_of(&data.join("missing-files")).referee(&[]);
    assert_eq!(ran.out, "IOError: input file(s) Player2.txt, Player1.in is/are not reachable.\n");
}

#[test]
fn every_tab_of_a_frame_and_of_the_end() {
    let ran = Folder::new().with("Player2.in", SINKS.replace("8,B", "7,J")).referee(&[]);
    let water: String = (1..=10)
        .map(|row| format!("{row:<2}- - - - - - - - - -\t\t{row:<2}- - - - - - - - - -\n"))
        .collect();
    let letters = "  A B C D E F G H I J\t\t  A B C D E F G H I J\n";
    let first = format!(
        "Battle of Ships Game\n\nPlayer1's Move\n\nRound : 1\t\t\t\t\tGrid Size: 10x10\n\n\
         Player1's Hidden Board\t\tPlayer2's Hidden Board\n{letters}{water}\n\
         Carrier\t\t-\t\t\t\tCarrier\t\t-\nBattleship\t- -\t\t\t\tBattleship\t- -\n\
         Destroyer\t-\t\t\t\tDestroyer\t-\nSubmarine\t-\t\t\t\tSubmarine\t-\n\
         Patrol Boat\t- - - -\t\t\tPatrol Boat\t- - - -\n\nEnter your move: 9,I\n\nPlayer2's Move\n\nRound : 1\t"
    );
    assert_eq!(ran.out[..first.len()], first);
    assert!(ran.out.contains(&format!("move: 7,J\n\nPlayer1 Wins!\n\nFinal Information\n\nPlayer1's Board\t\t\t\tPlayer2's Board\n{letters}")));
    assert!(ran.out.contains(
        "7 - - - - - - - - - O\t\t7 - - - - - - - - - -\n8 X P - - - - - - - -\t\t8 X X -"
    ));
    assert!(ran.out.ends_with(
        "Submarine\tX\t\t\t\tSubmarine\tX\nPatrol Boat\tX X X -\t\t\tPatrol Boat\tX X X X\n\n"
    ));
    assert!(!ran.out.contains(" \n") && ran.code == Some(0));
}

#[test]
fn the_round_is_finished_and_spare_moves_are_ignored() {
    let late = format!("7,A;{SINKS}");
    assert!(
        Folder::new()
            .with("Player1.in", format!("{SINKS}junk;"))
            .referee(&[])
            .out
            .contains("8,B\n\nIt is a Draw!\n")
    );
    assert!(Folder::new().with("Player1.in", &late).referee(&[]).out.contains("\nPlayer2 Wins!\n"));
    assert_eq!(
        count(&Folder::new().with("Player2.in", &late).referee(&[]).out, "Player2's Move"),
        27
    );
}

#[test]
fn the_handout_differs_in_two_ways() {
    let folder = Folder::new();
    assert_eq!(
        folder.referee(&["--handout"]).out,
        folder.referee(&[]).out.replace('\'', "’").trim_end()
    );
}

#[test]
fn a_bad_move_keeps_the_turn_and_the_frame() {
    let ran =
        Folder::new().with("Player1.in", SINKS.replace("9,J;", "11,d;9,I;;+09,j;")).referee(&[]);
    let invalid = "AssertionError: Invalid Operation.";
    assert!(ran.out.contains(&format!("move: 11,d\n\n{invalid}\n\nEnter your move: 9,I\n\n{invalid}\n\nEnter your move:\n\nIndexError: ")));
    assert!(ran.out.contains(".\n\nEnter your move: 9,J\n\nPlayer2's Move"));
    assert!(
        ran.err.contains("Player1.in, line 1, column 10: in `9,I`, the cell has already been shot")
    );
    assert_eq!((count(&ran.out, "Player1's Move"), ran.code), (27, Some(0)));
}

#[test]
fn ships_files_named_and_found() {
    // After 9,I and 9,J a Patrol Boat has sunk only if it is horizontal.
    let is_horizontal =
        |ran: &Ran| ran.out.split("Round : 3\t").nth(1).unwrap().contains("Patrol Boat\tX - - -\n");
    let down = "P1:9,I;down;";
    let doubtful = Folder::new().referee(&[]);
    assert!(
        is_horizontal(&doubtful)
            && doubtful.err.contains("9,I 9,J 10,I 10,J")
            && doubtful.err.contains("--ships1")
    );
    assert!(!is_horizontal(&Folder::new().with("OptionalPlayer2.txt", down).referee(&[])));
    assert!(is_horizontal(&Folder::new().with("OptionalPlayer1.txt", down).referee(&[])));
    assert!(!is_horizontal(
        &Folder::new()
            .with("OptionalPlayer2.txt", "junk")
            .with("s", down)
            .referee(&["--ships2", "s"])
    ));
    assert!(
        Folder::new()
            .with("OptionalPlayer2.txt", "junk")
            .referee(&[])
            .out
            .starts_with("ValueError: OptionalPlayer2.txt, line 1")
    );

    let clear = Folder::copy_of(&project("examples")).with("OptionalPlayer1.txt", down);
    let ran = clear.referee(&[]);
    assert!(ran.code == Some(0) && ran.err.starts_with("warning: OptionalPlayer1.txt"));
    assert!(clear.referee(&["--ships1", "OptionalPlayer1.txt"]).out.starts_with("ValueError: "));
}

#[test]
fn failures_come_in_their_order() {
    let (short, illegal) = (BOARD.replacen(";;", ";", 1), BOARD.replacen('C', "", 1));
    let huge = " ".repeat(MAX_FILE_SIZE + 1);
    let stop = |folder: Folder, args: &[&str], line: &str, cause: &str| {
        let ran = folder.referee_files(args);
        assert!(
            ran.out.starts_with(line) && ran.out.lines().count() == 1 && ran.out.ends_with('\n'),
            "{}",
            ran.out
        );
        assert!(ran.code == Some(1) && ran.err.contains(cause), "{}", ran.err);
    };
    let missing = ["--ships2", "s", "Player1.txt", "./no", ".", "Player2.in"];
    stop(
        Folder::new().with("Player1.txt", &huge),
        &missing,
        "IOError: input file(s) s, ./no, . is/are not reachable.\n",
        "./no",
    );
    stop(
        Folder::new().with("Player1.txt", &short).with("Player2.in", &huge),
        &USUAL,
        KABOOM,
        "Player2.in: the file is over 16 MiB",
    );
    stop(
        Folder::new().with("Player1.txt", &short).with("Player2.txt", &illegal),
        &USUAL,
        "ValueError: Player1.txt, line 1",
        "9 cells",
    );
    stop(
        Folder::new().with("Player1.txt", &illegal).with("Player2.txt", &short),
        &USUAL,
        "AssertionError: Invalid Operation.\n",
        "Player1.txt, line 1",
    );
    let at_the_limit = SINKS.to_owned() + &huge[SINKS.len() + 1..];
    assert_eq!(Folder::new().with("Player2.in", at_the_limit).referee(&[]).code, Some(0));
}

#[test]
fn kaboom_stands_where_the_next_move_would() {
    let folder = Folder::new().with("Player2.in", "1,A;");
    let ran = folder.referee(&["--record", "game.json"]);
    assert!(ran.out.ends_with(&format!("X - - -\n\n{KABOOM}")) && ran.code == Some(1));
    assert!(ran.err.contains("Player 2's moves ran out in round 2"));
    assert_eq!(
        Game::from_record(folder.read("game.json").as_bytes()).unwrap().view().events().len(),
        3
    );

    let after =
        |bad: usize| Folder::new().with("Player1.in", "0,A;".repeat(bad) + SINKS).referee(&[]);
    assert_eq!(after(10_000).code, Some(0));
    let ran = after(10_001);
    assert!(ran.out.ends_with(&format!("Invalid Operation.\n\n{KABOOM}")));
    assert_eq!(count(&ran.out, "Enter your move:"), 10_000);
}

#[test]
fn outputs_that_cannot_be_written_harm_nothing() {
    let folder = Folder::new().with("OptionalPlayer1.txt", "");
    for options in [
        &["--out", "./Player1.in"][..],
        &["--out", "OptionalPlayer1.txt"],
        &["--record", "Player2.txt"],
        &["--record", "Battleship.out"],
        &["--out", "no/such/folder"],
        &["--record", "."],
        &["--out", if cfg!(windows) { "a?b" } else { "/dev/full" }],
    ] {
        let ran = run(&folder.0, &[&USUAL, options].concat());
        assert_eq!((ran.code, ran.out.as_str()), (Some(1), ""), "{options:?}");
        assert!(ran.err.starts_with("error: cannot write"), "{}", ran.err);
    }
    assert_eq!(
        (folder.read("Player1.in").as_str(), fs::read_dir(&folder.0).unwrap().count()),
        (SINKS, 5)
    );
}

#[test]
fn the_transcript_can_be_thrown_away() {
    let (folder, nowhere) = (Folder::new(), if cfg!(windows) { "NUL" } else { "/dev/null" });
    let ran = run(&folder.0, &[USUAL, ["--out", nowhere, "--record", nowhere]].concat());
    assert_eq!(ran.code, Some(0), "{}", ran.err);
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 4);
}

#[test]
fn the_files_are_whole_though_nobody_reads() {
    let folder = Folder::new();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = Command::new(BINARY);
    command.arg("referee").args(USUAL).args(["--out", "o", "--record", "r"]).current_dir(&folder.0);
    assert!(command.stdout(writer).stderr(Stdio::null()).status().unwrap().success());
    assert_eq!(folder.read("o"), folder.referee(&[]).out);
    assert_eq!(
        Game::from_record(folder.read("r").as_bytes()).unwrap().view().ending(),
        Some(&Ending::Draw)
    );
}

#[test]
fn anything_but_four_files_is_bad_usage() {
    let folder = Folder::new().with("play", BOARD);
    for (args, hint) in [
        (&["slove", "A1:hit"][..], "`solve`"),
        (&USUAL[..3], "<MOVES2>"),
        (&["Player1.txt"], "check"),
        (&["Assignment4.py"], "`battleship grade Assignment4.py`"),
        (&[], "Usage"),
    ] {
        let ran = run(&folder.0, args);
        assert!(
            ran.code == Some(2) && ran.err.contains(hint) && ran.out.is_empty(),
            "{args:?}: {}",
            ran.err
        );
    }
    assert_eq!(
        folder.referee_files(&["referee", "play", USUAL[1], USUAL[2], USUAL[3]]).code,
        Some(0)
    );
}

#[test]
fn a_mistyped_command_is_not_taken_for_a_missing_file() {
    let folder = Folder::new().with("Battleship.out", "mine");
    for (word, meant) in
        [("solv", "solve"), ("SOLVE", "solve"), ("chekc", "check"), ("sim", "simulate")]
    {
        let ran = run(&folder.0, &[word, "E5:miss", USUAL[0], USUAL[1]]);
        assert!(ran.code == Some(2) && ran.err.contains(&format!("`{meant}`")), "{}", ran.err);
        assert_eq!(folder.read("Battleship.out"), "mine");
    }
    for first in ["a", "player1", "board1", "solv.txt"] {
        let ran = run(&folder.0, &[first, "b", "c", "d"]);
        assert_eq!(
            ran.out,
            format!("IOError: input file(s) {first}, b, c, d is/are not reachable.\n")
        );
    }
    assert_eq!(
        folder.with("solv", BOARD).referee_files(&["solv", USUAL[1], USUAL[2], USUAL[3]]).code,
        Some(0)
    );
}

#[test]
fn check_points_at_faults_and_draws_good_boards() {
    let folder = Folder::new()
        .with("bad.in", "5,E;E,5;")
        .with("ships", "P1:9,I;down;")
        .with("wrong", "P1:7,A;right;");
    let ran = run(&folder.0, &["check", "Player1.txt", "ships", "Player1.in"]);
    assert!(
        ran.out.contains("   9  -  -  -  -  -  -  -  -  P3 P4    P4 Patrol Boat at 9,J, down"),
        "{}",
        ran.out
    );
    assert!(
        ran.code == Some(0)
            && ran.out.contains("Player1.in: ok, 27 moves")
            && !ran.out.contains("warning")
    );

    let ran = run(&folder.0, &["check", "bad.in"]);
    assert!(ran.out.starts_with("bad.in:1:5: error: in `E,5`, the row and the column are swapped\n  |\n1 | 5,E;E,5;\n  |     ^^^\n"));
    let ran = run(&folder.0, &["check", "--json", "Player1.txt", "wrong", "bad.in", "absent"]);
    let files = &ran.json()["files"];
    assert_eq!(
        (ran.code, &ran.json()["ok"], &files[1]["ok"], &files[3]["ok"]),
        (Some(1), &false.into(), &false.into(), &false.into())
    );
    assert_eq!(
        (&files[2]["faults"][0]["column"], &files[2]["faults"][0]["text"]),
        (&5.into(), &"E,5".into())
    );
}

/// What `check` prints for these moves.
fn check_moves(moves: &str) -> String {
    let ran = run(&Folder::new().with("m", moves).0, &["check", "--as", "moves", "m"]);
    assert_eq!(ran.code, Some(1), "{}", ran.err);
    ran.out
}

#[test]
fn check_keeps_carets_under_faults_after_wide_characters_and_tabs() {
    let expected = r"m:1:1: error: in `戦艦`, the move has no comma
  |
1 | 戦艦;\t1,A;\tE,5;
  | ^^^^
  |
  = help: write the row, a comma and the column, like 5,E

m:1:10: error: in `E,5`, the row and the column are swapped
  |
1 | 戦艦;\t1,A;\tE,5;
  |              ^^^
  |
  = help: write the number first, like 5,E

m: 2 errors
";
    assert_eq!(check_moves("戦艦;\t1,A;\tE,5;"), expected);
}

#[test]
fn check_quotes_part_of_a_long_line_and_gives_its_true_column() {
    let out = check_moves(&format!("1,A;{0}E,5;{0}2,A;", " ".repeat(5000)));
    let lines: Vec<&str> = out.lines().collect();
    assert!(out.starts_with("m:1:5005: ") && lines.iter().all(|line| line.len() <= 100), "{out}");
    assert_eq!(lines[2].find("E,5").unwrap(), lines[3].find("^^^").unwrap(), "{out}");
}

#[test]
fn check_colours_only_when_allowed_and_escapes_control_characters() {
    let folder = Folder::new().with("m", "\x1b[2J\x07\u{202e};");
    let printed = |no_color: &str| {
        let mut command = Command::new(BINARY);
        command.args(["check", "--as", "moves", "m"]).current_dir(&folder.0);
        command.env("CLICOLOR_FORCE", "1").env("NO_COLOR", no_color);
        String::from_utf8(command.output().unwrap().stdout).unwrap()
    };
    let (coloured, plain) = (printed(""), printed("1"));
    assert!(coloured.contains('\x1b') && !coloured.contains("\x1b[2J"), "{coloured:?}");
    assert!(!coloured.contains(['\x07', '\u{202e}']), "{coloured:?}");
    assert!(!plain.contains('\x1b') && plain.contains(r"1 | \u{1b}[2J\u{7}\u{202e};"), "{plain:?}");
}
