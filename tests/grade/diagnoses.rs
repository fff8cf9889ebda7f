//! Solutions that are right pass, and each planted fault gets a diagnosis that points at it.

use crate::common::shared;
use crate::{Desk, assert_says};

/// A quirk, a case that catches it, the fault's name and part of its message.
type Planted = (&'static str, &'static str, &'static str, &'static str);

#[rustfmt::skip]
const REFEREE: [Planted; 38] = [
    ("no-draws", "draw", "winner", "both fleets are sunk in the same round, so it is a draw"),
    ("no-last-shot", "player1-wins", "game-end", "before Player 2 has finished the round"),
    ("greedy", "touching-ships", "sinking", "a Battleship is shown sunk after the hit at 4,E, but 4,F has not been hit"),
    ("greedy-down", "touching-ships", "sinking", "a Battleship is shown sunk after the hit at 6,B, but 7,B has not been hit"),
    ("sunk-at-first-hit", "draw", "sinking", "after the hit at 5,C, but 4,C has not been hit"),
    ("marks-by-ship", "draw", "sinking", "must turn to `X` from the left"),
    ("swapped", "player1-wins", "swapped", ": the row and the column are swapped"),
    ("ships-shown", "draw", "ships-shown", "ships are hidden until the end"),
    ("never-revealed", "player1-wins", "board", "was never hit, so it must show `P`, not `-`"),
    ("round-zero", "draw", "turn", "round 1 is shown as round 0"),
    ("spaces-for-tabs", "draw", "white-space", "expected 5 tabs, but found 19 spaces"),
    ("trailing-space", "draw", "white-space", "found 1 space and 1 line end"),
    ("appends", "draw", "file-not-replaced", "is appended to"),
    ("overwrites", "draw", "file-not-replaced", "is written over"),
    ("other-file", "draw", "file-not-written", "Battleship.out is not written"),
    ("file-lacks-title", "draw", "text", "the line `Battle of Ships Game` is missing"),
    ("fixed-names", "other-file-names", "needless-error", "all four files are there"),
    ("first-line-only", "wrapped-moves", "needless-error", "the game can go on, but the kaBOOM line"),
    ("first-missing-only", "missing-files", "text", "Player2.txt, Player1.in is/are"),
    ("no-kaboom", "moves-run-out", "stops-early", "the kaBOOM line must come last"),
    ("lost-turn", "assertion-error-row", "lost-turn", "Player 1 loses the turn after the error for `11,A;`"),
    ("lost-turn", "value-errors", "lost-turn", "Player 1 loses the turn after the error for `A,1;`"),
    ("silent-errors", "value-errors", "missing-error", "needs a ValueError, but the game goes on"),
    ("repeats", "assertion-error-repeated-shot", "missing-error", "has already been shot"),
    ("row-zero", "assertion-error-row-zero", "missing-error", "in `0,A;` the cell is off the board"),
    ("wrong-class", "index-error-no-row", "wrong-error", "needs an IndexError, not a ValueError"),
    ("own-assertion", "assertion-error-column", "text", "`AssertionError: Invalid Operation.`"),
    ("spaced-class", "index-error-only-row", "text", "must start with `IndexError:`, not `Index Error:"),
    ("one-wording", "index-errors", "explanation", "`;` and `,;` get the same explanation"),
    ("no-class", "value-errors", "text", "must start with `ValueError:`, not `That move is no good"),
    ("gives-up", "value-errors", "stops-early", "the game stops after the error for `A,1;`"),
    ("errors-before-game", "value-errors", "early-error", "the error for `A,1;` is right, but comes early"),
    ("errors-before-round", "assertion-error-row", "early-error", "is right, but comes early"),
    ("errors-at-end", "value-errors", "missing-error", "is right, but comes late"),
    ("stuck", "value-errors", "flooded-output", "flooded standard output"),
    ("file-only", "draw", "no-output", "nothing is printed"),
    ("uncaught --swallows", "value-errors", "crash", "an `except` hid it: ValueError: They are swapped."),
    ("uncaught", "value-errors", "crash", "the program crashed: ValueError: They are swapped."),
];

