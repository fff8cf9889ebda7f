//! The other ways to write a file of Battle of Ships. We read them all, but the assignment asks for none.

/// Writes a clean file in another way.
#[derive(Clone, Copy)]
pub(super) enum Rewrite {
    Board(fn(&str) -> Vec<u8>),
    Moves(fn(&str) -> Vec<u8>),
}

use Rewrite::{Board, Moves};

pub(super) const FORMS: [(&str, Rewrite); 21] = [
    ("board-crlf", Board(|text| (text.replace('\n', "\r\n") + "\r\n").into())),
    ("board-cr", Board(|text| text.replace('\n', "\r").into())),
    ("board-byte-order-mark", Board(|text| format!("\u{feff}{text}").into())),
    ("board-utf16", Board(utf16)),
    ("board-lower-case", Board(|text| text.to_lowercase().into())),
    ("board-spaces-and-quotes", Board(|text| cells(text, |cell| format!(" \"{cell}\"")))),
    (
        "board-dashes",
        Board(|text| cells(text, |cell| if cell.is_empty() { "-" } else { cell }.into())),
    ),
    ("board-commas", Board(|text| text.replace(';', ",").into())),
    ("board-tabs", Board(|text| text.replace(';', "\t").into())),
    ("board-blank-lines", Board(|text| format!("\n{}\n\n", text.replace('\n', "\n\n")).into())),
    ("board-title", Board(|text| format!("My fleet\n{text}").into())),
    ("board-header", Board(with_header)),
    ("board-bad-row", Board(|text| text.replacen(";\n", "\n", 1).replacen(";;", ";", 2).into())),
    ("board-bad-fleet", Board(|text| text.replace('S', "").into())),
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

fn with_header(text: &str) -> Vec<u8> {
    // A board with eleven cells a row has room for the numbers already.
    let row = |(number, row): (usize, &str)| {
        format!("\n{number}{}{row}", if row.matches(';').count() < 10 { ";" } else { "" })
    };
    format!(";A;B;C;D;E;F;G;H;I;J{}", String::from_iter((1..).zip(text.lines()).map(row))).into()
}
