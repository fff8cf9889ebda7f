//! Move files: where moves end, and what is wrong with a bad one.

use battleship_classroom::moves::{self, BadMove, notation};
use battleship_core::Rules;

/// Good moves in their clean form, and bad ones as typed in brackets.
fn read(text: &str) -> String {
    let show = |read: moves::Move| read.cell.map_or(format!("[{}]", read.typed), notation);
    moves::read(&Rules::battle_of_ships(), text.as_bytes())
        .into_iter()
        .map(show)
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn files_as_people_type_them() {
    for text in [
        "5,E;10,F;1,A;",
        "5,E;10,F;1,A",
        "5,e; 10 , f ;\t+1,A;\r\n \"\r\n",
        "\u{feff}\"05,E\";'10','F';1,A;",
        "\"5,E;10,F;\"\n\"1,A;\"\n",
        "5,E;1\n0,F;1,\r\n\r\n  A;",
        "5,E;1 \r 0\n,F\n;1,A;",
        "5,E\n10,F;\n1,A",
        "5,E;\n10,F;\n1,A;\n",
        "5,E\r10,F\r\r1,A",
        "5;E\n10;F\n1;A\n",
        "\"5\";\"E\";;\n;;\n10;F;;\n1;A;;",
        "5\tE\t\n10\tF\n\n1\tA",
        "5,E,,\n10,F,,\n1,A,,",
    ] {
        assert_eq!(read(text), "5,E 10,F 1,A", "{text:?}");
    }
}

#[test]
fn bad_moves_are_kept_as_typed() {
    for (text, expected) in [
        ("", ""),
        (" a , 1 ;;5,E", "[a , 1] [] 5,E"),
        ("5,E;\n;\n6,E;", "5,E [] 6,E"),
        ("5,E10,G;", "[5,E10,G]"),
        ("5,\n10,G;", "[5,10,G]"),
        ("5,E\nA,1;", "[5,EA,1]"),
        ("1\n0,F", "[1] [0,F]"),
        ("11,A;\n5,E;\n", "[11,A] 5,E"),
        ("\x1b[2J\t,;", r"[\u{1b}[2J\t,]"),
    ] {
        assert_eq!(read(text), expected, "{text:?}");
    }
    assert_eq!(read(&"é".repeat(100)), format!("[{}]", "é".repeat(60)));
}

#[test]
fn each_shape_has_its_class() {
    let thirty = "9".repeat(30) + ",A";
    let table: [(&[&str], BadMove, &str); 13] = [
        (&["", " "], BadMove::Empty, "IndexError"),
        (&[","], BadMove::OnlyComma, "IndexError"),
        (&[",A", ",1", ",??"], BadMove::NoRow, "IndexError"),
        (&["1,", "A,", "99,"], BadMove::NoColumn, "IndexError"),
        (&["A", "z"], BadMove::OnlyColumn, "IndexError"),
        (&["1", "-12"], BadMove::OnlyRow, "IndexError"),
        (&["5E", "?", "5 E"], BadMove::NoComma, "IndexError"),
        (&["A,1", "K,11"], BadMove::Swapped, "ValueError"),
        (&["1,1", "11,0"], BadMove::TwoNumbers, "ValueError"),
        (&["A,A"], BadMove::TwoLetters, "ValueError"),
        (&["5,E10,G"], BadMove::RunTogether, "ValueError"),
        (
            &["1.5,A", "5,AB", "5,?", "5,é", "1 0,A", ",,", "5,E,", "11,?"],
            BadMove::Unreadable,
            "ValueError",
        ),
        (&["11,A", "0,A", "-1,A", "5,K", &thirty], BadMove::OffBoard, "AssertionError"),
    ];
    for (texts, bad, class) in table {
        for text in texts {
            assert_eq!(
                moves::read(&Rules::battle_of_ships(), format!("1,A;{text};2,A;").as_bytes())[1]
                    .cell,
                Err(bad),
                "{text}"
            );
        }
        assert_eq!(bad.class(), class);
        assert_eq!(table.iter().filter(|(_, other, _)| other.cause() == bad.cause()).count(), 1);
    }
}