#[rustfmt::skip]
const ULTIMATE: [Planted; 21] = [
    ("no-strip", "padded-answers", "prompt", "` y ` is a good answer, but the prompt comes again"),
    ("isdigit", "strike-negative", "wrong-error", "off the board, but it gets the message for the format"),
    ("boards-after-miss", "player1-wins", "extra-boards", "extra boards are shown here"),
    ("uncaught --swallows", "strike-format", "crash", "an `except` hid it: ValueError: invalid literal"),
    ("first-cell-only", "place-occupied", "missing-error", "on another ship, but it gets no message"),
    ("zero-allowed", "strike-coordinates", "missing-error", "`0 3` has a coordinate that is off the board"),
    ("repeats", "strike-already-struck", "missing-error", "has been struck before"),
    ("no-last-row", "bottom-right-edges-a", "needless-error", "is good, but it gets the message for"),
    ("case-sensitive", "mixed-case", "needless-error", "is good, but it gets the message for the ship name"),
    ("no-extra-words", "extra-words", "needless-error", "is good, but it gets the message for the format"),
    ("lower-case-name", "place-already-placed", "text", "capital letters count"),
    ("swapped", "player1-wins", "swapped", "x and y are swapped"),
    ("ships-shown", "player1-wins", "ships-shown", "on Player 1's board, though Player 2 is at the keyboard"),
    ("one-shot", "player1-wins", "turn", "is asked to yield the turn, but has not missed"),
    ("lost-turn", "strike-format", "lost-turn", "after `3`, Player 1 must be asked again"),
    ("one-always-wins", "player2-wins", "winner", "a win for Player 2, but `Player 1 has won!`"),
    ("no-clearing", "redone-placement", "prompt", "`n` must clear Player 1's ships"),
    ("yes-is-y", "junk-at-confirm", "prompt", "`yes` is not `y` or `n`"),
    ("anything-is-done", "junk-at-done", "prompt", "`ok` is not `done`"),
    ("no-trailing-spaces", "player1-wins", "white-space", "but found 1 line end"),
    ("uncaught", "strike-format", "crash", "the program crashed: ValueError"),
];

const SOLUTIONS: [(&str, &str, &[Planted]); 2] =
    [("referee", "Assignment4.py", &REFEREE), ("ultimate", "ultimate.py", &ULTIMATE)];

#[test]
fn the_engine_and_an_independent_solution_pass_every_case() {
    for (game, solution, _) in SOLUTIONS {
        let desk = Desk::new(game, 31);
        let own = desk.grade(&format!("--cases cases --strict -- battleship {game}"));
        assert_says(&own, 0, &["31 of 31 cases passed"]);
        assert!(!own.out.contains("Forgiven") && !own.out.contains(" -") && own.err.is_empty());
        let ran = desk.grade(&format!("--cases cases --strict -- python {solution}"));
        assert_says(&ran, 0, &["31 of 31 cases passed"]);
        // Its explanations and its word for a bad board, or its opening rules.
        assert_eq!(ran.out.matches("Forgiven").count(), if game == "referee" { 2 } else { 1 });
    }
}

#[test]
fn the_courses_own_folders_work_as_they_are() {
    for ((game, solution, _), count) in SOLUTIONS.into_iter().zip([9, 36]) {
        let Some(folder) = shared(&format!("data/{game}")) else { return };
        for program in [format!("battleship {game}"), format!("python {solution}")] {
            let ran =
                Desk::new(game, 1).grade(&format!("--cases '{}' -- {program}", folder.display()));
            assert_says(&ran, 0, &[&format!("{count} of {count} cases passed")]);
            assert_eq!(ran.err, "");
        }
    }
}

#[test]
fn ultimates_own_examples_pass_strictly() {
    let Some(folder) = shared("data/ultimate/course") else { return };
    for program in ["battleship ultimate", "python ultimate.py"] {
        let ran =
            Desk::empty().grade(&format!("--cases '{}' --strict -- {program}", folder.display()));
        assert_says(&ran, 0, &["100 of 100 points"]);
    }
}

#[test]
fn the_engine_passes_a_case_for_each_rule_of_its_own() {
    let desk = Desk::empty();
    desk.run("cases --game referee --all-rules --seed 1 cases");
    assert_says(&desk.grade("--cases cases --strict -- battleship"), 0, &["56 of 56 cases passed"]);
}

