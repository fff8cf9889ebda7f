//! The other ways to write a file of Battle of Ships. We read them all, but the assignment asks for none.

use battleship_core::Rules;

use crate::read::referee::ship_letters;

/// Writes a clean file in another way.
#[derive(Clone, Copy)]
pub(crate) enum Rewrite {
    Board(fn(&str, &Rules) -> Vec<u8>),
    Moves(fn(&str) -> Vec<u8>),
}

use Rewrite::{Board, Moves};

pub(super) const FORMS: [(&str, Rewrite); 21] = [
    ("board-crlf", Board(|text, _| (text.replace('\n', "\r\n") + "\r\n").into())),
    ("board-cr", Board(|text, _| text.replace('\n', "\r").into())),
    ("board-byte-order-mark", Board(|text, _| format!("\u{feff}{text}").into())),
    ("board-utf16", Board(|text, _| utf16(text))),
    ("board-lower-case", Board(|text, _| text.to_lowercase().into())),
    ("board-spaces-and-quotes", Board(|text, _| cells(text, |cell| format!(" \"{cell}\"")))),
    (
        "board-dashes",
        Board(|text, _| cells(text, |cell| if cell.is_empty() { "-" } else { cell }.into())),
    ),
    ("board-commas", Board(|text, _| text.replace(';', ",").into())),
    ("board-tabs", Board(|text, _| text.replace(';', "\t").into())),
    ("board-blank-lines", Board(|text, _| format!("\n{}\n\n", text.replace('\n', "\n\n")).into())),
    ("board-title", Board(|text, _| format!("My fleet\n{text}").into())),
    ("board-header", Board(with_header)),
    ("board-bad-row", Board(|text, _| text.replacen(";\n", "\n", 1).replacen(";;", ";", 2).into())),
    ("board-bad-fleet", Board(without_a_class)),
    ("moves-lower-case", Moves(|text| text.to_lowercase().into())),
    (
        "moves-spaces-and-quotes",
        Moves(|text| format!("\"{}\"\n", text.replace(',', " , ").replace(';', "; ")).into()),
    ),
    ("moves-signs-and-zeros", Moves(|text| format!("+{}", text.replacen(';', ";0", 5)).into())),
    ("moves-no-last-semicolon", Moves(|text| text.trim_end_matches(';').into())),
    ("moves-utf16", Moves(utf16)),
    ("moves-one-a-line", Moves(|text| text.replace(';', "\n").into())),
    ("moves-two-columns", Moves(|text| text.replace(';', "\n").replace(',', ";").into())),
];

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

fn cells(text: &str, write: fn(&str) -> String) -> Vec<u8> {
    let row = |row: &str| Vec::from_iter(row.split(';').map(write)).join(";") + "\n";
    String::from_iter(text.lines().map(row)).into()
}

fn without_a_class(text: &str, rules: &Rules) -> Vec<u8> {
    let letters = ship_letters(rules);
    text.replace(&letters[letters.len().saturating_sub(2)..][..1], "").into()
}

fn with_header(text: &str, rules: &Rules) -> Vec<u8> {
    // A board with a spare cell in each row has room for the numbers already.
    let row = |(number, row): (usize, &str)| {
        format!(
            "\n{number}{}{row}",
            if row.matches(';').count() < rules.columns() { ";" } else { "" }
        )
    };
    let header = rules.row(0).map(|cell| format!(";{}", cell.letter()));
    String::from_iter(header.chain((1..).zip(text.lines()).map(row))).into()
}
