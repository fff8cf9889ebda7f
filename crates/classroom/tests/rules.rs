//! Both games under other rules than their own.

use battleship_classroom::board::{self, Board};
use battleship_classroom::referee::{Form, Inputs, Report, Role, SHIPS_TOUCH};
use battleship_classroom::rules::{UnfitRules, for_referee, for_ultimate};
use battleship_classroom::ultimate::Ultimate;
use battleship_core::{Layout, Rules, Side, Sinkings};

const RAFTS: &str = "rows = 3\ncolumns = 4\nfleet = [{ name = 'Raft', length = 2, count = 2 }]";
const BOARD: &str = "R;R;;\n;;;\n;;R;R";

fn rules(toml: &str) -> Rules {
    Rules::from_toml(toml.as_bytes()).unwrap()
}

fn play(rules: &Rules, board: &str, moves: [&str; 2]) -> Report {
    let mut inputs = Inputs::new(rules);
    for (side, moves) in Side::BOTH.into_iter().zip(moves) {
        inputs.add(Role::Board(side), "board", Ok(board.as_bytes()));
        inputs.add(Role::Moves(side), "moves", Ok(moves.as_bytes()));
    }
    inputs.play(Form::Graders)
}

/// The column where `line` goes on after so many `runs` of tabs, with stops four apart.
fn column_after(line: &str, runs: usize) -> usize {
    let (mut column, mut seen, mut is_in_run) = (0, 0, false);
    for character in line.chars() {
        seen += usize::from(is_in_run && character != '\t');
        if seen == runs {
            return column;
        }
        is_in_run = character == '\t';
        column += if is_in_run { 4 - column % 4 } else { 1 };
    }
    panic!("{line}")
}

#[test]
fn a_round_ends_when_player_2s_turn_does() {
    let moves = ["1,A;2,A;1,B;3,C;3,D;", "1,A;1,B;2,A;3,C;3,D;"];
    for (finish, rounds, result) in
        [(true, "1111122222", "It is a Draw!"), (false, "11111222", "Player1 Wins!")]
    {
        let report = play(
            &rules(&format!("turn = 'again-on-hit'\nfinish_round = {finish}\n{RAFTS}")),
            BOARD,
            moves,
        );
        let shown = report.transcript.split("Round : ").skip(1).map(|rest| &rest[..1]);
        assert_eq!(String::from_iter(shown), rounds);
        assert!(report.transcript.contains(result) && report.transcript.contains("Grid Size: 3x4"));
    }
}

#[test]
fn ships_that_touch_get_their_own_error_in_both_games() {
    let (corner, side) = ("R;R;;\n;;R;R\n;;;", "R;R;;\n;R;R;\n;;;");
    for (touching, refused) in
        [("allowed", [false, false]), ("corners", [false, true]), ("never", [true, true])]
    {
        let rules = rules(&format!("touching = '{touching}'\n{RAFTS}"));
        let is_refused =
            |board| play(&rules, board, ["1,A;"; 2]).transcript == format!("{SHIPS_TOUCH}\n");
        assert_eq!([corner, side].map(is_refused), refused);
        let is_refused = |line: &str| {
            let mut game = Ultimate::start(&rules).0;
            game.answer(b"raft 1 1 h");
            game.answer(line.as_bytes())
                .text
                .starts_with("Raft cannot be placed next to another ship")
        };
        assert_eq!(["raft 3 2 h", "raft 2 2 h"].map(is_refused), refused);
    }
}

#[test]
fn player_2s_half_starts_in_one_column_for_any_names_and_sizes() {
    for (side, name, count) in [
        (2, "A", 1),
        (8, "Keşif", 3),
        (10, "Corvette-of-the-Northern-Fleet", 2),
        (11, "Junk", 20),
        (26, "Ship", 39),
    ] {
        let fleet = format!(
            "[{{ name = '{name}', length = 1, count = {count} }}, {{ name = 'Raft', length = 2 }}]"
        );
        let rules = rules(&format!("rows = {side}\ncolumns = {side}\nfleet = {fleet}"));
        let frame =
            play(&rules, &board::write(&Layout::random(&rules, 1).unwrap()), [""; 2]).transcript;
        let is_status = |line: &str| line.starts_with("Raft") || line.starts_with(name);
        let screen = Ultimate::start(&rules).1.text;
        for (text, runs) in [
            (&frame, &(|line: &str| 1 + usize::from(is_status(line))) as &dyn Fn(&str) -> usize),
            (&screen, &|_| 1),
        ] {
            let mut columns = Vec::from_iter(
                text.lines().filter(|it| it.contains('\t')).map(|it| column_after(it, runs(it))),
            );
            assert!(columns.len() > side);
            columns.dedup();
            assert_eq!(columns.len(), 1, "{text}");
        }
        let (row, numbers) = (screen.lines().next().unwrap(), screen.lines().nth(side).unwrap());
        let last = |line: &str| line.split('\t').next().unwrap().trim_end().rfind(' ');
        assert_eq!(last(row), last(numbers), "{screen}");
    }
}

#[test]
fn a_large_block_of_one_letter_is_grouped() {
    let rules =
        rules("rows = 8\ncolumns = 10\nfleet = [{ name = 'Raft', length = 2, count = 40 }]");
    let block = "R;R;R;R;R;R;R;R;R;R\n".repeat(8);
    let fleet = Board::read(&rules, "board", block.as_bytes()).unwrap().fleet(None).unwrap();
    assert!(
        !fleet.is_certain && fleet.layout.ships().iter().all(|ship| ship.at().column() % 2 == 0)
    );
}

#[test]
fn a_course_keeps_its_sinkings_and_refuses_what_it_cannot_say() {
    let named = |name| Rules::named(name).unwrap();
    assert_eq!(for_referee(&named("german")).unwrap().spec().sinkings, Sinkings::ByClass);
    assert_eq!(for_ultimate(&named("russian")).unwrap().spec().sinkings, Sinkings::Silent);
    let with = |name: &str| {
        rules(&RAFTS.replace("}]", &format!("}}, {{ name = '{name}', length = 1 }}]")))
    };
    assert_eq!(for_referee(&with("oiler")), Err(UnfitRules::InitialOfShot("oiler".into())));
    assert_eq!(
        for_referee(&with("rib")),
        Err(UnfitRules::SameInitial("Raft".into(), "rib".into()))
    );
    assert_eq!(for_referee(&with("Şalopa")), Err(UnfitRules::NoInitial("Şalopa".into())));
    assert_eq!(for_referee(&named("salvo")), Err(UnfitRules::Volleys));
    assert_eq!(
        for_ultimate(&with("Mine Layer")),
        Err(UnfitRules::SeveralWords("Mine Layer".into()))
    );
    assert_eq!(
        for_ultimate(&rules(&format!("finish_round = true\n{RAFTS}"))),
        Err(UnfitRules::NoRounds)
    );
}
