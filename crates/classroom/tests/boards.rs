//! Boards and ships files as people save them: the clean file's fleet, or a refusal with the cause.

use battleship_classroom::board::{self, Board, Fleet, Refusal};
use battleship_classroom::check::{self, Companion, Kind};
use battleship_classroom::ships::{self, ShipsFile};
use battleship_classroom::ultimate::Ultimate;
use battleship_core::{Layout, Rules};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Ships on the first and last rows and columns.
const FULL: &str = "CCCCC....P .........P BBBB...... .......... DDD..SSS.. .......... PP..PP.... .......... .......... PP....BBBB";
/// No ship on any edge, so nothing but counting can place it.
const INSET: &str = ".......... .CCCCC..P. ........P. .BBBB..... .DDD.SSS.. .......... .PP..PP... .......... .PP..BBBB. ..........";
/// Only the first row is empty.
const LOW: &str = ".......... CCCCC....P .........P BBBB...... DDD..SSS.. .......... PP..PP.... .......... .......... PP....BBBB";
/// A 2×2 block of `P`.
const BLOCK: &str = "CCCCC...PP ........PP BBBB...... .......... DDD..SSS.. .......... PP........ .......... .......... PP....BBBB";
const EMPTY_ROW: &str = ";;;;;;;;;\n";
const HEADER: &str = "A;B;C;D;E;F;G;H;I;J\n";

fn rows(grid: &str, edit: impl Fn(usize, String) -> String) -> String {
    let line =
        |row: &str| row.chars().map(String::from).collect::<Vec<_>>().join(";").replace('.', "");
    (1..).zip(grid.split(' ')).map(|(number, row)| edit(number, line(row)) + "\n").collect()
}

fn clean(grid: &str) -> String {
    rows(grid, |_, row| row)
}

fn numbered(grid: &str) -> String {
    rows(grid, |number, row| format!("{number};{row}"))
}

fn fleet(bytes: impl AsRef<[u8]>, ships: Option<&str>) -> Result<Fleet, String> {
    let ships =
        ships.map(|text| ShipsFile::read(&Rules::battle_of_ships(), "ships", text.as_bytes()));
    let fleet = Board::read(&Rules::battle_of_ships(), "board", bytes.as_ref())
        .and_then(|board| board.fleet(ships.as_ref()).map_err(Refusal::into_faults));
    fleet.map_err(|faults| faults[0].to_string())
}

fn layout(grid: &str) -> Layout {
    let layout = fleet(clean(grid), None).unwrap().layout;
    let drawn: Vec<bool> = grid.chars().filter(|&c| c != ' ').map(|c| c != '.').collect();
    assert_eq!(
        layout.rules().cells().map(|cell| layout.ship_at(cell).is_some()).collect::<Vec<_>>(),
        drawn
    );
    layout
}

#[test]
fn encodings_read_as_the_clean_file() {
    let text = "\u{feff}".to_owned() + &clean(FULL);
    let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
    let latin_title = [b"Flotte \xe9t\xe9\n", clean(FULL).as_bytes()].concat();
    for bytes in [text.into_bytes(), little.clone(), big, latin_title] {
        assert_eq!(fleet(bytes, None).unwrap().layout, layout(FULL));
    }
    assert!(fleet(&little[2..], None).unwrap_err().contains("UTF-8"));
}

