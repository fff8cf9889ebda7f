//! What habits and wrong facts cost, and what a scheme changes.

mod common;

use std::sync::Arc;

use battleship_marking::{Case, Course, Scheme};
use common::{REFEREE, ULTIMATE, lines, percent, reasons, rows, sheet, sheet_under, without};

type Change = fn(&str) -> String;
type AnyChange<'a> = &'a dyn Fn(&str) -> String;

#[track_caller]
fn assert_one_habit(cases: &'static [Arc<Case>], habits: &[(&str, Change)]) {
    let mut failures = String::new();
    for (name, change) in habits {
        let sheet = sheet(cases, change);
        let found = Vec::from_iter(
            sheet.deductions.iter().map(|it| it.habit.as_ref().map(ToString::to_string)),
        );
        if found != [Some(name.to_string())] || !(96.0..=98.0).contains(&percent(&sheet)) {
            failures += &format!("for {name}:\n{}", reasons(&sheet));
        }
    }
    assert!(failures.is_empty(), "{failures}");
}

#[test]
fn a_habit_of_the_referee_is_charged_once() {
    assert_one_habit(
        &REFEREE,
        &[
            ("capitals", |text| text.replace("Player2", "PLayer2").replace("PLayer2.", "Player2.")),
            ("wording-hidden", |text| text.replace("Hidden", "Hiden")),
            ("wording-board", |text| text.replace("Board", "Bord")),
            ("wording-move", |text| text.replace("'s Move", "'s Turn")),
            ("wording-enter", |text| text.replace("Enter your", "Entre your")),
            ("wording-round", |text| text.replace("Round", "Rund")),
            ("wording-battle", |text| text.replace("Battle of Ships Game", "Welcome aboard")),
            ("wording-patrol", |text| text.replace("Patrol Boat", "Petrol Boat")),
            ("wording-wins", |text| text.replace("Wins!", "has won the game!")),
            ("punctuation", |text| text.replace("Wins!", "Wins").replace("Draw!", "Draw.")),
            ("spacing", |text| text.replace('\t', "    ")),
            ("spacing", |text| text.replace("Player1's", "Player 1's")),
            ("spacing", |text| rows(text, |row| row.replace(' ', ""))),
            ("trailing-space", |text| rows(text, |row| format!("{row} "))),
            ("blank-lines", |text| text.replace("\n\n", "\n")),
            ("blank-lines", |text| text.replace('\n', "\n\n")),
            ("blank-lines", |text| text.replace("\n\nEnter", "Enter")),
            ("extra-line", |text| text.replace("Enter your", "debug 3 4\nEnter your")),
            ("extra-line", |text| {
                text.replace("Player1's Move", "--------------------\nPlayer1's Move")
            }),
            ("extra-line", |text| text.replace("Round :", "Good luck!\n\nRound :")),
            ("extra-line", |text| {
                if text.contains("Final") {
                    format!("{text}Thanks for playing\n")
                } else {
                    text.into()
                }
            }),
            ("extra-line", |text| {
                text.replace("\n\nCarrier", "\n  A B C D E F G H I J\n\nCarrier")
            }),
            ("extra-line", |text| {
                text.replace("Player2's Move", "Player2's board was hit\nPlayer2's Move")
            }),
            ("extra-line", |text| {
                text.replace("Ships Game\n", "Ships Game\nInvalid moves are skipped.\n")
            }),
            ("extra-line", |text| {
                rows(
                    text,
                    |row| if row.starts_with("10") { format!("{row}\n{row}") } else { row.into() },
                )
            }),
            ("wording-enter", |text| text.replace("Enter your move:", "Shot:")),
            ("wording-draw", |text| text.replace("Draw!", "Drw!")),
            ("wording-wins", |text| text.replace("Wins!", "Wns!")),
            ("wording-it", |text| text.replace("It is a Draw!", "Tie game")),
            ("wording-player", |text| {
                text.replace("1 Wins!", "2 Loses!").replace("2 Wins!", "1 Loses!")
            }),
            ("punctuation", |text| text.replace(",B\n\nPlayer", "B\n\nPlayer")),
            ("missing-title", |text| text.replace("Battle of Ships Game\n\n", "")),
            ("missing-captions", |text| without(text, &["'s Hidden Board", "'s Board"])),
            ("missing-column-labels", |text| without(text, &["A B C D E"])),
            ("missing-final-heading", |text| text.replace("Final Information\n\n", "")),
            ("board-symbols", |text| rows(text, |row| row.replace('O', "0"))),
            ("board-symbols", |text| rows(text, |row| row.replace('X', "x").replace('-', "."))),
            ("error-names", |text| text.replace("Error:", " Error:")),
            ("wording-assertionerror", |text| text.replace("Invalid Operation.", "Invalid move")),
            ("wording-ioerror", |text| text.replace("file(s)", "files")),
        ],
    );
}

