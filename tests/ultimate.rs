//! Ultimate Battleships, through the built binary.

mod common;

use std::fs;
use std::io::{Read, Write};

use battleship_core::{Ending, Game, Side};
use common::{BINARY, project, run_with_input, shared};
use portable_pty::{CommandBuilder, PtySize, native_pty_system};
use tempfile::TempDir;

const PLACE: &str =
    "Enter a name, coordinates and orientation to place a ship (Example: Carrier 1 5 h) : ";
const STRIKE: &str = "Choose target coordinates : ";

fn example() -> String {
    fs::read_to_string(project("examples/ultimate.in")).unwrap()
}

/// What is printed in answer to `line`, when it follows the first `after` lines of the example.
fn answer(after: usize, line: &[u8]) -> String {
    let before: String = example().split_inclusive('\n').take(after).collect();
    let printed = |input: &[u8]| run_with_input(".", &["ultimate"], input).out;
    printed(&[before.as_bytes(), line, b"\n"].concat())[printed(before.as_bytes()).len()..].into()
}

#[test]
fn reference_games_match_byte_for_byte() {
    let Some(data) = shared("data/ultimate") else { return };
    let inputs = fs::read_dir(data.join("cases")).unwrap().map(|entry| entry.unwrap().path());
    let inputs: Vec<_> = inputs.filter(|path| path.extension().unwrap() == "in").collect();
    assert!(inputs.len() >= 33);
    for input in inputs {
        let ran = run_with_input(
            &data,
            &["ultimate", "--intro", "intro.txt"],
            &fs::read(&input).unwrap(),
        );
        assert!(ran.out == fs::read_to_string(input.with_extension("out")).unwrap(), "{input:?}");
        assert_eq!(ran.code, Some(0));
    }
    let folder = TempDir::new().unwrap();
    let transcript = folder.path().join("transcript");
    for number in 1..=3 {
        let input = fs::read(data.join(format!("course/input{number}.txt"))).unwrap();
        run_with_input(
            &data,
            &["ultimate", "--intro", "intro.txt", "--transcript", transcript.to_str().unwrap()],
            &input,
        );
        let expected = fs::read_to_string(data.join(format!("course/output{number}.txt"))).unwrap();
        assert!(
            fs::read_to_string(&transcript).unwrap() == expected.replace("\r\n", "\n"),
            "{number}"
        );
    }
}

#[test]
fn mistakes_are_checked_in_order_and_repeat_the_screen() {
    let (format, coordinates) = (
        "Input is in incorrect format, please try again.",
        "Incorrect coordinates given, please try again.",
    );
    let table: [(usize, &[u8], &str); 17] = [
        (1, b"", format),
        (1, b"raft 0 1", format),
        (1, b"raft 0 1.5 x", format),
        (1, b"cruiser 1 2 h \xff", format),
        (1, b"raft 0 1 x", coordinates),
        (1, b"raft 1 -1 x", coordinates),
        (1, b"raft 12345678901234567890123 1 x", coordinates),
        (1, b"raft 1 1 x", "Incorrect ship name given, please try again."),
        (1, b"carrier 1 1 hv", "Incorrect orientation given, please try again."),
        (1, b"CARRIER 9 1 h", "Carrier is already placed, please try again."),
        (2, b"cruiser 1 9 v", "Cruiser cannot be placed outside the board, please try again."),
        (
            1,
            b"cruiser 5 1 V",
            "Cruiser cannot be placed to an already occupied space, please try again.",
        ),
        (12, b"5", format),
        (12, b"11 a", format),
        (12, b"1,1", format),
        (12, b"1 11", coordinates),
        (15, b"+1\t01 again", "That tile has already been struck. Choose another target."),
    ];
    for (after, line, message) in table {
        let screen = answer(after, line);
        assert!(screen.starts_with(&format!("{message}\n1  ")), "{line:?}: {screen}");
        assert!(screen.ends_with(if after < 12 { PLACE } else { STRIKE }));
    }
}

#[test]
fn every_tab_and_space_of_a_screen() {
    let sea = "- - - - - - - - - - ";
    let row = |number: usize| {
        format!(
            "{number:<3}{}\t\t\t{number:<3}{sea}\n",
            if number == 1 { "# # # # # - - - - - " } else { sea }
        )
    };
    let expected = format!(
        "{}   1 2 3 4 5 6 7 8 9 10 \t\t   1 2 3 4 5 6 7 8 9 10 \nPlayer 1\t\t\t\t\t\tPlayer 2\n\n\
         Ships to be placed: Battleship Cruiser Submarine Destroyer \nIt is Player 1's turn to place their ships.\n{PLACE}",
        (1..=10).map(row).collect::<String>()
    );
    assert_eq!(answer(0, "\u{feff}  Carrier +1 01 H please\r".as_bytes()), expected);
}