#[test]
fn harmless_differences_read_as_the_clean_file() {
    let each_cell = |edit: fn(&str) -> String| {
        rows(INSET, |_, row| row.split(';').map(edit).collect::<Vec<_>>().join(";"))
    };
    let many = EMPTY_ROW.repeat(500);
    for (grid, text) in [
        (INSET, clean(INSET).replace('\n', "\r\n")),
        (INSET, clean(INSET).replace('\n', "\r")),
        (INSET, clean(INSET).trim_end().to_lowercase()),
        (INSET, clean(INSET).replace(';', ",")),
        (INSET, clean(INSET).replace(';', "\t")),
        (INSET, clean(INSET).replace(';', "\t;\u{a0}")),
        (INSET, each_cell(|cell| format!(" \"{cell}\" "))),
        (INSET, each_cell(|cell| if cell.is_empty() { "-".into() } else { cell.into() })),
        (INSET, each_cell(|cell| if cell.is_empty() { ".".into() } else { cell.into() })),
        (INSET, rows(INSET, |_, row| format!("\"{row}\""))),
        (INSET, rows(INSET, |_, row| format!("\n \t\n{row}\n"))),
        (FULL, clean(FULL) + ";;\n"),
        (FULL, clean(FULL) + &many),
        (INSET, format!("{HEADER}{}{many}", clean(INSET))),
        (INSET, format!("notes\n{}{}{}", clean(FULL), HEADER.to_lowercase(), clean(INSET))),
        (INSET, numbered(INSET) + EMPTY_ROW + "11;;;;;;;;;;\n"),
        (INSET, format!("Row;{HEADER}{}", numbered(INSET))),
        (INSET, format!("Fleet\n{EMPTY_ROW}{}", numbered(INSET))),
        (FULL, format!("My fleet, week 3;;;\n2024\n{}", clean(FULL))),
        (FULL, format!("{EMPTY_ROW}Fleet;;;;;;;;;\n{many}{}", clean(FULL))),
        (FULL, rows(FULL, |_, row| format!(";{row}"))),
        (FULL, rows(FULL, |_, row| format!("{row};"))),
        (FULL, rows(FULL, |number, row| format!("{number};;{row};;;"))),
        (INSET, format!(";;{HEADER}{}", rows(INSET, |_, row| format!(";;{row}")))),
        (INSET, format!(";{HEADER}{}", rows(INSET, |_, row| format!(";{row}")))),
        (INSET, format!("{};\n{}", HEADER.trim(), rows(INSET, |_, row| format!("{row};")))),
        (INSET, format!("x;;{HEADER}{}", rows(INSET, |number, row| format!("{number};;{row}")))),
    ] {
        let read = fleet(&text, None).unwrap_or_else(|fault| panic!("{fault} for\n{text}"));
        assert_eq!((read.layout, read.warnings), (layout(grid), vec![]), "{text}");
    }
}

#[test]
fn a_row_that_may_be_a_spacer_is_named() {
    for (spacers, line) in [(0, 2), (2, 4)] {
        let read =
            fleet(format!("Fleet\n{}{}", EMPTY_ROW.repeat(spacers), clean(LOW)), None).unwrap();
        assert_eq!(read.layout, layout(LOW));
        assert!(read.warnings[0].message.contains(&format!("line {line} was read as row 1")));
    }
}