#[test]
fn a_habit_of_ultimate_is_charged_once() {
    assert_one_habit(
        &ULTIMATE,
        &[
            ("capitals", |text| text.replace("Hit!", "HIT!")),
            ("wording-target", |text| text.replace("Choose target", "Choose your target")),
            ("wording-incorrect", |text| {
                text.replace("Incorrect", "Wrong").replace("incorrect", "wrong")
            }),
            ("wording-thanks", |text| text.replace("Thanks for", "Thank you for")),
            ("punctuation", |text| text.replace("Miss.", "Miss!")),
            ("spacing", |text| text.replace('\t', "    ")),
            ("trailing-space", |text| text.replace(" \n", "\n")),
            ("blank-lines", |text| text.replace("Player 2\n\n", "Player 2\n")),
            ("extra-line", |text| text.replace("It is Player", "[3, 4]\nIt is Player")),
            ("extra-line", |text| text.replace("h) : ", "h) : Your ship? ")),
            ("wording-confirm", |text| {
                text.replace("Confirm placement Y/N :", "Are you sure? (y/n)")
            }),
            ("wording-choose", |text| {
                text.replace("Choose target coordinates :", "Where to shoot?")
            }),
            ("wording-type", |text| {
                ["1", "2"].iter().fold(text.into(), |text, to| {
                    text.replace(
                        &format!("Type done to yield your turn to player {to} :"),
                        "Write done:",
                    )
                })
            }),
            ("punctuation", |text| text.replace("placed:", "placed")),
            ("wording-hit", |text| text.replace("Hit!", "You hit a ship!")),
            ("wording-has", |text| text.replace("has won!", "is the winner, well done")),
            ("wording-that", |text| {
                text.replace(
                    "That tile has already been struck. Choose another target.",
                    "You already shot there",
                )
            }),
            ("missing-thanks", |text| without(text, &["Thanks for"])),
            ("missing-turn-line", |text| without(text, &["'s turn to"])),
            ("missing-prompt", |text| text.replace("Choose target coordinates : ", "")),
            ("board-symbols", |text| rows(text, |row| row.replace('!', "X"))),
        ],
    );
}

fn many_habits(text: &str) -> String {
    let text = text.replace("Hidden", "Hiden").replace("Round", "round").replace("Wins!", "Wins");
    text.replace("Enter your", "Entre your")
        .replace('\t', " ")
        .replace("\n\n", " \n")
        .replace("Final", "Fnal")
}

#[test]
fn all_habits_together_stop_at_the_cap_and_hide_no_bug() {
    let habits = sheet(&REFEREE, &many_habits);
    assert_eq!((percent(&habits), habits.deductions.len()), (85.0, 8), "{}", reasons(&habits));
    let with_bug =
        sheet(&REFEREE, &|text| many_habits(&text.replace("It is a Draw!", "Player1 Wins!")));
    assert!(percent(&with_bug) < 85.0 && reasons(&with_bug).contains("so it is a draw"));
}

#[test]
fn text_that_only_error_cases_have_is_free() {
    let change = |text: &str| {
        if text.contains("Error") { text.replace("Round", "Oh dear\nRound") } else { text.into() }
    };
    assert_eq!(percent(&sheet(&REFEREE, &change)), 100.0);
}

fn blank_statuses(text: &str) -> String {
    let is_status = |line: &str| {
        ["Carrier", "Battleship", "Destroyer", "Submarine", "Patrol"]
            .iter()
            .any(|it| line.starts_with(it))
    };
    lines(text, |line| Some(if is_status(line) { line.replace('X', "-") } else { line.into() }))
}

fn without_messages(text: &str) -> String {
    let is_message = |rest: &str| rest.ends_with("try again.") || rest.ends_with("another target.");
    let shorten = |line: &str| match line.rsplit_once(" : ") {
        Some((prompt, rest)) if is_message(rest) => format!("{prompt} : "),
        _ => format!("{line}\n"),
    };
    text.lines().map(shorten).collect()
}