#[test]
fn confirming_and_yielding_match_the_whole_line() {
    assert_eq!(answer(5, b"y please"), "Confirm placement Y/N : ");
    assert!(
        answer(5, b" N ")
            .contains("Carrier Battleship Cruiser Submarine Destroyer \nIt is Player 1's")
    );
    assert!(
        !answer(5, b"n").contains('#') && answer(5, b" Y").contains("Player 2's turn to place")
    );
    assert_eq!(answer(12, b"1 1"), "Miss.\nType done to yield your turn to player 2 : ");
    assert_eq!(answer(13, b"done now"), "Type done to yield your turn to player 2 : ");
    assert!(answer(13, b" DONE ").starts_with("1  - - - - - - - - - - \t\t\t1  O - "));
    assert!(answer(14, b"1 1").starts_with("Hit!\n1  ! - - - - - - - - - \t\t\t1  O - "));
}

#[test]
fn a_whole_game_with_its_files() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("intro"), "\u{feff}Ahoy\r\n").unwrap();
    let args = ["ultimate", "--intro", "intro", "--transcript", "marked", "--record", "record"];
    let read = |name| fs::read_to_string(folder.path().join(name));
    let recorded = || Game::from_record(read("record").unwrap().as_bytes()).unwrap();
    let cut = |lines| {
        run_with_input(
            &folder,
            &args,
            example().split_inclusive('\n').take(lines).collect::<String>().as_bytes(),
        )
    };

    let ran = cut(11);
    assert_eq!(
        (ran.code, ran.err.as_str()),
        (Some(1), "error: the input ended before the game did\n")
    );
    assert!(read("record").is_err());
    cut(15);
    assert_eq!(recorded().view().events().len(), 2);

    let ran = cut(usize::MAX);
    assert!(
        ran.out.starts_with("Ahoy\n1  ")
            && ran.out.ends_with("Player 2\n\nPlayer 1 has won!\nThanks for playing.\n")
    );
    assert_eq!(read("marked").unwrap(), ran.out.replace(" : 1  ", " : \n1  "));
    assert_eq!(
        (ran.code, recorded().view().ending()),
        (Some(0), Some(&Ending::FleetSunk { winner: Side::One }))
    );
}

#[test]
fn input_is_read_however_it_was_saved() {
    let play = |input: &[u8]| run_with_input(".", &["ultimate"], input);
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| Vec::from_iter(text.encode_utf16().flat_map(bytes));
    let (clean, marked) =
        (play(example().as_bytes()), format!("\u{feff}{}", example().replace('\n', "\r\n")));
    for saved in [
        example().replace('\n', "\r").into_bytes(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
    ] {
        let ran = play(&saved);
        assert_eq!((ran.code, &ran.out), (Some(0), &clean.out));
    }
    assert!(play(&utf16(&example(), u16::to_le_bytes)).err.contains("UTF-16"));
    let refused = play(&[b"carrier 1 1 h \xff\n", example().as_bytes()].concat());
    assert!(refused.code == Some(0) && refused.out.contains("incorrect format"));
}

#[test]
fn a_line_may_have_64_kib() {
    let padded = |length: usize| {
        example().replacen(
            "carrier 1 1 h",
            &("carrier 1 1 h".to_owned() + &" ".repeat(length - 13)),
            1,
        )
    };
    assert_eq!(run_with_input(".", &["ultimate"], padded(65_536).as_bytes()).code, Some(0));
    let ran = run_with_input(".", &["ultimate"], padded(65_537).as_bytes());
    assert_eq!((ran.code, ran.err.as_str()), (Some(1), "error: a line of input is over 64 KiB\n"));
}

#[test]
#[cfg_attr(windows, ignore = "a Windows console redraws, and does not pass the bytes on")]
fn on_a_terminal_neither_player_sees_the_other_fleet() {
    let folder = TempDir::new().unwrap();
    let terminal = native_pty_system().openpty(PtySize::default()).unwrap();
    let mut command = CommandBuilder::new(BINARY);
    command.args(["ultimate", "--transcript", "terminal"]);
    command.cwd(folder.path());
    let mut child = terminal.slave.spawn_command(command).unwrap();
    drop(terminal.slave);
    let (mut screen, mut keys) =
        (terminal.master.try_clone_reader().unwrap(), terminal.master.take_writer().unwrap());
    // Each read ends at a prompt, so prompts must appear before the wait.
    let mut next = || {
        let (mut text, mut byte) = (String::new(), [0]);
        while ![" : ", "go on. ", "playing.\r\n"].iter().any(|end| text.ends_with(end)) {
            screen.read_exact(&mut byte).unwrap();
            text.push(byte[0].into());
        }
        text
    };
    next();
    let mut handed_over = 0;
    for line in example().lines() {
        writeln!(keys, "{line}").unwrap();
        let shown = next();
        assert_eq!(shown.contains("\x1b[2J\x1b[3J"), ["y", "done"].contains(&line));
        if shown.contains("Pass the keyboard") {
            assert!(!shown.contains('#'));
            handed_over += 1;
            writeln!(keys).unwrap();
            next();
        }
    }
    assert!(child.wait().unwrap().success() && handed_over == 4);
    run_with_input(&folder, &["ultimate", "--transcript", "piped"], example().as_bytes());
    assert_eq!(
        fs::read(folder.path().join("terminal")).unwrap(),
        fs::read(folder.path().join("piped")).unwrap()
    );
}