#[test]
fn whatever_could_shift_a_ship_is_refused() {
    let edit = |at, change: fn(String) -> String| {
        rows(FULL, |number, row| if number == at { change(row) } else { row })
    };
    let wide = rows(INSET, |_, row| format!(";{row}"));
    for (text, cause) in [
        (String::new(), "0 rows"),
        (edit(4, |_| String::new()), "9 rows"),
        (
            edit(3, |row| row[..row.len() - 1].into()),
            "line 3, column 1: this row has 9 cells, not 10; add 1 `;`",
        ),
        (edit(4, |_| ";;;".into()), "line 4, column 1: this row has 4 cells"),
        (
            edit(3, |row| format!(";{row}")),
            "line 3, column 1: this row has 11 cells, not 10; remove 1 `;`",
        ),
        (edit(3, |row| row.replacen('B', "X", 1)), "line 3, column 1: `X` is not a cell"),
        (
            edit(1, |row| row.replacen('C', "X", 1)),
            "line 1, column 1: `X` is not a cell (skipped as a title: line 1)",
        ),
        (
            format!("{HEADER}{}{EMPTY_ROW}", clean(LOW).replacen(';', "x;", 1)),
            "line 2, column 1: `x` is not a cell",
        ),
        (
            edit(1, |row| row.replacen('C', "X", 1)) + EMPTY_ROW,
            "letter C, not 5 (skipped as a title: line 1)",
        ),
        (edit(3, |row| format!("3;{row}")), "number every row or none"),
        (numbered(FULL).replace("3;", "4;"), "this is row 3"),
        (EMPTY_ROW.to_owned() + &clean(FULL), "11 rows"),
        (clean(INSET) + EMPTY_ROW, "nobody can tell which ten"),
        (format!("Fleet\n{EMPTY_ROW}{}", clean(INSET)), "nobody can tell which ten"),
        (format!("{HEADER}{EMPTY_ROW}{}", clean(FULL)), "11 rows"),
        (clean(FULL) + "Total\n", "line 11"),
        (clean(FULL).repeat(200), "2000 rows"),
        (wide.clone(), "both ends are empty"),
        (format!("{HEADER}{wide}"), "both ends are empty"),
        (rows(FULL, |_, row| format!(";;{row}")), "beyond the tenth column"),
        (
            edit(5, |row| row.replace("D;D;D;", "D;D;;D")),
            "line 5, column 1: the cells marked D do not make straight ships",
        ),
        (edit(5, |row| row.replacen('S', "", 1)), "2 of the letter S, not 3"),
    ] {
        let fault = fleet(&text, None).map(|_| ()).unwrap_err();
        assert!(fault.contains(cause), "{fault} for\n{text}");
    }
}

#[test]
fn a_ships_file_says_which_end_is_spare() {
    for text in [rows(INSET, |_, row| format!(";{row}")), rows(INSET, |_, row| format!("{row};"))] {
        assert_eq!(fleet(&text, Some("B1:4,B;right;")).unwrap().layout, layout(INSET));
        assert!(fleet(&text, Some("")).unwrap_err().contains("both ends"));
        assert!(fleet(&text, Some("B1:4,B;rigth")).unwrap_err().contains("`rigth`"));
    }
}

#[test]
fn touching_ships_are_grouped_by_exact_cover() {
    // Taking the first four cells of the top row as one ship would leave the rest without one.
    let grid = "BBBBB..... B......... B..CCCCC.. B......... .......... PPP..DDD.. P......... .....SSS.. .......... PP.PP.....";
    let read = fleet(clean(grid), None).unwrap();
    assert!(read.is_certain);
    assert!(
        ships::write(&read.layout)
            .starts_with("B1:1,A;down;\nB2:1,B;right;\nP1:6,A;down;\nP2:6,B;right;")
    );
}

#[test]
fn doubt_is_settled_by_a_ships_file_or_reported() {
    let doubtful = fleet(clean(BLOCK), Some("B1:3,A;right;")).unwrap();
    assert!(ships::write(&doubtful.layout).contains("P1:1,I;right;\nP2:2,I;right;"));
    assert!(doubtful.warnings[0].message.contains("1,I 1,J 2,I 2,J"));
    for text in [
        "P1:1,J;down;",
        "\u{feff}\r\n \"p3\" : 01 , j ; DOWN\r\n",
        "P1:1,J,down",
        "P1:1,J\tdown\nP1:1,J;down;",
    ] {
        let read = fleet(clean(BLOCK), Some(text)).unwrap();
        assert!(
            read.warnings.is_empty()
                && ships::write(&read.layout).contains("P1:1,I;down;\nP2:1,J;down;"),
            "{text}"
        );
    }
    for (text, cause) in [
        ("nonsense", "line 1, column 1"),
        ("B1-3-A-right\nP1:1,J;down", "line 1"),
        ("B:3,A;\nP1:1,J;down", "line 1"),
        ("P1:1,J;up;", "`up` is not `right` or `down`"),
        ("X1:1,J;down;", "`X1` is not a ship"),
        ("P1:11,J;down;", "`11` is not a row"),
        ("P1:1,J;right;", "runs off the board"),
        ("P1:4,A;down;", "has no Patrol Boat that starts at 4,A"),
        ("P1:1,J;down;\nP2:1,I;right;", "line 2"),
    ] {
        assert!(fleet(clean(BLOCK), Some(text)).unwrap_err().contains(cause), "{text}");
    }
}