#[test]
fn each_planted_fault_is_named() {
    for (game, solution, planted) in SOLUTIONS {
        let desk = Desk::empty();
        desk.run(&format!("cases --game {game} --all-rules --seed 1 cases"));
        let mut failures = String::new();
        for (quirk, case, fault, message) in planted {
            let ran = desk.grade(&format!(
                "--cases cases --case {case} --json -- python {solution} --{quirk}"
            ));
            let finding = &ran.json()["cases"][0]["findings"][0];
            let is_named = finding["message"].as_str().is_some_and(|said| said.contains(message));
            if ran.code != Some(1) || finding["fault"] != *fault || !is_named {
                failures += &format!("{quirk}: {}: {}\n", finding["fault"], finding["message"]);
            }
        }
        assert!(failures.is_empty(), "{failures}");
    }
}

#[test]
fn a_failure_shows_the_place_the_input_and_both_lines() {
    let desk = Desk::new("referee", 8);
    let grade = |case: &str, quirks: &str| {
        desk.grade(&format!("--cases cases/{case} -- python Assignment4.py {quirks}"))
    };
    assert_says(
        &grade("touching-ships", "--greedy --trailing-space"),
        1,
        &[
            "round 5, Player 1's move: a Battleship is shown sunk after the hit at 4,E, but 4,F has not been hit\n",
            "Player2.in up to move 4: 4,B;4,C;4,D;4,E;\n",
            "line 221 of standard output and Battleship.out\n",
            "expected  Battleship    - -",
            "actual    Battleship    X -",
            "lies from 4,C to 4,F, and touches another from 4,B to 7,B",
            "round 1, Player 1's move: the white space differs",
            "0 right but for white space, 1 failed",
        ],
    );
    assert_says(
        &grade("draw", "--spaces-for-tabs"),
        1,
        &["Round·:·1→→→→→Grid", "1 right but for white space"],
    );
    assert_says(&grade("draw", "--file-lacks-title"), 1, &["in Battleship.out, the title: "]);
    assert_says(
        &grade("missing-files", "--first-missing-only"),
        1,
        &["Player2.txt (missing), Player1.in (missing),"],
    );
    assert_says(
        &grade("index-errors", "--uncaught"),
        1,
        &["round 4, Player 1's move: the program crashed", "in parse\n"],
    );
}

#[test]
fn the_layout_around_an_error_is_never_marked() {
    let desk = Desk::new("referee", 8);
    for quirk in ["frame-again", "errors-first", "terse-errors", "title-first --exit-status"] {
        let cases = "--case index-errors --case assertion-error-row --case missing-files";
        let ran = desk
            .grade(&format!("--cases cases {cases} --strict -- python Assignment4.py --{quirk}"));
        assert_says(&ran, 0, &["3 of 3 cases passed"]);
    }
}

#[test]
fn what_is_left_open_is_forgiven_and_noted_once_unless_strict() {
    for (game, command, note, strictly) in [
        ("referee", "python Assignment4.py --curly", "apostrophe", "has the other apostrophe"),
        ("referee", "python Assignment4.py --crlf", "CRLF", "1 carriage return"),
        (
            "referee",
            "python Assignment4.py --short-ending",
            "ending",
            "2 line ends, but found none",
        ),
        (
            "ultimate",
            "python ultimate.py --course-form --no-rules",
            "other form",
            "1 space and 1 line end",
        ),
        ("ultimate", "python ultimate.py --crlf", "CRLF", "1 carriage return"),
    ] {
        // Windows's own CRLF is undone before marking.
        if cfg!(windows) && note == "CRLF" {
            continue;
        }
        let desk = Desk::new(game, 2);
        let ran = desk.grade(&format!("--cases cases -- {command}"));
        assert_eq!((ran.code, ran.out.matches(note).count()), (Some(0), 1), "{}", ran.out);
        assert_says(&desk.grade(&format!("--cases cases --strict -- {command}")), 1, &[strictly]);
    }
}

#[test]
fn a_misread_board_gets_its_likely_cause() {
    let desk = Desk::new("referee", 1);
    desk.run("cases --game referee --count 1 --seed 1 --eleven-cells eleven");
    assert_says(&desk.grade("--cases eleven -- python Assignment4.py"), 0, &[]);
    let ran = desk.grade("--cases eleven -- python Assignment4.py --ten-cells-only");
    assert_says(&ran, 1, &["Fails when a board has eleven cells a row"]);
    let ran = desk.grade("--cases cases -- python Assignment4.py --board-transposed");
    assert_says(&ran, 1, &["this would happen if the board's rows and columns are swapped"]);
}