#[test]
fn credit_follows_how_much_is_right() {
    let bad_moves = ["IndexError", "ValueError", "AssertionError"];
    let blank = |text: &str| {
        rows(text, |row| row.replace(['X', 'O', '!', '#', 'C', 'B', 'D', 'S', 'P'], "-"))
    };
    let table: [(&'static [Arc<Case>], AnyChange, _); 12] = [
        (&REFEREE, &|text| rows(text, |row| row.replace('X', "O")), 55.0..=75.0),
        (&REFEREE, &|text| rows(text, |row| row.replace('X', "-")), 55.0..=75.0),
        (&REFEREE, &|text| without(text, &bad_moves), 50.0..=80.0),
        (
            &REFEREE,
            &|text| without(&blank_statuses(&blank(text)), &["Error", "kaBOOM", "Wins", "Draw"]),
            1.0..=20.0,
        ),
        (&REFEREE, &blank_statuses, 80.0..=92.0),
        (&REFEREE, &|_| "Battle of Ships Game\n".into(), 0.0..=0.0),
        (
            &REFEREE,
            &|_| "IndexError: a\nValueError: b\nAssertionError: Invalid Operation.\n".repeat(3),
            0.0..=15.0,
        ),
        (&ULTIMATE, &|text| rows(text, |row| row.replace('!', "O")), 55.0..=75.0),
        (
            &ULTIMATE,
            &|text| rows(&text.replace("Hit!", "Miss."), |row| row.replace('!', "-")),
            50.0..=75.0,
        ),
        (&ULTIMATE, &without_messages, 50.0..=80.0),
        (&ULTIMATE, &|text| without(&blank(&without_messages(text)), &["has won"]), 1.0..=20.0),
        (&ULTIMATE, &|_| "Welcome\n".into(), 0.0..=0.0),
    ];
    for (index, (cases, change, range)) in table.into_iter().enumerate() {
        let sheet = sheet(cases, change);
        assert!(
            range.contains(&percent(&sheet)),
            "{index}: {}%\n{}",
            percent(&sheet),
            reasons(&sheet)
        );
        assert!(sheet.deductions[0].habit.is_none(), "{index}: {}", reasons(&sheet));
    }
}

#[test]
fn a_wrong_fact_that_recurs_is_never_a_habit() {
    let table: [(&'static [Arc<Case>], Change, &str); 9] = [
        (
            &REFEREE,
            |text| text.replace("Player2's Move", "Player1's Move"),
            "it is Player 2's turn",
        ),
        (&REFEREE, |text| text.replace("Round : 1", "Round : 2"), "round 1 is shown as round 2"),
        (&REFEREE, |text| text.replace("Player2 Wins", "Player1 Wins"), "a win for Player 2"),
        (
            &REFEREE,
            |text| without(text, &["Enter your move"]),
            "no line reads as `Enter your move: ",
        ),
        (
            &REFEREE,
            |text| text.replace("IndexError", "ValueError"),
            "needs an IndexError, not a ValueError",
        ),
        (
            &REFEREE,
            |text| text.replace("ValueError:", "IndexError: or\nValueError:"),
            "more than one class",
        ),
        (
            &ULTIMATE,
            |text| text.replace("Incorrect ship name given, please try again.", "No good."),
            "does not say so",
        ),
        (
            &ULTIMATE,
            |text| {
                lines(text, |line| {
                    Some(match line.split_once(" is already placed") {
                        Some((before, after)) => format!(
                            "{}: Destroyer is already placed{after}",
                            before.rsplit_once(':').unwrap().0
                        ),
                        None => line.into(),
                    })
                })
            },
            "names another ship",
        ),
        (
            &ULTIMATE,
            |text| text.replace("to player 2", "to player 1"),
            "the turn goes to Player 2, but",
        ),
    ];
    for (cases, change, message) in table {
        let sheet = sheet(cases, &change);
        let meaning = reasons(&sheet);
        assert!(
            sheet.deductions.len() == 1
                && sheet.deductions[0].habit.is_none()
                && meaning.contains(message),
            "{meaning}"
        );
    }
}

#[test]
fn a_scheme_changes_weights_and_the_cap_and_accepts_habits() {
    let under = |toml: &str, change: Change| {
        sheet_under(
            &Scheme::from_toml(Course::Referee, toml.as_bytes()).unwrap(),
            &REFEREE,
            &change,
        )
    };
    let no_io_error: Change = |text| without(text, &["IOError"]);
    assert_eq!(under("", no_io_error).points.get(), 46.0);
    assert_eq!(under("weights.IOError = 0", no_io_error).points.get(), 50.0);
    let rescaled = under("[points]\ncorrectness = 0\nexceptions = 10", no_io_error);
    assert_eq!((rescaled.points.get(), rescaled.out_of.get()), (8.0, 10.0));
    assert_eq!(percent(&under("presentation.cap = 4", many_habits)), 96.0);
    let accepted =
        under("presentation.accept = ['wording-hidden']", |text| text.replace("Hidden", "Hiden"));
    assert!(accepted.counts.all_passed() && accepted.deductions.is_empty());
}

#[test]
fn a_faulty_scheme_is_refused_with_the_cause() {
    for (toml, cause) in [
        ("[pionts]", "line 1: unknown field `pionts`"),
        ("game = 'ultimate'", "a scheme for Ultimate Battleships"),
        ("weights.prompts = 1", "[weights] has no `prompts`: it has AssertionError, "),
        ("weights.play = -1", "from 0 to"),
        ("weights.play = nan", "from 0 to"),
        ("presentation.cap = 101", "from 0 to 100"),
        ("\npresentation.accept = ['spaces']", "line 2: `spaces` is no habit"),
        ("points = { correctness = 0, exceptions = 0 }", "some points"),
        ("[[override]]\nstudent = 'a'\npoints = 51\nreason = 'b'", "from 0 to 50"),
        ("[[override]]\nstudent = 'a'\npoints = 5", "missing field `reason`"),
    ] {
        let error = Scheme::from_toml(Course::Referee, toml.as_bytes()).unwrap_err().to_string();
        assert!(error.contains(cause), "{toml}: {error}");
    }
}