#[test]
fn check_reports_every_fault_in_order() {
    let text = rows(FULL, |number, row| match number {
        3 => row.replace("B;B;B;B", "B;8;B;?"),
        7 => row + ";",
        _ => row,
    });
    let places = |findings: check::Findings| {
        findings
            .faults
            .iter()
            .map(|f| f.span.as_ref().map(|s| (s.line, s.column)).unwrap())
            .collect::<Vec<_>>()
    };
    assert_eq!(
        places(check::board(&Rules::battle_of_ships(), "b", text.as_bytes(), Companion::None)),
        [(3, 3), (3, 7), (7, 1)]
    );
    assert_eq!(
        places(check::moves(&Rules::battle_of_ships(), "m", b"1,A; A,1;\r\n;1,a;11,A")),
        [(1, 6), (2, 1), (2, 2), (2, 6)]
    );
    assert_eq!(
        places(check::moves(&Rules::battle_of_ships(), "m", b"5;E\n6;E\n7;EE\n8;E")),
        [(3, 1)]
    );
    assert_eq!(
        [&text, "B1:3,A;right;", "5,E;"].map(|text| Kind::guess(
            &Rules::battle_of_ships(),
            "x",
            text.as_bytes()
        )),
        [Kind::Board, Kind::Ships, Kind::Moves]
    );
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_written_fleet_reads_back(seed in any::<u64>()) {
        let layout = Layout::random(&Rules::battle_of_ships(), seed).unwrap();
        let text = board::write(&layout);
        prop_assert_eq!(board::write(&fleet(&text, None).unwrap().layout), text.clone());
        prop_assert_eq!(fleet(&text, Some(&ships::write(&layout))).unwrap().layout, layout);
    }

    #[test]
    fn no_bytes_make_a_reader_panic(noise in any::<Vec<u8>>(), near in "[;;;,\t\r\n\" :BPAJ10é-]{0,300}", at in 0..130usize) {
        let edited = [&clean(FULL).as_bytes()[..at.min(120)], &near.as_bytes()[..near.len().min(3)], &clean(FULL).as_bytes()[at.min(120)..]].concat();
        for bytes in [&noise[..], near.as_bytes(), &edited] {
            let ships = ShipsFile::read(&Rules::battle_of_ships(), "s", bytes);
            for findings in [check::board(&Rules::battle_of_ships(), "b", bytes, Companion::Found(&ships)), check::moves(&Rules::battle_of_ships(), "m", bytes), check::ships(&ships)] {
                prop_assert!(findings.faults.iter().all(|fault| !fault.to_string().contains(char::is_control)));
            }
            let (mut game, _) = Ultimate::start(&Rules::ultimate());
            prop_assert!(bytes.split(|&byte| byte == b'\n').all(|line| game.answer(line).prompt.is_some()));
        }
    }
}

#[test]
fn a_board_that_is_only_forgiven_gets_a_warning_with_its_line() {
    let warnings = |text: String| {
        let found = check::board(&Rules::battle_of_ships(), "b", text.as_bytes(), Companion::None);
        assert!(found.is_good());
        Vec::from_iter(found.faults.iter().map(|it| it.span.as_ref().map(|span| span.line)))
    };
    assert_eq!(warnings(clean(FULL).replace('\n', "\r\n")), []);
    assert_eq!(warnings(clean(FULL).trim_end().into()), []);
    assert_eq!(warnings(clean(FULL).replace(';', ",")), [Some(1)]);
    assert_eq!(warnings(clean(FULL).replace('D', "d")), [Some(5)]);
    assert_eq!(warnings(format!("\u{feff}{}", clean(FULL))), [None]);
}
